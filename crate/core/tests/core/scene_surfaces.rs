//! What surfaces take from a scene: the time of their envelopes, the world, and the items that they name.

use texeltrace::{Body, Fidelity, Look, limits, model::Channel};
use texeltrace_fixtures::lightwave::{
    Blend, Blok, Object, Projection, Scene, Span, Surface, floats, s0, sub_chunk, u2, vx,
};

use crate::support::{
    assert_near, at, at_frame,
    lightwave::{OBJECT, cube, flat, old_object, quarters, ramp, staged},
    staged::{SCENE, Staged, scene, sliding, standing, white, with_light},
    step,
};

const ORIGIN: [f32; 3] = [0.0; 3];

/// Adds an envelope that goes from one value at frame 0 to another at frame 30.
fn with_envelope(object: Object, index: u32, [from, to]: [f32; 2]) -> Object {
    let keys = [sub_chunk(b"KEY ", &floats(&[0.0, from])), sub_chunk(b"KEY ", &floats(&[1.0, to]))];
    object.with(b"ENVL", &[vx(index), keys.concat(), sub_chunk(b"SPAN", b"LINE")].concat())
}

/// Envelopes 1, 2 and 3 go from 1 to 2, 3 and 5, and envelope 4 from 0 to 1.
fn animated(surface: Surface) -> Object {
    let spans = [[1.0, 2.0], [1.0, 3.0], [1.0, 5.0], [0.0, 1.0]];
    (1..).zip(spans).fold(cube(), |object, (index, span)| with_envelope(object, index, span)).surface(surface)
}

/// A setting's data: numbers that are not to be used, and an envelope.
fn driven(width: usize, envelope: u32) -> Vec<u8> {
    [floats(&vec![0.125; width]), vx(envelope)].concat()
}

fn layered(layer: Blok, scene: Scene) -> Staged {
    Staged::new(animated(Surface::new("test").blok(layer)), scene)
}

/// Adds a null that moves by 2 m along X in 60 frames.
fn with_mover(scene: Scene, name: &str) -> Scene {
    scene.null(name).motion("ObjectMotion", &sliding(0.0, 2.0))
}

#[track_caller]
fn assert_needs_nothing(staged: &Staged) {
    let caveats = staged.caveats();
    assert!(caveats.iter().all(|caveat| caveat.fidelity != Fidelity::NeedsScene), "{caveats:#?}");
    assert!(
        ["stands in", "viewer", "static", "takes a scene"].iter().all(|words| !staged.says(words)),
        "{caveats:#?}"
    );
}

#[test]
fn envelopes_drive_a_colour_and_a_channel_in_a_scene_alone() {
    let object = || animated(Surface::new("test").with(b"COLR", &driven(3, 1)).with(b"LUMI", &driven(1, 4)));
    let in_scene = Staged::new(object(), scene());
    let trace = in_scene.trace(15, ORIGIN);
    assert_near(&trace.channels[Channel::Colour].base, &[1.5, 2.0, 3.0]);
    assert_near(&trace.terms.glow, &[0.75, 1.0, 1.5]);
    assert_needs_nothing(&in_scene);
    assert_near(&staged(object()).colour(ORIGIN), &[0.125; 3]);
}

#[test]
fn an_envelope_has_its_spans_and_its_end_behaviours() {
    let key = |seconds, value, span: &[u8], parameters: &[f32]| {
        [
            sub_chunk(b"KEY ", &floats(&[seconds, value])),
            sub_chunk(b"SPAN", &[span, &floats(parameters)].concat()),
        ]
        .concat()
    };
    let values = |keys: &[Vec<u8>], frames: &[i32]| -> Vec<f32> {
        let object = cube().with(b"ENVL", &[vx(1), keys.concat()].concat());
        let staged = Staged::new(object.surface(Surface::new("test").with(b"LUMI", &driven(1, 1))), scene());
        frames
            .iter()
            .map(|&frame| staged.trace(frame, ORIGIN).channels[Channel::Luminosity].value[0])
            .collect()
    };
    let tcb = [
        key(0.0, 0.0, b"TCB ", &[0.0; 3]),
        key(1.0, 2.0, b"TCB ", &[0.5, 0.0, 0.0]),
        key(3.0, -1.0, b"TCB ", &[0.0; 3]),
    ];
    assert_near(&values(&tcb, &[15, 60]), &[1.270833, 0.833333]);
    let hermite = [key(0.0, 0.0, b"HERM", &[9.0, 4.0]), key(1.0, 0.0, b"HERM", &[-4.0, 9.0])];
    assert_near(&values(&hermite, &[15]), &[1.0]);
    let steps = [
        key(0.0, 1.0, b"STEP", &[]),
        key(1.0, 3.0, b"STEP", &[]),
        sub_chunk(b"PRE ", &u2(0)),
        sub_chunk(b"POST", &u2(4)),
    ];
    assert_near(&values(&steps, &[-1, 29, 45]), &[0.0, 1.0, 3.0]);
}

