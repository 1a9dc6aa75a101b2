//! Seeded random sets of buffers, with layouts built at run time.

use fastrand::Rng;
use vertex_runtime::{Field, Layout, Mode, Shape};

use super::catalog;
use super::feedback::Source;
use super::fixture::Driver;
use super::spec::{Column, get_scalar_size};

/// Generates one to four buffers that together fit the guaranteed 16 locations.
pub(crate) fn generate_sources(driver: &Driver, seed: u64) -> Vec<Source> {
    let rng = &mut Rng::with_seed(seed);
    let all_formats =
        catalog::create_vector_sources().into_iter().flat_map(|source| source.columns);
    // Generated GLSL declares doubles only where they are core, regardless of extensions.
    let is_usable = |column: &Column| {
        driver.supports_format(column)
            && (column.mode != Mode::Double || driver.supports_core_doubles())
    };
    let formats: Vec<_> = all_formats.filter(is_usable).collect();

    let count = rng.u32(1..=4);
    let locations_per_buffer = 16 / count;
    let mut bases: Vec<_> = (0..count).map(|index| index * locations_per_buffer).collect();
    rng.shuffle(&mut bases);
    let mut next = 0;
    let sources = bases
        .into_iter()
        .map(|base| generate_source(&formats, base..base + locations_per_buffer, &mut next, rng));
    sources.collect()
}

/// Generates a buffer with locations in `location_range`. `next` is its default start location, and
/// is advanced past its attributes.
fn generate_source(
    formats: &[Column],
    location_range: std::ops::Range<u32>,
    next: &mut u32,
    rng: &mut Rng,
) -> Source {
    // A `dvec3` or `dvec4` may count as two locations, so half of `location_range` stays unused.
    let end = location_range.start + location_range.len() as u32 / 2;
    let uses_default_start = (location_range.start..end).contains(next);
    let first = if uses_default_start { *next } else { location_range.start };
    let has_explicit_location = !uses_default_start && rng.bool();

    let (mut fields, mut columns, mut offset) = (Vec::new(), Vec::new(), 0_usize);
    *next = first;
    while *next < end && offset < 100 {
        let format = rng.choice(formats).unwrap();
        let name: &str = format!("f{next}").leak();
        let alignment = get_scalar_size(format.scalar);
        offset = (offset + rng.usize(..4)).next_multiple_of(alignment);

        let may_be_matrix = format.mode != Mode::Integer && format.components > 1;
        let count = if may_be_matrix && rng.bool() { rng.u32(1..=(end - *next).min(3)) } else { 1 };
        let array_stride = format.get_byte_size() + alignment * rng.usize(..2);
        let vector = Shape::vector(format.scalar, format.components).with_mode(format.mode);
        let field = Field::new(
            name,
            offset,
            if count > 1 { vector.array(count as usize, array_stride) } else { vector },
        );
        fields.push(if has_explicit_location && fields.is_empty() {
            field.location(first)
        } else {
            field
        });

        for index in 0..count {
            let expression = if count > 1 { format!("{name}[{index}]") } else { name.to_owned() };
            columns.push(Column { offset, location: *next, expression, ..format.clone() });
            (offset, *next) = (offset + array_stride, *next + 1);
        }
    }

    let stride = offset.next_multiple_of(8);
    let divisor = rng.choice([0, 0, 1, 2, 3]).unwrap();
    let layout =
        Box::leak(Box::new(Layout::new(stride, &fields).unwrap())).per_vertex().divisor(divisor);
    let layout =
        if uses_default_start || has_explicit_location { layout } else { layout.start_at(first) };
    Source { layout, columns, stride, divisor, start: 8 * rng.usize(..4) }
}
