//! The check pass: one walk over the scripts and the template that validates them and records the metadata that
//! lowering reads.
//!
//! Upstream: `phases/2-analyze/index.js`.

mod script;
mod template;

use oxc_allocator::ArenaVec;
use sv_base::{Diagnostic, Feature, Result, Span, errors};
use sv_syntax::ast::*;
use sv_syntax::js::{Comment, Js, ScopeId};

use crate::binder::BinderOutput;
use crate::*;

/// The part of the file that is being visited.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AstType {
    /// A `.svelte.js` file.
    ModuleFile,
    ModuleScript,
    Instance,
    Template,
}

/// The inputs of the checks that run after the whole component has been visited.
#[derive(Default)]
pub(crate) struct DeferredChecks<'a> {
    /// The first `on:` directive on a DOM element.
    pub event_directive_node: Option<&'a Attribute<'a>>,
    pub uses_event_attributes: bool,
    pub uses_render_tags: bool,
    /// The first assignment to the item of an `{#each}` block.
    pub each_item_assignment: Option<Span>,
    /// The identifiers that the heads of `for...in` and `for...of` loops assign.
    loop_targets: Vec<Js<'a>>,
}

impl<'a> DeferredChecks<'a> {
    /// Rejects a loop head that assigns a reactive variable. The check is deferred because a function that contains
    /// the loop can precede the declaration that determines the variable's kind.
    pub fn validate_loop_assignments(&self, scopes: &Scopes<'a>) -> Result {
        for &target in &self.loop_targets {
            if let Some(binding) = scopes.get_binding(target) {
                ensure!(
                    matches!(binding.kind, BindingKind::Normal | BindingKind::Static | BindingKind::RestProp),
                    errors::for_loop_invalid_assignment(target.span, binding.name)
                );
            }
        }
        Ok(())
    }
}

/// The state that a node passes down to its descendants.
#[derive(Clone, Copy)]
struct VisitorState {
    scope: ScopeId,
    /// The number of enclosing constructs that defer evaluation, such as functions and `$derived` calls.
    function_depth: u32,
    /// The expression whose metadata is being collected.
    expression: Option<ExpressionId>,
    /// The `function_depth` of the enclosing declaration tag.
    declaration_tag_depth: Option<u32>,
    class: Option<ClassId>,
}

pub(crate) struct Checker<'a, 'b> {
    analysis: &'b mut Analysis<'a>,
    binder_output: &'b BinderOutput<'a>,
    comments: &'b [Comment],
    options: &'b AnalysisOptions<'a>,
    deferred_checks: DeferredChecks<'a>,
    ast_type: AstType,
    state: VisitorState,
    /// The JavaScript ancestors of the current node, outermost first.
    path: ArenaVec<'a, Js<'a>>,
    /// Whether the current node is in an `{expression}` tag that is a child of a fragment, not an attribute value.
    in_content_tag: bool,
    has_props_rune: bool,
    /// The bindings that the enclosing `$:` statement assigns. `None` outside such a statement.
    reactive_assignments: Option<BindingSet>,
    private_names: script::PrivateNames<'a>,
    /// The current fragment and its template ancestors.
    ancestor_path: &'a AncestorPath<'a>,
    fragment: template::FragmentState<'a>,
    binding_groups: template::BindingGroups<'a>,
}

impl<'a, 'b> Checker<'a, 'b> {
    pub fn new(
        analysis: &'b mut Analysis<'a>,
        binder_output: &'b BinderOutput<'a>,
        comments: &'b [Comment],
        options: &'b AnalysisOptions<'a>,
    ) -> Self {
        let empty_fragment = Fragment { id: FragmentId::new(0), nodes: &[] };
        let ancestor_path = analysis.arena.alloc(AncestorPath { fragment: empty_fragment, parent: None });
        let path = ArenaVec::with_capacity_in(32, &analysis.arena);
        Checker {
            analysis,
            binder_output,
            comments,
            options,
            deferred_checks: DeferredChecks::default(),
            ast_type: AstType::ModuleFile,
            state: VisitorState {
                scope: Scopes::MODULE,
                function_depth: 0,
                expression: None,
                declaration_tag_depth: None,
                class: None,
            },
            path,
            in_content_tag: false,
            has_props_rune: false,
            reactive_assignments: None,
            private_names: Default::default(),
            ancestor_path,
            fragment: Default::default(),
            binding_groups: Default::default(),
        }
    }

