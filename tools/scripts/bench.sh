# shellcheck shell=bash
# Counts the instructions of each workload in benches/counted.rs. Unlike a time, a count hardly moves on a busy machine.

# instructions PROGRAM WORKLOAD FOLDER
instructions() {
    local out=$3/callgrind.$2
    # The host's moving of a player, which the plugin calls in its frame, switches the counting off again.
    valgrind --quiet --tool=callgrind --callgrind-out-file="$out" --collect-atstart=no --zero-before=begin_to_count \
        --toggle-collect=count_this --toggle-collect=metamod_ffi::hooks::start_frame \
        --toggle-collect=surefoot_host::engine::run_player_move "$1" "$2" </dev/null >&2 || return
    sed -n 's/^totals: //p' "$out"
}

bench() {
    local folder=$TARGET_DIR/counted program workloads name count unit total figure last change
    need_rust
    need_packages jq valgrind
    program=$(cargo bench --locked --bench counted --no-run --message-format json-render-diagnostics |
        jq -r 'select(.target.name == "counted").executable')
    workloads=$("$program")
    for name; do
        grep -q -- "^$name " <<<"$workloads" || fail "there is no workload \`$name\`. There are: $(cut -d' ' -f1 <<<"$workloads" | xargs)"
    done
    mkdir -p "$folder"
    printf '%-22s %14s %-10s %s\n' workload instructions '' 'since the last run'
    while read -r name count unit; do
        (($# == 0)) || [[ " $* " == *" $name "* ]] || continue
        total=$(instructions "$program" "$name" "$folder")
        ((${total:-0} > 0)) || fail "nothing was counted in $name"
        figure=$((total / count)) change=
        last=$folder/last-$(basename "${SUREFOOT_BENCH_MAP:-demo}" .bsp)-$name
        [[ ! -s $last ]] || change=$(awk -v now="$figure" '{ printf "%+.1f%%", (now / $1 - 1) * 100 }' "$last")
        echo "$figure" >"$last"
        printf '%-22s %14d %-10s %s\n' "$name" "$figure" "a $unit" "$change"
    done <<<"$workloads"
}
