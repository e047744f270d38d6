//! What to do with no enemy to go after: fetch, recharge, lay a mine or roam.

use super::memory::{Memory, PRESSING_APPEAL, collect};
use crate::bot::actions::{GoTo, Recharge, Retreat, Roam};
use crate::bot::behaviour::{Above, Situation, Start, Transition};

/// A bot that sets out to roam thinks of items again this long after it last did, in seconds.
const ROAMING_SECONDS: f64 = 4.0;
/// Nobody has been about for this long before a mine is laid, in seconds.
const CALM_SECONDS: f64 = 2.0;

pub(super) fn go_about(memory: &mut Memory, bot: &mut Situation, above: Above) -> Transition {
    if above.has::<Recharge>() || above.has::<GoTo>() || above.has::<Retreat>() {
        return Transition::Continue;
    }
    let (now, targeting) = (bot.now, bot.targeting);
    let is_calm = targeting.target.is_none() && targeting.lead.is_none_or(|lead| now - lead.time > CALM_SECONDS);
    if let Some(mine) = (is_calm || targeting.best_gun.is_none()).then(|| memory.ordnance.lay_a_mine(bot)).flatten() {
        return Transition::ChangeTo(mine);
    }
    let pick = memory.shop(bot, above, None);
    if pick.is_none_or(|pick| pick.appeal < PRESSING_APPEAL)
        && let Some(place) = bot.knowledge.items.take_loot(now)
        && bot.here.is_safe_to_go_to(bot.reach, place)
    {
        return Transition::ChangeTo(Start::new(GoTo::place(place), "collecting", "a dropped weapon", "it is near"));
    }
    match pick {
        Some(pick) => collect(bot, above, pick),
        None if above.has::<Roam>() => Transition::Continue,
        None => {
            memory.roam = memory.roam.or_else(|| Roam::somewhere_new(bot));
            memory.shopping.rest(ROAMING_SECONDS);
            let roam = |roam| Transition::ChangeTo(Start::new(roam, "roaming", "", "needs nothing that is near"));
            memory.roam.map_or(Transition::Continue, roam)
        }
    }
}
