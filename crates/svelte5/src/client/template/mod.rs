//! Lowers the template to static HTML, and to the code that traverses and updates its DOM nodes.
//!
//! Upstream: `phases/3-transform/client/transform-client.js`, `phases/3-transform/client/visitors/Comment.js`,
//! `phases/3-transform/client/visitors/shared/utils.js`.

mod attribute;
mod bind;
mod bind_this;
mod block;
mod compat;
mod component;
mod component_props;
mod directive;
mod each;
mod element;
mod event;
mod fragment;
mod memoizer;
mod select;
mod snippet;
mod special;
mod statements;
mod styling;
mod svelte_element;
mod tag;
mod transform_template;
mod value;

use sv_base::Feature;
use sv_emit::call_statement;
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use self::memoizer::Memoizer;
pub(super) use self::statements::{FragmentDeclarations, FragmentStatements};
pub(super) use self::transform_template::Template;
use super::Client;
use crate::CompilationUnit;
use crate::runtime;
use crate::shared::{FragmentContext, build_async_thunk};

/// The state that a template node inherits from its ancestors.
#[derive(Clone, Copy, Default)]
pub(super) struct TemplateContext<'a> {
    fragment_context: FragmentContext,
    /// Whether an ancestor is `contenteditable` with a binding. The user edits its text, so that is written only once.
    is_bound_contenteditable: bool,
    /// Whether an ancestor is a control flow block.
    in_block: bool,
    /// Whether the parent is lowered by `visit_fragment`, and so is not a regular element.
    in_fragment: bool,
    is_root: bool,
    /// The `$store` subscription that the innermost `{#each}` block iterates over.
    store_to_invalidate: Option<&'a str>,
    /// In development, the function that warns if a snippet is rendered into a void parent `<svelte:element>`.
    snippet_validator: Option<Js<'a>>,
}

impl TemplateContext<'_> {
    pub fn from_root(unit: &CompilationUnit) -> Self {
        TemplateContext { fragment_context: FragmentContext::from_root(unit), ..TemplateContext::default() }
    }
}

/// The DOM node that positions an `{#each}` block or an `{@html}` tag.
#[derive(Clone, Copy)]
enum BlockAnchor<'a> {
    /// The content is inserted before this node.
    Sibling(Js<'a>),
    /// The block is controlled: it is the only child of this element, and needs no anchor comment.
    Parent(Js<'a>),
}

impl<'a> BlockAnchor<'a> {
    fn get_node(self) -> Js<'a> {
        let (Self::Sibling(node) | Self::Parent(node)) = self;
        node
    }

    fn is_controlled(self) -> bool {
        matches!(self, Self::Parent(_))
    }
}

/// The lowered expression of a block, which may have to be awaited.
#[derive(Clone, Copy)]
struct BlockExpression<'a> {
    id: ExpressionId,
    value: Js<'a>,
    /// The name of the signal that holds the result, if `value` contains `await`.
    resolved_name: &'a str,
}

