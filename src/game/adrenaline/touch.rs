//! Running into a flag or a control point.

use crate::bot::behaviour::{Action, Move, Priority, Situation, Transition};
use glam::Vec3;

pub(super) const ARRIVED: &str = "arrived";
/// From the end of its route, a bot runs straight at the place until it is this near or so long has passed.
const TOUCHING_DISTANCE: f32 = 12.0;
const LUNGE_SECONDS: f64 = 0.4;

pub(super) struct Touch {
    place: Vec3,
    arrived_at: Option<f64>,
}

impl Touch {
    pub fn new(place: Vec3) -> Self {
        Self { place, arrived_at: None }
    }
}

impl Action for Touch {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(then) = self.arrived_at else {
            match bot.travel(self.place) {
                Some(Err(cause)) => return Transition::Done(cause),
                outcome => self.arrived_at = outcome.map(|_| bot.now),
            }
            return Transition::Continue;
        };
        if bot.now - then > LUNGE_SECONDS {
            return Transition::Done(ARRIVED);
        }
        if (self.place - bot.me.origin).truncate().length() > TOUCHING_DISTANCE {
            bot.requests.go(Priority::Task, Move::Towards(self.place));
        }
        Transition::Continue
    }
}
