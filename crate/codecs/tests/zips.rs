//! Zips of every kind, listed and read from memory.

use std::{
    cell::Cell,
    io::{self, Cursor, Read, Seek, Write},
};

use texeltrace::{Name, limits, zip::Packing};
use texeltrace_codecs::{Limit, LinkedCore, Member, Packer, Storage, ZipError, list_zip};
use texeltrace_fixtures::zip::{Member as Entry, write};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

thread_local! {
    static KEPT: Cell<usize> = const { Cell::new(0) };
}

struct Memory(Vec<u8>);

impl Storage for Memory {
    fn reader(&self) -> io::Result<impl Read + Seek> {
        Ok(Cursor::new(&self.0))
    }

    fn keep(bytes: Vec<u8>) -> io::Result<Self> {
        KEPT.set(KEPT.get() + 1);
        Ok(Self(bytes))
    }
}

fn try_list(name: &str, file: Vec<u8>) -> Result<Option<Vec<Member<Memory>>>, ZipError> {
    let Some(packing) = Packing::of(name, &file) else { return Ok(None) };
    list_zip(Memory(file), packing, &Name::default(), &LinkedCore)
}

fn list(entries: &[Entry]) -> Vec<Member<Memory>> {
    try_list("a.zip", write(entries)).unwrap().unwrap()
}

fn paths(members: &[Member<Memory>]) -> Vec<&str> {
    members.iter().map(|member| member.path.text()).collect()
}

fn plain() -> Vec<u8> {
    write(&[Entry::stored("x.tga", b"pixels")])
}

fn packed(method: CompressionMethod, name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap().into_inner()
}

