//! How a bot's body differs from the one that the links were proved for, and which of them that rules out.

use crate::movement::{Context, traversal::can_make};
use crate::nav::{Kind, LinkId, Motion, Path};

/// The steps in which speed, gravity and friction are told apart, as shares of the baked ones.
const STEPS: [f32; 3] = [40.0, 20.0, 10.0];

/// Its speed, gravity and friction, each in its steps. More speed than the baked body's rules nothing out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Physique([u16; 3]);

impl Default for Physique {
    fn default() -> Self {
        Self(STEPS.map(|steps| steps as u16))
    }
}

impl Physique {
    pub fn of(cx: &Context) -> Self {
        let (own, baked) = (cx.graph.rules, cx.baked.rules);
        let speed = (cx.me.body.top_speed(own) / cx.baked.speed).min(1.0);
        let shares = [speed, own.gravity / baked.gravity, own.accelerate / baked.accelerate];
        Self([0, 1, 2].map(|part| (shares[part] * STEPS[part] + 0.5) as u16))
    }

    /// The first link of a path that this body cannot make.
    pub fn first_beyond_it(self, cx: &mut Context, path: &Path) -> Option<LinkId> {
        let mut links = path.waypoints.iter().filter(|_| self != Self::default()).filter_map(|waypoint| waypoint.link);
        links.find(|&id| {
            let link = cx.graph.links.get(id);
            if link.motion != Motion::Leap || link.kind == Kind::Teleport {
                return false;
            } else if link.feat().is_some() {
                return true;
            }
            let can =
                cx.planner.rehearsed.get(&(id, self.0)).copied().unwrap_or_else(|| {
                    can_make(link, cx.me, (cx.graph.rules, &cx.baked), cx.planner.machinery(&cx.baked))
                });
            cx.planner.rehearsed.insert((id, self.0), can);
            !can
        })
    }
}
