//! Moving a person, as their own client would.

use crate::Host;
use crate::server::with;
use surefoot::physics::Command;

impl Host {
    /// Runs one user command for a person.
    pub fn steer(&mut self, name: &str, command: &Command) {
        with(|server| {
            let index =
                server.connections.iter().position(|client| client.as_ref().is_some_and(|client| client.name == name));
            let ((rules, fall_damage), push_mode) = (server.rules(), server.push_mode());
            if let Some(index) = index {
                server.play(|game| game.run_command(index, command, &rules, fall_damage, push_mode));
            }
        });
    }
}
