//! Resolves names as tsc does, which merges the blocks of an enum or a namespace. oxc binds each block separately.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingIdentifier, Declaration, Expression, IdentifierReference, Program, TSEnumMember, TSNamespaceDeclarationBody,
};
use oxc_ast_visit::Visit;
use oxc_ecmascript::BoundNames;
use oxc_semantic::{Scoping, SymbolId};
use oxc_span::Span;
use rustc_hash::FxHashMap;

/// Identifies a declared value. Merged declarations share the first of their symbols.
pub type EntityId = SymbolId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Enum,
    Namespace,
}

/// One declaration of an enum or a namespace.
#[derive(Clone, Copy)]
pub struct Block {
    pub kind: BlockKind,
    pub symbol_id: SymbolId,
    /// The range after the name.
    body_span: Span,
    parent_index: Option<usize>,
}

/// An enum member, or an export of a namespace.
#[derive(Clone, Copy)]
pub struct Member {
    pub entity_id: EntityId,
    /// The first block that declares it.
    pub block: Block,
}

pub struct Declarations<'s> {
    pub scoping: &'s Scoping,
    /// In source order.
    blocks: Vec<Block>,
    members: FxHashMap<(EntityId, String), Member>,
    /// The entity of each symbol that is a member.
    member_entities: FxHashMap<SymbolId, EntityId>,
    /// The innermost block during collection.
    current_index: Option<usize>,
}

impl<'s> Declarations<'s> {
    pub fn collect_declarations(program: &Program, scoping: &'s Scoping) -> Self {
        let mut declarations = Declarations {
            scoping,
            blocks: Vec::new(),
            members: FxHashMap::default(),
            member_entities: FxHashMap::default(),
            current_index: None,
        };
        declarations.visit_program(program);
        declarations
    }

    pub fn get_entity(&self, symbol_id: SymbolId) -> EntityId {
        self.member_entities.get(&symbol_id).copied().unwrap_or(symbol_id)
    }

    pub fn is_member(&self, symbol_id: SymbolId) -> bool {
        self.member_entities.contains_key(&symbol_id)
    }

    /// Returns the symbol that oxc resolves `identifier` to.
    pub fn get_lexical_symbol(&self, identifier: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(identifier.reference_id()).symbol_id()
    }

    /// Returns the member that `identifier` references, if only another block of an enclosing enum or namespace
    /// declares it. The second value is the enclosing block.
    pub fn find_merged_member(&self, identifier: &IdentifierReference) -> Option<(Member, Block)> {
        let declaration_span = self.get_lexical_symbol(identifier).map(|symbol_id| self.scoping.symbol_span(symbol_id));
        let mut index =
            self.blocks.partition_point(|block| block.body_span.start <= identifier.span.start).checked_sub(1);
        while let Some(block) = index.map(|index| self.blocks[index]) {
            index = block.parent_index;
            if !block.body_span.contains_inclusive(identifier.span) {
                continue;
            }
            if declaration_span.is_some_and(|span| block.body_span.contains_inclusive(span)) {
                return None;
            }
            if let Some(member) = self.get_member(self.get_entity(block.symbol_id), &identifier.name)
                && member.block.kind == block.kind
            {
                return Some((member, block));
            }
        }
        None
    }

    /// Resolves an identifier or a chain of constant property accesses.
    pub fn resolve_entity(&self, expression: &Expression) -> Option<EntityId> {
        if let Expression::Identifier(identifier) = expression {
            return match self.find_merged_member(identifier) {
                Some((member, _)) => Some(member.entity_id),
                None => Some(self.get_entity(self.get_lexical_symbol(identifier)?)),
            };
        }
        let access = match expression {
            Expression::ChainExpression(chain) => chain.expression.as_member_expression()?,
            _ => expression.as_member_expression()?,
        };
        let name = access.static_property_name()?;
        Some(self.get_member(self.resolve_entity(access.object())?, name.as_str()?)?.entity_id)
    }

    pub fn get_enum_member_entity(&self, enum_symbol_id: SymbolId, member: &TSEnumMember) -> Option<EntityId> {
        Some(self.get_member(self.get_entity(enum_symbol_id), member.id.static_name().as_str()?)?.entity_id)
    }

    fn get_member(&self, container_id: EntityId, name: &str) -> Option<Member> {
        self.members.get(&(container_id, name.to_owned())).copied()
    }

    /// Declares `symbol_id` as a member of the current block.
    fn declare_member(&mut self, symbol_id: SymbolId) {
        let Some(block) = self.current_index.map(|index| self.blocks[index]) else { return };
        let key = (self.get_entity(block.symbol_id), self.scoping.symbol_name(symbol_id).to_owned());
        let member = self.members.entry(key).or_insert(Member { entity_id: symbol_id, block });
        self.member_entities.insert(symbol_id, member.entity_id);
    }

    fn enter_block(&mut self, kind: BlockKind, name: &BindingIdentifier, span: Span) {
        let body_span = Span::new(name.span.end, span.end);
        self.blocks.push(Block { kind, symbol_id: name.symbol_id(), body_span, parent_index: self.current_index });
        self.current_index = Some(self.blocks.len() - 1);
    }
}

impl<'a> Visit<'a> for Declarations<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::ExportDeclaration(export) => {
                let mut declare_value = |name: &BindingIdentifier| {
                    if self.scoping.symbol_flags(name.symbol_id()).is_value() {
                        self.declare_member(name.symbol_id());
                    }
                };
                match &export.declaration {
                    Declaration::VariableDeclaration(variables) => variables.bound_names(&mut declare_value),
                    Declaration::TSImportEqualsDeclaration(alias) => self.declare_member(alias.id.symbol_id()),
                    declaration => {
                        if let Some(name) = declaration.id() {
                            declare_value(name);
                        }
                    }
                }
            }
            AstKind::TSNamespaceDeclaration(namespace) => {
                self.enter_block(BlockKind::Namespace, &namespace.id, namespace.span);
                // `namespace A.B {}` exports `B` from `A`.
                if let TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) = &namespace.body {
                    self.declare_member(inner.id.symbol_id());
                }
            }
            AstKind::TSEnumDeclaration(declaration) => {
                self.enter_block(BlockKind::Enum, &declaration.id, declaration.span);
                for symbol_id in self.scoping.iter_bindings_in(declaration.body.scope_id()) {
                    self.declare_member(symbol_id);
                }
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if matches!(node, AstKind::TSNamespaceDeclaration(_) | AstKind::TSEnumDeclaration(_)) {
            self.current_index = self.current_index.and_then(|index| self.blocks[index].parent_index);
        }
    }
}
