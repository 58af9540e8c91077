//! Lowers the special cases of `<select>` and `<option>`, and `value` attributes that are set after the children.
//!
//! Upstream: `phases/3-transform/client/visitors/RegularElement.js`.

use sv_analysis::get_synthetic_option_value;
use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{BinaryOperator, Js, JsNodeKind};

use super::attribute::ElementContext;
use super::fragment::TraversalStart;
use super::transform_template::TemplateRoot;
use super::value::LoweredValue;
use crate::client::Client;
use crate::runtime;

/// The source of the `__value` of an element.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueSource {
    Attribute,
    /// The text of an `<option>`, which needs no `value` attribute.
    OptionText,
}

impl<'a> Client<'a> {
    /// Lowers a dynamic `multiple`. The template always has the attribute, so that no option is selected by default
    /// before `value` is known.
    pub(super) fn visit_multiple_attribute(&mut self, context: &mut ElementContext<'a>, value: AttributeValue<'a>) {
        let b = self.b;
        let node = context.node;
        self.template.set_prop("multiple", "");
        let is_async =
            |chunk: &Node| matches!(chunk, Node::ExpressionTag(tag) if self.analysis.is_async(tag.expression.id));
        context.has_async_multiple = value.get_chunks().iter().any(is_async);
        if context.has_async_multiple {
            let value = self.build_attribute_value(value, Self::memoize_expression).value;
            self.push_update_expression(call!(b, runtime::SET_MULTIPLE, node, value));
        } else {
            self.build_isolated_attribute_update(value, |value| match value.kind {
                JsNodeKind::Boolean(true) => None,
                _ => Some(call!(b, runtime::SET_MULTIPLE, node, value)),
            });
        }
    }

