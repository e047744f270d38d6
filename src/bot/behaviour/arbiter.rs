//! Settles who has the eyes and the trigger, between the actions' requests and what the movement needs.

use super::gaze::Gaze;
use super::momentum::gauss_gun;
use super::requests::{Extras, Fire, Look, Mark, Priority, Requests};
use crate::bot::catalogue::{Catalogue, FireKind, FireMode};
use crate::bot::combat::recoil::{Recoil, kick_after, shifted};
use crate::bot::combat::{Aim, Choice, Grip, Gunner, Solution, Targeting, WARY_SECONDS, ZOOMED_ERROR_SHARE, usable};
use crate::bot::locale::Locale;
use crate::bot::perception::{Hud, Knowledge};
use crate::bot::persona::Skill;
use crate::map::Hull;
use crate::movement::{Intent, TICK_SECONDS, Tool};
use crate::physics::{Buttons, Player, SECOND_FIRE, View};
use glam::{Vec2, Vec3};

/// Whatever the movement strikes at is nearer than this, in units.
const SMASHING_RANGE: f32 = 128.0;

/// What the arbiter has decided.
#[derive(Debug, Clone, Default)]
pub struct Play {
    pub intent: Intent,
    /// A look that the intent needs outranks it.
    pub aim: Option<View>,
    /// Held down, where the intent would only tap them.
    pub held: Buttons,
    /// A console command, such as a weapon's name.
    pub client_command: Option<String>,
    pub extras: Extras,
    /// Whether it has a reason to stay about where it is, so that this does not count as being stuck.
    pub is_occupied: bool,
    /// Whether it is on floor that no route leaves, which counts as being stuck however far it roams there.
    pub is_marooned: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub here: &'a Locale<'a>,
    pub knowledge: &'a Knowledge,
    pub targeting: &'a Targeting,
    pub catalogue: &'a Catalogue,
    pub skill: &'a Skill,
    pub is_mid_traversal: bool,
    /// What the way ahead needs in the hands, if it has something to be hit.
    pub tool: Option<Tool>,
}

#[derive(Default)]
pub(crate) struct Arbiter {
    pub aim: Aim,
    pub gunner: Gunner,
    /// Something in the way that only a blast could break, which must not be done from so near.
    pub to_be_blasted: Option<Vec3>,
    has_asked_for_melee: bool,
    recoil: Recoil,
    gaze: Gaze,
    /// `None` if the last decision does not hold beyond its own tick.
    steady_eyes: Option<Eyes>,
}

/// What the eyes go on doing while a bot coasts.
#[derive(Clone, Copy)]
enum Eyes {
    OnTheWay,
    On(Priority, Look),
    /// Only to the end of the turn in hand.
    OnAShot,
}

fn solution_for(at: Resources, choice: Option<Choice>, mark: Mark) -> Option<Solution> {
    let fire = choice.map_or(FireMode::PLAIN, |choice| choice.fire);
    Some(match mark {
        Mark::Point(point, radius) => Solution::at_point(at.here, fire, point, radius, at.skill),
        Mark::Enemy(enemy) => {
            let (tracked, last) = at.knowledge.enemies.tracked(enemy).zip(at.knowledge.enemies.last_seen(enemy))?;
            // Which part shows is known at once, and only the motion lags.
            let tracked = tracked.showing(last);
            Solution::at_enemy(at.here, fire, tracked, (last.exposure, at.catalogue.tempo.head_factor), at.skill)
        }
    })
}

/// A swimmer goes where it looks, so it cannot look far up or down and make way.
fn swimmers_glance(direction: Vec3) -> Vec3 {
    const MAX_PITCH: f32 = 25.0;
    let view = View::along(direction);
    View { pitch: view.pitch.clamp(-MAX_PITCH, MAX_PITCH), ..view }.forward()
}

/// A scope steadies the hand.
fn hand_for(skill: &Skill, hud: &Hud) -> Skill {
    Skill { aim_error: skill.aim_error * if hud.zoom.is_some() { ZOOMED_ERROR_SHARE } else { 1.0 }, ..*skill }
}

