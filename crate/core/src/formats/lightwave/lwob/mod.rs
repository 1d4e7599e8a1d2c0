//! LWOB and LWLO, from before LightWave 6, read into the same types as LWO2.

mod surface;
mod texture;

pub use self::surface::read_surface;
use super::geometry::{Geometry, ObjectLayer, polygons::PolygonLayout};
use crate::{
    model::PolygonKind,
    read::{Parsed, Reader, iff::Id},
};

pub fn read_layer(geometry: &mut Geometry, r: &mut Reader) -> Parsed<()> {
    let span = r.rest_span();
    let number = r.read("number")?;
    r.read::<u16>("flags")?;
    let name = r.string("name")?.value;
    geometry.add_layer(r.log, ObjectLayer { number, name, span, ..ObjectLayer::default() })
}

pub fn read_polygons(geometry: &mut Geometry, id: &Id, r: &mut Reader) -> Parsed<()> {
    let kind = match id {
        b"PCHS" => PolygonKind::Cage,
        b"CRVS" => PolygonKind::Curve,
        _ => PolygonKind::Face,
    };
    geometry.read_polygon_list(r, Tagged(kind));
    Ok(())
}

/// Each polygon ends with its surface, counted from 1.
#[derive(Clone, Copy)]
struct Tagged(PolygonKind);

impl PolygonLayout for Tagged {
    fn kind(self) -> PolygonKind {
        self.0
    }

    fn corner_count(self, list: &mut Reader) -> Option<u16> {
        list.next()
    }

    fn point(self, list: &mut Reader) -> Option<u32> {
        list.next::<u16>().map(u32::from)
    }

    #[inline(always)]
    fn tag(self, list: &mut Reader) -> Option<u16> {
        let surface: i16 = list.next()?;
        // A curve's flags, or a count of detail polygons, which then follow like any others.
        if self.0 == PolygonKind::Curve || surface < 0 {
            list.next::<u16>()?;
        }
        Some(surface.unsigned_abs().wrapping_sub(1))
    }
}
