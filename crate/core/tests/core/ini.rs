//! The text of GIM, GAT and MOD, as it is meant and as people type and save it.

use texeltrace::{Code, Format, describe, structure};

const GAUGE: &str = "[lods]\nlevel0=3000\n[vertices]\nv0=1,9,2\nv1=-3.5,9,4\n[level0]\nlinelist=hull v0 v1\n";
const TABLE: &str = "[colors]\namber=12\n[groups]\nhull=amber\n";
const MODEL: &str = "[video]\nobject=tank.bgf\n";

/// The same settings on the same lines, saved or typed in other ways.
fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let dos = text.replace('\n', "\r\n");
    let unmarked = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let wide = |text: &str, bytes| unmarked(&format!("\u{FEFF}{text}"), bytes);
    // In UTF-16, these hold the bytes of a control character, both line endings and the DOS end of file.
    let typeset = dos.replace('\r', " ; it’s — \u{10A}\u{10D} \u{201A}\r");
    let quote = |line: &str| match line.split_once('=') {
        Some((key, value)) => format!("{key}=\"{value}\""),
        None => line.to_owned(),
    };
    let quoted: Vec<_> = text.lines().map(quote).collect();
    let lines: Vec<_> = text.split('\n').map(str::as_bytes).collect();
    vec![
        ("upper case", text.to_uppercase().into()),
        ("CR LF", dos.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last newline", text.trim_end().into()),
        ("byte-order mark", format!("\u{FEFF}{text}").into()),
        ("UTF-16 LE", wide(&dos, u16::to_le_bytes)),
        ("UTF-16 BE", wide(&dos, u16::to_be_bytes)),
        ("typeset UTF-16 LE", wide(&typeset, u16::to_le_bytes)),
        ("typeset UTF-16 BE", wide(&typeset, u16::to_be_bytes)),
        ("unmarked UTF-16 LE", unmarked(&typeset, u16::to_le_bytes)),
        ("unmarked UTF-16 BE", unmarked(&typeset, u16::to_be_bytes)),
        ("DOS end of file", format!("{dos}\x1A\x01junk=1").into()),
        ("NUL padding", format!("{dos}\0\0\0").into()),
        ("semicolon comments", text.replace('\n', "; a=b\n").into()),
        ("slash comments", text.replace('\n', "//[a]\n").into()),
        ("hash comments", text.replace('\n', " #a\n").into()),
        ("Latin-1 comments", lines.join(&b" ;\xE9\n"[..])),
        (
            "spacing",
            text.replace('=', " =\t").replace(',', " , ").replace('[', " [ ").replace(']', " ] ").into(),
        ),
        ("no-break spaces", text.replace(' ', "\u{A0}").replace('=', "\u{A0}=\u{A0}").into()),
        ("colons", text.replace('=', ": ").into()),
        ("quotes", quoted.join("\n").into()),
    ]
}

fn settings(path: &str, file: &[u8]) -> Vec<String> {
    let read = describe(path, file);
    assert_eq!(read.findings, []);
    let mut lines = Vec::new();
    for setting in read.settings.unwrap() {
        let line = format!("{} {}.{}={}", setting.line, setting.section, setting.key, setting.value);
        lines.push(line.to_lowercase());
    }
    lines
}

fn faults(path: &str, text: &str) -> Vec<(Code, usize)> {
    describe(path, text.as_bytes())
        .findings
        .iter()
        .map(|finding| (finding.code, finding.line.unwrap()))
        .collect()
}

#[test]
fn a_gauge_reads_the_same_however_it_is_saved() {
    for (variant, file) in variants(GAUGE) {
        let read = describe("nameless", &file);
        assert_eq!(read.format, "GIM", "{variant}");
        assert_eq!(read.findings, [], "{variant}");
        let level = &read.levels.unwrap()[0];
        assert_eq!(level.name, "level0", "{variant}");
        assert_eq!(level.distance.as_deref(), Some("3000"), "{variant}");
        assert_eq!(level.lines[0].points, [[1.0, 2.0], [-3.5, 4.0]], "{variant}");
        assert_eq!(level.lines[0].line, 7, "{variant}");
    }
}

