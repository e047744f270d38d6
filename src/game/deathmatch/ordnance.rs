//! Grenades, satchels, snarks and tripmines: each is drawn, pointed, used once, and put away.

use super::hazards::Hazards;
use super::rulebook::{Fire, Kind, Rulebook};
use crate::bot::Flight;
use crate::bot::{Hud, Outlook, SECOND_FIRE, Weapon};
use crate::map::{Hull, Owner};
use crate::movement::Context;
use crate::physics::{Buttons, View};
use glam::Vec3;

/// A use that has not begun by now is given up, and one that has, by twice that, in seconds.
const PATIENCE_SECONDS: f64 = 1.8;
/// A grenade is held for this long after its pin is pulled, in seconds, so that it bursts soon after it lands.
const COOKING_SECONDS: std::ops::RangeInclusive<f32> = 0.55..=1.0;
const CLICK_SECONDS: f64 = 0.25;
const LINED_UP_COSINE: f32 = 0.996;
/// A satchel or a snark is thrown at a place that is this far off, in units.
const TOSSING_DISTANCES: std::ops::Range<f32> = 350.0..650.0;
/// A mine is laid across a way that is no wider than this, and this far from any other.
const WIDEST_PASSAGE: f32 = 220.0;
const MINE_SPACING: f32 = 500.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Use {
    /// The weapon's id.
    pub id: usize,
    pub kind: Kind,
    /// Where to look. `None` if that does not matter.
    pub direction: Option<Vec3>,
    button: Buttons,
    /// How long the button is held.
    hold_seconds: f64,
    rounds: u32,
    began: f64,
    pressed_at: Option<f64>,
}

fn carried<'a>(rulebook: &'a Rulebook, hud: &'a Hud, kind: Kind) -> Option<(&'a Weapon, &'a Fire)> {
    hud.carried_weapons()
        .find_map(|weapon| Some((weapon, rulebook.class(&weapon.class)?.fires.iter().find(|fire| fire.kind == kind)?)))
}

/// Whether something that hurts whoever comes along may be left about.
fn may_set_traps(cx: &Context, outlook: Outlook) -> bool {
    !outlook.around.has_friendly_fire || outlook.around.figures[cx.index].team.is_none()
}

impl Use {
    fn new(cx: &Context, hud: &Hud, (weapon, fire): (&Weapon, &Fire), direction: Option<Vec3>) -> Self {
        Self {
            id: weapon.id,
            kind: fire.kind,
            direction,
            button: Buttons::ATTACK,
            hold_seconds: CLICK_SECONDS,
            rounds: hud.rounds(weapon),
            began: cx.now,
            pressed_at: None,
        }
    }

    /// A grenade for the floor at `place`, if one can get there, and land far enough from the bot and its friends.
    pub fn grenade(cx: &Context, outlook: Outlook, rulebook: &Rulebook, place: Vec3) -> Option<Self> {
        let (weapon, fire) =
            carried(rulebook, outlook.hud, Kind::Grenade).filter(|(weapon, _)| outlook.hud.rounds(weapon) > 0)?;
        let eyes = cx.me.eyes();
        let (view, flight) = Flight::thrown(eyes, place, fire.speed, cx.graph.rules.gravity * fire.gravity)?;
        let landing = flight.landing(&cx.world.scene);
        let early = has_open_air_to(cx, flight.at(flight.seconds / 3.0));
        let spares_friends =
            outlook.around.allies_of(cx.index).all(|ally| ally.origin.distance(place) > fire.blast * 2.5);
        let is_worth_it =
            early && landing.distance(place) < fire.blast * 0.4 && landing.distance(eyes) > fire.blast * 1.7;
        let cooking = (fire.interval - flight.seconds).clamp(*COOKING_SECONDS.start(), *COOKING_SECONDS.end());
        (is_worth_it && spares_friends).then(|| Self {
            hold_seconds: f64::from(cooking),
            ..Self::new(cx, outlook.hud, (weapon, fire), Some(view.forward()))
        })
    }

