//! Expected dumps of what the fixtures give: `inspect`, `check`, views, chains and traces.

use std::fmt::Write;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use strum::VariantArray;
use texeltrace::{Address, Kind, Look, Query, describe, structure};
use texeltrace_fixtures::{File, sample, specimens};

use crate::support::Archive;

fn fixtures() -> [(&'static str, Vec<File>); 2] {
    [("sample", sample()), ("specimens", specimens())]
}

/// Each item of a list gets a line of its own, so that a change is easy to find.
fn write_value(text: &mut String, label: &str, value: &Value) {
    match value {
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().for_each(|item| write_value(text, label, item));
        }
        _ => writeln!(text, "{label}: {}", without_blanks(value)).unwrap(),
    }
}

fn write_fields(text: &mut String, value: &Value) {
    for (name, field) in without_blanks(value).as_object().unwrap() {
        write_value(text, name, field);
    }
}

/// Without the fields that are null or empty, which would make up most of a dump.
fn without_blanks(value: &Value) -> Value {
    let is_blank = |field: &Value| [json!(null), json!(""), json!([])].contains(field);
    match value {
        Value::Array(items) => items.iter().map(without_blanks).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(_, field)| !is_blank(field));
            kept.map(|(name, field)| (name.clone(), without_blanks(field))).collect()
        }
        other => other.clone(),
    }
}

fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:.16x}", Sha256::digest(bytes))
}

/// Every file and part.
fn addresses(archive: &mut Archive) -> Vec<Address> {
    let of_kind = |&kind: &Kind| archive.rows(Query { kind: Some(kind), ..Query::default() });
    Kind::VARIANTS.iter().flat_map(of_kind).map(|row| row.address).collect()
}

fn dump_addresses(title: &str, dump: fn(&mut Archive, &Address, &mut String)) {
    for (name, files) in fixtures() {
        let mut archive = Archive::of(files);
        let mut text = String::new();
        for address in addresses(&mut archive) {
            writeln!(text, "# {}#{}", address.path, address.part).unwrap();
            dump(&mut archive, &address, &mut text);
        }
        insta::assert_snapshot!(format!("{title}_{name}"), text);
    }
}

#[test]
fn inspect() {
    for (name, files) in fixtures() {
        let mut text = String::new();
        for (path, file) in files {
            writeln!(text, "# {path}").unwrap();
            write_fields(&mut text, &json!(describe(&path, &file)));
            let structure = structure(&path, &file);
            writeln!(text, "fields: {}, {}", structure.fields.len(), hash(json!(structure).to_string()))
                .unwrap();
        }
        insta::assert_snapshot!(format!("inspect_{name}"), text);
    }
}

#[test]
fn check() {
    for (name, files) in fixtures() {
        let mut archive = Archive::of(files);
        let mut text = String::new();
        write_fields(&mut text, &json!(archive.linked().report()));
        write_value(&mut text, "causes", &json!(archive.linked().overview().causes));
        insta::assert_snapshot!(format!("check_{name}"), text);
    }
}

#[test]
fn chains() {
    dump_addresses("chains", |archive, address, text| {
        for chain in archive.inspector().chains(address).unwrap() {
            write_fields(text, &json!(chain));
        }
    });
}

#[test]
fn views() {
    dump_addresses("views", |archive, address, text| {
        let view = json!(archive.inspector().view(address, &Look::default()).unwrap());
        write_value(text, "row", &view["row"]);
        write_value(text, "facts", &view["facts"]);
        writeln!(text, "usage: {}", view["usage"]).unwrap();
        writeln!(text, "body: {}, {}", view["body"]["type"], hash(view["body"].to_string())).unwrap();
    });
}

#[test]
fn traces() {
    dump_addresses("traces", |archive, address, text| {
        let inspector = archive.inspector();
        let picture = match inspector.picture(address, &Look::default()) {
            Ok(picture) => picture,
            Err(error) => return writeln!(text, "{error}").unwrap(),
        };
        writeln!(text, "picture: {} × {}, {}", picture.width, picture.height, hash(picture.bytes())).unwrap();
        match inspector.trace(address, &Look::default(), picture.width / 2, picture.height / 2) {
            Ok(steps) => write_value(text, "step", &json!(steps)),
            Err(error) => writeln!(text, "{error}").unwrap(),
        }
    });
}
