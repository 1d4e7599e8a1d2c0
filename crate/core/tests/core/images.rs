//! From a LightWave clip to an image.

use texeltrace::{Code, Outcome, Status};
use texeltrace_fixtures::{
    lightwave::{Blend, Blok, Object, Surface, s0, sub_chunk, u2},
    raster::{Storage, tga},
};

use crate::support::{
    Archive, assert_near, at, codes, dot,
    lightwave::{OBJECT, QUARTERS, cube, instance_of, spot, staged},
};

const CLIP: u32 = 7;
const ADDRESS: &str = "test.lwo#clip:7";

fn wearing(object: Object) -> Archive {
    staged(object.surface(
        Surface::new("test").colour([0.5; 3]).blok(Blok::image(b"COLR", CLIP).blend(Blend::Normal, 1.0)),
    ))
}

fn status(archive: &mut Archive) -> Status {
    archive.linked().report().surfaces[0].status
}

#[test]
fn a_path_from_any_machine_finds_the_image() {
    for path in [
        "hull.tga",
        "Images/HULL.TGA",
        "C:Users/me/hull.tga",
        "D:\\art\\hull.tga",
        "Macintosh HD:Users:hull.tga",
        "../../hull.tga",
        "hull.iff",
    ] {
        let mut archive = wearing(cube().still(CLIP, path));
        archive.add("Images/Hull.tga", dot([255, 0, 0]));
        assert_eq!(archive.colour([0.0; 3]), [1.0, 0.0, 0.0], "{path}");
    }
}

#[test]
fn the_longest_matching_suffix_wins_and_another_extension_comes_last() {
    let mut archive = wearing(cube().still(CLIP, "C:art/ship/hull.tga"));
    let paths = ["x/art/ship/hull.tga", "x/ship/hull.tga", "hull.tga", "art/ship/hull.pcx"];
    for path in paths {
        archive.add(path, dot([1; 3]));
    }
    for path in paths {
        assert_eq!(archive.link(ADDRESS, "image").target, Some(at(path)));
        archive.catalog.remove(path);
    }
}

#[test]
fn every_kind_of_clip_names_its_first_image() {
    let sequence = [vec![3, 0], u2(2), u2(0), u2(10), u2(20), s0("fire"), s0(".tga")].concat();
    for (source, image) in [
        (sub_chunk(b"ISEQ", &sequence), "fire012.tga"),
        (sub_chunk(b"ANIM", &[s0("film.tga"), s0("loader"), u2(0)].concat()), "film.tga"),
        (sub_chunk(b"STCC", &[u2(1), u2(9), s0("cycle.tga")].concat()), "cycle.tga"),
        (sub_chunk(b"STIL", b"padded.tga\0\0\0\0\0\0"), "padded.tga"),
        (instance_of(QUARTERS), "quarters.tga"),
    ] {
        let mut archive = wearing(cube().clip(CLIP, &[source]));
        archive.add(image, dot([1; 3]));
        assert_eq!(archive.link(ADDRESS, "image").target, Some(at(image)));
    }
}

#[test]
fn a_clip_can_be_negative_and_an_images_alpha_is_its_coverage() {
    let mut archive =
        wearing(cube().clip(CLIP, &[sub_chunk(b"STIL", &s0("a.tga")), sub_chunk(b"NEGA", &u2(1))]));
    archive.add("a.tga", tga(Storage::Raw, 1, &[[255, 0, 0, 51]]));
    assert_near(&archive.colour([0.0; 3]), &[0.4, 0.6, 0.6]);
}

#[test]
fn of_two_clips_with_one_index_the_last_is_used() {
    let mut archive = wearing(cube().still(CLIP, "lost.tga").still(CLIP, "quarters.tga"));
    assert_eq!(status(&mut archive), Status::Textured);
    assert_eq!(archive.findings(Code::DuplicateName).len(), 1);
}

#[test]
fn a_missing_image_leaves_its_layer_out_until_it_arrives() {
    let mut archive = wearing(cube().still(CLIP, "C:art/Hull.tga"));
    let layer = archive.layer(&spot([0.0; 3]));
    assert!(!layer.evaluated);
    assert_eq!(layer.result, [0.5; 3]);
    assert!(layer.caveats[0].text.contains("Hull.tga"));
    let map = archive.linked().overview().missing_maps.remove(0);
    assert_eq!(map.name, "hull.tga");
    assert_eq!(map.models, 1);
    assert_eq!(map.materials, 1);

    archive.add("hull.tga", dot([255; 3]));
    assert_eq!(archive.colour([0.0; 3]), [1.0; 3]);
    assert_eq!(status(&mut archive), Status::Textured);
    assert_eq!(archive.view("hull.tga").usage.to_string(), "1 clip, 1 surface");
}

#[test]
fn an_image_in_a_format_that_cannot_be_read_is_not_called_missing() {
    let mut archive = wearing(cube().still(CLIP, "hull.iff"));
    archive.add("hull.iff", b"FORM\0\0\0\x04DEEP".to_vec());
    let link = archive.link(ADDRESS, "image");
    assert!(link.outcome == Outcome::Unreadable && link.note.contains("IFF"));
    assert_eq!(status(&mut archive), Status::Unreadable);
    assert_eq!(archive.linked().overview().missing_maps, []);
}

#[test]
fn instances_that_loop_or_lead_nowhere_are_reported() {
    let looping = cube().clip(2, &[instance_of(3)]).clip(3, &[instance_of(2)]);
    assert_eq!(codes(OBJECT, &looping.write()), [Code::Cycle; 2]);
    assert_eq!(codes(OBJECT, &cube().clip(2, &[instance_of(9)]).write()), [Code::DanglingIndex]);
    assert_eq!(wearing(cube()).findings(Code::DanglingIndex).len(), 1);
}
