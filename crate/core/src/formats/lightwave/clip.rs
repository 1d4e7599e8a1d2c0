//! CLIP, which names an image or a sequence of them, and may adjust its colours.

use hashbrown::HashMap;

use super::framing::Framing;
use crate::{
    asset::{Fact, Sequence},
    base::{Code, Span, Spanned, limits, path, words::decimal},
    image::Adjustment,
    model::{Caveat, Caveats, InScene},
    prelude::*,
    read::{Log, Parsed, Reader, iff::Id},
};

#[derive(Clone, Default)]
pub struct Clip {
    pub index: u32,
    pub span: Span,
    /// The path of its image or its first frame, as the author's machine knew it.
    pub path: Option<Spanned<String>>,
    pub sequence: Option<Sequence>,
    /// In file order. Once the object is resolved, an instance's follow its original's.
    pub adjustments: Vec<Spanned<Adjustment>>,
    /// XREF: the clip that this is an instance of.
    original: Option<Spanned<u32>>,
    remarks: Remarks,
}

/// What reading found out about a clip as a whole.
#[derive(Default, Clone, Copy)]
struct Remarks {
    /// It is a film, or cycles its palette.
    moves: bool,
    has_blank_path: bool,
    has_envelopes: bool,
    has_filters: bool,
    has_too_many_adjustments: bool,
}

impl Clip {
    pub fn still(index: u32, path: Spanned<String>) -> Self {
        Self { index, span: path.span, path: Some(path), ..Self::default() }
    }

    /// LWOB marks a sequence after its path. That is the prefix of a three-digit number, or else its first frame.
    pub(super) fn of_old_path(index: u32, path: Spanned<String>) -> Self {
        let Some(marked) = path.value.strip_suffix(" (sequence)") else { return Self::still(index, path) };
        let (prefix, first) = match number_before_extension(marked) {
            Some(start) => (&marked[..start], marked.to_owned()),
            None => (marked, format!("{marked}001")),
        };
        let digits = first[prefix.len()..].split('.').next().unwrap_or_default();
        let first_frame = digits.parse::<u16>().unwrap_or(1).into();
        let sequence =
            Sequence { prefix_length: path::file_name(prefix).len(), first_frame, frame_count: None };
        Self { sequence: Some(sequence), ..Self::still(index, path.span.holding(first)) }
    }

    pub(super) fn read(r: &mut Reader, framing: Framing) -> Parsed<Self> {
        let span = r.rest_span();
        let index = r.read("index")?;
        Ok(Self { index, span, ..Self::read_unnumbered(r, framing) })
    }

    /// A node's own clip has no index.
    pub(super) fn read_unnumbered(r: &mut Reader, framing: Framing) -> Self {
        let mut clip = Self { span: r.rest_span(), ..Self::default() };
        framing.each(r, &mut |id, r| clip.read_attribute(id, r));
        clip
    }

    fn read_attribute(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        self.remarks.moves |= matches!(id, b"ANIM" | b"STCC");
        match id {
            b"STIL" | b"ANIM" => self.read_path(r)?,
            b"STCC" => {
                r.read::<i16>("low")?;
                r.read::<i16>("high")?;
                self.read_path(r)?;
            }
            b"ISEQ" => self.read_sequence(r)?,
            b"XREF" => {
                let index = r.read("clip")?;
                self.original = Some(r.behind(4).holding(index));
                r.string("instance name")?;
            }
            b"TIME" => {
                r.floats::<3>("start, duration and frame rate")?;
            }
            b"IFLT" | b"PFLT" => {
                r.string("filter")?;
                self.remarks.has_filters = true;
            }
            b"CONT" => self.read_adjustment(r, Adjustment::Contrast, 0.0)?,
            b"BRIT" => self.read_adjustment(r, Adjustment::Brightness, 0.0)?,
            b"SATR" => self.read_adjustment(r, Adjustment::Saturation, 0.0)?,
            b"HUE " => self.read_adjustment(r, Adjustment::Hue, 0.0)?,
            b"GAMM" => self.read_adjustment(r, Adjustment::Gamma, 1.0)?,
            b"NEGA" if r.read::<u16>("negative")? != 0 => {
                self.adjust(r.behind(2).holding(Adjustment::Negative));
            }
            _ => {}
        }
        Ok(())
    }

