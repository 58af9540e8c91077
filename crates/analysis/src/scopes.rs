//! The scopes of a file, with its bindings and references in flat tables.
//!
//! Upstream: `phases/scope.js`.

use std::cell::OnceCell;
use std::ops::{Index, IndexMut, Range};

use oxc_allocator::{Allocator, ArenaHashMap, ArenaVec};
use sv_base::{Result, Span, errors};
use sv_syntax::js::{BindingId, Js, JsNode, JsNodeKind, ScopeId};

use crate::binding::*;
use crate::symbols::{Symbol, SymbolTable};

impl Symbol {
    /// Returns the bit that represents this symbol in a 64-bit Bloom filter.
    fn get_filter_bit(self) -> u64 {
        1 << (self.index() % 64)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    /// A `var` is hoisted to the parent scope. Svelte calls such a scope porous.
    Block,
    /// A `var` is declared in this scope, which increments `function_depth`.
    Function,
}

pub struct Scope<'a> {
    pub parent: Option<ScopeId>,
    /// The number of enclosing `Function` scopes: 0 in the module script, 1 in the instance script.
    pub function_depth: u32,
    kind: ScopeKind,
    /// A Bloom filter of this scope's symbols in `other_declarations`, so that a lookup skips most scopes without
    /// hashing.
    symbol_filter: u64,
    /// Bit `n` is set if the scope with id `n` is this scope or an ancestor. It covers only the first 64 scopes.
    ancestor_mask: u64,
    /// The nearest ancestor whose id is in an earlier group of 64 ids. A lookup follows it to skip the rest of the
    /// group.
    skip_pointer: ScopeId,
    pub(crate) declarations: ArenaVec<'a, BindingId>,
    /// The indexes in `Scopes::references` of the references in this scope and its descendants.
    pub(crate) reference_range: Range<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub node: Js<'a>,
    pub scope: ScopeId,
    pub symbol: Symbol,
    pub flags: ReferenceFlags,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScopeDialect {
    /// The scoping rules of ECMAScript.
    JavaScript,
    /// Rejects more names than `JavaScript`, and has no scope for a class expression's name.
    Svelte5,
    /// Declares an import in the script that contains it, and leaves `$` names to the back end.
    Svelte4,
}

#[derive(Clone, Copy)]
struct Declaration {
    scope: ScopeId,
    binding: BindingId,
}

pub struct Scopes<'a> {
    pub(crate) dialect: ScopeDialect,
    arena: &'a Allocator,
    scopes: ArenaVec<'a, Scope<'a>>,
    bindings: ArenaVec<'a, Binding<'a>>,
    /// In traversal order.
    pub(crate) references: ArenaVec<'a, Reference<'a>>,
    /// `references` sorted by source offset, built on first use.
    references_by_offset: OnceCell<Vec<Reference<'a>>>,
    symbols: SymbolTable<'a>,
    /// The first declaration of each symbol. Most symbols have no other, so resolving them needs no hashing.
    first_declarations: ArenaVec<'a, Option<Declaration>>,
    other_declarations: ArenaHashMap<'a, (ScopeId, Symbol), BindingId>,
    /// A Bloom filter of the symbols in `other_declarations`.
    redeclared_filter: u64,
}

impl<'a> Scopes<'a> {
    pub const MODULE: ScopeId = ScopeId::new(0);
    /// This scope is empty in a `.svelte.js` file.
    pub const INSTANCE: ScopeId = ScopeId::new(1);

    pub(crate) fn new(arena: &'a Allocator, source: &'a str) -> Self {
        let capacity = source.len() / 96 + 24;
        let mut scopes = Scopes {
            dialect: ScopeDialect::Svelte5,
            arena,
            scopes: ArenaVec::with_capacity_in(capacity, &arena),
            bindings: ArenaVec::with_capacity_in(capacity, &arena),
            references: ArenaVec::with_capacity_in(capacity * 4, &arena),
            references_by_offset: OnceCell::new(),
            symbols: SymbolTable::new(arena, source, capacity * 3 / 2),
            first_declarations: ArenaVec::with_capacity_in(capacity * 2, &arena),
            other_declarations: ArenaHashMap::new_in(arena),
            redeclared_filter: 0,
        };
        scopes.add_scope(None, ScopeKind::Function);
        scopes.add_scope(Some(Self::MODULE), ScopeKind::Function);
        scopes
    }

