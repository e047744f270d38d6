//! Every target takes its seeds, and survives a fixed series of changes to them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;
use surefoot_fuzz::{Depth, TARGETS, Target};

const CASES: u32 = 600;

#[derive(Debug, Clone)]
enum Change {
    Overwrite(Vec<u8>),
    Insert(Vec<u8>),
    Remove(usize),
    /// Of the next number in a text.
    ReplaceNumber(&'static str),
}

fn changes(target: &Target) -> impl Strategy<Value = Vec<(Index, Change)>> + use<> {
    let extremes = [0.0, -1.0, 1e-40, 65_536.0, f32::MAX, f32::NAN].map(f32::to_le_bytes).map(Vec::from).to_vec();
    let numbers = vec!["0", "-1", "1e-40", "999999", "1e38", "nan"];
    let change = prop_oneof![
        4 => any::<u8>().prop_map(|byte| Change::Overwrite(vec![byte])),
        2 => select(extremes).prop_map(Change::Overwrite),
        4 => select(numbers).prop_map(Change::ReplaceNumber),
        1 => select(target.words).prop_map(|word| Change::Insert(word.into())),
        1 => (1..64_usize).prop_map(Change::Remove),
    ];
    prop::collection::vec((any::<Index>(), change), 1..4)
}

fn apply(input: &mut Vec<u8>, (at, change): (Index, Change)) {
    let at = at.index(input.len() + 1);
    let (start, length, bytes) = match change {
        Change::Overwrite(bytes) => (at, bytes.len(), bytes),
        Change::Insert(bytes) => (at, 0, bytes),
        Change::Remove(length) => (at, length, Vec::new()),
        Change::ReplaceNumber(number) => {
            let start = at + input[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            (start, input[start..].iter().take_while(|byte| b"0123456789.".contains(byte)).count(), number.into())
        }
    };
    input.splice(start..input.len().min(start + length), bytes);
}

#[test]
fn every_seed_is_accepted() {
    for target in TARGETS {
        for (index, seed) in (target.seeds)().iter().enumerate() {
            assert!((target.run)(seed, Depth::Use), "seed {index} of {}", target.name);
        }
    }
}

#[test]
fn a_changed_seed_is_refused_or_does_no_harm() {
    for target in TARGETS {
        let config =
            Config { cases: CASES, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let (seeds, accepted) = ((target.seeds)(), Cell::new(0));
        let outcome = TestRunner::new(config).run(&(any::<Index>(), changes(target)), |(seed, changes)| {
            let mut input = seed.get(&seeds).clone();
            changes.into_iter().for_each(|change| apply(&mut input, change));
            accepted.set(accepted.get() + u32::from((target.run)(&input, Depth::Use)));
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", target.name));
        assert!(accepted.get() >= CASES / 50, "only {} inputs got past the reader of {}", accepted.get(), target.name);
    }
}
