//! The navigator on small baked maps, with a body that `physics` moves.

use super::detour::DetourSearch;
use super::*;
use crate::bake::{Job, Recipe, bake};
use crate::map::{Bounds, Map, Owner, Shape, Solid};
use crate::nav::{Nav, Planner, Reach, Traveller};
use crate::physics::{FallDamage, Player, View, advance};
use glam::{IVec3, Vec3};
use std::sync::Arc;
use surefoot_maps::{MapWriter, Point};

/// That of the `novice` skill, in degrees a second.
const SLOWEST_TURN_RATE: f32 = 150.0;

struct Rig {
    nav: Nav,
    reach: Reach,
    world: World,
    planner: Planner,
    random: fastrand::Rng,
    navigator: Navigator,
    me: Player,
    tick: u64,
    stance: Stance,
    aim: Option<View>,
    is_hopeless: bool,
}

fn at(point: Point) -> Vec3 {
    IVec3::from(point).as_vec3()
}

impl Rig {
    fn new(map: &MapWriter, start: Point) -> Self {
        let map = Arc::new(Map::from_bytes(&map.to_bytes(), None).unwrap());
        let recipe = Recipe::standard(map.layout.game);
        let nav = recipe.open(map.clone(), bake(&map, &recipe, &Job::new(0)).unwrap().data).unwrap();
        let (graph, mut planner) = (nav.graphs().next().unwrap(), Planner::default());
        Self {
            reach: Reach::new(&graph, &Traveller::fresh(map.layout.game), &mut planner),
            me: Player::new(graph.body, at(start) + Vec3::Z),
            world: World::new(map.fixed_scene()),
            nav,
            planner,
            random: fastrand::Rng::with_seed(1),
            navigator: Navigator::default(),
            tick: 0,
            stance: Stance::Travelling,
            aim: None,
            is_hopeless: false,
        }
    }

    /// A corridor that runs east, with the bot at its west end.
    fn corridor() -> Self {
        Self::new(MapWriter::room([0; 3], [1024, 128, 300]).spawn([64, 64, 0]), [64, 64, 0])
    }

    /// Adds a box that neither the mesh nor the look-ahead knows of.
    fn with_box(mut self, min: Point, max: Point) -> Self {
        self.world.scene.solids.push(Solid::new(Shape::Box(Bounds::new(at(min), at(max))), Owner::Prop(99)));
        self
    }

    fn seconds(&self) -> f32 {
        self.tick as f32 * TICK_SECONDS
    }

    fn step(&mut self, think: impl FnOnce(&mut Navigator, &mut Context) -> (MoveStatus, Intent)) -> MoveStatus {
        let (graph, before) = (self.nav.graphs().next().unwrap(), self.me);
        let mut cx = Context {
            graph,
            baked: graph,
            detours: &mut DetourSearch::default(),
            world: &self.world,
            planner: &mut self.planner,
            random: &mut self.random,
            me: &before,
            index: 1,
            health: 100.0,
            fall_damage: FallDamage::Fixed,
            now: self.tick as f64 / TICK_RATE as f64,
        };
        let (status, intent) = think(&mut self.navigator, &mut cx);
        let (aim, stance, reach) = (self.aim, self.stance, &self.reach);
        let request = Drive { intent, aim, turn_rate: SLOWEST_TURN_RATE, stance, max_stuck_seconds: 30.0, reach };
        let driven = self.navigator.drive(&mut cx, request, tick_msec(self.tick));
        let (command, is_hopeless) = (driven.command, driven.is_hopeless);
        let turn = command.view.forward().angle_between(before.view.forward()).to_degrees();
        assert!(turn <= SLOWEST_TURN_RATE * f32::from(command.msec) / 1000.0 + 0.1, "it turned {turn} degrees");
        if stance != Stance::Held {
            advance(&mut self.me, &command, graph.rules, &self.world.scene);
        }
        (self.tick, self.is_hopeless) = (self.tick + 1, is_hopeless);
        status
    }

    /// Until the trip ends, or for so many seconds.
    fn travel(&mut self, goal: Point, seconds: u64) -> MoveStatus {
        let mut statuses =
            (0..seconds * TICK_RATE).map(|_| self.step(|navigator, cx| navigator.move_to(cx, Goal::Point(at(goal)))));
        statuses.find(|status| matches!(status, MoveStatus::Arrived | MoveStatus::GaveUp)).unwrap_or(MoveStatus::Moving)
    }

    fn push(&mut self, velocity: Vec3) {
        self.step(|_, _| (MoveStatus::Moving, Intent::moving(velocity)));
    }

