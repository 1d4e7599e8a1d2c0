//! The inputs that the targets start from.

use texeltrace::bundle::Bundle;
use texeltrace_fixtures::{
    File,
    division::model_of_every_primitive,
    raster::{amiga_pictures, dot, framed_pictures, indexed_dots},
    scenery, scenes, specimens,
    zip::{self, Member},
};

use crate::input::{PARSERS, input_of};

/// Each target's name with one input to start from.
pub fn seeds() -> Vec<(&'static str, Vec<u8>)> {
    let mut seeds = Vec::new();
    let dots = indexed_dots([[1, 2, 3], [4, 5, 6]]);
    for (path, bytes) in [specimens(), framed_pictures(), dots.clone(), amiga_pictures(), scenes()].concat() {
        let reads = |extension: &&str| path.to_lowercase().ends_with(extension);
        let parsers = PARSERS.iter().filter(|(_, extensions)| extensions.iter().any(reads));
        seeds.extend(parsers.map(|(target, _)| (*target, bytes.clone())));
    }
    for files in [
        named(&["packed.bgf", "packed.bmf", "SKIN.BSL", "SKIN.TGA", "packed.vtx"]),
        named(&["TANK.MOD", "TANK.GIM", "GAUGE.GAT", "WIDE.GAT", "ADPAL.PCC"]),
        named(&["images.lwo", "old.lwo", "GLASS.TGA", "GLASS.TGA"]),
    ] {
        seeds.push(("catalog", input_of(&files)));
        seeds.push(("diff", two_archives_of(&files)));
        let files = files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
        seeds.push(("bundle", Bundle { view: "{}", files }.pack()));
    }
    for object in ["images.lwo", "patterns.lwo", "cage.lwo", "old.lwo", "new.lwo", "modo.lwo"] {
        seeds.push(("export", input_of(&named(&[object, "GLASS.TGA"]))));
    }
    seeds.push(("export", input_of(&named(&["primitives.bgf", "packed.bmf", "SKIN.BSL", "packed.vtx"]))));
    for scene in scenes() {
        seeds.push(("catalog", input_of(&[vec![scene.clone()], scenery()].concat())));
        seeds.push(("export", input_of(&[vec![scene], scenery()].concat())));
    }
    seeds.push(("workspace", include_bytes!("../../browser/stored/v1-workspace.json").to_vec()));

    for (_, bytes) in [framed_pictures(), dots].concat() {
        seeds.push(("picture", bytes));
    }
    seeds.extend(zips().map(|file| ("zip", file)));
    seeds.push(("geometry", model_of_every_primitive().unframed()));
    seeds
}

/// Each way of storing a member, a zip within a zip, and one after a program.
fn zips() -> [Vec<u8>; 3] {
    let picture = dot([1, 2, 3]);
    let plain = zip::write(&[
        Member::stored("TEX/A.TGA", &picture),
        Member::deflated(b"m\x82tal.tga", &picture).with_unicode_path("métal.tga"),
        Member::bomb("zeros", 1000),
        Member { flags: 1, ..Member::stored("locked", &picture) },
    ]);
    let nested = zip::write(&[Member::deflated("inner.zip", &plain)]);
    let program = [b"MZ", &plain[..]].concat();
    [plain, nested, program]
}

/// The new archive has the same files, in a folder.
fn two_archives_of(files: &[File]) -> Vec<u8> {
    let twice =
        |(path, bytes): &File| [(path.clone(), bytes.clone()), (format!("new/{path}"), bytes.clone())];
    input_of(&files.iter().flat_map(twice).collect::<Vec<_>>())
}

pub fn named(names: &[&str]) -> Vec<File> {
    let all = specimens();
    let find = |name: &&str| all.iter().find(|(path, _)| path.ends_with(name)).expect("it is a specimen");
    names.iter().map(find).cloned().collect()
}
