//! Work on a thing: destroying it, using it, mending it and picking it up. Each returns `None` when it is over.

use super::chores::Chores;
use super::turn::Turn;
use crate::bot::actions::{Nearing, must_stoop};
use crate::bot::behaviour::{Look, Mark, Priority};
use crate::bot::catalogue::FireKind;
use crate::bot::combat::Choice;
use crate::game::ns::arms::{Arm, BLAST_MARGIN};
use crate::game::ns::unit::{Kind, Outline, Side, Unit, state};
use crate::physics::Buttons;

/// From the eyes, in units. The game allows 64 from the middle of the body.
const USE_REACH: f32 = 42.0;
/// A structure is shot from within this many units, and from within that many if it shoots back or aliens hatch under it.
const GUN_REACH: f32 = 420.0;
const WARY_REACH: f32 = 800.0;

/// What to destroy a structure with. A marine saves its rounds if the thing cannot hit back.
fn weapon_against(turn: &Turn, it: &Outline) -> Option<Choice> {
    let (distance, blast) = (it.bounds().distance(turn.me.eyes), turn.choice(Arm::Grenade).fire.blast);
    // With its reloads a rifle is no quicker than the knife, and would be empty when the defenders came.
    let saves_rounds = turn.primary().is_none_or(|arm| arm == Arm::Rifle || turn.clips(arm) < 2.0);
    let gun = turn.bot.targeting.best_gun?.0;
    Some(turn.choice(match turn.me.kind {
        Kind::Marine if turn.rounds(Arm::Grenade) > 0 && (blast * BLAST_MARGIN..500.0).contains(&distance) => {
            Arm::Grenade
        }
        Kind::Marine if distance < gun.fire.blast * BLAST_MARGIN => {
            if turn.rounds(Arm::Pistol) > 0 {
                Arm::Pistol
            } else {
                Arm::Knife
            }
        }
        Kind::Marine if saves_rounds && !it.kind.shoots() && it.kind != Kind::Hive && it.kind != Kind::Egg => {
            Arm::Knife
        }
        Kind::Gorge if turn.has_unlocked(Arm::BileBomb) => Arm::BileBomb,
        _ => return Some(gun),
    }))
}

pub(super) fn destroy(chores: &mut Chores, turn: &mut Turn, it: &Outline) -> Option<()> {
    // A new body gets its weapons a moment after it has hatched.
    let Some(weapon) = weapon_against(turn, it) else { return chores.judge(turn, 0.0, "") };
    let (me, bounds) = (turn.bot.me, it.bounds());
    let (range, is_melee) = (weapon.fire.range, weapon.fire.kind == FireKind::Melee);
    let furthest = if it.kind.shoots() || it.kind == Kind::Hive { WARY_REACH } else { GUN_REACH };
    let reach = if is_melee { range - 10.0 } else { (range * 0.6).min(furthest) };
    let Nearing::There(point) = chores.near(turn, bounds, reach)? else { return chores.begin_again() };
    turn.fire(
        Priority::Task,
        weapon,
        Mark::Point(point, if is_melee { 4.0 } else { bounds.size().min_element() / 2.0 }),
    );
    turn.bot.requests.hold(Buttons::DUCK, must_stoop(me, me.feet(), bounds, reach));
    let deed = match weapon.id {
        id if id == Arm::BileBomb.id() => "bombed a structure",
        id if id == Arm::Knife.id() => "knifed a structure",
        _ => "damaged a structure",
    };
    // A reload can take longer than a bot's patience.
    if turn.primary().is_some_and(|arm| arm.id() == weapon.id && turn.fill(arm) == Some(0.0)) {
        return chores.begin_again();
    }
    // An enemy's health is not shown, but whether blows land is plain to see.
    let result =
        turn.field.enemy(it.index).map(|&(_, hits)| hits as f32).or(turn.field.unit(it.index).map(|unit| -unit.health));
    chores.judge(turn, result?, deed)
}

pub(super) fn use_it(chores: &mut Chores, turn: &mut Turn, unit: &Unit) -> Option<()> {
    let reach = USE_REACH + (turn.bot.me.eyes().z - unit.bounds().max.z).clamp(0.0, 22.0);
    let Nearing::There(point) = chores.near(turn, unit.bounds(), reach)? else { return Some(()) };
    let is_boarding = unit.kind == Kind::Chair && unit.is_built();
    let presses = turn.bot.here.is_facing(point) && (!is_boarding || chores.is_time_to_try(turn.now));
    let requests = &mut turn.bot.requests;
    requests.look(Priority::Task, Look::At(point));
    requests.hold(Buttons::USE, presses);
    (requests.is_stationed, requests.extras.passes_for_a_person) = (true, presses && is_boarding && chores.tries > 2);
    match unit.has(state::UNBUILT) {
        true => chores.judge(turn, unit.progress, "built"),
        false => {
            chores.judge(turn, turn.me.health + turn.primary().map_or(0, |arm| turn.rounds(arm)) as f32, "resupplied")
        }
    }
}

pub(super) fn mend(chores: &mut Chores, turn: &mut Turn, unit: &Unit) -> Option<()> {
    let (arm, deed) = if turn.side == Side::Marines { (Arm::Welder, "welded") } else { (Arm::Spray, "healed") };
    let (tool, me) = (turn.choice(arm), turn.bot.me);
    let reach = tool.fire.range - 20.0;
    let point = match unit.driver {
        Some(_) if unit.bounds().distance(me.eyes()) > reach => return chores.follow(turn, unit),
        Some(_) => unit.bounds().nearest_point(me.eyes()).lerp(unit.origin, 0.5),
        None => match chores.near(turn, unit.bounds(), reach)? {
            Nearing::There(point) => point,
            _ => return Some(()),
        },
    };
    turn.fire(Priority::Task, tool, Mark::Point(point, 4.0));
    turn.bot.requests.hold(Buttons::DUCK, must_stoop(me, me.feet(), unit.bounds(), reach));
    chores.judge(turn, unit.health + unit.armour + unit.progress, deed)
}

pub(super) fn fetch(chores: &mut Chores, turn: &mut Turn, item: &Unit) -> Option<()> {
    const DROP_WEAPON: u8 = 3;
    let is_a_gun = matches!(item.kind, Kind::Shotgun | Kind::Hmg | Kind::Launcher);
    let distance = item.origin.truncate().distance(turn.me.origin.truncate());
    if is_a_gun && distance < 24.0 && turn.has_drawn(Arm::Rifle) && chores.is_time_to_try(turn.now) && chores.tries > 1
    {
        turn.bot.requests.extras.impulse = DROP_WEAPON;
    }
    chores.follow(turn, item)?;
    if distance < 48.0 { chores.judge(turn, 0.0, "") } else { Some(()) }
}
