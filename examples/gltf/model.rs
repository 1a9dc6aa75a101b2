//! Loads a glTF file into a flat list of primitives with bounds-checked data.

use std::fs;
use std::path::Path;

use glam::{Mat4, Vec3};
use gltf::json::validation::{Checked, Error as ValidationError, Validate};
use gltf::{Accessor, Document, Gltf, Semantic, buffer::View};
use shared::Result;

const SAMPLE: &[u8] = include_bytes!("sample.gltf");

/// The buffer range and element format of an accessor.
#[derive(Clone)]
pub(crate) struct Stream {
    pub(crate) buffer: usize,
    pub(crate) offset: usize,
    pub(crate) stride: usize,
    pub(crate) count: usize,
    pub(crate) component_type: u32,
    pub(crate) components: usize,
    pub(crate) is_normalized: bool,
}

#[derive(Clone)]
pub(crate) struct Primitive {
    pub(crate) mode: u32,
    pub(crate) attributes: Vec<(String, Stream)>,
    pub(crate) indices: Option<Stream>,
    pub(crate) vertex_count: usize,
    pub(crate) transform: Mat4,
}

#[derive(Default)]
pub(crate) struct Model {
    pub(crate) buffers: Vec<Vec<u8>>,
    pub(crate) primitives: Vec<Primitive>,
    /// The corners of each primitive's bounding box, in world space.
    corners: Vec<Vec3>,
}

impl Model {
    /// Loads the file at `path`, or the embedded sample if `path` is `None`.
    pub(crate) fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Self::parse(SAMPLE, None) };
        let model =
            fs::read(path).map_err(Into::into).and_then(|bytes| Self::parse(&bytes, path.parent()));
        Ok(model.map_err(|error| format!("{}: {error}", path.display()))?)
    }

    pub(crate) fn parse(bytes: &[u8], base_directory: Option<&Path>) -> Result<Self> {
        // The gltf crate subtracts the 12-byte header from a .glb's declared length, which can
        // underflow.
        if let [b'g', b'l', b'T', b'F', _, _, _, _, ..12, 0, 0, 0, ..] = bytes {
            return Err("the declared file length is less than the 12-byte header".into());
        }
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes)
            .map_err(|error| format!("invalid or corrupt glTF file ({error})"))?;
        let document = validate_document(document)?;
        let buffers = gltf::import_buffers(&document, base_directory, blob)
            .map_err(|error| format!("the buffers cannot be read ({error})"))?;
        let mut this =
            Self { buffers: buffers.into_iter().map(|data| data.0).collect(), ..Self::default() };

        let scene =
            document.default_scene().or(document.scenes().next()).ok_or("the file has no scene")?;
        let mut nodes: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
        let mut is_visited = vec![false; document.nodes().len()];
        while let Some((node, parent)) = nodes.pop() {
            if std::mem::replace(&mut is_visited[node.index()], true) {
                return Err(format!("node {} is in the scene twice", node.index()).into());
            }
            let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            nodes.extend(node.children().map(|child| (child, transform)));
            for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
                this.add_primitive(&primitive, transform)?;
            }
        }
        if this.primitives.is_empty() {
            Err("the scene has no primitives".into())
        } else {
            Ok(this)
        }
    }

    fn add_primitive(&mut self, primitive: &gltf::Primitive<'_>, transform: Mat4) -> Result<()> {
        let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(()) };
        let (mut attributes, vertex_count) = (Vec::new(), positions.count());
        for semantic in [Semantic::Positions, Semantic::Normals, Semantic::Colors(0)] {
            if let Some(accessor) = primitive.get(&semantic) {
                if accessor.count() < vertex_count {
                    return Err(
                        format!("accessor {} has too few elements", accessor.index()).into()
                    );
                }
                attributes.push((semantic.to_string(), self.load_accessor(&accessor)?));
            }
        }
        let indices = primitive
            .indices()
            .map(|accessor| self.load_indices(&accessor, vertex_count))
            .transpose()?;

        // The bounds are in stored units, even for normalized accessors.
        let gltf::mesh::Bounds { min, max } = primitive.bounding_box();
        let scale = match (positions.normalized(), attributes[0].1.component_type) {
            (true, stored @ 0x1400..=0x1403) => {
                [127.0, 255.0, 32767.0, 65535.0][stored as usize - 0x1400]
            }
            _ => 1.0,
        };
        let get_corner = |bits: usize| {
            Vec3::from_array([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]))
        };
        self.corners
            .extend((0..8).map(|bits| transform.transform_point3(get_corner(bits) / scale)));
        let mode = primitive.mode().as_gl_enum();
        self.primitives.push(Primitive { mode, attributes, indices, vertex_count, transform });
        Ok(())
    }

    fn load_indices(&mut self, accessor: &Accessor<'_>, vertex_count: usize) -> Result<Stream> {
        let (stream, size) = (self.load_accessor(accessor)?, accessor.size());
        let is_index_format = matches!(stream.component_type, 0x1401 | 0x1403 | 0x1405)
            && (stream.components, stream.stride, stream.offset % size) == (1, size, 0);
        let bytes = &self.buffers[stream.buffer][stream.offset..][..size * stream.count];
        if !is_index_format
            || bytes.chunks(size).any(|index| read_little_endian(index) >= vertex_count)
        {
            return Err(format!("accessor {} contains no valid indices", accessor.index()).into());
        }
        Ok(stream)
    }

    /// Resolves `accessor` to a range of a file buffer. Sparse data, which GL cannot read, is
    /// expanded into a new buffer.
    fn load_accessor(&mut self, accessor: &Accessor<'_>) -> Result<Stream> {
        let (size, count) = (accessor.size(), accessor.count());
        let create_bounds_error =
            || format!("accessor {} is empty or out of bounds", accessor.index());
        let stride = accessor.view().and_then(|view| view.stride()).unwrap_or(size).max(size);
        let len = count.checked_sub(1).and_then(|last| last.checked_mul(stride)?.checked_add(size));
        let len = len.filter(|&len| len < 1 << 31).ok_or_else(create_bounds_error)?;
        let base = accessor
            .view()
            .map(|view| {
                resolve_range(&view, accessor.offset(), len).ok_or_else(create_bounds_error)
            })
            .transpose()?;
        let (buffer, offset) = match (base, accessor.sparse()) {
            (Some(base), None) => base,
            (_, sparse) => {
                let get_bytes =
                    |(buffer, offset): (usize, usize), len| &self.buffers[buffer][offset..][..len];
                let mut dense =
                    base.map_or_else(|| vec![0; len], |base| get_bytes(base, len).to_vec());
                if let Some(sparse) = sparse {
                    let (indices, values) = (sparse.indices(), sparse.values());
                    let get_elements = |view, offset, size: usize| {
                        let len = size.checked_mul(sparse.count())?;
                        Some(get_bytes(resolve_range(&view, offset, len)?, len).chunks(size))
                    };
                    let indices =
                        get_elements(indices.view(), indices.offset(), indices.index_type().size())
                            .ok_or_else(create_bounds_error)?;
                    for (index, value) in indices.map(read_little_endian).zip(
                        get_elements(values.view(), values.offset(), size)
                            .ok_or_else(create_bounds_error)?,
                    ) {
                        dense.chunks_mut(stride).nth(index).ok_or_else(create_bounds_error)?
                            [..size]
                            .copy_from_slice(value);
                    }
                }
                self.buffers.push(dense);
                (self.buffers.len() - 1, 0)
            }
        };
        let (component_type, is_normalized) =
            (accessor.data_type().as_gl_enum(), accessor.normalized());
        let components = accessor.dimensions().multiplicity();
        Ok(Stream { buffer, offset, stride, count, component_type, components, is_normalized })
    }

    /// Returns a view matrix (from the front, slightly right and above) and a projection matrix
    /// that fits all bounding boxes.
    pub(crate) fn compute_camera_matrices(&self) -> (Mat4, Mat4) {
        let view = Mat4::from_rotation_x(0.35) * Mat4::from_rotation_y(-0.5);
        let corners = self.corners.iter().map(|&corner| view.transform_point3(corner));
        let (min, max) = corners
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), corner| (min.min(corner), max.max(corner)));
        let size = max - min;
        let scale = 1.8 / Vec3::new(size.x.max(size.y), size.x.max(size.y), -size.max_element());
        (view, Mat4::from_scale(scale) * Mat4::from_translation(-(min + max) / 2.0))
    }
}

