//! The objects of a snapshot, and the smoke and the beeps that they make.

use crate::bot::catalogue::{Catalogue, Part};
use crate::map::Cloud;
use crate::plugin::senses::vector;
use crate::world::{Beep, Noise, NoiseKind, Object, ObjectKind, Site, SiteKind, Snapshot};
use glam::Vec3;
use metamod_ffi::abi::EntVars;
use metamod_ffi::{Engine, Entity, Sound};

/// More than a full server can throw at once.
const MAX_CLOUDS: usize = 64;
/// Smoke gathers this share of its radius above its grenade.
const RISE_SHARE: f32 = 0.4;

#[derive(Default)]
pub(super) struct Objects {
    /// Those that must be followed between walks, each with its place among the snapshot's.
    flying: Vec<(Entity, usize)>,
}

/// The first two skins after the plain one have the sides' colours.
fn side_shown_by(vars: &EntVars) -> Option<usize> {
    [1, 2].iter().position(|&skin| skin == vars.skin)
}

fn site(entity: Entity, vars: &EntVars, kind: SiteKind) -> Site {
    Site { index: entity.index(), kind, origin: vector(vars.origin) }
}

impl Objects {
    pub fn begin_walk(&mut self, snapshot: &mut Snapshot) {
        self.flying.clear();
        snapshot.objects.clear();
        snapshot.sites.clear();
        snapshot.clouds.retain(|cloud| snapshot.now < cloud.until);
    }

    pub fn meet(&mut self, entity: Entity, vars: &EntVars, kind: ObjectKind, snapshot: &mut Snapshot) {
        self.flying.extend((kind == ObjectKind::Flash).then_some((entity, snapshot.objects.len())));
        snapshot.objects.push(Object { index: entity.index(), kind, origin: vector(vars.origin) });
    }

    /// A flag that has been dropped is another entity than the one at its base, and belongs to whoever dropped it.
    pub fn meet_a_flag(&mut self, engine: &Engine, entity: Entity, vars: &EntVars, snapshot: &mut Snapshot) {
        let Some(side) = side_shown_by(vars) else { return };
        match engine.owner_of(vars).is_some_and(|owner| owner.index() != 0) {
            true => self.meet(entity, vars, ObjectKind::Flag(side), snapshot),
            false => snapshot.sites.push(site(entity, vars, SiteKind::Base(side))),
        }
    }

    pub fn meet_a_control_point(&mut self, entity: Entity, vars: &EntVars, snapshot: &mut Snapshot) {
        snapshot.sites.push(site(entity, vars, SiteKind::ControlPoint));
        self.meet(entity, vars, ObjectKind::ControlPoint(side_shown_by(vars)), snapshot);
    }

    pub fn follow(&self, engine: &Engine, snapshot: &mut Snapshot) {
        for &(entity, place) in &self.flying {
            engine.vars(entity).into_iter().for_each(|vars| snapshot.objects[place].origin = vector(vars.origin));
        }
    }
}

/// Smoke stops no trace, and its grenade hops away from it, so it is placed by the sound with which it opens.
pub(super) fn hear(sound: &Sound, catalogue: &Catalogue, now: f64, snapshot: &mut Snapshot) {
    let (Some(class), origin) = (catalogue.maker_of(&sound.sample), vector(sound.origin)) else { return };
    match class.role {
        Some(Part::Object(ObjectKind::Smoke)) if snapshot.clouds.len() < MAX_CLOUDS => {
            let centre = origin + Vec3::Z * class.reach * RISE_SHARE;
            snapshot.clouds.push(Cloud { centre, radius: class.reach, until: now + f64::from(class.lasts) });
        }
        Some(Part::Object(ObjectKind::Bomb)) => {
            let noise = Noise::new(NoiseKind::Body, origin, None, sound.volume, sound.attenuation);
            snapshot.last_beep = Some(Beep { time: now, noise });
        }
        _ => {}
    }
}
