//! Lowers `{#snippet}` blocks and `{@render}` tags.
//!
//! Upstream: `phases/3-transform/client/visitors/SnippetBlock.js`, `phases/3-transform/client/visitors/RenderTag.js`.

use sv_base::{Feature, errors};
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::{DevStackEntry, Memoizer, compat};
use crate::client::binding_transform::build_get_call;
use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{self, Backend, DestructuredAssignment};

impl<'a> Client<'a> {
    pub(super) fn visit_snippet_block(&mut self, block: &'a SnippetBlock<'a>) {
        let declaration = self.build_snippet(block, &[]);
        if !self.template_context.is_root {
            self.declarations.snippets.push(declaration);
        } else if self.analysis.get_fragment_metadata(block.body).can_hoist {
            self.module_level_snippets.push(declaration);
        } else {
            self.instance_level_snippets.push(declaration);
        }
    }

    /// Builds the declaration of `block` as a function whose body starts with the statements `prologue`.
    pub(super) fn build_snippet(&mut self, block: &'a SnippetBlock<'a>, prologue: &[Js<'a>]) -> Js<'a> {
        let b = self.b;
        let anchor = b.id("$$anchor");
        self.validate_no_redeclaration(block.body, prologue);
        let mut parameters = vec![anchor];
        let mut body = Vec::new();
        for (index, &pattern) in block.parameters.iter().enumerate() {
            parameters.push(self.lower_snippet_parameter(pattern, index, &mut body));
        }
        body.extend(self.visit_fragment(Some(Node::SnippetBlock(block)), block.body));
        if self.analysis.is_blocked(block.parameters_id) {
            let blockers = self.build_expression_blockers(block.parameters_id);
            let render = b.arrow(&[anchor], b.block(&body));
            body = vec![
                call_statement!(b, runtime::ASYNC, anchor, blockers, None, render),
                call_statement!(b, runtime::NEXT),
            ];
        }
        let validation = shared::build_snippet_validation(self.unit, block, || b.spread("arguments"));
        let body = b.block_from_lists(&[prologue, validation.as_slice(), &body]);
        let function = if self.options.dev { b.function(None, &parameters, body) } else { b.arrow(&parameters, body) };
        b.const_(block.id, self.wrap_snippet(function))
    }

    /// Returns the parameter for `pattern`, the snippet parameter at `index`, and adds the declarations of destructured
    /// variables to `body`. Each argument is passed as a thunk.
    fn lower_snippet_parameter(&mut self, pattern: Js<'a>, index: usize, body: &mut Vec<Js<'a>>) -> Js<'a> {
        let b = self.b;
        if pattern.is_identifier() {
            self.set_transform(pattern, BindingTransform::Thunk);
            return b.node(JsNodeKind::AssignmentPattern { left: pattern, right: b.id(runtime::NOOP) });
        }
        let parameter = b.id(b.format_numbered_name("$$arg", index));
        for path in self.extract_block_paths(pattern, b.optional_call(parameter, &[])) {
            let transform =
                if path.has_default_value { BindingTransform::ReadonlySignal } else { BindingTransform::Thunk };
            self.declare_destructured_variable(path, transform, body);
        }
        parameter
    }

    /// Reports `declaration_duplicate` if `fragment` declares a name of `copied_declarations`, the constants that are
    /// repeated in its block.
    pub(super) fn validate_no_redeclaration(&mut self, fragment: Fragment<'a>, copied_declarations: &[Js<'a>]) {
        let scopes = &self.analysis.scopes;
        let scope = self.analysis.get_fragment_metadata(fragment).scope;
        for (identifier, _) in copied_declarations.iter().flat_map(|statement| statement.iter_declarators()) {
            if let Some(id) = scopes.lookup_name(scope, identifier.get_text())
                && identifier.get_binding_id() != Some(id)
            {
                let binding = &scopes[id];
                self.shared.error.get_or_insert_with(|| errors::declaration_duplicate(binding.node.span, binding.name));
                return;
            }
        }
    }

