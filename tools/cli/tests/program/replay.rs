//! Replays, opened in a browser.

use crate::folder::Folder;
use serde_json::json;
use std::process::Command;

/// The page's document, after its script has run.
fn opened_in_a_browser(folder: &Folder, address: &str) -> String {
    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    let open = |browser| {
        let mut command = Command::new(browser);
        command.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
            "--dump-dom",
        ]);
        command.args(["--disable-background-networking", "--disable-component-update"]);
        // Chromium refuses to start as root with its sandbox.
        command.args(is_root.then_some("--no-sandbox"));
        command.arg(format!("--user-data-dir={}", folder.path("browser").display()));
        command.arg(format!("file://{}", folder.path(address).display())).output().ok()
    };
    let output = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(open);
    String::from_utf8(output.expect("this test needs Chromium, which `tools/dev test` installs").stdout).unwrap()
}

#[test]
fn a_replay_draws_the_moment_asked_for() {
    let folder = Folder::new("empty");
    folder.succeed("trial maze --arms both,lookahead --rounds 1 --replay maze.html");
    let page = opened_in_a_browser(&folder, "maze.html#scene=1&time=3");
    let count = |class: &str| page.matches(&format!("<{class}\"")).count();
    assert_eq!([count("rect class=\"bot"), count("rect class=\"heavy")], [6, 42]);
    assert!(count("path class=\"grid") > 0 && page.contains("· detour · found</li>"));
    assert!(page.contains("<output id=\"clock\">3."));
}

#[test]
fn names_in_a_replay_stay_text() {
    let (folder, name) = (Folder::new("empty"), "<!--<script><b>");
    std::fs::rename(folder.path("empty.bsp"), folder.path(&format!("{name}.bsp"))).unwrap();
    folder.succeed(&format!("sim {name}.bsp --bots 1 --seconds 3 --replay sim.html"));
    let page = opened_in_a_browser(&folder, "sim.html");
    assert!(page.contains("<option>&lt;!--&lt;script&gt;&lt;b&gt;</option>") && !page.contains("<b>"));
}

/// Two seconds of a round, in which the terrorists change their plan and come to expect an enemy.
fn match_log() -> String {
    let moment = |time: f64, plan: &str, belief: &[[i32; 3]]| {
        let bot = json!({"name": "Ibex", "at": [100, 100, 0], "team": "1", "yaw": 90, "path": [], "detour": []});
        let person = json!({"name": "<b>Bo", "at": [300, 100, 0], "team": "2", "yaw": 0});
        let teams = [
            json!({"team": "1", "name": "the terrorists", "plan": plan, "belief": belief}),
            json!({"team": "2", "name": "the counter-terrorists", "plan": null, "belief": [[64, 64, 100]]}),
        ];
        let outlook = json!({"event": "outlook", "time": time, "teams": teams});
        format!("{outlook}\n{}\n", json!({"event": "snapshot", "time": time, "bots": [bot], "others": [person]}))
    };
    let ready = json!({"event": "nav_ready", "time": 1, "map": "empty"});
    format!("{ready}\n{}{}", moment(5.0, "to rush", &[]), moment(7.0, "to fake", &[[300, 90, 60], [400, 90, 40]]))
}

#[test]
fn a_match_shows_each_teams_plan_and_belief_at_the_moment_asked_for() {
    let folder = Folder::new("empty");
    // The server is still writing the last line.
    folder.write("match.jsonl", match_log() + "{\"event\": \"snap");
    folder.succeed("replay empty.bsp --log match.jsonl --out match.html");
    for (time, plan, discs) in [(0, "to rush", 0), (2, "to fake", 2)] {
        let page = opened_in_a_browser(&folder, &format!("match.html#time={time}"));
        let beliefs =
            [1, 2].map(|team| page.matches(&format!("<circle class=\"belief\" data-team=\"{team}\"")).count());
        assert_eq!(beliefs, [discs, 1]);
        assert!(page.contains(&format!(">the terrorists: {plan}<")) && page.contains("terrorists: no plan<"));
        assert!(page.contains("<rect class=\"other\"") && page.contains(">&lt;b&gt;Bo</text>"));
    }
}

#[test]
fn a_log_that_cannot_be_replayed_is_refused_with_the_cause() {
    let folder = Folder::new("empty drop");
    folder.write("match.jsonl", match_log());
    folder.write("console.txt", match_log() + "Server shutdown\n");
    folder.write("long.txt", "x".repeat(2 << 20));
    for (arguments, cause) in [
        ("empty.bsp --log none.jsonl", "cannot open none.jsonl"),
        ("empty.bsp --log console.txt", "console.txt, line 6: it is no event"),
        ("empty.bsp --log long.txt", "over 1 MB long"),
        ("drop.bsp --log match.jsonl", "no snapshots of drop"),
        ("empty.bsp --log match.jsonl --from 8", "no snapshots of empty in that time"),
    ] {
        let errors = folder.fail(&format!("replay {arguments}"));
        assert!(errors.contains(cause) && !folder.path("replay.html").exists(), "{errors}");
    }
}
