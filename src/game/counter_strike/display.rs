//! What one bot's screen shows, beyond its weapons.

use metamod_ffi::Field::{self, Text, Whole};

/// The first field of `StatusIcon`.
const HIDDEN: i32 = 0;
const FLASHING: i32 = 2;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Display {
    pub money: u32,
    pub has_a_helmet: bool,
    pub has_a_kit: bool,
    pub is_in_a_buy_zone: bool,
    /// With the bomb, where it can be planted.
    pub is_on_a_site: bool,
    /// When the bar for planting or defusing will be full.
    pub bar_ends: Option<f64>,
    /// When it was last named as a killer.
    pub killed_at: Option<f64>,
}

impl Display {
    pub fn read(&mut self, name: &str, fields: &[Field], now: f64) {
        match (name, fields) {
            ("Money", [Whole(money), ..]) => self.money = (*money).max(0) as u32,
            ("ArmorType", [Whole(helmet)]) => self.has_a_helmet = *helmet != 0,
            ("BarTime", [Whole(seconds)]) => self.bar_ends = (*seconds > 0).then(|| now + f64::from(*seconds)),
            ("StatusIcon", [Whole(state), Text(icon), ..]) => match icon.as_str() {
                "buyzone" => self.is_in_a_buy_zone = *state != HIDDEN,
                "defuser" => self.has_a_kit = *state != HIDDEN,
                "c4" => self.is_on_a_site = *state == FLASHING,
                _ => {}
            },
            _ => {}
        }
    }

    /// What is left of the bar, in seconds.
    pub fn bar(&self, now: f64) -> Option<f64> {
        self.bar_ends.map(|end| end - now).filter(|&left| left > -1.0)
    }
}
