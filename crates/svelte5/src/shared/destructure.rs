//! Flattens a destructuring pattern into one assignment for each target.
//!
//! Upstream: `utils/ast.js`.

use sv_base::Feature;
use sv_emit::{Builder, call};
use sv_syntax::js::*;

use crate::{CompilationUnit, runtime};

#[derive(Clone, Copy)]
pub(crate) struct DestructuredAssignment<'a> {
    pub target: Js<'a>,
    pub expression: Js<'a>,
    /// `expression` without the default value of `target`, so that it can be assigned to.
    pub update_expression: Js<'a>,
    pub has_default_value: bool,
    /// Whether `target` is a generated variable that later assignments read.
    pub is_intermediate: bool,
}

impl<'a> DestructuredAssignment<'a> {
    fn new(target: Js<'a>, expression: Js<'a>) -> Self {
        DestructuredAssignment {
            target,
            expression,
            update_expression: expression,
            has_default_value: false,
            is_intermediate: false,
        }
    }

    /// Returns the assignment of `expression` to `target`, a property or an element of the pattern `self.target`.
    fn to_nested(self, target: Js<'a>, expression: Js<'a>) -> Self {
        DestructuredAssignment { target, expression, update_expression: expression, ..self }
    }
}

/// Builds a read of an intermediate variable.
pub(crate) type IntermediateReader<'a> = fn(Builder<'a>, Js<'a>) -> Js<'a>;

struct PathExtractor<'a, F> {
    unit: &'a CompilationUnit<'a>,
    /// The preferred name of the intermediate variable of an array pattern.
    array_name: &'a str,
    /// Whether an object pattern with a default value gets an intermediate variable, which evaluates the default once.
    caches_objects: bool,
    read_intermediate: IntermediateReader<'a>,
    /// Lowers the value of each intermediate variable, before the name of the next one is generated.
    lower_intermediate: F,
    paths: Vec<DestructuredAssignment<'a>>,
}

/// Returns the assignments of `pattern = value` in evaluation order, or in that of `extract_paths` for a release
/// without `DESTRUCTURING_IN_EVALUATION_ORDER`. Their expressions are not lowered.
pub(crate) fn extract_paths_in_order<'a>(
    unit: &'a CompilationUnit<'a>,
    pattern: Js<'a>,
    value: Js<'a>,
    read_intermediate: IntermediateReader<'a>,
) -> Vec<DestructuredAssignment<'a>> {
    if !unit.analysis.features.contains(Feature::DESTRUCTURING_IN_EVALUATION_ORDER) {
        return extract_paths(unit, pattern, value, "$$array", read_intermediate, std::convert::identity);
    }
    let mut extractor = PathExtractor {
        unit,
        array_name: "$$array",
        caches_objects: true,
        read_intermediate,
        lower_intermediate: std::convert::identity,
        paths: Vec::new(),
    };
    extractor.flatten_assignment(DestructuredAssignment::new(pattern, value));
    extractor.paths
}

/// Returns the assignments of `pattern = value`, the intermediate ones first. Applies `lower` to their expressions in
/// that order.
pub(crate) fn extract_paths<'a>(
    unit: &'a CompilationUnit<'a>,
    pattern: Js<'a>,
    value: Js<'a>,
    array_name: &'a str,
    read_intermediate: IntermediateReader<'a>,
    mut lower: impl FnMut(Js<'a>) -> Js<'a>,
) -> Vec<DestructuredAssignment<'a>> {
    let mut extractor = PathExtractor {
        unit,
        array_name,
        caches_objects: false,
        read_intermediate,
        lower_intermediate: &mut lower,
        paths: Vec::new(),
    };
    extractor.flatten_assignment(DestructuredAssignment::new(pattern, value));
    let mut paths = extractor.paths;
    paths.sort_by_key(|path| !path.is_intermediate);
    for path in &mut paths {
        if !path.is_intermediate {
            path.expression = lower(path.expression);
        }
    }
    paths
}

