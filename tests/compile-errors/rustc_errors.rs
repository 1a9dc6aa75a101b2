//! Misuse whose diagnostic is mostly rustc's own text, which changes between compiler releases.
//!
//! Each file in `rustc_errors` ends with its expectations: a `//~ line:column: error[code]` for
//! every error, in order, and a `//= text` for each text from this project that must appear. An
//! error that is found at monomorphization has `*` for its position, which is inside the library.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Creates a package in which each of `cases` is a binary.
fn create_package(cases: &[PathBuf]) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rustc-errors");
    let mut manifest = format!(
        "[package]\nname = 'rustc-errors'\nedition = '2024'\n[workspace]\n[dependencies]\n\
         bytemuck = {{ version = '1', features = ['derive'] }}\n\
         vertex-runtime = {{ path = {:?}, default-features = false, features = ['bytemuck', 'gl'] }}\n",
        root.join("vertex-runtime"),
    );
    for case in cases {
        manifest += &format!("[[bin]]\nname = {:?}\npath = {case:?}\n", case.file_stem().unwrap());
    }
    fs::create_dir_all(&directory).unwrap();
    fs::write(directory.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), directory.join("Cargo.lock")).unwrap();
    directory
}

#[test]
fn errors_have_expected_code_position_and_help() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("rustc_errors")).unwrap();
    let cases: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    let package_directory = create_package(&cases);
    for case in &cases {
        let output = Command::new(env!("CARGO"))
            .args([
                "build",
                "--offline",
                "--quiet",
                "--color=never",
                "--target-dir=target",
                "--bin",
            ])
            .arg(case.file_stem().unwrap())
            .current_dir(&package_directory)
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap().replace("vertex_runtime::", "");
        let lines: Vec<_> = stderr.lines().collect();
        let errors = lines.array_windows().filter_map(|[header, location]| {
            let (code, _) = header.split_once(':').filter(|_| header.starts_with("error"))?;
            let location = location.trim_start().strip_prefix("--> ")?;
            let position = location.strip_prefix(&format!("{}:", case.display())).unwrap_or("*");
            Some(format!("{position}: {code}"))
        });

        let source = fs::read_to_string(case).unwrap();
        let get_lines = |marker| source.lines().filter_map(move |line| line.strip_prefix(marker));
        assert!(!output.status.success(), "{} compiles", case.display());
        assert_eq!(Vec::from_iter(errors), Vec::from_iter(get_lines("//~ ")), "{stderr}");
        for text in get_lines("//= ") {
            assert!(stderr.contains(text), "expected `{text}` in:\n{stderr}");
        }
    }
}
