//! The rules that involve one field.

use super::Layout;
use super::attribute::{Attribute, Column};
use super::error::LayoutErrorDetail;
use crate::format::{Format, GlslBase, GlslType, Rank, Shape};

/// A valid shape, as its columns. Each column uses one location.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Columns {
    pub(crate) first: Column,
    pub(crate) count: usize,
    columns_per_element: usize,
    matrix_stride: usize,
    array_stride: usize,
}

impl Columns {
    pub(crate) const fn new(shape: &Shape) -> Result<Self, LayoutErrorDetail> {
        let &Shape { scalar, components, columns, matrix_stride, elements, array_stride, .. } =
            shape;
        let format = match Format::new(scalar, components, shape.mode) {
            Ok(format) => format,
            Err(error) => return Err(LayoutErrorDetail::Format { error, scalar, components }),
        };
        let count = columns.saturating_mul(elements);
        if count == 0 {
            return Err(LayoutErrorDetail::EmptyArray);
        }
        if count > Layout::MAX_ATTRIBUTES {
            return Err(LayoutErrorDetail::TooManyAttributes { count });
        }
        if matches!(shape.rank, Rank::NonUniform) {
            return Err(LayoutErrorDetail::NonUniformStride);
        }
        let mask = format.alignment_mask as usize;
        if (matrix_stride | array_stride) & mask != 0 {
            let stride = if matrix_stride & mask != 0 { matrix_stride } else { array_stride };
            return Err(LayoutErrorDetail::MisalignedArrayStride { stride, scalar });
        }

        let base = format.get_glsl_base();
        let is_matrix =
            matches!((base, columns, components), (GlslBase::Float | GlslBase::Double, 2..=4, 2..));
        let (glsl_columns, array_len) = match shape.rank {
            Rank::Scalar | Rank::Vector => (1, None),
            Rank::Columns if is_matrix => (columns as u8, None),
            _ if is_matrix => (columns as u8, Some(elements as u8)),
            _ => (1, Some(count as u8)),
        };
        let glsl_type = GlslType { base, rows: components as u8, columns: glsl_columns };
        Ok(Self {
            first: Column { format, glsl_type, array_len, index: 0 },
            count,
            columns_per_element: columns,
            matrix_stride,
            array_stride,
        })
    }

    /// Describes one attribute of a flattened layout.
    pub(super) const fn from_attribute(attribute: &Attribute<'_>) -> Self {
        Self {
            first: attribute.column,
            count: 1,
            columns_per_element: 1,
            matrix_stride: 0,
            array_stride: 0,
        }
    }

    /// Returns the offset of the column at `index` within the field.
    pub(super) const fn get_column_offset(&self, index: u8) -> usize {
        let index = index as usize;
        index / self.columns_per_element * self.array_stride
            + index % self.columns_per_element * self.matrix_stride
    }
}
