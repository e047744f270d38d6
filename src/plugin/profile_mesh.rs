//! The map as one profile has it: its mesh with the props built in, and what is worked out from that.

use super::props::PropWatch;
use crate::map::Prop;
use crate::movement::World;
use crate::nav::{Graph, Jump, LiveNav, Planner, Reach, Traveller};
use crate::physics::FallDamage;
use std::sync::Arc;

pub(super) struct ProfileMesh {
    pub live: LiveNav,
    pub planner: Planner,
    /// Without the long jump module, and with it.
    pub reach: [Arc<Reach>; 2],
    props: PropWatch,
}

impl ProfileMesh {
    pub fn new(graph: &Graph, fall_damage: FallDamage) -> Option<Self> {
        let traveller = Traveller { fall_damage, ..Traveller::fresh(graph.profile.game) };
        let mut planner = Planner::prepared_for(graph);
        let plain = Arc::new(Reach::new(graph, &traveller, &mut planner));
        let leads_further = graph.links.iter().any(|(id, link)| {
            let [from, to] = graph.links.ends(id);
            link.jump == Jump::Long && plain.includes(from.poly) && !plain.is_round_trip(from.poly, to.poly)
        });
        let further =
            leads_further.then(|| Reach::new(graph, &Traveller { has_long_jump: true, ..traveller }, &mut planner));
        let reach = [plain.clone(), further.map_or(plain, Arc::new)];
        // What it has found since refers to the baked polygons.
        planner.forget_errands();
        planner.set_up_beacons(graph);
        Some(Self { live: LiveNav::new(graph).ok()?, planner, reach, props: PropWatch::default() })
    }

    /// `team` is the one whose players have this profile.
    pub fn watch_the_props(&mut self, world: &World, team: Option<i32>, now: f64) {
        let props = if world.defence.rebuilds_tiles() { &world.props[..] } else { &[] };
        let resistance = |prop: &Prop| team.map_or(prop.resistance, |team| world.resistance_to(prop, team));
        self.props.update(props, resistance, &mut self.live, now);
    }

    /// Returns how many tiles were rebuilt.
    pub fn rebuild(&mut self, baked: &Graph, most: usize) -> usize {
        let count = std::iter::from_fn(|| self.live.rebuild(baked)).take(most).count();
        if count > 0 {
            self.planner.forget_errands();
        }
        count
    }
}
