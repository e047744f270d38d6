//! How a game tells a player of weapons and items, which not every mod does as Half-Life does.

use crate::text::{Objection, one_of, parse_switch};

/// How `WeaponList` and `CurWeapon` name a weapon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ids {
    Numbers,
    /// By its bit among those that are carried: 8 for the weapon with the id 3.
    Bits,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Dialect {
    ids: Ids,
    /// The user message whose first field has a bit for each carried weapon.
    pub carried_message: Option<String>,
    /// Whether the clip in `CurWeapon` means nothing, as every weapon feeds straight from its pouch.
    pub has_no_clips: bool,
    /// Whether the game crashes on `kill`, so that no bot may give up its life.
    pub forbids_suicide: bool,
    /// How the file of the sound begins that an item makes by itself, when it comes back.
    respawn_sound: String,
}

/// Half-Life's.
impl Default for Dialect {
    fn default() -> Self {
        Self {
            ids: Ids::Numbers,
            carried_message: None,
            has_no_clips: false,
            forbids_suicide: false,
            respawn_sound: "items/suitchargeok".into(),
        }
    }
}

impl Dialect {
    pub const KEYS: [&str; 5] = ["ids", "carried", "clips", "suicide", "respawn_sound"];

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        /// The engine's limit.
        const MAX_NAME_BYTES: usize = 11;
        let is_a_name = value.len() <= MAX_NAME_BYTES && value.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        match key {
            "ids" => self.ids = one_of(value, &[("numbers", Ids::Numbers), ("bits", Ids::Bits)])?,
            "carried" if is_a_name => self.carried_message = Some(value.into()).filter(|_| !value.is_empty()),
            "carried" => return Err(format!("a message's name, of up to {MAX_NAME_BYTES} letters and digits").into()),
            "clips" => self.has_no_clips = !parse_switch(value).ok_or("1 or 0".to_string())?,
            "suicide" => self.forbids_suicide = !parse_switch(value).ok_or("1 or 0".to_string())?,
            "respawn_sound" => self.respawn_sound = value.to_lowercase().replace('\\', "/"),
            _ => return Err(Objection::Because(format!("[game] has no `{key}`"))),
        }
        Ok(())
    }

    /// The id of the weapon that a message's field names.
    pub fn id(&self, field: i32) -> usize {
        match self.ids {
            Ids::Numbers => field as usize,
            Ids::Bits => field.trailing_zeros() as usize,
        }
    }

    pub fn is_a_respawn(&self, sample: &str) -> bool {
        !self.respawn_sound.is_empty() && sample.starts_with(&self.respawn_sound)
    }

    pub fn lists_what_is_carried(&self, message: &str) -> bool {
        self.carried_message.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(message))
    }
}
