//! The images that node graphs and old sequences name.

use texeltrace::{Code, Status, describe};
use texeltrace_fixtures::lightwave::{Surface, chunk, form, s0, sub_chunk, vx};

use crate::support::{
    Archive, codes, dot,
    lightwave::{OBJECT, cube},
};

fn lwo3_clip(index: Option<u32>, path: &str) -> Vec<u8> {
    let leading = index.map(|index| chunk(b"    ", &index.to_be_bytes())).unwrap_or_default();
    form(b"CLIP", &[leading, form(b"STIL", &chunk(b"    ", &s0(path)))].concat())
}

fn lwo3_surface(name: &str, node: &[u8]) -> Vec<u8> {
    let node = form(b"NTAG", &[chunk(b"NNME", &s0("odd")), form(b"NDTA", node)].concat());
    let nodes = form(b"NODS", &form(b"NNDS", &node));
    form(b"SURF", &[chunk(b"    ", &[s0(name), s0("")].concat()), nodes].concat())
}

fn texture_node(clip: u32) -> Vec<u8> {
    form(b"TXTR", &form(b"BLOK", &chunk(b"IMAG", &vx(clip))))
}

fn image_node(path: &str) -> Vec<u8> {
    form(b"IIMG", &lwo3_clip(None, path))
}

fn status(archive: &mut Archive, surface: &str) -> Option<Status> {
    archive.view(&format!("{OBJECT}#surface:{surface}")).row.status
}

#[test]
fn an_lwo3_surface_leads_to_the_images_of_its_nodes() {
    let chunks = [
        lwo3_clip(Some(1), "lost.tga"),
        lwo3_clip(Some(2), "here.tga"),
        lwo3_surface("layer", &texture_node(1)),
        lwo3_surface("shared", &image_node("here.tga")),
        lwo3_surface("own", &image_node("gone.tga")),
        lwo3_surface("bare", &texture_node(0)),
    ];
    let file = form(b"LWO3", &chunks.concat());
    assert_eq!(describe(OBJECT, &file).clips.unwrap(), ["lost.tga", "here.tga", "gone.tga"]);

    let mut archive = Archive::of([(OBJECT, file), ("here.tga", dot([9; 3]))]);
    let statuses = ["layer", "shared", "own", "bare"].map(|surface| status(&mut archive, surface).unwrap());
    assert_eq!(statuses, [Status::MissingMap, Status::Textured, Status::MissingMap, Status::Untextured]);
}

#[test]
fn an_lwo3_surface_leads_to_its_reflection_map() {
    let mut shader = lwo3_clip(None, "sky.tga");
    for id in [b"VALU", b"ENTR", b"ADAT", b"META", b"ATTR", b"SSHD", b"SSHA"] {
        shader = form(id, &shader);
    }
    let surface = form(b"SURF", &[chunk(b"    ", &[s0("chrome"), s0("")].concat()), shader].concat());
    let mut archive = Archive::of([(OBJECT, form(b"LWO3", &surface))]);
    assert_eq!(status(&mut archive, "chrome"), Some(Status::MissingMap));
    archive.add("sky.tga", dot([9; 3]));
    assert_eq!(status(&mut archive, "chrome"), Some(Status::Textured));
}

#[test]
fn a_node_that_uses_no_clip_of_the_object_is_reported() {
    let chunks = [lwo3_surface("lost", &texture_node(1)), lwo3_surface("own", &image_node("a.tga"))];
    assert!(codes(OBJECT, &form(b"LWO3", &chunks.concat())).contains(&Code::DanglingIndex));
}

#[test]
fn nodes_in_sub_chunks_lead_to_their_images_too() {
    let mut nodes = sub_chunk(b"IMAG", &vx(7));
    for id in [b"BLOK", b"TXTR", b"NDTA", b"NTAG", b"NNDS"] {
        nodes = sub_chunk(id, &nodes);
    }
    let mut file = cube().still(7, "lost.tga").surface(Surface::new("test").with(b"NODS", &nodes)).write();
    file[8..12].copy_from_slice(b"LXOB");
    assert_eq!(status(&mut Archive::of([(OBJECT, file)]), "test"), Some(Status::MissingMap));
}

#[test]
fn an_old_sequence_is_named_by_its_first_frame() {
    for (stored, first_frame) in [
        ("Images/puff (sequence)", "Images/puff001"),
        ("v1.2/puff. (sequence)", "v1.2/puff.001"),
        ("puff007.iff (sequence)", "puff007.iff"),
        ("puff", "puff"),
    ] {
        let surface = [s0("a"), sub_chunk(b"CTEX", &s0("Planar Image Map")), sub_chunk(b"TIMG", &s0(stored))];
        let file = form(b"LWOB", &chunk(b"SURF", &surface.concat()));
        assert_eq!(describe(OBJECT, &file).clips.unwrap(), [first_frame]);
    }
}
