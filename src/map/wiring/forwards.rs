//! From a control on to all that it fires, through relays and managers.

use super::index::{Wiring, fired_by};
use crate::map::Entity;

/// A timeline ends after this many events, or this many seconds. Some wiring is a loop.
const MAX_EVENTS: usize = 256;
const MAX_SECONDS: f32 = 600.0;

impl<'a> Wiring<'a> {
    /// Each entity that is fired when `control` is, with how many seconds later. The earliest is first.
    pub fn timeline(&self, control: &'a Entity) -> Vec<(f32, &'a Entity)> {
        let (mut events, mut open) = (Vec::new(), vec![(0.0, control)]);
        while let Some((time, from)) = open.pop() {
            for (name, delay) in fired_by(from).into_iter().take_while(|_| self.may_step()) {
                let time = time + delay.max(0.0);
                let room = if time <= MAX_SECONDS { MAX_EVENTS - events.len() } else { 0 };
                for &fired in self.all_named(name).iter().take(room).take_while(|_| self.may_step()) {
                    events.push((time, fired));
                    let passes_it_on = matches!(fired.class(), "trigger_relay" | "multi_manager" | "multisource");
                    open.extend(passes_it_on.then_some((time, fired)));
                }
            }
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        events
    }

    /// For how long the control with this model releases a master, unless it is for good.
    pub fn seconds_released(&self, master: &str, model: usize) -> Option<f32> {
        const TOGGLES: u32 = 32;
        let control = self.with_model(model)?;
        if control.class().ends_with("button") && control.text("target") == master {
            return Some(control.number_or("wait", 1.0)).filter(|&wait| wait > 0.0 && !control.has_flag(TOGGLES));
        }
        let mut firings = self.timeline(control).into_iter().filter(|(_, fired)| fired.text("targetname") == master);
        let (on, off) = firings.next().zip(firings.next())?;
        Some(off.0 - on.0)
    }
}
