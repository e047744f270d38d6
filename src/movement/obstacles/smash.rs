//! Breaking things with the melee weapon, and noticing when that does no good.

use crate::map::{Bounds, Owner};
use crate::movement::operating::{Tool, shoot};
use crate::movement::{Context, Intent, TICK_SECONDS};
use crate::physics::{Buttons, Player};
use glam::Vec3;

/// A crowbar reaches 32 units from the eyes, and a little further for a near miss.
const MELEE_REACH: f32 = 40.0;
/// Enough to draw the weapon and land a few blows, in seconds.
const FUTILE_SECONDS: f32 = 2.5;
/// After a longer break than this, the bot begins again.
const BREAK_SECONDS: f64 = 0.5;
const FACING_COSINE: f32 = 0.9;

/// Aiming a little inside the box keeps the blow off the frame around it.
fn weak_point(me: &Player, bounds: Bounds) -> Vec3 {
    bounds.grown(-(bounds.size() / 2.0).min(Vec3::new(6.0, 6.0, 3.0))).nearest_point(me.eyes())
}

/// Adds to `intent` the aim, the crouch and the blows that break something.
pub fn smash(me: &Player, bounds: Bounds, intent: Intent) -> Intent {
    let is_low = me.on_ground() && bounds.max.z < me.feet().z + 40.0;
    let blow = if bounds.distance(me.eyes()) < MELEE_REACH + 16.0 { Buttons::ATTACK } else { Buttons::empty() };
    intent.aiming(me, weak_point(me, bounds), blow).pressing(Buttons::DUCK, is_low || me.crouched && !me.on_ground())
}

#[derive(Default)]
pub struct Smasher {
    /// What is being hit, its health, and for how many seconds of facing it that has not changed.
    target: Option<(Owner, f32, f32)>,
    last_blow: f64,
    /// What took no damage, and is left alone from then on.
    unbreakable: Vec<Owner>,
    /// Whether the last blow did damage, which is progress though the bot stands still.
    pub has_made_headway: bool,
}

impl Smasher {
    pub fn has_given_up_on(&self, owner: Owner) -> bool {
        self.unbreakable.contains(&owner)
    }

    /// Walks up to something and hits it, or shoots it from where the bot is. `None` once it is gone, or has shown that it takes no damage.
    pub fn attack(&mut self, cx: &Context, owner: Owner, tool: Tool) -> Option<Intent> {
        let bounds = cx
            .world
            .scene
            .solids
            .iter()
            .find(|solid| solid.owner == owner)
            .filter(|_| !self.has_given_up_on(owner))?
            .bounds();
        let (me, health) = (cx.me, cx.world.health_of(owner));
        // Time that the bot has spent on something else does not count.
        let has_kept_at_it = cx.now - std::mem::replace(&mut self.last_blow, cx.now) < BREAK_SECONDS;
        let unchanged = self.target.filter(|&(old, had, _)| has_kept_at_it && (old, had) == (owner, health));
        self.has_made_headway = self.target.is_some_and(|(old, had, _)| old == owner && health < had);
        let offset = if tool == Tool::Gun { bounds.centre() } else { weak_point(me, bounds) } - me.eyes();
        let is_facing = me.view.forward().dot(offset.normalize_or_zero()) > FACING_COSINE;
        let (.., seconds) = self.target.insert(unchanged.unwrap_or((owner, health, 0.0)));
        *seconds += if is_facing { TICK_SECONDS } else { 0.0 };
        if *seconds > FUTILE_SECONDS {
            // A bot may just have no gun, or no line of fire.
            self.unbreakable.extend((tool == Tool::Melee).then_some(owner));
            self.target = None;
            return None;
        } else if tool == Tool::Gun {
            return Some(shoot(me, bounds, *seconds));
        }
        let is_near = offset.length() < MELEE_REACH * 0.7 || offset.truncate().length() < 3.0;
        Some(smash(me, bounds, if is_near { Intent::default() } else { Intent::arriving(me, me.eyes() + offset) }))
    }
}
