//! Reading one scene, and placing its items.

use texeltrace::{Code, Description, Fact, ItemSummary, Kind, describe, describe_at, limits, structure};
use texeltrace_fixtures::lightwave::Scene;

use crate::support::{
    assert_near,
    corpus::{self, Case},
    exercise, step,
};

fn read(scene: &Scene) -> Description {
    describe("a.lws", &scene.write())
}

fn items_at(scene: &Scene, frame: i32) -> Vec<ItemSummary> {
    describe_at("a.lws", &scene.write(), Some(frame)).items.unwrap()
}

fn origin(item: &ItemSummary) -> &[f32] {
    &item.matrix[12..15]
}

fn facing(item: &ItemSummary) -> &[f32] {
    &item.matrix[8..11]
}

fn fact(facts: &[Fact], label: &str) -> String {
    step(facts, label).value.to_string()
}

/// Each finding's code, and the text of its line.
fn faults(text: &str) -> Vec<(Code, &str)> {
    let lines: Vec<_> = text.lines().collect();
    let findings = describe("a.lws", text.as_bytes()).findings;
    findings.iter().map(|finding| (finding.code, lines[finding.line.unwrap() - 1].trim())).collect()
}

#[test]
fn every_version_gives_the_same_scene() {
    for version in 1..=5 {
        let scene = Scene::specimen(version);
        let description = read(&scene);
        assert_eq!(description.format, format!("LWSC{version}"));
        assert_eq!(description.findings, []);
        assert_eq!(description.skipped.unwrap(), ["Plugin Ripple", "GridSize"]);
        assert_eq!(fact(&description.facts, "Fog"), "linear");

        let [ship, carrier, light, camera] = &items_at(&scene, 30)[..] else { panic!("four items") };
        assert_eq!(
            [ship, carrier, light, camera].map(|item| &*item.name),
            ["ship", "carrier", "Key", "Camera"]
        );
        assert_eq!(ship.file.as_deref(), Some("C:\\Show\\Objects\\ship.lwo"));
        assert_eq!(ship.parent, Some(1));
        assert_eq!(ship.not_applied, ["Plug-in: Plugin DisplacementHandler 1 Ripple"]);
        assert_near(origin(ship), &[3.0, 0.0, 0.0]);
        assert_near(facing(camera), &[0.5_f32.sqrt(), 0.0, 0.5_f32.sqrt()]);
        assert_eq!(fact(&light.facts, "Colour"), "1, 0.2, 0");
        assert_eq!(fact(&camera.facts, "Vertical view"), "34.708°");
    }
}

#[test]
fn endings_case_indentation_marks_and_a_bare_name_are_ordinary() {
    let text = Scene::specimen(3).text();
    let matrices = |file: &[u8]| {
        let description = describe_at("Scene", file, Some(20));
        assert_eq!(description.format, "LWSC3");
        assert_eq!(description.findings, []);
        description.items.unwrap().into_iter().map(|item| item.matrix).collect::<Vec<_>>()
    };
    for variant in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \n\n\t").into_bytes(),
        text.to_lowercase().into_bytes(),
        text.trim_end().into(),
        format!("\u{FEFF}{text}").into_bytes(),
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        // No mark, and a name that holds the byte of the DOS end of file.
        text.replace("carrier", "К\u{201A}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(matrices(&variant), matrices(text.as_bytes()));
    }
}

#[test]
fn a_pivot_and_its_rotation_put_the_origin_where_lightwave_does() {
    let [heading, pitch, bank] = [0.31, -0.47, 0.23].map(f32::to_degrees);
    let scene = Scene::new(3)
        .null("a")
        .motion("ObjectMotion", &[(0.0, [1.0, 2.0, -3.0, heading, pitch, bank, 0.7, 1.3, 2.0])])
        .line("PivotPosition 0.2 -0.3 0.4\nPivotRotation 37 -28 19");
    assert_near(origin(&items_at(&scene, 0)[0]), &[0.304_991, 1.461_334, -3.196_22]);
}

