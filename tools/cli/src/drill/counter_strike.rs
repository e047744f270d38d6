//! The drills of Counter-Strike.

use super::catalogue::{Drill, Game, Objective, Sign, because, did};

const BOTH_SIDES: &[&str] = &["surefoot add 5 t", "surefoot add 5 ct"];
pub const RICH_SIDES: &[&str] = &["mp_startmoney 16000", BOTH_SIDES[0], BOTH_SIDES[1]];

pub const DRILLS: [Drill; 6] = [
    Drill {
        name: "arsenal",
        game: Game::Arsenal,
        abilities: &[
            ("[t] pistols glock", Sign::Harm("glock18")),
            ("[t] pistols elites", Sign::Harm("elite")),
            ("[t] pistols p228", Sign::Harm("p228")),
            ("[ct] pistols usp", Sign::Harm("usp")),
            ("[ct] pistols fiveseven", Sign::Harm("fiveseven")),
            ("[ct] pistols deagle", Sign::Harm("deagle")),
            ("[t] guns m3", Sign::Harm("m3")),
            ("[t] guns mac10", Sign::Harm("mac10")),
            ("[t] guns mp5", Sign::Harm("mp5navy")),
            ("[t] guns p90", Sign::Harm("p90")),
            ("[t] guns galil", Sign::Harm("galil")),
            ("[t] guns ak47", Sign::Harm("ak47")),
            ("[t] guns sg552", Sign::Harm("sg552")),
            ("[t] guns scout", Sign::Harm("scout")),
            ("[t] guns g3sg1", Sign::Harm("g3sg1")),
            ("[ct] guns xm1014", Sign::Harm("xm1014")),
            ("[ct] guns tmp", Sign::Harm("tmp")),
            ("[ct] guns ump45", Sign::Harm("ump45")),
            ("[ct] guns famas", Sign::Harm("famas")),
            ("[ct] guns m4a1", Sign::Harm("m4a1")),
            ("[ct] guns aug", Sign::Harm("aug")),
            ("[ct] guns m249", Sign::Harm("m249")),
            ("[ct] guns awp", Sign::Harm("awp")),
            ("[ct] guns sg550", Sign::Harm("sg550")),
        ],
    },
    Drill {
        name: "bomb",
        game: Game::Rounds(Objective::Bomb, "snipers 1\nsilenced m4a1 usp", BOTH_SIDES),
        abilities: &[
            ("planting", Sign::Logged("Planted_The_Bomb")),
            ("fetching the bomb", Sign::Logged("Got_The_Bomb")),
            ("guarding it", because("it must not be defused")),
            ("finding it", because("it has been heard")),
            ("defusing", Sign::Logged("Defused_The_Bomb")),
            ("a kit", Sign::Logged("Begin_Bomb_Defuse_With_Kit")),
            ("fleeing", because("it is about to go off")),
            ("a scope", Sign::Event("fired", "fire", "zoom")),
            ("a silencer", did("fitted a silencer")),
            ("reloading in cover", because("its gun is empty")),
            ("shooting through cover", did("shot through cover")),
            ("walking", did("walked to be silent")),
            ("a better gun", did("picked up a gun")),
            ("a gun for a friend", did("gave a friend a gun")),
            ("backing up", because("it is in a fight")),
            ("rotating", because("the enemy is there")),
            ("saving", because("the site cannot be retaken")),
        ],
    },
    Drill {
        name: "grenades",
        game: Game::Rounds(Objective::Bomb, "grenades hegren flash flash sgren", RICH_SIDES),
        abilities: &[
            ("a grenade", Sign::Harm("grenade")),
            ("a flash", Sign::Event("behaviour", "what", "weapon_flashbang")),
            ("being blinded", because("it is blind")),
            ("turning from a flash", did("turned from a flash")),
            ("smoke", Sign::Event("behaviour", "what", "weapon_smokegrenade")),
        ],
    },
    Drill {
        name: "knife",
        game: Game::Rounds(
            Objective::Vip,
            "",
            &["mp_buytime 0", "mp_t_default_weapons_secondary \"\"", BOTH_SIDES[0], BOTH_SIDES[1]],
        ),
        abilities: &[("the knife", Sign::Harm("knife"))],
    },
    Drill {
        name: "hostages",
        game: Game::Rounds(
            Objective::Hostages,
            "",
            &["surefoot add 1 t", "surefoot add 4 ct", "mp_roundtime 4", "mp_round_infinite f"],
        ),
        abilities: &[
            ("taking a hostage", Sign::Logged("Touched_A_Hostage")),
            ("going back for one", did("went back for a follower")),
            ("a rescue", Sign::Logged("Rescued_A_Hostage")),
        ],
    },
    Drill {
        name: "vip",
        game: Game::Rounds(Objective::Vip, "", BOTH_SIDES),
        abilities: &[
            ("escorting", because("it must get out")),
            ("the VIP's escape", Sign::Logged("Escaped_As_VIP")),
            ("killing the VIP", Sign::Logged("Assassinated_The_VIP")),
        ],
    },
];
