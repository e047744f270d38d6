//! One bot in a round on the depot, with the game's messages written by hand.

use super::super::side::Side;
use super::super::{Buying, DEFINITION, State};
use crate::bot::behaviour::Requests;
use crate::bot::fixture::{Bench, DEPOT, ENEMY, ME, catalogue_of};
use crate::game::{Match, MatchView};
use glam::Vec3;
use metamod_ffi::Field::{self, Text, Whole};

pub const FRIEND: usize = 3;
pub const WEST: Vec3 = Vec3::new(200.0, 1200.0, 0.0);
pub const EAST: Vec3 = Vec3::new(3000.0, 1200.0, 0.0);
pub const NORTH_SITE: Vec3 = Vec3::new(2700.0, 2100.0, 0.0);
pub const SOUTH_SITE: Vec3 = Vec3::new(2700.0, 300.0, 0.0);

pub struct Rig {
    pub bench: Bench,
    pub side: Side,
}

impl Rig {
    /// With a knife, facing east. One enemy is at its own start.
    pub fn new(side: Side, feet: Vec3) -> Self {
        let (mut bench, mut state) = (Bench::over(DEPOT.0.clone(), feet), State::default());
        state.notice(MatchView::NewMesh((DEFINITION.chart)(&bench.nav.graphs().collect::<Vec<_>>())));
        state.conditions.buying = Buying::built_in().into();
        (bench.game, bench.catalogue, bench.tactics) =
            (Box::new(state), catalogue_of(DEFINITION.rules), Some(DEPOT.1.clone()));
        bench.stack.push((DEFINITION.first_action)());
        let mut rig = Self { bench, side };
        rig.join(ME, side, feet);
        rig.join(ENEMY, side.other(), [EAST, WEST][side as usize]);
        rig.give("weapon_knife", None, 0);
        rig
    }

    pub fn state(&mut self) -> &mut State {
        self.bench.game.downcast_mut().unwrap()
    }

    pub fn announce(&mut self, name: &str, fields: &[Field]) {
        let now = self.bench.now;
        self.state().notice(MatchView::Message { to: None, name, fields, now });
    }

    pub fn tell(&mut self, name: &str, fields: &[Field]) {
        let now = self.bench.now;
        self.state().notice(MatchView::Message { to: Some(ME), name, fields, now });
    }

    pub fn show_icon(&mut self, icon: &str, state: i32) {
        self.tell("StatusIcon", &[Whole(state), Text(icon.into())]);
    }

    pub fn print(&mut self, text: &str) {
        self.announce("TextMsg", &[Whole(4), Text(text.into())]);
    }

    pub fn join(&mut self, index: usize, side: Side, feet: Vec3) {
        self.bench.put(index, feet).team = Some(side as usize);
        self.announce("TeamInfo", &[Whole(index as i32), Text(["TERRORIST", "CT"][side as usize].into())]);
    }

    pub fn add_a_person(&mut self, feet: Vec3) {
        self.join(FRIEND, self.side, feet);
        self.state().conditions.people = 1 << FRIEND;
    }

    pub fn give(&mut self, class: &str, clip: Option<u32>, rounds: u32) {
        let id = self.bench.catalogue.class(class).unwrap().id.unwrap();
        self.bench.give(id, class, clip, rounds);
    }

    /// A second of looking about, and then a tick.
    pub fn think(&mut self) -> Requests {
        self.bench.notice();
        self.bench.tick()
    }

    /// What it is doing once it has got over the start of its life.
    pub fn settled(&mut self) -> Vec<String> {
        (0..3).for_each(|_| drop(self.think()));
        self.bench.doing()
    }
}
