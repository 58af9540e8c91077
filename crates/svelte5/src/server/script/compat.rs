//! Variable declarations in releases without `SERVER_LOWERS_RUNE_INITIALIZERS`.

use sv_analysis::Rune;
use sv_syntax::js::*;

use crate::server::Server;
use crate::shared;

impl<'a> Server<'a> {
    /// Lowers the variable declaration `node`, in which an initializer such as `$state.snapshot(a)` is lowered like
    /// `$state(a)`.
    pub(super) fn lower_declaration_with_unwrapped_runes(
        &mut self,
        node: Js<'a>,
        kind: VariableDeclarationKind,
        declarators: &[Js<'a>],
    ) -> Js<'a> {
        let b = self.b;
        if !node.iter_declarators().any(|(_, init)| init.is_some_and(is_unwrapped_rune_call)) {
            return shared::lower_declarators(self, node, kind, declarators, Self::lower_declarator);
        }
        let unwrap_declarator = |declarator: Js<'a>| match declarator.as_declarator() {
            Some((pattern, Some(call))) if is_unwrapped_rune_call(call) => {
                b.declarator(pattern, b.call("$state", call.get_arguments()))
            }
            _ => declarator,
        };
        let declarations = b.collect_slice(declarators.iter().copied().map(unwrap_declarator));
        let node = b.replace_node(node, JsNodeKind::VariableDeclaration { kind, declarations });
        shared::lower_declarators(self, node, kind, declarations, Self::lower_declarator)
    }
}

fn is_unwrapped_rune_call(init: Js) -> bool {
    matches!(Rune::get_rune(init), Some(Rune::StateSnapshot | Rune::StateEager | Rune::EffectPending))
}
