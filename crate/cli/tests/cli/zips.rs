//! Zips, whole and otherwise.

use serde_json::Value;
use texeltrace_fixtures::{
    raster::dot,
    sample,
    zip::{self, Member},
};

use crate::sandbox::Sandbox;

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
        (Member { crc: 0, ..bad() }, "damaged"),
        (Member { method: 8, data: vec![0xFF; 9], ..bad() }, "damaged"),
        (Member { method: 97, ..bad() }, "not supported"),
    ] {
        let report = beside_a_good_file(member).run("check a.zip --json").exits(1).says(cause).json();
        assert_eq!(codes(&report), ["unreadable"]);
        assert_eq!(report["files"], 2);
        assert_eq!(report["findings"][0]["file"], "BAD.TGA");
    }
}

#[test]
fn a_cut_zip_stops_the_command_only_if_it_is_all_there_is() {
    let sandbox = Sandbox::with([("a.zip", zip::write(&[good()])[..60].to_vec()), ("DOT.TGA", dot([1; 3]))]);
    sandbox.run("check a.zip").exits(2).says("a.zip").says("cut short");
    assert_eq!(sandbox.run("check a.zip DOT.TGA --json").exits(1).json()["files"], 2);
}

#[test]
fn an_encrypted_member_is_not_called_damaged() {
    let locked = Member { flags: 1, ..Member::stored("LOCKED.TGA", &dot([2; 3])) };
    assert_eq!(codes(&beside_a_good_file(locked).run("check a.zip --json").exits(1).json()), ["encrypted"]);
}

#[test]
fn a_repeated_entry_is_named_in_a_warning_and_makes_no_file_of_its_own() {
    let report = beside_a_good_file(good()).run("check a.zip --json").exits(0).json();
    assert_eq!(codes(&report), ["repeated-entry"]);
    assert_eq!(report["files"], 1);
    assert_eq!(report["findings"][0]["file"], "GOOD.TGA");
}

#[test]
fn zips_are_opened_in_folders_in_zips_and_in_programs() {
    let plain = zip::write(&[good()]);
    let sandbox = Sandbox::with([
        ("in/disks/a.zip", zip::write(&[Member::stored("DISK1.ZIP", &plain)])),
        ("in/SETUP.EXE", [b"MZ".to_vec(), vec![0; 9000], plain.clone()].concat()),
        ("in/GAME.EXE", [b"MZ".to_vec(), vec![0; 9000]].concat()),
        ("in/notes.docx", plain.clone()),
        ("in/._GOOD.TGA", vec![0, 5, 22, 7]),
        ("in/__MACOSX/GOOD.TGA", vec![0, 5, 22, 7]),
    ]);
    assert_eq!(sandbox.run("check in --json").exits(0).json()["files"], 4);
    sandbox.run("export in --out out").exits(0);
    assert_eq!(sandbox.files("out"), ["SETUP.EXE/GOOD.TGA.png", "disks/a.zip/DISK1.ZIP/GOOD.TGA.png"]);
    assert_eq!(sandbox.picture("out/disks/a.zip/DISK1.ZIP/GOOD.TGA.png").pixels, [[1, 1, 1, 255]]);
}

#[test]
fn a_cut_zip_in_a_folder_is_an_error_that_spares_the_rest() {
    let sandbox = Sandbox::with([("a.zip", zip::write(&[good()])[..60].to_vec()), ("DOT.TGA", dot([1; 3]))]);
    sandbox.run("check .").exits(1).says("a.zip").says("cut short").says("image 1");
}

#[cfg(unix)]
#[test]
fn more_zips_can_be_read_than_files_can_be_open() {
    let nested = zip::write(&[Member::stored("inner.zip", &zip::write(&[good()]))]);
    let sandbox = Sandbox::with((0..300).map(|number| (format!("{number}.zip"), nested.clone())));
    let mut command = crate::sandbox::program_after("ulimit -n 32");
    command.env("RAYON_NUM_THREADS", "2");
    sandbox.run_through(command, "check .").exits(0).says("image 300");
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
