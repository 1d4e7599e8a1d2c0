use std::{io, path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use texeltrace::{
    Address, Bounds, Cache, Camera, Catalog, ChannelProbe, Inspector, LayerId, LayerProbe, Look, Spot,
    words::{decimal, decimals},
};

use crate::{
    input::{self, Files, nearby},
    pick::Pick,
    terminal::{self, Out, say},
};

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
    /// Where to look for images first, before the folders near the object
    #[arg(long, value_name = "FOLDER")]
    images: Option<PathBuf>,
    /// Leave out the layer with this ID, as --json prints it. May be repeated
    #[arg(long, value_name = "ID")]
    hide: Vec<u32>,
    /// Evaluate the layer with this ID alone in its channel
    #[arg(long, value_name = "ID")]
    solo: Option<u32>,
    /// Of the files that answer to NAME, use the one whose path ends in PATH. May be repeated
    #[arg(long, value_name = "NAME=PATH")]
    pick: Vec<Pick>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let wrong = || format!("give {N} numbers with commas between them");
    let mut numbers = Vec::new();
    for part in text.split(',') {
        match part.trim().parse::<f32>() {
            Ok(number) if number.is_finite() => numbers.push(number),
            _ => return Err(wrong()),
        }
    }
    numbers.try_into().map_err(|_| wrong())
}

impl Probe {
    pub fn run(self) -> Result<ExitCode> {
        let sources = nearby::with_needs(&self.file, self.images.as_deref())?;
        let object = sources[0].path.to_string();
        let (mut catalog, files) = input::open(sources);
        self.apply_picks(&mut catalog, &files, &object)?;
        let linked = catalog.link();

        let cache = Cache::default();
        let inspector = Inspector::new(linked, &files, &cache);
        let muted = self.hide.iter().copied().map(LayerId::from).collect();
        let solo = self.solo.map(LayerId::from);
        let look = Look { muted, solo, ..Look::default() };
        let camera = |normal, bounds| self.camera(normal, bounds);
        let probe = inspector.probe(&object, &look, &self.spot(), &camera)?;

        linked.damage().for_each(terminal::warn);
        self.warn_of_unknown_layers(&probe);
        if self.json {
            terminal::print_json(&probe)?;
        } else {
            terminal::print(|out| write_probe(out, &probe))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn apply_picks(&self, catalog: &mut Catalog, files: &Files, object: &str) -> Result<()> {
        for pick in &self.pick {
            let path = pick.among(files.paths())?;
            catalog.pick(&pick.name, path);
            let is_used = catalog.link().needs(&Address::new(object, "")).iter().any(|needed| needed == path);
            ensure!(is_used, "--pick: the object has no image named \"{}\" that {path} could be", pick.name);
        }
        Ok(())
    }

    fn spot(&self) -> Spot {
        Spot {
            at: self.at,
            surface: self.surface.clone().unwrap_or_default(),
            polygon: self.polygon,
            normal: self.normal,
            uv: self.uv,
            texel: None,
        }
    }

    fn camera(&self, normal: [f32; 3], bounds: Bounds) -> Camera {
        let out_along_normal = std::array::from_fn(|axis| self.at[axis] + normal[axis] * bounds.distance);
        let eye = self.eye.unwrap_or(out_along_normal);
        Camera {
            eye,
            target: self.target.unwrap_or(bounds.centre),
            light: self.light.unwrap_or(eye),
            aspect: self.aspect,
        }
    }

    fn warn_of_unknown_layers(&self, probe: &texeltrace::Probe) {
        let layers = probe.channels.iter().flat_map(|channel| &channel.layers);
        let known: Vec<_> = layers.map(|layer| layer.id).collect();
        for id in self.hide.iter().chain(&self.solo).filter(|id| !known.contains(&LayerId::from(**id))) {
            terminal::warn(format!("Surface \"{}\" has no layer {id}.", probe.surface));
        }
    }
}

fn write_probe(out: &mut Out, probe: &texeltrace::Probe) -> io::Result<()> {
    let polygon = probe.polygon.map_or(String::new(), |polygon| format!(", polygon {polygon}"));
    say!(out, "Surface \"{}\"{polygon}, at {}", probe.surface, decimals(&probe.at))?;
    let camera = &probe.camera;
    say!(
        out,
        "Normal {}; eye {}; light {}",
        decimals(&probe.normal),
        decimals(&camera.eye),
        decimals(&camera.light)
    )?;
    say!(out, "")?;
    probe.channels.iter().try_for_each(|channel| write_channel(out, channel))
}

fn write_channel(out: &mut Out, channel: &ChannelProbe) -> io::Result<()> {
    say!(out, "{}  {:<17} {}", channel.id, channel.label, decimals(&channel.value))?;
    if !channel.layers.is_empty() {
        say!(out, "      The surface's own value: {}", decimals(&channel.base))?;
    }
    channel.layers.iter().try_for_each(|layer| write_layer(out, layer))
}

fn write_layer(out: &mut Out, layer: &LayerProbe) -> io::Result<()> {
    let state = if layer.evaluated { "" } else { ": left out" };
    say!(out, "      {} ({}){state}", layer.title, layer.blend)?;
    if layer.evaluated {
        let at = decimals(&layer.coordinates);
        let value = decimals(&layer.value);
        let opacity = decimal(layer.opacity);
        let result = decimals(&layer.result);
        say!(out, "        at {at}; value {value}; opacity {opacity}; result {result}")?;
    }
    if let (Some(image), Some([x, y])) = (&layer.image, layer.pixel) {
        let part = if image.part.is_empty() { String::new() } else { format!(" ({})", image.part) };
        say!(out, "        pixel {x}, {y} of {}{part}", image.path)?;
    }
    layer.caveats.iter().try_for_each(|caveat| say!(out, "        note: {}", caveat.text))
}
