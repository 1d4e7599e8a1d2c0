//! Checks a TGA's values as they are stored, so that a run costs no more than its bytes.

use super::{Tga, footer, map::index_in};
use crate::{
    asset::raster::palette::report_missing_entry,
    base::{Span, words::counted},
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
        if let Some(pixel) = self.find_index(r.file, |index| !indices.contains(&index)) {
            report_missing_entry(r.log, pixel, index_in(pixel.of(r.file)), &indices);
        }
    }

    /// The first stored pixel whose index passes `test`.
    pub(super) fn find_index(&self, file: &[u8], test: impl Fn(usize) -> bool) -> Option<Span> {
        let unit = self.header.samples.bytes();
        self.stored_values(file).find_map(|values| {
            let nth = values.of(file).chunks_exact(unit).map(index_in).position(&test)?;
            Some(Span::at(values.start + nth * unit, unit))
        })
    }

    /// The stretches of the file that hold pixels: one for each packet, or one for them all.
    pub(super) fn stored_values(&self, file: &[u8]) -> impl Iterator<Item = Span> {
        let unit = self.header.samples.bytes();
        let packed_bytes = if self.header.is_packed { self.image_bytes() } else { 0 };
        let plain = Span::at(self.header.end, self.image_bytes() - packed_bytes);
        let packed = clipped(self.packets(file), packed_bytes).map(move |packet| packet.values(unit));
        packed.chain([plain])
    }
}