    /// Associates the snippet `function` with its component in development, and with its custom renderer.
    pub(super) fn wrap_snippet(&self, mut function: Js<'a>) -> Js<'a> {
        let b = self.b;
        if self.options.dev {
            function = call!(b, runtime::WRAP_SNIPPET, b.id(self.analysis.name), function);
        }
        if let Some(renderer) = self.build_custom_renderer() {
            function = call!(b, runtime::RENDERER_SNIPPET, renderer, function);
        }
        function
    }

    /// Returns the assignments of `pattern = value`, for a snippet parameter or the item of an `{#each}` block.
    pub(super) fn extract_block_paths(&self, pattern: Js<'a>, value: Js<'a>) -> Vec<DestructuredAssignment<'a>> {
        if self.analysis.features.contains(Feature::BLOCK_PATTERNS_DESTRUCTURED_IN_ORDER) {
            shared::extract_paths_in_order(self.unit, pattern, value, build_get_call)
        } else {
            compat::extract_block_paths(self.unit, pattern, value)
        }
    }

    /// Adds the declaration of `path.target` to `declarations` and sets its `transform`. It is a derived if its value
    /// must not be computed again on each read, and otherwise a thunk.
    pub(super) fn declare_destructured_variable(
        &mut self,
        path: DestructuredAssignment<'a>,
        transform: BindingTransform<'a>,
        declarations: &mut Vec<Js<'a>>,
    ) {
        let b = self.b;
        let is_signal = path.is_intermediate || path.has_default_value;
        let thunk = b.thunk(self.lower_node(path.expression));
        if path.is_intermediate && !self.analysis.features.contains(Feature::BLOCK_PATTERNS_DESTRUCTURED_IN_ORDER) {
            declarations.push(b.var(path.target, call!(b, runtime::DERIVED, thunk)));
            return;
        }
        self.set_transform(path.target, transform);
        let init = if is_signal { call!(b, runtime::DERIVED_SAFE_EQUAL, thunk) } else { thunk };
        declarations.push(b.let_(path.target, init));
        // An eager read throws at the declaration if the value cannot be destructured.
        if self.options.dev && !path.is_intermediate {
            let read = if is_signal { build_get_call(b, path.target) } else { call!(b, path.target) };
            declarations.push(b.expression_statement(read));
        }
    }

    pub(super) fn visit_render_tag(&mut self, tag: &RenderTag<'a>, anchor: Js<'a>) {
        let unit = self.unit;
        self.template.push_anchor();
        let mut memoizer = Memoizer::default();
        let call = self.build_snippet_call(tag, anchor, &mut memoizer);
        let snippet_name = tag.callee.node.span.get_text(self.analysis.source);
        let mut statements = memoizer.build_deriveds(unit);
        statements.push(self.add_svelte_meta(call, tag.span.start, DevStackEntry::Render { snippet_name }));
        self.push_init(memoizer.wrap_in_async(unit, anchor, anchor, &statements));
        if memoizer.is_async() && self.template_context.fragment_context.is_standalone {
            self.push_init(call_statement!(self.b, runtime::NEXT));
        }
    }

    fn build_snippet_call(&mut self, tag: &RenderTag<'a>, anchor: Js<'a>, memoizer: &mut Memoizer<'a>) -> Js<'a> {
        let b = self.b;
        let snippet = self.build_snippet_callee(tag.callee, memoizer);
        let mut arguments = vec![anchor];
        for &argument in tag.arguments {
            let value = self.build_expression(argument);
            arguments.push(b.thunk(memoizer.add_derived(self.unit, value, argument.id)));
        }
        let is_optional = matches!(tag.call.kind, JsNodeKind::Chain(_));
        if self.analysis.is_dynamic_render_tag(tag) {
            let snippet = if is_optional { b.coalesce(snippet, b.id(runtime::NOOP)) } else { snippet };
            arguments.insert(1, b.thunk(snippet));
            b.call(runtime::SNIPPET, &arguments)
        } else if is_optional {
            b.optional_call(snippet, &arguments)
        } else {
            b.call(snippet, &arguments)
        }
    }

    fn build_snippet_callee(&mut self, callee: Expression<'a>, memoizer: &mut Memoizer<'a>) -> Js<'a> {
        let mut snippet = self.build_expression(callee);
        if self.analysis.features.contains(Feature::ASYNC_BLOCKS_RENDER_CALLEE) {
            memoizer.add_blockers(self.unit, callee.id);
        }
        if self.analysis.get_expression_metadata(callee.id).has_await {
            snippet = memoizer.add_derived(self.unit, snippet, callee.id);
        }
        if let Some(validator) = self.template_context.snippet_validator {
            snippet = call!(self.b, validator, snippet);
        }
        if !self.targets_dom() {
            snippet = call!(self.b, runtime::VALIDATE_SNIPPET_RENDERER, snippet);
        }
        snippet
    }
}