#[test]
fn an_heir_has_the_envelopes_of_the_values_that_it_inherits() {
    let source = Surface::new("source").with(b"LUMI", &driven(1, 4)).with(b"SPEC", &driven(1, 4));
    let object = animated(source).surface(Surface::derived("test", "source").value(b"SPEC", 0.25));
    let channels = Staged::new(object, scene()).trace(15, ORIGIN).channels;
    assert_near(
        &[channels[Channel::Luminosity].value[0], channels[Channel::Specular].value[0]],
        &[0.5, 0.25],
    );
}

#[test]
fn an_envelope_that_is_not_there_leaves_the_stored_value_and_says_so() {
    let staged = Staged::new(animated(Surface::new("test").with(b"LUMI", &driven(1, 9))), scene());
    assert_eq!(staged.trace(15, ORIGIN).channels[Channel::Luminosity].value[0], 0.125);
    assert!(staged.says("An envelope that it names is not used"));
}

#[test]
fn a_surface_that_an_envelope_may_clear_is_blended() {
    for id in [b"TRAN", b"ADTR"] {
        let surface = Surface::new("test").with(id, &[floats(&[0.0]), vx(4)].concat());
        let staged = Staged::new(animated(surface), scene());
        assert!(staged.shader(0, &white()).is_translucent());
        assert_near(&staged.trace(15, ORIGIN).terms.passed, &[0.5; 3]);
    }
}

#[test]
fn a_wholly_transparent_surface_is_not_seen_in_a_scene() {
    let staged = Staged::new(cube().surface(Surface::new("test").value(b"TRAN", 1.0)), scene());
    assert_eq!(staged.terms().passed, [1.0; 3]);
    assert!(!staged.says("drawn faintly"));
}

#[test]
fn envelopes_move_size_and_turn_a_layer() {
    let place = |id, envelope| {
        let staged = layered(quarters(b"COLR").with_mapping(id, &driven(3, envelope)), scene());
        assert_needs_nothing(&staged);
        staged.coordinates(30, [1.0, 0.0, 0.0])
    };
    assert_near(&place(b"CNTR", 1), &[-0.5, -2.5]);
    assert_near(&place(b"SIZE", 1), &[1.0, 0.5]);
    // Bank 5, heading 2 and pitch 3, in radians.
    let y = -5f32.sin() * 3f32.cos() - 5f32.cos() * 2f32.sin() * 3f32.sin();
    assert_near(&place(b"ROTA", 1), &[5f32.cos() * 2f32.cos() + 0.5, y + 0.5]);
}

#[test]
fn envelopes_drive_opacity_falloff_repeats_and_amplitude() {
    let opacity = |layer| {
        layered(layer, scene()).trace(15, [0.5, 0.0, 0.0]).channels[Channel::Colour].layers[0].opacity
    };
    let plain = || flat(b"COLR", &[1.0; 3]);
    assert_near(&[opacity(plain().with_header(b"OPAC", &[u2(0), driven(1, 4)].concat()))], &[0.5]);
    assert_near(&[opacity(plain().with_mapping(b"FALL", &[u2(2), driven(3, 1)].concat()))], &[0.25]);

    let ball = quarters(b"COLR")
        .projection(Projection::Spherical)
        .with(b"WRPW", &driven(1, 2))
        .with(b"WRPH", &driven(1, 3));
    assert_near(&layered(ball, scene()).coordinates(30, [1.0, 0.0, 0.0]), &[2.25, 2.5]);

    let bump = layered(quarters(b"BUMP").with(b"TAMP", &driven(1, 2)), scene());
    assert_near(&[bump.trace(30, ORIGIN).channels[Channel::Bump].value[0]], &[3.0]);
}

