//! Lowers `<svelte:element>`.
//!
//! Upstream: `phases/3-transform/client/visitors/SvelteElement.js`.

use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::BlockExpression;
use super::attribute::ElementContext;
use super::directive::DirectiveStatements;
use crate::client::Client;
use crate::runtime;
use crate::shared::{Backend, determine_namespace_for_children, has_only_optional_render_tags};

impl<'a> Client<'a> {
    pub(super) fn visit_svelte_element(&mut self, element: &'a Element<'a>, anchor: Js<'a>) {
        let Some(expression) = element.this else { return };
        let b = self.b;
        let node = self.generate_id("$$element");
        self.template.push_anchor();
        self.push_let_declarations(element);
        let mut body = self.build_svelte_element_setup(element, node);
        let value = self.lower_node(expression.node);
        let tag = BlockExpression { id: expression.id, value, resolved_name: "$$tag" };

        let namespace = determine_namespace_for_children(self.analysis, element);
        let snippet_validator = self.declare_snippet_validator(element, node, &mut body);
        let mut child_context = self.template_context;
        child_context.fragment_context.namespace = namespace;
        child_context.snippet_validator = snippet_validator;
        body.extend(self.with_template_context(child_context, |client| {
            client.visit_fragment(Some(Node::Element(element)), element.fragment)
        }));

        let get_tag = b.thunk(self.build_resolved_value(tag));
        let mut statements = Vec::new();
        if self.options.dev {
            statements.push(call_statement!(b, runtime::VALIDATE_DYNAMIC_ELEMENT_TAG, get_tag));
            if !element.fragment.nodes.is_empty() && snippet_validator.is_none() {
                statements.push(call_statement!(b, runtime::VALIDATE_VOID_DYNAMIC_ELEMENT, get_tag));
            }
        }
        let is_svg = b.boolean(match namespace {
            Namespace::Html => false,
            Namespace::Svg => true,
            Namespace::MathMl => !self.analysis.features.contains(Feature::SVELTE_ELEMENT_MATHML_NAMESPACE),
        });
        let render = (!body.is_empty()).then(|| b.arrow(&[node, b.id("$$anchor")], b.block(&body)));
        let get_namespace = self.build_namespace_getter(element, namespace);
        let location = self.options.dev.then(|| b.array(&self.build_line_and_column(element.span.start)));
        statements.push(call_statement!(b, runtime::ELEMENT, anchor, get_tag, is_svg, render, get_namespace, location));
        self.push_init(self.wrap_in_async(anchor, tag, &statements));
    }

    /// Builds the statements that apply the directives and attributes of `element` to `node`.
    fn build_svelte_element_setup(&mut self, element: &'a Element<'a>, node: Js<'a>) -> Vec<Js<'a>> {
        let parent_statements = std::mem::take(&mut self.statements);
        let mut directives = DirectiveStatements::default();
        for attribute in element.attributes {
            self.visit_directive(element, attribute, node, &mut directives);
            directives.append_to_statements(&mut self.statements);
        }
        self.visit_svelte_element_attributes(&ElementContext::from_svelte_element(self.unit, element, node));
        let mut body = Vec::new();
        self.flush_statements(parent_statements, &mut body);
        body
    }

    /// In development, adds a snippet validator to `body` and returns it, if `element` has only optional render tags.
    fn declare_snippet_validator(&self, element: &Element<'a>, node: Js<'a>, body: &mut Vec<Js<'a>>) -> Option<Js<'a>> {
        let needs_validator = self.options.dev
            && self.analysis.features.contains(Feature::VOID_ELEMENT_ALLOWS_OPTIONAL_SNIPPETS)
            && has_only_optional_render_tags(element);
        if !needs_validator {
            return None;
        }
        let validator = self.generate_id("validate_snippet");
        body.push(self.b.const_(validator, call!(self.b, runtime::CREATE_SNIPPET_VALIDATOR, node)));
        Some(validator)
    }

    /// Builds the function that returns the namespace URI, if `xmlns` is dynamic or `namespace` is MathML.
    fn build_namespace_getter(&mut self, element: &Element<'a>, namespace: Namespace) -> Option<Js<'a>> {
        let b = self.b;
        match element.find_attribute_value("xmlns") {
            Some(value) if value.as_text().is_none() => Some(b.thunk(self.build_unmemoized_value(value))),
            _ if namespace == Namespace::MathMl
                && self.analysis.features.contains(Feature::SVELTE_ELEMENT_MATHML_NAMESPACE) =>
            {
                Some(b.thunk(b.string(Namespace::MATHML_URL)))
            }
            _ => None,
        }
    }
}
