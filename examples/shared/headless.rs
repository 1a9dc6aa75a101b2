//! A GL context with no window and no display, through EGL.

use std::error::Error;
use std::ffi::{CString, c_void};

use glutin::context::{ContextApi, PossiblyCurrentContext, Version};
use glutin::display::{GetGlDisplay, GlDisplay};

/// The version that the examples request. Drivers usually provide a higher one.
pub const GL_3_3: ContextApi = ContextApi::OpenGl(Some(Version::new(3, 3)));

/// Creates the error for a failed context creation, with `cause` and the packages to install.
pub fn create_driver_error(cause: impl std::fmt::Display) -> Box<dyn Error> {
    format!(
        "no OpenGL driver ({cause}). On Debian or Ubuntu, install libegl1, libegl-mesa0 and \
         libgl1-mesa-dri, or put `scripts/with-mesa` before the command."
    )
    .into()
}

/// A context that is current on this thread while the value lives.
#[derive(Debug)]
pub struct Headless(pub PossiblyCurrentContext);

impl Headless {
    /// Creates an `api` context on the first EGL device that supports it.
    pub fn new(api: ContextApi) -> Result<Self, Box<dyn Error>> {
        Self::find_context(api, |_| true)
    }

    /// Creates an `api` context on the first EGL device whose context satisfies `predicate`.
    pub fn find_context(
        api: ContextApi,
        predicate: fn(&Self) -> bool,
    ) -> Result<Self, Box<dyn Error>> {
        find_egl_context(api, predicate).map_err(create_driver_error)
    }

    /// Returns the address of the GL function `name`.
    pub fn get_proc_address(&self, name: &str) -> *const c_void {
        self.0
            .display()
            .get_proc_address(&CString::new(name).expect("GL function names contain no NUL"))
    }
}

#[cfg(not(target_vendor = "apple"))]
fn find_egl_context(
    api: ContextApi,
    predicate: fn(&Headless) -> bool,
) -> Result<Headless, Box<dyn Error>> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::ContextAttributesBuilder;

    let config_api = if matches!(api, ContextApi::Gles(_)) { Api::GLES2 } else { Api::OPENGL };
    let create_on_device = |device: Device| -> Result<_, Box<dyn Error>> {
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(config_api);
        let attributes = ContextAttributesBuilder::new().with_context_api(api).build(None);
        // SAFETY: there are no raw display or window handles to be invalid.
        let context = unsafe {
            let display = Display::with_device(&device, None)?;
            let config = display.find_configs(template.build())?.next().ok_or("no EGL config")?;
            display.create_context(&config, &attributes)?
        };
        let context = Headless(PossiblyCurrentContext::Egl(context.make_current_surfaceless()?));
        if predicate(&context) { Ok(context) } else { Err("no suitable EGL device".into()) }
    };
    let mut result = Err("no EGL device".into());
    for device in Device::query_devices()? {
        result = result.or_else(|_| create_on_device(device));
    }
    result
}

#[cfg(target_vendor = "apple")]
fn find_egl_context(_: ContextApi, _: fn(&Headless) -> bool) -> Result<Headless, Box<dyn Error>> {
    Err("offscreen rendering requires EGL, which Apple platforms do not provide".into())
}
