//! PNTS: three big-endian floats for each point.

use fearless_simd::{f32x4, mask32x4, prelude::*, u8x16, u32x4};

use super::Geometry;
use crate::{
    base::{Code, Span, limits, limits::FARTHEST, vectorised, words::counted},
    model::PointList,
    prelude::*,
    read::{Parsed, Reader},
};

const POINT_BYTES: usize = 12;

impl Geometry {
    pub(super) fn read_points(&mut self, r: &mut Reader) -> Parsed<()> {
        let points = &mut self.mesh.points;
        self.first_point = points.len();
        let count = r.rest().len() / POINT_BYTES;
        let list = r.split(count * POINT_BYTES);
        r.log.within(list.rest_span(), points.len() + count, limits::VERTICES, "points in the object")?;
        r.log.field("points", list.rest_span(), || counted(count, "point"));
        if count > 0 {
            let start = list.offset() as u32;
            self.point_lists.push(PointList {
                first: points.len() as u32,
                start,
                stride: POINT_BYTES as u32,
            });
        }

        points.resize(self.first_point + count, [0.0; 3]);
        read_coordinates(&list, points[self.first_point..].as_flattened_mut());
        Ok(())
    }
}

/// Fills `coordinates` from the bytes of `list`, four at a time.
fn read_coordinates(list: &Reader, coordinates: &mut [f32]) {
    let (stored_fours, stored_rest) = list.rest().as_chunks::<16>();
    let (fours, rest) = coordinates.as_chunks_mut::<4>();
    let mut are_usable = vectorised!(simd => {
        let mut are_usable = mask32x4::splat(simd, true);
        for (stored, four) in stored_fours.iter().zip(fours) {
            let bits: u32x4<_> = u8x16::load_array_ref(simd, stored).bitcast();
            let numbers: f32x4<_> = bits.swap_bytes().bitcast();
            are_usable &= numbers.abs().simd_lt(FARTHEST);
            numbers.store_array(four);
        }
        are_usable.all_true()
    });
    for (stored, coordinate) in stored_rest.as_chunks().0.iter().zip(rest) {
        *coordinate = f32::from_be_bytes(*stored);
        are_usable &= is_usable(*coordinate);
    }
    if !are_usable {
        mend_coordinates(coordinates, list);
    }
}

fn is_usable(coordinate: f32) -> bool {
    coordinate.abs() < FARTHEST
}

/// Replaces coordinates that cannot be drawn with, and reports the first. `list` holds their bytes.
fn mend_coordinates(coordinates: &mut [f32], list: &Reader) {
    let Some(first) = coordinates.iter().position(|&coordinate| !is_usable(coordinate)) else { return };
    for coordinate in coordinates.iter_mut().filter(|coordinate| !is_usable(**coordinate)) {
        *coordinate = 0.0;
    }
    let message =
        format!("Point {} has a coordinate that is not a usable number; such are read as 0.", first / 3);
    list.log.report(Code::BadValue, Span::at(list.offset() + first * 4, 4), message);
}
