use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Error, Result, bail, ensure};
use rayon::prelude::*;
use texeltrace::{Address, Cache, Inspector, Linked, Look, Outcome, Reading, words::counted};

use crate::{
    input::{self, Files, Source},
    terminal::{self, Progress, say},
};

/// Write pictures as PNG, or a gauge as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  texeltrace export ADPAL.PCC --out hud.png
  texeltrace export BLKHWK.BSL --slice 2 --out skin.png
  texeltrace export AB01_GA.GIM GAUGE.GAT ADPAL.PCC --out gauge.svg
  texeltrace export CONTENT/BT --material blhskin:skin2 --out skin.png
  texeltrace export CONTENT/BT --out pictures")]
pub struct Export {
    /// Files, folders and zips. For one picture, the first is drawn and the rest supply what it names
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A .png or .svg file for one picture, or a folder for every image, slice and gauge
    #[arg(long)]
    out: PathBuf,
    /// A BSL's slice: 0 to 5, rgb444 or rgba4444. Also pad-rgb (BSL), ega (PCX), stored-alpha and no-alpha (TGA)
    #[arg(long, conflicts_with = "material")]
    slice: Option<Reading>,
    /// Draw a material's texture as the material colours it
    #[arg(long, value_name = "LIBRARY:NAME")]
    material: Option<String>,
    /// The position of a gauge's level
    #[arg(long, default_value_t = 0)]
    level: usize,
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        let mut sources = input::gather(&self.paths)?;
        let out = self.out.canonicalize().ok();
        let is_output = |source: &Source| out.as_ref().is_some_and(|out| source.is_within(out));
        if self.has_extension("png") || self.has_extension("svg") {
            ensure!(
                !self.paths.iter().any(|path| path.canonicalize().ok() == out),
                "{} is an input, and is not overwritten",
                self.out.display()
            );
            self.one(sources)?;
        } else {
            ensure!(
                self.slice.is_none() && self.material.is_none(),
                "--slice and --material draw one picture, so --out must end in .png"
            );
            // Pictures from an earlier run are not exported in their turn.
            sources.retain(|source| !(is_output(source) && source.path.ends_with(".png")));
            self.all(sources)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.out.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    fn one(&self, sources: Vec<Source>) -> Result<()> {
        let is_alone = sources.len() == 1
            || (self.paths[0].is_file()
                && sources.first().is_some_and(|first| first.path == Source::file(&self.paths[0]).path));
        let first = sources.first().filter(|_| is_alone).map(|first| Address::new(&first.path, ""));
        let (mut catalog, files) = input::open(sources);
        let (linked, cache) = (catalog.link(), Cache::default());
        let address = match (&self.material, first) {
            (Some(material), _) => linked.material(material).with_context(|| {
                format!("no library among the inputs defines \"{material}\"; write it as LIBRARY:NAME")
            })?,
            (None, Some(first)) => first,
            (None, None) => {
                bail!("there are many files: name one first, give --material, or make --out a folder")
            }
        };
        let inspector = Inspector::new(linked, &files, &cache);
        let look = Look {
            reading: self.slice.unwrap_or_default().name().to_owned(),
            level: self.level,
            ..Look::default()
        };
        let view = inspector.view(&address, &look).map_err(Error::msg)?;
        match &view.body {
            texeltrace::Body::Gauge { levels, .. } => {
                ensure!(self.level < levels.len(), "{} has {}", address.path, counted(levels.len(), "level"));
            }
            _ => ensure!(self.level == 0, "only a gauge has levels"),
        }
        let bytes = match self.has_extension("svg") {
            true => inspector.drawing(&address, &look).map(|drawing| drawing.svg().into_bytes()),
            false => png(inspector, &address, &look),
        };
        write(&self.out, &bytes.map_err(Error::msg)?)?;
        view.findings
            .iter()
            .filter(|finding| finding.severity != texeltrace::Severity::Info)
            .for_each(terminal::warn);
        let broken = view
            .chains
            .iter()
            .flat_map(|chain| &chain.links)
            .filter(|link| !matches!(link.outcome, Outcome::Found | Outcome::Chosen));
        broken.filter(|_| self.material.is_some()).for_each(|link| terminal::warn(&link.note));
        Ok(())
    }

    fn all(&self, sources: Vec<Source>) -> Result<()> {
        let (mut catalog, files) = input::open(sources);
        let linked = catalog.link();
        let exports = linked.exports();
        fs::create_dir_all(&self.out).with_context(|| self.out.display().to_string())?;
        let (root, progress) = (self.out.canonicalize()?, Progress::new("Exporting", exports.len()));
        let export = |export: &texeltrace::Export| {
            progress.advance(1);
            export_into(&root, linked, &files, export)
        };
        let skipped: Vec<_> =
            exports.par_iter().map(export).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        drop(progress);
        linked.damage().for_each(terminal::warn);
        skipped.iter().for_each(terminal::warn);
        terminal::print(|out| {
            say!(out, "Wrote {} to {}", counted(exports.len() - skipped.len(), "picture"), self.out.display())
        })
    }
}

fn png(inspector: Inspector, address: &Address, look: &Look) -> Result<Vec<u8>, String> {
    let image = inspector.picture(address, look)?;
    texeltrace_codecs::encode_png(image.width, image.height, &image.pixels)
}

/// Returns why the picture could not be drawn, if so; that does not stop the others.
fn export_into(
    root: &Path,
    linked: Linked,
    files: &Files,
    export: &texeltrace::Export,
) -> Result<Option<String>> {
    let bytes = match png(Inspector::new(linked, files, &Cache::default()), &export.address, &Look::default())
    {
        Ok(bytes) => bytes,
        Err(reason) => return Ok(Some(reason)),
    };
    let mut path = root.to_owned();
    for segment in export.path.split('/') {
        ensure!(!path.is_symlink(), "{} is a link, and exports stay inside their folder", path.display());
        fs::create_dir_all(&path).with_context(|| path.display().to_string())?;
        path.push(segment);
    }
    // Removing what is there replaces a link instead of writing through it.
    let _ = fs::remove_file(&path);
    write(&path, &bytes).map(|()| None)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::File::create(path)
        .and_then(|mut file| file.write_all(bytes))
        .with_context(|| path.display().to_string())
}
