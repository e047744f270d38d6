//! The program, run as a user runs it.

mod counter_strike;
mod folder;
mod release;
mod replay;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod setup;
#[cfg(target_os = "linux")]
mod soak;
mod sweep;

use folder::Folder;
use serde_json::Value;
use std::collections::BTreeSet;

#[test]
fn bake_goes_on_past_a_bad_map_and_fails_at_the_end() {
    let folder = Folder::new("ladder");
    folder.write("bad.bsp", "not a map");
    let (code, output, errors) = folder.run("bake bad.bsp ladder.bsp --out out --json");
    assert_eq!((code, errors.lines().next()), (1, Some("error: bad.bsp: the file is too short to be a BSP (9 bytes)")));
    let baked: Value = serde_json::from_str(output.lines().nth(1).unwrap()).unwrap();
    assert_eq!((&baked["profiles"]["player"]["ladder"], &baked["game"]), (&2.into(), &"deathmatch".into()));
    assert_eq!(
        std::fs::read_dir(folder.path("out")).unwrap().map(|entry| entry.unwrap().file_name()).collect::<BTreeSet<_>>(),
        ["ladder.sfnav".into(), "ladder.sftac".into()].into()
    );
    assert!(folder.fail("bake ladder.bsp --gravity 0").contains("sv_gravity is 0"));
    assert_eq!(folder.json("bake ladder.bsp --game ns --json")[0]["profiles"].as_object().unwrap().len(), 6);
}

#[test]
fn route_answers_each_pair_at_floor_or_body_height() {
    let folder = Folder::new("drop");
    folder.write("pairs", "64 128 256 960 128 132\n960 128 96 64 128 292\n64 128 256 5000 0 0\n");
    let routes = folder.json("route drop.bsp --profile player --pairs pairs");
    assert_eq!(
        routes.iter().map(|route| route["status"].as_str().unwrap()).collect::<Vec<_>>(),
        ["complete", "partial", "off_mesh"]
    );
    assert!((896.0..1100.0).contains(&routes[0]["length"].as_f64().unwrap()));
    assert!(routes[0]["points"].as_array().unwrap().iter().any(|point| point["kind"] == "drop" && point["z"] == 96.0));
    assert_eq!(folder.json("route drop.bsp --profile skulk --pairs pairs")[1]["status"], "complete");
    assert!(
        folder
            .fail("route drop.bsp --profile cat --pairs pairs")
            .contains("there is no profile `cat`; there are player, marine")
    );
}

#[test]
fn check_lists_what_cannot_be_reached_or_left() {
    let folder = Folder::blank();
    let mut map = surefoot_maps::MapWriter::room([0, 0, 0], [1024, 1024, 600]);
    map.block_with_hole([[0, 0, 0], [1024, 1024, 150]], [[100, 100, 0], [300, 300, 150]])
        .block([800, 800, 150], [900, 900, 400])
        .block([800, 100, 150], [900, 200, 580])
        .spawn([600, 600, 150])
        .point("ammo_357", [850, 150, 582], &[]);
    map.point("item_battery", [850, 850, 410], &[]).point("weapon_rpg", [200, 200, 10], &[]).point(
        "item_healthkit",
        [500, 500, 400],
        &[],
    );
    folder.write("pit.bsp", map.to_bytes());
    let report = folder.succeed("check pit.bsp");
    let expected = [
        "Items that cannot be reached: 3 of 4",
        "ammo_357 at 850 150 582: no reachable floor",
        // Only a gauss jump leads there.
        "item_battery at 850 850 410: no route from any spawn point",
        "weapon_rpg at 200 200 10: no way back",
        "Places with no way out: 1",
    ];
    assert!(expected.iter().all(|line| report.contains(line)), "{report}");
}

#[test]
fn render_draws_links_by_kind_and_one_floor_on_request() {
    let folder = Folder::new("ladder");
    for arguments in ["--out all.svg", "--out top.svg --floor 576", "--out all.png"] {
        folder.succeed(&format!("render ladder.bsp {arguments}"));
    }
    let [all, top] = ["all.svg", "top.svg"].map(|name| folder.read(name));
    assert!(all.contains(">ladder (2)<") && top.matches("<polygon").count() < all.matches("<polygon").count());
    let picture = tiny_skia::Pixmap::load_png(folder.path("all.png")).unwrap();
    let floor = picture.pixel(picture.width() / 2, picture.height() / 4).unwrap();
    assert!(floor.blue() > floor.red() + 30, "{floor:?}");
    assert!(folder.fail("render ladder.bsp --out a.jpg").contains("must end in .png or .svg"));
    assert!(folder.fail("render ladder.bsp --out a.png --floor -900").contains("the map's floors are from 256 to 576"));
}

