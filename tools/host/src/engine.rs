//! The engine's, the game's and Metamod's functions, as the plugin calls them.

use crate::admin::{Welcome, greet};
use crate::edicts::MAX_EDICTS;
use crate::fake_clients::{self, command_start, random_whole};
use crate::files::{compare_file_times, free_file, load_file};
use crate::server::with;
use crate::text::c_text;
use glam::Vec3;
use metamod_ffi::abi::{Cvar, Edict, EntVars, Function, PluginInfo, engine, flags, game, util};
use std::ffi::{CStr, c_char, c_int};
use surefoot::physics::{Buttons, Command, View};

type Text = *const c_char;

fn text(pointer: Text) -> String {
    // SAFETY: the ABI gives every text argument as a C string.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into()
}

fn vector(pointer: *const f32) -> Vec3 {
    // SAFETY: the ABI gives every vector as three floats.
    unsafe { pointer.cast::<[f32; 3]>().read() }.into()
}

fn index(edict: *const Edict) -> usize {
    with(|server| server.edicts.index_of(edict))
}

extern "C" fn model_index(_name: Text) -> c_int {
    1
}

extern "C" fn set_origin(edict: *mut Edict, origin: *const f32) {
    let (index, origin) = (index(edict), vector(origin));
    with(|server| {
        if server.require_finite("an origin", origin) {
            server.play(|game| game.place(index, origin));
        }
    });
}

extern "C" fn server_command(line: Text) {
    with(|server| match text(line).strip_suffix('\n') {
        Some(line) => {
            server.queued.extend(line.split([';', '\n']).map(String::from));
            server.server_commands.push(line.into());
        }
        None => server.faults.push("a server command has no newline".into()),
    });
}

extern "C" fn message_begin(_to: c_int, _kind: c_int, _origin: *const f32, _client: *mut Edict) {
    with(|server| {
        server.faults.extend(server.open_message.replace(Vec::new()).map(|_| "a message began inside another".into()))
    });
}

extern "C" fn write_coordinate(value: f32) {
    with(|server| server.open_message.iter_mut().for_each(|message| message.push(value)));
}

extern "C" fn write_text(part: Text) {
    with(|server| server.admin.menu_text.push_str(&text(part)));
}

extern "C" fn message_number(_plugin: *const PluginInfo, _name: Text, _size: *mut c_int) -> c_int {
    c_int::from(u8::MAX)
}

extern "C" fn message_end() {
    with(|server| server.messages.extend(server.open_message.take()));
}

extern "C" fn register_cvar(cvar: *mut Cvar) {
    // SAFETY: the plugin passes a cvar that it keeps.
    let cvar = unsafe { &*cvar };
    set_cvar(cvar.name, cvar.string);
}

extern "C" fn set_cvar(name: Text, value: Text) {
    with(|server| server.edicts.set_cvar(&text(name), &text(value)));
}

extern "C" fn is_dedicated() -> c_int {
    with(|server| server.is_dedicated.into())
}

extern "C" fn find_cvar(name: Text) -> *mut Cvar {
    // SAFETY: the ABI gives the name as a C string. It is not copied, as tests count a frame's allocations.
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    with(|server| server.edicts.cvar(&name))
}

extern "C" fn string_at(offset: c_int) -> Text {
    with(|server| server.edicts.string(offset))
}

extern "C" fn index_of_edict(edict: *const Edict) -> c_int {
    index(edict) as c_int
}

extern "C" fn edict_at(index: c_int) -> *mut Edict {
    let index = index as usize;
    with(|server| {
        if index < MAX_EDICTS && server.edicts.edict(index).free == 0 {
            server.edicts.pointer(index)
        } else {
            std::ptr::null_mut()
        }
    })
}

extern "C" fn server_print(line: Text) {
    with(|server| server.console.push(text(line).trim_end().into()));
}

extern "C" fn command_argv(index: c_int) -> Text {
    with(|server| server.words.get(index as usize).map_or(c"".as_ptr(), |word| word.as_ptr()))
}

extern "C" fn command_args() -> Text {
    with(|server| server.arguments.as_ptr())
}

extern "C" fn command_argc() -> c_int {
    with(|server| server.words.len() as c_int)
}

extern "C" fn create_fake_client(name: Text) -> *mut Edict {
    with(|server| {
        server.admin.attempts.push(server.edicts.globals.get().time);
        let index = (server.admin.welcome != Welcome::NoSlot).then(|| server.connect(&text(name), true)).flatten();
        index.map_or(std::ptr::null_mut(), |index| server.edicts.pointer(index))
    })
}

