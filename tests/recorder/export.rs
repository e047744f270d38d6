//! The recorder as a library that Metamod can load.

mod plugin;

metamod_ffi::export_plugin!(plugin::Recorder, name: c"Recorder", tag: c"RECORDER");
