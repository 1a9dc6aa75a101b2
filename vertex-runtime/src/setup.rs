//! The public calls that specify a vertex array. Each validates first, then changes GL state.

use core::fmt;

use crate::backend::Backend;
use crate::context::{Capabilities, Path};
use crate::error::Error;
use crate::layout::{AttributeCursor, BufferLayout, BufferLayouts, Layout, LocationSet};
use crate::state::{self, Target, VertexArrayDescriptor, commands};
use crate::vertex_input::VertexInput;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use crate::{
    buffer::{VertexSources, VertexTypes},
    vertex_array::{ArrayOptions, VertexArray},
};
#[cfg(feature = "alloc")]
use {
    crate::error::FieldRef,
    crate::interface::{LocationSource, MatchedProgram, ProgramQuery, match_program},
    crate::layout::IdentifierError,
    alloc::{string::ToString, vec::Vec},
};

/// Specifies a vertex array from layouts and GL names, and stores the options of `VertexArray`.
///
/// Use it for layouts built at run time, your own buffer types, and vertex arrays that several
/// programs share. It does not know the buffers' contents. Unless it is given a program, the shader
/// must declare the layouts' locations.
///
/// ```no_run
/// # use vertex_runtime::backend::Backend;
/// # use vertex_runtime::{Error, Setup, VertexLayout};
/// # #[derive(VertexLayout)] #[repr(C)] struct Vertex { pos: [f32; 3] }
/// # #[derive(VertexLayout)] #[repr(C)] struct Instance { model: [[f32; 4]; 4] }
/// # unsafe fn mesh<B: Backend>(gl: B, [vertices, instances, indices]: [B::Buffer; 3]) -> Result<(), Error> {
/// let (vao, input) = unsafe {
///     Setup::new(&gl)
///         .with_buffers(&[(vertices, 0), (instances, 0)])
///         .with_indices(indices)
///         .create([Vertex::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance()])?
/// };
/// # Ok(()) }
/// ```
///
/// # Safety
///
/// Every `unsafe` method requires [the crate's contract](crate#safety).
#[doc(alias = "VertexArrayBuilder")]
#[must_use]
pub struct Setup<'a, B: Backend> {
    gl: &'a B,
    path: Option<Path>,
    buffers: Option<&'a [(B::Buffer, usize)]>,
    indices: Option<B::Buffer>,
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    program: Option<B::Program>,
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    constants: &'a [&'a str],
    emulate_vao: bool,
}

#[expect(clippy::missing_safety_doc, reason = "the type documents it")]
impl<'a, B: Backend> Setup<'a, B> {
    /// Starts with the best path, the layouts' locations and no buffers.
    pub fn new(gl: &'a B) -> Self {
        let (path, buffers, indices, program, constants, emulate_vao) = Default::default();
        Self { gl, path, buffers, indices, program, constants, emulate_vao }
    }

    /// Uses `path` instead of the best one.
    ///
    /// Two cases always use the pointer path: [`apply_current`](Self::apply_current), and
    /// [`Fixed`](crate::Fixed) data on OpenGL ES, which Mesa rejects on the separate path.
    pub fn path(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// Also attaches one buffer per layout, each with a byte offset, in fewer calls than attaching
    /// afterwards.
    pub fn with_buffers(self, buffers: &'a [(B::Buffer, usize)]) -> Self {
        Self { buffers: Some(buffers), ..self }
    }

    /// Also attaches an index buffer, as [`VertexInput::attach_indices`] does.
    pub fn with_indices(self, buffer: B::Buffer) -> Self {
        Self { indices: Some(buffer), ..self }
    }

    /// Creates a VAO with `layouts`, which the caller binds and deletes. On OpenGL 4.5, without a
    /// divisor or an index buffer, it binds nothing.
    ///
    /// # Errors
    ///
    /// The layouts overlap, are unsupported by the context, or do not match the program or buffers.
    #[doc(alias("glCreateVertexArrays", "glGenVertexArrays"))]
    pub unsafe fn create<'l>(
        &self,
        layouts: impl BufferLayouts<'l>,
    ) -> Result<(B::VertexArray, VertexInput<B::VertexArray>), Error> {
        self.reject_emulation("create")?;
        let capabilities = state::query_capabilities(self.gl);
        let (path, buffers) =
            (capabilities.select_path(self.path)?, self.buffers.unwrap_or_default());
        // SAFETY: guaranteed by the caller, and `descriptor` is validated for this context.
        unsafe {
            let (descriptor, constant_locations) =
                self.create_descriptor(layouts.as_layouts(), capabilities, path)?;
            let (name, target) =
                commands::create_vertex_array(self.gl, &descriptor, buffers, self.indices)?;
            Ok((name, VertexInput { target, descriptor, constant_locations }))
        }
    }

