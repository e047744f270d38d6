//! The entity text of a map, read as leniently as the engine reads it.

use super::bsp::MAX_COORDINATE;
use glam::Vec3;
use std::borrow::Cow;

const NOT_IN_DEATHMATCH: u32 = 2048;
/// Engines have room for 900 to 8,192 at once, and lights take none.
const MAX_ENTITIES: usize = 16_384;
/// Compilers stop at half of this.
const MAX_TEXT_BYTES: usize = 4 << 20;
/// Real maps have up to 80 keys in an entity, and under 10,000 in all.
const MAX_KEYS_OF_ONE: usize = 512;
const MAX_KEYS: usize = 200_000;
/// The engine cuts a word at 1,024 or 2,048 bytes. Some compilers write a longer list of WAD files.
const MAX_WORD_BYTES: usize = 4096;
/// Any length on a map, divided by this, is still finite.
const MIN_DIVISOR: f32 = 1e-6;
/// All but the first are Natural Selection's: of a weldable, a trigger, a node, and a hive or a chair.
const TARGET_KEYS: [&str; 9] = [
    "target",
    "targetOnFinish",
    "targetOnBreak",
    "targetOnUse",
    "targetenter",
    "targetOnBuild",
    "targetOnDestroy",
    "targetonspawn",
    "targetondeath",
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the entity list is corrupt at line {line}: {cause}")]
pub struct EntityError {
    pub line: usize,
    pub cause: &'static str,
}

/// Which of a map's entities an engine spawns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spawning {
    /// All but those marked "not in deathmatch", as HLDS and ReHLDS do.
    Deathmatch,
    /// Those too, as Xash3D does.
    Everything,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entity {
    pub pairs: Vec<(String, String)>,
}

/// The number at the start of `text`, or zero, as C's `atof` gives it.
fn leading_number(text: &str) -> f32 {
    let text = text.trim_start();
    let end = text.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(text.len());
    let number = (1..=end.min(32)).rev().find_map(|end| text[..end].parse::<f32>().ok());
    number.filter(|number| number.is_finite()).unwrap_or(0.0)
}

impl Entity {
    /// The last value of `key`, or nothing.
    pub fn text(&self, key: &str) -> &str {
        self.pairs.iter().rev().find(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    pub fn class(&self) -> &str {
        self.text("classname")
    }

    pub fn number(&self, key: &str) -> f32 {
        leading_number(self.text(key)).clamp(-1e6, 1e6)
    }

    /// Games treat a zero as a missing value. So does this with a number that is too small to divide by.
    pub fn number_or(&self, key: &str, default: f32) -> f32 {
        Some(self.number(key)).filter(|number| number.abs() >= MIN_DIVISOR).unwrap_or(default)
    }

    pub fn vector(&self, key: &str) -> Vec3 {
        let mut parts = self.text(key).split_whitespace().map(leading_number);
        Vec3::from_array([(); 3].map(|()| parts.next().unwrap_or(0.0).clamp(-MAX_COORDINATE, MAX_COORDINATE)))
    }

    pub fn origin(&self) -> Vec3 {
        self.vector("origin")
    }

    /// Pitch, yaw and roll, from `angles` or from the older `angle`, where -1 is up and -2 is down.
    pub fn angles(&self) -> Vec3 {
        let last = self.pairs.iter().rev().find(|(key, _)| key == "angle" || key == "angles");
        match (last.map(|(key, _)| key.as_str()), self.number("angle")) {
            (Some("angle"), -1.0) => Vec3::new(-90.0, 0.0, 0.0),
            (Some("angle"), yaw) if yaw < 0.0 => Vec3::new(90.0, 0.0, 0.0),
            (Some("angle"), yaw) => Vec3::new(0.0, yaw, 0.0),
            _ => self.vector("angles"),
        }
    }

    /// The way that a door slides or a trigger pushes.
    pub fn move_direction(&self) -> Vec3 {
        match self.angles().to_array() {
            [0.0, -1.0, 0.0] => Vec3::Z,
            [0.0, -2.0, 0.0] => Vec3::NEG_Z,
            _ => super::solid::rotation(self.angles()).x_axis.map(|part| if part.abs() < 1e-6 { 0.0 } else { part }),
        }
    }

    pub fn has_flag(&self, flag: u32) -> bool {
        self.text("spawnflags").trim().parse::<i64>().is_ok_and(|flags| flags as u32 & flag != 0)
    }

    /// The index in `*12`.
    pub fn brush_model(&self) -> Option<usize> {
        self.text("model").strip_prefix('*')?.parse().ok().filter(|&model| model > 0)
    }

    /// Its brush model, if the BSP has it.
    pub fn model_in(&self, bsp: &super::Bsp) -> Option<usize> {
        self.brush_model().filter(|&model| model < bsp.models.len())
    }

    pub(super) fn exists_in_deathmatch(&self) -> bool {
        !self.has_flag(NOT_IN_DEATHMATCH)
    }

    /// The names that this entity fires, each with its delay in seconds.
    pub fn targets(&self) -> Vec<(&str, f32)> {
        if self.class() != "multi_manager" {
            let names = TARGET_KEYS.map(|key| self.text(key));
            return names
                .into_iter()
                .filter(|name| !name.is_empty())
                .map(|name| (name, self.number("delay")))
                .collect();
        }
        let own_keys = ["classname", "targetname", "origin", "angle", "angles", "spawnflags", "wait"];
        let fired = self.pairs.iter().filter(|(key, _)| !own_keys.contains(&key.as_str()));
        // A name that is fired twice is written `name#1` the second time.
        fired.map(|(key, delay)| (key.split('#').next().unwrap_or(key), leading_number(delay))).collect()
    }
}

enum Token<'a> {
    Open,
    Close,
    Word(&'a [u8]),
}

fn next_token<'a>(rest: &mut &'a [u8]) -> Option<Token<'a>> {
    let take_until = |rest: &mut &'a [u8], ends: fn(&u8) -> bool| {
        let (taken, after) = rest.split_at(rest.iter().position(ends).unwrap_or(rest.len()));
        *rest = after;
        taken
    };
    take_until(rest, |&byte| byte > b' ');
    while rest.starts_with(b"//") {
        take_until(rest, |&byte| byte == b'\n');
        take_until(rest, |&byte| byte > b' ');
    }
    if !b"{}\"".contains(rest.first()?) {
        return Some(Token::Word(take_until(rest, |&byte| byte <= b' ' || b"{}".contains(&byte))));
    }
    Some(match rest.split_off_first()? {
        b'{' => Token::Open,
        b'}' => Token::Close,
        _ => {
            let word = take_until(rest, |&byte| byte == b'"');
            rest.split_off_first();
            Token::Word(word)
        }
    })
}

