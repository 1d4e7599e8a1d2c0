//! `probe`: one point of a model, and the pixel that it is seen in.

mod shown;
mod text;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use texeltrace::{Address, Bounds, Cache, Camera, Catalog, Inspector, Look, Screen, Sight, Spot};

use self::shown::Shown;
use crate::{
    input::{self, Files, Source, nearby},
    pick::Pick,
    terminal,
    workspace::WorkspaceArg,
};

/// Trace a point of a model or a scene: its bytes, each layer, the lighting, and every surface in its pixel
#[derive(clap::Args)]
#[command(after_help = "\
Coordinates are left-handed: +X right, +Y up, +Z away. They are LightWave's own, and Division's with z negated.
What is not given comes from the nearest polygon.

Examples:
  texeltrace probe robot.lwo --surface chrome --at=0,1,-0.5
  texeltrace probe globe.lwo --surface earth --at=0,0,-1 --uv=0.5,0.5 --images maps --json
  texeltrace probe VIDEO/GEO/MECH.BGF VIDEO --surface mech:body --at=0,4,-1
  texeltrace probe ride.lws --item 3 --surface hull --at=0,1,0 --frame 12")]
pub struct Probe {
    /// A LightWave object or scene, or a Division model
    file: PathBuf,
    /// Files, folders and zips that hold what it needs [default: an object's images are looked for near it]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The surface's name, or a Division model's LIBRARY:MATERIAL
    #[arg(long, value_name = "NAME", required_unless_present = "polygon")]
    surface: Option<String>,
    /// In a scene: the item that the point is on, counted from 0 [default: the first with the surface or polygon]
    #[arg(long, value_name = "N")]
    item: Option<usize>,
    /// The point, in its object's coordinates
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
    /// The camera's position [default: a scene's own camera, or else out along the normal]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    eye: Option<[f32; 3]>,
    /// The point that the camera looks at [default: the object's centre]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    target: Option<[f32; 3]>,
    /// The light's position [default: the camera's]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    light: Option<[f32; 3]>,
    /// The picture's width over its height, for front projection [default: that of a scene's camera, or else 1]
    #[arg(long)]
    aspect: Option<f32>,
    /// The direction that is upward in the picture [default: level]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true, requires = "eye")]
    up: Option<[f32; 3]>,
    /// Half the width and half the height of the camera's frame, at a distance of 1
    #[arg(long, value_name = "W,H", value_parser = numbers::<2>, requires = "eye")]
    lens: Option<[f32; 2]>,
    /// The picture's size in pixels, to filter images and light bumps as a screen does
    #[arg(long, value_name = "W,H", value_parser = sides, conflicts_with_all = ["normal", "uv"])]
    screen: Option<[f32; 2]>,
    /// The colour behind the model, from 0 to 1
    #[arg(long, value_name = "R,G,B", value_parser = numbers::<3>, default_value = "0,0,0")]
    backdrop: [f32; 3],
    /// Where to look for images first, before the folders near the object
    #[arg(long, value_name = "FOLDER", conflicts_with = "paths")]
    images: Option<PathBuf>,
    /// Of the files that answer to NAME, use the one whose path ends in PATH. May be repeated
    #[arg(long, value_name = "NAME=PATH")]
    pick: Vec<Pick>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    shown: Shown,
    #[command(flatten)]
    workspace: WorkspaceArg,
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

fn sides(text: &str) -> Result<[f32; 2], String> {
    let sides = numbers(text)?;
    if sides.iter().all(|&side| side >= 1.0) { Ok(sides) } else { Err("each side is at least 1".to_owned()) }
}

/// What `--json` prints.
#[derive(serde::Serialize)]
struct Trace<'a> {
    #[serde(flatten)]
    point: &'a texeltrace::Probe,
    pixel: &'a Sight,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    substitutes: &'a [String],
}

impl Probe {
    pub fn run(self) -> Result<ExitCode> {
        let sources = self.sources()?;
        let model = sources[0].path.to_string();
        let (mut catalog, files) = input::open(sources);
        self.workspace.apply(&mut catalog)?;
        self.apply_picks(&mut catalog, &files, &model)?;
        let linked = catalog.link();

        let cache = Cache::default();
        let inspector = Inspector::new(linked, &files, &cache);
        let look = self.shown.look(inspector, &model)?;
        let spot = self.spot();
        let of_scene = self.scene_camera(inspector, &model, &look)?;
        let camera = |normal, bounds| of_scene.unwrap_or_else(|| self.camera(normal, bounds));
        let alone = inspector.probe(&model, &look, &spot, &camera)?;
        let screen = Screen { size: self.screen, backdrop: self.backdrop };
        let pixel = inspector.sight(&model, &look, &spot, alone.camera, screen)?;
        let on_screen = pixel.spot.filter(|_| self.screen.is_some());
        let point = on_screen.map_or(&alone, |position| &pixel.surfaces[position]);

        linked.damage().for_each(terminal::warn);
        let guesses = linked.guesses(&Address::new(&model, ""));
        guesses.iter().for_each(terminal::warn);
        self.shown.warn_of_unknown_layers(point, &pixel);
        if self.json {
            terminal::print_json(&Trace { point, pixel: &pixel, substitutes: &guesses })?;
        } else {
            terminal::print(|out| text::write(out, point, &pixel))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The model first.
    fn sources(&self) -> Result<Vec<Source>> {
        if self.paths.is_empty() {
            nearby::with_needs(&self.file, self.images.as_deref())
        } else {
            input::unpack_around(&self.file, input::find(&self.paths)?)
        }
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
            item: self.item,
            normal: self.normal,
            uv: self.uv,
            ..Spot::default()
        }
    }

    /// Nothing, if the model has none or another is given.
    fn scene_camera(&self, inspector: Inspector, path: &str, look: &Look) -> Result<Option<Camera>> {
        let pose = inspector.model(&Address::new(path, ""), look)?.pose(look.shaping.frame);
        let own = look.camera_in(&pose).filter(|_| self.eye.is_none()).map(Camera::of);
        let moves_it = self.target.is_some() || self.light.is_some();
        ensure!(
            own.is_none() || !moves_it,
            "--target and --light need --eye, since {path} has its own camera"
        );
        Ok(own.map(|own| Camera { aspect: self.aspect.unwrap_or(own.aspect), ..own }))
    }

    fn camera(&self, normal: [f32; 3], bounds: Bounds) -> Camera {
        let out_along_normal = std::array::from_fn(|axis| self.at[axis] + normal[axis] * bounds.distance);
        let eye = self.eye.unwrap_or(out_along_normal);
        Camera {
            light: self.light.unwrap_or(eye),
            aspect: self.aspect.unwrap_or(1.0),
            up: self.up,
            lens: self.lens,
            ..Camera::looking(eye, self.target.unwrap_or(bounds.centre))
        }
    }
}
