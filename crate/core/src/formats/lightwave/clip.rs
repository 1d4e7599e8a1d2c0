//! CLIP, which names an image, and ENVL, which a still view only lists.

use hashbrown::HashMap;

use crate::{
    asset::Fact,
    base::{Code, Span, Spanned, limits, words::latin1},
    prelude::*,
    read::{
        Log, Parsed, Reader,
        iff::{self, Width},
    },
};

#[derive(Clone, Default)]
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
        let mut clip = Self { span: r.rest_span(), index: r.read("index")?, ..Self::default() };
        iff::rest(r, Width::Short, &mut |id, r| clip.read_attribute(id, r));
        Ok(clip)
    }

    fn read_attribute(&mut self, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        self.moves |= matches!(id, b"ISEQ" | b"ANIM" | b"STCC");
        let changes_image = match id {
            b"STIL" | b"ANIM" | b"STCC" => {
                if id == b"STCC" {
                    let _ = (r.read::<i16>("low")?, r.read::<i16>("high")?);
                }
                self.path = Some(r.string("path")?).filter(|path| !path.value.is_empty());
                false
            }
            b"ISEQ" => {
                self.path = Some(read_sequence(r)?);
                false
            }
            b"XREF" => {
                self.original = Some(Spanned { value: r.read("clip")?, span: r.behind(4) });
                r.string("instance name")?;
                false
            }
            b"NEGA" => {
                self.negative = r.read::<u16>("negative")? != 0;
                false
            }
            b"CONT" | b"BRIT" | b"SATR" | b"HUE " => r.enveloped("change", &mut false)? != [0.0],
            b"GAMM" => r.enveloped("gamma", &mut false)? != [1.0],
            b"IFLT" | b"PFLT" => r.string("filter").is_ok(),
            b"TIME" => r.floats::<3>("start, duration and frame rate").map(|_| false)?,
            _ => false,
        };
        if changes_image {
            let name = latin1(id).trim().to_owned();
            if !self.unapplied.contains(&name) {
                self.unapplied.push(name);
            }
        }
        Ok(())
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let path = self.path.as_ref().map(|path| Fact::new("Path", &*path.value).at(path.span));
        let original =
            self.original.map(|clip| Fact::new("Instance of", format!("clip {}", clip.value)).at(clip.span));
        let unapplied =
            (!self.unapplied.is_empty()).then(|| Fact::new("Not applied", self.unapplied.join(", ")));
        [path, original, self.negative.then(|| Fact::new("Negative", "yes")), unapplied]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The name of a sequence's first frame.
fn read_sequence(r: &mut Reader) -> Parsed<Spanned<String>> {
    let span = r.rest_span();
    let digits = usize::from(r.read::<u8>("digits")?);
    r.read::<u8>("flags")?;
    let offset: i16 = r.read("offset")?;
    r.read::<u16>("reserved")?;
    let frame = i32::from(r.read::<i16>("first frame")?) + i32::from(offset);
    r.read::<i16>("last frame")?;
    let (prefix, suffix) = (r.string("prefix")?.value, r.string("suffix")?.value);
    Ok(span.holding(format!("{prefix}{frame:0digits$}{suffix}")))
}

/// Gives each XREF its original's image.
pub(super) fn follow_references(clips: &mut [Clip], by_index: &HashMap<u32, usize>, log: &Log) {
    for position in 0..clips.len() {
        let Some(first) = clips[position].original else { continue };
        let original = |&at: &usize| by_index.get(&clips[at].original?.value).copied();
        let last = core::iter::successors(Some(position), original)
            .take(limits::NESTING + 1)
            .last()
            .unwrap_or(position);
        let index = clips[position].index;
        match (clips[last].original, original(&last)) {
            (None, _) => {
                (clips[position].path, clips[position].moves) = (clips[last].path.clone(), clips[last].moves);
            }
            (Some(absent), None) => {
                let message = format!(
                    "Clip {index} is an instance of clip {}, which the object does not define.",
                    absent.value
                );
                log.report(Code::DanglingIndex, first.span, message);
            }
            (Some(_), Some(_)) => {
                let message = format!(
                    "Clip {index} reaches no image in {} steps: its instances loop.",
                    limits::NESTING
                );
                log.report(Code::Cycle, first.span, message);
            }
        }
    }
}

pub(super) fn read_envelope(r: &mut Reader) -> Parsed<()> {
    const BEHAVIOURS: &[&str] = &["zero", "hold", "repeat", "oscillate", "offset repeat", "linear"];
    r.index("index")?;
    iff::rest(r, Width::Short, &mut |id, r| match id {
        b"TYPE" => r.read::<u16>("format and type").map(drop),
        b"NAME" => r.string("name").map(drop),
        b"PRE " | b"POST" => r.choice::<u16>("behaviour", BEHAVIOURS).map(drop),
        b"KEY " => r.floats::<2>("seconds and value").map(drop),
        b"SPAN" => r
            .id("curve")
            .and_then(|_| (0..r.rest().len() / 4).try_for_each(|_| r.read::<f32>("parameter").map(drop))),
        _ => Ok(()),
    });
    Ok(())
}
