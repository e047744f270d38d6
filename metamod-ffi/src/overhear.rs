//! What a real client would be sent and a fake one is not: user messages and sounds.

use crate::abi::{self, Edict, Function, Vector, flags};
use crate::aligned_entry;
use crate::dispatch::{Event, post};
use crate::engine::{Engine, TABLES, call, rust_text};
use crate::entity::{Client, Entity};
use crate::hooks::watch;
use crate::own_clients::is_own;
use arrayvec::ArrayString;
use libc::{c_char, c_int};
use smallvec::SmallVec;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

const INTERMISSION: c_int = 30;
/// The audiences of a message to all, unreliable and reliable.
const EVERYONE: [c_int; 2] = [0, 2];
/// The audience of a message to the proxies that relay a match.
const PROXIES: c_int = 9;
/// Some games send this to people alone, so it is overheard whoever it is for.
pub const CHAT: &str = "SayText";
const STOP_SOUND: c_int = 1 << 5;
/// The engine's limit for the name of a game's file.
const MAX_PATH_BYTES: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub enum Field {
    /// A byte, a char, a short or a long, before it is cut to size.
    Whole(i32),
    Coordinate(f32),
    Text(String),
}

/// The messages of a fight fit without an allocation.
pub type Fields = SmallVec<[Field; 12]>;

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub name: &'static str,
    pub to: Client,
    pub fields: Fields,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sound {
    pub source: Entity,
    pub origin: Vector,
    /// Its file, such as `doors/doormove1.wav`.
    pub sample: ArrayString<MAX_PATH_BYTES>,
    /// From 0 to 1.
    pub volume: f32,
    /// It has faded to nothing 1,000 units away, divided by this.
    pub attenuation: f32,
}

struct Listener {
    wanted: &'static [&'static str],
    /// Those that are wanted whoever they are for.
    for_anyone: &'static [&'static str],
    /// One more, whose name is not known until the plugin runs.
    extra: Option<&'static str>,
    /// Each number that has been seen, with its name if that is wanted.
    names: Vec<(c_int, Option<&'static str>)>,
    /// The message that is being written: its name, who it is for unless it is for all, and its fields so far.
    open: Option<(&'static str, Option<Client>, Fields)>,
}

/// Spares the fields of every other message the lock.
static IS_RECORDING: AtomicBool = AtomicBool::new(false);

fn listener() -> MutexGuard<'static, Listener> {
    static LISTENER: Mutex<Listener> =
        Mutex::new(Listener { wanted: &[], for_anyone: &[], extra: None, names: Vec::new(), open: None });
    LISTENER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn forget_message_numbers() {
    listener().names.clear();
}

impl Engine {
    /// Has the user messages with these names arrive as [`Event::Message`] or [`Event::Announcement`].
    pub fn overhear(&self, names: &'static [&'static str]) {
        *listener() = Listener { wanted: names, for_anyone: &[], extra: None, names: Vec::new(), open: None };
    }

    /// Adds to those some that arrive even when they are sent to a person.
    pub fn overhear_for_anyone(&self, names: &'static [&'static str]) {
        let mut listener = listener();
        (listener.for_anyone, listener.names) = (names, Vec::new());
    }

    /// Adds one more, in any letter case, in place of the last that was added so. Each new name is kept for good, as
    /// events refer to it.
    pub fn overhear_too(&self, name: Option<&str>) {
        let mut listener = listener();
        if listener.extra != name {
            (listener.extra, listener.names) = (name.map(|name| &*String::from(name).leak()), Vec::new());
        }
    }
}

impl Listener {
    fn name_of(&mut self, number: c_int) -> Option<&'static str> {
        if let Some(&(_, name)) = self.names.iter().find(|(known, _)| *known == number) {
            return name;
        }
        // SAFETY: Metamod skips a null place for the size, and answers with null or a C string that it keeps.
        let name =
            unsafe { rust_text(call!(util::MESSAGE_NAME(TABLES.info.load(Relaxed), number, std::ptr::null_mut()))?) };
        let extra = self.extra.filter(|extra| extra.eq_ignore_ascii_case(&name));
        let name = self.wanted.iter().chain(self.for_anyone).copied().find(|wanted| *wanted == name).or(extra);
        self.names.push((number, name));
        name
    }
}

fn record(field: impl FnOnce() -> Field) {
    watch(|_| {
        if IS_RECORDING.load(Relaxed)
            && let Some((.., fields)) = &mut listener().open
        {
            fields.push(field());
        }
    });
}

