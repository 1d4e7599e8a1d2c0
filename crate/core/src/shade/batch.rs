//! Runs a program over many points at once.
//!
//! A register holds one value for every point of the batch, so each operation is one tight loop, and choosing it
//! is paid for once. A register is used again as soon as its value is dead, which keeps them all in the cache.

use core::mem;

use super::{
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
    registers: Vec<Vec<f32>>,
}

impl<'a> Evaluator<'a> {
    /// Enough points to hide the cost of choosing each operation, and few enough to stay in the cache.
    pub const BATCH: usize = 256;

    /// `images` has one for each texture unit.
    pub fn new(program: &'a Program, images: &'a [Mipmap<'a>]) -> Self {
        let homes = allocate(program);
        let count = homes.iter().max().map_or(0, |last| last + 1);
        Self { program, images, homes, registers: vec![Vec::new(); count] }
    }

    /// Evaluates `count` points. `supply` is asked once for each input that the program needs, and fills in its
    /// value at every point.
    pub fn run(&mut self, count: usize, supply: &mut dyn FnMut(Input, &mut [f32])) {
        for (op, &home) in self.program.ops.iter().zip(&self.homes) {
            let mut out = mem::take(&mut self.registers[home]);
            let width = if let Op::Texel(..) = op { 4 } else { 1 };
            out.resize(count * width, 0.0);
            self.perform(*op, supply, &mut out);
            self.registers[home] = out;
        }
    }

    /// One of the program's outputs, at each point of the last batch.
    pub fn output(&self, position: usize) -> &[f32] {
        self.read(self.program.outputs[position])
    }

    /// How many values it holds at once for each point.
    pub fn register_count(&self) -> usize {
        self.registers.len()
    }

    fn read(&self, value: Value) -> &[f32] {
        &self.registers[self.homes[value.0]]
    }

    fn perform(&self, op: Op, supply: &mut dyn FnMut(Input, &mut [f32]), out: &mut [f32]) {
        let read = |value| self.read(value);
        match op {
            Op::Constant(bits) => out.fill(f32::from_bits(bits)),
            Op::Input(input) => supply(input, out),
            Op::Uniform(_) => unreachable!("a program for batches has constants in place of uniforms"),
            Op::Noise(..) => unreachable!("a program for batches spells noise out"),
            Op::Lattice(column, [rows]) => self.program.lattice.look_up(column, read(rows), out),
            Op::Unary(op, [a]) => op.apply(read(a), out),
            Op::Binary(op, [a, b]) => op.apply([read(a), read(b)], out),
            Op::Ternary(op, [a, b, c]) => op.apply([read(a), read(b), read(c)], out),
            Op::Derivative(direction, [a]) => direction.differentiate(read(a), out),
            Op::Texel(unit, [s, t, level]) => fetch(&self.images[unit], [read(s), read(t), read(level)], out),
            Op::Component(component, [texels]) => {
                for (out, texel) in out.iter_mut().zip(read(texels).as_chunks::<4>().0) {
                    *out = texel[component];
                }
            }
        }
    }
}

fn fetch(image: &Mipmap, [s, t, level]: [&[f32]; 3], out: &mut [f32]) {
    for (point, texel) in out.as_chunks_mut().0.iter_mut().enumerate() {
        *texel = image.texel(s[point], t[point], level[point]);
    }
}

/// A register for each value, which is never that of one of its own operands.
fn allocate(program: &Program) -> Vec<usize> {
    let mut uses_left = vec![0usize; program.ops.len()];
    for value in program.ops.iter().flat_map(Op::operands).chain(&program.outputs) {
        uses_left[value.0] += 1;
    }
    let mut homes = Vec::with_capacity(program.ops.len());
    let mut free = Vec::new();
    let mut count = 0;
    for op in &program.ops {
        let home = free.pop().unwrap_or(count);
        count = count.max(home + 1);
        homes.push(home);
        for operand in op.operands() {
            uses_left[operand.0] -= 1;
            if uses_left[operand.0] == 0 {
                free.push(homes[operand.0]);
            }
        }
    }
    homes
}
