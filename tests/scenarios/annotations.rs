//! Obstructions, marked areas, and links that an operator adds or forbids.

use crate::support::{ANNOTATIONS_FILE, Server, baked_with, course, has_floor, kinds, route};
use glam::Vec2;
use surefoot::nav::{Annotations, Kind, Nav, Terrain};
use surefoot::text::TextFile;
use surefoot_maps::MapWriter;

/// A hall with a platform 16 high at x 500 to 700, and a shelf 200 high over x 100 to 300.
fn annotated(text: &str) -> Nav {
    let mut map = MapWriter::room([0, 0, 0], [800, 800, 400]);
    map.block([500, 0, 0], [700, 800, 16])
        .block([100, 100, 192], [300, 300, 200])
        .spawn([48, 700, 0])
        .spawn([200, 200, 200]);
    baked_with(&map, |recipe| recipe.annotations = Annotations::parse(&TextFile::new("test.toml", text)).unwrap())
}

#[test]
fn a_concave_obstruction_is_grown_by_the_player_in_either_winding() {
    let mut outline = vec![[100, 100], [400, 100], [400, 200], [200, 200], [200, 400], [100, 400]];
    for _ in 0..2 {
        let nav = annotated(&format!("[[obstruction]]\noutline = {outline:?}\nelevation = 0\nheight = 64"));
        for (point, is_floor) in [
            ([150, 150, 0], false),
            ([410, 150, 0], false),
            ([426, 150, 0], true),
            ([300, 300, 0], true),
            ([200, 200, 200], true),
        ] {
            assert_eq!(has_floor(&nav, point), is_floor, "{point:?}");
        }
        outline.reverse();
    }
}

#[test]
fn carving_cuts_exactly_the_outline_and_a_radius_may_stand_for_it() {
    let nav = annotated("[[obstruction]]\ncentre = [300, 600]\nradius = 80\nelevation = 0\nheight = 8\ncarve = true");
    assert!(!has_floor(&nav, [372, 600, 0]) && has_floor(&nav, [388, 600, 0]) && has_floor(&nav, [365, 665, 0]));
}

#[test]
fn an_obstruction_removes_the_floor_on_top_of_it_and_adds_none() {
    let nav = annotated(
        "[[obstruction]]\noutline = [[400, 300], [650, 300], [650, 500], [400, 500]]\nelevation = 0\nheight = 16",
    );
    assert!(!has_floor(&nav, [600, 400, 16]) && !has_floor(&nav, [440, 400, 16]) && has_floor(&nav, [600, 600, 16]));
}

#[test]
fn the_library_adds_obstructions_too_and_no_link_goes_through_one() {
    let course = course("level");
    let outline = [[500.0, 0.0], [510.0, 0.0], [510.0, 256.0], [500.0, 256.0]].map(Vec2::from);
    let nav = baked_with(&course.map, |recipe| {
        assert!(recipe.annotations.add_projected_obstruction(&outline[..2], 256.0, 200.0, true).is_err());
        recipe.annotations.add_projected_obstruction(&outline, 256.0, 200.0, true).unwrap();
    });
    assert_eq!(kinds(&route(&nav, course.start, course.goal)), None);
}

#[test]
fn areas_are_marked_and_one_to_avoid_is_walked_round() {
    let area = |mark, x| {
        format!("[[area]]\nmark = \"{mark}\"\ncentre = [{x}, 600]\nradius = 60\nelevation = 0\nheight = 32\n")
    };
    let nav = annotated(&[area("avoid", 250), area("precise", 560), area("cliff", 720)].concat());
    let terrain = |x: f32| {
        nav.meshes[0].surface(nav.graphs().next().unwrap().locate([x, 600.0, 30.0].into()).unwrap().poly).terrain
    };
    assert_eq!(
        [250.0, 560.0, 740.0, 400.0].map(terrain),
        [Terrain::AVOID, Terrain::PRECISE, Terrain::CLIFF, Terrain::empty()]
    );
    let way = route(&nav, [100, 600, 0], [420, 600, 0]);
    assert!(
        kinds(&way).is_some()
            && way.path().unwrap().waypoints.iter().all(|waypoint| waypoint.surface.terrain.is_empty())
    );
}

#[test]
fn a_link_can_be_forbidden_in_one_direction_or_added() {
    let course = course("ladder");
    let with = |text: &str| {
        baked_with(&course.map, |recipe| {
            recipe.annotations = Annotations::parse(&TextFile::new("test.toml", text)).unwrap()
        })
    };
    let nav = with("[[forbid]]\nfrom = [520, 128, 576]\nto = [480, 128, 256]\nradius = 300");
    assert_eq!(
        [(course.start, course.goal), (course.goal, course.start)].map(|(from, to)| kinds(&route(&nav, from, to))),
        [Some(vec![Kind::Ladder]), None]
    );

    let nav = with("[[link]]\nfrom = [540, 200, 576]\nto = [300, 200, 256]");
    assert!(nav.profiles[0].1.iter().any(|(_, link)| link.to.distance([300.0, 200.0, 256.0].into()) < 1.0));
}

#[test]
fn a_fault_names_its_file_line_and_cause() {
    let zone = "elevation = 0\nheight = 1";
    let cases = [
        (
            format!("\n[[obstruction]]\noutline = [[0, 0], [1, 1]]\n{zone}"),
            "line 2: an outline needs from 3 to 1024 corners",
        ),
        (
            format!("[[obstruction]]\noutline = [[0, 0], [1, 1], [2, 2]]\n{zone}"),
            "line 1: the outline's corners are all on one line",
        ),
        (format!("[[obstruction]]\nradius = 5\n{zone}"), "line 1: give either `outline`, or `centre` and `radius`"),
        (format!("[[obstruction]]\ncentre = [0, nan]\nradius = 5\n{zone}"), "line 1: every number must be"),
        (format!("[[area]]\ncentre = [0, 0]\nradius = 5\n{zone}\nmark = \"lava\""), "line 6: unknown variant `lava`"),
        ("[[obstruction]]\nhieght = 3".into(), "line 2: unknown field `hieght`"),
        ("[[link]]\nfrom = [1, 2, 3]\nto = [1, 2".into(), "line 3: "),
    ];
    for (text, expected) in cases {
        let error = Annotations::parse(&TextFile::new("map.toml", text)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("map.toml, {expected}")), "{error}");
    }
}

#[test]
fn reload_applies_annotations_and_a_faulty_file_leaves_the_mesh_in_use() {
    let mut server = Server::with_bots(&course("level").map, 1);
    server.write(ANNOTATIONS_FILE, "[[obstruction]]\ncentre = [500, 128]\nradius = 60\nelevation = 256\nheight = 100");
    server.host.command("surefoot reload");
    server.settle();
    server.write(ANNOTATIONS_FILE, "[[obstruction]]\nradius = ");
    let answer = server.ask("surefoot reload");
    assert!(answer.contains("test.toml, line 2: ") && answer.ends_with("The mesh in use stays."), "{answer}");
    assert!(server.travel([960, 128, 256]));
    assert!(server.events("replan")[0]["length"].as_f64().unwrap() > 905.0, "it went round");
}
