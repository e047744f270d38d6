//! `Mod` and its two games, over a definition and a match.

use super::bot::{Bot, Outlook, Tactics};
use super::survey::{Bearing, Marks, Reader, Survey};
use crate::bot::catalogue::Part;
use crate::bot::perception::{Senses, TeamKnowledge, read_message};
use crate::bot::{Briefing, Contest, Freedom, Hud, Mode, Play, Role, Tick};
use crate::game::ns::{self, Options, Playbook};
use crate::game::teams::Membership;
use crate::game::{Definition, Game, Match, MatchView, Observer, Respawn, Rulebook, TeamsBy, deathmatch};
use crate::movement::Context;
use crate::nav::{Graph, Link};
use crate::physics::Buttons;
use crate::world::{ItemMap, PlayerState, Snapshot};
use metamod_ffi::Field;
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::any::Any;
use std::ffi::CStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const SURVEY_SECONDS: f64 = 0.2;

/// A bot's death, as the rules need to see it.
#[derive(Debug, Clone, Copy)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Death {
    /// Both in seconds.
    pub dead_for: f64,
    pub lived_for: f64,
    /// How many more entities the server has room for.
    pub free_entities: usize,
    pub marks: Marks,
}

#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub trait Mod: Send {
    /// The user info with which a bot joins, on `team` if one is asked for.
    fn user_info(&self, team: Option<&str>, random: &mut fastrand::Rng) -> Vec<(&'static CStr, String)>;

    /// The console commands that take a bot that has connected into the game.
    fn join_commands(&self, team: Option<&str>) -> Vec<String>;

    fn teams_by(&self) -> TeamsBy;

    /// The teams to fill where the server names none.
    fn usual_teams(&self) -> Vec<String>;

    /// What a dead bot presses, given what it pressed last.
    fn respawn_buttons(&self, death: Death, held: Buttons) -> Buttons;

    /// Whether an entity of this class, in lower case, has something for a player.
    fn is_supply(&self, class: &str) -> bool;

    /// What a loose entity of this class is, and how far off it does harm.
    fn role_of(&self, class: &str) -> Option<(Role, f32)>;

    fn new_tactics(&self) -> Box<dyn Tactics>;

    /// The team that an operator means by a word in lower case, or why there is none.
    fn team_named(&self, word: &str) -> Result<String, String> {
        Ok(word.into())
    }

    /// A console command for a bot that wants to be on `team`, and is not in the game. It is asked for every second.
    fn rejoin_command(&self, _marks: &Marks, _team: Option<&str>) -> Option<&'static str> {
        None
    }

    /// What a player that the engine takes to be alive is doing in the game.
    fn bearing_of(&self, _marks: &Marks) -> Bearing {
        Bearing::default()
    }

    /// For a structure that players meet as longer than its box: how far its ends lie from its middle along its yaw,
    /// and half its width.
    fn ends_of(&self, _marks: &Marks) -> Option<(f32, f32)> {
        None
    }

    /// The team whose players have a profile, if only one has.
    fn team_with(&self, _profile: &str) -> Option<i32> {
        None
    }

    /// Whether it wants to `observe`.
    fn keeps_watch(&self) -> bool {
        false
    }

    /// Call when a map's navigation is ready, with every profile's graph.
    fn study(&self, _graphs: &[Graph]) {}

    /// Call on every tick. Returns the links between gates if they have changed, which are for the first profile.
    fn observe(&self, _survey: Survey) -> Option<Vec<Link>> {
        None
    }

    /// Takes in a message to one bot, by its index, or to everyone. Chat may be to a person.
    fn overhear(&self, _to: Option<usize>, _name: &str, _fields: &[Field]) {}

    /// For `surefoot status`: what the teams are trying to do, and why.
    fn plans(&self) -> Vec<String> {
        Vec::new()
    }

    /// For the event log: what has happened in the game since the last call.
    fn news(&self) -> Vec<serde_json::Value> {
        Vec::new()
    }

    /// For `surefoot watch`: the state that it goes by.
    fn snapshot(&self) -> Option<serde_json::Value> {
        None
    }
}

/// What the plugin keeps for one map.
struct Running {
    game: Box<dyn Match>,
    observer: Option<Box<dyn Observer>>,
    teams: [TeamKnowledge; 2],
    /// Only its entities are filled in.
    snapshot: Snapshot,
    next_survey: f64,
    /// By player, as the game's own messages have it.
    huds: FxHashMap<usize, Hud>,
    structures_seen: Vec<usize>,
    news: Vec<Value>,
}

