//! The shared actions, each on a `Knowledge` that is built by hand.

use super::throw::Throw;
use super::{Charge, Fight, Hold, Lookout, Ordnance};
use crate::bot::behaviour::{Action, Fire, Move, Situation, Start, Transition};
use crate::bot::fixture::{Bench, ENEMY, ME, START, for_rounds};
use crate::nav::Means;
use crate::physics::{Buttons, View};
use crate::world::{Noise, Post, Role, Thing};
use glam::Vec3;

const GRENADE: usize = 12;

/// Throws at a place, if it can.
struct Thrower(Vec3, Ordnance);

impl Action for Thrower {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        self.1.throw_at(bot, self.0, "it is there").map_or(Transition::Continue, Transition::SuspendFor)
    }
}

fn throwing_at(offset: Vec3, prepare: impl FnOnce(&mut Bench)) -> Bench {
    let mut bench = Bench::new();
    bench.give(GRENADE, "weapon_handgrenade", None, 5);
    prepare(&mut bench);
    bench.notice();
    bench.start(Start::silent(Thrower(START + offset, Ordnance::default())));
    bench
}

fn direction(bench: &Bench) -> Option<Vec3> {
    bench.stack.all().find::<Throw>()?.direction
}

#[test]
fn a_grenade_is_thrown_only_where_it_can_land_clear_of_the_bot_and_its_friends() {
    let is_thrown = |offset| direction(&throwing_at(offset, |_| {})).is_some();
    let behind_the_pillar = Vec3::new(800.0, 800.0, 0.0);
    assert_eq!([Vec3::X * 700.0, Vec3::X * 300.0, behind_the_pillar].map(is_thrown), [true, false, false]);
    let with_a_friend_there = throwing_at(Vec3::X * 700.0, |bench| {
        bench.put(3, START + Vec3::X * 800.0).team = Some(0);
        bench.snapshot.players[ME].team = Some(0);
    });
    assert_eq!(direction(&with_a_friend_there), None);
}

#[test]
fn the_pin_is_pulled_once_the_view_is_lined_up_and_the_grenade_is_then_let_go() {
    let mut bench = throwing_at(Vec3::Y * -700.0, |_| {});
    let presses = |bench: &mut Bench, ticks| {
        (0..ticks).filter(|_| bench.tick().firing() == Some(Fire::Manual(GRENADE, Buttons::ATTACK))).count()
    };
    assert_eq!(presses(&mut bench, 20), 0);
    bench.me.view = View::along(direction(&bench).unwrap());
    assert!((33..=61).contains(&presses(&mut bench, 90)), "it is cooked for up to a second");
    assert_eq!(bench.doing(), ["throwing weapon_handgrenade: it is there"]);
    bench.knowledge.hud.set_ammunition(GRENADE, 4);
    bench.tick();
    assert_eq!(bench.doing(), [""; 0]);
}

#[test]
fn a_game_that_throws_more_weakly_than_the_table_says_is_learnt_from_the_first_grenade() {
    let offset = Vec3::X * 500.0;
    let after_seeing = |speed: f32| {
        let bench = throwing_at(offset, |bench| {
            let (origin, velocity) = (START + Vec3::new(100.0, 0.0, 70.0), Vec3::X * speed);
            bench.knowledge.hazards.expected_throw = Some(600.0);
            let grenade =
                Thing { id: 1, role: Role::Grenade, origin, velocity, reach: 250.0, owner: Some(ME), beam_end: origin };
            bench.snapshot.things.push(grenade);
        });
        direction(&bench).unwrap().z
    };
    assert_eq!(after_seeing(600.0), direction(&throwing_at(offset, |_| {})).unwrap().z);
    assert!(after_seeing(370.0) > after_seeing(600.0) + 0.2, "it aims higher");
}

/// The mean of many first runs, along the line to an enemy at a distance.
fn advance(distance: f32, class: &str) -> f32 {
    let mut bench = Bench::new();
    bench.give(2, class, Some(1), 4);
    bench.put(ENEMY, START + Vec3::X * distance);
    bench.notice();
    let runs = (0..40).map(|_| {
        bench.stack = Default::default();
        let Move::Towards(end) = bench.start(Start::silent(Fight::new(ENEMY, None))).movement() else { panic!() };
        (end - START).normalize().x
    });
    runs.sum::<f32>() / 40.0
}

#[test]
fn a_fight_makes_for_the_distance_that_the_weapon_needs() {
    assert!(advance(700.0, "weapon_shotgun") > 0.2);
    assert!(advance(150.0, "weapon_rpg") < -0.5, "out of its own blast");
}

#[test]
fn a_charge_runs_straight_over_open_floor_and_takes_a_route_to_a_ledge() {
    let movement = |offset: Vec3| {
        let mut bench = Bench::new();
        bench.give(1, "weapon_crowbar", None, 0);
        bench.put(ENEMY, START + offset);
        bench.notice();
        bench.start(Start::silent(Charge::default())).movement()
    };
    assert!(matches!(movement(Vec3::X * 100.0), Move::Steer(intent) if intent.velocity.normalize().x > 0.99));
    assert!(matches!(movement(Vec3::new(600.0, 0.0, 250.0)), Move::To(..)));
}

