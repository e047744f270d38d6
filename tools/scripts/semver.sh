# shellcheck shell=bash
# Checks that every Rust item that the last release exported still works as it did.

readonly RELEASED_COMMIT=fff8a142165bba18e8e3cfe16b5a564df7fb55ff
# None is published, so each must be named.
readonly EXPORTING_PACKAGES=(surefoot metamod-ffi surefoot-host surefoot-maps surefoot-fuzz)

semver() {
    [[ $* =~ ^(--if-in-history)?$ ]] || fail "semver takes only --if-in-history, and not: $*"
    if ! git cat-file -e "$RELEASED_COMMIT^{commit}" 2>/dev/null; then
        local cause="this checkout's history lacks the released commit $RELEASED_COMMIT"
        (($#)) || fail "$cause. In a shallow clone, run: git fetch --unshallow"
        echo "SKIPPED: the exported API was not checked, as $cause. Run tools/dev semver in a full clone."
        return
    fi
    need_rust
    need_semver_checks
    cargo-semver-checks semver-checks --baseline-rev "$RELEASED_COMMIT" --release-type minor \
        "${EXPORTING_PACKAGES[@]/#/--package=}"
}