    fn read_path(&mut self, r: &mut Reader) -> Parsed<()> {
        let path = r.string("path")?;
        self.remarks.has_blank_path = path.value.is_empty();
        self.path = (!path.value.is_empty()).then_some(path);
        self.sequence = None;
        Ok(())
    }

    fn read_sequence(&mut self, r: &mut Reader) -> Parsed<()> {
        let span = r.rest_span();
        let digits = usize::from(r.read::<u8>("digits")?);
        r.read::<u8>("flags")?;
        let offset = i32::from(r.read::<i16>("offset")?);
        r.read::<u16>("reserved")?;
        let first_frame = i32::from(r.read::<i16>("first frame")?);
        let last_frame = i32::from(r.read::<i16>("last frame")?);
        let prefix = r.string("prefix")?.value;
        let suffix = r.string("suffix")?.value;

        let number = first_frame + offset;
        let frame_count = usize::try_from(last_frame - first_frame).ok().map(|later| later + 1);
        self.path = Some(span.holding(format!("{prefix}{number:0digits$}{suffix}")));
        self.sequence =
            Some(Sequence { prefix_length: path::file_name(&prefix).len(), first_frame, frame_count });
        Ok(())
    }

    /// An amount that is `neutral` changes nothing.
    fn read_adjustment(&mut self, r: &mut Reader, by: fn(f32) -> Adjustment, neutral: f32) -> Parsed<()> {
        let span = r.rest_span();
        let [amount] = r.enveloped("amount", &mut self.remarks.has_envelopes)?;
        if amount != neutral {
            self.adjust(span.holding(by(amount)));
        }
        Ok(())
    }

    fn adjust(&mut self, adjustment: Spanned<Adjustment>) {
        if self.adjustments.len() < limits::ADJUSTMENTS {
            self.adjustments.push(adjustment);
        } else {
            self.remarks.has_too_many_adjustments = true;
        }
    }

    /// Takes on what another clip does to the image, after all that this one has taken on so far.
    fn add_changes_of(&mut self, other: &Self) {
        for &adjustment in &other.adjustments {
            self.adjust(adjustment);
        }
        self.remarks.moves |= other.remarks.moves;
        self.remarks.has_envelopes |= other.remarks.has_envelopes;
        self.remarks.has_filters |= other.remarks.has_filters;
        self.remarks.has_too_many_adjustments |= other.remarks.has_too_many_adjustments;
    }

    pub(super) fn numbered(&self, index: u32) -> Self {
        Self { index, ..self.clone() }
    }

    /// Whether its path was left blank, rather than lost.
    pub(super) fn is_blank(&self) -> bool {
        self.path.is_none() && self.remarks.has_blank_path
    }

    /// Whether it is just the picture in a file.
    pub(super) fn is_plain(&self) -> bool {
        self.adjustments.is_empty() && self.sequence.is_none()
    }

