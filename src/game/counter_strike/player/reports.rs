//! What a bot tells its team: the enemies and the bomb that it sees and hears, and where the bomb is not.

use super::super::board::{Bomb, Contact};
use super::super::side::Side;
use super::super::state::Brief;
use super::bomb::bomb_id;
use crate::bot::behaviour::Situation;
use crate::map::ObjectiveKind;
use crate::world::ObjectKind;
use glam::Vec3;

/// An enemy this near to a place is making for it, in seconds of the way.
const THREAT_SECONDS: f32 = 7.0;
/// Defenders gather at a place once this many enemies, or all that are left, have been near it within so many seconds.
const ALARMING_COUNT: usize = 3;
const ALARM_SECONDS: f64 = 8.0;
/// A contact is told again once it has moved this far, in units.
const NEWS_DISTANCE: f32 = 200.0;
/// A bomb beeps this often, in seconds, and is heard this far off at its quietest, in units.
const BEEP_SECONDS: f64 = 1.5;
const EARSHOT: f32 = 420.0;

#[derive(Default)]
pub(super) struct Reports {
    /// The site that it is within earshot of, and since when.
    listening: Option<(usize, f64)>,
}

fn tell_of_enemies(bot: &Situation, brief: &mut Brief) {
    let (enemies, now, atlas) = (&bot.knowledge.enemies, bot.now, brief.atlas);
    let heard = enemies.heard(now).map(|(enemy, ping)| (enemy, ping.place, ping.time));
    for (enemy, place, time) in heard.chain(enemies.in_sight(now).map(|(enemy, seen)| (enemy, seen.origin, seen.time)))
    {
        let Some(known) = brief.board.contacts.get_mut(enemy).filter(|it| it.is_none_or(|it| it.time < time)) else {
            continue;
        };
        let threatened = || {
            let spot = bot.here.floor_under(place)?;
            atlas
                .nearest(spot, atlas.with(atlas.aim_of(brief.side.other())?))
                .filter(|&it| atlas.seconds(spot, it) < THREAT_SECONDS)
        };
        *known = match *known {
            Some(old) if old.place.distance(place) < NEWS_DISTANCE => Some(Contact { time, ..old }),
            _ => Some(Contact { place, time, near: threatened() }),
        };
    }
    let living = brief.round.living(brief.side.other()).fold(0_u64, |living, enemy| living | 1 << enemy);
    brief
        .board
        .contacts
        .iter_mut()
        .enumerate()
        .filter(|(enemy, _)| living & 1 << enemy == 0)
        .for_each(|(_, it)| *it = None);
    let count =
        |&place: &usize| brief.board.fresh_contacts(ALARM_SECONDS, now).filter(|it| it.near == Some(place)).count();
    let alarming = (living.count_ones() as usize).div_ceil(2).clamp(1, ALARMING_COUNT);
    brief.board.alarm =
        (0..atlas.places.len()).max_by_key(count).filter(|it| count(it) >= alarming).or(brief.board.alarm);
}

impl Reports {
    /// Call when the bot has looked about.
    pub fn make(&mut self, bot: &Situation, brief: &mut Brief) {
        tell_of_enemies(bot, brief);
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
        let site = sites.find(|&site| brief.atlas.places[site].point().distance(feet) < EARSHOT / 2.0);
        drop(sites);
        self.listening = site.map(|site| self.listening.filter(|&(old, _)| old == site).unwrap_or((site, bot.now)));
        if let Some((site, _)) = self.listening.filter(|&(_, since)| bot.now - since > BEEP_SECONDS) {
            brief.board.cleared.push(site);
        }
    }
}
