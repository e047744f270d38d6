# shellcheck shell=bash
# Checks that every Rust item that the last release exported still works as it did.

readonly RELEASED_COMMIT=fff8a142165bba18e8e3cfe16b5a564df7fb55ff
readonly EXPORTING_PACKAGES=(surefoot metamod-ffi surefoot-host surefoot-maps surefoot-fuzz)

# Leaves rustdoc's JSON for a tree's libraries in a folder. The checker would build the dependencies anew for each
# library of each tree, and without their lock files.
describe_api() {
    local tree=$1 out=$2 build=$TARGET_DIR/semver/build packages=("${EXPORTING_PACKAGES[@]/#/--package=}")
    (
        cd "$tree" || exit
        export CARGO_TARGET_DIR=$build CARGO_PROFILE_DEV_OPT_LEVEL=0 RUSTC_BOOTSTRAP=1
        export RUSTDOCFLAGS="-Zunstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow"
        # Cargo goes by the times of files, and would take one tree's results for the other's.
        rm -rf "$build/doc"
        cargo clean --quiet --locked "${packages[@]}"
        cargo doc --quiet --locked --lib --no-deps "${packages[@]}"
    )
    rm -rf "$out"
    mv "$build/doc" "$out"
}

semver() {
    local work=$TARGET_DIR/semver package broken=()
    [[ $* =~ ^(--if-in-history)?$ ]] || fail "semver takes only --if-in-history, and not: $*"
    if ! git cat-file -e "$RELEASED_COMMIT^{commit}" 2>/dev/null; then
        local cause="this checkout's history lacks the released commit $RELEASED_COMMIT"
        (($#)) || fail "$cause. In a shallow clone, run: git fetch --unshallow"
        echo "SKIPPED: the exported API was not checked, as $cause. Run tools/dev semver in a full clone."
        return
    fi
    need_rust
    need_semver_checks
    rm -rf "$work/release"
    mkdir -p "$work/release"
    git archive "$RELEASED_COMMIT" | tar -x -C "$work/release"
    describe_api "$work/release" "$work/released-api"
    describe_api . "$work/current-api"
    for package in "${EXPORTING_PACKAGES[@]}"; do
        echo "The API of $package:"
        cargo-semver-checks semver-checks --release-type minor --baseline-rustdoc "$work/released-api/${package//-/_}.json" \
            --current-rustdoc "$work/current-api/${package//-/_}.json" || broken+=("$package")
    done
    ((${#broken[@]} == 0)) || fail "the check against the release failed for: ${broken[*]}"
}
