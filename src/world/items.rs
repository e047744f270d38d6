//! Where a map offers items. Whether one is there now is in the `Snapshot`.

use crate::map::Bounds;
use crate::nav::{Camp, Distances, Spot};
use glam::Vec3;

#[derive(Debug, Clone)]
pub(crate) struct ItemSpot {
    /// In lower case.
    pub class: String,
    /// Where to stand, on the mesh as it was baked.
    pub spot: Spot,
    /// Where to look to tell whether the item is there.
    pub landmark: Vec3,
    /// Of something that is used where it hangs, such as a charger.
    pub fixture: Option<Bounds>,
    /// Anyone who has played the map knows its own items. One that a plugin placed must be seen first.
    pub is_in_the_map: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ItemMap<'a> {
    pub spots: &'a [ItemSpot],
    /// Its goals are the spots.
    pub distances: Option<&'a Distances>,
    /// The places that the operator has marked for camping.
    pub camps: &'a [Camp],
}
