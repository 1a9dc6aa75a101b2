use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::{fmt, ptr};

use super::{BufferLayout, Field, Layout, LayoutError, Name};

/// A [`Layout`] that owns its names, to keep in a mesh or to use as a key.
///
/// ```
/// use std::collections::HashSet;
/// use vertex_runtime::{Field, OwnedLayout, Scalar, Shape};
///
/// let layout = {
///     let name = "KHR_gaussian_splatting:ROTATION".replace(':', "_");
///     OwnedLayout::new(16, &[Field::new(&name, 0, Shape::vector(Scalar::F32, 4))])?
/// };
/// assert_eq!(layout.layout().attributes()[0].name(), "KHR_gaussian_splatting_ROTATION");
/// assert_eq!(HashSet::from([layout.clone(), layout]).len(), 1);
/// # Ok::<(), vertex_runtime::LayoutError>(())
/// ```
pub struct OwnedLayout {
    /// Its names point into `_names`, so it is only borrowed for the lifetime of `self`.
    layout: Box<Layout<'static>>,
    _names: Vec<[String; 2]>,
}

impl OwnedLayout {
    /// As [`Layout::new`], with the names copied.
    ///
    /// # Errors
    ///
    /// The first violated rule.
    pub fn new(stride: usize, fields: &[Field<'_>]) -> Result<Self, LayoutError> {
        Ok(Self::from(&Layout::new(stride, fields)?))
    }

    /// The layout, for the calls that take one.
    #[must_use]
    pub fn layout(&self) -> &Layout<'_> {
        &self.layout
    }

    /// Returns a buffer of this layout with one element per vertex.
    pub fn per_vertex(&self) -> BufferLayout<'_> {
        self.layout().per_vertex()
    }

    /// Returns a buffer of this layout with one element per instance.
    pub fn per_instance(&self) -> BufferLayout<'_> {
        self.layout().per_instance()
    }
}

impl From<&Layout<'_>> for OwnedLayout {
    fn from(layout: &Layout<'_>) -> Self {
        let copy_names = |name: Name<'_>| [name.get_rust_path().to_string(), name.to_string()];
        let names: Vec<_> =
            layout.attributes().iter().map(|attribute| copy_names(attribute.name)).collect();
        // SAFETY: only the lifetime changes, and the loop replaces every name that has the old one.
        let mut layout = Box::new(unsafe { *ptr::from_ref(layout).cast::<Layout<'static>>() });
        for (attribute, names) in layout.attributes.iter_mut().zip(&names) {
            // SAFETY: there is one entry of `names` per initialized attribute. A `String` keeps its
            // address when it is moved, and `layout` is not borrowed for longer than `self`.
            unsafe {
                let [field, glsl] = names.each_ref().map(|name| &*ptr::from_ref(name.as_str()));
                attribute.assume_init_mut().name = Name { field, glsl, flattened: None };
            }
        }
        Self { layout, _names: names }
    }
}

impl Clone for OwnedLayout {
    fn clone(&self) -> Self {
        Self::from(self.layout())
    }
}

impl PartialEq for OwnedLayout {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout
    }
}

impl Eq for OwnedLayout {}

impl Hash for OwnedLayout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.layout.hash(state);
    }
}

impl fmt::Debug for OwnedLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout.fmt(f)
    }
}
