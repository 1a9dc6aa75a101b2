//! The tests that run both natively and in the browser, and their helpers.

pub(crate) mod arrays;
pub(crate) mod canvas;
pub(crate) mod catalog;
pub(crate) mod draw_counts;
pub(crate) mod draw_sequences;
pub(crate) mod draw_state;
pub(crate) mod draws;
pub(crate) mod feedback;
pub(crate) mod fixture;
pub(crate) mod formats;
pub(crate) mod interface;
pub(crate) mod legacy;
pub(crate) mod limits;
pub(crate) mod outputs;
pub(crate) mod random;
pub(crate) mod sequences;
pub(crate) mod shaders;
pub(crate) mod spec;
pub(crate) mod typed;

/// Invokes `$declare!` with the test list: `modern` tests require transform feedback, `legacy`
/// tests run on contexts without it, and `all` tests run on both.
macro_rules! with_test_list {
    ($declare:ident) => {
        $declare! {
            all:
                draws::draws_every_index_type,
                draws::rejected_draw_has_no_effect,
                draws::maximum_index_requires_restart_or_wider_type,
                draws::writes_change_only_their_range,
                draws::writes_remote_types,
                draw_state::array_keeps_buffers_of_last_draw,
                draw_state::reloaded_program_requires_set_program,
                draw_state::set_program_attaches_remaining_buffers,
                draws::rejects_swapped_named_buffers,
                draw_counts::instance_count_comes_from_views,
                draw_counts::constant_buffer_ignores_base_instance,
                draws::multi_draw_stops_at_invalid_draw,
                draws::long_multi_draw_preserves_order,
                draw_state::replacing_a_pass_keeps_the_new_bindings,
                draw_state::emulated_array_ignores_host_state,
                draw_state::emulated_array_detaches_deleted_indices,
                draw_state::enables_location_zero_where_required,
                draw_sequences::random_draw_sequences_match_model;
            modern:
                draw_counts::rejects_unequal_instance_counts,
                draw_counts::draws_without_buffers,
                formats::reads_or_rejects_every_format,
                formats::reads_every_format_with_generated_glsl,
                formats::converts_known_values,
                formats::reads_random_buffers_by_location,
                formats::reads_random_buffers_with_generated_glsl,
                formats::reads_random_buffers_by_name,
                arrays::assigns_consecutive_locations_across_buffers,
                arrays::apply_resets_previous_layouts,
                arrays::restores_bindings,
                arrays::attach_replaces_buffer,
                arrays::index_buffer_persists_after_apply,
                limits::rejects_overlapping_locations,
                limits::rejects_locations_over_limit,
                limits::rejects_stride_or_relative_offset_over_limit,
                limits::rejects_invalid_buffer_offsets,
                limits::rejects_unsupported_paths,
                shaders::accepts_compatible_inputs,
                shaders::reports_all_mismatches_in_one_error,
                shaders::rejects_mismatched_double_inputs,
                shaders::checks_every_location_of_arrays_and_matrices,
                shaders::rejects_unlinked_programs,
                shaders::resolves_locations_by_name,
                shaders::binds_locations_before_linking,
                shaders::duplicate_names_match_only_by_location,
                interface::matches_each_input_to_its_field,
                interface::does_not_match_by_field_order,
                interface::rejects_size_mismatches_with_valid_help,
                interface::check_accepts_explicit_locations,
                interface::matches_arrays_of_arrays,
                interface::buffer_limit_excludes_unused_buffers,
                interface::matches_inputs_in_any_order_and_naming_convention,
                interface::explicit_locations_do_not_hide_swapped_inputs,
                interface::rejects_integer_input_with_more_components,
                outputs::accepts_matching_feedback_outputs,
                outputs::rejects_mismatched_feedback_outputs,
                typed::rejects_unequal_buffer_lengths,
                typed::accepts_array_without_per_vertex_buffer,
                typed::check_uses_resolved_locations,
                typed::uploads_remote_types_and_unnamed_arrays,
                typed::repeated_struct_requires_prefix,
                typed::index_buffer_is_per_array_state,
                typed::typed_calls_restore_bindings,
                sequences::random_call_sequences_match_model;
            legacy:
                outputs::rejects_contexts_without_feedback,
                legacy::draws_or_rejects_every_format,
                legacy::draws_femtovg_vertex_without_vao,
                legacy::typed_arrays_have_independent_state,
                legacy::rejects_features_unsupported_by_legacy_contexts;
        }
    };
}
pub(crate) use with_test_list;
