//! Clears away gibs before there are enough to stop the server.
//!
//! A gib that never comes to rest never fades, and bots that spawn on each other make five a death. ReHLDS overruns a
//! list with 600 entities near one player, and every engine stops when its table is full.

use metamod_ffi::Engine;
use metamod_ffi::abi::movetype;

/// Leaves room for the walls nearby, and for everyone to be gibbed at once.
const MAX_GIBS: usize = 250;

pub(super) fn sweep(engine: &mut Engine) {
    let bouncing = engine.entities_with_vars().filter(|(_, vars)| vars.movetype == movetype::BOUNCE);
    let gibs = bouncing.filter(|(_, vars)| engine.string(vars.classname) == "gib");
    let surplus: Vec<_> = gibs.map(|(gib, _)| gib).skip(MAX_GIBS).collect();
    surplus.into_iter().for_each(|gib| engine.discard(gib));
}
