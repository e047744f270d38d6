//! Which task a bot takes, from its side's part on this map and the state of the round.

use super::super::atlas::Kind;
use super::super::board::{Bomb, Plan};
use super::super::side::Side;
use super::super::state::Brief;
use super::bomb::{defusing_seconds, has_the_bomb};
use super::memory::Memory;
use super::rescue::unattended;
use super::task::{Task, Work};
use crate::bot::actions::in_slot;
use crate::bot::behaviour::Situation;
use crate::map::ObjectiveKind;
use crate::nav::Spot;
use glam::Vec3;

/// A lane's `via` is passed from this near, in units.
const VIA_RADIUS: f32 = 220.0;
/// The bomb's blast does little harm from this far off, in units.
const SAFE_DISTANCE: f32 = 1600.0;
/// The terrorists leave the bomb when this much of its fuse is left, in seconds.
const LEAVING_SECONDS: f32 = 8.0;
/// Whoever is first this near to the bomb defuses it, and the others guard. In units.
const CLAIM_RADIUS: f32 = 260.0;
/// One who is this near to the hostages' place goes for them, in seconds.
const RESCUE_SECONDS: f32 = 3.0;
/// The VIP lets its escort get ahead for this long, in seconds.
const HEAD_START_SECONDS: f64 = 2.0;
/// With less than this to spare on the clock, attackers take the shortest way, in seconds.
const HURRY_SECONDS: f32 = 30.0;
/// An enemy is hunted for this long after anyone has seen or heard it, in seconds.
const TRAIL_SECONDS: f64 = 12.0;

pub(super) struct Choice<'a, 'b, 'c> {
    pub bot: &'a mut Situation<'b>,
    pub brief: &'a mut Brief<'c>,
    pub memory: &'a mut Memory,
    /// On the baked mesh.
    pub from: Spot,
    pub in_hand: Option<Task>,
}

