//! What one file can show without a catalog.

use super::{drawn, error::Error};
use crate::{
    asset::raster::Reading,
    base::Finding,
    formats::Document,
    image::Image,
    model::{FlatMesh, Shaping},
    read::{Detail, Structure},
};

/// Every field of a file with its bytes, from the same reader that gives its values.
///
/// ```
/// let structure = texeltrace::structure("TANK.MOD", b"[video]\nobject=tank.bgf\n");
/// let object = structure.fields.last().unwrap();
/// assert_eq!((&*object.name, &*object.value, object.span.start), ("object", "tank.bgf", 8));
/// ```
pub fn structure(path: &str, file: &[u8]) -> Structure {
    Document::structure(path, file)
}

/// Decodes a BSL, VTX, PCX, TGA, SGI or ILBM file. One that is cut short gives what it has, marked as not complete.
pub fn decode(path: &str, file: &[u8], reading: Reading) -> Result<Image, Finding> {
    let mut image = Image::default();
    decode_into(path, file, reading, &mut image).map(|()| image)
}

/// As [`decode`], reusing the memory of `image`.
pub fn decode_into(path: &str, file: &[u8], reading: Reading, image: &mut Image) -> Result<(), Finding> {
    Document::read(path, file, Detail::Values).draw_into(path, file, &reading.into(), image)
}

/// Reads a LightWave object, or the finest level of a Division model, and triangulates it. A cage is left as it is.
pub fn mesh(path: &str, file: &[u8]) -> Result<FlatMesh, Finding> {
    shaped_mesh(path, file, &Shaping::cage())
}

/// As [`mesh`], subdivided and morphed.
pub fn shaped_mesh(path: &str, file: &[u8], shaping: &Shaping) -> Result<FlatMesh, Finding> {
    let document = Document::read(path, file, Detail::Values);
    let mesh = document.asset().and_then(|asset| asset.flat_mesh(file, shaping));
    mesh.ok_or_else(|| document.refusal(path, "a model"))
}

/// As [`shaped_mesh`], at a level of detail. The finest is 0.
pub fn mesh_at_level(path: &str, file: &[u8], shaping: &Shaping, level: usize) -> Result<FlatMesh, Error> {
    if level == 0 {
        return Ok(shaped_mesh(path, file, shaping)?);
    }
    let document = Document::read(path, file, Detail::Values);
    let model = document.asset().and_then(|asset| asset.model(file, shaping));
    let model = model.ok_or_else(|| document.refusal(path, "a model"))?;
    Ok(model.flatten(drawn::level_of(&model, path, level)?))
}
