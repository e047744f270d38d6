//! The rules, on messages that ReGameDLL sent.

use super::super::board::Bomb;
use super::super::side::Side::{CounterTerrorists, Terrorists};
use super::super::{State, Variant};
use crate::game::recordings::replay;
use glam::Vec3;

/// Three a side on de_aztec, with all that the planter and the defuser were sent.
const BOMB_ROUND: &str = include_str!("../../../../tests/data/cstrike/bomb_round.jsonl");
const PLANTER: usize = 3;
const DEFUSER: usize = 6;
/// As the first player saw them: a rescue on cs_italy, a plugin that brings the dead back, and one that makes zombies.
const HOSTAGE_ROUND: &str = include_str!("../../../../tests/data/cstrike/hostage_round.jsonl");
const RESPAWNS: &str = include_str!("../../../../tests/data/cstrike/respawns.jsonl");
const OUTBREAK: &str = include_str!("../../../../tests/data/cstrike/outbreak.jsonl");

fn after(log: &str, seconds: f64) -> State {
    let mut state = State::default();
    replay(&mut state, log, 0.0..seconds);
    state
}

#[test]
fn a_screen_shows_money_a_kit_a_buy_zone_and_a_site() {
    let shown = |seconds, player| *after(BOMB_ROUND, seconds).brief(player).unwrap().display;
    let [shopping, gone] = [18.0, 30.0].map(|seconds| shown(seconds, DEFUSER));
    assert_eq!((shopping.money, shopping.has_a_kit, shopping.is_in_a_buy_zone), (25, true, true));
    assert!(!gone.is_in_a_buy_zone);
    assert_eq!([41.0, 42.0, 47.0].map(|seconds| shown(seconds, PLANTER).is_on_a_site), [false, true, false]);
    // The first try at defusing was broken off.
    assert_eq!([67.0, 68.0, 70.0].map(|now| shown(now, DEFUSER).bar(now).is_some()), [true, false, true]);
}

#[test]
fn both_sides_learn_that_the_bomb_is_planted_and_only_one_where() {
    let before = after(BOMB_ROUND, 40.0).brief(PLANTER).unwrap().round.clone();
    assert_eq!((before.key_player(Terrorists), before.ends_at.round()), (Some(PLANTER), 139.0));

    let mut state = after(BOMB_ROUND, 50.0);
    let known = [PLANTER, DEFUSER].map(|it| state.brief(it).map(|it| (it.round.planted_at, it.board.bomb)).unwrap());
    let place = Vec3::new(-2004.366, 976.513, -187.969);
    assert_eq!(known, [(Some(45.97), Bomb::Found(place)), (Some(45.97), Bomb::Unknown)]);
}

#[test]
fn a_round_is_won_and_the_next_begins_afresh() {
    let [won, next] = [75.0, 80.0].map(|seconds| after(BOMB_ROUND, seconds).brief(DEFUSER).unwrap().round.clone());
    assert_eq!((won.is_over, won.winner, won.planted_at), (true, Some(CounterTerrorists), None));
    assert_eq!([&won, &next].map(|it| (it.living(Terrorists).count(), it.is_over)), [(0, true), (3, false)]);
    assert_eq!(after(BOMB_ROUND, 80.0).brief(PLANTER).unwrap().board.bomb, Bomb::Unknown);
}

#[test]
fn hostages_are_followed_on_the_radar_until_they_are_rescued() {
    let on_the_move = |seconds| {
        let mut state = after(HOSTAGE_ROUND, seconds);
        state.brief(1).unwrap().board.hostages.values().map(|it| it.moved_at.is_some()).collect::<Vec<_>>()
    };
    assert_eq!(
        [20.0, 60.0, 91.0, 92.0, 97.0].map(on_the_move),
        [&[false; 4][..], &[true; 4], &[true; 3], &[], &[false; 4]]
    );
    assert_eq!(after(HOSTAGE_ROUND, 92.0).brief(1).unwrap().round.winner, Some(CounterTerrorists));
}

#[test]
fn respawning_is_told_from_the_second_who_comes_back_and_not_from_a_new_round() {
    let variant = |log, seconds| after(log, seconds).brief(1).unwrap().variant;
    assert_eq!([52.5, 53.0].map(|seconds| variant(RESPAWNS, seconds)), [Variant::empty(), Variant::RESPAWN]);
    assert_eq!(variant(BOMB_ROUND, 80.0), Variant::empty());
}

#[test]
fn zombies_are_told_from_a_change_of_sides_in_mid_round_together_with_claws() {
    let are_zombies = |seconds, has_claws| {
        let mut state = after(OUTBREAK, seconds);
        state.brief(1).unwrap().signs.has_claws = has_claws;
        [1, 2].map(|player| state.brief(player).unwrap().is_a_zombie())
    };
    assert_eq!([are_zombies(30.0, true), are_zombies(40.0, false)], [[false; 2]; 2]);
    assert_eq!([are_zombies(40.0, true), are_zombies(56.0, true)], [[false, true], [true; 2]]);
}
