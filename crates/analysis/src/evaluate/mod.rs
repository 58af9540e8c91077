//! Partial evaluation of expressions at compile time.
//!
//! Upstream: `phases/scope.js`.

mod globals;
mod value;

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use sv_base::{Feature, MAX_DEPTH};
use sv_syntax::js::*;

pub use self::value::Constant;
use crate::{Analysis, Initializer, Rune};

/// A summary of the values that an expression may have.
#[derive(Clone, Copy, Debug)]
pub struct Evaluation<'a> {
    /// The value, if the expression has exactly one.
    pub constant: Option<Constant<'a>>,
    pub is_defined: bool,
    pub is_string: bool,
    pub is_number: bool,
    pub is_function: bool,
    /// Whether the value can be an object or has an unknown type.
    pub has_unknown: bool,
}

impl<'a> Evaluation<'a> {
    const PRIMITIVE: Self = Evaluation {
        constant: None,
        is_defined: true,
        is_string: false,
        is_number: false,
        is_function: false,
        has_unknown: false,
    };
    const UNKNOWN: Self = Evaluation { is_defined: false, has_unknown: true, ..Self::PRIMITIVE };
    const NUMBER: Self = Evaluation { is_number: true, ..Self::PRIMITIVE };
    const STRING: Self = Evaluation { is_string: true, ..Self::PRIMITIVE };
    const FUNCTION: Self = Evaluation { is_function: true, ..Self::PRIMITIVE };

    /// Returns the evaluation of an expression whose value is that of either `self` or `other`.
    fn merge_with(self, other: Self) -> Self {
        Evaluation {
            constant: self.constant.filter(|value| other.constant.is_some_and(|other| value.is_same_value(other))),
            is_defined: self.is_defined && other.is_defined,
            is_string: self.is_string && other.is_string,
            is_number: self.is_number && other.is_number,
            is_function: self.is_function && other.is_function,
            has_unknown: self.has_unknown || other.has_unknown,
        }
    }
}

impl<'a> From<Constant<'a>> for Evaluation<'a> {
    fn from(value: Constant<'a>) -> Self {
        let is_string = matches!(value, Constant::String(_));
        let is_number = matches!(value, Constant::Number(_));
        Evaluation { constant: Some(value), is_defined: !value.is_nullish(), is_string, is_number, ..Self::PRIMITIVE }
    }
}

impl<'a> From<Option<Constant<'a>>> for Evaluation<'a> {
    fn from(value: Option<Constant<'a>>) -> Self {
        value.map_or(Self::UNKNOWN, Self::from)
    }
}

/// The evaluations of the bindings that are never updated.
#[derive(Default)]
pub(crate) struct EvaluationCache<'a> {
    evaluations: RefCell<FxHashMap<BindingId, Evaluation<'a>>>,
    /// The recursion depth. It also counts steps through initializers, which the parser's nesting limit does not bound.
    depth: Cell<u32>,
}

impl<'a> Analysis<'a> {
    /// Marks the binding `id` as reassigned, and discards the cached evaluations that may depend on its initial value.
    pub(crate) fn mark_reassigned(&mut self, id: BindingId) {
        if !self.scopes[id].is_reassigned {
            self.scopes[id].is_reassigned = true;
            self.evaluation_cache.evaluations.take();
        }
    }

