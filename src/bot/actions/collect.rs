//! Fetching an item, and using a charger.

use super::shopping::{Needs, Pick, wait_for};
use crate::bot::behaviour::{Action, Look, Priority, Situation, Start, Transition};
use crate::physics::Buttons;

/// An item that is about to come back is waited for from this near, in units.
const WAITING_RADIUS: f32 = 40.0;

pub(crate) struct Collect(pub Pick);

impl PartialEq for Collect {
    fn eq(&self, other: &Self) -> bool {
        self.0.spot == other.0.spot
    }
}

fn note_visit(bot: &mut Situation, spot: usize) -> Transition {
    let respawn = bot.catalogue.class_or_unknown(&bot.items.spots[spot].class).respawn;
    bot.knowledge.items.note_visit(spot, respawn, bot.now);
    Transition::Done("has been there")
}

impl Action for Collect {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let (Pick { spot, reason, .. }, now) = (self.0, bot.now);
        let item = &bot.items.spots[spot];
        bot.knowledge.items.wanted = Some(spot);
        if bot.me.feet().distance(item.spot.point) < WAITING_RADIUS && wait_for(bot, spot, 0.0).is_some() {
            bot.requests.is_stationed = true;
            return Transition::Continue;
        }
        match bot.travel(item.spot.point) {
            None => Transition::Continue,
            Some(Ok(())) if item.fixture.is_some() => {
                Transition::ChangeTo(Start::new(Recharge { spot, since: now }, "recharging", &item.class, reason))
            }
            Some(Ok(())) => note_visit(bot, spot),
            Some(Err(cause)) => {
                bot.knowledge.items.note_failure(spot, now);
                Transition::Done(cause)
            }
        }
    }
}

pub(crate) struct Recharge {
    spot: usize,
    since: f64,
}

impl Action for Recharge {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let (item, now) = (&bot.items.spots[self.spot], bot.now);
        let class = bot.catalogue.class_or_unknown(&item.class);
        let is_of_use = bot.knowledge.items.expects(self.spot, now)
            && now - self.since < f64::from(class.seconds_to_drain()) + 2.0
            && Needs::of(bot).worth_of(&item.class, class).0 > 0.0;
        let Some(charger) = item.fixture.filter(|_| is_of_use) else { return note_visit(bot, self.spot) };
        bot.requests.look(Priority::Task, Look::At(charger.centre()));
        bot.requests.hold(Buttons::USE, bot.targeting.target.is_none());
        bot.requests.is_stationed = true;
        Transition::Continue
    }
}
