//! The four functions that a Metamod plugin exports.

use crate::abi::{self, Function, GameTables, Globals, MetaGlobals, PluginInfo};
use crate::dispatch::{self, Plugin};
use crate::engine::{Engine, TABLES, rust_text};
use crate::hooks;
use crate::panics::catch_panic;
use libc::{c_char, c_int};
use std::sync::atomic::Ordering::Relaxed;

/// A plugin's exports, as a host finds them in its library or has them linked in.
#[derive(Clone, Copy)]
pub struct EntryPoints {
    pub give_functions: unsafe extern "system" fn(*mut Function, *mut Globals),
    pub query: unsafe extern "C" fn(*const c_char, *mut *const PluginInfo, *mut Function) -> c_int,
    pub attach: unsafe extern "C" fn(c_int, *mut Function, *mut MetaGlobals, *mut GameTables) -> c_int,
    pub detach: unsafe extern "C" fn(c_int, c_int) -> c_int,
}

/// Defines `ENTRY_POINTS` for a [`Plugin`], and with `export_plugin!` also exports them from the library.
#[macro_export]
macro_rules! define_plugin {
    ($plugin:ty, name: $name:literal, tag: $tag:literal $(, #[$export:meta])?) => {
        /// The plugin's Metamod entry points.
        pub const ENTRY_POINTS: $crate::EntryPoints = $crate::EntryPoints {
            give_functions: exports::GiveFnptrsToDll,
            query: exports::Meta_Query,
            attach: exports::Meta_Attach,
            detach: exports::Meta_Detach,
        };

        type ExportedPlugin = $plugin;

        #[allow(non_snake_case, clippy::missing_safety_doc)]
        mod exports {
            use ::std::ffi::{c_char, c_int};
            use $crate::abi::{Function, GameTables, Globals, LOAD_ANY_TIME, MetaGlobals, PluginInfo};

            static INFO: PluginInfo = PluginInfo {
                interface_version: c"5:13".as_ptr(),
                name: $name.as_ptr(),
                version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
                date: c"".as_ptr(),
                author: c"".as_ptr(),
                url: c"".as_ptr(),
                log_tag: $tag.as_ptr(),
                loadable: LOAD_ANY_TIME,
                unloadable: LOAD_ANY_TIME,
            };

            /// Stdcall on Windows, so it has no aligning stub. It stores two words, which any stack allows.
            $(#[$export])?
            pub unsafe extern "system" fn GiveFnptrsToDll(engine: *mut Function, globals: *mut Globals) {
                $crate::entry::give_functions(engine, globals);
            }

            $crate::aligned_entry! {
                $(#[$export])?
                pub fn Meta_Query(version: *const c_char, info: *mut *const PluginInfo, util: *mut Function) -> c_int {
                    // SAFETY: the arguments are Metamod's.
                    unsafe { $crate::entry::query(&INFO, version, info, util) }
                }

                $(#[$export])?
                pub fn Meta_Attach(
                    _when: c_int, getters: *mut Function, meta: *mut MetaGlobals, game: *mut GameTables
                ) -> c_int {
                    // SAFETY: the arguments are Metamod's.
                    unsafe { $crate::entry::attach::<super::ExportedPlugin>(getters, meta, game) }
                }

                $(#[$export])?
                pub fn Meta_Detach(_when: c_int, _reason: c_int) -> c_int {
                    // SAFETY: Metamod detaches on the game's thread.
                    unsafe { $crate::entry::detach() }
                }
            }
        }
    };
}

/// Makes the library a Metamod plugin: `export_plugin!(Type, name: c"Name", tag: c"TAG")`.
#[macro_export]
macro_rules! export_plugin {
    ($plugin:ty, name: $name:literal, tag: $tag:literal) => {
        $crate::define_plugin!($plugin, name: $name, tag: $tag, #[unsafe(no_mangle)]);
    };
}

#[inline]
pub fn give_functions(engine: *mut Function, globals: *mut Globals) {
    TABLES.engine.store(engine, Relaxed);
    TABLES.globals.store(globals, Relaxed);
}

/// # Safety
/// The last three arguments are those of Metamod's call to `Meta_Query`.
pub unsafe fn query(
    ours: &'static PluginInfo,
    version: *const c_char,
    info: *mut *const PluginInfo,
    util: *mut Function,
) -> c_int {
    TABLES.util.store(util, Relaxed);
    TABLES.info.store(std::ptr::from_ref(ours).cast_mut(), Relaxed);
    if info.is_null() {
        return 0;
    }
    // SAFETY: Metamod passes its version as a C string, and a place for the answer.
    unsafe {
        info.write(ours);
        // A major version is a different layout. Metamod checks the minor one itself.
        catch_panic(|| rust_text(version).starts_with("5:")).unwrap_or(false).into()
    }
}

/// # Safety
/// The arguments are those of Metamod's call to `Meta_Attach`.
pub unsafe fn attach<P: Plugin>(getters: *mut Function, meta: *mut MetaGlobals, game: *mut GameTables) -> c_int {
    if getters.is_null() || meta.is_null() || game.is_null() || TABLES.globals.load(Relaxed).is_null() {
        return 0;
    }
    TABLES.meta.store(meta, Relaxed);
    // Statics survive a reload when the system keeps the library mapped.
    hooks::MAP_RUNNING.store(false, Relaxed);
    crate::messages::BEAM_SPRITE_LOADED.store(false, Relaxed);
    // SAFETY: the pointers are Metamod's and not null, and the engine's globals have arrived.
    let mut engine = unsafe {
        TABLES.game.store((*game).functions, Relaxed);
        getters.write_bytes(0, abi::getters::LENGTH);
        abi::getters::GAME_HOOKS.set(getters, hooks::game_hooks);
        abi::getters::GAME_HOOKS_AFTER.set(getters, hooks::game_hooks_after);
        abi::getters::ENGINE_HOOKS.set(getters, hooks::engine_hooks);
        Engine::new()
    };
    let attached = catch_panic(|| dispatch::install(Box::new(P::attach(&mut engine))));
    attached.inspect_err(|panic| engine.print(&format!("panic in Meta_Attach: {panic}"))).is_ok().into()
}

/// # Safety
/// Called on the game's thread, after `attach`.
pub unsafe fn detach() -> c_int {
    // SAFETY: as the caller promises.
    let mut engine = unsafe { Engine::new() };
    catch_panic(|| dispatch::remove(&mut engine)).unwrap_or(true).into()
}
