//! What the commander drops for its marines: when they ask, when they are in trouble, and when there is money.

use super::screen::{Deed, Memory, Screen, US, Wish};
use super::works::Choice;
use crate::game::ns::arms::Arm;
use crate::game::ns::chat::Line;
use crate::game::ns::display::Request;
use crate::game::ns::field::{Field, nearest, within};
use crate::game::ns::placement::Plot;
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, Unit, state};
use crate::world::Driver;

/// Equipment is bought only with this much left over, in resources.
const RESERVE: f32 = 15.0;
/// A welder or mines win no fight and are lost with their bearer, so they leave enough for an upgrade.
const TOOL_RESERVE: f32 = 35.0;
/// It is dropped for marines who are this near to where it comes from, in units.
const COLLECTING_RANGE: f32 = 650.0;
const FIGHTING_RANGE: f32 = 700.0;

/// The commander saves for a wish for at most this long, in seconds.
const WISH_SECONDS: f64 = 40.0;
pub(super) const FOR_A_PERSON: &str = "a person asked";

/// What Evobot's commander answers to.
fn meaning_of(word: &str) -> Option<Kind> {
    Some(match word {
        "ammo" => Kind::Ammunition,
        "med" | "heal" | "medpack" | "health" => Kind::Medpack,
        "welder" => Kind::Welder,
        "shotgun" | "sg" | "shotty" => Kind::Shotgun,
        "mines" | "mine" => Kind::Mines,
        "gl" => Kind::Launcher,
        "hmg" => Kind::Hmg,
        "catalyst" | "catpack" | "cat" | "cats" => Kind::Catalyst,
        "pg" | "phase" | "gate" | "phasegate" => Kind::Gate,
        _ => return None,
    })
}

pub(super) fn note(memory: &mut Memory, kind: Kind, marine: usize, now: f64) {
    if memory.wishes.iter().all(|wish| (wish.kind, wish.marine) != (kind, marine)) {
        // Health that comes late is of no use.
        let patience = if kind.cost() < Kind::Welder.cost() { 2.0 } else { WISH_SECONDS };
        memory.wishes.push(Wish { kind, marine, until: now + patience });
    }
}

pub(super) fn hear(memory: &mut Memory, field: &Field, chat: &[Line], now: f64) {
    let from_marines = chat.iter().filter(|(speaker, _)| field.afield(US).any(|unit| unit.index == *speaker));
    for (kind, speaker) in from_marines.filter_map(|(speaker, words)| Some((meaning_of(words)?, *speaker))) {
        note(memory, kind, speaker, now);
    }
}

/// The structure beside which something must be dropped.
fn source_of(kind: Kind) -> Option<Kind> {
    match kind {
        Kind::Welder | Kind::Shotgun | Kind::Mines => Some(Kind::Armoury),
        Kind::Hmg | Kind::Launcher => Some(Kind::AdvancedArmoury),
        Kind::HeavyArmour | Kind::Jetpack => Some(Kind::PrototypeLab),
        _ => None,
    }
}

fn drop_for(screen: &mut Screen, memory: &Memory, kind: Kind, marine: &Unit) -> Option<Deed> {
    if !screen.offers(kind) || !screen.can_afford(kind.cost()) {
        return None;
    }
    let place = match source_of(kind) {
        Some(source) => {
            let source = nearest(screen.field.built(source), marine.origin)?.feet();
            screen.place(&Plot::new(kind, source, 70.0..270.0), memory)?
        }
        None if kind.is_structure() => screen.place(&Plot::new(kind, marine.feet(), 70.0..300.0), memory)?,
        None => marine.feet(),
    };
    Some(Deed::Drop(kind, place))
}

/// Each wish is met once at most.
pub(super) fn urgent(screen: &mut Screen, memory: &mut Memory) -> Choice {
    let (field, now) = (screen.field, screen.here.now);
    memory.wishes.retain(|wish| now < wish.until && screen.offers(wish.kind) && field.unit(wish.marine).is_some());
    for (place, wish) in memory.wishes.iter().enumerate() {
        let marine = field.unit(wish.marine)?;
        if let Some(action) = drop_for(screen, memory, wish.kind, marine) {
            memory.wishes.remove(place);
            return Some((action, if marine.driver == Some(Driver::Person) { FOR_A_PERSON } else { "a marine asked" }));
        }
    }
    if let Some(request) = Request::BY_URGENCY.into_iter().find(|&request| screen.display.has_request(request)) {
        return Some((Deed::TurnTo(request), "a marine is calling"));
    }
    let is_fighting = |unit: &&Unit| within(field.enemy_players(), unit.origin, FIGHTING_RANGE).next().is_some();
    let is_served = |kind, unit: &Unit| within(field.all_of(kind), unit.origin, 150.0).next().is_some();
    let hurt =
        field.afield(US).filter(|unit| unit.soundness() < 0.55 && !is_served(Kind::Medpack, unit)).find(is_fighting);
    if let Some(action) =
        hurt.filter(|_| screen.can_afford(6.0)).and_then(|marine| drop_for(screen, memory, Kind::Medpack, marine))
    {
        return Some((action, "a marine is hurt in a fight"));
    }
    let is_storming = |unit: &&Unit| {
        screen.strategy.assignment_of(unit.index).is_some_and(|it| it.goal.job == Job::Assault && it.seconds < 4.0)
    };
    let stormer = field.afield(US).filter(is_storming).find(|unit| !unit.has(state::BUFFED));
    let has_dropped = memory.has_lately(now, |action| matches!(action, Deed::Drop(Kind::Catalyst, _)));
    let stormer = stormer.filter(|_| !has_dropped && screen.can_afford(RESERVE))?;
    Some((drop_for(screen, memory, Kind::Catalyst, stormer)?, "a marine is at the hive"))
}

