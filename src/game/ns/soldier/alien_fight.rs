//! How each life form fights.

use super::Mind;
use super::flying::{dash, flap_towards};
use super::hands::usual_arm;
use super::senses::Foe;
use super::specials::Choice;
use super::task::Task;
use super::turn::{Act, Mark, Turn};
use crate::game::ns::arms::Arm;
use crate::game::ns::field::{nearest, within};
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, state};
use crate::physics::Buttons;
use glam::Vec2;

/// An alien that has run this near to where it heals has nowhere further to go, in units.
const HAVEN_RADIUS: f32 = 450.0;
/// An enemy further off than this does not draw an alien from work that matters.
const DISTRACTION_RANGE: f32 = 450.0;

impl Mind {
    pub(super) fn is_at_bay(&self, turn: &Turn) -> bool {
        matches!(self.errand.task, Task::Recover(place) if place.distance(turn.me.origin) < HAVEN_RADIUS)
    }

    pub(super) fn is_fleeing(&self, turn: &Turn) -> bool {
        matches!(self.errand.task, Task::Recover(_)) && !self.is_at_bay(turn)
    }

    pub(super) fn fight_as_an_alien(&mut self, turn: &mut Turn, foe: &Foe) -> Option<Act> {
        let is_called_home = turn.assignment.is_some_and(|it| it.goal.job == Job::Defend && it.seconds > 6.0);
        let is_busy = is_called_home || matches!(self.errand.task, Task::Plant(..) | Task::Evolve(_));
        if (is_busy && foe.gap > DISTRACTION_RANGE || foe.gap > DISTRACTION_RANGE / 2.0 && turn.is_too_hot(foe.origin))
            && !self.is_at_bay(turn)
        {
            return None;
        }
        let (gap, mark) = (foe.gap, Mark::Enemy(foe.unit.index));
        let company = within(turn.field.shown_to(turn.side), foe.origin, 350.0).count();
        let friends = turn.allies_within(turn.me.origin, 450.0);
        let is_level = (foe.feet().z - turn.me.feet().z).abs() < 24.0;
        let is_unnoticed = turn.outlook.hud.hit_from.is_none() && turn.me.soundness() > 0.95;
        let choices: &[Choice] = match turn.me.kind {
            Kind::Skulk => &[
                (Arm::Xenocide, company > 1 && (150.0..700.0).contains(&gap), 3.0),
                (Arm::Parasite, gap > 650.0 && is_unnoticed && !foe.unit.has(state::PARASITED), 4.0),
            ],
            Kind::Lerk => &[
                (Arm::Scream, gap > 200.0 && friends > 0, 15.0),
                (Arm::Spores, gap > 250.0 && !foe.unit.has(state::HEAVY_ARMOUR), 5.0),
                (Arm::Umbra, gap > 250.0 && turn.allies_within(foe.origin, 300.0) > 0, 4.0),
            ],
            Kind::Fade => &[(Arm::AcidRocket, gap > 500.0 || gap > 150.0 && !is_level, 1.0)],
            Kind::Onos => &[
                (
                    Arm::Devour,
                    gap < 200.0 && !turn.me.has(state::DIGESTING) && foe.unit.has(state::HEAVY_ARMOUR | state::STUNNED),
                    2.0,
                ),
                (Arm::Stomp, (130.0..500.0).contains(&gap) && is_level && !foe.unit.has(state::STUNNED), 3.0),
            ],
            _ => return Some(self.fight_as_a_gorge(turn, foe)),
        };
        let special = self.specials.choose(turn, choices);
        let arm = special.unwrap_or_else(|| usual_arm(turn));
        let act = match self.close_with(turn, foe) {
            Some(act) => act,
            // There is no way to it, so the bot goes about its business, and uses what it has that reaches.
            None => return special.map(|arm| self.work(turn).firing(arm, mark)),
        };
        Some(Act { is_in_a_clinch: gap < usual_arm(turn).traits().range / 2.0, ..act.firing(arm, mark) })
    }

    fn close_with(&mut self, turn: &mut Turn, foe: &Foe) -> Option<Act> {
        const LEAPING_RANGE: std::ops::Range<f32> = 170.0..900.0;
        let me = turn.cx.me;
        if turn.me.kind == Kind::Lerk
            && turn.me.energy > 0.1
            && turn.cx.world.scene.trace(me.hull(), me.origin + glam::Vec3::Z, foe.origin).is_clear()
        {
            turn.bot.leave_the_path(turn.now());
            let act = flap_towards(turn, foe.origin + foe.velocity * (foe.gap / 500.0), 450.0);
            // It flies where it aims.
            return Some(Act { intent: Default::default(), ..act });
        }
        let Some(intent) = self.legs.charge(turn, foe) else {
            if turn.now() < self.next_pursuit {
                return None;
            }
            let (outcome, act) = self.pursue(turn, foe.feet());
            if outcome.is_some() && foe.gap > usual_arm(turn).traits().range {
                self.next_pursuit = turn.now() + 2.0;
            }
            return Some(act);
        };
        let is_above =
            foe.feet().z - me.eyes().z > 40.0 && foe.origin.truncate().distance(me.origin.truncate()) < 140.0;
        let act = Act::going(intent.pressing(Buttons::JUMP, is_above && me.on_ground()));
        let reserve = if turn.me.kind == Kind::Skulk { 0.2 } else { 0.3 };
        Some(if LEAPING_RANGE.contains(&foe.gap) || is_above {
            dash(turn, act, (foe.origin - me.origin).normalize_or_zero(), reserve)
        } else {
            act
        })
    }

    /// A gorge spits from behind its friends, and backs away towards them.
    fn fight_as_a_gorge(&mut self, turn: &mut Turn, foe: &Foe) -> Act {
        let here = turn.me.origin;
        let friends = turn.field.afield(turn.side).filter(|unit| unit.index != turn.me.index);
        let hurt = nearest(friends.filter(|unit| unit.soundness() < 0.8), here)
            .filter(|unit| unit.bounds().distance(turn.me.eyes) < Arm::Spray.traits().range);
        let away = (here - foe.origin).truncate().normalize_or(Vec2::X) * if foe.gap < 500.0 { 1.0 } else { -0.3 };
        let act = Act::going(self.legs.dodge(turn, |direction| direction.dot(away) + direction.perp_dot(away).abs()));
        match hurt {
            Some(friend) => act.firing(Arm::Spray, Mark::Point(friend.origin, 16.0)),
            None => act.firing(Arm::Spit, Mark::Enemy(foe.unit.index)),
        }
    }
}
