//! Lowers template expressions: a variable becomes a read of `ctx`, and a function is hoisted to the scope in which it
//! can access and invalidate the variables that it captures.
//!
//! Upstream (Svelte 4): `compile/nodes/shared/Expression.js`, `compile/render_dom/Renderer.js`.

use sv_emit::Builder;
use sv_quote::js;
use sv_syntax::js::{Function, FunctionKind, Js, JsNodeKind, PropertyKind};

use super::Renderer;
use crate::VariableFlags;
use crate::chunks::build_attribute_value;
use crate::invalidate::{ExecutionPhase, get_assigned_variables, get_assignment_target};
use crate::names::{Name, NameSet, sanitize_name};
use crate::runtime::replace_root_object;
use crate::tree::{
    self, Attribute, ContextEntry, Expression, ExpressionOwner, Pattern, TemplateScope, TemplateVariableKind,
};

/// A lowered expression whose updates can be skipped by comparison with the previous value.
#[derive(Clone, Copy)]
pub struct CachedValue<'a> {
    pub expression: Js<'a>,
    /// The variable that holds the previous value. `None` if there is no comparison.
    pub cache: Option<Js<'a>>,
}

impl<'a> CachedValue<'a> {
    /// Builds the first evaluation of `expression`, which initializes `cache`.
    pub fn build_initial_value(self, b: Builder<'a>) -> Js<'a> {
        match self.cache {
            Some(cache) => b.assign(cache, self.expression),
            None => self.expression,
        }
    }

    /// Extends `condition` with a test that refreshes `cache` and is true if its value differs.
    pub fn with_change_check(self, b: Builder<'a>, condition: Js<'a>) -> Js<'a> {
        match self.cache {
            Some(cache) => js!(b, "%condition && %cache !== (%cache = %{self.expression})"),
            None => condition,
        }
    }

    /// Returns the value for code that runs after the test of `with_change_check`.
    pub fn get_updated_value(self) -> Js<'a> {
        self.cache.unwrap_or(self.expression)
    }
}

/// The free variables of a function in the template.
#[derive(Default)]
struct Captures {
    /// Whether the function references a variable that the template does not declare, or a meta property.
    has_script_references: bool,
    /// The variables that the template declares.
    contextual_dependencies: NameSet,
}

