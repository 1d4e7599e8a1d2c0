//! Collects the operations that formulas perform, and makes a program of those that are needed.

use core::cell::RefCell;

use hashbrown::HashMap;

use super::{
    lattice::Lattice,
    program::{Op, Program, Value},
};
use crate::prelude::*;

/// What the points of a batch are to one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Neighbours {
    /// Each stands alone, so images are not antialiased and bumps do not tilt the normal.
    None,
    /// Each four are a square of pixels: the lower left and right, then the upper left and right.
    Quads,
}

pub struct Graph {
    pub neighbours: Neighbours,
    /// Whether its programs will be printed as GLSL, which can call functions.
    pub is_for_gpu: bool,
    ops: RefCell<Vec<Op>>,
    known: RefCell<HashMap<Op, Value>>,
}

impl Graph {
    pub fn new(neighbours: Neighbours) -> Self {
        Self { neighbours, is_for_gpu: false, ops: RefCell::default(), known: RefCell::default() }
    }

    pub fn for_gpu() -> Self {
        Self { is_for_gpu: true, ..Self::new(Neighbours::Quads) }
    }

    /// The value of an operation, which is shared if it has been performed before.
    pub fn add(&self, op: Op) -> Value {
        let mut ops = self.ops.borrow_mut();
        let next = Value(ops.len());
        let value = *self.known.borrow_mut().entry(op).or_insert(next);
        if value == next {
            ops.push(op);
        }
        value
    }

    pub fn op_count(&self) -> usize {
        self.ops.borrow().len()
    }

    /// The operations that `outputs` depend on.
    pub fn compile(&self, outputs: &[Value]) -> Program {
        let all = self.ops.borrow();
        let needed = needed_by(outputs, &all);
        let mut ops = Vec::new();
        let mut new_values = Vec::with_capacity(all.len());
        for (op, is_needed) in all.iter().zip(needed) {
            new_values.push(Value(ops.len()));
            if is_needed {
                ops.push(op.renumbered(|old| new_values[old.0]));
            }
        }
        let outputs = outputs.iter().map(|old| new_values[old.0]).collect();
        let needs_lattice = ops.iter().any(|op| matches!(op, Op::Lattice(..)));
        let lattice = if needs_lattice { Lattice::new() } else { Lattice::EMPTY };
        Program { ops, outputs, lattice }
    }
}

fn needed_by(outputs: &[Value], ops: &[Op]) -> Vec<bool> {
    let mut needed = vec![false; ops.len()];
    for output in outputs {
        needed[output.0] = true;
    }
    for (position, op) in ops.iter().enumerate().rev() {
        for operand in op.operands() {
            needed[operand.0] |= needed[position];
        }
    }
    needed
}
