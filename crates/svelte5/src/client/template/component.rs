//! Lowers components, `<svelte:component>` and `<svelte:self>` to calls.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/component.js`,
//! `phases/3-transform/client/visitors/Component.js`, `phases/3-transform/client/visitors/SvelteComponent.js`,
//! `phases/3-transform/client/visitors/SvelteSelf.js`.

use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::transform_template::{StartTag, TemplateName, TemplateRoot};
use super::{DevStackEntry, Memoizer};
use crate::client::Client;
use crate::client::script::AssignmentOrigin;
use crate::runtime;
use crate::shared::{Backend, PropsBuilder, SlotContent, SlotsBuilder};

/// The lowered attributes and children of a component.
pub(super) struct ComponentCall<'a> {
    pub element: &'a Element<'a>,
    /// For a dynamic component, the parameter of the `$.component` callback that receives its current value.
    pub dynamic_callee: Option<Js<'a>>,
    pub props: PropsBuilder<'a>,
    /// The accessors of `bind:` directives. They follow the other props, so that no spread overrides them.
    pub bound_props: Vec<Js<'a>>,
    pub custom_css_props: Vec<Js<'a>>,
    /// The event name and the handler of each `on:` directive.
    pub events: Vec<(&'a str, Js<'a>)>,
    pub bind_this_target: Option<Js<'a>>,
    pub ownership_checks: Vec<Js<'a>>,
    pub memoizer: Memoizer<'a>,
}

impl<'a> ComponentCall<'a> {
    fn new(element: &'a Element<'a>, dynamic_callee: Option<Js<'a>>) -> Self {
        ComponentCall {
            element,
            dynamic_callee,
            props: PropsBuilder::default(),
            bound_props: Vec::new(),
            custom_css_props: Vec::new(),
            events: Vec::new(),
            bind_this_target: None,
            ownership_checks: Vec::new(),
            memoizer: Memoizer::default(),
        }
    }

    /// Returns the origin of the assignments of the component's `bind:` directives.
    pub fn get_assignment_origin(&self) -> AssignmentOrigin<'a> {
        AssignmentOrigin::Script { needs_validation: self.element.kind == ElementKind::SvelteSelf }
    }
}

impl<'a> Client<'a> {
    pub(super) fn build_component(&mut self, element: &'a Element<'a>, anchor: Js<'a>) {
        let b = self.b;
        let unit = self.unit;
        let mut component = ComponentCall::new(element, self.generate_dynamic_callee(element));
        let let_declarations = self.build_let_declarations(element);
        self.visit_component_attributes(&mut component);
        let mut statements = self.visit_component_children(element, &mut component.props, &let_declarations);
        let is_binding = |attribute: &Attribute| matches!(attribute.kind, AttributeKind::Bind(_));
        if !self.analysis.runes && element.attributes.iter().any(is_binding) {
            component.props.push_prop(b.property("$$legacy", b.boolean(true)));
        }
        if let Some(expression) = element.this {
            component.memoizer.add_blockers(unit, expression.id);
        }
        statements.extend(component.memoizer.build_deriveds(unit));
        if component.dynamic_callee.is_none() {
            statements.append(&mut component.ownership_checks);
        }
        if component.custom_css_props.is_empty() {
            self.template.push_anchor();
            let call = self.build_component_call(&mut component, anchor);
            let entry = DevStackEntry::Component { tag_name: element.name };
            statements.push(self.add_svelte_meta(call, element.span.start, entry));
        } else {
            self.push_call_in_css_wrapper(&mut component, anchor, &mut statements);
        }
        let mut statement = component.memoizer.wrap_in_async(unit, anchor, b.id("$$anchor"), &statements);
        if component.memoizer.is_async() && self.template_context.fragment_context.is_standalone {
            statement = b.block(&[statement, call_statement!(b, runtime::NEXT)]);
        }
        self.push_init(statement);
    }

