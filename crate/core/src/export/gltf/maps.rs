//! Carries out a plan: each map becomes a factor, and perhaps a texture.

use glam::Vec2;

use super::{
    drawing::UvSet,
    error::Result,
    framing::Framing,
    plan::{Method, Pixels, Plan, Projected},
    region::Triangle,
    schema::TextureInfo,
    sheets::Share,
    sizes::{Side, Sizes},
    space::unit,
    tangents::uvs_per_metre,
    writer::{Writer, pushed_once},
};
use crate::{
    base::words::counted,
    image::{Image, Rgba},
    model::Buffers,
    prelude::*,
    render::bake::{Baker, Layout, Relief, normal_map},
    shade::{Map, Program},
};

/// A map as glTF has it.
#[derive(Clone, Copy)]
pub struct Slot {
    /// Multiplies the texture. Colours are still sRGB.
    pub factor: [f32; 4],
    pub texture: Option<TextureInfo>,
    /// Whether the texture's or the vertices' alpha is less than 1 anywhere.
    pub has_alpha: bool,
}

impl Slot {
    pub fn constant(factor: [f32; 4]) -> Self {
        Self { factor, texture: None, has_alpha: false }
    }
}

/// What came of baking a map.
#[derive(Clone, Copy)]
pub enum Baked {
    /// An image of one colour needs no texture.
    Plain(Rgba),
    /// One of the file's images.
    Image { source: usize, has_alpha: bool },
}

/// Makes the maps of one region's triangles.
pub struct Maps<'p, 'a> {
    plan: &'p Plan<'a>,
    buffers: &'p Buffers,
    sizes: &'p Sizes,
    /// Present if a map needs an atlas, and the charts fit one.
    atlas: Option<Layout>,
    /// Those that the textures so far read.
    pub uv_sets: Vec<UvSet>,
    pub notes: Vec<String>,
}

/// Something to bake, and where its texture goes.
struct Job<'j> {
    baker: Baker<'j>,
    triangles: &'j [Triangle],
    layout: &'j Layout,
    framing: Framing,
    /// Where the texture lies on the region: three for each triangle, as glTF has them.
    uvs: &'j [Vec2],
}

impl<'p, 'a> Maps<'p, 'a> {
    pub fn new(plan: &'p Plan<'a>, buffers: &'p Buffers, sizes: &'p Sizes) -> Self {
        let mut maps =
            Self { plan, buffers, sizes, atlas: sizes.layout(plan), uv_sets: Vec::new(), notes: Vec::new() };
        if let Some(charts) = &plan.charts {
            let side = sizes.atlas_side(plan);
            if maps.atlas.is_some() {
                maps.note_limit(side);
            } else {
                maps.notes.push(format!(
                    "Its {} do not fit a texture of {} texels a side, so its colour is kept only at the vertices, and its other maps as their means.",
                    counted(charts.count(), "chart"),
                    side.texels
                ));
            }
        }
        maps
    }

    /// Whether a map that is made in this way has no texture, though it varies.
    pub fn is_untextured(&self, method: &Method) -> bool {
        match method {
            Method::Constant(_) | Method::Flat(..) => false,
            Method::VertexColours(..) => true,
            Method::Atlas(_) => self.atlas.is_none(),
        }
    }

    /// For any method but those that leave a map untextured.
    pub fn slot(
        &mut self,
        writer: &mut Writer<'a>,
        sheets: &mut [Option<Baked>],
        map: Map,
        method: &Method<'a>,
    ) -> Result<Slot> {
        match method {
            Method::Constant(value) => Ok(Slot::constant(*value)),
            Method::Flat(_, projected) => match projected.pixels {
                Pixels::Original(factor) => self.original(writer, projected, factor),
                Pixels::Baked(share) => {
                    self.in_image_space(writer, &mut sheets[share.sheet], map, projected, share)
                }
            },
            Method::VertexColours(_, program) | Method::Atlas(program) => self.in_atlas(writer, map, program),
        }
    }

    fn original(
        &mut self,
        writer: &mut Writer<'a>,
        projected: &Projected<'a>,
        factor: [f32; 4],
    ) -> Result<Slot> {
        let layer = projected.flat.layers[0];
        let image = layer.texture.image;
        let source = writer.original_image(image, layer.title)?;
        let uvs = texture_uvs(projected, [image.width, image.height]);
        let texture = self.texture(writer, source, projected.framing, uv_set(projected, uvs));
        Ok(Slot { factor, texture: Some(texture), has_alpha: layer.texture.has_alpha })
    }

    /// `sheet` is baked, unless an earlier region has done that.
    fn in_image_space(
        &mut self,
        writer: &mut Writer,
        sheet: &mut Option<Baked>,
        map: Map,
        projected: &Projected,
        share: Share,
    ) -> Result<Slot> {
        let size = self.flat_size(projected);
        let uvs = texture_uvs(projected, size);
        let baked = match *sheet {
            Some(baked) => baked,
            None => *sheet.insert(self.store(writer, map, &self.bake_sheet(map, projected, size, &uvs))?),
        };
        let mut slot = self.slot_of(writer, baked, projected.framing, uv_set(projected, uvs));
        if let Some(texture) = &mut slot.texture {
            texture.scale = share.steepness;
        }
        Ok(slot)
    }