    /// How the picture of a layer that uses it may differ from LightWave's.
    pub(super) fn caveats(&self) -> Vec<Caveat> {
        let mut all = Vec::new();
        let is_inferred =
            |own: &Spanned<_>| matches!(own.value, Adjustment::Contrast(_) | Adjustment::Saturation(_));
        if self.adjustments.len() > 1 || self.adjustments.iter().any(is_inferred) {
            all.approximate(
                "The order of a clip's adjustments, and its contrast and saturation, are inferred.",
            );
        }
        if self.remarks.has_too_many_adjustments {
            let limit = limits::ADJUSTMENTS;
            all.approximate(&format!(
                "Only the clip's first {limit} adjustments are applied, which is the limit."
            ));
        }
        if self.remarks.has_filters {
            all.approximate("The clip's filters are plug-ins, and are not applied.");
        }
        if self.remarks.has_envelopes {
            all.needs_scene("The clip's envelopes are held at their static values.", InScene::Stays);
        }
        if self.remarks.moves {
            all.needs_scene("The first frame stands for the animation.", InScene::Stays);
        }
        all
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(path) = &self.path {
            facts.push(Fact::new("Path", &*path.value).at(path.span));
        }
        if let Some(original) = self.original {
            facts.push(Fact::new("Instance of", format!("clip {}", original.value)).at(original.span));
        }
        if let Some(Sequence { first_frame, frame_count, .. }) = self.sequence {
            let last = frame_count.map(|count| format!("to {}", first_frame + count as i32 - 1));
            facts.push(Fact::new("Frames", format!("{first_frame} {}", last.as_deref().unwrap_or("onward"))));
        }
        for &Spanned { value: adjustment, span } in &self.adjustments {
            let amount = adjustment.amount().map_or("yes".to_owned(), decimal);
            facts.push(Fact::new(adjustment.name(), amount).at(span));
        }
        if self.remarks.has_filters {
            facts.push(Fact::new("Not applied", "its filters"));
        }
        facts
    }
}

/// Where the digits start in a name such as `puff007.iff`.
fn number_before_extension(name: &str) -> Option<usize> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_extension =
        !extension.is_empty() && extension.bytes().all(|letter| letter.is_ascii_alphanumeric());
    let prefix = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (is_extension && prefix.len() < stem.len()).then_some(prefix.len())
}

/// Gives each XREF its original's image and adjustments. `positions` has each clip's, by its index.
pub(super) fn follow_references(clips: &mut [Clip], positions: &HashMap<u32, usize>, log: &Log) {
    let mut resolved = Vec::new();
    for (position, instance) in clips.iter().enumerate() {
        if let Some(reference) = instance.original {
            match lineage(instance, clips, positions) {
                Ok(lineage) => resolved.push((position, combined(instance, &lineage))),
                Err(fault) => fault.report(instance.index, reference.span, log),
            }
        }
    }
    for (position, clip) in resolved {
        clips[position] = clip;
    }
}

/// An instance, with all that it has from its lineage.
fn combined(instance: &Clip, lineage: &[&Clip]) -> Clip {
    let origin = lineage[lineage.len() - 1];
    let mut clip = Clip {
        path: origin.path.clone(),
        sequence: origin.sequence,
        adjustments: Vec::new(),
        remarks: Remarks::default(),
        ..*instance
    };
    for ancestor in lineage.iter().rev() {
        clip.add_changes_of(ancestor);
    }
    clip
}

/// A clip, its original, that one's original, and so on.
fn lineage<'a>(
    mut clip: &'a Clip,
    clips: &'a [Clip],
    positions: &HashMap<u32, usize>,
) -> Result<Vec<&'a Clip>, Fault> {
    let mut lineage = Vec::new();
    for _ in 0..=limits::NESTING {
        lineage.push(clip);
        let Some(original) = clip.original else { return Ok(lineage) };
        clip = &clips[*positions.get(&original.value).ok_or(Fault::Undefined(original.value))?];
    }
    Err(Fault::Loop)
}

/// Why an instance reaches no image.
enum Fault {
    /// No clip has this index.
    Undefined(u32),
    Loop,
}

impl Fault {
    fn report(self, index: u32, span: Span, log: &Log) {
        match self {
            Self::Undefined(absent) => {
                let message = format!(
                    "Clip {index} is an instance of clip {absent}, which the object does not define."
                );
                log.report(Code::DanglingIndex, span, message);
            }
            Self::Loop => {
                let steps = limits::NESTING;
                let message = format!("Clip {index} reaches no image in {steps} steps: its instances loop.");
                log.report(Code::Cycle, span, message);
            }
        }
    }
}
