//! Renders child components, slot templates and `<slot>`.
//!
//! Upstream (Svelte 4): `compile/render_ssr/handlers/InlineComponent.js`,
//! `compile/render_ssr/handlers/SlotTemplate.js`, `compile/render_ssr/handlers/Slot.js`,
//! `compile/render_ssr/handlers/shared/get_slot_scope.js`.

use sv_base::svelte4::errors;
use sv_quote::{js, statements};
use sv_syntax::js::{self, Js};

use super::ServerRenderer;
use super::attribute::EscapeContext;
use crate::chunks::{build_lets_pattern, build_slot_props, concatenate_chunks};
use crate::runtime::{build_key, build_property};
use crate::tree::{
    Attribute, AttributeValue, ComponentConstructor, InlineComponent, Node, NodeKind, Slot, SlotTemplate,
};

impl<'a> ServerRenderer<'a, '_> {
    pub(super) fn render_inline_component(&mut self, node: &'a Node<'a>, child: &InlineComponent<'a>) {
        let b = self.b;
        let bindings = child.directives.bindings;
        self.has_bindings |= !bindings.is_empty();
        let constructor = match child.constructor {
            ComponentConstructor::Named(reference) => reference,
            ComponentConstructor::SvelteSelf => b.id(self.component.name),
            ComponentConstructor::Dynamic(expression) => js!(b, "%{expression.node} || @missing_component"),
        };
        let setters = bindings.iter().map(|binding| {
            let target = binding.expression.node;
            build_property(b, binding.name, js!(b, "$$value => { %target = $$value; $$settled = false; }"))
        });
        let setters = b.node(js::JsNodeKind::Object(b.collect_slice(setters)));
        let slots = self.build_slots_object(node);
        let props = self.build_props(child);
        let render_call =
            js!(b, "@validate_component(%constructor, '%{child.name}').$$render($$result, %props, %setters, %slots)");
        if child.custom_properties.is_empty() {
            self.writer.write_expression(render_call);
        } else {
            self.render_custom_property_wrapper(child, render_call);
        }
    }

    fn build_slots_object(&mut self, node: &'a Node<'a>) -> Js<'a> {
        let b = self.b;
        let parent_functions = std::mem::take(&mut self.slot_functions);
        self.render_nodes(node.children.get());
        let functions = std::mem::replace(&mut self.slot_functions, parent_functions);
        b.node(js::JsNodeKind::Object(
            b.collect_slice(functions.into_iter().map(|(name, function)| build_property(b, name, function))),
        ))
    }

    /// Renders `content` inside an element that sets the `--name` attributes of `child` as CSS custom properties.
    fn render_custom_property_wrapper(&mut self, child: &InlineComponent<'a>, content: Js<'a>) {
        self.writer.write_text(if child.is_in_svg { "<g style=\"" } else { "<div style=\"display: contents; " });
        for (index, attribute) in child.custom_properties.iter().enumerate() {
            if index > 0 {
                self.writer.write_text(" ");
            }
            self.writer.write_texts([attribute.name, ":"]);
            self.writer.write_value(self.build_escaped_value(attribute, EscapeContext::Attribute));
            self.writer.write_text(";");
        }
        self.writer.write_text("\">");
        self.writer.write_expression(content);
        self.writer.write_text(if child.is_in_svg { "</g>" } else { "</div>" });
    }

    /// Builds an object literal, or with a spread attribute an `Object.assign` call with one argument for each prop.
    fn build_props(&self, child: &InlineComponent<'a>) -> Js<'a> {
        let b = self.b;
        let has_spread = child.attributes.iter().any(|attribute| attribute.as_spread().is_some());
        let build_prop = |name, value| {
            let prop = build_property(b, name, value);
            if has_spread { b.object(&[prop]) } else { prop }
        };
        let attributes = child.attributes.iter().map(|attribute| match attribute.value.get() {
            AttributeValue::True => build_prop(attribute.name, b.boolean(true)),
            AttributeValue::Chunks(chunks) => {
                build_prop(attribute.name, concatenate_chunks(b, chunks, &mut |expression| expression.node))
            }
            AttributeValue::Spread(argument) => argument.node,
        });
        let bindings =
            child.directives.bindings.iter().map(|binding| build_prop(binding.name, binding.expression.node));
        let props = b.collect_slice(attributes.chain(bindings));
        if has_spread { js!(b, "@_Object.assign({}, %props)") } else { b.node(js::JsNodeKind::Object(props)) }
    }

    pub(super) fn render_slot_template(&mut self, node: &'a Node<'a>, slot_template: &SlotTemplate<'a>) {
        let b = self.b;
        let children = self.trim_children(node);
        let content = self.build_literal(|renderer| renderer.render_nodes(children));
        if matches!(
            content.kind,
            js::JsNodeKind::TemplateLiteral(js::TemplateLiteral {
                quasis: [js::TemplateElement { cooked: "", .. }],
                ..
            })
        ) {
            return;
        }
        let lets = slot_template.lets;
        let parameter = (!lets.is_empty()).then(|| build_lets_pattern(b, lets, |directive| directive.pattern));
        let body = statements!(b, "%*{self.declare_const_tags(node)} return %content;");
        if self.slot_functions.insert(slot_template.slot_name, js!(b, "(%parameter) => { %*body }")).is_some() {
            self.error.get_or_insert(errors::duplicate_slot(node.span, slot_template.slot_name));
        }
    }

    pub(super) fn render_slot(&mut self, node: &'a Node<'a>, slot: &Slot<'a>) {
        let b = self.b;
        let fallback = self.build_children_literal(node);
        let slot_function = b.member(js!(b, "#slots"), build_key(b, slot.name));
        let props = build_slot_props(b, slot, &mut |expression| expression.node);
        let output = js!(b, "%slot_function ? %slot_function(%props) : %fallback");
        // `<slot slot="name">` inside a child component forwards the content to that component's slot.
        if let Some(target_name) = slot.element.get_static_attribute("slot").and_then(Attribute::as_text)
            && !target_name.is_empty()
            && node.iter_ancestors().any(|ancestor| matches!(ancestor.kind.get(), NodeKind::InlineComponent(_)))
        {
            let content = b.template_literal(&["", ""], &[output]);
            self.slot_functions.insert(target_name, js!(b, "() => { return %content; }"));
        } else {
            self.writer.write_expression(output);
        }
    }
}
