//! The AST of both parsed and generated JavaScript.
//!
//! It is ESTree without types and parentheses. Nodes are immutable, except for their `Cell` fields, and shared: a
//! transform copies the ancestors of a changed node and reuses all other subtrees.

use std::cell::Cell;

use oxc_allocator::Allocator;
pub use oxc_syntax::operator::{AssignmentOperator, BinaryOperator, LogicalOperator, UnaryOperator, UpdateOperator};
use sv_base::{Span, define_id};

use super::Quote;

define_id!(
    /// Identifies a binding. The binder assigns it.
    BindingId
);
define_id!(
    /// Identifies a scope. The binder assigns it.
    ScopeId
);
define_id!(
    /// An index into the comments of a file.
    CommentId
);

pub type Js<'a> = &'a JsNode<'a>;

#[derive(Clone, Debug)]
pub struct JsNode<'a> {
    /// The source range that the node was parsed from or maps to, or `Span::NONE`.
    pub span: Span,
    /// The first comment of the group of leading comments.
    pub leading_comments: Option<CommentId>,
    /// Whether the printer can copy the source text of `span` for this literal or directive.
    pub is_verbatim: bool,
    pub kind: JsNodeKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Comment {
    pub span: Span,
    pub is_block: bool,
    /// Whether the next comment is a leading comment of the same node.
    pub has_next_in_group: bool,
}

/// `clone` branches on the variant, because the `Cell` fields rule out `Copy`. `map_children` therefore avoids it.
#[derive(Clone, Debug)]
pub enum JsNodeKind<'a> {
    /// A reference to a variable, or its declaration.
    Identifier(Identifier<'a>),
    /// An identifier that is not a variable: a property key, a label, or an imported or exported name.
    IdentifierName(&'a str),
    /// `#name`, without the `#`.
    PrivateIdentifier(&'a str),
    This,
    Super,
    /// `import.meta` or `new.target`.
    MetaProperty(&'static str),

    Null,
    Boolean(bool),
    Number(f64),
    String(&'a str),
    /// The decimal digits.
    BigInt(&'a str),
    /// The source text, flags included.
    RegExp(&'a str),
    TemplateLiteral(&'a TemplateLiteral<'a>),
    TaggedTemplate {
        tag: Js<'a>,
        quasi: Js<'a>,
    },

    Array(&'a [Js<'a>]),
    /// A hole in an array or an array pattern.
    Elision,
    Object(&'a [Js<'a>]),
    Property {
        kind: PropertyKind,
        key: Js<'a>,
        value: Js<'a>,
        computed: bool,
    },
    Spread(Js<'a>),
    Function(&'a Function<'a>),
    Class(&'a Class<'a>),
    MethodDefinition {
        kind: MethodKind,
        key: Js<'a>,
        value: Js<'a>,
        computed: bool,
        is_static: bool,
    },
    PropertyDefinition {
        key: Js<'a>,
        value: Option<Js<'a>>,
        computed: bool,
        is_static: bool,
    },
    StaticBlock(Js<'a>),

    Unary {
        operator: UnaryOperator,
        argument: Js<'a>,
    },
    Update {
        operator: UpdateOperator,
        prefix: bool,
        argument: Js<'a>,
    },
    Binary {
        operator: BinaryOperator,
        left: Js<'a>,
        right: Js<'a>,
    },
    Logical {
        operator: LogicalOperator,
        left: Js<'a>,
        right: Js<'a>,
    },
    Assignment {
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    },
    Conditional {
        test: Js<'a>,
        consequent: Js<'a>,
        alternate: Js<'a>,
    },
    Sequence(&'a [Js<'a>]),
    Call {
        callee: Js<'a>,
        arguments: &'a [Js<'a>],
        optional: bool,
    },
    New {
        callee: Js<'a>,
        arguments: &'a [Js<'a>],
    },
    Member {
        object: Js<'a>,
        property: Js<'a>,
        computed: bool,
        optional: bool,
    },
    /// An optional chain: the expression that a `?.` inside it short-circuits.
    Chain(Js<'a>),
    Await(Js<'a>),
    Yield {
        argument: Option<Js<'a>>,
        delegate: bool,
    },
    ImportExpression(&'a [Js<'a>]),

    ArrayPattern(&'a [Js<'a>]),
    ObjectPattern(&'a [Js<'a>]),
    /// A pattern with a default value.
    AssignmentPattern {
        left: Js<'a>,
        right: Js<'a>,
    },
    Rest(Js<'a>),

    Program(&'a [Js<'a>]),
    Block {
        body: &'a [Js<'a>],
        scope: Cell<Option<ScopeId>>,
    },
    Empty,
    Debugger,
    ExpressionStatement(Js<'a>),
    VariableDeclaration {
        kind: VariableDeclarationKind,
        declarations: &'a [Js<'a>],
    },
    VariableDeclarator {
        id: Js<'a>,
        init: Option<Js<'a>>,
    },
    If {
        test: Js<'a>,
        consequent: Js<'a>,
        alternate: Option<Js<'a>>,
    },
    For(&'a ForStatement<'a>),
    ForInOf {
        kind: ForInOfKind,
        left: Js<'a>,
        right: Js<'a>,
        body: Js<'a>,
    },
    While {
        test: Js<'a>,
        body: Js<'a>,
    },
    DoWhile {
        body: Js<'a>,
        test: Js<'a>,
    },
    Return(Option<Js<'a>>),
    Throw(Js<'a>),
    /// The label is an `IdentifierName`.
    Break(Option<Js<'a>>),
    Continue(Option<Js<'a>>),
    Labeled {
        label: Js<'a>,
        body: Js<'a>,
        scope: Cell<Option<ScopeId>>,
    },
    Switch {
        discriminant: Js<'a>,
        cases: &'a [Js<'a>],
    },
    SwitchCase {
        test: Option<Js<'a>>,
        consequent: &'a [Js<'a>],
    },
    Try {
        block: Js<'a>,
        handler: Option<Js<'a>>,
        finalizer: Option<Js<'a>>,
    },
    CatchClause {
        parameter: Option<Js<'a>>,
        body: Js<'a>,
    },

    ImportDeclaration(&'a ModuleDeclaration<'a>),
    /// `export { … }`, with or without a source.
    ExportNamed(&'a ModuleDeclaration<'a>),
    /// `export * from`, with one specifier if it has `as`.
    ExportAll(&'a ModuleDeclaration<'a>),
    ExportDeclaration(Js<'a>),
    ExportDefault(Js<'a>),

    /// A quasi-quotation of generated code, and one node for each of its holes.
    Quote(&'a Quote<'a>, &'a [Js<'a>]),
    /// Generated statements or list items that are spliced into the parent instead of a single node.
    List(&'a [Js<'a>]),
    /// A generated expression whose value is set after the enclosing code has been built.
    Deferred(&'a Cell<Js<'a>>),
}

#[derive(Clone, Debug)]
pub struct Identifier<'a> {
    /// A `Cell`, because some generated variables get their numeric suffix after their references are built.
    pub name: Cell<&'a str>,
    /// `None` for a global and for a generated variable.
    pub binding: Cell<Option<BindingId>>,
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateLiteral<'a> {
    /// The length is `expressions.len() + 1`.
    pub quasis: &'a [TemplateElement<'a>],
    pub expressions: &'a [Js<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateElement<'a> {
    /// The span of the raw text, or `Span::NONE` if the element is generated.
    pub span: Span,
    pub cooked: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyKind {
    Init,
    Method,
    Get,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Constructor,
    Method,
    Get,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Declaration,
    Expression,
    Arrow,
}

#[derive(Clone, Debug)]
pub struct Function<'a> {
    pub kind: FunctionKind,
    pub is_async: bool,
    pub is_generator: bool,
    pub id: Option<Js<'a>>,
    pub parameters: &'a [Js<'a>],
    /// A `Block`, or the expression body of an arrow function.
    pub body: Js<'a>,
    /// The scope of the parameters.
    pub scope: Cell<Option<ScopeId>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    pub is_declaration: bool,
    pub id: Option<Js<'a>>,
    pub super_class: Option<Js<'a>>,
    pub members: &'a [Js<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableDeclarationKind {
    Var,
    Let,
    Const,
}

#[derive(Clone, Copy, Debug)]
pub struct ForStatement<'a> {
    pub init: Option<Js<'a>>,
    pub test: Option<Js<'a>>,
    pub update: Option<Js<'a>>,
    pub body: Js<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForInOfKind {
    In,
    Of,
    AwaitOf,
}

/// The specifiers, source and attributes of an `import` or `export` declaration.
#[derive(Clone, Copy, Debug)]
pub struct ModuleDeclaration<'a> {
    pub specifiers: &'a [ModuleSpecifier<'a>],
    /// A `String`.
    pub source: Option<Js<'a>>,
    /// The `Property` nodes after `with`.
    pub attributes: &'a [Js<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct ModuleSpecifier<'a> {
    pub span: Span,
    pub local: Js<'a>,
    pub external: ModuleExportName<'a>,
}

