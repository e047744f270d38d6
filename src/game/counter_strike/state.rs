//! The match: all that the bots share on one map.

use super::atlas::Atlas;
use super::board::{Board, Bomb};
use super::buying::Buying;
use super::display::Display;
use super::round::{self, Round, SLOTS};
use super::shortcomings::shortcomings;
use super::side::Side;
use crate::bot::perception::FogOfWar;
use crate::game::definition::{Match, MatchView};
use crate::nav::{Planner, Reach, Traveller};
use metamod_ffi::Field;
use std::sync::Arc;

/// The game keeps `mp_c4timer` within these, in seconds.
const FUSES: std::ops::RangeInclusive<f32> = 10.0..=90.0;
const USUAL_FUSE: f32 = 45.0;

pub(crate) struct State {
    atlas: Atlas,
    round: Round,
    displays: [Display; SLOTS],
    boards: [Board; 2],
    buying: Arc<Buying>,
    fuse_seconds: f32,
    /// What has been said of the map.
    shortcomings: Vec<String>,
}

/// The part of the match that one bot may know.
pub(super) struct Brief<'a> {
    pub side: Side,
    pub atlas: &'a Atlas,
    pub round: &'a Round,
    pub display: &'a Display,
    pub board: &'a mut Board,
    pub buying: &'a Buying,
    fuse_seconds: f32,
}

impl Brief<'_> {
    /// Until the planted bomb goes off, in seconds.
    pub fn fuse_left(&self, now: f64) -> Option<f32> {
        self.round.planted_at.map(|then| self.fuse_seconds - (now - then) as f32)
    }
}

impl Default for State {
    fn default() -> Self {
        let (atlas, round, boards, buying, shortcomings) = Default::default();
        Self {
            atlas,
            round,
            displays: [Display::default(); SLOTS],
            boards,
            buying,
            fuse_seconds: USUAL_FUSE,
            shortcomings,
        }
    }
}

impl State {
    pub fn configure(&mut self, buying: Arc<Buying>, fuse: Option<f32>) {
        let fuse = fuse.filter(|fuse| fuse.is_finite()).unwrap_or(USUAL_FUSE);
        (self.buying, self.fuse_seconds) = (buying, fuse.clamp(*FUSES.start(), *FUSES.end()));
    }

    /// `None` for a player on no team.
    pub(super) fn brief(&mut self, player: usize) -> Option<Brief<'_>> {
        let Self { atlas, round, displays, boards, buying, fuse_seconds, .. } = self;
        let (side, display) = (round.side_of(player)?, displays.get(player)?);
        Some(Brief {
            side,
            atlas,
            round,
            display,
            board: &mut boards[side as usize],
            buying,
            fuse_seconds: *fuse_seconds,
        })
    }

    fn read(&mut self, to: Option<usize>, name: &str, fields: &[Field], now: f64) {
        if round::begins(name, fields) {
            self.boards = Default::default();
        }
        self.round.read(name, fields, now);
        to.and_then(|to| self.displays.get_mut(to)).into_iter().for_each(|display| display.read(name, fields, now));
        for side in Side::BOTH.into_iter().filter(|&side| to.is_none_or(|to| self.round.side_of(to) == Some(side))) {
            self.boards[side as usize].read(side, name, fields, now);
        }
    }
}

impl Match for State {
    fn notice(&mut self, view: MatchView) {
        match view {
            MatchView::NewMesh([graph, ..]) => {
                let mut planner = Planner::default();
                let reach = Reach::new(graph, &Traveller::fresh(graph.profile.game), &mut planner);
                self.atlas = Atlas::new(graph, &reach, &mut planner);
                for board in &mut self.boards {
                    (board.plan, board.alarm, board.cleared, board.contacts) = (None, None, Vec::new(), [None; SLOTS]);
                }
                let said = std::mem::replace(&mut self.shortcomings, shortcomings(graph, &reach));
                self.shortcomings.iter().filter(|line| !said.contains(line)).for_each(|line| log::warn!("{line}."));
            }
            MatchView::Message { to, name, fields, now } => self.read(to, name, fields, now),
            _ => {}
        }
    }

    fn plans(&self) -> Vec<String> {
        let plan = |side: Side| {
            let board = &self.boards[side as usize];
            let (verb, place) = match (board.bomb, board.plan, board.alarm) {
                _ if self.round.planted_at.is_some() => return Some(format!("{}: the bomb is planted", side.name())),
                (Bomb::Dropped(at), ..) => return Some(format!("{}: the bomb lies at {at:.0}", side.name())),
                (_, Some(plan), _) => ("make for", plan.place),
                (_, _, alarm) => ("gather at", alarm?),
            };
            let place = &self.atlas.places[place];
            Some(format!("{}: to {verb} {} at {:.0}", side.name(), place.name(), place.point()))
        };
        Side::BOTH.into_iter().filter_map(plan).collect()
    }

    fn fog(&self) -> Option<FogOfWar> {
        None
    }
}
