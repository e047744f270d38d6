//! Sets a scene for the bots: guns, people who move, things on the floor, and the end of a map.

use crate::edicts::MAX_EDICTS;
use crate::game::{Gun, Shot};
use crate::host::Host;
use crate::notices::Notice;
use crate::server::{Server, with};
use crate::text::c_text;
use glam::Vec3;
use metamod_ffi::Field;
use metamod_ffi::abi::flags;
use std::ffi::CStr;
use surefoot::game::Marks;
use surefoot::map::Hull;
use surefoot::physics::{Command, View};

impl Server {
    fn index_of_player(&self, name: &str) -> usize {
        let found =
            self.connections.iter().position(|client| client.as_ref().is_some_and(|client| client.name == name));
        found.unwrap_or_else(|| panic!("there is no player called {name}"))
    }

    fn announce(&mut self, notice: Notice) {
        self.play(|game| game.notices.push(notice));
    }
}

/// Each of these panics if a player that it names is not there.
impl Host {
    /// Gives everyone the gun, now and whenever they spawn on this map.
    pub fn hand_out(&mut self, gun: Gun) {
        with(|server| server.play(|game| game.hand_out(gun)));
    }

    /// Those since this was last called, with their times by the engine's clock.
    pub fn take_shots(&mut self) -> Vec<Shot> {
        let shots = with(|server| server.game.as_mut().map(|game| std::mem::take(&mut game.shots)));
        shots.into_iter().flatten().map(|shot| Shot { time: shot.time + Self::START_SECONDS, ..shot }).collect()
    }

    /// Connects a person, who stands at `feet` and never moves. Returns false if the server is full.
    pub fn add_person(&mut self, name: &str, feet: Vec3) -> bool {
        let Some(index) = self.connect_person(name) else { return false };
        with(|server| {
            server.edicts.vars(index).flags |= flags::CLIENT;
            server.play(|game| game.spawn_at(index, feet + Hull::Standing.lift()));
        });
        true
    }

    /// Gives a slot to a person who is still loading the map, and returns its index.
    pub fn connect_person(&mut self, name: &str) -> Option<usize> {
        let index = with(|server| server.connect(name, false))?;
        let (hooks, edict) = with(|server| {
            server.edicts.vars(index).flags = 0;
            (server.hooks.clone(), server.edicts.pointer(index))
        });
        hooks.client_connect(edict);
        Some(index)
    }

    /// Moves a player, as a blast or a shove might.
    pub fn put(&mut self, name: &str, feet: Vec3) {
        with(|server| {
            let index = server.index_of_player(name);
            server.play(|game| {
                let lift = game.person(index).map(|person| person.body.hull().lift());
                lift.into_iter().for_each(|lift| game.place(index, feet + lift + Vec3::Z));
            });
        });
    }

    /// Runs one user command for a person.
    pub fn steer(&mut self, name: &str, command: &Command) {
        with(|server| {
            let (index, (rules, fall_damage), push_mode) =
                (server.index_of_player(name), server.rules(), server.push_mode());
            server.play(|game| game.run_command(index, command, &rules, fall_damage, push_mode));
        });
    }

    /// Has a person run at a velocity for a hundredth of a second.
    pub fn drive(&mut self, name: &str, velocity: Vec3) {
        let command = Command {
            view: View::along(velocity),
            movement: Vec3::X * velocity.length(),
            msec: 10,
            ..Command::default()
        };
        self.steer(name, &command);
    }

    pub fn hurt(&mut self, name: &str, damage: f32) {
        with(|server| {
            let index = server.index_of_player(name);
            server.play(|game| game.hurt(index, damage));
        });
    }

    pub fn kill(&mut self, killer: &str, victim: &str) {
        with(|server| {
            let [killer, victim] = [killer, victim].map(|name| server.index_of_player(name));
            server.play(|game| game.hurt_by(killer, victim, f32::MAX));
        });
    }

    pub fn set_model(&mut self, name: &str, model: &str) {
        with(|server| {
            let index = server.index_of_player(name);
            server.connections[index]
                .iter_mut()
                .for_each(|client| drop(client.user_info.insert("model".into(), model.into())));
        });
    }