impl Arbiter {
    pub fn decide(
        &mut self,
        at: Resources,
        mut requests: Requests,
        mut intent: Intent,
        random: &mut fastrand::Rng,
    ) -> Play {
        let (me, hud, now) = (at.here.me, &at.knowledge.hud, at.here.now);
        if intent == Intent::moving(intent.velocity) {
            intent.buttons = requests.jump;
        }
        if at.is_mid_traversal {
            requests.extras.movement = None;
        }
        let smashes = at.tool.is_some() && requests.fire.is_none_or(|(priority, _)| priority < Priority::Way);
        let strikes = intent.buttons.contains(Buttons::ATTACK);
        intent.buttons.remove(Buttons::ATTACK);
        let charges = intent.buttons & SECOND_FIRE;
        intent.buttons.remove(SECOND_FIRE);
        if at.tool == Some(Tool::GaussGun) {
            // Rounds go as it charges, so by then the gun may no longer count as loaded.
            let held = hud.drawn().map(|weapon| weapon.id).filter(|_| at.is_mid_traversal);
            let gun = held.or_else(|| gauss_gun(at.catalogue, hud).map(|gun| gun.id));
            let priority = if at.is_mid_traversal { Priority::Traversal } else { Priority::Way };
            gun.into_iter().for_each(|gun| requests.fire(priority, Fire::Manual(gun, charges)));
        } else if smashes {
            self.ask_to_smash(at, &mut requests, intent.look.filter(|_| strikes));
        }
        self.has_asked_for_melee &= at.tool.is_some();

        // The keys for a ladder are chosen to suit any view.
        let is_steered_by_eye =
            at.is_mid_traversal && !me.on_ladder || intent.cling || requests.extras.movement.is_some();
        let for_the_way = intent.look.map(|_| if is_steered_by_eye { Priority::Traversal } else { Priority::Way });
        let for_a_look = requests.look.map(|(priority, _)| priority);
        let solution = match requests.fire {
            Some((priority, Fire::At(choice, mark))) => solution_for(at, choice, mark).map(|aim| (priority, aim)),
            _ => None,
        };
        let for_a_shot = solution.as_ref().map(|&(priority, _)| priority);
        let shot = solution.as_ref().map(|(_, aim)| aim).filter(|_| for_a_shot >= for_a_look.max(for_the_way));

        let hand = &hand_for(at.skill, hud);
        let gun =
            if let Some(Fire::At(choice, _)) = requests.firing() { choice.filter(|_| shot.is_some()) } else { None };
        let kicks = |gun: Choice| gun.fire.scatter.recovery > 0.0;
        let punch = if gun.is_some_and(kicks) { hud.punch } else { Vec2::ZERO };
        self.aim.grip = match at.targeting.weapon.is_some_and(kicks) && me.on_ground() {
            true if gun.is_some() => Grip::Following,
            true => Grip::Braced,
            false => Grip::Loose,
        };
        let gaze = std::mem::take(&mut self.gaze);
        let look = requests.look.filter(|_| for_a_look > for_the_way);
        let aim = match (shot, look) {
            (Some(shot), _) => {
                let next_kick = kick_after(punch, self.gunner.cooldown(now).max(TICK_SECONDS));
                let aim = |view| self.aim.step(view, |later| shot.direction(later), hand, random);
                Some(self.recoil.against(next_kick, at.skill, me.view, aim))
            }
            (_, Some((priority, look))) => {
                let (direction, is_swimming_along) =
                    (look.direction_from(me.eyes()), me.is_swimming() && intent.velocity != Vec3::ZERO);
                let direction = if is_swimming_along { swimmers_glance(direction) } else { direction };
                self.gaze = gaze;
                Some(self.turn_to(direction, priority, me.view, hand, random))
            }
            (None, None) => None,
        };
        match aim {
            Some(_) => intent.look = None,
            None => self.aim.let_go(),
        }
        if shot.is_none() {
            self.recoil.let_go();
        }
        let for_the_shot = gun.zip(shot).and_then(|(gun, shot)| self.gunner.pace(hud, gun, shot, now));
        let pace = for_the_shot.filter(|_| !requests.is_in_a_hurry).or(requests.pace);
        if let Some(pace) = pace.filter(|_| me.on_ground() && !me.on_ladder && !at.is_mid_traversal) {
            intent.velocity = intent.velocity.clamp_length_max(pace);
        }

        let known = (at.knowledge, at.catalogue);
        let (wanted, trigger) = match (requests.firing(), &solution) {
            (Some(Fire::Manual(id, buttons)), _) => {
                (Some(id), if hud.has_drawn(id) { buttons } else { Buttons::empty() })
            }
            (Some(Fire::Use(choice)), _) => (Some(choice.id), self.gunner.shoot(at.here, known, Some(choice), None)),
            // A charge that the eyes cannot follow is kept for later.
            (Some(Fire::At(choice, _)), Some((_, aimed)))
                if shot.is_some() || choice.is_none_or(|choice| choice.fire.kind != FireKind::Charge) =>
            {
                let aimed = Some((aimed, shifted(aim.unwrap_or(me.view), kick_after(punch, TICK_SECONDS))));
                (choice.map(|choice| choice.id), self.gunner.shoot(at.here, known, choice, aimed))
            }
            _ => {
                let has_time = at.targeting.lead.is_none_or(|lead| now - lead.time > WARY_SECONDS)
                    && !(requests.is_wary && self.gunner.has_just_fought(now));
                (
                    at.targeting.weapon.map(|choice| choice.id),
                    self.gunner.tend(hud, at.catalogue, has_time, requests.lies_in_wait, now),
                )
            }
        };
        // Drawing a weapon would break off the use of something.
        let may_draw = !requests.held.contains(Buttons::USE) && requests.client_command.is_none();
        let to_draw = wanted.filter(|&id| may_draw && !hud.has_drawn(id)).and_then(|id| hud.with_id(id));
        let to_draw = to_draw.filter(|weapon| hud.carries(weapon) && self.gunner.may_ask(now));
        self.steady_eyes = match (requests.firing(), look) {
            (None, Some((priority, look))) => Some(Eyes::On(priority, look)),
            (None, None) => Some(Eyes::OnTheWay),
            // A kick is pulled against on every tick.
            _ if shot.is_none() || gun.is_some_and(kicks) => None,
            _ => (self.gunner.is_settled(now) || self.aim.has_far_to_go()).then_some(Eyes::OnAShot),
        };
        Play {
            intent,
            aim,
            held: requests.held | trigger,
            client_command: requests.client_command.or(to_draw.map(|weapon| weapon.command.clone())),
            extras: requests.extras,
            is_occupied: requests.is_stationed,
            is_marooned: false,
        }
    }

