//! Inflating one member after another with the same state.
//!
//! The zip library makes a new state for each. Those are large and aligned, and glibc cannot fit one into the gap
//! that the last has left, so 20,000 tiny members took a gigabyte.

use std::{
    cell::RefCell,
    io::{self, BufRead, Read},
};

use flate2::{Decompress, FlushDecompress, Status};

const HAS_ZLIB_HEADER: bool = false;

thread_local! {
    static STATE: RefCell<Decompress> = RefCell::new(Decompress::new(HAS_ZLIB_HEADER));
}

/// Appends up to `most` bytes of what `packed` inflates to.
pub fn inflate(packed: impl BufRead, most: u64, bytes: &mut Vec<u8>) -> io::Result<usize> {
    STATE.with_borrow_mut(|state| {
        state.reset(HAS_ZLIB_HEADER);
        Inflated { state, packed }.take(most).read_to_end(bytes)
    })
}

struct Inflated<'a, Packed> {
    state: &'a mut Decompress,
    packed: Packed,
}

impl<Packed: BufRead> Read for Inflated<'_, Packed> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        loop {
            let taken_before = self.state.total_in();
            let given_before = self.state.total_out();
            let status = self.state.decompress(self.packed.fill_buf()?, output, FlushDecompress::None)?;
            let taken = (self.state.total_in() - taken_before) as usize;
            let given = (self.state.total_out() - given_before) as usize;
            self.packed.consume(taken);
            if given > 0 || taken == 0 || status == Status::StreamEnd {
                return Ok(given);
            }
        }
    }
}
