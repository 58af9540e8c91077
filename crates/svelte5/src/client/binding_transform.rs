//! Builds the code that reads, assigns, mutates and updates each variable. One `BindingTransform` for each binding
//! replaces Svelte's `state.transform` and `add_state_transformers`.
//!
//! Upstream: `phases/3-transform/client/utils.js`, `phases/3-transform/client/visitors/Program.js`,
//! `phases/3-transform/client/visitors/Identifier.js`, `phases/3-transform/client/visitors/EachBlock.js`,
//! `phases/3-transform/client/visitors/StaticBlock.js`, `phases/3-transform/client/visitors/shared/declarations.js`.

use sv_analysis::{Binding, BindingKind, DeclarationKind};
use sv_base::{Feature, Span};
use sv_emit::{Builder, call};
use sv_syntax::ast::{EachBlock, Fragment};
use sv_syntax::js::*;

use super::Client;
use crate::CompilationUnit;
use crate::runtime;
use crate::shared::{Backend, Proxying, build_signal_write, build_update_delta};

/// The run-time representation of a variable. Each `usize` is an index into `Client::each_blocks`.
#[derive(Clone, Copy)]
pub(super) enum BindingTransform<'a> {
    /// An ordinary JavaScript variable.
    Plain,
    /// A writable signal.
    Signal,
    /// A `$store` subscription.
    StoreSub,
    /// A `$.prop` accessor function. A call without an argument reads, and a call with one writes.
    PropSource,
    /// A prop that is read as a member of `$$props`.
    PropMember,
    /// `$$props` in legacy mode, which is read as `$$sanitized_props`.
    SanitizedProps,
    /// A mutated import in legacy mode, with the name of its `$.reactive_import` function.
    ReactiveImport(&'a str),
    /// Uses the transform of this shadowed binding, which has the same name.
    Alias(BindingId),
    ReadonlySignal,
    /// A function that returns the value.
    Thunk,
    /// A property of the object in this signal.
    SignalProperty(Js<'a>),
    EachItem(usize),
    /// A variable of the destructuring pattern of an `{#each}` block.
    EachDestructured {
        each_index: usize,
        is_signal: bool,
        update_expression: Js<'a>,
    },
    /// The index variable in the body of an `{#each}` block.
    EachIndex(usize),
    /// The index variable in the key expression of an `{#each}` block.
    KeyIndex(usize),
}

/// The state of an `{#each}` block while its body is lowered.
pub(super) struct EachBlockState<'a> {
    pub block: &'a EachBlock<'a>,
    /// `collection[index]`
    pub item_member: Js<'a>,
    pub is_item_reactive: bool,
    pub is_index_reactive: bool,
    /// The expressions that run after an assignment to the item or a mutation of it.
    pub invalidations: &'a [Js<'a>],
    pub uses_index: bool,
    pub key_uses_index: bool,
}

/// Builds `$.get(signal)`.
pub(super) fn build_get_call<'a>(b: Builder<'a>, signal: Js<'a>) -> Js<'a> {
    call!(b, runtime::GET, signal)
}

/// Whether `binding` is state that needs a signal. State that is never reassigned needs at most a proxy.
pub(super) fn is_state_source(unit: &CompilationUnit, binding: &Binding) -> bool {
    binding.is_state() && (!unit.options.immutable || binding.is_reassigned || unit.options.accessors)
}

/// Whether the prop `binding` needs a `$.prop` accessor.
fn is_prop_source(unit: &CompilationUnit, binding: &Binding) -> bool {
    !unit.analysis.runes || unit.options.accessors || binding.is_updated() || binding.get_initial_value().is_some()
}

