//! `regulars.cfg`: who each bot is, on every map.

use super::names::{FORBIDDEN, MAX_NAME_BYTES, safe_name, unquoted};
use crate::bot::{Skills, Temperament};
use crate::game::Game;
use crate::text::{Objection, Sheet, TextError, TextFile, alternatives, listed, one_of, parse_number};

pub(super) const DEFAULT_TEXT: &str = include_str!("../../config/regulars.cfg");

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Regular {
    pub name: String,
    /// It wears the first that the game has.
    pub models: Vec<String>,
    /// Top and bottom.
    pub colours: [u8; 2],
    /// A level of its own.
    pub level: Option<String>,
    /// Where it stands in a range of skills, from 0 to 1.
    pub standing: f32,
    pub temperament: Temperament,
    /// In the operator's words. Those of another game are passed over.
    pub favourites: Vec<String>,
}

/// Whether a word names a weapon of any game that is known.
pub(super) type IsAWeapon<'a> = &'a dyn Fn(&str) -> bool;

impl Regular {
    /// What the file does not say is drawn from the name, and so is the same every time.
    pub fn named(name: &str) -> Self {
        let mut random = Self::dice_of(name);
        Self {
            name: name.into(),
            models: Vec::new(),
            colours: [random.u8(..), random.u8(..)],
            level: None,
            standing: random.f32(),
            temperament: Temperament::NAMES[random.usize(..Temperament::NAMES.len())].1,
            favourites: Vec::new(),
        }
    }

    fn dice_of(name: &str) -> fastrand::Rng {
        fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64(name.as_bytes()))
    }

    /// The place among a game's models of the one that it wears.
    pub fn choice_among(&self, models: &[impl AsRef<str>]) -> Option<usize> {
        let own = self.models.iter().find_map(|own| models.iter().position(|known| known.as_ref() == own));
        own.or_else(|| Self::dice_of(&self.name).choice(0..models.len()))
    }

    /// In a game where a player may name any model. One that no game is known for is taken to be the operator's own.
    pub fn model<'a>(&'a self, known: &'a [String]) -> Option<&'a str> {
        let own = self.models.iter().find(|model| known.contains(model) || !Game::has_the_model(model));
        own.or_else(|| known.get(self.choice_among(known)?)).map(String::as_str)
    }

    fn set(&mut self, key: &str, value: &str, skills: &Skills, is_a_weapon: IsAWeapon) -> Result<(), Objection> {
        let words = listed(value);
        match key {
            "model" | "models" => {
                let is_model = |word: &String| {
                    word.len() < 32 && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
                };
                self.models = words
                    .iter()
                    .all(is_model)
                    .then_some(words)
                    .ok_or("names of letters, digits, `_` and `-`".to_string())?;
            }
            "colours" | "colors" => {
                let numbers: Option<Vec<u8>> = words.iter().map(|word| word.parse().ok()).collect();
                self.colours =
                    numbers.and_then(|it| it.try_into().ok()).ok_or("two whole numbers from 0 to 255".to_string())?;
            }
            "skill" => match (value.to_lowercase(), parse_number(value.trim_end_matches(['%', ' ']))) {
                (level, _) if skills.named(&level).is_some() => self.level = Some(level),
                (_, Some(percent @ 0.0..=100.0)) => (self.level, self.standing) = (None, percent / 100.0),
                _ => return Err(format!("a number from 0 to 100, or {}", alternatives(skills.names())).into()),
            },
            "temperament" => self.temperament = one_of(value, &Temperament::NAMES)?,
            "weapon" | "weapons" => match words.iter().find(|word| !is_a_weapon(word)) {
                Some(word) => return Err(Objection::Because(format!("there is no weapon `{word}`"))),
                None => self.favourites = words,
            },
            _ => return Err(Objection::Because(format!("a regular has no `{key}`"))),
        }
        Ok(())
    }
}

pub(super) fn read(
    file: &TextFile,
    sheet: &mut Sheet,
    skills: &Skills,
    is_a_weapon: IsAWeapon,
) -> (Vec<Regular>, Vec<TextError>) {
    let mut regulars: Vec<Regular> = Vec::new();
    let faults = sheet.read_entries(file, |heading, entry| {
        let name = unquoted(heading);
        let refusal = match entry {
            Some((key, value)) => match regulars.last_mut() {
                Some(regular) => return regular.set(key, value, skills, is_a_weapon),
                None => format!("`{key}` must be under a name, such as [Ibex]"),
            },
            _ if !(1..=MAX_NAME_BYTES).contains(&name.len()) => format!("a name has from 1 to {MAX_NAME_BYTES} bytes"),
            _ if safe_name(name) != name => FORBIDDEN.into(),
            _ if regulars.iter().any(|other| other.name.eq_ignore_ascii_case(name)) => {
                format!("`{name}` is there twice")
            }
            _ => {
                regulars.push(Regular::named(name));
                return Ok(());
            }
        };
        Err(Objection::Because(refusal))
    });
    (regulars, faults)
}