impl<'a> Renderer<'a, '_> {
    pub fn lower_expression(&mut self, expression: &'a Expression<'a>) -> Js<'a> {
        self.lower_expression_in_context(expression, self.ctx)
    }

    /// Lowers `expression` to read from the array `ctx`. The result is cached, so its functions are hoisted once.
    pub fn lower_expression_in_context(&mut self, expression: &'a Expression<'a>, ctx: Js<'a>) -> Js<'a> {
        if let Some(lowered) = expression.lowered.get() {
            return lowered;
        }
        let lowered = self.lower_node(expression.node, expression, ctx);
        expression.lowered.set(Some(lowered));
        lowered
    }

    pub fn lower_attribute_value(&mut self, attribute: &Attribute<'a>) -> Js<'a> {
        build_attribute_value(self.b, attribute.value.get(), &mut |expression| self.lower_expression(expression))
    }

    /// Builds a read of `name` from the current block's `ctx`.
    pub fn build_reference(&mut self, name: Name) -> Js<'a> {
        self.build_reference_in_context(self.ctx, name, None)
    }

    /// Marks `name` as referenced by the template and calls `build_context_access`.
    fn build_reference_in_context(&mut self, ctx: Js<'a>, name: Name, identifier: Option<Js<'a>>) -> Js<'a> {
        self.component.add_flags(name, VariableFlags::REFERENCED);
        self.build_context_access(ctx, name, identifier)
    }

    /// Builds `ctx[index]`, or an identifier if `name` is not a context member. The result has the span and the
    /// comments of `identifier`, the source node that it replaces.
    pub fn build_context_access(&mut self, ctx: Js<'a>, name: Name, identifier: Option<Js<'a>>) -> Js<'a> {
        if !self.component.is_context_member(name) {
            return identifier.unwrap_or_else(|| self.build_identifier(name));
        }
        let index = self.component.get_context_index(name);
        let access = JsNodeKind::Member { object: ctx, property: index, computed: true, optional: false };
        match identifier {
            Some(identifier) => self.b.replace_node(identifier, access),
            None => self.b.node(access),
        }
    }

    /// Lowers a `path` such as `a.b.c` by reading `a` from the context, if it is a member.
    pub fn lower_member_path(&mut self, path: Js<'a>) -> Js<'a> {
        let root = path.get_root_object();
        let name = self.component.names.intern_name(root.get_text());
        let reference = self.build_reference_in_context(self.ctx, name, Some(root));
        replace_root_object(self.b, path, reference)
    }

    /// Whether `name` resolves in `scope` to an instance variable or to a variable that the template declares.
    pub fn is_contextual(&self, name: Name, scope: &TemplateScope<'a>) -> bool {
        self.component.get_flags(name) & (VariableFlags::KNOWN | VariableFlags::HOISTABLE) == VariableFlags::KNOWN
            || self.component.find_template_variable(scope, name).is_some()
    }

    /// Adds `name`, a generated function of the instance, to the context and returns a reference to it.
    pub fn add_function_to_context(&mut self, name: Name) -> Js<'a> {
        self.component.add_instance_member(name);
        self.build_reference(name)
    }

    /// Lowers `node`, a descendant of `expression` that is outside any function.
    fn lower_node(&mut self, node: Js<'a>, expression: &'a Expression<'a>, ctx: Js<'a>) -> Js<'a> {
        let b = self.b;
        match node.kind {
            JsNodeKind::Identifier(_) => {
                let name = self.component.names.intern_name(node.get_text());
                if self.is_contextual(name, expression.scope) {
                    self.build_reference_in_context(ctx, name, Some(node))
                } else {
                    node
                }
            }
            JsNodeKind::IdentifierName(_) | JsNodeKind::String(_) | JsNodeKind::MethodDefinition { .. } => node,
            JsNodeKind::Function(_) => self.hoist_function(node, expression, ctx),
            JsNodeKind::Property { key, value, computed, .. } if value.as_function().is_some() => {
                let key = self.lower_node(key, expression, ctx);
                let value = self.lower_node(value, expression, ctx);
                b.replace_node(node, JsNodeKind::Property { kind: PropertyKind::Init, key, value, computed })
            }
            _ => node.map_children(b.arena, |child| self.lower_node(child, expression, ctx)),
        }
    }

    /// Adds invalidation to the assignments in `node`, a function or its descendant, and records its free variables in
    /// `captures`.
    fn instrument_function(&mut self, node: Js<'a>, scope: &TemplateScope<'a>, captures: &mut Captures) -> Js<'a> {
        match node.kind {
            JsNodeKind::Identifier(_) if node.get_binding_id().is_none() => {
                let name = self.component.names.intern_name(node.get_text());
                if self.component.find_template_variable(scope, name).is_some() {
                    captures.contextual_dependencies.insert_name(name);
                } else {
                    captures.has_script_references = true;
                    self.component.add_reference(name);
                }
            }
            JsNodeKind::MetaProperty(_) => captures.has_script_references = true,
            _ => {}
        }
        let node = node.map_children(self.b.arena, |child| self.instrument_function(child, scope, captures));
        match get_assignment_target(node) {
            Some(assignee) => self.instrument_assignment(node, assignee, scope, captures),
            None => node,
        }
    }

    /// Invalidates the variables that `assignment` changes. An `assignee` whose root is an `{#each}` item is rewritten
    /// to assign through `list[index]`.
    fn instrument_assignment(
        &mut self,
        mut assignment: Js<'a>,
        assignee: Js<'a>,
        scope: &TemplateScope<'a>,
        captures: &mut Captures,
    ) -> Js<'a> {
        let b = self.b;
        let mut invalidated_names = NameSet::default();
        for variable in get_assigned_variables(assignee) {
            if variable.get_binding_id().is_some() {
                continue;
            }
            let name = self.component.names.intern_name(variable.get_text());
            match self.component.find_template_variable(scope, name) {
                Some(declaration) => invalidated_names.insert_names(declaration.dependencies),
                None => _ = invalidated_names.insert_name(name),
            }
            if variable.is_same_node(assignee.get_root_object())
                && let Some(item) = self.find_each_item(name)
            {
                captures.contextual_dependencies.insert_names(&[item.context.list_name, item.context.index_name]);
                assignment = assignment.map_children(b.arena, |child| {
                    if child.is_same_node(assignee) { replace_root_object(b, assignee, item.access) } else { child }
                });
            }
        }
        self.component.invalidate_assignment(assignment, &invalidated_names, ExecutionPhase::Update)
    }

    /// Hoists the function `node` to the instance, or to the module if it captures nothing, and returns the expression
    /// that replaces it. A function in a `{@const}` tag that captures no template variable stays inline.
    fn hoist_function(&mut self, node: Js<'a>, expression: &'a Expression<'a>, ctx: Js<'a>) -> Js<'a> {
        let b = self.b;
        let mut captures = Captures::default();
        let function = self.instrument_function(node, expression.scope, &mut captures);
        let name = self.component.names.generate_unique_name(match expression.owner {
            ExpressionOwner::EventHandler(event) => sanitize_name(b, b.concat_strs([event, "_handler"])),
            ExpressionOwner::Action(action) => sanitize_name(b, b.concat_strs([action, "_function"])),
            _ => "func",
        });
        let function_name = self.component.get_text(name);
        if !captures.contextual_dependencies.is_empty() {
            self.hoist_contextual_function(function, name, &captures.contextual_dependencies, expression, ctx)
        } else if let ExpressionOwner::ConstTag = expression.owner {
            self.replace_free_variables(function, &mut |renderer, name, identifier| {
                renderer.build_reference_in_context(ctx, name, Some(identifier))
            })
        } else if captures.has_script_references {
            self.component.scripts.partly_hoisted.push(b.const_(function_name, function));
            self.add_function_to_context(name)
        } else {
            self.component.scripts.fully_hoisted.push(b.const_(function_name, function));
            self.component
                .add_variable(name, VariableFlags::INTERNAL | VariableFlags::HOISTABLE | VariableFlags::REFERENCED);
            b.id(function_name)
        }
    }

    /// Replaces each identifier in `node` that has no local binding with the result of `replace`.
    pub fn replace_free_variables(
        &mut self,
        node: Js<'a>,
        replace: &mut dyn FnMut(&mut Self, Name, Js<'a>) -> Js<'a>,
    ) -> Js<'a> {
        if let Some(variable) = node.get_identifier_name()
            && node.get_binding_id().is_none()
        {
            let name = self.component.names.intern_name(variable);
            return replace(self, name, node);
        }
        node.map_children(self.b.arena, |child| self.replace_free_variables(child, replace))
    }

    /// Hoists the function `node` to the instance as `name`, with `contextual_dependencies` as its leading parameters.
    /// Returns a forwarding function, or a reference to one, that reads those arguments from the context.
    fn hoist_contextual_function(
        &mut self,
        node: Js<'a>,
        name: Name,
        contextual_dependencies: &[Name],
        expression: &'a Expression<'a>,
        ctx: Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let Some(function) = node.as_function() else { return node };
        let function_name = self.component.get_text(name);
        let leading_parameters = contextual_dependencies.iter().map(|&dependency| self.build_identifier(dependency));
        let parameters = b.collect_slice(leading_parameters.chain(function.parameters.iter().copied()));
        let hoisted =
            b.replace_node(node, JsNodeKind::Function(b.arena.alloc(Function { parameters, ..function.clone() })));
        self.component.scripts.partly_hoisted.push(b.const_(function_name, hoisted));

        let owner_pattern = self.find_slot_function_owner(contextual_dependencies, expression);
        let callee_ctx = if owner_pattern.is_some() { b.id("child_ctx") } else { self.ctx };
        let argument_ctx = if owner_pattern.is_some() { callee_ctx } else { ctx };
        let mut arguments: Vec<_> = contextual_dependencies
            .iter()
            .map(|&dependency| self.build_reference_in_context(argument_ctx, dependency, None))
            .collect();
        let mut rest_parameter = None;
        if !function.parameters.is_empty() {
            rest_parameter = Some(b.rest("args"));
            arguments.push(b.spread("args"));
        }
        self.component.add_instance_member(name);
        let callee = self.build_reference_in_context(callee_ctx, name, None);
        let body = b.block(&[b.return_statement(b.call(callee, &arguments))]);
        let build_forwarder =
            |kind| b.function_with_kind(kind, false, Some(b.id(function_name)), rest_parameter.as_slice(), body);

        if let Some(pattern) = owner_pattern {
            let member = self.component.names.generate_unique_name(b.concat_strs([function_name, "_func"]));
            self.component.add_contextual_member(member);
            let part = ContextEntry::Function(member, build_forwarder(FunctionKind::Expression));
            pattern.entries.set(b.collect_slice(pattern.entries.get().iter().copied().chain([part])));
            self.build_reference(member)
        } else if let ExpressionOwner::ConstTag | ExpressionOwner::SlotProp = expression.owner {
            build_forwarder(FunctionKind::Expression)
        } else {
            let block = self.get_current_block();
            block.maintains_context = true;
            block.init.push(build_forwarder(FunctionKind::Declaration));
            b.id(function_name)
        }
    }

    /// Returns the pattern with whose variables a function in a `<slot>` prop is added to the context. The props are
    /// computed outside any block, so a function that captures an `{#each}` item is created with that item.
    fn find_slot_function_owner(
        &self,
        contextual_dependencies: &[Name],
        expression: &Expression<'a>,
    ) -> Option<&'a Pattern<'a>> {
        if !matches!(expression.owner, ExpressionOwner::SlotProp) {
            return None;
        }
        let mut declarations = contextual_dependencies
            .iter()
            .filter_map(|&name| self.component.find_template_variable(expression.scope, name));
        let innermost = declarations
            .clone()
            .filter(|declaration| {
                matches!(declaration.kind, TemplateVariableKind::EachBlock(_) | TemplateVariableKind::Let)
            })
            .max_by_key(|declaration| declaration.owner.iter_ancestors().count())?;
        if let tree::NodeKind::SlotTemplate(_) = innermost.owner.kind.get() {
            return None;
        }
        match declarations.next()?.kind {
            TemplateVariableKind::EachBlock(each_block) => Some(each_block.context),
            TemplateVariableKind::ConstTag(pattern) => Some(pattern),
            _ => None,
        }
    }
}

/// Whether an update compares the value of `attribute` with the previous value. For a plain instance variable, its bit
/// of `dirty` is sufficient.
pub fn should_cache_value(attribute: &Attribute) -> bool {
    match attribute.as_expression() {
        Some(expression) => !expression.node.is_identifier() || !expression.contextual_dependencies.is_empty(),
        None => !attribute.is_static(),
    }
}
