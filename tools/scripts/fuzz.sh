# shellcheck shell=bash
# Runs libFuzzer on one reader, with AddressSanitizer over both the Rust and Recast's C++.

fuzz() {
    local name=${1:?name a target, such as bsp} seconds=${2:-600} host folder
    local coverage=(-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares})
    need_rust
    host=$(rustc -vV | sed -n 's/^host: //p')
    # Sanitizers are unstable in rustc. Naming the target keeps the flags off the build scripts.
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zsanitizer=address ${coverage[*]}" CXXFLAGS=-fsanitize=address RECAST_VENDOR=true \
        cargo build --locked --target "$host" --target-dir "$TARGET_DIR/fuzz" --package surefoot-fuzz \
        --features libfuzzer-sys --example fuzz
    folder=$TARGET_DIR/fuzz/runs/$name
    mkdir -p "$folder"
    echo "The corpus, and any input that fails, are kept in $folder"
    cd "$folder" || exit
    # The plugin leaks its cvars' defaults on purpose.
    SUREFOOT_FUZZ=$name ASAN_OPTIONS=detect_leaks=0:detect_container_overflow=0 "$TARGET_DIR/fuzz/$host/debug/examples/fuzz" \
        -dict=words -max_total_time="$seconds" -timeout=30 -malloc_limit_mb=256 -print_final_stats=1 corpus
}
