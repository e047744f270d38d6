//! What the targets share: small maps, and the work that the plugin would go on to do with an input.

use crate::Depth;
use glam::Vec3;
use metamod_ffi::Field::{Text, Whole};
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::{Arc, LazyLock};
use surefoot::bake::{Job, Recipe, bake};
use surefoot::game::Marks;
use surefoot::map::{Game, Map};
use surefoot::nav::{LiveNav, Nav, NavData, Planner, Reach, Traveller};
use surefoot::text::TextFile;
use surefoot_host::{Gun, Host, PluginSource};
use surefoot_maps::MapWriter;

/// A bake takes time by the area, so larger maps are only read. In units.
const MAX_BAKED_SIDE: f32 = 2048.0;

/// Has a little of everything, and bakes in milliseconds.
pub fn workshop() -> MapWriter {
    let mut map = MapWriter::room([0, 0, 0], [384, 128, 256]);
    map.block([288, 0, 0], [384, 128, 96]).spawn([40, 64, 0]).spawn([340, 64, 96]);
    map.solid_entity("func_ladder", [280, 0, 0], [288, 32, 100], &[]);
    map.solid_entity("func_door", [120, 0, 0], [128, 128, 100], &[("targetname", "door"), ("angle", "-1")]);
    map.solid_entity("func_button", [0, 48, 40], [4, 64, 56], &[("target", "relay")]);
    map.solid_entity("func_plat", [224, 64, 88], [288, 128, 96], &[("height", "88")]);
    map.solid_entity("trigger_teleport", [368, 0, 96], [384, 16, 160], &[("target", "start")]);
    map.point("multi_manager", [0, 0, 0], &[("targetname", "relay"), ("door", "0.5")]);
    map.point("path_corner", [40, 64, 8], &[("targetname", "start"), ("target", "start")]);
    map.point("weapon_shotgun", [180, 32, 8], &[]);
    map
}

pub static WORKSHOP_BSP: LazyLock<Vec<u8>> = LazyLock::new(|| workshop().to_bytes());

pub static WORKSHOP: LazyLock<(Arc<Map>, NavData)> = LazyLock::new(|| {
    let map = Map::from_bytes(&WORKSHOP_BSP, None).expect("the workshop is a valid map");
    let data = bake(&map, &RECIPE, &one_thread()).expect("the workshop bakes").data;
    (Arc::new(map), data)
});

pub static RECIPE: LazyLock<Recipe> = LazyLock::new(|| Recipe::standard(Game::Deathmatch));

fn one_thread() -> Job {
    Job::new(usize::MAX)
}

/// Does what loading a map does, and plans between its spawn points.
pub fn search(nav: &Nav) {
    for graph in nav.graphs() {
        let (traveller, mut planner) = (Traveller::fresh(graph.profile.game), Planner::default());
        Reach::new(&graph, &traveller, &mut planner);
        assert!(LiveNav::new(&graph).is_ok(), "a mesh that was built cannot be copied");
        for pair in nav.map.layout.spawns.windows(2).take(4) {
            let route = planner.route(&graph, &traveller, pair[0].origin, pair[1].origin);
            assert!(route.path().is_none_or(|path| path.length().is_finite()));
        }
    }
}

