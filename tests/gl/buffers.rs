//! Uploads that the driver cannot perform.

use std::ptr;

use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{BufferError, IndexBuffer, VertexBuffer};

use crate::contexts::{DESKTOP, ES, for_each_fixture, print_uncaptured};
use crate::portable::fixture::{Fixture, TestBackend};

#[test]
fn upload_rejects_immutable_storage() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        if !fixture.supports_feature([44, 99, 99], &[]) {
            return print_uncaptured("NOT RUN: immutable storage, which requires OpenGL 4.4");
        }
        let (gl, name) = (fixture.gl, fixture.upload_buffer(&[0_u8]));
        let (buffer, expected) =
            (B::convert_buffer(name), Some(BufferError::ImmutableStorage.into()));
        unsafe {
            fixture.glow.bind_buffer(glow::COPY_READ_BUFFER, Some(name));
            fixture.glow.buffer_storage(glow::COPY_READ_BUFFER, 8, None, 0);
            for len in [1, 2, 3] {
                assert_eq!(
                    VertexBuffer::upload(gl, buffer, &[1_f32; 3][..len], glow::STATIC_DRAW).err(),
                    expected
                );
            }
            assert_eq!(
                IndexBuffer::upload(gl, buffer, &[1_u16; 4], glow::STATIC_DRAW).err(),
                expected
            );
        }
    }
    for_each_fixture!(&[DESKTOP], run_test);
}

#[test]
fn allocation_reports_excessive_size() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let allocate = |len| unsafe {
            VertexBuffer::<f32, _>::allocate_storage(
                fixture.gl,
                fixture.create_buffer(),
                len,
                glow::STATIC_DRAW,
            )
            .err()
        };
        let max = B::MAX_BUFFER_SIZE;
        assert_eq!(
            allocate(max / 4 + 1),
            Some(BufferError::TooLarge { size: max + 1, max }.into())
        );
        assert_eq!(
            allocate(usize::MAX),
            Some(BufferError::TooLarge { size: usize::MAX, max }.into())
        );
    }
    for_each_fixture!(&[DESKTOP, ES], run_test);
}

/// A driver that is out of memory leaves the buffer empty. Drivers may defer a real allocation, so
/// this one is replaced.
#[test]
fn upload_reports_failed_allocation() {
    extern "system" fn allocate_nothing(target: u32, _: isize, _: *const u8, usage: u32) {
        unsafe { vertex_runtime::gl::BufferData(target, 0, ptr::null(), usage) }
    }
    crate::contexts::for_each_context(&[DESKTOP, ES], |context| unsafe {
        let gl = glow::Context::from_loader_function(|name| match name {
            "glBufferData" => allocate_nothing as *const _,
            _ => context.current.get_proc_address(name),
        });
        let result =
            VertexBuffer::upload(&gl, gl.create_buffer().unwrap(), &[1_f32; 3], glow::STATIC_DRAW);
        assert_eq!(result.err(), Some(BufferError::AllocationFailed { size: 12 }.into()));
    });
}
