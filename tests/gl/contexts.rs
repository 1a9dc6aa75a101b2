//! The GL contexts under test: the driver's native versions, and older versions through Mesa's
//! version override.
//!
//! Mesa reads its overrides once per process, and the `gl` crate's function pointers are global, so
//! each test re-executes itself in one child process per context.

use std::ffi::c_void;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, ptr, thread};

use glutin::context::{ContextApi, Version as RequestedVersion};
use shared::headless::Headless;
use vertex_runtime::backend::{Api, Backend, Version};
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Gl, gl, glow_017};

use crate::portable::fixture::{Driver, TestBackend};

const CHILD_VARIABLE: &str = "VERTEX_TEST_CONTEXT";

/// If this environment variable is set, the profiles with a version override are skipped.
const NO_OVERRIDES_VARIABLE: &str = "VERTEX_TEST_NO_OVERRIDES";

/// A feature to disable: the extensions to hide, and the name prefixes of the functions not to
/// load.
struct DisabledFeature(&'static [&'static str], &'static [&'static str]);

mod disabled_features {
    use super::DisabledFeature;

    pub(super) const DIRECT_STATE_ACCESS: DisabledFeature = DisabledFeature(
        &["ARB_direct_state_access", "EXT_direct_state_access"],
        &["glCreateVertexArrays", "glVertexArray", "glEnableVertexArray", "glDisableVertexArray"],
    );
    pub(super) const SEPARATE_FORMAT: DisabledFeature = DisabledFeature(
        // No driver has enhanced layouts without the earlier features.
        &["ARB_vertex_attrib_binding", "ARB_enhanced_layouts"],
        &[
            "glVertexAttribFormat",
            "glVertexAttribIFormat",
            "glVertexAttribLFormat",
            "glVertexAttribBinding",
            "glVertexBindingDivisor",
            "glBindVertexBuffer",
        ],
    );
    pub(super) const PACKED_FLOATS: DisabledFeature =
        DisabledFeature(&["ARB_vertex_type_10f_11f_11f_rev"], &[]);
    pub(super) const DOUBLES: DisabledFeature =
        DisabledFeature(&["ARB_vertex_attrib_64bit"], &["glVertexAttribL"]);
    pub(super) const FIXED: DisabledFeature = DisabledFeature(&["ARB_ES2_compatibility"], &[]);
    pub(super) const GL_3: DisabledFeature = DisabledFeature(
        &[
            "ARB_instanced_arrays",
            "ARB_half_float_vertex",
            "ARB_vertex_type_2_10_10_10_rev",
            "ARB_vertex_array_bgra",
            "EXT_vertex_array_bgra",
        ],
        &["glVertexAttribDivisor", "glVertexAttribIPointer", "glGetStringi"],
    );
    pub(super) const DIVISOR_FUNCTION: DisabledFeature =
        DisabledFeature(&[], &["glVertexAttribDivisor"]);
    pub(super) const VERTEX_ARRAYS: DisabledFeature = DisabledFeature(
        &["ARB_vertex_array_object", "OES_vertex_array_object"],
        &["glGenVertexArrays", "glBindVertexArray"],
    );
}
use disabled_features::{
    DIRECT_STATE_ACCESS, DIVISOR_FUNCTION, DOUBLES, FIXED, GL_3, PACKED_FLOATS, SEPARATE_FORMAT,
    VERTEX_ARRAYS,
};

#[derive(Clone, Copy)]
pub(crate) struct Profile {
    name: &'static str,
    pub(crate) api: Api,
    /// The value of Mesa's version override, or `None` for the driver's highest version.
    version_override: Option<&'static str>,
    disabled_features: &'static [DisabledFeature],
}

const fn create_override_profile(
    name: &'static str,
    api: Api,
    version: &'static str,
    disabled_features: &'static [DisabledFeature],
) -> Profile {
    Profile { name, api, version_override: Some(version), disabled_features }
}

