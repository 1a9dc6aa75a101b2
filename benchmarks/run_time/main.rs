//! Each figure is this crate's time divided by a baseline's, so lower is better.
//!
//! One contract covers every `unsafe` block here: the context is current, its objects exist, and
//! each draw reads existing data.

mod arrays;
mod baseline;
mod bindings;
mod buffers;
mod case;
mod draws;
#[path = "../../examples/shared/headless.rs"]
#[expect(dead_code, reason = "the version of the examples")]
mod headless;
#[path = "../../examples/shared/objects.rs"]
mod objects;
mod peers;
mod ratio;
mod scene;
mod vertex_types;

use bindings::Bindings;
use case::{CONTEXT_API, Case};
use headless::Headless;
use ratio::Harness;
use scene::Scene;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Gl, Setup, gl};
use vertex_types::{Four, Instanced, One, Sixteen};

/// The number of triangles in a large mesh. A tiny one has one.
const LARGE_TRIANGLE_COUNT: u16 = 64;

fn compare_path<B: Bindings, const PATH: usize>(
    harness: &mut Harness,
    context: &Headless,
    glow: &glow::Context,
    gl: &B,
) {
    let path = baseline::PATHS[PATH];
    // The first path is the default, and selecting it is a part of the cost.
    let setup = if PATH == 0 { Setup::new(gl) } else { Setup::new(gl).path(path) };
    let case = &Case { context, glow, gl, setup, label: format!("{path:?}/{}", B::NAME) };
    arrays::compare_arrays::<One, B, PATH>(harness, case);
    arrays::compare_arrays::<Four, B, PATH>(harness, case);
    arrays::compare_arrays::<Sixteen, B, PATH>(harness, case);
    arrays::compare_arrays::<Instanced, B, PATH>(harness, case);
    buffers::compare_streaming(harness, case);
    draws::compare_multi_draws::<B, PATH>(harness, case, &Scene::new(2000, 1).cull_triangles());
    for triangle_count in [1, LARGE_TRIANGLE_COUNT] {
        draws::compare_single_draws::<B, PATH>(harness, case, &Scene::new(2000, triangle_count));
        // The paths make the same calls per mesh, so the slowest scene runs only on the first.
        let largest_count = (PATH == 0 || triangle_count == 1).then_some(200_000);
        for mesh_count in [10, 2000].into_iter().chain(largest_count) {
            draws::compare_multi_draws::<B, PATH>(
                harness,
                case,
                &Scene::new(mesh_count, triangle_count),
            );
        }
    }
    if PATH == 0 {
        buffers::compare_writes(harness, case);
        for scene in [
            Scene::new(2000, 1).cull_triangles(),
            Scene::new(2000, 1),
            Scene::new(2000, LARGE_TRIANGLE_COUNT),
        ] {
            peers::compare_peers(harness, case, &scene);
        }
    }
    if PATH == 0 && B::NAME == "glow" {
        buffers::compare_index_scan::<u16, B>(harness, case);
        buffers::compare_index_scan::<u32, B>(harness, case);
    }
    assert_eq!(unsafe { glow.get_error() }, glow::NO_ERROR);
}

fn compare_backend<B: Bindings>(
    harness: &mut Harness,
    context: &Headless,
    glow: &glow::Context,
    gl: &B,
) {
    compare_path::<B, 0>(harness, context, glow, gl);
    compare_path::<B, 1>(harness, context, glow, gl);
    compare_path::<B, 2>(harness, context, glow, gl);
}

fn main() {
    let context = Headless::new(CONTEXT_API).unwrap_or_else(|error| panic!("{error}"));
    gl::load_with(|name| context.get_proc_address(name));
    let (glow, gl) = unsafe {
        (
            glow::Context::from_loader_function(|name| context.get_proc_address(name)),
            Gl::new().unwrap(),
        )
    };
    println!("Renderer: {}", unsafe { glow.get_parameter_string(glow::RENDERER) });
    case::bind_framebuffer(&glow);
    let harness = &mut ratio::create_harness();
    compare_backend(harness, &context, &glow, &glow);
    compare_backend(harness, &context, &glow, &gl);
}
