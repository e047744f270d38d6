//! Driving a `func_tracktrain`. The use key takes its controls and lets go of them, and each tap of the forward or back
//! key changes its speed by a quarter. It runs on with nobody at the controls.

use super::tick::TICK_SECONDS;
use crate::map::{Brush, Owner};
use crate::physics::{Buttons, Command, Player};
use glam::Vec3;

pub(crate) const TOP_NOTCH: i32 = 4;
/// Long enough to tell the train's speed, in seconds.
const TAP_SECONDS: f32 = 0.3;
/// After this many taps that did nothing, the controls are taken again.
const MAX_UNANSWERED: u8 = 2;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Throttle {
    /// Where the train was at the last tap, and the seconds since.
    last: Option<(Vec3, f32)>,
    /// Its speed in quarters, below zero in reverse.
    pub notch: i32,
    unanswered: u8,
    /// By its own count. A game ignores the use key while a weapon is being drawn.
    has_the_controls: bool,
}

impl Throttle {
    /// What to press on this tick, to bring the train to the `wanted` notch.
    pub fn step(&mut self, train: &Brush, top_speed: f32, wanted: i32) -> Buttons {
        let Some((origin, seconds)) = &mut self.last else {
            self.last = Some((train.origin, 0.0));
            return Buttons::empty();
        };
        *seconds += TICK_SECONDS;
        if *seconds < TAP_SECONDS {
            return Buttons::empty();
        }
        // A train is built facing backwards.
        let (travel, backwards) = (train.origin - *origin, train.to_world(Vec3::X) - train.origin);
        let speed = travel.length().copysign(-travel.dot(backwards)) / *seconds;
        let notch = (speed / top_speed * TOP_NOTCH as f32).round() as i32;
        let has_answered = std::mem::replace(&mut self.notch, notch) != notch || notch == wanted;
        (self.last, self.unanswered) = (Some((train.origin, 0.0)), if has_answered { 0 } else { self.unanswered + 1 });
        match wanted.cmp(&notch) {
            std::cmp::Ordering::Equal if std::mem::take(&mut self.has_the_controls) => Buttons::USE,
            std::cmp::Ordering::Equal => Buttons::empty(),
            _ if !self.has_the_controls || self.unanswered > MAX_UNANSWERED => {
                (self.unanswered, self.has_the_controls) = (0, true);
                Buttons::USE
            }
            std::cmp::Ordering::Greater => Buttons::FORWARD,
            std::cmp::Ordering::Less => Buttons::BACK,
        }
    }
}

/// A jump or a sidestep also lets go of the controls, but some builds of Half-Life then write past the end of the train's
/// memory, and crash later. So a bot lets go with the use key first.
#[derive(Debug, Default)]
pub(crate) struct ControlsGuard {
    /// Until the game shows what the last press of the use key did.
    ticks_in_doubt: u8,
}

impl ControlsGuard {
    /// `has_the_controls` is what the bot's screen shows.
    pub fn amend(&mut self, command: &mut Command, me: &Player, has_the_controls: bool) {
        const LETTING_GO: Buttons = Buttons::JUMP.union(Buttons::LEFT).union(Buttons::RIGHT);
        const DOUBT_TICKS: u8 = 2;
        let (is_in_doubt, was_using) = (self.ticks_in_doubt > 0, me.old_buttons.contains(Buttons::USE));
        if has_the_controls && (command.buttons.intersects(LETTING_GO) || command.movement != Vec3::ZERO) {
            command.buttons = command.buttons - Buttons::FORWARD - Buttons::BACK;
            command.buttons.set(Buttons::USE, !was_using && !is_in_doubt);
        }
        if has_the_controls || is_in_doubt {
            command.buttons -= LETTING_GO;
        }
        let is_aboard = has_the_controls || me.ground.is_some_and(|ground| ground != Owner::Fixed);
        let has_pressed = is_aboard && !was_using && command.buttons.contains(Buttons::USE);
        self.ticks_in_doubt = if has_pressed { DOUBT_TICKS } else { self.ticks_in_doubt.saturating_sub(1) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::Body;

    #[test]
    fn a_driver_who_would_jump_or_step_aside_lets_go_with_the_use_key_first() {
        let me = Player { ground: Some(Owner::Prop(70)), ..Player::new(Body::HUMAN, Vec3::ZERO) };
        let (mut guard, leaving, none) = (ControlsGuard::default(), Buttons::JUMP | Buttons::LEFT, Buttons::empty());
        // The screen lags a tick behind the key.
        let ticks = [(Buttons::USE, false), (leaving, false), (Buttons::FORWARD, true), (leaving, true)];
        let sent =
            ticks.into_iter().chain([true, false, false].map(|shown| (leaving, shown))).map(|(buttons, shown)| {
                let mut command = Command { buttons, ..Command::default() };
                guard.amend(&mut command, &me, shown);
                command.buttons
            });
        assert_eq!(Vec::from_iter(sent), [Buttons::USE, none, Buttons::FORWARD, Buttons::USE, none, none, leaving]);
    }
}