extern "C" fn run_player_move(
    edict: *mut Edict,
    angles: *const f32,
    forward: f32,
    side: f32,
    up: f32,
    buttons: u16,
    _impulse: u8,
    msec: u8,
) {
    let (index, angles, movement) = (index(edict), vector(angles), Vec3::new(forward, side, up));
    fake_clients::start_command(edict);
    let hooks = with(|server| {
        if server.game.as_ref().and_then(|game| game.person(index)).is_none() {
            server.faults.push(format!("player {index} was moved while it was not in the game"));
        }
        if server.require_finite("a view", angles) && server.require_finite("a move", movement) {
            let command = Command {
                view: View { pitch: angles.x, yaw: angles.y },
                movement,
                buttons: Buttons::from_bits_retain(buttons),
                msec,
            };
            let (mut rules, fall_damage) = server.rules();
            let vars = server.edicts.vars(index);
            let lets_go = command.buttons.intersects(Buttons::JUMP | Buttons::LEFT | Buttons::RIGHT);
            if lets_go && vars.flags & flags::ON_TRAIN != 0 {
                server.faults.push(format!("player {index} left a train's controls without the use key"));
            }
            // Zero stands for no change.
            let [speed, gravity, friction] =
                [vars.maxspeed, vars.gravity, vars.friction].map(|own| (own > 0.0).then_some(own));
            rules.max_speed = rules.max_speed.min(speed.unwrap_or(f32::INFINITY));
            rules.gravity *= gravity.unwrap_or(1.0);
            for rate in [&mut rules.friction, &mut rules.accelerate, &mut rules.air_accelerate] {
                *rate *= friction.unwrap_or(1.0);
            }
            let push_mode = server.push_mode();
            server.play(|game| game.run_command(index, &command, &rules, fall_damage, push_mode));
        }
        server.hooks.clone()
    });
    // A real game calls the engine while it moves a player, and so the plugin's hooks are entered again.
    hooks.model_pointer(edict);
    crate::notices::send_all();
}

/// The outline of a user info. A slot is given a tail of its own copy, so the address tells whose it is.
const INFO_OUTLINE: [u8; 16] = *b"\\name\\?\\model\\?\0";
static INFO_BUFFERS: [[u8; INFO_OUTLINE.len()]; 33] = [INFO_OUTLINE; 33];

extern "C" fn info_buffer(edict: *mut Edict) -> *mut c_char {
    let index = index(edict);
    let left_out = with(|server| match server.connections.get(index) {
        Some(Some(_)) => 0,
        // Counter-Strike goes on setting the model of a player of whose leaving it has not heard.
        _ if server.admin.hides_disconnects && server.user_ids.contains_key(&index) => r"\name\?".len(),
        _ => INFO_OUTLINE.len() - 1,
    });
    INFO_BUFFERS[index][left_out..].as_ptr().cast_mut().cast()
}

extern "C" fn info_value(buffer: *mut c_char, key: Text) -> Text {
    let index = (buffer.addr() - INFO_BUFFERS.as_ptr().addr()) / INFO_OUTLINE.len();
    with(|server| {
        server.connections.get_mut(index).and_then(Option::as_mut).map_or(c"".as_ptr(), |client| {
            client.answer = c_text(client.user_info.get(&text(key)).map_or("", String::as_str));
            client.answer.as_ptr()
        })
    })
}

extern "C" fn set_client_key(index: c_int, _buffer: *mut c_char, key: Text, value: Text) {
    with(|server| {
        server.connections[index as usize]
            .iter_mut()
            .for_each(|client| drop(client.user_info.insert(text(key), text(value))))
    });
}

/// As on Xash3D, a slot keeps the id of its last occupant.
extern "C" fn user_id(edict: *mut Edict) -> c_int {
    let index = index(edict);
    with(|server| server.user_ids.get(&index).copied().unwrap_or(-1))
}

extern "C" fn physics_key(edict: *const Edict, key: Text) -> Text {
    let index = index(edict);
    let has_long_jump = with(|server| {
        server.game.as_ref().and_then(|game| game.person(index)).is_some_and(|person| person.body.has_long_jump)
    });
    if has_long_jump && text(key) == "slj" { c"1" } else { c"" }.as_ptr()
}

extern "C" fn add_server_command(name: Text, function: unsafe extern "C" fn()) {
    with(|server| server.commands.insert(text(name), function));
}

extern "C" fn client_connect(_edict: *mut Edict, _name: Text, _address: Text, _reason: *mut c_char) -> c_int {
    1
}

extern "C" fn put_in_server(edict: *mut Edict) {
    let index = index(edict);
    fake_clients::begin_spawn(edict);
    with(|server| match server.connections[index] {
        Some(_) => server.play(|game| game.spawn(index)),
        None => server.faults.push(format!("slot {index} was put in the game while it was empty")),
    });
}

/// The same, as the engine would call it: through every plugin.
extern "C" fn put_in_server_hooked(edict: *mut Edict) {
    let index = index(edict);
    with(|server| server.announced.extend(server.connections[index].as_ref().map(|client| client.name.clone())));
    put_in_server(edict);
    fake_clients::after_put_in_server(edict);
}

extern "C" fn client_connect_hooked(edict: *mut Edict, _name: Text, _address: Text, reason: *mut c_char) -> c_int {
    with(|server| server.hooks.clone()).client_connect(edict);
    greet(index(edict), reason)
}

