//! `surefoot watch`: snapshots of the bots and the props, for replays and for whoever judges the bots from outside.

use super::census::{Census, is_spectator};
use super::navigation::Navigation;
use super::roster::{Member, Roster};
use super::senses;
use crate::game::{Match, Observer, Outlook, Rulebook};
use crate::physics::Buttons;
use glam::Vec3;
use metamod_ffi::{Client, Engine, Field};
use serde_json::{Value, json};

const INTERVAL_SECONDS: f64 = 0.1;
const STATE_SECONDS: f64 = 5.0;
const OUTLOOK_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(super) struct Watch {
    next: f64,
    next_state: f64,
    next_outlook: f64,
    /// The props' boxes in the last snapshot that listed them.
    props: Option<Vec<[i32; 7]>>,
}

fn flat(points: impl Iterator<Item = Vec3>) -> Vec<[i32; 2]> {
    points.map(|point| point.truncate().round().as_ivec2().into()).collect()
}

/// The position and the keys are the engine's, and not the bot's own account.
fn describe(engine: &Engine, member: &Member, team_of: impl Fn(Client) -> Option<String>) -> Option<Value> {
    let client = member.seat.as_ref()?.client;
    let vars = engine.vars(client.entity())?;
    let navigator = &member.bot.legs.navigator;
    let keys = Buttons::from_bits_truncate(vars.button as u16);
    Some(json!({
        "name": member.name,
        "at": senses::feet(engine, client).round().as_ivec3(),
        "team": team_of(client),
        "yaw": senses::view(vars).yaw as i32,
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

    /// Each team's plan and belief, in a game that has them.
    pub fn outlooks(&mut self, game: &dyn Match, now: f64) -> Option<Value> {
        if now < self.next_outlook {
            return None;
        }
        self.next_outlook = now + OUTLOOK_SECONDS;
        let describe = |Outlook { team, name, plan, enemies }| {
            let places = enemies.iter().map(|(at, count)| [at.x, at.y, count * 100.0].map(|it| it.round() as i32));
            json!({"team": team, "name": name, "plan": plan, "belief": places.collect::<Vec<_>>()})
        };
        let teams: Vec<Value> = game.outlooks().into_iter().map(describe).collect();
        (!teams.is_empty()).then(|| json!({"event": "outlook", "teams": teams}))
    }

    /// There is none while no bot has anything to do, and the props are listed only when they have changed.
    pub fn snapshot(
        &mut self,
        engine: &Engine,
        (roster, census, rules): (&Roster, &Census, &Rulebook),
        navigation: &Navigation,
        now: f64,
    ) -> Option<Value> {
        let is_busy = |member: &Member| member.bot.legs.trip.is_some() || member.bot.activities().next().is_some();
        if now < self.next || !roster.members.iter().any(is_busy) {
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
        let team_of = |client| census.team_of(engine, client, rules);
        let bots: Vec<Value> = roster.members.iter().filter_map(|member| describe(engine, member, team_of)).collect();
        let others = engine.clients_with_vars().filter(|&(client, vars)| {
            roster.member_at(client).is_none() && senses::is_alive(vars) && !is_spectator(vars)
        });
        let others = others.map(|(client, vars)| {
            let (at, yaw) = (senses::feet(engine, client).round().as_ivec3(), senses::view(vars).yaw as i32);
            json!({"name": engine.string(vars.netname), "at": at, "team": team_of(client), "yaw": yaw})
        });
        let mut snapshot = json!({"event": "snapshot", "bots": bots, "others": others.collect::<Vec<_>>()});
        if self.props.as_ref() != Some(&props) {
            snapshot["props"] = json!(self.props.insert(props));
        }
        Some(snapshot)
    }
}
