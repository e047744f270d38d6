//! Seeded property tests of every target, and inputs built to be as costly as their size allows.

mod limits;
mod properties;
