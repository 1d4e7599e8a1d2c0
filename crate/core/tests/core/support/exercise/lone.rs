//! Questions about one file by itself.

use texeltrace::{
    Address, Cache, Catalog, Entry, Evidence, Finding, GreyTiff, Image, Inspector, Look, Reading, Store,
    StoreError, decode, describe, model::LevelId, structure,
};
use texeltrace_fixtures::File;

use super::{
    invariants::{assert_drawable, assert_filled, assert_inside, span_of},
    open::{is_small, shaping},
};

/// Reads one file in every way that needs no other.
pub fn file(path: &str, bytes: &[u8]) {
    let description = describe(path, bytes);
    description.findings.iter().for_each(|finding| assert_inside(span_of(finding), bytes));

    let tree = structure(path, bytes);
    tree.fields.iter().for_each(|field| assert_inside(field.span, bytes));
    tree.unexplained.iter().for_each(|&span| assert_inside(span, bytes));
    assert!(tree.fields.windows(2).all(|pair| pair[1].depth <= pair[0].depth + 1), "a field has no parent");

    Evidence::default().add(path, bytes);
    if let Ok(mesh) = texeltrace::mesh(path, bytes) {
        assert_drawable(&mesh);
    }
    if let Ok(mesh) = texeltrace::shaped_mesh(path, bytes, &shaping()) {
        assert_drawable(&mesh);
    }
    let readings = Reading::OF_FILES.into_iter().chain([Reading::Slice(8)]);
    if is_small(path, bytes) {
        for image in readings.filter_map(|reading| decode(path, bytes, reading).ok()) {
            assert_eq!(Some(image.width), description.width);
            assert_eq!(Some(image.height), description.height);
            assert_filled(&image);
            assert!(image.complete || description.findings.iter().any(Finding::is_error), "a silent loss");
        }
    }
}

/// A host that finds one pixel in any file.
struct OnePixel<'a>(&'a Vec<File>);

impl Store for OnePixel<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        self.0.read(path)
    }

    fn decode(&self, _: &[u8]) -> Result<Image, StoreError> {
        Ok(Image::from_fn(1, 1, &|_, _| [1, 1, 1, u8::MAX]))
    }
}

/// Draws a picture in the palette of its own copy, which reads and rewrites any table of colours. Returns whether
/// it has one.
pub fn palette(path: &str, bytes: &[u8]) -> bool {
    assert!(GreyTiff::of_indexed(bytes).is_none_or(|grey| grey.file.len() == bytes.len()));
    if !is_small(path, bytes) {
        return false;
    }
    let lender = format!("lender/{path}");
    let files = vec![(path.to_owned(), bytes.to_vec()), (lender.clone(), bytes.to_vec())];
    let mut catalog = Catalog::new(&["PNG", "BMP", "GIF", "TIFF"]);
    for (path, bytes) in &files {
        catalog.insert(Entry::read(path, bytes));
    }
    let is_applied = catalog.apply_palette(path, Some(&lender)).is_ok();
    let cache = Cache::default();
    let store = OnePixel(&files);
    let inspector = Inspector::new(catalog.link(), &store, &cache);
    if let Ok(image) = inspector.picture(&Address::new(path, ""), &Look::default()) {
        assert_filled(&image);
    }
    is_applied
}

/// Checks that a Division model draws just what its report says, and nothing from bytes that it left out.
pub fn division_model(bytes: &[u8]) {
    let Some(geometry) = describe("A.BGF", bytes).geometry else { return };
    let files = vec![("A.BGF".to_owned(), bytes)];
    let mut catalog = Catalog::new(&[]);
    catalog.insert(Entry::read("A.BGF", bytes));
    let cache = Cache::default();
    let inspector = Inspector::new(catalog.link(), &files, &cache);
    let model = inspector.model(&Address::new("A.BGF", ""), &Look::default());
    assert_eq!(model.is_ok(), !geometry.levels.is_empty(), "{:?}", model.err());
    let Ok(model) = model else { return };

    for (position, level) in geometry.levels.iter().enumerate() {
        let mesh = model.flatten(LevelId::new(position));
        assert_drawable(&mesh);
        let triangles: usize = mesh.parts.iter().map(|part| mesh.triangles(part).len()).sum();
        assert!(triangles <= 2 * level.triangles, "each triangle has a front and at most one back");
    }
    assert_eq!(model.stored_vertices.len(), model.buffers.positions.len());
    for span in model.stored_vertices.iter().map(|vertex| vertex.span()) {
        assert_inside(span, bytes);
        for block in &geometry.left_out {
            assert!(block.span.end <= span.start || span.end <= block.span.start);
        }
    }
}