    pub(crate) fn add_scope(&mut self, parent: Option<ScopeId>, kind: ScopeKind) -> ScopeId {
        let index = self.scopes.len();
        let mut function_depth = 0;
        let mut ancestor_mask = 1u64.unbounded_shl(index as u32);
        let mut skip_pointer = Self::MODULE;
        if let Some(parent) = parent {
            function_depth = self[parent].function_depth + u32::from(kind == ScopeKind::Function);
            ancestor_mask |= self[parent].ancestor_mask;
            skip_pointer = if parent.index() / 64 == index / 64 { self[parent].skip_pointer } else { parent };
        }
        self.scopes.push(Scope {
            parent,
            function_depth,
            kind,
            symbol_filter: 0,
            ancestor_mask,
            skip_pointer,
            declarations: ArenaVec::new_in(&self.arena),
            reference_range: 0..0,
        });
        ScopeId::new(index)
    }

    pub(crate) fn intern_name(&mut self, name: &'a str) -> Symbol {
        let symbol = self.symbols.intern_name(name);
        if symbol.index() == self.first_declarations.len() {
            self.first_declarations.push(None);
        }
        symbol
    }

    /// Whether the file declares or references `name` in any scope.
    pub fn is_name_used(&self, name: &str) -> bool {
        self.symbols.find_symbol(name).is_some()
    }

    pub(crate) fn declare_binding(
        &mut self,
        mut scope: ScopeId,
        node: Js<'a>,
        kind: BindingKind,
        declaration_kind: DeclarationKind,
        mut initial: Initializer<'a>,
    ) -> Result<BindingId> {
        while let Some(parent) = self[scope].parent {
            match declaration_kind {
                DeclarationKind::Var if self[scope].kind == ScopeKind::Block => initial = Initializer::Unknown,
                DeclarationKind::Import if self.dialect == ScopeDialect::Svelte5 => {}
                _ => break,
            }
            scope = parent;
        }
        let id = BindingId::new(self.bindings.len());
        let name = node.get_text();
        match self.insert_declaration(scope, name, id) {
            None => self[scope].declarations.push(id),
            Some(previous) if self.can_redeclare(self[previous].declaration_kind, declaration_kind) => {
                if let Some(entry) = self[scope].declarations.iter_mut().find(|entry| **entry == previous) {
                    *entry = id;
                }
            }
            Some(_) => return Err(errors::declaration_duplicate(node.span, name)),
        }
        self.bindings.push(Binding {
            name,
            node,
            scope,
            kind,
            declaration_kind,
            initial,
            declarator: None,
            reference_flags: ReferenceFlags::empty(),
            is_reassigned: false,
            is_mutated: false,
            is_deep_derived: false,
            is_inside_rest: false,
            prop_alias: None,
            store_link: None,
            blocker: None,
            legacy_dependencies: &[],
            legacy_indirect_bindings: &[],
        });
        set_binding_id(node, id);
        if self[scope].function_depth <= 1 && self.dialect == ScopeDialect::Svelte5 {
            self.validate_identifier_name(id)?;
        }
        Ok(id)
    }

    /// Declares `name` in the instance scope, with an identifier that is not in the source.
    pub(crate) fn declare_synthetic_binding(&mut self, name: &'a str, kind: BindingKind) -> Result<BindingId> {
        let node = self.arena.alloc(JsNode::new(Span::NONE, JsNodeKind::identifier(name, None)));
        self.declare_binding(Self::INSTANCE, node, kind, DeclarationKind::Synthetic, Initializer::Unknown)
    }

    /// Maps `name` to `id` in `scope`. Returns the binding that `name` previously had in that scope.
    fn insert_declaration(&mut self, scope: ScopeId, name: &'a str, id: BindingId) -> Option<BindingId> {
        let symbol = self.intern_name(name);
        let first = &mut self.first_declarations[symbol.index()];
        if first.is_none_or(|first| first.scope == scope) {
            return first.replace(Declaration { scope, binding: id }).map(|previous| previous.binding);
        }
        self[scope].symbol_filter |= symbol.get_filter_bit();
        self.redeclared_filter |= symbol.get_filter_bit();
        self.other_declarations.insert((scope, symbol), id)
    }

