//! Flattens the destructuring pattern of a block, because each of its variables is a separate member of the context.
//!
//! Upstream (Svelte 4): `compile/nodes/shared/Context.js`.

use std::cell::Cell;

use sv_base::Result;
use sv_base::svelte4::errors;
use sv_syntax::js::{Js, JsNodeKind};

use crate::Component;
use crate::tree::{AccessStep, ContextEntry, DestructuredVariable, Pattern, TemplateScope};

struct UnpackState<'a> {
    /// The scope that encloses the block.
    scope: &'a TemplateScope<'a>,
    entries: Vec<ContextEntry<'a>>,
    /// The steps from the destructured value to the current node.
    path: Vec<AccessStep<'a>>,
    /// The default value of the innermost enclosing `AssignmentPattern`.
    default_value: Option<Js<'a>>,
    is_in_rest: bool,
}

impl<'a> Component<'a> {
    pub(super) fn analyze_pattern(&mut self, node: Js<'a>, scope: &'a TemplateScope<'a>) -> Result<&'a Pattern<'a>> {
        let arena = self.b.arena;
        let mut state =
            UnpackState { scope, entries: Vec::new(), path: Vec::new(), default_value: None, is_in_rest: false };
        self.unpack_pattern(node, &mut state)?;
        Ok(arena.alloc(Pattern { node, entries: Cell::new(arena.alloc_slice_copy(&state.entries)) }))
    }

    fn unpack_pattern(&mut self, node: Js<'a>, state: &mut UnpackState<'a>) -> Result {
        match node.kind {
            JsNodeKind::Identifier(_) => self.unpack_identifier(node, state)?,
            JsNodeKind::AssignmentPattern { left: target, right: default } => {
                self.reference_default_value(default, state.scope)?;
                let enclosing_default = state.default_value.replace(default);
                self.unpack_pattern(target, state)?;
                state.default_value = enclosing_default;
            }
            JsNodeKind::Rest(argument) => {
                let was_in_rest = std::mem::replace(&mut state.is_in_rest, true);
                self.unpack_pattern(argument, state)?;
                state.is_in_rest = was_in_rest;
            }
            JsNodeKind::ArrayPattern(elements) => {
                for (index, element) in elements.iter().enumerate() {
                    let step = match element.kind {
                        JsNodeKind::Rest(_) => AccessStep::ArrayRest(index),
                        _ => AccessStep::Member(self.b.number(index as f64)),
                    };
                    self.unpack_child(step, element, state)?;
                }
            }
            JsNodeKind::ObjectPattern(properties) => self.unpack_properties(properties, state)?,
            _ => {}
        }
        Ok(())
    }

    fn unpack_identifier(&mut self, identifier: Js<'a>, state: &mut UnpackState<'a>) -> Result {
        let arena = self.b.arena;
        let name = self.names.intern_name(identifier.get_text());
        self.names[name].is_used = true;
        state.entries.push(ContextEntry::Variable(arena.alloc(DestructuredVariable {
            name,
            span: identifier.span,
            path: arena.alloc_slice_copy(&state.path),
            default_value: state.default_value,
            is_in_rest: state.is_in_rest,
        })));
        if let Some(default_value) = state.default_value
            && default_value.get_identifier_name() == identifier.get_identifier_name()
        {
            self.report_error(errors::default_before_declaration(default_value.span, identifier.get_text()))?;
        }
        Ok(())
    }

    fn unpack_properties(&mut self, properties: &'a [Js<'a>], state: &mut UnpackState<'a>) -> Result {
        let b = self.b;
        let mut used_keys = Vec::new();
        for property in properties {
            let JsNodeKind::Property { key, value, computed, .. } = property.kind else {
                self.unpack_child(AccessStep::ObjectRest(b.alloc_list(&used_keys)), property, state)?;
                continue;
            };
            let key_value = if computed {
                let name = self.get_unique_name("computed_property");
                state.entries.push(ContextEntry::ComputedProperty(name, key));
                b.id(name)
            } else {
                b.string(b.alloc_str(key.to_literal_string().unwrap_or_default()))
            };
            used_keys.push(key_value);
            let member =
                if let JsNodeKind::IdentifierName(name) = key.kind { b.identifier_name(name) } else { key_value };
            self.unpack_child(AccessStep::Member(member), value, state)?;
        }
        Ok(())
    }

    fn unpack_child(&mut self, step: AccessStep<'a>, child: Js<'a>, state: &mut UnpackState<'a>) -> Result {
        state.path.push(step);
        self.unpack_pattern(child, state)?;
        state.path.pop();
        Ok(())
    }

    /// Marks the script variables that the default value `node` reads as referenced.
    fn reference_default_value(&mut self, node: Js<'a>, scope: &TemplateScope<'a>) -> Result {
        if node.as_function().is_some_and(|function| function.scope.get().is_none()) {
            self.bind_function(node)?;
        }
        if let Some(text) = node.get_identifier_name() {
            let name = self.names.intern_name(text);
            if self.find_template_variable(scope, name).is_none() {
                self.add_reference(name);
            }
        }
        node.try_for_each_child(|child| self.reference_default_value(child, scope))
    }
}
