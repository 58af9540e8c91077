//! Scopes, validation and the metadata that the back ends read.

mod a11y;
mod analyze;
mod binder;
mod binding;
mod check;
mod classes;
pub mod css;
mod cycle;
mod elements;
mod evaluate;
mod ignores;
mod legacy;
mod metadata;
mod names;
mod reactive;
mod rune;
mod schedule;
mod scopes;
mod structure;
mod symbols;

pub use a11y::check_svelte4_element;
pub use analyze::{
    ResolvedFile, analyze_component, analyze_module, resolve_component, resolve_module, resolve_plain_module,
};
pub use binder::{IdentifierReference, Svelte4Scopes};
pub use binding::*;
pub use classes::*;
pub use cycle::{find_cycle, sort_topologically};
pub use elements::{get_synthetic_option_value, is_customizable_select_element, is_inspect_tag};
pub use evaluate::{Constant, Evaluation};
pub use ignores::get_leading_comment_spans;
pub use metadata::*;
pub use names::NameGenerator;
pub use rune::Rune;
pub use scopes::{Scope, Scopes};
pub use structure::{AncestorPath, ElementMetadata, TemplateStructure};
