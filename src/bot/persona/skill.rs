//! How quick and how exact a bot is.

use crate::text::{Objection, Sheet, TextError, TextFile, number_within};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Skill {
    /// In seconds.
    pub reaction: f32,
    /// The standard deviation of a small turn, in degrees.
    pub aim_error: f32,
    /// In seconds.
    pub tracking_lag: f32,
    /// In degrees a second.
    pub turn_speed: f32,
}

impl Skill {
    /// How prone it is to a beginner's mistakes, from 0 at a quick person's reaction to 1 at a very slow one's.
    pub(crate) fn sloppiness(&self) -> f32 {
        const REACTION_SECONDS: [f32; 2] = [0.2, 0.7];
        let [quick, slow] = REACTION_SECONDS;
        ((self.reaction - quick) / (slow - quick)).clamp(0.0, 1.0).powi(2)
    }

    /// How many times its top speed it can reach by strafing, which takes a quick hand. `None` if it cannot strafe.
    pub(crate) fn strafing_share(&self) -> Option<f32> {
        const TURN_SPEEDS: [f32; 2] = [450.0, 900.0];
        const SHARES: [f32; 2] = [1.2, 2.4];
        let mastery = ((self.turn_speed - TURN_SPEEDS[0]) / (TURN_SPEEDS[1] - TURN_SPEEDS[0])).min(1.0);
        (mastery > 0.0).then(|| SHARES[0] + (SHARES[1] - SHARES[0]) * mastery.powi(2))
    }
}

/// The named levels, in the order of their file.
#[derive(Debug, Clone, PartialEq)]
pub struct Skills(Vec<(String, Skill)>);

impl Default for Skills {
    fn default() -> Self {
        let mut skills = Self(Vec::new());
        skills.read(&TextFile::new("skills.cfg", Self::DEFAULT_TEXT), &mut Sheet::default());
        skills
    }
}

impl Skills {
    pub const DEFAULT_TEXT: &str = include_str!("../../../config/skills.cfg");
    pub const USUAL: &str = "normal";

    /// Changes and adds the levels that are in a file.
    pub fn read(&mut self, file: &TextFile, sheet: &mut Sheet) -> Vec<TextError> {
        sheet.read(file, |level, key, value| {
            if level.is_empty() || level.contains([' ', '"', ';']) {
                return Err(Objection::Because(format!("`{key}` must be under a heading of one word, such as [hard]")));
            }
            let mut skill = self.named_or_usual(level);
            match key {
                "reaction" => skill.reaction = number_within(value, 0.0..=5.0)?,
                "aim_error" => skill.aim_error = number_within(value, 0.0..=30.0)?,
                "tracking_lag" => skill.tracking_lag = number_within(value, 0.0..=1.0)?,
                "turn_speed" => skill.turn_speed = number_within(value, 30.0..=5000.0)?,
                _ => return Err(Objection::Because(format!("a level has no `{key}`"))),
            }
            match self.0.iter_mut().find(|(name, _)| name == level) {
                Some((_, known)) => *known = skill,
                None => self.0.push((level.into(), skill)),
            }
            Ok(())
        })
    }

    /// `name` is in lower case.
    pub fn named(&self, name: &str) -> Option<Skill> {
        self.0.iter().find(|(known, _)| known == name).map(|&(_, skill)| skill)
    }

    pub fn named_or_usual(&self, name: &str) -> Skill {
        self.named(name).or_else(|| self.named(Self::USUAL)).unwrap_or_default()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}
