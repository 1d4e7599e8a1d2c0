//! Zips that claim or hold too much, and the many small members that a zip may have.

use texeltrace::limits;
use texeltrace_fixtures::{
    division::bgf,
    raster::dot,
    zip::{self, Member},
};

use crate::{
    caps::{LITTLE, PLENTY, check},
    sandbox::Sandbox,
};

#[test]
fn too_many_files_are_refused() {
    let members: Vec<_> =
        (0..=limits::FILES / 10).map(|number| Member::stored(number.to_string(), &[])).collect();
    let run = Sandbox::with([("a.zip", zip::write(&members))])
        .capped(PLENTY, &format!("check {}", "a.zip ".repeat(10)));
    run.exits(2).refuses(limits::FILES, "files");
}

#[test]
fn a_zip_bomb_is_refused_whether_it_admits_its_size_or_lies() {
    let bomb = Member::bomb("A.TGA", limits::FILE_BYTES as u32 + 1);
    check(LITTLE, "a.zip", zip::write(std::slice::from_ref(&bomb)))
        .exits(1)
        .refuses(limits::FILE_BYTES as usize, "bytes");
    check(LITTLE, "a.zip", zip::write(&[Member { size: 99, ..bomb }])).exits(1).says("[unreadable]");

    let claim =
        |number: u32| Member { size: limits::FILE_BYTES as u32, ..Member::bomb(&format!("{number}.TGA"), 9) };
    check(LITTLE, "a.zip", zip::write(&[claim(0)])).exits(1).says("[unreadable]");
    let many: Vec<_> = (0..=(limits::ZIP_BYTES / limits::FILE_BYTES) as u32).map(claim).collect();
    check(LITTLE, "a.zip", zip::write(&many)).exits(2).refuses((limits::ZIP_BYTES >> 30) as usize, "GiB");
}

#[test]
fn a_vast_path_is_not_repeated_in_a_finding_for_every_reference() {
    let names: Vec<_> = (0..9999).map(|number| format!("lost:m{number}")).collect();
    let model = bgf(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let sandbox = Sandbox::with([("a.zip", zip::of(&[("d/".repeat(30_000) + "A.BGF", model)]))]);
    sandbox.capped(LITTLE, "check a.zip --json").exits(1).refuses(limits::TEXT_BYTES, "bytes in its path");
}

#[test]
fn tiny_deflated_members_take_little_memory() {
    let member = |number| {
        Member::deflated(format!("maps/{}/a_long_name_for_map_{number}.tga", number % 50), &dot([1; 3]))
    };
    let members: Vec<_> = (0..20_000).map(member).collect();
    check(LITTLE, "a.zip", zip::write(&members)).exits(0).says("20,000 files opened");
}

#[test]
fn a_deflated_member_that_is_changed_or_cut_is_damaged() {
    let sound = || Member::deflated("a.tga", &dot([1; 3]));
    let changed = Member { crc: 0, ..sound() };
    let cut = Member { data: sound().data[..20].to_vec(), ..sound() };
    check(LITTLE, "a.zip", zip::write(&[changed])).says("does not match its checksum");
    check(LITTLE, "a.zip", zip::write(&[cut])).says("not of the size that the zip states");
}
