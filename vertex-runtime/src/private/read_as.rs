//! The options `as` and `remote`, which describe one type with another. `as` is an assertion about
//! a type's representation, and is rejected where the type system shows that it is false.

use core::fmt::Pointer;
use core::marker::PhantomData;
use core::mem::needs_drop;
use core::num::{NonZero, Wrapping};
use core::ptr::NonNull;

use crate::format::{Encoding, Scalar};
use crate::layout::{MirrorOf, VertexField};

/// [`Probe::SCALAR`] and [`Probe::PRIMITIVE`] of a type, and whether it contains a function pointer.
pub(super) type TypeInfo = (Option<Scalar>, Option<Primitive>, bool);

/// A kind of primitive for which GL has no format.
#[derive(Clone, Copy, Debug)]
pub enum Primitive {
    /// An integer of this size in bytes.
    Integer(usize),
    /// A reference or a pointer.
    Pointer,
}

/// Implemented by such primitives, and by arrays and options of them.
pub trait ContainsPrimitive {
    /// The kind of primitive.
    const PRIMITIVE: Primitive;
}

macro_rules! impl_contains_primitive {
    ($([$($generics:tt)*] $type:ty => $primitive:expr,)*) => {$(
        impl<$($generics)*> ContainsPrimitive for $type {
            const PRIMITIVE: Primitive = $primitive;
        }
    )*};
    (integers: $($type:ty),*) => {
        impl_contains_primitive!($([] $type => Primitive::Integer(size_of::<Self>()),)*);
    };
}

impl_contains_primitive!(integers: u64, i64, usize, isize, char, NonZero<u32>, NonZero<i32>, NonZero<u64>, NonZero<i64>);
impl_contains_primitive! {
    [T] Wrapping<T> => Primitive::Integer(size_of::<T>()),
    [T: ?Sized] &T => Primitive::Pointer,
    [T: ?Sized] &mut T => Primitive::Pointer,
    [T: ?Sized] *const T => Primitive::Pointer,
    [T: ?Sized] *mut T => Primitive::Pointer,
    [T: ?Sized] NonNull<T> => Primitive::Pointer,
    [T: ContainsPrimitive] Option<T> => T::PRIMITIVE,
    [T: ContainsPrimitive, const N: usize] [T; N] => T::PRIMITIVE,
}

/// Tests which traits `T` implements: an inherent constant takes precedence over that of
/// [`ProbeFallback`] if its bound is satisfied.
#[derive(Debug)]
pub struct Probe<T, Remote = ()>(PhantomData<(T, Remote)>);

/// The constants of a [`Probe`] whose bounds are not satisfied.
pub trait ProbeFallback<T> {
    /// Nothing is known about `T`.
    const NO_UNINIT_PROOF: NoUninitProof<T> = NoUninitProof::NONE;
    /// `T` is not a `VertexField`.
    const SCALAR: Option<Scalar> = None;
    /// `T` contains no known primitive.
    const PRIMITIVE: Option<Primitive> = None;
    /// `T` is not a pointer.
    const IS_POINTER: bool = false;
    /// `T` is not an option or an array of pointers.
    const HAS_POINTER_ELEMENT: bool = false;
    /// `T` does not have `remote = Remote`.
    const IS_REMOTE: bool = false;
}

impl<T, Remote> ProbeFallback<T> for Probe<T, Remote> {}

/// Whether `T` implements bytemuck's `NoUninit`. Other crates cannot create a false one.
#[derive(Debug)]
#[allow(dead_code, reason = "only some features read it")]
pub struct NoUninitProof<T>(pub(crate) bool, PhantomData<T>);

impl<T> NoUninitProof<T> {
    pub(crate) const NONE: Self = Self(false, PhantomData);
}

#[cfg(feature = "bytemuck")]
impl<T: bytemuck::NoUninit> Probe<T> {
    /// `T` implements `NoUninit`.
    pub const NO_UNINIT_PROOF: NoUninitProof<T> = NoUninitProof(true, PhantomData);
}

