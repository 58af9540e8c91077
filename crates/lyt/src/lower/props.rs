//! Builds the `props` argument of `h` from attributes and the `bind`, `ref` and `on` directives.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use sv_base::{Result, Span, errors as base_errors};
use sv_emit::Builder;
use sv_syntax::js::{Js, JsNodeKind};

use super::Lowering;
use super::event::merge_listeners;
use super::flags::{self, PatchFlags};
use super::names::EVENT;
use crate::ast::*;
use crate::errors;

pub enum PropKey<'a> {
    Static(&'a str),
    Computed(Js<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PropKind {
    Value,
    Listener,
}

struct Prop<'a> {
    span: Span,
    key: PropKey<'a>,
    /// `class`, `style` and listeners can have several values.
    values: SmallVec<Js<'a>, 1>,
    kind: PropKind,
}

#[derive(Default)]
pub struct PropList<'a> {
    spreads: Vec<Js<'a>>,
    props: SmallVec<Prop<'a>, 4>,
    index_by_name: FxHashMap<&'a str, usize>,
    flags: PatchFlags,
}

impl<'a> PropList<'a> {
    fn add_prop(&mut self, span: Span, key: PropKey<'a>, value: Js<'a>, kind: PropKind) -> Result {
        if let PropKey::Static(name) = key
            && let index = *self.index_by_name.entry(name).or_insert(self.props.len())
            && let Some(existing) = self.props.get_mut(index)
        {
            let are_listeners = kind == PropKind::Listener && existing.kind == PropKind::Listener;
            if !are_listeners && !matches!(name, "class" | "style") {
                return Err(base_errors::attribute_duplicate(span.start, name));
            }
            existing.values.push(value);
        } else {
            self.props.push(Prop { span, key, values: SmallVec::from([value]), kind });
        }
        Ok(())
    }

    /// Removes the prop `name` and returns its value.
    pub fn remove_prop(&mut self, name: &str) -> Option<Js<'a>> {
        self.props.remove(self.index_by_name.remove(name)?).values.pop()
    }

    /// Returns the flags of the props, without those that `FULL_PROPS` implies.
    pub fn get_patch_flags(&self) -> PatchFlags {
        if self.flags & flags::FULL_PROPS == 0 {
            return self.flags;
        }
        self.flags & !(flags::CLASS | flags::STYLE | flags::PROPS)
    }

    /// Builds the object, or returns `None` if it is empty. Spreads come first, so that explicit props override them.
    pub fn into_object(self, b: Builder<'a>) -> Option<Js<'a>> {
        if self.spreads.is_empty() && self.props.is_empty() {
            return None;
        }
        let properties = self.props.iter().map(|prop| {
            let value = match prop.values[..] {
                [value] => value,
                ref listeners if prop.kind == PropKind::Listener => merge_listeners(b, listeners),
                ref values => b.array(values),
            };
            match prop.key {
                PropKey::Static(name) => build_static_property(b, prop.span, name, value),
                PropKey::Computed(key) => b.computed_property(key, value),
            }
        });
        Some(b.node(JsNodeKind::Object(b.collect_slice(self.spreads.into_iter().chain(properties)))))
    }
}

pub fn build_static_property<'a>(b: Builder<'a>, span: Span, name: &'a str, value: Js<'a>) -> Js<'a> {
    let key = b.node_at(span, JsNodeKind::String(name));
    // A non-computed `__proto__` key would set the prototype of the object.
    if name == "__proto__" { b.computed_property(key, value) } else { b.keyed_property(key, value) }
}

