//! Tests on a real driver. Those in `portable` also run in the browser.
#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "shared invariant: each test's context is current, and its objects are never deleted"
)]

mod buffers;
mod contexts;
mod edge_cases;
mod examples;
mod feedback_qualifiers;
mod keywords;
mod native;
mod portable;
mod programs;
mod recipes;
mod reflection;
mod shader_files;
mod std430;

use shared::objects;

/// Declares a `#[test]` for each portable test, which runs it on every context, backend and path.
macro_rules! declare_native_tests {
    ($($group:ident: $($module:ident::$test:ident),*;)*) => {
        $($(#[test]
        fn $test() {
            contexts::for_each_fixture!(&contexts::get_profiles(stringify!($group)), portable::$module::$test);
        })*)*
    };
}

portable::with_test_list!(declare_native_tests);
