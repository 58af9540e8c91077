//! The output of the analysis, which the back ends read.
//!
//! Upstream: `phases/nodes.js`, `phases/2-analyze/index.js`.

use std::borrow::Cow;
use std::cell::RefCell;

use oxc_allocator::{Allocator, ArenaVec};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use sv_base::{Feature, Features, Span, Warnings};
use sv_syntax::ast::*;
use sv_syntax::js::{BindingId, Js, ScopeId};

use crate::css::CssMetadata;
use crate::evaluate::EvaluationCache;
use crate::{Binding, BindingKind, Blocker, ClassTable, NameGenerator, Scopes, TemplateStructure};

/// The options that the analysis depends on, with `<svelte:options>` applied.
#[derive(Clone, Copy, Default)]
pub struct AnalysisOptions<'a> {
    pub features: Features,
    /// The preferred name of the component function.
    pub name: &'a str,
    pub filename: Option<&'a str>,
    pub runes: Option<bool>,
    pub dev: bool,
    pub experimental_async: bool,
    pub namespace: Namespace,
    /// The `customElement` compiler option, regardless of `<svelte:options>`.
    pub custom_element_option: bool,
    pub is_custom_element: bool,
    /// Whether `<svelte:options>` lists the props of the custom element.
    pub has_custom_element_props: bool,
    pub is_server: bool,
    pub has_custom_renderer: bool,
}

/// A small set of bindings in insertion order.
pub type BindingSet = SmallVec<BindingId, 4>;

pub(crate) fn push_unique<T: PartialEq, const N: usize>(set: &mut SmallVec<T, N>, item: T) {
    if !set.contains(&item) {
        set.push(item);
    }
}

#[derive(Clone, Default)]
pub struct ExpressionMetadata {
    /// Whether the value of the expression can change.
    pub has_state: bool,
    pub has_call: bool,
    pub has_await: bool,
    /// Whether an `await` of the expression is in `Analysis::saved_awaits` because more of the expression follows it.
    pub(crate) has_saved_await: bool,
    pub has_member_expression: bool,
    pub has_assignment: bool,
    /// The bindings that evaluating the expression reads.
    pub dependencies: BindingSet,
    /// `dependencies` plus the bindings that nested functions capture. Captures are recorded only in legacy and async
    /// mode.
    pub references: BindingSet,
}

impl ExpressionMetadata {
    pub(crate) fn add_dependency(&mut self, id: BindingId) {
        push_unique(&mut self.dependencies, id);
        push_unique(&mut self.references, id);
    }

    pub(crate) fn merge_metadata(&mut self, other: &ExpressionMetadata) {
        self.has_state |= other.has_state;
        self.has_call |= other.has_call;
        self.has_await |= other.has_await;
        self.has_saved_await |= other.has_saved_await;
        self.has_member_expression |= other.has_member_expression;
        self.has_assignment |= other.has_assignment;
        for &id in &other.references {
            push_unique(&mut self.references, id);
        }
        for &id in &other.dependencies {
            push_unique(&mut self.dependencies, id);
        }
    }
}

pub type Blockers<'a> = SmallVec<Blocker<'a>, 1>;

#[derive(Clone, Copy)]
pub struct FragmentMetadata {
    /// For a component's children, the scope of its default slot.
    pub scope: ScopeId,
    /// Whether any descendant needs code at run time.
    pub is_dynamic: bool,
    /// For the body of a snippet, whether it is independent of the instance and can be hoisted to module scope.
    pub can_hoist: bool,
}

#[derive(Default)]
pub struct EachBlockMetadata<'a> {
    /// The generated name of the index, used if the block declares none.
    pub index_name: &'a str,
    pub contains_group_binding: bool,
    /// In legacy mode, the bindings to invalidate when an item is updated.
    pub transitive_dependencies: BindingSet,
}

/// The binding group of a `bind:group` directive.
pub struct GroupBinding<'a> {
    pub group_name: &'a str,
    /// The `{#each}` blocks whose indexes distinguish the instances of the group, innermost first.
    pub parent_each_blocks: Vec<&'a EachBlock<'a>>,
}

#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub name: &'a str,
    pub binding: Option<BindingId>,
    pub exported_name: &'a str,
}

#[derive(Clone)]
pub struct ReactiveStatement<'a> {
    /// The `Labeled` statement.
    pub node: Js<'a>,
    pub dependencies: &'a [BindingId],
    pub(crate) assignments: BindingSet,
}

/// The statements of the instance script, partitioned by execution time. `export` is stripped, and each
/// declarator is a separate entry.
#[derive(Default)]
pub struct InstanceBody<'a> {
    pub imports: Vec<Js<'a>>,
    /// The statements before the first top-level `await`, and all functions.
    pub sync_statements: Vec<Js<'a>>,
    /// The identifiers that `async_steps` declare, which are hoisted out of the steps.
    pub hoisted_identifiers: Vec<Js<'a>>,
    pub async_steps: Vec<AsyncStep<'a>>,
}

/// Statements and declarators that run together after the previous step has resolved.
pub struct AsyncStep<'a> {
    pub nodes: Vec<Js<'a>>,
    pub has_await: bool,
}

