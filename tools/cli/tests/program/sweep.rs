//! `surefoot sweep`, and the marks that it shares with `render`.

use crate::folder::Folder;
use serde_json::Value;

/// A level course, and one with an item out of reach and a button that fires nothing.
fn folder_of_maps() -> Folder {
    let folder = Folder::new("level");
    let mut map = surefoot_maps::course("level").unwrap().map;
    map.block([800, 0, 256], [900, 64, 600]).point("item_battery", [850, 32, 610], &[]);
    map.solid_entity("func_button", [100, 0, 296], [116, 4, 312], &[("target", "<b>")]);
    folder.write("shelf.bsp", map.to_bytes());
    folder
}

#[test]
fn a_sweep_ranks_maps_by_trouble_and_goes_on_past_a_bad_one() {
    let folder = folder_of_maps();
    folder.write("bad.bsp", "not a map");
    assert!(folder.fail("sweep . --bots 2 --seconds 20").contains("1 of 3 maps could not be swept"));
    let sweep: Value = serde_json::from_str(&folder.read("sweep/sweep.json")).unwrap();
    let maps = sweep["maps"].as_array().unwrap();
    assert_eq!(maps.iter().map(|map| map["map"].as_str().unwrap()).collect::<Vec<_>>(), ["bad", "shelf", "level"]);
    assert_eq!(maps[1]["check"]["unreachable_items"][0]["class"], "item_battery");
    assert!(maps[2]["play"]["goals_reached"].as_u64() > Some(4), "{}", maps[2]);
    let page = folder.read("sweep/sweep.html");
    assert_eq!(page.matches("data:image/png").count(), 2);
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>"));
}

#[test]
fn render_has_coordinates_and_marks_what_check_finds() {
    let folder = folder_of_maps();
    folder.succeed("render shelf.bsp --out shelf.svg");
    let picture = folder.read("shelf.svg");
    for text in [">o item not reached (1)<", ">o not understood (1)<", ">512<"] {
        assert!(picture.contains(text), "{text}");
    }
}
