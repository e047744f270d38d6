//! Reads the engine's state into the types that bots work with.

use crate::bot::catalogue::Catalogue;
use crate::bot::{Freedom, Hud};
use crate::game::Definition;
use crate::map::{Bounds, Owner};
use crate::physics::{Body, Buttons, FallDamage, MovementModel, Player, Rules, View};
use crate::world::{BodyState, Embodiment, USUAL_FIELD_OF_VIEW, UserFields};
use glam::Vec3;
use metamod_ffi::abi::{EntVars, fixangle, flags, movetype};
use metamod_ffi::{Client, Engine, Entity};

pub(super) fn rules(engine: &Engine, model: MovementModel) -> Rules {
    let usual = Rules::default();
    let cvar = |name, usual| engine.cvar_number(name).filter(|value| value.is_finite()).unwrap_or(usual);
    model.enforce(Rules {
        gravity: cvar(c"sv_gravity", usual.gravity),
        max_speed: cvar(c"sv_maxspeed", usual.max_speed),
        step_size: cvar(c"sv_stepsize", usual.step_size),
        accelerate: cvar(c"sv_accelerate", usual.accelerate),
        air_accelerate: cvar(c"sv_airaccelerate", usual.air_accelerate),
        friction: cvar(c"sv_friction", usual.friction),
        edge_friction: cvar(c"edgefriction", usual.edge_friction),
        stop_speed: cvar(c"sv_stopspeed", usual.stop_speed),
    })
}

/// The rules as they bear on one player, whose gravity and friction a plugin or a trigger may have changed, and who may be
/// faster than its profile.
pub(super) fn own_rules(rules: &Rules, speed_cap: f32, vars: &EntVars) -> Rules {
    // Zero stands for no change.
    let [gravity, friction] =
        [vars.gravity, vars.friction].map(|share| if share > 0.0 { share.clamp(0.02, 20.0) } else { 1.0 });
    Rules {
        gravity: rules.gravity * gravity,
        max_speed: rules.max_speed.max(vars.maxspeed.min(speed_cap)),
        friction: rules.friction * friction,
        accelerate: rules.accelerate * friction,
        air_accelerate: rules.air_accelerate * friction,
        ..*rules
    }
}

pub(super) fn fall_damage(engine: &Engine) -> FallDamage {
    match engine.cvar_number(c"mp_falldamage") {
        Some(value) if value as i32 != 1 => FallDamage::Fixed,
        _ => FallDamage::Realistic,
    }
}

/// A game's bug must not carry a NaN into a search.
pub(super) fn vector(values: [f32; 3]) -> Vec3 {
    Some(Vec3::from(values)).filter(|vector| vector.abs().cmplt(Vec3::splat(1e6)).all()).unwrap_or(Vec3::ZERO)
}

pub(super) fn is_alive(vars: &EntVars) -> bool {
    vars.deadflag == 0 && vars.health > 0.0
}

pub(super) fn bounds(vars: &EntVars) -> Bounds {
    Bounds::new(vector(vars.mins), vector(vars.maxs)).moved(vector(vars.origin))
}

pub(super) fn feet(engine: &Engine, client: Client) -> Vec3 {
    engine.vars(client.entity()).map(bounds).map(|body| body.centre().with_z(body.min.z)).unwrap_or_default()
}

/// Where a client looks once it has turned as the server's `fixangle` tells it to.
pub(super) fn view(vars: &EntVars) -> View {
    let angles = match vars.fixangle {
        fixangle::NONE => vector(vars.v_angle),
        fixangle::ADD_YAW => vector(vars.v_angle) + Vec3::Y * vector(vars.avelocity).y,
        _ => vector(vars.angles),
    };
    View { pitch: angles.x, yaw: angles.y }
}

pub(super) fn user_fields(vars: &EntVars) -> UserFields {
    let ([.., iuser3, iuser4], [fuser1, _, fuser3, _], [.., vuser4]) = (vars.iuser, vars.fuser, vars.vuser);
    UserFields { team: vars.team, playerclass: vars.playerclass, iuser3, iuser4, fuser1, fuser3, vuser4: vuser4.into() }
}

