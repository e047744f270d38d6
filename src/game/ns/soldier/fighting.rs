//! Which of the agent's ways of fighting each life form takes, and the abilities that it adds.

use super::flying::{dash, flap};
use super::mind::Mind;
use super::specials::{Occasion, Specials};
use super::task::Task;
use super::turn::Turn;
use crate::bot::actions::{Charge, Fight, Stay, leads_straight_to};
use crate::bot::behaviour::{Look, Mark, Move, Priority, Start};
use crate::bot::catalogue::FireKind;
use crate::game::ns::arms::{Arm, BLAST_MARGIN};
use crate::game::ns::field::{nearest, within};
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, Outline, state};
use crate::map::Bounds;
use crate::movement::Intent;
use crate::physics::Buttons;
use glam::{Vec2, Vec3};

/// In units: an alien this near is dodged, and one this far off does not keep a marine from its way.
const DODGING_RANGE: f32 = 520.0;
const PASSING_RANGE: f32 = 800.0;
/// An enemy further off than this does not draw an alien from work that matters.
const DISTRACTION_RANGE: f32 = 450.0;
/// A skulk that is on its way to hide turns on a marine this near.
const POUNCING_RANGE: f32 = 300.0;
/// A jetpack holds its wearer this far over a floor that an alien stands on.
const HOVER_HEIGHT: f32 = 130.0;

/// The target, where the bot takes it to be.
pub(super) struct Foe {
    outline: Outline,
    velocity: Vec3,
    /// From the bot's eyes to its body.
    gap: f32,
}