fn has(unit: &Unit, kind: Kind) -> bool {
    match kind {
        Kind::Welder => unit.carries(Arm::Welder),
        Kind::Mines => unit.carries(Arm::Mine),
        // Any better gun will do for a shotgun.
        Kind::Shotgun => !unit.carries(Arm::Rifle),
        Kind::Hmg => unit.carries(Arm::Hmg),
        Kind::Launcher => unit.carries(Arm::Launcher),
        Kind::HeavyArmour => unit.has(state::HEAVY_ARMOUR),
        _ => unit.has(state::JETPACK),
    }
}

fn could_take(unit: &Unit, kind: Kind) -> bool {
    match kind {
        Kind::Shotgun | Kind::Hmg | Kind::Launcher => !has(unit, Kind::Shotgun),
        Kind::HeavyArmour | Kind::Jetpack => !unit.has(state::HEAVY_ARMOUR | state::JETPACK),
        _ => !has(unit, kind),
    }
}

/// What must be left over after buying a piece of equipment.
fn reserve_for(kind: Kind) -> f32 {
    if matches!(kind, Kind::Welder | Kind::Mines) { TOOL_RESERVE } else { RESERVE }
}

/// The first of the playbook's equipment that the team lacks, if someone is there to pick it up.
pub(super) fn spare(screen: &mut Screen, memory: &Memory) -> Choice {
    let (field, wanted) = (screen.field, &screen.playbook.equipment);
    let lying = |kind: Kind| {
        field
            .built(Kind::Armoury)
            .chain(field.built(Kind::PrototypeLab))
            .any(|source| within(field.all_of(kind), source.origin, 400.0).next().is_some())
    };
    wanted.iter().enumerate().find_map(|(place, &kind)| {
        let count = wanted[..=place].iter().filter(|&&earlier| earlier == kind).count();
        let is_outdone =
            kind == Kind::Shotgun && screen.offers(Kind::Hmg) && screen.can_afford(Kind::Hmg.cost() + RESERVE);
        let is_mined = kind == Kind::Mines && field.all_of(Kind::Mine).count() > 2;
        if is_outdone
            || is_mined
            || !screen.can_afford(kind.cost() + reserve_for(kind))
            || lying(kind)
            || field.afield(US).filter(|unit| has(unit, kind)).count() >= count
        {
            return None;
        }
        let mut sources = field.built(source_of(kind)?);
        let taker = sources.find_map(|source| {
            within(field.afield(US), source.origin, COLLECTING_RANGE).find(|unit| could_take(unit, kind))
        })?;
        Some((drop_for(screen, memory, kind, taker)?, "there is money for equipment"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::fixture::Bench;
    use crate::game::ns::atlas::Atlas;
    use crate::game::ns::commander::camera::Camera;
    use crate::game::ns::state::State;
    use crate::game::ns::strategy::Strategy;
    use crate::game::ns::tests::recordings::{COMMANDER, opening};
    use crate::game::ns::unit::Side;
    use crate::game::recordings::replay;

    #[test]
    fn a_marine_who_asks_again_has_one_wish_and_an_alien_or_a_sentence_has_none() {
        let (field, mut memory) = (opening(), Memory::default());
        let [marine, alien] = [US, Side::Aliens].map(|side| field.afield(side).next().unwrap().index);
        let chat = [(marine, "sg"), (marine, "shotgun"), (marine, "no mines please"), (alien, "welder")];
        for now in [1.0, 2.0] {
            hear(&mut memory, &field, &chat.map(|(speaker, words)| (speaker, words.into())), now);
        }
        let wishes: Vec<_> = memory.wishes.iter().map(|wish| (wish.kind, wish.marine, wish.until)).collect();
        assert_eq!(wishes, [(Kind::Shotgun, marine, 1.0 + WISH_SECONDS)]);
    }

    #[test]
    fn a_wish_is_met_once_and_one_that_cannot_be_is_forgotten() {
        let (mut state, field, mut memory) = (State::default(), opening(), Memory::default());
        replay(&mut state, COMMANDER, 0.0..f64::INFINITY);
        let marine = field.afield(US).next().unwrap();
        let drops: Vec<_> = Bench::new().at(|_, here| {
            [Kind::HeavyArmour, Kind::Ammunition]
                .into_iter()
                .for_each(|kind| note(&mut memory, kind, marine.index, here.now));
            let mut screen = Screen {
                here,
                random: fastrand::Rng::with_seed(1),
                field: &field,
                atlas: &Atlas::default(),
                playbook: &Default::default(),
                strategy: &Strategy::new(US),
                display: state.display(2),
                camera: &Camera::new(here.baked.map),
                me: *field.commander().unwrap(),
            };
            let actions = (0..3).filter_map(|_| urgent(&mut screen, &mut memory)).map(|(action, _)| action);
            actions.filter(|action| matches!(action, Deed::Drop(..))).collect()
        });
        assert_eq!(drops, [Deed::Drop(Kind::Ammunition, marine.feet())]);
        assert!(memory.wishes.is_empty());
    }
}
