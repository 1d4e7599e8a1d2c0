//! Where an exported picture is not simply what its file holds.

use super::{
    error::Result, files::Files, gauge::Drawing, look::Look, models, open_model::OpenModel, source::Source,
};
use crate::{
    asset::{Appearance, Role, raster::Reading},
    base::{Code, Finding, Severity},
    catalog::{FileId, Graph, Target, guesses, needs},
    model::{Caveat, Fidelity, LevelId, MaterialId, Morph},
    prelude::*,
};

pub(super) fn export_notes(files: Files, target: Target, look: &Look) -> Result<Vec<String>> {
    if files.graph.role(target) == Role::Model {
        return of_model(files, target, look);
    }
    if let Some(source) = Source::of(files, target, look)? {
        let is_as_stored = source.reading == Reading::StoredAlpha;
        let is_noted = |finding: &&Finding| {
            finding.severity != Severity::Info || (finding.code == Code::Adjusted && !is_as_stored)
        };
        let findings = &files.graph.entry(source.file).findings;
        let mut notes = guesses::in_view_of(files.graph, target);
        notes.extend(findings.iter().filter(is_noted).map(ToString::to_string));
        return Ok(notes);
    }
    if matches!(files.appearance(target)?, Appearance::Lines)
        && Drawing::of(files, target.file, look)?.has_stand_ins
    {
        let path = files.graph.path(target.file);
        return Ok(vec![format!("{path}: Some colours are stand-ins, since no GAT and palette give them.")]);
    }
    Ok(Vec::new())
}

/// The notes on its geometry, and then what is left out of each material that is worn.
fn of_model(files: Files, target: Target, look: &Look) -> Result<Vec<String>> {
    let entry = files.graph.entry(target.file);
    let open = models::of_part(files, target, look)?;
    let mut notes = of_geometry(files.graph, &open, look);
    let hidden = look.hidden();
    let mut is_noted = vec![false; open.model.materials.len()];
    for (node, primitive) in open.model.primitives(LevelId::new(look.level)) {
        let id = primitive.material;
        if !hidden.has(node, id) && !core::mem::replace(&mut is_noted[id.index()], true) {
            for text in left_out(files, &open, id) {
                notes.push(format!("{}: \"{}\": {text}", entry.path, open.model[id].name));
            }
        }
    }
    Ok(notes)
}

/// The errors and warnings of a model's file, and of those that it draws on.
fn damage(graph: &Graph, model: FileId) -> Vec<String> {
    let findings =
        needs::of_view(graph, Target::whole(model)).into_iter().flat_map(|file| &graph.entry(file).findings);
    findings.filter(|finding| finding.severity != Severity::Info).map(ToString::to_string).collect()
}

/// A model's substitutes, the damage to its files, what is guessed or left out in shaping it, and the morphs that it lacks.
pub(super) fn of_geometry(graph: &Graph, open: &OpenModel, look: &Look) -> Vec<String> {
    let path = graph.path(open.file);
    let mut notes = guesses::in_view_of(graph, Target::whole(open.file));
    notes.extend(damage(graph, open.file));
    notes.extend(open.notes().iter().map(|note| format!("{path}: {note}")));
    for Morph { name, .. } in &look.shaping.morphs {
        if !open.model.controls.morphs.contains(name) {
            notes.push(format!("{path}: It has no morph \"{name}\" to apply."));
        }
    }
    notes
}

/// Each sentence once, since several layers may lack the same image.
fn left_out(files: Files, open: &OpenModel, id: MaterialId) -> Vec<String> {
    let material = &open.model[id];
    let textures = models::textures(files, open, id);
    let mut caveats = textures.caveats_of_material(material);
    for layer in material.layers.iter().filter(|layer| layer.enabled) {
        caveats.extend(textures.caveats_of_layer(layer));
    }
    let mut texts = Vec::new();
    for Caveat { fidelity, text, .. } in caveats {
        if fidelity == Fidelity::NotEvaluated && !texts.contains(&text) {
            texts.push(text);
        }
    }
    texts
}
