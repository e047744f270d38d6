//! The drills of Natural Selection.

use super::catalogue::{Drill, Game, Sign, because, did};

pub const DRILLS: [Drill; 7] = [
    Drill {
        name: "skulk",
        game: Game::Combat(["grenades motion_tracking armour1 armour2", "ability2 ability3 carapace"], 50),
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
        game: Game::Combat(
            ["armour1 armour2 jetpack weapons1 shotgun hmg", "gorge ability2 ability3 carapace adrenaline"],
            50,
        ),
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
        game: Game::Combat(["mines weapons1 shotgun armour1", "lerk ability2 ability3 adrenaline carapace"], 50),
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
        game: Game::Combat(["welder armour1", "fade ability2 ability3 carapace adrenaline"], 50),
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
        game: Game::Combat(["armour1 weapons1", "onos ability2 ability3 carapace"], 50),
        abilities: &[
            ("gore", Sign::Harm("claws")),
            ("stomp", Sign::Effect("marine", "stunned")),
            ("devour", Sign::Effect("marine", "devoured")),
            ("charge", Sign::Effect("onos", "dashing")),
        ],
    },
    Drill {
        name: "heavy",
        game: Game::Combat(["weapons1 shotgun launcher armour1 armour2 heavy_armour", "silence"], 100),
        abilities: &[
            ("heavy armour", Sign::Effect("marine", "in heavy armour")),
            ("grenade launcher", Sign::Harm("grenade")),
        ],
    },
    Drill {
        name: "classic",
        game: Game::Classic("portal armoury observatory phase_tech gate portal arms_lab armour1 weapons1", 200),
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
