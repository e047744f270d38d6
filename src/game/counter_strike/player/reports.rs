//! What a bot tells its team: itself, the enemies and the bomb that it sees and hears, and where the bomb is not.

use super::super::board::{Bomb, Contact, Mate, Purse};
use super::super::side::Side;
use super::super::state::Brief;
use super::bomb::bomb_id;
use crate::bot::actions::in_slot;
use crate::bot::behaviour::Situation;
use crate::bot::catalogue::FireKind;
use crate::map::ObjectiveKind;
use crate::world::ObjectKind;
use glam::Vec3;

/// A side that has no belief gathers at a place once two enemies have been this near to it, in units, within so many seconds.
const ALARM_DISTANCE: f32 = 1000.0;
const ALARM_SECONDS: f64 = 8.0;
/// A gun that is handed out for a kill has come by this long after it, in seconds.
const PROMOTION_SECONDS: f64 = 1.0;
/// An enemy who is first seen at less than this speed was lying in wait, in units a second.
const STILL_SPEED: f32 = 150.0;
/// No player has more, unless a plugin gives it.
const FULL_HEALTH: f32 = 100.0;
/// A bomb beeps this often, in seconds, and is heard this far off at its quietest, in units.
const BEEP_SECONDS: f64 = 1.5;
const EARSHOT: f32 = 420.0;

#[derive(Default)]
pub(super) struct Reports {
    /// The site that it is within earshot of, and since when.
    listening: Option<(usize, f64)>,
    /// What it carried before its last kill, and when that was.
    carried: u32,
    last_kill: Option<f64>,
}

fn tell_of_itself(bot: &Situation, brief: &mut Brief, has_shopped: bool) {
    let (feet, money, known) = (bot.me.feet(), brief.display.money, &mut brief.board.mates[brief.player]);
    // Until it has bought anything, the round's pay may still be on its way.
    let now = Purse { money, has_a_gun: in_slot(bot, 1).is_some() };
    let purse = known.and_then(|mate| mate.purse).filter(|purse| purse.money >= money).or(Some(now));
    let (cell, forward) = (bot.tactics.and_then(|map| map.cells.at(feet)), bot.me.view.forward());
    *known = Some(Mate {
        time: bot.now,
        feet,
        cell,
        forward,
        is_blind: bot.knowledge.is_blind(bot.now),
        money,
        purse,
        has_shopped,
    });
}

fn tell_of_enemies(bot: &Situation, brief: &mut Brief) {
    let (enemies, now, atlas) = (&bot.knowledge.enemies, bot.now, brief.atlas);
    for (enemy, seen) in enemies.in_sight(now).filter(|(_, seen)| seen.velocity.length() < STILL_SPEED) {
        if brief.board.contacts.get(enemy).is_some_and(Option::is_none) && brief.round.planted_at.is_none() {
            brief.playbook.note_haunt(seen.origin);
        }
    }
    let heard = enemies.heard(now).map(|(enemy, ping)| (enemy, ping.place, ping.time, f64::MIN));
    let seen = enemies.in_sight(now).map(|(enemy, seen)| (enemy, seen.origin, seen.time, seen.time));
    for (enemy, place, time, seen_at) in heard.chain(seen) {
        let Some(known) = brief.board.contacts.get_mut(enemy) else { continue };
        // A sound does not correct what is in sight.
        if known.is_none_or(|old| old.time < time && (seen_at == time || time - old.seen_at > 0.5)) {
            *known = Some(Contact { place, time, seen_at: known.map_or(seen_at, |old| old.seen_at.max(seen_at)) });
        }
    }
    let living = brief.enemies().fold(0_u64, |living, enemy| living | 1 << enemy);
    (0..)
        .zip(brief.board.contacts.iter_mut())
        .filter(|(enemy, _)| living & 1 << enemy == 0)
        .for_each(|(_, it)| *it = None);
    if let Some(aim) = atlas.aim_of(brief.side.other()).filter(|_| brief.board.belief.is_none()) {
        let contacts = || brief.board.fresh_contacts(ALARM_SECONDS, now);
        let is_attacked =
            |&place: &usize| contacts().filter(|it| it.place.distance(atlas.point(place)) < ALARM_DISTANCE).count() > 1;
        brief.board.alarm = atlas.with(aim).find(is_attacked).or(brief.board.alarm);
    }
}

