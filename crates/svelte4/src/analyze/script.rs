//! Declares the top-level variables of both scripts, and records how the instance script reads and writes them.
//!
//! Upstream (Svelte 4): `compile/Component.js`, `compile/utils/scope.js`, `compile/utils/is_used_as_reference.js`.

use sv_analysis::{Binding, DeclarationKind, IdentifierReference, Scopes};
use sv_base::js_value::is_identifier_byte;
use sv_base::svelte4::{errors, warnings};
use sv_base::{Result, Span};
use sv_syntax::js::{Js, JsNode, JsNodeKind, ScopeId, VariableDeclarationKind};

use crate::invalidate::{get_assigned_variables, get_assignment_target};
use crate::names::{NameSet, is_reserved_keyword};
use crate::{Component, VariableFlags};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScriptContext {
    Module,
    Instance,
}

/// A node of the instance script whose diagnostic is reported after the analysis of the template.
#[derive(Clone, Copy)]
pub(super) enum DeferredCheck<'a> {
    NestedReactiveStatement(Span),
    ConstAssignment(Span, &'a str),
    /// An identifier that starts with `$` and has no binding.
    StoreReference(Js<'a>),
    /// `$store`, where `store` is a local variable.
    ContextualStore(Js<'a>),
}

impl DeferredCheck<'_> {
    pub fn get_span(self) -> Span {
        match self {
            DeferredCheck::NestedReactiveStatement(span) | DeferredCheck::ConstAssignment(span, _) => span,
            DeferredCheck::StoreReference(node) | DeferredCheck::ContextualStore(node) => node.span,
        }
    }
}

pub(crate) fn is_reactive_statement(statement: Js) -> bool {
    matches!(statement.kind, JsNodeKind::Labeled { label, .. } if label.get_text() == "$")
}

impl<'a> Component<'a> {
    pub(super) fn analyze_module_script(&mut self, program: Js<'a>) -> Result {
        self.report_module_reactive_statements(program);
        self.declare_script_variables(program, Scopes::MODULE, VariableFlags::MODULE | VariableFlags::HOISTABLE)?;
        for &name in self.collect_free_names(Scopes::MODULE).iter() {
            let text = self.get_text(name);
            if text.starts_with('$') {
                self.report_error(errors::illegal_subscription(self.find_first_reference(Scopes::MODULE, text), text))?;
            } else {
                self.add_variable(name, VariableFlags::GLOBAL | VariableFlags::HOISTABLE);
            }
        }
        // Svelte 4 extracts this script's imports in reverse order, which is their order in the output.
        for &statement in program.get_statements().iter().rev() {
            let remainder = self.extract_module_declaration(statement, ScriptContext::Module)?;
            self.scripts.module.extend(remainder);
        }
        self.scripts.module.reverse();
        Ok(())
    }

    fn report_module_reactive_statements(&mut self, node: Js<'a>) {
        if is_reactive_statement(node) {
            self.report_warning(warnings::module_reactive_statement(node.span));
        }
        node.for_each_child(|child| self.report_module_reactive_statements(child));
    }

    /// Adds a variable with `script_flags` for each binding of `scope`, the top-level scope of `program`.
    fn declare_script_variables(&mut self, program: Js<'a>, scope: ScopeId, script_flags: VariableFlags) -> Result {
        let bindings = self.code_scopes.scopes().iter_declarations(scope);
        let declarations: Vec<_> =
            bindings.map(|(_, binding)| (binding.node, get_declaration_flags(binding))).collect();
        for (id, flags) in declarations {
            let text = id.get_text();
            let name = self.names.intern_name(text);
            if text.starts_with('$') {
                self.report_error(errors::illegal_declaration(find_declaration_span(program, id), text))?;
                continue;
            }
            if self.get_flags(name).contains(VariableFlags::MODULE | VariableFlags::IMPORTED) {
                self.report_error(errors::illegal_variable_declaration(find_declaration_span(program, id), text))?;
            }
            self.add_variable(name, flags | script_flags);
        }
        Ok(())
    }

    /// The names that a script references and does not declare, in reverse order of their last reference.
    fn collect_free_names(&mut self, script_scope: ScopeId) -> NameSet {
        let references = self
            .code_scopes
            .iter_references(script_scope)
            .rev()
            .filter(|reference| reference.node.get_binding_id().is_none());
        references.map(|reference| self.names.intern_name(reference.node.get_text())).collect()
    }

    fn find_first_reference(&self, script_scope: ScopeId, free_name: &str) -> Option<Span> {
        let mut identifiers = self.code_scopes.iter_references(script_scope).map(|reference| reference.node);
        identifiers.find(|id| id.get_binding_id().is_none() && id.get_text() == free_name).map(|id| id.span)
    }

    /// Returns the deferred checks in source order.
    pub(super) fn analyze_instance_script(&mut self, program: Js<'a>) -> Result<Vec<DeferredCheck<'a>>> {
        self.collect_injected_reactive_names(program);
        self.declare_script_variables(program, Scopes::INSTANCE, VariableFlags::empty())?;
        self.declare_free_names()?;

        let mut checks = Vec::new();
        for statement in program.get_statements() {
            if is_reactive_statement(statement) {
                statement.for_each_child(|child| self.track_writes(child, &mut checks));
            } else {
                self.track_writes(statement, &mut checks);
            }
        }
        self.track_references(&mut checks);
        checks.sort_by_key(|check| check.get_span().start);
        Ok(checks)
    }

    /// Like Svelte 4, accepts an assignment with any label, not only `$`.
    fn collect_injected_reactive_names(&mut self, program: Js<'a>) {
        for statement in program.get_statements() {
            if let JsNodeKind::Labeled { body, .. } = statement.kind
                && let JsNodeKind::ExpressionStatement(expression) = body.kind
                && let JsNodeKind::Assignment { left, .. } = expression.kind
                && !left.is_member()
            {
                for identifier in
                    get_assigned_variables(left).filter(|identifier| !identifier.get_text().starts_with('$'))
                {
                    let name = self.names.intern_name(identifier.get_text());
                    if self.get_flags(name).is_empty() {
                        self.scripts.injected_reactive_names.insert_name(name);
                    }
                }
            }
        }
    }

    fn declare_free_names(&mut self) -> Result {
        let mut free_names = self.collect_free_names(Scopes::INSTANCE).to_vec();
        // A store must be declared before its subscription.
        free_names.sort_by_key(|&name| self.get_text(name).starts_with('$'));
        for name in free_names {
            let text = self.get_text(name);
            if self.get_flags(name).contains(VariableFlags::KNOWN) {
                continue;
            }
            if self.scripts.injected_reactive_names.contains_name(name) {
                self.add_variable(
                    name,
                    VariableFlags::INJECTED
                        | VariableFlags::WRITABLE
                        | VariableFlags::REASSIGNED
                        | VariableFlags::INITIALISED,
                );
            } else if is_reserved_keyword(text) {
                self.add_variable(name, VariableFlags::INJECTED);
            } else if text == "$" || text.starts_with("$$") {
                self.report_error(errors::illegal_global(self.find_first_reference(Scopes::INSTANCE, text), text))?;
            } else if let Some(store) = text.strip_prefix('$') {
                self.add_variable(name, VariableFlags::INJECTED | VariableFlags::MUTATED | VariableFlags::WRITABLE);
                let store_name = self.names.intern_name(store);
                self.add_reference(store_name);
                self.add_flags(store_name, VariableFlags::SUBSCRIBABLE | VariableFlags::REFERENCED_FROM_SCRIPT);
            } else {
                self.add_variable(name, VariableFlags::GLOBAL | VariableFlags::HOISTABLE);
            }
        }
        Ok(())
    }

    /// Sets `REFERENCED_FROM_SCRIPT`, and adds the checks of store subscriptions to `checks`.
    fn track_references(&mut self, checks: &mut Vec<DeferredCheck<'a>>) {
        let mut referenced_names = Vec::new();
        for reference in self.code_scopes.iter_references(Scopes::INSTANCE) {
            self.defer_store_checks(reference, checks);
            if let Some(binding) = self.code_scopes.scopes().get_binding(reference.node)
                && binding.scope == Scopes::INSTANCE
                && !reference.is_in_export_list
                && !self.is_declaration_id(reference.node, binding)
            {
                referenced_names.push(binding.name);
            }
        }
        for text in referenced_names {
            let name = self.names.intern_name(text);
            self.add_flags(name, VariableFlags::REFERENCED_FROM_SCRIPT);
        }
    }

    /// Whether `identifier` is the `id` of the function or the declarator that declares `binding`.
    fn is_declaration_id(&self, identifier: Js<'a>, binding: &Binding<'a>) -> bool {
        match binding.declaration_kind {
            DeclarationKind::Function => identifier.is_same_node(binding.node),
            DeclarationKind::Var => self.scripts.var_starts.contains(&identifier.span.start),
            _ => binding.declarator.and_then(JsNode::as_declarator).is_some_and(|(id, _)| id.is_same_node(identifier)),
        }
    }

    fn defer_store_checks(&self, reference: IdentifierReference<'a>, checks: &mut Vec<DeferredCheck<'a>>) {
        let identifier = reference.node;
        let Some(store) = identifier.get_text().strip_prefix('$') else { return };
        if identifier.get_binding_id().is_none() {
            checks.push(DeferredCheck::StoreReference(identifier));
        }
        let scopes = self.code_scopes.scopes();
        if !store.starts_with('$')
            && scopes
                .lookup_name(reference.scope, store)
                .is_some_and(|binding| scopes[binding].scope > Scopes::INSTANCE)
            && !scopes.get_binding(identifier).is_some_and(|binding| binding.node.is_same_node(identifier))
        {
            checks.push(DeferredCheck::ContextualStore(identifier));
        }
    }

    fn track_writes(&mut self, node: Js<'a>, checks: &mut Vec<DeferredCheck<'a>>) {
        match node.kind {
            JsNodeKind::Identifier(_) | JsNodeKind::IdentifierName(_) | JsNodeKind::String(_) => return,
            JsNodeKind::Labeled { .. } if is_reactive_statement(node) => {
                checks.push(DeferredCheck::NestedReactiveStatement(node.span));
            }
            JsNodeKind::VariableDeclaration { kind: VariableDeclarationKind::Var, .. } => {
                let identifiers = node.iter_declarators().map(|(id, _)| id).filter(|id| id.is_identifier());
                self.scripts.var_starts.extend(identifiers.map(|id| id.span.start));
            }
            _ if let Some(target) = get_assignment_target(node) => self.record_script_write(node, target, checks),
            _ => {}
        }
        node.for_each_child(|child| self.track_writes(child, checks));
    }

    fn record_script_write(&mut self, assignment: Js<'a>, target: Js<'a>, checks: &mut Vec<DeferredCheck<'a>>) {
        for leaf in target.unwrap_pattern() {
            let root_object = leaf.get_root_object();
            let Some(binding) = self.code_scopes.scopes().get_binding(root_object) else { continue };
            // Svelte 4 treats `({ a: b.c } = d)` as a reassignment of `b`.
            let is_reassignment = !target.is_member()
                && (leaf.is_same_node(root_object) || matches!(target.kind, JsNodeKind::ObjectPattern(_)));
            if is_reassignment && binding.declaration_kind == DeclarationKind::Const && binding.scope != Scopes::MODULE
            {
                checks.push(DeferredCheck::ConstAssignment(assignment.span, binding.name));
            }
            if binding.scope <= Scopes::INSTANCE {
                let name = self.names.intern_name(binding.name);
                self.add_flags(
                    name,
                    if target.is_member() { VariableFlags::MUTATED } else { VariableFlags::REASSIGNED },
                );
            }
        }
    }
}

fn get_declaration_flags(binding: &Binding) -> VariableFlags {
    let mut flags = VariableFlags::DECLARED;
    flags.set(VariableFlags::IMPORTED, binding.is_import());
    if let Some((_, init)) = binding.declarator.and_then(JsNode::as_declarator) {
        flags.set(VariableFlags::WRITABLE, binding.declaration_kind != DeclarationKind::Const);
        flags.set(VariableFlags::INITIALISED, init.is_some());
    }
    flags
}

/// The span of the declaration or the import specifier in `node` that contains the binding identifier `id`.
fn find_declaration_span<'a>(node: Js<'a>, id: Js<'a>) -> Option<Span> {
    if !node.span.contains(id.span) {
        return None;
    }
    match node.kind {
        JsNodeKind::ImportDeclaration(import) => {
            import.specifiers.iter().find(|specifier| specifier.local.is_same_node(id)).map(|specifier| specifier.span)
        }
        JsNodeKind::VariableDeclaration { .. } | JsNodeKind::Function(_) | JsNodeKind::Class(_) => Some(node.span),
        _ => {
            let mut span = None;
            node.for_each_child(|child| span = span.or_else(|| find_declaration_span(child, id)));
            span
        }
    }
}

/// Extends `identifier_span` over the `.b.c` that follows it in `source`.
pub(super) fn get_member_chain_span(source: &str, identifier_span: Span) -> Span {
    let following_text = &source[identifier_span.end as usize..];
    let length = following_text.bytes().take_while(|&byte| byte == b'.' || is_identifier_byte(byte)).count();
    Span::new(identifier_span.start, identifier_span.end + length as u32)
}
