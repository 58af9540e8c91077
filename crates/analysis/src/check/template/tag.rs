//! Validates expression, `{@html}`, `{@debug}`, `{@const}` and declaration tags.
//!
//! Upstream: `phases/2-analyze/visitors/ConstTag.js`, `phases/2-analyze/visitors/DebugTag.js`,
//! `phases/2-analyze/visitors/DeclarationTag.js`, `phases/2-analyze/visitors/ExpressionTag.js`,
//! `phases/2-analyze/visitors/HtmlTag.js`.

use sv_base::{Feature, Result, errors, warnings};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNode};

use crate::check::{Checker, VisitorState, ensure};
use crate::*;

/// The array of promises that evaluates the async declaration tags of one fragment in sequence.
#[derive(Clone, Copy)]
pub(super) struct AsyncDeclarations<'a> {
    promises_name: &'a str,
    promise_count: u32,
}

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_expression_tag(&mut self, tag: &'a Tag<'a>) -> Result {
        if !is_inspect_tag(tag) || !self.analysis.features.contains(Feature::INSPECT_TAGS) {
            self.validate_text_placement(tag.span)?;
        }
        self.in_content_tag = true;
        self.visit_expression(tag.expression)?;
        self.in_content_tag = false;
        Ok(())
    }

    pub(super) fn visit_html_tag(&mut self, tag: &Tag<'a>) -> Result {
        self.require_dom_renderer(tag.span, "{@html}")?;
        self.validate_opening_tag_in_runes(tag.span, "@")?;
        self.visit_expression(tag.expression)
    }

    pub(super) fn visit_debug_tag(&mut self, tag: &DebugTag<'a>) -> Result {
        self.validate_opening_tag_in_runes(tag.span, "@")?;
        self.report_superseded_syntax(tag.span, warnings::debug_tag_deprecated);
        tag.identifiers.iter().try_for_each(|identifier| self.visit_js(identifier))
    }

    pub(super) fn visit_const_tag(&mut self, tag: &Tag<'a>) -> Result {
        if self.analysis.runes {
            self.validate_opening_tag(tag.span, "@")?;
            self.report_superseded_syntax(tag.span, warnings::const_tag_deprecated);
        }
        let parent = self.ancestor_path.get_owner();
        ensure!(parent.is_some_and(can_contain_const_tag), errors::const_tag_invalid_placement(tag.span));
        for (pattern, init) in tag.expression.node.iter_declarators() {
            self.visit_js(pattern)?;
            if let Some(init) = init {
                let state = VisitorState { expression: Some(tag.expression.id), ..self.get_nested_function_state() };
                self.path.push(tag.expression.node);
                self.with_state(state, |checker| checker.visit_js(init))?;
                self.path.pop();
            }
        }
        self.mark_async_declaration(tag.expression);
        Ok(())
    }

    pub(super) fn visit_declaration_tag(&mut self, tag: &Tag<'a>) -> Result {
        if !self.analysis.features.contains(Feature::DECLARATION_TAG_ALLOWS_LEADING_WHITESPACE) {
            let keyword_initial = &tag.expression.node.span.get_text(self.analysis.source)[..1];
            self.validate_opening_tag(tag.span, keyword_initial)?;
        }
        ensure!(self.analysis.runes || self.analysis.maybe_runes, errors::declaration_tag_no_legacy_mode(tag.span));
        for identifier in tag.expression.node.extract_declared_identifiers() {
            self.validate_no_instance_conflict(identifier)?;
        }
        let function_depth = if self.analysis.features.contains(Feature::DECLARATION_TAG_WARNS_FOR_SAME_SCOPE) {
            self.get_scope_function_depth()
        } else {
            self.state.function_depth
        };
        let state = VisitorState { function_depth, declaration_tag_depth: Some(function_depth), ..self.state };
        self.with_state(state, |checker| checker.visit_expression(tag.expression))?;
        self.mark_async_declaration(tag.expression);
        Ok(())
    }

    /// Rejects an `identifier` that both the root fragment and the instance script declare, because they are emitted
    /// into the same function.
    pub(super) fn validate_no_instance_conflict(&self, identifier: Js<'a>) -> Result {
        let name = identifier.get_text();
        let is_duplicate = self.ancestor_path.parent.is_none()
            && self.analysis.scopes.find_declaration(Scopes::INSTANCE, name).is_some()
            && self.analysis.features.contains(Feature::TEMPLATE_DECLARATION_CONFLICTS_WITH_INSTANCE);
        ensure!(!is_duplicate, errors::declaration_duplicate(identifier.span, name));
        Ok(())
    }

    /// Appends `declaration` to the promises of the current fragment if it awaits, has a blocker, or follows such a
    /// declaration. Its bindings are then blocked by its promise.
    fn mark_async_declaration(&mut self, declaration: Expression<'a>) {
        let promises_name = self.fragment.async_declarations.map(|declarations| declarations.promises_name);
        let has_blockers = !self.analysis.get_external_blockers(declaration.id, promises_name).is_empty();
        let has_await = self.analysis.get_expression_metadata(declaration.id).has_await;
        if !has_blockers && !has_await && promises_name.is_none() {
            return;
        }
        self.analysis.has_blockers = true;
        let features = self.analysis.features;
        if !features.contains(Feature::CONST_TAG_BLOCKERS_FROM_ANALYSIS) {
            return;
        }
        let declarations = self.fragment.async_declarations.get_or_insert_with(|| AsyncDeclarations {
            promises_name: self.analysis.generate_name("promises"),
            promise_count: 0,
        });
        if has_blockers && !features.contains(Feature::CONST_TAG_AWAITS_BLOCKERS_INLINE) {
            // An additional promise waits for the blockers.
            declarations.promise_count += 1;
        }
        let blocker = Blocker {
            promises_name: declarations.promises_name,
            index: declarations.promise_count,
            statement_start: declaration.node.span.start,
        };
        declarations.promise_count += 1;
        self.analysis.async_declaration_tags.insert(declaration.id, blocker.promises_name);
        for id in declaration.node.extract_declared_identifiers().into_iter().filter_map(JsNode::get_binding_id) {
            self.analysis.scopes[id].blocker = Some(blocker);
        }
    }
}

fn can_contain_const_tag(parent: Node) -> bool {
    use ElementKind::*;
    let Some(element) = parent.as_element() else { return true };
    matches!(element.kind, Component | SvelteComponent | SvelteFragment | SvelteBoundary)
        || element.is_dom_element() && element.find_attribute("slot").is_some()
}
