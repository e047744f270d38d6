name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    # Debian, as its 32-bit Wine installs beside the 64-bit libraries without conflicts.
    container: rust:1-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: tools/dev package
      - run: tools/dev check-packages
      - uses: actions/upload-artifact@v4
        with:
          name: surefoot
          path: dist/*
          if-no-files-found: error
