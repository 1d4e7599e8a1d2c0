//! Gives the materials of a scene's objects what they lacked by themselves, and says what is still not there.

use super::item_names::ItemNames;
use crate::{
    base::{limits, words::grouped},
    model::{
        AlphaMode, Backdrop, Caveat, Caveats, Cue, Cues, FogCurve, GradientInput, ImageSource, InScene,
        Layer, LightKind, Material, Model, NodeId, Pose, Projection, Rows, Slot, Source, Tie, Tracks,
    },
    prelude::*,
};

/// `dissolves` says whether an item may ever be partly dissolved.
pub fn stage(model: &mut Model, dissolves: &dyn Fn(NodeId) -> bool) {
    let pose = model.pose(None);
    let mut materials = core::mem::take(&mut model.materials);
    let mut wearers = vec![Vec::new(); materials.len()];
    for (index, node) in model.nodes.iter().enumerate() {
        for primitive in model.primitives_of(node) {
            wearers[primitive.material.index()].push(NodeId::new(index));
        }
    }

    let mut supplier = Supplier::new(model, &pose);
    for (material, wearers) in materials.iter_mut().zip(&wearers) {
        material.dissolves = wearers.iter().filter_map(|&node| model.item_of(node)).any(dissolves);
        supplier.supply_material(material, wearers);
    }
    let cues = supplier.cues;

    model.materials = materials;
    model.notes.extend(notes_on(&pose));
    if let Some(scene) = &mut model.scene {
        scene.cues = cues;
    }
}

/// What is ours, or left out, in the way that a scene is lit.
fn notes_on(pose: &Pose) -> Vec<String> {
    let mut notes = Vec::new();
    if pose.lights.len() > limits::SCENE_LIGHTS {
        let count = grouped(pose.lights.len());
        let limit = limits::SCENE_LIGHTS;
        notes.push(format!(
            "Of its {count} lights, the first {limit} that shine are used, which is the limit."
        ));
    }
    if pose.lights.iter().any(|light| matches!(light.kind, LightKind::Linear | LightKind::Area)) {
        notes.push("Linear and area lights are approximate: they shine from a point.".to_owned());
    }
    if pose.fog.is_some_and(|fog| fog.curve != FogCurve::Linear) {
        notes.push("The fog is approximate: its curve is our own.".to_owned());
    }
    if matches!(pose.backdrop, Backdrop::Gradient { .. }) {
        notes.push("The backdrop is approximate: the curve of its gradient is our own.".to_owned());
    }
    notes
}

struct Supplier<'a> {
    model: &'a Model,
    /// Any one, since all list the same lights and cameras.
    pose: &'a Pose,
    /// With the positions of their nodes.
    items: ItemNames,
    /// These two, with their positions in a pose's lists.
    lights: ItemNames,
    cameras: ItemNames,
    cues: Cues,
    /// Whether the limit has refused anything since this was last asked.
    has_refused: bool,
}

impl<'a> Supplier<'a> {
    fn new(model: &'a Model, pose: &'a Pose) -> Self {
        let names_of = |nodes: &mut dyn Iterator<Item = NodeId>| {
            let mut names = ItemNames::default();
            nodes.enumerate().for_each(|(position, node)| names.add(&model[node].name, position));
            names
        };
        let item_count = model.scene.as_ref().map_or(0, |scene| scene.item_count);
        let mut items = names_of(&mut (0..item_count).map(NodeId::new));
        add_layer_names(&mut items, model);
        Self {
            model,
            pose,
            items,
            lights: names_of(&mut pose.lights.iter().map(|light| light.node)),
            cameras: names_of(&mut pose.cameras.iter().map(|camera| camera.node)),
            cues: Cues::default(),
            has_refused: false,
        }
    }

    fn supply_material(&mut self, material: &mut Material, wearers: &[NodeId]) {
        if material.is_ghost() {
            material.alpha_mode = AlphaMode::Blend;
        }
        material.caveats.retain_mut(Caveat::enter_scene);
        self.supply_tracks(&mut material.tracks);
        self.mark_refusal(&mut material.caveats);
        for layer in &mut material.layers {
            layer.caveats.retain_mut(Caveat::enter_scene);
            if !layer.is_left_out() {
                self.supply_tracks(&mut layer.ties.tracks);
                layer.ties.reference.slot = self.reference_of(layer);
                layer.ties.item.slot = self.item_of(layer, wearers);
                self.mark_refusal(&mut layer.caveats);
            }
        }
    }

    fn supply_tracks(&mut self, tracks: &mut Tracks) {
        for track in &mut tracks.0 {
            track.slot = self.slot_for(Cue::Envelope(track.envelope.clone(), track.clock));
        }
    }