impl Choice<'_, '_, '_> {
    pub fn task(&mut self) -> Task {
        let (atlas, side) = (self.brief.atlas, self.brief.side);
        let task = match (self.brief.fuse_left(self.bot.now), side) {
            (Some(left), Side::Terrorists) => self.guard_the_bomb(left),
            (Some(left), Side::CounterTerrorists) => self.retake(left),
            (None, _) => self.find_a_gun().or_else(|| match (atlas.aim_of(side), atlas.aim_of(side.other())) {
                (Some(aim), _) => self.attack(aim),
                (None, aim) => self.defend(aim?),
            }),
        };
        let is_open =
            |task: &Task| task.work.place().is_none_or(|place| !self.memory.has_failed_at(place, self.bot.now));
        task.filter(is_open).unwrap_or_else(|| self.hunt())
    }

    fn point(&self, place: usize) -> Vec3 {
        self.brief.atlas.places[place].point()
    }

    /// Its place on the scoreboard, among the living or among all.
    fn rank(&self) -> usize {
        self.brief.round.members(self.brief.side).take_while(|&other| other != self.bot.here.index()).count()
    }

    /// On a map where the guns lie on the floor.
    fn find_a_gun(&self) -> Option<Task> {
        const MAX_TRIES: usize = 3;
        const FURTHEST: f32 = 1200.0;
        let armouries = self.brief.atlas.armouries.iter().copied();
        if in_slot(self.bot, 1).is_some()
            || armouries.clone().filter(|&it| self.memory.has_visited(it)).count() >= MAX_TRIES
        {
            return None;
        }
        let near =
            armouries.filter(|&it| it.distance(self.from.point) < FURTHEST && self.memory.is_new(it, self.bot.now));
        let place = near.min_by_key(|it| it.distance(self.from.point) as u32)?;
        Some(Work::Go(place).told_as("collecting", "a gun", "it has none"))
    }

    /// The side's plan, which its first bot to think draws.
    fn plan(&mut self, places: impl Iterator<Item = usize> + Clone) -> Option<Plan> {
        let (brief, random) = (&mut *self.brief, &mut self.bot.random);
        if brief.board.plan.is_none_or(|plan| !places.clone().any(|place| place == plan.place)) {
            let place = places.clone().nth(random.usize(..places.count().max(1)))?;
            let lanes = brief.atlas.places[place].lanes[brief.side as usize].len();
            brief.board.plan = Some(Plan { place, lane: random.usize(..lanes.max(1)) });
        }
        brief.board.plan
    }

    fn is_pressed_for_time(&self, place: usize) -> bool {
        (self.brief.round.ends_at - self.bot.now) as f32 - self.brief.atlas.seconds(self.from, place) < HURRY_SECONDS
    }

    /// The point that keeps the bot to the plan's lane, until it has passed that.
    fn via(&mut self, plan: Plan) -> Option<Vec3> {
        let lanes = &self.brief.atlas.places[plan.place].lanes[self.brief.side as usize];
        let via = lanes.get(plan.lane)?.via.filter(|_| !self.is_pressed_for_time(plan.place))?.point;
        if via.distance(self.from.point) < VIA_RADIUS
            || self.brief.atlas.seconds(self.from, plan.place) < RESCUE_SECONDS
        {
            self.memory.note_visit(via);
        }
        self.memory.is_new(via, self.bot.now).then_some(via)
    }

    fn hold(&self, place: usize, number: usize, reason: &'static str) -> Task {
        let (place, now) = (&self.brief.atlas.places[place], self.bot.now);
        let posts = &place.posts[self.brief.side as usize];
        let mut in_turn = posts.iter().cycle().skip(number).take(posts.len());
        let post = in_turn.find(|post| !self.memory.has_failed_at(post.at, now));
        post.map_or(Work::Guard(place.point()), |&post| Work::Hold(post)).told_as("holding", place.name(), reason)
    }

    fn attack(&mut self, aim: ObjectiveKind) -> Option<Task> {
        let (atlas, own, now) = (self.brief.atlas, self.bot.here.index(), self.bot.now);
        if aim == ObjectiveKind::Hostage {
            return self.rescue();
        }
        if let Bomb::Dropped(place) = self.brief.board.bomb {
            return self.fetch_the_bomb(place);
        }
        let mut plan = self.plan(atlas.with(aim))?;
        let key_player = self.brief.round.key_player(self.brief.side);
        let is_the_key = has_the_bomb(self.bot) || key_player == Some(own);
        if is_the_key
            && (self.is_pressed_for_time(plan.place)
                || atlas.places[plan.place].spots.iter().all(|it| self.memory.has_failed_at(it.point, now)))
        {
            let open = atlas.with(aim).filter(|&place| !self.memory.has_failed_at(self.point(place), now));
            plan = Plan { place: atlas.nearest(self.from, open)?, lane: 0 };
            self.brief.board.plan = Some(plan);
        }
        let (via, place) = (self.via(plan), &atlas.places[plan.place]);
        let mut spots = place.spots.iter().map(|spot| spot.point);
        let is_waiting = self.brief.board.set_out_at.is_some_and(|then| now - then < HEAD_START_SECONDS)
            && !self.bot.knowledge.allies.is_empty();
        Some(match (aim, via) {
            (ObjectiveKind::SafetyZone, _) if is_the_key && is_waiting => {
                Work::Wait.told_as("waiting", "", "its escort goes first")
            }
            (ObjectiveKind::SafetyZone, _) if is_the_key => Work::Run(
                via.or_else(|| spots.find(|&it| self.memory.is_new(it, now)))?,
            )
            .told_as("escaping", "", "it is the VIP"),
            (ObjectiveKind::SafetyZone, _) if self.memory.is_new(place.point(), now) => Work::Escort(
                key_player?,
                via.unwrap_or(place.point()),
            )
            .told_as("escorting", "the VIP", "it must get out"),
            (_, Some(via)) => Work::Go(via).told_as("advancing on", place.name(), "that is the plan"),
            (ObjectiveKind::EscapeZone, _) => {
                Work::Go(spots.find(|&it| self.memory.is_new(it, now))?).told_as("escaping", "", "that wins the round")
            }
            (ObjectiveKind::BombSite, _) if is_the_key => Work::Plant(
                spots.find(|&it| !self.memory.has_failed_at(it, now))?,
            )
            .told_as("planting", "the bomb", "it has it"),
            _ if atlas.seconds(self.from, plan.place) > 1.5 && self.memory.is_new(place.point(), now) => {
                Work::Go(place.point()).told_as("advancing on", place.name(), "that is the plan")
            }
            _ => {
                self.memory.note_visit(place.point());
                self.hold(plan.place, self.rank(), "its team has taken it")
            }
        })
    }

    /// The nearest goes for it, and the others go along.
    fn fetch_the_bomb(&mut self, place: Vec3) -> Option<Task> {
        let (floor, distance) = (self.bot.here.floor_under(place)?.point, self.from.point.distance(place));
        let is_nearest = self.bot.knowledge.allies_within(place, distance.min(CLAIM_RADIUS)) == 0;
        // It may have slid from where the radar shows it.
        let seen = super::bomb::bomb_id(self.bot)
            .and_then(|id| self.bot.knowledge.objects.of_kind(crate::world::ObjectKind::Weapon(id)).next());
        let floor =
            seen.and_then(|seen| self.bot.here.floor_under(seen.object.origin)).map_or(floor, |spot| spot.point);
        Some(match is_nearest {
            true => Work::Go(floor).told_as("fetching", "the bomb", "it has been dropped"),
            false => Work::Guard(floor).told_as("guarding", "the bomb", "another fetches it"),
        })
    }

    fn rescue(&mut self) -> Option<Task> {
        let (atlas, own, now) = (self.brief.atlas, self.bot.here.index(), self.bot.now);
        let rescue = Work::Rescue.told_as("rescuing", "hostages", "nobody else is");
        if self.in_hand == Some(rescue) {
            return self.in_hand;
        }
        let free: smallvec::SmallVec<[Vec3; 8]> = unattended(self.brief, own, now).map(|(_, place)| place).collect();
        if free.is_empty() || now < self.memory.next_rescue {
            let leader =
                self.brief.board.hostages.values().find_map(|hostage| hostage.leader.filter(|&it| it != own))?;
            let zone = atlas.nearest(self.from, atlas.with(ObjectiveKind::RescueZone))?;
            return Some(match self.memory.has_visited(self.point(zone)) {
                true => self.hold(zone, self.rank(), "hostages are on their way"),
                false => Work::Escort(leader, self.point(zone)).told_as("escorting", "hostages", "another leads them"),
            });
        }
        let has_hostages =
            |&place: &usize| free.iter().any(|it| it.distance(atlas.places[place].point()) < CLAIM_RADIUS * 2.0);
        let Some(plan) = self.plan(atlas.with(ObjectiveKind::Hostage).filter(has_hostages)) else {
            return Some(rescue);
        };
        let place = self.via(plan).unwrap_or(self.point(plan.place));
        let is_near = atlas
            .with(ObjectiveKind::Hostage)
            .filter(has_hostages)
            .any(|it| atlas.seconds(self.from, it) < RESCUE_SECONDS);
        let advance = Work::Go(place).told_as("advancing on", "the hostages", "that is the plan");
        Some(if is_near || !self.memory.is_new(place, now) { rescue } else { advance })
    }

    fn defend(&mut self, aim: ObjectiveKind) -> Option<Task> {
        if let Bomb::Dropped(place) = self.brief.board.bomb {
            return Some(Work::Guard(self.bot.here.floor_under(place)?.point).told_as(
                "guarding",
                "the bomb",
                "it has been dropped",
            ));
        }
        let (places, rank) = (self.brief.atlas.with(aim), self.rank());
        let count = places.clone().count();
        let own = places.clone().nth(rank % count.max(1))?;
        Some(match self.brief.board.alarm.filter(|&alarm| alarm != own) {
            Some(place) => self.hold(
                place,
                rank / count + self.brief.round.members(self.brief.side).count().div_ceil(count),
                "the enemy is there",
            ),
            None => self.hold(own, rank / count, "the enemy must come there"),
        })
    }

    fn flee(&mut self, bomb: Vec3) -> Option<Task> {
        let (atlas, words) = (self.brief.atlas, ["fleeing", "the bomb", "it is about to go off"]);
        self.memory.is_fleeing = true;
        if self.from.point.distance(bomb) > SAFE_DISTANCE {
            return Some(Task { work: Work::Wait, words });
        }
        let far = (0..atlas.places.len()).filter(|&place| self.point(place).distance(bomb) > SAFE_DISTANCE);
        let furthest = || (0..atlas.places.len()).max_by_key(|&place| self.point(place).distance(bomb) as u32);
        let place = self.point(atlas.nearest(self.from, far).or_else(furthest)?);
        let work = if self.memory.is_new(place, self.bot.now) || self.from.point.distance(place) > VIA_RADIUS {
            Work::Run(place)
        } else {
            Work::Wait
        };
        Some(self.in_hand.filter(|task| task.words == words).unwrap_or(Task { work, words }))
    }

    fn site_of(&self, bomb: Vec3) -> Option<usize> {
        let gap = |&site: &usize| ((self.point(site) - bomb) * Vec3::new(1.0, 1.0, 3.0)).length() as u32;
        self.brief.atlas.with(ObjectiveKind::BombSite).min_by_key(gap)
    }

    fn guard_the_bomb(&mut self, left: f32) -> Option<Task> {
        let Bomb::Found(bomb) = self.brief.board.bomb else { return None };
        let is_unopposed =
            self.brief.round.is_over || self.brief.round.living(self.brief.side.other()).next().is_none();
        if left < LEAVING_SECONDS || is_unopposed {
            return self.flee(bomb);
        }
        let (site, scene) = (self.site_of(bomb)?, self.bot.here.scene);
        let posts = self.brief.atlas.places[site].posts[self.brief.side as usize].iter();
        let sees_it = |at: Vec3| scene.has_line_of_fire(at + Vec3::Z * 53.0, bomb + Vec3::Z * 16.0);
        if let Some(kept) = self.in_hand.filter(|task| task.words[1] == "the planted bomb") {
            return Some(kept);
        }
        let posts: Vec<_> =
            posts.filter(|post| sees_it(post.at) && !self.memory.has_failed_at(post.at, self.bot.now)).collect();
        let rank = self.brief.round.living(self.brief.side).take_while(|&other| other != self.bot.here.index()).count();
        let work =
            posts.get(rank).map_or(Work::Guard(self.bot.here.floor_under(bomb)?.point), |&&post| Work::Hold(post));
        Some(work.told_as("guarding", "the planted bomb", "it must not be defused"))
    }

    fn retake(&mut self, left: f32) -> Option<Task> {
        let (atlas, own, now) = (self.brief.atlas, self.bot.here.index(), self.bot.now);
        let (Bomb::Heard(bomb, _) | Bomb::Found(bomb)) = self.brief.board.bomb else { return self.search() };
        let site = self.site_of(bomb)?;
        let is_near = self.from.point.distance(bomb) < CLAIM_RADIUS;
        // The way is reckoned at the speed of the heaviest gun.
        let way = if is_near { 0.0 } else { atlas.seconds(self.from, site) * 0.7 };
        let is_too_late = self.brief.display.bar(now).is_none() && left < way + defusing_seconds(self.brief.display);
        let defuser = self
            .brief
            .board
            .at_the_bomb
            .filter(|&it| it != own && self.brief.round.living(self.brief.side).any(|other| other == it));
        if self.memory.is_fleeing || is_too_late && (defuser.is_none() || !is_near) {
            self.brief.board.at_the_bomb.take_if(|it| *it == own);
            return self.flee(bomb);
        }
        let floor = self.bot.here.floor_under(bomb).map_or(self.point(site), |spot| spot.point);
        Some(match (self.brief.board.bomb, defuser) {
            (Bomb::Found(_), Some(_)) => Work::Guard(floor).told_as("guarding", "the bomb", "another defuses it"),
            (Bomb::Found(_), None) => {
                self.brief.board.at_the_bomb = is_near.then_some(own);
                Work::Defuse(bomb).told_as("defusing", "the bomb", "it has been found")
            }
            _ => {
                let places = [self.point(site), floor]
                    .into_iter()
                    .skip(usize::from(bomb.distance(self.from.point) < CLAIM_RADIUS * 2.0));
                let work =
                    places.into_iter().find(|&it| self.memory.is_new(it, now)).map_or(Work::Guard(floor), Work::Go);
                work.told_as("searching for", "the bomb", "it has been heard")
            }
        })
    }

    /// At the site where the enemy was, or else at the nearest where the bomb may be.
    fn search(&mut self) -> Option<Task> {
        let (atlas, board) = (self.brief.atlas, &mut *self.brief.board);
        if atlas.with(ObjectiveKind::BombSite).all(|site| board.cleared.contains(&site)) {
            board.cleared.clear();
        }
        let open = atlas.with(ObjectiveKind::BombSite).filter(|site| !board.cleared.contains(site));
        let nearest = atlas.nearest(self.from, open.clone())?;
        let site = board
            .alarm
            .filter(|alarm| atlas.seconds(self.from, nearest) > RESCUE_SECONDS && open.clone().any(|it| it == *alarm))
            .unwrap_or(nearest);
        let place = atlas.places[site].point();
        let work = if self.from.point.distance(place) < VIA_RADIUS / 2.0 { Work::Wait } else { Work::Go(place) };
        Some(work.told_as("searching for", "the bomb", "it has been planted"))
    }

    fn hunt(&mut self) -> Task {
        let (now, feet, side) = (self.bot.now, self.from.point, self.brief.side);
        let contacts = self.brief.board.fresh_contacts(TRAIL_SECONDS, now).map(|contact| contact.place);
        let trail =
            contacts.min_by_key(|place| place.distance(feet) as u32).and_then(|place| self.bot.here.floor_under(place));
        if let Some(trail) = trail.filter(|it| self.memory.is_new(it.point, now) && self.bot.reach.has_way_out(it.poly))
        {
            return Work::Go(trail.point).told_as("hunting", "an enemy", "it was seen or heard");
        }
        let roam = Work::Roam.told_as("hunting", "", "nothing else is to be done");
        let spawns =
            self.brief.atlas.all(Kind::Spawn(side.other())).filter(|_| self.brief.atlas.aim_of(side).is_none());
        let Some(plan) = self.plan(spawns).filter(|plan| self.memory.is_new(self.point(plan.place), now)) else {
            return roam;
        };
        Work::Go(self.via(plan).unwrap_or(self.point(plan.place))).told_as(
            "advancing on",
            "the enemy's spawn",
            "that is the plan",
        )
    }
}
