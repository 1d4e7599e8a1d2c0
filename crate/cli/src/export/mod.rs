//! `export`.

mod encoding;
mod folder;
pub mod output;
mod single;

use std::{
    path::{Path, PathBuf, is_separator},
    process::ExitCode,
};

use anyhow::{Result, bail, ensure};
use clap::builder::RangedU64ValueParser;
use texeltrace::{ExportFormat, Format, Look, Reading, limits};

use self::encoding::Encoding;
use crate::{shaping::ShapingArgs, workspace::WorkspaceArg};

/// Extensions that ask for a file, beside those of the formats that Texeltrace reads.
const OTHER_EXTENSIONS: &[&str] =
    &["avif", "dds", "exr", "fbx", "gltf", "hdr", "heic", "ico", "jxl", "ktx2", "obj", "pdf", "ppm", "webp"];

/// Write models and scenes as glTF or PNG, pictures as PNG, or a gauge as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  texeltrace export robot.lwo --out robot.glb
  texeltrace export robot.lwo --size 512 --out robot.png
  texeltrace export ride.lws --frame 30 --out ride.glb
  texeltrace export BLKHWK.BGF CONTENT/BT --level 1 --out mech.glb
  texeltrace export ADPAL.PCC --out hud.png
  texeltrace export BLKHWK.BSL --slice 2 --out skin.png
  texeltrace export AB01_GA.GIM GAUGE.GAT ADPAL.PCC --out gauge.svg
  texeltrace export CONTENT/BT --material blhskin:skin2 --out skin.png
  texeltrace export CONTENT/BT --out pictures
  texeltrace export CONTENT/BT --format glb --out models")]
pub struct Export {
    /// Files, folders and zips. For one file, the first is exported and the rest supply what it names.
    /// What a lone LightWave object or scene needs is looked for near it
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A .glb, .png or .svg file, or a folder for everything
    #[arg(long)]
    out: PathBuf,
    /// What a folder gets: png for every image, slice, gauge and model, or glb for every model [default: png]
    #[arg(long, value_name = "png|glb", value_parser = format)]
    format: Option<ExportFormat>,
    /// A BSL's slice: 0 to 5, rgb444 or rgba4444. Also pad-rgb (BSL), ega (PCX), stored-alpha and no-alpha (TGA)
    #[arg(long, conflicts_with = "material")]
    slice: Option<Reading>,
    /// Draw a material's texture as the material colours it
    #[arg(long, value_name = "LIBRARY:NAME")]
    material: Option<String>,
    /// A model's or a gauge's level of detail, from 0, the finest
    #[arg(long, default_value_t = 0)]
    level: usize,
    /// The longest side of a model's picture [default: 1024] or of a baked texture [default: what it needs]
    #[arg(long, value_name = "N", value_parser = side())]
    size: Option<usize>,
    /// In a folder, replace files that have other content. Inputs and links are never replaced
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    shaping: ShapingArgs,
    #[command(flatten)]
    workspace: WorkspaceArg,
}

fn format(word: &str) -> Result<ExportFormat, &'static str> {
    word.to_ascii_lowercase().parse().map_err(|_| "write png or glb")
}

fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=limits::BAKED_SIDE as u64)
}

/// What `--out` asks for.
enum Destination {
    File(Encoding),
    Folder,
}

impl Destination {
    fn of(out: &Path) -> Result<Self> {
        let text = out.to_string_lossy();
        let extension = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let names_a_format = Format::by_extension(&text).is_some() || OTHER_EXTENSIONS.contains(&&*extension);
        Ok(match &*extension {
            _ if text.ends_with(is_separator) => Self::Folder,
            "glb" => Self::File(Encoding::Glb),
            "png" => Self::File(Encoding::Png),
            "svg" => Self::File(Encoding::Svg),
            _ if out.is_dir() => Self::Folder,
            _ if names_a_format => {
                bail!(
                    "--out {text}: only .glb, .png and .svg files can be written. For a folder, write {text}/"
                )
            }
            _ => Self::Folder,
        })
    }
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        match Destination::of(&self.out)? {
            Destination::File(encoding) => {
                let agrees = self.format.is_none_or(|format| encoding == format.into());
                ensure!(agrees, "--format is for a folder, and --out names a file of another format");
                single::export(&self, encoding)
            }
            Destination::Folder => {
                ensure!(
                    self.slice.is_none() && self.material.is_none() && self.level == 0,
                    "--slice, --material and --level are for one file, so --out must end in .png or .glb"
                );
                folder::export(&self, self.format.unwrap_or_default())
            }
        }
    }

    fn look(&self) -> Look {
        Look {
            reading: self.slice.unwrap_or_default(),
            level: self.level,
            size: self.size,
            shaping: self.shaping.shaping(),
            ..Look::default()
        }
    }
}
