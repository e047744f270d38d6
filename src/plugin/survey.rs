//! Shows a mod the entities that it wants to keep watch on.

use super::senses::{self, vector};
use crate::game::{Driver, Fields, Reader};
use metamod_ffi::abi::{EntVars, effects, flags, movetype};
use metamod_ffi::{Client, Engine};

fn fields<'a>(index: usize, class: &'a str, driver: Option<Driver>, vars: &EntVars) -> Fields<'a> {
    Fields {
        index,
        class,
        driver,
        marks: senses::marks(vars),
        origin: vector(vars.origin),
        eyes: vector(vars.origin) + vector(vars.view_ofs),
        bounds: senses::bounds(vars),
        is_alive: senses::is_alive(vars),
        health: vars.health,
        max_health: vars.max_health,
        armour: vars.armorvalue,
        weapons: vars.weapons as u32,
        buttons: vars.button as u16,
    }
}

pub(super) fn read_players(engine: &Engine, is_ours: impl Fn(Client) -> bool, read: Reader) {
    for (client, vars) in engine.clients_with_vars() {
        let driver = match vars.flags & flags::FAKE_CLIENT {
            _ if is_ours(client) => Driver::Surefoot,
            0 => Driver::Person,
            _ => Driver::OtherBot,
        };
        read(&fields(client.entity().index(), "player", Some(driver), vars));
    }
}

pub(super) fn read_others(engine: &Engine, read: Reader) {
    for (entity, vars) in engine.entities_with_vars() {
        let is_shown = vars.effects & effects::NOT_DRAWN == 0 && vars.movetype != movetype::FOLLOW;
        if is_shown && (vars.team != 0 || vars.iuser[2] != 0) {
            read(&fields(entity.index(), &engine.string(vars.classname), None, vars));
        }
    }
}
