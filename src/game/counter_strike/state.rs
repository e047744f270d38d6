//! The match: all that the bots share on one map.

use super::atlas::Atlas;
use super::board::{Board, Bomb};
use super::display::Display;
use super::options::{Conditions, Objectives};
use super::plan::Playbook;
use super::radio::Call;
use super::round::{self, Round, SLOTS};
use super::shortcomings::shortcomings;
use super::side::Side;
use super::variant::{Signs, Variant};
use crate::bot::perception::FogOfWar;
use crate::game::Chart;
use crate::game::definition::{Match, MatchView, Outlook};
use crate::nav::{Graph, Planner, Reach, Traveller};
use metamod_ffi::Field::{self, Whole};
use std::collections::BTreeMap;

/// Once every person has been dead for this long, the round may be ended. In seconds.
const MOURNING_SECONDS: f64 = 3.0;

#[derive(Default)]
pub(crate) struct State {
    pub conditions: Conditions,
    pub(super) atlas: Atlas,
    round: Round,
    signs: Signs,
    displays: BTreeMap<usize, Display>,
    boards: [Board; 2],
    /// In a free-for-all, each bot has a board to itself.
    own_boards: BTreeMap<usize, Board>,
    playbooks: [Playbook; 2],
    /// When a person was last killed in this round.
    person_died_at: Option<f64>,
    /// What has been said of the mode and of the map.
    told_variant: Variant,
    shortcomings: Vec<String>,
}

/// The part of the match that one bot may know.
pub(super) struct Brief<'a> {
    pub player: usize,
    pub side: Side,
    pub variant: Variant,
    pub atlas: &'a Atlas,
    pub round: &'a Round,
    pub display: &'a Display,
    pub conditions: &'a Conditions,
    pub board: &'a mut Board,
    pub playbook: &'a mut Playbook,
    pub signs: &'a mut Signs,
}

impl<'a> Brief<'a> {
    /// Until the planted bomb goes off, in seconds.
    pub fn fuse_left(&self, now: f64) -> Option<f32> {
        self.round.planted_at.map(|then| self.conditions.fuse_seconds() - (now - then) as f32)
    }

    /// Those who are alive, the bot among them.
    pub fn friends(&self) -> impl Iterator<Item = usize> + use<'a> {
        let (player, is_alone) = (self.player, self.variant.contains(Variant::FFA));
        self.round.living(self.side).filter(move |&other| !is_alone || other == player)
    }

    pub fn enemies(&self) -> impl Iterator<Item = usize> + use<'a> {
        let (player, is_alone) = (self.player, self.variant.contains(Variant::FFA));
        let own_side = self.round.living(self.side).filter(move |&other| is_alone && other != player);
        self.round.living(self.side.other()).chain(own_side)
    }

    /// The friends who are people.
    pub fn people(&self) -> impl Iterator<Item = usize> + use<'a> {
        let conditions = self.conditions;
        self.friends().filter(move |&player| conditions.is_a_person(player))
    }

    /// The person to whom planting, defusing and rescuing are left, if they are.
    pub fn person_in_charge(&self) -> Option<usize> {
        self.people().next().filter(|_| self.conditions.options.objectives == Objectives::People)
    }

    /// The bot's place on the scoreboard among its living friends.
    pub fn rank(&self) -> usize {
        self.friends().take_while(|&other| other != self.player).count()
    }

    pub fn is_a_zombie(&self) -> bool {
        self.variant.contains(Variant::ZOMBIE) && self.side == self.signs.zombies()
    }
}

impl State {
    fn variant(&self) -> Variant {
        self.conditions.options.variant.unwrap_or(self.signs.variant() | self.conditions.announced)
    }

    pub fn is_free_for_all(&self) -> bool {
        self.variant().contains(Variant::FFA)
    }

    /// Whether the bots should give up their lives, so that people need not watch them. A planted bomb is waited for.
    pub fn is_time_to_end_the_round(&self, now: f64) -> bool {
        let mut living = Side::BOTH.into_iter().flat_map(|side| self.round.living(side));
        self.conditions.options.ends_the_round
            && self.person_died_at.is_some_and(|then| now - then > MOURNING_SECONDS)
            && self.conditions.people != 0
            && !living.any(|player| self.conditions.is_a_person(player))
            && !self.variant().contains(Variant::RESPAWN)
            && !self.round.is_over
            && self.round.planted_at.is_none()
    }

