//! The output of older releases for selector lists and animation values.
//!
//! Without `CSS_COPIES_UNUSED_SELECTORS`, pruning and scoping edit a list independently of each other, so their edits
//! can overlap. They are collected and sorted, which reproduces the order in which Svelte applies them.

use sv_base::js_value::is_whitespace;
use sv_base::{Feature, Span};
use sv_syntax::css::*;

use super::CssPrinter;
use super::scan::{find_comma, find_comment_terminators};
use super::selectors::*;

/// Edits sort by `offset`, then in the order of the variants of `EditKind`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edit {
    offset: u32,
    kind: EditKind,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum EditKind {
    /// The `*/` of a comment that extends to the end of its list.
    CloseLastComment,
    AppendClass(ScopeClass),
    PrependClass(ScopeClass),
    Insert(&'static str),
    /// The `*/` of a comment that a used selector follows.
    CloseComment,
    AddMapping,
    ReplaceWithClass(ScopeClass),
    Remove {
        end: u32,
    },
}

pub fn print_selector_list(printer: &mut CssPrinter, selectors: &[ComplexSelector], context: SelectorContext) {
    let mut collector = EditCollector { printer, edits: Vec::new() };
    collector.visit_list(selectors, context);
    let mut edits = collector.edits;
    edits.sort_unstable();
    for Edit { offset, kind } in edits {
        printer.editor.copy_to(offset);
        match kind {
            EditKind::AppendClass(class) | EditKind::PrependClass(class) | EditKind::ReplaceWithClass(class) => {
                printer.print_scope_class(class);
            }
            EditKind::CloseComment | EditKind::CloseLastComment => printer.editor.append_text("*/"),
            EditKind::Insert(text) => printer.editor.append_text(text),
            EditKind::Remove { end } => printer.editor.skip_to(end),
            EditKind::AddMapping => printer.editor.add_mapping(),
        }
    }
}

struct EditCollector<'c, 'p, 'a> {
    printer: &'c CssPrinter<'p, 'a>,
    edits: Vec<Edit>,
}

/// Consecutive unused selectors of a list.
struct UnusedRun<'r, 'a> {
    first: &'r ComplexSelector<'a>,
    last: &'r ComplexSelector<'a>,
    /// The end offset of the used selector before the run.
    previous_end: Option<u32>,
    /// The used selector after the run.
    next: Option<&'r ComplexSelector<'a>>,
}

