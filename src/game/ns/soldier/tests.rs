//! What a soldier does and what its team learns, from entities that are built by hand.

use crate::bot::behaviour::{Fire, Mark, Move, Requests};
use crate::bot::combat::RELOAD;
use crate::bot::fixture::{Bench, ENEMY, ME, START, catalogue_of};
use crate::bot::perception::TeamKnowledge;
use crate::game::ns::arms::Arm;
use crate::game::ns::round::Phase;
use crate::game::ns::unit::{PLAYING, state};
use crate::game::ns::{DEFINITION, State};
use crate::game::{Match, MatchView};
use crate::map::Bounds;
use crate::world::{Driver, EntityState, Noise, UserFields};
use glam::Vec3;

/// Values of `iuser3`.
const MARINE: i32 = 1;
const SKULK: i32 = 3;
const FADE: i32 = 6;
const HIVE: i32 = 17;
const FACTORY: i32 = 24;
const TURRET: i32 = 33;
const TOWER: i32 = 35;
const ALIEN_TOWER: i32 = 46;
const BITE: usize = 5;

fn entity(index: usize, team: i32, code: i32, flags: u32, feet: Vec3) -> EntityState {
    let origin = feet + Vec3::Z * 36.0;
    EntityState {
        index,
        class: "",
        driver: (index <= ENEMY).then_some(Driver::Surefoot),
        fields: UserFields {
            team,
            playerclass: PLAYING,
            iuser3: code,
            iuser4: flags as i32,
            fuser3: 1000.0,
            ..UserFields::default()
        },
        origin,
        eyes: origin,
        bounds: Bounds::around(origin, Vec3::new(16.0, 16.0, 36.0)),
        is_alive: true,
        health: 300.0,
        max_health: 300.0,
        armour: 50.0,
        weapons: 0,
        buttons: 0,
    }
}

struct Skirmish {
    bench: Bench,
    teams: [TeamKnowledge; 2],
}

impl Skirmish {
    /// The bot has a body, and these weapons with their clips. The last is drawn.
    fn new(code: i32, weapons: &[(usize, &str, Option<u32>)]) -> Self {
        let (mut bench, mut state) = (Bench::new(), State::default());
        (state.round.phase, bench.catalogue) = (Phase::Running, catalogue_of(DEFINITION.rules));
        (bench.game, bench.catalogue.tempo.closing_distance) = (Box::new(state), 400.0);
        weapons.iter().for_each(|&(id, class, clip)| bench.give(id, class, clip, 100));
        let me = entity(ME, if code == MARINE { 1 } else { 2 }, code, 0, START);
        bench.snapshot.player_entities = vec![EntityState { weapons: bench.knowledge.hud.carried, ..me }];
        bench.stack.push((DEFINITION.first_action)());
        Self { bench, teams: Default::default() }
    }

    fn meet(mut self, code: i32, distance: f32) -> Self {
        let enemy = entity(ENEMY, if code == MARINE { 1 } else { 2 }, code, 0, START + Vec3::X * distance);
        self.bench.put(ENEMY, START + Vec3::X * distance).body = (DEFINITION.body_of)(&enemy.fields);
        self.bench.snapshot.player_entities.push(enemy);
        self
    }

    /// A second of looking, and two ticks of play.
    fn play(&mut self) -> Requests {
        let Self { bench, teams } = self;
        bench.notice();
        let (graph, scene) = (bench.nav.graphs().next().unwrap(), bench.nav.map.fixed_scene());
        let state: &mut State = bench.game.downcast_mut().unwrap();
        (bench.snapshot.now, bench.snapshot.walks) = (bench.now, bench.snapshot.walks + 1);
        let fog = (crate::game::Match::fog(state), crate::game::Match::is_between_rounds(state));
        crate::bot::perception::TeamKnowledge::update_both(teams, fog, &bench.snapshot, &scene, |_| false);
        state.notice(MatchView::Tick { now: bench.now, graph: &graph, teams, gates: &mut None });
        bench.tick();
        bench.tick()
    }

    /// Plays, and then has the marines review their goals, as they do on a tick with no news of structures.
    fn play_and_plan(&mut self) {
        self.play();
        let Self { bench, teams } = self;
        let (graph, state) = (bench.nav.graphs().next().unwrap(), bench.game.downcast_mut::<State>().unwrap());
        state.notice(MatchView::Tick { now: bench.now, graph: &graph, teams, gates: &mut None });
    }

