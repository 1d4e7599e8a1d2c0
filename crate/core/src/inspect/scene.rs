//! What the GPU needs to draw an object or a material's preview: a mesh, shaders and images.

use core::cell::{Cell, OnceCell, RefCell};

use hashbrown::HashMap;

use super::{Inspector, Look, cache::Opened, layers::layer_id};
use crate::{
    asset::Branch,
    base::{limits, words::grouped},
    catalog::{Address, FileId, Graph, Target, explain},
    formats::{
        division::bsl,
        images::Reading,
        lightwave::{
            Object,
            block::{Blend, Source},
            links::part_of_clip,
            surface::Channel,
        },
    },
    image::Image,
    mesh::{Bounds, Mesh, maps::MapName, shapes},
    prelude::*,
    shade::{
        camera::Camera,
        caveats::{Caveats, Fidelity},
        lighting,
        lighting::Skin,
        program::{Program, vertex_shader},
        sampling::Texture,
        stack::{Layer, Point, Stack},
    },
};

/// Shaders for a mesh's surfaces.
#[apply(plain_data)]
pub struct Shading {
    /// GLSL ES 3.00, shared by all.
    pub vertex_shader: String,
    /// The distinct fragment shaders.
    pub fragment_shaders: Vec<String>,
    /// One for each surface.
    pub paints: Vec<Paint>,
}

/// How to draw one surface.
#[apply(plain_data)]
pub struct Paint {
    /// A position among the fragment shaders.
    pub shader: usize,
    /// The thirty numbers of the uniform `u_values`.
    pub values: Vec<f32>,
    /// For each sampler `u_image0`, `u_image1`, …, what to take the picture of.
    pub images: Vec<Address>,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether it may let what is behind show through, and so is drawn last.
    pub blended: bool,
}

/// An object with its mesh, and the images that its surfaces have asked for so far.
pub(super) struct Stage {
    file: FileId,
    opened: Rc<Opened>,
    pub mesh: Rc<Mesh>,
    pub bounds: Bounds,
    /// By clip: its image file, or a sentence on why it has none.
    files: Vec<OnceCell<Result<FileId, String>>>,
    /// By image file.
    images: RefCell<HashMap<FileId, Result<Rc<Image>, String>>>,
    pixels: Cell<usize>,
}

impl Stage {
    pub fn object(&self) -> &Object {
        self.opened.document.object().expect("a stage is only made of an object")
    }
}

/// A surface joined with its images.
pub(super) struct Dressed<'a> {
    pub stack: Stack<'a>,
    /// For each block of the surface.
    pub caveats: Vec<Caveats>,
    pub own_caveats: Caveats,
    reflected: Option<Texture>,
    /// The image file on each texture unit.
    units: Vec<FileId>,
}

impl Dressed<'_> {
    pub fn image(&self, catalog: &Graph, texture: &Texture) -> Address {
        catalog.address(Target::whole(self.units[texture.unit]))
    }

    /// Leaves out the layers that `look` hides, and returns the channel that it shows alone, if any.
    pub fn apply(&mut self, surface: usize, look: &Look) -> Option<Channel> {
        let layers = &mut self.stack.layers;
        let is_alone = |layer: &Layer| look.solo == Some(layer_id(surface, layer.position));
        let alone = layers.iter().find(|layer| is_alone(layer)).and_then(|layer| layer.block.channel);
        layers.retain(|layer| {
            is_alone(layer)
                || (layer.block.enabled
                    && layer.block.channel != alone
                    && !look.muted.contains(&layer_id(surface, layer.position)))
        });
        // A mask or a displacement has nothing to act on by itself, so its own value is shown.
        layers.iter_mut().filter(|layer| is_alone(layer)).for_each(|layer| layer.blend = Blend::Normal);
        alone.or(Channel::of(look.channel.as_bytes()))
    }
}

