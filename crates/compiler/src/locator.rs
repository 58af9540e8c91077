//! Resolves the span of a diagnostic to lines and columns, and builds its code frame.
//!
//! Upstream: `utils/compile_diagnostic.js`.
//!
//! Upstream (Svelte 4): `utils/get_code_frame.js`.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use sv_base::simd::push_prefix;
use sv_base::{Diagnostic, LineIndex, Span, surrogates, svelte4};

use crate::{CodeFrame, DiagnosticLocation, LocatedDiagnostic, Phase};

/// The number of lines in a code frame before and after the line with the caret.
const CONTEXT_LINE_COUNT: u32 = 2;

impl LocatedDiagnostic {
    pub fn new(diagnostic: Diagnostic, lines: &LineIndex, phase: Phase) -> LocatedDiagnostic {
        DiagnosticLocator::new(lines).locate_diagnostic(diagnostic, phase)
    }

    pub fn from_svelte4(diagnostic: Diagnostic, lines: &LineIndex, phase: Phase) -> LocatedDiagnostic {
        let mut diagnostic = svelte4::translate_diagnostic(diagnostic);
        // The errors of Svelte 4's parser have empty spans.
        if phase == Phase::Parse {
            diagnostic.span = diagnostic.span.map(|span| Span::from_offset(span.start));
        }
        DiagnosticLocator::new_svelte4(lines).locate_diagnostic(diagnostic, phase)
    }
}

/// Locates the diagnostics of one list, which share the code frames of their lines.
pub(crate) struct DiagnosticLocator<'a> {
    lines: &'a LineIndex<'a>,
    is_svelte4: bool,
    /// By line, for each line whose code frame has been built.
    layouts: FxHashMap<u32, LineLayout>,
}

/// The measurements of a line in a code frame, which position the caret.
#[derive(Clone, Copy, Default)]
struct LineLayout {
    /// The width of the line number and its separator.
    gutter_width: u32,
    /// Each leading tab is rendered as two spaces.
    leading_tab_count: u32,
    utf16_length: u32,
}

impl<'a> DiagnosticLocator<'a> {
    pub fn new(lines: &'a LineIndex<'a>) -> Self {
        DiagnosticLocator { lines, is_svelte4: false, layouts: FxHashMap::default() }
    }

    pub fn new_svelte4(lines: &'a LineIndex<'a>) -> Self {
        DiagnosticLocator { is_svelte4: true, ..DiagnosticLocator::new(lines) }
    }

    pub fn locate_diagnostic(&mut self, diagnostic: Diagnostic, phase: Phase) -> LocatedDiagnostic {
        let Diagnostic { code, message, span } = diagnostic;
        LocatedDiagnostic { code, message, phase, location: span.map(|span| self.locate_span(span)) }
    }

    fn locate_span(&mut self, span: Span) -> DiagnosticLocation {
        let start = self.lines.get_position(span.start);
        let end = self.lines.get_position(span.end);
        let (frame, layout) = match self.layouts.entry(start.line) {
            Entry::Occupied(entry) => (None, *entry.get()),
            Entry::Vacant(entry) => {
                let (frame, layout) = build_code_frame(self.lines, start.line);
                (Some(frame), *entry.insert(layout))
            }
        };
        // In Svelte 5 the caret is on the line of the start, but in the column of the end.
        let column = layout.utf16_length.min(if self.is_svelte4 { start.column } else { end.column });
        let caret_column = layout.gutter_width + column + layout.leading_tab_count.min(column);
        DiagnosticLocation { start, end, caret_column, frame }
    }
}

fn build_code_frame(lines: &LineIndex, caret_line: u32) -> (CodeFrame, LineLayout) {
    let first_line = caret_line.saturating_sub(CONTEXT_LINE_COUNT);
    let end_line = lines.count_lines().min(caret_line + CONTEXT_LINE_COUNT + 1);
    let digit_count = (end_line + 1).ilog10() as usize + 1;
    let mut text = String::with_capacity(512);
    let mut caret_line_offset = 0;
    let mut layout = LineLayout::default();
    let mut number_buffer = itoa::Buffer::new();
    for (line, code) in (first_line..end_line).zip(lines.iter_lines_from(first_line)) {
        let tab_count = code.bytes().take_while(|&byte| byte == b'\t').count();
        let line_number = number_buffer.format(line + 1);
        push_spaces(&mut text, digit_count - line_number.len());
        text.push_str(line_number);
        text.push_str(": ");
        push_spaces(&mut text, 2 * tab_count);
        text.push_str(&code[tab_count..]);
        text.push('\n');
        if line == caret_line {
            caret_line_offset = text.len();
            layout = LineLayout {
                gutter_width: digit_count as u32 + 2,
                leading_tab_count: tab_count as u32,
                utf16_length: surrogates::get_utf16_length(code) as u32,
            };
            text.push('\n');
        }
    }
    text.pop();
    (CodeFrame { text, caret_line_offset }, layout)
}

#[inline]
fn push_spaces(text: &mut String, count: usize) {
    const SPACES: &str = "                                ";
    text.extend(std::iter::repeat_n(SPACES, count / SPACES.len()));
    push_prefix(text, SPACES, count % SPACES.len());
}
