//! Compiles the derive's output, with every option, under shadowed names and strict lints.
#![no_std]
#![no_implicit_prelude]
#![forbid(unsafe_code, deprecated, future_incompatible, unused_results, missing_docs)]
#![forbid(trivial_casts, trivial_numeric_casts, unused_qualifications, single_use_lifetimes)]
#![forbid(elided_lifetimes_in_paths, let_underscore_drop, unused_lifetimes)]
#![deny(warnings, clippy::pedantic, clippy::nursery)]

#[doc(hidden)]
pub use ::renamed as runtime;

/// Declares a vertex struct from an exported macro, as a downstream crate would.
#[macro_export]
macro_rules! declare_vertex {
    ($derive:meta, $name:ident { $($field:tt)* }) => {
        #[$derive]
        #[vertex(crate = $crate::runtime)]
        #[repr(C)]
        struct $name { $($field)* }
    };
}

#[cfg(test)]
mod shadowed_names {
    use ::renamed::VertexLayout as Derive;

    #[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_imports, unused_macros)]
    mod names {
        pub mod core {}
        pub mod vertex_runtime {}
        pub struct Option;
        pub struct Some;
        pub struct None;
        pub struct Layout;
        pub struct Mode;
        pub struct VertexLayout;
        pub struct IntoIterator;
        pub struct usize;
        pub struct str;
        pub const LAYOUT: u8 = 0;
        pub const fn size_of() {}
        macro_rules! shadow {
            () => {};
        }
        pub(super) use {shadow as concat, shadow as offset_of};
    }
    #[allow(unused_imports, clippy::wildcard_imports)]
    use names::*;

    /// Has the name of a common vector type, but contains one `u32`.
    #[repr(C)]
    struct Vec3(u32);

    impl ::renamed::VertexField for Vec3 {
        const SHAPE: ::renamed::Shape = <u32 as ::renamed::VertexField>::SHAPE;
    }

    #[repr(C)]
    struct Remote {
        id: Vec3,
    }

    #[derive(Derive)]
    #[vertex(crate = ::renamed, remote = Remote)]
    struct RemoteDef {
        id: Vec3,
    }

    declare_vertex!(derive(Derive), Inner { weight: f32 });

    #[derive(Derive)]
    #[vertex(crate = crate::runtime, prefix = "a_")]
    #[repr(C)]
    struct AllOptions<'a> {
        plain: f32,
        #[vertex(location = 3, normalized, name = "color")]
        r: u8,
        #[vertex(join, as = [u8; 3])]
        rest: [i8; 3],
        x: f32,
        #[vertex(join)]
        y: f32,
        #[vertex(flatten, as = RemoteDef, prefix = "remote_")]
        remote: Remote,
        #[vertex(flatten)]
        inner: Inner,
        #[vertex(skip)]
        label: ::core::marker::PhantomData<&'a u8>,
    }

    #[::core::prelude::v1::test]
    fn shadowing_does_not_change_layout() {
        let attributes = <AllOptions<'_> as Derive>::LAYOUT.attributes();
        let expected = [
            ("a_plain", 0, 0),
            ("color", 3, 4),
            ("a_x", 4, 8),
            ("remote_id", 5, 16),
            ("weight", 6, 20),
        ];
        ::core::assert_eq!(attributes.len(), expected.len());
        for (attribute, (name, location, offset)) in ::core::iter::zip(attributes, expected) {
            ::core::assert_eq!(attribute.name(), name);
            ::core::assert_eq!((attribute.location(), attribute.offset()), (location, offset));
        }
    }
}
