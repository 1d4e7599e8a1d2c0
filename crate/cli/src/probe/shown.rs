//! The options that say how the model is shown, as the page's controls do.

use anyhow::{Context, Result, ensure};
use texeltrace::{
    Address, Inspector, LayerId, Look, Probe, Sight,
    model::{Model, Morph},
    words::counted,
};

use crate::{shaping::ShapingArgs, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "How the model is shown")]
pub struct Shown {
    /// The level of detail; 0 is the finest
    #[arg(long, value_name = "N", default_value_t = 0)]
    level: usize,
    /// The one of a scene's cameras to see it through, counted from 0 [default: its current one]
    #[arg(long, value_name = "N", conflicts_with = "eye")]
    camera: Option<usize>,
    /// Hide the object's layer, the model's group or the scene's item at this position, counted from 0. May be repeated
    #[arg(long, value_name = "N")]
    hide_part: Vec<usize>,
    /// Hide the surface of this name. May be repeated
    #[arg(long, value_name = "NAME")]
    hide_surface: Vec<String>,
    /// Leave out the texture layer with this ID, as --json prints it. May be repeated
    #[arg(long, value_name = "ID")]
    hide: Vec<u32>,
    /// Evaluate the texture layer with this ID alone in its channel
    #[arg(long, value_name = "ID")]
    solo: Option<u32>,
    /// Show the channel with this ID alone and unlit
    #[arg(long, value_name = "ID")]
    channel: Option<String>,
    /// See one-sided polygons from behind too
    #[arg(long)]
    back_faces: bool,
    #[command(flatten)]
    shaping: ShapingArgs,
}

impl Shown {
    /// Refuses whatever the model does not have.
    pub fn look(&self, inspector: Inspector, path: &str) -> Result<Look> {
        let mut look = Look {
            level: self.level,
            camera: self.camera,
            shaping: self.shaping.shaping(),
            hidden_layers: self.hide_part.clone(),
            muted: self.hide.iter().copied().map(LayerId::from).collect(),
            solo: self.solo.map(LayerId::from),
            channel: self.channel.clone().unwrap_or_default().into(),
            back_faces: self.back_faces,
            ..Look::default()
        };
        let model = inspector.model(&Address::new(path, ""), &look)?;
        self.ensure_it_has(&model, path)?;
        for name in &self.hide_surface {
            let position = model.materials.iter().position(|material| material.name == *name);
            look.hidden_surfaces.push(position.with_context(|| format!("{path} has no surface \"{name}\""))?);
        }
        Ok(look)
    }

    fn ensure_it_has(&self, model: &Model, path: &str) -> Result<()> {
        let levels = model.levels.len().max(1);
        ensure!(self.level < levels, "{path} has {}", counted(levels, "level"));
        if let Some(camera) = self.camera {
            let cameras = model.pose(None).cameras.len();
            ensure!(camera < cameras, "{path} has {}", counted(cameras, "camera"));
        }
        for &part in &self.hide_part {
            ensure!(part < model.nodes.len(), "{path} has {}", counted(model.nodes.len(), "part"));
        }
        for Morph { name, .. } in &self.shaping.shaping().morphs {
            ensure!(model.controls.morphs.contains(name), "{path} has no morph \"{name}\"");
        }
        if let Some(id) = &self.channel {
            let has_it = model.materials.iter().any(|material| material.channel_with_id(id).is_some());
            ensure!(has_it, "{path} has no channel \"{id}\"");
        }
        Ok(())
    }

    pub fn warn_of_unknown_layers(&self, point: &Probe, pixel: &Sight) {
        let channels = pixel.surfaces.iter().chain([point]).flat_map(|surface| &surface.channels);
        let known: Vec<_> = channels.flat_map(|channel| &channel.layers).map(|layer| layer.id).collect();
        for id in self.hide.iter().chain(&self.solo).filter(|id| !known.contains(&LayerId::from(**id))) {
            terminal::warn(format!("Surface \"{}\" has no layer {id}.", point.surface));
        }
    }
}
