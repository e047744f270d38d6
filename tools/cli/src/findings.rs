//! What is wrong with a map before anyone plays it, for `check`, `render` and `sweep`.

use crate::output::rounded;
use glam::Vec3;
use serde_json::{Value, json};
use surefoot::game::counter_strike::shortcomings;
use surefoot::map::{Objective, Place, Puzzle};
use surefoot::nav::{Graph, Planner, Reach, Traveller};
use surefoot::physics::MovementModel;

pub struct Fault<'a> {
    pub place: &'a Place,
    pub cause: &'static str,
}

pub struct Findings<'a> {
    pub spawns: Vec<Fault<'a>>,
    pub items: Vec<Fault<'a>>,
    /// The places with no way out, each with its area in square units.
    pub traps: Vec<(Vec3, f32)>,
    pub puzzles: Vec<Puzzle>,
    /// In Counter-Strike: each objective with whether it can be reached, and what the map lacks.
    pub objectives: Vec<(Objective, bool)>,
    pub shortcomings: Vec<String>,
    graph: Graph<'a>,
}

impl<'a> Findings<'a> {
    pub fn of(graph: &Graph<'a>, traveller: &Traveller) -> Self {
        let (layout, reach) = (&graph.map.layout, Reach::new(graph, traveller, &mut Planner::default()));
        let is_a_module = |item: &Place| {
            item.class == "item_longjump"
                && reach.spot_to_take(graph, item).is_some_and(|it| reach.has_way_out(it.poly))
        };
        let equipped = Traveller { has_long_jump: true, ..*traveller };
        let further =
            layout.items.iter().any(is_a_module).then(|| Reach::new(graph, &equipped, &mut Planner::default()));
        let fault = |place, is_a_spawn: bool| {
            let reach = further.as_ref().filter(|_| !is_a_spawn).unwrap_or(&reach);
            let spot = if is_a_spawn { graph.spot_of(place) } else { reach.spot_to_take(graph, place) };
            let cause = match spot {
                None => "no reachable floor",
                Some(spot) if !reach.includes(spot.poly) => "no route from any spawn point",
                Some(spot) if !reach.has_way_out(spot.poly) => "no way back",
                Some(spot) if is_a_spawn && !reach.leads_to_the_largest_part(spot.poly) => {
                    "cut off from the main part of the map"
                }
                Some(_) => return None,
            };
            Some(Fault { place, cause })
        };
        let has_rounds = graph.profile.model() == MovementModel::CounterStrike;
        let judged = |objective: Objective| (objective.clone(), !reach.spots_in(graph, &objective).is_empty());
        Self {
            objectives: graph.map.objectives().into_iter().filter(|_| has_rounds).map(judged).collect(),
            shortcomings: if has_rounds { shortcomings(graph, &reach) } else { Vec::new() },
            spawns: layout.spawns.iter().filter_map(|place| fault(place, true)).collect(),
            items: layout.items.iter().filter_map(|place| fault(place, false)).collect(),
            traps: reach.traps(graph).into_iter().map(|(spot, area)| (spot.point, area)).collect(),
            puzzles: graph.map.puzzles(),
            graph: *graph,
        }
    }

    pub fn to_json(&self) -> Value {
        let (layout, at) = (&self.graph.map.layout, |point: Vec3| point.to_array().map(rounded));
        let list = |faults: &[Fault]| -> Value {
            faults
                .iter()
                .map(|it| json!({"class": it.place.class, "at": at(it.place.origin), "fault": it.cause}))
                .collect()
        };
        let traps = self.traps.iter().map(|&(place, area)| json!({"at": at(place), "area": area.round()}));
        let puzzles = self.puzzles.iter().map(|it| json!({"class": it.class, "at": at(it.at), "cause": it.cause}));
        let objectives = self.objectives.iter().map(|(it, is_reached)| {
            json!({"kind": it.kind.name(), "class": it.place.class, "at": at(it.place.origin), "reached": is_reached})
        });
        json!({
            "objectives": objectives.collect::<Value>(), "shortcomings": self.shortcomings,
            "spawns": layout.spawns.len(), "items": layout.items.len(),
            "unreachable_spawns": list(&self.spawns), "unreachable_items": list(&self.items),
            "no_way_out": traps.collect::<Value>(), "not_understood": puzzles.collect::<Value>(),
        })
    }

    /// Each kind of finding, with its colour in a picture and its places.
    pub fn marks(&self) -> [(&'static str, [u8; 3], Vec<Vec3>); 5] {
        let places = |faults: &[Fault]| faults.iter().map(|fault| fault.place.origin).collect();
        [
            ("spawn cut off", [255, 255, 255], places(&self.spawns)),
            ("item not reached", [255, 90, 200], places(&self.items)),
            (
                "objective not reached",
                [255, 40, 40],
                self.objectives.iter().filter(|(_, is_reached)| !is_reached).map(|(it, _)| it.place.origin).collect(),
            ),
            ("no way out", [255, 150, 0], self.traps.iter().map(|&(place, _)| place).collect()),
            ("not understood", [150, 150, 255], self.puzzles.iter().map(|puzzle| puzzle.at).collect()),
        ]
    }
}
