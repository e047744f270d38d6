//! Writes maps that the real engines load, from brushes and entities.
//!
//! A map has all four collision hulls and nothing to look at: it is for servers and bots.

mod brush;
mod courses;
mod crossing;
mod demo;
mod depot;
mod footing;
mod furnish;
mod gym;
mod lumps;
mod props;
mod tree;
mod writer;

pub use brush::{Brush, Fill};
pub use courses::{Course, course, courses};
pub use crossing::{COURSE_END, Crossing, Subject, crossings};
pub use demo::demo;
pub use depot::depot;
pub use furnish::with_pushables;
pub use gym::gym;
pub use props::{CRATE, Pushable, prop_courses};
pub use writer::MapWriter;

/// Maps are built on whole units.
pub type Point = [i32; 3];

/// Every map that has a name.
pub fn all() -> Vec<(&'static str, MapWriter)> {
    let courses = courses().into_iter().map(|course| (course.name, course.map));
    [("demo", demo()), ("gym", gym())]
        .into_iter()
        .chain(courses)
        .chain(crossings().into_iter().map(|course| (course.name, course.map)))
        .collect()
}
