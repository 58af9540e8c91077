//! Decides whether a snippet inside an element can be hoisted to the JavaScript block of the enclosing fragment. It can
//! unless its name would be an invalid redeclaration there.
//!
//! Upstream: `phases/3-transform/server/visitors/RegularElement.js`.

use rustc_hash::FxHashSet;
use sv_analysis::{BindingKind, DeclarationKind, Initializer, Scopes};
use sv_syntax::ast::*;
use sv_syntax::js::ScopeId;

use crate::server::Server;

/// The JavaScript block that a fragment is lowered to.
#[derive(Default)]
pub(in crate::server) struct EnclosingBlock<'a> {
    scope: Option<ScopeId>,
    /// Whether the block also contains the instance script.
    is_root: bool,
    /// Only a function body allows two function declarations with the same name.
    is_function_body: bool,
    hoisted_snippet_names: FxHashSet<&'a str>,
}

impl<'a> EnclosingBlock<'a> {
    /// Creates the block for a fragment of `parent`, which is `None` for the root.
    pub fn new(parent: Option<Node<'a>>, scope: ScopeId) -> Self {
        let is_function_body = match parent {
            Some(Node::IfBlock(_) | Node::EachBlock(_) | Node::KeyBlock(_)) => false,
            Some(Node::Element(element)) => element.kind != ElementKind::SvelteFragment,
            _ => true,
        };
        EnclosingBlock {
            scope: Some(scope),
            is_root: parent.is_none(),
            is_function_body,
            hoisted_snippet_names: FxHashSet::default(),
        }
    }
}

impl<'a> Server<'a> {
    /// Returns whether `snippet` can be declared in the enclosing block, and if so records its name there.
    pub(super) fn try_hoist_snippet(&mut self, snippet: &SnippetBlock<'a>) -> bool {
        let has_conflict = |scope| self.has_conflicting_declaration(scope, snippet.name);
        if self.enclosing_block.scope.is_some_and(has_conflict)
            || self.enclosing_block.is_root && has_conflict(Scopes::INSTANCE)
        {
            return false;
        }
        let is_unique = self.enclosing_block.hoisted_snippet_names.insert(snippet.name);
        is_unique || self.enclosing_block.is_function_body
    }

    /// Whether `scope` declares `name` such that a function declaration in the enclosing block cannot redeclare it.
    /// In a function body, a function, a parameter and a `var` can be redeclared.
    fn has_conflicting_declaration(&self, scope: ScopeId, name: &'a str) -> bool {
        let Some(id) = self.analysis.scopes.find_declaration(scope, name) else { return false };
        let binding = &self.analysis.scopes[id];
        let hoisted_identifiers = &self.analysis.instance_body.hoisted_identifiers;
        let is_var_scoped = matches!(binding.declaration_kind, DeclarationKind::Function | DeclarationKind::Var)
            || matches!((binding.kind, binding.initial), (BindingKind::Template, Initializer::Unknown))
            || hoisted_identifiers.iter().any(|identifier| identifier.get_binding_id() == Some(id));
        !self.enclosing_block.is_function_body || !is_var_scoped
    }
}