impl<'a> BindingTransform<'a> {
    pub fn from_binding(unit: &CompilationUnit<'a>, binding: &Binding<'a>) -> Self {
        let is_parameter = binding.declaration_kind == DeclarationKind::Parameter;
        match binding.kind {
            BindingKind::State | BindingKind::RawState if is_state_source(unit, binding) && !is_parameter => {
                Self::Signal
            }
            BindingKind::Derived | BindingKind::LegacyReactive => Self::Signal,
            BindingKind::StoreSub => Self::StoreSub,
            BindingKind::Prop | BindingKind::BindableProp if is_prop_source(unit, binding) => Self::PropSource,
            BindingKind::Prop | BindingKind::BindableProp => Self::PropMember,
            BindingKind::RestProp if binding.name == "$$props" => Self::SanitizedProps,
            // As in Svelte, a template variable shadows no transform until its declaration is lowered.
            BindingKind::EachItem | BindingKind::SnippetParameter | BindingKind::Template => {
                Self::from_shadowed_binding(unit, binding)
            }
            // A function parameter in the collection of an `{#each}` with mutated items shadows no transform either.
            BindingKind::State if is_parameter => Self::from_shadowed_binding(unit, binding),
            BindingKind::RawState if !unit.analysis.features.contains(Feature::CONSTANT_RAW_STATE_SHADOWS) => {
                Self::from_shadowed_binding(unit, binding)
            }
            _ => Self::Plain,
        }
    }

    /// An alias of the binding that `binding` shadows, or `Plain` if it shadows none.
    pub fn from_shadowed_binding(unit: &CompilationUnit<'a>, binding: &Binding<'a>) -> Self {
        unit.analysis.scopes.find_shadowed_binding(binding).map_or(Self::Plain, Self::Alias)
    }
}

/// The source position of a generated read. Coverage tools count the code on a mapped line, so each use follows Svelte.
#[derive(Clone, Copy)]
pub(super) enum ReadMapping {
    Declaration,
    Unmapped,
}

impl<'a> Client<'a> {
    pub(super) fn set_transform(&mut self, identifier: Js<'a>, transform: BindingTransform<'a>) {
        if let Some(id) = identifier.get_binding_id() {
            self.transforms[id.index()] = transform;
        }
    }

    /// Makes each normal binding of `fragment`, the children of a component or boundary, use the transform of the
    /// binding that it shadows, as Svelte does. Applications rely on this to render the prop `children` inside
    /// `{#snippet children}`.
    pub(super) fn alias_shadowed_bindings(&mut self, fragment: Fragment<'a>) {
        let scope = self.analysis.get_fragment_metadata(fragment).scope;
        for (id, binding) in self.analysis.scopes.iter_declarations(scope) {
            if binding.kind == BindingKind::Normal {
                self.transforms[id.index()] = BindingTransform::from_shadowed_binding(self.unit, binding);
            }
        }
    }

