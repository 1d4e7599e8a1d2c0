//! From a scene and its objects' models to one [`Model`]: items become nodes, which draw the layers that they load.

use alloc::sync::Arc;

use super::{contents::Scene, item::Item, morph};
use crate::{
    base::{
        limits,
        words::{counted, first_names, grouped},
    },
    formats::lightwave::staging,
    model::{self, Cues, Frames, Joiner, MeshId, Model, Node, NodeId, ObjectLayer, Objects},
    prelude::*,
};

/// How many names a note gives.
const NAMED: usize = 3;

impl Scene {
    pub fn to_model(&self, objects: &Objects) -> Model {
        let mut placer = Placer {
            scene: self,
            objects,
            joiner: Joiner::new(&objects.models),
            nodes: self.items.iter().map(node).collect(),
            left_out: 0,
        };
        let mut animation = self.clone();
        for (position, item) in animation.items.iter_mut().enumerate() {
            placer.place(position);
            item.motion.layer_pivot = placer.nodes[position].pivot.into();
        }
        let notes = placer.notes();
        let (model, origins) = placer.joiner.finish();
        let first = self.first_frame.value;
        let scene = model::Scene {
            frames: Frames { first, last: self.last_frame.value.max(first) },
            frames_per_second: self.frames_per_second.value,
            item_count: self.items.len(),
            origins,
            cues: Cues::default(),
            animation: Arc::new(animation),
        };
        let mut model = Model { nodes: placer.nodes, notes, scene: Some(scene), ..model };
        staging::stage(&mut model, &|item| self.items[item.index()].may_fade());
        model
    }

    fn unapplied_note(&self) -> Option<String> {
        let owners = self.items.iter().filter(|item| !item.not_applied.is_empty());
        let names: Vec<_> = owners.clone().map(|item| &*item.name).collect();
        let example = &owners.flat_map(|item| &item.not_applied).next()?.value;
        Some(format!("Not all is applied to {}. The first is \"{example}\".", first_names(&names, NAMED)))
    }
}

fn node(item: &Item) -> Node {
    Node {
        name: item.name.clone(),
        title: item.name.clone(),
        span: item.span,
        parent: item.parent().map(NodeId::new),
        has_unapplied: !item.not_applied.is_empty(),
        ..Node::default()
    }
}

struct Placer<'a> {
    scene: &'a Scene,
    objects: &'a Objects,
    joiner: Joiner<'a>,
    nodes: Vec<Node>,
    /// The objects that the limits had no room for.
    left_out: usize,
}

impl<'a> Placer<'a> {
    fn place(&mut self, position: usize) {
        if self.scene.items[position].file().is_none() {
            return;
        }
        if self.joiner.is_full() {
            self.left_out += 1;
            return;
        }
        match self.layers_of(position).collect::<Vec<_>>()[..] {
            [] => {
                self.nodes[position].is_missing = true;
                self.nodes[position].mesh = Some(self.joiner.missing_box());
            }
            [layer] => {
                self.nodes[position].pivot = layer.node.pivot;
                self.nodes[position].mesh = Some(self.mesh(position, layer, 0));
            }
            ref layers => self.add_layers(position, layers),
        }
    }

    fn add_layers(&mut self, item: usize, layers: &[ObjectLayer]) {
        for (nth, &layer) in layers.iter().enumerate() {
            let mesh = Some(self.mesh(item, layer, nth));
            let name = layer.node.title.clone();
            let parent = Some(NodeId::new(item));
            self.nodes.push(Node {
                title: name.clone(),
                name,
                parent,
                mesh,
                ..node(&self.scene.items[item])
            });
        }
    }

    fn layers_of(&self, item: usize) -> impl Iterator<Item = ObjectLayer<'a>> + use<'a> {
        let number = self.scene.items[item].layer().filter(|_| !self.objects.loads_whole[item]);
        self.objects.of_items[item].map(|object| self.joiner.layers(object, number)).into_iter().flatten()
    }

    /// For the `nth` of the layers that an item loads.
    fn mesh(&mut self, item: usize, layer: ObjectLayer, nth: usize) -> MeshId {
        let items = &self.scene.items;
        let shape_of = |target: usize| (items[target].name.as_str(), self.layers_of(target).nth(nth));
        let shapes: Vec<_> = morph::chain(items, &items[item]).map(shape_of).collect();
        if shapes.is_empty() { self.joiner.instance(layer) } else { self.joiner.morphing(layer, &shapes) }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let missing: Vec<_> =
            self.nodes.iter().filter(|node| node.is_missing).map(|node| &*node.name).collect();
        if !missing.is_empty() {
            notes.push(format!("No object could be had for {}.", first_names(&missing, NAMED)));
        }
        notes.extend(self.scene.unapplied_note());
        if self.joiner.lacks_targets {
            let limit = grouped(limits::SCENE_VERTICES);
            notes.push(format!(
                "An object's last morph targets are left out: a scene may hold {limit} vertices."
            ));
        }
        if self.left_out > 0 {
            notes.push(format!(
                "The last {} are left out: a scene may hold {} vertices, and draw {}.",
                counted(self.left_out, "object"),
                grouped(limits::SCENE_VERTICES),
                grouped(limits::SCENE_DRAWN_VERTICES),
            ));
        }
        notes
    }
}
