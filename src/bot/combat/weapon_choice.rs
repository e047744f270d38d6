//! Which weapon, and which way of firing it, should end a fight soonest.

use crate::bot::catalogue::{Catalogue, Class, FireKind, FireMode, Trigger};
use crate::bot::perception::{Hud, Weapon};
use crate::bot::persona::Skill;

/// What an enemy is taken to withstand.
const ENEMY_HEALTH: f32 = 110.0;
/// Half the width and half the height of a body, in units.
const TARGET_HALF_SIZE: [f32; 2] = [12.0, 28.0];
const HEAD_HALF_SIZE: f32 = 6.0;
/// How fast an enemy strays from where it was expected, in units a second.
const STRAYING_SPEED: f32 = 130.0;
/// Another weapon must be better by this much, in seconds.
const LOYALTY_SECONDS: f32 = 0.15;
/// A favourite weapon seems this much quicker than it is, and one that the bot is told to use, always quickest.
const FAVOURITE_SHARE: f32 = 0.85;
const ORDERED_SECONDS: f32 = 1e4;
/// What it costs to run dry in the middle of a fight, in seconds.
const RUNNING_DRY_SECONDS: f32 = 2.0;
/// A scope narrows the view, which is worth it only this far off, in units.
const MIN_ZOOM_DISTANCE: f32 = 700.0;
/// The share of the error in aim that is left through a scope.
pub(crate) const ZOOMED_ERROR_SHARE: f32 = 0.6;
/// The share of its straying that an enemy keeps from a missile that is guided.
const GUIDED_STRAYING_SHARE: f32 = 0.3;
/// Nobody stands still to be hit.
const MELEE_RELUCTANCE_SECONDS: f32 = 2.0;
/// The share of fights that begin with no warning, and so with no charge ready.
const UNFORESEEN_SHARE: f32 = 0.6;
/// A gun with less spread than this hits what it is pointed at.
const EXACT_DEGREES: f32 = 0.5;
const USUAL_BURST: u32 = 4;
const HOMING_HIT_CHANCE: f32 = 0.5;
/// Both come nearer while a shot is on its way, in units.
const BLAST_MARGIN: f32 = 40.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Choice {
    /// The weapon's id.
    pub id: usize,
    pub fire: FireMode,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Engagement {
    pub distance: f32,
    /// What is left of the distance by the time that the fight is decided.
    pub closest: f32,
    pub gravity: f32,
    /// With nobody in sight, there is time to draw and to reload.
    pub is_urgent: bool,
    pub is_under_water: bool,
    /// Whether a blast or a stray missile could hurt a team-mate.
    pub must_be_exact: bool,
    /// Whether a missile would burst on something near, and whether a charged shot would leave the bot on its floor.
    pub is_hemmed_in: bool,
    pub has_room_for_recoil: bool,
    /// How many enemies a blast at the target would catch.
    pub crowd: usize,
    pub draw_seconds: f32,
    pub head_factor: f32,
    /// Until the weapon in hand can fire again, and for how long it has been charging, in seconds.
    pub cooldown: f32,
    pub charged: f32,
}

/// How many shots there are in the weapon now, and in all.
pub(super) fn shots_left(hud: &Hud, weapon: &Weapon, fire: &FireMode) -> (u32, u32) {
    let Some(pouch) = weapon.pouches[fire.pouch].filter(|_| fire.uses > 0) else { return (u32::MAX, u32::MAX) };
    let clip = weapon.clip.filter(|_| fire.pouch == 0);
    (clip.unwrap_or(hud.count(pouch)) / fire.uses, (clip.unwrap_or(0) + hud.count(pouch)) / fire.uses)
}

fn flight_seconds(fire: &FireMode, distance: f32) -> f32 {
    if matches!(fire.kind, FireKind::Missile | FireKind::Homing) { distance / fire.speed } else { 0.0 }
}

/// The share of its damage that a shot does, on average. `head_factor` is what a hit to the head multiplies it by.
fn yield_of(fire: &FireMode, distance: f32, skill: &Skill, head_factor: f32) -> f32 {
    if fire.kind == FireKind::Homing {
        return HOMING_HIT_CHANCE;
    }
    let hand = skill.aim_error * if fire.trigger == Trigger::Zoom { ZOOMED_ERROR_SHARE } else { 1.0 };
    let unguided = if fire.trigger == Trigger::Laser { GUIDED_STRAYING_SHARE } else { 1.0 };
    let straying = STRAYING_SPEED * (skill.tracking_lag + flight_seconds(fire, distance) * unguided);
    let scatter = distance * hand.hypot(fire.spread_when(0.0, USUAL_BURST)).to_radians();
    let splash = if fire.kind == FireKind::Missile { fire.blast * 0.3 } else { 0.0 };
    let within = |half: f32, error: f32| (half + splash) / (half + splash).hypot(error * 1.1);
    let [width, height] = TARGET_HALF_SIZE;
    let hits = |width: f32, height: f32| within(width, scatter.hypot(straying)) * within(height, scatter * 0.6);
    // The head is counted on only where one exact shot to it ends the fight, and one to the body does not.
    let is_exact = fire.kind == FireKind::Bullet && fire.spread < EXACT_DEGREES && fire.scatter.recovery == 0.0;
    let is_for_heads = is_exact && (fire.damage..fire.damage * head_factor).contains(&ENEMY_HEALTH);
    let heads = if is_for_heads { (head_factor - 1.0) * hits(HEAD_HALF_SIZE, HEAD_HALF_SIZE) } else { 0.0 };
    hits(width, height) * if splash > 0.0 { 0.7 } else { 1.0 } + heads
}

impl Engagement {
    fn allows(&self, class: &Class, fire: &FireMode) -> bool {
        let is_risky = fire.blast > 0.0 && self.distance < fire.blast + BLAST_MARGIN
            || fire.kind == FireKind::Missile && fire.blast > 0.0 && self.is_hemmed_in
            || fire.kind == FireKind::Charge && !self.has_room_for_recoil && self.charged == 0.0
            || self.must_be_exact && (fire.blast > 0.0 || matches!(fire.kind, FireKind::Homing | FireKind::Charge));
        let is_needless_zoom = fire.trigger == Trigger::Zoom
            && self.distance < MIN_ZOOM_DISTANCE
            && class.fires().iter().any(|plain| plain.trigger == Trigger::First && plain.damage >= fire.damage);
        let is_in_range = fire.kind == FireKind::Melee
            || self.closest < fire.range && self.distance * fire.gravity * self.gravity < fire.speed.powi(2) * 0.7;
        fire.is_gun()
            && (fire.works_under_water || !self.is_under_water)
            && is_in_range
            && !is_risky
            && !is_needless_zoom
    }

    /// About how long it would take to kill.
    fn seconds_with(&self, hud: &Hud, weapon: &Weapon, class: &Class, fire: &FireMode, skill: &Skill) -> Option<f32> {
        let is_charging = fire.kind == FireKind::Charge && self.charged > 0.0;
        let (loaded, total) = if is_charging { (1, 2) } else { shots_left(hud, weapon, fire) };
        if total == 0 || !self.allows(class, fire) {
            return None;
        }
        let victims = if fire.kind == FireKind::Missile && fire.blast > 0.0 { self.crowd as f32 } else { 1.0 };
        let damage = fire.damage_at(self.closest).min(ENEMY_HEALTH * 1.4)
            * yield_of(fire, self.closest, skill, self.head_factor);
        let shots = (ENEMY_HEALTH / (damage * victims)).max(1.0);
        let mut seconds = (shots - 1.0) * fire.interval + flight_seconds(fire, self.distance);
        seconds += (1.0 - total as f32 / shots).max(0.0) * RUNNING_DRY_SECONDS;
        seconds += match fire.kind {
            // The enemy does not wait to be reached.
            FireKind::Melee => MELEE_RELUCTANCE_SECONDS + (self.closest - fire.range).max(0.0) / 20.0,
            FireKind::Charge if !self.is_urgent => fire.interval * ENEMY_HEALTH / fire.damage * UNFORESEEN_SHARE,
            FireKind::Charge => (fire.interval * ENEMY_HEALTH / fire.damage - self.charged).max(0.0),
            _ => 0.0,
        };
        let is_drawn = hud.has_drawn(weapon.id);
        if self.is_urgent {
            seconds += (1.0 - loaded as f32 / shots).max(0.0)
                * if total > loaded { class.reload - fire.interval * loaded.min(1) as f32 } else { 0.0 }.max(0.0);
            seconds += if is_drawn { self.cooldown } else { self.draw_seconds };
        }
        Some(seconds + if is_drawn { 0.0 } else { LOYALTY_SECONDS }).filter(|seconds| seconds.is_finite())
    }

    pub fn choose(&self, catalogue: &Catalogue, hud: &Hud, skill: &Skill, unwanted: Option<usize>) -> Option<Choice> {
        let mut best: Option<(f32, Choice)> = None;
        for weapon in hud.carried_weapons().filter(|weapon| Some(weapon.id) != unwanted) {
            let class = catalogue.class_or_unknown(&weapon.class);
            for fire in class.fires() {
                let seconds = self.seconds_with(hud, weapon, class, fire, skill).map(|seconds| match 1 << weapon.id {
                    bit if hud.taste.ordered & bit != 0 => seconds - ORDERED_SECONDS,
                    bit if hud.taste.favourite & bit != 0 => seconds * FAVOURITE_SHARE,
                    _ => seconds,
                });
                if let Some(seconds) = seconds.filter(|&seconds| best.is_none_or(|(least, _)| seconds < least)) {
                    best = Some((seconds, Choice { id: weapon.id, fire: *fire }));
                }
            }
        }
        best.map(|(_, choice)| choice)
    }
}

/// The carried weapons that have a shot left, in each way of firing them.
pub(crate) fn usable<'a>(catalogue: &'a Catalogue, hud: &'a Hud) -> impl Iterator<Item = (Choice, &'a Class)> {
    hud.carried_weapons().flat_map(move |weapon| {
        let class = catalogue.class_or_unknown(&weapon.class);
        let loaded = class.fires().iter().filter(move |fire| shots_left(hud, weapon, fire).1 > 0);
        loaded.map(move |&fire| (Choice { id: weapon.id, fire }, class))
    })
}

