//! Questions about files that are open together.

use texeltrace::{
    Address, Body, Cache, Camera, ExportFormat, Fact, Inspector, Kind, Linked, Look, Query, Row, Screen,
    Shape, Span, Spot, View,
};
use texeltrace_fixtures::File;

use super::{
    invariants::{assert_drawable, assert_filled, assert_inside, span_of},
    open::{Memory, catalogued, shaping},
    outputs::{export_model, tables},
};

const MOST_PARTS: usize = 6;

/// Catalogues the files, and inspects the parts of the first `inspected` of them.
pub fn archive(files: &[File], inspected: usize) {
    let (mut catalog, files) = catalogued(files);
    let catalog = catalog.link();
    let cache = Cache::default();
    let store = Memory(&files);
    let all = Archive { files: &files, catalog, inspector: Inspector::new(catalog, &store, &cache) };

    all.reports();
    all.export_names();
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
    }

    fn export_names(&self) {
        let exports = self.catalog.exports(ExportFormat::Png);
        let mut names: Vec<_> = exports.iter().map(|export| export.path.to_lowercase()).collect();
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
        let look = &Look { shape: Shape::Plane, shaping: shaping(), ..Look::default() };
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
        if let Body::Object { surfaces, .. } = &view.body {
            self.probes(address, look, camera, surfaces);
        }
    }

    fn probes(&self, address: &Address, look: &Look, camera: Camera, surfaces: &[Row]) {
        let inspector = self.inspector;
        let named = surfaces.iter().take(3).map(|row| Spot { surface: row.name.clone(), ..Spot::default() });
        for spot in named.chain([Spot { polygon: Some(0), at: [0.25; 3], ..Spot::default() }]) {
            if let Ok(probe) = inspector.probe(&address.path, look, &spot, &|_, _| camera) {
                assert_eq!(probe.channels.len(), 10);
                self.assert_facts(&address.path, &probe.geometry);
                probe.item.iter().for_each(|item| self.assert_facts(&address.path, &item.steps));
                let screen = Screen { size: Some([64.0; 2]), ..Screen::default() };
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
        let (_, bytes) = self.files.iter().find(|(own, _)| own == path).expect("the file is open");
        assert_inside(span, bytes);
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
