//! The flashes, bombs, flags and guns on the floor that a bot has seen or heard.

use super::sight::Sight;
use crate::world::{Object, ObjectKind, Site, Snapshot};
use glam::Vec3;

/// Something so small is not made out from further off, in units.
const NOTICE_DISTANCE: f32 = 900.0;
/// One is looked for this far above its origin, in units. A planted bomb is solid to a height of 8, and would hide less.
const HEIGHT: f32 = 9.0;
/// The same two for a flag or a control point, which is as tall as a player, and glows.
const BANNER_DISTANCE: f32 = 2000.0;
const BANNER_HEIGHT: f32 = 40.0;
/// A flash has gone off by this long after it was first seen, in seconds.
const FLASH_SECONDS: f64 = 1.4;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sighting {
    /// As it was last seen.
    pub object: Object,
    pub first_seen: f64,
    /// Of anything but a flag or a control point, when it was last seen to have moved.
    pub last_seen: f64,
}

fn is_a_banner(object: &Object) -> bool {
    matches!(object.kind, ObjectKind::Flag(_) | ObjectKind::ControlPoint(_))
}

#[derive(Default)]
pub(crate) struct Objects {
    pub seen: Vec<Sighting>,
    pub sites: Vec<Site>,
    /// When the bot last heard a bomb, and where that seemed to be.
    pub beep: Option<(f64, Vec3)>,
    last_beep: f64,
}

impl Objects {
    pub fn of_kind(&self, kind: ObjectKind) -> impl Iterator<Item = &Sighting> {
        self.seen.iter().filter(move |sighting| sighting.object.kind == kind)
    }

    pub(super) fn forget(&mut self, now: f64) {
        self.seen.clear();
        (self.beep, self.last_beep) = (None, now);
    }

    /// What lies still is looked for only when there is `time_to_spare`. One is forgotten once its place is seen empty.
    pub(super) fn look(&mut self, snapshot: &Snapshot, sight: &Sight, eyes: Vec3, time_to_spare: bool) {
        let now = snapshot.now;
        self.sites.clone_from(&snapshot.sites);
        let sees = |object: &Object| {
            let (range, height) =
                if is_a_banner(object) { (BANNER_DISTANCE, BANNER_HEIGHT) } else { (NOTICE_DISTANCE, HEIGHT) };
            object.origin.distance(eyes) < range && sight.sees_point(object.origin + Vec3::Z * height)
        };
        self.seen.retain(|Sighting { object: old, first_seen, .. }| {
            let is_there = |new: &Object| (new.index, new.kind, new.origin) == (old.index, old.kind, old.origin);
            match old.kind {
                ObjectKind::Flash => now - first_seen < FLASH_SECONDS,
                _ => snapshot.objects.iter().any(is_there) || !sees(old),
            }
        });
        for &object in &snapshot.objects {
            let is_wanted = match object.kind {
                ObjectKind::Flash | ObjectKind::Bomb | ObjectKind::Flag(_) | ObjectKind::ControlPoint(_) => true,
                ObjectKind::Weapon(_) | ObjectKind::Kit => time_to_spare,
                ObjectKind::Smoke | ObjectKind::Follower => false,
            };
            let known =
                self.seen.iter().position(|it| (it.object.index, it.object.kind) == (object.index, object.kind));
            let is_news =
                is_a_banner(&object) || known.is_none_or(|known| self.seen[known].object.origin != object.origin);
            match known {
                _ if !(is_wanted && is_news && sees(&object)) => {}
                Some(known) => (self.seen[known].object, self.seen[known].last_seen) = (object, now),
                None => self.seen.push(Sighting { object, first_seen: now, last_seen: now }),
            }
        }
    }

    pub(super) fn listen(&mut self, snapshot: &Snapshot, ears: Vec3, random: &mut fastrand::Rng) {
        if let Some(beep) = snapshot.last_beep.filter(|beep| beep.time > self.last_beep) {
            self.last_beep = beep.time;
            self.beep = beep.noise.heard_at(ears, random).map(|place| (beep.time, place)).or(self.beep);
        }
    }
}
