//! Path selection and errors on mock contexts that the test driver cannot provide.
#![allow(clippy::undocumented_unsafe_blocks, reason = "the recorder makes no GL calls")]

use shared::recorder::Recorder;
use vertex_runtime::backend::{ActiveInput, Api, Version};
use vertex_runtime::{
    BufferLayout, Error, Field, Fixed, Layout, Limit, Path, Setup, VertexArray, VertexBuffer,
    VertexField, VertexLayout,
};

use crate::derive_layout;

const FLOAT: BufferLayout = f32::LAYOUT.per_vertex();

fn create_recorder(version: &str, extensions: &[&'static str], limit: i32) -> Recorder {
    let mut gl = Recorder::new(version);
    (gl.extensions, gl.limit) = (extensions.to_vec(), limit);
    gl
}

fn create_array(gl: &Recorder, layouts: &[BufferLayout<'_>]) -> Result<Path, Error> {
    unsafe { Setup::new(gl).create(layouts) }.map(|(_, input)| input.path())
}

fn count_limit_queries(gl: &Recorder) -> usize {
    // `GL_CONTEXT_PROFILE_MASK` is not a limit.
    let is_limit_query = |call: &&String| call.ends_with("&limit);") && !call.contains("0x9126");
    gl.take_calls().iter().filter(is_limit_query).count()
}

#[test]
fn parses_version_strings() {
    let parse = |text| Version::parse(text).map(|version| version.to_string());
    assert_eq!(parse("4.6.0 NVIDIA 550.54").unwrap(), "OpenGL 4.6");
    assert_eq!(parse("4.1 Metal - 88").unwrap(), "OpenGL 4.1");
    assert_eq!(parse("OpenGL ES 3.2 V@0502.0").unwrap(), "OpenGL ES 3.2");
    assert_eq!(parse("OpenGL ES 3.1V@104.0").unwrap(), "OpenGL ES 3.1");
    assert_eq!(parse("OpenGL ES 3.0 (OpenGL ES 3.1.0 (ANGLE 2.1))").unwrap(), "OpenGL ES 3.0");
    assert_eq!(parse("OpenGL ES 3.0 (WebGL 2.0)").unwrap(), "WebGL 2.0");
    assert_eq!(
        Version::parse("WebGL 1.0 (OpenGL ES 2.0 Chromium)"),
        Some(Version { api: Api::WebGl, major: 1, minor: 0 })
    );
    assert_eq!([parse(""), parse("4"), parse("OpenGL ES-CM 1.1")], [None, None, None]);
}

#[test]
fn selects_preferred_path() {
    let (direct, separate) = ("GL_ARB_direct_state_access", "GL_ARB_vertex_attrib_binding");
    let cases: [(_, &[_], _); 9] = [
        ("4.6", &[], Path::Direct),
        ("4.4", &[], Path::Separate),
        ("4.2", &[], Path::Pointer),
        ("4.3", &[direct], Path::Direct),
        ("4.1", &[direct], Path::Pointer),
        ("3.3", &[direct, separate], Path::Direct),
        ("2.1", &["GL_ARB_vertex_array_object"], Path::Pointer),
        ("OpenGL ES 3.2", &[direct], Path::Separate),
        ("WebGL 1.0", &["OES_vertex_array_object"], Path::Pointer),
    ];
    for (version, extensions, path) in cases {
        assert_eq!(
            create_array(&create_recorder(version, extensions, 16), &[FLOAT]),
            Ok(path),
            "{version}"
        );
    }
    let create_with_fixed =
        |version| create_array(&Recorder::new(version), &[FLOAT, Fixed::LAYOUT.per_vertex()]);
    assert_eq!(
        [create_with_fixed("4.3"), create_with_fixed("OpenGL ES 3.1")],
        [Ok(Path::Separate), Ok(Path::Pointer)]
    );
}

#[test]
fn unsupported_error_names_field_feature_and_version() {
    let get_error_message = |version, layouts: &[_]| {
        create_array(&Recorder::new(version), layouts).unwrap_err().to_string()
    };
    assert_eq!(
        get_error_message("OpenGL ES 3.0", &[FLOAT, derive_layout!(far: f64).per_vertex()]),
        "field `far` of buffer 1 requires double inputs, which OpenGL ES 3.0 does not support; store `f32`",
    );
    assert_eq!(
        get_error_message(
            "WebGL 2.0",
            &[derive_layout!(#[vertex(bgra)] tint: [u8; 4]).per_vertex()]
        ),
        "field `tint` of buffer 0 requires BGRA order, which WebGL 2.0 does not support; use `normalized`, and `.bgra` in the shader",
    );
    assert_eq!(
        get_error_message("3.2", &[derive_layout!(a: f32, b: f32).per_instance()]),
        "field `b` of buffer 0 requires instancing, which OpenGL 3.2 does not support; repeat the data per vertex, or request OpenGL 3.3",
    );
    assert_eq!(
        get_error_message("2.1", &[FLOAT]),
        "this call requires vertex array objects, which OpenGL 2.1 does not support; use `VertexArray` or `Setup::apply_current`, or request OpenGL 3.0",
    );
}

#[test]
fn extensions_enable_formats() {
    let cases = [
        ("GL_ARB_instanced_arrays", FLOAT.divisor(1)),
        ("GL_ARB_half_float_vertex", half::f16::LAYOUT.per_vertex()),
        ("GL_EXT_vertex_array_bgra", derive_layout!(#[vertex(bgra)] a: [u8; 4]).per_vertex()),
        (
            "GL_ARB_vertex_type_2_10_10_10_rev",
            derive_layout!(#[vertex(cast)] a: vertex_runtime::Int2_10_10_10).per_vertex(),
        ),
    ];
    for (extension, layout) in cases {
        let is_supported = |extensions| unsafe {
            Setup::new(&create_recorder("2.1", extensions, 16)).apply_current([layout]).is_ok()
        };
        assert_eq!(
            [is_supported(&[][..]), is_supported(&[extension])],
            [false, true],
            "{extension}"
        );
    }
}

#[test]
fn queries_limits_only_above_guaranteed_minimums() {
    let create_layout_at = |offset: usize| {
        Layout::new(
            offset + 1,
            &[Field::new("a", offset, u8::SHAPE.with_mode(vertex_runtime::Mode::Cast))],
        )
        .unwrap()
    };
    let gl = create_recorder("4.4", &[], 4096);
    let count_queries_for = |layout| create_array(&gl, &[layout]).map(|_| count_limit_queries(&gl));
    assert_eq!(
        [count_queries_for(FLOAT.start_at(15)), count_queries_for(FLOAT.start_at(16))],
        [Ok(0), Ok(1)]
    );
    let (at_limit, over_limit) = (create_layout_at(2047), create_layout_at(2048));
    assert_eq!(
        [count_queries_for(at_limit.per_vertex()), count_queries_for(over_limit.per_vertex())],
        [Ok(0), Ok(2)]
    );

    assert_eq!(count_queries_for(at_limit.per_vertex().start_at(16)), Ok(1));

    let older_context = create_recorder("4.1", &[], 4096);
    assert!(matches!(
        create_array(&older_context, &[over_limit.per_vertex()]),
        Err(Error::OverLimit { available: 2048, .. })
    ));
    assert_eq!(count_limit_queries(&older_context), 0);
    assert_eq!(
        create_array(&create_recorder("OpenGL ES 3.1", &[], 4096), &[over_limit.per_vertex()]),
        Ok(Path::Separate)
    );

    for (version, extension) in
        [("OpenGL ES 2.0", "GL_OES_vertex_array_object"), ("WebGL 1.0", "OES_vertex_array_object")]
    {
        let strict_context = create_recorder(version, &[extension], 8);
        assert_eq!(
            [7, 8]
                .map(|location| create_array(&strict_context, &[FLOAT.start_at(location)]).is_ok()),
            [true, false]
        );
    }
    for version in ["2.1", "OpenGL ES 3.0"] {
        let gl = create_recorder(version, &["GL_ARB_vertex_array_object"], 0);
        assert_eq!(
            (create_array(&gl, &[FLOAT.start_at(15)]), count_limit_queries(&gl)),
            (Ok(Path::Pointer), 0)
        );
    }
    let angle =
        create_recorder("WebGL 1.0", &["OES_vertex_array_object", "ANGLE_instanced_arrays"], 8);
    assert_eq!(create_array(&angle, &[FLOAT, FLOAT.divisor(1)]), Ok(Path::Pointer));
    assert_eq!(create_array(&angle, &[FLOAT.divisor(1)]), Err(Error::NoPerVertexBuffer));
    let webgl_2 = Recorder::new("WebGL 2.0");
    assert_eq!(
        [254, 255]
            .map(|offset| create_array(&webgl_2, &[create_layout_at(offset).per_vertex()]).is_ok()),
        [true, false]
    );
}

#[test]
fn enforces_crate_limits_below_driver_limits() {
    let gl = create_recorder("4.6", &[], 1 << 30);
    let expect_over_limit = |layouts: &[_]| match create_array(&gl, layouts) {
        Err(Error::OverLimit { limit, needed, available, field }) => {
            (field.buffer(), limit, needed, available)
        }
        other => panic!("{other:?}"),
    };
    let max_attribute_layout = <[[f32; 1]; 32]>::LAYOUT.per_vertex();
    assert_eq!(
        [create_array(&gl, &[max_attribute_layout.start_at(224)]), create_array(&gl, &[FLOAT; 16])],
        [Ok(Path::Direct), Ok(Path::Direct)]
    );
    assert_eq!(
        expect_over_limit(&[max_attribute_layout, FLOAT, FLOAT]),
        (1, Limit::Attributes, 33, 32)
    );
    assert_eq!(expect_over_limit(&[FLOAT.start_at(256)]), (0, Limit::Locations, 257, 256));
    assert_eq!(create_array(&gl, &[FLOAT; 17]), Err(Error::TooManyBuffers { count: 17 }));
    let oversized = Layout::new(1 << 16, &[Field::new("a", 0, f32::SHAPE)]).unwrap();
    assert_eq!(expect_over_limit(&[oversized.per_vertex()]), (0, Limit::Stride, 65536, 65535));

    let disjoint = [0, 64, 128, 192, 1, 65].map(|location| FLOAT.start_at(location));
    assert_eq!(create_array(&gl, &disjoint), Ok(Path::Direct));
    assert!(matches!(
        create_array(&gl, &[disjoint[2], disjoint[2]]),
        Err(Error::Overlap { location: 128, .. })
    ));
}

#[test]
fn max_offset_reserves_one_stride() {
    let gl = Recorder::new("4.5");
    let input = unsafe { derive_layout!(#[vertex(cast)] a: [u8; 3]).apply(&gl, "vao").unwrap() };
    let max = isize::MAX as usize - 3;
    let attach = |offset| unsafe { input.attach_at(&gl, 0, "buffer", offset) };
    assert_eq!(attach(max), Ok(()));
    assert_eq!(attach(max + 1), Err(Error::OffsetTooLarge { index: 0, offset: max + 1, max }));
}

#[test]
fn queries_vertex_array_binding_only_on_core_profiles() {
    // The recorder also returns `limit` as the profile mask and context flags: 1 is core or
    // forward-compatible.
    let cases: [(_, &[_], _, _); 6] = [
        ("3.0", &[], 1, true),
        ("3.0", &[], 2, false),
        ("3.1", &[], 2, true),
        ("3.1", &["GL_ARB_compatibility"], 1, false),
        ("3.2", &[], 1, true),
        ("3.2", &[], 2, false),
    ];
    for (version, extensions, mask, expected) in cases {
        let mut gl = create_recorder(version, extensions, mask);
        gl.profile_mask = mask as u32;
        let _ = unsafe { Setup::new(&gl).apply_current([FLOAT]).unwrap() };
        assert_eq!(
            gl.take_calls().iter().any(|call| call.contains("VERTEX_ARRAY_BINDING")),
            expected,
            "{version}"
        );
    }
}

#[test]
fn handles_driver_variations_in_active_inputs() {
    let create_input =
        |name, gl_type, size, location| ActiveInput { name, gl_type, size, location };
    let check_inputs = |inputs: &[_]| {
        let mut gl = Recorder::new("4.5");
        gl.inputs = inputs.to_vec();
        unsafe {
            Setup::new(&gl)
                .locations_from("program")
                .check("program", [derive_layout!(m: [[f32; 4]; 2]).per_vertex()])
        }
    };
    let (vec4, int, int64) = (0x8B52, 0x1404, 0x140E);
    assert_eq!(
        check_inputs(&[
            create_input("m", vec4, 2, Some(3)),
            create_input("gl_VertexID", int, 1, None)
        ]),
        Ok(())
    );
    assert_eq!(
        check_inputs(&[
            create_input("m[0]", vec4, 2, Some(3)),
            create_input("gl_Vertex", vec4, 1, Some(0))
        ]),
        Ok(())
    );
    assert!(
        check_inputs(&[create_input("m", int64, 1, Some(0))])
            .unwrap_err()
            .to_string()
            .contains("has an unsupported type")
    );
    let double = check_inputs(&[create_input("m", 0x140A, 1, Some(0))]).unwrap_err().to_string();
    assert!(double.ends_with("has type `double`, but field `m` of buffer 0 provides `mat2x4`; declare it as `mat2x4`, or store `f64` without `cast`"), "{double}");
}

#[test]
fn help_does_not_suggest_normalized_for_doubles() {
    let mut gl = Recorder::new("4.5");
    gl.inputs.push(ActiveInput { name: "x", gl_type: 0x1406, size: 1, location: Some(0) });
    let error = unsafe { derive_layout!(x: f64).check(&gl, "program").unwrap_err() };
    assert!(error.to_string().ends_with("or add `cast` to the field"), "{error}");
}

#[test]
fn errors_are_small_and_debug_prints_message() {
    // From 128 bytes, clippy's `result_large_err` warns on every function that returns the error.
    assert!(size_of::<Error>() < 128 && size_of::<vertex_runtime::LayoutError>() < 128);
    let Err(Error::Overlap { first, .. }) =
        create_array(&Recorder::new("4.5"), &[FLOAT, FLOAT.start_at(0)])
    else {
        panic!()
    };
    assert_eq!(format!("{first:?}"), r#"FieldRef { path: "value", buffer: 0 }"#);
    let layout_error = Layout::new(4, &[]).unwrap_err();
    assert_eq!(Error::from(layout_error).to_string(), layout_error.to_string());
    assert_eq!(format!("{:?}", Error::NotLinked), Error::NotLinked.to_string());
}

#[test]
fn detects_lost_webgl_context_from_zero_limit() {
    let lost_context = create_recorder("WebGL 2.0", &[], 0);
    assert_eq!(create_array(&lost_context, &[FLOAT]), Err(Error::NoContext));
    assert_eq!(
        unsafe { Setup::new(&lost_context).apply("vao", FLOAT) }.err(),
        Some(Error::NoContext)
    );
    assert!(lost_context.take_calls().iter().all(|call| call.starts_with("glGetIntegerv")));
}

/// Makes `gl` report the input `float value` for every program.
fn add_value_input(mut gl: Recorder) -> Recorder {
    gl.inputs.push(ActiveInput { name: "value", gl_type: 0x1406, size: 1, location: Some(0) });
    gl
}

#[test]
fn typed_array_rejects_each_fixed_function_attribute() {
    for name in ["gl_Vertex", "gl_FogCoord", "gl_MultiTexCoord7", "gl_VertexID"] {
        let mut gl = add_value_input(create_recorder("2.1", &[], 16));
        gl.inputs.push(ActiveInput { name, gl_type: 0x8B52, size: 1, location: None });
        let values = unsafe { VertexBuffer::<f32, _>::from_raw_parts("values", 0, 3) };
        let is_accepted = unsafe { VertexArray::new(&gl, "program", values) }.is_ok();
        assert_eq!(is_accepted, name == "gl_VertexID", "{name}");
    }
}

#[test]
fn duplicate_fails_on_lost_webgl_context() {
    let mut gl = add_value_input(create_recorder("WebGL 2.0", &[], 16));
    unsafe {
        let values = VertexBuffer::<f32, _>::from_raw_parts("values", 0, 3);
        let array = VertexArray::new(&gl, "program", values).unwrap();
        gl.limit = 0;
        assert_eq!(array.duplicate(&gl, values).err(), Some(Error::NoContext));
    }
}

#[test]
fn webgl_1_requires_active_per_vertex_buffer() {
    let extensions = ["OES_vertex_array_object", "ANGLE_instanced_arrays"];
    let gl = add_value_input(create_recorder("WebGL 1.0", &extensions, 16));
    let layouts = [derive_layout!(unused: f32).per_vertex(), FLOAT.divisor(1)];
    let result = unsafe { Setup::new(&gl).locations_from("program").create(layouts) };
    assert_eq!(result.err(), Some(Error::NoPerVertexBuffer));
}

#[test]
fn version_checks_layouts_without_context() {
    #[derive(VertexLayout)]
    #[vertex(runs_on = Version::WEBGL_1, runs_on = Version::ES_2_0)]
    #[repr(C)]
    struct Largest {
        columns: [[f32; 4]; 7],
        #[vertex(skip)]
        gap: [f32; 34],
        last: f32,
    }
    let largest = Largest::LAYOUT.per_vertex();
    assert_eq!(Version::WEBGL_1.check(largest), Ok(()));
    assert!(matches!(
        Version::WEBGL_1.check([largest, FLOAT]),
        Err(Error::OverLimit { available: 8, .. })
    ));
    assert!(matches!(
        Version::GL_4_5.check(FLOAT.start_at(16)),
        Err(Error::OverLimit { available: 16, .. })
    ));
    let oversized_layout = Layout::new(2052, &[Field::new("a", 0, f32::SHAPE)]).unwrap();
    assert!(matches!(
        Version::GL_4_5.check(oversized_layout.per_vertex()),
        Err(Error::OverLimit { available: 2048, .. })
    ));
    let instanced = [Version::GL_2_1, Version::GL_3_3, Version::WEBGL_1, Version::ES_3_0];
    assert_eq!(
        instanced.map(|version| version.check([FLOAT, FLOAT.divisor(1)]).is_ok()),
        [false, true, false, true]
    );
}

#[test]
fn runs_on_accepts_max_stride() {
    #[derive(VertexLayout)]
    #[vertex(runs_on = Version::WEBGL_2)]
    #[repr(C)]
    struct Vertex(#[vertex(skip)] [u8; 254], #[vertex(normalized)] u8);

    assert_eq!(Version::WEBGL_2.check(Vertex::LAYOUT.per_vertex()), Ok(()));
}