#[derive(Default)]
pub struct ComponentUsage {
    /// `$$props`
    pub uses_props: bool,
    /// `$$restProps`
    pub uses_rest_props: bool,
    /// `$$slots`
    pub uses_slots: bool,
    /// Whether the component declares props or exports.
    pub needs_props: bool,
    /// Whether the component can run code that accesses the component context.
    pub needs_context: bool,
    pub uses_component_bindings: bool,
}

pub struct Analysis<'a> {
    pub(crate) arena: &'a Allocator,
    pub source: &'a str,
    pub features: Features,
    pub name: &'a str,
    pub runes: bool,
    /// Whether the component is in legacy mode but uses no legacy-only syntax.
    pub maybe_runes: bool,
    pub scopes: Scopes<'a>,
    pub name_generator: NameGenerator<'a>,
    pub warnings: Warnings,
    pub usage: ComponentUsage,
    pub classes: ClassTable<'a>,
    /// The spans of the `$derived` calls that contain `await`.
    pub async_deriveds: FxHashSet<Span>,
    /// Before `ASYNC_SAVES_BY_EFFECTS`, the spans of the awaits and `$derived` calls that restore the component context.
    #[doc(alias = "pickled_awaits")]
    pub saved_awaits: FxHashSet<Span>,
    /// The default label of each `$inspect.trace` call, by span. Empty unless `dev` is set.
    pub trace_labels: FxHashMap<Span, &'a str>,
    pub instance_body: InstanceBody<'a>,
    pub exports: Vec<Export<'a>>,
    /// The identifier that `$props.id()` initializes.
    pub props_id: Option<Js<'a>>,
    /// In execution order.
    pub reactive_statements: Vec<ReactiveStatement<'a>>,
    /// Each distinct slot name, with the span of the last `<slot>` that has it.
    pub slot_names: Vec<(&'a str, Span)>,
    pub binding_groups: Vec<&'a str>,
    pub group_bindings: FxHashMap<ExpressionId, GroupBinding<'a>>,
    /// For each async declaration tag, the name of the array of promises that evaluates it.
    pub async_declaration_tags: FxHashMap<ExpressionId, &'a str>,
    /// Before `CONST_TAG_BLOCKERS_FROM_ANALYSIS`, the blockers of `{@const}` variables, which the lowering assigns.
    pub const_tag_blockers: RefCell<FxHashMap<BindingId, Blocker<'a>>>,
    pub structure: TemplateStructure<'a>,
    pub css: Option<CssMetadata<'a>>,
    pub exports_snippet: bool,
    pub(crate) expressions: Vec<ExpressionMetadata>,
    pub(crate) fragments: &'a mut [FragmentMetadata],
    /// Keyed by the id of the block's body.
    pub(crate) each_blocks: FxHashMap<FragmentId, EachBlockMetadata<'a>>,
    pub(crate) evaluation_cache: EvaluationCache<'a>,
    /// Whether any binding has a blocker.
    pub(crate) has_blockers: bool,
}

/// Allocates a slice of `length` copies of `entry`.
pub(crate) fn alloc_filled_slice<T: Copy>(arena: &Allocator, entry: T, length: usize) -> &mut [T] {
    ArenaVec::from_iter_in(std::iter::repeat_n(entry, length), &arena).into_arena_slice_mut()
}

impl<'a> Analysis<'a> {
    pub(crate) fn new(arena: &'a Allocator, source: &'a str, counts: IdCounts, warnings: Warnings) -> Self {
        let fragment = FragmentMetadata { scope: Scopes::INSTANCE, is_dynamic: false, can_hoist: false };
        Analysis {
            arena,
            source,
            features: Features::default(),
            name: "",
            runes: true,
            maybe_runes: false,
            scopes: Scopes::new(arena, source),
            name_generator: NameGenerator::new(arena),
            warnings,
            usage: ComponentUsage::default(),
            classes: ClassTable::default(),
            async_deriveds: FxHashSet::default(),
            saved_awaits: FxHashSet::default(),
            trace_labels: FxHashMap::default(),
            instance_body: InstanceBody::default(),
            exports: Vec::new(),
            props_id: None,
            reactive_statements: Vec::new(),
            slot_names: Vec::new(),
            binding_groups: Vec::new(),
            group_bindings: FxHashMap::default(),
            async_declaration_tags: FxHashMap::default(),
            const_tag_blockers: RefCell::default(),
            structure: TemplateStructure {
                element_metadata: alloc_filled_slice(arena, Default::default(), counts.elements),
                dom_elements: Vec::with_capacity(counts.elements),
                ..TemplateStructure::default()
            },
            css: None,
            exports_snippet: false,
            expressions: std::iter::repeat_with(ExpressionMetadata::default).take(counts.expressions).collect(),
            fragments: alloc_filled_slice(arena, fragment, counts.fragments),
            each_blocks: FxHashMap::default(),
            evaluation_cache: EvaluationCache::default(),
            has_blockers: false,
        }
    }

