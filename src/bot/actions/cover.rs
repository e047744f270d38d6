//! Getting out of an enemy's sight, and shooting at one who has got out of the bot's.

use crate::bot::behaviour::{Action, Fire, Mark, Move, Priority, Situation, Transition};
use crate::bot::catalogue::FireKind;
use crate::map::Hull;
use crate::movement::compass;
use glam::Vec3;

/// How far a bot runs for cover, nearest first, in units.
const RUNS: [f32; 3] = [80.0, 160.0, 260.0];
const BODY_HALF_WIDTH: f32 = 20.0;
const ARRIVAL_RADIUS: f32 = 16.0;
const LONGEST_STAY_SECONDS: f64 = 5.0;
/// A sign of an enemy is shot at while it is this fresh, in seconds. A sound must be this near too, in units.
const FRESH_SECONDS: f64 = 0.6;
const EXACT_HEARING: f32 = 350.0;

/// Runs straight to a place that an enemy cannot see, and stays while it has cause to.
pub(crate) struct TakeCover {
    place: Vec3,
    has_cause: fn(&Situation) -> bool,
    until: f64,
}

impl TakeCover {
    /// `None` if there is no cover near. `threat` is where the enemy's eyes are.
    pub fn from(bot: &Situation, threat: Vec3, has_cause: fn(&Situation) -> bool) -> Option<Self> {
        let (here, start) = (&bot.here, bot.here.underfoot()?);
        let (eyes, across) =
            (here.me.eyes() - here.me.feet(), (threat - start.point).cross(Vec3::Z).normalize_or_zero());
        let is_hidden = |feet: &Vec3| {
            [-1.0, 1.0]
                .iter()
                .all(|side| !here.scene.has_line_of_fire(threat, *feet + eyes + across * side * BODY_HALF_WIDTH))
        };
        let ends = RUNS.into_iter().flat_map(|run| compass().map(move |way| start.point.truncate() + way * run));
        let mut places = ends.map(|end| here.graph.mesh.walk(start, end).0.point).filter(is_hidden);
        let place = places.find(|&place| super::leads_straight_to(here, place))?;
        Some(Self { place, has_cause, until: bot.now + LONGEST_STAY_SECONDS })
    }
}

impl Action for TakeCover {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let is_there = bot.me.feet().truncate().distance(self.place.truncate()) < ARRIVAL_RADIUS;
        if bot.navigator.is_blocked() {
            self.place = bot.me.feet();
        }
        bot.requests.go(Priority::Task, if is_there { Move::Hold } else { Move::Towards(self.place) });
        bot.requests.is_stationed = true;
        if (self.has_cause)(bot) && bot.now < self.until {
            Transition::Continue
        } else {
            Transition::Done("it is ready")
        }
    }
}

/// Asks to fire at where an enemy has just been seen or heard, if the gun passes what is in between. False if not.
pub(crate) fn shoot_through_cover(bot: &mut Situation) -> bool {
    let (eyes, now, scene, hud) = (bot.me.eyes(), bot.now, bot.here.scene, &bot.knowledge.hud);
    let gun = bot.targeting.weapon.filter(|gun| gun.fire.kind == FireKind::Bullet && gun.fire.pierces > 0.0);
    let lead = bot.targeting.lead.filter(|lead| {
        lead.enemy != 0
            && now - lead.time < FRESH_SECONDS
            && (lead.heard.is_none() || lead.place.distance(eyes) < EXACT_HEARING)
    });
    let Some((gun, lead)) = gun.zip(lead) else { return false };
    let point = lead.place + lead.velocity.with_z(0.0) * (now - lead.time) as f32 + Vec3::Z * 12.0;
    let (near, far) = (scene.trace(Hull::Point, eyes, point), scene.trace(Hull::Point, point, eyes));
    let is_thin = !near.is_clear() && !far.start_solid && near.end.distance(far.end) < gun.fire.pierces;
    // The rest of the clip is kept for the enemy's coming out. A sound is worth only a burst.
    let kept = |clip: u32| if lead.heard.is_some() { clip * 5 / 6 } else { clip / 2 };
    let has_rounds =
        hud.with_id(gun.id).is_some_and(|it| it.clip > Some(kept(bot.catalogue.class_or_unknown(&it.class).clip)));
    if is_thin && has_rounds {
        bot.requests.fire(Priority::Task, Fire::At(Some(gun), Mark::Point(point, BODY_HALF_WIDTH)));
    }
    is_thin && has_rounds
}
