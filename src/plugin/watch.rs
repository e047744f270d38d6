//! `surefoot watch`: snapshots of the bots and the props, for replays and for whoever judges the bots from outside.

use super::level::Ground;
use super::roster::{Member, Roster};
use super::senses;
use crate::physics::Buttons;
use glam::Vec3;
use metamod_ffi::Engine;
use serde_json::{Value, json};

const INTERVAL_SECONDS: f64 = 0.1;

#[derive(Default)]
pub(super) struct Watch {
    next: f64,
    /// The props' boxes in the last snapshot that listed them.
    props: Option<Vec<[i32; 7]>>,
}

fn flat(points: impl Iterator<Item = Vec3>) -> Vec<[i32; 2]> {
    points.map(|point| point.truncate().round().as_ivec2().into()).collect()
}

/// The position and the keys are the engine's, and not the bot's own account.
fn describe(engine: &Engine, member: &Member) -> Option<Value> {
    let vars = engine.vars(member.seat.as_ref()?.client.entity())?;
    let (body, navigator) = (senses::bounds(vars), &member.bot.navigator);
    let keys = Buttons::from_bits_truncate(vars.button as u16);
    Some(json!({
        "name": member.name,
        "at": body.centre().with_z(body.min.z).round().as_ivec3(),
        "pushing": keys.intersects(Buttons::FORWARD | Buttons::BACK | Buttons::LEFT | Buttons::RIGHT),
        "path": flat(navigator.way_ahead()),
        "detour": flat(navigator.detour().into_iter().flatten()),
    }))
}

impl Watch {
    /// There is none while no bot has anywhere to go, and the props are listed only when they have changed.
    pub fn snapshot(&mut self, engine: &Engine, roster: &Roster, ground: &Ground, now: f64) -> Option<Value> {
        if now < self.next || !roster.members.iter().any(|member| member.bot.is_on_a_trip()) {
            return None;
        }
        self.next = (self.next + INTERVAL_SECONDS).max(now);
        let boxes = ground.world.props.iter().map(|prop| (prop.solid.bounds(), prop.resistance));
        let props: Vec<_> = boxes
            .map(|(bounds, resistance)| {
                let (low, high) = (bounds.min.as_ivec3(), bounds.max.as_ivec3());
                [low.x, low.y, low.z, high.x, high.y, high.z, resistance as i32]
            })
            .collect();
        let mut snapshot = json!({"event": "snapshot", "bots": roster.members.iter().filter_map(|member| describe(engine, member)).collect::<Vec<_>>()});
        if self.props.as_ref() != Some(&props) {
            snapshot["props"] = json!(self.props.insert(props));
        }
        Some(snapshot)
    }
}
