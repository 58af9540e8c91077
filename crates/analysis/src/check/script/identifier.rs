//! Validates each identifier reference, and records it as a dependency of the enclosing template expression.
//!
//! Upstream: `phases/2-analyze/visitors/Identifier.js`.

use sv_base::{Error, Feature, Result, Span, errors, warnings};
use sv_syntax::ast::{ElementKind, Node};
use sv_syntax::js::*;

use crate::check::{AstType, Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    #[inline(never)]
    pub(super) fn visit_identifier(&mut self, node: Js<'a>) -> Result {
        self.mark_subtree_dynamic();
        let Some(id) = node.get_binding_id() else { return self.validate_global_reference(node) };
        let binding = &self.analysis.scopes[id];
        if binding.kind != BindingKind::Normal && self.is_state_referenced_locally(node, binding) {
            self.report_state_referenced_locally(node);
        } else if self.reactive_assignments.is_some() && binding.scope == Scopes::MODULE && binding.is_reassigned {
            self.report_warning(warnings::reactive_declaration_module_script_dependency(node.span, binding.name));
        }
        if let Some(expression) = self.state.expression {
            let has_state = self.ast_type == AstType::Template
                && (self.analysis.get_expression_metadata(expression).has_state || self.can_value_change(node, id));
            let metadata = &mut self.analysis.expressions[expression.index()];
            metadata.add_dependency(id);
            metadata.has_state = has_state;
        }
        if self.options.experimental_async && self.ast_type == AstType::Template {
            ensure!(
                !self.is_inaccessible_from_snippet(&self.analysis.scopes[id]),
                errors::const_tag_invalid_reference(node.span, node.get_text())
            );
        }
        Ok(())
    }

    /// Whether the value of `node`, a reference to the binding `id`, can change at run time.
    fn can_value_change(&self, node: Js<'a>, id: BindingId) -> bool {
        let binding = &self.analysis.scopes[id];
        binding.kind != BindingKind::Static
            && (binding.is_prop_or_rest_prop() || !binding.is_function())
            && self.analysis.evaluate_expression(node).constant.is_none()
    }

    fn validate_global_reference(&self, node: Js<'a>) -> Result {
        if node.get_text() == "arguments" {
            let mut functions = self.path.iter().filter_map(|ancestor| ancestor.as_function());
            let has_arguments = functions.any(|function| function.kind != FunctionKind::Arrow);
            ensure!(has_arguments, errors::invalid_arguments_usage(node.span));
        }
        match Rune::from_name(node.get_text()) {
            Some(rune) if self.analysis.runes => self.validate_rune_reference(node, rune),
            _ => Ok(()),
        }
    }

    /// Checks that the member chain that starts at the identifier `node` names a rune and is called.
    fn validate_rune_reference(&self, mut node: Js<'a>, mut rune: Rune) -> Result {
        let mut ancestors = self.path.iter().rev().copied().peekable();
        while let Some(member @ &JsNode { kind: JsNodeKind::Member { property, computed, .. }, .. }) =
            ancestors.next_if(|parent| parent.is_member())
        {
            ensure!(!computed, errors::rune_invalid_computed_property(member.span, rune.as_str()));
            rune = match rune.get_member_rune(property.get_text()) {
                Some(member_rune) if member_rune.is_available(self.analysis.features) => member_rune,
                _ => {
                    let span = ancestors.peek().map_or(member.span, |parent| parent.span);
                    return Err(create_unknown_rune_error(span, rune, property.get_text()));
                }
            };
            node = member;
        }
        let allows_argument = !self.analysis.features.contains(Feature::RUNE_ARGUMENT_REJECTED);
        let callee = ancestors.next().and_then(JsNode::get_callee);
        let is_called = callee.is_some_and(|callee| callee.is_same_node(node) || allows_argument);
        ensure!(is_called, errors::rune_missing_parentheses(node.span, rune.as_str()));
        Ok(())
    }

    /// Whether `node` reads a reactive `binding` outside any closure, and therefore captures only its initial value.
    fn is_state_referenced_locally(&self, node: Js<'a>, binding: &Binding<'a>) -> bool {
        if !self.analysis.runes && !self.is_checked_in_legacy_mode(binding) {
            return false;
        }
        let binding_depth = self.analysis.scopes.get_function_depth(binding);
        let reference_depth = self.state.function_depth;
        let in_declaration_tag = self.state.declaration_tag_depth == Some(reference_depth)
            && binding_depth <= reference_depth
            && self.analysis.features.contains(Feature::DECLARATION_TAG_WARNS_FOR_OUTER_SCOPES);
        if !(binding_depth == reference_depth || in_declaration_tag) || node.is_same_node(binding.node) {
            return false;
        }
        let can_change = match binding.kind {
            BindingKind::State => binding.is_reassigned || self.has_unproxied_initial_value(binding),
            BindingKind::RawState | BindingKind::Derived | BindingKind::Prop | BindingKind::RestProp => true,
            BindingKind::BindableProp => self.analysis.features.contains(Feature::BINDABLE_PROP_REFERENCED_LOCALLY),
            BindingKind::EachItem => in_declaration_tag && !self.is_identity_keyed_each_binding(binding),
            BindingKind::Template => in_declaration_tag && matches!(binding.initial, Initializer::EachIndex(_)),
            BindingKind::SnippetParameter => in_declaration_tag,
            _ => false,
        };
        can_change && !self.is_write_target(node)
    }

    /// Whether `state_referenced_locally` applies to `binding` in a component without runes.
    fn is_checked_in_legacy_mode(&self, binding: &Binding<'a>) -> bool {
        self.state.declaration_tag_depth.is_some()
            && self.analysis.features.contains(Feature::DECLARATION_TAG_WARNS_WITHOUT_RUNES)
            && matches!(binding.kind, BindingKind::EachItem | BindingKind::Template | BindingKind::SnippetParameter)
    }

    /// Whether the argument of the `$state(...)` call that initializes `binding` needs no proxy.
    fn has_unproxied_initial_value(&self, binding: &Binding<'a>) -> bool {
        let Some([value]) = binding.get_initial_value().map(JsNode::get_arguments) else { return false };
        let scopes = &self.analysis.scopes;
        // Svelte resolves `value` in the scope of the reference, not in the scope of the declaration.
        let value_binding = value.get_identifier_name().and_then(|name| scopes.lookup_name(self.state.scope, name));
        !self.analysis.should_proxy_with_binding(value, value_binding)
    }

    /// Whether the identifier `node` is the target of an update or an assignment, alone or in a pattern.
    fn is_write_target(&self, node: Js<'a>) -> bool {
        if self.get_ancestor(1).is_some_and(|parent| matches!(parent.kind, JsNodeKind::Update { .. })) {
            return true;
        }
        let includes_patterns = self.analysis.features.contains(Feature::DESTRUCTURING_TARGET_IS_NOT_READ);
        self.path.iter().any(|ancestor| {
            let JsNodeKind::Assignment { left, .. } = ancestor.kind else { return false };
            left.is_same_node(node)
                || includes_patterns && left.extract_identifiers().iter().any(|target| target.is_same_node(node))
        })
    }

    /// Whether `binding` is the `item` of an enclosing `{#each items as item (item)}`.
    fn is_identity_keyed_each_binding(&self, binding: &Binding<'a>) -> bool {
        self.ancestor_path.iter_ancestors().any(|ancestor| {
            let Node::EachBlock(block) = ancestor else { return false };
            block.context.is_some_and(|context| context.is_same_node(binding.node))
                && block.key.and_then(JsNode::get_identifier_name) == Some(binding.name)
        })
    }

    fn report_state_referenced_locally(&mut self, node: Js<'a>) {
        let ancestors_in_function = self.path.iter().rev().take_while(|ancestor| ancestor.as_function().is_none());
        let mut initializers = ancestors_in_function.filter_map(|ancestor| ancestor.as_declarator()?.1);
        let in_initializer = initializers.any(|init| init.span.contains(node.span));
        let wrapper = if in_initializer { "`$derived(...)`" } else { "function" };
        self.report_warning(warnings::state_referenced_locally(node.span, node.get_text(), wrapper));
    }

    /// Whether the current node is in a snippet of a component or a boundary whose children declare `binding`.
    /// Such a snippet is passed as a prop, so it is emitted outside the scope of the children.
    fn is_inaccessible_from_snippet(&self, binding: &Binding<'a>) -> bool {
        if binding.declarator.is_none() {
            return false;
        }
        let mut snippet_name = None;
        for ancestor in self.ancestor_path.iter_ancestors() {
            match (ancestor, snippet_name) {
                (Node::SnippetBlock(block), _) => snippet_name = Some(block.name),
                (Node::Element(element), Some(name))
                    if element.is_component()
                        || element.kind == ElementKind::SvelteBoundary && matches!(name, "failed" | "pending") =>
                {
                    return self.analysis.get_fragment_metadata(element.fragment).scope == binding.scope;
                }
                _ => {}
            }
        }
        false
    }
}

fn create_unknown_rune_error(span: Span, object: Rune, property: &str) -> Error {
    let name = format!("{}.{property}", object.as_str());
    match name.as_str() {
        "$effect.active" => errors::rune_renamed(span, &name, Rune::EffectTracking.as_str()),
        "$state.frozen" => errors::rune_renamed(span, &name, Rune::StateRaw.as_str()),
        "$state.is" => errors::rune_removed(span, &name),
        _ => errors::rune_invalid_name(span, &name),
    }
}
