//! Support code for the examples and tests: contexts, a window, shaders and image output.

pub mod headless;
pub mod image;
pub mod objects;
pub mod recorder;
mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use vertex_runtime::glow;
use winit::event_loop::EventLoop;

/// A result with a boxed error.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Draws one frame.
pub type DrawCallback =
    Box<dyn FnMut(&glow::Context) -> std::result::Result<(), vertex_runtime::Error>>;

/// Creates a scene's GL objects. The context must be current during this call and every draw.
pub type SceneFactory<'a> = &'a dyn Fn(&glow::Context) -> Result<DrawCallback>;

/// Creates the command-line parser that all examples share.
pub fn create_command(name: &'static str) -> Command {
    let output = arg!(--output <FILE> "Render to this PNG instead of a window");
    Command::new(name).arg(output.value_parser(value_parser!(PathBuf)))
}

/// Runs an example without additional arguments. `scene` is called with a current context.
pub fn run_example(
    name: &'static str,
    scene: unsafe fn(&glow::Context) -> Result<DrawCallback>,
) -> ExitCode {
    // SAFETY: `run_example_with` makes the context current.
    run_example_with(name, &create_command(name).get_matches(), &|gl| unsafe { scene(gl) })
}

/// Renders `scene` in a window, or to a PNG if `arguments` has `--output` or there is no display.
pub fn run_example_with(name: &str, arguments: &ArgMatches, scene: SceneFactory<'_>) -> ExitCode {
    let result = match arguments.get_one::<PathBuf>("output") {
        Some(path) => render_to_png(scene, path),
        None => match EventLoop::new() {
            Ok(event_loop) => window::run_event_loop(event_loop, name, scene),
            Err(_) => {
                println!("No display found; rendering offscreen.");
                let target_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("target");
                render_to_png(scene, &target_directory.join(name).with_extension("png"))
            }
        },
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn render_to_png(scene: SceneFactory<'_>, path: &Path) -> Result<()> {
    let context = headless::Headless::new(headless::GL_3_3)?;
    // SAFETY: `context` is current until it is dropped.
    let pixels = unsafe {
        let gl = glow::Context::from_loader_function(|name| context.get_proc_address(name));
        image::render_offscreen(&gl, scene)?
    };
    image::write_png(&pixels, path).map_err(|error| format!("{}: {error}", path.display()))?;
    println!("Wrote {}", path.display());
    Ok(())
}

/// Compiles every snippet in the documentation as a doctest.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/recipes.md")]
    mod recipes {}
    #[doc = include_str!("../../CHANGELOG.md")]
    mod changelog {}
    #[doc = include_str!("../../tests/released/0.1.0.md")]
    mod released_0_1 {}
    #[doc = include_str!("../../tests/released/0.2.0.md")]
    mod released_0_2 {}
}