#[test]
fn sim_repeats_with_its_seed_and_draws_the_trails() {
    let folder = Folder::new("stairs");
    let run = |seed: u8| {
        folder.json(&format!("sim stairs.bsp --bots 1 --seconds 20 --seed {seed} --out trails.svg --json")).remove(0)
    };
    let first = run(1);
    assert!(
        first["goals_reached"].as_u64().unwrap() > 5 && first == run(1) && first["distance"] != run(2)["distance"],
        "{first}"
    );
    assert!(folder.read("trails.svg").contains("stroke-width=\"1.2\""));
    assert!(folder.fail("sim stairs.bsp --plugin stairs.bsp").contains("cannot load stairs.bsp"));
}

#[test]
fn verify_runs_on_the_host() {
    let verdict = Folder::new("ladder").json("verify ladder.bsp --routes 3 --json").remove(0);
    assert_eq!([&verdict["links_passed"], &verdict["routes_passed"]], [&verdict["links"], &3.into()]);
}

#[test]
#[cfg(unix)]
fn verify_starts_a_server_on_loopback_and_says_why_it_stopped() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new("level");
    folder.write("server/hlds_linux", "#!/bin/sh\necho \"FATAL ERROR: $*\"\nexit 3\n");
    std::fs::set_permissions(folder.path("server/hlds_linux"), std::fs::Permissions::from_mode(0o755)).unwrap();
    assert!(folder.fail("verify level.bsp --server server").contains("has no maps/level.bsp"));
    folder.write("server/valve/maps/level.bsp", "");
    let errors = folder.fail("verify level.bsp --server server");
    assert!(
        errors.contains("the server stopped") && errors.contains("-ip 127.0.0.1") && errors.contains("+map level"),
        "{errors}"
    );
}

#[test]
#[cfg(unix)]
fn each_command_that_runs_a_server_names_why_its_plugin_cannot_use_the_map() {
    use std::os::unix::fs::PermissionsExt;
    const SERVER: &str = r#"#!/bin/sh
while read -r first second third; do
    [ "$first" = quit ] && exit
    [ "$second" = log ] && echo '{"event":"nav_failed","cause":"no floor"}' >>"$(echo "$third" | tr -d '"')"
done
"#;
    let folder = Folder::new("level");
    folder.write("server/hlds_linux", SERVER);
    std::fs::set_permissions(folder.path("server/hlds_linux"), std::fs::Permissions::from_mode(0o755)).unwrap();
    ["level", "de_dust2"].iter().for_each(|map| folder.write(&format!("server/cstrike/maps/{map}.bsp"), ""));
    for command in ["verify level.bsp", "trial empty --game cstrike", "drill"] {
        let errors = folder.fail(&format!("{command} --server server --mod cstrike"));
        assert!(errors.contains("the plugin cannot use the map: no floor"), "{command}: {errors}");
    }
}

#[test]
fn scatter_furnishes_any_map_by_its_seed_and_tours_it() {
    let folder = Folder::new("demo vent");
    let furnished = |seed: u32| {
        folder.succeed(&format!("scatter demo.bsp --props 20 --seed {seed} --out props.bsp"));
        surefoot::map::Map::load(&folder.path("props.bsp"), None).unwrap()
    };
    let [map, again, other] = [1, 1, 2].map(furnished);
    assert!(map.fingerprint == again.fingerprint && map.fingerprint != other.fingerprint);
    let pushables = &map.layout.pushables;
    let is_shared = |(model, weight): &_| pushables.iter().any(|other| other.0 == *model && other.1 != *weight);
    assert!(pushables.len() >= 20 && pushables.iter().any(is_shared), "{pushables:?}");

    let tours = folder.json("scatter demo.bsp --props 20 --bots 4 --seconds 30 --json");
    assert_eq!((&tours[0]["props"], &tours[1]["props"]), (&0.into(), &20.into()));
    assert!(tours.iter().all(|tour| tour["cells"].as_u64() > Some(50) && tour["goals_reached"].as_u64() > Some(4)));
    assert!(folder.fail("scatter vent.bsp --props 400 --out props.bsp").contains("room for only"));
}

#[test]
fn a_trial_tells_the_arms_apart_and_repeats_itself() {
    let folder = Folder::new("empty");
    let output = folder.succeed("trial cup --arms none,both --rounds 1 --json");
    let arms: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(arms[0]["stuck_events"]["mean"].as_f64() > Some(0.5), "{output}");
    assert_eq!([&arms[1]["stuck_events"]["mean"], &arms[1]["arrived"]["mean"]], [0.0, 1.0]);
    assert_eq!(output, folder.succeed("trial cup --arms none,both --rounds 1 --json"));
    assert!(folder.run("trial cupp").2.contains("there is no course `cupp`"));
}

#[test]
fn courses_replaces_another_map_only_by_force() {
    let folder = Folder::new("drop");
    folder.succeed("courses drop --out .");
    folder.write("drop.bsp", "mine");
    assert!(folder.fail("courses --out .").contains("drop.bsp holds something else"));
    assert!(folder.read("drop.bsp") == "mine" && !folder.path("demo.bsp").exists());
    folder.succeed("courses drop --force --out .");
    assert_ne!(folder.read("drop.bsp"), "mine");
}
