//! Lowers `<svelte:element>`.
//!
//! Upstream: `phases/3-transform/server/visitors/SvelteElement.js`.

use sv_base::Feature;
use sv_emit::{Builder, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::async_dependencies::{AsyncDependencies, ChunkKind};
use crate::runtime;
use crate::server::Server;
use crate::shared::{Backend, NodeList, determine_namespace_for_children, has_only_optional_render_tags};

impl<'a> Server<'a> {
    pub(super) fn visit_svelte_element(&mut self, element: &'a Element<'a>) {
        let Some(tag_expression) = element.this else { return };
        let mut tag = self.lower_node(tag_expression.node);
        let mut statements = NodeList::new();
        if self.options.dev {
            if !tag.is_identifier() {
                let variable = self.generate_id("$$tag");
                statements.push(self.b.const_(variable, tag));
                tag = variable;
            }
            self.push_tag_validation(element, tag, &mut statements);
        }
        // A tag that contains `await` must be evaluated and validated inside the async callback.
        if !self.analysis.get_expression_metadata(tag_expression.id).has_await {
            self.declarations.append(&mut statements);
        }
        statements.extend(self.build_push_element(element, tag));
        statements.extend(self.build_element_call(element, tag));
        statements.extend(self.build_pop_element());
        let dependencies = AsyncDependencies::from_expression(self.unit, tag_expression.id);
        self.push_child_block(&dependencies, ChunkKind::Block, statements);
    }

    /// Appends the development checks of the `tag` of `element` to `statements`.
    fn push_tag_validation(&self, element: &Element<'a>, tag: Js<'a>, statements: &mut NodeList<'a>) {
        let b = self.b;
        statements.push(call_statement!(b, runtime::VALIDATE_DYNAMIC_ELEMENT_TAG, b.thunk(tag)));
        // A void element skips its children, so only the client can tell whether an optional snippet exists.
        let may_be_empty = self.analysis.features.contains(Feature::VOID_ELEMENT_ALLOWS_OPTIONAL_SNIPPETS)
            && has_only_optional_render_tags(element);
        if !element.fragment.nodes.is_empty() && !may_be_empty {
            statements.push(call_statement!(b, runtime::VALIDATE_VOID_DYNAMIC_ELEMENT, b.thunk(tag)));
        }
    }

    /// Builds the `$.element` call for `element`, deferred until its attributes can be evaluated.
    fn build_element_call(&mut self, element: &'a Element<'a>, tag: Js<'a>) -> NodeList<'a> {
        let b = self.b;
        let mut dependencies = AsyncDependencies::default();
        let attributes = self.collect_render_statements(|server| {
            server.build_element_attributes(element, &mut dependencies);
        });
        let outer_namespace = self.fragment_context.namespace;
        self.fragment_context.namespace = determine_namespace_for_children(self.analysis, element);
        let children = self.visit_fragment(Some(Node::Element(element)), element.fragment);
        self.fragment_context.namespace = outer_namespace;

        let attributes = build_optional_thunk(b, &attributes);
        let children = build_optional_thunk(b, &children);
        let call = call_statement!(b, runtime::ELEMENT, self.build_renderer_id(), tag, attributes, children);
        dependencies.create_child_block(self.unit, ChunkKind::Inline, NodeList::from([call]))
    }
}

fn build_optional_thunk<'a>(b: Builder<'a>, statements: &[Js<'a>]) -> Option<Js<'a>> {
    if statements.is_empty() { None } else { Some(b.thunk(b.block(statements))) }
}
