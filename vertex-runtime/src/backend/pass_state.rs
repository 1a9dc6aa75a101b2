use core::cell::Cell;

use crate::layout::LocationSet;

/// Records which draw pass owns a context's bindings, so that a pass detects this crate's other
/// calls without a query. See [`Backend::get_pass_state`](super::Backend::get_pass_state).
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "alloc"), expect(dead_code))]
pub struct PassState {
    /// The ID of the pass whose state is bound, or 0.
    pub(crate) current_id: Cell<usize>,
    /// Incremented to create an ID. On the web, `bind` and `unbind` also increment it.
    pub(crate) generation: Cell<usize>,
    /// The key of the last program that a pass has used.
    pub(crate) program_key: Cell<Option<u64>>,
    /// If the current pass emulates its VAO: the locations that it has enabled, and those of them
    /// that have a divisor.
    pub(crate) emulated_locations: Cell<Option<[LocationSet; 2]>>,
}

impl PassState {
    /// Creates the state of a context that has no pass.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            current_id: Cell::new(0),
            generation: Cell::new(0),
            program_key: Cell::new(None),
            emulated_locations: Cell::new(None),
        }
    }

    /// Returns the new generation, which is never 0.
    pub(crate) fn increment_generation(&self) -> usize {
        self.generation.update(|generation| generation.wrapping_add(1).max(1));
        self.generation.get()
    }
}

/// Expands to the `&'static PassState` of the context at an address. It is a macro so that
/// `glow_backend!` can use `std` in the caller's crate if this one does not link it.
#[doc(hidden)]
#[macro_export]
macro_rules! __thread_local_pass_state {
    ($context_address:expr) => {{
        extern crate std;
        use std::{boxed::Box, cell::RefCell, vec::Vec};
        use $crate::backend::PassState;

        std::thread_local! {
            static NATIVE_STATE: PassState = const { PassState::new() };
            static WEB_STATES: RefCell<Vec<(usize, &'static PassState)>> = const { RefCell::new(Vec::new()) };
        }
        let address: usize = $context_address;
        // A native thread has one current context, but any number of WebGL contexts are usable.
        if ::core::cfg!(target_family = "wasm") {
            WEB_STATES.with_borrow_mut(|states| match states.iter().find(|(known, _)| *known == address) {
                Some(&(_, state)) => state,
                None => states.push_mut((address, Box::leak(Box::default()))).1,
            })
        } else {
            // SAFETY: the value has no destructor, so it lives as long as this thread, and the
            // reference cannot leave the thread because `PassState` is not `Sync`.
            unsafe { &*NATIVE_STATE.with(::core::ptr::from_ref) }
        }
    }};
}

/// Returns the state that all backends share, if this crate links `std`.
#[inline]
#[allow(unused_variables, reason = "it depends on the features")]
pub fn get_shared_pass_state(context_address: usize) -> Option<&'static PassState> {
    cfg_select! {
        any(feature = "glow", feature = "glow-017", feature = "gl") => Some(__thread_local_pass_state!(context_address)),
        _ => None,
    }
}
