//! Runs a program over many points at once.
//!
//! A register holds one value for every point of the batch, so each operation is one tight loop, and choosing it
//! is paid for once. A register is used again as soon as its value is dead, which keeps them all in the cache.
//! Constants have registers of their own, which are filled once.

use core::mem;

use super::{
    kernels::{self, LANES, Lanes},
    mipmap::Mipmap,
    program::{Input, Op, Program, Value},
};
use crate::prelude::*;

/// A program with its images and its working memory. Make one for each thread, and give it batch after batch.
#[derive(Debug)]
pub struct Evaluator<'a> {
    program: &'a Program,
    images: &'a [Mipmap<'a>],
    /// For each value, the register that holds it.
    homes: Vec<usize>,
    registers: Vec<Vec<Lanes>>,
    /// How many points the last batch had.
    count: usize,
    /// How many points the registers have room for.
    room: usize,
}

impl<'a> Evaluator<'a> {
    /// Enough points to hide the cost of choosing each operation, and few enough to stay in the cache.
    pub const BATCH: usize = 256;

    /// `images` has one for each texture unit.
    pub fn new(program: &'a Program, images: &'a [Mipmap<'a>]) -> Self {
        let homes = allocate(program);
        let registers = vec![Vec::new(); homes.iter().max().map_or(0, |last| last + 1)];
        Self { program, images, homes, registers, count: 0, room: 0 }
    }

    /// Evaluates `count` points. `supply` is asked once for each input that the program needs, and fills in its
    /// value at every point.
    pub fn run(&mut self, count: usize, supply: &mut dyn FnMut(Input, &mut [f32])) {
        self.count = count;
        if count > self.room {
            self.make_room();
        }
        for (op, &home) in self.program.ops.iter().zip(&self.homes) {
            let mut out = mem::take(&mut self.registers[home]);
            self.perform(op, supply, &mut out[..count.div_ceil(LANES)]);
            self.registers[home] = out;
        }
    }

    /// One of the program's outputs, at each point of the last batch.
    pub fn output(&self, position: usize) -> &[f32] {
        &self.read(self.program.outputs[position]).as_flattened()[..self.count]
    }

    fn make_room(&mut self) {
        let length = self.count.div_ceil(LANES);
        self.room = length * LANES;
        for (op, &home) in self.program.ops.iter().zip(&self.homes) {
            let value = if let Op::Constant(bits) = *op { f32::from_bits(bits) } else { 0.0 };
            self.registers[home].resize(length, [value; LANES]);
        }
    }

    #[inline]
    fn read(&self, value: Value) -> &[Lanes] {
        &self.registers[self.homes[value.0]]
    }

    #[inline]
    fn perform(&self, op: &Op, supply: &mut dyn FnMut(Input, &mut [f32]), out: &mut [Lanes]) {
        let read = |value| self.read(value);
        let read_flat = |value| self.read(value).as_flattened();
        match *op {
            Op::Constant(_) => {}
            Op::Input(input) => {
                let (points, padding) = out.as_flattened_mut().split_at_mut(self.count);
                supply(input, points);
                padding.fill(0.0);
            }
            Op::Uniform(_) => unreachable!("a program for batches has constants in place of uniforms"),
            Op::Noise(..) | Op::Vector(_) | Op::Lights(_) | Op::Received(..) => {
                unreachable!("a program for batches makes no calls")
            }
            Op::Lattice(column, [rows]) => {
                self.program.lattice.look_up(column, read_flat(rows), out.as_flattened_mut());
            }
            Op::Unary(op, [a]) => op.apply(read(a), out),
            Op::Binary(op, [a, b]) => op.apply([read(a), read(b)], out),
            Op::Ternary(op, [a, b, c]) => op.apply([read(a), read(b), read(c)], out),
            Op::Derivative(direction, [a]) => direction.differentiate(read(a), out),
            Op::Texel(unit, [s, t, level]) => self.images[unit].fetch([read(s), read(t), read(level)], out),
            Op::Component(component, [texels]) => kernels::component(component, read(texels), out),
        }
    }
}

/// A register for each value, which is never that of one of its own operands.
fn allocate(program: &Program) -> Vec<usize> {
    let mut uses_left = vec![0usize; program.ops.len()];
    for value in program.ops.iter().flat_map(Op::operands).chain(&program.outputs) {
        uses_left[value.0] += 1;
    }
    let is_constant = |op: &Op| matches!(op, Op::Constant(_));
    let mut homes = Vec::with_capacity(program.ops.len());
    let mut free = Vec::new();
    let mut count = 0;
    for op in &program.ops {
        let home = if is_constant(op) { count } else { free.pop().unwrap_or(count) };
        count = count.max(home + 1);
        homes.push(home);
        for operand in op.operands() {
            uses_left[operand.0] -= 1;
            if uses_left[operand.0] == 0 && !is_constant(&program.ops[operand.0]) {
                free.push(homes[operand.0]);
            }
        }
    }
    homes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shade::{lattice::Lattice, program::Unary};

    #[test]
    fn a_register_is_used_again_once_its_value_is_dead() {
        let mut ops = vec![Op::Input(Input::Side)];
        ops.extend((0..5).map(|previous| Op::Unary(Unary::Sqrt, [Value(previous)])));
        let mut program = Program { ops, outputs: vec![Value(5)], lattice: Lattice::EMPTY };
        assert_eq!(allocate(&program), [0, 1, 0, 1, 0, 1]);

        program.outputs.push(Value(0));
        assert_eq!(allocate(&program), [0, 1, 2, 1, 2, 1], "an output keeps its own");
    }
}
