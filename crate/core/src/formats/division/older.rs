//! Division's older and textual formats. They are recognised, so that they can be named as unsupported.

use crate::{
    asset::{Format, Support},
    base::{Code, Span},
    prelude::*,
    read::Reader,
};

const BIZ_SIGNATURE: &[u8] = b"biz v1.";
const VIZ_SIGNATURE: &[u8] = b"viz v1.";
/// How far into a file the comment that names it may reach.
const COMMENT_BYTES: usize = 256;

/// They claim no extensions, since other programs use the same ones.
const fn unsupported(name: &'static str, recognise: fn(head: &[u8], path: &str) -> bool) -> Format {
    Format { name, recognise, support: Support::Recognised(report), ..Format::UNKNOWN }
}

pub static BIZ: Format = unsupported("BIZ 1", |head, _| head.starts_with(BIZ_SIGNATURE));
pub static VIZ: Format = unsupported("VIZ 1", is_viz);
pub static VIZ2: Format = unsupported("DIV-VIZ2", |head, _| head.starts_with(b"DIV-VIZ2"));

fn is_viz(head: &[u8], _: &str) -> bool {
    let start = Span::at(0, COMMENT_BYTES).of(head).trim_ascii_start();
    start.starts_with(b"/*") && start.windows(VIZ_SIGNATURE.len()).any(|words| words == VIZ_SIGNATURE)
}

fn report(format: &Format, r: &Reader) {
    let name = format.name;
    let message = format!("This is Division's {name} format, which is not supported. Only DIV-BIZ2 is read.");
    r.log.report(Code::NotDescribed, Span::at(0, r.file.len().min(BIZ_SIGNATURE.len())), message);
}
