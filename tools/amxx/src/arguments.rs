//! A native's arguments. AMX Mod X checks no address for a module, so each is checked here against the script's memory.

use crate::abi::{Failure, Point};
use crate::amxx::{Cell, Header, Machine};
use std::ffi::{CString, c_char};

const CELL_BYTES: usize = size_of::<Cell>();
/// Longer than any text that the plugin takes or gives.
const MAX_TEXT_BYTES: usize = 128;

pub struct Arguments<'a> {
    values: Vec<Cell>,
    memory: &'a mut [Cell],
}

impl Arguments<'_> {
    /// # Safety
    /// These are what a native has been called with, and no script runs while the result lives.
    pub unsafe fn new(machine: *mut Machine, parameters: *const Cell) -> Self {
        // SAFETY: the first parameter is the size of the rest. They lie in the script's memory, so they are copied first.
        unsafe {
            let values =
                std::slice::from_raw_parts(parameters.add(1), (*parameters).max(0) as usize / CELL_BYTES).to_vec();
            let Machine { image, stack_top, .. } = machine.read();
            let (Header { data_start, .. }, cells) = (image.read_unaligned(), stack_top.max(0) as usize / CELL_BYTES);
            Self { values, memory: std::slice::from_raw_parts_mut(image.byte_add(data_start as usize).cast(), cells) }
        }
    }

    pub fn cell(&self, number: usize) -> Result<Cell, Failure> {
        self.values.get(number).copied().ok_or(Failure::BadArgument)
    }

    /// From the address in an argument to the end of the memory.
    fn at(&mut self, number: usize) -> Result<&mut [Cell], Failure> {
        let address = usize::try_from(self.cell(number)?).ok().filter(|address| address.is_multiple_of(CELL_BYTES));
        address.and_then(|address| self.memory.get_mut(address / CELL_BYTES..)).ok_or(Failure::BadArgument)
    }

    pub fn text(&mut self, number: usize) -> Result<CString, Failure> {
        let cells = self.at(number)?;
        let length = cells.iter().take(MAX_TEXT_BYTES).position(|&cell| cell == 0).ok_or(Failure::BadArgument)?;
        CString::new(cells[..length].iter().map(|&cell| cell as u8).collect::<Vec<_>>()).or(Err(Failure::BadArgument))
    }

    pub fn point(&mut self, number: usize) -> Result<Point, Failure> {
        self.at(number)?
            .first_chunk()
            .map(|cells| cells.map(|cell| f32::from_bits(cell as u32)))
            .ok_or(Failure::BadArgument)
    }

    /// Has `get` fill so many floats, which go to the script if it returns more than zero.
    pub fn floats_from<const COUNT: usize>(
        &mut self,
        number: usize,
        get: impl FnOnce(&mut [f32; COUNT]) -> i32,
    ) -> Result<i32, Failure> {
        let (cells, mut floats) = (self.at(number)?.first_chunk_mut().ok_or(Failure::BadArgument)?, [0.0; COUNT]);
        let result = get(&mut floats);
        if result > 0 {
            *cells = floats.map(|float| float.to_bits() as Cell);
        }
        Ok(result)
    }

    /// The same for a text. The next argument is the most characters that it may have.
    pub fn text_from(&mut self, number: usize, get: impl FnOnce(*mut c_char, i32) -> i32) -> Result<i32, Failure> {
        let size = usize::try_from(self.cell(number + 1)?).or(Err(Failure::BadArgument))?.min(MAX_TEXT_BYTES - 1) + 1;
        let (cells, mut bytes) =
            (self.at(number)?.get_mut(..size).ok_or(Failure::BadArgument)?, [0_u8; MAX_TEXT_BYTES]);
        let length = get(bytes.as_mut_ptr().cast(), size as i32);
        cells.iter_mut().zip(&bytes[..=length.max(0) as usize]).for_each(|(cell, &byte)| *cell = byte.into());
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_of_the_stack_is_in_reach_when_machine_code_has_moved_the_data() {
        // The header's own end of the stack, at 24 bytes, is still that of the script as it was stored.
        let mut image: [Cell; 32] = [0; 32];
        (image[4], image[6]) = (28 * 4, 20 * 4);
        let (image, earlier_pointers, earlier_registers) = (image.as_mut_ptr().cast(), [0; 3], [0; 5]);
        let machine = &mut Machine { image, earlier_pointers, earlier_registers, stack_top: 3 * 4 };
        // SAFETY: the image has its header and the three cells, and outlives the result.
        let mut arguments = unsafe { Arguments::new(machine, [8, 0, 4].as_ptr()) };
        assert_eq!([0, 1].map(|number| arguments.point(number)), [Ok([0.0; 3]), Err(Failure::BadArgument)]);
    }

    #[test]
    fn nothing_is_read_or_written_outside_the_scripts_memory() {
        let memory = &mut [104, 105, 0, 7];
        let mut arguments = Arguments { values: vec![0, 8, -4, 2, 12, 4000, 8, 2], memory };
        assert_eq!(arguments.text(0), Ok(c"hi".into()));
        for number in [1, 2, 3, 4, 5, 8] {
            assert_eq!(arguments.point(number), Err(Failure::BadArgument), "{number}");
            assert_eq!(arguments.floats_from::<3>(number, |_| 1), Err(Failure::BadArgument), "{number}");
        }
        assert_eq!(arguments.text(4), Err(Failure::BadArgument), "it has no end");
        assert_eq!(arguments.text_from(6, |_, _| 0), Err(Failure::BadArgument), "it has room for one character");
        assert_eq!(arguments.text_from(1, |_, _| 0), Err(Failure::BadArgument), "its length is negative");
        assert_eq!(arguments.memory, [104, 105, 0, 7]);
    }
}
