//! From a gauge's group, through a GAT, to a colour in a PCC's palette.

use texeltrace::{Code, Drawing, Look, Outcome, limits};
use texeltrace_fixtures::raster::pcx;

use crate::support::{Archive, at};

const GAUGE: &str = "[vertices]\na=0,7,0\nb=10,7,0\nc=10,7,10\n\
                     [level0]\nlinelist=hull a b\nlinelist=gun b c\n[level1]\nlinelist=HULL a c\n";

fn palette(colour: [u8; 3]) -> Vec<u8> {
    pcx(1, &[0], &[[0; 3], colour, [0, 0, 255]])
}

fn cockpit(table: &str) -> Archive {
    Archive::of([
        ("TANK.GIM", GAUGE.into()),
        ("GAUGE.GAT", table.into()),
        ("ADPAL.PCC", palette([255, 128, 0])),
    ])
}

fn drawing(archive: &mut Archive, level: usize) -> Drawing {
    archive.inspector().drawing(&at("TANK.GIM"), &Look { level, ..Look::default() }).unwrap()
}

fn colours(archive: &mut Archive) -> Vec<String> {
    drawing(archive, 0).strokes.into_iter().map(|stroke| stroke.colour.to_string()).collect()
}

#[test]
fn a_group_reaches_the_palette_by_a_name_or_by_an_index() {
    let mut archive = cockpit("[colors]\namber=1\n[groups]\nHull=AMBER\ngun=2");
    assert_eq!(colours(&mut archive), ["#FF8000", "#0000FF"]);
    assert!(!drawing(&mut archive, 0).has_stand_ins);
    let names: Vec<_> = archive.chain("TANK.GIM#lines:hull").into_iter().map(|link| link.name).collect();
    assert_eq!(names, ["TANK.GIM", "hull", "GAUGE.GAT", "Hull", "amber", "1", "#FF8000"]);
}

#[test]
fn each_level_has_its_own_lines_seen_from_above() {
    let strokes = drawing(&mut cockpit(""), 1).strokes;
    assert_eq!(strokes.len(), 1);
    assert_eq!(strokes[0].points, [[0.0, 0.0], [10.0, 10.0]]);
}

#[test]
fn another_palette_can_be_picked() {
    let mut archive = cockpit("[groups]\nhull=1\ngun=2");
    archive.add("NIGHT.PCC", palette([0, 64, 0]));
    assert_eq!(colours(&mut archive)[0], "#FF8000");
    let texeltrace::Body::Gauge { palette, .. } = archive.view("TANK.GIM").body else { panic!() };
    archive.catalog.pick(&palette.choice, "NIGHT.PCC");
    assert_eq!(colours(&mut archive)[0], "#004000");
}

#[test]
fn without_a_table_or_a_palette_the_colours_are_distinct_and_labelled_as_stand_ins() {
    for removed in ["GAUGE.GAT", "ADPAL.PCC"] {
        let mut archive = cockpit("[groups]\nhull=1\ngun=2");
        archive.catalog.remove(removed);
        let colours = colours(&mut archive);
        assert_ne!(colours[0], colours[1]);
        assert!(drawing(&mut archive, 0).has_stand_ins);
        assert_eq!(archive.chain("TANK.GIM").last().unwrap().outcome, Outcome::StandIn);
    }
}

#[test]
fn an_undefined_group_and_an_undefined_colour_are_found_on_their_lines() {
    let mut archive = cockpit("[groups]\nhull=mauve");
    for (code, file, line) in [(Code::UndefinedGroup, "TANK.GIM", 7), (Code::UndefinedColour, "GAUGE.GAT", 2)]
    {
        let found = archive.findings(code);
        assert_eq!(found.len(), 1);
        assert_eq!(found[0].file, file);
        assert_eq!(found[0].line, Some(line));
    }
}

#[test]
fn the_picture_and_the_svg_carry_the_same_colours() {
    let drawing = drawing(&mut cockpit("[groups]\nhull=1\ngun=2"), 0);
    let image = drawing.rasterise(800).unwrap();
    let svg = drawing.svg();
    let first =
        |colour| image.pixels.iter().position(|&pixel| pixel == colour).map(|at| (at % 800, at / 800));
    assert!(matches!(first([255, 128, 0, 255]), Some((..100, ..100))), "the hull starts at the top left");
    assert!(matches!(first([0, 0, 255, 255]), Some((700.., ..100))), "the gun starts at the top right");
    assert!(svg.contains("stroke=\"#FF8000\""));
    assert!(svg.contains("stroke=\"#0000FF\""));
}

#[test]
fn a_mod_links_to_the_files_that_it_names() {
    let mut archive = cockpit("");
    archive.add("TANK.MOD", "[x]\nname=Tank\nradar=..\\GAUGE\\tank.gim\nshape=tank.bgf".into());
    let links = archive.linked().report().links.into_iter().filter(|link| link.file == "TANK.MOD");
    assert_eq!(links.map(|link| link.target).collect::<Vec<_>>(), [Some("TANK.GIM".to_owned()), None]);
    assert_eq!(archive.findings(Code::MissingFile)[0].line, Some(4));
}

#[test]
fn a_lone_point_is_a_dot_in_svg_too() {
    let mut archive = Archive::of([("TANK.GIM", "[vertices]\na=0,0,0\n[level0]\nlinelist=pip a".into())]);
    let svg = drawing(&mut archive, 0).svg();
    assert!(svg.contains("points=\"512,512 512,512\""), "{svg}");
}

/// A gauge that crosses its frame `crossings` times, and then draws one more line along its foot.
fn scribble(crossings: usize) -> Archive {
    let lines = format!("linelist=first{}\nlinelist=last c d", " a b".repeat(crossings / 2));
    let gauge = format!("[vertices]\na=0,0,0\nb=9,0,0\nc=0,0,9\nd=9,0,9\n[level0]\n{lines}");
    Archive::of([("A.GIM", gauge.into_bytes())])
}

#[test]
fn a_gauge_picture_has_its_last_line_or_is_refused_by_the_limit() {
    let picture = scribble(16_000).inspector().picture(&at("A.GIM"), &Look::default()).unwrap();
    assert_ne!(picture.get(512, 969), picture.get(512, 512));

    let refusal =
        scribble(2 * limits::GAUGE_INK).inspector().picture(&at("A.GIM"), &Look::default()).unwrap_err();
    let refusal = refusal.to_string();
    assert!(refusal.contains("A.GIM") && refusal.contains("50,000"), "{refusal}");
}
