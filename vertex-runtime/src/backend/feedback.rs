use super::Backend;

/// The queries that `Layout::check_feedback` requires. A method returns `None` if the bindings do
/// not have its function.
///
/// # Safety
///
/// The methods have the contract of [`Backend`]'s, and the context supports transform feedback.
#[allow(clippy::missing_safety_doc, reason = "the trait documents it")]
pub trait FeedbackBackend: Backend {
    /// `glGetProgramiv`, for one value.
    unsafe fn get_program_integer(&self, program: Self::Program, parameter: u32) -> Option<i32>;

    /// `glGetTransformFeedbackVarying`: the name, the type and the array length of an output.
    unsafe fn get_feedback_output(
        &self,
        program: Self::Program,
        index: u32,
    ) -> Option<(alloc::string::String, u32, i32)>;

    /// `glGetProgramResourceiv`, for one property of the resource at `index` in `interface`.
    unsafe fn get_resource_property(
        &self,
        program: Self::Program,
        interface: u32,
        index: u32,
        property: u32,
    ) -> Option<i32>;
}
