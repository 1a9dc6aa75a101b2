//! Value semantics of layouts, buffers and errors: ownership, equality, hashing, `Send` and `Sync`.

use std::hash::{BuildHasher, RandomState};

use vertex_runtime::backend::{ActiveInput, Call};
use vertex_runtime::*;

use crate::derive_layout;

#[test]
fn owned_layout_outlives_its_names() {
    let owned = {
        let names = [String::from("pos"), String::from("next_value")];
        let fields = [
            Field::new(&names[0], 0, <[[f32; 2]; 2]>::SHAPE),
            Field::new(&names[1], 16, f32::SHAPE),
        ];
        OwnedLayout::new(20, &fields).unwrap()
    };
    let copy = std::thread::spawn(move || owned.clone()).join().unwrap();
    let derived =
        derive_layout!(pos: [[f32; 2]; 2], #[vertex(flatten, prefix = "next_")] other: f32);
    assert_eq!((copy.layout(), &copy), (derived, &OwnedLayout::from(derived)));
    assert_eq!(
        (copy.per_vertex(), copy.per_instance()),
        (derived.per_vertex(), derived.per_instance())
    );
    assert_eq!(format!("{copy:?}"), format!("{derived:?}"));

    let state = RandomState::new();
    assert_eq!(state.hash_one(copy.per_instance()), state.hash_one(derived.per_instance()));
    for other in [
        derive_layout!(pos: [[f32; 2]; 2], next: f32),
        derive_layout!(pos: [[f32; 2]; 2], next_value: u32),
    ] {
        let other = OwnedLayout::from(other);
        assert!(copy != other && state.hash_one(&copy) != state.hash_one(&other));
    }
}

#[test]
fn getters_and_debug_expose_layout_differences() {
    let (implicit, explicit) =
        (derive_layout!(tint: f32), derive_layout!(#[vertex(location = 0)] tint: f32));
    assert!(implicit != explicit && format!("{implicit:?}") != format!("{explicit:?}"));
    assert_eq!(
        [implicit, explicit].map(|layout| layout.attributes()[0].is_location_stated()),
        [false, true]
    );

    let buffer = implicit.per_instance().divisor(3).start_at(5);
    assert_eq!(
        (buffer.layout(), buffer.instance_divisor(), buffer.start_location()),
        (implicit, 3, Some(5))
    );
    assert_eq!(
        (implicit.per_vertex().instance_divisor(), implicit.per_vertex().start_location()),
        (0, None)
    );
}

#[test]
fn layout_error_exposes_field_and_kind() {
    use LayoutErrorKind as Kind;
    let (float, pair) = (f32::SHAPE, <[f32; 2]>::SHAPE);
    let create_field = |offset, shape| Field::new("a", offset, shape);
    let cases = [
        (4, vec![], Kind::NoFields, "at least one field"),
        (0, vec![create_field(0, float)], Kind::Stride, "`per_instance().divisor(u32::MAX)`"),
        (8, vec![create_field(8, pair)], Kind::Stride, "attach the buffer a second time"),
        (
            20,
            vec![create_field(0, <[f32; 5]>::SHAPE)],
            Kind::Shape,
            "use the shape of `[[f32; 1]; 5]`",
        ),
        (4, vec![create_field(0, u8::SHAPE)], Kind::Mode, "`Shape::with_mode(Mode::Normalized)`"),
        (8, vec![create_field(1, float)], Kind::Misaligned, "copy the data"),
        (
            8,
            vec![create_field(0, pair.array(33, 0))],
            Kind::TooManyAttributes,
            "remove some fields",
        ),
        (4, vec![create_field(0, float).location(256)], Kind::Location, "lower `location`"),
        (4, vec![create_field(0, float); 2], Kind::Name, "rename one"),
    ];
    for (stride, fields, kind, help) in cases {
        let error = OwnedLayout::new(stride, &fields).unwrap_err();
        assert_eq!((error.kind(), error.field()), (kind, fields.first().map(|_| "a")));
        assert!(error.to_string().contains(help), "{error}");
    }
    let error = Layout::of::<f32>("KHR_gaussian_splatting:ROTATION").unwrap_err().to_string();
    assert!(
        error.contains("`KHR_gaussian_splatting:ROTATION`") && error.contains("rename it"),
        "{error}"
    );
}

#[test]
fn slice_checks_bounds() {
    use std::ops::Bound::{Excluded, Unbounded};
    // SAFETY: nothing is drawn.
    let create_view =
        |offset, len| unsafe { VertexBuffer::<[f32; 3], u32>::from_raw_parts(1, offset, len) };
    let all = create_view(100, 5);
    assert_eq!(
        [all.slice(..), all.slice(1..3), all.slice(2..=4)],
        [all, create_view(112, 2), create_view(124, 3)].map(Some)
    );
    assert_eq!(all.slice((Excluded(0), Unbounded)), Some(create_view(112, 4)));
    assert_eq!([all.is_empty(), all.slice(5..).unwrap().is_empty()], [false, true]);
    let (three, max) = (3, usize::MAX);
    assert_eq!([all.slice(..6), all.slice(6..), all.slice(three..2), all.slice(..=max)], [None; 4]);
    assert_eq!([create_view(max, 5).slice(1..), create_view(0, max).slice(max / 2..)], [None; 2]);
    assert!(
        all != create_view(100, 4)
            && format!("{:?}", all.per_instance()).contains("offset: 100, len: 5")
    );
}

/// Compile-time assertions of `Send + Sync + 'static`.
const _: () = {
    const fn assert_send_sync<T: Send + Sync + 'static>() {}
    /// Not `Send` or `Sync`, although buffers of it must be.
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Local(f32, #[vertex(skip)] *const u8);

    assert_send_sync::<(VertexArray<(Local, f32)>, VertexArray<f32, u32, u32>, VertexInput<u32>)>();
    assert_send_sync::<(VertexBuffer<Local>, ConfiguredBuffer<'_, Local, u32>, Setup<'_, Gl>)>();
    assert_send_sync::<(
        Layout<'_>,
        OwnedLayout,
        BufferLayout<'_>,
        Attribute<'_>,
        Field<'_>,
        Name<'_>,
    )>();
    assert_send_sync::<(
        Error,
        LayoutError,
        LayoutErrorKind,
        Mismatch,
        MismatchKind,
        FieldRef,
        Limit,
    )>();
    assert_send_sync::<(Format, Shape, Scalar, Mode, Feature, Path, Version, Glsl<'_>, GlslVersion)>(
    );
    assert_send_sync::<(
        Fixed,
        Int2_10_10_10,
        Uint2_10_10_10,
        Float10_11_11,
        Call<u32, u32>,
        ActiveInput<'_>,
    )>();
};