    pub fn evaluate_expression(&self, node: Js<'a>) -> Evaluation<'a> {
        let depth = self.evaluation_cache.depth.replace(self.evaluation_cache.depth.get() + 1);
        let evaluation = if depth > 2 * MAX_DEPTH { Evaluation::UNKNOWN } else { self.evaluate_node(node) };
        self.evaluation_cache.depth.set(depth);
        if !self.features.contains(Feature::EVALUATES_NEGATIVE_ZERO)
            && evaluation.constant == Some(Constant::Number(-0.0))
        {
            return Constant::Number(0.0).into();
        }
        evaluation
    }

    fn evaluate_node(&self, node: Js<'a>) -> Evaluation<'a> {
        match node.kind {
            JsNodeKind::Null => Constant::Null.into(),
            JsNodeKind::Boolean(value) => Constant::Boolean(value).into(),
            JsNodeKind::Number(number) => Constant::Number(number).into(),
            JsNodeKind::String(text) => Constant::String(text).into(),
            JsNodeKind::RegExp(text) => value::normalize_regexp(self.arena, text).into(),
            JsNodeKind::BigInt(digits) => {
                digits.parse().map_or(Evaluation::PRIMITIVE, |number| Constant::BigInt(number).into())
            }
            JsNodeKind::Function(_) => Evaluation::FUNCTION,
            JsNodeKind::Identifier(_) => match node.get_binding_id() {
                Some(id) => self.evaluate_binding(id),
                None if node.get_text() == "undefined" => Constant::Undefined.into(),
                None => Evaluation::UNKNOWN,
            },
            JsNodeKind::Unary { operator, argument } => self.evaluate_unary(operator, argument),
            JsNodeKind::Binary { operator, left, right } => self.evaluate_binary(operator, left, right),
            JsNodeKind::Logical { operator, left, right } => self.evaluate_logical(operator, left, right),
            JsNodeKind::Conditional { test, consequent, alternate } => match self.evaluate_expression(test).constant {
                Some(test) => self.evaluate_expression(if test.is_truthy() { consequent } else { alternate }),
                None => self.evaluate_expression(consequent).merge_with(self.evaluate_expression(alternate)),
            },
            JsNodeKind::TemplateLiteral(template) => {
                self.evaluate_template(template).map_or(Evaluation::STRING, Evaluation::from)
            }
            JsNodeKind::Member { .. } => match get_global_keypath(node) {
                Some(("Math", Some(name))) => globals::get_math_constant(name).map(Constant::Number).into(),
                _ => Evaluation::UNKNOWN,
            },
            JsNodeKind::Call { callee, arguments, .. } => self.evaluate_call(callee, arguments),
            _ => Evaluation::UNKNOWN,
        }
    }

    fn evaluate_binding(&self, id: BindingId) -> Evaluation<'a> {
        let binding = &self.scopes[id];
        match binding.initial {
            Initializer::EachIndex(_) => Evaluation::NUMBER,
            Initializer::Value(value) if Rune::get_rune(value) == Some(Rune::PropsId) => Evaluation::STRING,
            Initializer::Value(value) if !binding.is_updated() && !binding.is_prop_or_rest_prop() => {
                if let Some(&cached) = self.evaluation_cache.evaluations.borrow().get(&id) {
                    return cached;
                }
                // An initializer that references its value binding reads this placeholder.
                let placeholder = Evaluation { is_defined: true, ..Constant::Undefined.into() };
                self.evaluation_cache.evaluations.borrow_mut().insert(id, placeholder);
                let evaluation = self.evaluate_expression(value);
                self.evaluation_cache.evaluations.borrow_mut().insert(id, evaluation);
                evaluation
            }
            _ => Evaluation::UNKNOWN,
        }
    }

    fn evaluate_logical(&self, operator: LogicalOperator, left: Js<'a>, right: Js<'a>) -> Evaluation<'a> {
        let left = self.evaluate_expression(left);
        let Some(value) = left.constant else { return left.merge_with(self.evaluate_expression(right)) };
        let short_circuits = match operator {
            LogicalOperator::And => !value.is_truthy(),
            LogicalOperator::Or => value.is_truthy(),
            LogicalOperator::Coalesce => !value.is_nullish(),
        };
        if short_circuits { left } else { self.evaluate_expression(right) }
    }

    fn evaluate_unary(&self, operator: UnaryOperator, argument: Js<'a>) -> Evaluation<'a> {
        match (self.evaluate_expression(argument).constant, operator) {
            (Some(value), _) => value::fold_unary(operator, value).into(),
            (None, UnaryOperator::LogicalNot | UnaryOperator::Delete) => Evaluation::PRIMITIVE,
            (None, UnaryOperator::Typeof) => Evaluation::STRING,
            (None, UnaryOperator::Void) => Constant::Undefined.into(),
            (None, _) => Evaluation::NUMBER,
        }
    }

    fn evaluate_binary(&self, operator: BinaryOperator, left: Js<'a>, right: Js<'a>) -> Evaluation<'a> {
        let left = self.evaluate_expression(left);
        let right = self.evaluate_expression(right);
        match (left.constant.zip(right.constant), operator) {
            (Some((left, right)), _) => value::fold_binary(self.arena, operator, left, right).into(),
            (None, BinaryOperator::Addition) if left.is_string || right.is_string => Evaluation::STRING,
            (None, BinaryOperator::Addition) if !left.is_number || !right.is_number => Evaluation::PRIMITIVE,
            _ if operator.is_arithmetic() || operator.is_bitwise() => Evaluation::NUMBER,
            _ => Evaluation::PRIMITIVE,
        }
    }

