//! A static library without `std` or an allocator. It fails to build if the runtime requires
//! either.
#![no_std]

use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex([f32; 3]);

/// The stride of `Vertex` in bytes.
pub const STRIDE: usize = Vertex::LAYOUT.stride();

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
