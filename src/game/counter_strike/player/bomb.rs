//! Planting the bomb, defusing it, and handing it over.

use super::super::display::Display;
use super::super::state::State;
use crate::bot::actions::{Approach, Chase, Nearing};
use crate::bot::behaviour::{Action, Fire, Look, Move, Priority, Situation, Transition};
use crate::map::Bounds;
use crate::physics::Buttons;
use glam::Vec3;

/// The bomb is planted this near to its spot at most, in units, unless the bot is pressed for time.
const PLANTING_RADIUS: f32 = 120.0;
/// With less than this on the clock, it is planted anywhere on the site. In seconds.
const HURRY_SECONDS: f64 = 15.0;
/// Work that has not begun after this long in its place will not, in seconds.
const PATIENCE_SECONDS: f64 = 4.0;
/// Work this near its end is finished whoever comes, in seconds.
const LAST_SECONDS: f64 = 1.2;
/// The game lets a player use what is within 64 units of the body's centre.
const USE_REACH: f32 = 56.0;

pub(super) fn bomb_id(bot: &Situation) -> Option<usize> {
    bot.knowledge.hud.of_class("weapon_c4").map(|bomb| bomb.id)
}

pub(super) fn has_the_bomb(bot: &Situation) -> bool {
    bomb_id(bot).is_some_and(|id| bot.knowledge.hud.carried & 1 << id != 0)
}

pub(super) fn defusing_seconds(display: &Display) -> f32 {
    if display.has_a_kit { 5.0 } else { 10.0 }
}

/// The bot's screen, and the seconds until the bomb goes off, or before it is planted until the round ends.
fn screen(bot: &mut Situation) -> Option<(Display, f64)> {
    let screen = bot.with_match(|bot, state: &mut State| {
        let brief = state.brief(bot.here.index())?;
        Some((*brief.display, brief.fuse_left(bot.now).map_or(brief.round.ends_at - bot.now, f64::from)))
    });
    screen.flatten()
}

/// Work on the spot, which the game shows with a bar.
#[derive(Default)]
struct Labour {
    /// When it was last seen to get on, or was begun.
    since: Option<f64>,
    last_tick: f64,
    must_finish: bool,
}

impl Labour {
    fn go_on(&mut self, bot: &mut Situation, display: &Display, spare_seconds: f64) -> Transition {
        let (now, bar) = (bot.now, display.bar(bot.now));
        let was_broken_off = now - std::mem::replace(&mut self.last_tick, now) > 0.5;
        let since = *self.since.insert(self.since.filter(|_| bar.is_none() && !was_broken_off).unwrap_or(now));
        self.must_finish = bar.is_some_and(|left| left < LAST_SECONDS || spare_seconds < LAST_SECONDS * 2.0);
        bot.requests.go(Priority::Task, Move::Pause(Default::default()));
        bot.requests.is_stationed = true;
        if now - since > PATIENCE_SECONDS {
            Transition::Done("the game does not allow it")
        } else {
            Transition::Continue
        }
    }

    fn is_committed(&self, now: f64) -> bool {
        self.must_finish && now - self.last_tick < 0.1
    }
}

pub(super) struct Plant {
    spot: Vec3,
    has_arrived: bool,
    labour: Labour,
}

impl Plant {
    pub fn at(spot: Vec3) -> Self {
        Self { spot, has_arrived: false, labour: Labour::default() }
    }
}

impl Action for Plant {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some((id, (display, left))) = bomb_id(bot).filter(|_| has_the_bomb(bot)).zip(screen(bot)) else {
            return Transition::Done("arrived");
        };
        let is_near = bot.me.feet().distance(self.spot) < PLANTING_RADIUS;
        let is_in_place =
            display.is_on_a_site && (is_near || left < HURRY_SECONDS) && !bot.navigator.is_mid_traversal();
        if !(is_in_place || is_near && self.has_arrived) {
            match bot.travel(self.spot) {
                Some(Err(cause)) => return Transition::Done(cause),
                outcome => self.has_arrived = outcome.is_some(),
            }
            return Transition::Continue;
        }
        if bot.targeting.target.is_none() || self.labour.must_finish {
            let is_still = bot.me.on_ground() && bot.me.velocity.length() < 60.0;
            bot.requests
                .fire(Priority::Ability, Fire::Manual(id, if is_still { Buttons::ATTACK } else { Buttons::empty() }));
        }
        self.labour.go_on(bot, &display, left - 3.0)
    }

    fn is_committed(&self, bot: &Situation) -> bool {
        self.labour.is_committed(bot.now)
    }
}

pub(super) struct Defuse {
    bomb: Vec3,
    /// For a bomb whose own floor cannot be reached.
    approach: Option<Approach>,
    labour: Labour,
}

impl Defuse {
    pub fn at(bomb: Vec3) -> Self {
        Self { bomb, approach: None, labour: Labour::default() }
    }

    /// False once there is no way.
    fn draw_near(&mut self, bot: &mut Situation) -> bool {
        if let Some(approach) = &mut self.approach {
            let body = Bounds::around(self.bomb + Vec3::Z * 4.0, Vec3::splat(4.0));
            return !matches!(approach.close_in(bot, body, USE_REACH), Nearing::Failed | Nearing::There(_));
        }
        if bot.here.floor_under(self.bomb).is_none_or(|floor| bot.travel(floor.point).is_some()) {
            self.approach = Some(Approach::default());
        }
        true
    }
}

impl Action for Defuse {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some((display, left)) = screen(bot) else { return Transition::Done("it is on no team") };
        if bot.me.origin.distance(self.bomb) > USE_REACH || bot.navigator.is_mid_traversal() {
            return if self.draw_near(bot) { Transition::Continue } else { Transition::Done("there is no way to it") };
        }
        bot.requests.look(Priority::Ability, Look::At(self.bomb));
        bot.requests.hold(Buttons::USE, bot.me.on_ground() && bot.here.is_facing(self.bomb));
        self.labour.go_on(bot, &display, left - f64::from(defusing_seconds(&display)))
    }

    fn is_committed(&self, bot: &Situation) -> bool {
        self.labour.is_committed(bot.now)
    }
}

pub(super) struct HandOver {
    friend: usize,
    chase: Chase,
}

impl HandOver {
    pub fn to(friend: usize) -> Self {
        Self { friend, chase: Chase::default() }
    }
}

impl Action for HandOver {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        /// What is dropped flies about this far, in units.
        const THROW: f32 = 130.0;
        let Some(feet) = bot.knowledge.ally(self.friend).filter(|_| has_the_bomb(bot)) else {
            return Transition::Done("arrived");
        };
        let chest = feet + Vec3::Z * 44.0;
        if feet.distance(bot.me.feet()) > THROW || !bot.here.scene.has_line_of_fire(bot.me.eyes(), chest) {
            return self.chase.follow(bot, feet).and_then(Result::err).map_or(Transition::Continue, Transition::Done);
        }
        bot.requests.look(Priority::Task, Look::At(chest));
        bot.requests.is_stationed = true;
        if bot.is_reviewing && bot.here.is_facing(chest) {
            bot.requests.client_command = Some("drop weapon_c4".into());
            bot.report("handed the bomb over");
        }
        Transition::Continue
    }
}
