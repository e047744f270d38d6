//! Taking hostages to a rescue zone.

use super::super::board::Hostage;
use super::super::state::{Brief, State};
use crate::bot::actions::Followers;
use crate::bot::behaviour::{Action, Situation, Transition};
use crate::map::ObjectiveKind;
use glam::Vec3;

/// Hostages this near to the first are taken along with it, in units. Height counts double.
const GROUP_RADIUS: f32 = 420.0;
/// One that has moved within this many seconds, and follows no bot, is following a person.
const LED_SECONDS: f64 = 4.0;

/// The hostages that nobody is seeing to.
pub(super) fn unattended<'a>(brief: &'a Brief, own: usize, now: f64) -> impl Iterator<Item = (usize, Vec3)> + 'a {
    let is_free = move |hostage: &Hostage| match hostage.leader {
        Some(leader) => leader == own || !brief.round.living(brief.side).any(|player| player == leader),
        None => hostage.moved_at.is_none_or(|then| now - then > LED_SECONDS),
    };
    brief
        .board
        .hostages
        .iter()
        .filter(move |(_, hostage)| is_free(hostage))
        .map(|(&number, hostage)| (number, hostage.place))
}

#[derive(Default)]
pub(super) struct Rescue {
    followers: Followers,
    has_begun: bool,
    /// The zone in hand, and those to which no way was found.
    zone: Option<usize>,
    barred: Vec<usize>,
}

impl Rescue {
    fn gather(&mut self, bot: &Situation, brief: &mut Brief) {
        let (own, feet) = (bot.here.index(), bot.me.feet());
        let gap = |a: Vec3, b: Vec3| ((a - b) * Vec3::new(1.0, 1.0, 2.0)).length();
        let free: Vec<(usize, Vec3)> = unattended(brief, own, bot.now).collect();
        let Some(&(_, first)) = free.iter().min_by_key(|&&(_, place)| gap(place, feet) as u32) else { return };
        for (number, place) in free.into_iter().filter(|&(_, place)| gap(place, first) < GROUP_RADIUS) {
            brief.board.hostages.entry(number).and_modify(|hostage| hostage.leader = Some(own));
            self.followers.add(number, place);
        }
    }

    fn lead(&mut self, bot: &mut Situation, brief: &mut Brief) -> Transition {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.gather(bot, brief);
        }
        self.followers.catch_up(bot, |number| brief.board.hostages.get(&number).map(|hostage| hostage.place));
        if self.followers.is_empty() {
            let is_own = |hostage: &Hostage| hostage.leader == Some(bot.here.index());
            return Transition::Done(if brief.board.hostages.values().any(is_own) {
                "they do not follow"
            } else {
                "arrived"
            });
        }
        let zones = brief.atlas.with(ObjectiveKind::RescueZone).filter(|zone| !self.barred.contains(zone));
        let Some(first) = zones.clone().next() else { return Transition::Done("there is no way that they can walk") };
        // The nearest is chosen once they are gathered.
        if self.zone.is_none() && self.followers.are_gathered() {
            self.zone = bot.here.baked_underfoot().and_then(|from| brief.atlas.nearest(from, zones));
        }
        let zone = self.zone.unwrap_or(first);
        if self.followers.lead_to(bot, brief.atlas.point(zone)) == Some(Err("no route")) {
            self.barred.extend(self.zone.take());
        }
        Transition::Continue
    }
}

impl Action for Rescue {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let led = bot.with_match(|bot, state: &mut State| Some(self.lead(bot, &mut state.brief(bot.here.index())?)));
        led.flatten().unwrap_or(Transition::Done("it is on no team"))
    }
}
