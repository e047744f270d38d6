//! Tries a link in `physics` in another way than it was proved: for another body, or at a run.

use super::state::{Phase, Progress, Traversal};
use crate::map::{Bounds, Machinery};
use crate::movement::{World, command_for, tick_msec};
use crate::nav::{Graph, Jump, Link};
use crate::physics::{Buttons, Command, Contacts, Fatigue, Player, Rules, View, advance};
use glam::Vec3;

/// A leap that is this far under both its ends has missed, in units.
const LOST_DEPTH: f32 = 48.0;
/// What lies further than this from a link is left out, in units.
const SURROUNDINGS: f32 = 512.0;

/// A run is carried into a link only from this share of the top speed, and within this cosine of its direction.
const RUNNING_SHARE: f32 = 0.5;
const RUNNING_COSINE: f32 = 0.3;
const FACING_COSINE: f32 = 0.9995;
/// A jump at a run must also work with this share of the speed.
const SLOWED_SHARE: f32 = 0.96;
/// It may land this much harder than the proved one, in units a second.
const HARDER_LANDING: f32 = 10.0;

/// Whether a body ends a link. `after_a_tick` may change the rules, or rule the attempt out by its contacts.
fn completes(
    (link, mut traversal): (&Link, Traversal),
    mut body: Player,
    (world, graph, mut rules): (&World, &Graph, Rules),
    mut after_a_tick: impl FnMut(&Player, &Contacts, &mut Rules) -> bool,
) -> bool {
    let mut fatigue = Fatigue::default();
    (0..).find_map(|tick| match traversal.step(link, &body, world, &rules) {
        Progress::Going(_) if body.feet().z < link.from.z.min(link.to.z) - LOST_DEPTH => Some(false),
        Progress::Going(intent) => {
            let command = command_for(&body, &intent, &rules, &world.scene, tick_msec(tick));
            let contacts = graph.profile.model().advance((&mut body, &mut fatigue), &command, &rules, &world.scene);
            (!after_a_tick(&body, &contacts, &mut rules)).then_some(false)
        }
        outcome => Some(outcome == Progress::Arrived),
    }) == Some(true)
}

impl Traversal {
    /// One that does not stop at the start, if the body as it is now would make the link that way.
    pub(crate) fn at_a_run(link: &Link, me: &Player, world: &World, graph: &Graph) -> Option<Self> {
        let (heading, speed) = me.velocity.with_z(0.0).normalize_and_length();
        let direction = (link.to - link.from).with_z(0.0).normalize_or_zero();
        let is_plain = link.is_a_plain_leap() && link.needs.is_empty() && link.via.is_empty() && link.feat().is_none();
        let is_running = me.on_ground()
            && speed > me.body.top_speed(graph.rules) * RUNNING_SHARE
            && heading.dot(direction) > RUNNING_COSINE;
        // A long jump goes where the eyes look, and a rehearsal turns them faster than most bots can.
        let is_facing = me.view.forward().dot(direction) > FACING_COSINE;
        if link.jump == Jump::Long && !is_facing
            || !is_plain
            || !is_running
            || link.crouched
            || me.crouched
            || me.is_swimming()
        {
            return None;
        }
        let traversal = Self { phase: Phase::RunUp, ..Self::new(me) };
        let hardest = (link.landing_speed + HARDER_LANDING).max(graph.profile.model().safe_fall_speed());
        let works_with = |share: f32| {
            let body = Player { velocity: me.velocity * share, ..*me };
            let rules = Rules { max_speed: me.body.top_speed(graph.rules) * share, ..*graph.rules };
            completes((link, traversal.clone()), body, (world, graph, rules), |_, contacts, _| {
                contacts.landing_speed < hardest && contacts.damage_per_second == 0.0 && !contacts.teleported
            })
        };
        (works_with(1.0) && (link.jump == Jump::None || works_with(SLOWED_SHARE))).then_some(traversal)
    }
}

/// `own` has the body's rules, and `baked` the server's.
pub fn can_make(link: &Link, me: &Player, (own, baked): (&Rules, &Graph), machinery: &Machinery) -> bool {
    let mut scene = baked.map.fixed_scene().near(Bounds::of(link.way()).grown(Vec3::splat(SURROUNDINGS)));
    scene.solids.extend(link.needs.iter().filter_map(|&need| baked.map.layout.mover(need.mover).solid(need)));
    let (world, mut rules) = (World::new(scene), *own);
    let view = View::along((link.to - link.from).with_z(0.0));
    let mut body = Player { has_long_jump: true, view, ..Player::new(me.body, link.from) };
    body.crouched = link.crouched && me.body.tuck() > 0.0;
    body.old_buttons.set(Buttons::DUCK, body.crouched);
    body.origin = link.from + body.hull().lift() + Vec3::Z;
    // A command of no length finds the ground.
    let standing = Command { buttons: body.old_buttons, view, ..Command::default() };
    advance(&mut body, &standing, &rules, &world.scene);
    let slowness = (baked.speed / me.body.top_speed(own)).max(baked.rules.gravity / own.gravity).clamp(1.0, 4.0);
    let link = Link { seconds: link.seconds * slowness, ..link.clone() };
    let feel_gravity = |body: &Player, rules: &mut Rules| {
        if let Some(share) = machinery.gravity_at(&world.scene.bsp, body.hull(), body.origin) {
            rules.gravity = baked.rules.gravity * share;
        }
        true
    };
    feel_gravity(&body, &mut rules);
    completes((&link, Traversal::new(&body)), body, (&world, baked, rules), |body, _, rules| feel_gravity(body, rules))
}
