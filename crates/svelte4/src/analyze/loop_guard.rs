//! Implements `loopGuardTimeout`: a loop that runs for longer than the timeout throws an error.
//!
//! Upstream (Svelte 4): `compile/Component.js`.

use sv_quote::js;
use sv_syntax::js::{ForStatement, FunctionKind, Js, JsNodeKind};

use crate::Component;

impl<'a> Component<'a> {
    /// Returns `statement` with a guard in each of its loops, if `dev` and `loopGuardTimeout` are set.
    pub(super) fn add_loop_guards(&mut self, statement: Js<'a>) -> Js<'a> {
        match self.compile_options.loop_guard_timeout {
            Some(timeout) if self.compile_options.dev => self.guard_loops(statement, timeout, false),
            _ => statement,
        }
    }

    /// `can_suspend` is set in a generator or an async function, whose loops have no timeout.
    fn guard_loops(&mut self, node: Js<'a>, timeout: f64, can_suspend: bool) -> Js<'a> {
        let b = self.b;
        let can_suspend = match node.as_function() {
            Some(function) if function.kind != FunctionKind::Arrow => function.is_async || function.is_generator,
            _ => can_suspend,
        };
        let node = node.map_children(b.arena, |child| self.guard_loops(child, timeout, can_suspend));
        let (JsNodeKind::While { body, .. }
        | JsNodeKind::DoWhile { body, .. }
        | JsNodeKind::For(&ForStatement { body, .. })) = node.kind
        else {
            return node;
        };
        if can_suspend {
            return node;
        }
        let guard = loop {
            let name = self.get_unique_name("guard");
            if !self.code_scopes.scopes().is_name_used(name) {
                break name;
            }
        };
        let statements = if let JsNodeKind::Block { body, .. } = body.kind { body } else { b.alloc_list(&[body]) };
        let guarded_body = b.block_from_lists(&[statements, &[b.expression_statement(b.call(guard, &[]))]]);
        let guarded_loop =
            node.map_children(b.arena, |child| if child.is_same_node(body) { guarded_body } else { child });
        b.block(&[b.const_(guard, js!(b, "@loop_guard(%{b.number(timeout)})")), guarded_loop])
    }
}