pub(crate) const DESKTOP: Profile = Profile {
    name: "the driver's OpenGL",
    api: Api::Gl,
    version_override: None,
    disabled_features: &[],
};
pub(crate) const ES: Profile = Profile { name: "the driver's ES", api: Api::Es, ..DESKTOP };
pub(crate) const GL_3_3: Profile = create_override_profile(
    "3.3",
    Api::Gl,
    "3.3",
    &[DIRECT_STATE_ACCESS, PACKED_FLOATS, SEPARATE_FORMAT, DOUBLES, FIXED],
);
pub(crate) const ES_3_0: Profile = create_override_profile(
    "ES 3.0",
    Api::Es,
    "3.0",
    &[DIRECT_STATE_ACCESS, SEPARATE_FORMAT, DOUBLES],
);
pub(crate) const GL_3_0_FORWARD: Profile =
    create_override_profile("3.0, forward-compatible", Api::Gl, "3.0FC", &[]);

/// These versions support separate attribute formats, but loaders omit `glVertexAttribDivisor`.
pub(crate) const WITHOUT_DIVISOR_FUNCTION: &[Profile] = &[
    create_override_profile("3.1", Api::Gl, "3.1", &[DIVISOR_FUNCTION]),
    create_override_profile("3.2", Api::Gl, "3.2", &[DIVISOR_FUNCTION]),
];

/// The profiles that support transform feedback.
pub(crate) const MODERN: &[Profile] = &[
    DESKTOP,
    ES,
    create_override_profile("4.3", Api::Gl, "4.3", &[DIRECT_STATE_ACCESS, PACKED_FLOATS]),
    create_override_profile(
        "4.1",
        Api::Gl,
        "4.1",
        &[DIRECT_STATE_ACCESS, PACKED_FLOATS, SEPARATE_FORMAT],
    ),
    GL_3_3,
    create_override_profile("3.3 with extensions", Api::Gl, "3.3", &[]),
    create_override_profile("ES 3.1", Api::Es, "3.1", &[DIRECT_STATE_ACCESS, DOUBLES]),
    ES_3_0,
];

pub(crate) const LEGACY: &[Profile] = &[
    create_override_profile(
        "2.1",
        Api::Gl,
        "2.1",
        &[DIRECT_STATE_ACCESS, PACKED_FLOATS, SEPARATE_FORMAT, DOUBLES, FIXED, GL_3, VERTEX_ARRAYS],
    ),
    create_override_profile(
        "ES 2.0",
        Api::Es,
        "2.0",
        &[DIRECT_STATE_ACCESS, SEPARATE_FORMAT, DOUBLES, GL_3, VERTEX_ARRAYS],
    ),
    create_override_profile(
        "ES 2.0 with vertex arrays",
        Api::Es,
        "2.0",
        &[DIRECT_STATE_ACCESS, SEPARATE_FORMAT, DOUBLES, GL_3],
    ),
];

/// Returns the profiles for a group of `with_test_list!`.
pub(crate) fn get_profiles(group: &str) -> Vec<Profile> {
    match group {
        "modern" => MODERN.to_vec(),
        "legacy" => LEGACY.to_vec(),
        _ => [MODERN, LEGACY].concat(),
    }
}

/// One context, loaded for each backend.
pub(crate) struct Context {
    pub(crate) driver: Driver,
    pub(crate) glow_017: glow_017::Context,
    pub(crate) gl: Gl,
    pub(crate) current: Headless,
}

/// Writes `text` directly to stderr, bypassing the test harness's output capture.
pub(crate) fn print_uncaptured(text: &str) {
    io::stderr().write_all(format!("{text}\n").as_bytes()).unwrap();
}

