//! The boundary with the engine. As 32-bit, the host calls each hook that takes no float on a stack that is aligned to 4 bytes.

use crate::support::{Server, course};
use metamod_ffi::{Engine, Event, Panic, Plugin, UserCommand};
use surefoot_host::{Host, PluginSource};

/// Surefoot, with a panic in the hook that `surefoot-fault HOOK` names.
mod faulty {
    use super::*;
    use surefoot::plugin::Surefoot;

    pub struct Faulty(Surefoot, String);

    impl Plugin for Faulty {
        fn attach(engine: &mut Engine) -> Self {
            engine.add_command(c"surefoot-fault");
            Self(Surefoot::attach(engine), "nowhere".into())
        }

        fn handle(&mut self, engine: &mut Engine, event: Event) {
            match &event {
                Event::Command(words) if words[0] == "surefoot-fault" => self.1.clone_from(&words[1]),
                _ if format!("{event:?}").starts_with(&self.1) => {
                    self.1 = "nowhere".into();
                    panic!("planted");
                }
                _ => self.0.handle(engine, event),
            }
        }

        fn recover(&mut self, engine: &mut Engine, hook: &str, panic: &Panic) {
            self.0.recover(engine, hook, panic);
        }
    }

    metamod_ffi::define_plugin!(Faulty, name: c"Faulty", tag: c"FAULTY");
}

/// Tries what a careless plugin might, and prints what came of it.
mod probe {
    use super::*;

    #[derive(Default)]
    pub struct Probe(Vec<metamod_ffi::Entity>);

    #[repr(align(16))]
    struct Aligned(u8);

    impl Plugin for Probe {
        fn attach(engine: &mut Engine) -> Self {
            engine.add_command(c"probe");
            Self::default()
        }

        fn handle(&mut self, engine: &mut Engine, event: Event) {
            let local = Aligned(0);
            if !std::hint::black_box(&raw const local.0).addr().is_multiple_of(16) {
                engine.print("misaligned");
            }
            let Event::Command(words) = event else { return };
            match words[1].as_str() {
                "nan" => {
                    let client = engine.join("probe", &[]).unwrap();
                    let command = UserCommand {
                        view_angles: [f32::NAN; 3],
                        movement: [0.0, f32::INFINITY, 0.0],
                        msec: 10,
                        ..UserCommand::default()
                    };
                    engine.run_command(client, &command);
                    engine.place(client.entity(), [f32::NAN; 3]);
                }
                "run" => engine.queue_command(&words[2]),
                "hold" => self.0 = engine.clients().map(|client| client.entity()).chain(engine.entities()).collect(),
                _ => engine.print(&format!(
                    "{:?}",
                    self.0.iter().map(|&entity| engine.vars(entity).is_some()).collect::<Vec<_>>()
                )),
            }
        }

        fn recover(&mut self, engine: &mut Engine, _: &str, panic: &Panic) {
            engine.print(&panic.to_string());
        }
    }

    metamod_ffi::define_plugin!(Probe, name: c"Probe", tag: c"PROBE");
}

fn probed() -> Server {
    let mut server = Server::unstarted(&course("touch_door").map, 4);
    server.host.load_plugin(&PluginSource::Linked(probe::ENTRY_POINTS)).unwrap();
    server.host.change_level("test").unwrap();
    server
}

#[test]
fn every_hook_runs_on_an_aligned_stack() {
    let mut server = probed();
    server.host.command("probe nan");
    server.host.send_message("probe", c"AmmoX", Vec::new());
    server.host.fire_a_blank("probe");
    server.host.frame();
    server.host.change_level("test").unwrap();
    server.host.unload_plugin();
    assert_eq!(server.host.take_console(), Vec::<String>::new());
}

#[test]
fn no_vector_that_is_not_finite_reaches_the_engine() {
    let mut server = probed();
    server.host.command("probe nan");
    assert_eq!(server.host.faults(), Vec::<String>::new());
    assert_eq!(server.bot().commanded_msec, 10, "the command still runs");
}