aligned_entry! {
    fn message_begin(audience: c_int, number: c_int, _origin: *const f32, edict: *mut Edict) {
        watch(|engine| {
            // SAFETY: the game passes null or one of the engine's edicts.
            let is_for_a_bot = unsafe { edict.as_ref() }.is_some_and(|to| to.vars.flags & flags::FAKE_CLIENT != 0);
            if number == INTERMISSION {
                // One that is sent to a single player shows that player the scores, and the game goes on.
                if EVERYONE.contains(&audience) {
                    post(Event::Intermission);
                }
            } else {
                let mut listener = listener();
                // SAFETY: as above.
                let to = unsafe { engine.entity_of(edict) }.filter(|_| !EVERYONE.contains(&audience)).map(Client);
                let for_anyone = listener.for_anyone;
                let is_for_anyone = |name| (name == CHAT || for_anyone.contains(&name)) && to.is_some();
                let is_public = EVERYONE.contains(&audience) || audience == PROXIES;
                // A game clears a bot's flag as it spawns, and tells it much before the flag is back.
                let is_wanted = |&name: &&'static str| is_for_a_bot || is_public || is_for_anyone(name) || to.is_some_and(is_own);
                listener.open = listener.name_of(number).filter(is_wanted).map(|name| (name, to, Fields::new()));
                IS_RECORDING.store(listener.open.is_some(), Relaxed);
            }
        });
    }

    fn write_whole(value: c_int) {
        record(|| Field::Whole(value));
    }

    fn write_coordinate(value: f32) {
        record(|| Field::Coordinate(value));
    }

    fn write_text(text: *const c_char) {
        // SAFETY: the game passes null or a C string, which is copied at once.
        record(|| Field::Text(unsafe { rust_text(text) }.into_owned()));
    }

    fn message_end() {
        watch(|_| {
            if IS_RECORDING.swap(false, Relaxed) {
                let message = listener().open.take();
                match message {
                    Some((name, Some(to), fields)) => post(Event::Message(Message { name, to, fields })),
                    Some((name, None, fields)) => post(Event::Announcement(name, fields)),
                    None => {}
                }
            }
        });
    }

    fn emit_sound(
        edict: *mut Edict,
        _channel: c_int,
        sample: *const c_char,
        volume: f32,
        attenuation: f32,
        flags: c_int,
        _pitch: c_int
    ) {
        watch(|engine| {
            // SAFETY: the game passes null or one of the engine's edicts, and null or a C string.
            let (source, sample) = unsafe { (engine.entity_of(edict), rust_text(sample)) };
            let Some((source, vars)) = source.and_then(|source| Some((source, engine.vars(source)?))) else { return };
            if let (0, Ok(sample)) = (flags & STOP_SOUND, ArrayString::from(&sample)) {
                // A brush entity's origin may be far from its brush.
                let origin = std::array::from_fn(|axis| vars.origin[axis] + (vars.mins[axis] + vars.maxs[axis]) / 2.0);
                post(Event::Sound(Sound { source, origin, sample, volume, attenuation }));
            }
        });
    }

    fn playback_event(_flags: c_int, invoker: *const Edict) {
        watch(|engine| {
            // SAFETY: the game passes null or one of the engine's edicts.
            let invoker = unsafe { engine.entity_of(invoker) };
            if let Some(player) = invoker.filter(|entity| (1..=engine.max_clients()).contains(&entity.index())) {
                post(Event::WeaponFired(Client(player)));
            }
        });
    }
}

/// # Safety
/// `table` is Metamod's table for a plugin's hooks on the engine.
pub(crate) unsafe fn set_hooks(table: *mut Function) {
    // SAFETY: the caller vouches for the table.
    unsafe {
        abi::engine::MESSAGE_BEGIN.set(table, message_begin);
        for slot in
            [abi::engine::WRITE_BYTE, abi::engine::WRITE_CHAR, abi::engine::WRITE_SHORT, abi::engine::WRITE_LONG]
        {
            slot.set(table, write_whole);
        }
        abi::engine::WRITE_COORD.set(table, write_coordinate);
        abi::engine::WRITE_STRING.set(table, write_text);
        abi::engine::MESSAGE_END.set(table, message_end);
        abi::engine::EMIT_SOUND.set(table, emit_sound);
        abi::engine::PLAYBACK_EVENT.set(table, playback_event);
    }
}
