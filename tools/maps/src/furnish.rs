//! Adds pushables to a map that is already compiled.

use crate::lumps::{floats, ints};
use crate::{Point, Pushable};

const MODEL_LUMP: usize = 14;
const MODEL_BYTES: usize = 64;

fn lump(bsp: &[u8], number: usize) -> Option<&[u8]> {
    let field = |at: usize| Some(u32::from_le_bytes(*bsp.get(at..)?.first_chunk()?) as usize);
    bsp.get(field(4 + number * 8)?..)?.get(..field(8 + number * 8)?)
}

/// `bsp` with `entities` in place of its own, and a pushable with the middle of its base at each point. Pushables of
/// one size share a model. They collide as boxes, so a model needs only its bounds, and has no faces to draw.
///
/// `None` if `bsp` is not a BSP.
pub fn with_pushables(bsp: &[u8], entities: &[u8], pushables: &[(Pushable, Point)]) -> Option<Vec<u8>> {
    let mut models = lump(bsp, MODEL_LUMP)?.to_vec();
    let (first_model, mut sizes) = (models.len() / MODEL_BYTES, Vec::new());
    let trees = models.last_chunk::<MODEL_BYTES>()?[36..52].to_vec();
    let mut text = entities.split(|&byte| byte == 0).next()?.to_vec();
    for (Pushable { size, friction }, [x, y, z]) in pushables {
        if !sizes.contains(size) {
            sizes.push(*size);
            // The engine adds a unit to each side.
            let [depth, width, height] = size.map(|length| f64::from(length - 2));
            let bounds = [-depth / 2.0, -width / 2.0, 0.0, depth / 2.0, width / 2.0, height, 0.0, 0.0, 0.0];
            models.extend([floats(bounds), trees.clone(), ints([0; 3])].concat());
        }
        let model = first_model + sizes.iter().position(|known| known == size)?;
        let keys = format!("\"model\" \"*{model}\"\n\"origin\" \"{x} {y} {z}\"\n\"friction\" \"{friction}\"");
        text.extend(format!("\n{{\n\"classname\" \"func_pushable\"\n{keys}\n}}\n").bytes());
    }
    text.push(0);

    // Blue Shift swaps the first two lumps.
    let entity_lump = usize::from(!lump(bsp, 0)?.trim_ascii_start().starts_with(b"{"));
    let mut file = bsp.to_vec();
    for (number, bytes) in [(entity_lump, text), (MODEL_LUMP, models)] {
        file.resize(file.len().next_multiple_of(4), 0);
        let entry = ints([file.len() as i32, bytes.len() as i32]);
        file[4 + number * 8..][..8].copy_from_slice(&entry);
        file.extend(bytes);
    }
    Some(file)
}
