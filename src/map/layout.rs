//! What a map's entities mean to a player who moves through it.

use super::hazards::{alarm_models, hurts_players, is_permanent};
use super::mover_making::{Maker, Mobility};
use super::wiring::{Master, Wiring};
use super::{Brush, Bsp, Contents, Effect, Entity, Mover, MoverId, Owner, Resistance, Shape, Solid, Trigger};
use glam::Vec3;

const SPAWN_CLASSES: [&str; 14] = [
    "info_player_deathmatch",
    "info_player_start",
    "info_player_teamspawn",
    "info_player_coop",
    "info_player_allies",
    "info_player_axis",
    "info_vip_start",
    // Those of capture the flag, under the names that its several mods give them.
    "info_player_team1",
    "info_player_team2",
    "info_player_ctf_blue",
    "info_player_ctf_red",
    "info_ctfspawn",
    "ctf_bluespawn",
    "ctf_redspawn",
];
const NS_SPAWN: &str = "info_team_start";
const NS_CLASSES: [&str; 3] = ["team_hive", "team_command", NS_SPAWN];
const LADDER_CONTENTS: f32 = -16.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Game {
    #[serde(rename = "deathmatch")]
    Deathmatch,
    #[serde(rename = "ns")]
    NaturalSelection,
}

/// A spawn point or an item.
#[derive(Debug, Clone)]
pub struct Place {
    pub class: String,
    pub origin: Vec3,
}

pub struct Layout {
    pub game: Game,
    /// Solid brush entities that never move.
    pub fixed: Vec<Solid>,
    pub movers: Vec<Mover>,
    /// The model of each `func_pushable`, and how it gives way.
    pub pushables: Vec<(usize, Resistance)>,
    pub ladders: Vec<Brush>,
    pub liquids: Vec<(Brush, Contents)>,
    pub triggers: Vec<Trigger>,
    pub spawns: Vec<Place>,
    pub items: Vec<Place>,
}

/// Whether a brush entity of this class and these flags stops a player.
pub(super) fn is_solid(entity: &Entity, game: Game) -> bool {
    match entity.class() {
        "func_tank" | "func_tanklaser" | "func_tankrocket" | "func_tankmortar" => true,
        "func_nobuild" => game == Game::NaturalSelection,
        "func_door" | "func_door_rotating" | "func_seethroughdoor" | "func_train" | "func_tracktrain" => {
            !entity.has_flag(8)
        }
        "func_conveyor" => !entity.has_flag(2),
        "func_rot_button" => !entity.has_flag(1),
        "momentary_rot_button" => entity.has_flag(1),
        "func_wall"
        | "func_wall_toggle"
        | "func_breakable"
        | "func_button"
        | "func_plat"
        | "func_platrot"
        | "func_healthcharger"
        | "func_recharge"
        | "func_seethrough"
        | "func_weldable"
        | "momentary_door"
        | "func_trackchange"
        | "func_trackautochange"
        | "button_target" => true,
        _ => false,
    }
}

/// Whether brush entities of this class are known, be it only as things that do nothing to a moving player.
pub(super) fn is_understood(class: &str) -> bool {
    const KNOWN: &str = "func_bomb_target func_buyzone func_conveyor func_door func_door_rotating func_escapezone \
        func_friction func_hostage_rescue func_illusionary func_ladder func_monsterclip func_mortar_field func_nobuild \
        func_pendulum func_pushable func_rot_button func_rotating func_seethroughdoor func_tankcontrols func_tracktrain \
        func_train func_traincontrols func_vip_safetyzone func_water momentary_rot_button env_bubbles env_fog \
        env_particles env_particles_custom info_join_team info_join_autoassign info_location info_spectate \
        trigger_autosave trigger_camera trigger_cdaudio trigger_changelevel trigger_gravity trigger_hurt \
        trigger_monsterjump trigger_multiple trigger_once trigger_presence trigger_push trigger_teleport \
        trigger_transition";
    KNOWN.split(' ').any(|known| known == class)
}

/// Every pushable moves a little, so only one with some speed counts as light.
/// Whether it can be broken as well is for the running game to say.
fn resistance_of(pushable: &Entity) -> Resistance {
    const LIGHT_TOP_SPEED: f32 = 100.0;
    if 400.0 - pushable.number("friction") >= LIGHT_TOP_SPEED { Resistance::Light } else { Resistance::Heavy }
}

