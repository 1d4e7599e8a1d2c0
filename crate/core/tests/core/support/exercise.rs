//! Asks the core everything about some files, and checks what must hold of any answer.
//! The property tests and the fuzz targets in `tests/fuzz` share this file.

use texeltrace::{
    Address, Body, Cache, Camera, Catalog, Entry, Evidence, Fact, Finding, GreyTiff, Image, Inspector, Kind,
    Linked, Look, Mesh, Query, Reading, Row, Shaping, Span, Spot, Store, StoreError, View, csv, decode,
    describe, html, inert,
    model::{LevelId, Morph},
    structure, words,
};
use texeltrace_fixtures::File;

use super::written::{assert_safe_csv, assert_sound_glb};

/// Larger images are read but not drawn: they take long, and run the same code.
const MOST_PIXELS: usize = 1 << 14;
const MOST_PARTS: usize = 6;
/// Longer scenes are not written as glTF, for the same reason.
const MOST_FRAMES: u32 = 1000;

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
            assert_eq!((Some(image.width), Some(image.height)), (description.width, description.height));
            assert_filled(&image);
            assert!(image.complete || description.findings.iter().any(Finding::is_error), "a silent loss");
        }
    }
}

/// The morphs are those of the fixtures, which the fuzzer starts from.
fn shaping() -> Shaping {
    let morphs = ["m", "s"].map(|name| Morph { name: name.to_owned(), amount: 0.5 });
    Shaping { subdivision: Some(1), morphs: morphs.to_vec(), frame: Some(2), ..Shaping::default() }
}

/// Catalogues the files, and inspects the parts of the first `inspected` of them.
pub fn archive(files: &[File], inspected: usize) {
    let (mut catalog, files) = catalogued(files);
    let catalog = catalog.link();
    let cache = Cache::default();
    let store = Memory(&files);
    let all = Archive { files: &files, catalog, inspector: Inspector::new(catalog, &store, &cache) };

    all.reports();
    for file @ (path, bytes) in files.iter().take(inspected) {
        let whole = Address::new(path, "");
        let parts = parts(all.part(&whole));
        for part in parts.into_iter().take(MOST_PARTS) {
            all.part(&part.address);
            if part.kind == Kind::Slice {
                let _ = all.inspector.difference(&whole, &part.address);
            }
        }
        for (other, other_bytes) in [file, &files[files.len() - 1]] {
            if let Ok(comparison) = all.inspector.compare(&whole, &Address::new(other, ""))
                && (other == path || other_bytes != bytes)
            {
                assert_eq!(comparison.changes.is_empty(), other == path, "{path} and {other}");
            }
        }
    }
}

/// The report to send of some files, checked to hold nothing but its own markup and to agree with the overview.
pub fn report(catalog: Linked, files: &Vec<File>) -> String {
    const ELEMENTS: &str = "!doctype !-- html head meta link title style body main footer h1 h2 h3 p a b bdi code \
        ul li dl dt dd div span article blockquote figure figcaption img";
    let page = html::report(catalog, &Memory(files));
    assert!(!page.contains(|c| c != '\n' && inert::is_unprintable(c)));
    for tag in page.split('<').skip(1) {
        let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap_or_default();
        assert!(ELEMENTS.split(' ').any(|element| element == name), "<{tag:.80}");
    }
    assert_eq!(page.matches("<article>").count(), page.matches("</article>").count());

    let overview = catalog.overview();
    for (sort, count) in [("maps", overview.missing_maps.len()), ("objects", overview.missing_objects.len())]
    {
        assert_eq!(
            page.contains(&format!(">Missing {sort}: <b>{}</b></a>", words::grouped(count))),
            count > 0
        );
    }
    page
}

/// Catalogues the files, and writes their report.
pub fn report_of(files: &[File]) -> String {
    let (mut catalog, files) = catalogued(files);
    report(catalog.link(), &files)
}

/// Draws the first of the files and writes it as glTF, if it is a model. Returns whether it was written.
pub fn exports(files: &[File]) -> bool {
    let (mut catalog, files) = catalogued(files);
    let Some((path, _)) = files.first() else { return false };
    let cache = Cache::default();
    let store = Memory(&files);
    export_model(Inspector::new(catalog.link(), &store, &cache), &Address::new(path, ""))
}