/// Runs `test` on the context of each available profile in `profiles`.
pub(crate) fn for_each_context(profiles: &[Profile], test: impl Fn(&Context)) {
    if let Ok(name) = env::var(CHILD_VARIABLE) {
        test(&profiles.iter().find(|profile| profile.name == name).unwrap().create_context());
        return println!("passed on {name}");
    }
    let available: Vec<_> = profiles.iter().filter(|profile| profile.is_available()).collect();
    if available.is_empty() {
        print_uncaptured(&format!(
            "NOT RUN: {} requires Mesa's version override",
            thread::current().name().unwrap()
        ));
    }
    for profile in available {
        let output = profile.create_child_command().output().unwrap();
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let passed =
            output.status.success() && log.contains(&format!("passed on {}", profile.name));
        assert!(passed, "on {}, with {}:\n{log}", profile.name, output.status);
        log.lines().filter(|line| line.starts_with("NOT RUN")).for_each(print_uncaptured);
    }
}

fn get_context_api(api: Api, major: u8, minor: u8) -> ContextApi {
    let version = Some(RequestedVersion::new(major, minor));
    if api == Api::Gl { ContextApi::OpenGl(version) } else { ContextApi::Gles(version) }
}

/// Creates a context of the highest `api` version that satisfies `predicate`. All candidate
/// versions support transform feedback and instancing.
fn create_latest_context(api: Api, predicate: fn(&Headless) -> bool) -> shared::Result<Headless> {
    let versions: &[_] = if api == Api::Gl { &[46, 45, 43, 41, 33] } else { &[32, 31, 30] };
    let try_create = |version_number: u8| {
        Headless::find_context(
            get_context_api(api, version_number / 10, version_number % 10),
            predicate,
        )
    };
    versions[1..]
        .iter()
        .fold(try_create(versions[0]), |result, &older| result.or_else(|_| try_create(older)))
}

fn describe_context(context: &Headless) -> String {
    let gl = unsafe { glow::Context::from_loader_function(|name| context.get_proc_address(name)) };
    [glow::VERSION, glow::RENDERER].map(|name| unsafe { gl.get_parameter_string(name) }).join(", ")
}

/// Returns `true` if the driver is Mesa and supports every feature of the overridden versions.
fn supports_version_override(context: &Headless) -> bool {
    let description = describe_context(context);
    let version = Version::parse(&description).unwrap();
    let min_version = if version.api == Api::Gl { (4, 3) } else { (3, 1) };
    description.contains("Mesa")
        && (env::var_os(CHILD_VARIABLE).is_some() || (version.major, version.minor) >= min_version)
}

/// Context availability, indexed by API (OpenGL, ES) and then by kind (native, overridden).
static AVAILABLE: LazyLock<[[bool; 2]; 2]> = LazyLock::new(|| {
    [Api::Gl, Api::Es].map(|api| {
        let native = create_latest_context(api, |_| true).map(|context| describe_context(&context));
        match (&native, api) {
            (Ok(driver), _) => print_uncaptured(&format!("Running on {driver}")),
            (Err(error), Api::Gl) => panic!("{error}"),
            (Err(_), _) => {
                print_uncaptured("NOT RUN: OpenGL ES, which the driver does not support")
            }
        }
        let can_override = env::var_os(NO_OVERRIDES_VARIABLE).is_none()
            && create_latest_context(api, supports_version_override).is_ok();
        let older =
            [MODERN, LEGACY, WITHOUT_DIVISOR_FUNCTION, &[GL_3_0_FORWARD]].into_iter().flatten();
        let older =
            older.filter(|profile| profile.api == api && profile.version_override.is_some());
        let names: Vec<_> = older.map(|profile| profile.name).collect();
        let prefix =
            if can_override { "Running on Mesa as" } else { "NOT RUN, without Mesa's overrides:" };
        print_uncaptured(&format!("{prefix} {}", names.join("; ")));
        [native.is_ok(), can_override]
    })
});

impl Profile {
    fn is_available(&self) -> bool {
        AVAILABLE[usize::from(self.api == Api::Es)][usize::from(self.version_override.is_some())]
    }

