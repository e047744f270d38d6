//! What a soldier goes by on one tick, and what it decides.

use crate::bot::{Bot, BotEvent, Extras, Outlook, Report};
use crate::game::ns::arms::Arm;
use crate::game::ns::atlas::Atlas;
use crate::game::ns::display::Display;
use crate::game::ns::field::Field;
use crate::game::ns::options::Options;
use crate::game::ns::playbook::Playbook;
use crate::game::ns::strategy::{Assignment, Job, Strategy};
use crate::game::ns::unit::{Side, Unit};
use crate::map::{Bounds, Hull, Owner, Scene};
use crate::movement::{Context, Intent};
use crate::physics::Buttons;
use glam::Vec3;

pub(super) struct Turn<'a, 'b> {
    pub bot: &'a mut Bot,
    pub cx: &'a mut Context<'b>,
    pub outlook: Outlook<'a>,
    pub field: &'a Field,
    pub atlas: &'a Atlas,
    pub options: &'a Options,
    pub playbook: &'a Playbook,
    pub display: &'a Display,
    pub strategy: &'a Strategy,
    pub assignment: Option<&'a Assignment>,
    pub me: Unit,
    pub side: Side,
}

impl Turn<'_, '_> {
    pub fn now(&self) -> f64 {
        self.cx.now
    }

    pub fn carries(&self, arm: Arm) -> bool {
        self.me.carries(arm)
    }

    pub fn spare(&self, arm: Arm) -> u32 {
        self.outlook.hud.with_id(arm.id()).map_or(0, |weapon| self.outlook.hud.spare(weapon))
    }

    pub fn rounds(&self, arm: Arm) -> u32 {
        if self.carries(arm) { self.display.clip(arm) + self.spare(arm) } else { 0 }
    }

    pub fn primary(&self) -> Option<Arm> {
        Arm::PRIMARIES.into_iter().find(|&arm| self.carries(arm))
    }

    /// Whether an alien has an ability, and would have `reserve` of its energy left.
    pub fn can_use(&self, arm: Arm, reserve: f32) -> bool {
        self.carries(arm) && self.display.is_enabled(arm) && self.me.energy >= arm.traits().energy + reserve
    }

    pub fn allies_within(&self, place: Vec3, radius: f32) -> usize {
        let near = crate::game::ns::field::within(self.field.afield(self.side), place, radius);
        near.filter(|unit| unit.index != self.me.index).count()
    }

    /// The point of a box to look at from here, just outside it, if nothing is in between.
    pub fn sight_of(&self, bounds: Bounds) -> Option<Vec3> {
        let eyes = self.cx.me.eyes();
        let point = bounds.nearest_point(eyes.lerp(bounds.centre(), 0.9)).move_towards(bounds.centre(), 4.0);
        is_in_view(&self.cx.world.scene, eyes, point, bounds).then_some(point)
    }

    /// Whether an alien should keep out of a place, as it is under guns that its pack is not storming.
    pub fn is_too_hot(&self, place: Vec3) -> bool {
        let is_sent = |it: &Assignment| {
            matches!(it.goal.job, Job::Assault | Job::Defend) && it.goal.place.distance(place) < 800.0 && !it.is_ahead
        };
        self.side == Side::Aliens
            && self.strategy.guns_on(place) as f32 >= self.me.might()
            && !self.assignment.is_some_and(is_sent)
    }

    /// The floor under a point that may be on a wall or in the air.
    pub fn floor_under(&self, point: Vec3) -> Option<Vec3> {
        let mesh = self.cx.baked.mesh;
        mesh.nearest(point, 24.0, -1000.0..24.0)
            .or_else(|| mesh.nearest(point, 96.0, -1000.0..24.0))
            .map(|spot| spot.point)
    }

    pub fn is_facing(&self, point: Vec3) -> bool {
        self.cx.me.view.forward().dot((point - self.cx.me.eyes()).normalize_or_zero()) > 0.97
    }

    pub fn report(&mut self, deed: &str) {
        self.bot.reports.push(Report::Bot(BotEvent::Did { deed: deed.into() }));
    }
}

/// Whether a line ends on a box, or on the ends that a long structure has beyond its box.
pub(super) fn is_in_view(scene: &Scene, eyes: Vec3, point: Vec3, bounds: Bounds) -> bool {
    const LONGEST_END: f32 = 32.0;
    let sight = scene.trace(Hull::Point, eyes, point);
    bounds.distance(sight.end) < if matches!(sight.hit, Some(Owner::Prop(_))) { LONGEST_END } else { 2.0 }
}

/// What the eyes and the weapon are on.
#[derive(Debug, Clone, Copy)]
pub(super) enum Mark {
    Enemy(usize),
    /// With how far off the aim may be, in units.
    Point(Vec3, f32),
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Act {
    pub intent: Intent,
    pub mark: Option<Mark>,
    /// What to have drawn, and whether to fire it once it is on the mark.
    pub arm: Option<Arm>,
    pub fires: bool,
    pub held: Buttons,
    pub extras: Extras,
    /// Whether staying about where it is is the point.
    pub is_occupied: bool,
    /// Whether it is circling an enemy who is within reach.
    pub is_in_a_clinch: bool,
}

impl Act {
    pub fn going(intent: Intent) -> Self {
        Self { intent, ..Self::default() }
    }

    pub fn staying(intent: Intent) -> Self {
        Self { intent, is_occupied: true, ..Self::default() }
    }

    pub fn watching(self, mark: Mark) -> Self {
        Self { mark: Some(mark), ..self }
    }

    pub fn firing(self, arm: Arm, mark: Mark) -> Self {
        Self { arm: Some(arm), fires: true, is_occupied: true, ..self.watching(mark) }
    }

    /// For an ability that needs no aim.
    pub fn using(self, arm: Arm) -> Self {
        Self { arm: Some(arm), fires: true, ..self }
    }

    pub fn holding(self, buttons: Buttons, is_held: bool) -> Self {
        Self { held: if is_held { self.held | buttons } else { self.held }, ..self }
    }
}
