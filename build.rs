//! Extracts the Rust code blocks of each section of the README and the recipes to a file named
//! after the heading, so that `tests/gl/recipes.rs` runs the documented code.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    let output_directory = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    for page in ["README.md", "docs/recipes.md"] {
        println!("cargo::rerun-if-changed={page}");
        for section in fs::read_to_string(page).unwrap().replace('\r', "").split("\n## ") {
            let heading = section.lines().next().unwrap().trim_start_matches("# ");
            let blocks = section.split("```rust\n").skip(1);
            let code: String = blocks.map(|block| block.split("```").next().unwrap()).collect();
            fs::write(output_directory.join(format!("{heading}.rs")), code).unwrap();
        }
    }
}