    fn remedies(&self) -> Vec<&'static str> {
        let name = |event: &NavEvent| if let NavEvent::Unstick { remedy, .. } = *event { Some(remedy) } else { None };
        self.navigator.events.iter().filter_map(name).collect()
    }
}

#[test]
fn one_limit_holds_for_a_look_an_aim_and_looking_ahead() {
    let behind = Intent::moving(-Vec3::X * 100.0);
    let turns =
        [(behind, None), (Intent::default().looking(-Vec3::X), None), (Intent::default(), Some(View::along(-Vec3::X)))];
    for (intent, aim) in turns {
        let mut rig = Rig { aim, ..Rig::corridor() };
        rig.me.origin.x = 512.0;
        while rig.me.view.forward().x > -0.999 && rig.seconds() < 5.0 {
            rig.step(|_, _| (MoveStatus::Moving, intent));
        }
        assert!((1.15..1.25).contains(&rig.seconds()), "half a turn took {} s", rig.seconds());
    }
}

#[test]
fn the_slowest_turner_takes_each_link_that_needs_no_mover_at_the_first_try() {
    let courses = surefoot_maps::courses()
        .into_iter()
        .filter(|course| ["ladder", "jump", "drop"].iter().any(|kind| course.name.contains(kind)));
    let mut links = 0;
    for course in courses {
        let mut rig = Rig::new(&course.map, course.start);
        let graph = rig.nav.graphs().next().unwrap();
        let plain = graph.links.iter().filter(|(_, link)| link.needs.is_empty() && link.feat_name().is_none());
        for (id, from, to) in plain.map(|(id, link)| (id, link.from, link.to)).take(6).collect::<Vec<_>>() {
            rig.me = Player { view: View::along(from - to), ..Player::new(rig.me.body, from + Vec3::Z) };
            rig.navigator = Navigator::default();
            (0..20 * TICK_RATE)
                .find(|_| rig.step(|navigator, cx| navigator.move_to(cx, Goal::Through(id))) == MoveStatus::Arrived);
            let events = &rig.navigator.events;
            assert!(
                matches!(events[..], [NavEvent::Replan { .. }, NavEvent::LinkDone { .. }]),
                "{}: {events:?}",
                course.name
            );
            links += 1;
        }
    }
    assert!(links > 10, "only {links} links were tried");
}

#[test]
fn a_bot_steps_off_a_conveyor_that_it_cannot_outrun_to_go_back_beside_it() {
    let mut map = MapWriter::room([0; 3], [2048, 256, 300]);
    let belt = [("angle", "180"), ("speed", "320")];
    map.spawn([64, 64, 0]).solid_entity("func_conveyor", [128, 128, 0], [1920, 192, 1], &belt);
    // Its box overlaps the belt's edge, which is enough to carry it.
    let mut rig = Rig::new(&map, [900, 114, 1]);
    let goal = at([1500, 108, 0]);
    for _ in 0..TICK_RATE {
        rig.push((goal - rig.me.feet()).with_z(0.0).normalize() * 320.0);
    }
    assert!(rig.me.origin.x > 1050.0, "{}", rig.me.origin);
}

#[test]
fn a_shut_corridor_brings_the_remedies_in_order_and_then_the_goal_is_given_up() {
    let mut rig = Rig::corridor().with_box([500, 0, 0], [520, 128, 300]);
    assert_eq!((rig.travel([960, 64, 0], 30), rig.navigator.gave_up_because()), (MoveStatus::GaveUp, "stuck"));
    assert_eq!(
        rig.remedies(),
        ["sidestep", "jump", "back off", "another route", "crouch", "another route", "another goal"]
    );
}

#[test]
fn a_bot_with_other_goals_gives_up_at_once_and_backs_away() {
    let mut rig = Rig::corridor().with_box([500, 0, 0], [520, 128, 300]);
    rig.stance = Stance::Roving;
    assert_eq!((rig.travel([960, 64, 0], 30), rig.remedies()), (MoveStatus::GaveUp, vec!["another goal"]));
    let stuck_at = rig.me.origin;
    (0..40).for_each(|_| rig.push(Vec3::ZERO));
    assert!(rig.me.origin.x < stuck_at.x - 48.0, "from {stuck_at} to {}", rig.me.origin);
}

