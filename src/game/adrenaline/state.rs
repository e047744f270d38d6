//! The match: the screen and the map, which everyone knows, and a board for each side.

use super::board::Board;
use super::goals;
use super::job::{Job, POST_DISTANCE};
use super::screen::{FlagStatus, Mode, News, Phase, SIDES, Screen, begins_a_round};
use super::sites::Sites;
use crate::bot::behaviour::Situation;
use crate::bot::perception::FogOfWar;
use crate::bot::team::{Goal, assign};
use crate::game::{Match, MatchView};
use crate::nav::Graph;

/// How often the jobs are given out, if nothing has happened, in seconds.
const PLANNING_SECONDS: f64 = 0.5;
/// A bot that is said to have taken a control point is taken to be at one that is this near, in units.
const TAKING_DISTANCE: f32 = 200.0;

#[derive(Default)]
pub(crate) struct State {
    pub(super) screen: Screen,
    sites: Sites,
    boards: [Board; 2],
    next_plan: f64,
}

impl State {
    /// Whether spectators are players who wait for their turn.
    pub fn is_played_in_turns(&self) -> bool {
        matches!(self.screen.mode, Mode::Arena | Mode::LastStanding)
    }

    fn side_with_objectives(&self, player: usize) -> Option<usize> {
        self.screen.side_of(player).filter(|_| matches!(self.screen.mode, Mode::CaptureTheFlag | Mode::Domination))
    }

    /// Takes in what a bot has seen, for its own side alone, and gives it its goal.
    pub(super) fn confer(&mut self, bot: &mut Situation) -> Option<Goal<Job>> {
        let index = bot.here.index();
        let side = self.side_with_objectives(index)?;
        self.sites.learn(bot);
        self.boards[side].hear_from(bot, &self.screen);
        let (ours, theirs) = (self.screen.flags[side], self.screen.flags[1 - side]);
        bot.knowledge.quarry = ours.carrier;
        if theirs.carrier != Some(index) {
            return self.boards[side].assignments.iter().find(|it| it.player == index).map(|it| it.goal);
        }
        let home = self.sites.base(side)?.spot.point;
        let carry = Goal::new(Job::Carry, home, 0.0, "it scores at the base");
        Some(match (ours.status, self.boards[side].flags[side].fact) {
            (FlagStatus::Home, _) => carry,
            (FlagStatus::Dropped, Some(place)) if place.distance(bot.me.feet()) < place.distance(home) * 2.0 => {
                Goal::new(Job::Return, place, 0.0, "it cannot score without it").about(side)
            }
            _ if home.distance(bot.me.feet()) > POST_DISTANCE => carry,
            _ => Goal::new(Job::Defend, home, 0.0, "it cannot score until the team's flag is back"),
        })
    }

    /// Call when a bot has been where a goal is, or has found no way there. Whatever it did not find is not there.
    pub(super) fn note_a_visit(&mut self, player: usize, goal: &Goal<Job>, has_arrived: bool, now: f64) {
        let Some((side, target)) = self.side_with_objectives(player).zip(goal.target) else { return };
        match goal.job {
            Job::Return | Job::PickUp | Job::Chase if has_arrived => self.boards[side].flags[target].note(None, now),
            Job::Take if has_arrived => self.boards[side].note_holder(target, Some(side), now),
            _ => {}
        }
        self.next_plan = now;
    }

    fn take_in(&mut self, news: News, now: f64) {
        match news {
            News::Flag { side, was } => {
                let base = self.sites.base(side).map(|base| base.spot.point);
                self.boards.iter_mut().for_each(|board| board.note_the_icon(side, was, base, now));
            }
            // A point that is built into a map has no name.
            News::Point { place: "", .. } => {}
            News::Point { place, taker } => {
                taker.into_iter().for_each(|(side, player)| self.learn_the_name(place, side, player, now));
                let Some(point) = self.sites.points().find(|point| point.name.as_deref() == Some(place)) else {
                    return;
                };
                let holder = taker.map(|(side, _)| side);
                self.boards.iter_mut().for_each(|board| board.note_holder(point.site.index, holder, now));
            }
        }
        self.next_plan = now;
    }

