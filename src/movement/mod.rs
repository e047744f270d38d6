//! Gets a body to where its bot wants it. On each tick [`Navigator::move_to`] gives an [`Intent`], and the navigator
//! turns the bot's final intent into what a player's keys and mouse would send.
//!
//! Each folder uses only those below it:
//!
//! | Folder | Job |
//! |---|---|
//! | `navigator` | Holds the state of the others, and asks them in turn. |
//! | `recovery` | Watches progress, and applies remedies. |
//! | `movers` | Doors, buttons and lifts. |
//! | `obstacles` | Props: detours, shoving and smashing. |
//! | `crowd` | Other players: swerving, queueing and giving way. |
//! | `path` | Planning a path, and following it. |
//! | `traversal` | Carrying out one link, such as a jump or a ladder. |
//! | `gait` | Single steps, hops, and the user command. |
//! | `situation` | What a bot is given for a tick. |

mod crowd;
mod events;
mod feelers;
mod gait;
mod intent;
mod movers;
mod navigator;
mod obstacles;
mod operating;
mod path;
mod recovery;
mod situation;
#[cfg(test)]
mod tests;
mod throttle;
mod tick;
mod traversal;

pub use events::{NavEvent, Replan};
pub(crate) use gait::Agility;
pub use gait::{Trail, command_for};
pub use intent::{Intent, compass};
pub use navigator::Navigator;
pub(crate) use navigator::{Coaster, Drive, leans_on_a_moving_door};
pub use obstacles::detour;
pub(crate) use operating::{Tool, Work, operate};
pub use path::{Goal, MoveStatus};
pub use recovery::SNAG_DISTANCE;
pub(crate) use recovery::{Effort, ProgressMonitor, Stance};
pub use situation::{Context, Footing, Manner, Neighbour, PropDefence, Steering, World};
pub(crate) use throttle::{ControlsGuard, Throttle};
pub use tick::{TICK_RATE, TICK_SECONDS, tick_msec};
pub(crate) use traversal::{NO_HELP, NOT_ARMED, Recoil};
pub use traversal::{Progress, Traversal};
