//! Compares the identifiers that `Glsl::for_version` rejects with those that two GLSL compilers
//! reject.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use vertex_runtime::GlslVersion::{self, Desktop, Es};
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Layout, VertexLayout};

use crate::contexts::{DESKTOP, ES_3_0, for_each_context, print_uncaptured};

#[rustfmt::skip]
const VERSIONS: [GlslVersion; 17] = [
    Desktop(110), Desktop(120), Desktop(130), Desktop(140), Desktop(150), Desktop(330), Desktop(400),
    Desktop(410), Desktop(420), Desktop(430), Desktop(440), Desktop(450), Desktop(460),
    Es(100), Es(300), Es(310), Es(320),
];

/// Returns every word in the runtime's two keyword tables, plus identifiers that are in neither.
fn collect_words() -> BTreeSet<&'static str> {
    let tables = [
        include_str!("../../vertex-runtime/src/export/keywords.rs")
            .split_once("const PREFIXES")
            .unwrap()
            .0,
        include_str!("../../vertex-runtime/src/layout/identifier.rs")
            .split_once("fn is_reserved_in_all_versions")
            .unwrap()
            .1,
    ];
    let quoted = tables.into_iter().flat_map(|table| table.split('"').skip(1).step_by(2));
    let others = "packed row_major precise min texture image2D usampler2DMS subgroupAdd imageAtomicOr \
                  textureFootprintNV position color normal subgroup sampler image size index std140";
    let words = quoted.chain([others]).flat_map(str::split_whitespace).filter(|&word| word != "\\");
    words.collect()
}

fn is_accepted(word: &str, version: GlslVersion) -> bool {
    Layout::of::<f32>(word).is_ok_and(|layout| layout.glsl().for_version(version).is_ok())
}

fn generate_shader(word: &str, version: GlslVersion) -> String {
    let line = match version {
        Es(number @ 300..) => format!("{number} es"),
        Es(number) | Desktop(number) => number.to_string(),
    };
    let declaration =
        f32::LAYOUT.glsl().without_locations().for_version(version).unwrap().to_string();
    format!(
        "#version {line}\n{}void main() {{ gl_Position.x = {word}; }}\n",
        declaration.replace("value", word)
    )
}

fn try_compile_shader(gl: &glow::Context, word: &str, version: GlslVersion) -> bool {
    unsafe {
        let object = gl.create_shader(glow::VERTEX_SHADER).unwrap();
        gl.shader_source(object, &generate_shader(word, version));
        gl.compile_shader(object);
        let status = gl.get_shader_compile_status(object);
        gl.delete_shader(object);
        status
    }
}

/// Returns the GLSL versions that the driver compiles.
fn get_supported_versions(gl: &glow::Context) -> Vec<GlslVersion> {
    let is_allowed = |version: &GlslVersion| matches!(version, Es(_)) || !gl.version().is_embedded;
    VERSIONS
        .into_iter()
        .filter(is_allowed)
        .filter(|&version| try_compile_shader(gl, "position", version))
        .collect()
}

#[test]
fn driver_compiles_every_accepted_name() {
    for_each_context(&[DESKTOP, ES_3_0], |context| {
        let versions = get_supported_versions(&context.driver.glow);
        assert!(versions.len() >= 2);
        for version in versions {
            for word in collect_words().into_iter().filter(|word| is_accepted(word, version)) {
                assert!(
                    try_compile_shader(&context.driver.glow, word, version),
                    "{word} in {version:?}"
                );
            }
        }
    });
}

#[test]
#[ignore = "requires `glslangValidator` (Debian's glslang-tools) and Mesa; CI runs it"]
fn rejects_exactly_the_names_that_glslang_or_mesa_rejects() {
    for_each_context(&[DESKTOP], |context| {
        let (gl, words) = (&context.driver.glow, collect_words());
        let output_directory = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("keywords");
        fs::create_dir_all(&output_directory).unwrap();
        let driver_versions = get_supported_versions(gl);
        for version in VERSIONS {
            let files: Vec<_> = (0..words.len()).map(|index| format!("{index}.vert")).collect();
            for (word, file) in words.iter().zip(&files) {
                fs::write(output_directory.join(file), generate_shader(word, version)).unwrap();
            }
            let output = Command::new("glslangValidator")
                .current_dir(&output_directory)
                .args(&files)
                .output()
                .unwrap();
            // Each file's name is followed by its errors.
            let log = String::from_utf8_lossy(&output.stdout);
            let reports: Vec<_> = log.split(".vert\n").skip(1).collect();
            assert_eq!(reports.len(), words.len());
            for (word, report) in words.iter().zip(reports) {
                let is_rejected = report.contains("ERROR")
                    || driver_versions.contains(&version) && !try_compile_shader(gl, word, version);
                assert!(
                    !is_rejected || !is_accepted(word, version),
                    "{word} in {version:?}: {report}"
                );
                // `main` is rejected in every version, and only glslang checks versions that the
                // driver does not support.
                let may_be_stricter = *word == "main" || !driver_versions.contains(&version);
                assert!(
                    is_rejected || may_be_stricter || is_accepted(word, version),
                    "{word} in {version:?}"
                );
            }
        }
        let missing: Vec<_> =
            VERSIONS.iter().filter(|version| !driver_versions.contains(version)).collect();
        if !missing.is_empty() {
            print_uncaptured(&format!("NOT RUN on the driver, only on glslang: {missing:?}"));
        }
    });
}
