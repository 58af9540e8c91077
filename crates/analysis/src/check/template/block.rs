//! Validates `{#if}`, `{#key}`, `{#each}` and `{#await}` blocks.
//!
//! Upstream: `phases/2-analyze/visitors/AwaitBlock.js`, `phases/2-analyze/visitors/EachBlock.js`,
//! `phases/2-analyze/visitors/IfBlock.js`, `phases/2-analyze/visitors/KeyBlock.js`,
//! `phases/2-analyze/visitors/shared/utils.js`.

use sv_base::js_value::{is_blank, is_whitespace};
use sv_base::{Feature, Result, Span, errors, warnings};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use crate::check::{Checker, ensure};
use crate::metadata::push_unique;
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn validate_block_not_empty(&mut self, block: Node<'a>) {
        for branch in block.iter_fragments() {
            if let [Node::Text(text)] = branch.nodes
                && is_blank(text.raw)
            {
                self.report_warning(warnings::block_empty(text.span));
            }
        }
    }

    /// Visits a `pattern` that a block declares. The references in its defaults are added to `block_expression`, so
    /// that the block waits for their blockers.
    pub(super) fn visit_block_pattern(&mut self, pattern: Js<'a>, block_expression: ExpressionId) -> Result {
        if pattern.is_identifier()
            || !self.analysis.runes
            || !self.analysis.features.contains(Feature::BLOCK_PATTERNS_CHECKED)
        {
            return self.visit_js(pattern);
        }
        let pattern_metadata = self.collect_separate_metadata(self.state, |checker| checker.visit_js(pattern))?;
        for id in pattern_metadata.references {
            push_unique(&mut self.analysis.expressions[block_expression.index()].references, id);
        }
        Ok(())
    }

    pub(super) fn visit_if_block(&mut self, block: &'a IfBlock<'a>) -> Result {
        let node = Node::IfBlock(block);
        self.validate_block_not_empty(node);
        self.validate_opening_tag_in_runes(node.get_span(), if block.is_else_if { ":" } else { "#" })?;
        self.visit_expression(block.test)?;
        node.iter_fragments().try_for_each(|branch| self.visit_branch(node, branch))
    }

    pub(super) fn visit_key_block(&mut self, block: &'a KeyBlock<'a>) -> Result {
        let node = Node::KeyBlock(block);
        self.validate_block_not_empty(node);
        self.validate_opening_tag_in_runes(node.get_span(), "#")?;
        self.visit_expression(block.expression)?;
        node.iter_fragments().try_for_each(|body| self.visit_branch(node, body))
    }

    pub(super) fn visit_each_block(&mut self, block: &'a EachBlock<'a>) -> Result {
        let node = Node::EachBlock(block);
        self.validate_opening_tag(block.span, "#")?;
        self.validate_block_not_empty(node);
        validate_each_context(block)?;
        self.visit_expression(block.expression)?;
        self.with_scope(self.analysis.get_fragment_metadata(block.body).scope, |checker| {
            if let Some(context) = block.context
                && checker.analysis.features.contains(Feature::BLOCK_PATTERNS_CHECKED)
            {
                checker.visit_block_pattern(context, block.expression.id)?;
            }
            checker.visit_branch(node, block.body)?;
            if let Some(key) = block.key {
                checker.visit_js(key)?;
            }
            Ok(())
        })?;
        if let Some(fallback) = block.fallback {
            self.visit_branch(node, fallback)?;
        }
        if !self.analysis.runes {
            self.record_legacy_each_dependencies(block);
        }
        Ok(())
    }

    /// Records the bindings that the collection of `block` depends on, and promotes them to state if an item is
    /// mutated.
    fn record_legacy_each_dependencies(&mut self, block: &EachBlock<'a>) {
        let Analysis { scopes, expressions, each_blocks, .. } = &mut *self.analysis;
        let dependencies = collect_transitive_dependencies(scopes, &expressions[block.expression.id.index()]);
        let is_mutated = |identifier: &Js<'a>| scopes.get_binding(identifier).is_some_and(|binding| binding.is_mutated);
        if block.context.is_some_and(|context| context.extract_identifiers().iter().any(is_mutated)) {
            for &id in &dependencies {
                let binding = &mut scopes[id];
                if binding.kind == BindingKind::Normal
                    && matches!(
                        binding.declaration_kind,
                        DeclarationKind::Const | DeclarationKind::Let | DeclarationKind::Var
                    )
                {
                    binding.kind = BindingKind::State;
                }
            }
        }
        each_blocks.entry(block.body.id).or_default().transitive_dependencies = dependencies;
    }

    pub(super) fn visit_await_block(&mut self, block: &'a AwaitBlock<'a>) -> Result {
        let node = Node::AwaitBlock(block);
        let branches = [block.then, block.catch].into_iter().flatten();
        for pattern in branches.clone().filter_map(|branch| branch.pattern) {
            ensure!(!pattern.has_await_expression(), errors::block_invalid_await(pattern.span));
        }
        if self.options.experimental_async {
            self.report_superseded_syntax(block.span, warnings::await_block_deprecated);
        }
        self.validate_block_not_empty(node);
        if self.analysis.runes {
            self.validate_opening_tag(block.span, "#")?;
            self.validate_await_clause(block.then, ":then")?;
            self.validate_await_clause(block.catch, ":catch")?;
        }
        self.visit_expression(block.expression)?;
        if let Some(pending) = block.pending {
            self.visit_branch(node, pending)?;
        }
        for branch in branches {
            if let Some(pattern) = branch.pattern
                && self.analysis.features.contains(Feature::BLOCK_PATTERNS_CHECKED)
            {
                self.visit_block_pattern(pattern, block.expression.id)?;
            }
            self.visit_branch(node, branch.body)?;
        }
        Ok(())
    }

    /// Rejects whitespace between `{` and `keyword`, as in `{ :then value}`. Like Svelte, it inspects only the ten
    /// characters before the pattern of `branch`.
    fn validate_await_clause(&self, branch: Option<AwaitBranch<'a>>, keyword: &str) -> Result {
        let Some(pattern) = branch.and_then(|branch| branch.pattern) else { return Ok(()) };
        let preceding_text = &self.analysis.source[..pattern.span.start as usize];
        let start = preceding_text.char_indices().nth_back(9).map_or(0, |(offset, _)| offset);
        if let Some(prefix) = preceding_text[start..].trim_end_matches(is_whitespace).strip_suffix(keyword)
            && prefix.ends_with(is_whitespace)
            && prefix.trim_end_matches(is_whitespace).ends_with('{')
        {
            return Err(errors::block_unexpected_character(Span::new(start as u32, pattern.span.start), ":"));
        }
        Ok(())
    }
}

fn validate_each_context(block: &EachBlock) -> Result {
    if let Some(context) = block.context {
        ensure!(!context.has_await_expression(), errors::block_invalid_await(context.span));
        let name = context.get_text();
        ensure!(!matches!(name, "$state" | "$derived"), errors::state_invalid_placement(block.span, name));
    } else if let Some(key) = block.key {
        ensure!(!block.is_keyed(), errors::each_key_without_as(key.span));
    }
    Ok(())
}

/// Returns the dependencies of `expression` and of the `$:` declarations among them, in depth-first order. Direct
/// dependencies on function declarations are omitted.
fn collect_transitive_dependencies(scopes: &Scopes, expression: &ExpressionMetadata) -> BindingSet {
    let direct_dependencies = expression.dependencies.iter().copied();
    let mut worklist: BindingSet =
        direct_dependencies.filter(|&id| scopes[id].declaration_kind != DeclarationKind::Function).rev().collect();
    let mut dependencies = BindingSet::new();
    while let Some(id) = worklist.pop() {
        if !dependencies.contains(&id) {
            dependencies.push(id);
            worklist.extend(scopes[id].legacy_dependencies.iter().rev().copied());
        }
    }
    dependencies
}
