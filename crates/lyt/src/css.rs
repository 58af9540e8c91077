//! Scopes a style sheet by adding an attribute selector to its selectors. Everything else is copied.

use oxc_allocator::Allocator;
use sv_base::{Features, Result, Span};
use sv_emit::{MappedCode, SourceEditor};
use sv_syntax::css::*;

/// Appends the style sheet at `span` to `output`, scoped if there is a `scope_attribute`.
pub fn write_stylesheet(
    arena: &Allocator,
    source: &str,
    span: Span,
    scope_attribute: Option<&str>,
    output: &mut MappedCode,
) -> Result {
    let source = &source[..span.end as usize];
    let mut editor = SourceEditor::new(source, span.start, output);
    if let Some(attribute) = scope_attribute {
        let sheet = parse_style_content(arena, source, span.start, Features::default())?;
        // The parser stops at `</style`, and the rules after it would stay unscoped.
        if sheet.span.end < span.end {
            return Err(create_identifier_error(source, sheet.span.end));
        }
        Scoper { source, attribute, editor: &mut editor }.visit_items(sheet.children);
    }
    editor.copy_to(span.end);
    Ok(())
}

struct Scoper<'s, 'e> {
    source: &'s str,
    attribute: &'s str,
    editor: &'s mut SourceEditor<'e>,
}

/// Whether `simple` is `:deep(…)` or `:global(…)`, whose arguments are not scoped.
fn is_scope_escape(simple: &SimpleSelector) -> bool {
    matches!(simple.name, "deep" | "global") && simple.get_arguments().is_some()
}

impl Scoper<'_, '_> {
    fn visit_items(&mut self, items: &[BlockItem]) {
        for item in items {
            match item {
                BlockItem::Rule(rule) => {
                    for selector in rule.prelude.selectors {
                        self.scope_selector(selector);
                    }
                    self.visit_items(rule.block.children);
                }
                BlockItem::AtRule(rule) if !rule.is_keyframes() => self.visit_items(rule.get_children()),
                _ => {}
            }
        }
    }

    /// Adds the attribute to the last compound selector before the first `:deep(…)` or `:global(…)`.
    fn scope_selector(&mut self, selector: &ComplexSelector) {
        let first_escape = selector.iter_simple_selectors().find(|simple| is_scope_escape(simple));
        let scoped_end = first_escape.map_or(selector.span.end, |escape| escape.span.start);
        let is_scoped = |simple: &SimpleSelector| simple.span.start < scoped_end;
        if let Some(relative) = selector.children.iter().rfind(|relative| is_scoped(&relative.selectors[0])) {
            self.scope_compound(&relative.selectors[..relative.selectors.partition_point(is_scoped)]);
        } else if first_escape.is_some_and(|escape| escape.name == "deep") {
            self.insert_attribute(selector.span.start);
            self.editor.append_text(" ");
        }
        for escape in selector.iter_simple_selectors().filter(|simple| is_scope_escape(simple)) {
            self.unwrap_escape(escape, selector);
        }
    }

    /// A compound selector with `&` is skipped, because the parent rule decides its scope.
    fn scope_compound(&mut self, selectors: &[SimpleSelector]) {
        if !selectors.iter().any(SimpleSelector::is_nesting) {
            let last_before_pseudo = selectors.iter().take_while(|simple| !simple.is_pseudo()).last();
            self.insert_attribute(last_before_pseudo.map_or(selectors[0].span.start, |simple| simple.span.end));
        }
    }

    /// Replaces `escape`, a part of `selector`, with its arguments.
    fn unwrap_escape(&mut self, escape: &SimpleSelector, selector: &ComplexSelector) {
        let Some(arguments) = escape.get_arguments() else { return };
        let start = escape.span.start;
        self.editor.remove_span(Span::new(start, arguments.span.start));
        // `a:deep(b)` selects a descendant of `a`.
        let follows_selector =
            start > selector.span.start && !self.source[..start as usize].ends_with(char::is_whitespace);
        if escape.name == "deep" && follows_selector {
            self.editor.append_text(" ");
        }
        // Without parentheses, the commas of a list would split the enclosing selector.
        let is_list = arguments.selectors.len() > 1;
        if is_list {
            self.editor.append_text(":is(");
        }
        self.editor.remove_span(Span::new(arguments.span.end, escape.span.end));
        if is_list {
            self.editor.append_text(")");
        }
    }

    fn insert_attribute(&mut self, offset: u32) {
        self.editor.copy_to(offset);
        for text in ["[", self.attribute, "]"] {
            self.editor.append_text(text);
        }
    }
}