fn export_model(inspector: Inspector, address: &Address) -> bool {
    // An odd side, which cuts the last quads in half.
    let look = &Look { size: Some(17), back_faces: true, ..Look::default() };
    if let Ok(thumbnail) = inspector.thumbnail(address, look, 8) {
        assert_filled(&thumbnail);
    }
    let Ok(model) = inspector.model(address, look) else { return false };
    if let Ok(picture) = inspector.picture(address, look) {
        assert_filled(&picture);
    }
    inspector.export_notes(address, look);
    let frames = model.scene.as_ref().map_or(0, |scene| scene.frames.last.abs_diff(scene.frames.first));
    if frames > MOST_FRAMES {
        return false;
    }
    let Ok(glb) = inspector.glb(address, look) else { return false };
    assert_sound_glb(&glb.bytes);
    true
}

/// Opens the files that are small, and returns them under the paths that they were given.
pub fn catalogued(files: &[File]) -> (Catalog, Vec<File>) {
    let mut catalog = Catalog::new(&[]);
    let mut open = Vec::new();
    for (path, bytes) in files.iter().filter(|(path, bytes)| is_small(path, bytes)) {
        open.push((catalog.insert(Entry::read(path, bytes)).to_owned(), bytes.clone()));
    }
    (catalog, open)
}

/// Writes each of a catalog's tables.
pub fn tables(catalog: Linked) {
    let report = catalog.report();
    let decisions = catalog.decisions().entries;
    assert_safe_csv(&csv::findings(&report.findings), report.findings.len());
    assert_safe_csv(&csv::missing_maps(&report.missing_maps), report.missing_maps.len());
    assert_safe_csv(&csv::missing_objects(&report.missing_objects), report.missing_objects.len());
    assert_safe_csv(&csv::decisions(&decisions), decisions.len());
}

/// Leaves a picture's pixels as they are, since the encoder is not under test.
struct Memory<'a>(&'a Vec<File>);

impl Store for Memory<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        self.0.read(path)
    }

    fn encode_png(&self, image: &Image) -> Result<Vec<u8>, StoreError> {
        assert_filled(image);
        Ok(image.bytes().to_vec())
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
        assert!(
            geometry
                .left_out
                .iter()
                .all(|block| block.span.end <= span.start || span.end <= block.span.start)
        );
    }
}

struct Archive<'a> {
    files: &'a [File],
    catalog: Linked<'a>,
    inspector: Inspector<'a>,
}