    fn generate_dynamic_callee(&self, element: &Element<'a>) -> Option<Js<'a>> {
        match element.kind {
            _ if !self.analysis.is_dynamic_component(element) => None,
            ElementKind::Component => Some(self.generate_element_id(element)),
            _ => Some(self.b.id("$$component")),
        }
    }

    /// Adds the snippets and slots of `element` to `props`, and returns the declarations of the snippets.
    fn visit_component_children(
        &mut self,
        element: &'a Element<'a>,
        props: &mut PropsBuilder<'a>,
        let_declarations: &[Js<'a>],
    ) -> Vec<Js<'a>> {
        let b = self.b;
        // With a `slot` attribute, the `let:` directives read the props of that slot, not those of the default slot.
        let has_slot_attribute = element.find_attribute("slot").is_some();
        if has_slot_attribute {
            self.statements.init.extend(let_declarations);
        }
        self.alias_shadowed_bindings(element.fragment);
        let mut slots = SlotsBuilder::default();
        let mut snippet_declarations = Vec::new();
        for child in element.fragment.nodes {
            if let Node::SnippetBlock(block) = child {
                snippet_declarations.push(self.build_snippet(block, &[]));
                slots.add_snippet(b, props, block);
            }
        }
        for (name, fragment) in SlotsBuilder::group_children_by_slot(b, element) {
            let body = self.visit_fragment(Some(Node::Element(element)), fragment);
            if body.is_empty() {
                continue;
            }
            let prologue = if name == "default" && !has_slot_attribute { let_declarations } else { &[] };
            let render = b.arrow(&[b.id("$$anchor"), b.id("$$slotProps")], b.block_from_lists(&[prologue, &body]));
            let has_let_directives = !let_declarations.is_empty();
            let content = SlotContent { name, fragment, function: render, has_let_directives };
            slots.add_slot(b, props, element, content, |render| self.wrap_snippet(render));
        }
        slots.push_slots_prop(b, props);
        snippet_declarations
    }

    /// Builds the expression that renders `component` before `anchor`. Consumes `component.props`.
    fn build_component_call(&mut self, component: &mut ComponentCall<'a>, anchor: Js<'a>) -> Js<'a> {
        let b = self.b;
        let element = component.element;
        let props = std::mem::take(&mut component.props);
        let props = props.build_props(b, |sources| b.call(runtime::SPREAD_PROPS, sources));
        let callee = match element.this {
            Some(expression) => self.lower_node(expression.node),
            None => b.id_at(element.get_name_span(), self.analysis.name),
        };
        let mut call = match component.dynamic_callee {
            Some(dynamic_callee) => call!(b, dynamic_callee, b.id("$$anchor"), props),
            None => call!(b, callee, anchor, props),
        };
        if let Some(target) = component.bind_this_target {
            call = self.build_bind_this(component.get_assignment_origin(), target, call);
        }
        let Some(dynamic_callee) = component.dynamic_callee else { return call };
        let body = b.block_from_lists(&[&component.ownership_checks, &[b.expression_statement(call)]]);
        let render = b.arrow(&[b.id("$$anchor"), b.id(dynamic_callee.get_text())], body);
        call!(b, runtime::COMPONENT, anchor, b.thunk(callee), render)
    }

    /// Adds to `statements` the call of `component` inside the element that holds its custom CSS properties. If the
    /// call is deferred, that element has a separate template, so that its creation is deferred too.
    fn push_call_in_css_wrapper(
        &mut self,
        component: &mut ComponentCall<'a>,
        anchor: Js<'a>,
        statements: &mut Vec<Js<'a>>,
    ) {
        let b = self.b;
        let checkpoint = self.template.get_checkpoint();
        self.push_css_wrapper_element(component.element.span.start);
        let mut wrapper = anchor;
        let mut deferred_instance = None;
        if component.memoizer.is_async() && self.analysis.features.contains(Feature::ASYNC_CONTAINS_CSS_WRAPPER) {
            wrapper = self.generate_id("css_wrapper");
            let instance =
                self.instantiate_template(checkpoint, TemplateName::Preferred("root"), TemplateRoot::Element, wrapper);
            statements.push(instance.declaration);
            deferred_instance = Some(instance);
        }
        let inner_anchor = if self.targets_dom() {
            b.static_member(wrapper, "lastChild")
        } else {
            call!(b, runtime::GET_LAST_CHILD, wrapper)
        };
        statements.extend([
            call_statement!(b, runtime::CSS_PROPS, wrapper, b.thunk(b.object(&component.custom_css_props))),
            b.expression_statement(self.build_component_call(component, inner_anchor)),
            call_statement!(b, runtime::RESET, wrapper),
        ]);
        if let Some(instance) = deferred_instance {
            self.template.push_anchor();
            statements.extend(instance.hydration_locations);
            statements.push(call_statement!(b, runtime::APPEND, b.id("$$anchor"), wrapper));
        }
    }

    /// Adds the wrapper element to the template. `start` is the source offset of the component.
    fn push_css_wrapper_element(&mut self, start: u32) {
        let is_svg = self.get_namespace() == Namespace::Svg;
        let name = if is_svg { "g" } else { "svelte-css-wrapper" };
        self.template.push_element(StartTag { name, start, is_html: false, is_custom_element: false });
        if !is_svg {
            self.template.set_prop("style", "display: contents");
        }
        self.template.push_anchor();
        self.template.pop_element(name);
    }
}
