//! Assigns the variables of destructuring patterns, `{@const}` tags and `let:` directives to a block's context.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/shared/add_const_tags.js`, `compile/nodes/shared/Context.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::Renderer;
use crate::tree::{AccessStep, ConstTag, ContextEntry, DestructuredVariable, LetDirective, Pattern, TemplateScope};

impl<'a> Renderer<'a, '_> {
    pub fn add_pattern_to_context(&mut self, pattern: &Pattern<'a>) {
        for variable in pattern.iter_variables() {
            self.component.add_contextual_member(variable.name);
        }
    }

    pub fn add_const_tags_to_context(&mut self, const_tags: &[&ConstTag<'a>]) {
        for const_tag in const_tags {
            self.add_pattern_to_context(const_tag.pattern);
        }
    }

    pub fn add_lets_to_context(&mut self, lets: &[LetDirective<'a>]) {
        for variable in lets.iter().flat_map(|directive| directive.pattern.extract_identifiers()) {
            let name = self.component.names.intern_name(variable.get_text());
            self.component.add_contextual_member(name);
        }
    }

    /// Builds the expression that extracts `variable` from `source`, the value that its pattern destructures.
    pub fn build_destructured_access(&self, source: Js<'a>, variable: &DestructuredVariable<'a>) -> Js<'a> {
        let b = self.b;
        variable.path.iter().fold(source, |object, &step| match step {
            AccessStep::Member(key) => b.member(object, key),
            AccessStep::ArrayRest(start) => js!(b, "%object.slice(%start)"),
            AccessStep::ObjectRest(keys) => js!(b, "@object_without_properties(%object, [%keys])"),
        })
    }

    /// Builds the statements that destructure `source` with `pattern` and assign each variable to the array `ctx`.
    /// Computed keys are resolved in `scope`.
    pub fn build_destructuring(
        &mut self,
        pattern: &Pattern<'a>,
        source: Js<'a>,
        ctx: Js<'a>,
        scope: &'a TemplateScope<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let parts = pattern.entries.get();
        let mut assignments = Vec::with_capacity(parts.len());
        for &part in parts {
            match part {
                ContextEntry::Function(name, function) => {
                    let index = self.component.get_context_index(name);
                    assignments.push(statements!(b, "%ctx[%index] = %function;"));
                }
                ContextEntry::Variable(variable) => {
                    let mut value = self.build_destructured_access(source, variable);
                    if let Some(default) = variable.default_value {
                        let default = self.replace_free_variables(default, &mut |renderer, name, identifier| {
                            renderer.build_context_access(ctx, name, Some(identifier))
                        });
                        value = js!(b, "%value !== undefined ? %value : %default");
                    }
                    let index = self.component.get_context_index(variable.name);
                    assignments.push(statements!(b, "%ctx[%index] = %value;"));
                }
                ContextEntry::ComputedProperty(name, key) => match self.component.build_expression(key, scope) {
                    Ok(key) => assignments.push(b.const_(name, self.lower_expression_in_context(key, ctx))),
                    Err(error) => _ = self.error.get_or_insert(error),
                },
            }
        }
        b.node_list(&assignments)
    }

    /// Builds the statements that evaluate `const_tags` and assign their variables to the array `ctx`.
    pub fn build_const_tags(&mut self, const_tags: &[&ConstTag<'a>], ctx: Js<'a>) -> Vec<Js<'a>> {
        let b = self.b;
        let mut declarations = Vec::with_capacity(const_tags.len());
        for (index, const_tag) in const_tags.iter().enumerate() {
            let mut name = b.format_numbered_name("constants_", index);
            if self.component.code_scopes.scopes().is_name_used(name) {
                name = b.concat_strs([name, "$1"]);
            }
            let temporary = b.id(name);
            let expression = const_tag.expression;
            let value = self.lower_expression_in_context(expression, ctx);
            let assignments = self.build_destructuring(const_tag.pattern, temporary, ctx, expression.scope);
            declarations.push(statements!(b, "const %temporary = %value; %*assignments"));
        }
        declarations
    }

    /// Adds the module-level function `name`, which returns a copy of its `ctx` with the values of `const_tags`.
    pub fn add_context_getter(&mut self, name: &'a str, const_tags: &[&ConstTag<'a>]) {
        let b = self.b;
        let body = self.build_const_tags(const_tags, b.id("child_ctx"));
        self.add_module_statement(statements!(
            b,
            "function %name(##ctx) { const child_ctx = #ctx.slice(); %*body return child_ctx; }"
        ));
    }

    /// Adds the module-level function `name` with `body`. The current block calls it with its `ctx` on creation and at
    /// the start of each update.
    pub fn add_context_initializer(&mut self, name: &'a str, body: Js<'a>) {
        let b = self.b;
        self.add_module_statement(statements!(b, "function %name(##ctx) { %*body }"));
        self.get_current_block().context_initializer = Some(statements!(b, "%name(#ctx);"));
    }
}
