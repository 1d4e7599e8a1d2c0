use std::{io, path::PathBuf, process::ExitCode};

use anyhow::{Result, bail, ensure};
use texeltrace::{
    Description, Structure, limits,
    words::{counted, grouped},
};

use crate::{
    input::Source,
    terminal::{self, Out, say},
};

/// Describe one file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  texeltrace inspect BLHSKIN.BMF\n  texeltrace inspect robot.lwo --json\n  texeltrace inspect BLH.BGF --fields"
)]
pub struct Inspect {
    /// A file of any format; it is known by its content
    file: PathBuf,
    /// List every field with its bytes
    #[arg(long)]
    fields: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(!self.file.is_dir(), "{} is a folder; `texeltrace check` reads those", self.file.display());
        let source = Source::file(&self.file);
        let file = source.read_whole()?;
        let description = texeltrace::describe(&source.path, &file);
        ensure!(description.format != "ZIP", "{} is a zip; `texeltrace check` reads those", source.path);
        match (self.fields.then(|| texeltrace::structure(&source.path, &file)), self.json) {
            (Some(structure), true) => terminal::print_json(&structure)?,
            (Some(structure), false) => terminal::print(|out| write_fields(out, &structure))?,
            (None, true) => terminal::print_json(&description)?,
            (None, false) => terminal::print(|out| write_description(out, &source.path, &description))?,
        }
        if description.format == "unknown" {
            match description.findings.iter().find(|finding| finding.is_error()) {
                Some(finding) => bail!("{finding}"),
                None => bail!("{}, byte 0: The content is in no format that Texeltrace knows.", source.path),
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
    let naming = |role: &str, name: &Option<texeltrace::Spanned<String>>| {
        name.as_ref().map_or(String::new(), |name| format!("  {role} {}", name.value))
    };
    for reference in file.references.iter().flatten() {
        say!(out, "uses {reference}")?;
    }
    for material in file.materials.iter().flatten() {
        say!(
            out,
            "material {}{}{}",
            material.name,
            naming("texture", &material.texture),
            naming("ramp", &material.ramp)
        )?;
    }
    for texture in file.textures.iter().flatten() {
        let slice = texture.slice.map_or(String::new(), |slice| format!("  slice {}", slice.value));
        say!(out, "texture {}{}{slice}", texture.name, naming("map", &texture.map))?;
    }
    for ramp in file.ramps.iter().flatten() {
        say!(out, "ramp {}  {}", ramp.name, counted(ramp.stops.value.len(), "stop"))?;
    }
    for setting in file.settings.iter().flatten().filter(|_| file.format == "GAT") {
        say!(out, "[{}] {} = {}", setting.section, setting.key, setting.value)?;
    }
    for clip in file.clips.iter().flatten() {
        say!(out, "clip {clip}")?;
    }
    for surface in file.surfaces.iter().flatten() {
        say!(out, "surface {}", surface.name)?;
        for block in &surface.blocks {
            say!(
                out,
                "  {}  {}{}",
                block.channel.as_ref().unwrap_or(&block.kind),
                block.title,
                if block.enabled { "" } else { " (off)" }
            )?;
        }
    }
    file.findings
        .iter()
        .try_for_each(|finding| say!(out, "{} [{}] {finding}", finding.severity.name(), finding.code.name()))
}

fn write_fields(out: &mut Out, structure: &Structure) -> io::Result<()> {
    for field in &structure.fields {
        say!(
            out,
            "{:08X} {:>9}  {}{}  {}",
            field.span.start,
            field.span.len(),
            "  ".repeat(field.depth),
            field.name,
            field.value
        )?;
    }
    if structure.is_cut {
        say!(out, "There are more than {} fields, which is the limit.", grouped(limits::FIELDS))?;
    }
    say!(out, "Not explained: {}", counted(structure.unexplained.iter().map(|span| span.len()).sum(), "byte"))
}
