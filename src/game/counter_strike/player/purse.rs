//! A team's money: whether it buys or saves in a round, and a gun for a friend who cannot pay for one.

use super::super::buying::ware;
use super::super::state::Brief;
use crate::bot::actions::in_slot;
use crate::bot::behaviour::{Look, Priority, Situation};
use crate::world::HEAD;

/// What armour and rounds cost, about.
const KIT_MONEY: u32 = 810;
/// A gun is thrown to a friend within this many units, who keeps an eye on the giver for so many seconds.
const GIFT_DISTANCE: f32 = 450.0;
const GIFT_SECONDS: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spending {
    /// Each goes by its own money.
    Apart,
    /// All spend what they have, or all keep what the next round needs.
    Buy,
    Save,
}

/// The team buys if more than half of it will have a gun, counting those that the rich can give.
pub(super) fn spending(bot: &Situation, brief: &Brief) -> Spending {
    // The losers are likely to have pistols.
    if brief.round.winner == Some(brief.side) {
        return Spending::Buy;
    }
    let guns = brief.conditions.buying.of(brief.side).guns.iter().filter_map(|gun| ware(bot.catalogue, gun));
    let Some(price) = guns.map(|(_, gun)| gun.price.max(1)).min().filter(|_| bot.tactics.is_some()) else {
        return Spending::Apart;
    };
    let purses = || brief.friends().filter_map(|friend| brief.board.mates[friend]?.purse);
    let guns: u32 = purses().map(|it| u32::from(it.has_a_gun) + it.money.saturating_sub(KIT_MONEY) / price).sum();
    if guns as usize * 2 > purses().count() { Spending::Buy } else { Spending::Save }
}

/// The friend whom the bot could hand its gun to, and buy another.
pub(super) fn friend_in_need(bot: &Situation, brief: &Brief) -> Option<usize> {
    let (_, own) = in_slot(bot, 1).filter(|_| bot.tactics.is_some() && brief.variant.has_objectives())?;
    let guns = bot.catalogue.weapons_in_slot(1);
    let is_in_need = |&friend: &usize| {
        let is_near = |feet: glam::Vec3| {
            feet.distance(bot.me.feet()) < GIFT_DISTANCE && bot.here.scene.has_line_of_fire(bot.me.eyes(), feet + HEAD)
        };
        let is_too_poor = |money: u32| money < own.price + KIT_MONEY;
        bot.knowledge.ally_carries(friend).is_some_and(|carried| carried & guns == 0)
            && brief.board.mates[friend].is_none_or(|mate| mate.has_shopped && is_too_poor(mate.money))
            && brief.round.key_player(super::super::side::Side::CounterTerrorists) != Some(friend)
            && !brief.board.gifts.contains_key(&friend)
            && bot.knowledge.ally(friend).is_some_and(is_near)
    };
    brief.friends().find(is_in_need).filter(|_| brief.display.money >= own.price + KIT_MONEY / 4)
}

/// Turns to a friend, and throws the gun. Returns whether that is over.
pub(super) fn give(bot: &mut Situation, brief: &mut Brief, friend: usize) -> bool {
    let Some((feet, (gun, _))) = bot.knowledge.ally(friend).zip(in_slot(bot, 1)) else { return true };
    let (command, is_facing) = (format!("drop {}", gun.command), bot.here.is_facing(feet + HEAD));
    brief.board.gifts.insert(friend, (bot.me.feet(), bot.now + GIFT_SECONDS));
    bot.requests.look(Priority::Task, Look::At(feet + HEAD));
    if is_facing {
        bot.requests.client_command = Some(command);
        bot.report("gave a friend a gun");
    }
    is_facing
}

/// Looks towards a friend who is throwing the bot a gun. Returns whether there is one.
pub(super) fn awaits_a_gift(bot: &mut Situation, brief: &Brief) -> bool {
    let gift = brief.board.gifts.get(&brief.player).filter(|&&(_, until)| bot.now < until && in_slot(bot, 1).is_none());
    gift.inspect(|&&(giver, _)| bot.requests.look(Priority::Task, Look::At(giver))).is_some()
}
