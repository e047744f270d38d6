//! The user messages that a game sends a bot, in the middle of a fight.
//!
//! An input is a byte that chooses the game, and a series of messages: a byte that chooses the name, a count of fields, and each field after a byte
//! that says its kind.

use super::{Depth, Target};
use crate::stage::{Duel, Mod, has_no_error};
use arbitrary::{Result, Unstructured};
use metamod_ffi::Field::{self, Coordinate, Text, Whole};
use std::ffi::CStr;

pub const TARGET: Target =
    Target { name: "messages", seeds, words: &["weapon_rpg", "weapon_crossbow", "weapon_gauss", ";quit\n"], run };

const MAX_MESSAGES: usize = 32;

/// One of each message that the plugin reads, as the game sends it.
fn samples() -> Vec<(&'static CStr, Vec<Field>)> {
    let wholes = |numbers: &[i32]| numbers.iter().copied().map(Whole).collect::<Vec<_>>();
    let place = || Vec::from([300.0, 64.0, 40.0].map(Coordinate));
    vec![
        (c"WeaponList", [vec![Text("weapon_shotgun".into())], wholes(&[1, 125, -1, -1, 2, 1, 2, 0])].concat()),
        (c"CurWeapon", wholes(&[1, 2, 8])),
        (c"AmmoX", wholes(&[1, 12])),
        (c"Damage", [wholes(&[0, 10, 0]), place()].concat()),
        (c"SayText", vec![Whole(1), Text("\x02someone: hello".into())]),
        (c"GameStatus", wholes(&[3, 4, 8, 900, 1])),
        (c"Countdown", wholes(&[5])),
        (c"PlayHUDNot", wholes(&[0, 56])),
        (c"SetOrder", [wholes(&[1, 2]), place(), wholes(&[0, 0, 0])].concat()),
        (c"BlipList", [wholes(&[1]), place(), wholes(&[7])].concat()),
        (c"SetSelect", wholes(&[0, 1, 2, 0])),
        (c"SetRequest", wholes(&[125, 1])),
        (c"SetTech", wholes(&[23, 5, 0, 0, 20, 60, 6])),
        (c"TeamInfo", vec![Whole(1), Text("CT".into())]),
        (c"ScoreAttrib", wholes(&[1, 2])),
        (c"DeathMsg", [wholes(&[1, 2, 0]), vec![Text("ak47".into())]].concat()),
        (c"ScreenFade", wholes(&[9000, 4000, 0, 255, 255, 255, 255])),
        (c"HLTV", wholes(&[0, 0])),
        (c"Money", wholes(&[5000, 1])),
        (c"ArmorType", wholes(&[1])),
        (c"StatusIcon", vec![Whole(1), Text("buyzone".into())]),
        (c"RoundTime", wholes(&[120])),
        (c"BarTime", wholes(&[5])),
        (c"BombDrop", [place(), wholes(&[1])].concat()),
        (c"TextMsg", vec![Whole(4), Text("#Bomb_Planted".into())]),
        (c"BombPickup", Vec::new()),
        (c"HostagePos", [wholes(&[0, 1]), place()].concat()),
        (c"HostageK", wholes(&[1])),
        (c"SendAudio", vec![Whole(2), Text("%!MRAD_REGROUP".into()), Whole(100)]),
        (c"Gametype", wholes(&[3])),
        (c"Countdown", vec![Whole(255), Whole(1), Text("blue".into()), Text("red".into())]),
        (c"TeamScore", vec![Text("blue".into()), Whole(2), Whole(0)]),
        (c"CTF", wholes(&[1, 2])),
        (c"CTFFlag", wholes(&[1, 2])),
        (c"CTFSound", wholes(&[8])),
        (c"Vote", [wholes(&[1, 1, 0, 1]), ["agstart", "", "someone"].map(|text| Text(text.into())).into()].concat()),
    ]
}

fn encode(field: &Field) -> Vec<u8> {
    match field {
        Whole(number) => [&[0][..], &number.to_le_bytes()].concat(),
        Coordinate(number) => [&[1][..], &number.to_le_bytes()].concat(),
        Text(text) => [&[2], text.as_bytes(), &[0]].concat(),
    }
}

fn decode(input: &mut Unstructured) -> Result<Field> {
    Ok(match input.arbitrary::<u8>()? % 3 {
        0 => Whole(input.arbitrary()?),
        1 => Coordinate(input.arbitrary()?),
        _ => {
            let bytes: Vec<u8> = std::iter::from_fn(|| input.arbitrary().ok().filter(|&byte| byte != 0)).collect();
            Text(String::from_utf8_lossy(&bytes).into())
        }
    })
}

fn seeds() -> Vec<Vec<u8>> {
    let message = |(choice, (_, fields)): (u8, (_, Vec<Field>))| {
        [choice, fields.len() as u8].into_iter().chain(fields.iter().flat_map(encode)).collect()
    };
    let each: Vec<Vec<u8>> = (0..).zip(samples()).map(message).collect();
    let series = [vec![each.concat()], each].concat();
    (0..Mod::ALL.len() as u8)
        .flat_map(|game| series.iter().map(move |messages| [&[game], &messages[..]].concat()))
        .collect()
}

fn send(duel: &mut Duel, bytes: &[u8], seconds_between: f64) {
    let (mut input, samples, bot) = (Unstructured::new(bytes), samples(), duel.host.players().remove(0).name);
    for _ in 0..MAX_MESSAGES {
        let Ok(&[choice, count]) = input.bytes(2) else { break };
        let fields = (0..count % 32).map_while(|_| decode(&mut input).ok()).collect();
        duel.host.send_message(&bot, samples[usize::from(choice) % samples.len()].0, fields);
        duel.host.run(seconds_between);
    }
}

fn run(bytes: &[u8], depth: Depth) -> bool {
    let Some((&choice, bytes)) = bytes.split_first() else { return false };
    let (seconds_between, seconds_after) = if depth == Depth::Use { (0.05, 0.5) } else { (0.0, 0.02) };
    Duel::lend(Mod::chosen_by(choice.into()), depth, |duel| {
        send(duel, bytes, seconds_between);
        has_no_error(&duel.play_on(seconds_after))
    })
}