impl<'a, F: FnMut(Js<'a>) -> Js<'a>> PathExtractor<'a, F> {
    fn flatten_assignment(&mut self, assignment: DestructuredAssignment<'a>) {
        match assignment.target.kind {
            JsNodeKind::Elision => {}
            JsNodeKind::ObjectPattern(properties) => self.flatten_object_pattern(assignment, properties),
            JsNodeKind::ArrayPattern(elements) => self.flatten_array_pattern(assignment, elements),
            JsNodeKind::AssignmentPattern { left: target, right: default } => {
                let mut expression = build_fallback(self.unit.b, assignment.expression, default);
                if self.caches_objects && matches!(target.kind, JsNodeKind::ObjectPattern(_)) {
                    expression = self.declare_intermediate("$$object", expression);
                }
                self.flatten_assignment(DestructuredAssignment {
                    target,
                    expression,
                    has_default_value: true,
                    ..assignment
                });
            }
            _ => self.paths.push(assignment),
        }
    }

    fn flatten_object_pattern(&mut self, assignment: DestructuredAssignment<'a>, properties: &[Js<'a>]) {
        let b = self.unit.b;
        let object = assignment.expression;
        for property in properties {
            match property.kind {
                JsNodeKind::Property { key, value: target, .. } => {
                    self.flatten_assignment(assignment.to_nested(target, b.member(object, key)));
                }
                JsNodeKind::Rest(target) => {
                    let rest = call!(b, runtime::EXCLUDE_FROM_OBJECT, object, build_key_array(b, properties));
                    self.flatten_assignment(assignment.to_nested(target, rest));
                }
                _ => {}
            }
        }
    }

    fn flatten_array_pattern(&mut self, assignment: DestructuredAssignment<'a>, elements: &[Js<'a>]) {
        let b = self.unit.b;
        let has_rest = elements.last().is_some_and(|element| matches!(element.kind, JsNodeKind::Rest(_)));
        let length = if has_rest { None } else { Some(b.number(elements.len() as u32)) };
        let array = call!(b, runtime::TO_ARRAY, assignment.expression, length);
        let array = self.declare_intermediate(self.array_name, array);
        for (index, &element) in (0u32..).zip(elements) {
            let index = b.number(index);
            self.flatten_assignment(match element.kind {
                JsNodeKind::Rest(target) => {
                    assignment.to_nested(target, call!(b, b.static_member(array, "slice"), index))
                }
                _ => assignment.to_nested(element, b.member(array, index)),
            });
        }
    }

    /// Assigns `value` to a generated variable, and returns a read of that variable.
    fn declare_intermediate(&mut self, preferred_name: &'a str, value: Js<'a>) -> Js<'a> {
        let target = self.unit.generate_id(preferred_name);
        let value = (self.lower_intermediate)(value);
        self.paths.push(DestructuredAssignment { is_intermediate: true, ..DestructuredAssignment::new(target, value) });
        (self.read_intermediate)(self.unit.b, target)
    }
}

/// Builds an array of the keys of `properties`, converted to strings.
fn build_key_array<'a>(b: Builder<'a>, properties: &[Js<'a>]) -> Js<'a> {
    b.array_from_iter(properties.iter().filter_map(|property| {
        let JsNodeKind::Property { key, .. } = property.kind else { return None };
        Some(match key.to_literal_string() {
            Some(text) => b.string(b.alloc_str(text)),
            None => call!(b, "String", key),
        })
    }))
}

/// Builds an expression that evaluates to `value`, or to `default` if `value` is undefined. A `default` that is not a
/// simple expression is evaluated lazily.
pub(crate) fn build_fallback<'a>(b: Builder<'a>, value: Js<'a>, default: Js<'a>) -> Js<'a> {
    if default.is_simple_expression() {
        return call!(b, runtime::FALLBACK, value, default);
    }
    if let JsNodeKind::Await(argument) = default.kind
        && argument.is_simple_expression()
    {
        return b.await_expression(call!(b, runtime::FALLBACK, value, argument));
    }
    let is_lazy = b.boolean(true);
    if default.has_await_expression() {
        let thunk = b.unthunk(b.maybe_async_arrow(true, &[], default));
        return b.await_expression(call!(b, runtime::FALLBACK, value, thunk, is_lazy));
    }
    call!(b, runtime::FALLBACK, value, b.thunk(default), is_lazy)
}
