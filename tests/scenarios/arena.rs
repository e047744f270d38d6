//! A walled yard in which one armed bot meets people.

use crate::support::{Server, at};
use glam::Vec3;
use surefoot_host::{Gun, PlayerView};
use surefoot_maps::{MapWriter, Point};

/// A pistol that hurts nobody.
pub const PAINT_GUN: Gun = Gun { class: Some("weapon_9mmhandgun"), damage: 0.0, rounds: 250 };
/// In a sealed room beside the yard.
pub const CELL: Point = [1400, 100, 0];

/// 1,200 by 800 units, with a sealed room of 300 by 800 beyond its east wall.
pub fn yard() -> MapWriter {
    let mut map = MapWriter::room([0, 0, 0], [1516, 800, 256]);
    map.block([1200, 0, 0], [1216, 800, 256]).spawn([100, 400, 0]);
    map
}

/// The same, with the bot in a booth that it cannot leave. It sees out between a parapet and a roof.
pub fn booth() -> MapWriter {
    let mut map = yard();
    map.block([0, 360, 80], [140, 440, 96]);
    map.block([120, 360, 0], [140, 440, 46]).block([60, 360, 0], [80, 440, 46]);
    map.block([60, 360, 0], [140, 380, 46]).block([60, 420, 0], [140, 440, 46]);
    map
}

impl Server {
    /// With one bot that has been handed `gun` and is about to play, and a person called Target in the sealed room.
    pub fn duel(map: &MapWriter, skill: &str, gun: Gun) -> Self {
        let mut server = Self::with_bots(map, 1);
        server.host.hand_out(gun);
        server.host.add_person("Target", at(CELL));
        assert_eq!(server.ask(&format!("surefoot skill {skill}")), "");
        server.host.command("surefoot mode play");
        server
    }

    pub fn player(&self, name: &str) -> PlayerView {
        self.host.players().into_iter().find(|player| player.name == name).unwrap()
    }

    /// Keeps the bot's eyes due east while it has nothing else to look at.
    pub fn face_east(&mut self) {
        self.host.command("surefoot look all 9000 400 64");
        self.host.run(1.0);
    }

    /// The floor at a distance from the first bot, so many degrees to the left of where it faces.
    pub fn before_the_bot(&self, distance: f32, degrees: f32) -> Vec3 {
        let bot = self.bot();
        (bot.feet + glam::Vec2::from_angle((bot.view.yaw + degrees).to_radians()).extend(0.0) * distance).with_z(0.0)
    }

    /// Each change of behaviour so far, as `status` would put it.
    pub fn behaviours(&self) -> Vec<String> {
        let text = |event: &serde_json::Value, field: &str| event[field].as_str().unwrap().to_string();
        let describe = |event| format!("{} {}: {}", text(event, "doing"), text(event, "what"), text(event, "reason"));
        self.events("behaviour").iter().map(describe).collect()
    }

    pub fn has_behaved(&self, behaviour: &str) -> bool {
        self.behaviours().iter().any(|line| line == behaviour)
    }
}