/// A bake may fail. One that succeeds must survive being stored, and give a mesh that can be searched.
pub fn bake_and_search(map: Arc<Map>, recipe: &Recipe) {
    let is_small = |size: Vec3| size.max_element() <= MAX_BAKED_SIDE;
    if map.bsp.models.iter().all(|model| is_small(model.bounds.size()))
        && let Ok(baked) = bake(&map, recipe, &one_thread())
    {
        let stored = NavData::from_bytes(&baked.data.to_bytes(), baked.data.key, &map.layout);
        let data = stored.unwrap_or_else(|error| panic!("a fresh bake is refused: {error}"));
        search(&recipe.open(map, data).expect("a fresh bake builds"));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mod {
    Deathmatch,
    NaturalSelection,
    CounterStrike,
    AdrenalineGamer,
}

impl Mod {
    pub const ALL: [Self; 4] = [Self::Deathmatch, Self::NaturalSelection, Self::CounterStrike, Self::AdrenalineGamer];

    pub fn chosen_by(number: usize) -> Self {
        Self::ALL[number % Self::ALL.len()]
    }
}

/// The plugin in the headless host, with two armed bots that can see each other.
pub struct Duel {
    pub host: Host,
    _folder: tempfile::TempDir,
}

/// The files of a mod's folder that has the map `yard`, already baked.
static YARD: LazyLock<[(&str, Vec<u8>); 2]> = LazyLock::new(|| {
    let mut yard = MapWriter::room([0, 0, 0], [400, 140, 128]);
    let bsp = yard.spawn([40, 64, 0]).spawn([340, 64, 0]).point("ammo_9mmclip", [200, 32, 8], &[]).to_bytes();
    let map = Map::from_bytes(&bsp, None).expect("the yard is a valid map");
    let baked = bake(&map, &RECIPE, &one_thread()).expect("the yard bakes");
    [("maps/yard.bsp", bsp), ("addons/surefoot/navmeshes/yard.sfnav", baked.data.to_bytes())]
});

/// Of Combat, between a marine and a skulk.
fn begin_a_round(host: &mut Host) {
    for (bot, (team, body)) in host.players().iter().zip([(1, 1), (2, 3)]) {
        host.mark(&bot.name, Marks { team, player_class: 2, whole: [0, 0, body, 0], ..Marks::default() });
        host.send_message(&bot.name, c"GameStatus", [3, 4, 8, 900, 1].map(Whole).into());
    }
}

/// Of Counter-Strike, with money to spend.
fn begin_to_buy(host: &mut Host) {
    for (bot, team) in host.players().iter().zip(["TERRORIST", "CT"]) {
        host.send_message(&bot.name, c"TeamInfo", vec![Whole(bot.index as i32), Text(team.into())]);
        host.send_message(&bot.name, c"Money", vec![Whole(9000), Whole(0)]);
        host.send_message(&bot.name, c"StatusIcon", vec![Whole(1), Text("buyzone".into())]);
    }
}

/// A file of `config`, without the comments that would take most of the changes.
pub fn shipped(name: &str) -> Vec<u8> {
    let path = format!("{}/../../config/{name}", env!("CARGO_MANIFEST_DIR"));
    without_comments(&TextFile::read(path.as_ref()).expect("the file is shipped"))
}

pub fn without_comments(file: &TextFile) -> Vec<u8> {
    file.lines().flat_map(|(_, line)| line.bytes().chain(*b"\n")).collect()
}

pub fn has_no_error(console: &[String]) -> bool {
    !console.iter().any(|line| line.contains("error:"))
}

impl Duel {
    /// `files` are written before the plugin loads, by their paths within the mod's folder.
    pub fn start(rules: Mod, files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().expect("there is a folder for temporary files");
        let game = folder.path().join("valve");
        for (name, bytes) in YARD.iter().map(|(name, bytes)| (*name, &bytes[..])).chain(files.iter().copied()) {
            let path = game.join(name);
            let folder_made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            folder_made.and_then(|()| std::fs::write(path, bytes)).expect("a temporary file can be written");
        }
        let mut host = Host::new(&game, 4);
        host.load_plugin(&PluginSource::Linked(surefoot::ENTRY_POINTS)).expect("the plugin loads");
        match rules {
            Mod::Deathmatch => {}
            Mod::NaturalSelection => host.add_cvar("mp_combattime", "10"),
            Mod::CounterStrike => host.add_cvar("mp_c4timer", "45"),
            Mod::AdrenalineGamer => host.add_cvar("sv_ag_pure", "0"),
        }
        host.change_level("yard").expect("the yard loads");
        host.hand_out(Gun { class: Some("weapon_9mmhandgun"), damage: 10.0, rounds: 50 });
        host.set_frame_rate(60);
        host.command("surefoot add 2");
        host.run(0.5);
        // It waits for the stored bake.
        host.command("surefoot status");
        match rules {
            Mod::Deathmatch | Mod::AdrenalineGamer => {}
            Mod::NaturalSelection => begin_a_round(&mut host),
            Mod::CounterStrike => begin_to_buy(&mut host),
        }
        Self { host, _folder: folder }
    }

    /// The plugin is slow to start, so inputs that are only read share a duel, and a failure among them may depend on
    /// those before it. It is of the game that the first of them asked for.
    pub fn lend<T>(rules: Mod, depth: Depth, work: impl FnOnce(&mut Self) -> T) -> T {
        // Never dropped with its thread, as the host's own thread-local may go first.
        thread_local!(static SHARED: Cell<Option<ManuallyDrop<Duel>>> = const { Cell::new(None) });
        let shared = SHARED.take().map(ManuallyDrop::into_inner).filter(|_| depth == Depth::Read);
        let mut duel = shared.unwrap_or_else(|| Self::start(rules, &[]));
        let result = work(&mut duel);
        SHARED.set((depth == Depth::Read).then(|| ManuallyDrop::new(duel)));
        result
    }

    /// Changed profiles start one. Returns what has been printed.
    fn await_the_bake(&mut self) -> Vec<String> {
        let mut console = Vec::new();
        loop {
            console.extend(self.host.take_console());
            self.host.command("surefoot status");
            // What it has waited for comes before its own first line.
            let mut reply = self.host.take_console().into_iter().peekable();
            console.extend(std::iter::from_fn(|| reply.next_if(|line| !line.contains("; bots: "))));
            if !reply.next().is_some_and(|line| line.contains("is baking")) {
                return console;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
            self.host.still_frame();
        }
    }

    /// Returns what the plugin has printed. It must have done no harm, and run no command but a kick.
    pub fn play_on(&mut self, seconds: f64) -> Vec<String> {
        let mut console = self.await_the_bake();
        self.host.run(seconds);
        console.extend(self.host.take_console());
        // A complaint may quote an input, so the words alone prove nothing.
        let report = format!("[Surefoot] error: version {} panicked in", surefoot::VERSION);
        assert!(!console.iter().any(|line| line.starts_with(&report)), "{console:?}");
        assert!(!console.iter().any(|line| line.contains(char::is_control)), "{console:?}");
        assert_eq!(self.host.faults(), Vec::<String>::new());
        for command in self.host.take_server_commands() {
            assert!(command.strip_prefix("kick #").is_some_and(|id| id.parse::<u32>().is_ok()), "it ran `{command}`");
        }
        for command in self.host.take_client_commands() {
            assert!(!command.contains([';', '\n', '\r']), "a bot sent `{command}`");
        }
        console
    }
}
