//! `export`.

mod folder;
mod output;
mod single;

use std::{
    path::{Path, PathBuf, is_separator},
    process::ExitCode,
};

use anyhow::{Result, bail, ensure};
use texeltrace::{Address, Format, Inspector, Look, Reading};

use self::{output::Inputs, single::Encoding};
use crate::input;

/// Extensions that ask for a file, beside those of the formats that Texeltrace reads.
const OTHER_EXTENSIONS: &[&str] =
    &["avif", "dds", "exr", "glb", "gltf", "hdr", "heic", "ico", "jxl", "ktx2", "obj", "pdf", "ppm", "webp"];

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
    /// In a folder, replace files that have other content. Inputs and links are never replaced
    #[arg(long)]
    force: bool,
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
            "png" => Self::File(Encoding::Png),
            "svg" => Self::File(Encoding::Svg),
            _ if out.is_dir() => Self::Folder,
            _ if names_a_format => {
                bail!("--out {text}: only .png and .svg files can be written. For a folder, write {text}/")
            }
            _ => Self::Folder,
        })
    }
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        let destination = Destination::of(&self.out)?;
        let on_disk = input::find(&self.paths)?;
        let inputs = Inputs::of(&on_disk);
        let sources = input::unpack(on_disk)?;
        match destination {
            Destination::File(encoding) => single::export(&self, sources, &inputs, encoding),
            Destination::Folder => {
                ensure!(
                    self.slice.is_none() && self.material.is_none() && self.level == 0,
                    "--slice, --material and --level draw one picture, so --out must end in .png"
                );
                folder::export(&self, sources, &inputs)
            }
        }
    }
}

fn png(inspector: Inspector, address: &Address, look: &Look) -> Result<Vec<u8>> {
    let image = inspector.picture(address, look)?;
    Ok(texeltrace_codecs::encode_png(image.width, image.height, &image.pixels)?)
}
