//! Palettes that a workspace applies, through the real decoders.

use serde_json::json;
use texeltrace_fixtures::raster::indexed_dots;

use crate::sandbox::{Sandbox, crate_of};

const OWN: [[u8; 3]; 2] = [[1, 2, 3], [40, 50, 60]];
const LENT: [[u8; 3]; 2] = [[7, 8, 9], [255, 0, 51]];

/// A cube that wears `image`, which has the palette of `lender`.
fn sandbox((name, image): &(String, Vec<u8>), lender: &[u8]) -> Sandbox {
    let palette = json!({ "file": { "path": name }, "from": { "path": "lender" } });
    let workspace = json!({ "texeltraceWorkspace": 1, "palettes": [palette] });
    Sandbox::with([
        (&*format!("in/{name}"), image.clone()),
        ("in/lender", lender.to_vec()),
        ("in/box.lwo", crate_of(name)),
        ("notes.json", workspace.to_string().into_bytes()),
    ])
}

#[test]
fn each_format_that_a_library_decodes_takes_the_palette_of_each() {
    for image @ (name, _) in &indexed_dots(OWN) {
        for (other, lender) in indexed_dots(LENT) {
            let sandbox = sandbox(image, &lender);
            sandbox.run(&format!("export in/{name} --out own.png")).exits(0);
            assert_eq!(sandbox.picture("own.png").pixels, [[40, 50, 60, 255]], "{name}");
            sandbox
                .run(&format!("export in/{name} in/lender --workspace notes.json --out lent.png"))
                .exits(0);
            assert_eq!(sandbox.picture("lent.png").pixels, [[255, 0, 51, 255]], "{name} from {other}");
        }
    }
}

#[test]
fn a_lightwave_surface_wears_the_applied_palette() {
    let sandbox = sandbox(&indexed_dots(OWN)[0], &indexed_dots(LENT)[0].1);
    sandbox.run("export in/box.lwo in --workspace notes.json --size 32 --out box.png").exits(0);
    let [red, green, blue, _] = sandbox.picture("box.png").get(16, 16).unwrap();
    assert!(green == 0 && red > 4 * blue && blue > 0, "{red}, {green}, {blue}");
}
