//! A course that `surefoot trial` sends several bots across.

use crate::{MapWriter, Point};

/// Goals are this far along the x axis from the middle, at the other end from where a bot spawns.
pub const COURSE_END: i32 = 1024;

/// What a course is there to measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Props,
    Landings,
    Steering,
    Crowds,
}

pub struct Crossing {
    pub name: &'static str,
    pub subject: Subject,
    pub map: MapWriter,
    pub bots: usize,
    /// The height of the floor at the far end. At the near end it is zero.
    pub far_height: i32,
    /// A bot that comes down on floor under this height has fallen.
    pub fall_line: i32,
    /// What the bots keep their eyes on.
    pub watched: Option<Point>,
    /// The text of the map's annotation file.
    pub annotations: &'static str,
}

impl Crossing {
    pub(crate) fn new(name: &'static str, subject: Subject, map: MapWriter) -> Self {
        Self { name, subject, map, bots: 6, far_height: 0, fall_line: -20, watched: None, annotations: "" }
    }
}

pub fn crossings() -> Vec<Crossing> {
    let props = crate::prop_courses().into_iter().map(|(name, map)| Crossing::new(name, Subject::Props, map));
    props.chain(crate::footing::courses()).collect()
}
