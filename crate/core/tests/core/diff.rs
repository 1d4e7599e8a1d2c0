//! Two archives: which files pair up, and which chains end differently.

use texeltrace::{Both, Diff, Endings, Inventory, Lack, Likeness, ListedFile, Name, Pairing, Shift};
use texeltrace_fixtures::lightwave::{Blok, Scene, Surface};

use crate::support::{Archive, at, cut_dot, dot, library_of, lightwave::cube};

type Files<'a> = &'a [(&'a str, Vec<u8>)];

fn diff(old: Files, new: Files) -> Diff {
    let mut older = Archive::of(old.to_vec());
    let mut newer = Archive::of(new.to_vec());
    let catalogs = Both { old: older.linked(), new: newer.linked() };
    let pairing = Pairing::of(catalogs.map(Inventory::of));
    let roots = pairing.roots();
    let bytes = |files: Files, root: &str, path: &Name| {
        files.iter().find(|(own, _)| *own == format!("{root}{path}")).unwrap().1.clone()
    };
    let likeness = |&pair: &Both<usize>| {
        let paths = pairing.paths_of(pair);
        let is_same = bytes(old, roots.old, paths.old) == bytes(new, roots.new, paths.new);
        if is_same { Likeness::Same } else { Likeness::Changed }
    };
    let likenesses: Vec<_> = pairing.pairs().iter().map(likeness).collect();
    let mut endings =
        || Both { old: Endings::of(catalogs.old, roots.old), new: Endings::of(catalogs.new, roots.new) };
    Diff::of(&pairing, &likenesses, &mut endings)
}

fn chains(diff: &Diff) -> Vec<(&str, &str, &str, Shift)> {
    diff.chains.iter().map(|chain| (&*chain.reference, chain.from, chain.to, chain.shift)).collect()
}

fn inventory(paths: &[&str]) -> Inventory {
    let files = paths.iter().map(|&path| ListedFile { path: path.into(), fault: None }).collect();
    Inventory { files, may_be_wrapped: true }
}

#[test]
fn files_are_added_removed_and_changed_and_broken_chains_come_first() {
    let library = library_of(&["arm", "leg", "hip", "toe"]);
    let old =
        [("A.BMF", library.clone()), ("leg.tga", dot([1; 3])), ("hip.tga", dot([1; 3])), ("x.txt", vec![1])];
    let new = [
        ("A.BMF", library),
        ("arm.tga", dot([1; 3])),
        ("hip.tga", dot([2; 3])),
        ("toe.tga", cut_dot()),
        ("x.txt", vec![2]),
    ];
    let diff = diff(&old, &new);
    assert_eq!(diff.added, ["arm.tga", "toe.tga"]);
    assert_eq!(diff.removed, ["leg.tga"]);
    assert_eq!(diff.changed, ["hip.tga", "x.txt"]);
    assert_eq!(
        chains(&diff),
        [
            ("a:leg_mtl", "textured", "missing-map", Shift::Broke),
            ("a:arm_mtl", "missing-map", "textured", Shift::Mended),
            ("a:toe_mtl", "missing-map", "unreadable", Shift::Altered),
        ]
    );
    assert_eq!(
        diff.summary,
        "2 files added, 1 removed, 2 changed, 1 the same. 1 chain broke, 1 mended, 1 altered."
    );
}

#[test]
fn surfaces_and_the_objects_of_scenes_pair_up_through_another_case_and_top_folder() {
    let ship = cube().surface(Surface::new("test").blok(Blok::image(b"COLR", 1))).write();
    let dock = Scene::new(3).object("ship.lwo").object("tug.lwo").object("tug.lwo").write();
    let old =
        [("Show/DOCK.LWS", dock.clone()), ("Show/SHIP.LWO", ship.clone()), ("Show/TUG.LWO", cube().write())];
    let new = [("dock.lws", dock), ("ship.lwo", ship), ("quarters.tga", dot([1; 3]))];
    let diff = diff(&old, &new);
    assert_eq!(
        chains(&diff),
        [
            ("dock.lws:tug.lwo", "found", "missing-object", Shift::Broke),
            ("ship.lwo:test", "missing-map", "textured", Shift::Mended),
        ]
    );
    assert_eq!(
        diff.chains[1].starts,
        Both { old: at("SHIP.LWO#surface:test"), new: at("ship.lwo#surface:test") }
    );
    assert_eq!(diff.roots.old, "Show/");
    assert_eq!(diff.same, 2);
    assert_eq!(diff.respelt, 2);
}

#[test]
fn paths_that_are_spelt_alike_pair_up_before_those_in_another_case() {
    let old = [("a.txt", vec![1]), ("A.TXT", vec![2]), ("\u{E4}.txt", vec![3])];
    let new = [("A.TXT", vec![2]), ("A.txt", vec![1]), ("A\u{308}.TXT", vec![3])];
    let diff = diff(&old, &new);
    assert!(diff.is_same());
    assert_eq!(diff.summary, "The archives are the same: 3 files. Letter case was ignored in 2 paths.");
}

#[test]
fn a_top_folder_is_passed_over_only_if_that_pairs_more_files() {
    let roots = |old: &[&str], new: &[&str]| {
        let pairing = Pairing::of(Both { old, new }.map(inventory));
        format!("{}|{}", pairing.roots().old, pairing.roots().new)
    };
    assert_eq!(roots(&["TEX/a", "TEX/b"], &["TEX/a"]), "|");
    assert_eq!(roots(&["TEX/a"], &["BT/TEX/a"]), "|BT/");
    assert_eq!(roots(&["v1/TEX/a", "v1/b"], &["v2/BT/TEX/a", "v2/BT/b"]), "v1/|v2/BT/");
    assert_eq!(roots(&["v1/a"], &["v2/b"]), "|");
    assert_eq!(roots(&[], &["v2/b"]), "|");
}

#[test]
fn no_chain_is_followed_while_every_file_is_the_same() {
    let pairing = Pairing::of(Both { old: inventory(&["a"]), new: inventory(&["a"]) });
    assert!(Diff::of(&pairing, &[Likeness::Same], &mut || panic!("chains were followed")).is_same());
}

#[test]
fn what_cannot_be_read_is_never_the_same_and_hides_what_is_below_it() {
    let mut new = inventory(&["a", "tex"]);
    new.files[1].fault = Some("No entry.".to_owned());
    let pairing = Pairing::of(Both { old: inventory(&["a", "TEX/SUB/b", "TEXT/c"]), new });
    let diff = Diff::of(&pairing, &[Likeness::Unknown("Locked.".to_owned())], &mut Both::default);
    let unreadable: Vec<_> = diff.unreadable.iter().map(|file| (&*file.path, &*file.reason)).collect();
    assert_eq!(unreadable, [("a", "Locked."), ("tex", "In the new archive: No entry.")]);
    assert_eq!(diff.removed, ["TEXT/c"]);
    assert!(diff.added.is_empty() && diff.same == 0 && !diff.is_same());
}

#[test]
fn a_substitute_mends_no_archive() {
    let dock = Scene::new(3).object("tug.lwo").write();
    let files =
        [("A.BMF", library_of(&["arm"])), ("b.tga", dot([1; 3])), ("c.lwo", cube().write()), ("d.lws", dock)];
    let mut older = Archive::of(files.clone());
    older.catalog.substitute(Lack::Map, "arm", Some(&at("b.tga"))).unwrap();
    older.catalog.substitute(Lack::Object, "tug.lwo", Some(&at("c.lwo"))).unwrap();
    let mut newer = Archive::of(files);
    newer.add("tug.lwo", cube().write());

    let catalogs = Both { old: older.linked(), new: newer.linked() };
    let pairing = Pairing::of(catalogs.map(Inventory::of));
    let diff = Diff::of(&pairing, &vec![Likeness::Same; 4], &mut || {
        catalogs.map(|catalog| Endings::of(catalog, ""))
    });
    assert_eq!(chains(&diff), [("d.lws:tug.lwo", "missing-object", "found", Shift::Mended)]);
}
