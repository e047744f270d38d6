//! What to do with no enemy to go after: fetch, recharge, lay a mine or roam.

use super::behaviour::Behaviour;
use super::fighter::Fighter;
use super::ordnance::Use;
use super::supplies::{Needs, Pick};
use crate::bot::{Bot, Outlook};
use crate::movement::Context;
use glam::Vec3;

/// An item with this much appeal is fetched even under fire.
pub(super) const PRESSING_APPEAL: f32 = 7.0;
/// How often the choice of item is reconsidered, and how long a bot roams before it thinks of items again.
const SHOPPING_SECONDS: f64 = 1.0;
const ROAMING_SECONDS: f64 = 4.0;
const MINE_SECONDS: f64 = 1.0;

impl Fighter {
    /// With no enemy to go after.
    pub(super) fn go_about(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) {
        let behaviour = self.activity.behaviour;
        if let Behaviour::Recharge { site: index, since } = behaviour {
            let site = &outlook.around.sites[index];
            let class = self.rulebook.class_or_unknown(&site.class);
            let is_in_time = cx.now - since < f64::from(class.seconds_to_drain()) + 2.0;
            if site.is_stocked && is_in_time && self.needs(cx, outlook).worth_of(&site.class, class).0 > 0.0 {
                return;
            }
            self.supplies.note_taken(&self.rulebook, &outlook.around.sites, index, cx.now);
        }
        if matches!(behaviour, Behaviour::Loot(_) | Behaviour::Retreat(_)) {
            return;
        }
        let is_calm = self.target.is_none() && self.lead.is_none_or(|lead| cx.now - lead.time > 2.0);
        if is_calm && cx.now >= self.deliberation.next_mine {
            self.deliberation.next_mine = cx.now + MINE_SECONDS;
            if let Some(mine) = Use::mine(cx, outlook, &self.rulebook, &self.hazards) {
                self.deliberation.next_mine = cx.now + MINE_SECONDS * 15.0;
                return self.start_using(bot, outlook, mine, "the way is narrow");
            }
        }
        let pick = self.shop(cx, outlook, None);
        if let Some((id, place)) =
            self.deliberation.loot.take().filter(|_| pick.is_none_or(|pick| pick.appeal < PRESSING_APPEAL))
        {
            self.deliberation.last_loot = Some(id);
            return self.take_up(bot, Behaviour::Loot(place), "a dropped weapon", "it is near");
        }
        match (pick, behaviour) {
            (Some(pick), _) => self.collect(bot, outlook, pick),
            (None, Behaviour::Roam(_)) => {}
            (None, _) => {
                if let Some(place) = self.wandering.destination(cx, outlook) {
                    self.deliberation.next_shopping = cx.now + ROAMING_SECONDS;
                    self.take_up(bot, Behaviour::Roam(place), "", "needs nothing that is near");
                }
            }
        }
    }

    /// The item to fetch. The one that the bot is making for stays its choice while it is still there and wanted.
    pub(super) fn shop(&mut self, cx: &mut Context, outlook: Outlook, threat: Option<Vec3>) -> Option<Pick> {
        let needs = self.needs(cx, outlook);
        let is_on_the_way =
            |pick: &Pick| matches!(self.activity.behaviour, Behaviour::Collect(site) if site == pick.site);
        let old = self.deliberation.pick.filter(|pick| {
            let site = &outlook.around.sites[pick.site];
            let (name, seconds) =
                (self.rulebook.true_name(&site.class), site.spot.point.distance(cx.me.origin) / cx.graph.speed);
            self.supplies.expects(pick.site, cx.now + f64::from(seconds))
                && needs.worth_of(name, self.rulebook.class_or_unknown(name)).0 > 0.0
        });
        let has_lost_its_pick = old.is_none() && self.deliberation.pick.is_some();
        if !has_lost_its_pick && (cx.now < self.deliberation.next_shopping || !cx.me.on_ground()) {
            return old;
        }
        let new = self.supplies.choose(cx, outlook, &needs, threat);
        // A change of mind wastes the way that has been come.
        let is_no_better = |old: &Pick| new.is_none_or(|new| new.site != old.site && new.appeal < old.appeal * 1.5);
        self.deliberation.pick = old.filter(|old| is_on_the_way(old) && is_no_better(old)).or(new);
        self.deliberation.next_shopping = cx.now + SHOPPING_SECONDS;
        self.deliberation.pick
    }

    pub(super) fn collect(&mut self, bot: &mut Bot, outlook: Outlook, pick: Pick) {
        self.take_up(bot, Behaviour::Collect(pick.site), &outlook.around.sites[pick.site].class, pick.reason);
    }

    fn needs<'a>(&'a self, cx: &Context, outlook: Outlook<'a>) -> Needs<'a> {
        let (health, has_long_jump, firepower) = (cx.health, cx.me.has_long_jump, self.deliberation.firepower);
        Needs { rulebook: &self.rulebook, hud: outlook.hud, health, has_long_jump, firepower }
    }
}