    /// Plays until the bot is at work on an alien structure this far ahead.
    fn attack(&mut self, code: i32, distance: f32) -> Requests {
        self.bench.snapshot.entities.push(entity(40, 2, code, state::SIGHTED, START + Vec3::X * distance));
        self.bench.knowledge.structures_in_sight.push(40);
        self.play();
        (0..30).map(|_| self.bench.tick()).last().unwrap()
    }

    fn guns_known(&mut self) -> usize {
        self.play();
        self.bench.at(|parts, here| {
            parts.game.downcast_mut::<State>().unwrap().share_of(&here).unwrap().field.enemy_guns().count()
        })
    }
}

fn weapon_fired(requests: &Requests) -> Option<usize> {
    if let Some(Fire::At(Some(weapon), Mark::Enemy(ENEMY))) = requests.firing() { Some(weapon.id) } else { None }
}

fn marine(primary: (usize, &str, Option<u32>)) -> Skirmish {
    Skirmish::new(
        MARINE,
        &[(Arm::Knife.id(), "weapon_knife", None), (Arm::Pistol.id(), "weapon_pistol", Some(10)), primary],
    )
}

#[test]
fn a_marine_dodges_a_near_alien_stands_for_a_far_one_and_fires_at_both() {
    let rifle = (Arm::Rifle.id(), "weapon_machinegun", Some(50));
    let [near, far] = [300.0, 700.0].map(|distance| marine(rifle).meet(SKULK, distance).play());
    assert!(matches!(near.movement(), Move::Towards(_)) && far.movement() == Move::Hold, "{near:?} {far:?}");
    assert_eq!([&near, &far].map(weapon_fired), [Some(Arm::Rifle.id()); 2]);
}

#[test]
fn a_marine_keeps_a_shotgun_out_for_an_alien_on_its_way_and_draws_the_pistol_when_the_rifle_is_empty() {
    let fired = |primary, distance| weapon_fired(&marine(primary).meet(SKULK, distance).play());
    let shotgun = (Arm::Shotgun.id(), "weapon_shotgun", Some(8));
    assert_eq!([fired(shotgun, 700.0), fired(shotgun, 1200.0)], [Some(Arm::Shotgun.id()), Some(Arm::Pistol.id())]);
    assert_eq!(fired((Arm::Rifle.id(), "weapon_machinegun", Some(0)), 150.0), Some(Arm::Pistol.id()));
}

const RIFLE: (usize, &str, Option<u32>) = (Arm::Rifle as usize, "weapon_machinegun", Some(50));

fn weapon_used(requests: &Requests) -> Option<usize> {
    if let Some(Fire::At(Some(weapon), Mark::Point(..))) = requests.firing() { Some(weapon.id) } else { None }
}

#[test]
fn a_marine_leaves_its_work_for_an_alien_that_it_hears_and_backs_away_but_does_not_wait_for_ever() {
    let mut marine = marine(RIFLE).meet(SKULK, -250.0);
    marine.attack(ALIEN_TOWER, 50.0);
    assert_eq!(marine.bench.doing(), ["destroying alien_tower: it is in sight"], "it is silent");
    let mut listen = || {
        marine.bench.notice_amid(|snapshot| snapshot.add_noise(Noise::footstep(START - Vec3::X * 250.0, ENEMY)));
        marine.bench.tick();
        (marine.bench.tick().movement(), marine.bench.doing())
    };
    let (movement, doing) = listen();
    assert_eq!(doing, ["waiting: an alien is coming"]);
    assert!(matches!(movement, Move::Towards(end) if end.x > START.x), "{movement:?}");
    assert_eq!((0..4).map(|_| listen().1).last().unwrap(), ["destroying alien_tower: it is in sight"]);
}

#[test]
fn a_marine_does_not_stop_for_an_alien_that_no_bullet_reaches() {
    let mut marine = marine(RIFLE).meet(SKULK, 600.0);
    marine.play();
    let is_fighting = |bench: &Bench| bench.doing()[0].starts_with("fighting");
    assert!(is_fighting(&marine.bench));
    marine.bench.add_prop(50, Bounds::around(START + Vec3::X * 300.0, Vec3::new(4.0, 200.0, 200.0)));
    (0..2).for_each(|_| _ = marine.bench.tick());
    assert!(!is_fighting(&marine.bench));
}