    fn can_redeclare(&self, previous: DeclarationKind, current: DeclarationKind) -> bool {
        use DeclarationKind::{Function, Parameter, Var};
        matches!(
            (self.dialect, previous, current),
            (ScopeDialect::JavaScript, ..)
                | (_, Var, _)
                | (_, _, Var)
                | (ScopeDialect::Svelte4, Function, Function | Parameter)
        )
    }

    /// Rejects the binding `id` if its name starts with `$`, unless it is a parameter or is synthetic.
    pub(crate) fn validate_identifier_name(&self, id: BindingId) -> Result {
        let Binding { name, node, declaration_kind, .. } = self[id];
        if !name.starts_with('$') || matches!(declaration_kind, DeclarationKind::Synthetic | DeclarationKind::Parameter)
        {
            Ok(())
        } else if name == "$" {
            Err(errors::dollar_binding_invalid(node.span))
        } else {
            Err(errors::dollar_prefix_invalid(node.span, name))
        }
    }

    #[inline(always)]
    pub(crate) fn resolve_symbol(&self, scope: ScopeId, symbol: Symbol) -> Option<BindingId> {
        let first = self.first_declarations[symbol.index()]?;
        let is_ancestor = self[scope].ancestor_mask.unbounded_shr(first.scope.index() as u32) & 1 != 0;
        if is_ancestor && self.redeclared_filter & symbol.get_filter_bit() == 0 {
            Some(first.binding)
        } else {
            self.search_ancestors(scope, symbol, first)
        }
    }

    /// Searches `scope` and its ancestors for `symbol`, stopping at the scope of its `first` declaration.
    fn search_ancestors(&self, mut scope: ScopeId, symbol: Symbol, first: Declaration) -> Option<BindingId> {
        while self.redeclared_filter & symbol.get_filter_bit() == 0 && self[scope].skip_pointer > first.scope {
            scope = self[scope].skip_pointer;
        }
        while scope != first.scope {
            if self[scope].symbol_filter & symbol.get_filter_bit() != 0
                && let Some(&other) = self.other_declarations.get(&(scope, symbol))
            {
                return Some(other);
            }
            scope = self[scope].parent?;
        }
        Some(first.binding)
    }

    /// Stores `id` in the node of `reference`, and adds the reference's flags to the binding.
    pub(crate) fn bind_reference(&mut self, reference: Reference<'a>, id: BindingId) {
        set_binding_id(reference.node, id);
        if !reference.node.is_same_node(self[id].node) {
            self[id].reference_flags |= reference.flags;
        }
    }

    /// Resolves `name` in `scope`. For an identifier node, `get_binding` needs no lookup.
    pub fn lookup_name(&self, scope: ScopeId, name: &str) -> Option<BindingId> {
        self.resolve_symbol(scope, self.symbols.find_symbol(name)?)
    }

    /// Returns the binding in an ancestor scope that `binding` shadows.
    pub fn find_shadowed_binding(&self, binding: &Binding) -> Option<BindingId> {
        self.lookup_name(self[binding.scope].parent?, binding.name)
    }

    pub fn find_declaration(&self, scope: ScopeId, name: &str) -> Option<BindingId> {
        self.lookup_name(scope, name).filter(|&id| self[id].scope == scope)
    }

    /// Returns the bindings of `scope` in declaration order.
    pub fn iter_declarations(&self, scope: ScopeId) -> impl Iterator<Item = (BindingId, &Binding<'a>)> {
        self[scope].declarations.iter().map(|&id| (id, &self[id]))
    }

    pub fn iter_bindings(&self) -> impl ExactSizeIterator<Item = (BindingId, &Binding<'a>)> {
        self.bindings.iter().enumerate().map(|(index, binding)| (BindingId::new(index), binding))
    }

