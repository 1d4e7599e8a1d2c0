use std::{fmt::Display, io, path::PathBuf, process::ExitCode};

use anyhow::{Result, bail, ensure};
use texeltrace::{
    Description, Spanned, Structure, limits,
    words::{counted, decimals, grouped},
    zip::Packing,
};

use crate::{
    input::Source,
    terminal::{self, Out, say},
};

/// Describe one file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  texeltrace inspect BLHSKIN.BMF\n  texeltrace inspect robot.lwo --json\n  texeltrace inspect BLH.BGF --fields\n  texeltrace inspect ride.lws --frame 30"
)]
pub struct Inspect {
    /// A file of any format; it is known by its content
    file: PathBuf,
    /// List every field with its bytes
    #[arg(long)]
    fields: bool,
    /// The frame at which a scene's items are placed [default: its first]
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "fields")]
    frame: Option<i32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(!self.file.is_dir(), "{} is a folder; `texeltrace check` reads those", self.file.display());
        let source = Source::given(&self.file);
        let file = source.bytes()?;
        let name = &source.path;
        let description = texeltrace::describe_at(name, &file, self.frame);
        let is_zip = description.format == "ZIP" && Packing::of(name, &file).is_some();
        ensure!(!is_zip, "{name} is a zip; `texeltrace check` reads those");

        let structure = self.fields.then(|| texeltrace::structure(name, &file));
        match structure {
            Some(structure) if self.json => terminal::print_json(&structure)?,
            Some(structure) => terminal::print(|out| write_fields(out, &structure))?,
            None if self.json => terminal::print_json(&description)?,
            None => terminal::print(|out| write_description(out, name, &description))?,
        }
        if matches!(&*description.format, "unknown" | "ZIP") {
            match description.findings.iter().find(|finding| finding.is_error()) {
                Some(finding) => bail!("{finding}"),
                None => bail!("{name}, byte 0: The content is in no format that Texeltrace knows."),
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write_description(out: &mut Out, name: &str, file: &Description) -> io::Result<()> {
    say!(out, "{name}: {}, {}", file.format, counted(file.size, "byte"))?;
    for fact in &file.facts {
        say!(out, "  {:<16} {}", fact.label, fact.value)?;
    }
    write_division_parts(out, file)?;
    write_lightwave_parts(out, file)?;
    write_scene_parts(out, file)?;
    for finding in &file.findings {
        say!(out, "{} [{}] {finding}", finding.severity.name(), finding.code.name())?;
    }
    Ok(())
}

fn write_division_parts(out: &mut Out, file: &Description) -> io::Result<()> {
    for reference in file.references.iter().flatten() {
        say!(out, "uses {reference}")?;
    }
    for material in file.materials.iter().flatten() {
        let texture = labelled("texture", material.texture.as_ref());
        let ramp = labelled("ramp", material.ramp.as_ref());
        say!(out, "material {}{texture}{ramp}", material.name)?;
    }
    for texture in file.textures.iter().flatten() {
        let map = labelled("map", texture.map.as_ref());
        let slice = labelled("slice", texture.slice.as_ref());
        say!(out, "texture {}{map}{slice}", texture.name)?;
    }
    for ramp in file.ramps.iter().flatten() {
        say!(out, "ramp {}  {}", ramp.name, counted(ramp.stops.value.len(), "stop"))?;
    }
    if file.format == "GAT" {
        for setting in file.settings.iter().flatten() {
            say!(out, "[{}] {} = {}", setting.section, setting.key, setting.value)?;
        }
    }
    Ok(())
}

fn labelled(label: &str, field: Option<&Spanned<impl Display>>) -> String {
    field.map_or(String::new(), |field| format!("  {label} {}", field.value))
}

fn write_lightwave_parts(out: &mut Out, file: &Description) -> io::Result<()> {
    for clip in file.clips.iter().flatten() {
        say!(out, "clip {clip}")?;
    }
    for surface in file.surfaces.iter().flatten() {
        say!(out, "surface {}", surface.name)?;
        for block in &surface.blocks {
            let channel = block.channel.as_ref().unwrap_or(&block.kind);
            let state = if block.enabled { "" } else { " (off)" };
            say!(out, "  {channel}  {}{state}", block.title)?;
        }
    }
    Ok(())
}

fn write_scene_parts(out: &mut Out, file: &Description) -> io::Result<()> {
    if let Some(frame) = file.frame {
        say!(out, "At frame {frame}:")?;
    }
    for item in file.items.iter().flatten() {
        say!(out, "{} {} (line {})", item.kind, item.name, item.line)?;
        for fact in &item.facts {
            say!(out, "  {:<16} {}", fact.label, fact.value)?;
        }
        say!(out, "  {:<16} {}", "Origin in world", decimals(&item.matrix[12..15]))?;
    }
    match &file.skipped {
        Some(skipped) if !skipped.is_empty() => say!(out, "skipped {}", skipped.join(", ")),
        _ => Ok(()),
    }
}

fn write_fields(out: &mut Out, structure: &Structure) -> io::Result<()> {
    for field in &structure.fields {
        let indent = "  ".repeat(field.depth);
        say!(
            out,
            "{:08X} {:>9}  {indent}{}  {}",
            field.span.start,
            field.span.len(),
            field.name,
            field.value
        )?;
    }
    if structure.is_cut {
        say!(out, "There are more than {} fields, which is the limit.", grouped(limits::FIELDS))?;
    }
    let unexplained = structure.unexplained.iter().map(|span| span.len()).sum();
    say!(out, "Not explained: {}", counted(unexplained, "byte"))
}
