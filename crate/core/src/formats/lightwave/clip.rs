//! CLIP, which names an image.

use hashbrown::HashMap;

use crate::{
    asset::Fact,
    base::{Code, Span, Spanned, limits, words::short_text},
    prelude::*,
    read::{
        Log, Parsed, Reader,
        iff::{self, Id, Width},
    },
};

#[derive(Default)]
pub struct Clip {
    pub index: u32,
    pub span: Span,
    /// The image's path, as the author's machine knew it.
    pub path: Option<Spanned<String>>,
    /// XREF: the clip that this is an instance of.
    original: Option<Spanned<u32>>,
    pub negative: bool,
    /// Whether it is a sequence or an animation, of which the first frame stands for all.
    pub moves: bool,
    /// The IDs of modifiers that change the image but are not applied, each once.
    pub unapplied: Vec<String>,
}

impl Clip {
    pub fn still(index: u32, path: Spanned<String>) -> Self {
        Self { index, span: path.span, path: Some(path), ..Self::default() }
    }

    pub fn without_image(index: u32, span: Span) -> Self {
        Self { index, span, ..Self::default() }
    }

    pub(super) fn read(r: &mut Reader) -> Parsed<Self> {
        let span = r.rest_span();
        let mut clip = Self::without_image(r.read("index")?, span);
        iff::rest(r, Width::Short, &mut |id, r| clip.read_attribute(id, r));
        Ok(clip)
    }

    fn read_attribute(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        self.moves |= matches!(id, b"ISEQ" | b"ANIM" | b"STCC");
        match id {
            b"STIL" | b"ANIM" => self.read_path(r)?,
            b"STCC" => {
                r.read::<i16>("low")?;
                r.read::<i16>("high")?;
                self.read_path(r)?;
            }
            b"ISEQ" => self.path = Some(read_sequence(r)?),
            b"XREF" => {
                let index = r.read("clip")?;
                self.original = Some(r.behind(4).holding(index));
                r.string("instance name")?;
            }
            b"NEGA" => self.negative = r.read::<u16>("negative")? != 0,
            b"TIME" => {
                r.floats::<3>("start, duration and frame rate")?;
            }
            _ => self.read_modifier(id, r)?,
        }
        Ok(())
    }

    fn read_path(&mut self, r: &mut Reader) -> Parsed<()> {
        let path = r.string("path")?;
        self.path = (!path.value.is_empty()).then_some(path);
        Ok(())
    }

    fn read_modifier(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        let changes_image = match id {
            b"CONT" | b"BRIT" | b"SATR" | b"HUE " => r.enveloped("change", &mut false)? != [0.0],
            b"GAMM" => r.enveloped("gamma", &mut false)? != [1.0],
            b"IFLT" | b"PFLT" => r.string("filter").is_ok(),
            _ => false,
        };
        if changes_image {
            let name = short_text(id).trim().to_owned();
            if !self.unapplied.contains(&name) {
                self.unapplied.push(name);
            }
        }
        Ok(())
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(path) = &self.path {
            facts.push(Fact::new("Path", &*path.value).at(path.span));
        }
        if let Some(original) = self.original {
            facts.push(Fact::new("Instance of", format!("clip {}", original.value)).at(original.span));
        }
        if self.negative {
            facts.push(Fact::new("Negative", "yes"));
        }
        if !self.unapplied.is_empty() {
            facts.push(Fact::new("Not applied", self.unapplied.join(", ")));
        }
        facts
    }
}

/// The name of a sequence's first frame.
fn read_sequence(r: &mut Reader) -> Parsed<Spanned<String>> {
    let span = r.rest_span();
    let digits = usize::from(r.read::<u8>("digits")?);
    r.read::<u8>("flags")?;
    let offset: i16 = r.read("offset")?;
    r.read::<u16>("reserved")?;
    let first: i16 = r.read("first frame")?;
    r.read::<i16>("last frame")?;
    let prefix = r.string("prefix")?.value;
    let suffix = r.string("suffix")?.value;
    let frame = i32::from(first) + i32::from(offset);
    Ok(span.holding(format!("{prefix}{frame:0digits$}{suffix}")))
}

/// Gives each XREF its original's image. `positions` has each clip's, by its index.
pub(super) fn follow_references(clips: &mut [Clip], positions: &HashMap<u32, usize>, log: &Log) {
    for instance in 0..clips.len() {
        let Some(reference) = clips[instance].original else { continue };
        let index = clips[instance].index;
        match origin(instance, clips, positions) {
            Origin::Clip(original) => {
                clips[instance].path = clips[original].path.clone();
                clips[instance].moves = clips[original].moves;
            }
            Origin::Undefined(absent) => {
                let message = format!(
                    "Clip {index} is an instance of clip {absent}, which the object does not define."
                );
                log.report(Code::DanglingIndex, reference.span, message);
            }
            Origin::Loop => {
                let steps = limits::NESTING;
                let message = format!("Clip {index} reaches no image in {steps} steps: its instances loop.");
                log.report(Code::Cycle, reference.span, message);
            }
        }
    }
}

/// Where a chain of instances ends.
enum Origin {
    /// At the clip in this position.
    Clip(usize),
    /// At an index that no clip has.
    Undefined(u32),
    Loop,
}

fn origin(mut position: usize, clips: &[Clip], positions: &HashMap<u32, usize>) -> Origin {
    for _ in 0..=limits::NESTING {
        let Some(original) = clips[position].original else { return Origin::Clip(position) };
        let Some(&next) = positions.get(&original.value) else { return Origin::Undefined(original.value) };
        position = next;
    }
    Origin::Loop
}
