use crate::layout::Layout;

/// A divisor so large that the first element is a constant.
pub(crate) const CONSTANT_DIVISOR: u32 = u32::MAX;

/// Which buffers advance per instance, and which determine the counts of a draw. Each field has one
/// bit per binding.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BufferRates {
    divisor_mask: u16,
    vertex_count_mask: u16,
    instance_count_mask: u16,
}

impl BufferRates {
    /// `bindings` has the divisor of each binding, and whether the program reads it.
    pub(crate) fn new(bindings: impl Iterator<Item = (u32, bool)>) -> Self {
        let [mut used, mut per_vertex, mut per_instance, mut constant] = [0_u16; 4];
        for (index, (divisor, is_used)) in bindings.enumerate() {
            used |= u16::from(is_used) << index;
            match divisor {
                0 => per_vertex |= 1 << index,
                CONSTANT_DIVISOR => constant |= 1 << index,
                _ => per_instance |= 1 << index,
            }
        }
        // The count must not depend on whether the linker has removed the only input of its rate.
        let select_used = |mask: u16| if mask & used == 0 { mask } else { mask & used };
        Self {
            divisor_mask: per_instance | constant,
            vertex_count_mask: select_used(per_vertex),
            instance_count_mask: select_used(per_instance),
        }
    }

    /// Returns the rates that `layouts` declare, if the program reads all of them.
    pub(crate) const fn from_layouts(mut layouts: &[&Layout<'_>]) -> Self {
        let (mut per_vertex, mut per_instance) = (0, 0);
        while let [rest @ .., last] = layouts {
            *(if last.is_per_instance { &mut per_instance } else { &mut per_vertex }) |=
                1 << rest.len();
            layouts = rest;
        }
        Self {
            divisor_mask: per_instance,
            vertex_count_mask: per_vertex,
            instance_count_mask: per_instance,
        }
    }

    #[inline]
    pub(crate) fn has_any_divisor(self) -> bool {
        self.divisor_mask != 0
    }

    #[inline]
    pub(crate) fn has_divisor(self, index: usize) -> bool {
        self.divisor_mask >> index & 1 != 0
    }

    #[inline]
    pub(crate) fn sets_vertex_count(self, index: usize) -> bool {
        self.vertex_count_mask >> index & 1 != 0
    }

    #[inline]
    pub(crate) fn sets_instance_count(self, index: usize) -> bool {
        self.instance_count_mask >> index & 1 != 0
    }
}