/// The kind of an entry in the runtime's development stack.
#[derive(Clone, Copy)]
enum DevStackEntry<'a> {
    If,
    Each,
    Await,
    Key,
    Component { tag_name: &'a str },
    Render { snippet_name: &'a str },
}

impl<'a> Client<'a> {
    /// `anchor` is the DOM node of `node`. A hoisted node has none and ignores it.
    fn visit_node(&mut self, node: Node<'a>, anchor: Js<'a>) {
        match node {
            Node::Text(_) => {}
            Node::Comment(comment) => self.template.push_comment(comment.data),
            Node::ExpressionTag(tag) => self.visit_inspect_tag(tag),
            Node::HtmlTag(tag) => self.visit_html_tag(tag, BlockAnchor::Sibling(anchor)),
            Node::ConstTag(tag) => self.visit_const_tag(tag),
            Node::DeclarationTag(tag) => self.visit_declaration_tag(tag),
            Node::DebugTag(tag) => self.visit_debug_tag(tag),
            Node::RenderTag(tag) => self.visit_render_tag(tag, anchor),
            Node::IfBlock(block) => self.visit_if_block(block, anchor),
            Node::EachBlock(block) => self.visit_each_block(block, BlockAnchor::Sibling(anchor)),
            Node::AwaitBlock(block) => self.visit_await_block(block, anchor),
            Node::KeyBlock(block) => self.visit_key_block(block, anchor),
            Node::SnippetBlock(block) => self.visit_snippet_block(block),
            Node::Element(element) => match element.kind {
                ElementKind::Regular => self.visit_regular_element(element, anchor),
                ElementKind::Component | ElementKind::SvelteComponent | ElementKind::SvelteSelf => {
                    self.build_component(element, anchor)
                }
                ElementKind::SvelteElement => self.visit_svelte_element(element, anchor),
                ElementKind::Slot => self.visit_slot_element(element, anchor),
                ElementKind::SvelteBoundary => self.visit_svelte_boundary(element, anchor),
                ElementKind::SvelteFragment => self.visit_svelte_fragment(element),
                ElementKind::SvelteHead => self.visit_svelte_head(element),
                ElementKind::Title => self.visit_title_element(element),
                ElementKind::SvelteBody => {
                    self.visit_special_element(element, self.b.concat_strs([runtime::DOCUMENT, ".body"]))
                }
                ElementKind::SvelteDocument => self.visit_special_element(element, runtime::DOCUMENT),
                ElementKind::SvelteWindow => self.visit_special_element(element, runtime::WINDOW),
                ElementKind::SvelteOptions => {}
            },
        }
    }

    #[inline]
    fn with_template_context<T>(&mut self, context: TemplateContext<'a>, visit: impl FnOnce(&mut Self) -> T) -> T {
        let parent_context = std::mem::replace(&mut self.template_context, context);
        let result = visit(self);
        self.template_context = parent_context;
        result
    }

    fn get_namespace(&self) -> Namespace {
        self.template_context.fragment_context.namespace
    }

    /// Builds `($$anchor) => { … }`, which renders `fragment`.
    fn build_render_function(&mut self, parent: Node<'a>, fragment: Fragment<'a>) -> Js<'a> {
        let body = self.visit_fragment(Some(parent), fragment);
        self.b.arrow(&[self.b.id("$$anchor")], self.b.block(&body))
    }

    /// Builds a statement of `call`. In development it records `entry` with the source location of the offset `start`.
    fn add_svelte_meta(&self, call: Js<'a>, start: u32, entry: DevStackEntry<'a>) -> Js<'a> {
        let b = self.b;
        if !self.options.dev {
            return b.expression_statement(call);
        }
        let build_details = |key, value| Some(b.object(&[b.property(key, b.string(value))]));
        let (kind, details) = match entry {
            DevStackEntry::If => ("if", None),
            DevStackEntry::Each => ("each", None),
            DevStackEntry::Await => ("await", None),
            DevStackEntry::Key => ("key", None),
            DevStackEntry::Component { tag_name } => ("component", build_details("componentTag", tag_name)),
            DevStackEntry::Render { .. }
                if !self.analysis.features.contains(Feature::RENDER_ENTRY_HAS_SNIPPET_NAME) =>
            {
                ("render", None)
            }
            DevStackEntry::Render { snippet_name } => ("render", build_details("snippetName", snippet_name)),
        };
        let component = b.id(self.analysis.name);
        let [line, column] = self.build_line_and_column(start);
        let callback = b.arrow(&[], call);
        call_statement!(b, runtime::ADD_SVELTE_META, callback, b.string(kind), component, line, column, details)
    }

    /// Builds `[file, line, column]` for the offset `start`. Returns `None` in production.
    fn build_dev_location(&self, start: u32) -> Option<Js<'a>> {
        if !self.options.dev || !self.analysis.features.contains(Feature::LOCATIONS_ASSIGNED_AFTER_HYDRATION) {
            return None;
        }
        let [line, column] = self.build_line_and_column(start);
        Some(self.b.array(&[self.build_filename_member(), line, column]))
    }

    /// Builds the value of `expression` for the statements that `wrap_in_async` receives.
    fn build_resolved_value(&self, expression: BlockExpression<'a>) -> Js<'a> {
        if self.analysis.get_expression_metadata(expression.id).has_await {
            self.build_get_call(self.b.id(expression.resolved_name))
        } else {
            expression.value
        }
    }

    /// Builds one statement that runs `statements`. If `expression` has an `await` or blockers, `$.async` defers them
    /// until those have resolved.
    fn wrap_in_async(&self, anchor: Js<'a>, expression: BlockExpression<'a>, statements: &[Js<'a>]) -> Js<'a> {
        let b = self.b;
        if !self.analysis.is_async(expression.id) {
            return b.statement_or_block(statements);
        }
        let blockers = self.build_expression_blockers(expression.id);
        let body = b.block(statements);
        if !self.analysis.get_expression_metadata(expression.id).has_await {
            return call_statement!(b, runtime::ASYNC, anchor, blockers, None, b.arrow(&[anchor], body));
        }
        let async_values = b.array(&[build_async_thunk(self.unit, expression.value)]);
        let render = b.arrow(&[anchor, b.id(expression.resolved_name)], body);
        call_statement!(b, runtime::ASYNC, anchor, blockers, async_values, render)
    }
}