    /// A snark or a satchel, sent on ahead towards `place`.
    pub fn toss(cx: &Context, outlook: Outlook, rulebook: &Rulebook, hazards: &Hazards, place: Vec3) -> Option<Self> {
        let (hud, eyes) = (outlook.hud, cx.me.eyes());
        let kinds = [Kind::Pest, Kind::Satchel].into_iter().filter(|&kind| match kind {
            Kind::Satchel => hazards.own_satchels(cx.index).next().is_none(),
            _ => outlook.around.figures[cx.index].team.is_none(),
        });
        let chosen =
            kinds.filter_map(|kind| carried(rulebook, hud, kind)).find(|(weapon, _)| hud.rounds(weapon) > 0)?;
        let is_open = TOSSING_DISTANCES.contains(&place.distance(eyes))
            && place.z < eyes.z
            && has_open_air_to(cx, eyes.move_towards(place, TOSSING_DISTANCES.start * 0.7));
        (is_open && may_set_traps(cx, outlook)).then(|| Self::new(cx, hud, chosen, Some(place - eyes)))
    }

    /// A tripmine on the wall beside the bot, if its beam would span a passage at the height of the eyes.
    pub fn mine(cx: &Context, outlook: Outlook, rulebook: &Rulebook, hazards: &Hazards) -> Option<Self> {
        let (weapon, fire) =
            carried(rulebook, outlook.hud, Kind::Mine).filter(|(weapon, _)| outlook.hud.rounds(weapon) > 0)?;
        let (me, eyes, scene) = (cx.me, cx.me.eyes(), &cx.world.scene);
        let is_free = hazards.mines().all(|mine| mine.origin.distance(eyes) > MINE_SPACING);
        if !is_free || !me.on_ground() || me.crouched || !may_set_traps(cx, outlook) {
            return None;
        }
        [me.view.right(), -me.view.right()].into_iter().find_map(|side| {
            let wall = scene.trace(Hull::Point, eyes, eyes + side * fire.range * 0.6);
            let is_flat = wall.hit == Some(Owner::Fixed) && wall.normal.dot(side) < -0.9 && wall.normal.z.abs() < 0.01;
            let is_passage =
                || !scene.has_line_of_fire(wall.end + wall.normal, wall.end + wall.normal * WIDEST_PASSAGE);
            (is_flat && is_passage()).then(|| Self::new(cx, outlook.hud, (weapon, fire), Some(-wall.normal)))
        })
    }

    /// Sets off the bot's satchels. Versions of the game differ over which `button` does that.
    pub fn detonation(cx: &Context, outlook: Outlook, rulebook: &Rulebook, uses_first_fire: bool) -> Option<Self> {
        let button = if uses_first_fire { Buttons::ATTACK } else { SECOND_FIRE };
        Some(Self { button, ..Self::new(cx, outlook.hud, carried(rulebook, outlook.hud, Kind::Satchel)?, None) })
    }

    pub fn is_detonation(&self) -> bool {
        self.direction.is_none()
    }

    /// Whether it is too late to think better of it. A grenade that is put away with its pin out stays armed.
    pub fn is_committed(&self) -> bool {
        self.pressed_at.is_some()
    }

    /// What to press, or `None` when it is over.
    pub fn step(&mut self, cx: &Context, hud: &Hud, is_drawn: bool, view: View) -> Option<Buttons> {
        let is_spent = hud.with_id(self.id).is_none_or(|weapon| hud.rounds(weapon) < self.rounds);
        let Some(pressed_at) = self.pressed_at else {
            let is_lined_up =
                self.direction.is_none_or(|wanted| view.forward().dot(wanted.normalize()) > LINED_UP_COSINE);
            self.pressed_at = (is_drawn && is_lined_up).then_some(cx.now);
            return (cx.now - self.began < PATIENCE_SECONDS).then_some(Buttons::empty());
        };
        let held = cx.now - pressed_at;
        let is_over =
            is_spent || held > if self.kind == Kind::Grenade { PATIENCE_SECONDS * 2.0 } else { self.hold_seconds };
        (!is_over).then_some(if held < self.hold_seconds { self.button } else { Buttons::empty() })
    }
}

/// Whether something could fly from the eyes to a point with room to spare, as no throw is exact.
fn has_open_air_to(cx: &Context, point: Vec3) -> bool {
    cx.world.scene.trace(Hull::Crouched, cx.me.origin.lerp(cx.me.eyes(), 0.5), point).is_clear()
}