    /// Returns `preferred_name` as a valid identifier, with a numeric suffix if needed to make it unique in the file.
    pub fn generate_name(&self, preferred_name: &'a str) -> &'a str {
        self.name_generator.generate_name(preferred_name, &self.scopes)
    }

    pub(crate) fn alloc_str(&self, text: Cow<'a, str>) -> &'a str {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }

    pub(crate) fn add_declaration_exports(&mut self, declaration: Js<'a>) {
        let create_export = |node: Js<'a>| Export {
            name: node.get_text(),
            binding: node.get_binding_id(),
            exported_name: node.get_text(),
        };
        self.exports.extend(declaration.extract_declared_identifiers().into_iter().map(create_export));
    }

    #[inline]
    pub fn get_expression_metadata(&self, id: ExpressionId) -> &ExpressionMetadata {
        &self.expressions[id.index()]
    }

    pub fn iter_props(&self) -> impl Iterator<Item = &Binding<'a>> {
        self.scopes.iter_declarations(Scopes::INSTANCE).map(|(_, binding)| binding).filter(|binding| binding.is_prop())
    }

    /// Whether the component function needs its `$$props` parameter.
    pub fn needs_props_parameter(&self) -> bool {
        self.usage.needs_props
            || self.usage.uses_props
            || self.usage.uses_rest_props
            || self.usage.uses_slots
            || !self.slot_names.is_empty()
    }

    pub fn get_fragment_metadata(&self, fragment: Fragment<'a>) -> FragmentMetadata {
        self.fragments[fragment.id.index()]
    }

    pub fn get_each_block_metadata(&self, block: &EachBlock<'a>) -> &EachBlockMetadata<'a> {
        &self.each_blocks[&block.body.id]
    }

    /// Adds the blockers of the expression `id` to `blockers`, without duplicates.
    #[inline]
    pub fn collect_blockers(&self, id: ExpressionId, blockers: &mut Blockers<'a>) {
        if self.has_blockers {
            for blocker in self.iter_blockers(id, Feature::ASYNC_BLOCKS_ON_CAPTURES) {
                push_unique(blockers, blocker);
            }
        }
    }

    /// Returns the blocker of each binding that the expression `id` reads, or captures in a release that has
    /// `captures_feature`.
    fn iter_blockers(&self, id: ExpressionId, captures_feature: Feature) -> impl Iterator<Item = Blocker<'a>> {
        let metadata = self.get_expression_metadata(id);
        let bindings =
            if self.features.contains(captures_feature) { &metadata.references } else { &metadata.dependencies };
        bindings.iter().filter_map(|binding| {
            self.scopes[*binding].blocker.or_else(|| self.const_tag_blockers.borrow().get(binding).copied())
        })
    }

    pub fn get_blockers(&self, id: ExpressionId) -> Blockers<'a> {
        let mut blockers = Blockers::new();
        self.collect_blockers(id, &mut blockers);
        blockers
    }

    pub fn is_blocked(&self, id: ExpressionId) -> bool {
        self.has_blockers && !self.get_blockers(id).is_empty()
    }

    /// Whether the expression `id` contains `await` or has a blocker.
    pub fn is_async(&self, id: ExpressionId) -> bool {
        self.get_expression_metadata(id).has_await || self.is_blocked(id)
    }

    /// Returns the blockers of the declaration tag `id` that are not in the array `promises_name`, one for each
    /// binding.
    pub fn get_external_blockers(&self, id: ExpressionId, promises_name: Option<&str>) -> Vec<Blocker<'a>> {
        self.iter_blockers(id, Feature::CONST_TAG_BLOCKS_ON_CAPTURES)
            .filter(|blocker| Some(blocker.promises_name) != promises_name)
            .collect()
    }

    /// Returns the `{:else if}` of `block` if its test has no `await` and no additional blocker, so that both tests can
    /// be evaluated together.
    pub fn get_flattened_else_if(&self, block: &IfBlock<'a>) -> Option<&'a IfBlock<'a>> {
        let &[Node::IfBlock(else_if)] = block.alternate?.nodes else { return None };
        if !else_if.is_else_if || self.get_expression_metadata(else_if.test.id).has_await {
            return None;
        }
        let has_more_blockers = self.get_blockers(else_if.test.id).iter().any(|blocker| {
            !self.get_blockers(block.test.id).contains(blocker)
                && !self.const_tag_blockers.borrow().values().any(|late_blocker| late_blocker == blocker)
        });
        if has_more_blockers { None } else { Some(else_if) }
    }

    /// Whether the component that `element` renders can change.
    pub fn is_dynamic_component(&self, element: &Element<'a>) -> bool {
        match (element.kind, element.this) {
            (ElementKind::Component, Some(this)) if self.runes => {
                let binding = self.scopes.get_binding(this.node.get_root_object());
                binding.is_some_and(|binding| binding.kind != BindingKind::Normal || this.node.is_member())
            }
            (kind, _) => kind == ElementKind::SvelteComponent,
        }
    }

    /// Whether the snippet that `tag` renders can change.
    pub fn is_dynamic_render_tag(&self, tag: &RenderTag<'a>) -> bool {
        self.scopes.get_binding(tag.callee.node).is_none_or(|binding| binding.kind != BindingKind::Normal)
    }
}
