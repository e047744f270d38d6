//! Past each limit, a reader says which, and has not taken much memory to find out.

use std::fmt::Display;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::bot::Skills;
use surefoot::map::{Game, Map, parse_entities};
use surefoot::nav::{Annotations, NavData};
use surefoot::text::{Sheet, TextFile};
use surefoot_fuzz::file_with_body;
use surefoot_maps::MapWriter;

const MB: usize = 1 << 20;
const PLANES: usize = 1;
const CLIP_NODES: usize = 9;
const MODELS: usize = 14;

#[track_caller]
fn assert_refused<T, E: Display>(cause: &str, max_bytes: usize, read: impl FnOnce() -> Result<T, E>) {
    let mut said = None;
    let used = allocation_counter::measure(|| said = read().err().map(|error| error.to_string())).bytes_max;
    assert!(said.as_ref().is_some_and(|said| said.contains(cause)), "expected `{cause}`, and got {said:?}");
    assert!(used <= max_bytes as u64, "refusing with `{cause}` took {used} bytes");
}

fn room() -> Vec<u8> {
    MapWriter::room([0; 3], [256; 3]).spawn([64, 64, 0]).to_bytes()
}

fn with_lump(mut bsp: Vec<u8>, lump: usize, contents: &[u8]) -> Vec<u8> {
    let place = [bsp.len(), contents.len()].map(|number| (number as u32).to_le_bytes());
    bsp[4 + lump * 8..][..8].copy_from_slice(place.as_flattened());
    [&bsp, contents].concat()
}

/// A world whose hulls are a chain of clip nodes. `children` gives each node's from the index of the next.
fn with_chain(length: i16, children: fn(i16) -> [i16; 2]) -> Vec<u8> {
    let node = |index: i16| {
        let [front, back] = if index + 1 == length { [-1, -2] } else { children(index + 1) };
        [0, 0, front, back].map(i16::to_le_bytes)
    };
    let mut world = [0; 64];
    world[48] = 1;
    let nodes: Vec<u8> = (0..length).flat_map(node).flatten().collect();
    with_lump(with_lump(room(), CLIP_NODES, &nodes), MODELS, &world)
}

#[test]
fn a_bsp_past_its_limits() {
    let cases = [
        (with_lump(room(), PLANES, &vec![0; 20 * MB]), "it has 1048576 planes, and no map has over 262144"),
        (with_lump(room(), CLIP_NODES, &vec![0; 32 * MB]), "it has 4194304 clip nodes"),
        (with_lump(room(), MODELS, &vec![0; 64 * 4097]), "it has 4097 models"),
        (with_chain(30_000, |next| [next, -2]), "deeper than any map's"),
        (with_chain(100, |next| [next, next]), "its trees are far larger than any map's"),
    ];
    for (bsp, cause) in cases {
        assert_refused(cause, 4 * MB, || Map::from_bytes(&bsp, None));
    }
    assert!(Map::from_bytes(&with_chain(1000, |next| [next, -2]), None).is_ok());
}

#[test]
fn entities_past_their_limits() {
    let cases = [
        (" ".repeat(5 * MB), "it is over 4 MB"),
        ("{}".repeat(MB), "more entities than any engine has room for"),
        (format!("{{{}}}", "a b ".repeat(MB / 2)), "an entity has over 512 keys"),
        (format!("{{{}}}", "a b ".repeat(250)).repeat(4000), "it has over 200,000 keys"),
    ];
    for (text, cause) in cases {
        assert_refused(cause, 16 * MB, || parse_entities(text.as_bytes()));
    }
}

#[test]
fn a_stored_bake_past_its_limits() {
    let (layout, count) = (Map::from_bytes(&room(), None).unwrap().layout, u32::to_le_bytes);
    let tile = |index: u32| [count(index), count(0)].concat();
    let many_tiles = [&count(1)[..], &[0], &count(1_000_000), &(0..1_000_000).flat_map(tile).collect::<Vec<_>>()];
    let cases = [
        (many_tiles.concat(), "a tile is impossible"),
        ([&count(0)[..], &count(2_000_000), &vec![0; 8_000_000]].concat(), "a link is impossible"),
        ([count(0), count(1), count(u32::MAX)].concat(), "a link is impossible"),
        (vec![0; 129 * MB], "it claims a size that no bake has"),
    ];
    for (body, cause) in cases {
        let file = file_with_body(&body, 7);
        assert_refused(cause, 9 * MB, || NavData::from_bytes(&file, 7, &layout));
    }
}

