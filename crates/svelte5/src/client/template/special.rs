//! Lowers `<slot>`, `<title>` and the `<svelte:…>` elements that are neither components nor DOM elements.
//!
//! Upstream: `phases/3-transform/client/visitors/SlotElement.js`, `phases/3-transform/client/visitors/TitleElement.js`,
//! `phases/3-transform/client/visitors/SvelteFragment.js`, `phases/3-transform/client/visitors/SvelteHead.js`,
//! `phases/3-transform/client/visitors/SvelteBoundary.js`, `phases/3-transform/client/visitors/SvelteBody.js`,
//! `phases/3-transform/client/visitors/SvelteDocument.js`, `phases/3-transform/client/visitors/SvelteWindow.js`,
//! `phases/3-transform/client/visitors/shared/special_element.js`.

use sv_base::Feature;
use sv_emit::call_statement;
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::directive::DirectiveStatements;
use super::memoizer::{Memoizer, needs_memo};
use super::value::LoweredValue;
use crate::client::Client;
use crate::runtime;
use crate::shared::{Backend, PropsBuilder};

/// The lowered attributes of a `<slot>`.
struct SlotArguments<'a> {
    name: Js<'a>,
    props: Js<'a>,
}

impl<'a> Client<'a> {
    pub(super) fn visit_slot_element(&mut self, element: &'a Element<'a>, anchor: Js<'a>) {
        let b = self.b;
        self.template.push_anchor();
        let let_declarations = self.build_let_declarations(element);
        self.statements.init.extend(let_declarations);
        let mut memoizer = Memoizer::default();
        let SlotArguments { name, props } = self.build_slot_arguments(element, &mut memoizer);
        let fallback = if element.fragment.nodes.is_empty() {
            b.null()
        } else {
            self.build_render_function(Node::Element(element), element.fragment)
        };
        let location = self.build_dev_location(element.span.start);
        let mut statements = memoizer.build_deriveds(self.unit);
        statements.push(call_statement!(b, runtime::SLOT, anchor, b.id("$$props"), name, props, fallback, location));
        self.push_init(memoizer.wrap_in_async(self.unit, anchor, anchor, &statements));
    }

