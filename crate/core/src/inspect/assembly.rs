//! Reading a file's model, with the models of the objects that it places.

use hashbrown::HashMap;

use super::{
    clips,
    error::Result,
    files::Files,
    mentioned,
    origins::{Assembly, Origins, SurfaceOrigin},
};
use crate::{
    asset::{Branch, Kind, Role},
    base::{limits, words::grouped},
    catalog::{FileId, Graph, Target},
    model::{Model, ObjectId, Objects, Shaping},
    prelude::*,
};

pub(super) fn assemble(files: Files, file: FileId, shaping: &Shaping) -> Result<Assembly> {
    match files.graph.entry(file).kind() {
        Kind::Scene => scene(files, file, shaping),
        _ => object(files, file, shaping),
    }
}

fn object(files: Files, file: FileId, shaping: &Shaping) -> Result<Assembly> {
    let opened = files.open(file)?;
    let model = opened.document.asset().and_then(|asset| asset.model(&opened.bytes, shaping));
    let mut model = model.ok_or_else(|| files.refusal(file, &opened, "a model"))?;
    mentioned::resolve(files, &mut model, named_materials(files.graph, file));
    clips::add_frames(files.graph, file, &mut model);

    Ok(Assembly::of_one_file(file, model, &mut named_materials(files.graph, file)))
}

/// The parts of a model's file that define or mention its materials, in the model's order.
fn named_materials(graph: &Graph, file: FileId) -> impl Iterator<Item = Target> {
    graph.targets_in(file).filter(|&part| matches!(graph.role(part), Role::OwnMaterial | Role::Mention))
}

fn scene(files: Files, file: FileId, shaping: &Shaping) -> Result<Assembly> {
    let opened = files.open(file)?;
    let mut loader = Loader::new(files, shaping);
    for item in files.graph.targets_in(file).filter(|part| !part.is_whole_file()) {
        loader.load_for(item);
    }
    let model = opened.document.asset().and_then(|asset| asset.scene(&loader.objects));
    let mut model = model.ok_or_else(|| files.refusal(file, &opened, "a scene"))?;
    model.controls.subdivision = loader.objects.models.iter().find_map(|object| object.controls.subdivision);
    let bounds = model.bounds();
    let origins = loader.origins_of(&model, SurfaceOrigin { part: Target::whole(file), bounds });
    model.notes.append(&mut loader.notes);
    Ok(Assembly { model, bounds, origins })
}

/// Reads each object of a scene once.
struct Loader<'a> {
    files: Files<'a>,
    shaping: Shaping,
    objects: Objects,
    /// For each of those.
    origins: Vec<Origins>,
    by_file: HashMap<FileId, Option<ObjectId>>,
    vertices: usize,
    notes: Vec<String>,
}

impl<'a> Loader<'a> {
    fn new(files: Files<'a>, shaping: &Shaping) -> Self {
        Self {
            files,
            shaping: Shaping { subdivision: shaping.subdivision, ..Shaping::default() },
            objects: Objects::default(),
            origins: Vec::new(),
            by_file: HashMap::new(),
            vertices: 0,
            notes: Vec::new(),
        }
    }

    fn load_for(&mut self, item: Target) {
        let graph = self.files.graph;
        let file = graph.edges_on(item, Branch::Aside).find_map(|edge| edge.file());
        let object = file.and_then(|file| self.object_of(file));
        let loads_whole = graph.follow(item, Branch::Aside).is_some_and(Target::is_whole_file);
        self.objects.of_items.push(object);
        self.objects.loads_whole.push(loads_whole);
    }

    fn object_of(&mut self, file: FileId) -> Option<ObjectId> {
        if let Some(&known) = self.by_file.get(&file) {
            return known;
        }
        let object = self.load(file);
        self.by_file.insert(file, object);
        object
    }

    fn load(&mut self, file: FileId) -> Option<ObjectId> {
        let name = self.files.graph.title(Target::whole(file));
        if self.vertices > limits::SCENE_VERTICES {
            let limit = grouped(limits::SCENE_VERTICES);
            self.notes.push(format!("{name} is not read, since a scene may hold {limit} vertices."));
            return None;
        }
        let Assembly { model, origins, .. } = match object(self.files, file, &self.shaping) {
            Ok(assembly) => assembly,
            Err(error) => {
                self.notes.push(error.to_string());
                return None;
            }
        };
        self.vertices += model.buffers.positions.len();
        self.notes.extend(model.notes.iter().map(|note| format!("{name}: {note}")));
        self.objects.models.push(model);
        self.origins.push(origins);
        Some(ObjectId::new(self.origins.len() - 1))
    }

    /// What comes from no object is the scene's own.
    fn origins_of(&self, model: &Model, own: SurfaceOrigin) -> Origins {
        let mut origins = Origins::default();
        let Some(scene) = &model.scene else { return origins };
        for origin in &scene.origins.materials {
            let of_object = origin.map(|(object, id)| self.origins[object.index()].surfaces[id.index()]);
            origins.surfaces.push(of_object.unwrap_or(own));
        }
        for origin in &scene.origins.meshes {
            let of_object = origin.object.map(|object| self.origins[object.index()].meshes[0]);
            origins.meshes.push(of_object.unwrap_or(own.part.file));
        }
        origins.images.extend(self.origins.iter().flat_map(|object| &object.images));
        origins
    }
}