    /// A null that is parented to the object must not move a texture which already moves with that object.
    fn reference_of(&mut self, Layer { ties, caveats, .. }: &mut Layer) -> Option<Slot> {
        let node = NodeId::new(find(&self.items, &ties.reference, "item", "the origin", caveats)?);
        self.slot_for(if ties.in_world { Cue::OutOfWorld(node) } else { Cue::OutOfParent(node) })
    }

    fn item_of(&mut self, layer: &mut Layer, wearers: &[NodeId]) -> Option<Slot> {
        let input = match &layer.source {
            Source::Gradient(gradient) => gradient.input?,
            Source::Image(ImageSource { projection: Projection::Front { .. }, .. }) => {
                return self.camera_of(layer, wearers);
            }
            _ => return None,
        };
        let Layer { ties, caveats, .. } = layer;
        let cue = match input {
            GradientInput::LightIncidence if self.pose.lights.is_empty() => {
                caveats.approximate("The scene has no light, so the viewer's stands in.");
                return None;
            }
            GradientInput::LightIncidence => {
                Cue::Light(find(&self.lights, &ties.item, "light", "its first", caveats).unwrap_or(0))
            }
            GradientInput::DistanceToItem | GradientInput::AxisDistanceToItem(_) => {
                Cue::Position(NodeId::new(find(&self.items, &ties.item, "item", "the origin", caveats)?))
            }
            _ => return None,
        };
        self.slot_for(cue)
    }

    fn camera_of(&mut self, Layer { ties, caveats, .. }: &mut Layer, wearers: &[NodeId]) -> Option<Slot> {
        let Some(current) = self.pose.camera() else {
            caveats.approximate("The scene has no camera, so the viewer's stands in.");
            return None;
        };
        let named = find(&self.cameras, &ties.item, "camera", "its current one", caveats);
        let camera = named.or_else(|| self.pose.cameras.iter().position(|own| own.node == current.node))?;
        let Some(seconds) = ties.fixed_at else { return self.slot_for(Cue::Camera(camera)) };
        if wearers.len() > 1 {
            caveats.approximate("All that wear it show what was projected on the first of them.");
        }
        // A pose is too costly to make for a cue that will be refused.
        let has_room = self.cues.has_room_for(&Cue::Fixed(Rows::default()));
        let rows =
            if has_room { self.projection_at(seconds, camera, *wearers.first()?)? } else { Rows::default() };
        self.slot_for(Cue::Fixed(rows))
    }

    /// From a node's own points to a camera's frame, at the frame nearest to a time.
    fn projection_at(&self, seconds: f32, camera: usize, node: NodeId) -> Option<Rows> {
        let frame = libm::roundf(seconds * self.model.scene.as_ref()?.frames_per_second);
        let pose = self.model.pose(Some(frame as i32));
        Some(pose.cameras[camera].projection(pose[node].world))
    }

    fn slot_for(&mut self, cue: Cue) -> Option<Slot> {
        let slot = self.cues.slot_for(cue);
        self.has_refused |= slot.is_none();
        slot
    }

    fn mark_refusal(&mut self, caveats: &mut Vec<Caveat>) {
        if core::mem::take(&mut self.has_refused) {
            let limit = grouped(limits::SCENE_SURFACE_NUMBERS);
            caveats.approximate(&format!(
                "It does not follow all its envelopes and items, since a scene's surfaces may take {limit} numbers \
                 from each frame."
            ));
        }
    }
}

/// One layer of an object is also known as `object:Layer2`, or as `object:name` if it has a name.
fn add_layer_names(items: &mut ItemNames, model: &Model) {
    for (index, node) in model.nodes.iter().enumerate() {
        let Some(origin) = node.mesh.and_then(|mesh| model.origin_of(mesh)) else { continue };
        let Some(item) = model.item_of(NodeId::new(index)) else { continue };
        let Some(number) = origin.number else { continue };
        let object = &model[item].name;
        let name = match origin.name.trim_end() {
            "" => format!("{object}:Layer{number}"),
            layer => format!("{object}:{layer}"),
        };
        items.add(&name, item.index());
    }
}

/// The number of what a tie names. If that is not there, a caveat says what stands in.
fn find(
    names: &ItemNames,
    tie: &Tie,
    sort: &str,
    stand_in: &str,
    caveats: &mut Vec<Caveat>,
) -> Option<usize> {
    let name = tie.name.as_ref()?;
    let found = names.find(name);
    if found.is_none() {
        let text = format!("The scene has no {sort} named \"{name}\", so {stand_in} stands in.");
        caveats.needs_scene(&text, InScene::Stays);
    }
    found
}
