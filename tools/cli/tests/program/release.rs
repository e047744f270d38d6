//! The flags and the JSON of the last release, from `tests/data/release`. Add to those files, and take nothing out.

#[path = "../../../../tests/support/json_shape.rs"]
mod json_shape;

use crate::folder::Folder;
use json_shape::lost_fields;
use serde_json::Value;

macro_rules! released {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/data/release/", $name))
    };
}

#[test]
fn every_flag_and_value_is_still_taken() {
    let folder = Folder::new("empty");
    // Arguments are read in order, so help is given only if all that come before it are understood.
    let complaint = |line: &str| folder.run(&format!("{line} --help")).2;
    assert!(complaint("bake a.bsp --gravitas 1").contains("--gravitas"));
    assert!(complaint("bake a.bsp --game quake").contains("quake"));
    for line in released!("flags.txt").lines().filter(|line| cfg!(target_os = "linux") || !line.starts_with("soak")) {
        assert_eq!(complaint(line), "", "{line}");
    }
}

#[test]
fn every_course_is_still_written() {
    let names: Vec<&str> = released!("courses.txt").lines().collect();
    let folder = Folder::new(&names.join(" "));
    assert!(names.iter().all(|name| folder.path(&format!("{name}.bsp")).exists()));
}

#[test]
fn every_field_of_the_json_is_still_printed() {
    let folder = Folder::new("ladder drop stairs");
    folder.write("drop.ent", released!("drop.ent"));
    folder.write("pairs", "64 128 256 960 128 132");
    folder.write("bad.bsp", "not a map");
    folder.write("valve/maps/one.bsp", "");
    #[cfg(target_os = "linux")]
    folder.write("server", crate::soak::SERVER);
    for line in released!("outputs.jsonl").lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let arguments = released["arguments"].as_str().unwrap();
        if cfg!(target_os = "linux") || !arguments.starts_with("soak") {
            let (_, output, errors) = folder.run(arguments);
            let now = serde_json::from_str(output.lines().next().expect(&errors)).unwrap();
            assert_eq!(lost_fields(&released["output"], &now), [""; 0], "{arguments}");
        }
    }
}
