//! The read-only input of the client and server back ends: the analysis of one file, and its options.

use sv_analysis::{Analysis, Blocker, Blockers, is_inspect_tag};
use sv_base::{Feature, Features, LineIndex, Span};
use sv_emit::Builder;
use sv_syntax::ast::{CustomElement, DebugTag, Element, ExpressionId, Namespace, Node};
use sv_syntax::js::Js;

use crate::runtime;

/// The option `experimental.customRenderer`, resolved for one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CustomRenderer<'a> {
    #[default]
    Disabled,
    /// The option is enabled, and this file renders to the DOM.
    Dom,
    /// The specifier of the module that exports the renderer.
    Module(&'a str),
}

/// The options that code generation depends on, with `<svelte:options>` applied.
#[derive(Clone, Copy, Default)]
pub struct TransformOptions<'a> {
    pub features: Features,
    /// Relative to `rootDir`, with forward slashes.
    pub filename: &'a str,
    pub dev: bool,
    pub hmr: bool,
    pub experimental_async: bool,
    pub immutable: bool,
    pub accessors: bool,
    pub legacy_component_api: bool,
    pub disclose_version: bool,
    pub preserve_comments: bool,
    pub preserve_whitespace: bool,
    pub tree_fragments: bool,
    pub namespace: Namespace,
    pub custom_element: Option<CustomElement<'a>>,
    pub custom_renderer: CustomRenderer<'a>,
    /// The scoping class. Empty if the component has no `<style>`.
    pub css_hash: &'a str,
    /// The generated CSS, if the component injects it at runtime.
    pub injected_css: Option<&'a str>,
}

pub struct CompilationUnit<'a> {
    pub b: Builder<'a>,
    pub analysis: &'a Analysis<'a>,
    pub line_index: &'a LineIndex<'a>,
    pub options: TransformOptions<'a>,
}

impl<'a> CompilationUnit<'a> {
    pub(crate) fn targets_dom(&self) -> bool {
        !matches!(self.options.custom_renderer, CustomRenderer::Module(_))
    }

    /// Whether `node` is `{$inspect(…)}` and renders nothing. Releases without `INSPECT_TAGS` render the result of the
    /// call in development. In production they emit a syntax error, so there the tag is always omitted.
    pub(crate) fn is_inspect_tag(&self, node: Node) -> bool {
        matches!(node, Node::ExpressionTag(tag) if is_inspect_tag(tag))
            && (self.analysis.features.contains(Feature::INSPECT_TAGS) || !self.options.dev)
    }

    /// Builds an identifier with a unique name: `preferred_name`, with a numeric suffix if that is taken.
    pub(crate) fn generate_id(&self, preferred_name: &'a str) -> Js<'a> {
        self.b.id(self.analysis.generate_name(preferred_name))
    }

    /// Builds the one-based line and the zero-based column of `offset`.
    pub(crate) fn build_line_and_column(&self, offset: u32) -> [Js<'a>; 2] {
        let position = self.line_index.get_position(offset);
        [self.b.number(position.line + 1), self.b.number(position.column)]
    }

    /// Formats `offset` as `filename:line:column`. A zero-width space follows each slash, so that no tool rewrites the
    /// text as a path.
    #[doc(alias = "locate_node")]
    pub(crate) fn format_location(&self, offset: u32) -> &'a str {
        let position = self.line_index.get_position(offset);
        let filename = self.options.filename.replace('/', "/\u{200b}");
        self.b.alloc_str(format!("{filename}:{}:{}", position.line + 1, position.column))
    }

    /// Builds `Component[$.FILENAME]`, which holds the filename in development.
    pub(crate) fn build_filename_member(&self) -> Js<'a> {
        self.b.member(self.analysis.name, self.b.id(runtime::FILENAME_SYMBOL))
    }

    /// Builds the hash that identifies the `<svelte:head>` content of this file during hydration.
    pub(crate) fn build_filename_hash(&self) -> Js<'a> {
        self.b.string(self.b.alloc_str(sv_base::compute_hash(self.options.filename)))
    }

    /// Whether a `svelte-ignore` comment disables the runtime warning `code` at `span`. Always false in production,
    /// which has no runtime warnings.
    pub(crate) fn is_ignored(&self, span: Span, code: &str) -> bool {
        self.options.dev && self.analysis.is_ignored(span, code)
    }

    /// Returns the scoping class, if `element` needs it.
    pub(crate) fn get_scope_class(&self, element: &Element<'a>) -> Option<&'a str> {
        let css_hash = self.options.css_hash;
        let is_scoped = !css_hash.is_empty() && self.analysis.structure.get_element_metadata(element).is_scoped;
        is_scoped.then_some(css_hash)
    }

    /// Builds the promise of `blocker`, such as `$$promises[0]`.
    pub(crate) fn build_blocker(&self, blocker: Blocker<'a>) -> Js<'a> {
        self.b.member(blocker.promises_name, self.b.number(blocker.index))
    }

    pub(crate) fn build_blocker_array(&self, blockers: &[Blocker<'a>]) -> Js<'a> {
        self.b.array_from_iter(blockers.iter().map(|&blocker| self.build_blocker(blocker)))
    }

    /// Builds the array of the promises that must resolve before the expression `id` is evaluated.
    pub(crate) fn build_expression_blockers(&self, id: ExpressionId) -> Js<'a> {
        self.build_blocker_array(&self.analysis.get_blockers(id))
    }

    /// Returns the blockers of the variables that `tag` logs.
    pub(crate) fn get_debug_tag_blockers(&self, tag: &DebugTag<'a>) -> Blockers<'a> {
        if !self.analysis.features.contains(Feature::ASYNC_BLOCKS_DEBUG_TAGS) {
            return Blockers::new();
        }
        tag.identifiers.iter().filter_map(|identifier| self.analysis.scopes.get_binding(identifier)?.blocker).collect()
    }
}
