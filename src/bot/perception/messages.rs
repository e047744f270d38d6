//! Reads the messages that the game sends a bot into its `Hud`. One of an unknown shape is ignored.

use super::fade::Fade;
use super::hud::{Hud, Pouch, Weapon};
use glam::Vec3;
use metamod_ffi::Field::{self, Coordinate, Text, Whole};

/// The bits of the first field of `CurWeapon`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WeaponStates {
    pub drawn: i32,
    pub enabled: i32,
}

/// A byte, in which -1 stands for none.
fn byte(value: i32) -> Option<u8> {
    Some(value as u8).filter(|&byte| byte != u8::MAX)
}

fn pouch(kind: i32, capacity: i32) -> Option<Pouch> {
    Some(Pouch { kind: byte(kind)?.into(), capacity: u32::from(capacity as u8) })
}

pub(crate) fn read_message(hud: &mut Hud, name: &str, fields: &[Field], states: WeaponStates, now: f64) {
    match (name, fields) {
        (
            "WeaponList",
            [Text(name), Whole(first), Whole(room), Whole(second), Whole(more_room), _, _, Whole(id), ..],
        ) => {
            let pouches = [pouch(*first, *room), pouch(*second, *more_room)];
            hud.learn(Weapon {
                id: hud.dialect.id(*id),
                command: name.clone(),
                class: name.to_lowercase(),
                pouches,
                clip: None,
            });
        }
        ("CurWeapon", &[Whole(state), Whole(id), Whole(clip), ..]) => {
            let id = hud.dialect.id(id);
            hud.set_clip(id, byte(clip).filter(|_| !hud.dialect.has_no_clips).map(u32::from));
            hud.set_enabled(id, state & states.enabled != 0);
            if state & states.drawn != 0 { hud.set_drawn(id) } else { hud.set_put_away(id) }
        }
        (
            "ScreenFade",
            &[Whole(duration), Whole(hold), Whole(flags), Whole(red), Whole(green), Whole(blue), Whole(alpha)],
        ) => {
            hud.fade = Some(Fade::new([duration, hold, flags, red, green, blue, alpha], now));
        }
        ("AmmoX", &[Whole(kind), Whole(count), ..]) => hud.set_ammunition(kind as usize, count.max(0) as u32),
        ("Damage", &[Whole(to_armour), Whole(to_health), _, Coordinate(x), Coordinate(y), Coordinate(z), ..]) => {
            // The world, which deals the harm of a fall, is at the origin.
            let has_a_source = (to_armour > 0 || to_health > 0) && [x, y, z] != [0.0; 3];
            hud.hit_from =
                Some(Vec3::new(x, y, z)).filter(|from| has_a_source && from.abs().cmplt(Vec3::splat(1e6)).all());
        }
        (_, &[Whole(bits), ..]) if hud.dialect.lists_what_is_carried(name) => hud.announced = Some(bits as u32),
        _ => {}
    }
}
