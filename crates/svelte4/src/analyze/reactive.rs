//! Finds the assignees and dependencies of each `$:` statement, and sorts the statements topologically.
//!
//! Upstream (Svelte 4): `compile/Component.js`, `compile/utils/check_graph_for_cycles.js`.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use sv_analysis::{find_cycle, sort_topologically};
use sv_base::svelte4::{errors, warnings};
use sv_base::{Error, Result};
use sv_syntax::js::{Js, JsNode, JsNodeKind, VariableDeclarationKind};

use super::script::is_reactive_statement;
use crate::invalidate::{get_assigned_variables, get_assignment_target};
use crate::names::{Name, NameSet};
use crate::{Component, VariableFlags};

pub struct ReactiveDeclaration<'a> {
    /// The labeled statement.
    pub statement: Js<'a>,
    pub dependencies: NameSet,
    assignees: NameSet,
    /// Whether the body is an assignment, binary or logical expression. Server code then omits the label.
    pub has_left_operand: bool,
}

/// The variables that one `$:` statement or `{@const}` tag writes and reads.
#[derive(Clone, Copy)]
pub(super) struct DataFlow<'n> {
    pub assignees: &'n NameSet,
    pub dependencies: &'n NameSet,
}

#[derive(Default)]
struct UsageCollector<'a> {
    assignees: NameSet,
    dependencies: NameSet,
    /// The identifiers that are assignment targets, and that the traversal has not reached yet.
    pending_targets: SmallVec<Js<'a>, 4>,
    /// The first writable variable of the module script that the statement reads.
    module_dependency: Option<Name>,
}

/// Maps each name to the indices of the sets in `assignee_sets` that contain it.
fn index_by_assignee<'n>(assignee_sets: impl Iterator<Item = &'n NameSet>) -> FxHashMap<Name, Vec<usize>> {
    let mut indices = FxHashMap::<_, Vec<_>>::default();
    for (index, assignees) in assignee_sets.enumerate() {
        for &name in assignees.iter() {
            indices.entry(name).or_default().push(index);
        }
    }
    indices
}

impl<'a> Component<'a> {
    /// Moves the `$:` statements from `scripts.instance` to `scripts.reactive_declarations`.
    pub(super) fn extract_reactive_declarations(&mut self) -> Result {
        let statements: Vec<_> =
            self.scripts.instance.extract_if(.., |statement| is_reactive_statement(statement)).collect();
        let mut declarations = Vec::with_capacity(statements.len());
        for statement in statements {
            let ignored_codes = self.get_statement_ignored_codes(statement);
            declarations.push(
                self.with_ignored_codes(ignored_codes, |component| component.analyze_reactive_statement(statement))?,
            );
        }
        let flows: Vec<_> = declarations
            .iter()
            .map(|declaration| DataFlow { assignees: &declaration.assignees, dependencies: &declaration.dependencies })
            .collect();
        let order = self.sort_topologically(&flows, |index, cycle| {
            errors::cyclical_reactive_declaration(declarations[index].statement.span, cycle)
        })?;
        let mut declarations: Vec<_> = declarations.into_iter().map(Some).collect();
        self.scripts.reactive_declarations = order.into_iter().filter_map(|index| declarations[index].take()).collect();
        self.scripts.declarations_by_assignee =
            index_by_assignee(self.scripts.reactive_declarations.iter().map(|declaration| &declaration.assignees));
        Ok(())
    }

