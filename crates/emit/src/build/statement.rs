//! Constructors of statements.
//!
//! Upstream: `utils/builders.js`.

use oxc_allocator::ArenaVec;
use sv_base::Span;
use sv_syntax::js::*;

use super::{Builder, IntoNode};

impl<'a> Builder<'a> {
    pub fn empty_statement(self) -> Js<'a> {
        self.node(JsNodeKind::Empty)
    }

    /// The empty statement that replaces the removed statement `original`, and holds its hint comments.
    pub fn removed_statement(self, original: Js<'a>) -> Js<'a> {
        self.replace_node(original, JsNodeKind::Empty)
    }

    pub fn expression_statement(self, expression: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::ExpressionStatement(expression))
    }

    pub fn block(self, body: &[Js<'a>]) -> Js<'a> {
        self.block_at(Span::NONE, body)
    }

    /// A block whose braces map to the first and the last character of `span`.
    pub fn block_at(self, span: Span, body: &[Js<'a>]) -> Js<'a> {
        self.node_at(span, JsNodeKind::block(self.alloc_list(body)))
    }

    /// A block of the concatenation of `lists`.
    pub fn block_from_lists(self, lists: &[&[Js<'a>]]) -> Js<'a> {
        let mut body = ArenaVec::with_capacity_in(lists.iter().map(|list| list.len()).sum(), &self.arena);
        for list in lists {
            body.extend_from_slice_copy(list);
        }
        self.node(JsNodeKind::block(body.into_arena_slice()))
    }

    /// The statement if there is exactly one, and otherwise a block.
    pub fn statement_or_block(self, statements: &[Js<'a>]) -> Js<'a> {
        if let [only] = statements { only } else { self.block(statements) }
    }

    pub fn return_statement(self, value: impl IntoNode<'a>) -> Js<'a> {
        self.node(JsNodeKind::Return(Some(value.into_node(self))))
    }

    pub fn if_statement(self, test: Js<'a>, consequent: Js<'a>, alternate: Option<Js<'a>>) -> Js<'a> {
        self.node(JsNodeKind::If { test, consequent, alternate })
    }

    pub fn try_finally(self, block: Js<'a>, cleanup: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Try {
            block,
            handler: None,
            finalizer: Some(self.block(&[self.expression_statement(cleanup)])),
        })
    }

    pub fn declarator(self, id: impl IntoNode<'a>, init: impl Into<Option<Js<'a>>>) -> Js<'a> {
        self.node(JsNodeKind::VariableDeclarator { id: id.into_node(self), init: init.into() })
    }

    pub fn variable_declaration(self, kind: VariableDeclarationKind, declarators: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::VariableDeclaration { kind, declarations: self.alloc_list(declarators) })
    }

    pub fn var(self, id: impl IntoNode<'a>, init: impl Into<Option<Js<'a>>>) -> Js<'a> {
        self.variable_declaration(VariableDeclarationKind::Var, &[self.declarator(id, init)])
    }

    pub fn let_(self, id: impl IntoNode<'a>, init: impl Into<Option<Js<'a>>>) -> Js<'a> {
        self.variable_declaration(VariableDeclarationKind::Let, &[self.declarator(id, init)])
    }

    pub fn const_(self, id: impl IntoNode<'a>, init: impl Into<Option<Js<'a>>>) -> Js<'a> {
        self.variable_declaration(VariableDeclarationKind::Const, &[self.declarator(id, init)])
    }

    /// An import with one `specifier` (the export and its local name), or a side-effect import for `None`.
    pub fn import_declaration(self, specifier: Option<(ModuleExportName<'a>, &'a str)>, source: &'a str) -> Js<'a> {
        let specifiers = self.collect_slice(specifier.map(|(external, local)| ModuleSpecifier {
            span: Span::NONE,
            local: self.id(local),
            external,
        }));
        self.node(JsNodeKind::ImportDeclaration(self.arena.alloc(ModuleDeclaration {
            specifiers,
            source: Some(self.string(source)),
            attributes: &[],
        })))
    }

    pub fn export_default(self, value: impl IntoNode<'a>) -> Js<'a> {
        self.node(JsNodeKind::ExportDefault(value.into_node(self)))
    }
}
