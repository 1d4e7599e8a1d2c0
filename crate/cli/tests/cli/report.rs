//! `check --html`.

use texeltrace_fixtures::sample;

use crate::sandbox::{Sandbox, below};

const WORKSPACE: &str = r#"{"texeltraceWorkspace":1,"marks":[{"file":{"path":"WARDEN.BGF"},"mark":"ask","note":"<b>Disc 2?\u202e"}]}"#;

fn sandbox() -> Sandbox {
    let assets = below("BT", &sample()).into_iter();
    let others = [("notes.html", WORKSPACE), ("BT/index.html", "<p>Mine"), ("empty/a.txt", "a")];
    Sandbox::with(assets.chain(others.map(|(path, text)| (path.to_owned(), text.into()))))
}

#[test]
fn the_report_has_pictures_and_notes_and_no_path_of_this_machine() {
    let sandbox = sandbox();
    let root = sandbox.path("BT");
    let run = sandbox
        .run(&format!("check {} --workspace notes.html --html r.html --json", root.display()))
        .exits(1);
    assert_eq!(run.json()["workspace"]["entries"][0]["remark"]["note"], "<b>Disc 2?\u{202E}");
    assert!(!run.out.contains('\u{202E}'));

    let page = sandbox.text("r.html");
    assert!(page.contains("&lt;b&gt;Disc 2?\u{FFFD}"));
    assert!(page.contains("<code>VIDEO/GEO/WARDEN.BGF</code>"));
    assert_eq!(page.matches("data:image/png;base64,iVBOR").count(), 4);
    let folder = root.parent().unwrap().file_name().unwrap();
    assert!(!page.contains(folder.to_str().unwrap()));
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = sandbox();
    sandbox.run("check BT --html BT/index.html").exits(2).says("it is an input");
    sandbox.run("check BT --workspace notes.html --html notes.html").exits(2).says("it is an input");
    sandbox.run("check --html BT/GAUGE/GAUGE.GAT BT/VIDEO").exits(2).says("must end in .html");
    assert_eq!(sandbox.text("BT/index.html"), "<p>Mine");
    assert_eq!(sandbox.text("notes.html"), WORKSPACE);
}

#[test]
fn an_earlier_report_in_the_folder_is_replaced_and_not_counted() {
    let sandbox = sandbox();
    sandbox.run("check BT --html BT/r.html").exits(1).says("16 files");
    sandbox.run("check BT --html BT/r.html --workspace notes.html").exits(1).says("16 files");
    assert!(sandbox.text("BT/r.html").contains("Disc 2?"));
    sandbox.run("check BT/VIDEO BT/r.html --html BT/r.html").exits(2).says("it is an input");
}

#[test]
fn a_failure_leaves_no_file() {
    let sandbox = sandbox();
    let before = sandbox.files("");
    sandbox.run("check empty --html r.html").exits(2).says("nothing was checked");
    sandbox.run("check BT --html absent/r.html").exits(2).says("absent/r.html");
    assert_eq!(sandbox.files(""), before);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let sandbox = sandbox();
    std::os::unix::fs::symlink("notes.html", sandbox.path("r.html")).unwrap();
    sandbox.run("check BT --html r.html").exits(2).says("it is a link");
    assert_eq!(sandbox.text("notes.html"), WORKSPACE);
}
