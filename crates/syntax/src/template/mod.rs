//! The template parser. It is iterative, with an explicit stack of open elements and blocks.
//!
//! Upstream: `phases/1-parse/index.js`, `phases/1-parse/state/fragment.js`, `phases/1-parse/state/text.js`.

mod attribute;
mod block;
mod compat;
mod cursor;
mod directive;
mod element;
mod expression;
mod language;
mod options;
mod recovery;
mod script;
mod stack;
mod svelte4;
mod tag;
mod text;

use oxc_allocator::Allocator;
use sv_base::{Diagnostic, Error, Feature, Features, Result, Span, Warnings, errors, js_value};

use self::stack::{OpenNode, StackFrame};
pub use self::svelte4::TRIMMED_WHITESPACE;
use crate::ast::*;
use crate::js::{JsParser, Language, OxcFragments};

#[derive(Clone, Copy, Default)]
pub struct ParserOptions {
    pub features: Features,
    /// Whether to recover from syntax errors, for editors that parse incomplete input.
    pub loose: bool,
    /// Whether to parse the grammar of Svelte 4.
    pub svelte4: bool,
    /// Svelte 4 only: whether to omit the `<style>` element without parsing its content.
    pub skip_style: bool,
}

struct Parser<'a, 'w> {
    arena: &'a Allocator,
    /// The source without trailing whitespace.
    source: &'a str,
    offset: u32,
    /// The offset of the `{` of the most recent tag.
    tag_start: u32,
    /// A cached range of `source` without `&`. Text inside it needs no search for character references.
    ampersand_free_span: Span,
    options: ParserOptions,
    js_parser: JsParser<'a>,
    warnings: &'w mut Warnings,
    stack: Vec<StackFrame<'a>>,
    /// The completed children of the root and of every open node, outermost first.
    nodes: Vec<Node<'a>>,
    /// The attributes of the current opening tag.
    attributes: Vec<Attribute<'a>>,
    id_counts: IdCounts,
    branch_spans: Vec<Span>,
    module: Option<Script<'a>>,
    instance: Option<Script<'a>>,
    style: Option<Style<'a>>,
    /// The first TypeScript error of each script. They are reported in this order, after that of the markup.
    instance_typescript_error: Option<Error>,
    module_typescript_error: Option<Error>,
    /// The kinds parsed so far of the elements that may occur only once, at the top level.
    root_only_meta_tags: Vec<ElementKind>,
    last_auto_closed_tag: Option<AutoClosedTag<'a>>,
}

/// An element that the opening tag of another element closed implicitly.
struct AutoClosedTag<'a> {
    name: &'a str,
    closed_by: &'a str,
    depth: usize,
}

pub fn parse_component<'a>(
    arena: &'a Allocator,
    source: &'a str,
    options: ParserOptions,
    warnings: &mut Warnings,
) -> Result<Root<'a>> {
    Parser::new(arena, source, options, detect_language(source, options), warnings).parse_source()
}

/// Like `parse_component`, but also returns oxc's AST of each JavaScript fragment.
pub fn parse_with_oxc_fragments<'a>(
    arena: &'a Allocator,
    source: &'a str,
    options: ParserOptions,
) -> Result<(Root<'a>, OxcFragments<'a>)> {
    let mut warnings = Warnings::default();
    let mut parser = Parser::new(arena, source, options, detect_language(source, options), &mut warnings);
    parser.js_parser.oxc_fragments = Some(OxcFragments::default());
    let root = parser.parse_source()?;
    Ok((root, parser.js_parser.oxc_fragments.unwrap_or_default()))
}

fn detect_language(source: &str, options: ParserOptions) -> Language {
    if !options.svelte4 && language::is_typescript(source) { Language::TypeScript } else { Language::JavaScript }
}

impl<'a, 'w> Parser<'a, 'w> {
    fn new(
        arena: &'a Allocator,
        source: &'a str,
        options: ParserOptions,
        language: Language,
        warnings: &'w mut Warnings,
    ) -> Self {
        let source = source.trim_end_matches(js_value::is_whitespace);
        Parser {
            arena,
            source,
            offset: 0,
            tag_start: 0,
            ampersand_free_span: Span::from_offset(0),
            options,
            js_parser: JsParser::new(arena, source, language),
            warnings,
            stack: Vec::with_capacity(16),
            nodes: Vec::with_capacity(64),
            attributes: Vec::with_capacity(8),
            id_counts: IdCounts::default(),
            branch_spans: Vec::new(),
            module: None,
            instance: None,
            style: None,
            instance_typescript_error: None,
            module_typescript_error: None,
            root_only_meta_tags: Vec::new(),
            last_auto_closed_tag: None,
        }
    }

