//! The Metamod 5:13 and GoldSrc engine ABI, and safe handles over it.
//!
//! Implement [`Plugin`] and name the type in [`export_plugin!`]. Every entry point then aligns the stack, catches
//! panics and tolerates re-entry, and the plugin sees one [`Event`] at a time.

pub mod abi;
mod clients;
mod dispatch;
mod engine;
mod entity;
#[doc(hidden)]
pub mod entry;
mod files;
mod heap;
mod hooks;
mod libraries;
mod messages;
mod overhear;
mod own_clients;
mod panics;
mod priority;
mod rehlds;
mod slots;
mod stack;
mod typed;
mod words;

pub use clients::{JoinError, UserCommand};
pub use dispatch::{Event, Plugin};
pub use engine::Engine;
pub use entity::{Client, Entity};
pub use entry::EntryPoints;
pub use heap::release_freed_memory;
pub use libraries::find_exports;
pub use messages::{Beam, Menu};
pub use overhear::{CHAT, Field, Fields, Message, Sound};
pub use panics::{Panic, catch_panic};
pub use priority::work_in_the_background;
