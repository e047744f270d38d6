//! Short runs with no path, to dodge or to get clear. Each is checked against the mesh before it is begun.

use crate::bot::behaviour::Situation;
use crate::bot::locale::Locale;
use crate::movement::compass;
use crate::nav::{Mesh, Spot, Terrain};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

/// The length of a run, in units.
const SHORTEST_RUN: f32 = 70.0;
const LONGEST_RUN: f32 = 320.0;
/// A run ends this far short of the mesh's edge, which leaves room to turn.
const TURNING_ROOM: f32 = 28.0;
/// Short of a cliff it leaves room for being knocked back too.
const CLIFF_ROOM: f32 = 96.0;
/// The next is chosen this near to its end, so that the bot never slows.
const END_RADIUS: f32 = 30.0;
/// A run that has not covered this many units in this many seconds is blocked.
const PROGRESS_DISTANCE: f32 = 20.0;
const PROGRESS_SECONDS: f64 = 0.35;
/// How long a bot that has found no room waits before it looks again, in seconds.
const RETRY_SECONDS: f64 = 0.4;

/// How far one can run straight from `here`, on floor that is safe, open and always there, and whether that ends by a cliff.
fn room(mesh: &Mesh, here: Spot, offset: Vec2) -> Option<(Vec3, bool)> {
    let unfit = Terrain::HURTS | Terrain::AVOID | Terrain::WATER | Terrain::CROUCH | Terrain::PROP;
    let start = mesh.surface(here.poly);
    let mut is_fit = true;
    let (end, _) = mesh.walk_over(here, here.point.truncate() + offset, |poly| {
        let surface = mesh.surface(poly);
        is_fit &= !surface.terrain.intersects(unfit) && (surface.need.is_none() || surface.need == start.need);
    });
    is_fit.then(|| (end.point, mesh.surface(end.poly).terrain.contains(Terrain::CLIFF)))
}

#[derive(Default)]
pub struct Footwork {
    /// Where the run in hand ends.
    run: Option<Vec3>,
    next_try: f64,
    was_blocked: bool,
    /// Where the run last made progress, and when.
    progress: (Vec3, f64),
}

impl Footwork {
    pub fn end(&self) -> Option<Vec3> {
        self.run
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    /// A run that crosses no mine's beam.
    pub(crate) fn dodge(&mut self, bot: &mut Situation, merit: impl Fn(Vec2) -> f32) -> Option<Vec3> {
        let Situation { here, knowledge, navigator, random, .. } = bot;
        self.next(
            here,
            navigator.is_blocked(),
            random,
            |[from, to]| knowledge.hazards.beam_across(from, to).is_none(),
            merit,
        )
    }

    /// Such a run, away from a place.
    pub(super) fn flee(&mut self, bot: &mut Situation, place: Vec3) -> Option<Vec3> {
        let away = (bot.me.origin - place).truncate().normalize_or_zero();
        self.dodge(bot, |direction| direction.dot(away) * 2.0)
    }

    /// The end of the run in hand or of a new one, or `None` where there is no room. Of the directions with room, the
    /// one with the most `merit` is taken, give or take some chance.
    pub(crate) fn next(
        &mut self,
        here: &Locale,
        is_blocked: bool,
        random: &mut fastrand::Rng,
        is_safe: impl Fn([Vec3; 2]) -> bool,
        merit: impl Fn(Vec2) -> f32,
    ) -> Option<Vec3> {
        let (me, feet, old) = (here.me, here.me.feet(), self.run);
        if self.progress.0.distance(feet) > PROGRESS_DISTANCE || old.is_none() {
            self.progress = (feet, here.now);
        }
        let is_blocked = is_blocked || here.now - self.progress.1 > PROGRESS_SECONDS;
        let has_met_something = !std::mem::replace(&mut self.was_blocked, is_blocked) && is_blocked;
        let is_on_course =
            |end: &Vec3| (END_RADIUS..LONGEST_RUN + END_RADIUS).contains(&end.truncate().distance(feet.truncate()));
        self.run = old.filter(|end| !me.on_ground() || is_on_course(end) && !has_met_something);
        if self.run.is_none() && here.now >= self.next_try && me.on_ground() {
            let blocked =
                old.filter(|_| is_blocked).map_or(Vec2::ZERO, |end| (end - feet).truncate().normalize_or_zero());
            self.run = Self::choose(here, random, is_safe, |way| merit(way) - blocked.dot(way).max(0.0) * 3.0);
            self.progress = (feet, here.now);
            self.next_try = here.now + if self.run.is_some() { 0.0 } else { RETRY_SECONDS };
        }
        self.run
    }

    fn choose(
        locale: &Locale,
        random: &mut fastrand::Rng,
        is_safe: impl Fn([Vec3; 2]) -> bool,
        merit: impl Fn(Vec2) -> f32,
    ) -> Option<Vec3> {
        const JITTER: f32 = 0.5;
        let here = locale.underfoot()?;
        let first = Vec2::from_angle(random.f32() * std::f32::consts::TAU);
        let rated = compass().map(|way| first.rotate(way)).map(|way| (merit(way) + random.f32() * JITTER, way));
        let mut directions: SmallVec<[_; 8]> = rated.collect();
        directions.sort_by(|a, b| b.0.total_cmp(&a.0));
        let length = SHORTEST_RUN * 1.5 + random.f32() * (LONGEST_RUN - SHORTEST_RUN * 1.5);
        directions.into_iter().find_map(|(_, direction)| {
            let (edge, is_at_a_cliff) = room(locale.graph.mesh, here, direction * (length + TURNING_ROOM))?;
            // A wall stops the body by itself.
            let body = edge + locale.me.hull().lift() + Vec3::Z * locale.graph.rules.step_size;
            let is_walled =
                || !locale.scene.trace(locale.me.hull(), body, body + direction.extend(0.0) * 12.0).is_clear();
            let is_cut_short = (edge - here.point).truncate().length() < length;
            let spare = if is_at_a_cliff { CLIFF_ROOM } else { TURNING_ROOM };
            let end = if is_cut_short && is_walled() { edge } else { edge - direction.extend(0.0) * spare };
            let is_long_enough = (end - here.point).truncate().dot(direction) >= SHORTEST_RUN;
            let is_clear_of_hazards =
                || !locale.meets_a_hazard([here.point, edge]) || locale.meets_a_hazard([here.point; 2]);
            let is_open = || !locale.meets_a_player([here.point, end]);
            (is_long_enough && is_open() && is_safe([here.point, edge]) && is_clear_of_hazards()).then_some(end)
        })
    }
}
