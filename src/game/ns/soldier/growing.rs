//! What aliens grow: new bodies, upgrades and structures. Each returns `None` when it cannot go on.

use super::chores::Chores;
use super::shopping::Purchase;
use super::turn::Turn;
use crate::bot::actions::Nearing;
use crate::bot::behaviour::{Look, Priority};
use crate::game::ns::field::{least, within};
use crate::game::ns::placement::{Plot, Surveyor};
use crate::game::ns::unit::Kind;
use crate::map::Bounds;
use glam::Vec3;

/// A gorge's structure appears this far from its eyes, in units.
const PLANTING_REACH: f32 = 48.0;

/// An upgrade is taken on the spot, and a new body where there is room for it.
pub(super) fn evolve(chores: &mut Chores, turn: &mut Turn, purchase: Purchase) -> Option<()> {
    let me = turn.bot.me;
    if purchase.form.is_some_and(|form| form != Kind::Skulk) || chores.tries > 2 || chores.spot.is_some() {
        let occupants = || {
            turn.field
                .afield(turn.side)
                .chain(turn.field.structures(turn.side))
                .filter(|unit| unit.index != turn.me.index)
        };
        let is_free = |place: &&Vec3| {
            chores.refused.iter().all(|refused| refused.distance(**place) > 64.0)
                && occupants().all(|unit| unit.bounds().distance(**place + Vec3::Z * 32.0) > 72.0)
        };
        let is_safe = |place: Vec3| {
            within(turn.field.enemy_structures().chain(turn.field.enemy_players()), place, 900.0).next().is_none()
        };
        let cost = |place: &&Vec3| {
            ((**place - me.feet()) * Vec3::new(1.0, 1.0, 4.0)).length() + if is_safe(**place) { 0.0 } else { 1500.0 }
        };
        let spot = chores.spot.or_else(|| least(turn.atlas.nurseries.iter().filter(is_free), cost).copied())?;
        if chores.spot.replace(spot).is_none() {
            chores.tries = 0;
        }
        if spot.distance(me.feet()) > 20.0 {
            if matches!(turn.bot.travel(spot), Some(Err(_))) {
                chores.refuse_the_spot();
            }
            return Some(());
        }
        if chores.tries > 3 {
            chores.refuse_the_spot();
        }
    } else if turn.bot.navigator.is_mid_traversal() || me.crouched {
        return turn.assignment.map(|it| _ = turn.bot.travel(it.goal.place));
    }
    turn.bot.requests.is_stationed = true;
    turn.bot.requests.extras.impulse =
        if me.on_ground() && chores.is_time_to_try(turn.now) { purchase.impulse } else { 0 };
    Some(())
}

pub(super) fn plant(chores: &mut Chores, turn: &mut Turn, kind: Kind, place: Vec3) -> Option<()> {
    const GESTATION_RANGE: f32 = 350.0;
    let me = turn.bot.me;
    if turn.me.kind != Kind::Gorge {
        if place.distance(me.feet()) < GESTATION_RANGE || chores.spot.is_some() {
            return evolve(chores, turn, Purchase::of_form(Kind::Gorge)?);
        }
        return chores.guard(turn, place);
    }
    let has_a_site = matches!(kind, Kind::Hive | Kind::AlienTower);
    let spot = chores.spot.or(has_a_site.then_some(place)).or_else(|| {
        let (here, plot) = (turn.bot.here, Plot::new(kind, place, 120.0..480.0));
        let surveyor = Surveyor {
            graph: &here.graph,
            baked: &here.baked,
            scene: here.scene,
            field: turn.field,
            side: turn.side,
            refused: &chores.refused,
        };
        surveyor.choose(&plot, &mut turn.bot.random, |_| true)
    })?;
    chores.spot = Some(spot);
    // A hive takes up the room under it, and a tower the node, so the gorge stands back.
    let (half, reach) = match kind {
        Kind::Hive => (110.0, 200.0),
        Kind::AlienTower => (28.0, 90.0),
        _ => (22.0, PLANTING_REACH - 4.0),
    };
    match chores.approach.close_in(
        turn.bot,
        Bounds::new(spot - Vec3::new(half, half, 0.0), spot + Vec3::new(half, half, 40.0)),
        reach,
    ) {
        Nearing::There(_) => {}
        Nearing::Going => return Some(()),
        Nearing::Failed => {
            chores.refuse_the_spot();
            return None;
        }
    }
    let point = spot.with_z(me.eyes().z - 12.0);
    turn.bot.requests.look(Priority::Task, Look::At(point));
    turn.bot.requests.is_stationed = true;
    if turn.bot.here.is_facing(point) && me.velocity.length() < 20.0 && chores.is_time_to_try(turn.now) {
        turn.bot.requests.extras.impulse = kind.ware()?.impulse;
    }
    if chores.tries > 4 {
        chores.refuse_the_spot();
        return None;
    }
    Some(())
}