#[test]
fn a_surfaces_sheet_has_its_values_at_the_frame() {
    let layer = quarters(b"COLR").with_header(b"OPAC", &[u2(0), driven(1, 4)].concat());
    let layer = layer.with_mapping(b"CNTR", &driven(3, 1)).reference_object("guide");
    let mut archive = staged(animated(Surface::new("test").with(b"COLR", &driven(3, 1)).blok(layer)));
    archive.add(SCENE, scene().write());
    let look = Look { surface: Some(0), ..at_frame(15) };
    let body = archive.inspector().view(&at(SCENE), &look).unwrap().body;
    let Body::Object { surface: Some(surface), .. } = body else { panic!("no surface") };
    let colour = &surface.channels[0];
    assert_eq!(colour.base.value.to_string(), "1.5, 2, 3");
    assert_eq!(colour.layers[0].blend, "Normal 50%");
    let fact = |label| step(&colour.layers[0].facts, label).value.to_string();
    assert_eq!(["Centre at frame 15", "Reference"].map(fact), ["1.5, 2, 3", "guide"]);
}

#[test]
fn an_old_texture_drifts_by_its_velocity_in_each_frame() {
    let texture = [
        sub_chunk(b"CTEX", &s0("Planar Image Map")),
        sub_chunk(b"TIMG", &s0("quarters.tga")),
        sub_chunk(b"TFLG", &u2(4)),
        sub_chunk(b"TCTR", &floats(&[0.25, 0.0, 0.0])),
        sub_chunk(b"TVEL", &floats(&[0.01, 0.0, 0.0])),
    ];
    let staged = Staged::among(old_object(&texture), Scene::new(1).object(OBJECT));
    assert_near(&staged.coordinates(10, ORIGIN), &[0.15, 0.5]);
    assert_needs_nothing(&staged);
}

#[test]
fn an_object_moves_through_a_layer_in_world_coordinates() {
    let carried = |in_world| {
        layered(
            quarters(b"COLR").world_coordinates(in_world),
            scene().motion("ObjectMotion", &sliding(0.0, 2.0)),
        )
    };
    assert_near(&carried(true).coordinates(60, ORIGIN), &[2.5, 0.5]);
    assert_near(&carried(false).coordinates(60, ORIGIN), &[0.5, 0.5]);
    assert_needs_nothing(&carried(true));
    assert_eq!(
        [true, false].map(|in_world| carried(in_world).shader(0, &white()).depends_on_place()),
        [true, false]
    );
}

#[test]
fn a_layer_goes_with_its_reference_object() {
    let turned_and_doubled = [(0.0, [1.0, 0.0, 0.0, 0.0, 0.0, 90.0, 2.0, 2.0, 2.0])];
    let scene = scene().null("Guide").motion("ObjectMotion", &turned_and_doubled);
    let staged = layered(quarters(b"COLR").reference_object("guide"), scene);
    // The null's own X points up.
    assert_near(&staged.coordinates(0, [1.0, 0.5, 0.0]), &[0.75, 0.5]);
    assert_needs_nothing(&staged);
}

#[test]
fn a_reference_that_the_object_carries_keeps_the_layer_on_it() {
    for in_world in [false, true] {
        let scene = scene()
            .motion("ObjectMotion", &sliding(0.0, 2.0))
            .null("guide")
            .at([0.25, 0.0, 0.0])
            .line("ParentItem 10000000");
        let staged = layered(quarters(b"COLR").reference_object("guide").world_coordinates(in_world), scene);
        assert_near(&staged.coordinates(60, ORIGIN), &[0.25, 0.5]);
    }
}

#[test]
fn an_item_is_known_by_its_number_among_namesakes_or_by_its_path() {
    let place = |name| {
        let scene = with_mover(scene().at([0.25, 0.0, 0.0]).null("guide"), "guide");
        layered(quarters(b"COLR").reference_object(name), scene).coordinates(60, ORIGIN)[0]
    };
    let names = ["guide", "guide (2)", "C:\\Objects\\Test.lwo", "test:Layer1"];
    assert_near(&names.map(place), &[0.5, -1.5, 0.25, 0.25]);
}

#[test]
fn an_item_that_the_scene_lacks_is_named() {
    let said = |layer, text| {
        let scene = with_light(scene(), ORIGIN, "AddCamera");
        assert!(layered(layer, scene).says(text), "{text}");
    };
    said(quarters(b"COLR").reference_object("guide"), "no item named \"guide\", so the origin stands in");
    said(ramp("Light Incidence", Span::Linear).item("Sun"), "no light named \"Sun\", so its first stands in");
    said(
        quarters(b"COLR").projection(Projection::Front).reference_object("Crane"),
        "no camera named \"Crane\"",
    );
}