    pub(crate) fn iter_bindings_mut(&mut self) -> impl Iterator<Item = &mut Binding<'a>> {
        self.bindings.iter_mut()
    }

    /// Returns the binding of `node`, if it is an identifier that resolves to one.
    #[inline]
    pub fn get_binding(&self, node: Js<'a>) -> Option<&Binding<'a>> {
        node.get_binding_id().map(|id| &self[id])
    }

    /// Returns the scope that contains the reference `identifier`, by binary search.
    pub fn find_reference_scope(&self, identifier: Js<'a>) -> Option<ScopeId> {
        self.iter_references_in_span(identifier.span)
            .find(|reference| reference.node.is_same_node(identifier))
            .map(|reference| reference.scope)
    }

    /// Returns the references that start in `span`. Call it only after the bind pass.
    pub(crate) fn iter_references_in_span(&self, span: Span) -> impl DoubleEndedIterator<Item = &Reference<'a>> {
        let sorted = self.references_by_offset.get_or_init(|| {
            let mut references = self.references.to_vec();
            references.sort_by_key(|reference| reference.node.span.start);
            references
        });
        let find_index = |offset| sorted.partition_point(|reference| reference.node.span.start < offset);
        sorted[find_index(span.start)..find_index(span.end)].iter()
    }

    pub fn get_function_depth(&self, binding: &Binding) -> u32 {
        self[binding.scope].function_depth
    }

    /// Returns the references in `scope` and its descendants.
    pub(crate) fn get_references(&self, scope: ScopeId) -> &[Reference<'a>] {
        let Range { start, end } = self[scope].reference_range;
        &self.references[start as usize..end as usize]
    }

    /// Returns the references in `scope` and its descendants to bindings of `scope` and its ancestors.
    pub(crate) fn iter_visible_references(
        &self,
        scope: ScopeId,
    ) -> impl Iterator<Item = (BindingId, ReferenceFlags)> + Clone {
        // The id of a scope is less than the ids of its descendants.
        self.get_references(scope)
            .iter()
            .filter_map(|reference| Some((reference.node.get_binding_id()?, reference.flags)))
            .filter(move |&(id, _)| self[id].scope <= scope)
    }
}

fn set_binding_id(node: Js, id: BindingId) {
    if let JsNodeKind::Identifier(identifier) = &node.kind {
        identifier.binding.set(Some(id));
    }
}

impl<'a> Index<ScopeId> for Scopes<'a> {
    type Output = Scope<'a>;

    fn index(&self, id: ScopeId) -> &Scope<'a> {
        &self.scopes[id.index()]
    }
}

impl IndexMut<ScopeId> for Scopes<'_> {
    fn index_mut(&mut self, id: ScopeId) -> &mut Self::Output {
        &mut self.scopes[id.index()]
    }
}

impl<'a> Index<BindingId> for Scopes<'a> {
    type Output = Binding<'a>;

    fn index(&self, id: BindingId) -> &Binding<'a> {
        &self.bindings[id.index()]
    }
}

impl IndexMut<BindingId> for Scopes<'_> {
    fn index_mut(&mut self, id: BindingId) -> &mut Self::Output {
        &mut self.bindings[id.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolves_nearest_declaration_among_hundreds_of_scopes() {
        let arena = Allocator::new();
        let mut scopes = Scopes::new(&arena, "");
        // Two scope chains grow alternately. Each scope declares a unique name, and some also declare `x`.
        let mut innermost_scopes = [Scopes::MODULE, Scopes::INSTANCE];
        for number in 0..400 {
            let scope = scopes.add_scope(Some(innermost_scopes[number % 2]), ScopeKind::Block);
            innermost_scopes[number % 2] = scope;
            let mut names = vec![arena.alloc_str(&format!("v{number}"))];
            if number % 75 == 9 {
                names.push("x");
            }
            for name in names {
                let node = arena.alloc(JsNode::new(Span::NONE, JsNodeKind::identifier(name, None)));
                scopes
                    .declare_binding(scope, node, BindingKind::Normal, DeclarationKind::Let, Initializer::Unknown)
                    .unwrap();
            }
        }
        for (_, &Binding { scope: start_scope, .. }) in scopes.iter_bindings().step_by(23) {
            for (_, &Binding { name, .. }) in scopes.iter_bindings() {
                let expected = std::iter::successors(Some(start_scope), |&scope| scopes[scope].parent)
                    .flat_map(|scope| scopes.iter_declarations(scope))
                    .find(|(_, binding)| binding.name == name);
                assert_eq!(scopes.lookup_name(start_scope, name), expected.map(|(id, _)| id));
            }
        }
    }
}
