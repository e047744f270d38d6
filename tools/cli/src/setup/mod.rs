//! Getting the plugin onto a server, and finding out why it is not running there.

mod archive;
mod binary;
pub mod doctor;
pub mod install;
mod linking;
mod mod_folder;
mod platform;
mod plugin_list;
