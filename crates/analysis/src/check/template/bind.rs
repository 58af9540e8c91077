//! Validates `bind:` directives, and assigns each `bind:group` to a binding group.
//!
//! Upstream: `phases/2-analyze/visitors/BindDirective.js`.

use rustc_hash::FxHashMap;
use sv_base::bindings::{self, BindingProperty};
use sv_base::{Feature, Features, Result, Span, errors, find_closest_match, html, warnings};
use sv_syntax::ast::*;
use sv_syntax::js::{BindingId, Js, JsNodeKind};

use crate::check::script::WriteKind;
use crate::check::{Checker, VisitorState, ensure};
use crate::*;

/// Two `bind:group` directives share a group if their targets have equal keys.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::check) struct BindingGroupKey {
    keypath: String,
    /// The binding of each identifier in the target. `None` for a global.
    bindings: Vec<Option<BindingId>>,
}

/// The generated variable name of each binding group.
pub(in crate::check) type BindingGroups<'a> = FxHashMap<BindingGroupKey, &'a str>;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_bind_directive(
        &mut self,
        element: &Element<'a>,
        directive: &Attribute<'a>,
        target: Expression<'a>,
    ) -> Result {
        let Attribute { span, name, .. } = *directive;
        if has_dom_bindings(element) {
            if name != "this" {
                self.validate_dom_binding(element, span, name)?;
            } else if !self.analysis.features.contains(Feature::CUSTOM_RENDERER_BIND_THIS) {
                self.require_dom_renderer(span, "bind:this")?;
            }
        }
        if let JsNodeKind::Sequence(accessors) = target.node.kind {
            return self.visit_function_binding(directive, target, accessors);
        }
        self.validate_assignment(span, target.node, WriteKind::BindDirective)?;
        let root = target.node.get_root_identifier().ok_or_else(|| errors::bind_invalid_expression(span, name))?;
        let binding = self.analysis.scopes.get_binding(root);
        if root.is_same_node(target.node) && name != "this" {
            ensure!(binding.is_some_and(is_bindable), errors::bind_invalid_value(target.node.span, root.get_text()));
        }
        let rest_identifier = binding.filter(|binding| binding.is_inside_rest).map(|binding| binding.node);
        if name == "group" {
            let binding = binding.ok_or_else(|| errors::bind_invalid_value(target.node.span, root.get_text()))?;
            ensure!(
                binding.kind != BindingKind::SnippetParameter,
                errors::bind_group_invalid_snippet_parameter(span, binding.name)
            );
            self.assign_binding_group(target);
        }
        if let Some(identifier) = rest_identifier {
            self.report_warning(warnings::bind_invalid_each_rest(identifier.span, identifier.get_text()));
        }
        self.visit_sync_expression(directive, target)
    }

    fn validate_dom_binding(&mut self, element: &Element<'a>, span: Span, name: &str) -> Result {
        self.require_dom_renderer(span, "bind:")?;
        let features = self.analysis.features;
        validate_binding_name(element, span, name, features)?;
        validate_binding_element(element, span, name, features)?;
        if name == "group"
            && features.contains(Feature::BIND_GROUP_CHECKBOX_DEPRECATED)
            && has_input_type(element, "checkbox", features)
        {
            self.report_warning(warnings::bind_group_checkbox_deprecated(span));
        }
        Ok(())
    }

    /// Visits `bind:name={get, set}`. `accessors` are the expressions of the sequence `target`.
    fn visit_function_binding(
        &mut self,
        directive: &Attribute<'a>,
        target: Expression<'a>,
        accessors: &[Js<'a>],
    ) -> Result {
        ensure!(directive.name != "group", errors::bind_group_invalid_expression(directive.span));
        let is_parenthesized =
            (directive.name_span.end..target.node.span.start).any(|offset| self.is_opening_parenthesis(offset));
        ensure!(!is_parenthesized, errors::bind_invalid_parens(directive.span, directive.name));
        ensure!(accessors.len() == 2, errors::bind_invalid_expression(directive.span, directive.name));
        self.with_state(VisitorState { expression: Some(target.id), ..self.state }, |checker| {
            for &accessor in accessors {
                // Visiting the body of an arrow function directly makes its references dependencies of `target`.
                checker.visit_js(accessor.as_arrow_function().map_or(accessor, |arrow| arrow.body))?;
            }
            Ok(())
        })?;
        self.validate_no_await(directive, target)
    }

    /// Whether the source has a `(` outside a comment at `offset`.
    fn is_opening_parenthesis(&self, offset: u32) -> bool {
        self.analysis.source.as_bytes()[offset as usize] == b'('
            && !self.comments.iter().any(|comment| comment.span.contains(Span::with_length(offset, 1)))
    }

    fn assign_binding_group(&mut self, target: Expression<'a>) {
        let mut keypath = String::new();
        write_keypath(target.node, &mut keypath);
        let mut identifiers = Vec::new();
        target.node.for_each_identifier(&mut |identifier| identifiers.push(identifier));
        let bindings = identifiers.iter().map(|identifier| identifier.get_binding_id()).collect();
        let parent_each_blocks = self.mark_group_each_blocks(identifiers);
        let group_name = *self.binding_groups.entry(BindingGroupKey { keypath, bindings }).or_insert_with(|| {
            let name = self.analysis.generate_name("binding_group");
            self.analysis.binding_groups.push(name);
            name
        });
        self.analysis.group_bindings.insert(target.id, GroupBinding { group_name, parent_each_blocks });
    }

    /// Marks and returns the enclosing `{#each}` blocks that `identifiers` depend on transitively, innermost first.
    fn mark_group_each_blocks(&mut self, mut identifiers: Vec<Js<'a>>) -> Vec<&'a EachBlock<'a>> {
        let mut each_blocks = Vec::new();
        for ancestor in self.ancestor_path.iter_ancestors() {
            let Node::EachBlock(block) = ancestor else { continue };
            let scope = self.analysis.get_fragment_metadata(block.body).scope;
            let previous_count = identifiers.len();
            identifiers
                .retain(|identifier| self.analysis.scopes.find_declaration(scope, identifier.get_text()).is_none());
            if identifiers.len() < previous_count {
                self.analysis.each_blocks.entry(block.body.id).or_default().contains_group_binding = true;
                each_blocks.push(block);
                block.expression.node.for_each_identifier(&mut |identifier| identifiers.push(identifier));
            }
        }
        each_blocks
    }
}