/// The imported name of an import specifier, or the exported name of an export specifier.
#[derive(Clone, Copy, Debug)]
pub enum ModuleExportName<'a> {
    Default,
    Namespace,
    /// An `IdentifierName` or a `String`.
    Named(Js<'a>),
}

impl<'a> JsNode<'a> {
    pub const fn new(span: Span, kind: JsNodeKind<'a>) -> Self {
        JsNode { span, leading_comments: None, is_verbatim: false, kind }
    }

    /// Returns `self` with the comments of `original`, which it replaces. `self` is copied only if it has no comments
    /// and `original` has some. An empty statement inherits none, because `original` may have moved.
    #[inline]
    pub fn inherit_comments(&'a self, arena: &'a Allocator, original: &JsNode) -> Js<'a> {
        match original.leading_comments {
            Some(first) if self.leading_comments.is_none() && !self.is_empty_statement() => {
                self.copy_with_comments(arena, first)
            }
            _ => self,
        }
    }

    #[cold]
    fn copy_with_comments(&self, arena: &'a Allocator, first: CommentId) -> Js<'a> {
        arena.alloc(JsNode { leading_comments: Some(first), ..self.clone() })
    }

    /// Returns a node of `kind` with the span and the comments of `self`.
    pub const fn with_kind(&self, kind: JsNodeKind<'a>) -> Self {
        JsNode { span: self.span, leading_comments: self.leading_comments, is_verbatim: false, kind }
    }
}

impl<'a> JsNodeKind<'a> {
    pub const fn identifier(name: &'a str, binding: Option<BindingId>) -> Self {
        JsNodeKind::Identifier(Identifier { name: Cell::new(name), binding: Cell::new(binding) })
    }

    pub const fn block(body: &'a [Js<'a>]) -> Self {
        JsNodeKind::Block { body, scope: Cell::new(None) }
    }
}
