//! The tests, in one program so that they link once. Most run the built plugin in the headless host.

mod abi;
mod annotations;
mod bake;
mod commands;
mod courses;
mod crowds;
mod damaged_files;
mod footing;
mod lifecycle;
mod manual;
mod movement;
mod props;
mod routes;
mod support;
mod tiles;
mod trajectories;
