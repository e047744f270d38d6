//! Runs the real traversal code through `physics`, to see whether a link works and where a move ends.

use super::survey::Survey;
use super::team_mate::TeamMate;
use crate::map::{Bounds, Effect, MoverId, Need, Owner, Scene};
use crate::movement::{Intent, Progress, Recoil, TICK_RATE, TICK_SECONDS, Traversal, World, command_for, tick_msec};
use crate::nav::{Feat, Jump, Kind, Link, Spot, Terrain};
use crate::physics::{BREATH_SECONDS, Body, Buttons, Command, Fatigue, Player, Rules, View, advance};
use glam::{Vec2, Vec3};

/// A link through a hazard may cost at most this much health.
const MAX_DAMAGE: f32 = 40.0;
/// A leap that is this far under both its ends has missed, in units.
const LOST_DEPTH: f32 = 48.0;
/// The second and third attempts have this share of the speed, to leave a margin.
const SLOWED_SHARE: f32 = 0.98;
/// They charge the gauss gun this much too little and too much, in seconds, as on a slow server.
const CHARGE_ERRORS: [f32; 2] = [-0.035, 0.035];

#[derive(Default)]
struct Attempt {
    has_arrived: bool,
    seconds: f32,
    landing_speed: f32,
    damage: f32,
    was_teleported: bool,
    fatigue: Fatigue,
    recoil: Recoil,
    entry_speed: f32,
    /// Once a trigger has changed the body's gravity.
    rules: Option<Rules>,
    touched: Vec<MoverId>,
    stood_on: Vec<MoverId>,
    /// The body on every few ticks.
    trail: Vec<Player>,
}

struct Rig<'a> {
    survey: &'a Survey<'a>,
    world: World,
    rules: Rules,
}

impl<'a> Rig<'a> {
    /// The surroundings of a link, with the movers posed as it needs and the rest as they start.
    fn new(survey: &'a Survey<'a>, link: &Link) -> Self {
        let is_unbounded =
            matches!(link.kind, Kind::Teleport | Kind::Push) || link.kind == Kind::Drop && !link.via.is_empty();
        let around = Bounds::of(link.way()).grown(Vec3::splat(if is_unbounded {
            1e5
        } else if link.feat().is_some() {
            320.0
        } else {
            128.0
        }));
        let mut scene: Scene = survey.scene.near(around);
        let layout = &survey.map.layout;
        for mover in layout.mover_ids() {
            let need = link.needs.iter().copied().find(|need| need.mover == mover).unwrap_or(Need { mover, pose: 0 });
            scene.solids.extend(layout.mover(mover).solid(need).filter(|solid| solid.bounds().touches(around)));
        }
        // A locked teleporter works only for a link that has it unlocked.
        scene.triggers.retain(|trigger| survey.lock_of(trigger).is_none_or(|lock| link.needs.contains(&lock)));
        Self { survey, world: World::new(scene), rules: survey.rules_at(link.from) }
    }

    /// A body at rest at `feet`, crouched if it must be.
    fn place(&self, body: Body, feet: Vec3, crouched: bool) -> Option<Player> {
        let mut me = Player { has_long_jump: true, ..Player::new(body, feet) };
        me.crouched = crouched && body.tuck() > 0.0;
        me.old_buttons.set(Buttons::DUCK, me.crouched);
        let mut centres = [0.0, 2.0, 8.0].into_iter().map(|rise| feet + me.hull().lift() + Vec3::Z * rise);
        me.origin = centres.find(|&centre| self.world.scene.fits(me.hull(), centre))?;
        let settled = self.world.scene.trace(me.hull(), me.origin, me.origin - Vec3::Z * 10.0);
        if settled.hit_floor() {
            me.origin = settled.end;
        }
        // A command of no length finds the ground and the water.
        let command = Command { buttons: me.old_buttons, ..Command::default() };
        advance(&mut me, &command, &self.rules, &self.world.scene);
        me.velocity -= me.base_velocity.with_z(0.0).clamp_length_max(body.top_speed(&self.rules));
        Some(me)
    }