impl Reports {
    /// Notes the signs of the server's mode that only a bot's own hands show.
    fn tell_of_the_mode(&mut self, bot: &Situation, brief: &mut Brief) {
        let (hud, kill) = (&bot.knowledge.hud, brief.display.killed_at.filter(|&then| self.last_kill != Some(then)));
        brief.signs.has_claws |= bot.here.health > FULL_HEALTH
            && hud.carried_weapons().count() == 1
            && bot.targeting.best_gun.is_some_and(|(it, _)| it.fire.kind == FireKind::Melee);
        if kill.is_none_or(|then| bot.now - then > PROMOTION_SECONDS) {
            let old = std::mem::replace(&mut self.carried, hud.carried);
            let guns = || bot.catalogue.weapons_in_slot(1) | bot.catalogue.weapons_in_slot(2);
            let is_exchanged = || [old & !hud.carried, hud.carried & !old].iter().all(|changed| changed & guns() != 0);
            if kill.is_some() {
                brief.signs.note_kill(is_exchanged());
            }
            self.last_kill = brief.display.killed_at;
        }
    }

    /// Call when the bot has looked about.
    pub fn make(&mut self, bot: &Situation, brief: &mut Brief, has_shopped: bool) {
        tell_of_itself(bot, brief, has_shopped);
        tell_of_enemies(bot, brief);
        self.tell_of_the_mode(bot, brief);
        let (objects, feet) = (&bot.knowledge.objects, bot.me.feet());
        let seen = |kind| objects.of_kind(kind).next().map(|sighting| sighting.object.origin);
        let sees_its_place = |place: Vec3| {
            place.distance(feet) < EARSHOT
                && bot.here.scene.has_line_of_fire(bot.me.eyes(), place + Vec3::Z * 8.0)
                && bot.here.is_facing(place)
        };
        let dropped = bomb_id(bot).and_then(|id| seen(ObjectKind::Weapon(id)));
        brief.board.bomb = match (brief.round.planted_at, brief.board.bomb, seen(ObjectKind::Bomb), objects.beep) {
            (Some(_), _, Some(place), _) => Bomb::Found(place),
            (_, known, ..) if brief.side == Side::Terrorists => known,
            (None, Bomb::Dropped(place), ..) if dropped.is_none() && sees_its_place(place) => Bomb::Unknown,
            (None, known, ..) => dropped.map_or(known, Bomb::Dropped),
            (_, Bomb::Found(place), ..) => Bomb::Found(place),
            // The nearer the ear, the truer the place.
            (_, Bomb::Heard(place, range), _, beep) if beep.is_none_or(|(_, new)| new.distance(feet) > range * 0.6) => {
                Bomb::Heard(place, range)
            }
            (_, _, _, Some((_, place))) => Bomb::Heard(place, place.distance(feet)),
            _ => Bomb::Unknown,
        };
        let is_searching = brief.round.planted_at.is_some() && brief.board.bomb == Bomb::Unknown;
        let mut sites = brief
            .atlas
            .with(ObjectiveKind::BombSite)
            .filter(|site| is_searching && !brief.board.cleared.contains(site));
        let site = sites.find(|&site| brief.atlas.point(site).distance(feet) < EARSHOT);
        drop(sites);
        self.listening = site.map(|site| self.listening.filter(|&(old, _)| old == site).unwrap_or((site, bot.now)));
        if let Some((site, _)) = self.listening.filter(|&(_, since)| bot.now - since > BEEP_SECONDS) {
            brief.board.cleared.push(site);
        }
    }
}
