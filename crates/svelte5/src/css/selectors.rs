//! Prints selector lists: adds the scope class, removes `:global`, and prunes the unused selectors.
//!
//! Upstream: `phases/3-transform/css/index.js`.

use sv_analysis::css::CssMetadata;
use sv_base::Span;
use sv_syntax::css::*;

use super::CssPrinter;
use super::scan::{find_comma, find_whitespace_before, skip_characters};

/// The form of the scope class. Only its first occurrence in a selector adds specificity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScopeClass {
    /// `.hash`
    Plain,
    /// `:where(.hash)`
    Where,
}

#[derive(Clone, Copy)]
pub struct SelectorContext {
    /// The form of the next scope class, or `None` inside an unused selector.
    pub scope_class: Option<ScopeClass>,
    /// Whether the rule has a parent rule.
    pub is_nested: bool,
    /// Whether the unused selectors of this list are removed.
    pub prunes_list: bool,
    /// The same for the arguments of pseudo-classes.
    pub prunes_arguments: bool,
}

/// How the scope class is attached to a simple selector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClassPosition {
    Before,
    After,
    /// The class replaces `*`.
    Instead,
}

impl CssPrinter<'_, '_> {
    pub(super) fn print_selector_list(&mut self, selectors: &[ComplexSelector], context: SelectorContext) {
        let metadata = self.metadata;
        let is_kept = |complex: &ComplexSelector| !context.prunes_list || metadata[complex.id].is_used;
        let mut runs = selectors.chunk_by(|first, second| is_kept(first) == is_kept(second)).peekable();
        let mut previous_end = None;
        while let Some(run) = runs.next() {
            let span = Span::new(run[0].span.start, run[run.len() - 1].span.end);
            if is_kept(&run[0]) {
                for complex in run {
                    self.print_complex_selector(complex, context);
                }
            } else {
                // One comma is pruned with the run: the one before it if there is one, or else the one after it.
                let end = match (previous_end, runs.peek()) {
                    (_, None) => span.end,
                    (Some(_), Some(_)) => find_comma(self.source, span.end),
                    (None, Some(_)) => find_comma(self.source, span.end) + 1,
                };
                self.editor.remove_span(Span::new(previous_end.unwrap_or(span.start), span.start));
                self.discard_to(end, if previous_end.is_some() { " /* (unused) " } else { "/* (unused) " });
            }
            previous_end = Some(span.end);
        }
    }

    fn print_complex_selector(&mut self, complex: &ComplexSelector, mut context: SelectorContext) {
        let metadata = self.metadata;
        if !metadata[complex.id].is_used {
            context.scope_class = None;
        }
        let mut scope_class = context.scope_class;
        // The selector itself takes the plain class before any of its arguments does.
        if scope_class.is_some() && complex.children.iter().any(|relative| needs_scope_class(relative, metadata)) {
            context.scope_class = Some(ScopeClass::Where);
        }
        for relative in complex.children {
            if needs_scope_class(relative, metadata) {
                // `:root` is never an element of the component.
                let relative_class = if metadata[relative.id].is_root { None } else { scope_class };
                self.print_relative_selector(relative, relative_class, context);
                scope_class = context.scope_class;
            } else {
                self.print_relative_selector(relative, None, context);
            }
        }
    }

