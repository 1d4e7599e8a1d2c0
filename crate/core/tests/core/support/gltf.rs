//! Exporting a model, and reading the result back with a library that did not write it.

use glam::{Vec2, Vec3, Vec4};
use gltf::{Gltf, Material, Node, Primitive, image, mesh::Mode, texture::WrappingMode};
use serde_json::Value;
use texeltrace::{Error, Glb, Image, Inspector, Look};

use super::{Archive, at, counting::Counting};

impl Archive {
    /// The file, and how many pictures were encoded for it.
    pub fn glb_and_encodings(&mut self, path: &str) -> (Exported, usize) {
        let store = Counting::new(&self.files);
        let glb = Inspector::new(self.catalog.link(), &store, &self.cache).glb(&at(path), &Look::default());
        (Exported::read(glb.unwrap()), store.encodes.get())
    }

    pub fn try_glb(&mut self, path: &str, look: &Look) -> Result<Glb, Error> {
        Inspector::new(self.catalog.link(), &Counting::new(&self.files), &self.cache).glb(&at(path), look)
    }

    pub fn glb(&mut self, path: &str, size: Option<usize>) -> Exported {
        Exported::read(self.try_glb(path, &Look { size, ..Look::default() }).unwrap())
    }
}

pub struct Exported {
    pub gltf: Gltf,
    pub json: Value,
    pub images: Vec<Image>,
    pub notes: Vec<String>,
}

/// One corner of a triangle, or a blend of them, in the scene's coordinates.
#[derive(Clone, Debug, Default)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec4,
    pub uvs: Vec<Vec2>,
    pub colours: Vec<Vec4>,
}

pub struct Triangle<'a> {
    pub corners: [Corner; 3],
    pub material: Material<'a>,
}

impl Exported {
    pub fn read(Glb { bytes, notes }: Glb) -> Self {
        let gltf = Gltf::from_slice(&bytes).unwrap();
        let json = serde_json::from_slice(&gltf::Glb::from_slice(&bytes).unwrap().json).unwrap();
        let images = gltf.images().map(|image| decoded(&gltf, &image)).collect();
        Self { gltf, json, images, notes }
    }

    pub fn triangles(&self) -> Vec<Triangle<'_>> {
        let mut triangles = Vec::new();
        for node in self.gltf.default_scene().unwrap().nodes() {
            self.gather(&node, Vec3::ZERO, &mut triangles);
        }
        triangles
    }

    fn gather<'a>(&'a self, node: &Node<'a>, parent: Vec3, triangles: &mut Vec<Triangle<'a>>) {
        let origin = parent + Vec3::from(node.transform().decomposed().0);
        let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
        for primitive in primitives.filter(|primitive| primitive.mode() == Mode::Triangles) {
            for corners in self.corners(&primitive, origin).as_chunks().0 {
                triangles.push(Triangle { corners: corners.clone(), material: primitive.material() });
            }
        }
        for child in node.children() {
            self.gather(&child, origin, triangles);
        }
    }

    /// One for each of a primitive's indices.
    pub fn corners(&self, primitive: &Primitive, origin: Vec3) -> Vec<Corner> {
        let reader = primitive.reader(|_| self.gltf.blob.as_deref());
        let placed = |position| Corner { position: origin + Vec3::from(position), ..Corner::default() };
        let mut vertices: Vec<_> = reader.read_positions().unwrap().map(placed).collect();
        for (vertex, normal) in vertices.iter_mut().zip(reader.read_normals().into_iter().flatten()) {
            vertex.normal = normal.into();
        }
        for (vertex, tangent) in vertices.iter_mut().zip(reader.read_tangents().into_iter().flatten()) {
            vertex.tangent = tangent.into();
        }
        for set in (0..).map_while(|set| reader.read_tex_coords(set)) {
            vertices.iter_mut().zip(set.into_f32()).for_each(|(vertex, uv)| vertex.uvs.push(uv.into()));
        }
        for set in (0..).map_while(|set| reader.read_colors(set)) {
            vertices
                .iter_mut()
                .zip(set.into_rgba_f32())
                .for_each(|(vertex, rgba)| vertex.colours.push(rgba.into()));
        }
        reader.read_indices().unwrap().into_u32().map(|index| vertices[index as usize].clone()).collect()
    }

    /// The nearest texel, from 0 to 1.
    pub fn texel(&self, texture: &gltf::Texture, uv: Vec2) -> Vec4 {
        let image = &self.images[texture.source().index()];
        let x = wrapped(uv.x, image.width, texture.sampler().wrap_s());
        let y = wrapped(uv.y, image.height, texture.sampler().wrap_t());
        Vec4::from(image.get(x, y).unwrap().map(f32::from)) / 255.0
    }

    /// As sRGB, with its alpha.
    pub fn base_colour(&self, material: &Material, point: &Corner) -> Vec4 {
        let pbr = material.pbr_metallic_roughness();
        let mut colour = Vec4::from(pbr.base_color_factor()) * point.colours.first().unwrap_or(&Vec4::ONE);
        if let Some(info) = pbr.base_color_texture() {
            let texel = self.texel(&info.texture(), point.uvs[info.tex_coord() as usize]);
            colour *= texel.truncate().map(to_linear).extend(texel.w);
        }
        colour.truncate().map(to_srgb).extend(colour.w)
    }
}

impl Triangle<'_> {
    pub fn at(&self, weights: [f32; 3]) -> Corner {
        let [a, b, c] = &self.corners;
        let [x, y, z] = weights;
        Corner {
            position: a.position * x + b.position * y + c.position * z,
            normal: a.normal * x + b.normal * y + c.normal * z,
            tangent: a.tangent * x + b.tangent * y + c.tangent * z,
            uvs: (0..a.uvs.len()).map(|set| a.uvs[set] * x + b.uvs[set] * y + c.uvs[set] * z).collect(),
            colours: (0..a.colours.len())
                .map(|set| a.colours[set] * x + b.colours[set] * y + c.colours[set] * z)
                .collect(),
        }
    }

    /// Its normal by the counter-clockwise rule, as long as its area.
    pub fn area(&self) -> Vec3 {
        let [a, b, c] = self.corners.each_ref().map(|corner| corner.position);
        (b - a).cross(c - a) / 2.0
    }
}

fn decoded(gltf: &Gltf, image: &gltf::Image) -> Image {
    let image::Source::View { view, .. } = image.source() else {
        panic!("the picture is not inside the file")
    };
    let file = &gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()];
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.as_chunks().0.to_vec();
    Image { width: frame.width as usize, height: frame.height as usize, pixels, complete: true }
}

fn wrapped(coordinate: f32, length: usize, mode: WrappingMode) -> usize {
    let length = length as i64;
    let texel = (coordinate * length as f32).floor() as i64;
    let is_mirrored = mode == WrappingMode::MirroredRepeat && texel.div_euclid(length) % 2 != 0;
    let inside = match mode {
        WrappingMode::ClampToEdge => texel.clamp(0, length - 1),
        _ if is_mirrored => length - 1 - texel.rem_euclid(length),
        _ => texel.rem_euclid(length),
    };
    inside as usize
}

pub fn to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub fn to_srgb(value: f32) -> f32 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}
