//! What a bot keeps in mind between reviews.

use super::supplies::Pick;
use crate::bot::{Bot, Sight, Surroundings, Thing};
use crate::movement::Context;
use glam::Vec3;

const FRESH_BOXES: usize = 32;
const LOOT_DISTANCE: f32 = 450.0;

#[derive(Default)]
pub(super) struct Deliberation {
    pub firepower: f32,
    pub pick: Option<Pick>,
    pub next_choice_of_weapon: f64,
    pub next_shopping: f64,
    pub next_throw: f64,
    pub next_mine: f64,
    pub satchel_laid_at: f64,
    pub has_tried_to_detonate: bool,
    pub next_change_of_course: f64,
    pub resolved_until: f64,
    pub last_had_a_target: f64,
    pub no_pursuit_until: f64,
    pub no_room_until: f64,
    /// The id of the last box that was made for, and where one is that has not been.
    pub last_loot: Option<u64>,
    pub loot: Option<(u64, Vec3)>,
}

impl Deliberation {
    pub fn look_for_loot(&mut self, cx: &Context, around: &Surroundings, sight: &Sight) {
        let is_near = |thing: &&Thing| {
            let offset = thing.origin - cx.me.feet();
            offset.length_squared() < LOOT_DISTANCE.powi(2) && offset.z.abs() < 48.0 && thing.velocity == Vec3::ZERO
        };
        // An old box is likely to lie out of everyone's reach.
        let fresh = around.loot.iter().rev().take(FRESH_BOXES).take_while(|thing| Some(thing.id) > self.last_loot);
        let newest = fresh.into_iter().find(is_near).filter(|thing| sight.sees_point(thing.origin + Vec3::Z * 8.0));
        self.loot = newest.map(|thing| (thing.id, thing.origin));
    }

    pub fn note_no_room(&mut self, now: f64) {
        (self.no_room_until, self.resolved_until) = (now + 1.5, now);
    }

    pub fn call_off_pursuit(&mut self, bot: &mut Bot, enemy: usize, now: f64) {
        bot.enemies.give_up_on(enemy);
        self.no_pursuit_until = now + 3.0;
    }

    /// Whether an enemy is so near that a step towards it needs no path.
    pub fn is_within_a_lunge(cx: &Context, enemy: Vec3) -> bool {
        let offset = enemy - cx.me.origin;
        offset.truncate().length() < 80.0 && offset.z.abs() < 40.0
    }
}
