//! Buffers the output of a template, and merges adjacent HTML into one `$$renderer.push` call.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/utils.js`.

use sv_base::Feature;
use sv_emit::{Builder, call, call_statement};
use sv_syntax::js::{Js, JsNode, JsNodeKind, TemplateLiteral};

use crate::shared::{NodeList, TemplateLiteralBuilder};
use crate::{CompilationUnit, runtime};

#[derive(Clone, Copy)]
enum TemplateItem<'a> {
    /// Static HTML, already escaped.
    Text(&'a str),
    /// An expression that evaluates to HTML.
    Expression(Js<'a>),
    Statement(Js<'a>),
}

/// A position in a [`TemplateBuffer`].
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(usize);

pub(in crate::server) struct TemplateBuffer<'a> {
    items: Vec<TemplateItem<'a>>,
    /// Empty between calls. It is a field so that its allocations are reused.
    literal: TemplateLiteralBuilder<'a>,
}

impl<'a> TemplateBuffer<'a> {
    pub(in crate::server) fn new() -> Self {
        TemplateBuffer { items: Vec::with_capacity(64), literal: TemplateLiteralBuilder::default() }
    }

    pub(super) fn get_checkpoint(&self) -> Checkpoint {
        Checkpoint(self.items.len())
    }

    pub(super) fn push_text(&mut self, html: &'a str) {
        self.items.push(TemplateItem::Text(html));
    }

    pub(super) fn push_texts<const N: usize>(&mut self, html: [&'a str; N]) {
        self.items.extend(html.map(TemplateItem::Text));
    }

    pub(super) fn push_expression(&mut self, html: Js<'a>) {
        self.items.push(TemplateItem::Expression(html));
    }

    pub(super) fn push_statement(&mut self, statement: Js<'a>) {
        self.items.push(TemplateItem::Statement(statement));
    }

    pub(super) fn push_statements(&mut self, statements: impl IntoIterator<Item = Js<'a>>) {
        self.items.extend(statements.into_iter().map(TemplateItem::Statement));
    }

    /// Discards the items from `start` on.
    pub(super) fn truncate(&mut self, Checkpoint(start): Checkpoint) {
        self.items.truncate(start);
    }

    /// Prepends a newline to the HTML from `start` on if that begins with one, for the HTML parser to discard.
    pub(super) fn restore_leading_newline(&mut self, b: Builder<'a>, Checkpoint(start): Checkpoint) {
        match self.items[start..].iter().find(|item| !matches!(item, TemplateItem::Text(""))) {
            Some(TemplateItem::Text(html)) if html.starts_with(['\n', '\r']) => {
                self.items.insert(start, TemplateItem::Text("\n"));
            }
            Some(TemplateItem::Expression(_)) => {
                for item in self.items.drain(start..) {
                    match item {
                        TemplateItem::Text(html) => self.literal.push_text(html),
                        TemplateItem::Expression(html) => self.literal.push_expression(b, html),
                        TemplateItem::Statement(_) => {
                            unreachable!("text and synchronous expression tags emit no statement")
                        }
                    }
                }
                let html = self.literal.take_template_literal(b);
                self.push_expression(call!(b, runtime::RESTORE_LEADING_NEWLINE, html));
            }
            _ => {}
        }
    }

    /// Removes the items from `start` on, and appends the statements that render them to `statements`.
    pub(super) fn build_template(
        &mut self,
        b: Builder<'a>,
        Checkpoint(start): Checkpoint,
        statements: &mut NodeList<'a>,
    ) {
        let mut items = self.items.drain(start..).peekable();
        while let Some(item) = items.next() {
            match item {
                TemplateItem::Text(html) => self.literal.push_text(html),
                TemplateItem::Expression(html) => self.literal.push_expression(b, html),
                TemplateItem::Statement(statement) => {
                    statements.push(statement);
                    continue;
                }
            }
            if matches!(items.peek(), None | Some(TemplateItem::Statement(_))) {
                statements.push(build_renderer_push(b, self.literal.take_template_literal(b)));
            }
        }
    }
}

pub(super) fn build_renderer_push<'a>(b: Builder<'a>, html: Js<'a>) -> Js<'a> {
    call_statement!(b, "$$renderer.push", html)
}

/// Builds a block that writes `marker` and executes `statements`. If the first statement pushes a template literal,
/// `marker` is merged into that.
pub(super) fn prepend_block_marker<'a>(
    unit: &CompilationUnit<'a>,
    marker: &'a str,
    mut statements: NodeList<'a>,
) -> Js<'a> {
    let b = unit.b;
    if unit.analysis.features.contains(Feature::BLOCK_MARKER_MERGED_WITH_HTML)
        && let Some(template) = statements.first().copied().and_then(get_pushed_template)
    {
        let quasis = b.arena.alloc_slice_copy(template.quasis);
        quasis[0].cooked = b.concat_strs([marker, quasis[0].cooked]);
        let template = b.arena.alloc(TemplateLiteral { quasis, ..*template });
        statements[0] = build_renderer_push(b, b.node(JsNodeKind::TemplateLiteral(template)));
    } else {
        statements.insert(0, build_renderer_push(b, b.string(marker)));
    }
    b.block(&statements)
}

/// Returns the argument of `statement` if it is a `$$renderer.push` call of a template literal.
fn get_pushed_template<'a>(statement: Js<'a>) -> Option<&'a TemplateLiteral<'a>> {
    if let JsNodeKind::ExpressionStatement(call) = statement.kind
        && call.get_callee().and_then(JsNode::get_identifier_name) == Some("$$renderer.push")
        && let [argument] = call.get_arguments()
        && let JsNodeKind::TemplateLiteral(template) = argument.kind
    {
        return Some(template);
    }
    None
}
