//! How much of its speed and of the feats a bot may use on a tick.

use super::requests::{Look, Priority, Requests};
use super::situation::Situation;
use crate::bot::catalogue::Catalogue;
use crate::bot::combat::{Choice, usable};
use crate::bot::perception::Hud;
use crate::movement::Agility;
use crate::nav::{Means, RouteStyle};

/// A team-mate this near may be asked for a boost, in units.
pub(crate) const BOOST_DISTANCE: f32 = 300.0;

/// What the operator, the game and the body allow.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Momentum {
    #[default]
    Off,
    /// Hopping would be slower than running.
    FeatsOnly,
    Capped,
    Uncapped,
}

/// The charged fire of a gauss gun that has rounds enough for any jump.
pub(crate) fn gauss_gun(catalogue: &Catalogue, hud: &Hud) -> Option<Choice> {
    usable(catalogue, hud).map(|(choice, _)| choice).find(|choice| choice.fire.launches)
}

fn strafing_speed(bot: &Situation) -> f32 {
    bot.skill.strafing_share().map_or(0.0, |share| share * bot.me.body.top_speed(bot.here.graph.rules))
}

/// Whether the eyes and the keys are free for the way.
fn is_only_travelling(requests: &Requests) -> bool {
    let is_a_glance = |(priority, look)| priority == Priority::Glance && !matches!(look, Look::AtASign(_));
    requests.movement().destination().is_some()
        && requests.firing().is_none()
        && requests.looking().is_none_or(is_a_glance)
        && (!requests.is_wary || requests.is_in_a_hurry)
        && requests.pace.is_none()
        && requests.route_style == RouteStyle::Fastest
        && !requests.held.contains(crate::physics::Buttons::DUCK)
}

impl Momentum {
    /// Call once the actions have made their requests.
    pub fn agility(self, bot: &Situation) -> Agility {
        let hop_cap = match self {
            Self::Off | Self::FeatsOnly => return Agility::default(),
            Self::Capped => bot.here.graph.profile.model().hop_cap().0 * bot.me.body.top_speed(bot.here.graph.rules),
            Self::Uncapped => f32::INFINITY,
        };
        let (top_speed, may_long_jump) = (strafing_speed(bot), bot.me.has_long_jump);
        if top_speed == 0.0 && !may_long_jump {
            return Agility::default();
        }
        let may_take_off = is_only_travelling(&bot.requests) && !bot.knowledge.hazards.has_a_beam_near(bot.me.origin);
        Agility { top_speed, hop_cap, may_long_jump, may_take_off }
    }

    /// A feat needs the eyes and the hands, so none is planned in a fight.
    pub fn means(self, bot: &Situation) -> Means {
        if self == Self::Off || bot.targeting.target.is_some() {
            return Means::default();
        }
        Means {
            speed: strafing_speed(bot),
            has_a_gauss_charge: gauss_gun(bot.catalogue, &bot.knowledge.hud).is_some(),
            has_a_team_mate: bot.knowledge.allies_within(bot.me.origin, BOOST_DISTANCE) > 0,
        }
    }
}
