//! Lowers the `on` directive: event listeners and their modifiers.

use sv_base::Result;
use sv_emit::Builder;
use sv_syntax::js::{BinaryOperator, Js, JsNodeKind, LogicalOperator};

use super::Lowering;
use super::names::{ARGUMENTS, EVENT, to_pascal_case};
use super::props::PropKey;
use super::scope::LocalVariable;
use crate::ast::Directive;
use crate::errors;

/// Each modifier that the runtime applies, with the suffix that it adds to the prop name.
const LISTENER_OPTIONS: [(&str, &str); 3] = [("capture", "Capture"), ("once", "Once"), ("passive", "Passive")];
/// Each system key modifier, with the event property that it tests.
const SYSTEM_KEYS: [(&str, &str); 4] =
    [("ctrl", "ctrlKey"), ("shift", "shiftKey"), ("alt", "altKey"), ("meta", "metaKey")];
/// Indexed by `event.button`.
const MOUSE_BUTTONS: [&str; 3] = ["left", "middle", "right"];

/// Returns the lowercase `event.key` values for a `modifier` that is a key alias on every event type.
fn get_aliased_keys(modifier: &str) -> &'static [&'static str] {
    match modifier {
        "enter" => &["enter"],
        "tab" => &["tab"],
        "esc" | "escape" => &["escape"],
        "space" => &[" "],
        "delete" => &["delete", "backspace"],
        "up" => &["arrowup"],
        "down" => &["arrowdown"],
        "left" => &["arrowleft"],
        "right" => &["arrowright"],
        _ => &[],
    }
}

impl<'a> Lowering<'a, '_> {
    /// Builds the prop name of a listener, such as `onClickOnce`.
    pub(super) fn build_listener_key(&mut self, directive: &Directive<'a>) -> Result<PropKey<'a>> {
        let b = self.b;
        let options = LISTENER_OPTIONS.iter().filter(|(modifier, _)| directive.has_modifier(modifier));
        let suffix: String = options.map(|&(_, suffix)| suffix).collect();
        let event = match self.lower_argument(directive)? {
            PropKey::Static("") => return Err(errors::directive_missing_event(directive.span.start)),
            // Only the left button fires `click`.
            PropKey::Static("click") if directive.has_modifier("right") => "contextmenu",
            PropKey::Static("click") if directive.has_modifier("middle") => "mouseup",
            PropKey::Static(event) => event,
            PropKey::Computed(event) => {
                let capitalize = b.arrow(&[b.id("_"), b.id("letter")], b.call("letter.toUpperCase", &[]));
                let replace = b.static_member(b.template_literal(&["on-", b.alloc_str(suffix)], &[event]), "replace");
                return Ok(PropKey::Computed(b.call(replace, &[b.node(JsNodeKind::RegExp(r"/-(\w)/g")), capitalize])));
            }
        };
        Ok(PropKey::Static(b.concat_strs(["on", &to_pascal_case(event), &suffix])))
    }

    /// Builds the listener function. The value of `directive` is empty, an expression, or a list of statements.
    pub(super) fn build_listener(&mut self, directive: &Directive<'a>) -> Result<Js<'a>> {
        let b = self.b;
        let parameters = [b.id(EVENT)];
        let mut body = build_modifier_statements(b, directive)?;
        if directive.value.is_blank() {
            return Ok(b.arrow(&parameters, b.block(&body)));
        }
        let span = directive.value.to_span();
        let Ok(expression) = self.js_parser.parse_expression(span) else {
            body.extend(self.js_parser.parse_statements(b.concat_strs([EVENT, "=>{"]), span)?);
            return self.prefix_identifiers(b.arrow(&parameters, b.block(&body)));
        };
        let is_function = expression.is_identifier()
            || expression.unwrap_optional().is_member()
            || expression.as_function().is_some();
        let event_variable = LocalVariable { name: EVENT, generated_name: EVENT };
        let value = self.with_locals(&[event_variable], |this| this.prefix_identifiers(expression))?;
        if body.is_empty() {
            return Ok(if is_function { value } else { b.arrow(&parameters, value) });
        }
        let result = if is_function { b.optional_call(value.unwrap_optional(), &parameters) } else { value };
        body.push(b.return_statement(result));
        Ok(b.arrow(&parameters, b.block(&body)))
    }
}

/// Builds the statements that precede the handler: the key test first, then the other modifiers in source order.
fn build_modifier_statements<'a>(b: Builder<'a>, directive: &Directive<'a>) -> Result<Vec<Js<'a>>> {
    let is_keyboard_event = directive.argument.text.starts_with("key") || directive.get_computed_argument().is_some();
    let read_event = |property| b.static_member(EVENT, property);
    let return_if = |test| b.if_statement(test, b.node(JsNodeKind::Return(None)), None);
    let return_unless_equal = |left, right| return_if(b.binary(left, BinaryOperator::StrictInequality, right));
    let mut statements = Vec::new();
    let mut keys = Vec::new();
    for &modifier in directive.modifiers {
        match modifier {
            "stop" => statements.push(b.expression_statement(b.call(read_event("stopPropagation"), &[]))),
            "prevent" => statements.push(b.expression_statement(b.call(read_event("preventDefault"), &[]))),
            "self" => statements.push(return_unless_equal(read_event("target"), read_event("currentTarget"))),
            "exact" => {
                let other_keys = SYSTEM_KEYS.iter().filter(|(name, _)| !directive.has_modifier(name));
                let tests = other_keys.map(|&(_, property)| read_event(property));
                if let Some(test) = tests.reduce(|left, right| b.logical(left, LogicalOperator::Or, right)) {
                    statements.push(return_if(test));
                }
            }
            _ if LISTENER_OPTIONS.iter().any(|&(name, _)| name == modifier) => {}
            _ if let Some(&(_, property)) = SYSTEM_KEYS.iter().find(|&&(name, _)| name == modifier) => {
                statements.push(return_if(b.not(read_event(property))));
            }
            _ if !is_keyboard_event && let Some(button) = MOUSE_BUTTONS.iter().position(|&name| name == modifier) => {
                statements.push(return_unless_equal(read_event("button"), b.number(button as u8)));
            }
            _ if let aliased_keys @ [_, ..] = get_aliased_keys(modifier) => keys.extend(aliased_keys),
            _ if is_keyboard_event && !modifier.is_empty() => {
                keys.push(b.alloc_str(modifier.replace('-', "").to_lowercase()));
            }
            _ => return Err(errors::directive_invalid_modifier(directive.span.start, "on", modifier)),
        }
    }
    if !keys.is_empty() {
        let key = b.call(b.optional_static_member(read_event("key"), "toLowerCase"), &[]);
        statements.insert(0, return_if(b.not(b.call(b.static_member(b.string_array(keys), "includes"), &[key]))));
    }
    Ok(statements)
}

/// Builds one listener that calls each of `listeners` in order.
pub fn merge_listeners<'a>(b: Builder<'a>, listeners: &[Js<'a>]) -> Js<'a> {
    let calls = listeners.iter().map(|listener| b.optional_call(listener.unwrap_optional(), &[b.spread(ARGUMENTS)]));
    let statements = b.collect_slice(calls.map(|call| b.expression_statement(call)));
    b.arrow(&[b.rest(ARGUMENTS)], b.node(JsNodeKind::block(statements)))
}
