//! The rules, on the game's messages and on a `Knowledge` that is built by hand.

use super::screen::{FlagStatus, Mode, Phase};
use super::{Ballot, DEFINITION, State};
use crate::bot::fixture::{Bench, ENEMY, ME, START};
use crate::game::{Match, MatchView, Respawn, Rulebook};
use crate::physics::Buttons;
use crate::world::{Object, ObjectKind, Site, SiteKind};
use glam::Vec3;
use metamod_ffi::Field::{self, Text, Whole};

const FRIEND: usize = 3;
/// The bot is blue, and stands between the bases, facing the red one.
const BLUE_BASE: Vec3 = Vec3::new(100.0, 100.0, 0.0);
const RED_BASE: Vec3 = Vec3::new(1800.0, 1000.0, 0.0);
const BEHIND_THE_PILLAR: Vec3 = Vec3::new(1250.0, 1850.0, 0.0);
const POINTS: [(usize, Vec3); 2] = [(50, Vec3::new(420.0, 1000.0, 0.0)), (51, BEHIND_THE_PILLAR)];

fn text(words: &str) -> Field {
    Text(words.into())
}

fn state(bench: &mut Bench) -> &mut State {
    bench.game.downcast_mut().unwrap()
}

fn send(bench: &mut Bench, to: Option<usize>, name: &str, fields: &[Field]) {
    let now = bench.now;
    state(bench).notice(MatchView::Message { to, name, fields, now });
}

/// The icons are 0 at home, 1 stolen, 2 dropped, and 3 carried by the viewer.
fn show_the_flags(bench: &mut Bench, icons: [i32; 2], carriers: [usize; 2]) {
    send(bench, None, "CTFFlag", &carriers.map(|index| Whole(index as i32)));
    send(bench, Some(ME), "CTF", &icons.map(Whole));
}

fn playing(gametype: i32, sites: &[(usize, SiteKind, Vec3)]) -> Bench {
    let mut bench = Bench::new();
    bench.game = Box::new(State::default());
    bench.give(2, "weapon_9mmar", Some(50), 100);
    bench.snapshot.sites = sites.iter().map(|&(index, kind, origin)| Site { index, kind, origin }).collect();
    send(&mut bench, Some(ME), "Gametype", &[Whole(gametype)]);
    for (index, side, team) in [(ME, 0, "blue"), (FRIEND, 0, "blue"), (ENEMY, 1, "red")] {
        bench.snapshot.players[index].team = Some(side);
        send(&mut bench, None, "TeamInfo", &[Whole(index as i32), text(team)]);
    }
    bench.stack.push((DEFINITION.first_action)());
    bench
}

fn with_flags() -> Bench {
    let mut bench = playing(3, &[(40, SiteKind::Base(0), BLUE_BASE), (41, SiteKind::Base(1), RED_BASE)]);
    decide(&mut bench);
    bench
}

/// Lets the bot look and report and the match plan. Returns what the bot then does, and where it goes.
fn decide(bench: &mut Bench) -> (String, Option<Vec3>) {
    bench.notice();
    bench.tick();
    let (nav, now) = (bench.nav.clone(), bench.now);
    let (graph, teams) = (&nav.graphs().next().unwrap(), &Default::default());
    state(bench).notice(MatchView::Tick { now, graph, teams, gates: &mut None });
    let destination = bench.tick().movement().destination();
    (bench.doing().remove(0), destination.map(|place| place.round().with_z(0.0)))
}

fn assert_does(bench: &mut Bench, doing: &str, place: Vec3) {
    assert_eq!(decide(bench), (doing.into(), Some(place)));
}

#[test]
fn a_bot_fetches_the_flag_and_runs_home_past_an_enemy() {
    let mut bench = with_flags();
    assert_does(&mut bench, "attacking the flag: it is at its base", RED_BASE);
    bench.put(ENEMY, START + Vec3::X * 300.0);
    assert_eq!(decide(&mut bench).0, "fighting Enemy: is in sight");
    show_the_flags(&mut bench, [0, 3], [0, ME]);
    assert_does(&mut bench, "carrying the flag: it scores at the base", BLUE_BASE);
    assert!(bench.tick().firing().is_some());
}

#[test]
fn a_carrier_waits_at_its_base_while_its_own_flag_is_away() {
    let mut bench = with_flags();
    bench.stand(BLUE_BASE + Vec3::X * 100.0, RED_BASE);
    show_the_flags(&mut bench, [1, 3], [ENEMY, ME]);
    assert_eq!(decide(&mut bench).0, "defending the base: it cannot score until the team's flag is back");
}

#[test]
fn a_team_mate_with_the_flag_is_escorted() {
    let mut bench = with_flags();
    bench.put(FRIEND, START + Vec3::X * 200.0);
    show_the_flags(&mut bench, [0, 1], [0, FRIEND]);
    assert_does(&mut bench, "escorting the carrier: it has the enemy's flag", BLUE_BASE);
}

#[test]
fn a_carrier_is_chased_only_where_it_was_seen_and_is_shot_at_first() {
    let mut bench = with_flags();
    bench.put(ENEMY, BEHIND_THE_PILLAR);
    show_the_flags(&mut bench, [1, 0], [ENEMY, 0]);
    assert_does(&mut bench, "chasing the carrier: it has the team's flag", BLUE_BASE);
    bench.now += 10.0;
    assert_does(&mut bench, "attacking the flag: the enemy cannot score without it", RED_BASE);

    let in_the_open = START + Vec3::new(900.0, -300.0, 0.0);
    bench.put(ENEMY, in_the_open);
    bench.put(4, START + Vec3::X * 300.0).team = Some(1);
    assert_does(&mut bench, "chasing the carrier: it has the team's flag", in_the_open);
    assert_eq!(bench.targeting.target, Some(ENEMY));
}