#[test]
fn a_table_and_a_mod_read_the_same_however_they_are_saved() {
    for (variant, file) in variants(TABLE) {
        assert_eq!(Format::of("nameless", &file).name, "GAT", "{variant}");
        assert_eq!(settings("A.GAT", &file), ["2 colors.amber=12", "4 groups.hull=amber"], "{variant}");
    }
    for (variant, file) in variants(MODEL) {
        assert_eq!(Format::of("nameless", &file).name, "MOD", "{variant}");
        assert_eq!(settings("A.MOD", &file), ["2 video.object=tank.bgf"], "{variant}");
    }
}

#[test]
fn a_comment_mark_inside_quotes_or_a_name_is_kept() {
    let read = settings("A.MOD", b"[v]\na=\"x;y.bgf\"\nb=mech#2.bgf\nc=C:\\art\\z.bgf");
    assert_eq!(read, ["2 v.a=x;y.bgf", "3 v.b=mech#2.bgf", "4 v.c=c:\\art\\z.bgf"]);
}

#[test]
fn repeated_keys_keep_their_order_and_a_repeated_section_continues() {
    let text =
        "[level10]\nlinelist=c a\n[level2]\nlinelist=a a\n[vertices]\na=0,0,0\n[level2]\nlinelist=b a\n";
    let levels = describe("A.GIM", text.as_bytes()).levels.unwrap();
    let lines: Vec<Vec<_>> =
        levels.iter().map(|level| level.lines.iter().map(|line| line.line).collect()).collect();
    assert_eq!(lines, [vec![4, 8], vec![2]]);
}

#[test]
fn an_undefined_vertex_is_a_finding_on_its_line_and_a_gap_in_the_drawing() {
    let text = format!("{GAUGE}linelist=hull v0 v1 v7 v1 v0\n");
    assert_eq!(faults("A.GIM", &text), [(Code::UndefinedVertex, 8)]);
    let read = describe("A.GIM", text.as_bytes());
    assert_eq!(&text[read.findings[0].offset..][..read.findings[0].length], "linelist=hull v0 v1 v7 v1 v0");
    assert_eq!(
        read.levels.unwrap()[0].lines.iter().map(|line| line.points.len()).collect::<Vec<_>>(),
        [2, 2, 2]
    );
}

#[test]
fn a_vertex_that_is_not_three_plain_numbers_is_never_guessed_at() {
    for vertex in ["1,2", "1,5,2,0,3,5", "1;2;3", "1,two,3", "nan,0,0", "1e99,0,0", "3e38,0,0", ""] {
        assert_eq!(faults("A.GIM", &format!("[vertices]\nv0={vertex}")), [(Code::BadValue, 2)], "{vertex}");
    }
}

#[test]
fn other_slips_in_a_gauge_are_named_with_their_lines() {
    let text = "[lods]\nlevel9=1\n[vertices]\na=0,0,0\nA=1,1,1\nstray words\n[level0]\nlinelist=hull\n";
    let mut found = faults("A.GIM", text);
    found.sort_by_key(|(_, line)| *line);
    assert_eq!(
        found,
        [(Code::DanglingIndex, 2), (Code::DuplicateName, 5), (Code::Syntax, 6), (Code::Syntax, 8)]
    );
}

#[test]
fn a_palette_index_runs_from_0_to_255() {
    let found = faults("A.GAT", "[colors]\na=255\nb=0xFF\nc=256\nd=-1\ne=red\n[groups]\nf=300\ng=a\n");
    assert_eq!(found, [4, 5, 6, 8].map(|line| (Code::BadValue, line)));
}

#[test]
fn every_byte_of_well_formed_text_is_explained() {
    for (variant, file) in variants(GAUGE).into_iter().filter(|(variant, _)| *variant != "DOS end of file") {
        let tree = structure("A.GIM", &file);
        assert_eq!((tree.is_text, tree.unexplained), (true, vec![]), "{variant}");
    }
}