#[test]
fn a_queued_command_cannot_carry_a_second() {
    let mut server = probed();
    for separator in [';', '\n', '\r'] {
        server.host.command(&format!("probe run \"kick nobody{separator}quit\""));
    }
    assert_eq!(server.host.take_server_commands(), ["kick nobody"; 3]);
}

#[test]
fn handles_notice_that_their_slot_has_a_new_occupant() {
    let mut server = probed();
    server.host.add_person("first", [64.0, 64.0, 256.0].into());
    server.host.command("probe hold");
    assert_eq!(server.ask("probe check"), "[true, true]");
    server.host.command("kick first");
    server.host.add_person("second", [64.0, 64.0, 256.0].into());
    assert_eq!(server.ask("probe check"), "[false, true]");
    server.host.change_level("test").unwrap();
    assert_eq!(server.ask("probe check"), "[false, false]");
}

#[test]
fn a_panic_in_any_hook_parks_the_bots_and_says_where_once() {
    type Trigger = fn(&mut Host);
    let cases: [(&str, &str, Trigger); 10] = [
        ("Frame", "StartFrame", Host::frame),
        ("Command", "a console command", |host| host.command("surefoot version")),
        ("ClientConnecting", "ClientConnect", |host| _ = host.connect_person("Guest")),
        ("ClientLeft", "ClientDisconnect", |host| host.command("kick Chamois")),
        ("Message", "a message", |host| host.send_message("Ibex", c"AmmoX", Vec::new())),
        ("Intermission", "a message", Host::begin_intermission),
        ("Sound", "EmitSound", |host| host.emit_sound(1, c"common/null.wav")),
        ("WeaponFired", "PlaybackEvent", |host| host.fire_a_blank("Ibex")),
        ("MapStarted", "ServerActivate", |host| host.command("changelevel test")),
        ("MapEnded", "ServerDeactivate", |host| host.command("changelevel test")),
    ];
    for (event, hook, trigger) in cases {
        let mut server = Server::unstarted(&course("level").map, 4);
        server.load(&PluginSource::Linked(faulty::ENTRY_POINTS));
        server.host.change_level("test").unwrap();
        server.add_bots(2);
        server.host.command("surefoot mode tour");
        server.host.command(&format!("surefoot-fault {event}"));
        server.host.take_console();
        trigger(&mut server.host);
        server.host.run(2.0);
        let lines: Vec<String> =
            server.host.take_console().into_iter().filter(|line| line.contains("panicked")).collect();
        let expected = format!(
            "version {} panicked in {hook} on map `test`: planted (at tests/scenarios/abi.rs:",
            surefoot::VERSION
        );
        assert!(lines.len() == 1 && lines[0].contains(&expected), "{lines:?}");

        if !event.starts_with("Map") {
            let parked = server.bot();
            server.host.run(2.0);
            assert_eq!((server.bot().feet, server.bot().commanded_msec), (parked.feet, parked.commanded_msec + 2000));
        }
        server.host.command(if event.starts_with("Map") { "changelevel test" } else { "surefoot reload" });
        server.settle();
        server.host.run(5.0);
        assert!(server.bot().distance > 500.0, "bots move again after a panic in {hook}");
    }
}

#[test]
fn a_panic_while_unloading_is_reported_and_the_plugin_loads_again() {
    let mut server = Server::unstarted(&course("level").map, 4);
    server.host.change_level("test").unwrap();
    server.load(&PluginSource::Linked(faulty::ENTRY_POINTS));
    server.host.command("surefoot-fault Unloading");
    server.host.unload_plugin();
    assert!(server.host.take_console().concat().contains("panicked in Meta_Detach on map `test`: planted"));
    server.load(&PluginSource::Linked(faulty::ENTRY_POINTS));
    server.add_bots(1);
    assert!(server.travel(course("level").goal));
}
