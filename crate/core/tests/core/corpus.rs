//! The real images and objects of the corpora, against their expected values.

use std::{fs, path::Path};

use glam::Vec3;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use texeltrace::{
    Address, Body, Cache, Catalog, Entry, Finding, Image, Inspector, Look, Mesh, Reading, Status, Store,
    StoreError, decode, describe, mesh,
};
use walkdir::WalkDir;

use crate::support::corpus::{self, Case, ROOT};

/// The LightWave corpus on disk, with a white pixel for each picture that a host would decode.
struct Disk;

impl Store for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        Ok(fs::read(format!("{ROOT}/lightwave/{path}"))?)
    }

    fn decode(&self, _: &[u8]) -> Result<Image, StoreError> {
        Ok(Image::from_fn(1, 1, &|_, _| [255; 4]))
    }
}

fn catalog_of(folder: &str) -> Catalog {
    let root = Path::new(ROOT).join("lightwave");
    let mut catalog = Catalog::new(&["PNG", "JPEG", "BMP"]);
    for entry in WalkDir::new(root.join(folder)).follow_links(true) {
        let file = entry.unwrap().into_path();
        if file.is_file() {
            let path = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            catalog.insert(Entry::read(&path, &fs::read(&file).unwrap()));
        }
    }
    catalog
}

#[test]
fn every_image_decodes_to_its_hash() {
    let Some(images) = corpus::images() else { return };
    let mut hashed = 0;
    for Case { path, bytes, expected } in images {
        let image = decode(&path, &bytes, Reading::Usual).unwrap();
        assert_eq!(image.width, expected["width"], "{path}");
        assert_eq!(image.height, expected["height"], "{path}");
        if let Some(hash) = expected["sha256"].as_str() {
            assert_eq!(format!("{:x}", Sha256::digest(image.bytes())), hash, "{path}");
            hashed += 1;
        }
        assert!(image.complete && !describe(&path, &bytes).findings.iter().any(Finding::is_error), "{path}");
    }
    assert_eq!(hashed, 197, "nine have no hash, since the right picture is in dispute");
}

#[test]
fn every_object_has_its_counts_and_its_stacks() {
    fn stacks(surfaces: &Value) -> Vec<Vec<[&Value; 3]>> {
        let stack = |surface| -> Vec<_> {
            let layers =
                Value::as_array(surface).into_iter().flatten().filter(|block| block["type"] != "SHDR");
            layers.map(|block| ["type", "channel", "enabled"].map(|key| &block[key])).collect()
        };
        let all = surfaces.as_array().unwrap().iter().map(|surface| stack(&surface["blocks"]));
        all.filter(|stack| !stack.is_empty()).collect()
    }

    let Some(objects) = corpus::objects() else { return };
    for Case { path, bytes, expected } in objects {
        let read = json!(describe(&path, &bytes));
        let mesh = mesh(&path, &bytes).unwrap();
        let triangles = json!(mesh.parts.iter().map(|part| mesh.triangles(part).len()).sum::<usize>());
        let counts = [&read["format"], &read["points"], &read["polygons"], &triangles];
        assert_eq!(counts, ["form", "points", "polygons", "triangles"].map(|key| &expected[key]), "{path}");
        if expected["form"] == "LWO2" {
            assert_eq!(stacks(&read["surfaces"]), stacks(&expected["surface_list"]), "{path}");
        }
    }
}

#[test]
fn every_object_can_be_shown_and_none_is_called_damaged() {
    let Some(objects) = corpus::objects() else { return };
    let mut catalog = catalog_of("");
    let cache = Cache::default();
    let look = Look::default();
    let inspector = Inspector::new(catalog.link(), &Disk, &cache);
    for Case { path, .. } in objects {
        let address = Address::new(&path, "");
        let view = inspector.view(&address, &look).unwrap();
        assert!(!view.findings.iter().any(Finding::is_error), "{:?}", view.findings);
        let Body::Object { surfaces, .. } = view.body else { panic!("{path}: {:?}", view.body) };
        assert_eq!(inspector.shading(&address, &look).unwrap().materials.len(), surfaces.len(), "{path}");
        assert!(inspector.mesh(&address, &look).unwrap().bounds().radius.is_finite(), "{path}");
        assert!(!inspector.structure(&path).unwrap().is_cut, "{path}");
    }
}

