//! Whether players pass through one another. Each plugin that allows it does so in its own way, so it is told by sight.

use crate::world::{PlayerState, Snapshot};
use glam::Vec3;

/// Two who are this deep in each other, and move apart or on for so many ticks, are not just stuck. In units.
const DEPTH: f32 = 3.0;
const PASSING_TICKS: u8 = 3;
/// Two who rest this near to each other for so many ticks have been stopped.
const CONTACT_GAP: f32 = 0.1;
const CONTACT_TICKS: u8 = 20;

#[derive(Clone, Copy)]
struct Meeting {
    players: [usize; 2],
    offset: Vec3,
    ticks: u8,
}

#[derive(Default)]
pub(in crate::plugin) struct Semiclip {
    /// Between enemies, and between team-mates.
    passes: [bool; 2],
    meetings: Vec<Meeting>,
    earlier: Vec<Meeting>,
}

impl Semiclip {
    pub fn lets_any_through(&self) -> bool {
        self.passes != [false; 2]
    }

    pub fn lets_through(&self, one: &PlayerState, other: &PlayerState) -> bool {
        self.passes[usize::from(one.is_ally_of(other))]
    }

    /// Call on every tick.
    pub(super) fn observe(&mut self, snapshot: &Snapshot) {
        std::mem::swap(&mut self.meetings, &mut self.earlier);
        self.meetings.clear();
        self.meetings.reserve(snapshot.players.len());
        let playing = || snapshot.players.iter().enumerate().filter(|(_, player)| player.is_playing());
        for (first, one) in playing() {
            for (second, other) in playing().take_while(|&(second, _)| second < first) {
                let offset = other.origin - one.origin;
                let gap = (offset.abs() - one.half_size - other.half_size).max_element();
                // Counter-Strike's crouching box reaches further up than down, so one on another's head seems inside it.
                let may_be_stacked = gap < 0.0 && offset.z.abs() > one.half_size.z.max(other.half_size.z);
                if gap <= CONTACT_GAP && !may_be_stacked {
                    self.judge(Meeting { players: [first, second], offset, ticks: 0 }, gap, one.is_ally_of(other));
                }
            }
        }
    }

    fn judge(&mut self, mut meeting: Meeting, gap: f32, are_allies: bool) {
        let (passes, before) =
            (&mut self.passes[usize::from(are_allies)], self.earlier.iter().find(|old| old.players == meeting.players));
        let is_evidence = |old: &&Meeting| match *passes {
            true => gap >= 0.0,
            false => gap < -DEPTH && old.offset.truncate().distance(meeting.offset.truncate()) > CONTACT_GAP,
        };
        meeting.ticks = before.filter(is_evidence).map_or(0, |old| old.ticks + 1);
        if meeting.ticks >= if *passes { CONTACT_TICKS } else { PASSING_TICKS } {
            (*passes, meeting.ticks) = (!*passes, 0);
        }
        self.meetings.push(meeting);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{BodyState, Embodiment};

    #[test]
    fn to_move_about_on_a_crouching_head_is_not_to_pass_through() {
        let passes = |height: f32| {
            let body = BodyState { embodiment: Embodiment::Walking, ..BodyState::default() };
            let crouched = PlayerState { body, half_size: Vec3::new(16.0, 16.0, 32.0), ..PlayerState::default() };
            let mut semiclip = Semiclip::default();
            for step in 0..8 {
                let other = PlayerState { origin: Vec3::new(step as f32, 0.0, height), ..crouched };
                semiclip.observe(&Snapshot { players: vec![crouched, other], ..Snapshot::default() });
            }
            semiclip.lets_any_through()
        };
        assert_eq!([0.0, 50.0].map(passes), [true, false]);
    }
}
