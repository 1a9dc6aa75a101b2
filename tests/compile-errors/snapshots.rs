//! Each file in `cases` contains one misuse, and its `.stderr` is the diagnostic that the user sees.

use std::fs;
use std::path::Path;

/// `include_shader!` resolves paths from the crate that trybuild generates.
fn copy_shaders() {
    let target_directory = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let destination = target_directory.join("tests/trybuild/compile-errors/shaders");
    fs::create_dir_all(&destination).unwrap();
    for shader in fs::read_dir("shaders").unwrap().map(Result::unwrap) {
        fs::copy(shader.path(), destination.join(shader.file_name())).unwrap();
    }
    // The second has exactly the maximum size.
    fs::write(destination.join("too_large.vert"), vec![b' '; (1 << 20) + 1]).unwrap();
    fs::write(destination.join("not_utf8.vert"), vec![0xFF; 1 << 20]).unwrap();
}

#[test]
fn diagnostics_match_snapshots() {
    copy_shaders();
    // With no `pass` case trybuild runs `cargo check`, which is where these errors must appear.
    let check_cases = trybuild::TestCases::new();
    check_cases.compile_fail("cases/*.rs");
    drop(check_cases);

    let build_cases = trybuild::TestCases::new();
    build_cases.pass("pass/*.rs");
}
