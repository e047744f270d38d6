//! Structures shared with the engine and Metamod. Fields keep the SDK's names so that they can be looked up.

use libc::{c_char, c_int, c_void};
use std::mem::offset_of;

pub type Vector = [f32; 3];
/// An offset from the engine's string base. It lasts one map.
pub type StringOffset = c_int;

#[repr(C)]
pub struct EntVars {
    pub classname: StringOffset,
    pub globalname: StringOffset,
    pub origin: Vector,
    pub oldorigin: Vector,
    pub velocity: Vector,
    pub basevelocity: Vector,
    pub clbasevelocity: Vector,
    pub movedir: Vector,
    pub angles: Vector,
    pub avelocity: Vector,
    pub punchangle: Vector,
    pub v_angle: Vector,
    pub endpos: Vector,
    pub startpos: Vector,
    pub impacttime: f32,
    pub starttime: f32,
    pub fixangle: c_int,
    pub idealpitch: f32,
    pub pitch_speed: f32,
    pub ideal_yaw: f32,
    pub yaw_speed: f32,
    pub modelindex: c_int,
    pub model: StringOffset,
    pub viewmodel: StringOffset,
    pub weaponmodel: StringOffset,
    pub absmin: Vector,
    pub absmax: Vector,
    pub mins: Vector,
    pub maxs: Vector,
    pub size: Vector,
    pub ltime: f32,
    pub nextthink: f32,
    pub movetype: c_int,
    pub solid: c_int,
    pub skin: c_int,
    pub body: c_int,
    pub effects: c_int,
    pub gravity: f32,
    pub friction: f32,
    pub light_level: c_int,
    pub sequence: c_int,
    pub gaitsequence: c_int,
    pub frame: f32,
    pub animtime: f32,
    pub framerate: f32,
    pub controller: [u8; 4],
    pub blending: [u8; 2],
    pub scale: f32,
    pub rendermode: c_int,
    pub renderamt: f32,
    pub rendercolor: Vector,
    pub renderfx: c_int,
    pub health: f32,
    pub frags: f32,
    pub weapons: c_int,
    pub takedamage: f32,
    pub deadflag: c_int,
    pub view_ofs: Vector,
    pub button: c_int,
    pub impulse: c_int,
    pub chain: *mut Edict,
    pub dmg_inflictor: *mut Edict,
    pub enemy: *mut Edict,
    pub aiment: *mut Edict,
    pub owner: *mut Edict,
    pub groundentity: *mut Edict,
    pub spawnflags: c_int,
    pub flags: c_int,
    pub colormap: c_int,
    pub team: c_int,
    pub max_health: f32,
    pub teleport_time: f32,
    pub armortype: f32,
    pub armorvalue: f32,
    pub waterlevel: c_int,
    pub watertype: c_int,
    pub target: StringOffset,
    pub targetname: StringOffset,
    pub netname: StringOffset,
    pub message: StringOffset,
    pub dmg_take: f32,
    pub dmg_save: f32,
    pub dmg: f32,
    pub dmgtime: f32,
    pub noises: [StringOffset; 4],
    pub speed: f32,
    pub air_finished: f32,
    pub pain_finished: f32,
    pub radsuit_finished: f32,
    pub containing_entity: *mut Edict,
    pub playerclass: c_int,
    pub maxspeed: f32,
    pub fov: f32,
    pub weaponanim: c_int,
    pub pushmsec: c_int,
    pub in_duck: c_int,
    pub step_sound_time: c_int,
    pub swim_time: c_int,
    pub duck_time: c_int,
    pub step_left: c_int,
    pub fall_velocity: f32,
    pub gamestate: c_int,
    pub oldbuttons: c_int,
    pub groupinfo: c_int,
    pub iuser: [c_int; 4],
    pub fuser: [f32; 4],
    pub vuser: [Vector; 4],
    pub euser: [*mut Edict; 4],
}

#[repr(C)]
pub struct Edict {
    pub free: c_int,
    pub serial: c_int,
    pub area: [*mut c_void; 2],
    pub headnode: c_int,
    pub leaf_count: c_int,
    pub leaves: [i16; 48],
    pub free_time: f32,
    pub private_data: *mut c_void,
    pub vars: EntVars,
}

#[repr(C)]
pub struct Globals {
    pub time: f32,
    pub frametime: f32,
    pub force_retouch: f32,
    pub mapname: StringOffset,
    pub startspot: StringOffset,
    pub deathmatch: f32,
    /// From `coop` to `trace_plane_dist`.
    pub unused_floats: [f32; 23],
    pub trace_ent: *mut Edict,
    /// From `trace_inopen` to `cdAudioTrack`.
    pub unused_words: [c_int; 6],
    pub max_clients: c_int,
    pub max_entities: c_int,
    pub string_base: *const c_char,
    pub save_data: *mut c_void,
    pub landmark_offset: Vector,
}

#[repr(C)]
pub struct Cvar {
    pub name: *const c_char,
    pub string: *const c_char,
    pub flags: c_int,
    pub value: f32,
    pub next: *mut Cvar,
}

#[repr(C)]
pub struct PluginInfo {
    pub interface_version: *const c_char,
    pub name: *const c_char,
    pub version: *const c_char,
    pub date: *const c_char,
    pub author: *const c_char,
    pub url: *const c_char,
    pub log_tag: *const c_char,
    pub loadable: c_int,
    pub unloadable: c_int,
}

// SAFETY: the pointers name string literals, and nothing writes through them.
unsafe impl Sync for PluginInfo {}

/// Where a hook tells Metamod what it did.
#[repr(C)]
pub struct MetaGlobals {
    pub result: c_int,
    pub previous_result: c_int,
    pub status: c_int,
    pub original_return: *mut c_void,
    pub override_return: *mut c_void,
}

pub const RESULT_IGNORED: c_int = 1;
pub const RESULT_SUPERSEDE: c_int = 4;
pub const LOAD_ANY_TIME: c_int = 3;

#[repr(C)]
pub struct GameTables {
    pub functions: *mut super::Function,
    pub new_functions: *mut super::Function,
}

const fn by_width(bits32: usize, bits64: usize) -> usize {
    if cfg!(target_pointer_width = "32") { bits32 } else { bits64 }
}

// The figures are what a C compiler gives for the SDK's headers.
const _: () = {
    assert!(size_of::<EntVars>() == by_width(676, 720));
    assert!(offset_of!(EntVars, origin) == 8);
    assert!(offset_of!(EntVars, fixangle) == 160);
    assert!(offset_of!(EntVars, movetype) == 264);
    assert!(offset_of!(EntVars, health) == 352);
    assert!(offset_of!(EntVars, groundentity) == by_width(412, 432));
    assert!(offset_of!(EntVars, flags) == by_width(420, 444));
    assert!(offset_of!(EntVars, containing_entity) == by_width(520, 544));
    assert!(offset_of!(EntVars, iuser) == by_width(580, 608));
    assert!(size_of::<Edict>() == by_width(804, 864));
    assert!(offset_of!(Edict, private_data) == by_width(124, 136));
    assert!(offset_of!(Edict, vars) == by_width(128, 144));
    assert!(size_of::<Globals>() == by_width(172, 192));
    assert!(offset_of!(Globals, max_clients) == by_width(144, 152));
    assert!(offset_of!(Globals, string_base) == by_width(152, 160));
    assert!(size_of::<Cvar>() == by_width(20, 32));
    assert!(size_of::<PluginInfo>() == by_width(36, 64));
    assert!(size_of::<MetaGlobals>() == by_width(20, 32));
};
