//! The lowering that the client and server back ends have in common.

mod assignment;
mod async_context;
mod backend;
mod call;
mod class;
mod clean_nodes;
mod component;
mod const_tags;
mod declaration;
mod destructure;
mod instance;
mod namespace;
mod program;
mod styling;
mod template_literal;
mod whitespace;

pub(crate) use assignment::{
    Proxying, build_assignment_value, build_signal_write, build_update_delta, lower_assignment, lower_for_await,
    lower_private_assignment, lower_unconditional_private_write,
};
pub(crate) use async_context::{build_async_arrow, build_async_thunk, build_await, build_saved_await};
pub(crate) use backend::{Backend, SharedState};
pub(crate) use call::{build_value_without_receiver, get_inspect_args};
pub(crate) use class::{
    AccessorKeys, assign_state_field, build_accessor_keys, build_accessors, lower_class, lower_private_signal,
};
pub(crate) use clean_nodes::{CleanedNodes, FragmentContext, has_only_optional_render_tags};
pub(crate) use component::{PropsBuilder, SlotContent, SlotsBuilder, build_snippet_validation, group_by_key};
pub(crate) use declaration::{build_derived_thunk, lower_declarators};
pub(crate) use destructure::{DestructuredAssignment, build_fallback, extract_paths, extract_paths_in_order};
pub(crate) use instance::{AsyncDeclarations, StepBuilders, lower_instance_body};
pub(crate) use namespace::{determine_namespace_for_children, infer_namespace};
pub(crate) use program::{
    build_css_declaration, build_filename_assignment, build_named_props_array, is_ignored_reactive_statement,
};
pub(crate) use styling::{StyleDirectivesBuilder, needs_clsx};
pub(crate) use template_literal::TemplateLiteralBuilder;

/// A growable list of nodes. Most lists fit the inline capacity and need no heap allocation.
pub(crate) type NodeList<'a> = smallvec::SmallVec<sv_syntax::js::Js<'a>, 4>;
