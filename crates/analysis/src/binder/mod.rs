//! The bind pass, which corresponds to Svelte's `create_scopes`: one walk over the scripts and the template creates the
//! scopes and records every reference. Each reference is then resolved once, and its node stores the binding id.
//!
//! Upstream: `phases/scope.js`.

mod script;
mod subscriptions;
mod svelte4;
mod template;

use oxc_allocator::ArenaVec;
use sv_base::Result;
use sv_syntax::ast::{EachBlock, Root};
use sv_syntax::js::{BindingId, Js, ScopeId};

pub(crate) use self::subscriptions::{bind_store_subscriptions, validate_no_store_subscriptions};
pub use self::svelte4::{IdentifierReference, Svelte4Scopes};
use crate::metadata::alloc_filled_slice;
use crate::scopes::{Reference, ScopeDialect, ScopeKind};
use crate::*;

/// An assignment, an update, a `bind:` directive or the head of a `for await` loop.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub target: Js<'a>,
    /// The right-hand side, or the whole target if the syntax has none.
    pub value: Js<'a>,
}

/// The results of the bind pass other than the scopes.
#[derive(Default)]
pub(crate) struct BinderOutput<'a> {
    /// Whether the instance script has an `await` outside any function.
    pub instance_has_await: bool,
    pub template_has_await: bool,
    /// The scope of each element's attributes, indexed by `ElementId`.
    pub element_scopes: &'a mut [ScopeId],
    /// The `{#each}` blocks that are not nested in another one.
    pub outer_each_blocks: Vec<&'a EachBlock<'a>>,
    /// One entry for each reassigned identifier, which is the entry's `target`.
    pub assignments: Vec<Assignment<'a>>,
    /// The references to undeclared names that start with `$`. The `scope` of each is the one in which its store is
    /// looked up.
    pub dollar_references: Vec<Reference<'a>>,
}

impl<'a> BinderOutput<'a> {
    /// Returns the identifiers that reference the undeclared `name`, such as `$$props`.
    pub fn find_references_to(&self, name: &'static str) -> impl Iterator<Item = Js<'a>> {
        self.dollar_references.iter().map(|reference| reference.node).filter(move |node| node.get_text() == name)
    }

    /// Whether the component uses a rune or a top-level `await`. Call it after `bind_store_subscriptions`.
    pub fn needs_runes(&self) -> bool {
        let is_rune = |reference: &Reference| {
            reference.node.get_binding_id().is_none() && Rune::from_name(reference.node.get_text()).is_some()
        };
        self.instance_has_await || self.template_has_await || self.dollar_references.iter().any(is_rune)
    }
}

struct Binder<'a, 'b> {
    analysis: &'b mut Analysis<'a>,
    output: BinderOutput<'a>,
    scope: ScopeId,
    /// The scope in which stores are looked up. It equals `scope`, except that it is an `{#each}` block's scope already
    /// in the block's expression, and is never the scope of a component's slot.
    store_scope: ScopeId,
    /// The flags of every reference at the current position.
    flags: ReferenceFlags,
    /// Whether the current node is in the value of `bind:this`, where a function does not clear the `RENDERED` flags.
    in_bind_this: bool,
    in_function: bool,
    in_block: bool,
    in_each: bool,
    has_await: bool,
    /// Every write, with its whole pattern as `target`.
    writes: ArenaVec<'a, Assignment<'a>>,
    /// The identifiers that `$:` statements assign.
    reactive_targets: Vec<Js<'a>>,
}

const DEFAULT_FLAGS: ReferenceFlags = ReferenceFlags::REFERENCED.union(ReferenceFlags::OUTSIDE_EXPORT_LIST);
const RENDERED: ReferenceFlags = ReferenceFlags::RENDERED_IN_RUNES.union(ReferenceFlags::RENDERED_IN_LEGACY);

pub(crate) fn bind_module<'a>(analysis: &mut Analysis<'a>, program: Js<'a>) -> Result<BinderOutput<'a>> {
    let mut binder = Binder::new(analysis);
    binder.visit_program(program, Scopes::MODULE, ReferenceFlags::IN_MODULE_SCRIPT)?;
    Ok(binder.into_output())
}

pub(crate) fn bind_component<'a>(analysis: &mut Analysis<'a>, root: &Root<'a>) -> Result<BinderOutput<'a>> {
    let mut binder = Binder::new(analysis);
    if let Some(script) = root.module {
        binder.visit_program(script.program, Scopes::MODULE, ReferenceFlags::IN_MODULE_SCRIPT)?;
    }
    if let Some(script) = root.instance {
        binder.visit_program(script.program, Scopes::INSTANCE, ReferenceFlags::empty())?;
        binder.output.instance_has_await = binder.has_await;
        binder.declare_reactive_targets()?;
    }
    binder.output.element_scopes = alloc_filled_slice(binder.analysis.arena, Scopes::INSTANCE, root.id_counts.elements);
    binder.reset_state(Scopes::INSTANCE, RENDERED | ReferenceFlags::IN_TEMPLATE);
    binder.with_child_scope(ScopeKind::Function, |binder| binder.visit_fragment(root.fragment))?;
    binder.output.template_has_await = binder.has_await;
    Ok(binder.into_output())
}

impl<'a, 'b> Binder<'a, 'b> {
    fn new(analysis: &'b mut Analysis<'a>) -> Self {
        let arena = analysis.arena;
        Binder {
            analysis,
            output: BinderOutput::default(),
            scope: Scopes::MODULE,
            store_scope: Scopes::MODULE,
            flags: DEFAULT_FLAGS,
            in_bind_this: false,
            in_function: false,
            in_block: false,
            in_each: false,
            has_await: false,
            writes: ArenaVec::new_in(&arena),
            reactive_targets: Vec::new(),
        }
    }