#[test]
fn a_marine_knifes_a_tower_and_shoots_a_hive_from_afar() {
    assert_eq!(weapon_used(&marine(RIFLE).attack(ALIEN_TOWER, 40.0)), Some(Arm::Knife.id()));
    assert_eq!(weapon_used(&marine(RIFLE).attack(HIVE, 700.0)), Some(Arm::Rifle.id()));
}

#[test]
fn a_builder_goes_on_to_a_structure_that_it_saw_from_its_work_and_to_no_other() {
    let doing_at = |distances: &[f32]| {
        let mut marine = marine(RIFLE);
        let alien_tower = START + Vec3::X * 1400.0;
        marine.bench.snapshot.entities = vec![
            entity(39, 1, TOWER, state::UNBUILT, START - Vec3::X * 100.0),
            entity(40, 2, ALIEN_TOWER, state::SIGHTED, alien_tower),
        ];
        for &distance in distances {
            let feet = START + Vec3::X * distance;
            marine.bench.stand(feet, alien_tower);
            let me = &mut marine.bench.snapshot.player_entities[0];
            *me = EntityState { weapons: me.weapons, ..entity(ME, 1, MARINE, 0, feet) };
            (0..3).for_each(|_| marine.play_and_plan());
            marine.bench.knowledge.structures_in_sight = vec![40];
            (0..2).for_each(|_| marine.play_and_plan());
        }
        marine.bench.doing().remove(0)
    };
    assert_eq!(doing_at(&[1200.0]), "using tower: it is unfinished");
    assert_eq!(doing_at(&[0.0, 1200.0]), "destroying alien_tower: it is in sight");
}

#[test]
fn a_shotgun_is_topped_up_at_once_and_an_empty_one_is_filled_before_it_fires_at_a_hive_again() {
    let (id, loading) = (Arm::Shotgun.id(), Some(Fire::Manual(Arm::Shotgun.id(), RELOAD)));
    assert_eq!([7, 8].map(|clip| marine((id, "weapon_shotgun", Some(clip))).play().firing()), [loading, None]);
    let mut marine = marine((id, "weapon_shotgun", Some(8)));
    marine.attack(HIVE, 300.0);
    let is_loading = [1, 0, 1, 7, 8].map(|clip| {
        marine.bench.knowledge.hud.set_clip(id, Some(clip));
        marine.bench.tick().firing() == loading
    });
    assert_eq!(is_loading, [false, true, true, true, false]);
}

#[test]
fn a_marine_does_not_give_a_hive_up_during_a_long_reload() {
    let mut marine = marine((Arm::Hmg.id(), "weapon_heavymachinegun", Some(0)));
    marine.attack(HIVE, 300.0);
    assert!((0..7 * 60).all(|_| weapon_used(&marine.bench.tick()) == Some(Arm::Hmg.id())));
}

#[test]
fn a_skulk_charges_with_its_task_suspended_and_parasites_from_afar() {
    let skulk =
        || Skirmish::new(SKULK, &[(Arm::Parasite.id(), "weapon_parasite", None), (BITE, "weapon_bitegun", None)]);
    let mut near = skulk().meet(MARINE, 300.0);
    let requests = near.play();
    assert!(matches!(requests.movement(), Move::Steer(intent) if intent.velocity.x > 0.0), "{requests:?}");
    assert_eq!(near.bench.doing(), ["fighting marine: it is in sight", "idle: its team has not given it work yet"]);
    assert_eq!(
        [requests, skulk().meet(MARINE, 900.0).play()].each_ref().map(weapon_fired),
        [Some(BITE), Some(Arm::Parasite.id())]
    );
}

