//! What a tile is sampled from.

use crate::map::{Floor, Hull, Need};
use glam::Vec3;

/// Cells around a tile that are sampled with it, because ledges there trim it and mark it.
pub(super) const BORDER_CELLS: i32 = 6;

/// A swimmer at the surface has the body's centre this far under it.
pub(super) const FLOAT_DEPTH: f32 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Support {
    World,
    /// A brush entity that does not move, and how fast it carries.
    Fixed(Vec3),
    Mover(Need),
    Water,
}

/// A polygon on which the feet may be.
pub(super) struct Source {
    pub floor: Floor,
    pub support: Support,
}

/// The hull that a body has when it stands up from `hull`.
pub(super) fn taller(hull: Hull) -> Hull {
    if hull == Hull::Crouched { Hull::Standing } else { Hull::Large }
}

/// Floor on which the body's centre has less room than this is narrow. Two bodies could not stand abreast on it
/// without one overhanging.
pub(super) const NARROW_WIDTH: f32 = 64.0;