    fn evaluate_template(&self, template: &TemplateLiteral<'a>) -> Option<Constant<'a>> {
        let mut suffix = String::new();
        for (expression, quasi) in template.expressions.iter().zip(&template.quasis[1..]) {
            suffix.extend([&*self.evaluate_expression(expression).constant?.to_js_string(), quasi.cooked]);
        }
        value::concatenate_strings(self.arena, template.quasis[0].cooked, &suffix)
    }

    fn evaluate_call(&self, callee: Js<'a>, arguments: &'a [Js<'a>]) -> Evaluation<'a> {
        match (Rune::from_callee(callee), arguments.first()) {
            (Some(rune), Some(function)) if rune.is_derived_by() => {
                function.as_arrow_function().map_or(Evaluation::UNKNOWN, |arrow| self.evaluate_expression(arrow.body))
            }
            (Some(rune), value) if rune.is_state() || rune.is_derived() => {
                value.map_or(Constant::Undefined.into(), |value| self.evaluate_expression(value))
            }
            (Some(Rune::PropsId), _) => Evaluation::STRING,
            (Some(Rune::EffectTracking), _) => Evaluation::PRIMITIVE,
            _ if arguments.iter().any(|argument| matches!(argument.kind, JsNodeKind::Spread(_))) => Evaluation::UNKNOWN,
            _ => {
                let Some((object, method)) = get_global_keypath(callee) else { return Evaluation::UNKNOWN };
                globals::evaluate_global_call(self.arena, object, method, || {
                    arguments.iter().map(|argument| self.evaluate_expression(argument).constant).collect()
                })
            }
        }
    }
}

/// Returns the names in `node` if it has the form `Global` or `Global.member`.
fn get_global_keypath(node: Js<'_>) -> Option<(&str, Option<&str>)> {
    let (object, member) = match node.kind {
        JsNodeKind::Member { object, property: &JsNode { kind: JsNodeKind::IdentifierName(name), .. }, .. } => {
            (object, Some(name))
        }
        _ => (node, None),
    };
    if object.get_binding_id().is_some() {
        return None;
    }
    Some((object.get_identifier_name()?, member))
}

impl<'a> Analysis<'a> {
    /// Whether the value of `node` can be an object, which deep state wraps in a proxy.
    pub fn should_proxy(&self, node: Js<'a>) -> bool {
        self.should_proxy_with_binding(node, node.get_binding_id())
    }

    /// Like `should_proxy`, with the identifier `node` resolved to `binding`.
    pub(crate) fn should_proxy_with_binding(&self, node: Js<'a>, binding: Option<BindingId>) -> bool {
        if is_never_proxied(node) {
            return false;
        }
        let Some(binding) = binding.map(|id| &self.scopes[id]) else { return true };
        let is_set_by_parent =
            binding.is_prop() && self.features.contains(Feature::PROP_WITH_PRIMITIVE_DEFAULT_PROXIED);
        binding.is_reassigned || is_set_by_parent || !binding.get_initial_value().is_some_and(is_never_proxied)
    }
}

/// Whether the syntax of `node` guarantees a value that needs no proxy: a literal, a primitive or a function.
fn is_never_proxied(node: Js) -> bool {
    match node.kind {
        JsNodeKind::TemplateLiteral(_) | JsNodeKind::Unary { .. } | JsNodeKind::Binary { .. } => true,
        JsNodeKind::Function(function) => function.kind != FunctionKind::Declaration,
        _ => node.is_literal() || node.get_identifier_name() == Some("undefined"),
    }
}