/// The distance at which a way of firing is at its best.
pub(crate) fn favoured_distance(fire: &FireMode) -> f32 {
    const NEAREST: f32 = 120.0;
    const FURTHEST: f32 = 550.0;
    match fire.kind {
        FireKind::Melee => 0.0,
        FireKind::Missile if fire.blast > 0.0 => fire.blast + 220.0,
        FireKind::Missile | FireKind::Homing => 200.0,
        _ => (TARGET_HALF_SIZE[0] * 0.5 / fire.spread.to_radians().max(1e-3))
            .clamp(NEAREST, FURTHEST)
            .min(fire.range / 2.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::fixture::half_life;
    use crate::bot::perception::Pouch;
    use crate::bot::persona::Skills;

    /// With each weapon's class, its clip and its spare rounds. A pistol is drawn.
    fn chosen(weapons: &[(&str, Option<u32>, u32)], bot: Engagement) -> (String, Trigger) {
        let mut hud = Hud::default();
        for (id, &(name, clip, spare)) in [("9mmhandgun", Some(17), 68)].iter().chain(weapons).enumerate() {
            let (class, pouches) = (format!("weapon_{name}"), [Some(Pouch { kind: id, capacity: 250 }), None]);
            hud.learn(Weapon { id, command: class.clone(), class, pouches, clip });
            hud.set_ammunition(id, spare);
            hud.carried |= 1 << id;
        }
        hud.set_drawn(0);
        let skill = Skills::default().named_or_usual("normal");
        let choice = bot.choose(&half_life(), &hud, &skill, None).unwrap();
        (hud.with_id(choice.id).unwrap().class.replace("weapon_", ""), choice.fire.trigger)
    }

    fn at(distance: f32) -> Engagement {
        Engagement {
            distance,
            closest: distance,
            gravity: 800.0,
            is_urgent: true,
            is_under_water: false,
            must_be_exact: false,
            is_hemmed_in: false,
            has_room_for_recoil: true,
            crowd: 1,
            draw_seconds: 0.5,
            head_factor: 3.0,
            cooldown: 0.0,
            charged: 0.0,
        }
    }

    #[test]
    fn the_range_chooses_the_weapon_and_its_fire() {
        let (shotgun, crossbow) = (("shotgun", Some(8), 12), ("crossbow", Some(5), 5));
        assert_eq!(chosen(&[], at(80.0)), ("9mmhandgun".into(), Trigger::Second));
        assert_eq!(chosen(&[], at(300.0)), ("9mmhandgun".into(), Trigger::First));
        assert_eq!(chosen(&[shotgun], at(80.0)), ("shotgun".into(), Trigger::Second));
        assert_eq!(chosen(&[shotgun, crossbow], at(1200.0)), ("crossbow".into(), Trigger::Zoom));
    }

    #[test]
    fn a_lobbed_shot_carries_further_in_low_gravity() {
        let catalogue = half_life();
        let class = catalogue.class_or_unknown("weapon_9mmar");
        let lob = class.fires().iter().find(|fire| fire.gravity > 0.0).unwrap();
        let reaches = |gravity| Engagement { gravity, ..at(lob.range * 0.9) }.allows(class, lob);
        assert_eq!([100.0, 8000.0].map(reaches), [true, false]);
    }

    #[test]
    fn a_crowd_is_worth_a_grenade_and_one_enemy_is_not() {
        let (catalogue, mut hud) = (half_life(), Hud::default());
        let pouches = [0, 1].map(|kind| Some(Pouch { kind, capacity: 250 }));
        hud.learn(Weapon { id: 0, command: String::new(), class: "weapon_9mmar".into(), pouches, clip: Some(50) });
        hud.set_ammunition(1, 2);
        hud.carried = 1;
        let skill = Skills::default().named_or_usual("expert");
        let trigger =
            |crowd| Engagement { crowd, ..at(400.0) }.choose(&catalogue, &hud, &skill, None).unwrap().fire.trigger;
        assert_eq!([1, 2].map(trigger), [Trigger::First, Trigger::Second]);
    }

    #[test]
    fn what_is_empty_or_unsafe_or_wet_is_passed_over() {
        let (rocket, egon) = (("rpg", Some(1), 4), ("egon", None, 50));
        assert_eq!(chosen(&[rocket], at(600.0)).0, "rpg");
        assert_eq!(chosen(&[rocket], at(200.0)).0, "9mmhandgun");
        assert_eq!(chosen(&[rocket], Engagement { is_hemmed_in: true, ..at(600.0) }).0, "9mmhandgun");
        assert_eq!(chosen(&[egon], at(400.0)).0, "egon");
        assert_eq!(chosen(&[egon], Engagement { is_under_water: true, ..at(400.0) }).0, "9mmhandgun");
        assert_eq!(chosen(&[("egon", None, 0)], at(400.0)).0, "9mmhandgun");
    }
}
