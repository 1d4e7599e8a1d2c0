//! `DIV-VTX2`: blocks, of which one gives the size and one holds raw RGB, top row first.

use super::{
    blocks::{self, Block, Role, framing_fact},
    tags::Tag,
};
use crate::{
    asset::{
        Asset, Content, Fact, Format, Part, Support,
        raster::{Raster, Size, Style, Trace},
    },
    base::{Code, Span, words::counted},
    image::{CLEAR, Canvas, convert, runs::Location},
    prelude::*,
    read::{Parsed, Reader},
};

const SIGNATURE: &[u8] = b"DIV-VTX2";

pub static VTX: Format = Format {
    name: "VTX",
    extensions: &["vtx"],
    recognise: |head, _| head.starts_with(SIGNATURE),
    support: Support::Decoded(read),
    ..Format::MAP
};

struct Vtx {
    size: Size,
    size_span: Span,
    pixels: Span,
}

fn is_size(block: &Block) -> bool {
    block.role == Role::Field(Tag::Size) && block.is_whole()
}

fn read(mut r: Reader) -> Parsed<Content> {
    r.signature("a VTX", SIGNATURE)?;
    let blocks = blocks::read(r, |_| false);
    let vtx = locate(&r, &blocks);
    record(&r, &blocks, vtx.as_ref().ok().map(|vtx| vtx.pixels));
    Ok(Box::new(vtx?))
}

fn locate(r: &Reader, blocks: &[Block]) -> Parsed<Vtx> {
    let lacks = |what: &str| {
        // With too few bytes for what is missing, the likeliest cause is a cut between two blocks.
        r.log.report(Code::Truncated, Span::at(r.file.len(), 0), format!("The file ends without {what}."))
    };
    let size_block = blocks::find(blocks, &mut is_size).ok_or_else(|| lacks("a size block (tag 0x2062)"))?;
    let size_span = size_block.body;
    let mut fields = r.within(size_span);
    let mut next_side = || fields.next::<i32>().map_or(0, i64::from);
    let size = Size::checked(r, size_span, [next_side(), next_side()], r.file.len() / 3)?;
    let bytes = size.count() * 3;
    let mut holds_pixels =
        |block: &Block| block.length == bytes && !(block.start..block.body.end).contains(&size_span.start);
    match blocks::find(blocks, &mut holds_pixels) {
        Some(block) => Ok(Vtx { size, size_span, pixels: block.body }),
        None if r.file.len() < size_span.end + bytes => Err(lacks("its pixels")),
        None => {
            let message = format!(
                "No block has the {} that {} × {} RGB pixels need.",
                counted(bytes, "byte"),
                size.width,
                size.height
            );
            Err(r.log.report(Code::Malformed, size_span, message))
        }
    }
}

fn record(r: &Reader, blocks: &[Block], pixels: Option<Span>) {
    for block in blocks.iter().take_while(|_| r.log.wants_fields()) {
        block.open(r, &mut |mut body| {
            if Some(block.body) == pixels {
                r.log.field("pixels (guessed from the length)", block.body, || "red, green, blue".to_owned());
            } else if is_size(block) {
                let _ = body.read::<i32>("width");
                let _ = body.read::<i32>("height");
            } else if block.children.is_empty() {
                body.unknown("data");
            } else {
                record(r, &block.children, pixels);
            }
        });
    }
}

impl Raster for Vtx {
    fn size(&self) -> Size {
        self.size
    }

    fn paint(&self, file: &[u8], _: &Style, canvas: &mut Canvas) -> bool {
        let pixels = self.pixels.of(file);
        for (start, out) in canvas.stretches() {
            let stored = Span::at(start * 3, out.len() * 3).of(pixels);
            convert::packed(stored, 3, [0, 1, 2, convert::FULL], out);
            out[stored.len() / 3..].fill(CLEAR);
        }
        pixels.len() / 3 == self.size.count()
    }

    fn trace(&self, file: &[u8], _: &Style, x: usize, y: usize) -> Option<Trace> {
        let location = Location::plain(self.pixels.start, (y * self.size.width + x) as u64 * 3)?;
        let mut trace = Trace::default();
        let stored = trace.read("Red, green, blue", &file[..self.pixels.end], location, 3)?;
        trace.spell([stored[0], stored[1], stored[2], u8::MAX]);
        Some(trace)
    }
}

impl Asset for Vtx {
    fn raster(&self) -> Option<&dyn Raster> {
        Some(self)
    }

    fn facts(&self, _: &Part) -> Vec<Fact> {
        vec![
            self.size.fact(self.size_span),
            Fact::new("Pixels", "3 bytes: red, green, blue").at(self.pixels),
            framing_fact(),
        ]
    }
}