#[test]
fn a_low_box_is_jumped_and_the_next_snag_starts_with_the_mildest_remedy() {
    let mut rig = Rig::corridor().with_box([300, 0, 0], [320, 128, 40]).with_box([700, 0, 0], [720, 128, 40]);
    assert_eq!(rig.travel([960, 64, 0], 30), MoveStatus::Arrived);
    assert_eq!(rig.remedies(), ["sidestep", "jump", "sidestep", "jump"]);
}

#[test]
fn a_bot_that_steers_itself_into_a_wall_is_told_and_then_moved() {
    let mut rig = Rig::corridor();
    while !rig.navigator.is_blocked() && rig.seconds() < 10.0 {
        rig.push(Vec3::X * 320.0);
    }
    let (wall, blocked_at) = (rig.me.origin, rig.seconds());
    assert!(wall.x > 1000.0 && rig.navigator.way_back().is_some_and(|back| (56.0..200.0).contains(&(wall.x - back.x))));
    while rig.remedies().is_empty() && rig.seconds() < 10.0 {
        rig.push(Vec3::X * 320.0);
    }
    assert!(rig.seconds() - blocked_at < 1.0, "{} s", rig.seconds() - blocked_at);
}

#[test]
fn being_held_is_not_being_stuck() {
    let mut rig = Rig::corridor();
    rig.travel([960, 64, 0], 1);
    rig.stance = Stance::Held;
    assert_eq!((rig.travel([960, 64, 0], 60), rig.is_hopeless), (MoveStatus::Moving, false));
    rig.stance = Stance::Travelling;
    assert_eq!((rig.travel([960, 64, 0], 5), rig.remedies().len()), (MoveStatus::Arrived, 0));
}

#[test]
fn a_trip_that_keeps_moving_and_never_ends_runs_out_of_time() {
    let mut rig = Rig::corridor();
    let start = rig.me;
    while rig.travel([960, 64, 0], 2) == MoveStatus::Moving && rig.seconds() < 100.0 {
        rig.me = start;
    }
    assert!((36.0..42.0).contains(&rig.seconds()) && rig.navigator.gave_up_because() == "out of time");
}

#[test]
fn a_bot_that_stays_confined_is_hopeless_at_the_limit_unless_it_is_stationed() {
    for (stance, expected) in [(Stance::Travelling, Some(30)), (Stance::Stationed, None)] {
        let mut rig = Rig { stance, ..Rig::corridor() };
        let hopeless_at = (0..40 * TICK_RATE).find(|_| {
            rig.push(Vec3::ZERO);
            rig.is_hopeless
        });
        assert_eq!(hopeless_at.map(|tick| (tick as f32 * TICK_SECONDS).round() as u32), expected);
    }
}

#[test]
fn a_marooned_bot_finds_the_way_off_a_ledge() {
    let mut map = MapWriter::room([0; 3], [1024, 1024, 400]);
    map.block([0; 3], [200, 200, 150]).spawn([800, 800, 0]);
    let mut rig = Rig { stance: Stance::Marooned, ..Rig::new(&map, [64, 64, 150]) };
    (0..2 * TICK_RATE).for_each(|_| rig.push(Vec3::ZERO));
    assert!(rig.me.feet().z < 1.0, "it is at {}", rig.me.feet());
}

#[test]
fn a_body_that_is_wedged_above_the_floor_is_hopeless_within_seconds() {
    let mut rig = Rig::corridor();
    let wedged = Player::new(rig.me.body, at([300, 64, 20]));
    while !rig.is_hopeless && rig.seconds() < 40.0 {
        rig.me = Player { view: rig.me.view, ..wedged };
        rig.push(Vec3::X * 320.0);
    }
    assert!((4.0..6.0).contains(&rig.seconds()) && rig.remedies().len() > 2, "{} s", rig.seconds());
}

#[test]
fn a_wall_that_the_mesh_lacks_is_noticed_at_once_and_learnt_by_all() {
    let mut rig = Rig { stance: Stance::Roving, ..Rig::corridor() };
    rig.world
        .scene
        .solids
        .push(Solid::new(Shape::Box(Bounds::new(at([300, 0, 0]), at([320, 128, 300]))), Owner::Fixed));
    let start = rig.me;
    let mut meet_it = || {
        (rig.me, rig.navigator) = (start, Navigator::default());
        let began = rig.seconds();
        assert_eq!(rig.travel([960, 64, 0], 30), MoveStatus::GaveUp);
        assert!(rig.seconds() - began < 1.4, "{} s", rig.seconds() - began);
        rig.planner.lessons.in_force().count()
    };
    assert_eq!([meet_it(), meet_it()], [0, 1]);
}

