//! ENVL, and the settings that name one.

use alloc::sync::Arc;

use hashbrown::HashMap;

use crate::{
    base::sort,
    model::{Behaviour, Clock, Curve, Envelope, Keyframe, Setting, Track, Tracks},
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Id, Width},
    },
};

const BEHAVIOUR_NAMES: &[&str] = &["zero", "hold", "repeat", "oscillate", "offset repeat", "linear"];
/// In the order of their numbers, in objects and scenes alike.
pub const BEHAVIOURS: [Behaviour; 6] = [
    Behaviour::Zero,
    Behaviour::Hold,
    Behaviour::Repeat,
    Behaviour::Oscillate,
    Behaviour::OffsetRepeat,
    Behaviour::Linear,
];

/// An object's envelopes.
#[derive(Default)]
pub struct Envelopes {
    list: Vec<Arc<Envelope>>,
    /// By index. Of duplicates, the last.
    positions: HashMap<u32, usize>,
}

/// Each setting that a surface or a block gives, with the index of its envelope, which is 0 for none.
#[derive(Clone, Default)]
pub struct Drivers(Vec<(Setting, u32)>);

impl Envelopes {
    pub fn read(&mut self, r: &mut Reader) -> Parsed<()> {
        let index = r.index("index")?.value;
        let mut envelope = Envelope::default();
        iff::rest(r, Width::Short, &mut |id, r| read_attribute(&mut envelope, id, r));
        sort::by(&mut envelope.keys, |a, b| a.seconds.total_cmp(&b.seconds));
        if !envelope.keys.is_empty() {
            self.positions.insert(index, self.list.len());
            self.list.push(Arc::new(envelope));
        }
        Ok(())
    }

    /// A vector's envelopes have three indices in a row.
    pub fn tracks(&self, drivers: &Drivers) -> Tracks {
        let mut tracks = Vec::new();
        for (setting, first) in drivers.enveloped() {
            for (component, index) in (0..setting.width()).zip(first..) {
                let Some(&position) = self.positions.get(&index) else { continue };
                let envelope = self.list[position].clone();
                tracks.push(Track { setting, component, envelope, clock: Clock::Seconds, slot: None });
            }
        }
        Tracks(tracks)
    }
}

impl Drivers {
    /// Reads a setting's numbers, and notes its envelope.
    pub fn read<const N: usize>(&mut self, r: &mut Reader, name: &str, setting: Setting) -> Parsed<[f32; N]> {
        let values = r.finite(name)?;
        let index = r.envelope_index()?;
        self.0.retain(|&(own, _)| own != setting);
        self.0.push((setting, index));
        Ok(values)
    }

    /// Takes the envelopes of the settings that only a source gives.
    pub fn inherit(&mut self, source: &Self) {
        for &(setting, index) in &source.0 {
            if self.0.iter().all(|&(own, _)| own != setting) {
                self.0.push((setting, index));
            }
        }
    }

    /// Whether a setting names an envelope.
    pub fn has(&self, setting: Setting) -> bool {
        self.enveloped().any(|(own, _)| own == setting)
    }

    /// How many numbers name an envelope.
    pub fn count(&self) -> usize {
        self.enveloped().map(|(setting, _)| setting.width()).sum()
    }

    fn enveloped(&self) -> impl Iterator<Item = (Setting, u32)> {
        self.0.iter().copied().filter(|&(_, index)| index != 0)
    }
}

/// LWOB's way to move a texture: its centre goes straight on, by so many metres in each frame.
pub fn drift(centre: [f32; 3], velocity: [f32; 3]) -> impl Iterator<Item = Track> {
    let axes = if velocity == [0.0; 3] { 0..0 } else { 0..3 };
    axes.map(move |component| {
        let key = |frame: f32| Keyframe {
            seconds: frame,
            value: centre[component] + velocity[component] * frame,
            ..Keyframe::default()
        };
        // Keys that are far apart keep a slow speed from being lost in the rounding of a distant centre.
        let keys = vec![key(0.0), key(1024.0)];
        let envelope = Arc::new(Envelope { keys, before: Behaviour::Linear, after: Behaviour::Linear });
        Track { setting: Setting::Centre, component, envelope, clock: Clock::Frames, slot: None }
    })
}

fn read_attribute(envelope: &mut Envelope, id: &Id, r: &mut Reader) -> Parsed<()> {
    match id {
        b"TYPE" => drop(r.read::<u16>("format and type")?),
        b"NAME" => drop(r.string("name")?),
        b"PRE " => envelope.before = read_behaviour(r)?,
        b"POST" => envelope.after = read_behaviour(r)?,
        b"KEY " => {
            let [seconds, value] = r.finite("seconds and value")?;
            envelope.keys.push(Keyframe { seconds, value, ..Keyframe::default() });
        }
        b"SPAN" => read_span(envelope.keys.last_mut().unwrap_or(&mut Keyframe::default()), r)?,
        _ => {}
    }
    Ok(())
}

fn read_behaviour(r: &mut Reader) -> Parsed<Behaviour> {
    let number: u16 = r.choice("behaviour", BEHAVIOUR_NAMES)?;
    Ok(BEHAVIOURS.get(usize::from(number)).copied().unwrap_or_default())
}

/// The span that ends at a key. One of an unknown kind is straight.
fn read_span(key: &mut Keyframe, r: &mut Reader) -> Parsed<()> {
    let kind = r.id("curve")?;
    let mut parameters = Vec::new();
    while r.rest().len() >= 4 {
        parameters.push(r.number("parameter")?);
    }
    let [first, second, third, fourth] =
        core::array::from_fn(|at| parameters.get(at).copied().unwrap_or(0.0));
    key.curve = match &kind {
        b"STEP" => Curve::Step,
        b"TCB " => Curve::Tcb { tension: first, continuity: second, bias: third },
        b"HERM" => Curve::Hermite,
        b"BEZI" => Curve::Bezier,
        b"BEZ2" => Curve::Bezier2d { incoming: [first, second], outgoing: [third, fourth] },
        _ => Curve::Linear,
    };
    if matches!(key.curve, Curve::Hermite | Curve::Bezier) {
        key.incoming = first;
        key.outgoing = second;
    }
    Ok(())
}