extern "C" fn hook_tables(
    _plugin: *const PluginInfo,
    _engine: *mut *mut Function,
    game: *mut *mut Function,
    _new: *mut *mut Function,
) {
    // SAFETY: the plugin passes a place for the game's table, which lasts as long as the server.
    unsafe { game.write(with(|server| server.hooked_game.pointer().cast())) };
}

extern "C" fn message_name(_plugin: *const PluginInfo, number: c_int, _size: *mut c_int) -> Text {
    crate::notices::message_name(number).map_or(std::ptr::null(), CStr::as_ptr)
}

pub(crate) fn hooked_game_table() -> [Function; game::LENGTH] {
    let mut table = [std::ptr::null(); game::LENGTH];
    // SAFETY: each slot belongs to this kind of table.
    unsafe {
        game::CLIENT_CONNECT.set(table.as_mut_ptr(), client_connect_hooked);
        game::CLIENT_PUT_IN_SERVER.set(table.as_mut_ptr(), put_in_server_hooked);
        game::USER_INFO_CHANGED.set(table.as_mut_ptr(), fake_clients::user_info_changed_hooked);
    }
    table
}

extern "C" fn client_kill(edict: *mut Edict) {
    let index = index(edict);
    with(|server| server.play(|game| game.hurt_by(index, index, f32::INFINITY)));
}

extern "C" fn client_command(edict: *mut Edict) {
    let (index, hooks) = (index(edict), with(|server| server.hooks.clone()));
    let words: Vec<String> =
        (0..).map_while(|word| hooks.command_word(word).map(text).filter(|word| !word.is_empty())).collect();
    with(|server| {
        server.play(|game| game.select_weapon(index, words.first().map_or("", String::as_str)));
        server.client_commands.push(words.join(" "));
        server
            .admin
            .commands
            .extend(server.connections[index].as_ref().map(|client| (client.name.clone(), words.join(" "))));
    });
    fake_clients::run_nested_command();
}

extern "C" fn call_game_entity(_plugin: *const PluginInfo, _class: Text, _vars: *mut EntVars) -> c_int {
    1
}

extern "C" fn game_info(_plugin: *const PluginInfo, _tag: c_int) -> Text {
    with(|server| server.game_directory.as_ptr())
}

/// Functions that the host does not have are left null, as they may be on a real server.
pub(crate) struct Tables {
    pub engine: [Function; engine::LENGTH],
    pub game: [Function; game::LENGTH],
    pub util: [Function; util::LENGTH],
}

impl Tables {
    pub fn new() -> Self {
        let null = std::ptr::null();
        let mut tables =
            Self { engine: [null; engine::LENGTH], game: [null; game::LENGTH], util: [null; util::LENGTH] };
        macro_rules! fill {
            ($table:ident: $($slot:ident $function:ident),*) => {
                // SAFETY: each slot is set in the table that it belongs to.
                $(unsafe { $table::$slot.set(tables.$table.as_mut_ptr(), $function) };)*
            };
        }
        fill!(engine: MODEL_INDEX model_index, SET_ORIGIN set_origin, SERVER_COMMAND server_command);
        fill!(engine: MESSAGE_BEGIN message_begin, WRITE_COORD write_coordinate, MESSAGE_END message_end);
        fill!(engine: CVAR_REGISTER register_cvar, CVAR_SET_STRING set_cvar, CVAR_POINTER find_cvar);
        fill!(engine: STRING_AT string_at, INDEX_OF_EDICT index_of_edict, EDICT_AT edict_at, SERVER_PRINT server_print);
        fill!(engine: COMMAND_ARGV command_argv, COMMAND_ARGC command_argc, ADD_SERVER_COMMAND add_server_command);
        fill!(engine: CREATE_FAKE_CLIENT create_fake_client, RUN_PLAYER_MOVE run_player_move, PLAYER_USER_ID user_id);
        fill!(engine: INFO_BUFFER info_buffer, INFO_VALUE info_value, SET_CLIENT_KEY set_client_key);
        fill!(engine: COMMAND_ARGS command_args, PHYSICS_KEY physics_key, IS_DEDICATED is_dedicated);
        fill!(engine: LOAD_FILE load_file, FREE_FILE free_file, COMPARE_FILE_TIMES compare_file_times);
        fill!(engine: RANDOM_WHOLE random_whole, WRITE_STRING write_text);
        fill!(game: COMMAND_START command_start);
        fill!(game: CLIENT_CONNECT client_connect, CLIENT_PUT_IN_SERVER put_in_server);
        fill!(game: CLIENT_KILL client_kill, CLIENT_COMMAND client_command);
        fill!(util: CALL_GAME_ENTITY call_game_entity, GAME_INFO game_info);
        fill!(util: MESSAGE_NAME message_name, MESSAGE_NUMBER message_number, HOOK_TABLES hook_tables);
        tables
    }
}
