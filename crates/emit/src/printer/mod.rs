//! Prints a tree, with a mapping for each node that has a source span. Coverage tools drop a range whose last line has
//! no mapping, so a closing delimiter that can start a line is mapped too.
//!
//! Only the printer adds parentheses and semicolons, so transforms never handle precedence.

mod comments;
mod expression;
mod function;
mod literal;
mod module;
mod precedence;
mod quote;
mod statement;

use sv_base::simd::{get_source_window, push_prefix};
use sv_base::{Features, Span};
use sv_syntax::js::{Comment, Js};

use self::quote::QuoteNames;
use crate::{MappedCode, NameResolver};

/// Deeper code is indented no further, so that the output size is linear in the input.
const INDENTS: &str = "\n\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";

struct Printer<'s, 'a> {
    source: &'s str,
    comments: &'s [Comment],
    is_comment_printed: Vec<bool>,
    /// Whether hint comments are printed even if their node was removed. Set for Svelte 5.
    keeps_hints: bool,
    output: MappedCode,
    indent_level: usize,
    /// The output offset of the last expression statement, where `{`, `function` and `class` need parentheses.
    statement_start: usize,
    /// The output offset of the last arrow function's expression body, where `{` needs parentheses.
    arrow_body_start: usize,
    /// In the head of a `for`, `in` needs parentheses.
    in_for_head: bool,
    features: Features,
    /// Set for Svelte 4, whose code is made of quotes.
    quote_names: Option<Box<QuoteNames<'s, 'a>>>,
}

/// Prints the statements of a module after `header`. Spans in the tree refer to `source`.
pub fn print_module(header: &str, body: &[Js], source: &str, comments: &[Comment]) -> MappedCode {
    Printer::new(source, comments, None).print_program(header, body)
}

/// Like `print_module`, with the syntax that the printer of a release with `features` produces.
pub fn print_svelte5_module(
    header: &str,
    body: &[Js],
    source: &str,
    comments: &[Comment],
    features: Features,
) -> MappedCode {
    Printer { features, keeps_hints: true, ..Printer::new(source, comments, None) }.print_program(header, body)
}

/// As Svelte 4 does, this prints a function that is a property's value as a method, and never parenthesises an
/// optional chain.
pub fn print_svelte4_module(
    body: &[Js],
    source: &str,
    comments: &[Comment],
    name_resolver: &mut dyn NameResolver,
) -> MappedCode {
    Printer::new(source, comments, Some(Box::new(QuoteNames::new(name_resolver)))).print_program("", body)
}

pub fn format_string_literal(text: &str) -> String {
    let mut printer = Printer::new("", &[], None);
    printer.print_string_literal(text);
    printer.output.code
}

impl<'s, 'a> Printer<'s, 'a> {
    fn new(source: &'s str, comments: &'s [Comment], quote_names: Option<Box<QuoteNames<'s, 'a>>>) -> Self {
        let size_ratio = if quote_names.is_some() { 6 } else { 2 };
        let code = String::with_capacity(source.len() * size_ratio + 512);
        Printer {
            source,
            comments,
            is_comment_printed: vec![false; comments.len()],
            keeps_hints: false,
            output: MappedCode { code, mappings: Vec::with_capacity(source.len() / 8) },
            indent_level: 0,
            statement_start: usize::MAX,
            arrow_body_start: usize::MAX,
            in_for_head: false,
            features: Features::default(),
            quote_names,
        }
    }

    fn print_program(mut self, header: &str, body: &[Js]) -> MappedCode {
        self.write_str(header);
        self.print_statements(body);
        self.print_remaining_comments();
        self.write_str("\n");
        self.output
    }

    #[inline(always)]
    fn write_str(&mut self, text: &str) {
        self.output.code.push_str(text);
    }

    /// As `write_str`, but faster for a short subslice of the source.
    #[inline(always)]
    fn write_identifier(&mut self, name: &str) {
        match get_source_window::<32>(name, self.source) {
            Some(window) => push_prefix(&mut self.output.code, window, name.len()),
            None => self.write_str(name),
        }
    }

    fn get_output_offset(&self) -> usize {
        self.output.code.len()
    }

    #[inline]
    fn add_node_mapping(&mut self, node: Js) {
        if !node.span.is_none() {
            self.output.add_mapping(node.span.start);
        }
    }

    /// Writes `delimiter`, and maps it to the last character of `span`.
    #[inline]
    fn write_closing_delimiter(&mut self, delimiter: &str, span: Span) {
        // A generated node can have the span of a name, which may end in a multi-byte character.
        if !span.is_none() && self.source.as_bytes().get(span.end.wrapping_sub(1) as usize).is_some_and(u8::is_ascii) {
            self.output.add_mapping(span.end - 1);
        }
        self.write_str(delimiter);
    }

    fn write_newline(&mut self) {
        if self.get_output_offset() > 0 {
            push_prefix(&mut self.output.code, INDENTS, self.indent_level + 1);
        }
    }

    #[inline]
    fn print_parenthesized_if(&mut self, condition: bool, print: impl FnOnce(&mut Self)) {
        if condition {
            self.write_str("(");
        }
        print(self);
        if condition {
            self.write_str(")");
        }
    }

    /// Encloses the lines that `print` writes in braces, and indents them. `}` maps to the end of `span`.
    #[inline]
    fn print_in_braces(&mut self, span: Span, print: impl FnOnce(&mut Self)) {
        self.write_str("{");
        let start = self.get_output_offset();
        self.indent_level += 1;
        print(self);
        self.indent_level -= 1;
        if self.get_output_offset() > start {
            self.write_newline();
        }
        self.write_closing_delimiter("}", span);
    }

    #[inline]
    fn print_comma_separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.write_str(", ");
            }
            print(self, item);
        }
    }
}