    /// The names of a map's places are no secret, but a bot must be told which is which.
    fn learn_the_name(&mut self, place: &str, side: usize, player: &str, now: f64) {
        let Some(taker) = self.boards[side].living(now).find(|member| member.name == player) else { return };
        let near = self.sites.all.iter_mut().map(|it| (it.spot.point.distance(taker.spot.point), it));
        let nearest = near.filter(|(gap, _)| *gap < TAKING_DISTANCE).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.into_iter().for_each(|(_, point)| point.name = Some(place.into()));
    }

    fn plan(&mut self, graph: &Graph, now: f64) {
        self.next_plan = now + PLANNING_SECONDS;
        for (side, board) in self.boards.iter_mut().enumerate() {
            let (goals, screen, sites) =
                (goals::of_a_side(side, &self.screen, &self.sites, board, now), &self.screen, &self.sites);
            let own = || board.living(now).filter(|member| screen.side_of(member.index) == Some(side));
            let candidates = |goal: Goal<Job>| {
                // An escort is wanted where the carrier is.
                let place = board.flags[1 - side].fact.filter(|_| goal.job == Job::Escort).unwrap_or(goal.place);
                own().map(move |member| (member.index, 0.0, sites.seconds(member.spot, place, graph.speed)))
            };
            board.assignments = assign(&goals, &board.assignments, candidates);
        }
    }

    fn describe(&self, side: usize) -> String {
        let assignments = &self.boards[side].assignments;
        let mut jobs: Vec<_> = assignments.iter().map(|it| it.goal.job.words()).collect();
        jobs.sort_unstable();
        let jobs = jobs.chunk_by(PartialEq::eq).map(|alike| format!("; {} {} {}", alike.len(), alike[0].0, alike[0].1));
        let flag = match self.screen.flags[side].status {
            _ if self.screen.mode != Mode::CaptureTheFlag => "",
            FlagStatus::Home => ", flag at home",
            FlagStatus::Carried => ", flag stolen",
            FlagStatus::Dropped => ", flag dropped",
        };
        format!("{}: score {}{flag}{}", SIDES[side], self.screen.scores[side], jobs.collect::<String>())
    }
}

impl Match for State {
    fn notice(&mut self, view: MatchView) {
        match view {
            MatchView::NewMesh(_) => (self.sites, self.boards) = Default::default(),
            MatchView::Message { to, name, fields, now } => {
                if begins_a_round(name, fields) {
                    self.boards = Default::default();
                }
                self.screen.read(to, name, fields).into_iter().for_each(|news| self.take_in(news, now));
            }
            MatchView::Tick { now, graph, .. } if !self.sites.all.is_empty() => {
                self.sites.measure_one(graph);
                if now >= self.next_plan {
                    self.plan(graph, now);
                }
            }
            MatchView::Tick { .. } => {}
        }
    }

    fn plans(&self) -> Vec<String> {
        let phase = match self.screen.phase {
            Phase::Open | Phase::Playing => "",
            Phase::Countdown => ", counting down",
            Phase::Over(_) => ", between rounds",
        };
        let mut lines = vec![format!("Adrenaline Gamer: {}{phase}", self.screen.mode.name())];
        match self.screen.mode {
            Mode::CaptureTheFlag if self.sites.base(0).and(self.sites.base(1)).is_none() => {
                lines.push("Bots know of no base for one flag or both, so they play team deathmatch.".into());
            }
            Mode::Domination if self.sites.points().next().is_none() => {
                lines.push("Bots know of no control point, so they play team deathmatch.".into());
            }
            Mode::CaptureTheFlag | Mode::Domination => lines.extend([0, 1].map(|side| self.describe(side))),
            _ => {}
        }
        lines
    }

    fn fog(&self) -> Option<FogOfWar> {
        None
    }

    fn outcome(&self) -> Option<Option<&'static str>> {
        let Phase::Over(winner) = self.screen.phase else { return None };
        Some(winner.map(|side| SIDES[side]))
    }
}