    fn create_child_command(&self) -> Command {
        let mut command = Command::new(env::current_exe().unwrap());
        let test = thread::current().name().unwrap().to_owned();
        command
            .args(["--exact", &test, "--nocapture", "--include-ignored"])
            .env(CHILD_VARIABLE, self.name);
        if let Some(version) = self.version_override {
            let variable = if self.api == Api::Gl {
                "MESA_GL_VERSION_OVERRIDE"
            } else {
                "MESA_GLES_VERSION_OVERRIDE"
            };
            // Hiding one always-on extension makes Mesa hide all of them, so list only those of
            // `self.api`.
            let extensions = self.disabled_features.iter().flat_map(|feature| feature.0);
            let hidden = extensions
                .filter(|name| name.starts_with("OES") == (self.api == Api::Es))
                .map(|name| format!("-GL_{name} "));
            command
                .env(variable, version)
                .env("MESA_EXTENSION_OVERRIDE", hidden.collect::<String>());
        }
        command
    }

    fn create_context(&self) -> Context {
        let overridden_version = self
            .version_override
            .map(|text| Version { api: self.api, ..Version::parse(text).unwrap() });
        let context = match overridden_version {
            Some(version) => Headless::find_context(
                get_context_api(self.api, version.major, version.minor),
                supports_version_override,
            ),
            None => create_latest_context(self.api, |_| true),
        };
        let context = context.unwrap_or_else(|error| panic!("{error}"));
        let load = |name: &str| -> *const c_void {
            let is_disabled = self
                .disabled_features
                .iter()
                .flat_map(|feature| feature.1)
                .any(|prefix| name.starts_with(prefix));
            if is_disabled { ptr::null() } else { context.get_proc_address(name) }
        };
        gl::load_with(load);
        let (glow, glow_017, gl) = unsafe {
            (
                glow::Context::from_loader_function(load),
                glow_017::Context::from_loader_function(load),
                Gl::new().unwrap(),
            )
        };
        let reported = [glow.context_version(), glow_017.context_version(), gl.context_version()];
        assert_eq!(reported, [overridden_version.unwrap_or(reported[0]); 3]);

        let query_attribute = Box::new(|index, parameter| unsafe {
            let (mut value, mut pointer) = (0, ptr::null_mut());
            match parameter {
                gl::VERTEX_ATTRIB_ARRAY_POINTER => {
                    gl::GetVertexAttribPointerv(index, parameter, &raw mut pointer)
                }
                _ => gl::GetVertexAttribiv(index, parameter, &mut value),
            }
            value + pointer.addr() as i32
        });
        Context { driver: Driver::new(glow, query_attribute), glow_017, gl, current: context }
    }
}

/// Runs the generic function `$test` for each combination of profile, backend and path.
macro_rules! for_each_fixture {
    ($profiles:expr, $test:path) => {
        $crate::contexts::for_each_context($profiles, |context| {
            context.driver.for_each_path(&context.driver.glow, $test);
            context.driver.for_each_path(&context.glow_017, $test);
            context.driver.for_each_path(&context.gl, $test);
        })
    };
}
pub(crate) use for_each_fixture;

impl TestBackend for glow_017::Context {
    fn convert_buffer(buffer: glow::Buffer) -> Self::Buffer {
        glow_017::NativeBuffer(buffer.0)
    }
    fn convert_program(program: glow::Program) -> Self::Program {
        glow_017::NativeProgram(program.0)
    }
    fn convert_array(array: glow::VertexArray) -> Self::VertexArray {
        glow_017::NativeVertexArray(array.0)
    }
    fn convert_array_to_glow(array: Self::VertexArray) -> glow::VertexArray {
        glow::NativeVertexArray(array.0)
    }
}

impl TestBackend for Gl {
    fn convert_buffer(buffer: glow::Buffer) -> u32 {
        buffer.0.get()
    }
    fn convert_program(program: glow::Program) -> u32 {
        program.0.get()
    }
    fn convert_array(array: glow::VertexArray) -> u32 {
        array.0.get()
    }
    fn convert_array_to_glow(array: u32) -> glow::VertexArray {
        glow::NativeVertexArray(NonZeroU32::new(array).unwrap())
    }
}