impl EditCollector<'_, '_, '_> {
    fn has_feature(&self, feature: Feature) -> bool {
        self.printer.options.features.contains(feature)
    }

    fn add_edit(&mut self, offset: u32, kind: EditKind) {
        self.edits.push(Edit { offset, kind });
    }

    fn remove_span(&mut self, span: Span) {
        self.add_edit(span.start, EditKind::Remove { end: span.end });
    }

    fn visit_list(&mut self, selectors: &[ComplexSelector], context: SelectorContext) {
        if context.prunes_list {
            self.prune_list(selectors);
        }
        for complex in selectors {
            self.visit_complex_selector(complex, context);
        }
    }

    fn prune_list(&mut self, selectors: &[ComplexSelector]) {
        let metadata = self.printer.metadata;
        let is_used = |complex: &ComplexSelector| metadata[complex.id].is_used;
        let mut runs = selectors.chunk_by(|first, second| is_used(first) == is_used(second)).peekable();
        let mut previous_end = None;
        while let Some(run) = runs.next() {
            let last = &run[run.len() - 1];
            if !is_used(last) {
                self.prune_run(&UnusedRun { first: &run[0], last, previous_end, next: runs.peek().map(|run| &run[0]) });
            }
            previous_end = Some(last.span.end);
        }
    }

    fn prune_run(&mut self, run: &UnusedRun) {
        let source = self.printer.source;
        let start = run.first.span.start;
        let mut end = run.last.span.end;
        if let Some(next) = run.next {
            let comma = if self.has_feature(Feature::CSS_ESCAPES_COMMENTS_IN_UNUSED_SELECTORS) {
                find_comma(source, end)
            } else {
                source[..next.span.start as usize].rfind(',').map_or(end, |comma| comma as u32)
            };
            end = if run.previous_end.is_some() { comma } else { comma + 1 };
        }
        if self.printer.minify {
            self.remove_span(Span::new(run.previous_end.unwrap_or(start), end));
        } else {
            self.wrap_in_comment(run, Span::new(start, end));
        }
    }

    fn wrap_in_comment(&mut self, run: &UnusedRun, span: Span) {
        if let Some(previous_end) = run.previous_end {
            self.add_edit(previous_end, EditKind::Insert(" /* (unused) "));
            self.remove_span(Span::new(previous_end, span.start));
        } else if !self.is_delimiter_lost_before(run.first, span.start) {
            self.add_edit(span.start, EditKind::Insert("/* (unused) "));
        }
        if self.has_feature(Feature::CSS_ESCAPES_COMMENTS_IN_UNUSED_SELECTORS) {
            for slash in find_comment_terminators(self.printer.source, span) {
                self.add_edit(slash, EditKind::Insert("\\"));
            }
        }
        match run.next {
            Some(next) if self.is_delimiter_lost_before(next, span.end) => {}
            Some(_) => self.add_edit(span.end, EditKind::CloseComment),
            None if self.is_delimiter_lost_after(run.last) => {}
            None => self.add_edit(span.end, EditKind::CloseLastComment),
        }
    }

    /// Whether Svelte removes a comment delimiter at `offset` together with a `:global(` that starts `complex`.
    fn is_delimiter_lost_before(&self, complex: &ComplexSelector, offset: u32) -> bool {
        let first = complex.get_first_simple_selector();
        !self.has_feature(Feature::CSS_KEEPS_COMMENT_BEFORE_GLOBAL)
            && first.is_global_with_arguments()
            && first.span.start == offset
    }

    /// Whether Svelte removes a comment delimiter after `complex` together with the `)` of a `:global(…)`.
    fn is_delimiter_lost_after(&self, complex: &ComplexSelector) -> bool {
        let relative = &complex.children[complex.children.len() - 1];
        !self.has_feature(Feature::CSS_KEEPS_COMMENT_AFTER_GLOBAL)
            && relative.selectors.last().is_some_and(SimpleSelector::is_global_with_arguments)
            && (relative.selectors.len() == 1 || !self.printer.metadata[relative.id].is_global)
    }

    fn visit_complex_selector(&mut self, complex: &ComplexSelector, mut context: SelectorContext) {
        let metadata = self.printer.metadata;
        for relative in complex.children {
            self.unwrap_globals(relative, context);
            if needs_scope_class(relative, metadata)
                && let Some(class) = context.scope_class.replace(ScopeClass::Where)
            {
                self.add_scope_class(relative, class);
            }
        }
        context.prunes_arguments &= metadata[complex.id].is_used;
        context.prunes_list = context.prunes_arguments;
        for simple in complex.iter_simple_selectors() {
            self.add_edit(simple.span.start, EditKind::AddMapping);
            if let Some(arguments) = get_scoped_arguments(simple) {
                self.visit_list(arguments, context);
            }
        }
    }

    fn unwrap_globals(&mut self, relative: &RelativeSelector, context: SelectorContext) {
        let is_global = self.printer.metadata[relative.id].is_global;
        let selectors = if is_global { &relative.selectors[..1] } else { relative.selectors };
        let combinator = if is_global { relative.get_combinator_kind() } else { None };
        for global in selectors.iter().filter(|simple| simple.is_pseudo_class(PseudoClassKind::Global)) {
            for span in get_global_wrapper(global, combinator, self.printer.source) {
                self.remove_span(span);
            }
        }
        if is_implicit_nesting(relative, context) {
            self.add_edit(selectors[0].span.start, EditKind::Insert("&"));
        }
    }

    fn add_scope_class(&mut self, relative: &RelativeSelector, class: ScopeClass) {
        let Some((index, position)) = find_class_position(relative) else { return };
        let span = relative.selectors[index].span;
        match position {
            ClassPosition::Before => self.add_edit(span.start, EditKind::PrependClass(class)),
            ClassPosition::After => self.add_edit(span.end, EditKind::AppendClass(class)),
            ClassPosition::Instead => {
                self.add_edit(span.start, EditKind::ReplaceWithClass(class));
                self.remove_span(span);
            }
        }
    }
}

/// Returns the index of the first separator in the animation value `text`, without `CSS_TOKENIZES_ANIMATION_VALUES`.
pub fn find_name_end(text: &str) -> usize {
    text.find(|character| matches!(character, ',' | ';' | '}') || is_whitespace(character)).unwrap_or(text.len())
}
