//! All that the bots of both teams share on one map.

use super::atlas::Atlas;
use super::chat::Chat;
use super::display::Display;
use super::field::Field;
use super::news::Reporter;
use super::options::Options;
use super::playbook::Playbook;
use super::round::Phase;
use super::strategy::{Situation, Strategy};
use super::unit::{Kind, Side};
use crate::game::Survey;
use crate::nav::{self, Link, Motion};
use glam::Vec3;

/// How often the structures are read, and each team's goals are weighed, in seconds.
const SURVEY_SECONDS: f64 = 0.2;
const STRATEGY_SECONDS: f64 = 0.8;
/// Stepping on to a gate, using it, and its rest between two users.
const GATE_SECONDS: f32 = 1.5;
const MAX_PLAYERS: usize = 32;

pub struct Theatre {
    pub options: Options,
    pub playbook: Playbook,
    pub field: Field,
    pub atlas: Atlas,
    /// By the players' indices.
    pub displays: Vec<Display>,
    pub chat: Chat,
    pub strategies: [Strategy; 2],
    pub reporter: Reporter,
    /// Where the working phase gates stood when they were last made links.
    pub gates: Vec<Vec3>,
    next_survey: f64,
    next_strategy: [f64; 2],
}

impl Theatre {
    pub fn new(options: Options, playbook: Playbook) -> Self {
        Self {
            options,
            playbook,
            field: Field::default(),
            atlas: Atlas::default(),
            displays: vec![Display::default(); MAX_PLAYERS + 1],
            chat: Chat::default(),
            strategies: Side::BOTH.map(Strategy::new),
            reporter: Reporter::default(),
            gates: Vec::new(),
            next_survey: 0.0,
            next_strategy: [0.0, STRATEGY_SECONDS / 2.0],
        }
    }

    pub fn overhear(&mut self, to: Option<usize>, name: &str, fields: &[metamod_ffi::Field]) {
        self.field.round.read(to, name, fields, self.field.now);
        match to.zip(to.and_then(|index| self.displays.get_mut(index))) {
            Some((index, _)) if name == metamod_ffi::CHAT => self.chat.read(index, fields),
            Some((index, display)) => display.read(index, name, fields),
            None => {}
        }
    }

    pub fn observe(&mut self, survey: &Survey) -> Option<Vec<Link>> {
        let now = survey.now;
        self.field.now = now;
        self.field.read_players(survey.players);
        if now >= self.next_survey {
            self.next_survey = now + SURVEY_SECONDS;
            self.field.read_others(survey.others);
            self.reporter.compare(&self.field);
            if self.field.round.phase != Phase::Running {
                self.displays.iter_mut().for_each(|display| display.order = None);
            }
            return self.gate_links();
        }
        // One team on a tick, and neither on the tick of a survey.
        let due = self.next_strategy.iter().position(|&next| now >= next)?;
        self.next_strategy[due] = now + STRATEGY_SECONDS;
        let Self { field, atlas, options, playbook, .. } = self;
        self.strategies[due].review(&Situation { field, atlas, options, playbook, graph: &survey.baked });
        None
    }

    /// Each gate leads to the next in the entity table, and the last to the first.
    fn gate_links(&mut self) -> Option<Vec<Link>> {
        let working = self.field.built(Kind::Gate).map(|gate| gate.feet());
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
