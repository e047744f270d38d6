//! What the program knows of Counter-Strike, and the pictures of a map's tactics.

use crate::folder::Folder;

fn with_the_depot() -> Folder {
    let (folder, mut map) = (Folder::blank(), surefoot_maps::depot());
    // Nobody can get on to this wall.
    folder.write("depot.bsp", map.point("hostage_entity", [1000, 600, 210], &[]).to_bytes());
    folder
}

#[test]
fn the_game_is_told_from_the_map_and_check_names_an_objective_out_of_reach() {
    let folder = with_the_depot();
    assert_eq!(folder.json("bake depot.bsp --json")[0]["game"], "cstrike");
    let report = folder.succeed("check depot.bsp");
    assert_eq!(report.lines().filter(|it| it.contains("bomb site at") && it.ends_with(": reached")).count(), 2);
    assert!(report.contains("hostage at 1000 600 210 is out of reach"), "{report}");
}

#[test]
fn render_draws_each_kind_of_tactical_fact_and_the_objectives() {
    let folder = with_the_depot();
    folder.succeed("bake depot.bsp --out .");
    let picture = |options: &str| {
        folder.succeed(&format!("render depot.bsp --navmeshes . --out depot.svg {options}"));
        folder.read("depot.svg")
    };
    let shapes = |picture: &str| picture.matches("<poly").count();
    let bare = picture("--no-links");
    assert!(bare.contains(">bomb site<"));
    assert_eq!(bare.matches(r##"stroke="#ff503c""##).count(), 2, "an outline for each site");
    for (options, legend) in [
        ("--tactics sight", "places seen: "),
        ("--tactics cover", "sides covered: "),
        ("--tactics Chokes,routes", "choke point ("),
        ("--tactics arrival", "both at once"),
        ("--tactics posts", "stronghold ("),
        ("--tactics sniping", "sniping line ("),
        ("--tactics throws", "flash ("),
        ("--seen-from 200 200 0", "sees the point ("),
    ] {
        let drawn = picture(options);
        assert!(drawn.contains(legend) && !drawn.contains(&format!("{legend}0")), "{options}");
        assert!(shapes(&drawn) > shapes(&bare), "{options}");
    }
    assert!(folder.fail("render depot.bsp --navmeshes . --out a.svg --seen-from 9000 0 0").contains("no floor at"));
}
