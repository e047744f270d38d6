//! Doors, buttons, breakables and lifts on the path.

mod barrier;
mod boarding;
mod errands;
mod in_link;
mod wait;

pub use barrier::check_barriers;
pub use boarding::{board, starter_of};
pub use in_link::{open_the_link, shutter_of};

#[derive(Default)]
pub struct Movers {
    pub wait: wait::MoverWait,
    pub errands: errands::Errands,
    pub lift_place: Option<crate::movement::situation::LiftPlace>,
}

impl Movers {
    pub fn is_aboard_a_lift(&self) -> bool {
        self.lift_place.is_some_and(|place| place.aboard_since.is_some())
    }
}