    /// Moves a body by one tick. Returns false if what happens rules the link out, or the bake is called off.
    fn tick(&self, me: &mut Player, intent: &Intent, tick: u64, attempt: &mut Attempt) -> bool {
        let scene = &self.world.scene;
        let rules = &attempt.rules.unwrap_or(self.rules);
        let command = command_for(me, intent, rules, scene, tick_msec(tick));
        let contacts = self.survey.recipe.model().advance((me, &mut attempt.fatigue), &command, rules, scene);
        attempt.recoil.apply(me, &command);
        if let Some(share) = self.survey.machinery.gravity_at(&scene.bsp, me.hull(), me.origin) {
            attempt.rules = Some(Rules { gravity: self.survey.recipe.rules.gravity * share, ..self.rules });
        }
        let mover = |owner: &Owner| if let Owner::Mover(id) = owner { Some(*id) } else { None };
        attempt.touched.extend(contacts.touched.iter().filter_map(mover));
        attempt.stood_on.extend(me.ground.iter().filter_map(mover));
        attempt.seconds += TICK_SECONDS;
        attempt.landing_speed = attempt.landing_speed.max(contacts.landing_speed);
        // A hurt trigger deals half a second's damage on first touch.
        attempt.damage += contacts.damage_per_second * if attempt.damage == 0.0 { 0.5 } else { TICK_SECONDS };
        attempt.was_teleported |= contacts.teleported;
        if tick.is_multiple_of(3) {
            attempt.trail.push(*me);
        }
        let is_obstructed = self
            .survey
            .recipe
            .annotations
            .obstructions
            .iter()
            .any(|obstruction| obstruction.blocks(me.feet(), me.body.crouched));
        let has_breath = me.water_level < 3 || attempt.seconds < BREATH_SECONDS;
        let is_swept = self.survey.machinery.is_swept(&scene.bsp, me.hull(), me.origin);
        attempt.damage <= MAX_DAMAGE && !is_obstructed && !is_swept && has_breath && self.survey.job.is_wanted()
    }

    /// Whether a body that has landed at speed can pull up before the floor ends.
    fn can_stop(&self, mut me: Player, first_tick: u64) -> bool {
        const SLOW: f32 = 50.0;
        let (floor, braking) = (me.feet().z, Intent::default().pressing(Buttons::DUCK, me.crouched));
        for tick in first_tick..first_tick + TICK_RATE / 2 {
            if me.is_swimming() || me.on_ladder || me.on_ground() && me.velocity.length() < SLOW {
                break;
            }
            self.tick(&mut me, &braking, tick, &mut Attempt::default());
        }
        me.is_swimming() || floor - me.feet().z < LOST_DEPTH
    }

    fn attempt(&mut self, link: &Link, mut me: Player, charge_error: f32) -> Attempt {
        let (mut attempt, mut traversal) = (Attempt::default(), Traversal::new(&me));
        attempt.recoil.error_seconds = charge_error;
        let is_a_boost = link.feat() == Some(Feat::Boost);
        let mate = is_a_boost.then(|| TeamMate::crouching_at(link.via[0], me.body, &mut self.world));
        let lowest = link.via.iter().fold(link.from.z.min(link.to.z), |lowest, point| lowest.min(point.z)) - LOST_DEPTH;
        for tick in 0.. {
            if let Some(mate) = &mate {
                mate.make_way_for(&me, &mut self.world);
                traversal.is_winded =
                    self.survey.recipe.model().is_winded(attempt.fatigue.milliseconds(), f32::INFINITY);
            }
            let intent = match traversal.step(link, &me, &self.world, &attempt.rules.unwrap_or(self.rules)) {
                Progress::Going(intent) => intent,
                outcome => {
                    attempt.entry_speed = traversal.entry_speed;
                    attempt.has_arrived = outcome == Progress::Arrived && self.can_stop(me, tick);
                    break;
                }
            };
            let has_missed = me.feet().z < lowest && me.is_airborne() && link.kind != Kind::Teleport;
            if !self.tick(&mut me, &intent, tick, &mut attempt)
                || has_missed
                || attempt.was_teleported && link.kind != Kind::Teleport
            {
                break;
            }
        }
        attempt
    }

