//! Another plugin's calls through the C interface, in any order and with any arguments that the header allows.
//!
//! An input is a series of calls: a byte that chooses the function, two numbers, two points and a text that ends at a zero.

use super::{Depth, Target};
use crate::stage::{Duel, Mod, has_no_error};
use arbitrary::{Result, Unstructured};
use std::ffi::{CString, c_void};
use std::ptr;
use surefoot::plugin::interface::abi::{Failure, Interface, Point, VERSION};

pub const TARGET: Target =
    Target { name: "interface", seeds, words: &["expert", "weapon_rpg", "terrorist", ";quit\n", "\"", "%s"], run };

const MAX_CALLS: usize = 48;
/// Of the functions that `call` knows.
const FUNCTIONS: u8 = 25;
const BUFFER_BYTES: usize = 16;

unsafe extern "C" {
    /// The plugin's export, which is linked in.
    fn surefoot_interface(version: i32) -> *const c_void;
}

struct Arguments {
    numbers: [i32; 2],
    points: [Point; 2],
    text: CString,
}

impl Arguments {
    fn decode(input: &mut Unstructured) -> Result<Self> {
        let (numbers, points) = input.arbitrary()?;
        let text: Vec<u8> = std::iter::from_fn(|| input.arbitrary().ok().filter(|&byte| byte != 0)).collect();
        Ok(Self { numbers, points, text: CString::new(text).expect("it ends at the first zero") })
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let points = [40.0_f32, 64.0, 0.0, 340.0, 64.0, 0.0].map(f32::to_le_bytes).concat();
    let call =
        |function: u8| [&[function], &[1_i32, 2].map(i32::to_le_bytes).concat()[..], &points, b"hard\0"].concat();
    let each: Vec<_> = (0..FUNCTIONS).map(call).collect();
    [vec![each.iter().rev().flatten().copied().collect()], each].concat()
}

/// A point whose first coordinate is zero, and a text that is empty, are passed as null.
fn call(plugin: &Interface, function: u8, Arguments { numbers: [first, second], points, text }: Arguments) -> i32 {
    let [from, to] = points.each_ref().map(|point| if point[0] == 0.0 { ptr::null() } else { ptr::from_ref(point) });
    let text = if text.is_empty() { ptr::null() } else { text.as_ptr() };
    let (mut point, mut distance) = (Point::default(), 0.0);
    // It is no longer than the plugin is told, so that the sanitizer sees a write past its end.
    let size = second.min(BUFFER_BYTES as i32);
    let mut buffer = vec![0; size.max(0) as usize];
    // SAFETY: the plugin is loaded, this thread is its game's, and each pointer is null or good, as the header asks.
    unsafe {
        match function % FUNCTIONS {
            0 => (plugin.add_bot)(text, ptr::null(), ptr::null()),
            1 => (plugin.add_bot)(ptr::null(), text, text),
            2 => (plugin.kick)(first),
            3 => (plugin.is_bot)(first),
            4 => (plugin.get_skill)(first, buffer.as_mut_ptr(), size),
            5 => (plugin.set_skill)(first, text),
            6 => (plugin.get_team)(first, buffer.as_mut_ptr(), size),
            7 => (plugin.set_team)(first, text),
            8 => (plugin.get_goal)(first, &mut point),
            9 => (plugin.set_goal)(first, to),
            10 => (plugin.get_look)(first, &mut point),
            11 => (plugin.set_look)(first, to),
            12 => (plugin.get_enemy)(first),
            13 => (plugin.set_enemy)(first, second),
            14 => (plugin.get_weapon)(first, buffer.as_mut_ptr(), size),
            15 => (plugin.set_weapon)(first, text),
            16 => (plugin.is_ignoring)(first, second),
            17 => (plugin.ignore)(first, second, text.is_null().into()),
            18 => (plugin.is_paused)(first),
            19 => (plugin.pause)(first, second),
            20 => (plugin.nearest_floor)(from, &mut point),
            21 => (plugin.random_place)(from, &mut point),
            22 => (plugin.get_route)(first, second, &mut point),
            23 => (plugin.get_distance)(first, &mut distance),
            _ => (plugin.find_route)(from, to),
        }
    }
}

fn run(input: &[u8], depth: Depth) -> bool {
    let (seconds_between, seconds_after) = if depth == Depth::Use { (0.05, 1.0) } else { (0.0, 0.05) };
    Duel::lend(Mod::chosen_by(input.len()), depth, |duel| {
        // SAFETY: this thread is the game's, and the table is static.
        let plugin =
            unsafe { surefoot_interface(VERSION).cast::<Interface>().as_ref() }.expect("the plugin is running");
        let mut input = Unstructured::new(input);
        for _ in 0..MAX_CALLS {
            let Ok(&[function]) = input.bytes(1) else { break };
            let Ok(arguments) = Arguments::decode(&mut input) else { break };
            // That is what a caught panic gives.
            assert_ne!(call(plugin, function, arguments), Failure::NotRunning as i32, "function {function}");
            duel.host.run(seconds_between);
        }
        has_no_error(&duel.play_on(seconds_after))
    })
}
