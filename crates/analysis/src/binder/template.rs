//! Creates the scopes, bindings and references of template nodes.
//!
//! Upstream: `phases/scope.js`.

use sv_base::{Feature, Result, Span, errors};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNode, JsNodeKind, ScopeId};

use super::{Assignment, Binder, RENDERED};
use crate::scopes::ScopeKind;
use crate::*;

impl<'a> Binder<'a, '_> {
    pub(super) fn visit_fragment(&mut self, fragment: Fragment<'a>) -> Result {
        self.with_child_scope(ScopeKind::Function, |binder| binder.visit_fragment_nodes(fragment))
    }

    fn visit_element_fragment(&mut self, fragment: Fragment<'a>) -> Result {
        // An empty fragment declares nothing, so it needs no scope.
        if fragment.nodes.is_empty() {
            return self.visit_fragment_nodes(fragment);
        }
        let scope_kind = if fragment.has_declarations() { ScopeKind::Function } else { ScopeKind::Block };
        self.with_child_scope(scope_kind, |binder| binder.visit_fragment_nodes(fragment))
    }

    /// Visits `fragment` in the current scope.
    fn visit_fragment_nodes(&mut self, fragment: Fragment<'a>) -> Result {
        self.analysis.fragments[fragment.id.index()].scope = self.scope;
        fragment.nodes.iter().try_for_each(|&node| self.visit_node(node))
    }

    fn visit_node(&mut self, node: Node<'a>) -> Result {
        match node {
            Node::Text(_) | Node::Comment(_) => Ok(()),
            Node::Element(element) if element.is_component() => self.visit_component(element),
            Node::Element(element) if element.is_slottable() => {
                self.with_child_scope(ScopeKind::Function, |binder| binder.visit_element(element))
            }
            Node::Element(element) => self.visit_element(element),
            Node::ExpressionTag(tag) | Node::HtmlTag(tag) => self.visit_js(tag.expression.node),
            Node::ConstTag(tag) => self.visit_variable_declaration(tag.expression.node, BindingKind::Template),
            Node::DeclarationTag(tag) => self.visit_unrendered_in_legacy(tag.expression.node),
            Node::DebugTag(tag) => tag.identifiers.iter().try_for_each(|identifier| self.visit_js(identifier)),
            Node::RenderTag(tag) => self.visit_js(tag.call),
            Node::SnippetBlock(block) => self.visit_snippet_block(block),
            Node::IfBlock(block) => self.with_block(|binder| binder.visit_if_or_key_block(node, block.test)),
            Node::KeyBlock(block) => self.with_block(|binder| binder.visit_if_or_key_block(node, block.expression)),
            Node::EachBlock(block) => self.with_block(|binder| binder.visit_each_block(block)),
            Node::AwaitBlock(block) => self.with_block(|binder| binder.visit_await_block(block)),
        }
    }

    /// Runs `visit` with `in_block` set.
    fn with_block(&mut self, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        let was_in_block = std::mem::replace(&mut self.in_block, true);
        visit(self)?;
        self.in_block = was_in_block;
        Ok(())
    }

    /// Visits `node` without the `RENDERED_IN_LEGACY` flag.
    fn visit_unrendered_in_legacy(&mut self, node: Js<'a>) -> Result {
        self.visit_js_with_flags(node, self.flags - ReferenceFlags::RENDERED_IN_LEGACY)
    }

    fn visit_if_or_key_block(&mut self, block: Node<'a>, expression: Expression<'a>) -> Result {
        self.visit_js(expression.node)?;
        block.iter_fragments().try_for_each(|fragment| self.visit_fragment(fragment))
    }

    fn visit_each_block(&mut self, block: &'a EachBlock<'a>) -> Result {
        let was_in_each = std::mem::replace(&mut self.in_each, true);
        if !was_in_each {
            self.output.outer_each_blocks.push(block);
        }
        let scope = self.create_child_scope(ScopeKind::Function);
        let outer_store_scope = std::mem::replace(&mut self.store_scope, scope);
        self.visit_js(block.expression.node)?;
        self.store_scope = outer_store_scope;
        let is_fallback_outside = self.analysis.features.contains(Feature::EACH_FALLBACK_OUTSIDE_BLOCK_SCOPE);
        if is_fallback_outside && let Some(fallback) = block.fallback {
            self.visit_fragment(fallback)?;
        }
        self.with_scope(scope, |binder| binder.visit_each_body(block))?;
        if !is_fallback_outside && let Some(fallback) = block.fallback {
            self.with_lexical_scope(scope, |binder| binder.visit_fragment(fallback))?;
        }
        self.in_each = was_in_each;
        let index_name = self.analysis.generate_name("$$index");
        self.analysis.each_blocks.insert(block.body.id, EachBlockMetadata { index_name, ..Default::default() });
        Ok(())
    }

    fn visit_each_body(&mut self, block: &'a EachBlock<'a>) -> Result {
        if let Some(context) = block.context {
            self.declare_pattern(context, BindingKind::EachItem, DeclarationKind::Const)?;
            self.mark_rest_bindings(context);
            self.visit_js(context)?;
        }
        if let Some(index) = block.index {
            let kind = if block.is_keyed() { BindingKind::Template } else { BindingKind::Static };
            // Svelte's index identifier has no position, so neither has its error.
            self.declare_binding(index, kind, DeclarationKind::Const, Initializer::EachIndex(block))
                .map_err(|_| errors::declaration_duplicate(Span::NONE, index.get_text()))?;
        }
        if let Some(key) = block.key {
            self.visit_js(key)?;
        }
        self.visit_fragment_nodes(block.body)
    }

    fn mark_rest_bindings(&mut self, pattern: Js<'a>) {
        if let JsNodeKind::Rest(argument) = pattern.kind {
            for id in argument.extract_identifiers().into_iter().filter_map(JsNode::get_binding_id) {
                self.analysis.scopes[id].is_inside_rest = true;
            }
        } else {
            pattern.for_each_child(|child| self.mark_rest_bindings(child));
        }
    }

    fn visit_await_block(&mut self, block: &AwaitBlock<'a>) -> Result {
        self.visit_js(block.expression.node)?;
        if let Some(pending) = block.pending {
            self.visit_fragment(pending)?;
        }
        [block.then, block.catch].into_iter().flatten().try_for_each(|branch| self.visit_await_branch(branch))
    }

    /// Declares each identifier of the pattern twice: as `Template` for the body, and as `Normal` for the pattern
    /// itself.
    fn visit_await_branch(&mut self, branch: AwaitBranch<'a>) -> Result {
        self.visit_fragment(branch.body)?;
        let Some(pattern) = branch.pattern else { return Ok(()) };
        let body_scope = self.analysis.get_fragment_metadata(branch.body).scope;
        self.with_lexical_scope(body_scope, |binder| {
            binder.declare_pattern(pattern, BindingKind::Template, DeclarationKind::Const)
        })?;
        self.with_child_scope(ScopeKind::Function, |binder| {
            binder.declare_pattern(pattern, BindingKind::Normal, DeclarationKind::Const)?;
            binder.visit_js(pattern)
        })
    }

    fn visit_snippet_block(&mut self, block: &'a SnippetBlock<'a>) -> Result {
        self.declare_binding(block.id, BindingKind::Normal, DeclarationKind::Function, Initializer::Snippet(block))?;
        self.with_child_scope(ScopeKind::Function, |binder| {
            for parameter in block.parameters {
                binder.declare_pattern(parameter, BindingKind::SnippetParameter, DeclarationKind::Let)?;
            }
            for parameter in block.parameters {
                binder.visit_js(parameter)?;
            }
            binder.visit_fragment(block.body)?;
            binder.validate_no_parameter_conflict(block.body)
        })
    }

    /// Rejects a declaration in the snippet `body` that has the name of a parameter in the current scope.
    fn validate_no_parameter_conflict(&self, body: Fragment<'a>) -> Result {
        let scopes = &self.analysis.scopes;
        for (_, binding) in scopes.iter_declarations(self.analysis.get_fragment_metadata(body).scope) {
            if scopes.find_declaration(self.scope, binding.name).is_some() {
                return Err(errors::declaration_duplicate(binding.node.span, binding.name));
            }
        }
        Ok(())
    }

    fn visit_element(&mut self, element: &'a Element<'a>) -> Result {
        self.output.element_scopes[element.id.index()] = self.scope;
        for attribute in element.attributes {
            self.visit_attribute(element, attribute)?;
        }
        self.visit_element_fragment(element.fragment)?;
        if let Some(tag) = element.this {
            self.visit_js(tag.node)?;
        }
        Ok(())
    }

    fn visit_component(&mut self, element: &'a Element<'a>) -> Result {
        match element.this {
            Some(name) if element.kind == ElementKind::Component => self.add_name_reference(name.node),
            Some(expression) => self.visit_js(expression.node)?,
            None => {}
        }
        let default_slot_scope = self.create_child_scope(ScopeKind::Function);
        self.output.element_scopes[element.id.index()] = self.scope;
        self.analysis.fragments[element.fragment.id.index()].scope = default_slot_scope;
        // The `let:` directives of a component with a `slot` attribute belong to that slot, so it shares the slot's
        // scope.
        let content_scope = if element.determine_slot().is_some() { self.scope } else { default_slot_scope };
        for attribute in element.attributes {
            let scope = if attribute.is_let() { content_scope } else { self.scope };
            self.with_lexical_scope(scope, |binder| binder.visit_attribute(element, attribute))?;
        }
        for &child in element.fragment.nodes {
            let has_slot = child.as_element().and_then(Element::determine_slot).is_some();
            let scope = if has_slot { self.create_child_scope(ScopeKind::Function) } else { content_scope };
            self.with_lexical_scope(scope, |binder| binder.visit_node(child))?;
        }
        Ok(())
    }

    /// Runs `visit` in `scope`. Unlike `with_scope`, it changes neither `store_scope` nor the scope's reference range.
    fn with_lexical_scope(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        let outer_scope = std::mem::replace(&mut self.scope, scope);
        visit(self)?;
        self.scope = outer_scope;
        Ok(())
    }

    /// Adds a reference to the root identifier of `name`, the name of a component or a directive.
    fn add_name_reference(&mut self, name: Js<'a>) {
        let mut flags = self.flags | ReferenceFlags::IN_TAG_OR_DIRECTIVE_NAME;
        if !self.analysis.features.contains(Feature::NAME_REFERENCES_IN_SOURCE_ORDER) {
            flags |= ReferenceFlags::ORDERED_FIRST;
        }
        self.add_reference(name.get_root_object(), flags);
    }

    fn visit_attribute(&mut self, element: &Element<'a>, attribute: &Attribute<'a>) -> Result {
        match attribute.kind {
            AttributeKind::Plain(_)
                if !element.is_component()
                    && let Some(handler) = attribute.as_event_handler() =>
            {
                self.visit_unrendered_in_legacy(handler.node)?;
            }
            AttributeKind::Style(AttributeValue::True, shorthand) => self.add_name_reference(shorthand.node),
            AttributeKind::Plain(value) | AttributeKind::Style(value, _) => {
                for &chunk in value.get_chunks() {
                    self.visit_node(chunk)?;
                }
            }
            AttributeKind::Spread(value) | AttributeKind::Attach(value) | AttributeKind::Class(value) => {
                self.visit_js(value.node)?;
            }
            AttributeKind::On(Some(handler)) => self.visit_unrendered_in_legacy(handler.node)?,
            AttributeKind::On(None) => {}
            AttributeKind::Bind(target) => self.visit_bind_directive(attribute.name, target.node)?,
            AttributeKind::Let(directive) => self.visit_let_directive(directive.pattern)?,
            AttributeKind::Use(call) | AttributeKind::Animate(call) | AttributeKind::Transition(call, _) => {
                self.add_name_reference(call.callee);
                if let Some(argument) = call.argument {
                    self.visit_js(argument.node)?;
                }
            }
        }
        Ok(())
    }

    fn visit_let_directive(&mut self, pattern: Js<'a>) -> Result {
        self.declare_pattern(pattern, BindingKind::Template, DeclarationKind::Const)?;
        let flags = self.flags | ReferenceFlags::IN_TAG_OR_DIRECTIVE_NAME | ReferenceFlags::ORDERED_FIRST;
        for identifier in pattern.extract_identifiers() {
            self.add_reference(identifier, flags);
        }
        Ok(())
    }

    fn visit_bind_directive(&mut self, name: &str, target: Js<'a>) -> Result {
        self.writes.push(Assignment { target, value: target });
        if name != "this" {
            return self.visit_js(target);
        }
        // Outside a block the element is never replaced, so `target` is assigned once and need not be reactive.
        let mut flags = self.flags - RENDERED;
        flags.set(ReferenceFlags::RENDERED_IN_RUNES, self.in_block);
        self.in_bind_this = true;
        self.visit_js_with_flags(target, flags)?;
        self.in_bind_this = false;
        Ok(())
    }
}
