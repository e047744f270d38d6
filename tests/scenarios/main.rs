//! The tests, in one program so that they link once. Most run the built plugin in the headless host.

mod abi;
mod annotations;
mod arena;
mod bake;
mod commands;
mod courses;
mod crowds;
mod damaged_files;
mod disorder;
mod fairness;
mod footing;
mod lifecycle;
mod listen_server;
mod manual;
mod mods;
mod movement;
mod numbers;
mod play;
mod props;
mod rebuilt_tiles;
mod routes;
mod strangers;
mod support;
mod tiles;
mod trajectories;