    /// `None` for a player on no team.
    pub(super) fn brief(&mut self, player: usize) -> Option<Brief<'_>> {
        let (variant, side) = (self.variant(), self.round.side_of(player)?);
        let Self { atlas, round, displays, boards, own_boards, playbooks, conditions, signs, .. } = self;
        let board = if variant.contains(Variant::FFA) {
            own_boards.entry(player).or_default()
        } else {
            &mut boards[side as usize]
        };
        let (display, playbook) = (displays.entry(player).or_default(), &mut playbooks[side as usize]);
        Some(Brief { player, side, variant, atlas, round, display, conditions, board, playbook, signs })
    }

    fn read(&mut self, to: Option<usize>, name: &str, fields: &[Field], now: f64) {
        if round::begins(name, fields) {
            let winner = self.round.won_by();
            for (side, playbook) in Side::BOTH.into_iter().zip(&mut self.playbooks) {
                playbook.close_the_round(winner.map(|winner| winner == side));
            }
            (self.boards, self.own_boards, self.person_died_at) = Default::default();
        }
        self.signs.read(&self.round, name, fields, now);
        self.round.read(name, fields, now);
        if let Some(to) = to.filter(|&to| to < SLOTS) {
            self.displays.entry(to).or_default().read(name, fields, now);
        }
        if let ("DeathMsg", &[Whole(killer), Whole(victim), ..]) = (name, fields) {
            let [killer, dead] = [killer, victim].map(|player| usize::from(player as u8));
            let are_friends = self.round.side_of(killer) == self.round.side_of(dead) && !self.is_free_for_all();
            if killer != dead && !are_friends {
                self.displays.entry(killer).or_default().killed_at = Some(now);
            }
            self.person_died_at = self.conditions.is_a_person(victim as usize).then_some(now).or(self.person_died_at);
        }
        let call = Call::in_message(name, fields, now).filter(|call| self.conditions.is_a_person(call.from));
        if let Some((call, side)) = call.and_then(|call| Some((call, self.round.side_of(call.from)?))) {
            self.boards[side as usize].hear(call);
        }
        for side in Side::BOTH.into_iter().filter(|&side| to.is_none_or(|to| self.round.side_of(to) == Some(side))) {
            self.boards[side as usize].read(side, name, fields, now);
        }
    }

    fn plan_of(&self, side: Side) -> Option<String> {
        let board = &self.boards[side as usize];
        let (verb, place) = match (board.bomb, board.alarm, board.plan) {
            _ if self.round.planted_at.is_some() => return Some("the bomb is planted".into()),
            (Bomb::Dropped(at), ..) => return Some(format!("the bomb lies at {at:.0}")),
            (_, Some(alarm), _) => ("gather at", alarm),
            (.., plan) => (plan?.play.words(), plan?.main.place),
        };
        let place = self.atlas.places.get(place)?;
        Some(format!("to {verb} {} at {:.0}", place.name(), place.point()))
    }
}

/// The atlas, and what the map lacks.
pub(super) fn chart(graphs: &[Graph]) -> Chart {
    let chart = graphs.first().map(|graph| {
        let reach = Reach::new(graph, &Traveller::fresh(graph.profile.game), &mut Planner::default());
        (Atlas::new(graph, &reach), shortcomings(graph, &reach))
    });
    Box::new(chart.unwrap_or_default())
}

impl Match for State {
    fn notice(&mut self, view: MatchView) {
        match view {
            MatchView::NewMesh(chart) => {
                let (atlas, shortcomings) = *chart.downcast::<(Atlas, Vec<String>)>().unwrap_or_default();
                (self.atlas, self.playbooks, self.own_boards) = (atlas, Default::default(), BTreeMap::new());
                self.boards.iter_mut().for_each(Board::forget_the_places);
                let said = std::mem::replace(&mut self.shortcomings, shortcomings);
                self.shortcomings.iter().filter(|line| !said.contains(line)).for_each(|line| log::warn!("{line}."));
            }
            MatchView::Message { to, name, fields, now } => self.read(to, name, fields, now),
            MatchView::Tick { .. } if self.told_variant != self.signs.variant() => {
                self.told_variant = self.signs.variant();
                if self.conditions.options.variant.is_none() {
                    log::info!(
                        "The mode looks like {}, and bots will play it so. sf_variant overrides that.",
                        self.variant()
                    );
                }
            }
            _ => {}
        }
    }

    fn plans(&self) -> Vec<String> {
        let plans = Side::BOTH.into_iter().filter_map(|side| Some(format!("{}: {}", side.name(), self.plan_of(side)?)));
        (!self.variant().is_empty()).then(|| format!("mode: {}", self.variant())).into_iter().chain(plans).collect()
    }

    fn outlooks(&self) -> Vec<Outlook> {
        let outlook = |side: Side| {
            let board = &self.boards[side as usize];
            let enemies = board.belief.iter().flat_map(|belief| belief.places()).collect();
            Outlook { team: side.id(), name: side.name(), plan: self.plan_of(side), enemies }
        };
        Side::BOTH.map(outlook).into()
    }

    fn outcome(&self) -> Option<Option<&'static str>> {
        // A round with no winner is mostly a restart.
        self.round.won_by().map(|side| Some(side.id()))
    }

    fn fog(&self) -> Option<FogOfWar> {
        None
    }
}