impl Running {
    fn new(definition: &Definition) -> Self {
        let observer = definition.structures.as_ref().map(|structures| (structures.new_observer)());
        let (teams, snapshot, next_survey, huds, structures_seen, news) = Default::default();
        Self { game: (definition.new_match)(), observer, teams, snapshot, next_survey, huds, structures_seen, news }
    }

    fn natural_selection(&mut self) -> Option<&mut ns::State> {
        (&mut *self.game as &mut dyn Any).downcast_mut()
    }

    fn observe(&mut self, survey: &Survey, definition: &Definition) -> Option<Vec<Link>> {
        let (classes, fog, now) = (definition.structures.as_ref()?.classes, self.game.fog()?, survey.now);
        let read = |source: &dyn Fn(Reader)| {
            let mut states = Vec::new();
            source(&mut |fields| states.push(fields.state(classes)));
            states
        };
        let snapshot = &mut self.snapshot;
        (snapshot.now, snapshot.player_entities) = (now, read(survey.players));
        snapshot.players =
            vec![PlayerState::default(); snapshot.player_entities.iter().map(|it| it.index + 1).max().unwrap_or(0)];
        for player in snapshot.player_entities.iter().filter(|player| player.is_alive) {
            snapshot.players[player.index].body = (definition.body_of)(&player.fields);
        }
        let is_a_survey = now >= self.next_survey;
        if is_a_survey {
            (self.next_survey, snapshot.walks, snapshot.entities) =
                (now + SURVEY_SECONDS, snapshot.walks + 1, read(survey.others));
            self.news.extend(self.observer.as_mut()?.compare(&snapshot.player_entities, &snapshot.entities, now));
        }
        for (team, knowledge) in (1..).zip(&mut self.teams) {
            knowledge.update(team, snapshot, fog, survey.scene, |index| self.structures_seen.contains(&index));
        }
        self.structures_seen.retain(|_| !is_a_survey);
        let mut gates = None;
        self.game.notice(MatchView::Tick { now, graph: &survey.baked, teams: &self.teams, gates: &mut gates });
        gates
    }
}

#[derive(Clone)]
struct Handle(Arc<(Game, Mutex<Running>)>);

impl Handle {
    fn new(game: Game) -> Self {
        let running = Mutex::new(Running::new(game.definition));
        Self(Arc::new((game, running)))
    }

    fn game(&self) -> &Game {
        &self.0.0
    }

    fn running(&self) -> MutexGuard<'_, Running> {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Player {
    handle: Handle,
    /// `None` until it plays, and again once it has broken off.
    activity: Option<String>,
}

impl Tactics for Player {
    fn play(&mut self, bot: &mut Bot, cx: &mut Context, Outlook { around, reach, hud, skill }: Outlook) -> Play {
        let (Game { definition, rules }, running) = (self.handle.game(), &mut *self.handle.running());
        let (player_entities, entities) = (running.snapshot.player_entities.clone(), running.snapshot.entities.clone());
        let mut snapshot = Snapshot { player_entities, entities, ..around.snapshot() };
        for (player, surveyed) in snapshot.players.iter_mut().zip(&running.snapshot.players) {
            player.body = surveyed.body;
        }
        let contest = Contest {
            tactics: None,
            senses: Senses {
                sightlines: None,
                snapshot: &snapshot,
                optics: &around.optics,
                screen: around.screen,
                fog: running.game.fog(),
            },
            items: ItemMap { spots: &around.item_spots(), distances: Some(&around.distances), camps: &[] },
            first_action: definition.first_action,
            game: &mut *running.game,
        };
        let tick = Tick { skill, catalogue: &rules.catalogue, freedom: Freedom::Full, contest: Some(contest) };
        bot.as_agent(|agent| {
            if self.activity.is_none() {
                agent.break_off();
            }
            let known = &mut agent.knowledge.hud;
            known.clone_from(running.huds.get(&cx.index).filter(|_| definition.structures.is_some()).unwrap_or(hud));
            (known.carried, known.hit_from, known.armour) = (hud.carried, hud.hit_from, hud.armour);
            let play = agent.decide(
                cx,
                &mut Briefing { mode: Mode::Play, max_stuck_time: 0.0, reach, inspection: None },
                tick,
            );
            running.structures_seen.extend(&agent.knowledge.structures_in_sight);
            self.activity = Some(agent.describe());
            play
        })
    }

    fn break_off(&mut self) {
        self.activity = None;
    }

    fn activity(&self) -> Option<String> {
        self.activity.clone()
    }
}

#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Deathmatch(Handle);

impl Deathmatch {
    pub fn new(rulebook: Rulebook) -> Self {
        Self(Handle::new(Game { definition: &deathmatch::DEFINITION, rules: rulebook }))
    }
}

