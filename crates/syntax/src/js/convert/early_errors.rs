//! Checks the early errors of strict mode code that depend on the ancestors of a node.
//!
//! Upstream: `phases/1-parse/acorn.js`.

use oxc_allocator::{Allocator, ArenaHashMap};
use oxc_span::Span;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use sv_base::js_value::is_reserved;

use super::Converter;
use crate::js::parse_error::format_reserved_word_message;

/// The capacity that `declarations` gets on first use. Most expressions declare nothing, and most scripts declare fewer
/// names.
const INITIAL_DECLARATION_CAPACITY: usize = 48;

/// The id of the top-level scope, which is not in `EarlyErrorState::scopes`.
const TOP_LEVEL_SCOPE_ID: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScopeKind {
    /// A scope that `var` declarations are hoisted to: a function, a static block or a namespace.
    Function,
    Block,
}

#[derive(Clone, Copy)]
struct Scope {
    id: u32,
    kind: ScopeKind,
}

pub(super) struct Label<'a> {
    pub name: &'a str,
    pub is_loop: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JumpKind {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeDeclarationKind {
    Alias,
    Interface,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeclarationKind {
    Lexical,
    Var,
    Function,
    Parameter,
    /// A `catch` parameter that is an identifier, which a `var` may redeclare.
    CatchParameter,
    /// Not checked for duplicates. The binder reports those of a template block.
    Unchecked,
}

/// The syntax that the innermost function or class member allows.
#[derive(Clone, Copy, Default)]
pub(super) struct SyntaxContext {
    pub allows_super_property: bool,
    pub allows_super_call: bool,
    pub forbids_arguments: bool,
    pub forbids_await: bool,
    pub allows_unlabeled_break: bool,
    pub allows_unlabeled_continue: bool,
    /// The number of entries of `EarlyErrorState::labels` that belong to enclosing functions.
    pub outer_label_count: usize,
}

pub(super) struct EarlyErrorState<'a> {
    pub context: SyntaxContext,
    /// The labels of the enclosing statements.
    pub labels: Vec<Label<'a>>,
    /// The enclosing scopes except the top level, outermost first.
    scopes: SmallVec<Scope, 8>,
    scope_count: u32,
    /// Keyed by scope id and name, as is `types`.
    declarations: ArenaHashMap<'a, (u32, &'a str), DeclarationKind>,
    types: FxHashSet<(u32, &'a str)>,
    /// The private names of the enclosing classes.
    pub private_names: Vec<&'a str>,
    /// The value of `Converter::depth` at the enclosing program or namespace.
    pub module_depth: u32,
}

impl<'a> EarlyErrorState<'a> {
    pub fn new(arena: &'a Allocator) -> Self {
        EarlyErrorState {
            context: SyntaxContext::default(),
            labels: Vec::new(),
            scopes: SmallVec::new(),
            scope_count: 0,
            declarations: ArenaHashMap::new_in(arena),
            types: FxHashSet::default(),
            private_names: Vec::new(),
            module_depth: 0,
        }
    }
}

impl<'a> Converter<'a, '_> {
    pub(super) fn with_scope<T>(&mut self, kind: ScopeKind, build: impl FnOnce(&mut Self) -> T) -> T {
        self.early_errors.scope_count += 1;
        self.early_errors.scopes.push(Scope { id: self.early_errors.scope_count, kind });
        let value = build(self);
        self.early_errors.scopes.pop();
        value
    }

    pub(super) fn with_syntax_context<T>(&mut self, context: SyntaxContext, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer_context = std::mem::replace(&mut self.early_errors.context, context);
        let value = build(self);
        self.early_errors.context = outer_context;
        value
    }

    /// Returns the initial context of a function body.
    pub(super) fn create_function_context(&self) -> SyntaxContext {
        SyntaxContext { outer_label_count: self.early_errors.labels.len(), ..SyntaxContext::default() }
    }

    pub(super) fn create_method_context(&self) -> SyntaxContext {
        SyntaxContext { allows_super_property: true, ..self.create_function_context() }
    }

    pub(super) fn declare_name(&mut self, name: &'a str, span: Span, declaration: DeclarationKind) {
        self.check_target_name(name, span);
        let EarlyErrorState { scopes, declarations, .. } = &mut self.early_errors;
        if declarations.capacity() == 0 {
            declarations.reserve(INITIAL_DECLARATION_CAPACITY);
        }
        let scope = scopes.last().copied().unwrap_or(Scope { id: TOP_LEVEL_SCOPE_ID, kind: ScopeKind::Block });
        let is_duplicate = match declaration {
            DeclarationKind::Unchecked => false,
            DeclarationKind::Var => {
                // A `var` conflicts with a lexical declaration in any scope that it is hoisted through.
                let function_index = scopes.iter().rposition(|scope| scope.kind == ScopeKind::Function);
                let mut has_conflict =
                    |scope_id| *declarations.entry((scope_id, name)).or_insert(declaration) == DeclarationKind::Lexical;
                scopes[function_index.unwrap_or(0)..].iter().any(|scope| has_conflict(scope.id))
                    || function_index.is_none() && has_conflict(TOP_LEVEL_SCOPE_ID)
            }
            DeclarationKind::Function if scope.kind == ScopeKind::Function => {
                *declarations.entry((scope.id, name)).or_insert(DeclarationKind::Var) == DeclarationKind::Lexical
            }
            DeclarationKind::Function => declarations.insert((scope.id, name), DeclarationKind::Lexical).is_some(),
            _ => declarations.insert((scope.id, name), declaration).is_some(),
        };
        if is_duplicate {
            self.report_syntax_error(
                span,
                &format!("`{name}` has already been declared in this scope. Rename or remove one declaration"),
            );
        }
    }

    /// An interface merges with an earlier declaration of `name`. An alias conflicts with it.
    pub(super) fn declare_type(&mut self, name: &'a str, span: Span, kind: TypeDeclarationKind) {
        let scope_id = self.early_errors.scopes.last().map_or(TOP_LEVEL_SCOPE_ID, |scope| scope.id);
        if !self.early_errors.types.insert((scope_id, name)) && kind == TypeDeclarationKind::Alias {
            let message =
                format!("Type `{name}` has already been declared in this scope. Rename or remove one declaration");
            self.report_syntax_error(span, &message);
        }
    }

    pub(super) fn is_declared_at_top_level(&self, name: &'a str) -> bool {
        self.early_errors.declarations.contains_key(&(TOP_LEVEL_SCOPE_ID, name))
    }

    pub(super) fn is_at_module_level(&self) -> bool {
        self.depth == self.early_errors.module_depth + 1
    }

    pub(super) fn check_target_name(&mut self, name: &str, span: Span) {
        if is_reserved(name) {
            self.report_syntax_error(span, &format_reserved_word_message(name));
        }
    }

    #[inline]
    pub(super) fn check_reference(&mut self, name: &str, span: Span) {
        if is_reserved(name) && name != "eval" && (name != "arguments" || self.early_errors.context.forbids_arguments) {
            self.report_reserved_reference(name, span);
        }
    }

    #[cold]
    fn report_reserved_reference(&mut self, name: &str, span: Span) {
        if name == "arguments" {
            self.report_syntax_error(span, "`arguments` is not allowed in a class field initializer or a static block");
        } else {
            self.report_syntax_error(span, &format_reserved_word_message(name));
        }
    }

    pub(super) fn check_private_name(&mut self, name: &str, span: Span) {
        if !self.early_errors.private_names.contains(&name) {
            self.report_syntax_error(
                span,
                &format!("Private name `#{name}` is not declared. Declare it in an enclosing class"),
            );
        }
    }

    pub(super) fn check_jump_target(&mut self, kind: JumpKind, label_name: Option<&str>, span: Span) {
        let EarlyErrorState { context, labels, .. } = &self.early_errors;
        let labels = &labels[context.outer_label_count..];
        let message = match (kind, label_name) {
            (JumpKind::Break, None) if !context.allows_unlabeled_break => {
                "`break` must be inside a loop or a `switch` statement"
            }
            (JumpKind::Continue, None) if !context.allows_unlabeled_continue => "`continue` must be inside a loop",
            (JumpKind::Break, Some(name)) if !labels.iter().any(|label| label.name == name) => {
                &format!("`break {name}` must be inside a statement with the label `{name}`")
            }
            (JumpKind::Continue, Some(name)) if !labels.iter().any(|label| label.name == name && label.is_loop) => {
                &format!("`continue {name}` must be inside a loop with the label `{name}`")
            }
            _ => return,
        };
        self.report_syntax_error(span, message);
    }

    /// Rejects the escapes `\1` to `\9`, and `\0` followed by a digit, in the string literal `raw`.
    pub(super) fn check_octal_escapes(&mut self, raw: &str, span: Span) {
        let mut rest = raw.as_bytes();
        while let Some(index) = memchr::memchr(b'\\', rest) {
            if matches!(rest[index + 1..], [b'1'..=b'9', ..] | [b'0', b'0'..=b'9', ..]) {
                self.report_syntax_error(
                    span,
                    "Octal escape sequences are not allowed in strict mode. Use a `\\x` or `\\u` escape",
                );
            }
            rest = rest.get(index + 2..).unwrap_or_default();
        }
    }
}
