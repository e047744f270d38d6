//! What to buy next: with levels in Combat, and from the chambers in Classic.

use super::turn::Turn;
use crate::game::ns::playbook::Build;
use crate::game::ns::unit::{Kind, Side};
use crate::game::ns::wares::Upgrade;

/// A purchase shows within this long, in seconds.
const RECEIPT_SECONDS: f64 = 0.6;
/// Something that the game has refused this often is passed over.
const MAX_REFUSALS: u8 = 6;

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
    owned: Vec<u8>,
    wanted: Option<u8>,
    /// The impulse that was sent, when, and how many levels there were to spend.
    pending: Option<(u8, f64, u8)>,
    refusals: u8,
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
        if let Some((impulse, sent, levels)) = self.pending {
            if turn.now() - sent < RECEIPT_SECONDS {
                return None;
            }
            self.refusals += 1;
            if turn.display.unspent_levels < levels || self.refusals >= MAX_REFUSALS {
                self.owned.push(impulse);
                self.refusals = 0;
            }
            self.pending = None;
        }
        if !turn.field.round.is_combat {
            return free_trait(turn).filter(|_| turn.side == Side::Aliens);
        }
        // Death takes a life form away, and gives its levels back.
        let is_lacking = |upgrade: &&Upgrade| {
            upgrade.form().map_or(!self.owned.contains(&upgrade.impulse), |_| turn.me.kind == Kind::Skulk)
        };
        let next =
            build_of(turn)?.upgrades.iter().find(is_lacking).filter(|next| next.levels <= turn.display.unspent_levels);
        self.wanted = next.filter(|next| next.form().is_none()).map(|next| next.impulse);
        next.map(Purchase::of)
    }

    pub fn note_sent(&mut self, impulse: u8, turn: &Turn) {
        if self.wanted.take_if(|wanted| *wanted == impulse).is_some() {
            self.pending = Some((impulse, turn.now(), turn.display.unspent_levels));
        }
    }
}