impl Archive<'_> {
    fn reports(&self) {
        let report = self.catalog.report();
        let overview = self.catalog.overview();
        report.findings.iter().for_each(|finding| self.assert_within(&finding.file, span_of(finding)));
        assert_eq!(overview.causes.iter().map(|cause| cause.count).sum::<usize>(), report.findings.len());
        tables(self.catalog);

        for count in overview.statuses {
            assert_eq!(self.rows(Query { status: Some(count.name), ..Query::default() }), count.count);
        }
        for map in overview.missing_maps.into_iter().take(1).filter(|map| !map.name.is_empty()) {
            assert!(self.rows(Query { missing: Some(map.name), ..Query::default() }) > 0);
        }
        for cause in overview.causes.into_iter().take(2) {
            let code = Some(cause.code);
            let subject = cause.subject;
            assert_eq!(self.rows(Query { code, subject, ..Query::default() }), cause.count);
        }
        assert!(self.rows(Query::default()) >= self.files.len().min(1));
        self.rows(Query { text: "a".to_owned(), pictures: true, ..Query::default() });

        let mut names: Vec<_> = self
            .catalog
            .exports(texeltrace::ExportFormat::Png)
            .iter()
            .map(|to| to.path.to_lowercase())
            .collect();
        assert!(names.iter().flat_map(|name| name.split('/')).all(|part| !matches!(part, "" | "." | "..")));
        names.sort();
        assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "one export overwrites another");
    }

    fn rows(&self, query: Query) -> usize {
        self.catalog.rows(&self.catalog.list(&query), 0, usize::MAX).len()
    }

    fn part(&self, address: &Address) -> View {
        let inspector = self.inspector;
        let look = &Look::default();
        let view = inspector.view(address, look).expect("whatever is listed has a view");
        assert_eq!(&view.row.address, address);
        assert_eq!(self.catalog.needs(address)[0], address.path);
        self.assert_within(&address.path, view.span);
        self.assert_facts(&address.path, &view.facts);
        for link in view.chains.iter().flat_map(|chain| &chain.links) {
            link.named_at.iter().for_each(|place| self.assert_within(&place.file, place.span));
        }

        if matches!(view.row.kind, Kind::Object | Kind::Scene | Kind::Model) {
            export_model(inspector, address);
        } else if let Ok(thumbnail) = inspector.thumbnail(address, look, 8) {
            assert_filled(&thumbnail);
            // A gauge's full picture is a million pixels, and has no trace.
            if let Ok(drawing) = inspector.drawing(address, look) {
                assert!(
                    drawing.frame.iter().all(|edge| edge.is_finite()),
                    "the frame is {:?}",
                    drawing.frame
                );
                assert!(!drawing.svg().contains("NaN"));
                return view;
            }
            let image = inspector.picture(address, look).expect("a thumbnail is of a picture");
            for (x, y) in [(0, 0), (image.width - 1, image.height - 1)] {
                let trace = inspector.trace(address, look, x, y).expect("it is inside");
                self.assert_facts(&address.path, &trace);
                let result = trace.last().and_then(|step| step.colour);
                assert_eq!(result.map(|colour| colour.0), image.get(x, y), "{address:?}: {trace:#?}");
            }
        }
        if matches!(view.row.kind, Kind::Object | Kind::Scene | Kind::Model | Kind::Material) {
            self.scene(address, &view);
        }
        view
    }

    fn scene(&self, address: &Address, view: &View) {
        let inspector = self.inspector;
        let look = &Look { shape: texeltrace::Shape::Plane, shaping: shaping(), ..Look::default() };
        let Ok(mesh) = inspector.mesh(address, look) else { return };
        assert_drawable(&mesh);
        let bounds = mesh.bounds();
        let camera = Camera::looking([0.3, 0.3, -bounds.distance], bounds.centre);
        inspector.pick(address, look, camera, [0.5; 2]).expect("a mesh can be picked");
        if let Ok(playback) = inspector.playback(address, look) {
            assert!(mesh.parts.iter().all(|part| part.layer < playback.instances.len()));
            assert!(playback.morphed.iter().all(|morphed| morphed.vertices.end <= mesh.positions.len()));
        }
        if let Ok(items) = inspector.items(address, look) {
            assert!(items.iter().filter_map(|item| item.parent).all(|parent| parent < items.len()));
        }
        if let Ok(shading) = inspector.shading(address, look) {
            assert!(mesh.parts.iter().all(|part| part.surface < shading.materials.len()));
        }
        let Body::Object { surfaces, .. } = &view.body else { return };
        let named = surfaces.iter().take(3).map(|row| Spot { surface: row.name.clone(), ..Spot::default() });
        for spot in named.chain([Spot { polygon: Some(0), at: [0.25; 3], ..Spot::default() }]) {
            if let Ok(probe) = inspector.probe(&address.path, look, &spot, &|_, _| camera) {
                assert_eq!(probe.channels.len(), 10);
                self.assert_facts(&address.path, &probe.geometry);
                probe.item.iter().for_each(|item| self.assert_facts(&address.path, &item.steps));
                let screen = texeltrace::Screen { size: Some([64.0; 2]), ..Default::default() };
                inspector
                    .sight(&address.path, look, &spot, camera, screen)
                    .expect("a probed spot has a pixel");
            }
        }
    }

    fn assert_facts(&self, path: &str, facts: &[Fact]) {
        for fact in facts {
            fact.span.iter().for_each(|&span| self.assert_within(fact.file.as_deref().unwrap_or(path), span));
        }
    }

    #[track_caller]
    fn assert_within(&self, path: &str, span: Span) {
        assert_inside(span, &self.files.iter().find(|(own, _)| own == path).expect("the file is open").1);
    }
}

fn parts(view: View) -> Vec<Row> {
    match view.body {
        // The last of each kind, since damage is likeliest there.
        Body::Sheet { sections, .. } => {
            sections.into_iter().flat_map(|section| section.tiles.into_iter().rev().take(2)).collect()
        }
        Body::Object { surfaces, .. } => surfaces,
        _ => Vec::new(),
    }
}

fn is_small(path: &str, bytes: &[u8]) -> bool {
    let description = describe(path, bytes);
    description.width.zip(description.height).is_none_or(|(width, height)| width * height <= MOST_PIXELS)
}

fn span_of(finding: &Finding) -> Span {
    Span::at(finding.offset, finding.length)
}

#[track_caller]
fn assert_inside(span: Span, file: &[u8]) {
    assert!(span.start <= span.end && span.end <= file.len(), "{span:?} leaves {} bytes", file.len());
}

fn assert_filled(image: &Image) {
    assert!(image.width > 0 && image.height > 0 && image.pixels.len() == image.width * image.height);
}

fn assert_drawable(mesh: &Mesh) {
    let vertices = mesh.positions.len();
    assert!(mesh.indices.iter().all(|&index| (index as usize) < vertices));
    assert!(mesh.normals.len() == vertices && mesh.maps.iter().all(|map| map.len() == vertices));
    assert!(
        [&mesh.positions, &mesh.normals].iter().flat_map(|all| all.as_flattened()).all(|x| x.is_finite())
    );
}
