//! Tries a link in `physics` for a body that differs from the one that it was baked for.

use super::state::{Progress, Traversal};
use crate::map::{Bounds, Machinery};
use crate::movement::{World, command_for, tick_msec};
use crate::nav::{Graph, Link};
use crate::physics::{Buttons, Command, Fatigue, Player, Rules, View, advance};
use glam::Vec3;

/// A leap that is this far under both its ends has missed, in units.
const LOST_DEPTH: f32 = 48.0;
/// What lies further than this from a link is left out, in units.
const SURROUNDINGS: f32 = 512.0;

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
    let (link, mut traversal) = (Link { seconds: link.seconds * slowness, ..link.clone() }, Traversal::new(&body));
    let mut fatigue = Fatigue::default();
    for tick in 0.. {
        if let Some(share) = machinery.gravity_at(&world.scene.bsp, body.hull(), body.origin) {
            rules.gravity = baked.rules.gravity * share;
        }
        match traversal.step(&link, &body, &world, &rules) {
            Progress::Going(_) if body.feet().z < link.from.z.min(link.to.z) - LOST_DEPTH => break,
            Progress::Going(intent) => {
                let command = command_for(&body, &intent, &rules, &world.scene, tick_msec(tick));
                baked.profile.model().advance((&mut body, &mut fatigue), &command, &rules, &world.scene);
            }
            outcome => return outcome == Progress::Arrived,
        }
    }
    false
}
