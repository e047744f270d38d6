//! On a plain walk with nobody near, a bot holds its course for a tick, or on a straight run for several, and does
//! not work it out again.

use crate::movement::{Context, Intent, Navigator, TICK_SECONDS};

const LONGEST_HOLD_TICKS: f32 = 7.0;
/// What must be left of the way to the corner after a hold of one tick, and after a longer one, in units.
const SHORT_MARGIN: f32 = 12.0;
const LONG_MARGIN: f32 = 48.0;
/// Anyone nearer may have to be steered round, in units.
const ELBOW_ROOM: f32 = 110.0;
const STRAIGHT_COSINE: f32 = 0.99;

#[derive(Default)]
pub(super) struct Cruise {
    intent: Intent,
    until: f64,
}

impl Cruise {
    pub fn begin(cx: &Context, navigator: &Navigator, intent: Intent) -> Self {
        let (heading, speed) = intent.velocity.normalize_and_length();
        let is_plain =
            speed >= cx.graph.speed && intent == Intent::moving(intent.velocity) && !navigator.awaits_a_new_path();
        let Some(corner) = navigator.corner_to_walk_to().filter(|_| is_plain) else { return Self::default() };
        let (way, length) = (corner - cx.me.feet()).with_z(0.0).normalize_and_length();
        let ticks_before = |margin: f32| ((length - margin) / (cx.graph.speed * TICK_SECONDS)).floor();
        let is_straight = way.dot(heading) > STRAIGHT_COSINE && cx.me.velocity.dot(heading) > cx.graph.speed * 0.9;
        let straight = if is_straight { ticks_before(LONG_MARGIN).min(LONGEST_HOLD_TICKS) } else { 0.0 };
        let ticks = straight.max(ticks_before(SHORT_MARGIN).min(1.0));
        Self { intent, until: cx.now + f64::from((ticks + 0.5) * TICK_SECONDS) }
    }

    pub fn hold(&self, cx: &Context) -> Option<Intent> {
        let mut others = cx.world.crowd.iter().filter(|other| other.index != cx.index);
        let is_free = cx.now < self.until
            && cx.me.on_ground()
            && others.all(|other| other.feet().distance_squared(cx.me.feet()) > ELBOW_ROOM.powi(2));
        is_free.then_some(self.intent)
    }
}
