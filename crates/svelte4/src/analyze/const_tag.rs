//! Declares the variables of `{@const}` tags, and sorts the tags by their dependencies.
//!
//! Upstream (Svelte 4): `compile/nodes/ConstTag.js`, `compile/nodes/shared/get_const_tags.js`.

use sv_base::svelte4::errors;
use sv_base::{Result, Span};
use sv_syntax::ast;
use sv_syntax::js::Js;

use super::expression::ExpressionInput;
use super::reactive::DataFlow;
use super::template::TemplateAnalyzer;
use crate::names::NameSet;
use crate::tree::{ConstTag, ExpressionOwner, Node, TemplateVariable, TemplateVariableKind};

struct ConstDeclarator<'a> {
    span: Span,
    pattern: Js<'a>,
    init: Js<'a>,
    assignees: NameSet,
    dependencies: NameSet,
}

impl<'a> TemplateAnalyzer<'a, '_> {
    /// Sets `owner.const_tags` from the `{@const}` tags in `ast_nodes`.
    pub fn visit_const_tags(&mut self, owner: &'a Node<'a>, ast_nodes: &[ast::Node<'a>]) -> Result {
        let declarators = self.collect_const_declarators(owner, ast_nodes)?;
        if declarators.is_empty() {
            return Ok(());
        }
        let flows: Vec<_> = declarators
            .iter()
            .map(|declarator| DataFlow { assignees: &declarator.assignees, dependencies: &declarator.dependencies })
            .collect();
        let order = self
            .component
            .sort_topologically(&flows, |index, cycle| errors::cyclical_const_tags(declarators[index].span, cycle))?;

        let mut const_tags = Vec::with_capacity(declarators.len());
        for index in order {
            let declarator = &declarators[index];
            let pattern = self.component.analyze_pattern(declarator.pattern, self.scope)?;
            let input = ExpressionInput { owner: ExpressionOwner::ConstTag, ..declarator.init.into() };
            let expression = self.component.build_expression(input, self.scope)?;
            self.check_redeclaration(declarator.span, owner, &declarator.assignees)?;
            for variable in pattern.iter_variables() {
                let declaration = TemplateVariable {
                    dependencies: expression.dependencies,
                    owner,
                    kind: TemplateVariableKind::ConstTag(pattern),
                };
                self.component.declare_template_variable(self.scope, variable.name, declaration);
            }
            const_tags.push(self.alloc_value(ConstTag { pattern, expression }));
        }
        owner.const_tags.set(self.component.b.collect_slice(const_tags));
        Ok(())
    }

    fn collect_const_declarators(
        &mut self,
        owner: &'a Node<'a>,
        ast_nodes: &[ast::Node<'a>],
    ) -> Result<Vec<ConstDeclarator<'a>>> {
        let mut declarators = Vec::new();
        for ast_node in ast_nodes {
            if let ast::Node::ConstTag(tag) = ast_node
                && let Some((pattern, Some(init))) =
                    tag.expression.node.iter_declarators().find(|(_, init)| init.is_some())
            {
                let names = &mut self.component.names;
                let assignees: NameSet =
                    pattern.extract_identifiers().iter().map(|id| names.intern_name(id.get_text())).collect();
                let mut dependencies = NameSet::default();
                init.for_each_identifier(&mut |identifier| {
                    dependencies.insert_name(names.intern_name(identifier.get_text()));
                });
                self.check_redeclaration(tag.span, owner, &assignees)?;
                declarators.push(ConstDeclarator { span: tag.span, pattern, init, assignees, dependencies });
            }
        }
        Ok(declarators)
    }

    /// Reports the first of `names` that `owner` already declares.
    fn check_redeclaration(&mut self, span: Span, owner: &'a Node<'a>, names: &NameSet) -> Result {
        for &name in names.iter() {
            if let Some(variable) = self.component.find_template_variable(self.scope, name)
                && std::ptr::eq(variable.owner, owner)
            {
                return self
                    .component
                    .report_error(errors::invalid_const_declaration(span, self.component.get_text(name)));
            }
        }
        Ok(())
    }
}
