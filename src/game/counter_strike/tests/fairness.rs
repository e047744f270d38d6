//! What a bot has not seen or heard changes nothing that it does, though its team keeps a belief.

use super::super::side::Side::{self, CounterTerrorists, Terrorists};
use super::objectives::drop_the_bomb;
use super::rig::{EAST, NORTH_SITE, Rig, SOUTH_SITE, WEST};
use crate::bot::fixture::ENEMY;
use crate::world::{Beep, Noise, NoiseKind};
use glam::Vec3;

/// All that the bot asks of its body, and all that it believes, over half a minute.
fn conduct(side: Side, feet: Vec3, mut change: impl FnMut(&mut Rig, usize)) -> Vec<String> {
    let mut rig = Rig::new(side, feet);
    rig.give("weapon_ak47", Some(30), 90);
    let second = |second| {
        change(&mut rig, second);
        let requests = rig.think();
        let outlooks = crate::game::Match::outlooks(rig.state());
        format!("{requests:?} {:?} {:?}", rig.bench.doing(), outlooks[side as usize].enemies)
    };
    (0..30).map(second).collect()
}

#[test]
fn moving_a_hidden_silent_enemy_changes_nothing() {
    let with_the_enemy_at = |place: fn(f32) -> Vec3| {
        conduct(Terrorists, WEST, |rig, second| _ = rig.bench.put(ENEMY, place(second as f32)))
    };
    let still = with_the_enemy_at(|_| EAST);
    assert_eq!(still, with_the_enemy_at(|second| Vec3::new(500.0 + second * 20.0, 1200.0, 0.0)));
    assert_ne!(still, with_the_enemy_at(|_| WEST + Vec3::X * 150.0), "one in sight is noticed");
}

#[test]
fn moving_an_unseen_bomb_changes_nothing_though_its_place_is_sent_to_all() {
    let with_the_bomb_at = |site: Vec3, is_planted: bool, beeps: bool| {
        conduct(CounterTerrorists, EAST, |rig, second| {
            (second == 5).then(|| drop_the_bomb(rig, site, is_planted));
            let noise = Noise::new(NoiseKind::Body, site, None, 1.0, if beeps { 0.5 } else { 2.0 });
            rig.bench.snapshot.last_beep = (second > 5 && is_planted).then_some(Beep { time: rig.bench.now, noise });
        })
    };
    for is_planted in [false, true] {
        assert_eq!(with_the_bomb_at(NORTH_SITE, is_planted, false), with_the_bomb_at(SOUTH_SITE, is_planted, false));
    }
    assert_ne!(
        with_the_bomb_at(NORTH_SITE, true, true),
        with_the_bomb_at(SOUTH_SITE, true, true),
        "one in earshot is heard"
    );
}
