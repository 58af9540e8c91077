//! Bindings and the flags of their references.
//!
//! Upstream: `phases/scope.js`.

use bitflags::bitflags;
use sv_syntax::ast::{EachBlock, SnippetBlock};
use sv_syntax::js::{BindingId, Js, ScopeId};

/// The role of a binding in Svelte's reactivity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingKind {
    Normal,
    Prop,
    /// A `$bindable()` prop, or any prop of a legacy component.
    BindableProp,
    /// `...rest` or the whole of `$props()`, `$$props` and `$$restProps`.
    RestProp,
    /// `$state`, or a legacy variable that was promoted to state.
    State,
    RawState,
    Derived,
    /// A variable that is implicitly declared by an assignment in a `$:` statement.
    LegacyReactive,
    /// A store subscription, `$store`.
    StoreSub,
    EachItem,
    /// The index of an unkeyed `{#each}` block, which is constant.
    Static,
    SnippetParameter,
    /// Any other binding that the template declares.
    Template,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    Var,
    Let,
    Const,
    Function,
    Import,
    Parameter,
    /// Declared by the compiler, with no declaration in the source.
    Synthetic,
}

/// The initial value of a binding.
#[derive(Clone, Copy)]
pub enum Initializer<'a> {
    Unknown,
    /// An expression, or the declaration of a function or a class.
    Value(Js<'a>),
    Import {
        source: &'a str,
        is_default: bool,
    },
    EachIndex(&'a EachBlock<'a>),
    Snippet(&'a SnippetBlock<'a>),
}

bitflags! {
    /// The syntactic context of a reference.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ReferenceFlags: u16 {
        const REFERENCED = 1;
        /// Not in the specifiers of `export { ... }`.
        const OUTSIDE_EXPORT_LIST = 1 << 1;
        const IN_MODULE_SCRIPT = 1 << 2;
        const IN_TEMPLATE = 1 << 3;
        const IN_REACTIVE_STATEMENT = 1 << 4;
        /// In a template position that should update when the value changes, by the rules of runes mode and of legacy
        /// mode.
        const RENDERED_IN_RUNES = 1 << 5;
        const RENDERED_IN_LEGACY = 1 << 6;
        /// In the target of `=`.
        const ASSIGNMENT_TARGET = 1 << 7;
        /// The callee or a direct argument of a call.
        const IN_CALL = 1 << 8;
        /// The root identifier of a callee that has the syntax of a rune.
        const CALLED_AS_RUNE = 1 << 9;
        /// In the name of a component or a directive.
        const IN_TAG_OR_DIRECTIVE_NAME = 1 << 10;
        /// Ordered before the references in the template's expressions, regardless of its position.
        const ORDERED_FIRST = 1 << 11;
    }
}

/// The promise `promises_name[index]`, which must resolve before a binding is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocker<'a> {
    pub promises_name: &'a str,
    pub index: u32,
    /// The start offset of the blocking statement. Several statements can have the same `index`.
    pub statement_start: u32,
}

pub struct Binding<'a> {
    pub name: &'a str,
    /// The declaring `Identifier`.
    pub node: Js<'a>,
    pub scope: ScopeId,
    pub kind: BindingKind,
    pub declaration_kind: DeclarationKind,
    pub initial: Initializer<'a>,
    /// The `VariableDeclarator` whose pattern contains `node`.
    pub declarator: Option<Js<'a>>,
    /// The union of the flags of all references other than `node`.
    pub reference_flags: ReferenceFlags,
    pub is_reassigned: bool,
    pub is_mutated: bool,
    /// Whether the binding is initialized by `$derived.deep` or `$derived.deep.by`.
    pub is_deep_derived: bool,
    /// Whether the binding is declared in a rest element of an `{#each}` context.
    pub is_inside_rest: bool,
    pub prop_alias: Option<&'a str>,
    /// The store of a subscription, or the subscription of a store.
    pub store_link: Option<BindingId>,
    pub blocker: Option<Blocker<'a>>,
    /// For a `LegacyReactive` binding, the dependencies of its `$:` statement.
    pub legacy_dependencies: &'a [BindingId],
    /// For the `bind:value` target of a legacy `<select>`, the other bindings that the element references.
    pub legacy_indirect_bindings: &'a [BindingId],
}

impl<'a> Binding<'a> {
    pub fn is_updated(&self) -> bool {
        self.is_reassigned || self.is_mutated
    }

    pub fn get_initial_value(&self) -> Option<Js<'a>> {
        if let Initializer::Value(value) = self.initial { Some(value) } else { None }
    }

    pub fn as_snippet(&self) -> Option<&'a SnippetBlock<'a>> {
        if let Initializer::Snippet(snippet) = self.initial { Some(snippet) } else { None }
    }

    /// Whether the binding is initialized with a function and is never updated.
    pub fn is_function(&self) -> bool {
        !self.is_updated() && self.get_initial_value().is_some_and(|value| value.as_function().is_some())
    }

    /// Whether the binding is a single named prop.
    pub fn is_prop(&self) -> bool {
        matches!(self.kind, BindingKind::Prop | BindingKind::BindableProp)
    }

    pub fn is_prop_or_rest_prop(&self) -> bool {
        self.is_prop() || self.kind == BindingKind::RestProp
    }

    pub fn is_state(&self) -> bool {
        matches!(self.kind, BindingKind::State | BindingKind::RawState)
    }

    pub fn is_import(&self) -> bool {
        self.declaration_kind == DeclarationKind::Import
    }

    /// Returns the name under which the parent component passes the prop.
    pub fn get_prop_name(&self) -> &'a str {
        self.prop_alias.unwrap_or(self.name)
    }
}
