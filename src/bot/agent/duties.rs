//! What a bot is there for: its mode or its order, `verify`'s errands, and a team-mate's call.

use super::{Agent, Briefing, Contest, Duty, Mode, SUICIDE_SECONDS};
use crate::bot::actions::{GiveABoost, GoTo, Stay, Tour};
use crate::bot::behaviour::{BOOST_DISTANCE, Errand, Purpose, Start};
use crate::bot::locale::Locale;
use crate::movement::{Context, Goal};
use crate::nav::{BoostCall, Reach};

/// A bot that has failed on no trip for this long has found its way back to where play goes on, in seconds.
const MAROONED_SECONDS: f64 = 10.0;

impl Agent {
    pub(super) fn take_up_the_duty(&mut self, briefing: &Briefing, contest: Option<&Contest>) {
        let duty = self.order.unwrap_or(match briefing.mode {
            _ if briefing.inspection.is_some() => Duty::Verify,
            Mode::Play if contest.is_none() => Duty::Mode(Mode::Tour),
            mode => Duty::Mode(mode),
        });
        if self.mind.duty == Some(duty) {
            return;
        }
        self.break_off();
        self.mind.duty = Some(duty);
        self.knowledge.hud.hit_from = None;
        if contest.is_none() {
            // Out of play it does not look, so it would never see that they are gone.
            self.knowledge.hazards.forget();
        }
        self.mind.stack.push(match (duty, contest) {
            (_, Some(contest)) => {
                self.knowledge.begin_life(contest.senses.snapshot);
                (contest.first_action)()
            }
            (Duty::GoTo(point), _) => Start::new(GoTo(Goal::Point(point), Purpose::Order), "", "an ordered place", ""),
            (Duty::Mode(Mode::Tour), _) => Start::silent(Tour),
            (Duty::Verify, _) => Start::silent(Stay::OnTheMesh),
            _ => Start::silent(Stay::Anywhere),
        });
    }

    pub(super) fn answer_a_call_for_a_boost(&mut self, cx: &mut Context) {
        let (now, calls, stack) = (cx.now, &mut cx.planner.boost_calls, &mut self.mind.stack);
        calls.are_all_answered = self.mind.duty == Some(Duty::Verify);
        if calls.standing(now).next().is_none() {
            return;
        } else if let Some(boost) = stack.all().find::<GiveABoost>() {
            return calls.answer(boost.call.climber, now);
        }
        let is_free = self.mind.targeting.target.is_none() && !self.legs.is_mid_traversal();
        let own = calls.of(cx.index, now);
        let would_help = |call: &&BoostCall| match self.mind.duty {
            // Of two who each want one, the same one always gives way.
            _ if own.is_some_and(|own| own.is_answered(now) || call.climber >= own.climber) => false,
            // One who broke off an errand on a box would need another boost to finish it.
            Some(Duty::Verify) => own.is_some() || !stack.all().has::<GoTo>(),
            Some(Duty::Mode(Mode::Play)) => {
                self.mind.is_at_leisure
                    && self.knowledge.ally(call.climber).is_some()
                    && call.base.distance(cx.me.feet()) < BOOST_DISTANCE * 1.5
            }
            _ => false,
        };
        let call = calls.standing(now).filter(|call| is_free && !call.is_answered(now)).find(would_help).copied();
        if let Some(call) = call {
            calls.answer(call.climber, now);
            stack.push(Start::new(
                GiveABoost::new(call),
                "boosting",
                self.knowledge.name_of(call.climber),
                "it has asked",
            ));
        }
    }

    pub(super) fn inspect(&mut self, cx: &mut Context, briefing: &mut Briefing) {
        let mind = &mut self.mind;
        let is_busy = mind.stack.all().has::<GoTo>() || mind.stack.all().has::<GiveABoost>() || mind.ticks == 0;
        let is_idle = mind.duty == Some(Duty::Verify) && !is_busy && cx.now >= mind.dies_by;
        let Some(inspection) = briefing.inspection.as_mut().filter(|_| is_idle && !cx.me.is_airborne()) else { return };
        match cx.underfoot().map(|_| inspection.next_trip(cx, briefing.reach, mind.means)) {
            Some(Errand::Go(goal, purpose, what)) => mind.stack.push(Start::new(GoTo(goal, purpose), "", what, "")),
            Some(Errand::StartAfresh) => mind.dies_by = cx.now + SUICIDE_SECONDS,
            Some(Errand::Wait) | None => {}
        }
    }

    pub(super) fn note_the_end_of_a_trip(&mut self, cx: &Context, reach: &Reach) {
        let Some((goal, purpose, outcome)) = self.legs.ended.take() else { return };
        self.mind.stack.deliver(goal, outcome);
        if self.directions.goal.map(Goal::Point) == Some(goal) {
            self.directions.end_the_goal(outcome);
        }
        if outcome == Err("stuck") {
            self.mind.reflexes.put_off_the_search(cx.now);
        }
        if purpose == Purpose::Order && matches!(self.order, Some(Duty::GoTo(point)) if Goal::Point(point) == goal) {
            self.order = Some(Duty::Stay(outcome.err()));
        }
        // A leap or a flight may end on a ledge that no link leaves.
        if outcome.is_err() && self.mind.duty == Some(Duty::Mode(Mode::Play)) && Locale::of(cx).is_cut_off(reach) {
            self.mind.marooned_until = cx.now + MAROONED_SECONDS;
        }
    }
}
