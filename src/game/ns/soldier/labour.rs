//! Work on a thing: destroying it, using it, mending it and picking it up.

use super::Mind;
use super::approach::{Nearing, must_stoop};
use super::marine_fight::BLAST_RANGE;
use super::turn::{Act, Mark, Turn};
use crate::game::ns::arms::Arm;
use crate::game::ns::unit::{Kind, Side, Unit, state};
use crate::physics::Buttons;

/// From the eyes, in units. The game allows 64 from the middle of the body.
const USE_REACH: f32 = 42.0;

/// What to destroy a structure with. A marine saves its rounds if the thing cannot hit back.
fn arm_against(turn: &Turn, unit: &Unit) -> Arm {
    let usual = super::hands::usual_arm(turn);
    let distance = unit.bounds().distance(turn.me.eyes);
    let is_short = turn.primary().is_none_or(|arm| turn.rounds(arm) < arm.traits().clip * 2);
    match turn.me.kind {
        Kind::Marine if turn.rounds(Arm::Grenade) > 0 && (BLAST_RANGE..500.0).contains(&distance) => Arm::Grenade,
        Kind::Marine if usual == Arm::Launcher && distance < BLAST_RANGE && turn.rounds(Arm::Pistol) > 0 => Arm::Pistol,
        Kind::Marine if is_short && !unit.kind.shoots() && unit.kind != Kind::Hive && unit.kind != Kind::Egg => {
            Arm::Knife
        }
        Kind::Gorge if turn.display.is_enabled(Arm::BileBomb) => Arm::BileBomb,
        _ => usual,
    }
}

impl Mind {
    pub(super) fn destroy(&mut self, turn: &mut Turn, unit: &Unit) -> Option<Act> {
        let arm = arm_against(turn, unit);
        let range = arm.traits().range;
        let reach = if range < 100.0 {
            range - 10.0
        } else {
            (range * 0.6).min(if unit.kind.shoots() { 800.0 } else { 420.0 })
        };
        match self.close_in(turn, unit.bounds(), reach) {
            Nearing::There(point) => {
                let radius = unit.bounds().size().min_element() / 2.0;
                let act = Act::staying(self.legs.halt(turn))
                    .firing(arm, Mark::Point(point, if range < 100.0 { 4.0 } else { radius }))
                    .holding(Buttons::DUCK, must_stoop(turn.cx.me, turn.cx.me.feet(), unit.bounds(), reach));
                let deed = match arm {
                    Arm::BileBomb => "bombed a structure",
                    Arm::Knife => "knifed a structure",
                    _ => "damaged a structure",
                };
                // An enemy's health is not shown, but that blows do not land is plain to see.
                self.chores.is_fruitful(turn, -unit.health, deed).then_some(act)
            }
            Nearing::Going(act) => {
                self.chores.result = None;
                Some(act)
            }
            Nearing::Failed => None,
        }
    }

    pub(super) fn use_it(&mut self, turn: &mut Turn, unit: &Unit) -> Option<Act> {
        let reach = USE_REACH + (turn.cx.me.eyes().z - unit.bounds().max.z).clamp(0.0, 22.0);
        let point = match self.close_in(turn, unit.bounds(), reach) {
            Nearing::There(point) => point,
            Nearing::Going(act) => return Some(act),
            Nearing::Failed => return None,
        };
        let is_boarding = unit.kind == Kind::Chair && unit.is_built();
        let (result, deed) = match unit.has(state::UNBUILT) {
            true => (unit.progress, "built"),
            false => (turn.me.health + turn.primary().map_or(0, |arm| turn.rounds(arm)) as f32, "resupplied"),
        };
        let is_fruitful = self.chores.is_fruitful(turn, result, deed);
        let presses = turn.is_facing(point) && (!is_boarding || self.chores.is_time_to_try(turn.now()));
        let mut act =
            Act::staying(self.legs.halt(turn)).watching(Mark::Point(point, 0.0)).holding(Buttons::USE, presses);
        act.extras.passes_for_a_person = presses && is_boarding && self.chores.tries > 2;
        is_fruitful.then_some(act)
    }

    pub(super) fn mend(&mut self, turn: &mut Turn, unit: &Unit) -> Option<Act> {
        let arm = if turn.side == Side::Marines { Arm::Welder } else { Arm::Spray };
        let reach = arm.traits().range - 20.0;
        let point = match unit.driver {
            Some(_) if unit.bounds().distance(turn.cx.me.eyes()) > reach => {
                return Some(self.pursue(turn, unit.feet()))
                    .filter(|(outcome, _)| !matches!(outcome, Some(Err(_))))
                    .map(|(_, act)| act);
            }
            Some(_) => unit.origin,
            None => match self.close_in(turn, unit.bounds(), reach) {
                Nearing::There(point) => point,
                Nearing::Going(act) => return Some(act),
                Nearing::Failed => return None,
            },
        };
        let deed = if arm == Arm::Welder { "welded" } else { "healed" };
        let is_fruitful = self.chores.is_fruitful(turn, unit.health + unit.armour + unit.progress, deed);
        let stoops = must_stoop(turn.cx.me, turn.cx.me.feet(), unit.bounds(), reach);
        is_fruitful.then(|| {
            Act::staying(self.legs.halt(turn)).firing(arm, Mark::Point(point, 4.0)).holding(Buttons::DUCK, stoops)
        })
    }

    pub(super) fn fetch(&mut self, turn: &mut Turn, item: &Unit) -> Option<Act> {
        const DROP_WEAPON: u8 = 3;
        let is_a_gun = matches!(item.kind, Kind::Shotgun | Kind::Hmg | Kind::Launcher);
        let distance = item.origin.truncate().distance(turn.me.origin.truncate());
        let (outcome, mut act) = self.pursue(turn, item.feet());
        if is_a_gun
            && distance < 24.0
            && turn.display.has_drawn(Arm::Rifle)
            && self.chores.is_time_to_try(turn.now())
            && self.chores.tries > 1
        {
            act.extras.impulse = DROP_WEAPON;
        }
        let is_hopeless = matches!(outcome, Some(Err(_))) || distance < 48.0 && !self.chores.is_fruitful(turn, 0.0, "");
        (!is_hopeless).then_some(act)
    }
}
