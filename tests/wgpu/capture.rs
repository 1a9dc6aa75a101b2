//! Reads back what a vertex shader receives, as the pixels of an integer texture.

use std::fmt::Display;
use std::sync::LazyLock;

use wgpu::util::DeviceExt;

/// The width of the texture, whose one row has the 256 bytes that a copy requires.
const PIXEL_COUNT: u32 = 16;

static DEVICE: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
    let adapter = adapter.expect("no Vulkan driver; run `scripts/test-wgpu`");
    pollster::block_on(adapter.request_device(&Default::default())).unwrap()
});

/// Draws two instances of two vertices, and returns the WGSL expression `value` for each, as
/// `vec4<f32>`. It reads `input`, whose type `Input` is defined by `declaration`.
pub(crate) fn capture_values(
    declaration: impl Display,
    value: &str,
    buffers: &[(wgpu::VertexBufferLayout<'_>, &[u8])],
) -> [[f32; 4]; 4] {
    let (device, queue) = &*DEVICE;
    let source = format!(
        "{declaration}
        struct Output {{ @builtin(position) position: vec4f, @location(0) @interpolate(flat) bits: vec4u }}
        @vertex fn run_vertex(input: Input, @builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Output {{
            let x = (f32(2 * instance + vertex) + 0.5) * 2.0 / {PIXEL_COUNT}.0 - 1.0;
            return Output(vec4f(x, 0.0, 0.0, 1.0), bitcast<vec4u>({value}));
        }}
        @fragment fn run_fragment(output: Output) -> @location(0) vec4u {{ return output.bits; }}"
    );
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let format = wgpu::TextureFormat::Rgba32Uint;
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &Vec::from_iter(buffers.iter().map(|(layout, _)| Some(layout.clone()))),
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::PointList,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: PIXEL_COUNT, height: 1, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let create_buffer = |contents, usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    };

    let (mut encoder, view) = (
        device.create_command_encoder(&Default::default()),
        texture.create_view(&Default::default()),
    );
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    for (slot, (_, bytes)) in (0..).zip(buffers) {
        pass.set_vertex_buffer(slot, create_buffer(bytes, wgpu::BufferUsages::VERTEX).slice(..));
    }
    pass.draw(0..2, 0..2);
    drop(pass);

    let output =
        create_buffer(&[0; 256], wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
    let destination = wgpu::TexelCopyBufferInfo { buffer: &output, layout: Default::default() };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    queue.submit([encoder.finish()]);
    let (sender, receiver) = std::sync::mpsc::channel();
    output.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    receiver.recv().unwrap().unwrap();
    bytemuck::pod_read_unaligned(&output.get_mapped_range(..64).unwrap())
}
