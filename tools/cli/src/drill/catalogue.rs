//! The drills: who plays with what, and the signs by which each ability is known to have worked.

use serde_json::Value;

/// Where it can be, a sign is the game's own word: its log, or the state of an entity.
#[derive(Debug, Clone, Copy)]
pub enum Sign {
    /// The game has logged damage to a player by this weapon.
    Harm(&'static str),
    /// An `effect` event: a kind of unit, and what has happened to it.
    Effect(&'static str, &'static str),
    /// Another event, with a field that has this value.
    Event(&'static str, &'static str, &'static str),
}

impl Sign {
    pub fn is_in_line(self, line: &str) -> bool {
        matches!(self, Self::Harm(weapon) if line.contains("\" attacked \"") && line.contains(&format!("with \"{weapon}\"")))
    }

    pub fn is_in_event(self, event: &Value) -> bool {
        match self {
            Self::Harm(_) => false,
            Self::Effect(unit, what) => event["event"] == "effect" && event["unit"] == unit && event["what"] == what,
            Self::Event(name, field, value) => event["event"] == name && event[field] == value,
        }
    }
}

/// The kind of game, and what is laid over its build orders.
pub enum Game {
    /// The builds of all marines and of all aliens.
    Combat([&'static str; 2]),
    /// The commander's order.
    Classic(&'static str),
}

pub struct Drill {
    pub name: &'static str,
    pub game: Game,
    /// The side whose abilities come late must live to earn them.
    pub marines_harm_percent: u8,
    pub abilities: &'static [(&'static str, Sign)],
}

const fn did(deed: &'static str) -> Sign {
    Sign::Event("did", "deed", deed)
}

const fn because(reason: &'static str) -> Sign {
    Sign::Event("behaviour", "reason", reason)
}

pub const DRILLS: [Drill; 7] = [
    Drill {
        name: "skulk",
        game: Game::Combat(["grenades motion_tracking armour1 armour2", "ability2 ability3 carapace"]),
        marines_harm_percent: 50,
        abilities: &[
            ("rifle", Sign::Harm("machinegun")),
            ("pistol", Sign::Harm("pistol")),
            ("hand grenade", Sign::Harm("handgrenade")),
            ("moving as a squad", because("its squad is behind")),
            ("motion tracking", did("was shown an alien")),
            ("bite", Sign::Harm("bitegun")),
            ("ambush", because("an enemy is coming")),
            ("parasite", Sign::Effect("marine", "parasited")),
            ("hive sight", did("was shown a marine")),
            ("leap", Sign::Effect("skulk", "dashing")),
            ("xenocide", Sign::Harm("divinewind")),
            ("wall climbing", Sign::Event("link_done", "kind", "wall_climb")),
        ],
    },
    Drill {
        name: "gorge",
        game: Game::Combat([
            "armour1 armour2 jetpack weapons1 shotgun hmg",
            "gorge ability2 ability3 carapace adrenaline",
        ]),
        marines_harm_percent: 50,
        abilities: &[
            ("jetpack", did("hovered")),
            ("heavy machine gun", Sign::Harm("heavymachinegun")),
            ("armoury", did("resupplied")),
            ("spit", Sign::Harm("spitgunspit")),
            ("healing", did("healed")),
            ("bile bomb", did("bombed a structure")),
            ("web", Sign::Effect("marine", "webbed")),
        ],
    },
    Drill {
        name: "lerk",
        game: Game::Combat(["mines weapons1 shotgun armour1", "lerk ability2 ability3 adrenaline carapace"]),
        marines_harm_percent: 50,
        abilities: &[
            ("shotgun", Sign::Harm("shotgun")),
            ("mine", Sign::Harm("item_mine")),
            ("flight", did("took off")),
            ("lerk's bite", Sign::Harm("bite2gun")),
            ("spores", Sign::Harm("sporegunprojectile")),
            ("umbra", Sign::Effect("lerk", "in umbra")),
            ("primal scream", Sign::Effect("lerk", "enraged")),
        ],
    },
    Drill {
        name: "fade",
        game: Game::Combat(["welder armour1", "fade ability2 ability3 carapace adrenaline"]),
        marines_harm_percent: 50,
        abilities: &[
            ("welding", did("welded")),
            ("swipe", Sign::Harm("swipe")),
            ("blink", Sign::Effect("fade", "dashing")),
            ("metabolize", did("metabolized")),
            ("acid rocket", Sign::Harm("acidrocket")),
            ("hit and run", because("it is badly hurt")),
        ],
    },
    Drill {
        name: "onos",
        game: Game::Combat(["armour1 weapons1", "onos ability2 ability3 carapace"]),
        marines_harm_percent: 50,
        abilities: &[
            ("gore", Sign::Harm("claws")),
            ("stomp", Sign::Effect("marine", "stunned")),
            ("devour", Sign::Effect("marine", "devoured")),
            ("charge", Sign::Effect("onos", "dashing")),
        ],
    },
    Drill {
        name: "heavy",
        game: Game::Combat(["weapons1 shotgun launcher armour1 armour2 heavy_armour", "silence"]),
        marines_harm_percent: 100,
        abilities: &[
            ("heavy armour", Sign::Effect("marine", "in heavy armour")),
            ("grenade launcher", Sign::Harm("grenade")),
        ],
    },
    Drill {
        name: "classic",
        game: Game::Classic("portal armoury observatory phase_tech gate portal arms_lab armour1 weapons1"),
        marines_harm_percent: 200,
        abilities: &[
            ("building", Sign::Effect("portal", "built")),
            ("knife", did("knifed a structure")),
            ("phase gates", Sign::Event("link_done", "kind", "teleport")),
            ("orders", did("gave an order")),
            ("health", Sign::Effect("medpack", "appeared")),
            ("equipment", Sign::Effect("welder", "appeared")),
            ("alien towers", Sign::Effect("alien_tower", "built")),
            ("upgrade chambers", Sign::Effect("defence_chamber", "built")),
            ("hives", Sign::Effect("hive", "appeared")),
        ],
    },
];
