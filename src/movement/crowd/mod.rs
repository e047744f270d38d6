//! Sharing the floor with other players.

mod avoidance;
mod blockage;
mod give_way;
mod lanes;
mod overlap;
mod queue;
mod single_file;
mod spacing;
mod waiting;
mod widths;

pub use avoidance::avoid_players;
pub use blockage::Blockage;
pub use lanes::keep_to_a_side;
pub use spacing::keep_distance;

#[derive(Default)]
pub struct Crowd {
    pub blockage: Blockage,
    pub give_way: give_way::GiveWay,
    pub overlap: overlap::Overlap,
    pub queue: queue::Queue,
    pub waiting_spot: waiting::WaitingSpot,
}
