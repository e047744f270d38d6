//! The tests, in one program so that they link once. Most run the built plugin in the headless host.

mod abi;
mod annotations;
mod arena;
mod bake;
mod commands;
mod courses;
mod crowds;
mod damaged_files;
mod fairness;
mod footing;
mod lifecycle;
mod manual;
mod mods;
mod movement;
mod numbers;
mod play;
mod props;
mod routes;
mod support;
mod tiles;
mod trajectories;
