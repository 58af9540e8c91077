//! Validates variable declarators, and sets the kind of each binding from the rune that initializes it.
//!
//! Upstream: `phases/2-analyze/visitors/VariableDeclarator.js`, `phases/2-analyze/visitors/shared/utils.js`.

use sv_base::{Feature, Result, errors, warnings};
use sv_syntax::js::*;

use crate::check::{Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_variable_declarator(&mut self, node: Js<'a>, pattern: Js<'a>, init: Option<Js<'a>>) -> Result {
        let identifiers = pattern.extract_identifiers();
        self.ensure_no_module_import_conflict(pattern, &identifiers)?;
        if !self.analysis.runes {
            if let Some(init) = init {
                self.validate_legacy_initializer(init)?;
            }
            return self.visit_children(node);
        }
        let rune = init.and_then(Rune::get_rune).filter(|rune| rune.is_available(self.analysis.features));
        if rune.is_some_and(Rune::is_derived) {
            ensure!(!pattern.has_await_expression(), errors::derived_invalid_await(pattern.span));
        }
        self.validate_identifier_names(identifiers.iter().copied())?;
        let (Some(rune), Some(init)) = (rune, init) else { return self.visit_children(node) };
        let kind = match rune {
            Rune::State | Rune::StateDeep => BindingKind::State,
            Rune::StateRaw => BindingKind::RawState,
            Rune::Props => BindingKind::RestProp,
            _ if rune.is_derived() => BindingKind::Derived,
            _ => return self.visit_children(node),
        };
        for id in identifiers.into_iter().filter_map(JsNode::get_binding_id) {
            let binding = &mut self.analysis.scopes[id];
            binding.kind = kind;
            binding.is_deep_derived = rune.is_deep_derived();
        }
        if rune == Rune::Props {
            self.declare_props(node, pattern)?;
        } else if rune.is_state() || !self.analysis.features.contains(Feature::DERIVED_PATTERN_IS_CLOSURE) {
            return self.visit_children(node);
        }
        // The defaults and computed keys of `pattern` are evaluated in getters.
        self.path.push(node);
        self.with_state(self.get_nested_function_state(), |checker| checker.visit_js(pattern))?;
        self.visit_js(init)?;
        self.path.pop();
        Ok(())
    }

    /// Rejects a top-level `pattern` of the instance script if one of its `identifiers` shadows an import.
    fn ensure_no_module_import_conflict(&self, pattern: Js<'a>, identifiers: &[Js<'a>]) -> Result {
        if !self.is_in_instance_scope() {
            return Ok(());
        }
        let scopes = &self.analysis.scopes;
        for identifier in identifiers {
            if let Some(id) = scopes.lookup_name(Scopes::MODULE, identifier.get_text()) {
                ensure!(
                    !scopes[id].is_import(),
                    errors::declaration_duplicate_module_import(pattern.span, identifier.get_text())
                );
            }
        }
        Ok(())
    }

    /// Rejects an `init` that calls a rune in legacy mode, unless its callee is a store subscription.
    fn validate_legacy_initializer(&self, init: Js<'a>) -> Result {
        if let Some(callee) = init.get_callee()
            && let Some(name @ ("$state" | "$derived" | "$props")) = callee.get_identifier_name()
        {
            let binding = self.analysis.scopes.get_binding(callee);
            let is_subscription = binding.is_some_and(|binding| binding.kind == BindingKind::StoreSub);
            ensure!(is_subscription, errors::rune_invalid_usage(init.span, name));
        }
        Ok(())
    }

    /// Rejects the `$` prefix, which runes mode reserves at any function depth, in the declared `identifiers`.
    pub(super) fn validate_identifier_names(&self, identifiers: impl IntoIterator<Item = Js<'a>>) -> Result {
        if self.analysis.runes {
            for id in identifiers.into_iter().filter_map(JsNode::get_binding_id) {
                self.analysis.scopes.validate_identifier_name(id)?;
            }
        }
        Ok(())
    }

    /// Marks the bindings in `pattern`, the target of the `$props()` call in `declarator`, as props.
    fn declare_props(&mut self, declarator: Js<'a>, pattern: Js<'a>) -> Result {
        let (properties, rest) = match pattern.kind {
            JsNodeKind::Identifier(_) => (&[][..], Some(pattern)),
            JsNodeKind::ObjectPattern(properties) => {
                (properties, properties.last().copied().filter(|last| matches!(last.kind, JsNodeKind::Rest(_))))
            }
            _ => return Err(errors::props_invalid_identifier(declarator.span)),
        };
        if let Some(rest) = rest
            && self.options.is_custom_element
            && !self.options.has_custom_element_props
        {
            self.report_warning(warnings::custom_element_props_identifier(rest.span));
        }
        self.analysis.usage.needs_props = true;
        properties.iter().try_for_each(|property| self.declare_prop(property))
    }

    fn declare_prop(&mut self, property: Js<'a>) -> Result {
        let JsNodeKind::Property { key, value, computed, .. } = property.kind else { return Ok(()) };
        ensure!(!computed, errors::props_invalid_pattern(property.span));
        ensure!(
            key.is_literal() || !key.get_text().starts_with("$$"),
            errors::props_illegal_name(property.span, key.get_text())
        );
        let (target, mut default) = match value.kind {
            JsNodeKind::AssignmentPattern { left, right } => (left, Some(right)),
            _ => (value, None),
        };
        let id = target.get_binding_id().ok_or_else(|| errors::props_invalid_pattern(property.span))?;
        let mut kind = BindingKind::Prop;
        if let Some(call) = default
            && call.get_callee().and_then(JsNode::get_identifier_name) == Some("$bindable")
        {
            kind = BindingKind::BindableProp;
            default = call.get_arguments().first().copied();
        }
        let prop_alias = key.to_literal_string().map(|name| self.analysis.alloc_str(name));
        let binding = &mut self.analysis.scopes[id];
        binding.kind = kind;
        binding.prop_alias = prop_alias;
        binding.initial = default.map_or(Initializer::Unknown, Initializer::Value);
        Ok(())
    }
}
