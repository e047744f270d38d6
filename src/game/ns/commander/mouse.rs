//! The commander's input. A client sends the mouse's ray in place of its steps, and what it clicks as an impulse.

use super::screen::{Deed, Screen};
use crate::bot::behaviour::Extras;
use crate::bot::combat::SECOND_FIRE;
use crate::game::ns::unit::Kind;
use crate::physics::Buttons;
use glam::Vec3;
use std::collections::VecDeque;

const POINT: u8 = 82;
const MOVE_VIEW: u8 = 83;
const DESELECT: u8 = 96;
/// A position is sent in sixes, and a ray in thousandths.
const POSITION_SCALE: f32 = 6.0;
const RAY_SCALE: f32 = 1000.0;
/// A selection is confirmed within this many ticks.
const SELECTION_TICKS: u8 = 12;

#[derive(Debug, Clone, Copy)]
enum Aim {
    At(Vec3),
    /// Wherever it is by then.
    Unit(usize),
}

#[derive(Debug, Clone, Copy)]
enum Step {
    Look(Aim),
    Send(u8, Aim, Buttons),
    Confirm(usize, u8),
}

#[derive(Default)]
pub(super) struct Mouse {
    steps: VecDeque<Step>,
    has_failed: bool,
}

impl Mouse {
    fn click(&mut self, impulse: u8, aim: Aim, button: Buttons) {
        self.steps.extend([
            Step::Look(aim),
            Step::Send(impulse, aim, button),
            Step::Send(POINT, aim, Buttons::empty()),
        ]);
    }

    fn select(&mut self, unit: usize) {
        self.click(POINT, Aim::Unit(unit), Buttons::ATTACK);
        self.steps.push_back(Step::Confirm(unit, SELECTION_TICKS));
    }

    pub fn begin(&mut self, screen: &Screen, action: Deed) {
        let (here, impulse) =
            (Aim::At(screen.me.origin - Vec3::Z), |kind: Kind| kind.ware().map_or(0, |ware| ware.impulse));
        self.has_failed = false;
        match action {
            Deed::Drop(kind, place) => {
                self.steps.push_back(Step::Send(DESELECT, here, Buttons::empty()));
                self.click(impulse(kind), Aim::At(place), Buttons::ATTACK);
            }
            Deed::Research(research, unit) => {
                self.select(unit);
                self.steps.push_back(Step::Send(research.impulse, Aim::Unit(unit), Buttons::empty()));
            }
            Deed::Scan(observatory, place) => {
                self.select(observatory);
                self.click(impulse(Kind::Scan), Aim::At(place), Buttons::ATTACK);
            }
            Deed::Order(marine, place) => {
                self.select(marine);
                self.click(POINT, Aim::At(place), SECOND_FIRE);
            }
            Deed::TurnTo(request) => self.steps.push_back(Step::Send(request as u8, here, Buttons::empty())),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// `None` once the action is over.
    pub fn next_input(&mut self, screen: &Screen) -> Option<(Extras, Buttons)> {
        let step = self.steps.pop_front()?;
        let input = self.input_for(screen, step);
        if input.is_none() {
            self.steps.clear();
            self.has_failed = true;
        }
        input
    }

    fn input_for(&mut self, screen: &Screen, step: Step) -> Option<(Extras, Buttons)> {
        let point = |aim| match aim {
            Aim::At(point) => Some(point),
            Aim::Unit(index) => screen.field.unit(index).map(|unit| unit.origin),
        };
        // Forward, side and up carry z, y and x.
        let send = |impulse, vector: Vec3| Extras {
            impulse,
            movement: Some(Vec3::new(vector.z, vector.y, vector.x)),
            ..Extras::default()
        };
        Some(match step {
            Step::Look(aim @ Aim::At(_)) => {
                let point = point(aim)?;
                let from = screen.camera.vantage(point).unwrap_or(point);
                (send(MOVE_VIEW, from.with_z(0.0) / POSITION_SCALE), Buttons::empty())
            }
            // A selection goes through walls.
            Step::Look(aim) => (send(MOVE_VIEW, point(aim)?.with_z(0.0) / POSITION_SCALE), Buttons::empty()),
            Step::Send(impulse, aim, button) => {
                let ray = (point(aim)? - screen.camera.over(screen.here.me.origin)).normalize_or(Vec3::NEG_Z);
                (send(impulse, ray * RAY_SCALE), button)
            }
            Step::Confirm(unit, ticks) => {
                if !screen.display.selection.contains(&unit) {
                    self.steps.push_front(Step::Confirm(unit, ticks.checked_sub(1)?));
                }
                (send(0, Vec3::ZERO), Buttons::empty())
            }
        })
    }
}
