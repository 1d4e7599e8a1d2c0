//! Which names are offered for one that is missing.

use crate::support::{Archive, dot, library_of};

/// In the overview and in the chain alike.
fn is_offered(file: &str, missing: &str) -> bool {
    let mut archive = Archive::of([("LIB.BMF", library_of(&[missing])), (file, dot([1; 3]))]);
    let in_overview = archive.linked().overview().missing_maps[0].suggestions.len();
    let in_chain = archive.link(&format!("LIB.BMF#material:{missing}_mtl"), "map").suggestions.len();
    assert_eq!(in_overview, in_chain, "{file} for {missing}");
    in_chain == 1
}

#[test]
fn a_slip_a_longer_name_and_a_cut_one_are_near() {
    let pairs = [
        ("MESH_M01.TGA", "mesh_m00"),
        ("MSEH_M00.TGA", "mesh_m00"),
        ("MESHM00.TGA", "mesh_m00"),
        ("OLD_SKIN.TGA", "skin"),
        ("LEFT_SHUOLDERS.TGA", "left_shoulder"),
        ("BLACKHAW.TGA", "blackhawk_left_shoulder"),
    ];
    for (file, missing) in pairs {
        assert!(is_offered(file, missing), "{file} for {missing}");
    }
}

#[test]
fn a_shared_start_is_not_enough() {
    let pairs = [
        ("MESH_CAB.TGA", "mesh_m00"),
        ("MESH_M12.TGA", "mesh_m00"),
        ("METAL.TGA", "metal_plate_rusty"),
        ("AC.TGA", "ab"),
    ];
    for (file, missing) in pairs {
        assert!(!is_offered(file, missing), "{file} for {missing}");
    }
}
