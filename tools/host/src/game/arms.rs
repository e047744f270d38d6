//! One gun for everyone, which is enough to tell what a bot sees, when it fires, and what it hits.

use super::Game;
use crate::notices::Notice;
use glam::Vec3;
use metamod_ffi::Field;
use surefoot::bot::RELOAD;
use surefoot::map::{Hull, Owner};
use surefoot::physics::{Buttons, Player};

pub(super) const GUN_ID: i32 = 2;
const AMMUNITION_KIND: i32 = 1;
const CLIP: i32 = 17;
const MOST_SPARE: i32 = 250;
const SHOT_SECONDS: f64 = 0.3;
const RELOAD_SECONDS: f64 = 1.5;
const RANGE: f32 = 8192.0;

/// What players spawn with.
#[derive(Debug, Clone)]
pub struct Gun {
    /// `None` for a mod that never says what weapons it has.
    pub class: Option<&'static str>,
    pub damage: f32,
    /// In its clip and beside it.
    pub rounds: i32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    /// By the game's clock, which starts at zero.
    pub time: f64,
    /// The index of the player that it hit.
    pub hit: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Arms {
    clip: i32,
    spare: i32,
    ready_at: f64,
}

impl Game {
    pub fn hand_out(&mut self, gun: Gun) {
        self.gun = Some(gun);
        (0..self.people.len()).for_each(|index| self.arm(index));
    }

    pub(super) fn arm(&mut self, index: usize) {
        let (Some(gun), Some(Some(person))) = (&self.gun, self.people.get_mut(index)) else { return };
        let clip = gun.rounds.min(CLIP);
        (person.arms, person.has_changed) = (Some(Arms { clip, spare: gun.rounds - clip, ready_at: 0.0 }), true);
        if let Some(class) = gun.class {
            let numbers = [AMMUNITION_KIND, MOST_SPARE, -1, -1, 1, 0, GUN_ID, 0].map(Field::Whole);
            let fields = [Field::Text(class.into())].into_iter().chain(numbers).collect();
            self.notices.push(Notice::Message { name: c"WeaponList", to: index, fields });
        }
        self.tell_of_the_gun(index);
    }

    fn tell_of_the_gun(&mut self, to: usize) {
        let Some(Arms { clip, spare, .. }) = self.person(to).and_then(|person| person.arms) else { return };
        let message = |name, numbers: &[i32]| Notice::Message {
            name,
            to,
            fields: numbers.iter().copied().map(Field::Whole).collect(),
        };
        self.notices.extend([message(c"CurWeapon", &[1, GUN_ID, clip]), message(c"AmmoX", &[AMMUNITION_KIND, spare])]);
    }

    /// Call with everyone else in the scene. Either fire does the same.
    pub(super) fn work_the_gun(&mut self, index: usize, body: &Player, buttons: Buttons) {
        let now = self.now;
        let arms = self.people[index].as_mut().and_then(|person| person.arms.as_mut());
        let Some(arms) = arms.filter(|arms| now >= arms.ready_at) else { return };
        let pulls = buttons.intersects(Buttons::ATTACK | surefoot::bot::SECOND_FIRE);
        if pulls && arms.clip > 0 {
            (arms.clip, arms.ready_at) = (arms.clip - 1, now + SHOT_SECONDS);
            self.fire(index, body.eyes(), body.view.forward());
        } else if !pulls && (buttons.contains(RELOAD) || arms.clip == 0) && arms.spare.min(CLIP - arms.clip) > 0 {
            let moved = arms.spare.min(CLIP - arms.clip);
            *arms = Arms { clip: arms.clip + moved, spare: arms.spare - moved, ready_at: now + RELOAD_SECONDS };
        } else {
            return;
        }
        self.tell_of_the_gun(index);
    }

    fn fire(&mut self, by: usize, eyes: Vec3, direction: Vec3) {
        let trace = self.scene.trace(Hull::Point, eyes, eyes + direction * RANGE);
        let hit = if let Some(Owner::Player(victim)) = trace.hit { Some(victim) } else { None };
        if let Some((machine, gun)) = trace.hit.and_then(|owner| self.machine_of(owner)).zip(self.gun.as_ref()) {
            self.damage_machine(machine, gun.damage);
        }
        self.shots.push(Shot { time: self.now, hit });
        self.notices.push(Notice::WeaponFired(by));
        if let Some((to, damage)) = hit.zip(self.gun.as_ref().map(|gun| gun.damage)).filter(|&(_, damage)| damage > 0.0)
        {
            self.hurt_by(by, to, damage);
            let fields =
                [0, damage as i32, 0].map(Field::Whole).into_iter().chain(eyes.to_array().map(Field::Coordinate));
            self.notices.push(Notice::Message { name: c"Damage", to, fields: fields.collect() });
        }
    }
}
