//! The chain above an object: the scenes that load it.

use texeltrace::{Code, Outcome, Query, csv};
use texeltrace_fixtures::lightwave::{Blok, Scene, Surface};

use crate::support::{Archive, at, dot, lightwave::cube};

fn loading(paths: &[&str]) -> Vec<u8> {
    paths.iter().fold(Scene::new(3), |scene, path| scene.object(path)).line("AddCamera").write()
}

fn project() -> Archive {
    let ship = cube().surface(Surface::new("test").blok(Blok::image(b"COLR", 1)));
    Archive::of([
        ("Scenes/dock.lws", loading(&["D:\\Show\\OBJECTS\\Ship.lwo", "crane.lwo", "crane.lwo", "tug.lwo"])),
        ("Scenes/sea.lws", loading(&["Work:Show/Objects/ship.lwo", "Objects/ship.lwo", "TUG.LWO"])),
        ("Objects/ship.lwo", ship.write()),
        ("Scenes/ship.lwo", cube().write()),
        ("Images/quarters.tga", dot([1, 2, 3])),
        ("Images/other.tga", dot([1, 2, 3])),
    ])
}

#[test]
fn an_object_is_found_by_its_folders_whatever_the_drive() {
    let mut archive = project();
    for scene in ["Scenes/dock.lws", "Scenes/sea.lws"] {
        let links = archive.chain(scene);
        assert_eq!(
            links.iter().map(|link| link.role.name()).collect::<Vec<_>>(),
            ["scene", "item", "object", "object layer", "surface", "layer", "clip", "image"]
        );
        assert_eq!(links[2].target, Some(at("Objects/ship.lwo")));
        assert_eq!(links[2].outcome, Outcome::Chosen);
    }
}

#[test]
fn missing_objects_are_ranked_by_their_distinct_scenes_until_they_arrive() {
    let mut archive = project();
    let overview = archive.linked().overview();
    assert_eq!(
        csv::missing_objects(&overview.missing_objects),
        "name,scenes,example\r\n\"tug.lwo\",2,\"Scenes/dock.lws\"\r\n\"crane.lwo\",1,\"Scenes/dock.lws\"\r\n"
    );
    assert!(overview.verdict.to_string().contains("2 objects are missing from scenes"));
    assert_eq!(archive.findings(Code::MissingObject)[0].line, Some(8));
    assert_eq!(archive.names(Query { missing: Some("tug.lwo".into()), ..Query::default() }), ["tug", "TUG"]);

    archive.add("late/tug.lwo", cube().write());
    assert_eq!(archive.linked().report().missing_objects, overview.missing_objects[1..]);
}

#[test]
fn used_by_climbs_from_an_image_to_its_scenes() {
    let mut archive = project();
    assert_eq!(archive.view("Images/quarters.tga").usage.to_string(), "2 clips, 1 surface, 2 scenes");
    assert_eq!(archive.view("Objects/ship.lwo").usage.to_string(), "2 scenes");
    assert_eq!(archive.view("Scenes/ship.lwo").usage.to_string(), "");
}

#[test]
fn an_object_is_unused_only_beside_scenes() {
    let unused = project().findings(Code::UnusedObject);
    assert_eq!(unused.iter().map(|finding| &*finding.file).collect::<Vec<_>>(), ["Scenes/ship.lwo"]);
    assert_eq!(Archive::of([("ship.lwo", cube().write())]).findings(Code::UnusedObject), []);
}

#[test]
fn a_link_to_a_scene_or_its_item_carries_its_objects_and_their_images() {
    for address in ["Scenes/sea.lws", "Scenes/sea.lws#camera:Camera"] {
        let needs = project().linked().needs(&at(address));
        assert_eq!(needs, ["Scenes/sea.lws", "Objects/ship.lwo", "Images/quarters.tga"]);
    }
}
