//! How two pictures differ, or two files of named parts.

use super::{Inspector, Look};
use crate::{
    asset::{Fact, Kind},
    base::limits,
    catalog::{Address, Target},
    image::Image,
    prelude::*,
};

const MOST_CHANGES: usize = 2000;

/// Two pictures laid over each other at their top left corners.
pub struct Difference {
    /// Black where they agree, and never darker than a quarter where they do not, so that no change hides.
    pub image: Image,
    /// How many pixels differ, counting those that only one has.
    pub changed: usize,
    /// The largest difference in any channel.
    pub greatest: u8,
}

/// One field that differs between two files, or a part that only one has.
#[apply(plain_data)]
pub struct Change {
    /// The part's kind.
    pub kind: Kind,
    /// The part's name.
    pub name: String,
    /// The field; empty where the whole part is absent from one side.
    pub field: String,
    /// The first file's side.
    pub left: Option<Fact>,
    /// The second file's side.
    pub right: Option<Fact>,
}

impl Inspector<'_> {
    /// Compares two pictures, pixel by pixel.
    pub fn difference(self, left: &Address, right: &Address) -> Result<Difference, String> {
        let (left, right) = (self.picture(left, &Look::default())?, self.picture(right, &Look::default())?);
        let (width, height) = (left.width.max(right.width), left.height.max(right.height));
        if width.saturating_mul(height) > limits::PIXELS {
            return Err("Laid over each other, these have more pixels than the limit.".to_owned());
        }
        let (mut pixels, mut changed, mut greatest) = (Vec::with_capacity(width * height), 0, 0);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let gaps = match (left.get(x, y), right.get(x, y)) {
                (Some(a), Some(b)) => core::array::from_fn(|channel| a[channel].abs_diff(b[channel])),
                (None, None) => [0; 4],
                _ => [255; 4],
            };
            let widest = gaps.into_iter().max().unwrap_or(0);
            (changed, greatest) = (changed + usize::from(widest > 0), greatest.max(widest));
            let shown = |channel: usize| {
                Some(gaps[channel].max(gaps[3]))
                    .filter(|&gap| gap > 0)
                    .map_or(0, |gap| 64 + (gap - gap / 4).min(191))
            };
            pixels.push([shown(0), shown(1), shown(2), 255]);
        }
        Ok(Difference { image: Image { width, height, pixels, complete: true }, changed, greatest })
    }

    /// Compares two libraries, or any two files of one kind, part by part and field by field.
    pub fn changes(self, left: &str, right: &str) -> Result<Vec<Change>, String> {
        let (catalog, mut changes) = (self.catalog, Vec::new());
        let files = [self.locate(&Address::new(left, ""))?.file, self.locate(&Address::new(right, ""))?.file];
        let opened = [self.open(files[0])?, self.open(files[1])?];
        for side in 0..2 {
            for part in 0..catalog.entry(files[side]).outline.parts.len() {
                let own = Target { file: files[side], part };
                let twin =
                    catalog.locate(&Address { path: [right, left][side].to_owned(), ..catalog.address(own) });
                let placed =
                    |fact: Fact, of: Target| Fact { file: Some(catalog.path(of).to_owned()), ..fact };
                let mut add = |field: &str, left, right| {
                    changes.push(Change {
                        kind: catalog.part(own).kind,
                        name: catalog.title(own),
                        field: field.to_owned(),
                        left,
                        right,
                    });
                };
                let whole = |of: Target, value: &str| {
                    Some(placed(Fact::new("", value).at(catalog.part(of).span), of))
                };
                match twin {
                    None if side == 0 => add("", whole(own, "defined"), None),
                    None => add("", None, whole(own, "defined")),
                    Some(twin) if side == 0 => {
                        let [ours, theirs] = [(0, own), (1, twin)]
                            .map(|(side, of)| opened[side].document.facts(catalog.part(of)));
                        let stored = |side: usize, fact: &Fact| {
                            fact.span
                                .filter(|_| fact.colour.is_some())
                                .map(|span| span.of(&opened[side].bytes))
                        };
                        for (label, a, b) in paired(ours, theirs) {
                            // Colours are shown rounded, so their bytes are compared too.
                            if !a
                                .as_ref()
                                .zip(b.as_ref())
                                .is_some_and(|(a, b)| a.value == b.value && stored(0, a) == stored(1, b))
                            {
                                add(
                                    &label,
                                    a.map(|fact| placed(fact, own)),
                                    b.map(|fact| placed(fact, twin)),
                                );
                            }
                        }
                    }
                    Some(_) => {}
                }
                if changes.len() >= MOST_CHANGES {
                    return Ok(changes);
                }
            }
        }
        Ok(changes)
    }
}

/// Facts side by side under their label. Where a label repeats, its uses pair up in order.
fn paired(ours: Vec<Fact>, mut theirs: Vec<Fact>) -> Vec<(String, Option<Fact>, Option<Fact>)> {
    let mut pairs = Vec::new();
    for fact in ours {
        let twin = theirs.iter().position(|other| other.label == fact.label).map(|at| theirs.remove(at));
        pairs.push((fact.label.clone(), Some(fact), twin));
    }
    pairs.extend(theirs.into_iter().map(|fact| (fact.label.clone(), None, Some(fact))));
    pairs
}