    /// Builds a read of the binding `id` that has no reference in the source.
    pub(super) fn build_binding_read(&mut self, id: BindingId, mapping: ReadMapping) -> Js<'a> {
        let Binding { name, node, .. } = self.analysis.scopes[id];
        let span = match mapping {
            ReadMapping::Declaration => node.span,
            ReadMapping::Unmapped => Span::NONE,
        };
        let identifier = self.b.node_at(span, JsNodeKind::identifier(name, Some(id)));
        self.build_getter(id, identifier)
    }

    /// Builds a read of the binding that the name of `id` resolves to in `scope`.
    pub(super) fn build_read_in_scope(&mut self, scope: ScopeId, id: BindingId) -> Js<'a> {
        let name = self.analysis.scopes[id].name;
        match self.analysis.scopes.lookup_name(scope, name) {
            Some(resolved) => self.build_binding_read(resolved, ReadMapping::Declaration),
            None => self.b.id(name),
        }
    }

    /// Returns the binding whose transform applies to a write to `identifier`, after all aliases.
    pub(super) fn resolve_assignment_target(&self, identifier: Js<'a>) -> Option<BindingId> {
        let mut id = identifier.get_binding_id()?;
        while let BindingTransform::Alias(shadowed) = self.transforms[id.index()] {
            id = shadowed;
        }
        Some(id)
    }

    /// Builds a read of `identifier`, a reference to the binding `id`.
    pub(super) fn build_getter(&mut self, id: BindingId, identifier: Js<'a>) -> Js<'a> {
        let b = self.b;
        let binding = &self.analysis.scopes[id];
        match self.transforms[id.index()] {
            BindingTransform::Plain => identifier,
            _ if self.bind_this_parameters.contains(&id) => identifier,
            BindingTransform::Signal if binding.declaration_kind == DeclarationKind::Var => {
                call!(b, runtime::SAFE_GET, identifier)
            }
            BindingTransform::Signal
            | BindingTransform::ReadonlySignal
            | BindingTransform::EachDestructured { is_signal: true, .. } => build_get_call(b, identifier),
            BindingTransform::StoreSub
            | BindingTransform::PropSource
            | BindingTransform::Thunk
            | BindingTransform::EachDestructured { .. } => call!(b, identifier),
            // As in Svelte, an alias has no mapping, so that coverage tools count the same template code.
            BindingTransform::PropMember if let Some(alias) = binding.prop_alias => {
                b.member("$$props", b.property_key(alias))
            }
            BindingTransform::PropMember => {
                b.member("$$props", b.copy_with_span(identifier.span, b.property_key(binding.name)))
            }
            BindingTransform::Alias(shadowed) => self.build_getter(shadowed, identifier),
            BindingTransform::SanitizedProps => b.id_at(identifier.span, "$$sanitized_props"),
            BindingTransform::ReactiveImport(name) => call!(b, b.id_at(identifier.span, name)),
            BindingTransform::SignalProperty(signal) => b.member(
                build_get_call(b, signal),
                b.node_at(identifier.span, JsNodeKind::IdentifierName(binding.name)),
            ),
            BindingTransform::EachItem(each_index) => match &self.each_blocks[each_index] {
                state if binding.is_reassigned => state.item_member,
                state if state.is_item_reactive => build_get_call(b, identifier),
                _ => identifier,
            },
            BindingTransform::EachIndex(each_index) => {
                let state = &mut self.each_blocks[each_index];
                state.uses_index = true;
                if state.is_index_reactive { build_get_call(b, identifier) } else { identifier }
            }
            BindingTransform::KeyIndex(each_index) => {
                self.each_blocks[each_index].key_uses_index = true;
                identifier
            }
        }
    }

    /// Builds a read of the store object of `subscription`.
    pub(super) fn build_store_read(&mut self, subscription: &Binding<'a>) -> Js<'a> {
        match subscription.store_link {
            Some(store) => self.build_binding_read(store, ReadMapping::Unmapped),
            None => self.b.id(&subscription.name[1..]),
        }
    }

    pub(super) fn has_assign_transform(&self, id: BindingId) -> bool {
        matches!(
            self.transforms[id.index()],
            BindingTransform::Signal
                | BindingTransform::StoreSub
                | BindingTransform::PropSource
                | BindingTransform::EachItem(_)
                | BindingTransform::EachDestructured { .. }
        )
    }

    pub(super) fn has_mutate_transform(&self, id: BindingId) -> bool {
        self.has_assign_transform(id) || matches!(self.transforms[id.index()], BindingTransform::ReactiveImport(_))
    }

    /// Builds an assignment of the lowered `value` to `identifier`. `proxying` applies only to signals.
    pub(super) fn build_binding_assignment(
        &mut self,
        id: BindingId,
        identifier: Js<'a>,
        value: Js<'a>,
        proxying: Proxying,
    ) -> Js<'a> {
        let b = self.b;
        let binding = &self.analysis.scopes[id];
        match self.transforms[id.index()] {
            BindingTransform::Signal => {
                let write = build_signal_write(self, identifier, value, proxying);
                let Some(subscription) = binding.store_link else { return write };
                let name = b.string(self.analysis.scopes[subscription].name);
                call!(b, runtime::STORE_UNSUB, write, name, b.id("$$stores"))
            }
            BindingTransform::StoreSub => call!(b, runtime::STORE_SET, self.build_store_read(binding), value),
            BindingTransform::PropSource => call!(b, identifier, value),
            BindingTransform::EachItem(each_index) => {
                self.each_blocks[each_index].uses_index = true;
                self.append_invalidations(each_index, b.assign(self.each_blocks[each_index].item_member, value))
            }
            BindingTransform::EachDestructured { each_index, update_expression, .. }
                if update_expression.is_member() =>
            {
                let target = self.lower_node(update_expression);
                self.append_invalidations(each_index, b.assign(target, value))
            }
            // A rest element is a copy, so the item has no member to assign.
            BindingTransform::EachDestructured { each_index, .. } => self.append_invalidations(each_index, value),
            _ => b.assign(identifier, value),
        }
    }

    /// Wraps `mutation`, a lowered assignment or update of a member of `identifier`, so that it notifies dependents.
    pub(super) fn build_binding_mutation(&mut self, id: BindingId, identifier: Js<'a>, mutation: Js<'a>) -> Js<'a> {
        let b = self.b;
        let binding = &self.analysis.scopes[id];
        match self.transforms[id.index()] {
            BindingTransform::Signal if !self.analysis.runes => call!(b, runtime::MUTATE, identifier, mutation),
            BindingTransform::StoreSub => {
                let store = self.build_store_read(binding);
                let value = call!(b, runtime::UNTRACK, identifier);
                call!(b, runtime::STORE_MUTATE, store, replace_root_object(b, mutation, value), value)
            }
            BindingTransform::PropSource if binding.kind == BindingKind::BindableProp => {
                call!(b, identifier, mutation, b.boolean(true))
            }
            BindingTransform::ReactiveImport(name) => call!(b, name, mutation),
            BindingTransform::EachItem(each_index) => {
                self.each_blocks[each_index].uses_index = true;
                self.append_invalidations(each_index, mutation)
            }
            BindingTransform::EachDestructured { each_index, .. } => self.append_invalidations(each_index, mutation),
            _ => mutation,
        }
    }

    /// Builds the `++` or `--` expression `update`, whose argument references the binding `id`. Returns `None` if the
    /// binding has no update transform.
    pub(super) fn build_binding_update(&mut self, id: BindingId, update: Js<'a>) -> Option<Js<'a>> {
        let JsNodeKind::Update { operator, prefix, argument } = update.kind else { return None };
        let b = self.b;
        let delta = build_update_delta(b, operator);
        let callee = match self.transforms[id.index()] {
            BindingTransform::Signal if prefix => runtime::UPDATE_PRE,
            BindingTransform::Signal => runtime::UPDATE,
            BindingTransform::PropSource if self.analysis.features.contains(Feature::UPDATE_ACCESSOR) => {
                if prefix {
                    runtime::UPDATE_ACCESSOR_PRE
                } else {
                    runtime::UPDATE_ACCESSOR
                }
            }
            BindingTransform::PropSource if prefix => runtime::UPDATE_PRE_PROP,
            BindingTransform::PropSource => runtime::UPDATE_PROP,
            BindingTransform::StoreSub => {
                let callee = if prefix { runtime::UPDATE_PRE_STORE } else { runtime::UPDATE_STORE };
                let store = self.build_store_read(&self.analysis.scopes[id]);
                return Some(call!(b, callee, store, call!(b, argument), delta));
            }
            BindingTransform::EachDestructured { each_index, update_expression, .. } => {
                let mut mutation = self.lower_node(update_expression);
                if update_expression.is_member() {
                    mutation = b.node(JsNodeKind::Update { operator, prefix, argument: mutation });
                }
                return Some(self.append_invalidations(each_index, mutation));
            }
            _ => return None,
        };
        Some(call!(b, callee, argument, delta))
    }

    /// Builds a sequence of `mutation` and the invalidations of the `{#each}` block at `each_index`.
    fn append_invalidations(&self, each_index: usize, mutation: Js<'a>) -> Js<'a> {
        self.b.sequence(&[&[mutation], self.each_blocks[each_index].invalidations].concat())
    }
}

/// Replaces `a` with `root` in `node`, which is `a.b.c` or an assignment or update of it.
fn replace_root_object<'a>(b: Builder<'a>, node: Js<'a>, root: Js<'a>) -> Js<'a> {
    match node.kind {
        JsNodeKind::Assignment { left: operand, .. }
        | JsNodeKind::Update { argument: operand, .. }
        | JsNodeKind::Member { object: operand, .. } => {
            let replacement = if operand.is_member() { replace_root_object(b, operand, root) } else { root };
            node.map_children(b.arena, |child| if child.is_same_node(operand) { replacement } else { child })
        }
        _ => node,
    }
}