    fn print_relative_selector(
        &mut self,
        relative: &RelativeSelector,
        scope_class: Option<ScopeClass>,
        context: SelectorContext,
    ) {
        let is_global = self.metadata[relative.id].is_global;
        let insertion = scope_class.and_then(|class| Some((class, find_class_position(relative)?)));
        for (index, simple) in relative.selectors.iter().enumerate() {
            // In a global selector, only the leading `:global` is removed.
            let is_unwrapped = simple.is_pseudo_class(PseudoClassKind::Global) && (index == 0 || !is_global);
            match insertion {
                Some((class, (class_index, position))) if class_index == index => {
                    self.editor.copy_to(simple.span.start);
                    match position {
                        ClassPosition::Before => self.editor.add_mapping(),
                        ClassPosition::After => self.editor.copy_to(simple.span.end),
                        ClassPosition::Instead => self.editor.overwrite_span(simple.span, ""),
                    }
                    self.print_scope_class(class);
                }
                _ if is_unwrapped => {}
                _ => self.editor.copy_to(simple.span.start),
            }
            if is_unwrapped {
                let combinator = if is_global { relative.get_combinator_kind() } else { None };
                for span in get_global_wrapper(simple, combinator, self.source) {
                    self.editor.remove_span(span);
                }
                if is_implicit_nesting(relative, context) {
                    self.editor.append_text("&");
                }
            } else if let Some(arguments) = get_scoped_arguments(simple) {
                self.print_selector_list(
                    arguments,
                    SelectorContext { prunes_list: context.prunes_arguments, ..context },
                );
            }
        }
    }

    pub(super) fn print_scope_class(&mut self, class: ScopeClass) {
        let (prefix, suffix) = match class {
            ScopeClass::Plain => (".", ""),
            ScopeClass::Where => (":where(.", ")"),
        };
        for text in [prefix, self.options.hash, suffix] {
            self.editor.append_text(text);
        }
    }
}

/// A lone `:is()` and a selector with `&` leave the scope class to the selectors that they refer to.
pub fn needs_scope_class(relative: &RelativeSelector, metadata: &CssMetadata) -> bool {
    metadata[relative.id].is_scoped
        && !metadata[relative.id].is_global
        && !relative.has_nesting_selector()
        && !matches!(relative.selectors, [simple] if simple.is_pseudo_class(PseudoClassKind::Is))
}

/// Returns the index of the simple selector to which the scope class is attached, so that the class precedes the
/// trailing pseudo-classes and pseudo-elements. Returns `None` for `:root` and `:host`.
pub fn find_class_position(relative: &RelativeSelector) -> Option<(usize, ClassPosition)> {
    let Some(index) = relative.selectors.iter().rposition(|simple| !simple.is_pseudo()) else {
        return (!matches!(relative.selectors[0].name, "root" | "host")).then_some((0, ClassPosition::Before));
    };
    match relative.selectors[index] {
        SimpleSelector { name: "*", kind: SimpleSelectorKind::Type { namespace: None }, .. } => {
            Some((index, ClassPosition::Instead))
        }
        _ => Some((index, ClassPosition::After)),
    }
}

/// Returns the spans to remove from the `:global` or `:global(…)` selector `global`, which follows `combinator`.
pub fn get_global_wrapper(
    global: &SimpleSelector,
    combinator: Option<CombinatorKind>,
    source: &str,
) -> impl Iterator<Item = Span> + use<> {
    let Span { start, end } = global.span;
    let spans = if global.is_global_with_arguments() {
        [Some(Span::new(start, skip_characters(source, start, ":global(".len()))), Some(Span::new(end - 1, end))]
    } else if combinator == Some(CombinatorKind::Descendant) {
        // `a :global.b` becomes `a.b`.
        [Some(Span::new(find_whitespace_before(source, start).start, end)), None]
    } else {
        [Some(global.span), None]
    };
    spans.into_iter().flatten()
}

/// Whether the leading `:global` of `relative` becomes `&`, as `a { :global.b {} }` selects the `a` itself.
pub fn is_implicit_nesting(relative: &RelativeSelector, context: SelectorContext) -> bool {
    context.is_nested && relative.combinator.is_none() && relative.selectors[0].is_global_block_selector()
}

/// Returns the arguments of `simple` if they are scoped and pruned like the prelude of a rule.
pub fn get_scoped_arguments<'a>(simple: &SimpleSelector<'a>) -> Option<&'a [ComplexSelector<'a>]> {
    use PseudoClassKind::{Has, Is, Not};
    match simple.kind {
        SimpleSelectorKind::PseudoClass(Has | Is | Not, Some(arguments)) => Some(arguments.selectors),
        _ => None,
    }
}
