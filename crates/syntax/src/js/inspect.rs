//! Syntactic queries on `JsNode`, which need no scope information.
//!
//! Upstream: `utils/ast.js`.
//!
//! Upstream (Svelte 4): `compile/utils/compare_node.js`, `compile/utils/flatten_reference.js`,
//! `compile/utils/get_object.js`.

use smallvec::SmallVec;

use super::tree::*;

pub type PatternTargets<'a> = SmallVec<Js<'a>, 4>;

impl<'a> JsNode<'a> {
    /// Whether `self` and `other` have the same address.
    pub fn is_same_node(&self, other: &JsNode<'a>) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn is_identifier(&self) -> bool {
        matches!(self.kind, JsNodeKind::Identifier(_))
    }

    /// Returns the name of an `Identifier`.
    pub fn get_identifier_name(&self) -> Option<&'a str> {
        if let JsNodeKind::Identifier(identifier) = &self.kind { Some(identifier.name.get()) } else { None }
    }

    /// Returns the name of any kind of identifier or the value of a `String`, otherwise `""`.
    pub fn get_text(&self) -> &'a str {
        match &self.kind {
            JsNodeKind::Identifier(identifier) => identifier.name.get(),
            JsNodeKind::IdentifierName(text) | JsNodeKind::PrivateIdentifier(text) | JsNodeKind::String(text) => text,
            _ => "",
        }
    }

    pub fn get_binding_id(&self) -> Option<BindingId> {
        if let JsNodeKind::Identifier(identifier) = &self.kind { identifier.binding.get() } else { None }
    }

    pub fn is_literal(&self) -> bool {
        use JsNodeKind::*;
        matches!(self.kind, Null | Boolean(_) | Number(_) | String(_) | BigInt(_) | RegExp(_))
    }

    pub fn is_member(&self) -> bool {
        matches!(self.kind, JsNodeKind::Member { .. })
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self.kind, JsNodeKind::Sequence(_))
    }

    pub fn is_empty_statement(&self) -> bool {
        matches!(self.kind, JsNodeKind::Empty)
    }

    pub fn is_private_identifier(&self) -> bool {
        matches!(self.kind, JsNodeKind::PrivateIdentifier(_))
    }

    pub fn is_destructuring(&self) -> bool {
        matches!(self.kind, JsNodeKind::ArrayPattern(_) | JsNodeKind::ObjectPattern(_))
    }

    pub fn as_function(&self) -> Option<&'a Function<'a>> {
        if let JsNodeKind::Function(function) = self.kind { Some(function) } else { None }
    }

    pub fn as_arrow_function(&self) -> Option<&'a Function<'a>> {
        self.as_function().filter(|function| function.kind == FunctionKind::Arrow)
    }

    /// Returns the body of a `Block` or `Program`, otherwise an empty slice.
    pub fn get_statements(&self) -> &'a [Js<'a>] {
        if let JsNodeKind::Block { body, .. } | JsNodeKind::Program(body) = self.kind { body } else { &[] }
    }

    /// Returns the arguments of a `Call`, otherwise an empty slice.
    pub fn get_arguments(&self) -> &'a [Js<'a>] {
        if let JsNodeKind::Call { arguments, .. } = self.kind { arguments } else { &[] }
    }

    pub fn get_callee(&self) -> Option<Js<'a>> {
        if let JsNodeKind::Call { callee, .. } = self.kind { Some(callee) } else { None }
    }

    /// Iterates over the `id` and `init` of each declarator of a `VariableDeclaration`.
    pub fn iter_declarators(&self) -> impl Iterator<Item = (Js<'a>, Option<Js<'a>>)> + use<'a> {
        let declarators =
            if let JsNodeKind::VariableDeclaration { declarations, .. } = self.kind { declarations } else { &[] };
        declarators.iter().filter_map(|declarator| declarator.as_declarator())
    }

    pub fn as_declarator(&self) -> Option<(Js<'a>, Option<Js<'a>>)> {
        if let JsNodeKind::VariableDeclarator { id, init } = self.kind { Some((id, init)) } else { None }
    }

    /// Returns the identifiers that a declaration or a declarator declares.
    pub fn extract_declared_identifiers(&self) -> PatternTargets<'a> {
        match self.kind {
            JsNodeKind::Function(&Function { id, kind: FunctionKind::Declaration, .. })
            | JsNodeKind::Class(&Class { id, is_declaration: true, .. }) => id.into_iter().collect(),
            JsNodeKind::VariableDeclarator { id, .. } => id.extract_identifiers(),
            _ => self.iter_declarators().flat_map(|(id, _)| id.extract_identifiers()).collect(),
        }
    }

    /// Returns the innermost object of a member chain: the `a` of `a.b[c]`.
    pub fn get_root_object(&'a self) -> Js<'a> {
        let mut node = self;
        while let JsNodeKind::Member { object, .. } = node.kind {
            node = object;
        }
        node
    }

    /// Returns the result of `get_root_object` if it is an `Identifier`.
    pub fn get_root_identifier(&'a self) -> Option<Js<'a>> {
        Some(self.get_root_object()).filter(|root| root.is_identifier())
    }

    pub fn unwrap_optional(&'a self) -> Js<'a> {
        if let JsNodeKind::Chain(inner) = self.kind { inner } else { self }
    }

    /// Whether this member or call expression, or one in its `object` or `callee`, has `?.`.
    pub fn is_in_optional_chain(&self) -> bool {
        match self.kind {
            JsNodeKind::Member { object: inner, optional, .. } | JsNodeKind::Call { callee: inner, optional, .. } => {
                optional || inner.is_in_optional_chain()
            }
            _ => false,
        }
    }

    /// Calls `visit` on each identifier and member expression that this pattern assigns to.
    pub fn for_each_target(&'a self, visit: &mut impl FnMut(Js<'a>)) {
        match self.kind {
            JsNodeKind::Identifier(_) | JsNodeKind::Member { .. } => visit(self),
            JsNodeKind::ArrayPattern(elements) | JsNodeKind::ObjectPattern(elements) => {
                for element in elements {
                    element.for_each_target(visit);
                }
            }
            JsNodeKind::Property { value: inner, .. }
            | JsNodeKind::Rest(inner)
            | JsNodeKind::AssignmentPattern { left: inner, .. } => {
                inner.for_each_target(visit);
            }
            _ => {}
        }
    }

    pub fn unwrap_pattern(&'a self) -> PatternTargets<'a> {
        let mut targets = PatternTargets::new();
        self.for_each_target(&mut |target| targets.push(target));
        targets
    }

    #[inline(always)]
    pub fn extract_identifiers(&'a self) -> PatternTargets<'a> {
        if self.is_identifier() {
            return PatternTargets::from([self]);
        }
        let mut targets = PatternTargets::new();
        self.for_each_target(&mut |target| {
            if target.is_identifier() {
                targets.push(target)
            }
        });
        targets
    }

    /// Calls `visit` on each `Identifier` in the subtree.
    pub fn for_each_identifier(&'a self, visit: &mut impl FnMut(Js<'a>)) {
        if self.is_identifier() { visit(self) } else { self.for_each_child(|child| child.for_each_identifier(visit)) }
    }

    /// Whether the subtree contains `await` or `for await` outside nested functions.
    pub fn has_await_expression(&self) -> bool {
        match self.kind {
            JsNodeKind::Await(_) | JsNodeKind::ForInOf { kind: ForInOfKind::AwaitOf, .. } => true,
            JsNodeKind::Function(_) => false,
            _ => self.has_child_matching(|child| child.has_await_expression()),
        }
    }

    /// Whether eager evaluation of the expression is equivalent to lazy evaluation.
    pub fn is_simple_expression(&self) -> bool {
        match self.kind {
            JsNodeKind::Identifier(_) | JsNodeKind::Function(_) => true,
            JsNodeKind::Conditional { .. } | JsNodeKind::Binary { .. } | JsNodeKind::Logical { .. } => {
                !self.has_child_matching(|child| !child.is_simple_expression())
            }
            _ => self.is_literal(),
        }
    }

    /// Whether the syntax of the expression guarantees a primitive value.
    pub fn is_primitive(&self) -> bool {
        match self.kind {
            JsNodeKind::RegExp(_) => false,
            JsNodeKind::Unary { .. }
            | JsNodeKind::Binary { .. }
            | JsNodeKind::TemplateLiteral(_)
            | JsNodeKind::Update { .. } => true,
            JsNodeKind::Await(inner) | JsNodeKind::Sequence(&[.., inner]) => inner.is_primitive(),
            JsNodeKind::Conditional { consequent: first, alternate: second, .. }
            | JsNodeKind::Logical { left: first, right: second, .. } => first.is_primitive() && second.is_primitive(),
            _ => self.is_literal(),
        }
    }

    /// Returns `String(value)` of a literal, or the name of an `IdentifierName`.
    pub fn to_literal_string(&self) -> Option<std::borrow::Cow<'a, str>> {
        Some(match self.kind {
            JsNodeKind::IdentifierName(text)
            | JsNodeKind::String(text)
            | JsNodeKind::BigInt(text)
            | JsNodeKind::RegExp(text) => text.into(),
            JsNodeKind::Number(number) => sv_base::js_value::format_number(number).into(),
            JsNodeKind::Boolean(true) => "true".into(),
            JsNodeKind::Boolean(false) => "false".into(),
            JsNodeKind::Null => "null".into(),
            _ => return None,
        })
    }
}

impl<'a> ModuleSpecifier<'a> {
    /// Returns the imported or exported name.
    pub fn get_external_name(&self) -> &'a str {
        match self.external {
            ModuleExportName::Default => "default",
            ModuleExportName::Namespace => "*",
            ModuleExportName::Named(name) => name.get_text(),
        }
    }
}
