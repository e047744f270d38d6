//! The registry, and the manual's example of a game.

use super::{Game, MatchView, example};
use crate::bot::behaviour::{Fire, Mark};
use crate::bot::fixture::{Bench, ENEMY, START};
use crate::text::{Sheet, TextFile};
use glam::Vec3;

#[test]
fn each_game_is_recognised_by_its_cvar_and_its_rules_have_no_faults() {
    for (cvar, name) in
        [(c"mp_combattime", "ns"), (c"mp_c4timer", "cstrike"), (c"sv_ag_pure", "ag"), (c"mp_teamplay", "valve")]
    {
        let mut game = Game::new(Game::recognise(|asked| asked == cvar));
        assert_eq!(game.definition.rules_name, name);
        assert_eq!(game.rules.read(&TextFile::new(name, game.definition.rules), &mut Sheet::default()), []);
    }
}

#[test]
fn the_manuals_example_is_the_one_that_is_compiled() {
    assert!(include_str!("../../docs/mods.md").contains(include_str!("example.rs")));
}

#[test]
fn the_example_guards_its_hill_fights_an_enemy_and_spares_a_team_mate() {
    let (mut bench, mut hill) = (Bench::new(), (example::DEFINITION.new_match)());
    hill.notice(MatchView::NewMesh((example::DEFINITION.chart)(&bench.nav.graphs().collect::<Vec<_>>())));
    assert_eq!(hill.plans(), ["everyone: to hold [400, 1000, 0]"]);
    bench.game = hill;
    bench.give(2, "weapon_9mmhandgun", Some(17), 68);
    bench.snapshot.players.iter_mut().for_each(|player| player.team = Some(0));
    bench.put(ENEMY, START + Vec3::X * 500.0);
    bench.notice();
    assert_eq!(bench.start((example::DEFINITION.first_action)()).firing(), None);
    assert_eq!(bench.doing(), ["guarding the hill: it scores"]);

    bench.snapshot.players[ENEMY].team = Some(1);
    bench.notice();
    assert!(matches!(bench.tick().firing(), Some(Fire::At(Some(_), Mark::Enemy(ENEMY)))));
    assert_eq!(bench.doing(), ["fighting Enemy: is in sight", "guarding the hill: it scores"]);

    bench.put(ENEMY, START).body = Default::default();
    bench.notice();
    bench.tick();
    assert_eq!(bench.doing(), ["guarding the hill: it scores"]);
}
