//! Copies source text with insertions, removals and replacements, and maps the result to the source.

use memchr::memchr_iter;
use sv_base::Span;

use crate::MappedCode;

/// Applies edits in source order, in one pass.
///
/// The start of each copied range, each line in it and each replacement gets a mapping. Text before the current offset
/// is final: an edit of it removes nothing, and inserts its text at the end of the output.
pub struct SourceEditor<'e> {
    source: &'e str,
    /// The end of the source text that is already copied or skipped.
    offset: u32,
    output: &'e mut MappedCode,
}

impl<'e> SourceEditor<'e> {
    /// Edits `source` from `start` on, and appends the result to `output`.
    pub fn new(source: &'e str, start: u32, output: &'e mut MappedCode) -> Self {
        SourceEditor { source, offset: start, output }
    }

    pub fn offset(&self) -> u32 {
        self.offset
    }

    pub fn copy_to(&mut self, end: u32) {
        if end <= self.offset {
            return;
        }
        let text = Span::new(self.offset, end).get_text(self.source);
        let mut line_start = 0;
        for line_end in memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1).chain([text.len()]) {
            if line_start < line_end {
                self.output.add_mapping(self.offset + line_start as u32);
                self.output.code.push_str(&text[line_start..line_end]);
            }
            line_start = line_end;
        }
        self.offset = end;
    }

    pub fn skip_to(&mut self, end: u32) {
        self.offset = self.offset.max(end);
    }

    /// Appends `text` without a mapping.
    pub fn append_text(&mut self, text: &str) {
        self.output.code.push_str(text);
    }

    /// Maps the text that is appended next to the current offset.
    pub fn add_mapping(&mut self) {
        self.output.add_mapping(self.offset);
    }

    pub fn insert_text(&mut self, offset: u32, text: &str) {
        self.copy_to(offset);
        self.append_text(text);
    }

    pub fn remove_span(&mut self, span: Span) {
        self.copy_to(span.start);
        self.skip_to(span.end);
    }

    pub fn overwrite_span(&mut self, span: Span, text: &str) {
        self.copy_to(span.start);
        self.output.add_mapping(span.start);
        self.append_text(text);
        self.skip_to(span.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the edited text, and its mappings as pairs of generated and original offsets.
    fn edit_source(source: &str, edit: impl FnOnce(&mut SourceEditor)) -> (String, Vec<(u32, u32)>) {
        let mut output = MappedCode::default();
        let mut editor = SourceEditor::new(source, 0, &mut output);
        edit(&mut editor);
        editor.copy_to(source.len() as u32);
        (output.code, output.mappings.iter().map(|mapping| (mapping.generated, mapping.original)).collect())
    }

    #[test]
    fn maps_copied_ranges_lines_and_replacements() {
        let (code, mappings) = edit_source("ab cd\nef\n", |editor| {
            editor.insert_text(1, "++");
            editor.remove_span(Span::new(2, 3));
            editor.overwrite_span(Span::new(3, 4), "XYZ");
        });
        assert_eq!(code, "a++bXYZd\nef\n");
        assert_eq!(mappings, [(0, 0), (3, 1), (4, 3), (7, 4), (9, 6)]);
    }

    #[test]
    fn merges_overlapping_removals() {
        let (code, _) = edit_source("abcdef", |editor| {
            editor.remove_span(Span::new(1, 4));
            editor.remove_span(Span::new(2, 3));
            editor.remove_span(Span::new(3, 5));
        });
        assert_eq!(code, "af");
    }
}
