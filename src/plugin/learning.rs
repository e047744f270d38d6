//! Deaths that the map deals, and telling the operator what the bots have learnt.

use super::Surefoot;
use super::level::Level;
use super::navigation::Navigation;
use super::senses;
use crate::map::MoverKind;
use crate::nav::{Graph, Lesson, Standing, Subject};
use metamod_ffi::{Engine, Field};
use serde_json::json;

/// Everyone is told who has killed whom, and with what.
pub(super) const DEATH_MESSAGE: &str = "DeathMsg";
/// A bot that an enemy has hit within this many seconds was knocked to its death.
const KNOCK_BACK_SECONDS: f64 = 2.0;
/// Lessons fade in steps of this many seconds.
const FADING_SECONDS: f64 = 10.0;

fn what(graph: &Graph, lesson: &Lesson) -> String {
    match lesson.subject {
        Subject::Link(link) => graph.links.get(link).kind.to_string(),
        Subject::Place => "place".into(),
        Subject::Mover(id) => match graph.map.layout.mover(id) {
            mover if mover.is_never_solid() => "teleporter's lock",
            mover if mover.kind == MoverKind::Breakable => "breakable",
            mover if mover.is_lift() && mover.can_be_ridden() => "lift",
            _ => "door",
        }
        .into(),
    }
}

impl Navigation {
    /// For `surefoot status`.
    pub fn lessons(&self) -> impl Iterator<Item = String> {
        self.meshes.iter().zip(self.nav.graphs()).flat_map(|(mesh, graph)| {
            mesh.planner.lessons.in_force().map(move |lesson| {
                let (Lesson { at, cause, failures, .. }, profile) = (lesson, &graph.profile.name);
                let standing = if lesson.standing() == Standing::Closed { "closed" } else { "avoided" };
                format!(
                    "Learnt: the {} at {:.0} {:.0} {:.0} is {standing} for `{profile}`, after {failures} failures: {cause}",
                    what(&graph, lesson),
                    at.x,
                    at.y,
                    at.z
                )
            })
        })
    }
}

impl Surefoot {
    /// The message's first fields are the killer, who is nobody for the map, and the victim. Its text is the weapon.
    pub(super) fn note_death(&mut self, engine: &Engine, fields: &[Field]) {
        let weapon = fields.iter().find_map(|field| if let Field::Text(weapon) = field { Some(weapon) } else { None });
        let (&[Field::Whole(killer), Field::Whole(victim), ..], Some(weapon), Some(level)) =
            (fields, weapon, &mut self.level)
        else {
            return;
        };
        let mut seats = self.roster.members.iter().filter_map(|member| Some((member, member.seat.as_ref()?)));
        let Some((member, seat)) = seats.find(|(_, seat)| seat.client.entity().index() as i32 == victim) else {
            return;
        };
        let by = match killer {
            0 => "the map",
            _ if killer == victim => "itself",
            _ => "a player",
        };
        let event = json!({"event": "died", "by": by, "with": weapon});
        self.events.record(Some((&member.name, senses::feet(engine, seat.client))), event);
        let now = f64::from(engine.time());
        // A set piece says nothing about the place where it caught someone.
        let navigation =
            level.navigation.as_mut().filter(|it| it.obstacles.switches.alarms_under_way(now).count() == 0);
        if let Some((navigation, mesh)) = navigation.zip(seat.mesh).filter(|_| killer == 0) {
            let was_hit = member.bot.knowledge.hit_at.is_some_and(|then| now - then < KNOCK_BACK_SECONDS);
            member.bot.legs.navigator.learn_from_death(&mut navigation.meshes[mesh].planner.lessons, now, was_hit);
        }
    }

    pub(super) fn review_the_lessons(&mut self, now: f64) {
        let Some(Level { navigation: Some(Navigation { nav, meshes, faded_at, .. }), .. }) = &mut self.level else {
            return;
        };
        let faded_for = (now - *faded_at >= FADING_SECONDS).then(|| now - std::mem::replace(faded_at, now));
        for (mesh, baked) in meshes.iter_mut().zip(nav.graphs()) {
            faded_for.into_iter().for_each(|seconds| mesh.planner.lessons.fade(seconds as f32));
            for lesson in mesh.planner.lessons.take_news() {
                let event = json!({
                    "event": "learnt", "what": what(&baked, &lesson), "at": lesson.at, "standing": lesson.standing(),
                    "cause": lesson.cause, "failures": lesson.failures, "profile": baked.profile.name,
                });
                self.events.record(None, event);
            }
        }
    }
}
