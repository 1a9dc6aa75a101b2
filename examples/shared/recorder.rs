//! A mock backend that requires no GL driver and records each call as a C statement.

use std::cell::RefCell;
use std::fmt::Debug;

use vertex_runtime::backend::{
    ActiveInput, Api, Backend, Call, DrawBackend, DrawCall, ResourceBackend, Version,
};
use vertex_runtime::glow::{CONTEXT_CORE_PROFILE_BIT, CONTEXT_PROFILE_MASK};

/// A mock context. Object handles are strings.
#[derive(Debug)]
pub struct Recorder {
    version: Version,
    driver_info: String,
    /// The extensions that it reports.
    pub extensions: Vec<&'static str>,
    /// The value of `GL_CONTEXT_PROFILE_MASK`.
    pub profile_mask: u32,
    /// The value that `get_integer` returns for every other parameter.
    pub limit: i32,
    /// The active inputs that it reports for every program.
    pub inputs: Vec<ActiveInput<'static>>,
    calls: RefCell<Vec<String>>,
}

impl Recorder {
    /// Creates a mock context with the `GL_VERSION` string `version`, no extensions and 16
    /// attributes.
    pub fn new(version: &str) -> Self {
        let driver_info = version.trim_prefix("OpenGL ES ").split_once(' ').unwrap_or_default().1;
        Self {
            version: Version::parse(version).expect("a GL version"),
            driver_info: driver_info.into(),
            extensions: Vec::new(),
            profile_mask: CONTEXT_CORE_PROFILE_BIT,
            limit: 16,
            inputs: Vec::new(),
            calls: RefCell::default(),
        }
    }

    /// Returns the recorded calls and clears the log.
    pub fn take_calls(&self) -> Vec<String> {
        self.calls.take()
    }

    fn record_call(&self, call: impl Into<String>) {
        self.calls.borrow_mut().push(call.into());
    }
}

impl Backend for Recorder {
    type VertexArray = &'static str;
    type Buffer = &'static str;
    type Program = &'static str;

    fn context_version(&self) -> Version {
        self.version
    }

    fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(&name)
    }

    fn get_driver_info(&self) -> &str {
        &self.driver_info
    }

    fn get_program_key(&self, program: &'static str) -> Option<u64> {
        Some(program.as_ptr().addr() as u64)
    }

    unsafe fn supports_multi_draw(&self, _: &'static str) -> bool {
        self.version.api == Api::Gl
    }

    unsafe fn call(&self, call: Call<&'static str, &'static str>) {
        self.record_call(format_as_c(call));
    }

    unsafe fn gen_vertex_array(&self) -> Option<&'static str> {
        self.record_call("glGenVertexArrays(1, &vao);");
        Some("vao")
    }

    unsafe fn create_direct_vertex_array(&self) -> Option<&'static str> {
        self.record_call("glCreateVertexArrays(1, &vao);");
        Some("vao")
    }

    unsafe fn get_integer(&self, parameter: u32) -> i32 {
        self.record_call(format!("glGetIntegerv({parameter:#X}, &limit);"));
        if parameter == CONTEXT_PROFILE_MASK { self.profile_mask as i32 } else { self.limit }
    }

    unsafe fn bound_vertex_array(&self) -> Option<&'static str> {
        self.record_call("glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &old_vao);");
        Some("old_vao")
    }

    unsafe fn bound_array_buffer(&self) -> Option<&'static str> {
        self.record_call("glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &old_buffer);");
        Some("old_buffer")
    }

    unsafe fn buffer_exists(&self, buffer: &'static str) -> bool {
        self.record_call(format!("glIsBuffer({buffer});"));
        true
    }

    unsafe fn is_linked(&self, _: &'static str) -> bool {
        true
    }

    unsafe fn active_inputs(&self, _: &'static str, visit: &mut dyn FnMut(ActiveInput<'_>)) {
        self.inputs.iter().copied().for_each(visit);
    }

    unsafe fn bind_input_location(&self, program: &'static str, location: u32, name: &str) {
        self.record_call(format!("glBindAttribLocation({program}, {location}, {name:?});"));
    }
}

impl ResourceBackend for Recorder {
    unsafe fn array_buffer_data(&self, bytes: &[u8], usage: u32) {
        self.record_call(format!(
            "glBufferData(GL_ARRAY_BUFFER, {}, data, {usage:#X});",
            bytes.len()
        ));
    }

    unsafe fn destroy_vertex_array(&self, vertex_array: &'static str) {
        self.record_call(format!("glDeleteVertexArrays(1, &{vertex_array});"));
    }
}

impl DrawBackend for Recorder {
    unsafe fn call_draw(&self, call: DrawCall<'_, &'static str>) {
        self.record_call(format_as_c(call));
    }
}

/// Formats `call` as C. Its variant and argument order follow GL, so this adapts the `Debug`
/// output.
fn format_as_c(call: impl Debug) -> String {
    let debug = format!("{call:?}").replace("Some(", "").replace(['"', ')'], "");
    let (function, arguments) = debug.split_once('(').expect("every call has arguments");
    let arguments: Vec<_> = arguments
        .split(", ")
        .map(|argument| match argument {
            "true" => "GL_TRUE",
            "false" => "GL_FALSE",
            "None" => "0",
            _ => get_enum_name(argument).unwrap_or(argument),
        })
        .collect();
    format!("gl{function}({});", arguments.join(", "))
}

fn get_enum_name(number: &str) -> Option<&'static str> {
    macro_rules! list_enum_names {
        ($($name:ident)*) => {
            [$((vertex_runtime::glow::$name, concat!("GL_", stringify!($name)))),*]
        };
    }
    let names = list_enum_names!(
        BYTE UNSIGNED_BYTE SHORT UNSIGNED_SHORT INT UNSIGNED_INT HALF_FLOAT FLOAT DOUBLE FIXED BGRA
        INT_2_10_10_10_REV UNSIGNED_INT_2_10_10_10_REV UNSIGNED_INT_10F_11F_11F_REV
        ARRAY_BUFFER ELEMENT_ARRAY_BUFFER COPY_WRITE_BUFFER PRIMITIVE_RESTART_FIXED_INDEX
    );
    names.into_iter().find(|(value, _)| number.parse() == Ok(*value)).map(|(_, name)| name)
}