    fn parse_source(&mut self) -> Result<Root<'a>> {
        self.read_root().map_err(|error| {
            let error = if self.options.features.contains(Feature::TYPESCRIPT_HINT) {
                self.add_typescript_hint(error)
            } else {
                error
            };
            if self.options.svelte4 { self.convert_to_svelte4_error(*error) } else { error }
        })
    }

    /// Replaces the syntax error `error` with a hint about `lang="ts"` if the source is valid as TypeScript.
    fn add_typescript_hint(&self, error: Error) -> Error {
        let is_syntax_error = matches!(error.code, "js_parse_error" | "expected_token");
        if !is_syntax_error || self.js_parser.is_typescript() || self.options.loose || !self.is_valid_typescript() {
            return error;
        }
        let start = error.span.map(|span| Span::from_offset(span.start));
        if self.options.svelte4 {
            return Box::new(Diagnostic { code: error.code, ..*sv_base::svelte4::errors::typescript(start) });
        }
        errors::js_parse_error(
            start,
            "TypeScript syntax is not allowed in a JavaScript component. Add `lang=\"ts\"` to a `<script>` tag",
        )
    }

    fn is_valid_typescript(&self) -> bool {
        let options = ParserOptions { features: self.options.features, ..ParserOptions::default() };
        let mut warnings = Warnings::default();
        Parser::new(self.arena, self.source, options, Language::TypeScript, &mut warnings).read_root().is_ok()
    }

    fn read_root(&mut self) -> Result<Root<'a>> {
        while let Some(byte) = self.peek_byte() {
            match byte {
                b'<' => self.read_element_or_comment()?,
                b'{' => self.read_tag()?,
                _ => self.read_text(),
            }
        }
        let options = if self.options.svelte4 {
            self.check_svelte4_unclosed_nodes()?;
            None
        } else {
            self.close_remaining_nodes()?;
            self.extract_svelte_options()?
        };
        Ok(Root {
            fragment: self.create_fragment(0),
            module: self.module,
            instance: self.instance,
            css: self.style.take(),
            options,
            comments: std::mem::take(&mut self.js_parser.comments),
            is_typescript: self.js_parser.is_typescript(),
            typescript_error: self
                .js_parser
                .typescript_error
                .take()
                .or_else(|| self.instance_typescript_error.take())
                .or_else(|| self.module_typescript_error.take()),
            id_counts: self.id_counts,
            branch_spans: std::mem::take(&mut self.branch_spans),
        })
    }

    /// Handles the nodes that are open at the end of the file: an error, unless `options.loose` is set.
    fn close_remaining_nodes(&mut self) -> Result {
        let Some(frame) = self.stack.last() else { return Ok(()) };
        if !self.options.loose {
            let span = Span::with_length(frame.node.get_start_offset(), 1);
            return Err(match &frame.node {
                OpenNode::Element(element) if element.kind == ElementKind::Regular => {
                    errors::element_unclosed(span, element.name)
                }
                node => node.create_unclosed_error(span),
            });
        }
        // Only the innermost node gets an end offset.
        self.close_current_node(self.get_end_offset());
        while !self.stack.is_empty() {
            self.close_current_node(Span::NONE.end);
        }
        Ok(())
    }

    /// Moves `nodes[first_index..]` into a new fragment.
    fn create_fragment(&mut self, first_index: usize) -> Fragment<'a> {
        self.id_counts.fragments += 1;
        Fragment { id: FragmentId::new(self.id_counts.fragments - 1), nodes: self.take_nodes(first_index) }
    }

    fn take_nodes(&mut self, first_index: usize) -> &'a [Node<'a>] {
        let nodes = self.arena.alloc_slice_copy(&self.nodes[first_index..]);
        self.nodes.truncate(first_index);
        nodes
    }
}
