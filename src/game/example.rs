//! King of the hill: whoever is alone on the map's first spawn point scores.

use super::{Definition, Match, MatchView, deathmatch};
use crate::bot::actions::{Fight, Guard};
use crate::bot::behaviour::{Above, Action, Situation, Start, Transition};
use crate::bot::perception::FogOfWar;
use glam::Vec3;

/// It is joined as Half-Life is, and has its weapons.
pub(super) const DEFINITION: Definition = Definition {
    cvar: Some(c"mp_hill"),
    chart: |graphs| {
        let hill = graphs.first().and_then(|graph| graph.spot_of(graph.map.layout.spawns.first()?));
        Box::new(Hill(hill.map(|spot| spot.point)))
    },
    new_match: || Box::new(Hill(None)),
    first_action: || Start::silent(King),
    ..deathmatch::DEFINITION
};

struct Hill(Option<Vec3>);

impl Match for Hill {
    fn notice(&mut self, view: MatchView) {
        if let MatchView::NewMesh(chart) = view
            && let Ok(hill) = chart.downcast()
        {
            *self = *hill;
        }
    }

    fn plans(&self) -> Vec<String> {
        self.0.iter().map(|hill| format!("everyone: to hold {hill:.0}")).collect()
    }

    fn fog(&self) -> Option<FogOfWar> {
        None
    }
}

struct King;

impl Action for King {
    fn review(&mut self, bot: &mut Situation, above: Above) -> Transition {
        let hill = bot.with_match(|_, hill: &mut Hill| hill.0).flatten();
        match (bot.target(), hill) {
            (Some((enemy, _)), _) if !above.has::<Fight>() => {
                let name = bot.knowledge.name_of(enemy);
                Transition::SuspendFor(Start::new(Fight::new(enemy, None), "fighting", name, "is in sight"))
            }
            (None, _) if above.has::<Fight>() => Transition::Done("it is out of sight"),
            (None, Some(hill)) if !above.has::<Guard>() => {
                Transition::ChangeTo(Start::new(Guard::new(hill), "guarding", "the hill", "it scores"))
            }
            _ => Transition::Continue,
        }
    }

    fn assist(&mut self, bot: &mut Situation, _: Above) {
        bot.shoot_at_the_target();
    }
}
