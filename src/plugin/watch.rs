//! `surefoot watch`: snapshots of the bots and the props, for replays and for whoever judges the bots from outside.

use super::navigation::Navigation;
use super::roster::{Member, Roster};
use super::senses;
use crate::game::Observer;
use crate::physics::Buttons;
use glam::Vec3;
use metamod_ffi::{Engine, Field};
use serde_json::{Value, json};

const INTERVAL_SECONDS: f64 = 0.1;
const STATE_SECONDS: f64 = 5.0;

#[derive(Default)]
pub(super) struct Watch {
    next: f64,
    next_state: f64,
    /// The props' boxes in the last snapshot that listed them.
    props: Option<Vec<[i32; 7]>>,
}

fn flat(points: impl Iterator<Item = Vec3>) -> Vec<[i32; 2]> {
    points.map(|point| point.truncate().round().as_ivec2().into()).collect()
}

/// The position and the keys are the engine's, and not the bot's own account.
fn describe(engine: &Engine, member: &Member) -> Option<Value> {
    let vars = engine.vars(member.seat.as_ref()?.client.entity())?;
    let (body, navigator) = (senses::bounds(vars), &member.bot.legs.navigator);
    let keys = Buttons::from_bits_truncate(vars.button as u16);
    Some(json!({
        "name": member.name,
        "at": body.centre().with_z(body.min.z).round().as_ivec3(),
        "pushing": keys.intersects(Buttons::FORWARD | Buttons::BACK | Buttons::LEFT | Buttons::RIGHT),
        "alive": senses::is_alive(vars),
        "firing": keys.contains(Buttons::ATTACK),
        "path": flat(navigator.way_ahead()),
        "detour": flat(navigator.detour().into_iter().flatten()),
    }))
}

/// A message as the game sent it, to one bot or to everyone.
pub(super) fn message(name: &str, to: Option<usize>, fields: &[Field]) -> Value {
    let value = |field: &Field| match field {
        Field::Whole(number) => json!(number),
        Field::Coordinate(number) => json!(number),
        Field::Text(text) => json!(text),
    };
    json!({"event": "message", "name": name, "to": to, "fields": fields.iter().map(value).collect::<Vec<_>>()})
}

impl Watch {
    /// The true state of a game that has an observer.
    pub fn state_of(&mut self, observer: Option<&dyn Observer>, now: f64) -> Option<Value> {
        if now < self.next_state {
            return None;
        }
        self.next_state = now + STATE_SECONDS;
        observer.map(Observer::state)
    }

    /// There is none while no bot has anywhere to go, and the props are listed only when they have changed.
    pub fn snapshot(&mut self, engine: &Engine, roster: &Roster, navigation: &Navigation, now: f64) -> Option<Value> {
        if now < self.next || !roster.members.iter().any(|member| member.bot.legs.trip.is_some()) {
            return None;
        }
        self.next = (self.next + INTERVAL_SECONDS).max(now);
        let boxes = navigation.world.props.iter().map(|prop| (prop.solid.bounds(), prop.resistance));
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
