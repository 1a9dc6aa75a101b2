//! The GL enums that the crate uses, without their `GL_` prefix.

pub(crate) const ARRAY_BUFFER: u32 = 0x8892;
pub(crate) const ELEMENT_ARRAY_BUFFER: u32 = 0x8893;
pub(crate) const MAX_VERTEX_ATTRIBS: u32 = 0x8869;
pub(crate) const MAX_VERTEX_ATTRIB_RELATIVE_OFFSET: u32 = 0x82D9;
pub(crate) const MAX_VERTEX_ATTRIB_STRIDE: u32 = 0x82E5;
pub(crate) const CONTEXT_FLAGS: u32 = 0x821E;
pub(crate) const FORWARD_COMPATIBLE_BIT: usize = 1;
pub(crate) const CONTEXT_PROFILE_MASK: u32 = 0x9126;
pub(crate) const CORE_PROFILE_BIT: usize = 1;

pub(crate) const COPY_WRITE_BUFFER: u32 = 0x8F37;
pub(crate) const BUFFER_SIZE: u32 = 0x8764;
pub(crate) const BUFFER_USAGE: u32 = 0x8765;
pub(crate) const BUFFER_IMMUTABLE_STORAGE: u32 = 0x821F;
pub(crate) const MAX_ELEMENT_INDEX: u32 = 0x8D6B;
pub(crate) const PRIMITIVE_RESTART_FIXED_INDEX: u32 = 0x8D69;

pub(crate) const LINK_STATUS: u32 = 0x8B82;
pub(crate) const ATTACHED_SHADERS: u32 = 0x8B85;
pub(crate) const ACTIVE_ATTRIBUTES: u32 = 0x8B89;
pub(crate) const SHADER_TYPE: u32 = 0x8B4F;
pub(crate) const VERTEX_SHADER: u32 = 0x8B31;
pub(crate) const PROGRAM_INPUT: u32 = 0x92E3;
pub(crate) const ACTIVE_RESOURCES: u32 = 0x92F5;
pub(crate) const REFERENCED_BY_VERTEX_SHADER: u32 = 0x9306;
pub(crate) const LOCATION: u32 = 0x930E;
pub(crate) const LOCATION_COMPONENT: u32 = 0x934A;

pub(crate) const TRANSFORM_FEEDBACK_BUFFER_MODE: u32 = 0x8C7F;
pub(crate) const TRANSFORM_FEEDBACK_VARYINGS: u32 = 0x8C83;
pub(crate) const INTERLEAVED_ATTRIBS: i32 = 0x8C8C;
pub(crate) const TRANSFORM_FEEDBACK_BUFFER: u32 = 0x8C8E;
pub(crate) const TRANSFORM_FEEDBACK_VARYING: u32 = 0x92F4;
pub(crate) const OFFSET: u32 = 0x92FC;
pub(crate) const TRANSFORM_FEEDBACK_BUFFER_INDEX: u32 = 0x934B;
pub(crate) const TRANSFORM_FEEDBACK_BUFFER_STRIDE: u32 = 0x934C;
