//! What must hold of any span, picture or mesh.

use texeltrace::{Finding, Image, Mesh, Span};

pub fn span_of(finding: &Finding) -> Span {
    Span::at(finding.offset, finding.length)
}

#[track_caller]
pub fn assert_inside(span: Span, file: &[u8]) {
    assert!(span.start <= span.end && span.end <= file.len(), "{span:?} leaves {} bytes", file.len());
}

pub fn assert_filled(image: &Image) {
    assert!(image.width > 0);
    assert!(image.height > 0);
    assert_eq!(image.pixels.len(), image.width * image.height);
}

pub fn assert_drawable(mesh: &Mesh) {
    let vertices = mesh.positions.len();
    assert!(mesh.indices.iter().all(|&index| (index as usize) < vertices));
    assert_eq!(mesh.normals.len(), vertices);
    assert!(mesh.maps.iter().all(|map| map.len() == vertices));
    for vectors in [&mesh.positions, &mesh.normals] {
        assert!(vectors.as_flattened().iter().all(|number| number.is_finite()));
    }
}
