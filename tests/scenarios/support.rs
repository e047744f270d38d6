//! A server in a temporary folder, and maps baked in memory.

use glam::{IVec3, Vec3};
use serde_json::Value;
use std::path::PathBuf;
use std::sync::Arc;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::Map;
use surefoot::nav::{Graph, Kind, LiveNav, Nav, Planner, Route, Traveller};
use surefoot_host::{Host, PlayerView, PluginSource};
use surefoot_maps::{Course, MapWriter, Point};

pub const ANNOTATIONS_FILE: &str = "valve/addons/surefoot/navmeshes/test.toml";

pub fn at(point: Point) -> Vec3 {
    IVec3::from(point).as_vec3()
}

pub fn course(name: &str) -> Course {
    surefoot_maps::course(name).unwrap()
}

pub fn prop_course(name: &str) -> MapWriter {
    surefoot_maps::prop_courses().into_iter().find(|(known, _)| *known == name).unwrap().1
}

/// Little-endian, as Notepad saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The `cdylib` that cargo built beside this program.
pub fn library() -> PluginSource {
    let name = format!("{}surefoot{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    PluginSource::Library(std::env::current_exe().unwrap().with_file_name(name))
}

pub struct Server {
    pub host: Host,
    folder: tempfile::TempDir,
}

impl Server {
    /// With the map `test` in its folder, and nothing loaded.
    pub fn unstarted(map: &MapWriter, slots: usize) -> Self {
        Self::unstarted_in("valve", map, slots)
    }

    pub fn unstarted_in(mod_folder: &str, map: &MapWriter, slots: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Self { host: Host::new(&folder.path().join(mod_folder), slots), folder };
        server.write("valve/maps/test.bsp", map.to_bytes());
        server
    }

    pub fn load(&mut self, plugin: &PluginSource) {
        self.host.load_plugin(plugin).unwrap();
        self.host.command(&format!("surefoot log \"{}\"", self.path("events.jsonl").display()));
    }

    /// Running the map, with the plugin loaded and no bots.
    pub fn new(map: &MapWriter) -> Self {
        let mut server = Self::unstarted(map, 32);
        server.load(&library());
        server.host.change_level("test").unwrap();
        server
    }

    /// With bots that have joined, and stand still on a map that is ready.
    pub fn with_bots(map: &MapWriter, count: usize) -> Self {
        let mut server = Self::new(map);
        server.add_bots(count);
        server
    }

    /// The same, on a map that is baked with these annotations.
    pub fn annotated(map: &MapWriter, annotations: &str, bots: usize) -> Self {
        let mut server = Self::new(map);
        server.write(ANNOTATIONS_FILE, annotations);
        server.add_bots(bots);
        server
    }

    pub fn add_bots(&mut self, count: usize) {
        self.host.command("surefoot mode hold");
        self.host.command(&format!("surefoot add {count}"));
        self.settle();
        self.host.run(0.5 + count as f64 * 0.3);
    }

    /// Stops the clock until no bake is running.
    pub fn settle(&mut self) {
        let mut lines = self.host.take_console();
        self.host.still_frame();
        loop {
            lines.extend(self.host.take_console());
            self.host.command("surefoot status");
            // What it has waited for comes before its own first line.
            let mut reply = self.host.take_console().into_iter().peekable();
            lines.extend(std::iter::from_fn(|| reply.next_if(|line| !line.contains("; bots: "))));
            if !reply.next().unwrap().contains("is baking") {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.host.still_frame();
        }
        self.write("console.txt", lines.join("\n"));
    }

    /// What was printed up to the end of the last `settle`.
    pub fn settling_lines(&self) -> String {
        std::fs::read_to_string(self.path("console.txt")).unwrap()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        std::fs::write(self.path(relative), contents).unwrap();
    }

    /// Runs a command, and returns what it printed.
    pub fn ask(&mut self, line: &str) -> String {
        self.host.take_console();
        self.host.command(line);
        self.host.take_console().join("\n")
    }

    pub fn all_events(&self) -> Vec<Value> {
        let log = std::fs::read_to_string(self.path("events.jsonl")).unwrap();
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn events(&self, name: &str) -> Vec<Value> {
        self.all_events().into_iter().filter(|event| event["event"] == name).collect()
    }

    /// One field of each event of a kind.
    pub fn field(&self, name: &str, field: &str) -> Vec<String> {
        self.events(name).iter().map(|event| event[field].as_str().unwrap().into()).collect()
    }

    pub fn bot(&self) -> PlayerView {
        self.host.players().remove(0)
    }

    pub fn send(&mut self, who: &str, [x, y, z]: Point) {
        assert_eq!(self.ask(&format!("surefoot goto {who} {x} {y} {z}")), "");
    }

    /// Sends the first bot to a point, and runs until it says that it is there or that it cannot be.
    pub fn travel(&mut self, goal: Point) -> bool {
        let ended = |server: &Self| server.events("goal_reached").len() + server.events("goal_missed").len();
        let before = ended(self);
        self.send(&self.bot().name, goal);
        for _ in 0..120 {
            self.host.run(0.5);
            if ended(self) > before {
                break;
            }
        }
        self.bot().feet.distance(at(goal)) < 24.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.host.faults(), Vec::<String>::new());
        }
    }
}

pub fn baked_with(map: &MapWriter, change: impl FnOnce(&mut Recipe)) -> Nav {
    let map = Arc::new(Map::from_bytes(&map.to_bytes(), None).unwrap());
    let mut recipe = Recipe::standard(map.layout.game);
    change(&mut recipe);
    recipe.open(map.clone(), bake(&map, &recipe, &Job::new(0)).unwrap().data).unwrap()
}

pub fn baked(map: &MapWriter) -> Nav {
    baked_with(map, |_| {})
}

pub fn route_for(nav: &Nav, profile: &str, traveller: &Traveller, from: Point, to: Point) -> Route {
    Planner::default().route(&nav.graph(profile).unwrap(), traveller, at(from), at(to))
}

pub fn route(nav: &Nav, from: Point, to: Point) -> Route {
    route_for(nav, &nav.profiles[0].0.name, &Traveller::fresh(nav.map.layout.game), from, to)
}

/// The kinds of segment of a complete route, without walking and without repeats.
pub fn kinds(route: &Route) -> Option<Vec<Kind>> {
    let Route::Complete(path) = route else { return None };
    let mut kinds: Vec<Kind> =
        path.waypoints.iter().map(|waypoint| waypoint.kind).filter(|&kind| kind != Kind::Walk).collect();
    kinds.dedup();
    Some(kinds)
}

/// Rebuilds every tile that is out of date, and returns how many those were.
pub fn catch_up(live: &mut LiveNav, baked: &Graph) -> usize {
    std::iter::from_fn(|| live.rebuild(baked)).count()
}

pub fn has_floor(nav: &Nav, point: Point) -> bool {
    nav.meshes[0].nearest(at(point), 0.1, -8.0..8.0).is_some()
}
