//! What to buy next: with levels in Combat, and from the chambers in Classic.

use super::turn::Turn;
use crate::game::ns::playbook::Build;
use crate::game::ns::strategy::{Assignment, Job};
use crate::game::ns::unit::{Kind, Side};
use crate::game::ns::wares::Upgrade;

/// A purchase shows within this long, in seconds.
const RECEIPT_SECONDS: f64 = 0.6;
/// Something that the game has refused this often in a row is passed over.
const MAX_REFUSALS: u8 = 8;
/// The second level takes this much experience, and each one after takes half as much more.
const LEVEL_EXPERIENCE: f32 = 100.0;
const MAX_LEVELS: u8 = 9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Purchase {
    pub impulse: u8,
    /// The life form that comes of it, if it is another.
    pub form: Option<Kind>,
}

impl Purchase {
    pub fn of_form(form: Kind) -> Option<Self> {
        form.ware().map(|ware| Self { impulse: ware.impulse, form: Some(form) })
    }

    fn of(upgrade: &Upgrade) -> Self {
        Self { impulse: upgrade.impulse, form: upgrade.form() }
    }
}

#[derive(Default)]
pub(super) struct Shopper {
    round: u32,
    /// By their impulses.
    passed_over: Vec<u8>,
    /// The last impulse that was sent, when, and how often in a row.
    sent: (u8, f64, u8),
}

/// How many levels an amount of experience has earned to spend.
fn levels_earned(experience: f32) -> u8 {
    let needed = |levels: &u8| f32::from(*levels) * (f32::from(*levels) + 3.0) / 4.0 * LEVEL_EXPERIENCE;
    (1..=MAX_LEVELS).take_while(|levels| needed(levels) <= experience).count() as u8
}

/// A side's bots take the builds in turn, from another start in each round.
fn build_of<'a>(turn: &Turn<'a, '_>) -> Option<&'a Build> {
    let is_allowed =
        |build: &&Build| build.upgrades.iter().filter_map(Upgrade::form).all(|form| turn.options.allows(form));
    let builds = turn.playbook.builds[turn.side as usize].iter().filter(is_allowed);
    let rank = turn.field.team(turn.side).take_while(|unit| unit.index != turn.me.index).count();
    let count = builds.clone().count();
    builds.cycle().nth((rank + turn.field.round.number as usize) % count.max(1))
}

fn free_trait(turn: &Turn) -> Option<Purchase> {
    let (_, traits) = turn.playbook.traits.iter().find(|(form, _)| *form == turn.me.kind)?;
    let is_offered = |upgrade: &&Upgrade| {
        upgrade
            .chamber()
            .is_some_and(|(chamber, bits)| !turn.me.has(bits) && turn.field.built(chamber).next().is_some())
    };
    traits.iter().find(is_offered).map(Purchase::of)
}

impl Shopper {
    pub fn next_purchase(&mut self, turn: &Turn) -> Option<Purchase> {
        if self.round != turn.field.round.number {
            *self = Self { round: turn.field.round.number, ..Self::default() };
        }
        if turn.side == Side::Marines && turn.now - self.sent.1 < RECEIPT_SECONDS {
            return None;
        }
        if !turn.field.round.is_combat {
            // A new body would lose them.
            let will_change = |it: &Assignment| matches!(it.goal.job, Job::Plant(_) | Job::Build | Job::Evolve(_));
            return free_trait(turn).filter(|_| turn.side == Side::Aliens && !turn.assignment.is_some_and(will_change));
        }
        // Death takes a life form away, and gives its levels back.
        let is_owned = |impulse| turn.display.has_researched(impulse) || self.passed_over.contains(&impulse);
        let is_lacking =
            |upgrade: &&Upgrade| upgrade.form().map_or(!is_owned(upgrade.impulse), |_| turn.me.kind == Kind::Skulk);
        let levels = levels_earned(turn.me.points).saturating_sub(turn.display.spent_levels);
        build_of(turn)?.upgrades.iter().find(is_lacking).filter(|next| next.levels <= levels).map(Purchase::of)
    }

    pub fn note_sent(&mut self, impulse: u8, now: f64) {
        self.sent = (impulse, now, if self.sent.0 == impulse { self.sent.2.saturating_add(1) } else { 1 });
        self.passed_over.extend((self.sent.2 == MAX_REFUSALS).then_some(impulse));
    }
}
