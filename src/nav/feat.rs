//! Links that take more than a run and a jump, and what a player must have for each.

use super::{Jump, Link, Motion};
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Feat {
    /// A strafing run to the take-off at the link's last `via`, which it passes at `entry_speed` units a second.
    Speed { style: SpeedJump, entry_speed: f32 },
    /// A jump with a shot of the gauss gun at the floor behind, so many degrees down.
    Gauss { charge_seconds: f32, pitch: f32 },
    /// From the head of a team-mate who crouches at the link's `via`.
    Boost,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SpeedJump {
    Running,
    /// It goes on strafing in the air.
    Strafing,
    /// A hop from each earlier `via` builds up the speed.
    Chained,
}

/// What a player has for links, besides health and the long jump module.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Means {
    /// The most that it can reach by strafing, in units a second.
    pub speed: f32,
    pub has_a_gauss_charge: bool,
    pub has_a_team_mate: bool,
}

impl Means {
    pub const ALL: Self = Self { speed: f32::INFINITY, has_a_gauss_charge: true, has_a_team_mate: true };

    pub fn allow(self, link: &Link) -> bool {
        match link.feat() {
            None => true,
            Some(Feat::Speed { entry_speed, .. }) => self.speed > entry_speed,
            Some(Feat::Gauss { .. }) => self.has_a_gauss_charge,
            Some(Feat::Boost) => self.has_a_team_mate,
        }
    }
}

/// A leap faces nothing, and `Link` can gain no field, so its `facing` holds a code and two figures. No direction has
/// a part as large as a code.
const SPEED_CODES: [(f32, SpeedJump); 3] =
    [(2.0, SpeedJump::Running), (3.0, SpeedJump::Strafing), (4.0, SpeedJump::Chained)];
const GAUSS_CODE: f32 = 5.0;
const BOOST_CODE: f32 = 6.0;

impl Link {
    pub(crate) fn feat(&self) -> Option<Feat> {
        let Vec3 { x: code, y: first, z: second } = self.facing;
        match code {
            _ if self.motion != Motion::Leap => None,
            GAUSS_CODE => Some(Feat::Gauss { charge_seconds: first, pitch: second }),
            _ if self.via.is_empty() => None,
            BOOST_CODE => Some(Feat::Boost),
            _ => SPEED_CODES.iter().find(|it| it.0 == code).map(|it| Feat::Speed { style: it.1, entry_speed: first }),
        }
    }

    pub(crate) fn with_feat(self, feat: Feat) -> Self {
        let facing = match feat {
            Feat::Speed { style, entry_speed } => Vec3::new(SPEED_CODES[style as usize].0, entry_speed, 0.0),
            Feat::Gauss { charge_seconds, pitch } => Vec3::new(GAUSS_CODE, charge_seconds, pitch),
            Feat::Boost => Vec3::X * BOOST_CODE,
        };
        Self { facing, ..self }
    }

    /// The name of the move, for a link that requires something of its user: `running_jump`, `strafe_jump`,
    /// `jump_chain`, `long_jump`, `gauss_jump` or `boost`.
    pub fn feat_name(&self) -> Option<&'static str> {
        Some(match self.feat() {
            None => return (self.jump == Jump::Long).then_some("long_jump"),
            Some(Feat::Speed { style: SpeedJump::Running, .. }) => "running_jump",
            Some(Feat::Speed { style: SpeedJump::Strafing, .. }) => "strafe_jump",
            Some(Feat::Speed { style: SpeedJump::Chained, .. }) => "jump_chain",
            Some(Feat::Gauss { .. }) => "gauss_jump",
            Some(Feat::Boost) => "boost",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::Kind;

    fn leap() -> Link {
        Link { via: vec![Vec3::X], ..Link::new(Kind::GapJump, Motion::Leap, Vec3::ZERO, Vec3::X * 300.0) }
    }

    #[test]
    fn a_link_keeps_its_feat_and_is_allowed_only_with_the_means_for_it() {
        let none = Means::default();
        let speeds =
            SPEED_CODES.map(|(_, style)| (Feat::Speed { style, entry_speed: 420.0 }, Means { speed: 421.0, ..none }));
        let others = [
            (
                Feat::Gauss { charge_seconds: 0.8, pitch: 70.0 },
                Means { has_a_gauss_charge: true, speed: 400.0, ..none },
            ),
            (Feat::Boost, Means { has_a_team_mate: true, ..none }),
        ];
        for (feat, means) in speeds.into_iter().chain(others) {
            let link = leap().with_feat(feat);
            assert_eq!((link.feat(), means.allow(&link), none.allow(&link)), (Some(feat), true, false));
        }
        assert!(!others[0].1.allow(&leap().with_feat(speeds[0].0)));
        assert_eq!((leap().feat_name(), none.allow(&leap())), (None, true));
    }
}
