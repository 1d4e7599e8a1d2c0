//! What must hold of any file that the core writes.

use serde_json::Value;

const FLOAT: u64 = 5126;
const UNSIGNED_SHORT: u64 = 5123;
/// How far from 1 the length of a normal or a quaternion may be, as in Khronos's validator.
const UNIT_TOLERANCE: f64 = 0.006;

/// Checks that a table's rows are as wide as its header, and that no spreadsheet would run a cell.
pub fn assert_safe_csv(text: &str, row_count: usize) {
    let rows: Vec<_> = text.split_terminator("\r\n").map(cells).collect();
    assert_eq!(rows.len(), row_count + 1, "{text}");
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{text}");
    for cell in rows.iter().flatten() {
        assert!(!cell.contains(char::is_control), "{cell:?}");
        assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{cell:?}");
    }
}

/// Without their quotation marks.
fn cells(row: &str) -> Vec<String> {
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut is_quoted = false;
    for letter in row.chars() {
        match letter {
            '"' => is_quoted = !is_quoted,
            ',' if !is_quoted => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(letter),
        }
    }
    assert!(!is_quoted, "{row}");
    cells.push(cell);
    cells
}

/// Checks the rules of glTF that a damaged model's numbers could break.
pub fn assert_sound_glb(file: &[u8]) {
    let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!(word(8), file.len());
    let (json, rest) = file[20..].split_at(word(12));
    let root = serde_json::from_slice(json).expect("the first chunk is JSON");
    assert_no_null(&root, "the root");

    let glb = Glb { root, binary: rest.get(8..).unwrap_or_default() };
    for position in 0..list(&glb.root["accessors"]).len() {
        assert!(glb.numbers(&position.into()).iter().all(|number| number.is_finite()), "accessor {position}");
    }
    for mesh in list(&glb.root["meshes"]) {
        list(&mesh["primitives"]).iter().for_each(|primitive| glb.assert_primitive(primitive));
    }
    list(&glb.root["animations"]).iter().for_each(|animation| glb.assert_animation(animation));
    list(&glb.root["materials"]).iter().for_each(assert_material);
    list(&glb.root["cameras"]).iter().for_each(assert_camera);
    list(&glb.root["extensions"]["KHR_lights_punctual"]["lights"]).iter().for_each(assert_light);
    for node in list(&glb.root["nodes"]) {
        assert_units(&floats(&node["rotation"]), 4);
    }
}

struct Glb<'a> {
    root: Value,
    binary: &'a [u8],
}

impl Glb<'_> {
    fn assert_primitive(&self, primitive: &Value) {
        let attributes = &primitive["attributes"];
        let vertex_count = self.numbers(&attributes["POSITION"]).len() / 3;
        assert!(self.numbers(&primitive["indices"]).iter().all(|&index| (index as usize) < vertex_count));
        assert_units(&self.numbers(&attributes["NORMAL"]), 3);
        assert_shares(&self.numbers(&attributes["COLOR_0"]));
        for tangent in self.numbers(&attributes["TANGENT"]).chunks(4) {
            assert_units(&tangent[..3], 3);
        }
    }

    fn assert_animation(&self, animation: &Value) {
        for channel in list(&animation["channels"]) {
            let sampler = &animation["samplers"][size(&channel["sampler"])];
            let times = self.numbers(&sampler["input"]);
            assert!(times.is_sorted_by(|earlier, later| earlier < later), "{times:?}");
            if channel["target"]["path"] == "rotation" {
                assert_units(&self.numbers(&sampler["output"]), 4);
            }
        }
    }

    /// Those of the accessor at a position, if there is one.
    fn numbers(&self, position: &Value) -> Vec<f64> {
        let Some(position) = position.as_u64() else { return Vec::new() };
        let accessor = &self.root["accessors"][position as usize];
        let view = &self.root["bufferViews"][size(&accessor["bufferView"])];
        let bytes = &self.binary[size(&view["byteOffset"])..][..size(&view["byteLength"])];

        let kind = accessor["componentType"].as_u64().unwrap();
        let unit = if kind == UNSIGNED_SHORT { 2 } else { 4 };
        let components = accessor["type"].as_str().unwrap().trim_start_matches("VEC").parse().unwrap_or(1);
        let stride = size(&view["byteStride"]).max(components * unit);
        let count = size(&accessor["count"]);
        assert!(count > 0, "accessor {position} is empty");

        let mut numbers = Vec::new();
        for element in 0..count {
            let start = size(&accessor["byteOffset"]) + element * stride;
            let words = bytes[start..][..components * unit].chunks(unit);
            numbers.extend(words.map(|word| number_in(word, kind)));
        }
        numbers
    }
}

fn number_in(word: &[u8], kind: u64) -> f64 {
    match kind {
        FLOAT => f32::from_le_bytes(word.try_into().unwrap()).into(),
        UNSIGNED_SHORT => u16::from_le_bytes(word.try_into().unwrap()).into(),
        _ => u32::from_le_bytes(word.try_into().unwrap()).into(),
    }
}

fn assert_material(material: &Value) {
    let pbr = &material["pbrMetallicRoughness"];
    for factor in [&pbr["baseColorFactor"], &pbr["metallicFactor"], &pbr["roughnessFactor"]] {
        assert_shares(&floats(factor));
    }
    assert_shares(&floats(&material["emissiveFactor"]));
}

fn assert_camera(camera: &Value) {
    let lens = &camera["perspective"];
    for name in ["yfov", "znear", "aspectRatio"] {
        assert!(floats(&lens[name]).iter().all(|&number| number > 0.0), "{lens}");
    }
    assert!(lens["zfar"].as_f64().is_none_or(|far| Some(far) > lens["znear"].as_f64()), "{lens}");
}

fn assert_light(light: &Value) {
    assert_shares(&floats(&light["color"]));
    assert!(floats(&light["intensity"]).iter().all(|&intensity| intensity >= 0.0), "{light}");
    assert!(floats(&light["range"]).iter().all(|&range| range > 0.0), "{light}");
    if let Some(outer) = light["spot"]["outerConeAngle"].as_f64() {
        let inner = light["spot"]["innerConeAngle"].as_f64().unwrap_or(0.0);
        assert!(0.0 <= inner && inner < outer && outer <= std::f64::consts::FRAC_PI_2, "{light}");
    }
}

/// A number that is not finite is written as `null`.
fn assert_no_null(value: &Value, name: &str) {
    match value {
        Value::Null => panic!("{name} has a null"),
        Value::Array(items) => items.iter().for_each(|item| assert_no_null(item, name)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| assert_no_null(field, name)),
        _ => {}
    }
}

#[track_caller]
fn assert_units(numbers: &[f64], width: usize) {
    for vector in numbers.chunks(width) {
        let length = vector.iter().map(|number| number * number).sum::<f64>().sqrt();
        assert!((length - 1.0).abs() < UNIT_TOLERANCE, "{vector:?} is not of length 1");
    }
}

#[track_caller]
fn assert_shares(numbers: &[f64]) {
    assert!(numbers.iter().all(|number| (0.0..=1.0).contains(number)), "{numbers:?} leave 0 to 1");
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Of a list or a lone number.
fn floats(value: &Value) -> Vec<f64> {
    list(value).iter().chain([value]).filter_map(Value::as_f64).collect()
}

/// 0 if it is absent.
fn size(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}