    /// Lowers `nodes` with a separate template, because a browser without customizable selects drops them in parsing.
    pub(super) fn visit_customizable_select_content(&mut self, context: &ElementContext<'a>, nodes: &[Node<'a>]) {
        let b = self.b;
        let name = self.prepare_template_name(b.concat_strs([context.name, "_content"]));
        let fragment = self.generate_id("fragment");
        let anchor = self.generate_id("anchor");
        self.template.push_anchor();
        let checkpoint = self.template.get_checkpoint();
        let parent_statements = self.begin_nested_statements();
        self.process_children(nodes, TraversalStart::FirstChildOfFragment(fragment));
        let instance = self.instantiate_template(checkpoint, name, TemplateRoot::SelectContent, fragment);

        let mut body = vec![b.var(anchor, call!(b, runtime::CHILD, context.node)), instance.declaration];
        self.flush_nested_statements(parent_statements, &mut body);
        body.extend(instance.hydration_locations);
        body.push(call_statement!(b, runtime::APPEND, anchor, fragment));
        self.push_init(call_statement!(b, runtime::CUSTOMIZABLE_SELECT, context.node, b.arrow(&[], b.block(&body))));
    }

    /// Whether the element is an `<option>` whose value is the expression tag that is its only child.
    pub(super) fn has_implied_value(&self, context: &ElementContext<'a>) -> bool {
        get_synthetic_option_value(context.element).is_some() && !context.has_spread && self.targets_dom()
    }

    /// Sets the text and the implied value of an `<option>` from one evaluation of its expression tag.
    pub(super) fn build_option_text(&mut self, context: &ElementContext<'a>) {
        let b = self.b;
        let node = context.node;
        let content = AttributeValue::Chunks(context.element.fragment.nodes);
        let LoweredValue { value, has_state } = self.build_attribute_value(content, Self::memoize_text_expression);
        let assignment = b.assign(b.static_member(node, "__value"), value);
        if has_state && !self.template_context.is_bound_contenteditable {
            let text = self.generate_id("text");
            self.template.push_text_placeholder();
            self.push_init(b.var(text, call!(b, runtime::ONLY_CHILD, node, b.boolean(true))));
            self.push_update_expression(call!(b, runtime::SET_TEXT, text, assignment));
        } else {
            self.push_init_expression(b.assign(b.static_member(node, "textContent"), assignment));
        }
    }

    /// Lowers a `value` that is stored in `__value`, and the `defaultValue` of a `<select>`.
    pub(super) fn visit_special_value_attributes(&mut self, context: &ElementContext<'a>) {
        if context.has_spread || !self.targets_dom() || !context.needs_special_value_handling() {
            return;
        }
        let value = context.find_attribute_value("value");
        if let Some(value) = value {
            self.build_element_special_value_attribute(context, value, ValueSource::Attribute);
        } else if self.has_implied_value(context)
            && !self.analysis.features.contains(Feature::OPTION_VALUE_SET_WITH_TEXT)
        {
            let content = AttributeValue::Chunks(context.element.fragment.nodes);
            self.build_element_special_value_attribute(context, content, ValueSource::OptionText);
        }
        if context.name != "select" {
            return;
        }
        let has_dynamic_value = value.is_some_and(|value| !value.is_static());
        if !context.features.contains(Feature::SELECT_DEFAULT_VALUE) {
            if has_dynamic_value {
                self.push_init(call_statement!(self.b, runtime::INIT_SELECT, context.node));
            }
            return;
        }
        let mut attributes = context.iter_plain_attributes();
        let default = attributes.find(|(attribute, _)| context.get_attribute_name(attribute) == "defaultValue");
        if let Some((_, default_value)) = default {
            self.visit_select_default_value(context, default_value);
        }
        if default.is_some() || has_dynamic_value || context.has_binding("value") {
            self.push_init(call_statement!(self.b, runtime::INIT_SELECT, context.node));
        }
    }

    fn visit_select_default_value(&mut self, context: &ElementContext<'a>, value: AttributeValue<'a>) {
        let LoweredValue { value, has_state } = self.build_attribute_value(value, Self::memoize_expression);
        let update = call!(self.b, runtime::SET_DEFAULT_SELECT_VALUE, context.node, value);
        if has_state {
            self.push_update_expression(update);
        } else {
            self.push_value_init(context, "__defaultValue", update);
        }
    }

    fn build_element_special_value_attribute(
        &mut self,
        context: &ElementContext<'a>,
        attribute_value: AttributeValue<'a>,
        source: ValueSource,
    ) {
        let b = self.b;
        let node = context.node;
        let LoweredValue { value, has_state } = self.build_attribute_value(attribute_value, Self::memoize_expression);
        let is_defined = self.analysis.evaluate_expression(value).is_defined;
        let build_update = |value: Js<'a>| {
            let stored_value = b.assign(b.static_member(node, "__value"), value);
            if source == ValueSource::OptionText {
                return stored_value;
            }
            let defined_value = if is_defined { stored_value } else { b.coalesce(stored_value, b.string("")) };
            let assignment = b.assign(b.static_member(node, "value"), defined_value);
            if context.name == "select" && !attribute_value.is_static() {
                b.sequence(&[assignment, call!(b, runtime::SELECT_OPTION, node, value)])
            } else {
                assignment
            }
        };
        if !has_state {
            self.push_value_init(context, "__value", build_update(value));
            return;
        }
        let cached_value = self.generate_id(b.concat_strs([node.get_text(), "_value"]));
        // `{}` equals no value, so the first value of an `<option>` is set even if it is `undefined`.
        self.push_init(b.var(cached_value, (context.name == "option").then(|| b.object(&[]))));
        let has_changed = b.binary(cached_value, BinaryOperator::StrictInequality, b.assign(cached_value, value));
        let reads_cache = context.features.contains(Feature::SPECIAL_VALUE_EVALUATED_ONCE);
        self.push_conditional_update(has_changed, build_update(if reads_cache { cached_value } else { value }));
    }

    /// Runs `expression`, which sets `property` on the element, once and after `multiple` is set (`init_value`).
    fn push_value_init(&mut self, context: &ElementContext<'a>, property: &'a str, expression: Js<'a>) {
        let b = self.b;
        if context.has_async_multiple {
            let is_unset = b.not(b.binary(b.string(property), BinaryOperator::In, context.node));
            self.push_conditional_update(is_unset, expression);
        } else {
            self.push_init_expression(expression);
        }
    }

    /// Adds `if (test) { expression }` to the template effect.
    fn push_conditional_update(&mut self, test: Js<'a>, expression: Js<'a>) {
        let b = self.b;
        self.statements.update.push(b.if_statement(test, b.block(&[b.expression_statement(expression)]), None));
    }
}