    fn build_slot_arguments(&mut self, element: &Element<'a>, memoizer: &mut Memoizer<'a>) -> SlotArguments<'a> {
        let b = self.b;
        let unit = self.unit;
        let mut name = b.string("default");
        let mut props = PropsBuilder::default();
        let mut trailing_spreads = Vec::new();
        for attribute in element.attributes {
            match attribute.kind {
                AttributeKind::Spread(expression) => {
                    let value = self.lower_node(expression.node);
                    if unit.analysis.features.contains(Feature::SLOT_SPREADS_IN_SOURCE_ORDER) {
                        props.push_spread(b, b.thunk(memoizer.add_derived(unit, value, expression.id)));
                    } else {
                        trailing_spreads.push(b.thunk(value));
                    }
                }
                AttributeKind::Plain(value) => {
                    // As in Svelte, the slot waits only for the blockers of memoized values.
                    let lowered = self.build_attribute_value(value, |_, value, id| {
                        if needs_memo(unit, id) { memoizer.force_derived(unit, value, id) } else { value }
                    });
                    match attribute.name {
                        "name" => name = lowered.value,
                        "slot" => {}
                        _ => props.push_prop(self.build_prop(attribute.name, lowered)),
                    }
                }
                _ => {}
            }
        }
        let props =
            props.build_props_before_spreads(b, &trailing_spreads, |sources| b.call(runtime::SPREAD_PROPS, sources));
        SlotArguments { name, props }
    }

    pub(super) fn visit_svelte_fragment(&mut self, element: &'a Element<'a>) {
        self.push_let_declarations(element);
        let body = self.visit_fragment(Some(Node::Element(element)), element.fragment);
        self.statements.init.extend(body);
    }

    pub(super) fn visit_svelte_head(&mut self, element: &'a Element<'a>) {
        let b = self.b;
        let callee = b.id_at(element.get_name_span(), runtime::HEAD);
        let render = self.build_render_function(Node::Element(element), element.fragment);
        self.push_init(call_statement!(b, callee, self.build_filename_hash(), render));
    }

    pub(super) fn visit_title_element(&mut self, element: &'a Element<'a>) {
        let b = self.b;
        let mut chunks = Vec::new();
        for &child in element.fragment.nodes {
            match child {
                Node::ExpressionTag(tag) if self.is_inspect_tag(child) && self.options.dev => {
                    self.visit_inspect_tag(tag)
                }
                Node::ExpressionTag(_) if self.is_inspect_tag(child) => {}
                _ => chunks.push(child),
            }
        }
        let mut memoizer = Memoizer::default();
        let LoweredValue { mut value, has_state } =
            self.build_template_chunk(&chunks, |client, value, id| memoizer.add_expression(client.unit, value, id));
        if !self.analysis.evaluate_expression(value).is_defined {
            value = b.coalesce(value, b.string(""));
        }
        let property = b.node_at(element.get_name_span(), JsNodeKind::IdentifierName("title"));
        let body = b.block(&[b.expression_statement(b.assign(b.member(runtime::DOCUMENT, property), value))]);
        let effect = if has_state {
            memoizer.build_effect(self.unit, runtime::DEFERRED_TEMPLATE_EFFECT, body)
        } else {
            call_statement!(b, runtime::EFFECT, b.thunk(body))
        };
        self.statements.after_update.push(effect);
    }

    /// Lowers `<svelte:window>`, `<svelte:document>` or `<svelte:body>`. `node_name` references its event target.
    pub(super) fn visit_special_element(&mut self, element: &'a Element<'a>, node_name: &'a str) {
        let node = self.b.id(node_name);
        for attribute in element.attributes {
            let mut directives = DirectiveStatements::default();
            match attribute.as_event_handler() {
                Some(handler) => directives.init.push(self.visit_event_attribute(element, attribute, handler, node)),
                None => self.visit_directive(element, attribute, node, &mut directives),
            }
            directives.append_to_statements(&mut self.statements);
        }
    }

    pub(super) fn visit_svelte_boundary(&mut self, element: &'a Element<'a>, anchor: Js<'a>) {
        let b = self.b;
        let is_async_mode = self.options.experimental_async;
        let children = element.fragment.nodes;
        let mut props = self.build_boundary_props(element);
        // An empty boundary has no scope.
        if !children.is_empty() {
            self.alias_shadowed_bindings(element.fragment);
        }
        // Snippets are declared outside the boundary, so each gets a copy of its `{@const}` declarations. In async mode
        // those may contain `await`, and are not copied.
        let consts = if is_async_mode { Vec::new() } else { self.build_const_statements(children) };
        let is_declaration = |statement: &Js| matches!(statement.kind, JsNodeKind::VariableDeclaration { .. });
        let prologue: Vec<_> = consts.iter().copied().filter(is_declaration).collect();
        let hoists_all_snippets = !is_async_mode
            || !children.iter().any(|child| matches!(child, Node::ConstTag(_) | Node::DeclarationTag(_)));

        let mut statements = Vec::new();
        let mut content = Vec::new();
        for &child in children {
            match child {
                Node::ConstTag(_) if !is_async_mode => {}
                Node::SnippetBlock(block @ SnippetBlock { name: "failed" | "pending", .. }) => {
                    statements.push(self.build_snippet(block, &prologue));
                    props.push(b.property(block.name, block.id));
                }
                Node::SnippetBlock(block) if hoists_all_snippets => {
                    statements.push(self.build_snippet(block, &prologue))
                }
                _ => content.push(child),
            }
        }
        let fragment = Fragment { nodes: b.collect_slice(content), ..element.fragment };
        let body = self.visit_fragment(Some(Node::Element(element)), fragment);
        let render = b.arrow(&[b.id("$$anchor")], b.block_from_lists(&[&consts, &body]));
        statements.push(call_statement!(b, runtime::BOUNDARY, anchor, b.object(&props), render));
        self.template.push_anchor();
        self.push_init(b.statement_or_block(&statements));
    }

    fn build_boundary_props(&mut self, element: &Element<'a>) -> Vec<Js<'a>> {
        let mut props = Vec::new();
        for attribute in element.attributes {
            if let Some(expression) = attribute.as_plain_value().and_then(|value| value.as_expression()) {
                let value = self.lower_node(expression.node);
                let has_state = self.analysis.get_expression_metadata(expression.id).has_state;
                props.push(self.build_prop(attribute.name, LoweredValue { value, has_state }));
            }
        }
        props
    }

    /// Returns the statements of the `{@const}` tags in `nodes`, without adding them to the current fragment.
    fn build_const_statements(&mut self, nodes: &[Node<'a>]) -> Vec<Js<'a>> {
        let parent_consts = std::mem::take(&mut self.declarations.consts);
        for node in nodes {
            if let Node::ConstTag(tag) = node {
                self.visit_const_tag(tag);
            }
        }
        std::mem::replace(&mut self.declarations.consts, parent_consts)
    }
}
