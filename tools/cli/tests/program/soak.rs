//! `soak`, against shell scripts that stand in for a server.

use crate::folder::Folder;

/// Plays four game seconds for each command that it is sent, and five times as many at first.
pub const SERVER: &str = r#"
play() { time=$((time + 4)); echo "{\"event\":\"replan\",\"bot\":\"Ibex\",\"time\":$time}" >>"$log"; }
while read -r first second third; do
    echo "$first $second"
    [ "$first" = quit ] && exit
    [ "$second" = log ] && log=$(echo "$third" | tr -d '"') && play && play && play && play
    play
done
"#;

fn with_a_server(script: &str) -> Folder {
    let folder = Folder::blank();
    folder.write("valve/maps/one.bsp", "");
    folder.write("server", script);
    folder
}

#[test]
fn a_seed_repeats_its_disturbances_and_those_left_out_never_come() {
    let folder = with_a_server(SERVER);
    let run = |options: &str| {
        let summary = folder.json(&format!("soak valve --maps one --hours 0.03 --every 1 {options} -- sh server"));
        assert!(summary[0]["hours"].as_f64() >= Some(0.03), "{summary:?}");
        folder.read("soak/console-1.txt").lines().take(16).collect::<Vec<_>>().join("\n")
    };
    let first = run("--seed 1");
    assert!(first == run("--seed 1") && first != run("--seed 2"), "{first}");

    folder.write("valve/addons/surefoot/navmeshes/one.sfnav", [7; 100]);
    let console = run("--without level,mid-bake,unload,join,kick,setting");
    assert!(console.contains("changelevel one") && !console.contains("kick") && !console.contains("meta"), "{console}");
    assert_ne!(folder.read("valve/addons/surefoot/navmeshes/one.sfnav").as_bytes(), [7; 100]);
}

#[test]
fn a_crash_a_caught_panic_and_a_hang_each_fail_it() {
    let quiet = "while read -r line && [ \"$line\" != quit ]; do :; done";
    let cases = [
        ("exit 139".into(), 60, "the server stopped (exit status: 139)"),
        (format!("echo '[Surefoot] error: it panicked'; {quiet}"), 60, "it printed: [Surefoot] error: it panicked"),
        (quiet.into(), 1, "no bot has done anything for 1s"),
    ];
    for (script, patience, cause) in cases {
        let errors = with_a_server(&script).fail(&format!("soak valve --maps one --patience {patience} -- sh server"));
        assert!(errors.contains("server 1 failed after 0 s of play") && errors.contains(cause), "{errors}");
    }
}
