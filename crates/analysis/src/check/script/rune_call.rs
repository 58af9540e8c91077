//! Validates the placement and the arguments of rune calls.
//!
//! Upstream: `phases/2-analyze/visitors/CallExpression.js`.

use sv_base::{Feature, Result, errors};
use sv_syntax::js::*;

use super::class::{is_constructor, match_this_assignment};
use crate::check::{AstType, Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_rune_call(&mut self, node: Js<'a>, rune: Rune) -> Result {
        self.validate_rune_call(node, rune)?;
        match rune {
            Rune::Bindable | Rune::Effect | Rune::EffectPre => self.analysis.usage.needs_context = true,
            Rune::Props => self.has_props_rune = true,
            Rune::PropsId => self.analysis.props_id = self.get_instance_declarator_pattern(),
            Rune::EffectPending => {
                if let Some(metadata) = self.get_expression_metadata() {
                    metadata.has_state = true;
                }
            }
            Rune::InspectTrace if self.options.dev => {
                let label = self.get_function_label().unwrap_or("trace");
                self.analysis.trace_labels.insert(node.span, label);
            }
            Rune::Inspect => {
                return self.with_state(self.get_nested_function_state(), |checker| checker.visit_children(node));
            }
            Rune::Derived | Rune::DerivedDeep => return self.visit_derived_call(node),
            _ => {}
        }
        self.visit_children(node)
    }

    fn visit_derived_call(&mut self, node: Js<'a>) -> Result {
        let state = self.get_nested_function_state();
        let argument_metadata = self.collect_separate_metadata(state, |checker| checker.visit_children(node))?;
        if argument_metadata.has_await {
            self.analysis.async_deriveds.insert(node.span);
            if !self.analysis.features.contains(Feature::ASYNC_AWAITS_NESTED_DERIVEDS_PLAINLY) {
                self.record_saved_derived(node);
            }
        }
        if self.state.declaration_tag_depth.is_some()
            && let Some(metadata) = self.get_expression_metadata()
        {
            metadata.merge_metadata(&argument_metadata);
        }
        Ok(())
    }

    fn validate_rune_call(&self, node: Js<'a>, rune: Rune) -> Result {
        let has_spread = node.get_arguments().iter().any(|argument| matches!(argument.kind, JsNodeKind::Spread(_)));
        ensure!(!has_spread || rune == Rune::Inspect, errors::rune_invalid_spread(node.span, rune.as_str()));
        // If both the argument count and the placement are invalid, `rune` determines which error is reported.
        if rune.is_inspect() || matches!(rune, Rune::Bindable | Rune::Host | Rune::InspectTrace) {
            validate_argument_count(node, rune)?;
            self.validate_rune_placement(node, rune)
        } else {
            self.validate_rune_placement(node, rune)?;
            validate_argument_count(node, rune)
        }
    }

    fn validate_rune_placement(&self, node: Js<'a>, rune: Rune) -> Result {
        let span = node.span;
        match rune {
            Rune::Bindable => ensure!(self.is_prop_default(), errors::bindable_invalid_location(span)),
            Rune::Host => ensure!(
                self.ast_type != AstType::ModuleScript && self.options.is_custom_element,
                errors::host_invalid_placement(span)
            ),
            Rune::Props => {
                ensure!(!self.has_props_rune, errors::props_duplicate(span, rune.as_str()));
                ensure!(self.get_instance_declarator_pattern().is_some(), errors::props_invalid_placement(span));
            }
            Rune::PropsId => {
                ensure!(self.analysis.props_id.is_none(), errors::props_duplicate(span, rune.as_str()));
                let pattern = self.get_instance_declarator_pattern();
                ensure!(pattern.is_some_and(JsNode::is_identifier), errors::props_id_invalid_placement(span));
            }
            Rune::Effect | Rune::EffectPre => {
                ensure!(self.is_expression_statement(), errors::effect_invalid_placement(span, rune.as_str()));
            }
            Rune::InspectTrace => {
                let function =
                    self.get_traced_function().ok_or_else(|| errors::inspect_trace_invalid_placement(span))?;
                ensure!(!function.is_generator, errors::inspect_trace_generator(span));
            }
            Rune::Inspect | Rune::InspectWith
                if self.analysis.features.contains(Feature::INSPECT_PLACEMENT_VALIDATED) =>
            {
                ensure!(self.is_valid_inspect_placement(rune), errors::inspect_invalid_placement(span));
            }
            Rune::StateDeep => {}
            _ if rune.is_state() || rune.is_derived() => {
                ensure!(self.is_state_initializer(node), errors::state_invalid_placement(span, rune.as_str()));
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the current call is the expression of an expression statement.
    fn is_expression_statement(&self) -> bool {
        self.get_ancestor(1).is_some_and(|parent| matches!(parent.kind, JsNodeKind::ExpressionStatement(_)))
    }

    /// Returns the pattern that the current call initializes, if it is declared in the instance scope.
    fn get_instance_declarator_pattern(&self) -> Option<Js<'a>> {
        let (pattern, _) = self.get_ancestor(1)?.as_declarator()?;
        self.is_in_instance_scope().then_some(pattern)
    }

    /// Whether the current call is a statement, a whole `{...}` tag, or the `$inspect(...)` of
    /// `$inspect(...).with(...)`.
    fn is_valid_inspect_placement(&self, rune: Rune) -> bool {
        let Some(parent) = self.get_ancestor(1) else { return self.in_content_tag };
        self.is_expression_statement()
            || rune == Rune::Inspect
                && parent.is_member()
                && self.get_ancestor(2).and_then(Rune::get_rune) == Some(Rune::InspectWith)
    }

    /// Whether the current call is the default value of a property in the pattern of `$props()`.
    fn is_prop_default(&self) -> bool {
        let [.., declarator, pattern, _, parent] = self.path[..] else { return false };
        matches!(parent.kind, JsNodeKind::AssignmentPattern { .. })
            && matches!(pattern.kind, JsNodeKind::ObjectPattern(_))
            && declarator.as_declarator().and_then(|(_, init)| Rune::get_rune(init?)) == Some(Rune::Props)
    }

    /// Whether `call` initializes a variable, an instance field, or a property of `this` at the root of a constructor.
    fn is_state_initializer(&self, call: Js<'a>) -> bool {
        let Some(parent) = self.get_ancestor(1) else { return false };
        match parent.kind {
            JsNodeKind::VariableDeclarator { .. } => true,
            JsNodeKind::PropertyDefinition { value: Some(value), is_static: false, computed, .. } => {
                value.is_same_node(call)
                    && (!computed || self.analysis.features.contains(Feature::COMPUTED_STATE_FIELDS))
            }
            _ => match_this_assignment(parent).is_some() && self.get_ancestor(5).is_some_and(is_constructor),
        }
    }

    /// Returns the function whose first statement is the current call.
    fn get_traced_function(&self) -> Option<&'a Function<'a>> {
        let function = self.get_ancestor(3)?.as_function()?;
        let first_statement = function.body.get_statements().first()?;
        (self.is_expression_statement() && first_statement.is_same_node(self.get_ancestor(1)?)).then_some(function)
    }

    /// Returns the default label of the current `$inspect.trace()` call: the declared or inferred name of its function.
    fn get_function_label(&self) -> Option<&'a str> {
        if let Some(id) = self.get_traced_function()?.id {
            return Some(id.get_text());
        }
        match self.get_ancestor(4)?.kind {
            JsNodeKind::Call { callee, .. } => {
                Some(self.analysis.arena.alloc_concat_strs_array([callee.span.get_text(self.analysis.source), "(...)"]))
            }
            JsNodeKind::Property { key: &JsNode { kind: JsNodeKind::IdentifierName(name), .. }, .. } => Some(name),
            JsNodeKind::VariableDeclarator { id, .. } => id.get_identifier_name(),
            _ => None,
        }
    }
}

fn validate_argument_count(call: Js, rune: Rune) -> Result {
    let count = call.get_arguments().len();
    let (is_valid, expected) = match rune {
        Rune::EffectPending => return Ok(()),
        Rune::Host | Rune::Props | Rune::PropsId | Rune::EffectTracking => {
            ensure!(count == 0, errors::rune_invalid_arguments(call.span, rune.as_str()));
            return Ok(());
        }
        Rune::Inspect => (count >= 1, "at least one argument"),
        Rune::State | Rune::StateRaw | Rune::StateDeep | Rune::Bindable | Rune::InspectTrace => {
            (count <= 1, "at most one argument")
        }
        _ => (count == 1, "one argument"),
    };
    ensure!(is_valid, errors::rune_invalid_arguments_length(call.span, rune.as_str(), expected));
    Ok(())
}
