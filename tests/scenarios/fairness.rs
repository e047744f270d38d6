//! A bot knows only what it has seen and heard, and is only as quick and as exact as its skill.

use crate::arena::{CELL, PAINT_GUN, booth, yard};
use crate::support::{Server, at};
use glam::Vec3;
use surefoot::bot::{Aim, Frustum, Screen, Skills};
use surefoot::physics::View;

const LEVELS: [&str; 5] = ["novice", "easy", "normal", "hard", "expert"];

#[test]
fn moving_a_hidden_silent_enemy_changes_nothing_that_a_bot_does() {
    let trace = |creeps: bool| {
        let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
        // Someone to fight, so that every part of the bot is at work.
        server.host.add_person("Decoy", at([1150, 400, 0]));
        let mut trace = Vec::new();
        for frame in 0..6000 {
            if creeps {
                // Along the other side of the wall, too slowly to be heard.
                let sideways = if frame / 300 % 2 == 0 { 150.0 } else { -150.0 };
                server.host.drive("Target", Vec3::new(-100.0, sideways, 0.0));
            }
            if frame == 3000 {
                server.host.command("kick Decoy");
            }
            server.host.frame();
            let bot = server.bot();
            trace.push((bot.feet, bot.view, bot.buttons));
        }
        (trace, server.host.take_shots().len(), server.player("Target").distance)
    };
    let ((still, shots, _), (moved, _, crept)) = (trace(false), trace(true));
    assert!(shots > 20 && crept > 3000.0, "{shots} shots, {crept} units");
    assert_eq!(still.iter().zip(&moved).position(|(a, b)| a != b), None);
}

#[test]
fn the_time_to_the_first_shot_follows_the_skill() {
    let means = LEVELS.map(|level| {
        let mut server = Server::duel(&booth(), level, PAINT_GUN);
        let delays = [0; 12].map(|_| {
            server.host.put("Target", at(CELL));
            server.host.run(11.0);
            server.face_east();
            server.host.take_shots();
            let appeared = server.host.time();
            server.host.put("Target", at([500, 400, 0]));
            server.host.run(2.5);
            server.host.take_shots()[0].time - appeared
        });
        let reaction = f64::from(Skills::default().named(level).unwrap().reaction);
        assert!(reaction >= 0.1 && delays.iter().all(|&delay| delay >= reaction), "{level}: {delays:?}");
        let mean = delays.iter().sum::<f64>() / delays.len() as f64;
        assert!(mean < reaction * 1.5 + 0.2, "{level}: {delays:?}");
        mean
    });
    println!("seconds to the first shot: {means:.2?}");
    assert!(means.is_sorted_by(|a, b| a > b), "{means:?}");
}

#[test]
fn the_hit_rate_follows_the_skill_and_shots_are_not_evenly_timed() {
    let rates = LEVELS.map(|level| {
        let mut server = Server::duel(&booth(), level, PAINT_GUN);
        server.face_east();
        server.host.put("Target", at([700, 400, 0]));
        let (mut random, mut heading) = (fastrand::Rng::with_seed(7), 1.0);
        for _ in 0..9000 {
            let off_centre = server.player("Target").feet.y - 400.0;
            if off_centre * heading > 250.0 || random.u8(..80) == 0 {
                heading = -heading;
            }
            server.host.drive("Target", Vec3::Y * heading * 320.0);
            server.host.frame();
        }
        let shots = server.host.take_shots();
        let mut gaps: Vec<i32> =
            shots.windows(2).map(|pair| ((pair[1].time - pair[0].time) * 100.0).round() as i32).collect();
        gaps.sort_unstable();
        gaps.dedup();
        assert!(shots.len() > 60 && gaps.len() > 8, "{level}: {} shots, {gaps:?}", shots.len());
        shots.iter().filter(|shot| shot.hit.is_some()).count() as f32 / shots.len() as f32
    });
    println!("hit rates: {rates:.2?}");
    assert!(rates.is_sorted_by(|a, b| a < b) && rates[0] < 0.25 && rates[4] > 0.6, "{rates:?}");
}

#[test]
fn a_wide_screen_shows_more_at_the_sides_and_nothing_shows_behind() {
    let notices = |screen: &str, degrees: f32| {
        let mut server = Server::duel(&booth(), "expert", PAINT_GUN);
        server.host.command(&format!("sf_screen {screen}"));
        server.face_east();
        server.host.put("Target", server.before_the_bot(360.0, degrees));
        server.host.run(2.0);
        !server.host.take_shots().is_empty()
    };
    let seen = [("4:3", 44.0), ("4:3", 52.0), ("16:9", 52.0), ("16:9", 60.0), ("16:9", 100.0)]
        .map(|(screen, degrees)| notices(screen, degrees));
    assert_eq!(seen, [true, false, true, false, false]);
}