    pub fn make_spectator(&mut self, name: &str) {
        with(|server| server.edicts.vars(server.index_of_player(name)).iuser[0] = 1);
    }

    /// Registers a cvar, as a game does.
    pub fn add_cvar(&mut self, name: &str, value: &str) {
        with(|server| server.edicts.set_cvar(name, value));
    }

    pub fn cvar_text(&self, name: &str) -> Option<String> {
        with(|server| server.edicts.cvar_text(name))
    }

    /// Sets the fields to which each mod gives its own meaning.
    pub fn mark(&mut self, name: &str, marks: Marks) {
        with(|server| {
            let vars = server.edicts.vars(server.index_of_player(name));
            (vars.team, vars.playerclass, vars.iuser) = (marks.team, marks.player_class, marks.whole);
        });
    }

    /// A shot from a player that hits nothing.
    pub fn fire_a_blank(&mut self, name: &str) {
        with(|server| server.announce(Notice::WeaponFired(server.index_of_player(name))));
    }

    /// Has players pass through one another, as some plugins do.
    pub fn set_semiclip(&mut self, is_on: bool) {
        with(|server| server.play(|game| game.has_semiclip = is_on));
    }

    /// Puts down an entity that does nothing, and returns its index.
    pub fn add_entity(&mut self, class: &str, origin: Vec3, yaw: f32) -> usize {
        with(|server| {
            let index = (0..MAX_EDICTS).rfind(|&index| server.edicts.edict(index).free != 0).expect("an edict is free");
            let class = server.edicts.intern(class);
            let vars = server.edicts.occupy(index);
            (vars.classname, vars.origin, vars.angles) = (class, origin.into(), [0.0, yaw, 0.0]);
            index
        })
    }

    /// For an entity that the host's game knows nothing of, and so leaves as it is.
    pub fn with_vars<T>(&mut self, index: usize, work: impl FnOnce(&mut metamod_ffi::abi::EntVars) -> T) -> T {
        with(|server| work(server.edicts.vars(index)))
    }

    pub fn remove_entity(&mut self, index: usize) {
        with(|server| server.edicts.free(index));
    }

    /// At full volume.
    pub fn emit_sound(&mut self, source: usize, sample: &'static CStr) {
        with(|server| server.announce(Notice::Sound { source, sample }));
    }

    /// A user message of any name and shape, which arrives with the next frame.
    pub fn send_message(&mut self, player: &str, name: &'static CStr, fields: Vec<Field>) {
        with(|server| server.announce(Notice::Message { name, to: server.index_of_player(player), fields }));
    }

    /// A player's chat: the command goes through the plugin's hooks, and then everyone is sent the line.
    pub fn say(&mut self, name: &str, text: &str) {
        let (hooks, index, edict) = with(|server| {
            server.words = ["say", text].map(c_text).into();
            server.arguments = c_text(&format!("\"{text}\""));
            let index = server.index_of_player(name);
            (server.hooks.clone(), index, server.edicts.pointer(index))
        });
        hooks.client_command(edict);
        for player in self.players() {
            let fields = vec![Field::Whole(index as i32), Field::Text(format!("\x02{name}: {text}\n"))];
            self.send_message(&player.name, c"SayText", fields);
        }
    }

    /// What the plugin has had the server's console run since this was last called.
    pub fn take_server_commands(&mut self) -> Vec<String> {
        with(|server| std::mem::take(&mut server.server_commands))
    }

    pub fn begin_intermission(&mut self) {
        with(|server| server.announce(Notice::Intermission));
    }

    /// Sends the intermission's message to one player, as a plugin does to put the scores on that screen.
    pub fn show_the_scores_to(&mut self, name: &str) {
        with(|server| server.announce(Notice::IntermissionFor(server.index_of_player(name))));
    }

    /// The names of those whose arrival has gone through the hooks of other plugins.
    pub fn announced(&self) -> Vec<String> {
        with(|server| server.announced.clone())
    }

    /// What the bots have typed since this was last called.
    pub fn take_client_commands(&mut self) -> Vec<String> {
        with(|server| std::mem::take(&mut server.client_commands))
    }
}
