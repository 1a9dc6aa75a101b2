//! Indexed meshes at seeded random positions, concatenated into shared arrays.

use std::ops::Range;

use vertex_runtime::glow::STATIC_DRAW;
use vertex_runtime::{IndexBuffer, VertexBuffer};

use crate::bindings::Bindings;
use crate::case::{Case, FRAMEBUFFER_SIZE};
use crate::vertex_types::Four;

/// Larger scenes repeat their meshes.
const MAX_DISTINCT_MESHES: usize = 2000;

pub type Mesh<N> = (VertexBuffer<Four, N>, IndexBuffer<u16, N>);

pub struct Scene {
    pub label: String,
    pub vertices: Vec<Four>,
    /// Relative to the first vertex of their mesh.
    pub indices: Vec<u16>,
    /// The vertices and the indices of each mesh.
    pub ranges: Vec<(Range<usize>, Range<usize>)>,
}

impl Scene {
    /// Each mesh is a strip of `triangle_count` triangles, which cover about one pixel each.
    pub fn new(mesh_count: usize, triangle_count: u16) -> Self {
        let (mut vertices, mut indices, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        let (mut rng, step) = (fastrand::Rng::with_seed(1), 2.8 / FRAMEBUFFER_SIZE as f32);
        for _ in 0..mesh_count.min(MAX_DISTINCT_MESHES) {
            let ([x, y], start) =
                ([rng.f32() - 1.0, 1.9 * rng.f32() - 1.0], (vertices.len(), indices.len()));
            let get_position = |index: u16| {
                [x + step * f32::from(index / 2), y + step * f32::from(index % 2), 0.0]
            };
            vertices.extend(
                (0..triangle_count + 2)
                    .map(|index| Four { pos: get_position(index), ..Four::default() }),
            );
            indices.extend((0..triangle_count).flat_map(|first| first..first + 3));
            ranges.push((start.0..vertices.len(), start.1..indices.len()));
        }
        let ranges = ranges.into_iter().cycle().take(mesh_count).collect();
        Self { label: format!("{mesh_count}x{triangle_count}"), vertices, indices, ranges }
    }

    /// Gives every triangle no area, so that the driver rasterizes nothing.
    pub fn cull_triangles(mut self) -> Self {
        self.vertices.fill(Four::default());
        Self { label: format!("{}_culled", self.label), ..self }
    }

    /// Uploads two buffers, and returns each mesh's views of them.
    pub fn upload_shared<B: Bindings>(&self, case: &Case<'_, B>) -> Vec<Mesh<B::Buffer>> {
        let (vertices, indices) = upload_mesh(case, &self.vertices, &self.indices);
        let create_views = |(vertex_range, index_range): &(Range<usize>, Range<usize>)| {
            (
                vertices.slice(vertex_range.clone()).unwrap(),
                indices.slice(index_range.clone()).unwrap(),
            )
        };
        self.ranges.iter().map(create_views).collect()
    }

    /// Uploads two buffers per mesh.
    pub fn upload_separate<B: Bindings>(&self, case: &Case<'_, B>) -> Vec<Mesh<B::Buffer>> {
        let ranges = self.ranges.iter().cloned();
        ranges
            .map(|(vertices, indices)| {
                upload_mesh(case, &self.vertices[vertices], &self.indices[indices])
            })
            .collect()
    }

    /// Returns the index count, the index offset and the base vertex of each mesh.
    pub fn get_draw_arguments(&self) -> Vec<[i32; 3]> {
        let arguments = self
            .ranges
            .iter()
            .map(|(vertices, indices)| [indices.len(), 2 * indices.start, vertices.start]);
        arguments.map(|values| values.map(|value| value as i32)).collect()
    }
}

fn upload_mesh<B: Bindings>(
    case: &Case<'_, B>,
    vertices: &[Four],
    indices: &[u16],
) -> Mesh<B::Buffer> {
    unsafe {
        (
            VertexBuffer::upload(case.gl, case.create_buffer(), vertices, STATIC_DRAW).unwrap(),
            IndexBuffer::upload(case.gl, case.create_buffer(), indices, STATIC_DRAW).unwrap(),
        )
    }
}
