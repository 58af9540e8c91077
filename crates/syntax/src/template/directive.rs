//! Converts an attribute with a prefix such as `bind:` to a directive.
//!
//! Upstream: `phases/1-parse/state/element.js`.

use oxc_allocator::ArenaVec;
use sv_base::js_value::is_reserved;
use sv_base::{Feature, Result, Span, errors};

use super::Parser;
use super::cursor::get_identifier_length;
use crate::ast::*;
use crate::js::JsNodeKind;

impl<'a> Parser<'a, '_> {
    /// The name of `attribute` starts with `prefix` and a colon. `value` is the value of `attribute`.
    pub(super) fn convert_to_directive(
        &mut self,
        prefix: &str,
        attribute: Attribute<'a>,
        value: AttributeValue<'a>,
    ) -> Result<Attribute<'a>> {
        let name_start = attribute.span.start + prefix.len() as u32 + 1;
        let mut segments = attribute.name[prefix.len() + 1..].split('|');
        let name = segments.next().unwrap_or_default();
        let modifiers = ArenaVec::from_iter_in(segments, &self.arena).into_arena_slice();
        if name.is_empty() {
            return Err(errors::directive_missing_name(Span::new(attribute.span.start, name_start), attribute.name));
        }
        if matches!(prefix, "class" | "style")
            && value.is_true()
            && !self.options.loose
            && !self.options.svelte4
            && !is_valid_shorthand(name)
            && self.options.features.contains(Feature::DIRECTIVE_SHORTHAND_VALIDATED)
        {
            return Err(errors::directive_invalid_shorthand(Span::with_length(name_start, name.len()), name));
        }
        let expression = value.as_expression();
        if expression.is_none()
            && prefix != "style"
            && let Some(first_chunk) = value.get_chunks().first()
        {
            return Err(errors::directive_invalid_value(first_chunk.get_span().start, attribute.name));
        }
        let register_shorthand = |parser: &mut Self| {
            parser.register_expression(parser.create_identifier(Span::new(name_start, attribute.span.end), name))
        };
        let parse_call = |parser: &Self| {
            parser.parse_dotted_name(name_start, name).map(|callee| DirectiveCall { callee, argument: expression })
        };
        let kind = match prefix {
            "on" => AttributeKind::On(expression),
            "bind" => AttributeKind::Bind(expression.unwrap_or_else(|| register_shorthand(self))),
            "class" => AttributeKind::Class(expression.unwrap_or_else(|| register_shorthand(self))),
            "style" if value.is_true() => AttributeKind::Style(value, register_shorthand(self)),
            "style" => {
                let placeholder = self.create_js_node(Span::NONE, JsNodeKind::Empty);
                AttributeKind::Style(value, self.register_expression(placeholder))
            }
            "let" => {
                let value = expression.map(|expression| expression.node);
                let pattern = match value {
                    Some(value) => self.convert_to_pattern(value),
                    None => self.create_identifier(attribute.span, name),
                };
                AttributeKind::Let(self.arena.alloc(LetDirective { value, pattern }))
            }
            "use" => AttributeKind::Use(parse_call(self)?),
            "animate" => AttributeKind::Animate(parse_call(self)?),
            "in" => AttributeKind::Transition(parse_call(self)?, TransitionDirection::In),
            "out" => AttributeKind::Transition(parse_call(self)?, TransitionDirection::Out),
            _ => AttributeKind::Transition(parse_call(self)?, TransitionDirection::Both),
        };
        Ok(Attribute { name, modifiers, kind, ..attribute })
    }
}

/// Whether `name` is an identifier reference, as `class:name` and `style:name` without a value require.
fn is_valid_shorthand(name: &str) -> bool {
    get_identifier_length(name) == name.len() && (!is_reserved(name) || matches!(name, "eval" | "arguments"))
}
