//! The match on one map. Each team's part is private, and a bot is lent only its own team's.

use super::atlas::Atlas;
use super::chat::Chat;
use super::display::Display;
use super::field::Field;
use super::options::Options;
use super::playbook::Playbook;
use super::round::{Phase, Round};
use super::strategy::{Council, Strategy};
use super::unit::{Kind, Side, Unit};
use super::visibility::fog;
use crate::bot::locale::Locale;
use crate::bot::perception::{FogOfWar, TeamKnowledge};
use crate::game::definition::{Match, MatchView};
use crate::nav::{self, Graph, Link, Motion};
use glam::Vec3;
use std::sync::Arc;

/// How often each team's goals are weighed, in seconds.
const STRATEGY_SECONDS: f64 = 0.8;
/// Stepping on to a gate, using it, and its rest between two users.
const GATE_SECONDS: f32 = 1.5;
const MAX_PLAYERS: usize = 32;

struct Team {
    field: Field,
    strategy: Strategy,
    /// Of the knowledge that `field` was last read from.
    revision: u64,
    next_review: f64,
}

pub(crate) struct State {
    pub options: Options,
    pub playbook: Arc<Playbook>,
    pub(super) round: Round,
    /// By the players' indices. Private, as a bot may read only its own.
    displays: Vec<Display>,
    pub(super) chat: Chat,
    atlas: Atlas,
    teams: [Team; 2],
    /// Where the working phase gates stood when they were last made links.
    gates: Vec<Vec3>,
}

/// What one bot may know of the match.
pub(super) struct Share<'a> {
    pub me: Unit,
    pub side: Side,
    pub field: &'a Field,
    pub atlas: &'a Atlas,
    pub options: &'a Options,
    pub playbook: &'a Playbook,
    pub display: &'a Display,
    pub strategy: &'a mut Strategy,
    pub chat: &'a mut Chat,
}

impl Default for State {
    fn default() -> Self {
        let team = |side: Side| Team {
            field: Field::default(),
            strategy: Strategy::new(side),
            revision: 0,
            next_review: f64::from(side as u8) * STRATEGY_SECONDS / 2.0,
        };
        let (options, playbook, round, chat, atlas, gates) = Default::default();
        let displays = vec![Display::default(); MAX_PLAYERS + 1];
        Self { options, playbook, round, displays, chat, atlas, teams: Side::BOTH.map(team), gates }
    }
}

impl State {
    pub(super) fn share_of(&mut self, bot: &Locale) -> Option<Share<'_>> {
        let Self { options, playbook, displays, chat, atlas, teams, .. } = self;
        let Team { field, strategy, .. } = teams.iter_mut().find(|team| team.field.player(bot.index()).is_some())?;
        let (me, display) = (*field.player(bot.index())?, displays.get(bot.index())?);
        Some(Share { me, side: me.side?, field, atlas, options, playbook, display, strategy, chat })
    }

    #[cfg(test)]
    pub(super) fn display(&self, index: usize) -> &Display {
        &self.displays[index]
    }

    /// Returns whether the structures were read.
    fn update(&mut self, now: f64, graph: &Graph, knowledge: &[TeamKnowledge; 2]) -> bool {
        let mut has_read_the_structures = false;
        for (team, known) in self.teams.iter_mut().zip(knowledge) {
            (team.field.now, team.field.round) = (now, self.round);
            team.field.read_players(&known.players);
            if std::mem::replace(&mut team.revision, known.revision) != known.revision {
                team.field.read_others(&known.entities);
                team.field.read_enemies(team.strategy.side.other(), &known.contacts, &known.destroyed);
                has_read_the_structures = true;
            }
        }
        // One team on a tick, and neither on a tick that has read the structures.
        if let Some(team) = self.teams.iter_mut().find(|team| now >= team.next_review && !has_read_the_structures) {
            team.next_review = now + STRATEGY_SECONDS;
            let (atlas, options, playbook) = (&self.atlas, &self.options, &self.playbook);
            team.strategy.review(&Council { field: &team.field, atlas, options, playbook, graph });
        }
        has_read_the_structures
    }

    /// Each gate leads to the next in the entity table, and the last to the first.
    fn new_gate_links(&mut self) -> Option<Vec<Link>> {
        let working = self.teams[Side::Marines as usize].field.built(Kind::Gate).map(|gate| gate.feet());
        if working.clone().eq(self.gates.iter().copied()) {
            return None;
        }
        self.gates = working.collect();
        let pairs = self.gates.iter().zip(self.gates.iter().cycle().skip(1)).filter(|(from, to)| from != to);
        let link =
            |(&from, &to)| Link { seconds: GATE_SECONDS, ..Link::new(nav::Kind::Teleport, Motion::Gate, from, to) };
        Some(pairs.map(link).collect())
    }
}

impl Match for State {
    fn is_between_rounds(&self) -> bool {
        self.round.phase != Phase::Running
    }

    fn notice(&mut self, view: MatchView) {
        match view {
            // The new mesh has no gates.
            MatchView::NewMesh(chart) => (self.atlas, self.gates) = (*chart.downcast().unwrap_or_default(), Vec::new()),
            MatchView::Message { to, name, fields, now } => {
                self.round.read(to, name, fields, now);
                match to.zip(to.and_then(|index| self.displays.get_mut(index))) {
                    Some((index, _)) if name == metamod_ffi::CHAT => self.chat.read(index, fields),
                    Some((index, display)) => display.read(index, name, fields),
                    None => {}
                }
            }
            MatchView::Tick { now, graph, teams, gates } => {
                if self.update(now, graph, teams) {
                    *gates = self.new_gate_links();
                    let is_running = self.round.phase == Phase::Running;
                    self.displays.iter_mut().for_each(|display| display.order = display.order.filter(|_| is_running));
                }
            }
        }
    }

    fn plans(&self) -> Vec<String> {
        self.teams.iter().flat_map(|team| team.strategy.describe(&team.field)).collect()
    }

    fn fog(&self) -> Option<FogOfWar> {
        Some(if self.round.is_combat { fog::<true> } else { fog::<false> })
    }
}