/// Returns the buffer index and buffer offset of the `len` bytes at `offset` in `view`, or `None`
/// if they exceed the view or its buffer.
fn resolve_range(view: &View<'_>, offset: usize, len: usize) -> Option<(usize, usize)> {
    let is_inside = offset.checked_add(len)? <= view.length()
        && view.offset().checked_add(view.length())? <= view.buffer().length();
    is_inside.then(|| (view.buffer().index(), view.offset() + offset))
}

fn read_little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// Runs the gltf crate's validation, ignoring errors about valid or unused features.
fn validate_document(document: Document) -> Result<Document> {
    let mut root = document.into_json();
    let is_ignorable = |name: &str| {
        ["quantization", "texture", "materials", "lights"].iter().any(|word| name.contains(word))
    };
    if let Some(name) = root.extensions_required.drain(..).find(|name| !is_ignorable(name)) {
        return Err(format!(
            "required extension {name} is not supported; export the file without it"
        )
        .into());
    }
    (root.animations, root.textures, root.images, root.materials) = Default::default();
    for mesh in &mut root.meshes {
        mesh.primitives.retain(|primitive| {
            primitive.attributes.contains_key(&Checked::Valid(Semantic::Positions))
        });
        for primitive in &mut mesh.primitives {
            primitive.material = None;
            primitive.attributes.retain(|name, _| *name != Checked::Invalid);
            // The gltf crate's validation indexes the accessors before it checks the bounds.
            if primitive
                .attributes
                .values()
                .any(|accessor| accessor.value() >= root.accessors.len())
            {
                return Err("a primitive references an accessor that does not exist".into());
            }
        }
    }
    let mut first_error = None;
    root.validate(&root, gltf::json::Path::new, &mut |path, error| {
        // An accessor without a view is all zeros.
        if !(error == ValidationError::Missing && path().as_str().ends_with(".bufferView")) {
            first_error.get_or_insert(format!("{}: {error}", path()));
        }
    });
    first_error.map_or(Ok(Document::from_json_without_validation(root)), |first_error| {
        Err(first_error.into())
    })
}
