//! Errors, warnings and the list of warnings of one compilation.
//!
//! Upstream: `state.js`, `utils/compile_diagnostic.js`.

use crate::Span;

/// An error or a warning. The tables in `errors` and `warnings` define the constructors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: &'static str,
    /// Ends with the line `https://svelte.dev/e/<code>`.
    pub message: String,
    pub span: Option<Span>,
}

/// Boxed, so that a `Result` of a pointer is returned in registers.
pub type Error = Box<Diagnostic>;
pub type Result<T = ()> = std::result::Result<T, Error>;

/// The location argument of a diagnostic: a span, an offset, or `None`.
pub trait IntoSpan {
    fn into_span(self) -> Option<Span>;
}

impl IntoSpan for Span {
    fn into_span(self) -> Option<Span> {
        if self.is_none() { None } else { Some(self) }
    }
}

impl IntoSpan for u32 {
    fn into_span(self) -> Option<Span> {
        Some(Span::from_offset(self))
    }
}

impl IntoSpan for Option<Span> {
    fn into_span(self) -> Option<Span> {
        self
    }
}

/// The warnings of one compilation, in order, without those that `svelte-ignore` comments suppress.
#[derive(Default)]
pub struct Warnings {
    reported: Vec<Diagnostic>,
    ignored_regions: Vec<(Span, &'static str)>,
}

impl Warnings {
    pub fn push(&mut self, warning: Diagnostic) {
        if !warning.span.is_some_and(|span| self.is_ignored(span, warning.code)) {
            self.reported.push(warning);
        }
    }

    /// Drops later warnings with this code whose span is inside `region`.
    pub fn ignore_code_in_span(&mut self, region: Span, code: &'static str) {
        self.ignored_regions.push((region, code));
    }

    pub fn is_ignored(&self, span: Span, code: &str) -> bool {
        self.ignored_regions.iter().rev().any(|&(region, ignored_code)| region.contains(span) && ignored_code == code)
    }

    pub fn len(&self) -> usize {
        self.reported.len()
    }

    pub fn is_empty(&self) -> bool {
        self.reported.is_empty()
    }

    /// Removes and returns the reported warnings. The ignored regions stay in effect.
    pub fn take_reported(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.reported)
    }
}
