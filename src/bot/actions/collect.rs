//! Fetching an item, and using a charger.

use super::shopping::{Needs, Pick};
use crate::bot::behaviour::{Action, Look, Priority, Situation, Start, Transition};
use crate::physics::Buttons;

pub(crate) struct Collect(pub Pick);

impl PartialEq for Collect {
    fn eq(&self, other: &Self) -> bool {
        self.0.spot == other.0.spot
    }
}

fn note_visit(situation: &mut Situation, spot: usize) -> Transition {
    let respawn = situation.catalogue.class_or_unknown(&situation.items.spots[spot].class).respawn;
    situation.knowledge.items.note_visit(spot, respawn, situation.now);
    Transition::Done("has been there")
}

impl Action for Collect {
    fn act(&mut self, situation: &mut Situation) -> Transition {
        let (Pick { spot, reason, .. }, now) = (self.0, situation.now);
        let item = &situation.items.spots[spot];
        situation.knowledge.items.wanted = Some(spot);
        match situation.travel(item.spot.point) {
            None => Transition::Continue,
            Some(Ok(())) if item.fixture.is_some() => {
                Transition::ChangeTo(Start::new(Recharge { spot, since: now }, "recharging", &item.class, reason))
            }
            Some(Ok(())) => note_visit(situation, spot),
            Some(Err(cause)) => {
                situation.knowledge.items.note_failure(spot, now);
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
    fn act(&mut self, situation: &mut Situation) -> Transition {
        let (item, now) = (&situation.items.spots[self.spot], situation.now);
        let class = situation.catalogue.class_or_unknown(&item.class);
        let is_of_use = situation.knowledge.items.expects(self.spot, now)
            && now - self.since < f64::from(class.seconds_to_drain()) + 2.0
            && Needs::of(situation).worth_of(&item.class, class).0 > 0.0;
        let Some(charger) = item.fixture.filter(|_| is_of_use) else { return note_visit(situation, self.spot) };
        situation.requests.look(Priority::Task, Look::At(charger.centre()));
        situation.requests.hold(Buttons::USE, situation.targeting.target.is_none());
        situation.requests.is_stationed = true;
        Transition::Continue
    }
}
