//! What a map lacks for a proper round.

use super::side::Side;
use crate::map::{Objective, ObjectiveKind};
use crate::nav::{Graph, Reach};

/// So many objectives are named, and the rest counted.
const MAX_NAMED: usize = 4;

/// One line for each thing that bots will have to do without.
pub fn shortcomings(graph: &Graph, reach: &Reach) -> Vec<String> {
    let (objectives, mut lines) = (graph.map.objectives(), Vec::new());
    for side in Side::BOTH.into_iter().filter(|side| side.spawns(graph.map).next().is_none()) {
        lines.push(format!("The map has no spawn point for {}, so only the other side can play", side.name()));
    }
    if objectives.iter().all(|it| it.kind != ObjectiveKind::BuyZone) {
        lines.push(
            "The map has no buy zone, so bots buy at their spawn points if the game lets them, and take what they find"
                .into(),
        );
    }
    let is_a_goal = |it: &&Objective| !matches!(it.kind, ObjectiveKind::BuyZone | ObjectiveKind::Armoury);
    let lost: Vec<_> = objectives.iter().filter(is_a_goal).filter(|it| reach.spots_in(graph, it).is_empty()).collect();
    let describe = |it: &&Objective| {
        let at = it.place.origin;
        format!(
            "The {} at {:.0} {:.0} {:.0} is out of reach, so bots play without it",
            it.kind.name(),
            at.x,
            at.y,
            at.z
        )
    };
    lines.extend(lost.iter().take(MAX_NAMED).map(describe));
    lines.extend((lost.len() > MAX_NAMED).then(|| format!("So are {} more objectives", lost.len() - MAX_NAMED)));
    lines
}