fn trigger_effect(entity: &Entity, wiring: &Wiring) -> Option<Effect> {
    match entity.class() {
        _ if hurts_players(entity) && is_permanent(entity, wiring) => {
            Some(Effect::Hurt { damage_per_second: entity.number("dmg") })
        }
        // "Once only", and "start off".
        "trigger_push" if !entity.has_flag(1 | 2) => {
            Some(Effect::Push(entity.move_direction() * entity.number_or("speed", 100.0)))
        }
        // "No clients".
        "trigger_teleport" if !entity.has_flag(2) && !entity.text("target").is_empty() => {
            let can_work = !matches!(wiring.master(entity.text("master")), Master::Never);
            let destination = wiring.named(entity.text("target")).filter(|_| can_work)?;
            Some(Effect::Teleport { to: destination.origin(), view: destination.angles() })
        }
        _ => None,
    }
}

impl Layout {
    pub(super) fn new(bsp: &Bsp, entities: &[Entity]) -> Self {
        Self::with_wiring(bsp, entities).0
    }

    /// With the wiring as making the layout has left it.
    pub(super) fn with_wiring<'a>(bsp: &'a Bsp, entities: &'a [Entity]) -> (Self, Wiring<'a>) {
        let places = |wanted: fn(&str) -> bool| {
            let found = entities.iter().filter(|entity| wanted(entity.class()));
            found.map(|entity| Place { class: entity.class().into(), origin: entity.origin() }).collect()
        };
        let is_ns = entities.iter().any(|entity| NS_CLASSES.contains(&entity.class()));
        // The other spawn points of such a map are in its ready room, where nobody plays.
        let has_team_starts = entities.iter().any(|entity| entity.class() == NS_SPAWN);
        let mut layout = Self {
            game: if is_ns { Game::NaturalSelection } else { Game::Deathmatch },
            fixed: Vec::new(),
            movers: Vec::new(),
            pushables: Vec::new(),
            ladders: Vec::new(),
            liquids: Vec::new(),
            triggers: Vec::new(),
            spawns: places(if has_team_starts {
                |class| class == NS_SPAWN
            } else {
                |class| SPAWN_CLASSES.contains(&class)
            }),
            items: places(|class| ["weapon_", "ammo_", "item_"].iter().any(|prefix| class.starts_with(prefix))),
        };
        let wiring = Wiring::new(bsp, entities);
        let alarms = alarm_models(entities, &wiring);
        for entity in entities {
            if let Some(model) = entity.model_in(bsp) {
                layout.add_brush(&Maker { bsp, entity, model, wiring: &wiring, alarms: &alarms });
            }
        }
        (layout, wiring)
    }

    fn add_brush(&mut self, maker: &Maker) {
        let Maker { bsp, entity, model, wiring, .. } = *maker;
        let unturned = Brush::new(bsp, model, entity.origin(), Vec3::ZERO);
        let can_be_filled = ["func_water", "func_door", "func_illusionary"].contains(&entity.class());
        let skin = if can_be_filled { entity.number("skin") } else { 0.0 };
        if entity.class() == "func_ladder" || skin == LADDER_CONTENTS {
            self.ladders.push(unturned);
        } else if entity.class() == "func_pushable" {
            self.pushables.push((model, resistance_of(entity)));
        } else if Contents::from_code(skin as i32).is_liquid() {
            self.liquids.push((unturned, Contents::from_code(skin as i32)));
        } else if let Some(effect) = trigger_effect(entity, wiring) {
            self.triggers.push(Trigger { brush: unturned, effect });
            self.movers.extend(maker.teleporter_lock());
        } else if skin == 0.0 && is_solid(entity, self.game) {
            match maker.mobility() {
                Mobility::Moves(mover) => self.movers.push(mover),
                Mobility::Stands(brush) => {
                    self.fixed.extend(brush.map(|it| Solid::new(Shape::Brush(it), Owner::Fixed)))
                }
                Mobility::Roams => {}
                Mobility::Built => {
                    // For most classes, the angles give a direction and do not turn the brush.
                    let is_turned = entity.class().starts_with("func_tank") || entity.class().ends_with("rot_button");
                    let brush =
                        if is_turned { Brush::new(bsp, model, entity.origin(), entity.angles()) } else { unturned };
                    let mut solid = Solid::new(Shape::Brush(brush), Owner::Fixed);
                    // The flag makes a conveyor only look as if it moved.
                    if entity.class() == "func_conveyor" && !entity.has_flag(1) {
                        solid.conveyor = entity.move_direction() * entity.number_or("speed", 100.0);
                    }
                    self.fixed.push(solid);
                }
            }
        }
    }

    pub fn mover(&self, id: MoverId) -> &Mover {
        &self.movers[usize::from(id.0)]
    }

    pub fn mover_ids(&self) -> impl Iterator<Item = MoverId> + use<> {
        (0..self.movers.len() as u16).map(MoverId)
    }
}
