# shellcheck shell=bash
# Installs what a Debian or Ubuntu machine lacks, and says so.

readonly ZIG_PACKAGES=(ziglang==0.15.2 cargo-zigbuild==0.24.1)
readonly SEMVER_CHECKS_VERSION=0.51.0

fail() {
    echo "tools/dev: $*" >&2
    exit 1
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        command -v sudo >/dev/null || fail "installing needs root, and there is no sudo"
        sudo "$@"
    fi
}

need_packages() {
    local package missing=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so see to it yourself that you have: $*"
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *" installed" ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_rust() {
    local wanted have
    need_packages g++ make cmake libclang-dev
    if ! command -v cargo >/dev/null; then
        need_packages curl ca-certificates
        echo "Installing Rust with rustup, in ${CARGO_HOME:-$HOME/.cargo}"
        curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
    fi
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    have=$(rustc --version | cut -d ' ' -f 2)
    printf '%s\n' "$wanted" "$have" | sort -C -V || fail "Rust $wanted or later is needed, and this is $have. Try: rustup update"
}

# Ubuntu has Chromium only as a snap, under another name.
need_browser() {
    command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null && return
    if grep -qs '^ID=ubuntu' /etc/os-release; then need_packages chromium-browser; else need_packages chromium; fi
}

# The standard library's source, for where rustup has no build of it to give.
need_rust_source() {
    local prefix=$TARGET_DIR/rust-src source
    source=$(rustc --print sysroot)/lib/rustlib/src
    [[ -d $source/rust/library ]] && return
    echo "Installing the source of Rust's standard library"
    rustup component add rust-src 2>/dev/null && return
    command -v micromamba >/dev/null || fail "there is no Rust for $1. Install rustup, and run: rustup target add $1"
    micromamba create -q -y -p "$prefix" -c conda-forge --no-deps "rust-src=$(rustc --version | cut -d ' ' -f 2)"
    mkdir -p "$source"
    cp -r "$prefix/lib/rustlib/src/rust" "$source/"
}

has_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Sets std_options to what cargo must be told for the target to have a standard library.
need_target() {
    std_options=()
    has_target "$1" && return
    echo "Installing Rust's $1 target"
    timeout 180 rustup target add "$1" && return
    need_rust_source "$1"
    export RUSTC_BOOTSTRAP=1
    # shellcheck disable=SC2034 # The callers read it.
    std_options=("-Zbuild-std=std,panic_unwind")
}

# Zig links against an old glibc. It is kept out of the checkout, where it would give bindgen relative paths.
need_zig() {
    local home=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot/zig
    if [[ $(cat "$home/installed" 2>/dev/null) != "${ZIG_PACKAGES[*]}" ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        echo "Installing with pip, in $home: ${ZIG_PACKAGES[*]}"
        python3 -m venv --clear "$home"
        "$home/bin/pip" install --quiet --disable-pip-version-check "${ZIG_PACKAGES[@]}"
        echo "${ZIG_PACKAGES[*]}" >"$home/installed"
    fi
    PATH=$home/bin:$PATH
}

# Unoptimised, as it would take far longer to build than it could save.
need_semver_checks() {
    local home=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot/semver-checks
    PATH=$home/bin:$PATH
    [[ $(cargo-semver-checks --version 2>/dev/null) == *" $SEMVER_CHECKS_VERSION" ]] && return
    echo "Installing with cargo, in $home: cargo-semver-checks $SEMVER_CHECKS_VERSION"
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
        cargo install --locked --quiet --root "$home" "cargo-semver-checks@$SEMVER_CHECKS_VERSION"
}

need_wine() {
    if command -v dpkg >/dev/null && ! dpkg --print-foreign-architectures | grep -qx i386; then
        echo "Letting apt-get install i386 packages, for 32-bit Wine"
        as_root dpkg --add-architecture i386
    fi
    need_packages wine wine32:i386
}
