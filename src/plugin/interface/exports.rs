//! The functions of the C interface. Each checks its arguments, and catches a panic.
//!
//! They are sound if the caller keeps to the header: it is on the game's thread, and each pointer is null or is good for
//! what its type says.

use super::abi::Failure::{self, BadArgument, NoWay, NotABot, NotRunning};
use super::abi::{Interface, Listener, Point, VERSION};
use super::exchange::{Bot, Exchange, Request, exchange};
use super::listeners;
use glam::Vec3;
use metamod_ffi::{Client, Engine, aligned_entry, catch_panic};
use std::ffi::{CStr, c_char};

/// No name of a bot, a team, a level or a weapon is longer.
const MAX_TEXT_BYTES: usize = 64;

type Answer = Result<i32, Failure>;

/// One call from another plugin. Only `answer` makes one, so its methods can rely on the header's terms.
struct Call<'a> {
    engine: &'a Engine,
    exchange: &'a mut Exchange,
}

fn answer(work: impl FnOnce(&mut Call) -> Answer) -> i32 {
    // SAFETY: only the functions below call this, which the header confines to the game's thread.
    let answer =
        catch_panic(|| unsafe { Engine::lend(|engine| work(&mut Call { engine, exchange: &mut exchange() })) });
    let answer = answer.inspect_err(|panic| log::error!("a call from another plugin panicked: {panic}."));
    answer.ok().flatten().unwrap_or(Err(NotRunning)).unwrap_or_else(|failure| failure as i32)
}

impl Call<'_> {
    /// `None` for a slot that is empty.
    fn player(&self, index: i32) -> Result<Option<Client>, Failure> {
        let is_a_slot = usize::try_from(index).is_ok_and(|index| (1..=self.engine.max_clients()).contains(&index));
        is_a_slot.then(|| self.engine.client_at(index)).ok_or(BadArgument)
    }

    fn own(&self, index: i32) -> Result<Client, Failure> {
        self.player(index)?.filter(|&client| self.engine.is_own(client)).ok_or(NotABot)
    }

    fn bot(&mut self, index: i32) -> Result<&mut Bot, Failure> {
        let client = self.own(index)?;
        self.exchange.has_new_orders = true;
        Ok(self.exchange.bot(client))
    }

    /// Those whom a bot ignores, or for zero those whom all do.
    fn ignored_by(&mut self, index: i32) -> Result<&mut Vec<Client>, Failure> {
        self.exchange.has_new_orders = true;
        if index == 0 { Ok(&mut self.exchange.ignored_by_all) } else { Ok(&mut self.bot(index)?.orders.ignored) }
    }

    /// `None` for null and for an empty text.
    fn text(&self, text: *const c_char) -> Result<Option<String>, Failure> {
        // SAFETY: the header has it null or a C string.
        let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }).filter(|text| !text.is_empty());
        text.map(|text| {
            (text.count_bytes() <= MAX_TEXT_BYTES).then(|| text.to_string_lossy().into()).ok_or(BadArgument)
        })
        .transpose()
    }

    /// A level of skill, or `None` as for any text.
    fn level(&self, level: *const c_char) -> Result<Option<String>, Failure> {
        self.text(level)?.map(|level| self.exchange.level_named(&level)).transpose()
    }

    /// `None` for null.
    fn point(&self, point: *const Point) -> Result<Option<Vec3>, Failure> {
        // SAFETY: the header has it null or three floats.
        let point = unsafe { point.as_ref() }.map(|&point| Vec3::from(point));
        let is_sound = point.is_none_or(|point| point.abs().cmple(Vec3::splat(crate::map::MAX_COORDINATE)).all());
        is_sound.then_some(point).ok_or(BadArgument)
    }

    fn write<T>(&self, place: *mut T, value: T) -> Answer {
        // SAFETY: the header has it null or a place for one value.
        unsafe { place.as_mut() }.map(|place| *place = value).map(|()| 1).ok_or(BadArgument)
    }

    /// Returns its length, after it has been cut to fit.
    fn write_text(&self, place: *mut c_char, size: i32, text: &str) -> Answer {
        let room = usize::try_from(size).ok().and_then(|size| size.checked_sub(1)).filter(|_| !place.is_null());
        let length =
            (0..=room.ok_or(BadArgument)?.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        // SAFETY: the header has `size` bytes there, which is at least one more than the length.
        unsafe {
            place.copy_from(text.as_ptr().cast(), length);
            place.add(length).write(0);
        }
        Ok(length as i32)
    }
}

/// Defines each function with its `Call`, and the table of them all.
macro_rules! interface {
    ($(fn $name:ident($call:ident $(, $argument:ident: $type:ty)*) $body:block)*) => {
        aligned_entry! {$(fn $name($($argument: $type),*) -> i32 { answer(|$call| $body) })*}
        static INTERFACE: Interface = Interface { $($name),* };
    };
}

interface! {
    fn listen(_call, listener: *const Listener) {
        // SAFETY: the header has it null or a listener, which is copied.
        listeners::set(listener.addr(), Some(*unsafe { listener.as_ref() }.ok_or(BadArgument)?))
    }

    fn stop_listening(_call, listener: *const Listener) {
        listeners::set(listener.addr(), None)
    }

    fn add_bot(call, name: *const c_char, team: *const c_char, level: *const c_char) {
        let team = call.text(team)?.map(|team| call.exchange.team_named(&team)).transpose()?;
        let level = call.level(level)?;
        let (name, ticket) = (call.text(name)?, call.exchange.ticket());
        call.exchange.ask(Request::Add { ticket, name, team, level }).map(|_| ticket)
    }

