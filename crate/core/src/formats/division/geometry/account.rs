//! Saying of every block what was made of it, so that nothing is left out in silence.

use hashbrown::HashMap;

use super::{
    meaning::{Doubt, Meaning},
    search::could_be_geometry,
};
use crate::{base::Span, formats::division::blocks::Block, prelude::*};

/// Real files confirm that this outer block holds the version and the date.
const HEADER: u16 = 0x0003;

/// A block that was understood, or that is left out.
pub struct Account {
    pub tag: u16,
    /// Its header and body.
    pub span: Span,
    pub meaning: Meaning,
}

/// The meanings of blocks, by where they start.
#[derive(Default)]
pub struct Ledger(HashMap<usize, Meaning>);

impl Ledger {
    pub fn note(&mut self, block: &Block, meaning: Meaning) {
        self.0.insert(block.start, meaning);
    }

    /// In file order. A block without a meaning is left out, if it could have been geometry.
    pub fn accounts(&self, blocks: &[Block]) -> Vec<Account> {
        let mut accounts = Vec::new();
        for block in blocks.iter().filter(|block| block.tag != HEADER || self.0.contains_key(&block.start)) {
            self.list(block, &mut accounts);
        }
        accounts
    }

    fn list(&self, block: &Block, accounts: &mut Vec<Account>) {
        let meaning = match self.0.get(&block.start) {
            Some(&meaning) => meaning,
            None if !could_be_geometry(block) => return,
            None if block.is_whole() => Meaning::LeftOut(Doubt::Unrecognised),
            None => Meaning::LeftOut(Doubt::Cut),
        };
        accounts.push(Account { tag: block.tag, span: block.span(), meaning });
        if meaning.has_children() && !matches!(meaning, Meaning::LeftOut(_)) {
            for child in &block.children {
                self.list(child, accounts);
            }
        }
    }
}
