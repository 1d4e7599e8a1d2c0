//! Checks a TGA's values as they are stored, so that a run costs no more than its bytes.

use super::{Tga, footer, map::index_in};
use crate::{
    base::{Span, words::counted},
    formats::images::palette::report_missing_entry,
    image::runs::clipped,
    read::Reader,
};

/// How far the pixels go.
struct Extent {
    whole_rows: usize,
    end: usize,
}

impl Tga {
    pub(super) fn check(&self, r: Reader) {
        let extent = self.extent(r.file);
        r.log.field("pixels", Span::from(self.header.end..extent.end), || counted(extent.whole_rows, "row"));
        if extent.whole_rows < self.header.size.height {
            self.header.size.report_cut(&r, extent.whole_rows);
        }
        if extent.end > self.header.end {
            self.check_indices(&r);
            self.check_alpha(&r);
        }
        let _ = footer::record(r.within(Span::from(extent.end..r.file.len())));
    }

    fn image_bytes(&self) -> usize {
        self.header.row_bytes() * self.header.size.height
    }

    fn extent(&self, file: &[u8]) -> Extent {
        let header = &self.header;
        if !header.is_packed {
            let bytes = Span::at(header.end, self.image_bytes()).of(file).len();
            return Extent { whole_rows: bytes / header.row_bytes(), end: header.end + bytes };
        }
        let mut packets = self.packets(file);
        let bytes: usize = clipped(packets.by_ref(), self.image_bytes()).map(|packet| packet.bytes).sum();
        Extent { whole_rows: bytes / header.row_bytes(), end: packets.at.min(file.len()) }
    }

    fn check_indices(&self, r: &Reader) {
        let Some(map) = &self.header.map else { return };
        let indices = map.indices();
        let possible = 1 << (8 * self.header.samples.bytes());
        if indices.start == 0 && indices.end >= possible {
            return;
        }
        if let Some(pixel) = self.find_value(r.file, |value| !indices.contains(&index_in(value))) {
            report_missing_entry(r.log, pixel, index_in(pixel.of(r.file)), &indices);
        }
    }

    /// The first stored pixel that passes `test`.
    pub(super) fn find_value(&self, file: &[u8], test: impl Fn(&[u8]) -> bool) -> Option<Span> {
        let unit = self.header.samples.bytes();
        let find_in = |values: Span| {
            let nth = values.of(file).chunks_exact(unit).position(&test)?;
            Some(Span::at(values.start + nth * unit, unit))
        };
        if self.header.is_packed {
            clipped(self.packets(file), self.image_bytes()).find_map(|packet| find_in(packet.values(unit)))
        } else {
            find_in(Span::at(self.header.end, self.image_bytes()))
        }
    }
}
