//! Reads the messages that the game sends a bot into its `Hud`. One of another shape than Half-Life's is ignored.

use super::senses::vector;
use crate::bot::{Hud, Pouch, Weapon};
use metamod_ffi::Field::{Coordinate, Text, Whole};
use metamod_ffi::Message;

pub(super) const OVERHEARD: &[&str] = &["WeaponList", "CurWeapon", "AmmoX", "Damage"];

/// A byte, in which -1 stands for none.
fn byte(value: i32) -> Option<u8> {
    Some(value as u8).filter(|&byte| byte != u8::MAX)
}

fn pouch(kind: i32, capacity: i32) -> Option<Pouch> {
    Some(Pouch { kind: byte(kind)?.into(), capacity: u32::from(capacity as u8) })
}

pub(super) fn read(hud: &mut Hud, message: &Message) {
    match (message.name, message.fields.as_slice()) {
        (
            "WeaponList",
            [Text(name), Whole(first), Whole(room), Whole(second), Whole(more_room), _, _, Whole(id), ..],
        ) => {
            let pouches = [pouch(*first, *room), pouch(*second, *more_room)];
            hud.learn(Weapon {
                id: *id as usize,
                command: name.clone(),
                class: name.to_lowercase(),
                pouches,
                clip: None,
            });
        }
        ("CurWeapon", &[Whole(state), Whole(id), Whole(clip), ..]) => {
            hud.set_clip(id as usize, byte(clip).map(u32::from));
            if state != 0 {
                hud.set_drawn(id as usize);
            }
        }
        ("AmmoX", &[Whole(kind), Whole(count), ..]) => hud.set_ammunition(kind as usize, count.max(0) as u32),
        ("Damage", &[Whole(to_armour), Whole(to_health), _, Coordinate(x), Coordinate(y), Coordinate(z), ..]) => {
            // The world, which deals the harm of a fall, is at the origin.
            let has_a_source = (to_armour > 0 || to_health > 0) && [x, y, z] != [0.0; 3];
            hud.hit_from = has_a_source.then(|| vector([x, y, z]));
        }
        _ => {}
    }
}