    /// Brakes as soon as there is floor to come down on, and gives the mesh where the body comes to rest.
    fn settle(&self, mut me: Player, attempt: &mut Attempt) -> Option<Spot> {
        const DEEPEST_FLOOR: f32 = 1024.0;
        for tick in 0..TICK_RATE * 6 {
            let has_floor = || {
                let mut below = self.survey.mesh.spots_near(me.feet(), 1.0, -DEEPEST_FLOOR..0.0);
                below.any(|spot| !self.survey.has(spot, Terrain::HURTS))
            };
            let coasts = me.is_airborne() && me.velocity.truncate() != Vec2::ZERO && !has_floor();
            let intent = if coasts { Intent::moving(me.velocity) } else { Intent::default() };
            self.tick(&mut me, &intent, tick, attempt).then_some(())?;
            if me.is_swimming() || !me.is_airborne() && me.velocity.length() < 1.0 {
                let spot = self.survey.mesh.nearest(
                    me.feet(),
                    32.0,
                    if me.is_swimming() { -64.0..64.0 } else { -24.0..20.0 },
                )?;
                return Some(self.survey.stepped(spot, (spot.point - me.feet()).truncate().normalize_or_zero(), 4.0));
            }
        }
        None
    }
}

/// Generous, as the traversal's deadline is reckoned from it.
fn time_allowed(link: &Link, body: Body, rules: &Rules) -> f32 {
    const FEAT_SECONDS: f32 = 2.0;
    let for_a_feat = if link.feat().is_some() { FEAT_SECONDS } else { 0.0 };
    link.length() / body.top_speed(rules).min(200.0) * if link.crouched { 2.0 } else { 1.0 }
        + 400.0 / rules.gravity
        + for_a_feat
}

/// Where a body that a teleporter has put at `destination` ends up.
pub(super) fn landing_of(survey: &Survey, destination: Vec3) -> Option<Spot> {
    let rig = Rig::new(survey, &Link::new(Kind::Teleport, crate::nav::Motion::Leap, destination, destination));
    let body = survey.profiles[0].body();
    let me = [false, true].into_iter().find_map(|crouched| rig.place(body, destination + Vec3::Z, crouched))?;
    rig.settle(me, &mut Attempt::default())
}

/// Starts a leap whose end is only a guess, and tells what kind of link it turns out to be and where it ends.
pub(super) fn explore(survey: &Survey, from: Spot, mut link: Link) -> Option<(Kind, Spot)> {
    let body = survey.profiles[0].body();
    link.needs.extend(survey.need(from));
    (link.crouched, link.seconds) = (survey.has(from, Terrain::CROUCH), 3.0);
    let rig = Rig::new(survey, &link);
    let mut me = rig.place(body, from.point, link.crouched)?;
    let (mut attempt, mut traversal) = (Attempt::default(), Traversal::new(&me));
    for tick in 0.. {
        let Progress::Going(intent) = traversal.step(&link, &me, &rig.world, &rig.rules) else { break };
        let was_falling = me.is_airborne() && tick > 0;
        rig.tick(&mut me, &intent, tick, &mut attempt).then_some(())?;
        let is_pushed =
            rig.world.scene.triggers_at(me.hull(), me.origin).any(|trigger| matches!(trigger.effect, Effect::Push(_)));
        if attempt.was_teleported
            || was_falling && !me.is_airborne() && !is_pushed && me.feet().distance(link.from) > 32.0
        {
            break;
        }
    }
    let end = rig.settle(me, &mut attempt).filter(|end| end.point.distance(from.point) > 32.0)?;
    Some((if attempt.was_teleported { Kind::Teleport } else { link.kind }, end))
}

