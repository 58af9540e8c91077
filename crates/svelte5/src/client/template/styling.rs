//! Lowers the `class` and `style` attributes with their directives.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/element.js`,
//! `phases/3-transform/client/visitors/RegularElement.js`.

use sv_base::{Feature, html};
use sv_emit::{Builder, call};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::attribute::ElementContext;
use super::compat::DirectiveKind;
use super::value::LoweredValue;
use crate::client::Client;
use crate::runtime;
use crate::shared::{Backend, StyleDirectivesBuilder, needs_clsx};

impl<'a> Client<'a> {
    pub(super) fn build_set_class(
        &mut self,
        context: &ElementContext<'a>,
        attribute: &Attribute<'a>,
        value: AttributeValue<'a>,
    ) {
        let b = self.b;
        let mut class = self.build_attribute_value(value, |client, value, id| {
            let value = if needs_clsx(attribute) { call!(b, runtime::CLSX, value) } else { value };
            client.memoize_expression(value, id)
        });
        let directives = self.build_class_directives_object(context);
        let mut css_hash = directives.is_some().then(|| b.null());
        if let Some(scope_class) = self.get_scope_class(context.element) {
            if matches!(class.value.kind, JsNodeKind::String(_) | JsNodeKind::Null) {
                let mut classes = class.value.get_text();
                if !context.features.contains(Feature::SCOPED_CLASS_NOT_ESCAPED) {
                    classes = b.alloc_str(html::escape_attribute(classes));
                }
                class.value = b.string(append_scope_class(b, classes, scope_class));
            } else {
                css_hash = Some(b.string(scope_class));
            }
        }
        let is_html = b.number(u8::from(context.is_html));
        self.push_styling_update("classes", class, directives, |value, previous, next| {
            call!(b, runtime::SET_CLASS, context.node, is_html, value, css_hash, previous, next)
        });
    }

    pub(super) fn build_set_style(&mut self, context: &ElementContext<'a>, value: AttributeValue<'a>) {
        let b = self.b;
        let style = self.build_attribute_value(value, Self::memoize_expression);
        let directives = self.build_style_directives_object(context);
        self.push_styling_update("styles", style, directives, |value, previous, next| {
            call!(b, runtime::SET_STYLE, context.node, value, previous, next)
        });
    }

    /// Adds the call from `build_update`, which receives the value of `attribute` and the previous and next values of
    /// `directives`. The previous values are stored in a variable whose name is based on `cache_name`.
    fn push_styling_update(
        &mut self,
        cache_name: &'a str,
        attribute: LoweredValue<'a>,
        directives: Option<LoweredValue<'a>>,
        build_update: impl FnOnce(Js<'a>, Option<Js<'a>>, Option<Js<'a>>) -> Js<'a>,
    ) {
        let b = self.b;
        match directives {
            None => self.push_update_or_init(attribute.has_state, build_update(attribute.value, None, None)),
            Some(next) if !attribute.has_state && !next.has_state => {
                self.push_init_expression(build_update(attribute.value, Some(b.object(&[])), Some(next.value)))
            }
            Some(next) => {
                let previous = self.generate_id(cache_name);
                let update = build_update(attribute.value, Some(previous), Some(next.value));
                self.push_init(b.let_(previous, None));
                self.push_update_expression(b.assign(previous, update));
            }
        }
    }

    pub(super) fn build_class_directives_object(&mut self, context: &ElementContext<'a>) -> Option<LoweredValue<'a>> {
        let b = self.b;
        let mut properties = Vec::new();
        let mut has_state = false;
        for attribute in context.attributes {
            let AttributeKind::Class(expression) = attribute.kind else { continue };
            let value = self.lower_node(expression.node);
            properties.push(b.property(attribute.name, self.memoize_directive(value, expression.id)));
            has_state |= self.is_reactive_expression(expression.id);
        }
        if properties.is_empty() {
            return None;
        }
        let value = self.memoize_directives_object(context, DirectiveKind::Class, b.object(&properties));
        Some(LoweredValue { value, has_state })
    }

    pub(super) fn build_style_directives_object(&mut self, context: &ElementContext<'a>) -> Option<LoweredValue<'a>> {
        let b = self.b;
        let mut styles = StyleDirectivesBuilder::default();
        let mut has_state = false;
        for attribute in context.attributes {
            let AttributeKind::Style(value, expression) = attribute.kind else { continue };
            let is_shorthand = value.is_true();
            let value =
                if is_shorthand { self.lower_node(expression.node) } else { self.build_unmemoized_value(value) };
            styles.push_directive(attribute, b.property(attribute.name, self.memoize_directive(value, expression.id)));
            has_state |= self.is_reactive_expression(expression.id);
        }
        let object = styles.build_object(b)?;
        let value = self.memoize_directives_object(context, DirectiveKind::Style, object);
        Some(LoweredValue { value, has_state })
    }

    /// Memoizes `value`, the lowered expression `id` of one directive, unless `memoize_directives_object` covers it.
    fn memoize_directive(&mut self, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        if self.analysis.features.contains(Feature::DIRECTIVES_MEMOIZED_SEPARATELY) {
            self.memoize_expression(value, id)
        } else {
            value
        }
    }
}

pub(super) fn append_scope_class<'a>(b: Builder<'a>, classes: &'a str, scope_class: &'a str) -> &'a str {
    if classes.is_empty() { scope_class } else { b.concat_strs([classes, " ", scope_class]) }
}