/// Fields of so many bits each, lowest bit first.
fn bits(fields: impl IntoIterator<Item = (u32, usize)>) -> Vec<u8> {
    let bits: Vec<_> = fields
        .into_iter()
        .flat_map(|(value, width)| (0..width).map(move |at| (value >> at) as u8 & 1))
        .collect();
    bits.chunks(8).map(|byte| byte.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
}

#[test]
fn a_packed_zip_gives_back_its_files_whole_or_by_their_start() {
    let mut packer = Packer::default();
    packer.add("GAUGE/é.png", b"pixels").unwrap();
    let member = try_list("a.zip", packer.finish().unwrap()).unwrap().unwrap().remove(0);
    assert_eq!((&*member.path, member.size), ("GAUGE/é.png", 6));
    assert_eq!(member.read().unwrap(), b"pixels");
    assert_eq!(member.read_start(3).unwrap(), b"pix");
}

#[test]
fn the_methods_of_dos_and_windows_are_read() {
    let literals = b"pixels".map(u32::from);
    let shrunk = bits(literals.map(|byte| (byte, 9)));
    let no_followers = [(0, 6); 256];
    let reduced = bits(no_followers.into_iter().chain(literals.map(|byte| (byte, 8))));
    // Two trees of 64 codes of six bits, and then each literal after a 1.
    let tree = [3, 0xF5, 0xF5, 0xF5, 0xF5];
    let imploded = [&tree[..], &tree, &bits(literals.map(|byte| (byte << 1 | 1, 9)))].concat();
    let stored_block = b"\x01\x06\0\xF9\xFFpixels".to_vec();
    for (method, data) in [(1, shrunk), (2, reduced.clone()), (5, reduced), (6, imploded), (9, stored_block)]
    {
        let members = list(&[Entry { method, data, ..Entry::stored("x.tga", b"pixels") }]);
        assert_eq!(members[0].read().unwrap(), b"pixels", "method {method}");
    }
}

#[test]
fn bzip2_and_lzma_are_read() {
    let members = try_list("a.zip", packed(CompressionMethod::Bzip2, "x.tga", b"pixels")).unwrap().unwrap();
    assert_eq!(members[0].read().unwrap(), b"pixels");
    // As Python's zipfile packs it.
    let data = b"\x09\x04\x05\x00\x5D\x00\x00\x80\x00\x00\x38\x1A\x4B\x76\xE2\x02\x8B\x50\x4C\xFF\xFF\xFD\xE8\x80\x00".to_vec();
    let members = list(&[Entry { method: 14, flags: 2, data, ..Entry::stored("x.tga", b"pixels") }]);
    assert_eq!(members[0].read().unwrap(), b"pixels");
}

#[test]
fn an_inner_zip_is_a_folder_and_is_inflated_once() {
    let files: Vec<_> = (0..3).map(|number| Entry::stored(format!("{number}.tga"), &[number])).collect();
    let outer = packed(CompressionMethod::Deflated, "disks/DISK.001", &write(&files));
    let members =
        list_zip(Memory(outer), Packing::Named, &Name::from("a.zip"), &LinkedCore).unwrap().unwrap();
    assert_eq!(paths(&members)[2], "a.zip/disks/DISK.001/2.tga");
    let contents: Vec<_> = members.iter().map(|member| member.read().unwrap()).collect();
    assert_eq!(contents, [[0], [1], [2]]);
    assert_eq!(KEPT.get(), 1);
}

#[test]
fn zips_are_opened_to_the_stated_depth_and_no_further() {
    let nested = |depth| (1..depth).fold(plain(), |inner, _| write(&[Entry::stored("z.zip", &inner)]));
    let deepest = try_list("a.zip", nested(limits::ZIP_DEPTH)).unwrap().unwrap();
    assert_eq!(deepest[0].read().unwrap(), b"pixels");
    let too_deep = try_list("a.zip", nested(limits::ZIP_DEPTH + 1)).unwrap().unwrap();
    assert!(matches!(too_deep[0].refusal, Some(ZipError::Limit(Limit::ZIP_DEPTH))));
}

#[test]
fn all_levels_share_one_budget() {
    let claim =
        |number| Entry { size: limits::FILE_BYTES as u32, ..Entry::stored(format!("{number}.tga"), &[]) };
    let claims: Vec<_> = (0..limits::ZIP_BYTES / limits::FILE_BYTES / 2).map(claim).collect();
    let half = |name| Entry::stored(name, &write(&claims));
    assert_eq!(list(&[half("1.zip")]).len(), claims.len());
    let both = try_list("a.zip", write(&[half("1.zip"), half("2.zip")]));
    assert!(matches!(both, Err(ZipError::Limit(Limit::ZIP_BYTES))));
}

#[test]
fn a_small_zip_cannot_fill_the_disk_with_inner_ones() {
    let inner = write(&[Entry::stored("x.tga", &[0; 5000])]);
    let vast = |name| Entry { size: limits::FILE_BYTES as u32, ..Entry::stored(name, &inner) };
    let outcome = try_list("a.zip", write(&[vast("1.zip"), vast("2.zip")]));
    assert!(matches!(outcome, Err(ZipError::Limit(Limit::INNER_ZIP_BYTES))));
}

#[test]
fn a_zip_that_branches_at_every_level_is_refused_by_the_count_of_its_zips() {
    let branch = |inner: Vec<u8>, _| {
        let copies: Vec<_> = (0..22).map(|number| Entry::stored(format!("{number}.zip"), &inner)).collect();
        write(&copies)
    };
    let outcome = try_list("a.zip", (0..3).fold(plain(), branch));
    assert!(matches!(outcome, Err(ZipError::Limit(Limit::INNER_ZIPS))));
}

#[test]
fn a_zip_is_found_after_a_prefix_but_not_among_another_containers_files() {
    let count = |name, parts: &[&[u8]]| try_list(name, parts.concat()).unwrap().map(|members| members.len());
    let padding = [0; 5000];
    assert_eq!(count("a.exe", &[b"MZ", &padding, &plain(), &padding]), Some(1));
    assert_eq!(count("a.com", &[&padding, &plain()]), Some(1));
    assert_eq!(count("a.zip", &[&padding, &plain()]), Some(1));
    assert_eq!(count("a.bin", &[b"MacBinary", &plain()]), Some(1));
    assert_eq!(count("a.exe", &[b"MZ", &padding]), None);
    assert_eq!(count("a.pak", &[&padding[..512], &plain(), &padding]), None);
}

#[test]
fn a_cut_zip_does_not_pass_for_the_last_zip_within_it() {
    let outer = write(&[Entry::stored("inner.zip", &plain())]);
    let outcome = try_list("a.zip", outer[..outer.len() - 30].to_vec());
    assert!(matches!(outcome, Err(ZipError::Directory(_))));
}

#[test]
fn documents_stay_one_file_by_their_name_or_their_content() {
    let office = write(&[Entry::stored("[Content_Types].xml", b"<")]);
    let members = list(&[
        Entry::stored("a.DOCX", &plain()),
        Entry::stored("a.unheard-of", &office),
        Entry::stored("a.zip", &office),
    ]);
    assert_eq!(paths(&members), ["a.DOCX", "a.unheard-of", "a.zip/[Content_Types].xml"]);
}

#[test]
fn either_kind_of_password_is_said_to_be_one() {
    let aes = b"\x01\x99\x07\0\x02\0AE\x03\x08\0".to_vec();
    let members = list(&[
        Entry { flags: 1, ..Entry::stored("a.zip", &plain()) },
        Entry { flags: 1, method: 99, extra: aes, ..Entry::stored("b.tga", &[0; 40]) },
    ]);
    assert_eq!(members.iter().filter(|member| matches!(member.read(), Err(ZipError::Encrypted))).count(), 2);
}

#[test]
fn the_last_of_repeated_entries_is_kept_and_marked() {
    let members = list(&[Entry::stored("a", b"1"), Entry::stored("b", b"2"), Entry::stored("a", b"3")]);
    let seen: Vec<_> = members.iter().map(|member| (member.read().unwrap()[0], member.is_repeated)).collect();
    assert_eq!(seen, [(b'3', true), (b'2', false)]);
}

#[test]
fn folders_and_what_macos_adds_are_left_out() {
    let names = ["a/", "./", "a/._b.tga", "__MACOSX/b.tga", "x/__MACOSX/b.tga", "./a/b.tga"];
    assert_eq!(paths(&list(&names.map(|name| Entry::stored(name, &[])))), ["a/b.tga"]);
}

#[test]
fn names_keep_their_bytes_and_half_a_shift_jis_letter_is_no_separator() {
    let shift_jis = b"maps\\\x95\x5C\x8E\xA6.tga";
    let members = list(&[
        Entry::stored(shift_jis, &[]),
        Entry::stored([b"x", &shift_jis[..]].concat(), &[]).with_unicode_path("xmaps\\表示.tga"),
        Entry::stored("é\\a.tga", &[]),
    ]);
    assert_eq!(paths(&members), ["maps/ò\\Äª.tga", "xmaps/表示.tga", "é/a.tga"]);
    assert_eq!(members[0].path.bytes(), b"maps/\x95\x5C\x8E\xA6.tga");
    assert_eq!(members[1].path.bytes(), b"xmaps/\x95\x5C\x8E\xA6.tga");
}