impl<'a> Lowering<'a, '_> {
    /// Like `lower_explicit_props`, but also adds the scope attribute to an element that is not a component.
    pub(super) fn lower_props(&mut self, element: &Element<'a>) -> Result<PropList<'a>> {
        let mut props = self.lower_explicit_props(element)?;
        if let Some(scope_id) = self.options.scope_id
            && !element.is_component()
            && !props.index_by_name.contains_key(scope_id)
        {
            props.add_prop(Span::NONE, PropKey::Static(scope_id), self.b.string(""), PropKind::Value)?;
        }
        Ok(props)
    }

    /// Lowers the attributes and the non-structural directives of `element`.
    pub(super) fn lower_explicit_props(&mut self, element: &Element<'a>) -> Result<PropList<'a>> {
        let b = self.b;
        let mut props = PropList::default();
        for &Attribute { span, name, value } in element.attributes {
            let value = match value {
                None if element.is_component() => b.boolean(true),
                _ => b.string(value.unwrap_or("")),
            };
            props.add_prop(span, PropKey::Static(name), value, PropKind::Value)?;
        }
        for directive in element.directives {
            if directive.is_binding_of("") {
                props.spreads.push(b.spread(self.lower_expression(directive.value)?));
                props.flags |= flags::FULL_PROPS;
                continue;
            }
            let (key, value) = match directive.kind {
                DirectiveKind::On => (self.build_listener_key(directive)?, self.build_listener(directive)?),
                DirectiveKind::Ref => (PropKey::Static("ref"), self.lower_ref_value(directive)?),
                DirectiveKind::Bind => (self.lower_argument(directive)?, self.lower_bound_value(directive)?),
                _ => continue,
            };
            props.flags |= flags::get_prop_flag(element, directive);
            if matches!(key, PropKey::Computed(_)) {
                props.flags |= flags::FULL_PROPS;
            }
            let kind = if directive.kind == DirectiveKind::On { PropKind::Listener } else { PropKind::Value };
            props.add_prop(directive.span, key, value, kind)?;
        }
        Ok(props)
    }

    /// Converts the argument of `directive` to a property key.
    pub(super) fn lower_argument(&mut self, directive: &Directive<'a>) -> Result<PropKey<'a>> {
        match directive.get_computed_argument() {
            Some(code) => self.lower_expression(code).map(PropKey::Computed),
            None => Ok(PropKey::Static(directive.argument.text)),
        }
    }

    fn lower_bound_value(&mut self, directive: &Directive<'a>) -> Result<Js<'a>> {
        let value = self.lower_expression(directive.value)?;
        match directive.argument.text {
            "model" => self.build_model(directive, value),
            name if let Some(argument) = name.strip_prefix("model:") => {
                Err(errors::directive_invalid_argument(directive.span.start, "model", argument))
            }
            _ => Ok(value),
        }
    }

    /// Builds `{ value, callback }`, which reads and assigns the lowered expression `target`.
    fn build_model(&self, directive: &Directive<'a>, target: Js<'a>) -> Result<Js<'a>> {
        // A context variable is already a member of `_ctx`. An assignment to a loop variable would have no effect.
        if !target.is_member() {
            return Err(errors::model_invalid(directive.value.start, directive.value.text.trim_ascii()));
        }
        if let Some(unknown) = directive.modifiers.iter().find(|&&modifier| !matches!(modifier, "trim" | "number")) {
            return Err(errors::directive_invalid_modifier(directive.span.start, "model", unknown));
        }
        let b = self.b;
        let mut value =
            if directive.has_modifier("trim") { b.call(b.static_member(EVENT, "trim"), &[]) } else { b.id(EVENT) };
        if directive.has_modifier("number") {
            let number = b.call("parseFloat", &[b.id(EVENT)]);
            let test = b.call("isNaN", &[number]);
            value = b.node(JsNodeKind::Conditional { test, consequent: value, alternate: number });
        }
        let callback = b.arrow(&[b.id(EVENT)], b.assign(target, value));
        Ok(b.object(&[b.property("value", target), b.property("callback", callback)]))
    }

    /// A member expression, a call or an arrow function is evaluated. Any other value is the name of the ref.
    fn lower_ref_value(&mut self, directive: &Directive<'a>) -> Result<Js<'a>> {
        let value = directive.value.trim_whitespace();
        let is_expression = value.text.contains(['.', '[', '(']) || value.text.contains("=>");
        if is_expression { self.lower_expression(value) } else { Ok(self.b.string(value.text)) }
    }
}
