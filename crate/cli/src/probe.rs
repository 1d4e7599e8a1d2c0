use std::{
    io,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Error, Result};
use texeltrace::{
    Bounds, Cache, Camera, Inspector, Look, Spot,
    path::stem,
    words::{decimal, decimals},
};

use crate::{
    input::{self, Source},
    pick::Pick,
    terminal::{self, Out, say},
};

/// How far below the object's own folder images are looked for.
const FOLDER_DEPTH: usize = 3;

/// Evaluate a LightWave surface at a point, layer by layer
#[derive(clap::Args)]
#[command(after_help = "\
Coordinates are LightWave's own: +X right, +Y up, +Z away. What is not given comes from the nearest polygon.

Examples:
  texeltrace probe robot.lwo --surface chrome --at=0,1,-0.5
  texeltrace probe globe.lwo --surface earth --at=0,0,-1 --uv=0.5,0.5 --images maps --json")]
pub struct Probe {
    /// The object
    file: PathBuf,
    /// The surface's name
    #[arg(long, value_name = "NAME", required_unless_present = "polygon")]
    surface: Option<String>,
    /// The point
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    at: [f32; 3],
    /// The normal there
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    normal: Option<[f32; 3]>,
    /// The value of every UV map there
    #[arg(long, value_name = "U,V", value_parser = numbers::<2>, allow_hyphen_values = true)]
    uv: Option<[f32; 2]>,
    /// The polygon that gives the normal and vertex maps, counted from 0 through the file
    #[arg(long, value_name = "N")]
    polygon: Option<usize>,
    /// The camera's position [default: out along the normal]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    eye: Option<[f32; 3]>,
    /// The point that the camera looks at [default: the object's centre]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    target: Option<[f32; 3]>,
    /// The light's position [default: the camera's]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    light: Option<[f32; 3]>,
    /// The picture's width over its height, for front projection
    #[arg(long, default_value_t = 1.0)]
    aspect: f32,
    /// Where to look for images first, before the object's folder and a sibling Images folder
    #[arg(long, value_name = "FOLDER")]
    images: Option<PathBuf>,
    /// Leave out the layer with this ID, as --json prints it. May be repeated
    #[arg(long, value_name = "ID")]
    hide: Vec<usize>,
    /// Evaluate the layer with this ID alone in its channel
    #[arg(long, value_name = "ID")]
    solo: Option<usize>,
    /// Of the files that answer to NAME, use the one whose path ends in PATH. May be repeated
    #[arg(long, value_name = "NAME=PATH")]
    pick: Vec<Pick>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f32| number.is_finite()))
        .collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("give {N} numbers with commas between them"))
}

impl Probe {
    pub fn run(self) -> Result<ExitCode> {
        let sources = self.sources()?;
        let path = sources[0].path.clone();
        let (mut catalog, files) = input::open(sources);
        for pick in &self.pick {
            catalog.pick(&pick.name, pick.among(files.paths())?);
        }
        let look = Look { muted: self.hide, solo: self.solo, ..Look::default() };
        let spot = Spot {
            at: self.at,
            surface: self.surface.unwrap_or_default(),
            polygon: self.polygon,
            normal: self.normal,
            uv: self.uv,
            texel: None,
        };
        let camera = |normal: [f32; 3], bounds: Bounds| {
            let eye = self
                .eye
                .unwrap_or(std::array::from_fn(|axis| self.at[axis] + normal[axis] * bounds.distance));
            Camera {
                eye,
                target: self.target.unwrap_or(bounds.centre),
                light: self.light.unwrap_or(eye),
                aspect: self.aspect,
            }
        };
        let linked = catalog.link();
        let probe = Inspector::new(linked, &files, &Cache::default())
            .probe(&path, &look, &spot, &camera)
            .map_err(Error::msg)?;
        linked.damage().for_each(terminal::warn);
        if self.json {
            terminal::print_json(&probe)
        } else {
            terminal::print(|out| write_probe(out, &probe))
        }?;
        Ok(ExitCode::SUCCESS)
    }

    /// The object, then the files around it that bear the name of one of its clips.
    fn sources(&self) -> Result<Vec<Source>> {
        let file = self.file.canonicalize().with_context(|| self.file.display().to_string())?;
        let folder = file.parent().unwrap_or(&file);
        let prefix = |folder: &Path| format!("{}/", Source::file(folder).path);
        let object = Source::on_disk(prefix(folder) + &Source::file(&file).path, &file);
        let clips = texeltrace::describe(&object.path, &object.read_whole()?).clips.unwrap_or_default();
        let mut wanted: Vec<_> = clips.iter().map(|clip| stem(clip).to_lowercase()).collect();
        let mut sources = vec![object];
        let mut search = |wanted: &[String], folder: &Path, depth: usize| {
            let prefix = prefix(folder);
            let files = input::walk(folder, &prefix, if wanted.is_empty() { 0 } else { depth })
                .filter(|source| !source.is_within(&file));
            let found: Vec<_> =
                files.filter(|source| wanted.contains(&stem(&source.path).to_lowercase())).collect();
            let stems: Vec<_> = found.iter().map(|source| stem(&source.path).to_lowercase()).collect();
            sources.extend(found);
            stems
        };
        if let Some(images) = &self.images {
            let found = search(
                &wanted,
                &images.canonicalize().with_context(|| images.display().to_string())?,
                usize::MAX,
            );
            wanted.retain(|stem| !found.contains(stem));
        }
        search(&wanted, folder, FOLDER_DEPTH);
        // Objects are often one folder further down, as in Objects/props beside Images.
        let siblings = folder
            .ancestors()
            .skip(1)
            .take(2)
            .filter_map(|parent| parent.read_dir().ok())
            .flatten()
            .flatten();
        for sibling in siblings.filter(|sibling| {
            sibling.file_name().eq_ignore_ascii_case("images") && !folder.starts_with(sibling.path())
        }) {
            search(&wanted, &sibling.path(), usize::MAX);
        }
        Ok(sources)
    }
}

fn write_probe(out: &mut Out, probe: &texeltrace::Probe) -> io::Result<()> {
    let polygon = probe.polygon.map_or(String::new(), |polygon| format!(", polygon {polygon}"));
    say!(out, "Surface \"{}\"{polygon}, at {}", probe.surface, decimals(&probe.at))?;
    say!(
        out,
        "Normal {}; eye {}; light {}",
        decimals(&probe.normal),
        decimals(&probe.camera.eye),
        decimals(&probe.camera.light)
    )?;
    say!(out, "")?;
    for channel in &probe.channels {
        say!(out, "{}  {:<17} {}", channel.id, channel.label, decimals(&channel.value))?;
        if !channel.layers.is_empty() {
            say!(out, "      The surface's own value: {}", decimals(&channel.base))?;
        }
        for layer in &channel.layers {
            say!(
                out,
                "      {} ({}){}",
                layer.title,
                layer.blend,
                if layer.evaluated { "" } else { ": left out" }
            )?;
            if layer.evaluated {
                let [at, value, result] =
                    [&layer.coordinates, &layer.value, &layer.result].map(|numbers| decimals(numbers));
                say!(
                    out,
                    "        at {at}; value {value}; opacity {}; result {result}",
                    decimal(layer.opacity)
                )?;
            }
            if let (Some(image), Some([x, y])) = (&layer.image, layer.pixel) {
                say!(out, "        pixel {x}, {y} of {}", image.path)?;
            }
            layer.caveats.iter().try_for_each(|caveat| say!(out, "        note: {}", caveat.text))?;
        }
    }
    Ok(())
}