    pub fn check_module(mut self, program: Js<'a>) -> Result {
        self.reset_state(AstType::ModuleFile);
        self.visit_js(program)?;
        self.deferred_checks.validate_loop_assignments(&self.analysis.scopes)
    }

    pub fn check_component(mut self, root: &'a Root<'a>) -> Result<DeferredChecks<'a>> {
        if let Some(script) = root.module {
            self.visit_script(script, AstType::ModuleScript)?;
        }
        if let Some(script) = root.instance {
            self.visit_script(script, AstType::Instance)?;
        }
        self.reset_state(AstType::Template);
        self.visit_root_fragment(root.fragment)?;
        Ok(self.deferred_checks)
    }

    fn visit_script(&mut self, script: Script<'a>, ast_type: AstType) -> Result {
        for comment in script.leading_comments {
            self.analysis.apply_html_comment_ignores(comment, script.span);
        }
        if !self.analysis.features.contains(Feature::SCRIPT_EXCLUDES_PRECEDING_COMMENTS) {
            self.analysis.apply_ignores_before_script(self.comments, script.program);
        }
        self.reset_state(ast_type);
        self.visit_js(script.program)
    }

    /// Sets the state for the top level of `ast_type`.
    fn reset_state(&mut self, ast_type: AstType) {
        self.ast_type = ast_type;
        self.has_props_rune = false;
        (self.state.scope, self.state.function_depth) = match ast_type {
            AstType::ModuleFile | AstType::ModuleScript => (Scopes::MODULE, 0),
            AstType::Instance => (Scopes::INSTANCE, 1),
            AstType::Template => (Scopes::INSTANCE, 2),
        };
    }

    #[inline]
    fn with_state(&mut self, state: VisitorState, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        let outer_state = std::mem::replace(&mut self.state, state);
        visit(self)?;
        self.state = outer_state;
        Ok(())
    }

    #[inline]
    fn with_scope(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        self.with_state(VisitorState { scope, ..self.state }, visit)
    }

    fn get_nested_function_state(&self) -> VisitorState {
        VisitorState { function_depth: self.state.function_depth + 1, ..self.state }
    }

    fn get_scope_function_depth(&self) -> u32 {
        self.analysis.scopes[self.state.scope].function_depth
    }

    #[inline]
    fn get_expression_metadata(&mut self) -> Option<&mut ExpressionMetadata> {
        self.state.expression.map(|id| &mut self.analysis.expressions[id.index()])
    }

    /// Runs `visit` in `state` and returns the metadata that it collects, leaving the enclosing expression's unchanged.
    fn collect_separate_metadata(
        &mut self,
        state: VisitorState,
        visit: impl FnOnce(&mut Self) -> Result,
    ) -> Result<ExpressionMetadata> {
        let expression = Some(ExpressionId::new(self.analysis.expressions.len()));
        self.analysis.expressions.push(ExpressionMetadata::default());
        self.with_state(VisitorState { expression, ..state }, visit)?;
        Ok(self.analysis.expressions.pop().unwrap_or_default())
    }

    /// Marks the current fragment as dynamic. `visit_fragment` propagates the flag to the ancestors.
    fn mark_subtree_dynamic(&mut self) {
        self.fragment.is_dynamic = true;
    }

    fn report_warning(&mut self, warning: Diagnostic) {
        self.analysis.warnings.push(warning);
    }

    /// Reports a warning of `Feature::SUPERSEDED_SYNTAX_DEPRECATED` at `span`.
    fn report_superseded_syntax(&mut self, span: Span, create_warning: impl FnOnce(Span) -> Diagnostic) {
        if self.analysis.features.contains(Feature::SUPERSEDED_SYNTAX_DEPRECATED) {
            self.report_warning(create_warning(span));
        }
    }
}

/// Returns `Err($error)` from the calling function if `$condition` is false.
macro_rules! ensure {
    ($condition:expr, $error:expr $(,)?) => {
        if !$condition {
            return Err($error);
        }
    };
}

use ensure;