/// The starts that a link must also work from: the worst that lining up lets through, to either side.
fn rough_starts(rig: &Rig, link: &Link, body: Body) -> impl Iterator<Item = Player> {
    let (distance, speed) = match link.jump {
        _ if rig.world.scene.contents(link.from + body.standing.lift()).is_liquid() => (8.0, 80.0),
        Jump::None => (4.0, 80.0),
        _ => (1.7, 40.0),
    };
    let ahead = (link.via.first().unwrap_or(&link.to) - link.from).with_z(0.0).normalize_or(Vec3::X);
    [ahead + ahead.cross(Vec3::Z), -ahead - ahead.cross(Vec3::Z)].into_iter().filter_map(move |direction| {
        let me = [distance, 0.0]
            .into_iter()
            .find_map(|distance| rig.place(body, link.from + direction * distance, link.crouched))?;
        Some(Player { velocity: me.velocity - direction * speed, view: View::along(-direction), ..me })
    })
}

/// Adds what the way depends on: movers that were stood on, and those that would block it in another pose.
fn add_passing_needs(survey: &Survey, link: &mut Link, attempt: &Attempt) {
    let (layout, around) =
        (&survey.map.layout, Bounds::of(attempt.trail.iter().map(|me| me.origin)).grown(Vec3::splat(64.0)));
    for (id, mover) in layout.mover_ids().zip(&layout.movers).filter(|(_, mover)| mover.range().touches(around)) {
        let mut others = mover.pose_numbers().skip(1).filter_map(|pose| mover.brush(pose));
        let could_block =
            others.any(|brush| attempt.trail.iter().any(|me| brush.holds(&survey.map.bsp, me.hull(), me.origin)));
        if (could_block || attempt.stood_on.contains(&id)) && link.needs.iter().all(|need| need.mover != id) {
            link.needs.push(Need { mover: id, pose: 0 });
        }
    }
}

/// The link with its measurements, if the body completes it from an exact start and from two rough ones.
pub(super) fn prove(survey: &Survey, body: Body, mut link: Link) -> Option<Link> {
    const MAX_NEEDS: usize = 4;
    link.seconds = time_allowed(&link, body, &survey.rules_at(link.from));
    let mut rig = Rig::new(survey, &link);
    let view = View::along((link.to - link.from).with_z(0.0));
    let exact = rig.attempt(&link, Player { view, ..rig.place(body, link.from, link.crouched)? }, 0.0);
    if !exact.has_arrived {
        // A door or a breakable was in the way, so it may work once that is open.
        let layout = &survey.map.layout;
        let is_new =
            |id: &&MoverId| !layout.mover(**id).controls.is_empty() && link.needs.iter().all(|need| need.mover != **id);
        let mover = *exact
            .touched
            .iter()
            .rev()
            .find(is_new)
            .filter(|_| link.needs.len() < MAX_NEEDS && link.feat().is_none())?;
        link.needs.push(Need { mover, pose: 1 });
        return prove(survey, body, link);
    }
    add_passing_needs(survey, &mut link, &exact);
    (link.seconds, link.landing_speed, link.damage) = (exact.seconds, exact.landing_speed, exact.damage);
    if let Some(Feat::Speed { style, .. }) = link.feat() {
        link = link.with_feat(Feat::Speed { style, entry_speed: exact.entry_speed });
    }
    rig.rules.max_speed = body.top_speed(&rig.rules) * SLOWED_SHARE;
    let starts: Vec<Player> = rough_starts(&rig, &link, body).collect();
    for (start, charge_error) in starts.into_iter().zip(CHARGE_ERRORS) {
        let rough = Some(rig.attempt(&link, start, charge_error)).filter(|rough| rough.has_arrived)?;
        (link.landing_speed, link.damage) =
            (link.landing_speed.max(rough.landing_speed), link.damage.max(rough.damage));
    }
    Some(link)
}
