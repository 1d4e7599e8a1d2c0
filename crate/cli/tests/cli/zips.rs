//! Zips, whole and otherwise.

use serde_json::{Value, json};
use texeltrace_fixtures::{
    sample,
    zip::{self, Member},
};

use crate::sandbox::{Sandbox, dot};

fn good() -> Member {
    Member::stored("GOOD.TGA", &dot([1; 3]))
}

fn beside_a_good_file(member: Member) -> Sandbox {
    Sandbox::with([("a.zip", zip::write(&[member, good()]))])
}

fn codes(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}

#[test]
fn a_zip_gives_the_same_report_as_its_folder() {
    let clutter =
        [("VIDEO/", vec![]), ("__MACOSX/._A.BMF", vec![0])].map(|(path, bytes)| (path.to_owned(), bytes));
    let zipped = Sandbox::with([("nameless", zip::of(&[&clutter[..], &sample()].concat()))]);
    let from_folder = Sandbox::with(sample()).run("check . --json").exits(1).json();
    assert_eq!(zipped.run("check nameless --json").exits(1).json(), from_folder);
}

#[test]
fn a_member_that_cannot_be_read_is_named_and_the_rest_loads() {
    let bad = || Member::stored("BAD.TGA", &dot([2; 3]));
    for (member, cause) in [
        (Member { flags: 1, ..bad() }, "encrypted"),
        (Member { crc: 0, ..bad() }, "damaged"),
        (Member { method: 8, data: vec![0xFF; 9], ..bad() }, "damaged"),
        (Member { method: 1, ..bad() }, "not supported"),
    ] {
        let report = beside_a_good_file(member).run("check a.zip --json").exits(1).says(cause).json();
        assert_eq!(codes(&report), ["unreadable"]);
        assert_eq!(json!([report["files"], report["findings"][0]["file"]]), json!([2, "BAD.TGA"]));
    }
}

#[test]
fn a_cut_zip_stops_the_command_only_if_it_is_all_there_is() {
    let sandbox = Sandbox::with([("a.zip", zip::write(&[good()])[..60].to_vec()), ("DOT.TGA", dot([1; 3]))]);
    sandbox.run("check a.zip").exits(2).says("a.zip").says("cut short");
    assert_eq!(sandbox.run("check a.zip DOT.TGA --json").exits(1).json()["files"], 2);
}

#[test]
fn one_member_never_silently_replaces_another_of_its_name() {
    beside_a_good_file(good()).run("check a.zip").exits(1).says("image 1").says("files of one name");
}

#[test]
fn a_zip_inside_a_zip_is_pointed_out_and_not_opened() {
    let inner = Member::stored("inner.zip", &zip::write(&[good()]));
    assert_eq!(
        codes(&beside_a_good_file(inner).run("check a.zip --json").exits(0).json()),
        ["not-opened"]
    );
}

#[test]
fn members_that_climb_or_hold_control_characters_are_exported_inside_the_folder() {
    let members = ["../../UP.TGA", "..\\BACK.TGA", "/ROOT.TGA", "A\x1BB.TGA"]
        .map(|path| Member::stored(path, &dot([1; 3])));
    let sandbox = Sandbox::with([("a.zip", zip::write(&members))]);
    sandbox.run("export a.zip --out deep/er/out").exits(0).says("4 pictures");
    assert_eq!(
        sandbox.files("deep/er/out"),
        ["A_B.TGA.png", "ROOT.TGA.png", "_/BACK.TGA.png", "_/_/UP.TGA.png"]
    );
    assert_eq!(sandbox.files("").len(), 5);
}
