//! The generic traversals of `JsNode`. They visit children in source order, except where the field order of ESTree
//! differs, because generated names and warnings depend on that order.

use oxc_allocator::Allocator;

use super::tree::*;

impl<'a> JsNode<'a> {
    /// Calls `visit` on each child until it returns an error. Import and export specifiers are not children.
    ///
    /// Always inlined, so that the caller's `match` on the kind merges with this one.
    #[inline(always)]
    pub fn try_for_each_child<E>(&self, mut visit: impl FnMut(Js<'a>) -> Result<(), E>) -> Result<(), E> {
        macro_rules! visit_all {
            ($($children:expr),*) => {{ $(for child in $children { visit(child)?; })* }};
        }
        match self.kind {
            JsNodeKind::Identifier(_)
            | JsNodeKind::IdentifierName(_)
            | JsNodeKind::PrivateIdentifier(_)
            | JsNodeKind::This
            | JsNodeKind::Super
            | JsNodeKind::MetaProperty(_)
            | JsNodeKind::Null
            | JsNodeKind::Boolean(_)
            | JsNodeKind::Number(_)
            | JsNodeKind::String(_)
            | JsNodeKind::BigInt(_)
            | JsNodeKind::RegExp(_)
            | JsNodeKind::Elision
            | JsNodeKind::Empty
            | JsNodeKind::Debugger
            | JsNodeKind::Deferred(_)
            | JsNodeKind::Break(_)
            | JsNodeKind::Continue(_)
            | JsNodeKind::ImportDeclaration(_)
            | JsNodeKind::ExportNamed(_)
            | JsNodeKind::ExportAll(_) => {}
            JsNodeKind::Spread(child)
            | JsNodeKind::StaticBlock(child)
            | JsNodeKind::Unary { argument: child, .. }
            | JsNodeKind::Update { argument: child, .. }
            | JsNodeKind::Chain(child)
            | JsNodeKind::Await(child)
            | JsNodeKind::Rest(child)
            | JsNodeKind::ExpressionStatement(child)
            | JsNodeKind::Throw(child)
            | JsNodeKind::Labeled { body: child, .. }
            | JsNodeKind::ExportDeclaration(child)
            | JsNodeKind::ExportDefault(child) => visit(child)?,
            JsNodeKind::TaggedTemplate { tag: first, quasi: second }
            | JsNodeKind::Property { key: first, value: second, .. }
            | JsNodeKind::MethodDefinition { key: first, value: second, .. }
            | JsNodeKind::Binary { left: first, right: second, .. }
            | JsNodeKind::Logical { left: first, right: second, .. }
            | JsNodeKind::Assignment { left: first, right: second, .. }
            | JsNodeKind::Member { object: first, property: second, .. }
            | JsNodeKind::AssignmentPattern { left: first, right: second }
            | JsNodeKind::While { test: first, body: second }
            | JsNodeKind::DoWhile { body: first, test: second } => {
                visit(first)?;
                visit(second)?;
            }
            JsNodeKind::Array(list)
            | JsNodeKind::Object(list)
            | JsNodeKind::Sequence(list)
            | JsNodeKind::ImportExpression(list)
            | JsNodeKind::ArrayPattern(list)
            | JsNodeKind::ObjectPattern(list)
            | JsNodeKind::Program(list)
            | JsNodeKind::Quote(_, list)
            | JsNodeKind::List(list)
            | JsNodeKind::Block { body: list, .. }
            | JsNodeKind::VariableDeclaration { declarations: list, .. }
            | JsNodeKind::TemplateLiteral(&TemplateLiteral { expressions: list, .. }) => visit_all!(list),
            JsNodeKind::Call { callee: first, arguments: list, .. }
            | JsNodeKind::New { callee: first, arguments: list }
            | JsNodeKind::Switch { discriminant: first, cases: list } => visit_all!([first], list),
            JsNodeKind::PropertyDefinition { key: first, value: second, .. }
            | JsNodeKind::VariableDeclarator { id: first, init: second } => {
                visit_all!([first], second.as_slice());
            }
            JsNodeKind::Yield { argument, .. } | JsNodeKind::Return(argument) => visit_all!(argument.as_slice()),
            JsNodeKind::Conditional { test: first, consequent: second, alternate: third }
            | JsNodeKind::ForInOf { left: first, right: second, body: third, .. } => visit_all!([first, second, third]),
            JsNodeKind::Function(function) => visit_all!(function.id.as_slice(), function.parameters, [function.body]),
            JsNodeKind::Class(class) => visit_all!(class.id.as_slice(), class.super_class.as_slice(), class.members),
            JsNodeKind::If { test, consequent, alternate } => visit_all!([test, consequent], alternate.as_slice()),
            JsNodeKind::For(statement) => visit_all!(
                [statement.init, statement.test, statement.update, Some(statement.body)].into_iter().flatten()
            ),
            JsNodeKind::SwitchCase { test, consequent } => visit_all!(consequent, test.as_slice()),
            JsNodeKind::Try { block, handler, finalizer } => {
                visit_all!([Some(block), handler, finalizer].into_iter().flatten())
            }
            JsNodeKind::CatchClause { parameter, body } => visit_all!(parameter.as_slice(), [body]),
        }
        Ok(())
    }

    #[inline]
    pub fn for_each_child(&self, mut visit: impl FnMut(Js<'a>)) {
        let Ok(()) = self.try_for_each_child(|child| {
            visit(child);
            Ok::<_, std::convert::Infallible>(())
        });
    }

    #[inline]
    pub fn has_child_matching(&self, mut predicate: impl FnMut(Js<'a>) -> bool) -> bool {
        self.try_for_each_child(|child| if predicate(child) { Err(()) } else { Ok(()) }).is_err()
    }

    /// Replaces each child with the result of `transform`. Returns `self` if no child changes.
    ///
    /// Each arm rebuilds its variant, because cloning `kind` first would branch on it twice, which took 0.4% of the
    /// time to compile four libraries. Fields are evaluated in the order of their initializers.
    #[inline]
    pub fn map_children(&'a self, arena: &'a Allocator, transform: impl FnMut(Js<'a>) -> Js<'a>) -> Js<'a> {
        use JsNodeKind as Kind;
        let mut mapper = ChildMapper { arena, transform, has_changed: false };
        let kind = match self.kind {
            Kind::Identifier(_)
            | Kind::IdentifierName(_)
            | Kind::PrivateIdentifier(_)
            | Kind::This
            | Kind::Super
            | Kind::MetaProperty(_)
            | Kind::Null
            | Kind::Boolean(_)
            | Kind::Number(_)
            | Kind::String(_)
            | Kind::BigInt(_)
            | Kind::RegExp(_)
            | Kind::Elision
            | Kind::Empty
            | Kind::Debugger
            | Kind::Deferred(_)
            | Kind::Break(_)
            | Kind::Continue(_)
            | Kind::ImportDeclaration(_)
            | Kind::ExportNamed(_)
            | Kind::ExportAll(_) => return self,
            Kind::Spread(argument) => Kind::Spread(mapper.map_node(argument)),
            Kind::StaticBlock(body) => Kind::StaticBlock(mapper.map_node(body)),
            Kind::Chain(expression) => Kind::Chain(mapper.map_node(expression)),
            Kind::Await(argument) => Kind::Await(mapper.map_node(argument)),
            Kind::Rest(argument) => Kind::Rest(mapper.map_node(argument)),
            Kind::ExpressionStatement(expression) => Kind::ExpressionStatement(mapper.map_node(expression)),
            Kind::Throw(argument) => Kind::Throw(mapper.map_node(argument)),
            Kind::ExportDeclaration(declaration) => Kind::ExportDeclaration(mapper.map_node(declaration)),
            Kind::ExportDefault(declaration) => Kind::ExportDefault(mapper.map_node(declaration)),
            Kind::Return(argument) => Kind::Return(mapper.map_optional(argument)),
            Kind::Array(elements) => Kind::Array(mapper.map_list(elements)),
            Kind::Object(properties) => Kind::Object(mapper.map_list(properties)),
            Kind::Sequence(expressions) => Kind::Sequence(mapper.map_list(expressions)),
            Kind::ImportExpression(arguments) => Kind::ImportExpression(mapper.map_list(arguments)),
            Kind::ArrayPattern(elements) => Kind::ArrayPattern(mapper.map_list(elements)),
            Kind::ObjectPattern(properties) => Kind::ObjectPattern(mapper.map_list(properties)),
            Kind::Program(body) => Kind::Program(mapper.map_list(body)),
            Kind::List(items) => Kind::List(mapper.map_list(items)),
            Kind::Quote(quote, holes) => Kind::Quote(quote, mapper.map_list(holes)),
            Kind::Unary { operator, argument } => Kind::Unary { operator, argument: mapper.map_node(argument) },
            Kind::Update { operator, prefix, argument } => {
                Kind::Update { operator, prefix, argument: mapper.map_node(argument) }
            }
            Kind::Labeled { label, body, ref scope } => {
                Kind::Labeled { label, body: mapper.map_node(body), scope: scope.clone() }
            }
            Kind::Block { body, ref scope } => Kind::Block { body: mapper.map_list(body), scope: scope.clone() },
            Kind::TaggedTemplate { tag, quasi } => {
                Kind::TaggedTemplate { tag: mapper.map_node(tag), quasi: mapper.map_node(quasi) }
            }
            Kind::Property { kind, key, value, computed } => {
                Kind::Property { kind, key: mapper.map_node(key), value: mapper.map_node(value), computed }
            }
            Kind::MethodDefinition { kind, key, value, computed, is_static } => Kind::MethodDefinition {
                kind,
                key: mapper.map_node(key),
                value: mapper.map_node(value),
                computed,
                is_static,
            },
            Kind::PropertyDefinition { key, value, computed, is_static } => Kind::PropertyDefinition {
                key: mapper.map_node(key),
                value: mapper.map_optional(value),
                computed,
                is_static,
            },
            Kind::Binary { operator, left, right } => {
                Kind::Binary { operator, left: mapper.map_node(left), right: mapper.map_node(right) }
            }
            Kind::Logical { operator, left, right } => {
                Kind::Logical { operator, left: mapper.map_node(left), right: mapper.map_node(right) }
            }
            Kind::Assignment { operator, left, right } => {
                Kind::Assignment { operator, left: mapper.map_node(left), right: mapper.map_node(right) }
            }
            Kind::Member { object, property, computed, optional } => Kind::Member {
                object: mapper.map_node(object),
                property: mapper.map_node(property),
                computed,
                optional,
            },
            Kind::AssignmentPattern { left, right } => {
                Kind::AssignmentPattern { left: mapper.map_node(left), right: mapper.map_node(right) }
            }
            Kind::While { test, body } => Kind::While { test: mapper.map_node(test), body: mapper.map_node(body) },
            Kind::DoWhile { body, test } => Kind::DoWhile { body: mapper.map_node(body), test: mapper.map_node(test) },
            Kind::VariableDeclaration { kind, declarations } => {
                Kind::VariableDeclaration { kind, declarations: mapper.map_list(declarations) }
            }
            Kind::VariableDeclarator { id, init } => {
                Kind::VariableDeclarator { id: mapper.map_node(id), init: mapper.map_optional(init) }
            }
            Kind::Call { callee, arguments, optional } => {
                Kind::Call { callee: mapper.map_node(callee), arguments: mapper.map_list(arguments), optional }
            }
            Kind::New { callee, arguments } => {
                Kind::New { callee: mapper.map_node(callee), arguments: mapper.map_list(arguments) }
            }
            Kind::Switch { discriminant, cases } => {
                Kind::Switch { discriminant: mapper.map_node(discriminant), cases: mapper.map_list(cases) }
            }
            Kind::SwitchCase { consequent, test } => {
                Kind::SwitchCase { consequent: mapper.map_list(consequent), test: mapper.map_optional(test) }
            }
            Kind::Yield { argument, delegate } => Kind::Yield { argument: mapper.map_optional(argument), delegate },
            Kind::Conditional { test, consequent, alternate } => Kind::Conditional {
                test: mapper.map_node(test),
                consequent: mapper.map_node(consequent),
                alternate: mapper.map_node(alternate),
            },
            Kind::ForInOf { kind, left, right, body } => Kind::ForInOf {
                kind,
                left: mapper.map_node(left),
                right: mapper.map_node(right),
                body: mapper.map_node(body),
            },
            Kind::If { test, consequent, alternate } => Kind::If {
                test: mapper.map_node(test),
                consequent: mapper.map_node(consequent),
                alternate: mapper.map_optional(alternate),
            },
            Kind::Try { block, handler, finalizer } => Kind::Try {
                block: mapper.map_node(block),
                handler: mapper.map_optional(handler),
                finalizer: mapper.map_optional(finalizer),
            },
            Kind::CatchClause { parameter, body } => {
                Kind::CatchClause { parameter: mapper.map_optional(parameter), body: mapper.map_node(body) }
            }
            Kind::TemplateLiteral(template) => {
                let copy = TemplateLiteral { expressions: mapper.map_list(template.expressions), ..*template };
                Kind::TemplateLiteral(mapper.alloc_if_changed(template, copy))
            }
            Kind::Function(function) => {
                let parameters = mapper.map_list(function.parameters);
                let body = mapper.map_node(function.body);
                Kind::Function(mapper.alloc_if_changed(function, Function { parameters, body, ..function.clone() }))
            }
            Kind::Class(class) => {
                let super_class = mapper.map_optional(class.super_class);
                let members = mapper.map_list(class.members);
                Kind::Class(mapper.alloc_if_changed(class, Class { super_class, members, ..*class }))
            }
            Kind::For(statement) => {
                let copy = ForStatement {
                    init: mapper.map_optional(statement.init),
                    test: mapper.map_optional(statement.test),
                    update: mapper.map_optional(statement.update),
                    body: mapper.map_node(statement.body),
                };
                Kind::For(mapper.alloc_if_changed(statement, copy))
            }
        };
        if mapper.has_changed { arena.alloc(self.with_kind(kind)) } else { self }
    }
}

/// Applies `transform` to the children of one node, and records whether any result differs from its input.
struct ChildMapper<'a, F> {
    arena: &'a Allocator,
    transform: F,
    has_changed: bool,
}

impl<'a, F: FnMut(Js<'a>) -> Js<'a>> ChildMapper<'a, F> {
    #[inline]
    fn map_node(&mut self, child: Js<'a>) -> Js<'a> {
        let result = (self.transform)(child);
        self.has_changed |= !result.is_same_node(child);
        result
    }

    #[inline]
    fn map_optional(&mut self, child: Option<Js<'a>>) -> Option<Js<'a>> {
        Some(self.map_node(child?))
    }

    /// Copies `children` only if one of them changes.
    fn map_list(&mut self, children: &'a [Js<'a>]) -> &'a [Js<'a>] {
        let mut copy: Option<&'a mut [Js<'a>]> = None;
        for (index, &child) in children.iter().enumerate() {
            let result = (self.transform)(child);
            if !result.is_same_node(child) {
                copy.get_or_insert_with(|| self.arena.alloc_slice_copy(children))[index] = result;
            }
        }
        let Some(copy) = copy else { return children };
        self.has_changed = true;
        copy
    }

    #[inline]
    fn alloc_if_changed<T>(&self, original: &'a T, copy: T) -> &'a T {
        if self.has_changed { self.arena.alloc(copy) } else { original }
    }
}