#[test]
fn an_item_is_aligned_with_its_path() {
    let pose = |frame, x: f32| (frame, [x, -x, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
    let scene = Scene::new(3)
        .null("a")
        .motion("ObjectMotion", &[pose(0.0, 0.0), pose(60.0, 6.0)])
        .line("HController 2\nPController 2");
    assert_near(facing(&items_at(&scene, 10)[0]), &[0.5_f32.sqrt(), -(0.5_f32.sqrt()), 0.0]);
}

#[test]
fn two_items_may_aim_at_each_other_from_within_parents() {
    let aim = "HController 1\nPController 1\nTargetItem";
    let turned = (0.0, [0.0, 0.0, 0.0, 70.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
    let scene = Scene::new(3).null("a").line(&format!("ParentItem 10000002\n{aim} 10000001"));
    let scene = scene.null("b").at([-3.0, 0.0, 0.0]).line(&format!("{aim} 10000000"));
    let items = items_at(&scene.null("turntable").motion("ObjectMotion", &[turned]), 0);
    assert_near(facing(&items[0]), &[-1.0, 0.0, 0.0]);
    assert_near(facing(&items[1]), &[1.0, 0.0, 0.0]);
}

#[test]
fn explicit_ids_outweigh_the_order() {
    let scene = Scene::new(5)
        .line("LoadObjectLayer 2 10000007 my ship.lwo\nParentItem 10000000")
        .line("AddNullObject 10000000 the dock");
    let items = items_at(&scene, 0);
    assert_eq!(items[0].name, "my ship");
    assert_eq!(items[0].layer, Some(2));
    assert_eq!(items[0].parent, Some(1));
    assert_eq!(items[1].name, "the dock");
}

#[test]
fn an_envelope_may_stand_for_any_number() {
    let old = "ObjDissolve (envelope)\n1\n2\n0\n0 1 0 0 0\n1\n60 1 0 0 0\nEndBehavior 2";
    let new = "ObjectDissolve (envelope)\n{ Envelope\n7\nKey 1 2 3\nKey 0 0 3\nBehaviors 1 2\n}";
    for scene in [Scene::new(1).null("a").line(old), Scene::new(3).null("a").line(new)] {
        assert_eq!(read(&scene).findings, []);
        assert_eq!(fact(&items_at(&scene, 75)[0].facts, "Dissolve"), "0.25 (animated)");
    }
}

#[test]
fn what_is_not_applied_is_listed_on_its_item() {
    let scene = Scene::new(3)
        .object("arm.lwo")
        .line("AddBone\nBoneName upper\nAddBone\nParentItem 40000000\nHController 3\nGoalObject 1")
        .line("DisplacementMaps\n{ TextureBlock\n}\nAddLight\nLensFlare 0")
        .line("Plugin ImageFilterHandler 1 Bloom\nFirstFrame 9\nEndPlugin");
    let description = read(&scene);
    let items = description.items.unwrap();
    assert_eq!(items[0].not_applied, ["Bones: AddBone", "Displacement: DisplacementMaps"]);
    assert_eq!(
        items[2].not_applied,
        ["Inverse kinematics: HController 3", "Inverse kinematics: GoalObject 1"]
    );
    assert_eq!(items[1].kind, Kind::Bone);
    assert_eq!(items[1].parent, Some(0));
    assert_eq!(items[2].parent, Some(1));
    assert!(items[3].not_applied.is_empty());
    assert_eq!(fact(&description.facts, "Not applied"), "Plug-in: Plugin ImageFilterHandler 1 Bloom");
    assert_eq!(description.first_frame, Some(0));
}

#[test]
fn facts_and_fields_point_to_their_lines() {
    let file = Scene::specimen(3).write();
    let items = describe("a.lws", &file).items.unwrap();
    assert_eq!(step(&items[2].facts, "Type").span.unwrap().of(&file), b"LightType 2");

    let structure = structure("a.lws", &file);
    let unexplained: Vec<_> = structure.unexplained.iter().map(|span| span.of(&file)).collect();
    assert!(structure.is_text);
    assert_eq!(unexplained, [&b"{ Data\n}\nEndPlugin\n"[..], b"GridSize 1\n"]);
}

#[test]
fn loops_and_lost_relations_are_reported_and_the_rest_is_placed() {
    let scene = Scene::new(1).null("a").line("ParentObject 2").null("b").at([1.0, 0.0, 0.0]);
    let scene = scene.line("ParentObject 1").null("c").line("ParentObject 2\nTargetObject 9");
    let expected = [
        (Code::DanglingIndex, "TargetObject 9"),
        (Code::Cycle, "ParentObject 2"),
        (Code::Cycle, "ParentObject 1"),
    ];
    assert_eq!(faults(&scene.text()), expected);
    assert_near(origin(&items_at(&scene, 0)[2]), &[1.0, 0.0, 0.0]);

    let scene = Scene::new(1).null("a").at([1.0, 0.0, 0.0]).line("TargetObject 2");
    let scene = scene.null("child").at([0.0, 1.0, 0.0]).line("ParentObject 1");
    assert_eq!(faults(&scene.text()), [(Code::Cycle, "TargetObject 2")]);
    assert_near(origin(&items_at(&scene, 0)[1]), &[1.0, 1.0, 0.0]);
}

#[test]
fn absurd_counts_and_unclosed_sections_lose_no_later_item() {
    for (version, text, fault) in [
        (1, "ObjectMotion\n9\n4000000000\n1 0 0 0 0 0 1 1 1\n0 0 0 0 0", (Code::BadValue, "4000000000")),
        (2, "ObjectMotion\n1\n-5\n1 0 2 0 0 0", (Code::BadValue, "-5")),
        (
            3,
            "ObjectMotion\nNumChannels 99\nChannel 0\n{ Envelope\n1\nKey 1 0 0\n}",
            (Code::BadValue, "NumChannels 99"),
        ),
        (
            3,
            "ObjectMotion\nNumChannels 9\nChannel 0\n{ Envelope\n1\nKey 1 0 0",
            (Code::Malformed, "AddNullObject b"),
        ),
        (
            3,
            "ObjectMotion\nNumChannels 1\nChannel 0\n{ Envelope\n1\nKey 1 0 0\nBehaviors -1 1\n}",
            (Code::BadValue, "Behaviors -1 1"),
        ),
        (3, "PivotPosition -1 0 0\nPlugin Any 1 Open", (Code::Malformed, "AddNullObject b")),
        (3, "PivotPosition -1 0 0\nFramesPerSecond 0", (Code::BadValue, "FramesPerSecond 0")),
    ] {
        let scene = Scene::new(version).null("a").line(text).null("b");
        assert_eq!(faults(&scene.text()), [fault]);
        let items = items_at(&scene, 0);
        assert_eq!(origin(&items[0]), &[1.0, 0.0, 0.0][..]);
        assert_eq!(items.len(), 2);
    }
}

#[test]
fn a_camera_or_a_frame_that_cannot_be_keeps_its_default() {
    let scene = Scene::new(3).line("AddCamera");
    let shown = |scene: &Scene| -> Vec<String> {
        items_at(scene, 0)[0].facts.iter().map(|fact| fact.value.to_string()).collect()
    };
    for line in [
        "ZoomFactor 0",
        "ZoomFactor -3",
        "PixelAspect 0",
        "PixelAspectRatio -2",
        "FrameSize 640 0",
        "LastFrame 99999999999",
    ] {
        let damaged = Scene::new(3).line("AddCamera").line(line);
        assert_eq!(faults(&damaged.text()), [(Code::BadValue, line)]);
        assert_eq!(shown(&damaged), shown(&scene));
    }
}

#[test]
fn a_file_cut_anywhere_keeps_what_came_before() {
    for version in 1..=3 {
        let text = Scene::specimen(version).text();
        let motion = text.rfind("ObjectMotion").unwrap();
        for length in [motion + 13, motion + 30, motion + 50] {
            let cut = &text[..length];
            let last_line = cut.lines().last().unwrap().trim();
            assert!(faults(cut).contains(&(Code::Truncated, last_line)), "{cut}");
            assert_eq!(describe("a.lws", cut.as_bytes()).items.unwrap().len(), 2);
        }
        for length in (0..text.len()).step_by(7) {
            exercise::file("a.lws", &text.as_bytes()[..length]);
        }
        exercise::archive(&[("a.lws".to_owned(), text.into_bytes())], 1);
    }
}

#[test]
fn a_chain_of_parents_as_long_as_the_limit_is_placed() {
    let link = |scene: Scene, number: usize| scene.null("link").line(&format!("ParentObject {number}"));
    let scene = Scene::new(1).null("root").at([1.0, 0.0, 0.0]);
    let description = read(&(1..=limits::SCENE_ITEMS).fold(scene, link));
    let items = description.items.unwrap();
    assert_eq!(description.findings.iter().map(|finding| finding.code).collect::<Vec<_>>(), [Code::Limit]);
    assert_eq!(items.len(), limits::SCENE_ITEMS);
    assert_near(origin(items.last().unwrap()), &[1.0, 0.0, 0.0]);
}

#[test]
fn past_the_limit_of_keys_an_item_keeps_its_first() {
    let poses: Vec<_> = (0..=limits::SCENE_KEYS / 9).map(|frame| (frame as f32, [1.0; 9])).collect();
    let description = read(&Scene::new(1).null("a").motion("ObjectMotion", &poses).null("b").at([2.0; 3]));
    assert_eq!(description.findings.iter().map(|finding| finding.code).collect::<Vec<_>>(), [Code::Limit]);
    assert_near(origin(&description.items.unwrap()[1]), &[2.0; 3]);
}

/// The expected matrix has no bottom row.
fn is_same_matrix(actual: &[f32], expected: &[f32]) -> bool {
    let slack = 1e-3 * expected.iter().fold(1.0, |most: f32, number| most.max(number.abs()));
    let top_rows = actual.chunks(4).flat_map(|column| &column[..3]);
    top_rows.zip(expected).all(|(a, b)| (a - b).abs() <= slack)
}

#[test]
fn real_scenes_agree_with_another_reader() {
    let Some(scenes) = corpus::scenes() else { return };
    let mut compared = 0;
    for Case { path, bytes, expected } in scenes {
        for (frame, matrices) in expected["frames"].as_object().unwrap() {
            let description = describe_at(&path, &bytes, frame.parse().ok());
            assert_eq!(description.format, expected["format"], "{path}");
            assert_eq!(description.findings, [], "{path}");
            let items = description.items.unwrap();
            let listed: Vec<_> = items.iter().map(|item| (item.kind, &item.file)).collect();
            assert_eq!(serde_json::json!(listed), expected["items"], "{path}");

            let matrices: Vec<Option<Vec<f32>>> = serde_json::from_value(matrices.clone()).unwrap();
            assert_eq!(matrices.len(), items.len(), "{path}");
            for (item, matrix) in items.iter().zip(matrices) {
                let Some(matrix) = matrix else { continue };
                let agrees = is_same_matrix(&item.matrix, &matrix);
                assert!(agrees, "{path}, line {}, frame {frame}: {:?}, {matrix:?}", item.line, item.matrix);
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 1764);
}