#[test]
fn a_skulk_with_cover_at_hand_hides_from_a_distant_marine_and_charges_a_near_one() {
    let doing = |distance: f32| {
        let (mut skulk, feet) =
            (Skirmish::new(SKULK, &[(BITE, "weapon_bitegun", None)]), Vec3::new(850.0, 1440.0, 0.0));
        let marine = feet + Vec3::X * distance;
        skulk.bench.survey();
        skulk.bench.stand(feet, marine);
        let me = &mut skulk.bench.snapshot.player_entities[0];
        *me = EntityState { weapons: me.weapons, ..entity(ME, 2, SKULK, 0, feet) };
        let mut skulk = skulk.meet(MARINE, 0.0);
        skulk.bench.put(ENEMY, marine).body = (DEFINITION.body_of)(&entity(ENEMY, 1, MARINE, 0, marine).fields);
        skulk.play();
        skulk.bench.doing().remove(0)
    };
    assert_eq!(
        [600.0, 250.0].map(doing),
        ["waiting: a marine is too far off to charge", "fighting marine: it is in sight"]
    );
}

#[test]
fn a_hurt_fade_runs_for_its_hive_and_does_not_turn_to_fight() {
    let mut fade = Skirmish::new(FADE, &[(7, "weapon_swipe", None)]).meet(MARINE, 300.0);
    fade.bench.snapshot.player_entities[0].health = 90.0;
    fade.bench.snapshot.entities.push(entity(40, 2, HIVE, 0, Vec3::new(400.0, 200.0, 0.0)));
    let requests = fade.play();
    assert_eq!((fade.bench.doing(), requests.firing()), (vec!["recovering: it is badly hurt".into()], None));
    assert!(requests.movement().destination().is_some_and(|place| place.y < 400.0), "{requests:?}");
}

#[test]
fn a_turret_counts_until_its_factory_is_seen_to_fall() {
    let place = Vec3::new(1800.0, 1800.0, 0.0);
    let guns_after_the_factory_goes = |flags| {
        let mut skulk = Skirmish::new(SKULK, &[]);
        let (turret, factory) =
            (entity(40, 1, TURRET, state::SIGHTED, place), entity(41, 1, FACTORY, flags, place - Vec3::X * 200.0));
        skulk.bench.snapshot.entities = vec![turret, factory];
        let before = skulk.guns_known();
        skulk.bench.snapshot.entities.pop();
        [before, skulk.guns_known()]
    };
    assert_eq!([0, state::SIGHTED].map(guns_after_the_factory_goes), [[1, 1], [1, 0]]);
}

#[test]
fn the_last_rounds_structures_are_forgotten() {
    let mut skulk = Skirmish::new(SKULK, &[]);
    skulk.bench.snapshot.entities = vec![entity(40, 1, TURRET, state::SIGHTED, Vec3::new(1800.0, 1800.0, 0.0))];
    skulk.play();
    skulk.bench.snapshot.entities[0].fields.iuser4 = 0;
    (0..3).for_each(|_| _ = skulk.play());
    skulk.bench.snapshot.entities.clear();
    assert_eq!(skulk.guns_known(), 1, "it went unseen");
    skulk.bench.game.downcast_mut::<State>().unwrap().round = Default::default();
    assert_eq!(skulk.guns_known(), 0);
}

#[test]
fn what_happens_to_a_structure_out_of_sight_is_not_known() {
    let mut skulk = Skirmish::new(SKULK, &[]);
    skulk.bench.snapshot.entities = vec![entity(40, 1, TURRET, 0, Vec3::new(1800.0, 1800.0, 0.0))];
    let mut after = |change: fn(&mut Vec<EntityState>)| {
        change(&mut skulk.bench.snapshot.entities);
        skulk.play();
        skulk.teams[1]
            .contacts
            .iter()
            .map(|it| (it.hits, it.appearance.flags & state::UNBUILT != 0))
            .collect::<Vec<_>>()
    };
    assert_eq!(after(|_| {}), [], "never seen");
    assert_eq!(after(|all| all[0].fields.iuser4 = (state::SIGHTED | state::UNBUILT) as i32), [(0, true)]);
    assert_eq!(after(|all| all[0].health -= 10.0), [(1, true)], "hit in sight");
    assert_eq!(
        after(|all| (all[0].fields.iuser4, all[0].health) = (0, 50.0)),
        [(1, true)],
        "finished and hurt out of sight"
    );
    assert_eq!(after(|_| {}), [(1, true)]);
    assert_eq!(after(Vec::clear), [(1, true)], "gone out of sight");
}