    /// Sets the state for the top level of a script or the template.
    fn reset_state(&mut self, scope: ScopeId, flags: ReferenceFlags) {
        self.scope = scope;
        self.store_scope = scope;
        self.flags = DEFAULT_FLAGS | flags;
        self.has_await = false;
    }

    fn visit_program(&mut self, program: Js<'a>, scope: ScopeId, flags: ReferenceFlags) -> Result {
        self.reset_state(scope, flags);
        program.get_statements().iter().try_for_each(|statement| self.visit_top_level_statement(statement))
    }

    fn create_child_scope(&mut self, kind: ScopeKind) -> ScopeId {
        self.analysis.scopes.add_scope(Some(self.scope), kind)
    }

    /// Runs `visit` in `scope`, and stores the range of the references that it adds.
    #[inline]
    fn with_scope(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        let outer_scope = std::mem::replace(&mut self.scope, scope);
        let outer_store_scope = std::mem::replace(&mut self.store_scope, scope);
        let start = self.analysis.scopes.references.len() as u32;
        visit(self)?;
        self.analysis.scopes[scope].reference_range = start..self.analysis.scopes.references.len() as u32;
        self.scope = outer_scope;
        self.store_scope = outer_store_scope;
        Ok(())
    }

    #[inline]
    fn with_child_scope(&mut self, kind: ScopeKind, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        let scope = self.create_child_scope(kind);
        self.with_scope(scope, visit)
    }

    /// Visits `node` with `flags` instead of the current flags.
    fn visit_js_with_flags(&mut self, node: Js<'a>, flags: ReferenceFlags) -> Result {
        let outer_flags = std::mem::replace(&mut self.flags, flags);
        self.visit_js(node)?;
        self.flags = outer_flags;
        Ok(())
    }

    fn declare_binding(
        &mut self,
        node: Js<'a>,
        kind: BindingKind,
        declaration_kind: DeclarationKind,
        initial: Initializer<'a>,
    ) -> Result<BindingId> {
        self.analysis.scopes.declare_binding(self.scope, node, kind, declaration_kind, initial)
    }

    fn declare_pattern(&mut self, pattern: Js<'a>, kind: BindingKind, declaration_kind: DeclarationKind) -> Result {
        for identifier in pattern.extract_identifiers() {
            self.declare_binding(identifier, kind, declaration_kind, Initializer::Unknown)?;
        }
        Ok(())
    }

    fn add_reference(&mut self, node: Js<'a>, flags: ReferenceFlags) {
        let symbol = self.analysis.scopes.intern_name(node.get_text());
        let reference = Reference { node, scope: self.scope, symbol, flags };
        self.analysis.scopes.references.push(reference);
        if node.get_text().starts_with('$') {
            self.output.dollar_references.push(Reference { scope: self.store_scope, ..reference });
        }
    }

    /// Declares the variables that `$:` statements assign and that have no other declaration.
    fn declare_reactive_targets(&mut self) -> Result {
        for identifier in std::mem::take(&mut self.reactive_targets) {
            let name = identifier.get_text();
            if !name.starts_with('$') && self.analysis.scopes.lookup_name(self.scope, name).is_none() {
                self.declare_binding(
                    identifier,
                    BindingKind::LegacyReactive,
                    DeclarationKind::Let,
                    Initializer::Unknown,
                )?;
            }
        }
        Ok(())
    }

    fn get_dialect(&self) -> ScopeDialect {
        self.analysis.scopes.dialect
    }

    fn resolve_references_from(&mut self, first_index: usize) {
        let scopes = &mut self.analysis.scopes;
        for index in first_index..scopes.references.len() {
            let reference = scopes.references[index];
            if let Some(id) = scopes.resolve_symbol(reference.scope, reference.symbol) {
                scopes.bind_reference(reference, id);
            }
        }
    }

    /// Marks the bindings that `writes` reassign or mutate. The references must be resolved.
    fn mark_updated_bindings(&mut self) {
        let scopes = &mut self.analysis.scopes;
        for write in &self.writes {
            write.target.for_each_target(&mut |target| {
                let root = target.get_root_object();
                let Some(id) = root.get_binding_id() else { return };
                if scopes[id].node.is_same_node(root) {
                    return;
                }
                if target.is_same_node(root) {
                    scopes[id].is_reassigned = true;
                    self.output.assignments.push(Assignment { target, value: write.value });
                } else {
                    scopes[id].is_mutated = true;
                }
            });
        }
    }

    fn into_output(mut self) -> BinderOutput<'a> {
        self.resolve_references_from(0);
        self.mark_updated_bindings();
        self.output.dollar_references.retain(|reference| reference.node.get_binding_id().is_none());
        // This order determines the order in which store subscriptions are declared.
        self.output.dollar_references.sort_by_key(|Reference { flags, .. }| {
            (flags.contains(ReferenceFlags::IN_TEMPLATE), !flags.contains(ReferenceFlags::ORDERED_FIRST))
        });
        self.output
    }
}
