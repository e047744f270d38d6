//! How a bot's actions are run: a stack of them makes requests, and one arbiter turns those into a command.

mod arbiter;
mod coast;
mod gaze;
mod inspection;
mod legs;
mod momentum;
mod requests;
mod situation;
mod stack;
mod trip;

pub use arbiter::Play;
pub(crate) use arbiter::{Arbiter, Resources};
pub(crate) use coast::Coast;
pub(crate) use inspection::Errand;
pub use inspection::{Inspection, Verdict};
pub(crate) use legs::Legs;
pub(crate) use momentum::{BOOST_DISTANCE, Momentum, gauss_gun};
pub use requests::Extras;
pub(crate) use requests::{Fire, Look, Mark, Move, Priority, Requests};
pub(crate) use situation::Situation;
pub(crate) use stack::{Above, Action, Activity, Stack, Start, Transition};
pub use trip::Outcome;
pub(crate) use trip::Purpose;
