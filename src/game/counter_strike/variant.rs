//! The mode that a server runs, as far as it can be told from what players are given and shown.

use super::round::{Round, SLOTS, begins};
use super::side::Side;
use metamod_ffi::Field::{self, Text, Whole};

/// So many in one round show that players come back, and so many on a map that team-mates are fair game.
const RESPAWNS: u32 = 2;
const TEAM_KILLS: u32 = 3;
/// A kill that is followed by another gun earns so many points, and any other loses one. It takes three such in short
/// order to show that guns are handed out for kills, as chance brings the odd one in any mode.
const PROMOTION_POINTS: u32 = 8;
const GUNGAME_POINTS: std::ops::RangeInclusive<u32> = 17..=64;
/// A round with this many deaths, and nobody back, shows that they do not.
const TELLING_DEATHS: u32 = 4;
/// Teams are balanced and swapped within this long of a round's start, in seconds.
const SHUFFLING_SECONDS: f64 = 3.0;

bitflags::bitflags! {
    /// With none, it is the game's own rounds.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Variant: u8 {
        const RESPAWN = 1;
        const FFA = 2;
        const GUNGAME = 4;
        const ZOMBIE = 8;
    }
}

impl Variant {
    const NONE: &str = "rounds";

    /// Names joined by `+`, `,` or spaces.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(['+', ',', ' ']).filter(|word| !word.is_empty()).peekable();
        let named = |word: &str| match word.to_lowercase().as_str() {
            Self::NONE => Some(Self::empty()),
            "deathmatch" | "dm" => Some(Self::RESPAWN),
            "zombies" => Some(Self::ZOMBIE),
            word => Self::from_name(&word.to_uppercase()),
        };
        words.peek()?;
        words.map(named).collect()
    }

    /// Whether the round is still won by its objectives.
    pub(super) fn has_objectives(self) -> bool {
        self.is_empty()
    }
}

impl std::fmt::Display for Variant {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let names: Vec<String> = self.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        formatter.write_str(&if self.is_empty() { Self::NONE.into() } else { names.join("+") })
    }
}

#[derive(Default)]
pub(super) struct Signs {
    /// In this round: when it began, a bit for each who is dead, and how many have died and have come back.
    began: f64,
    dead: u64,
    deaths: u32,
    returns: u32,
    has_respawns: bool,
    /// Those of which the game has not complained.
    team_kills: u32,
    promotion_points: u32,
    /// How many have changed sides alive, and to which side the last went.
    conversions: u32,
    converts_to: Option<Side>,
    /// Whether a bot has had more than a player's health, and nothing but a knife.
    pub has_claws: bool,
}

impl Signs {
    /// Call before `round` has read the message.
    pub fn read(&mut self, round: &Round, name: &str, fields: &[Field], now: f64) {
        let slot = |&number: &i32| usize::try_from(number).ok().filter(|slot| (1..SLOTS).contains(slot));
        match (name, fields) {
            _ if begins(name, fields) => {
                self.has_respawns &= self.returns > 0 || self.deaths < TELLING_DEATHS;
                // One a round may be an admin's doing.
                self.conversions *= u32::from(self.is_an_outbreak());
                (self.began, self.dead, self.deaths, self.returns) = (now, 0, 0, 0);
            }
            ("DeathMsg", [Whole(killer), Whole(victim), ..]) => {
                let Some(victim) = slot(victim) else { return };
                let killer = slot(killer).filter(|&killer| killer != victim);
                self.team_kills += u32::from(killer.is_some_and(|it| round.side_of(it) == round.side_of(victim)));
                (self.dead, self.deaths) = (self.dead | u64::from(killer.is_some()) << victim, self.deaths + 1);
            }
            ("ScoreAttrib", [Whole(player), Whole(marks)]) if marks & super::round::DEAD == 0 => {
                // The mark of a death follows its announcement, and an infection is announced as a death too.
                let Some(player) = slot(player).filter(|&it| self.dead & 1 << it != 0 && !round.is_alive(it)) else {
                    return;
                };
                (self.dead, self.returns) = (self.dead & !(1 << player), self.returns + u32::from(!round.is_over));
                self.has_respawns |= self.returns >= RESPAWNS;
            }
            ("TeamInfo", [Whole(player), Text(word)]) if !round.is_over && now - self.began > SHUFFLING_SECONDS => {
                let Some((player, side)) = slot(player).zip(Side::announced_as(word)) else { return };
                if round.is_alive(player) && round.side_of(player) == Some(side.other()) {
                    (self.conversions, self.converts_to) = (self.conversions + 1, Some(side));
                }
            }
            ("TextMsg", [_, Text(text), ..]) if ["#Killed_Teammate", "#Game_teammate_attack"].contains(&&**text) => {
                self.team_kills = 0;
            }
            _ => {}
        }
    }

    pub fn note_kill(&mut self, brought_another_gun: bool) {
        self.promotion_points = match brought_another_gun {
            true => (self.promotion_points + PROMOTION_POINTS).min(*GUNGAME_POINTS.end()),
            false => self.promotion_points.saturating_sub(1),
        };
    }

    fn is_an_outbreak(&self) -> bool {
        self.conversions > 0 && self.has_claws
    }

    pub fn variant(&self) -> Variant {
        let mut variant = Variant::empty();
        variant.set(Variant::RESPAWN, self.has_respawns);
        variant.set(Variant::FFA, self.has_respawns && self.team_kills >= TEAM_KILLS && !self.is_an_outbreak());
        variant.set(Variant::GUNGAME, GUNGAME_POINTS.contains(&self.promotion_points) && !self.is_an_outbreak());
        variant.set(Variant::ZOMBIE, self.is_an_outbreak());
        variant
    }

    /// Every such plugin that is known makes them terrorists.
    pub fn zombies(&self) -> Side {
        self.converts_to.filter(|_| self.is_an_outbreak()).unwrap_or(Side::Terrorists)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gun_for_every_third_kill_is_a_gungame_and_one_for_every_hundredth_is_not() {
        let after_1000_kills = |every: u32| {
            let mut signs = Signs::default();
            (0..=1000).for_each(|kill| signs.note_kill(kill % every == 0));
            signs.variant()
        };
        assert_eq!([1, 3, 100].map(after_1000_kills), [Variant::GUNGAME, Variant::GUNGAME, Variant::empty()]);
    }

    #[test]
    fn modes_are_named_in_any_case_and_joined_in_any_way() {
        let both = Some(Variant::RESPAWN | Variant::FFA);
        let read = ["respawn+ffa", "DM, Ffa", "rounds", "", "zombie+chess"].map(Variant::parse);
        assert_eq!(read, [both, both, Some(Variant::empty()), None, None]);
    }
}