#[test]
fn a_text_file_past_its_limits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let cases = [
        ("#".repeat(2 * MB), "it is over 1 MB", MB),
        ("a\n".repeat(MB / 2), "line 32769: the file has over 32768 lines", 8 * MB),
        (format!("link = {}", "[".repeat(MB - 7)), "line 1: the file has far more values", 8 * MB),
        (format!("link = {}", "[".repeat(99_000)), "line 1: ", 16 * MB),
        ("[[link]]\nfrom = [0, 0, 0]\nto = [0, 0, 0]\n".repeat(1025), "there are over 1024 of these", 8 * MB),
    ];
    for (text, cause, max_bytes) in cases {
        std::fs::write(&path, text).unwrap();
        assert_refused(cause, max_bytes, || Annotations::parse(&TextFile::read(&path)?));
    }
}

#[test]
fn a_settings_sheet_past_its_limits() {
    let long_heading = format!("[{}]\n{}", "a".repeat(MB / 2), "b 1\n".repeat(30_000));
    for (text, line) in [(long_heading, 1), ("[a]\n".repeat(30_000), 4097)] {
        let file = TextFile::new("skills.cfg", text);
        assert_refused(&format!("line {line}: a file may have 4096 lines of 1024 bytes"), MB, || {
            Skills::default().read(&file, &mut Sheet::default()).pop().map_or(Ok(()), Err)
        });
    }
}

#[test]
fn a_small_map_with_a_million_pieces_of_floor() {
    const STRIPS: i16 = 1000;
    let plane = |axis: usize, distance: f32| {
        let mut numbers = [0.0, 0.0, 0.0, distance, 0.0];
        numbers[axis] = 1.0;
        numbers.map(f32::to_le_bytes)
    };
    // A floor, with strips along one axis above it and along the other below. Node `n` is on plane `n`.
    let (mut planes, mut children) = (vec![plane(2, 0.0)], vec![[1, 1 + STRIPS]]);
    for (axis, contents) in [(0, -1), (1, -2)] {
        for strip in 1..=STRIPS {
            planes.push(plane(axis, strip.into()));
            children.push([if strip == STRIPS { contents } else { planes.len() as i16 }, contents]);
        }
    }
    let nodes = (0..).zip(children).flat_map(|(index, [front, back])| [index, 0, front, back].map(i16::to_le_bytes));
    let mut world = [0; 64];
    world[12..24].copy_from_slice([1024.0_f32.to_le_bytes(); 3].as_flattened());
    world[36..48].fill(0xff);
    let bsp = with_lump(with_lump(room(), PLANES, planes.as_flattened().as_flattened()), MODELS, &world);
    let map = Map::from_bytes(&with_lump(bsp, CLIP_NODES, &nodes.flatten().collect::<Vec<_>>()), None).unwrap();
    assert_refused("more floor than can be baked", 96 * MB, || {
        bake(&map, &Recipe::standard(Game::Deathmatch), &Job::new(usize::MAX))
    });
}

#[test]
fn wiring_in_which_everything_fires_everything_is_followed_only_so_far() {
    let mut map = MapWriter::room([0; 3], [256; 3]);
    let bsp = map.solid_entity("func_wall", [0; 3], [8; 3], &[]).to_bytes();
    let text = "{classname func_door model *1 targetname a} {classname func_button model *1 target a}".repeat(8000);
    let movers = Map::from_bytes(&bsp, Some(text.as_bytes())).unwrap().layout.movers;
    let wired = movers.iter().filter(|mover| !mover.controls.is_empty()).count();
    assert!(movers.len() == 8000 && (1..100).contains(&wired), "{wired} of {}", movers.len());
}

#[test]
#[cfg(unix)]
fn a_file_with_no_end() {
    assert_refused("it is not a plain file", MB, || Map::load("/dev/zero".as_ref(), None));
}