    fn turn_to(&mut self, way: Vec3, priority: Priority, view: View, hand: &Skill, random: &mut fastrand::Rng) -> View {
        if priority == Priority::Glance && self.aim.grip == Grip::Loose {
            self.aim.let_go();
            self.gaze.step(view, way, hand)
        } else {
            self.gaze = Gaze::default();
            self.aim.step(view, |_| way, hand, random)
        }
    }

    /// Whether the eyes and the trigger can do without a decision on the next tick.
    pub fn can_coast(&self) -> bool {
        self.steady_eyes.is_some_and(|eyes| !matches!(eyes, Eyes::OnAShot) || self.aim.is_turning())
    }

    /// The aim for such a tick.
    pub fn coast(&mut self, me: &Player, hud: &Hud, skill: &Skill, random: &mut fastrand::Rng) -> Option<View> {
        let hand = &hand_for(skill, hud);
        match self.steady_eyes? {
            Eyes::OnTheWay => None,
            Eyes::On(priority, look) => {
                Some(self.turn_to(look.direction_from(me.eyes()), priority, me.view, hand, random))
            }
            Eyes::OnAShot => Some(self.aim.step(me.view, |_| me.view.forward(), hand, random)),
        }
    }

    /// Breaks what is in the way with the melee weapon, or else with a gun that has no blast. `blow` is the direction in
    /// which the movement wants to strike now.
    fn ask_to_smash(&mut self, at: Resources, requests: &mut Requests, blow: Option<Vec3>) {
        let (hud, eyes, melee) = (&at.knowledge.hud, at.here.me.eyes(), &at.here.graph.profile.melee);
        let button = if blow.is_some() { Buttons::ATTACK } else { Buttons::empty() };
        let is_safe = |choice: &Choice| {
            let Choice { fire, .. } = choice;
            fire.is_gun() && fire.blast == 0.0 && fire.trigger == crate::bot::catalogue::Trigger::First
        };
        let tools = usable(at.catalogue, hud).map(|(choice, _)| choice).filter(is_safe);
        // The weakest gun is the one that can best be spared.
        let merit = |it: &Choice| {
            (
                (it.fire.kind == FireKind::Melee) == (at.tool == Some(Tool::Melee)),
                it.fire.kind == FireKind::Bullet,
                -it.fire.damage as i32,
            )
        };
        match tools.max_by_key(merit) {
            Some(tool) => requests.fire(Priority::Way, Fire::Manual(tool.id, button)),
            None if hud.carried_weapons().next().is_some() => {
                let struck = |way: Vec3| at.here.scene.trace(Hull::Point, eyes, eyes + way * SMASHING_RANGE).end;
                self.to_be_blasted = blow.map(struck).or(self.to_be_blasted);
            }
            // A game that lists no weapons may still have the profile's.
            None => {
                requests.held |= button;
                if !std::mem::replace(&mut self.has_asked_for_melee, true) {
                    requests.client_command.clone_from(melee);
                }
            }
        }
    }
}
