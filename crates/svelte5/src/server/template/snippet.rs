//! Lowers `{#snippet}` blocks and `{@render}` tags.
//!
//! Upstream: `phases/3-transform/server/visitors/SnippetBlock.js`, `phases/3-transform/server/visitors/RenderTag.js`.

use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::JsNodeKind;

use super::EMPTY_COMMENT;
use super::async_dependencies::{AsyncDependencies, ChunkKind};
use crate::runtime;
use crate::server::Server;
use crate::shared::{NodeList, build_snippet_validation};

impl<'a> Server<'a> {
    pub(super) fn visit_snippet_block(&mut self, snippet: &'a SnippetBlock<'a>) {
        let statements = self.build_snippet(snippet);
        if self.analysis.get_fragment_metadata(snippet.body).can_hoist {
            self.shared.hoisted.extend(statements);
        } else {
            self.declarations.extend(statements);
        }
    }

    /// Builds the statements that declare the function for `snippet`.
    pub(super) fn build_snippet(&mut self, snippet: &'a SnippetBlock<'a>) -> NodeList<'a> {
        let b = self.b;
        let mut parameters: Vec<_> =
            snippet.parameters.iter().map(|pattern| self.lower_block_pattern(pattern)).collect();
        let mut body = self.visit_fragment(Some(Node::SnippetBlock(snippet)), snippet.body);
        let dependencies = AsyncDependencies::from_blockers(self.analysis.get_blockers(snippet.parameters_id));
        // The default values of the parameters have blockers, so the parameters move into the deferred callback.
        if dependencies.is_async() {
            let call = call_statement!(b, b.arrow(&parameters, b.block(&body)), b.spread("$$args"));
            body = dependencies.create_child_block(self.unit, ChunkKind::Block, NodeList::from([call]));
            parameters = vec![b.rest("$$args")];
        }
        parameters.insert(0, self.build_renderer_id());
        let validation = build_snippet_validation(self.unit, snippet, || self.build_renderer_id());
        let body = b.block_from_lists(&[validation.as_slice(), &body]);

        let mut statements = NodeList::new();
        if self.options.dev {
            statements.push(call_statement!(b, runtime::PREVENT_SNIPPET_STRINGIFICATION, snippet.id));
        }
        statements.push(b.function_declaration(snippet.id, &parameters, body));
        statements
    }

    pub(super) fn visit_render_tag(&mut self, tag: &RenderTag<'a>) {
        let b = self.b;
        let is_optional = matches!(tag.call.kind, JsNodeKind::Chain(_));
        let mut dependencies = AsyncDependencies::default();
        let mut callee = self.lower_async_expression(tag.callee, &mut dependencies);
        if self.options.dev
            && self.analysis.features.contains(Feature::SERVER_RENDER_TAG_VALIDATED)
            && self.analysis.is_dynamic_render_tag(tag)
        {
            callee = call!(b, runtime::VALIDATE_SNIPPET, callee, b.optional_true(is_optional));
        }
        let renderer = self.build_renderer_id();
        let arguments = tag.arguments.iter().map(|&argument| self.lower_async_expression(argument, &mut dependencies));
        let arguments = b.collect_slice([renderer].into_iter().chain(arguments));
        let call = if is_optional { b.optional_call(callee, arguments) } else { b.call(callee, arguments) };
        self.push_child_block(&dependencies, ChunkKind::Block, NodeList::from([b.expression_statement(call)]));
        if !dependencies.is_async() && !self.fragment_context.is_standalone {
            self.template.push_text(EMPTY_COMMENT);
        }
    }
}
