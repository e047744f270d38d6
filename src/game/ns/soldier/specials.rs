//! The abilities that are used now and then, and not at every chance.

use super::turn::Turn;
use crate::game::ns::arms::Arm;

/// An ability that has not gone off after this long is put away, in seconds.
const PATIENCE_SECONDS: f64 = 1.5;
/// The share of its energy that an alien keeps for its teeth.
const RESERVE: f32 = 0.1;

/// An ability, whether this is a time for it, and the seconds between two uses.
pub(super) type Occasion = (Arm, bool, f64);

#[derive(Default)]
pub(super) struct Specials {
    /// When each may be used again.
    rested_at: [f64; 32],
    /// The one that is being used, the energy before it, and when to give it up.
    in_hand: Option<(Arm, f32, f64)>,
}

impl Specials {
    /// The ability to use once now: the one in hand, or the first of `occasions` that is wanted and has rested.
    pub fn choose(&mut self, turn: &Turn, occasions: &[Occasion]) -> Option<Arm> {
        let (now, energy) = (turn.now, turn.me.energy);
        let is_still_wanted = |arm| occasions.iter().any(|&(known, is_wanted, _)| known == arm && is_wanted);
        let is_unspent = |&(arm, before, until): &(Arm, f32, f64)| {
            now < until && energy > before - turn.choice(arm).fire.energy / 2.0 && is_still_wanted(arm)
        };
        self.in_hand = self.in_hand.filter(is_unspent).map(|(arm, _, until)| (arm, energy, until)).or_else(|| {
            let is_ready = |&&(arm, is_wanted, _): &&Occasion| {
                is_wanted && turn.can_use(arm, RESERVE) && now >= self.rested_at[arm.id()]
            };
            let &(arm, _, rest) = occasions.iter().find(is_ready)?;
            self.rested_at[arm.id()] = now + rest;
            Some((arm, energy, now + PATIENCE_SECONDS))
        });
        self.in_hand.map(|(arm, ..)| arm)
    }
}
