//! Lowers components, `<svelte:component>` and `<svelte:self>` to function calls.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/component.js`,
//! `phases/3-transform/server/visitors/Component.js`, `phases/3-transform/server/visitors/SvelteComponent.js`,
//! `phases/3-transform/server/visitors/SvelteSelf.js`.

use sv_base::Feature;
use sv_emit::{Builder, call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::async_dependencies::{AsyncDependencies, ChunkKind};
use super::template_buffer::build_renderer_push;
use super::{BLOCK_CLOSE, BLOCK_OPEN, BLOCK_OPEN_ELSE, EMPTY_COMMENT};
use crate::runtime;
use crate::server::Server;
use crate::shared::{Backend, NodeList, PropsBuilder, SlotContent, SlotsBuilder};

impl<'a> Server<'a> {
    pub(super) fn build_inline_component(&mut self, component: &'a Element<'a>) {
        let b = self.b;
        let is_dynamic = self.analysis.is_dynamic_component(component);
        let callee = self.build_component_callee(component);
        let mut dependencies = AsyncDependencies::default();
        let mut props = PropsBuilder::default();
        let css_props = self.collect_component_props(component, &mut props, &mut dependencies);
        let mut statements = self.collect_component_children(component, &mut props);

        let props = props.build_props(b, |sources| call!(b, runtime::SPREAD_PROPS, b.array(sources)));
        let call = call_statement!(b, callee, self.build_renderer_id(), props);
        statements.push(if is_dynamic { build_dynamic_component_guard(b, callee, call) } else { call });
        let mut statement = b.statement_or_block(&statements);
        if !css_props.is_empty() {
            statement = self.wrap_in_css_props(component, &css_props, statement);
        }

        if let Some(expression) = component.this {
            dependencies.add_blockers(self.unit, expression.id);
        }
        self.push_child_block(&dependencies, ChunkKind::Block, NodeList::from([statement]));
        if !is_dynamic && !dependencies.is_async() && !self.fragment_context.is_standalone && css_props.is_empty() {
            self.template.push_text(EMPTY_COMMENT);
        }
    }

    fn build_component_callee(&mut self, component: &Element<'a>) -> Js<'a> {
        let Some(expression) = component.this else { return self.b.id(self.analysis.name) };
        if !self.analysis.features.contains(Feature::COMPONENT_MEMBER_NAME_LOWERED)
            && component.kind == ElementKind::Component
            && component.name.contains('.')
        {
            return expression.node;
        }
        self.lower_node(expression.node)
    }

    /// Adds the attributes and bindings of `component` to `props`. Returns its CSS custom properties (`--name`).
    fn collect_component_props(
        &mut self,
        component: &Element<'a>,
        props: &mut PropsBuilder<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Vec<Js<'a>> {
        let b = self.b;
        let mut css_props = Vec::new();
        // These follow all other props, so that no spread overrides them.
        let mut delayed_props = Vec::new();
        for attribute in component.attributes {
            match attribute.kind {
                AttributeKind::Spread(argument) => {
                    props.push_spread(b, self.lower_async_expression(argument, dependencies));
                }
                AttributeKind::Plain(value) => {
                    let property = b.property(attribute.name, self.build_prop_value(value, dependencies));
                    if attribute.name.starts_with("--") {
                        css_props.push(property);
                    } else {
                        props.push_prop(property);
                    }
                }
                AttributeKind::Bind(target) if attribute.name != "this" => {
                    dependencies.add_blockers(self.unit, target.id);
                    let [getter, setter] = self.build_binding_accessors(attribute.name, target.node);
                    if target.node.is_sequence() {
                        props.push_prop(getter);
                        props.push_prop(setter);
                    } else {
                        delayed_props.extend([getter, setter]);
                    }
                }
                AttributeKind::Bind(expression) | AttributeKind::Attach(expression) => {
                    dependencies.add_blockers(self.unit, expression.id);
                }
                _ => {}
            }
        }
        for property in delayed_props {
            props.push_prop(property);
        }
        css_props
    }

    /// Builds the getter and the setter of the prop for `bind:name={target}`.
    fn build_binding_accessors(&mut self, name: &'a str, target: Js<'a>) -> [Js<'a>; 2] {
        let b = self.b;
        let value = self.lower_node(target);
        if let JsNodeKind::Sequence(&[get_function, set_function]) = value.kind {
            let get_id = self.generate_id("bind_get");
            let set_id = self.generate_id("bind_set");
            self.declarations.extend([b.var(get_id, get_function), b.var(set_id, set_function)]);
            return [
                b.getter(name, &[b.return_statement(call!(b, get_id))]),
                b.setter(name, &[call_statement!(b, set_id, b.id("$$value"))]),
            ];
        }
        let write = b.expression_statement(self.lower_node(b.assign(target, "$$value")));
        let invalidation = b.expression_statement(b.assign("$$settled", b.boolean(false)));
        [b.getter(name, &[b.return_statement(value)]), b.setter(name, &[write, invalidation])]
    }

    /// Adds the snippets and the slot content of `component` to `props`. Returns the declarations of the snippets.
    fn collect_component_children(&mut self, component: &'a Element<'a>, props: &mut PropsBuilder<'a>) -> NodeList<'a> {
        let b = self.b;
        let mut slots = SlotsBuilder::default();
        let mut snippet_declarations = NodeList::new();
        for child in component.fragment.nodes {
            if let Node::SnippetBlock(snippet) = child {
                snippet_declarations.extend(self.build_snippet(snippet));
                slots.add_snippet(b, props, snippet);
            }
        }
        for (name, fragment) in SlotsBuilder::group_children_by_slot(b, component) {
            let body = self.visit_fragment(Some(Node::Element(component)), fragment);
            if body.is_empty() {
                continue;
            }
            let slot_props = build_slot_props_pattern(b, component, name, fragment);
            let function = match slot_props {
                Some(pattern) => b.arrow(&[self.build_renderer_id(), pattern], b.block(&body)),
                None => self.build_renderer_arrow(&body),
            };
            let content = SlotContent { name, fragment, function, has_let_directives: slot_props.is_some() };
            slots.add_slot(b, props, component, content, |function| {
                if self.options.dev { call!(b, runtime::PREVENT_SNIPPET_STRINGIFICATION, function) } else { function }
            });
        }
        slots.push_slots_prop(b, props);
        snippet_declarations
    }

    /// Wraps `statement`, which renders `component`, in the element that defines `css_props`.
    fn wrap_in_css_props(&self, component: &Element<'a>, css_props: &[Js<'a>], statement: Js<'a>) -> Js<'a> {
        let b = self.b;
        let renderer = self.build_renderer_id();
        let is_html = b.boolean(self.fragment_context.namespace != Namespace::Svg);
        let callback = b.thunk(b.block(&[statement]));
        let is_dynamic = b.optional_true(self.analysis.is_dynamic_component(component));
        call_statement!(b, runtime::CSS_PROPS, renderer, is_html, b.object(css_props), callback, is_dynamic)
    }
}

/// Builds an `if` statement that executes `call` only if `callee` is truthy, with hydration markers in both branches.
fn build_dynamic_component_guard<'a>(b: Builder<'a>, callee: Js<'a>, call: Js<'a>) -> Js<'a> {
    let build_marker = |marker| build_renderer_push(b, b.string(marker));
    let consequent = b.block(&[build_marker(BLOCK_OPEN), call, build_marker(BLOCK_CLOSE)]);
    let alternate = b.block(&[build_marker(BLOCK_OPEN_ELSE), build_marker(BLOCK_CLOSE)]);
    b.if_statement(callee, consequent, Some(alternate))
}

/// Builds the object pattern of the `let:` directives that apply to `content`, which fills the slot `slot_name` of
/// `component`. Returns `None` if there are none.
fn build_slot_props_pattern<'a>(
    b: Builder<'a>,
    component: &'a Element<'a>,
    slot_name: &str,
    content: Fragment<'a>,
) -> Option<Js<'a>> {
    let slotted_children = content
        .nodes
        .iter()
        .filter_map(|child| child.as_element())
        .filter(|child| child.kind == ElementKind::SvelteFragment || child.determine_slot().is_some());
    // The `let:` directives of a component with a `slot` attribute belong to the slot that it fills.
    let inherits_directives = slot_name == "default"
        && component.find_attribute("slot").is_none()
        && slotted_children.clone().all(|child| child.determine_slot().is_none());
    let inherited_attributes = if inherits_directives { component.attributes } else { &[] };
    let attributes = inherited_attributes.iter().chain(slotted_children.flat_map(|child| child.attributes));
    let properties = b.collect_slice(attributes.filter_map(|attribute| match attribute.kind {
        AttributeKind::Let(directive) => Some(b.property(attribute.name, directive.pattern)),
        _ => None,
    }));
    if properties.is_empty() { None } else { Some(b.node(JsNodeKind::ObjectPattern(properties))) }
}