/// A camera at (0, 0, -4) that sees 4 m to each side and 2 m up at the origin, and another 1 m to its right.
fn filmed(layer: Blok) -> Staged {
    let camera = |scene: Scene, name, x| {
        let placed = scene
            .line(&format!("AddCamera\nCameraName {name}"))
            .motion("CameraMotion", &standing([x, 0.0, -4.0], 0.0));
        placed.line("ZoomFactor 2\nFrameSize 200 100")
    };
    let scene = scene().motion("ObjectMotion", &sliding(0.0, 2.0));
    layered(layer.projection(Projection::Front), camera(camera(scene, "Main", 0.0), "Side", 1.0))
}

#[test]
fn a_front_projection_fills_the_frame_of_the_scenes_camera() {
    let staged = filmed(quarters(b"COLR"));
    assert_near(&staged.coordinates(0, [0.0, 1.0, 0.0]), &[0.5, 0.75]);
    assert_near(&staged.coordinates(60, [0.0, 1.0, 0.0]), &[0.75, 0.75]);
    assert_needs_nothing(&staged);
    assert_near(&filmed(quarters(b"COLR").reference_object("Side")).coordinates(0, ORIGIN), &[0.375, 0.5]);
}

#[test]
fn a_sticky_projection_stays_as_it_was_at_its_time() {
    let staged = filmed(quarters(b"COLR").sticky(true, 2.0));
    for frame in [0, 60] {
        assert_near(&staged.coordinates(frame, ORIGIN), &[0.75, 0.5]);
    }
}

#[test]
fn gradients_measure_from_the_scenes_items() {
    let input = |name: &str, item| {
        let lit = with_light(
            with_light(scene().at([0.0, 1.5, 0.0]), ORIGIN, ""),
            [3.0, 1.5, -3.0],
            "LightType 1\nLightName Lamp",
        );
        let staged = layered(ramp(name, Span::Linear).item(item), with_mover(lit, "probe"));
        assert_needs_nothing(&staged);
        staged.coordinates(60, ORIGIN)[0]
    };
    assert_near(&[input("Distance to Object", "probe"), input("X Distance to Object", "probe")], &[2.5, 2.0]);
    assert_near(&[input("Light Incidence", "Lamp"), input("Light Incidence", "Light")], &[45.0, 90.0]);
    assert_near(&[input("Distance to Camera", "")], &[1.5f32.hypot(5.0)]);
}

#[test]
fn every_frame_has_the_same_shader_and_as_many_numbers() {
    let layer = quarters(b"COLR").reference_object("guide").with_mapping(b"SIZE", &driven(3, 1));
    let fading = "LightIntensity (envelope)\n{ Envelope\n2\nKey 0 0 3 0 0 0 0 0 0\nKey 1 1 3 0 0 0 0 0 0\nBehaviors 1 1\n}";
    let staged = layered(layer, with_light(with_mover(scene(), "guide"), ORIGIN, fading));
    assert_eq!(staged.shader(0, &white()).glsl(), staged.shader(30, &white()).glsl());
    let [first, later] = [0, 30].map(|frame| staged.stage(frame).numbers().to_vec());
    assert_eq!(first.len(), later.len());
    assert_ne!(first, later);
}

#[test]
fn the_fullest_stage_fits_a_block_and_what_it_leaves_out_is_said() {
    let busy = || {
        let layer = flat(b"COLR", &[1.0; 3])
            .blend(Blend::Normal, 1.0)
            .with_mapping(b"FALL", &[u2(0), driven(3, 1)].concat());
        [b"CNTR", b"SIZE", b"ROTA"].into_iter().fold(layer, |layer, id| layer.with_mapping(id, &driven(3, 1)))
    };
    let surface = (0..100).fold(Surface::new("test"), |surface, _| surface.blok(busy()));
    let mut archive = staged(animated(surface.clone()));
    archive.add("other.lwo", animated(surface).write());
    let scene =
        (0..limits::SCENE_LIGHTS + 1).fold(scene().object("other.lwo"), |scene, _| scene.line("AddLight"));
    let staged = Staged::among(archive, scene);
    assert!((16_000..=16_384).contains(&size_of_val(staged.stage(0).numbers())));
    let last = staged.0.materials[1].layers.last().unwrap();
    assert!(last.caveats.iter().any(|caveat| caveat.text.contains("may take 2,000 numbers")));
    assert!(!staged.says("may take"));
}
