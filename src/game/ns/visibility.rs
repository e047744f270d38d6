//! What a player's body is, and what the other team can tell of a player or a structure.

use super::unit::{Kind, PLAYING, Side, state};
use crate::bot::perception::Disclosure;
use crate::world::{Appearance, BodyState, Embodiment, EntityState, UserFields};

/// Nobody comes this near to a hive without hearing it, in units. The game does not mark one that is still growing.
const HIVE_EARSHOT: f32 = 600.0;
/// The states that show on a body or a structure, or on the map.
const VISIBLE_STATES: u32 = state::SIGHTED
    | state::PARASITED
    | state::UNBUILT
    | state::RECYCLING
    | state::ELECTRIFIED
    | state::HEAVY_ARMOUR
    | state::STUNNED;

pub(super) fn body_of(fields: &UserFields) -> BodyState {
    let (kind, bits) = (Kind::of_code(fields.iuser3), fields.iuser4 as u32);
    let embodiment = match kind {
        _ if fields.playerclass != PLAYING => Embodiment::Absent,
        None => Embodiment::Absent,
        Some(Kind::Egg) => Embodiment::Rooted,
        Some(Kind::Commander) => Embodiment::Bodiless,
        Some(Kind::Marine) if bits & state::DIGESTING != 0 => Embodiment::Bodiless,
        Some(_) => Embodiment::Walking,
    };
    // How faint a cloaked alien is stays inside the game, but it marks as sighted those who can be made out.
    let may_be_cloaked = kind != Some(Kind::Marine) && bits & (state::CLOAKING | state::NEAR_SENSORY) != 0;
    // The small aliens crouch in the lower half of their boxes, and a marine's chest is in the upper half of his.
    let (field_of_view, aim_height) = match kind {
        Some(Kind::Skulk) => (Some(105.0), -4.0),
        Some(Kind::Gorge) => (Some(100.0), -4.0),
        Some(Kind::Marine) => (None, 6.0),
        _ => (None, 0.0),
    };
    BodyState {
        embodiment,
        profile: kind.map(|kind| kind.profile().unwrap_or("marine")),
        is_clinging: kind == Some(Kind::Skulk) && bits & state::CLINGING != 0,
        hops: matches!(kind, Some(Kind::Skulk | Kind::Fade)),
        is_camouflaged: may_be_cloaked && bits & state::SIGHTED == 0,
        field_of_view,
        aim_height: Some(aim_height),
        appearance: appearance_of(fields),
    }
}

fn appearance_of(fields: &UserFields) -> Appearance {
    Appearance { kind: fields.iuser3, flags: fields.iuser4 as u32 & VISIBLE_STATES }
}

/// In Combat the game marks everyone who moves as detected, and shows that only to those who have bought motion
/// tracking. Where a chair or a hive stands is no secret there.
pub(super) fn fog<const IS_COMBAT: bool>(entity: &EntityState) -> (Appearance, Disclosure) {
    let (fields, is_a_player) = (&entity.fields, entity.driver.is_some());
    let (side, has) = (Side::of_team(fields.team), |bits: u32| fields.iuser4 as u32 & bits != 0);
    let detected = if is_a_player && !IS_COMBAT { state::DETECTED } else { 0 };
    let disclosure = match Kind::of_code(fields.iuser3) {
        _ if is_a_player && matches!(body_of(fields).embodiment, Embodiment::Absent | Embodiment::Bodiless) => {
            Disclosure::Never
        }
        // A hive that is not there has no team.
        Some(kind) if kind.is_structure() && side.is_none() => Disclosure::Never,
        None if side.is_some() => Disclosure::Never,
        _ if has(state::SIGHTED | state::PARASITED | detected) => Disclosure::Shown,
        Some(kind) if IS_COMBAT && kind.is_heart() => Disclosure::Landmark,
        Some(Kind::Hive) => Disclosure::ByEar(HIVE_EARSHOT),
        _ if side == Some(Side::Aliens) && has(state::NEAR_SENSORY) => Disclosure::Never,
        _ => Disclosure::BySight,
    };
    (appearance_of(fields), disclosure)
}