/// Each copy is a handle on the same game.
#[derive(Clone)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct NaturalSelection(Handle);

impl Default for NaturalSelection {
    fn default() -> Self {
        Self(Handle::new(Game::new(&ns::DEFINITION)))
    }
}

impl NaturalSelection {
    pub fn begin_map(&self) {
        let mut old = std::mem::replace(&mut *self.0.running(), Running::new(&ns::DEFINITION));
        if let Some((old, new)) = old.natural_selection().zip(self.0.running().natural_selection()) {
            (new.options, new.playbook) = (old.options, old.playbook.clone());
        }
    }

    pub fn set_options(&self, options: Options) {
        self.0.running().natural_selection().into_iter().for_each(|state| state.options = options);
    }

    pub fn set_playbook(&self, playbook: Playbook) {
        if let Some(state) = self.0.running().natural_selection() {
            state.playbook = playbook.into();
        }
    }
}

macro_rules! implement_mod {
    ($($game:ty),*) => {$(
        impl Mod for $game {
            fn user_info(&self, team: Option<&str>, random: &mut fastrand::Rng) -> Vec<(&'static CStr, String)> {
                let rules = &self.0.game().rules;
                let model = random.choice(rules.models()).map(String::as_str);
                rules.user_info(team, model, [random.u8(..), random.u8(..)])
            }

            fn join_commands(&self, team: Option<&str>) -> Vec<String> {
                self.0.game().rules.join_commands(team)
            }

            fn teams_by(&self) -> TeamsBy {
                self.0.game().rules.teams_by
            }

            fn usual_teams(&self) -> Vec<String> {
                self.0.game().rules.usual_teams()
            }

            fn respawn_buttons(&self, death: Death, held: Buttons) -> Buttons {
                let (Death { dead_for, lived_for, free_entities, .. }, fields) = (death, death.marks.user_fields());
                (self.0.game().definition.respawn_buttons)(Respawn { dead_for, lived_for, free_entities, fields, held })
            }

            fn is_supply(&self, class: &str) -> bool {
                !self.keeps_watch() && self.0.game().rules.catalogue.is_supply(class)
            }

            fn role_of(&self, class: &str) -> Option<(Role, f32)> {
                let (Part::Thing(role), reach) = self.0.game().rules.catalogue.role_of(class)? else { return None };
                Some((role, reach))
            }

            fn new_tactics(&self) -> Box<dyn Tactics> {
                Box::new(Player { handle: self.0.clone(), activity: None })
            }

            fn team_named(&self, word: &str) -> Result<String, String> {
                self.0.game().team_named(word)
            }

            fn rejoin_command(&self, marks: &Marks, team: Option<&str>) -> Option<&'static str> {
                let rules = self.0.game().definition.teams?;
                let lobby = Membership::Field { lobby_class: marks.user_fields().playerclass };
                (rules.membership == lobby).then(|| rules.request_for(team))
            }

            fn bearing_of(&self, marks: &Marks) -> Bearing {
                Bearing::of((self.0.game().definition.body_of)(&marks.user_fields()))
            }

            fn ends_of(&self, marks: &Marks) -> Option<(f32, f32)> {
                (self.0.game().definition.structures.as_ref()?.ends_of)(&marks.user_fields())
            }

            fn team_with(&self, profile: &str) -> Option<i32> {
                Some((self.0.game().definition.structures.as_ref()?.team_with)(profile))
            }

            fn keeps_watch(&self) -> bool {
                self.0.game().definition.structures.is_some()
            }

            fn study(&self, graphs: &[Graph]) {
                self.0.running().game.notice(MatchView::NewMesh((self.0.game().definition.chart)(graphs)));
            }

            fn observe(&self, survey: Survey) -> Option<Vec<Link>> {
                self.0.running().observe(&survey, self.0.game().definition)
            }

            fn overhear(&self, to: Option<usize>, name: &str, fields: &[Field]) {
                let (running, states) = (&mut *self.0.running(), self.0.game().definition.weapon_states);
                let now = running.snapshot.now;
                to.into_iter().for_each(|to| read_message(running.huds.entry(to).or_default(), name, fields, states, now));
                running.game.notice(MatchView::Message { to, name, fields, now });
                running.observer.iter_mut().for_each(|observer| observer.overhear(to, name, fields, now));
            }

            fn plans(&self) -> Vec<String> {
                self.0.running().game.plans()
            }

            fn news(&self) -> Vec<Value> {
                std::mem::take(&mut self.0.running().news)
            }

            fn snapshot(&self) -> Option<Value> {
                self.0.running().observer.as_ref().map(|observer| observer.state())
            }
        }
    )*};
}

implement_mod!(Deathmatch, NaturalSelection);