pub(super) fn body(vars: &EntVars, game: &Definition) -> BodyState {
    if is_alive(vars) { (game.body_of)(&user_fields(vars)) } else { BodyState::default() }
}

/// Games and plugins hold a player in place with a `maxspeed` of 1, as zero stands for no limit.
pub(super) fn freedom(vars: &EntVars, body: &BodyState) -> Freedom {
    match body.embodiment {
        _ if vars.flags & flags::FROZEN != 0 => Freedom::Frozen,
        Embodiment::Walking if vars.maxspeed <= 0.0 || vars.maxspeed > 1.0 => Freedom::Full,
        _ => Freedom::Immobile,
    }
}

pub(super) fn player(
    engine: &Engine,
    client: Client,
    (body, state): (Body, BodyState),
    owner_of: impl Fn(Entity) -> Owner,
) -> Option<Player> {
    let vars = engine.vars(client.entity())?;
    let ground =
        (vars.flags & flags::ON_GROUND != 0).then(|| engine.ground_of(client.entity()).map_or(Owner::Fixed, owner_of));
    // The engine stands a box of any height on the floor of the usual hull, which moves the origin within that.
    let has_a_box_of_its_own = state.profile.is_none() && body.tuck() == 0.0;
    let lift = if has_a_box_of_its_own { body.standing.half_size().z + vector(vars.mins).z } else { 0.0 };
    Some(Player {
        body: Body { speed: if vars.maxspeed > 0.0 { vars.maxspeed } else { body.speed }, ..body },
        origin: vector(vars.origin) + Vec3::Z * lift,
        velocity: vector(vars.velocity),
        base_velocity: vector(vars.basevelocity),
        view: view(vars),
        ground,
        crouched: vars.flags & flags::DUCKING != 0 && body.tuck() > 0.0,
        crouching: vars.in_duck != 0 && body.tuck() > 0.0,
        clinging: state.is_clinging,
        eye_height: (state.profile.is_some() || has_a_box_of_its_own).then(|| vector(vars.view_ofs).z - lift),
        crouch_timer_ms: vars.duck_time.max(0) as u32,
        old_buttons: Buttons::from_bits_truncate(vars.oldbuttons as u16),
        water_level: vars.waterlevel.clamp(0, 3) as u8,
        water_jump: (vars.teleport_time > 0.0).then(|| (vars.teleport_time as u32, vector(vars.movedir))),
        on_ladder: vars.movetype == movetype::FLY,
        fall_speed: vars.fall_velocity,
        has_long_jump: engine.physics_flag(client, c"slj"),
        ..Player::new(body, Vec3::ZERO)
    })
}

/// The parts of the screen that come with the player's own state, and not in messages.
pub(super) fn read_hud(hud: &mut Hud, vars: &EntVars, catalogue: &Catalogue) {
    let carried = hud.announced.unwrap_or(vars.weapons as u32) & !hud.taste.forbidden;
    if std::mem::replace(&mut hud.carried, carried) != carried {
        hud.learn_from(catalogue);
    }
    (hud.shows_a_weapon, hud.armour, hud.armour_absorbs) = (vars.viewmodel != 0, vars.armorvalue, vars.armortype);
    (hud.punch, hud.animation) = (vector(vars.punchangle).truncate(), vars.weaponanim);
    hud.zoom = Some(vars.fov).filter(|degrees| (1.0..USUAL_FIELD_OF_VIEW).contains(degrees));
}

/// The number of an entity's model within the BSP, if it is one of those.
pub(super) fn brush_model(engine: &Engine, vars: &EntVars) -> Option<usize> {
    engine.string(vars.model).strip_prefix('*')?.parse().ok()
}

/// Neither a bot of any plugin's, nor a proxy that relays the match.
pub(super) fn is_a_person(engine: &Engine, client: Client) -> bool {
    let vars = engine.vars(client.entity()).filter(|_| !engine.is_own(client));
    vars.is_some_and(|vars| vars.flags & (flags::FAKE_CLIENT | flags::PROXY) == 0)
}

pub(super) fn people(engine: &Engine) -> impl Iterator<Item = Client> {
    engine.clients().filter(|&client| is_a_person(engine, client))
}

pub(super) fn is_xash(engine: &Engine) -> bool {
    engine.cvar_text(c"host_ver").is_some()
}