#[test]
fn a_dropped_flag_is_returned_only_once_it_has_been_seen() {
    let mut bench = with_flags();
    show_the_flags(&mut bench, [1, 0], [ENEMY, 0]);
    bench.now += 10.0;
    show_the_flags(&mut bench, [2, 0], [0, 0]);
    bench.snapshot.objects = vec![Object { index: 60, kind: ObjectKind::Flag(0), origin: BEHIND_THE_PILLAR }];
    assert_eq!(decide(&mut bench).1, Some(RED_BASE));
    bench.stand(BEHIND_THE_PILLAR + Vec3::X * 500.0, BEHIND_THE_PILLAR);
    assert_does(&mut bench, "returning the flag: it has been dropped", BEHIND_THE_PILLAR);
}

#[test]
fn a_point_is_known_by_sight_or_by_a_name_that_a_bot_has_learnt() {
    let mut bench = playing(7, &POINTS.map(|(index, origin)| (index, SiteKind::ControlPoint, origin)));
    let announce = |bench: &mut Bench, sound, words| {
        send(bench, None, "CTFSound", &[Whole(sound)]);
        send(bench, None, "TextMsg", &[Whole(4), text(words)]);
    };
    // The enemy has the far one, which the bot cannot see.
    bench.snapshot.objects = vec![Object { index: 51, kind: ObjectKind::ControlPoint(Some(1)), origin: POINTS[1].1 }];
    assert_does(&mut bench, "taking a control point: nobody has it", POINTS[0].1);
    announce(&mut bench, 8, "Me captures CP at Yard!");
    assert_does(&mut bench, "taking a control point: nobody has it", POINTS[1].1);
    bench.stand(BEHIND_THE_PILLAR + Vec3::X * 500.0, BEHIND_THE_PILLAR);
    assert_does(&mut bench, "taking a control point: it scores for the enemy", POINTS[1].1);

    bench.snapshot.objects[0].kind = ObjectKind::ControlPoint(Some(0));
    assert_eq!(decide(&mut bench).0, "holding a control point: it scores for the team");
    announce(&mut bench, 7, "Enemy captures CP at Yard!");
    assert_does(&mut bench, "taking a control point: it scores for the enemy", POINTS[0].1);
}

#[test]
fn without_objectives_a_bot_plays_deathmatch_and_the_status_says_why() {
    let mut bench = playing(3, &[(40, SiteKind::Base(0), BLUE_BASE)]);
    assert!(decide(&mut bench).0.starts_with("roaming"));
    assert_eq!(
        state(&mut bench).plans()[1],
        "Bots know of no base for one flag or both, so they play team deathmatch."
    );
}

#[test]
fn a_round_is_over_only_after_it_has_been_played() {
    let mut bench = playing(2, &[]);
    let mut count = |seconds, winner| {
        send(&mut bench, None, "Countdown", &[Whole(seconds), Whole(1), text(winner), text("")]);
        (state(&mut bench).screen.phase, state(&mut bench).outcome())
    };
    assert_eq!(count(50, ""), (Phase::Open, None));
    assert_eq!(count(3, ""), (Phase::Countdown, None));
    assert_eq!(count(-1, ""), (Phase::Playing, None));
    assert_eq!(count(50, "red"), (Phase::Over(Some(1)), Some(Some("red"))));
    assert!(state(&mut bench).is_played_in_turns());
}

#[test]
fn messages_of_other_shapes_and_players_who_cannot_exist_change_nothing() {
    let mut bench = with_flags();
    for name in DEFINITION.messages {
        for fields in [&[][..], &[text("blue")], &[Whole(i32::MIN), text("red")], &[Whole(65), text("red")]] {
            send(&mut bench, None, name, fields);
        }
    }
    send(&mut bench, None, "CTFFlag", &[Whole(-1), Whole(200)]);
    let screen = &state(&mut bench).screen;
    assert_eq!((screen.mode, screen.side_of(ME)), (Mode::CaptureTheFlag, Some(0)));
    assert!(screen.flags.iter().all(|flag| flag.status == FlagStatus::Home && flag.carrier.is_none()));
}

#[test]
fn bots_follow_only_a_majority_of_the_others() {
    let passes = |status, ayes, noes, undecided| {
        let fields = [Whole(status), Whole(ayes), Whole(noes), Whole(undecided), text("agstart")];
        Ballot::read("Vote", &fields).is_some_and(|ballot| ballot.passes_without(4))
    };
    assert_eq!([passes(1, 1, 0, 4), passes(1, 2, 1, 4)], [true; 2]);
    assert_eq!([passes(1, 1, 0, 5), passes(1, 1, 1, 4), passes(3, 1, 0, 4)], [false; 3]);
}

#[test]
fn a_dead_bot_waits_without_use_and_then_lets_go_and_presses_it() {
    let press = |dead_for, held| {
        let death = Respawn { dead_for, lived_for: 20.0, free_entities: 900, fields: Default::default(), held };
        (DEFINITION.respawn_buttons)(death)
    };
    let presses = [press(0.5, Buttons::empty()), press(2.0, Buttons::DUCK), press(2.0, Buttons::empty())];
    assert_eq!(presses, [Buttons::DUCK, Buttons::empty(), Buttons::USE]);
}

#[test]
fn its_weapons_are_half_lifes_but_for_what_its_file_changes() {
    let (own, usual) = (Rulebook::built_in(DEFINITION.rules).catalogue, Rulebook::default().catalogue);
    assert_eq!(own.class("weapon_gauss"), usual.class("weapon_gauss"));
    assert_eq!(own.class("weapon_357").unwrap().fires()[0].damage, 40.0);
}