    fn kick(call, bot: i32) {
        call.exchange.ask(Request::Kick(call.own(bot)?))
    }

    fn is_bot(call, player: i32) {
        Ok(call.own(player).is_ok().into())
    }

    fn get_skill(call, bot: i32, place: *mut c_char, size: i32) {
        let level = call.bot(bot)?.level.clone();
        call.write_text(place, size, &level)
    }

    fn set_skill(call, bot: i32, level: *const c_char) {
        let level = call.level(level)?;
        call.exchange.ask(Request::Skill(call.own(bot)?, level.clone()))?;
        let shown = &mut call.bot(bot)?.level;
        level.iter().for_each(|level| shown.clone_from(level));
        Ok(1)
    }

    fn get_team(call, bot: i32, place: *mut c_char, size: i32) {
        let team = call.bot(bot)?.team.clone();
        call.write_text(place, size, &team)
    }

    fn set_team(call, bot: i32, team: *const c_char) {
        let team = call.exchange.team_named(&call.text(team)?.unwrap_or_default())?;
        call.exchange.ask(Request::Team(call.own(bot)?, team))
    }

    fn get_goal(call, bot: i32, place: *mut Point) {
        call.bot(bot)?.orders.goal.map_or(Ok(0), |goal| call.write(place, goal.into()))
    }

    fn set_goal(call, bot: i32, goal: *const Point) {
        let goal = call.point(goal)?;
        if let Some(goal) = goal {
            call.exchange.mesh()?.nav.graphs().next().and_then(|graph| graph.locate(goal)).ok_or(NoWay)?;
        }
        let orders = &mut call.bot(bot)?.orders;
        (orders.goal, orders.is_goal_new) = (goal, true);
        Ok(1)
    }

    fn get_look(call, bot: i32, place: *mut Point) {
        call.bot(bot)?.orders.look.map_or(Ok(0), |point| call.write(place, point.into()))
    }

    fn set_look(call, bot: i32, point: *const Point) {
        let (point, orders) = (call.point(point)?, &mut call.bot(bot)?.orders);
        (orders.look, orders.is_look_new) = (point, true);
        Ok(1)
    }

    fn get_enemy(call, bot: i32) {
        Ok(call.bot(bot)?.enemy as i32)
    }

    fn set_enemy(call, bot: i32, player: i32) {
        let enemy = (player != 0).then(|| call.player(player)?.filter(|_| player != bot).ok_or(BadArgument));
        call.bot(bot)?.orders.enemy = enemy.transpose()?;
        Ok(1)
    }

    fn get_weapon(call, bot: i32, place: *mut c_char, size: i32) {
        let class = call.bot(bot)?.weapon.clone();
        call.write_text(place, size, &class)
    }

    fn set_weapon(call, bot: i32, weapon: *const c_char) {
        let class_of = |word: String| call.exchange.catalogue.weapon_named(&word.to_lowercase()).map(String::from);
        let class = call.text(weapon)?.map(|word| class_of(word).ok_or(BadArgument)).transpose()?;
        call.bot(bot)?.orders.weapon = class;
        Ok(1)
    }

    fn is_ignoring(call, bot: i32, player: i32) {
        let player = call.player(player)?.ok_or(BadArgument)?;
        Ok((call.ignored_by(bot)?.contains(&player) || call.ignored_by(0)?.contains(&player)).into())
    }

    fn ignore(call, bot: i32, player: i32, is_ignored: i32) {
        let (player, ignored) = (call.player(player)?.ok_or(BadArgument)?, call.ignored_by(bot)?);
        ignored.retain(|known| known.entity().index() != player.entity().index());
        ignored.extend((is_ignored != 0).then_some(player));
        Ok(1)
    }

    fn is_paused(call, bot: i32) {
        Ok(call.bot(bot)?.orders.is_paused.into())
    }

    fn pause(call, bot: i32, is_paused: i32) {
        call.bot(bot)?.orders.is_paused = is_paused != 0;
        Ok(1)
    }

    fn is_mesh_ready(call) {
        Ok(call.exchange.mesh().is_ok().into())
    }

    fn nearest_floor(call, point: *const Point, place: *mut Point) {
        let point = call.point(point)?.ok_or(BadArgument)?;
        let floor = call.exchange.mesh()?.nearest_floor(point).ok_or(NoWay)?;
        call.write(place, floor.point.into())
    }

    fn random_place(call, from: *const Point, place: *mut Point) {
        let from = call.point(from)?;
        let found = call.exchange.mesh()?.random_place(from).ok_or(NoWay)?;
        call.write(place, found.into())
    }

    fn find_route(call, from: *const Point, to: *const Point) {
        let (from, to) = call.point(from)?.zip(call.point(to)?).ok_or(BadArgument)?;
        call.exchange.mesh()?;
        let ticket = call.exchange.ticket();
        call.exchange.routes.ask(ticket, [from, to])
    }

    fn get_route(call, route: i32, index: i32, place: *mut Point) {
        let points = &call.exchange.routes.way(route)?.points;
        let point = usize::try_from(index).ok().and_then(|index| points.get(index)).ok_or(BadArgument)?;
        call.write(place, (*point).into()).map(|_| points.len() as i32)
    }

    fn get_distance(call, route: i32, place: *mut f32) {
        call.write(place, call.exchange.routes.way(route)?.length)
    }
}

aligned_entry! {
    #[unsafe(no_mangle)]
    fn surefoot_interface(version: i32) -> *const Interface {
        let taken = answer(|call| {
            call.exchange.is_in_use = true;
            Ok((1..=VERSION).contains(&version).into())
        });
        if taken == 1 { &raw const INTERFACE } else { std::ptr::null() }
    }
}