    /// Returns the indices of `flows`, each after those that assign to its dependencies. For a cycle,
    /// `create_cycle_error` receives the index of its first flow and the names in it.
    pub(super) fn sort_topologically(
        &mut self,
        flows: &[DataFlow],
        create_cycle_error: impl FnOnce(usize, &str) -> Error,
    ) -> Result<Vec<usize>> {
        if flows.len() < 2 {
            return Ok((0..flows.len()).collect());
        }
        let flows_by_assignee = index_by_assignee(flows.iter().map(|flow| flow.assignees));
        let iter_inputs = |index: usize| {
            let DataFlow { assignees, dependencies } = flows[index];
            dependencies.iter().filter(move |&&name| !assignees.contains_name(name))
        };
        let mut edges = Vec::new();
        for (index, flow) in flows.iter().enumerate() {
            for &assignee in flow.assignees.iter() {
                edges.extend(iter_inputs(index).map(|&input| (assignee, input)));
            }
        }
        if let Some(cycle) = find_cycle(&edges) {
            let cycle_names: Vec<_> = cycle.iter().map(|&name| self.get_text(name)).collect();
            self.report_error(create_cycle_error(flows_by_assignee[&cycle[0]][0], &cycle_names.join(" → ")))?;
        }
        Ok(sort_topologically(flows.len(), |index| {
            iter_inputs(index).filter_map(|name| flows_by_assignee.get(name)).flatten().copied().collect()
        }))
    }

    fn analyze_reactive_statement(&mut self, statement: Js<'a>) -> Result<ReactiveDeclaration<'a>> {
        let JsNodeKind::Labeled { body, .. } = statement.kind else {
            unreachable!("a reactive statement has the label `$`")
        };
        let has_left_operand = matches!(
            body.kind,
            JsNodeKind::ExpressionStatement(JsNode {
                kind: JsNodeKind::Assignment { .. } | JsNodeKind::Binary { .. } | JsNodeKind::Logical { .. },
                ..
            })
        );
        let mut collector = UsageCollector::default();
        self.collect_usages(body, &mut collector)?;
        let UsageCollector { assignees, dependencies, module_dependency, .. } = collector;
        if dependencies.is_empty()
            && let Some(name) = module_dependency
        {
            self.report_warning(warnings::module_variable_dependency(body.span, self.get_text(name)));
        }
        Ok(ReactiveDeclaration { statement, dependencies, assignees, has_left_operand })
    }

    fn collect_usages(&mut self, node: Js<'a>, collector: &mut UsageCollector<'a>) -> Result {
        match node.kind {
            JsNodeKind::Identifier(_) => {
                match collector.pending_targets.iter().position(|target| target.is_same_node(node)) {
                    Some(index) => {
                        collector.pending_targets.swap_remove(index);
                    }
                    None => self.record_reactive_read(node, collector),
                }
            }
            JsNodeKind::VariableDeclaration { kind: VariableDeclarationKind::Var, .. }
                if !node.extract_declared_identifiers().iter().all(|id| self.is_local(id)) =>
            {
                self.report_error(errors::invalid_var_declaration(node.span))?;
            }
            _ => {}
        }
        if let Some(target) = get_assignment_target(node) {
            for identifier in get_assigned_variables(target) {
                let name = self.names.intern_name(identifier.get_text());
                collector.assignees.insert_name(name);
                if let JsNodeKind::Assignment { operator, .. } = node.kind {
                    collector.pending_targets.push(identifier);
                    if !operator.is_assign() {
                        collector.dependencies.insert_name(name);
                    }
                }
            }
        }
        node.try_for_each_child(|child| self.collect_usages(child, collector))
    }

    fn record_reactive_read(&mut self, identifier: Js<'a>, collector: &mut UsageCollector<'a>) {
        let name = self.names.intern_name(identifier.get_text());
        self.add_flags(name, VariableFlags::REACTIVE_DEPENDENCY);
        let flags = self.get_flags(name);
        if flags.contains(VariableFlags::MODULE | VariableFlags::WRITABLE) {
            collector.module_dependency.get_or_insert(name);
        } else if !self.is_local(identifier)
            && (flags.intersects(VariableFlags::WRITABLE | VariableFlags::MUTATED)
                || identifier.get_text().starts_with('$'))
        {
            collector.dependencies.insert_name(name);
        }
    }
}
