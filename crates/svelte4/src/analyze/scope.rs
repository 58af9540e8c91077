//! Declares and resolves the variables of template scopes.
//!
//! Upstream (Svelte 4): `compile/nodes/shared/TemplateScope.js`, `compile/nodes/shared/is_contextual.js`.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use sv_emit::Builder;
use sv_syntax::js::Js;

use crate::Component;
use crate::names::{Name, NameSet};
use crate::tree::{Expression, TemplateScope, TemplateVariable, TemplateVariableKind};

pub struct TemplateScopes<'a> {
    /// Keyed by the id of the declaring scope and the name.
    variables: FxHashMap<(u32, Name), &'a TemplateVariable<'a>>,
    scope_count: u32,
    /// Indexed by `ExpressionId`. The content of an `<option>` is also its value, and both share hoisted functions.
    pub(super) lowered_expressions: &'a [Cell<Option<Js<'a>>>],
    /// The names of the `let:` directives on the components that enclose the current node.
    pub(super) component_lets: Vec<&'a str>,
}

impl<'a> TemplateScopes<'a> {
    pub fn new(b: Builder<'a>, expression_count: usize) -> Self {
        TemplateScopes {
            variables: FxHashMap::default(),
            scope_count: 0,
            lowered_expressions: b.collect_slice(std::iter::repeat_n(Cell::new(None), expression_count)),
            component_lets: Vec::new(),
        }
    }
}

impl<'a> Component<'a> {
    pub(super) fn create_scope(&mut self, parent: Option<&'a TemplateScope<'a>>) -> &'a TemplateScope<'a> {
        self.template_scopes.scope_count += 1;
        self.b.arena.alloc(TemplateScope { id: self.template_scopes.scope_count, parent })
    }

    pub(super) fn declare_template_variable(
        &mut self,
        scope: &TemplateScope,
        name: Name,
        variable: TemplateVariable<'a>,
    ) {
        let first_scope_id = self.names[name].first_scope_id.get_or_insert(scope.id);
        *first_scope_id = scope.id.min(*first_scope_id);
        self.template_scopes.variables.insert((scope.id, name), self.b.arena.alloc(variable));
    }

    /// Looks up `name` in `scope` and its ancestors.
    #[inline]
    pub(crate) fn find_template_variable(
        &self,
        scope: &TemplateScope<'a>,
        name: Name,
    ) -> Option<&'a TemplateVariable<'a>> {
        // A scope has a higher id than its ancestors.
        let first_scope_id = self.names[name].first_scope_id?;
        std::iter::successors(Some(scope), |scope| scope.parent)
            .take_while(|scope| scope.id >= first_scope_id)
            .find_map(|scope| self.template_scopes.variables.get(&(scope.id, name)).copied())
    }

    pub(crate) fn is_let(&self, scope: &TemplateScope<'a>, name: Name) -> bool {
        self.find_template_variable(scope, name)
            .is_some_and(|variable| matches!(variable.kind, TemplateVariableKind::Let))
    }

    fn is_dynamic_in_scope(&self, scope: &TemplateScope<'a>, name: Name) -> bool {
        self.is_dynamic(name) || self.is_let(scope, name)
    }

    /// The subset of `names` that can change after initialization.
    pub(crate) fn get_dynamic_names(&self, names: &[Name], scope: &TemplateScope<'a>) -> NameSet {
        names.iter().copied().filter(|&name| self.is_dynamic_in_scope(scope, name)).collect()
    }

    /// The dependencies of `expressions` that can change after initialization.
    pub(crate) fn get_dynamic_dependencies(
        &self,
        expressions: impl IntoIterator<Item = &'a Expression<'a>>,
    ) -> NameSet {
        let mut dependencies = NameSet::default();
        for expression in expressions {
            for &name in expression.dependencies {
                if self.is_dynamic_in_scope(expression.scope, name) {
                    dependencies.insert_name(name);
                }
            }
        }
        dependencies
    }

    /// Also considers the dependencies of the template variables that `expression` reads.
    pub(super) fn has_dynamic_dependencies(&self, expression: &'a Expression<'a>) -> bool {
        let scope = expression.scope;
        let template_variables =
            expression.contextual_dependencies.iter().filter_map(|&name| self.find_template_variable(scope, name));
        template_variables.flat_map(|variable| variable.dependencies).any(|&name| self.is_dynamic(name))
            || expression.dependencies.iter().any(|&name| self.is_dynamic_in_scope(scope, name))
    }
}
