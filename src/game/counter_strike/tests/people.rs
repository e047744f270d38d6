//! The radio, the bomb for a person, and the end of a round without one.

use super::super::Objectives;
use super::super::side::Side::{CounterTerrorists, Terrorists};
use super::objectives::drop_the_bomb;
use super::rig::{FRIEND, NORTH_SITE, Rig, WEST};
use crate::bot::fixture::{ENEMY, ME};
use glam::Vec3;
use metamod_ffi::Field::{Text, Whole};

fn with_a_person() -> Rig {
    let mut rig = Rig::new(Terrorists, WEST);
    rig.add_a_person(WEST + Vec3::X * 100.0);
    rig.settled();
    rig
}

/// What the bot says in the next three seconds, and what it then does.
fn response(rig: &mut Rig) -> (Vec<String>, String) {
    ((0..3).filter_map(|_| rig.think().client_command).collect(), rig.bench.doing().remove(0))
}

fn radio(rig: &mut Rig, from: usize, sentence: &str) -> (Vec<String>, String) {
    rig.tell("SendAudio", &[Whole(from as i32), Text(format!("%!MRAD_{sentence}")), Whole(100)]);
    response(rig)
}

#[test]
fn each_order_is_answered_once_and_obeyed() {
    let cases = [
        ("FOLLOWME", "roger", "following a person"),
        ("REGROUP", "roger", "following a person"),
        ("POSITION", "roger", "holding a person's position"),
        ("FALLBACK", "roger", "falling back"),
        ("GO", "roger", "advancing on a bomb site"),
        ("REPORTIN", "sectorclear", "advancing on a bomb site"),
    ];
    let mut rig = with_a_person();
    for (sentence, answer, doing) in cases {
        let (said, does) = radio(&mut rig, FRIEND, sentence);
        assert!(said == [answer] && does.starts_with(doing), "{sentence}: {said:?} {does}");
    }
}

#[test]
fn an_order_is_obeyed_in_silence_with_the_radio_off_and_refused_by_a_bot_that_guards_the_bomb() {
    let mut rig = with_a_person();
    rig.state().conditions.options.uses_the_radio = false;
    assert_eq!(radio(&mut rig, FRIEND, "COVERME"), (vec![], "following a person: a person has asked for that".into()));
    let mut rig = with_a_person();
    drop_the_bomb(&mut rig, NORTH_SITE, true);
    assert_eq!(
        radio(&mut rig, FRIEND, "COVERME"),
        (vec!["negative".into()], "guarding the planted bomb: it must not be defused".into())
    );
}

#[test]
fn neither_an_enemy_nor_another_bot_is_obeyed() {
    let mut rig = with_a_person();
    rig.join(FRIEND + 1, Terrorists, WEST + Vec3::Y * 100.0);
    rig.state().conditions.people |= 1 << ENEMY;
    for from in [ENEMY, FRIEND + 1, 255] {
        let (said, does) = radio(&mut rig, from, "FOLLOWME");
        assert!(said.is_empty() && !does.starts_with("following"), "{said:?} {does}");
    }
}

#[test]
fn an_enemy_is_reported_only_when_a_person_listens() {
    for (mut rig, said) in [(with_a_person(), &["enemyspot"][..]), (Rig::new(Terrorists, WEST), &[])] {
        rig.bench.put(ENEMY, WEST + Vec3::new(170.0, 60.0, 0.0));
        assert_eq!(response(&mut rig).0, said);
    }
}

#[test]
fn only_an_enemys_death_counts_as_a_kill() {
    for (victim, counts) in [(ENEMY, true), (FRIEND, false), (ME, false)] {
        let mut rig = with_a_person();
        rig.announce("DeathMsg", &[Whole(ME as i32), Whole(victim as i32)]);
        assert_eq!(response(&mut rig).0 == ["enemydown"], counts, "{victim}");
    }
}

#[test]
fn the_bomb_is_handed_over_when_it_is_asked_for_and_then_left_lying() {
    let hands_it_over = |line: &str| {
        let mut rig = with_a_person();
        rig.give("weapon_c4", None, 1);
        rig.tell(
            "SayText",
            &[Whole(FRIEND as i32), Text("#Cstrike_Chat_T".into()), Text(String::new()), Text(line.into())],
        );
        response(&mut rig).0.contains(&"drop weapon_c4".into())
    };
    assert_eq!(
        ["Drop the BOMB!\n", "c4 pls", "the bomb is at A", "drop ak"].map(hands_it_over),
        [true, true, false, false]
    );
    let mut rig = with_a_person();
    drop_the_bomb(&mut rig, WEST + Vec3::X * 40.0, false);
    assert_eq!(rig.settled(), ["guarding the bomb: it is left to a person"]);
    rig.bench.now += 10.0;
    assert_eq!(rig.settled(), ["fetching the bomb: it has been dropped"]);
}

#[test]
fn objectives_are_left_to_people_while_one_lives() {
    let mut rig = Rig::new(CounterTerrorists, NORTH_SITE - Vec3::X * 150.0);
    rig.add_a_person(NORTH_SITE - Vec3::Y * 600.0);
    rig.state().conditions.options.objectives = Objectives::People;
    drop_the_bomb(&mut rig, NORTH_SITE, true);
    assert_eq!(rig.settled(), ["guarding the bomb: it is left to a person"]);
    rig.announce("ScoreAttrib", &[Whole(FRIEND as i32), Whole(1)]);
    assert_eq!(rig.settled(), ["defusing the bomb: it has been found"]);
}

#[test]
fn a_round_is_ended_after_the_last_person_dies_unless_the_bomb_is_planted() {
    let mut rig = with_a_person();
    let now = rig.bench.now;
    rig.state().conditions.options.ends_the_round = true;
    assert!(!rig.state().is_time_to_end_the_round(now + 10.0));
    rig.announce("DeathMsg", &[Whole(ENEMY as i32), Whole(FRIEND as i32), Whole(0), Text("ak47".into())]);
    rig.announce("ScoreAttrib", &[Whole(FRIEND as i32), Whole(1)]);
    assert_eq!([1.0, 4.0].map(|later| rig.state().is_time_to_end_the_round(now + later)), [false, true]);
    rig.print("#Bomb_Planted");
    assert!(!rig.state().is_time_to_end_the_round(now + 4.0));
}