fn has_dom_bindings(element: &Element) -> bool {
    element.is_dom_element()
        || matches!(element.kind, ElementKind::SvelteWindow | ElementKind::SvelteDocument | ElementKind::SvelteBody)
}

fn is_bindable(binding: &Binding) -> bool {
    binding.is_state()
        || binding.is_prop()
        || binding.is_updated()
        || matches!(binding.kind, BindingKind::EachItem | BindingKind::StoreSub)
}

/// Appends the names and literals of `node`, without its operators, to `keypath`.
fn write_keypath(node: Js, keypath: &mut String) {
    match node.kind {
        JsNodeKind::Member { object, property, computed: true, .. }
            if property.is_identifier() || property.is_literal() =>
        {
            write_keypath(object, keypath);
            keypath.push('[');
            write_keypath(property, keypath);
        }
        JsNodeKind::String(text) => keypath.extend(["\"", text, "\"."]),
        JsNodeKind::This => keypath.push_str("this."),
        JsNodeKind::Identifier(_) => keypath.extend([node.get_text(), "."]),
        _ if let Some(text) = node.to_literal_string() => keypath.extend([&text, "."]),
        _ => node.for_each_child(|child| write_keypath(child, keypath)),
    }
}

/// Checks that the binding `name` exists in the release with `features` and applies to `element`.
fn validate_binding_name(element: &Element, span: Span, name: &str, features: Features) -> Result {
    let get_property =
        |name: &str| bindings::get_binding_property(name).filter(|property| features.contains(property.releases));
    let is_included = |property: &BindingProperty| {
        property.valid_elements.is_empty() || property.valid_elements.contains(&element.name)
    };
    let is_excluded = |property: &BindingProperty| property.invalid_elements.contains(&element.name);
    let Some(property) = get_property(name) else {
        let closest_name = find_closest_match(name, bindings::BINDING_NAMES);
        let suggestion = closest_name.filter(|candidate| get_property(candidate).is_some_and(is_included));
        return Err(errors::bind_invalid_name(span, name, suggestion, None));
    };
    if !is_included(property) {
        let valid_elements = format!("`<{}>`", property.valid_elements.join(">` or `<"));
        return Err(errors::bind_invalid_target(span, name, &valid_elements, None));
    }
    if is_excluded(property) {
        let is_valid =
            |candidate: &&str| get_property(candidate).is_some_and(|other| is_included(other) && !is_excluded(other));
        let valid_names: Vec<_> = bindings::BINDING_NAMES.iter().copied().filter(is_valid).collect();
        return Err(errors::bind_invalid_name(span, name, None, Some(&valid_names.join(", "))));
    }
    Ok(())
}

