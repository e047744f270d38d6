//! The module for AMX Mod X: natives and forwards over the plugin's C interface.
//!
//! It is a library of its own, as AMX Mod X would load one that exports `Meta_Attach` into Metamod a second time.

// The plugin's own crate would bring the whole bot with it.
#[allow(dead_code, reason = "the module uses only part of the interface")]
#[path = "../../../src/plugin/interface/abi.rs"]
mod abi;
mod amxx;
mod arguments;
mod forwards;
mod link;
mod natives;

use amxx::{ModuleInfo, Request};
use metamod_ffi::{aligned_entry, catch_panic};
use std::ffi::c_int;

const MODULE_VERSION: c_int = 4;
const OK: c_int = 0;
const WRONG_VERSION: c_int = 1;
const WRONG_ARGUMENT: c_int = 2;
const MISSING_FUNCTION: c_int = 3;

aligned_entry! {
    #[allow(non_snake_case)]
    #[unsafe(no_mangle)]
    fn AMXX_Query(version: *mut c_int, info: *mut ModuleInfo) -> c_int {
        // SAFETY: AMX Mod X passes its version, and a place for the answer.
        let Some((version, info)) = (unsafe { version.as_mut().zip(info.as_mut()) }) else { return WRONG_ARGUMENT };
        if std::mem::replace(version, MODULE_VERSION) != MODULE_VERSION {
            return WRONG_VERSION;
        }
        *info = ModuleInfo {
            name: c"Surefoot".as_ptr(),
            author: c"Surefoot".as_ptr(),
            version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
            reloads_on_each_map: 0,
            log_tag: c"SUREFOOT".as_ptr(),
            library: c"surefoot".as_ptr(),
            library_class: c"".as_ptr(),
        };
        OK
    }

    #[allow(non_snake_case)]
    #[unsafe(no_mangle)]
    fn AMXX_Attach(request: Option<Request>) -> c_int {
        // SAFETY: the function is that of AMX Mod X, which keeps the list of natives for as long as the module.
        let attach = || unsafe { amxx::attach(request?).map(|amxx| (amxx.add_natives)(natives::NATIVES.as_ptr())) };
        catch_panic(attach).ok().flatten().map_or(MISSING_FUNCTION, |_| OK)
    }

    #[allow(non_snake_case)]
    #[unsafe(no_mangle)]
    fn AMXX_PluginsLoaded() -> c_int {
        let _ = catch_panic(|| (forwards::register(), link::connect(&forwards::LISTENER, forwards::wants_the_mesh())));
        OK
    }

    #[allow(non_snake_case)]
    #[unsafe(no_mangle)]
    fn AMXX_PluginsUnloading() {
        forwards::forget();
    }

    #[allow(non_snake_case)]
    #[unsafe(no_mangle)]
    fn AMXX_Detach() -> c_int {
        forwards::forget();
        link::disconnect(&forwards::LISTENER);
        OK
    }

    #[unsafe(no_mangle)]
    fn surefoot_loaded() {
        let _ = catch_panic(|| amxx::functions().map(|_| link::connect(&forwards::LISTENER, forwards::wants_the_mesh())));
    }
}