#[test]
fn every_object_has_a_picture() {
    let Some(objects) = corpus::objects() else { return };
    let mut catalog = catalog_of("");
    let cache = Cache::default();
    let inspector = Inspector::new(catalog.link(), &Disk, &cache);
    let look = Look { size: Some(64), ..Look::default() };
    let is_blank = |path: &String| {
        let image = inspector.picture(&Address::new(path, ""), &look).unwrap();
        image.pixels.iter().all(|pixel| pixel[3] == 0)
    };
    let blank: Vec<_> = objects.into_iter().map(|case| case.path).filter(is_blank).collect();
    // Their transparency is an image, which is white here.
    assert_eq!(blank, ["nxng/fra_tanks/obj_cemetery.lwo", "nxng/fra_tanks/obj_dirty_layer.lwo"]);
}

#[test]
fn the_65_redline_objects_whose_images_are_present_are_textured() {
    let Some(objects) = corpus::objects() else { return };
    let mut catalog = catalog_of("redline");
    let cache = Cache::default();
    let inspector = Inspector::new(catalog.link(), &Disk, &cache);
    let is_textured = |case: &&Case| {
        let address = Address::new(&case.path, "");
        let materials = inspector.shading(&address, &Look::default()).unwrap().materials;
        inspector.view(&address, &Look::default()).unwrap().row.status == Some(Status::Textured)
            && materials.iter().any(|paint| !paint.images.is_empty())
    };
    let redline = objects.iter().filter(|case| case.path.starts_with("redline"));
    assert_eq!(redline.filter(is_textured).count(), 65);
}

#[test]
fn triangulation_keeps_the_area_of_every_flat_simple_polygon() {
    let Some(objects) = corpus::objects() else { return };
    let mut catalog = catalog_of("");
    let cache = Cache::default();
    let mut checked = 0;
    let inspector = Inspector::new(catalog.link(), &Disk, &cache);
    let look = Look { shaping: texeltrace::Shaping::cage(), ..Look::default() };
    for Case { path, .. } in objects {
        let mesh = inspector.mesh(&Address::new(&path, ""), &look).unwrap();
        for (corners, triangles) in faces(&mesh).filter(|(corners, _)| is_flat_and_simple(corners)) {
            let whole = area(&corners).length();
            let covered: f32 = triangles.iter().map(|triangle| area(triangle).length()).sum();
            assert!(
                (covered - whole).abs() <= whole * 0.01,
                "{path}: {covered}, not {whole}, of {corners:?}"
            );
            checked += usize::from(corners.len() > 4);
        }
    }
    assert!(checked > 100, "only {checked} polygons have five corners or more");
}

/// Each face's corners, which its edges run through in turn, and the triangles made of them.
fn faces(mesh: &Mesh) -> impl Iterator<Item = (Vec<Vec3>, Vec<[Vec3; 3]>)> {
    let position = |vertex: u32| Vec3::from(mesh.positions[vertex as usize]);
    mesh.parts.iter().flat_map(move |part| {
        let mut triangles = mesh.triangles(part).iter().map(move |triangle| triangle.map(position));
        let edges = mesh.indices[part.edges[0]..][..part.edges[1]].as_chunks::<2>().0;
        edges.split_inclusive(|[from, to]| to < from).map(move |edges| {
            let corners = edges.iter().map(|&[from, _]| position(from)).collect();
            (corners, triangles.by_ref().take(edges.len() - 2).collect())
        })
    })
}

/// Along the normal, and twice as long as the area is large.
fn area(corners: &[Vec3]) -> Vec3 {
    corners[1..].windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum()
}

/// Edges may touch, as a keyhole's do, but not cross.
fn is_flat_and_simple(corners: &[Vec3]) -> bool {
    let reach = corners.iter().map(|corner| corner.distance(corners[0])).fold(0.0, f32::max);
    let normal = area(corners).normalize_or_zero();
    let edges = || (0..corners.len()).map(|at| [corners[at], corners[(at + 1) % corners.len()]]);
    let parts = |[a, b]: [Vec3; 2], ends: [Vec3; 2]| {
        let [p, q] = ends.map(|end| (b - a).cross(end - a).dot(normal));
        p * q < 0.0
    };
    area(corners).length() > reach * reach * 0.01
        && corners.iter().all(|&corner| (corner - corners[0]).dot(normal).abs() < reach * 1e-4)
        && !edges().any(|one| edges().any(|other| parts(one, other) && parts(other, one)))
}
