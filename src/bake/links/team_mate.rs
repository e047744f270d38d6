//! The team-mate who gives a boost while one is proved.

use crate::map::{Bounds, Owner, Shape, Solid};
use crate::movement::{Neighbour, World};
use crate::physics::{Body, Player};
use glam::Vec3;

const INDEX: usize = 1;

/// It crouches until it has been mounted and there is room to stand.
pub(super) struct TeamMate {
    feet: Vec3,
    body: Body,
}

impl TeamMate {
    pub fn crouching_at(feet: Vec3, body: Body, world: &mut World) -> Self {
        let mate = Self { feet, body };
        mate.appear(world, body.crouched);
        mate
    }

    fn appear(&self, world: &mut World, hull: crate::map::Hull) {
        let (bounds, owner) = (Bounds::around(self.feet + hull.lift(), hull.half_size()), Owner::Player(INDEX as _));
        world.scene.solids.retain(|solid| solid.owner != owner);
        world.scene.solids.push(Solid { shape: Shape::Box(bounds), owner, conveyor: Vec3::ZERO });
        world.place(Neighbour::human(INDEX, bounds, Vec3::ZERO));
    }

    pub fn make_way_for(&self, climber: &Player, world: &mut World) {
        if climber.feet().z > self.feet.z + self.body.standing.half_size().z * 2.0 {
            self.appear(world, self.body.standing);
        }
    }
}