impl<T: VertexField> Probe<T> {
    /// The component type of `T`.
    pub const SCALAR: Option<Scalar> = Some(T::SHAPE.scalar);
}

impl<T: ContainsPrimitive> Probe<T> {
    /// The primitive in `T`.
    pub const PRIMITIVE: Option<Primitive> = Some(T::PRIMITIVE);
}

// No impl can name every function pointer type, but all of them implement `Pointer`.
impl<T: Pointer> Probe<T> {
    /// `T` is a pointer.
    pub const IS_POINTER: bool = true;
}

impl<T: IntoIterator<Item: Pointer>> Probe<T> {
    /// `T` is an option or an array of pointers.
    pub const HAS_POINTER_ELEMENT: bool = true;
}

impl<T: MirrorOf<Remote>, Remote> Probe<T, Remote> {
    /// `T` has `remote = Remote`.
    pub const IS_REMOTE: bool = true;
}

/// Type equality, with an error message for `remote`.
#[diagnostic::on_unimplemented(
    message = "the field of the remote struct has type `{Self}`, but is declared here as \
        `{Declared}`",
    label = "write `{Self}` here",
    note = "if `{Self}` is `repr(C)` and has the same components in the same order, also add \
        `#[vertex(as = {Declared})]`"
)]
pub trait SameType<Declared> {}

#[diagnostic::do_not_recommend]
impl<T> SameType<T> for T {}

/// Compiles only if a field is declared with the type that it has in the remote struct.
pub const fn assert_same_type<Declared, Remote: SameType<Declared>>(
    _: *const Declared,
    _: *const Remote,
) {
}

/// Checks that a field of type `Stored` can be read as `Read`, and returns `field`.
#[track_caller]
pub const fn check_read_as<Stored, Read>(
    field: &'static str,
    stored_info: TypeInfo,
    read_info: TypeInfo,
) -> &'static str {
    check_size(field, size_of::<Stored>(), size_of::<Read>());
    // Otherwise `Read` is not a `VertexField`, which the compiler has reported.
    if let (Some(read_scalar), ..) = read_info {
        check_contents::<Stored, Read>(field, stored_info, read_scalar);
    }
    field
}

#[track_caller]
pub(super) const fn check_size(field: &str, stored_size: usize, read_size: usize) {
    if stored_size != read_size {
        message! { "field `" field "` has " stored_size " bytes, but the type in `as` has "
        read_size "; use a type of the same size" }
        .panic();
    }
}

#[track_caller]
pub(super) const fn check_contents<Stored, Read>(field: &str, stored: TypeInfo, read: Scalar) {
    use Scalar::{F32, F64, Fixed, I32, U32};

    // `Box`, `Vec` and `Rc` are detected by their destructors.
    if needs_drop::<Stored>() && !needs_drop::<Read>()
        || matches!(stored, (_, Some(Primitive::Pointer), _) | (.., true))
    {
        message! { "field `" field "` contains a pointer, so GL would read an address; store the \
        values in the struct, or `skip` the field" }
        .panic();
    }
    let help = match ((stored.0, stored.1), read) {
        ((Some(stored), _), _) if stored.equals(read) => return,
        ((Some(I32 | U32 | F64), _), F32) => "to convert the values, replace `as` with `cast`",
        ((Some(F32), _), Fixed | F64) => "remove `as`",
        ((Some(F32), _), _)
            if read.get_size() == 4 && matches!(read.get_encoding(), Encoding::Integer { .. }) =>
        {
            "no mode converts floats to integers: remove `as` and convert in the shader, or store \
             integers"
        }
        ((Some(stored), _), F32 | F64) if stored.get_size() == read.get_size() => "remove `as`",
        ((_, Some(Primitive::Integer(size))), F32 | F64) if size == read.get_size() => {
            "store floats, or 32-bit integers with `cast`"
        }
        _ => return,
    };
    message! { "field `" field "` would be reinterpreted as `" (read.get_rust_name())
    "`, which changes its values; " help }
    .panic()
}
