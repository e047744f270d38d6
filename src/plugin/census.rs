//! Who is on the server besides our bots, and on which team.

use crate::game::teams::{Membership, TeamRules};
use crate::game::{Rulebook, TeamsBy};
use metamod_ffi::abi::{EntVars, flags};
use metamod_ffi::{Client, Engine, Field};

pub(super) fn is_spectator(vars: &EntVars) -> bool {
    vars.iuser[0] != 0 || vars.flags & (flags::SPECTATOR | flags::PROXY) != 0
}

pub(super) struct Census {
    /// The game reads both when a map begins, whatever they are set to later.
    is_teamplay: bool,
    listed_teams: Vec<String>,
    rules: Option<&'static TeamRules>,
    /// In a game that announces its teams: the id of each player's, by its index.
    announced: Vec<Option<&'static str>>,
    /// Whether players fight their own team too.
    pub is_free_for_all: bool,
    /// Whether the game makes spectators of those who wait for the next round.
    pub spectators_take_turns: bool,
}

impl Census {
    pub fn new(engine: &Engine, rules: Option<&'static TeamRules>) -> Self {
        let list = engine.cvar_text(c"mp_teamlist").unwrap_or_default().to_lowercase();
        Self {
            is_teamplay: engine.cvar_number(c"mp_teamplay").is_some_and(|value| value > 0.0),
            listed_teams: list.split(';').map(str::trim).filter(|team| !team.is_empty()).map(String::from).collect(),
            rules,
            is_free_for_all: false,
            spectators_take_turns: false,
            announced: vec![None; engine.max_clients() + 1],
        }
    }

    /// Returns whether the message put a player on a team, or took one off.
    pub fn overhear(&mut self, name: &str, fields: &[Field]) -> bool {
        if let Some(TeamRules { teams, membership: Membership::Announced { message, words }, .. }) = self.rules
            && let (true, [Field::Whole(index), Field::Text(word)]) = (name == *message, fields)
            && let Some(known) = self.announced.get_mut(*index as usize)
        {
            let team = words.iter().position(|known| known == word).map(|team| teams[team].id);
            return std::mem::replace(known, team) != team;
        }
        false
    }

    pub fn note_departure(&mut self, client: Client) {
        self.announced.get_mut(client.entity().index()).into_iter().for_each(|team| *team = None);
    }

    /// In lower case.
    pub fn team_of(&self, engine: &Engine, client: Client, game: &Rulebook) -> Option<String> {
        match (self.teams_by(game), self.rules.map(|rules| rules.membership)) {
            (TeamsBy::Nothing, _) => None,
            (TeamsBy::Model, _) => Some(engine.user_info(client, c"model").to_lowercase()).filter(|it| !it.is_empty()),
            (TeamsBy::Number, Some(Membership::Announced { .. })) => self.announced_team(client).map(String::from),
            (TeamsBy::Number, _) => {
                engine.vars(client.entity()).filter(|it| it.team != 0).map(|it| it.team.to_string())
            }
        }
    }

    pub fn announced_team(&self, client: Client) -> Option<&'static str> {
        *self.announced.get(client.entity().index())?
    }

    /// Whether a player has yet to get on to a team, in a game where one asks for that.
    pub fn is_in_the_lobby(&self, engine: &Engine, client: Client) -> bool {
        self.rules.zip(engine.vars(client.entity())).is_some_and(|(rules, vars)| match rules.membership {
            Membership::Field { lobby_class } => vars.playerclass == lobby_class,
            Membership::Announced { .. } => self.announced_team(client).is_none(),
        })
    }

    pub fn teams_by(&self, game: &Rulebook) -> TeamsBy {
        Some(game.teams_by).filter(|&by| by != TeamsBy::Model || self.is_teamplay).unwrap_or(TeamsBy::Nothing)
    }

    /// The teams that bots are spread over: the server's list, or else those `in_use` and enough more to make two.
    pub fn teams<'a>(&self, game: &Rulebook, in_use: impl Iterator<Item = &'a String>) -> Vec<String> {
        match self.teams_by(game) {
            TeamsBy::Model if !self.listed_teams.is_empty() => self.listed_teams.clone(),
            TeamsBy::Model => {
                let mut teams: Vec<String> = in_use.cloned().collect();
                teams.sort();
                teams.dedup();
                let more: Vec<String> = game.usual_teams().into_iter().filter(|team| !teams.contains(team)).collect();
                teams.extend(more.into_iter().take(2_usize.saturating_sub(teams.len())));
                teams
            }
            TeamsBy::Number => game.usual_teams(),
            TeamsBy::Nothing => Vec::new(),
        }
    }

    /// The only teams that there are on this map. It is empty if any model makes one, or none does.
    pub fn listed_teams(&self, game: &Rulebook) -> Vec<String> {
        if self.teams_by(game) == TeamsBy::Model { self.listed_teams.clone() } else { Vec::new() }
    }
}