fn text_of(word: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(&word[..word.len().min(MAX_WORD_BYTES)])
}

pub fn parse_entities(text: &[u8]) -> Result<Vec<Entity>, EntityError> {
    let text = text[..text.len().min(MAX_TEXT_BYTES + 1)].split(|&byte| byte == 0).next().unwrap_or_default();
    if text.len() > MAX_TEXT_BYTES {
        return Err(EntityError { line: 1, cause: "it is over 4 MB" });
    }
    let mut rest = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text);
    let (mut entities, mut keys) = (Vec::new(), 0);
    let fault = |rest: &[u8], cause| {
        let line = 1 + text[..text.len() - rest.len()].iter().filter(|&&byte| byte == b'\n').count();
        Err(EntityError { line, cause })
    };
    while let Some(token) = next_token(&mut rest) {
        if !matches!(token, Token::Open) {
            return fault(rest, "expected `{`");
        }
        let mut entity = Entity::default();
        loop {
            let key = match next_token(&mut rest) {
                Some(Token::Close) => break,
                Some(Token::Word(key)) => text_of(key),
                _ => return fault(rest, "an entity has no closing `}`"),
            };
            let Some(Token::Word(value)) = next_token(&mut rest) else { return fault(rest, "a key has no value") };
            entity.pairs.push((key.trim_end().into(), text_of(value).into()));
            keys += 1;
            if entity.pairs.len() > MAX_KEYS_OF_ONE {
                return fault(rest, "an entity has over 512 keys");
            } else if keys > MAX_KEYS {
                return fault(rest, "it has over 200,000 keys");
            }
        }
        entities.push(entity);
        if entities.len() > MAX_ENTITIES {
            return fault(rest, "it has more entities than any engine has room for");
        }
    }
    if entities.is_empty() { fault(rest, "it is empty") } else { Ok(entities) }
}
