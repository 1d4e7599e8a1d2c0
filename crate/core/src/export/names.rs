//! Names for exporting every picture at once.

use hashbrown::HashMap;

use crate::{
    asset::Kind,
    base::path::{folded, safe_segment},
    catalog::{Address, Linked, Target},
    prelude::*,
};

/// A picture, and where it goes.
#[apply(plain_data)]
pub struct Export {
    /// What to take the picture of.
    pub address: Address,
    /// A relative path that keeps the tree, stays inside it, and is unique even without regard to case.
    pub path: String,
}

/// The same for any two paths that a file system might take for one. Beyond Latin-1, all letters
/// of the scripts that have capitals count as one letter, which at worst costs a needless `~2`.
fn key(path: &str) -> String {
    let may_have_case = |c: char| matches!(c, 'ÿ'..='\u{2DFF}' | '\u{A640}'..='\u{ABBF}' | 'Ａ'..='ｚ');
    folded(path).chars().map(|c| if may_have_case(c) { '?' } else { c }).collect()
}

impl Linked<'_> {
    /// Every image, slice and gauge that has something to show.
    pub fn exports(self) -> Vec<Export> {
        // How many names were tried for each key. Folders come first, so no file takes one's name.
        let (mut taken, mut exports) = (HashMap::<String, usize>::new(), Vec::new());
        for (file, entry) in self.files().filter(|(file, entry)| {
            !entry.is_blank && (entry.format.kind == Kind::Gauge || self.can_decode(*file))
        }) {
            let mut path = String::new();
            for segment in entry.path.split('/').filter(|segment| !segment.is_empty()) {
                if !path.is_empty() {
                    taken.insert(key(&path), 1);
                    path.push('/');
                }
                path += &safe_segment(segment);
            }
            let slices: Vec<_> = self.parts_of(file, Kind::Slice).collect();
            for target in if slices.is_empty() { vec![Target::whole(file)] } else { slices } {
                let path = if target.part == 0 {
                    path.clone()
                } else {
                    format!("{path}.slice-{}", self.part(target).name)
                };
                exports.push(Export { address: self.address(target), path });
            }
        }
        for Export { path, .. } in &mut exports {
            let first = format!("{path}.png");
            let mut name = first.clone();
            while taken.contains_key(&key(&name)) {
                let tried = taken.entry(key(&first)).or_default();
                *tried += 1;
                name = format!("{path}~{tried}.png");
            }
            taken.insert(key(&name), 1);
            *path = name;
        }
        exports
    }
}