#[test]
fn a_body_is_on_the_screen_while_any_of_it_is() {
    let frustum = Frustum::new(Vec3::ZERO, View::default(), 90.0, Screen::Classic);
    // The edges of the screen are 100 units to the side and 75 up, 100 units off.
    let centres =
        [[100.0, 120.0, 0.0], [100.0, 125.0, 0.0], [100.0, 0.0, 120.0], [100.0, 0.0, 126.0], [-60.0, 0.0, 0.0]];
    assert_eq!(
        centres.map(|centre| frustum.holds_cylinder(centre.into(), 16.0, 36.0)),
        [true, false, true, false, false]
    );
}

#[test]
fn glass_stops_the_shot_and_a_curtain_stops_the_eye() {
    let meet = |class: &str, keys: &[(&str, &str)]| {
        let mut map = booth();
        map.solid_entity(class, [300, 0, 0], [304, 800, 256], keys);
        let mut server = Server::duel(&map, "expert", PAINT_GUN);
        server.face_east();
        server.host.put("Target", at([500, 600, 0]));
        server.host.run(3.0);
        let has_turned_to_it = server.bot().view.yaw > 15.0;
        (has_turned_to_it, !server.host.take_shots().is_empty())
    };
    let tinted = [("rendermode", "2"), ("renderamt", "100")];
    assert_eq!(meet("func_wall", &tinted), (true, false));
    assert_eq!(meet("func_wall", &[]), (false, false));
    assert_eq!(meet("func_illusionary", &[]), (false, false));
    assert_eq!(meet("func_illusionary", &tinted), (true, true));
}

#[test]
fn a_noise_behind_is_heard_by_distance_and_a_silent_walk_is_not() {
    let turns_round = |distance: i32, make: &dyn Fn(&mut Server)| {
        let mut server = Server::duel(&booth(), "expert", PAINT_GUN);
        server.host.command("surefoot look all -9000 400 64");
        server.host.run(1.0);
        server.host.put("Target", at([100 + distance, 300, 0]));
        server.host.run(0.3);
        make(&mut server);
        (0..25).any(|_| {
            server.host.run(0.1);
            server.bot().view.forward().x > 0.9
        })
    };
    let shot = |server: &mut Server| server.host.fire_a_blank("Target");
    let steps = |speed: f32| {
        move |server: &mut Server| {
            for _ in 0..60 {
                server.host.drive("Target", Vec3::Y * speed);
                server.host.frame();
            }
        }
    };
    let sound = |sample| {
        move |server: &mut Server| {
            let source = server.host.add_entity("anything", at([500, 300, 36]), 0.0);
            server.host.emit_sound(source, sample);
        }
    };
    assert!(turns_round(400, &shot) && turns_round(900, &shot) && !turns_round(1300, &shot));
    assert!(turns_round(400, &steps(320.0)) && !turns_round(400, &steps(150.0)));
    assert!(turns_round(400, &sound(c"doors/doormove1.wav")) && turns_round(400, &sound(c"items/9mmclip1.wav")));
    assert!(!turns_round(400, &sound(c"items/suitchargeok1.wav")), "an item that comes back is no enemy");
}

#[test]
fn a_turn_is_smooth_is_not_corrected_and_misses_by_more_the_larger_it_is() {
    let skill = Skills::default().named("normal").unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut mean_miss = |degrees: f32| {
        let target = View { pitch: 0.0, yaw: degrees }.forward();
        let misses = (0..300).map(|_| {
            let (mut aim, mut view, asked) = (Aim::default(), View::default(), std::cell::Cell::new(false));
            view = aim.step(view, |_| target, &skill, &mut random);
            // It asks where to look only when the next turn begins.
            for ticks in 1.. {
                let next = aim.step(view, |_| (asked.set(true), -target).1, &skill, &mut random);
                if asked.get() {
                    assert!(ticks as f32 / 60.0 >= degrees / skill.turn_speed);
                    break;
                }
                assert!((next.yaw - view.yaw).abs() < 2.0 * skill.turn_speed / 60.0);
                view = next;
            }
            (view.yaw - degrees).abs()
        });
        misses.sum::<f32>() / 300.0
    };
    let misses = [2.0, 15.0, 90.0].map(&mut mean_miss);
    assert!(misses[0] > 0.5 && misses[1] > misses[0] * 1.4 && misses[2] > misses[1] * 2.5, "{misses:?}");
}
