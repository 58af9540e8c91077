//! The interface through which shared lowering calls a back end, and the traversal state that both back ends keep.

use rustc_hash::FxHashMap;
use sv_analysis::ClassId;
use sv_base::{Error, Span};
use sv_syntax::js::*;

use super::NodeList;
use crate::CompilationUnit;

/// The syntactic context of the JavaScript node that is being lowered.
#[derive(Clone, Copy, Default)]
pub(crate) struct ScriptContext<'a> {
    /// The node whose children are being lowered.
    pub parent: Option<Js<'a>>,
    pub class: Option<ClassId>,
    pub class_name: Option<&'a str>,
    /// Whether the node is in the instance script, and in no function that has a block body.
    pub is_top_level: bool,
    pub in_reactive_statement: bool,
    pub in_async_function: bool,
    pub in_generator: bool,
    /// Whether the innermost function is a constructor, which reads the state fields of `class` untracked.
    pub in_constructor: bool,
    /// The body scope of the `{#each}` block whose collection expression is being lowered. On the server, Svelte lets
    /// the declarations of that scope shadow deriveds in the expression.
    pub collection_scope: Option<ScopeId>,
}

impl ScriptContext<'_> {
    /// Updates the context for the parameters and the body of `function`, which is a child of `parent`.
    pub fn enter_function(&mut self, function: &Function, parent: Option<Js>) {
        self.in_async_function = function.is_async;
        self.collection_scope = None;
        self.in_generator |= function.is_generator;
        self.is_top_level &= !matches!(function.body.kind, JsNodeKind::Block { .. });
        self.in_constructor = matches!(
            parent,
            Some(JsNode { kind: JsNodeKind::MethodDefinition { kind: MethodKind::Constructor, .. }, .. })
        );
    }
}

/// The mutable state that both back ends keep.
#[derive(Default)]
pub(crate) struct SharedState<'a> {
    pub script_context: ScriptContext<'a>,
    /// Generated statements for the top level of the module.
    pub hoisted: NodeList<'a>,
    /// The variable that passes the computed key of a class field from its getter to its setter.
    pub computed_key_variable: Option<Js<'a>>,
    /// The lowered `$:` statements, by source span.
    pub reactive_statements: FxHashMap<Span, Js<'a>>,
    /// The first error, which is returned when lowering ends. As in Svelte, `generate: false` skips lowering and
    /// so reports none of these errors.
    pub error: Option<Error>,
}

pub(crate) trait Backend<'a>: Sized {
    fn unit(&self) -> &'a CompilationUnit<'a>;

    fn shared_mut(&mut self) -> &mut SharedState<'a>;

    fn lower_node(&mut self, node: Js<'a>) -> Js<'a>;

    /// Lowers `left operator right`, where `left` is an identifier or a member expression. Returns `None` if it stays a
    /// plain assignment. `assignment` is the source node, which may have a pattern, and `parent` is its parent.
    fn build_assignment(
        &mut self,
        assignment: Js<'a>,
        parent: Option<Js<'a>>,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>>;

    /// Lowers the `target` of a plain assignment.
    fn lower_assignment_target(&mut self, target: Js<'a>) -> Js<'a> {
        self.lower_node(target)
    }

    /// Lowers the operands of `node`, a plain assignment or update expression that writes to `target`.
    fn lower_plain_assignment(&mut self, node: Js<'a>, target: Js<'a>) -> Js<'a> {
        let arena = self.unit().b.arena;
        node.map_children(arena, |child| {
            if child.is_same_node(target) { self.lower_assignment_target(child) } else { self.lower_node(child) }
        })
    }

    fn build_signal_read(&self, signal: Js<'a>) -> Js<'a>;

    fn build_signal_write(&self, signal: Js<'a>, value: Js<'a>) -> Js<'a>;

    #[inline]
    fn lower_children(&mut self, node: Js<'a>) -> Js<'a> {
        node.map_children(self.unit().b.arena, |child| self.lower_node(child))
    }

    fn lower_nodes(&mut self, nodes: &[Js<'a>]) -> Vec<Js<'a>> {
        nodes.iter().map(|node| self.lower_node(node)).collect()
    }

    /// Applies `update` to the script context, calls `lower`, and restores the context.
    #[inline]
    fn with_script_context<T>(
        &mut self,
        update: impl FnOnce(&mut ScriptContext<'a>),
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_context = self.shared_mut().script_context;
        update(&mut self.shared_mut().script_context);
        let result = lower(self);
        self.shared_mut().script_context = outer_context;
        result
    }
}
