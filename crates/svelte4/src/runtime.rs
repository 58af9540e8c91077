//! The `@helper` and `#local` names that `js!` and `statements!` accept, and shared node constructors.
//!
//! Upstream (Svelte 4): `compile/utils/replace_object.js`.

use oxc_syntax::identifier::is_identifier_name;
use sv_emit::Builder;
use sv_syntax::js::{Js, JsNodeKind, Part, Quote, Shape, Slot};

/// Defines an enum with one variant for each name, and `NAMES`, which its discriminants index.
macro_rules! define_names {
    ($(#[$doc:meta])* $type_name:ident: $($name:ident)*) => {
        $(#[$doc])*
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        pub enum $type_name {
            $($name),*
        }

        impl $type_name {
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];
        }
    };
}

define_names! {
    /// An export of `svelte/internal`, or with the prefix `_` a global. The suffix `_` escapes a Rust keyword.
    Helper:
    _Boolean _Error _Map _Object _cancelAnimationFrame _clearTimeout _console _customElements _document _isNaN
    _navigator _scrollTo _setTimeout _window

    HtmlTag ResizeObserverSingleton SvelteComponent action_destroyer add_attribute add_classes add_flush_callback
    add_iframe_resize_listener add_location add_render_callback add_styles add_transform append append_styles assign
    attr bind binding_callbacks bubble check_outros children claim_comment claim_component claim_element claim_html_tag
    claim_space claim_svg_element claim_text comment component_subscribe compute_rest_props compute_slots
    construct_svelte_component create_animation create_bidirectional_transition create_component create_custom_element
    create_in_transition create_out_transition create_slot create_ssr_component debug destroy_block destroy_component
    destroy_each detach dispatch_dev each element element_is empty ensure_array_like escape escape_attribute_value
    escape_object exclude_internal_props fix_and_destroy_block fix_and_outro_and_destroy_block fix_position flush
    get_all_dirty_from_scope get_binding_group_value get_slot_changes get_spread_object get_spread_update
    get_svelte_dataset group_outros handle_promise head_selector init init_binding_group init_binding_group_dynamic
    insert is_function is_promise is_void listen loop_guard merge_ssr_styles missing_component mount_component noop
    not_equal null_to_empty object_without_properties once outro_and_destroy_block prevent_default prop_dev raf
    resize_observer_border_box resize_observer_content_box resize_observer_device_pixel_content_box run_all
    safe_not_equal select_multiple_value select_option select_options select_value self_ set_attributes
    set_custom_element_data set_data set_data_contenteditable set_data_maybe_contenteditable set_dynamic_element_data
    set_input_type set_input_value set_store_value set_style set_svg_attributes space spread src_url_equal
    srcset_url_equal stop_immediate_propagation stop_propagation stringify_spread subscribe svg_element text
    time_ranges_to_array to_number toggle_class transition_in transition_out trusted update_await_block_branch
    update_keyed_each update_slot_base validate_component validate_dynamic_element validate_each_keys
    validate_slots validate_store validate_void_dynamic_element xlink_attr
}

define_names! {
    /// A generated variable, which is renamed to `name$1` if its scope references another variable of that name.
    Local:
    anchor css ctx current dirty dispose i local measurement mounted new_ctx nodes old_length previous_head slots
    tag target value

    animate claim create destroy fix hydrate intro measure mount outro restore_measurements update
}

/// Makes `statements` the scope of `locals`.
pub fn declare_locals<'a>(b: Builder<'a>, locals: &[Local], statements: Js<'a>) -> Js<'a> {
    const STATEMENTS: &[Part] = &[Part::Hole { slot: Slot::Statements, comma: false, leads: false }];
    let declares = locals.iter().map(|&variable| 1 << variable as u8).sum();
    b.quote(b.arena.alloc(Quote { parts: STATEMENTS, shape: Shape::Statements, declares }), &[statements])
}

/// Builds a property key: an identifier if `name` is a valid one, and otherwise a string literal.
pub fn build_key<'a>(b: Builder<'a>, name: &'a str) -> Js<'a> {
    if is_identifier_name(name) { b.identifier_name(name) } else { b.string(name) }
}

pub fn build_property<'a>(b: Builder<'a>, name: &'a str, value: Js<'a>) -> Js<'a> {
    b.keyed_property(build_key(b, name), value)
}

/// Replaces the `a` of the member chain `a.b[c]` with `root`.
pub fn replace_root_object<'a>(b: Builder<'a>, member: Js<'a>, root: Js<'a>) -> Js<'a> {
    let JsNodeKind::Member { object, property, computed, optional } = member.kind else { return root };
    b.replace_node(
        member,
        JsNodeKind::Member { object: replace_root_object(b, object, root), property, computed, optional },
    )
}