/// Checks that `element` has the attributes and the namespace that the binding `name` requires.
fn validate_binding_element(element: &Element, span: Span, name: &str, features: Features) -> Result {
    if element.name == "input" {
        validate_input_type(element, span, name, features)?;
    }
    if element.name == "select"
        && let Some(multiple) = element.find_attribute("multiple")
    {
        ensure!(!has_dynamic_value(multiple), errors::attribute_invalid_multiple(multiple.span));
    }
    if name == "offsetWidth" && html::is_svg(element.name) {
        return Err(errors::bind_invalid_target(span, name, "an HTML element", Some("clientWidth")));
    }
    if html::is_content_editable_binding(name) {
        let Some(attribute) = element.find_attribute("contenteditable") else {
            return Err(errors::attribute_contenteditable_missing(span, name));
        };
        ensure!(!has_dynamic_value(attribute), errors::attribute_contenteditable_dynamic(attribute.span));
    }
    Ok(())
}

fn has_dynamic_value(attribute: &Attribute) -> bool {
    attribute.as_plain_value().is_some_and(|value| !value.is_static())
}

fn validate_input_type(input: &Element, span: Span, name: &str, features: Features) -> Result {
    if let Some(attribute) = get_type_attribute(input, features)
        && let Some(value) = attribute.as_plain_value()
        && value.as_text().is_none()
    {
        ensure!(name == "value" && !value.is_true(), errors::attribute_invalid_type(attribute.span));
    }
    match name {
        "checked" if !has_input_type(input, "checkbox", features) => {
            let alternative = has_input_type(input, "radio", features).then_some("group");
            Err(errors::bind_invalid_target(span, name, "`<input type=\"checkbox\">`", alternative))
        }
        "files" if !has_input_type(input, "file", features) => {
            Err(errors::bind_invalid_target(span, name, "`<input type=\"file\">`", None))
        }
        _ => Ok(()),
    }
}

fn get_type_attribute<'a>(input: &Element<'a>, features: Features) -> Option<&'a Attribute<'a>> {
    input
        .attributes
        .iter()
        .find(|attribute| attribute.as_plain_value().is_some() && is_keyword(attribute.name, "type", features))
}

/// Whether the `type` attribute of `input` is the static text `expected_type`.
fn has_input_type(input: &Element, expected_type: &str, features: Features) -> bool {
    let input_type = get_type_attribute(input, features).and_then(|attribute| attribute.as_plain_value()?.as_text());
    input_type.is_some_and(|input_type| is_keyword(input_type, expected_type, features))
}

fn is_keyword(text: &str, keyword: &str, features: Features) -> bool {
    if features.contains(Feature::BIND_INPUT_TYPE_IGNORES_CASE) {
        text.eq_ignore_ascii_case(keyword)
    } else {
        text == keyword
    }
}
