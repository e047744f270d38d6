//! How a side's plans vary, and how they move on.

use super::super::board::Contact;
use super::super::plan::{Occasion, Phase, Plan, Play, Playbook};
use super::super::side::Side::{CounterTerrorists, Terrorists};
use super::rig::{EAST, FRIEND, NORTH_SITE, Rig, SOUTH_SITE, WEST};
use crate::bot::fixture::{DEPOT, ENEMY, ME};
use glam::Vec3;

const ATTACKS: [Play; 4] = [Play::Rush, Play::Split, Play::Fake, Play::Control];

fn season(wins: impl Fn(&Plan) -> bool) -> Vec<Plan> {
    let (mut playbook, mut random) = (Playbook::default(), fastrand::Rng::with_seed(3));
    let round = |_| {
        let occasion = Occasion { side: Terrorists, map: Some(&DEPOT.1), spare: &[2, 3, 4, 5], now: 0.0 };
        let plan = playbook.draw(occasion, &ATTACKS, &[0, 1], &mut random).unwrap();
        playbook.close_the_round(Some(wins(&plan)));
        plan
    };
    (0..40).map(round).collect()
}

#[test]
fn a_side_that_loses_tries_every_play() {
    let plans = season(|_| false);
    assert!(ATTACKS.iter().all(|&play| plans.iter().any(|plan| plan.play == play)));
    for plan in plans {
        let (is_elsewhere, group) = (plan.second.place != plan.main.place, plan.detached.count_ones());
        let expected = match plan.play {
            Play::Split => (false, 2),
            Play::Fake => (true, 1),
            _ => (false, 0),
        };
        assert!((is_elsewhere, group) == expected && (plan.second == plan.main) == (group == 0), "{plan:?}");
    }
}

#[test]
fn what_wins_is_played_most_and_no_route_in_half_of_the_rounds() {
    let plans = season(|plan| plan.play == Play::Fake);
    assert!(plans.iter().filter(|plan| plan.play == Play::Fake).count() >= 20);
    let plans = season(|plan| plan.main == plans[0].main);
    let most = plans.iter().map(|plan| plans.iter().filter(|other| other.main == plan.main).count()).max().unwrap();
    assert!((12..20).contains(&most), "{most}");
}

#[test]
fn a_team_gathers_out_of_sight_throws_its_flash_and_goes_in() {
    let mut rig = Rig::new(Terrorists, WEST);
    rig.give("weapon_flashbang", None, 1);
    rig.give("weapon_ak47", Some(30), 90);
    (FRIEND..FRIEND + 4).for_each(|enemy| rig.join(enemy, CounterTerrorists, EAST));
    rig.settled();
    rig.bench.now += 10.0;
    (0..15).for_each(|_| drop(rig.think()));
    let plan = Plan { phase: Phase::Gathering(None), ..Plan::direct(0) };
    rig.state().brief(ME).unwrap().board.plan = Some(plan);
    let staging = rig.think().movement().destination().unwrap();
    assert_eq!(rig.bench.doing(), ["advancing on a bomb site: its team gathers first"]);
    assert!(!rig.bench.nav.map.fixed_scene().has_line_of_fire(staging + Vec3::Z * 56.0, NORTH_SITE + Vec3::Z * 56.0));

    rig.bench.stand(staging, NORTH_SITE);
    let mut doing: Vec<String> = (0..10).map(|_| (rig.think(), rig.bench.doing().pop().unwrap()).1).collect();
    doing.dedup();
    assert_eq!(
        doing[1..],
        ["preparing a bomb site: its team is going in", "advancing on a bomb site: that is the plan"]
    );
}

#[test]
fn defenders_leave_their_site_for_several_enemies_at_the_other_and_not_for_one() {
    let rotates = |seen: usize| {
        let mut rig = Rig::new(CounterTerrorists, NORTH_SITE);
        (FRIEND..FRIEND + 4).for_each(|enemy| rig.join(enemy, Terrorists, WEST));
        rig.settled();
        let contact = Contact { place: SOUTH_SITE, time: rig.bench.now + 0.9, seen_at: 0.0 };
        rig.state().brief(ME).unwrap().board.contacts[ENEMY..ENEMY + seen].fill(Some(contact));
        rig.think();
        rig.bench.doing() == ["holding a bomb site: the enemy is there"]
    };
    assert_eq!([1, 2].map(rotates), [false, true]);
}

#[test]
fn the_last_defender_does_not_run_into_a_site_that_is_lost() {
    let saves = |enemies: usize| {
        let mut rig = Rig::new(CounterTerrorists, NORTH_SITE);
        (1..enemies).for_each(|more| rig.join(FRIEND + more, Terrorists, WEST));
        rig.give("weapon_m4a1", Some(30), 90);
        rig.settled();
        let brief = rig.state().brief(ME).unwrap();
        brief.board.alarm = brief.atlas.site_of(SOUTH_SITE);
        rig.think();
        rig.bench.doing() == ["saving its gun: the place is lost"]
    };
    assert_eq!([2, 3].map(saves), [false, true]);
}