#[test]
fn a_charge_that_makes_no_headway_runs_aside_and_one_that_can_strike_stays() {
    let asides = |distance: f32| {
        let mut bench = Bench::new();
        bench.give(1, "weapon_crowbar", None, 0);
        bench.put(ENEMY, START + Vec3::X * distance);
        bench.notice();
        bench.start(Start::silent(Charge::default()));
        let mut ends =
            (0..100).map(|_| if let Move::Towards(end) = bench.tick().movement() { Some(end) } else { None });
        ends.position(|end| end.is_some_and(|end| (end.y - START.y).abs() > 40.0))
    };
    assert!(matches!([300.0, 40.0].map(asides), [Some(60..), None]));
}

#[test]
fn a_leader_uses_a_follower_leads_it_and_goes_back_when_it_is_left_behind() {
    let (mut bench, mut followers) = (Bench::new(), super::Followers::default());
    let (hostage, zone) = (START + Vec3::X * 40.0, START + Vec3::Y * 800.0);
    followers.add(7, hostage);
    let mut lead = |bench: &mut Bench| {
        bench.with_situation(|bot, _| {
            followers.catch_up(bot, |_| Some(hostage));
            followers.lead_to(bot, zone);
            std::mem::take(&mut bot.requests)
        })
    };
    bench.me.view = crate::physics::View::along(hostage + Vec3::Z * 31.0 - bench.me.eyes());
    assert!(lead(&mut bench).held.contains(crate::physics::Buttons::USE));
    let leading = lead(&mut bench);
    assert!(leading.route_style == crate::nav::RouteStyle::Leading && leading.movement().destination() == Some(zone));

    bench.stand(START + Vec3::Y * 400.0, zone);
    bench.now += 1.5;
    assert_eq!(lead(&mut bench).movement().destination(), None, "it waits");
    bench.now += 1.5;
    assert!(lead(&mut bench).movement().destination().unwrap().distance(hostage) < 60.0);
}

#[test]
fn of_two_enemies_who_are_heard_the_nearer_is_faced_and_awaited() {
    let (mut bench, far) = (Bench::new(), 3);
    let behind = |distance: f32| START + Vec3::new(-100.0, distance, 0.0);
    bench.put(ENEMY, behind(400.0));
    bench.put(far, behind(-800.0));
    bench.notice_amid(|snapshot| {
        for enemy in [ENEMY, far] {
            snapshot.add_noise(Noise::footstep(snapshot.players[enemy].origin, enemy));
        }
    });
    let requests = bench.with_situation(|bot, _| {
        assert!(Lookout::default().assist(bot));
        std::mem::take(&mut bot.requests)
    });
    assert!(requests.is_wary && requests.looking().unwrap().1.direction_from(START).y > 200.0);
    assert_eq!(bench.knowledge.enemies.awaited, Some(ENEMY));
}

#[test]
fn snarks_are_sent_after_an_enemy_who_is_heard_unless_it_is_about_to_appear() {
    let throws = |distance: f32| {
        let mut bench = Bench::new();
        bench.give(15, "weapon_snark", None, 5);
        bench.put(ENEMY, START - Vec3::Y * distance);
        bench.notice_amid(|snapshot| snapshot.add_noise(Noise::footstep(snapshot.players[ENEMY].origin, ENEMY)));
        bench.with_situation(|bot, _| Ordnance::default().throw_at_a_sign(bot).is_some())
    };
    assert_eq!([500.0, 200.0].map(throws), [true, false]);
}

#[test]
fn a_satchel_is_set_off_only_with_an_enemy_near_it_and_the_bot_clear_of_it() {
    let sets_off = |(satchel, enemy): (f32, f32)| {
        let (mut bench, origin) = (Bench::new(), START + Vec3::X * satchel);
        bench.give(14, "weapon_satchel", None, 1);
        let (role, owner) = (Role::Satchel, Some(ME));
        bench.snapshot.things.push(Thing {
            id: 1,
            role,
            origin,
            velocity: Vec3::ZERO,
            reach: 300.0,
            owner,
            beam_end: origin,
        });
        bench.put(ENEMY, START + Vec3::X * enemy);
        bench.notice();
        bench.with_situation(|bot, _| Ordnance::default().set_off_a_satchel(bot).is_some())
    };
    assert_eq!([(500.0, 560.0), (500.0, 780.0), (200.0, 260.0)].map(sets_off), [true, false, false]);
}

#[test]
fn a_post_is_sometimes_held_from_the_box_beside_it_only_with_a_team_mate_to_give_a_boost() {
    let mut map = surefoot_maps::MapWriter::room([0; 3], [2000, 1200, 400]);
    map.block([200, 1072, 0], [328, 1200, 96]).spawn([400, 1000, 0]);
    let nav = for_rounds(&map).0;
    let perches = |has_a_team_mate| {
        let mut bench = Bench::over(nav.clone(), START);
        bench.navigator.travel_with(Means { has_a_team_mate, ..Means::default() }, nav.graphs().next().unwrap().links);
        let post = Post { at: START - Vec3::Y * 40.0, watch: Vec3::new(1800.0, 600.0, 60.0) };
        let is_up = |_: &u8| {
            bench.stack = Default::default();
            bench.start(Start::silent(Hold::new(post))).movement().destination().unwrap().z > 90.0
        };
        (0..100).filter(is_up).count()
    };
    assert!(matches!([true, false].map(perches), [3..30, 0]));
}
