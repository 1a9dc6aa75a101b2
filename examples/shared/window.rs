//! A window with a GL context, through winit and glutin.

use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use vertex_runtime::glow;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

use crate::headless::{GL_3_3, create_driver_error};
use crate::image::{SIZE, draw_frame};
use crate::{DrawCallback, Result, SceneFactory};

pub(crate) fn run_event_loop(
    event_loop: EventLoop<()>,
    title: &str,
    scene: SceneFactory<'_>,
) -> Result<()> {
    let mut app = App { title, scene, view: None, result: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.result
}

struct App<'a> {
    title: &'a str,
    scene: SceneFactory<'a>,
    view: Option<WindowState>,
    result: Result<()>,
}

/// The window is last, because it must outlive its surface.
struct WindowState {
    gl: glow::Context,
    draw: DrawCallback,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
}

impl WindowState {
    fn open_window(
        event_loop: &ActiveEventLoop,
        title: &str,
        scene: SceneFactory<'_>,
    ) -> Result<Self> {
        let size = LogicalSize::new(SIZE as u32, SIZE as u32);
        let (window, config) = DisplayBuilder::new()
            .with_preference(ApiPreference::PreferEgl)
            .with_window_attributes(Some(
                Window::default_attributes().with_title(title).with_inner_size(size),
            ))
            .build(event_loop, ConfigTemplateBuilder::new(), |mut configs| {
                configs.next().expect("a display has a config")
            })
            .map_err(create_driver_error)?;
        let window = window.ok_or("no window")?;
        let display = config.display();
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(GL_3_3)
            .build(Some(window.window_handle()?.as_raw()));
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface and the context, which stays current.
        unsafe {
            let surface = display.create_window_surface(&config, &surface_attributes)?;
            let context = display
                .create_context(&config, &attributes)
                .map_err(create_driver_error)?
                .make_current(&surface)?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            Ok(Self { draw: scene(&gl)?, gl, context, surface, window })
        }
    }

    fn redraw(&mut self) -> Result<()> {
        let size = self.window.inner_size();
        self.window.resize_surface(&self.surface, &self.context);
        // SAFETY: the context is current.
        unsafe { draw_frame(&self.gl, &mut self.draw, size.width as i32, size.height as i32)? };
        self.surface.swap_buffers(&self.context)?;
        self.window.request_redraw();
        Ok(())
    }
}

impl App<'_> {
    fn exit_with_result(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        (self.view, self.result) = (None, result);
        event_loop.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match WindowState::open_window(event_loop, self.title, self.scene) {
            Ok(view) => self.view = Some(view),
            Err(error) => self.exit_with_result(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.view) {
            (WindowEvent::CloseRequested, _) => self.exit_with_result(event_loop, Ok(())),
            (WindowEvent::RedrawRequested, Some(view)) => {
                if let Err(error) = view.redraw() {
                    self.exit_with_result(event_loop, Err(error));
                }
            }
            _ => {}
        }
    }
}
