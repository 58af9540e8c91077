//! Analyzes `{#if}`, `{#each}`, `{#await}` and `{#key}` blocks.
//!
//! Upstream (Svelte 4): `compile/nodes/IfBlock.js`, `compile/nodes/ElseBlock.js`, `compile/nodes/EachBlock.js`,
//! `compile/nodes/AwaitBlock.js`, `compile/nodes/PendingBlock.js`, `compile/nodes/ThenBlock.js`,
//! `compile/nodes/CatchBlock.js`, `compile/nodes/KeyBlock.js`, `compile/nodes/shared/AbstractBlock.js`.

use std::cell::Cell;

use sv_base::js_value::is_blank;
use sv_base::svelte4::{errors, warnings};
use sv_base::{Result, Span};
use sv_syntax::ast::{self, Fragment};

use super::template::TemplateAnalyzer;
use crate::tree::{
    AwaitBlock, AwaitBranch, EachBlock, IfBlock, Node, NodeKind, Pattern, TemplateVariable, TemplateVariableKind,
};

impl<'a> TemplateAnalyzer<'a, '_> {
    pub fn visit_if_block(&mut self, node: &'a Node<'a>, ast_block: &ast::IfBlock<'a>) -> Result {
        let block = self.with_child_scope(|analyzer| -> Result<_> {
            let test = analyzer.visit_expression(ast_block.test)?;
            let block = analyzer.alloc_value(IfBlock { test, alternate: Cell::new(None) });
            node.kind.set(NodeKind::IfBlock(block));
            analyzer.visit_block_body(node, ast_block.consequent.nodes, node)?;
            Ok(block)
        })?;
        if let Some(alternate) = ast_block.alternate {
            block.alternate.set(Some(self.visit_else_block(node, alternate)?));
        }
        self.check_empty_block(node);
        Ok(())
    }

    /// `fragment` is `None` for a branch that the source omits.
    fn create_branch(&self, block: &'a Node<'a>, fragment: Option<Fragment<'a>>) -> &'a Node<'a> {
        let span = fragment.map_or(Span::NONE, |fragment| self.component.root.branch_spans[fragment.id.index()]);
        let branch = self.create_node(span, Some(block));
        branch.kind.set(NodeKind::Branch);
        branch
    }

    fn visit_else_block(&mut self, block: &'a Node<'a>, fragment: Fragment<'a>) -> Result<&'a Node<'a>> {
        let branch = self.create_branch(block, Some(fragment));
        self.with_child_scope(|analyzer| analyzer.visit_block_body(branch, fragment.nodes, branch))?;
        self.check_empty_block(branch);
        Ok(branch)
    }

    fn check_empty_block(&mut self, node: &Node) {
        let is_whitespace_only = |text: &str| text.bytes().all(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
        let is_empty = match node.children.get() {
            [] => true,
            [child] => child.as_text().is_some_and(is_whitespace_only),
            _ => false,
        };
        if is_empty && !node.span.is_none() {
            self.component.report_warning(warnings::empty_block(node.span));
        }
    }

    pub fn visit_each_block(&mut self, node: &'a Node<'a>, ast_block: &ast::EachBlock<'a>) -> Result {
        let Some(context) = ast_block.context else { unreachable!("the Svelte 4 parser requires `as` in `{{#each}}`") };
        let expression = self.visit_expression(ast_block.expression)?;
        let scope = self.component.create_scope(Some(self.scope));
        let context = self.component.analyze_pattern(context, self.scope)?;
        let block = self.alloc_value(EachBlock {
            expression,
            context,
            index: ast_block.index,
            is_keyed: ast_block.key.is_some(),
            key: Cell::new(None),
            scope,
            else_block: Cell::new(None),
            has_animation: Cell::new(false),
            has_binding: Cell::new(false),
            has_index_binding: Cell::new(false),
        });
        node.kind.set(NodeKind::EachBlock(block));

        let create_variable =
            |dependencies| TemplateVariable { dependencies, owner: node, kind: TemplateVariableKind::EachBlock(block) };
        for variable in context.iter_variables() {
            self.component.declare_template_variable(scope, variable.name, create_variable(expression.dependencies));
        }
        if let Some(index) = ast_block.index {
            let name = self.component.names.intern_name(index.get_text());
            // The index of an item changes only in a keyed block.
            let dependencies = if block.is_keyed { expression.dependencies } else { &[] };
            self.component.declare_template_variable(scope, name, create_variable(dependencies));
        }
        if let Some(key) = ast_block.key {
            block.key.set(Some(self.component.build_expression(key, scope)?));
        }
        self.with_scope(scope, |analyzer| {
            analyzer.visit_block_body(node, ast_block.body.nodes, node)?;
            if block.has_animation.get() {
                analyzer.isolate_animated_element(node)?;
            }
            analyzer.check_empty_block(node);
            if let Some(fragment) = ast_block.fallback {
                block.else_block.set(Some(analyzer.visit_else_block(node, fragment)?));
            }
            Ok(())
        })
    }

    /// Removes the comments and blank text from `each_block`, and requires that only the animated element remains.
    fn isolate_animated_element(&mut self, each_block: &'a Node<'a>) -> Result {
        let is_content =
            |child: &&Node| !matches!(child.kind.get(), NodeKind::Comment(_)) && !child.as_text().is_some_and(is_blank);
        let children = self.component.b.collect_slice(each_block.children.get().iter().copied().filter(is_content));
        each_block.children.set(children);
        if children.len() > 1
            && let Some(animation) = children.iter().find_map(|child| child.as_element()?.directives.animation)
        {
            let requirement = "an element that is the only child of its `{#each}` block";
            self.component.report_error(errors::invalid_animation(animation.span, requirement))?;
        }
        Ok(())
    }

    pub fn visit_await_block(&mut self, node: &'a Node<'a>, ast_block: &ast::AwaitBlock<'a>) -> Result {
        let expression = self.visit_expression(ast_block.expression)?;
        let then = self.create_await_branch(node, ast_block.then)?;
        let catch = self.create_await_branch(node, ast_block.catch)?;
        let pending = self.create_branch(node, ast_block.pending);
        let branches = [AwaitBranch { node: pending, pattern: None, scope: self.scope }, then, catch];
        node.kind.set(NodeKind::AwaitBlock(self.alloc_value(AwaitBlock { expression, branches })));

        let pending_nodes = ast_block.pending.map_or(&[][..], |fragment| fragment.nodes);
        pending.children.set(self.visit_children(pending_nodes.iter().copied(), Some(node))?);
        self.check_empty_block(pending);
        for (AwaitBranch { node: branch, pattern, scope }, ast_branch) in
            [(then, ast_block.then), (catch, ast_block.catch)]
        {
            for variable in pattern.into_iter().flat_map(Pattern::iter_variables) {
                let declaration = TemplateVariable {
                    dependencies: expression.dependencies,
                    owner: branch,
                    kind: TemplateVariableKind::AwaitBlock,
                };
                self.component.declare_template_variable(scope, variable.name, declaration);
            }
            let ast_nodes = ast_branch.map_or(&[][..], |ast_branch| ast_branch.body.nodes);
            self.with_scope(scope, |analyzer| analyzer.visit_block_body(branch, ast_nodes, node))?;
            self.check_empty_block(branch);
        }
        Ok(())
    }

    /// Creates the `{:then}` or `{:catch}` branch of `block`, without its children.
    fn create_await_branch(
        &mut self,
        block: &'a Node<'a>,
        ast_branch: Option<ast::AwaitBranch<'a>>,
    ) -> Result<AwaitBranch<'a>> {
        let pattern = match ast_branch.and_then(|ast_branch| ast_branch.pattern) {
            Some(pattern) => Some(self.component.analyze_pattern(pattern, self.scope)?),
            None => None,
        };
        let node = self.create_branch(block, ast_branch.map(|ast_branch| ast_branch.body));
        let scope = self.component.create_scope(Some(self.scope));
        Ok(AwaitBranch { node, pattern, scope })
    }

    pub fn visit_key_block(&mut self, node: &'a Node<'a>, ast_block: &ast::KeyBlock<'a>) -> Result {
        node.kind.set(NodeKind::KeyBlock(self.visit_expression(ast_block.expression)?));
        node.children.set(self.visit_children(ast_block.fragment.nodes.iter().copied(), Some(node))?);
        self.check_empty_block(node);
        Ok(())
    }

    /// Splits `ast_nodes` into the `const_tags` and the `children` of `node`. The children get `parent` as parent.
    pub fn visit_block_body(
        &mut self,
        node: &'a Node<'a>,
        ast_nodes: &[ast::Node<'a>],
        parent: &'a Node<'a>,
    ) -> Result {
        self.visit_const_tags(node, ast_nodes)?;
        let ast_children = ast_nodes.iter().copied().filter(|ast_node| !matches!(ast_node, ast::Node::ConstTag(_)));
        node.children.set(self.visit_children(ast_children, Some(parent))?);
        Ok(())
    }
}