#[test]
fn an_enemy_who_stands_in_a_link_is_not_pushed() {
    let mut map = MapWriter::room([0; 3], [512, 40, 300]);
    map.block([256, 0, 0], [512, 40, 36]).spawn([64, 20, 0]);
    let mut rig = Rig::new(&map, [64, 20, 0]);
    let graph = rig.nav.graphs().next().unwrap();
    let (id, link) = graph.links.iter().find(|(_, link)| link.to.z > link.from.z).unwrap();
    rig.me = Player::new(rig.me.body, link.from);
    let enemy = Bounds::around(rig.me.origin + Vec3::X * 33.0, rig.me.hull().half_size());
    (rig.world.crowd, rig.world.footing.manners) = (vec![Neighbour::human(2, enemy, Vec3::ZERO)], false);
    let start = rig.me.origin;
    (0..TICK_RATE).for_each(|_| _ = rig.step(|navigator, cx| navigator.move_to(cx, Goal::Through(id))));
    assert!(rig.me.origin.distance(start) < 4.0, "from {start} to {}", rig.me.origin);
}

#[test]
fn a_body_that_is_knocked_towards_a_deadly_drop_brakes_in_the_air() {
    let mut map = MapWriter::room([0; 3], [1024, 128, 600]);
    map.block([0; 3], [400, 128, 200]).spawn([64, 64, 200]);
    map.solid_entity("trigger_hurt", [400, 0, 0], [1024, 128, 100], &[("dmg", "1000")]);
    let mut rig = Rig::new(&map, [300, 64, 200]);
    (0..5).for_each(|_| rig.push(Vec3::ZERO));
    (rig.me.velocity, rig.me.ground) = (Vec3::new(350.0, 0.0, 250.0), None);
    (0..2 * TICK_RATE).for_each(|_| rig.push(if rig.me.is_airborne() { rig.me.velocity } else { Vec3::ZERO }));
    assert!(rig.me.feet().z > 199.0, "it is at {}", rig.me.feet());
}

#[test]
fn the_gauss_gun_is_wanted_until_after_its_charge_has_been_let_go() {
    let mut map = MapWriter::room([0; 3], [1024, 256, 900]);
    map.block([800, 0, 0], [1024, 256, 300]).point("item_battery", [900, 128, 300], &[]).spawn([64, 128, 0]);
    let mut rig = Rig::new(&map, [64, 128, 0]);
    let links = rig.nav.graphs().next().unwrap().links;
    rig.navigator.travel_with(crate::nav::Means::ALL, links);
    rig.navigator.is_armed = true;
    let mut ticks = Vec::new();
    for _ in 0..8 * TICK_RATE {
        rig.step(|navigator, cx| {
            let (status, intent) = navigator.move_to(cx, Goal::Point(at([900, 128, 300])));
            ticks.push((intent.buttons.contains(crate::physics::SECOND_FIRE), navigator.tool(cx)));
            (status, intent)
        });
    }
    let release = ticks.windows(2).position(|pair| pair[0].0 && !pair[1].0).unwrap() + 1;
    assert_eq!([0, 3, 12].map(|later| ticks[release + later].1), [Some(Tool::GaussGun), Some(Tool::GaussGun), None]);
}

#[test]
fn a_long_search_of_the_floor_keeps_to_the_frames_budget_and_still_finds_its_way() {
    let mut rig = Rig::new(MapWriter::room([0; 3], [1024, 1024, 300]).spawn([64, 64, 0]), [64, 64, 0]);
    let (mut search, mut trail, mut ticks) = (gait::Scramble::default(), None, 0);
    let is_wanted = |feet: Vec3| feet.x > 320.0;
    rig.planner.take_effort();
    while trail.is_none() && ticks < TICK_RATE {
        ticks += 1;
        rig.step(|_, cx| {
            if let std::task::Poll::Ready(found) = search.go_on(cx, 18.0, is_wanted) {
                trail = found;
            }
            let effort = cx.planner.take_effort();
            assert!((1..=cx.polygons_to_spare()).contains(&effort), "{effort} on tick {ticks}");
            (MoveStatus::Moving, Intent::default())
        });
    }
    assert!(ticks > 3 && ticks < TICK_RATE / 4, "{ticks} ticks");
    let mut trail = trail.unwrap();
    for _ in 0..TICK_RATE * 5 {
        rig.step(|_, cx| (MoveStatus::Moving, trail.follow(cx).unwrap_or_default()));
    }
    assert!(is_wanted(rig.me.feet()), "at {}", rig.me.feet());
}
