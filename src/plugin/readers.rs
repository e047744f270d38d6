//! For the fuzzer: the readers that otherwise only the running plugin calls.

use super::{chat, regulars};
use crate::bot::Skills;
use crate::game::Game;
use crate::text::{Sheet, TextError, TextFile};

pub fn faults_of_the_regulars(file: &TextFile) -> Vec<TextError> {
    regulars::read(file, &mut Sheet::default(), &Skills::default(), &Game::has_the_weapon).1
}

pub fn faults_of_the_chat(file: &TextFile) -> Vec<TextError> {
    chat::Lines::read(file).1
}