    fn bake_sheet(
        &self,
        map: Map,
        projected: &Projected,
        [width, height]: [usize; 2],
        uvs: &[Vec2],
    ) -> Image {
        let Projected { flat, framing, .. } = projected;
        let layout = Layout::of_one_triangle(width, height);
        let size = layout.size();
        let positions =
            layout.corners[0].map(|corner| framing.image_uv(corner / size, size).extend(0.0).into());
        let buffers = Buffers { positions: positions.to_vec().into(), ..Buffers::default() };
        let baker = Baker { program: &flat.program, images: &self.plan.images, buffers: &buffers };
        self.bake(map, &Job { baker, triangles: &[[0, 1, 2]], layout: &layout, framing: *framing, uvs })
    }

    /// A texel for each pixel of the finest image along either axis, and the border, unless that is too large.
    fn flat_size(&mut self, Projected { flat, framing, .. }: &Projected) -> [usize; 2] {
        let images = || flat.layers.iter().map(|layer| layer.texture.image);
        let [across, down] = framing.border();
        let width = images().map(|image| image.width).fold(1, usize::max) + 2 * across;
        let height = images().map(|image| image.height).fold(1, usize::max) + 2 * down;
        let natural = width.max(height);
        let side = self.sizes.flat_side(&flat.program, natural);
        self.note_limit(side);
        let scaled = |length: usize, border: usize| {
            let texels = length as u64 * side.texels as u64 / natural as u64;
            (texels as usize).max(1 + 2 * border)
        };
        [scaled(width, across), scaled(height, down)]
    }

    fn in_atlas(&mut self, writer: &mut Writer, map: Map, program: &Program) -> Result<Slot> {
        let layout = self.atlas.as_ref().expect("a map with no atlas is untextured");
        let size = layout.size();
        let uvs: Vec<_> = layout.corners.as_flattened().iter().map(|&corner| corner / size).collect();
        let baker = Baker { program, images: &self.plan.images, buffers: self.buffers };
        let framing = Framing::CLAMPED;
        let image =
            self.bake(map, &Job { baker, triangles: &self.plan.triangles, layout, framing, uvs: &uvs });
        let baked = self.store(writer, map, &image)?;
        Ok(self.slot_of(writer, baked, framing, UvSet::Made { name: "atlas", uvs }))
    }

    fn bake(&self, map: Map, job: &Job) -> Image {
        let &Job { baker, triangles, layout, .. } = job;
        let &Layout { width, height, .. } = layout;
        if map != Map::Height {
            return Image { width, height, pixels: baker.texels(triangles, layout, pixel), complete: true };
        }
        normal_map(&Relief {
            heights: baker.texels(triangles, layout, |[height, ..]| height),
            width,
            texels_per_metre: uvs_per_metre(self.buffers, &self.plan.triangles, job.uvs) * layout.size(),
            repeats: job.framing.repeats(),
        })
    }

    fn store(&self, writer: &mut Writer, map: Map, image: &Image) -> Result<Baked> {
        let first = image.pixels[0];
        if image.pixels.iter().all(|&pixel| pixel == first) {
            return Ok(Baked::Plain(first));
        }
        let source = writer.image(image, &format!("{} {map}", self.plan.material.name))?;
        Ok(Baked::Image { source, has_alpha: image.has_alpha() })
    }

    fn slot_of(&mut self, writer: &mut Writer, baked: Baked, framing: Framing, uvs: UvSet) -> Slot {
        match baked {
            Baked::Plain(pixel) => Slot::constant(pixel.map(|level| f32::from(level) / 255.0)),
            Baked::Image { source, has_alpha } => Slot {
                factor: [1.0; 4],
                texture: Some(self.texture(writer, source, framing, uvs)),
                has_alpha,
            },
        }
    }

    fn texture(&mut self, writer: &mut Writer, source: usize, framing: Framing, uvs: UvSet) -> TextureInfo {
        TextureInfo {
            index: writer.texture(source, framing.sampler()),
            tex_coord: pushed_once(&mut self.uv_sets, uvs),
            scale: None,
        }
    }

    fn note_limit(&mut self, side: Side) {
        if side.is_limited {
            let note = format!(
                "It is baked at {} texels a side at most, to stay within the limit on work.",
                side.texels
            );
            pushed_once(&mut self.notes, note);
        }
    }
}

fn pixel(value: [f32; 4]) -> Rgba {
    value.map(|component| (unit(component) * 255.0 + 0.5) as u8)
}

fn texture_uvs(projected: &Projected, size: [usize; 2]) -> Vec<Vec2> {
    let size = Vec2::from(size.map(|length| length as f32));
    projected.uvs.iter().map(|&uv| projected.framing.texture_uv(uv, size)).collect()
}

/// The file's own UVs, wherever they serve.
fn uv_set(projected: &Projected, uvs: Vec<Vec2>) -> UvSet {
    match projected.flat.uv.copied_attribute() {
        Some(attribute) if projected.framing.border() == [0; 2] => UvSet::Stored(attribute),
        _ => UvSet::Made { name: "projection", uvs },
    }
}