impl Inspector<'_> {
    pub(super) fn stage(self, file: FileId) -> Result<Rc<Stage>, String> {
        self.cache.stage(file, &|| {
            let (opened, path) = (self.open(file)?, &self.catalog.entry(file).path);
            let object = opened
                .document
                .object()
                .ok_or_else(|| opened.document.refusal(path, "a LightWave object").to_string())?;
            let (mesh, files) =
                (Mesh::of_object(object, &opened.bytes, true), vec![OnceCell::new(); object.clips.len()]);
            Ok(Stage {
                file,
                bounds: mesh.bounds(),
                mesh: Rc::new(mesh),
                files,
                images: RefCell::default(),
                pixels: Cell::new(0),
                opened,
            })
        })
    }

    /// A clip's image on a texture unit, or a sentence on why there is none.
    fn texture(self, stage: &Stage, clip: usize, units: &mut Vec<FileId>) -> Result<Texture, String> {
        let catalog = self.catalog;
        let find = || {
            let clip = Target { file: stage.file, part: part_of_clip(clip) };
            let edge = catalog.edges(clip).next().ok_or("Its clip names no image.")?;
            let file = edge.target().map(|image| image.file).filter(|&file| catalog.can_decode(file));
            file.ok_or_else(|| explain::why_broken(catalog, edge))
        };
        let file = stage.files[clip].get_or_init(find).clone()?;
        let load = || {
            if stage.pixels.get() > limits::OBJECT_PIXELS {
                let limit = grouped(limits::OBJECT_PIXELS);
                return Err(format!(
                    "The object's images have more than {limit} pixels, which is the limit."
                ));
            }
            let image = self.decoded(file, Reading::Usual.into())?;
            stage.pixels.set(stage.pixels.get() + image.pixels.len());
            Ok(image)
        };
        let image = stage.images.borrow_mut().entry(file).or_insert_with(load).clone()?;
        let unit = units.iter().position(|&other| other == file).unwrap_or(units.len());
        if unit == limits::SURFACE_IMAGES {
            return Err(format!("The surface has more than {unit} images, which is the limit."));
        }
        units.extend((unit == units.len()).then_some(file));
        Ok(Texture { image, unit })
    }

    pub(super) fn dress(self, stage: &Stage, index: usize) -> Dressed<'_> {
        let (object, mut units) = (stage.object(), Vec::new());
        let (surface, mut layers, mut all_caveats) = (&object.surfaces[index], Vec::new(), Vec::new());
        for (position, block) in surface.stack.iter().enumerate() {
            let mut caveats = Caveats::of_block(object, surface, block);
            let clip = block.clip().and_then(|clip| object.clip(clip.value));
            let texture =
                clip.map(|clip| self.texture(stage, clip, &mut units)).transpose().unwrap_or_else(|why| {
                    caveats.add(true, Fidelity::NotEvaluated, &format!("{why} The layer is left out."));
                    None
                });
            if !caveats.leaves_out() && !matches!(block.source, Source::Shader(_)) {
                let clip_is_negative = clip.is_some_and(|clip| object.clips[clip].negative);
                layers.push(Layer { position, block, blend: block.blend, texture, clip_is_negative });
            }
            all_caveats.push(caveats);
        }
        let mut own_caveats = Caveats::of_surface(surface);
        let clip = surface.reflection_map().and_then(|clip| object.clip(clip.value));
        let reflected =
            clip.map(|clip| self.texture(stage, clip, &mut units)).transpose().unwrap_or_else(|why| {
                own_caveats.add(true, Fidelity::NotEvaluated, &format!("{why} The reflection is left out."));
                None
            });
        let Bounds { centre: [x, y, z], distance, .. } = stage.bounds;
        let stack = Stack {
            surface,
            layers,
            maps: MapName::used_by(surface),
            sticky_camera: Camera::looking([x, y, z - distance], [x, y, z]),
        };
        Dressed { stack, caveats: all_caveats, own_caveats, reflected, units }
    }

    /// An object's mesh, or the shape on which `look` previews a material.
    pub fn mesh(self, address: &Address, look: &Look) -> Result<Rc<Mesh>, String> {
        let target = self.locate(address)?;
        Ok(match self.material_of(target) {
            Some(_) => Rc::new(shapes::preview(&look.shape, if look.tiled { 3.0 } else { 1.0 })),
            None => self.stage(target.file)?.mesh.clone(),
        })
    }

    /// The shaders for [`Self::mesh`].
    pub fn shading(self, address: &Address, look: &Look) -> Result<Shading, String> {
        let target = self.locate(address)?;
        let mut shading =
            Shading { vertex_shader: vertex_shader(), fragment_shaders: Vec::new(), paints: Vec::new() };
        let mut known = HashMap::<String, usize>::new();
        let mut add = |(source, paint): (String, Paint)| {
            let shaders = &mut shading.fragment_shaders;
            let shader = *known.entry_ref(&source).or_insert(shaders.len());
            shaders.extend((shader == shaders.len()).then_some(source));
            shading.paints.push(Paint { shader, ..paint });
        };
        if let Some(material) = self.material_of(target) {
            add(self.paint_material(material)?);
        } else {
            let stage = self.stage(target.file)?;
            (0..stage.object().surfaces.len())
                .for_each(|surface| add(self.paint_surface(&stage, surface, look)));
        }
        Ok(shading)
    }

    fn paint_surface(self, stage: &Stage, index: usize, look: &Look) -> (String, Paint) {
        let (program, mut dressed) = (Program::default(), self.dress(stage, index));
        let (alone, point, surface) =
            (dressed.apply(index, look), Point::varying(&program), dressed.stack.surface);
        let channels = dressed.stack.evaluate(&point);
        let colour = match alone {
            Some(channel) => lighting::channel_alone(channel, &channels[channel as usize]),
            None => lighting::lightwave(
                surface,
                &point,
                &channels,
                dressed.reflected.as_ref(),
                stage.bounds.radius,
            ),
        };
        let is_transparent = surface.value(Channel::Transparency)[0] > 0.0
            || !channels[Channel::Transparency as usize].steps.is_empty();
        let paint = Paint {
            shader: 0,
            values: Channel::ALL.map(|channel| surface.value(channel)).concat(),
            images: dressed.units.iter().map(|&file| self.catalog.address(Target::whole(file))).collect(),
            double_sided: look.back_faces || surface.double_sided == Some(true),
            blended: alone.is_none() && is_transparent,
        };
        (program.fragment_shader(colour, dressed.units.len()), paint)
    }

    pub(super) fn with_skin<T>(
        self,
        material: Target,
        answer: &dyn Fn(Option<&Skin>) -> T,
    ) -> Result<T, String> {
        let Some((source, texture)) =
            self.source(material, &Look::default())?.zip(self.catalog.follow(material, Branch::TowardPixels))
        else {
            return Ok(answer(None));
        };
        let record = self.record(texture, |records, index| records.textures[index].clone())?;
        let full_alpha = if matches!(source.style.reading, Reading::Slice(slice) if bsl::grey_slices(slice).len() == 4)
        {
            bsl::WHITE
        } else {
            255
        };
        Ok(answer(Some(&Skin {
            texture: Texture { image: self.decoded(source.file, source.style)?, unit: 0 },
            record: &record,
            full_alpha,
        })))
    }

    fn paint_material(self, part: Target) -> Result<(String, Paint), String> {
        let material = self.material(part)?;
        self.with_skin(part, &|skin| {
            let program = Program::default();
            let colour = lighting::division(&Point::varying(&program), &material, skin);
            let images = Vec::from_iter(skin.map(|_| self.catalog.address(part)));
            let blended =
                lighting::opacity(&material) < 1.0 || skin.is_some_and(|skin| skin.texture.image.has_alpha());
            (
                program.fragment_shader(colour, images.len()),
                Paint { shader: 0, values: vec![0.0; 30], images, double_sided: true, blended },
            )
        })
    }
}
