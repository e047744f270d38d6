//! How a game limits its teams, and how a player gets on to one.

use std::ffi::CStr;

pub(crate) struct Team {
    /// Its number, as text.
    pub id: &'static str,
    pub name: &'static str,
    /// The client command that asks for it.
    pub request: &'static str,
    /// The text with which the game tells a player that it has too many.
    pub refusal: &'static str,
}

pub(crate) struct TeamRules {
    pub teams: [Team; 2],
    /// The client command that asks for whichever team has room.
    pub any_request: &'static str,
    /// The user messages that carry a refusal.
    pub refusal_messages: &'static [&'static str],
    /// The class of the triggers that ask for their own `team` for whoever walks into them.
    pub door_class: Option<&'static str>,
    /// By how many players one team may lead.
    pub limit_cvar: &'static CStr,
    /// What a value under 1 stands for. `None` is no limit.
    pub limit_at_zero: Option<usize>,
    /// There is no limit while one of these is 1.
    pub lifted_by: &'static [&'static CStr],
    /// Where players with no team wait, and their `playerclass` there.
    pub lobby: &'static str,
    pub lobby_class: i32,
}

pub(crate) const NATURAL_SELECTION: TeamRules = TeamRules {
    teams: [
        Team { id: "1", name: "the marines", request: "jointeamone", refusal: "TooManyPlayersOnTeam" },
        Team { id: "2", name: "the aliens", request: "jointeamtwo", refusal: "TooManyPlayersOnTeam" },
    ],
    any_request: "autoassign",
    refusal_messages: &["HudText2"],
    door_class: Some("info_join_team"),
    limit_cvar: c"mp_limitteams",
    limit_at_zero: Some(1),
    lifted_by: &[c"mp_tournamentmode", c"sv_cheats"],
    lobby: "the ready room",
    lobby_class: 1,
};
