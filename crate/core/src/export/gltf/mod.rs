//! A model as binary glTF 2.0. `docs/export.md` says what is kept, what is baked and what is lost.
//!
//! The polygons of each material are a `Region`. A `Plan` picks the way to make each of its maps, `Sizes` shares
//! out the texels among all plans, and `Surfaces` carries them out. `scene` adds what only a scene has.

mod columns;
mod drawing;
mod error;
mod framing;
mod maps;
mod material;
mod moves;
mod nodes;
mod notes;
mod plan;
mod portable;
mod primitive;
mod projection;
mod region;
mod scene;
mod schema;
mod sharing;
mod sheets;
mod sizes;
mod space;
mod surface;
mod tangents;
mod textured;
mod weld;
mod writer;

pub(crate) use self::{error::GlbError, textured::Textured};
use self::{
    error::Result,
    notes::Notes,
    plan::{Plan, Planner},
    portable::make_portable,
    region::Region,
    scene::Recording,
    schema::Extras,
    sharing::{Instance, Sharing},
    sizes::Sizes,
    surface::{NodePrimitives, Surfaces},
    writer::{EncodePng, Writer},
};
use crate::{
    base::path,
    model::{LevelId, Model, Pose},
    prelude::*,
    shade::Stage,
};

/// A model in a file of its own.
#[derive(Debug, Clone)]
pub struct Glb {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// A sentence on each thing that is damaged, missing or approximated, or that glTF cannot hold.
    pub notes: Vec<String>,
}

/// What is to be written.
pub(crate) struct Subject<'a> {
    pub path: &'a str,
    pub model: &'a Model,
    /// That in which its nodes rest.
    pub pose: &'a Pose,
    /// It must draw something, unless the model is a scene.
    pub level: LevelId,
    /// One for each of the model's materials.
    pub materials: Vec<Textured<'a>>,
    /// What is wrong with the files that it is made from, and with its geometry.
    pub notes: Vec<String>,
    /// The longest side of a baked texture.
    pub size: Option<usize>,
}

pub(crate) fn write(mut subject: Subject, encode_png: EncodePng) -> Result<Glb> {
    let Subject { path, model, pose, level, .. } = subject;
    let portable = |textured: &mut Textured| make_portable(&mut textured.material, textured.bounds, pose);
    let losses: Vec<_> = subject.materials.iter_mut().map(portable).collect();
    let recording = model.scene.as_ref().map(|scene| Recording::new(model, scene, pose));
    let mut drawn = model.primitives(level);
    drawn.retain(|&(node, _)| recording.as_ref().is_none_or(|recording| recording.draws(node)));
    let mut planner = Planner::new(model.buffers.clone());
    let plans = subject.plans(&mut planner, &Instance::all(model, &drawn));

    let mut surfaces = Surfaces {
        writer: Writer::new(encode_png),
        model,
        buffers: &planner.buffers,
        sizes: Sizes::new(&plans, planner.sheets.count(), subject.size),
        sheets: vec![None; planner.sheets.count()],
        primitives: vec![NodePrimitives::default(); model.nodes.len()],
    };
    let mut report = Notes::default();
    for plan in &plans {
        let mut notes = [&losses[plan.region.material.index()][..], &plan.notes].concat();
        notes.extend(plan.region.sharing.note(pose.frame));
        surfaces.write(plan, &mut notes)?;
        notes.into_iter().for_each(|note| report.add(&plan.material.name, note));
    }

    let Surfaces { mut writer, primitives, .. } = surfaces;
    match &recording {
        Some(recording) => scene::write(&mut writer, path::stem(path), recording, primitives)?,
        None => nodes::write(&mut writer.root, path::stem(path), model, level, primitives),
    }
    let lost = recording.iter().flat_map(scene::losses).chain(report.sentences());
    let mut notes = subject.notes.clone();
    notes.extend(lost.map(|note| format!("{path}: {note}")));
    writer.root.extras = Extras::of_notes(notes.clone());
    Ok(Glb { bytes: writer.finish(), notes })
}

impl Subject<'_> {
    fn plans<'a>(&'a self, planner: &mut Planner<'a>, instances: &[Instance]) -> Vec<Plan<'a>> {
        let stage = Stage::of(self.model, self.pose);
        let mut shaders: Vec<_> =
            self.materials.iter().map(|textured| textured.shader(stage.as_ref(), self.pose)).collect();
        let depends_on_place: Vec<_> =
            shaders.iter().map(|shader| stage.is_some() && shader.depends_on_place()).collect();

        let mut plans = Vec::new();
        for region in Region::all(self.model, instances, &Sharing::of(instances, &depends_on_place)) {
            let material = region.material.index();
            shaders[material].baked_at = self.pose[region.parts[0].node].world;
            plans.push(planner.plan(region, &self.materials[material], &shaders[material]));
        }
        plans
    }
}