impl Foe {
    pub fn of(turn: &Turn) -> Option<Self> {
        let (index, seen) = turn.bot.target()?;
        let origin = seen.origin_at(turn.now, turn.bot.here.graph.rules.gravity);
        let bounds = Bounds::around(origin, seen.half_size);
        let outline = Outline::seen(index, turn.side.other(), seen.appearance, origin, bounds)?;
        Some(Self { outline, velocity: seen.velocity, gap: bounds.distance(turn.bot.me.eyes()) })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Tactic {
    #[default]
    Ignore,
    /// Go on with the task, and use whatever reaches.
    InPassing,
    Stand,
    /// From the enemy with this index.
    Dodge(usize),
    Charge,
}

#[derive(Default)]
pub(super) struct Fighting {
    pub tactic: Tactic,
    /// Until when it does not charge, having found no way.
    pub no_charge_until: f64,
    specials: Specials,
    /// Where a jetpack is heading.
    course: Vec2,
}

impl Fighting {
    pub fn choose(&self, mind: &Mind, turn: &Turn, foe: &Foe) -> Tactic {
        let is_melee = turn.bot.targeting.weapon.is_some_and(|weapon| weapon.fire.kind == FireKind::Melee);
        let is_called =
            |job, is_now: fn(f32) -> bool| turn.assignment.is_some_and(|it| it.goal.job == job && is_now(it.seconds));
        let is_occupied = match turn.me.kind {
            Kind::Marine => is_called(Job::Command, |seconds| seconds < 2.0) && foe.gap > DODGING_RANGE,
            _ => {
                let is_busy = is_called(Job::Defend, |seconds| seconds > 6.0)
                    || matches!(mind.errand.task, Task::Plant(..) | Task::Evolve(_));
                let is_lured = foe.gap > DISTRACTION_RANGE / 2.0 && turn.is_too_hot(foe.outline.origin);
                let is_hiding =
                    matches!(mind.errand.task, Task::Lurk(_)) && !mind.has_hidden(turn) && foe.gap > POUNCING_RANGE;
                (is_busy && foe.gap > DISTRACTION_RANGE || is_lured || is_hiding) && !mind.is_at_bay(turn)
            }
        };
        let is_harmless = foe.outline.kind == Kind::Gorge && foe.gap > DODGING_RANGE / 2.0;
        match turn.me.kind {
            _ if is_occupied || mind.is_fleeing(turn) => Tactic::Ignore,
            _ if is_melee
                && turn.now < self.no_charge_until
                && !leads_straight_to(&turn.bot.here, foe.outline.feet()) =>
            {
                Tactic::InPassing
            }
            _ if is_melee => Tactic::Charge,
            Kind::Marine if foe.gap > DODGING_RANGE / 2.0 && is_shielded(turn) => Tactic::Ignore,
            Kind::Marine if foe.gap > PASSING_RANGE || is_harmless => Tactic::InPassing,
            Kind::Marine if foe.gap > DODGING_RANGE => Tactic::Stand,
            _ => Tactic::Dodge(foe.outline.index),
        }
    }

    /// The action for the legs, if the tactic takes them from the task.
    pub fn start(&self, turn: &Turn, foe: &Foe) -> Option<Start> {
        let (what, reason) = (&foe.outline.kind.to_string(), "it is in sight");
        // Backwards, a marine goes at under half its speed, so across is nearly as good.
        let distance = if turn.me.kind == Kind::Marine { PASSING_RANGE } else { DODGING_RANGE };
        match self.tactic {
            Tactic::Ignore | Tactic::InPassing => None,
            Tactic::Stand => Some(Start::new(Stay::OnTheMesh, "fighting", what, reason)),
            Tactic::Dodge(enemy) => Some(Start::new(Fight::new(enemy, Some(distance)), "fighting", what, reason)),
            Tactic::Charge => Some(Start::new(Charge::default(), "fighting", what, reason)),
        }
    }

    /// Call on every tick with a foe that is not ignored.
    pub fn assist(&mut self, mind: &mut Mind, turn: &mut Turn, foe: &Foe) {
        let is_out_of_reach =
            turn.bot.targeting.weapon.is_some_and(|it| it.fire.kind == FireKind::Melee && foe.gap > it.fire.range);
        if self.tactic != Tactic::InPassing || !is_out_of_reach {
            turn.bot.shoot_at_the_target();
            turn.bot.requests.held = Buttons::empty();
        }
        if let Some(arm) = self.special(turn, foe) {
            turn.bot.requests.look(Priority::Combat, Look::At(foe.outline.origin));
            turn.fire(Priority::Combat, turn.choice(arm), Mark::Enemy(foe.outline.index));
        }
        match (turn.me.kind, self.tactic) {
            (Kind::Gorge, _) => spray_a_friend(turn),
            (Kind::Marine, Tactic::Dodge(_) | Tactic::Stand) if turn.me.has(state::JETPACK) => {
                self.hover(mind, turn, foe)
            }
            (_, Tactic::Charge) => close_in(turn, foe),
            _ => {}
        }
    }

    fn special(&mut self, turn: &Turn, foe: &Foe) -> Option<Arm> {
        let (gap, it) = (foe.gap, &foe.outline);
        let is_level = (it.feet().z - turn.me.feet().z).abs() < 24.0;
        let occasions: &[Occasion] = match turn.me.kind {
            Kind::Marine => {
                let is_slow = matches!(it.kind, Kind::Gorge | Kind::Onos)
                    || turn.bot.knowledge.enemies.in_sight(turn.now).count() > 2;
                let grenade = turn.choice(Arm::Grenade).fire;
                let throws = is_slow
                    && turn.rounds(Arm::Grenade) > 0
                    && (grenade.blast * BLAST_MARGIN..grenade.range).contains(&gap);
                return throws.then_some(Arm::Grenade);
            }
            Kind::Skulk => &[
                (
                    Arm::Xenocide,
                    (150.0..700.0).contains(&gap) && within(turn.field.enemy_players(), it.origin, 350.0).count() > 1,
                    3.0,
                ),
                (Arm::Parasite, gap > 650.0 && turn.me.soundness() > 0.95 && !it.has(state::PARASITED), 4.0),
            ],
            Kind::Lerk => &[
                (Arm::Scream, gap > 200.0 && turn.allies_within(turn.me.origin, 450.0) > 0, 15.0),
                (Arm::Spores, gap > 250.0 && !it.has(state::HEAVY_ARMOUR), 5.0),
                (Arm::Umbra, gap > 250.0 && turn.allies_within(it.origin, 300.0) > 0, 4.0),
            ],
            Kind::Fade => &[(Arm::AcidRocket, gap > 500.0 || gap > 150.0 && !is_level, 1.0)],
            Kind::Onos => &[
                (
                    Arm::Devour,
                    gap < 200.0 && !turn.me.has(state::DIGESTING) && it.has(state::HEAVY_ARMOUR | state::STUNNED),
                    2.0,
                ),
                (Arm::Stomp, (130.0..500.0).contains(&gap) && is_level && !it.has(state::STUNNED), 3.0),
            ],
            _ => &[],
        };
        self.specials.choose(turn, occasions)
    }

    /// Keeps over the alien's reach, on the same course for as long as there is room ahead and floor below.
    fn hover(&mut self, mind: &mut Mind, turn: &mut Turn, foe: &Foe) {
        /// A new course needs twice the room, or in a narrow place it would only swing to and fro.
        const AHEAD: f32 = 110.0;
        let (here, me) = (turn.bot.here, turn.bot.me);
        let is_low = me.feet().z < foe.outline.feet().z + HOVER_HEIGHT && me.velocity.z < 150.0;
        let rises = foe.gap < DODGING_RANGE && is_low && turn.me.energy > 0.15;
        turn.bot.requests.hold(Buttons::JUMP, rises);
        if !me.is_airborne() {
            return;
        }
        let has_room = |direction: &Vec2| {
            let end = me.origin + direction.extend(0.0) * AHEAD * if *direction == self.course { 1.0 } else { 2.0 };
            here.scene.trace(me.hull(), me.origin, end).is_clear()
                && !here.meets_a_player([me.origin, end])
                && here.graph.mesh.nearest(end, 1.0, -260.0..0.0).is_some()
        };
        let away = (me.origin - foe.outline.origin).truncate().normalize_or(Vec2::X);
        let courses = [self.course, away.perp(), -away.perp(), away, -away];
        self.course = courses.into_iter().filter(|&course| course != Vec2::ZERO).find(has_room).unwrap_or(Vec2::ZERO);
        turn.bot
            .requests
            .go(Priority::Ability, Move::Steer(Intent::moving(self.course.extend(0.0) * here.graph.speed)));
        // The pack pushes by how far the keys are down, and steering in the air would press them only lightly.
        if rises && me.velocity.truncate().dot(self.course) < here.graph.speed {
            let keys = [me.view.flat_forward(), me.view.right()].map(|axis| axis.truncate().dot(self.course));
            turn.bot.requests.extras.movement = Some(Vec2::from(keys).extend(0.0) * me.body.speed);
        }
        if rises {
            mind.report_once(turn, "hovered");
        }
    }
}

/// Whether the target is seen through glass or a grating, which no bullet passes.
fn is_shielded(turn: &Turn) -> bool {
    let is_open = |point| turn.bot.here.scene.has_line_of_fire(turn.bot.me.eyes(), point);
    turn.bot.target().is_some_and(|(_, seen)| !is_open(seen.origin + seen.chest) && !is_open(seen.origin + seen.head))
}

/// A lerk dives where it aims, and the others dash along a straight charge.
fn close_in(turn: &mut Turn, foe: &Foe) {
    const LEAPING_RANGE: std::ops::Range<f32> = 170.0..900.0;
    let (me, origin) = (turn.bot.me, foe.outline.origin);
    if turn.me.kind == Kind::Lerk
        && turn.me.energy > 0.1
        && turn.bot.here.scene.trace(me.hull(), me.origin + Vec3::Z, origin).is_clear()
    {
        return flap(turn, origin + foe.velocity * (foe.gap / 500.0), 450.0, Intent::default());
    }
    let Move::Steer(intent) = turn.bot.requests.movement() else { return };
    if LEAPING_RANGE.contains(&foe.gap) || intent.buttons.contains(Buttons::JUMP) {
        dash(turn, (origin - me.origin).normalize_or_zero(), if turn.me.kind == Kind::Skulk { 0.2 } else { 0.3 });
    }
}

/// A gorge heals a friend who is at hand before it spits.
fn spray_a_friend(turn: &mut Turn) {
    let (spray, friends) =
        (turn.choice(Arm::Spray), turn.field.afield(turn.side).filter(|unit| unit.index != turn.me.index));
    let hurt = nearest(friends.filter(|unit| unit.soundness() < 0.8), turn.me.origin);
    if let Some(friend) = hurt.filter(|unit| unit.bounds().distance(turn.me.eyes) < spray.fire.range) {
        turn.fire(Priority::Combat, spray, Mark::Point(friend.origin, 16.0));
    }
}