    /// Replaces the attributes of an existing VAO: others are disabled and divisors are reset. Its
    /// index buffer stays attached; attach the vertex buffers again.
    ///
    /// # Errors
    ///
    /// As [`create`](Self::create).
    #[doc(alias("glVertexArrayAttribFormat", "glVertexAttribFormat", "glVertexAttribPointer"))]
    pub unsafe fn apply<'l>(
        &self,
        vertex_array: B::VertexArray,
        layouts: impl BufferLayouts<'l>,
    ) -> Result<VertexInput<B::VertexArray>, Error> {
        self.reject_emulation("apply")?;
        // SAFETY: guaranteed by the caller.
        unsafe { self.reset_attributes(Some(vertex_array), layouts.as_layouts()) }
    }

    /// As [`apply`](Self::apply), on the current state, for contexts without VAOs. Afterwards,
    /// [`VertexInput::unbind`] and [`bind`](VertexInput::bind) switch layouts in fewer calls.
    ///
    /// # Errors
    ///
    /// As [`create`](Self::create), or the context requires a VAO and none is bound.
    ///
    /// # Safety
    ///
    /// Additionally, if a VAO is bound, the same one is bound whenever the result is used.
    pub unsafe fn apply_current<'l>(
        &self,
        layouts: impl BufferLayouts<'l>,
    ) -> Result<VertexInput<B::VertexArray>, Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.reset_attributes(None, layouts.as_layouts()) }
    }

    unsafe fn reset_attributes(
        &self,
        name: Option<B::VertexArray>,
        layouts: &[BufferLayout<'_>],
    ) -> Result<VertexInput<B::VertexArray>, Error> {
        let (gl, buffers) = (self.gl, self.buffers.unwrap_or_default());
        // SAFETY: guaranteed by the caller, and `descriptor` is validated for this context.
        unsafe {
            let max_vertex_attribs = state::query_max_vertex_attribs(gl)?;
            let capabilities = Capabilities { max_vertex_attribs, ..state::query_capabilities(gl) };
            let path = match name {
                Some(_) => capabilities.select_path(self.path)?,
                None => state::check_vao_emulation(gl).map(|()| Path::Pointer)?,
            };
            let (descriptor, constant_locations) =
                self.create_descriptor(layouts, capabilities, path)?;
            let target = name.map_or(Target::Emulated, |name| Target::new(descriptor.path, name));
            if name.is_none() {
                commands::interrupt_pass_and_bind_host(gl, None);
            }
            commands::reset_vertex_array(
                gl,
                target,
                &descriptor,
                max_vertex_attribs,
                buffers,
                self.indices,
            );
            Ok(VertexInput { target, descriptor, constant_locations })
        }
    }

    /// Returns the descriptor and the locations of the constant inputs.
    unsafe fn create_descriptor(
        &self,
        layouts: &[BufferLayout<'_>],
        capabilities: Capabilities,
        path: Path,
    ) -> Result<(VertexArrayDescriptor, LocationSet), Error> {
        let create = |location_map, reads_gl_vertex| {
            let attributes = AttributeCursor::new(layouts, location_map);
            // SAFETY: guaranteed by the caller.
            let descriptor = unsafe {
                state::create_descriptor(self.gl, capabilities, attributes, path, reads_gl_vertex)?
            };
            self.buffers
                .map_or(Ok(()), |buffers| descriptor.check_buffers(buffers, B::MAX_OFFSET))?;
            Ok::<_, Error>(descriptor)
        };
        // SAFETY: guaranteed by the caller.
        #[cfg(feature = "alloc")]
        let matched = unsafe { self.match_locations(layouts)? };
        #[cfg(feature = "alloc")]
        if let Some(matched) = &matched {
            return Ok((
                create(Some(&matched.location_map), matched.reads_gl_vertex)?,
                matched.constant_locations,
            ));
        }
        Ok((create(None, false)?, LocationSet::default()))
    }

    fn reject_emulation(&self, method: &'static str) -> Result<(), Error> {
        (!self.emulate_vao)
            .ok_or(Error::UnusedOption { option: "without_vertex_array_object", method })
    }
}

#[cfg(feature = "alloc")]
#[expect(clippy::missing_safety_doc, reason = "the type documents it")]
impl<'a, B: Backend> Setup<'a, B> {
    /// Takes the locations from a linked program, [by name](crate#interface-matching).
    ///
    /// Fields that the program does not read are omitted. Buffers keep their indices, and only
    /// those that are read count towards [`BufferLayout::MAX_BUFFERS`].
    #[doc(alias = "glGetAttribLocation")]
    pub fn locations_from(self, program: B::Program) -> Self {
        Self { program: Some(program), ..self }
    }

    /// Lists the exact names of the inputs that require no field, and then read the value set with
    /// `glVertexAttrib`. Such an input still reads a field that matches its name, and no other.
    pub fn constant_inputs(self, names: &'a [&'a str]) -> Self {
        Self { constants: names, ..self }
    }

    /// Checks that in a vertex array of `layouts`, each input of a linked program reads the field
    /// that [it matches](crate#interface-matching).
    ///
    /// An input that matches no name passes if it starts at an explicit location: the derive's
    /// `location`, [`Field::location`](crate::Field::location), or, for a buffer's first field,
    /// [`start_at`](BufferLayout::start_at). That covers every column of the field, and a matrix or
    /// an array may continue into later fields. The input must not have fewer components than its
    /// data, or a name that resembles another field's.
    ///
    /// # Errors
    ///
    /// [`Error::Shader`] with every [mismatch](crate::MismatchKind); or the program is not linked,
    /// or the layouts overlap.
    pub unsafe fn check<'l>(
        &self,
        program: B::Program,
        layouts: impl BufferLayouts<'l>,
    ) -> Result<(), Error> {
        let (buffers, constants) = (layouts.as_layouts(), self.constants);
        // SAFETY: guaranteed by the caller.
        unsafe {
            let matched = self.match_locations(buffers)?;
            let location_source = matched.as_ref().map_or(LocationSource::Layouts, |matched| {
                LocationSource::Map(&matched.location_map)
            });
            let query = ProgramQuery { buffers, constants, location_source, is_typed: false };
            match_program(self.gl, program, &query).map(drop)
        }
    }

    /// Matches the program from `locations_from`, if there is one.
    unsafe fn match_locations(
        &self,
        buffers: &[BufferLayout<'_>],
    ) -> Result<Option<MatchedProgram>, Error> {
        let (constants, location_source) = (self.constants, LocationSource::Inputs);
        let query = ProgramQuery { buffers, constants, location_source, is_typed: false };
        // SAFETY: guaranteed by the caller.
        self.program.map(|program| unsafe { match_program(self.gl, program, &query) }).transpose()
    }

    /// Binds each field's exact name to its location, in a program that is not linked yet.
    ///
    /// It has no effect on an input that is spelled differently or has a location in the shader, so
    /// call [`check`](Self::check) after linking.
    ///
    /// # Errors
    ///
    /// The layouts overlap, a name is duplicated or is not a GLSL identifier, a location exceeds the
    /// context's limit, or the program is already linked.
    #[doc(alias = "glBindAttribLocation")]
    pub unsafe fn bind_locations<'l>(
        &self,
        program: B::Program,
        layouts: impl BufferLayouts<'l>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.bind_names(program, layouts.as_layouts(), false) }
    }

    /// As [`bind_locations`](Self::bind_locations), for a program that may be linked. It takes
    /// effect when the program is linked again.
    ///
    /// # Errors
    ///
    /// As [`bind_locations`](Self::bind_locations), except that the program may be linked.
    pub unsafe fn rebind_locations<'l>(
        &self,
        program: B::Program,
        layouts: impl BufferLayouts<'l>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.bind_names(program, layouts.as_layouts(), true) }
    }

    unsafe fn bind_names(
        &self,
        program: B::Program,
        layouts: &[BufferLayout<'_>],
        may_be_linked: bool,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller. Every name and location is checked before any is bound.
        unsafe {
            let matched = self.match_locations(layouts)?;
            let attributes = AttributeCursor::new(
                layouts,
                matched.as_ref().map(|matched| &matched.location_map[..]),
            );
            state::validate_locations(attributes)?;
            let (limit, fields) = (
                state::query_max_vertex_attribs(self.gl)?,
                attributes.filter(|item| item.attribute.column() == 0),
            );
            for item in attributes {
                crate::Limit::Locations
                    .check_value(item.location as usize + 1, limit)
                    .map_err(|error| Error::from_field(&item, error))?;
            }
            state::check_distinct_names(fields.clone())?;
            let fields: Vec<_> =
                fields.map(|field| (field.get_name().to_string(), field)).collect();
            // GL accepts a keyword here, which is harmless if the shader omits that field.
            if let Some((field, error)) = fields
                .iter()
                .find_map(|(name, field)| Some((field, IdentifierError::find_in_prefix(name)?)))
            {
                return Err(Error::Undeclarable {
                    field: FieldRef::new(field),
                    reason: error.get_help(),
                });
            }
            (may_be_linked || !self.gl.is_linked(program)).ok_or(Error::AlreadyLinked)?;
            fields.iter().for_each(|(name, field)| {
                self.gl.bind_input_location(program, field.location, name)
            });
            Ok(())
        }
    }
}

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
#[expect(clippy::missing_safety_doc, reason = "the type documents it")]
impl<B: Backend> Setup<'_, B> {
    /// Makes a [`VertexArray`] emulate its VAO, as it does on contexts without VAOs, for a renderer
    /// that must not change the host's VAO binding. In a core profile the host must have one bound,
    /// both now and whenever the array is used.
    ///
    /// The array then sets the attributes and the index buffer of the bound VAO, and `unbind` clears
    /// them; neither saves the host's state. If another array or pass binds its own VAO during a pass
    /// of this array, the next draw binds the VAO that was bound now, so that one must still exist.
    /// The host's VAO is not that of a [`VertexArray`], whose attributes this array would overwrite:
    /// after a [`bind`](VertexArray::bind) of another array, bind the host's again.
    pub fn without_vertex_array_object(self) -> Self {
        Self { emulate_vao: true, ..self }
    }

    /// [`VertexArray::new`], with the options [`path`](Self::path),
    /// [`constant_inputs`](Self::constant_inputs) and [`with_indices`](Self::with_indices).
    ///
    /// # Errors
    ///
    /// As [`VertexArray::new`], or `with_buffers` is set, or `locations_from` with another program.
    pub unsafe fn vertex_array<T: VertexTypes>(
        &self,
        program: B::Program,
        buffers: impl VertexSources<B::Buffer, Types = T>,
    ) -> Result<VertexArray<T, B::VertexArray, B::Buffer>, Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.create_typed_array(program, &buffers, false) }
    }

    /// As [`vertex_array`](Self::vertex_array), for several programs that all have the layouts'
    /// locations, from the shader or from [`bind_locations`](Self::bind_locations).
    ///
    /// Every field is enabled at its location, whether `program` reads it or not. `program` is
    /// checked here, by name; pass the others to [`VertexArray::check`].
    ///
    /// # Errors
    ///
    /// As [`VertexArray::new`] and [`VertexArray::check`].
    pub unsafe fn shared_vertex_array<T: VertexTypes>(
        &self,
        program: B::Program,
        buffers: impl VertexSources<B::Buffer, Types = T>,
    ) -> Result<VertexArray<T, B::VertexArray, B::Buffer>, Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.create_typed_array(program, &buffers, true) }
    }

    unsafe fn create_typed_array<T: VertexTypes>(
        &self,
        program: B::Program,
        buffers: &impl VertexSources<B::Buffer, Types = T>,
        uses_layout_locations: bool,
    ) -> Result<VertexArray<T, B::VertexArray, B::Buffer>, Error> {
        let method = if uses_layout_locations { "shared_vertex_array" } else { "vertex_array" };
        self.buffers.is_none().ok_or(Error::UnusedOption { option: "with_buffers", method })?;
        let key = self.gl.get_program_key(program).filter(|_| !uses_layout_locations);
        if self.program.is_some_and(|other| key.is_none() || self.gl.get_program_key(other) != key)
        {
            return Err(Error::UnusedOption { option: "locations_from", method });
        }
        let (path, emulate_vao, constants) =
            (self.path, self.emulate_vao, self.constants.iter().map(ToString::to_string).collect());
        let options = ArrayOptions { path, emulate_vao, uses_layout_locations, constants };
        // SAFETY: guaranteed by the caller.
        unsafe { VertexArray::create(self.gl, program, options, self.indices, Some(buffers)) }
    }
}

impl<B: Backend> Clone for Setup<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: Backend> Copy for Setup<'_, B> {}

impl<B: Backend> fmt::Debug for Setup<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self.gl.context_version();
        f.debug_struct("Setup")
            .field("version", &version)
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

impl Layout<'_> {
    /// [`Setup::apply`] for one buffer of this layout, which is per vertex unless its struct has
    /// `per_instance`. The shader must declare the layout's
    /// locations, as [`glsl`](Layout::glsl) does. For any other shader, use `VertexArray::new`.
    ///
    /// # Errors
    ///
    /// The context does not support the layout.
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety).
    pub unsafe fn apply<B: Backend>(
        &self,
        gl: &B,
        vertex_array: B::VertexArray,
    ) -> Result<VertexInput<B::VertexArray>, Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { Setup::new(gl).apply(vertex_array, self.get_default_buffer()) }
    }

    /// [`Setup::check`] for one buffer of this layout.
    ///
    /// # Errors
    ///
    /// As [`Setup::check`].
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety).
    #[cfg(feature = "alloc")]
    pub unsafe fn check<B: Backend>(&self, gl: &B, program: B::Program) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { Setup::new(gl).check(program, self.get_default_buffer()) }
    }
}
