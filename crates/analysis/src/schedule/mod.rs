//! Splits the instance script into steps at its top-level `await`s, and assigns each binding the step that blocks it.
//!
//! Upstream: `phases/2-analyze/index.js`.

mod accesses;
mod compat;
mod propagate;

use sv_base::Feature;
use sv_syntax::js::*;

use self::accesses::{BindingAccesses, ValueSources, is_primitive_constant};
use self::propagate::propagate_blockers;
use crate::binder::BinderOutput;
use crate::*;

struct Scheduler<'a, 'b> {
    analysis: &'b mut Analysis<'a>,
    instance_has_await: bool,
    /// Empty unless `instance_has_await`.
    sources: ValueSources,
    /// The functions and deriveds, which access no binding until they are used. Empty unless `instance_has_await`.
    lazy_declarations: Vec<Js<'a>>,
}

pub(crate) fn calculate_blockers<'a>(
    analysis: &mut Analysis<'a>,
    statements: &[Js<'a>],
    binder_output: &BinderOutput<'a>,
) {
    let instance_has_await = binder_output.instance_has_await;
    let sources = if instance_has_await {
        ValueSources::new(&analysis.scopes, &binder_output.assignments)
    } else {
        ValueSources::default()
    };
    analysis.instance_body.sync_statements.reserve(statements.len());
    let mut scheduler = Scheduler { analysis, instance_has_await, sources, lazy_declarations: Vec::new() };
    for statement in statements {
        scheduler.schedule_statement(statement);
    }
    if scheduler.has_async_steps() {
        let Scheduler { analysis, sources, lazy_declarations, .. } = scheduler;
        analysis.has_blockers = true;
        if analysis.features.contains(Feature::ASYNC_PROPAGATES_BLOCKERS) {
            propagate_blockers(&mut analysis.scopes, &sources, &lazy_declarations, analysis.features);
        } else {
            compat::assign_blockers_in_order(&mut analysis.scopes, &sources, &lazy_declarations, analysis.features);
        }
    }
}

impl<'a> Scheduler<'a, '_> {
    fn has_async_steps(&self) -> bool {
        !self.analysis.instance_body.async_steps.is_empty()
    }

    fn has_await(&self, node: Js<'a>) -> bool {
        self.instance_has_await && node.has_await_expression()
    }

    fn schedule_statement(&mut self, statement: Js<'a>) {
        match statement.kind {
            JsNodeKind::ImportDeclaration(_) => self.analysis.instance_body.imports.push(statement),
            JsNodeKind::ExportDeclaration(declaration) => {
                self.schedule_statement(declaration.inherit_comments(self.analysis.arena, statement))
            }
            JsNodeKind::ExportDefault(_) | JsNodeKind::ExportAll(_) | JsNodeKind::ExportNamed(_) => {
                self.add_removed_statement(statement)
            }
            // This synthetic statement holds the comments at the end of the script.
            JsNodeKind::Empty if statement.span.is_none() => self.add_sync_statement(statement),
            JsNodeKind::Function(_) => {
                self.add_sync_statement(statement);
                self.add_lazy_declaration(statement);
            }
            JsNodeKind::VariableDeclaration { declarations: &[declarator], .. } => {
                self.schedule_declarator(declarator, statement, declarator);
            }
            JsNodeKind::VariableDeclaration { kind, declarations } => {
                let is_split = self.analysis.features.contains(Feature::ASYNC_SCHEDULES_EACH_DECLARATOR);
                for declarator in declarations {
                    let declaration =
                        JsNodeKind::VariableDeclaration { kind, declarations: std::slice::from_ref(declarator) };
                    let declaration = self.analysis.arena.alloc(statement.with_kind(declaration));
                    self.schedule_declarator(declarator, declaration, if is_split { declarator } else { statement });
                }
            }
            _ if self.has_await(statement) => self.add_awaiting_step(statement),
            _ => self.add_non_awaiting_node(statement, statement),
        }
    }

    /// `statement` is a variable declaration that contains only `declarator`, which gets an awaiting step if
    /// `searched_node` contains `await`.
    fn schedule_declarator(&mut self, declarator: Js<'a>, statement: Js<'a>, searched_node: Js<'a>) {
        let init = declarator.as_declarator().and_then(|(_, init)| init);
        let rune = init.and_then(Rune::get_rune);
        if rune == Some(Rune::PropsId) {
            return self.add_removed_statement(statement);
        }
        if init.and_then(JsNode::as_function).is_some() {
            self.add_lazy_declaration(declarator);
            self.add_sync_statement(statement);
        } else if self.has_await(searched_node) {
            self.add_awaiting_step(declarator.inherit_comments(self.analysis.arena, statement));
        } else {
            if rune.is_some_and(Rune::is_derived) {
                self.add_lazy_declaration(declarator);
            }
            self.add_non_awaiting_node(declarator, statement);
        }
    }

    fn add_sync_statement(&mut self, statement: Js<'a>) {
        self.analysis.instance_body.sync_statements.push(statement);
    }

    /// Adds an empty statement that holds the comments of `statement`, if it has any.
    fn add_removed_statement(&mut self, statement: Js<'a>) {
        if statement.leading_comments.is_some() {
            self.add_sync_statement(self.analysis.arena.alloc(statement.with_kind(JsNodeKind::Empty)));
        }
    }

    fn add_lazy_declaration(&mut self, node: Js<'a>) {
        if self.instance_has_await {
            self.lazy_declarations.push(node);
        }
    }

    fn add_awaiting_step(&mut self, node: Js<'a>) {
        self.analysis.instance_body.async_steps.push(AsyncStep { nodes: vec![node], has_await: true });
        self.block_written_bindings(node);
    }

    /// Adds `node` to the trailing step without `await`. Before the first step, adds `statement`, its standalone form.
    fn add_non_awaiting_node(&mut self, node: Js<'a>, statement: Js<'a>) {
        let can_group = self.analysis.features.contains(Feature::ASYNC_GROUPS_SYNC_STATEMENTS);
        if !self.has_async_steps() {
            return self.add_sync_statement(statement);
        }
        let node = node.inherit_comments(self.analysis.arena, statement);
        let steps = &mut self.analysis.instance_body.async_steps;
        match steps.last_mut() {
            Some(step) if can_group && !step.has_await => step.nodes.push(node),
            _ => steps.push(AsyncStep { nodes: vec![node], has_await: false }),
        }
        self.block_written_bindings(node);
    }

    /// Makes the last step the blocker of each binding that `node` declares or can write, and hoists the declarations.
    fn block_written_bindings(&mut self, node: Js<'a>) {
        let Analysis { instance_body, scopes, features, .. } = &mut *self.analysis;
        let blocker = Blocker {
            promises_name: "$$promises",
            index: instance_body.async_steps.len() as u32 - 1,
            statement_start: node.span.start,
        };
        let accesses = BindingAccesses::trace_node(node, scopes, &self.sources, *features);
        for id in accesses.written_bindings {
            if !is_primitive_constant(&scopes[id], *features) {
                scopes[id].blocker = Some(blocker);
            }
        }
        instance_body.hoisted_identifiers.extend(accesses.loop_variables);
        for identifier in node.extract_declared_identifiers() {
            instance_body.hoisted_identifiers.push(identifier);
            if let Some(id) = identifier.get_binding_id() {
                scopes[id].blocker = Some(blocker);
            }
        }
    }
}
