//! Finds the GL library that the process has already loaded. It never loads one.

use core::ffi::{CStr, c_void};
use core::ptr;
use core::sync::atomic::Ordering::{Acquire, Release};
use core::sync::atomic::{AtomicBool, AtomicPtr};

/// The maximum number of functions that are cached per library.
pub(super) const CACHE_SIZE: usize = 20;

type GetCurrentContext = unsafe extern "system" fn() -> *mut c_void;
type GetProcAddress = unsafe extern "system" fn(*const core::ffi::c_char) -> *mut c_void;

/// A window-system interface to GL.
#[derive(Debug)]
pub(super) struct Library {
    file_name: &'static CStr,
    get_current_context: (&'static CStr, AtomicPtr<c_void>),
    /// An empty name means that the library exports the GL functions.
    get_proc_address: (&'static CStr, AtomicPtr<c_void>),
    functions: [AtomicPtr<c_void>; CACHE_SIZE],
    /// Whether `find_current` has ever returned this library.
    was_found: AtomicBool,
}

cfg_select! {
    windows => {
        static LIBRARIES: [Library; 2] = [
            Library::new(c"opengl32.dll", c"wglGetCurrentContext", c"wglGetProcAddress"),
            Library::new(c"libEGL.dll", c"eglGetCurrentContext", c"eglGetProcAddress"),
        ];

        fn open_loaded(file_name: &CStr) -> Option<libloading::os::windows::Library> {
            libloading::os::windows::Library::open_already_loaded(file_name.to_str().ok()?).ok()
        }
    }
    any(target_os = "linux", target_os = "android", target_os = "freebsd", target_os = "macos") => {
        static LIBRARIES: [Library; 4] = [
            Library::new(c"libEGL.so.1", c"eglGetCurrentContext", c"eglGetProcAddress"),
            Library::new(c"libGL.so.1", c"glXGetCurrentContext", c"glXGetProcAddressARB"),
            Library::new(c"libEGL.so", c"eglGetCurrentContext", c"eglGetProcAddress"),
            Library::new(c"/System/Library/Frameworks/OpenGL.framework/OpenGL", c"CGLGetCurrentContext", c""),
        ];

        fn open_loaded(file_name: &CStr) -> Option<libloading::os::unix::Library> {
            use libloading::os::unix::{Library, RTLD_LAZY};

            // From each system's `dlfcn.h`; libloading does not define it.
            const RTLD_NOLOAD: core::ffi::c_int = cfg_select! {
                target_os = "macos" => 0x10,
                target_os = "freebsd" => 0x2000,
                any(target_arch = "mips", target_arch = "mips64") => 8,
                _ => 4,
            };
            // SAFETY: the library is already loaded, so no initializer runs.
            unsafe { Library::open(Some(file_name.to_str().ok()?), RTLD_LAZY | RTLD_NOLOAD).ok() }
        }
    }
    _ => {
        static LIBRARIES: [Library; 0] = [];
    }
}

impl Library {
    #[allow(dead_code, reason = "some targets have no libraries")]
    const fn new(
        file_name: &'static CStr,
        get_current_context: &'static CStr,
        get_proc_address: &'static CStr,
    ) -> Self {
        Self {
            file_name,
            get_current_context: (get_current_context, AtomicPtr::new(ptr::null_mut())),
            get_proc_address: (get_proc_address, AtomicPtr::new(ptr::null_mut())),
            functions: [const { AtomicPtr::new(ptr::null_mut()) }; CACHE_SIZE],
            was_found: AtomicBool::new(false),
        }
    }

    /// Returns the library that has a context current on this thread.
    pub(super) fn find_current() -> Option<&'static Self> {
        let has_context = |library: &&Self| {
            let (name, cache) = &library.get_current_context;
            get_cached(cache, || library.find_symbol(name)).is_some_and(|address| {
                // SAFETY: each of these functions has this signature and no precondition.
                !unsafe { core::mem::transmute::<*mut c_void, GetCurrentContext>(address)() }
                    .is_null()
            })
        };
        // Opening a library that is not loaded searches the file system, so those come last.
        let opened = LIBRARIES
            .iter()
            .filter(|library| !library.get_current_context.1.load(Acquire).is_null());
        opened
            .chain(&LIBRARIES)
            .find(has_context)
            .inspect(|library| library.was_found.store(true, Release))
    }

    /// Returns the library that `find_current` has returned, if it has never returned another. This
    /// avoids libglvnd's `eglGetCurrentContext`, which makes a system call.
    #[inline]
    pub(super) fn get_only_found() -> Option<&'static Self> {
        let mut found = LIBRARIES.iter().filter(|library| library.was_found.load(Acquire));
        found.next().filter(|_| found.next().is_none())
    }

    /// Returns the address of the GL function `name`, which is cached at `cache_index`. EGL and GLX
    /// return an address for any name, so the caller must check that the context supports it.
    #[inline]
    pub(super) fn get_function(&self, cache_index: usize, name: &CStr) -> Option<*mut c_void> {
        let (loader_name, loader_cache) = &self.get_proc_address;
        let find_function = || {
            if loader_name.is_empty() {
                return self.find_symbol(name);
            }
            let loader = get_cached(loader_cache, || self.find_symbol(loader_name))?;
            // SAFETY: each of these functions has this signature, and `name` is a C string.
            let address = unsafe {
                core::mem::transmute::<*mut c_void, GetProcAddress>(loader)(name.as_ptr())
            };
            // Some WGL drivers report failure as 1, 2, 3 or -1.
            (!matches!(address.addr(), 0..=3 | usize::MAX)).then_some(address)
        };
        // WGL's addresses are specific to a context.
        if *loader_name == c"wglGetProcAddress" {
            find_function()
        } else {
            get_cached(&self.functions[cache_index], find_function)
        }
    }

    fn find_symbol(&self, name: &CStr) -> Option<*mut c_void> {
        cfg_select! {
            any(windows, target_os = "linux", target_os = "android", target_os = "freebsd", target_os = "macos") => {
                // The handle is never closed, so that cached addresses stay valid.
                let library = core::mem::ManuallyDrop::new(open_loaded(self.file_name)?);
                // SAFETY: the symbol is read as an address.
                unsafe { library.get::<*mut c_void>(name).ok().map(|symbol| *symbol) }
            }
            _ => unreachable!("{:?} cannot provide {name:?} on this target", self.file_name),
        }
    }
}

fn get_cached(
    cache: &AtomicPtr<c_void>,
    find: impl FnOnce() -> Option<*mut c_void>,
) -> Option<*mut c_void> {
    let cached = Some(cache.load(Acquire)).filter(|address| !address.is_null());
    cached.or_else(|| {
        find()
            .filter(|address| !address.is_null())
            .inspect(|&address| cache.store(address, Release))
    })
}
