//! The entry points. Each one checks the size of its source and runs on a stack that fits the depth limit.

use oxc_allocator::Allocator;
use rustc_hash::FxHashMap;
use sv_base::{LineIndex, Result, Span, check_source_size, compute_hash, with_large_stack};
use sv_emit::{Builder, MappedCode, print_module};
use sv_syntax::js::{EmbeddedParser, Js};

use crate::ast::{Node, walk_nodes};
use crate::code_buffer::CodeBuffer;
use crate::lower::names::NameGenerator;
use crate::lower::{LoweredTemplate, LoweringOptions, lower_nodes, wrap_in_hoist_cache};
use crate::parse::parse_nodes;
use crate::sfc::module::{ModuleInput, build_module};
use crate::sfc::{blocks, declarations};
use crate::{Block, FlatNode, css, errors, flat};

#[derive(Clone, Copy, Default)]
pub struct TemplateInput<'a> {
    pub source: &'a str,
    /// The result of the node transforms, which is compiled instead of the AST of `source`.
    pub transformed: Option<&'a [FlatNode]>,
    /// The helpers that node transforms added. References to them get no `_ctx.` prefix.
    pub custom_helpers: &'a [String],
}

pub struct GeneratedCode {
    pub code: String,
    pub mappings: String,
}

pub struct CompiledTemplate {
    pub expression: GeneratedCode,
    /// The runtime helpers that `expression` uses, except `h`.
    pub helpers: Vec<&'static str>,
}

/// Elements and text nodes are indexed in preorder. Attributes and directives have no index.
pub struct StaticAnalysis {
    pub is_static: Vec<bool>,
    /// The variable name and the node indices of each hoisted value.
    pub hoists: Vec<(String, Vec<u32>)>,
}

pub struct FileOptions<'a> {
    pub filename: &'a str,
    pub runtime_module: &'a str,
    pub optimize: bool,
}

pub struct CompiledFile {
    pub module: GeneratedCode,
    pub styles: Vec<String>,
    /// The mappings of all `styles`, joined with line breaks.
    pub style_mappings: String,
    pub scope_id: String,
}

pub fn parse_template(source: &str) -> Result<Vec<FlatNode>> {
    run_with_arena(source, |arena| {
        let nodes = parse_nodes(&mut CodeBuffer::new(arena, source), get_full_span(source))?;
        Ok(flat::flatten_nodes(nodes, &LineIndex::new(source)))
    })
}

pub fn compile_template(input: TemplateInput, optimize: bool) -> Result<CompiledTemplate> {
    run_with_arena(input.source, |arena| {
        let b = Builder { arena };
        let mut buffer = CodeBuffer::new(arena, input.source);
        let nodes = build_ast(&mut buffer, input)?;
        let text = buffer.get_text();
        let options = LoweringOptions { optimize, custom_helpers: input.custom_helpers, ..LoweringOptions::default() };
        let LoweredTemplate { expression, hoists, mut helpers } = lower_template(&buffer, text, nodes, options)?;
        let mut output = print_expression(b, wrap_in_hoist_cache(b, expression, &hoists), text);
        buffer.remap_output(&mut output);
        helpers.retain(|&helper| helper != "h");
        Ok(CompiledTemplate { expression: encode_output(output, &LineIndex::new(input.source)), helpers })
    })
}

pub fn analyze_static_nodes(input: TemplateInput) -> Result<StaticAnalysis> {
    run_with_arena(input.source, |arena| {
        let mut buffer = CodeBuffer::new(arena, input.source);
        let nodes = build_ast(&mut buffer, input)?;
        let options =
            LoweringOptions { optimize: true, custom_helpers: input.custom_helpers, ..LoweringOptions::default() };
        let lowered = lower_template(&buffer, buffer.get_text(), nodes, options)?;
        let mut is_static = Vec::new();
        let mut index_by_address = FxHashMap::default();
        walk_nodes(nodes, 0, &mut |node, _| {
            index_by_address.insert(node.get_address(), is_static.len() as u32);
            is_static.push(node.is_static());
        });
        let get_indices = |nodes: &[Node]| nodes.iter().map(|node| index_by_address[&node.get_address()]).collect();
        let hoists = lowered.hoists.iter().map(|hoist| (hoist.name.into(), get_indices(hoist.nodes))).collect();
        Ok(StaticAnalysis { is_static, hoists })
    })
}

pub fn parse_file(source: &str) -> Result<Vec<Block>> {
    run_with_arena(source, |arena| blocks::parse_blocks(Builder { arena }, source))
}

pub fn compile_file(source: &str, blocks: &[Block], options: &FileOptions) -> Result<CompiledFile> {
    run_with_arena(source, |arena| {
        for block in blocks {
            block.validate_attributes()?;
        }
        let lines = LineIndex::new(source);
        let scope_id = compute_scope_id(options.filename, source);
        let module = encode_output(compile_module(arena, source, blocks, options, &scope_id)?, &lines);
        let mut joined_styles = MappedCode::default();
        let mut styles = Vec::new();
        for style in filter_blocks(blocks, "style") {
            let start = joined_styles.code.len();
            let scope_attribute = style.is_scoped().then_some(scope_id.as_str());
            css::write_stylesheet(arena, source, style.content, scope_attribute, &mut joined_styles)?;
            styles.push(joined_styles.code[start..].to_owned());
            joined_styles.code.push('\n');
        }
        Ok(CompiledFile { module, styles, style_mappings: joined_styles.encode_mappings(&lines), scope_id })
    })
}

pub fn generate_type_declarations(source: &str, blocks: &[Block]) -> Result<String> {
    run_with_arena(source, |arena| {
        let script = parse_script(&mut create_js_parser(arena, source, blocks), blocks)?;
        declarations::print_declarations(Builder { arena }, source, script)
    })
}

pub fn scope_css(source: &str, attribute: &str) -> Result<String> {
    run_with_arena(source, |arena| {
        let mut output = MappedCode::default();
        css::write_stylesheet(arena, source, get_full_span(source), Some(attribute), &mut output)?;
        Ok(output.code)
    })
}

fn run_with_arena<T>(source: &str, callback: impl FnOnce(&Allocator) -> Result<T>) -> Result<T> {
    check_source_size(source)?;
    with_large_stack(source.len(), || callback(&Allocator::default())).map_err(errors::remove_documentation_link)
}

fn get_full_span(source: &str) -> Span {
    Span::with_length(0, source.len())
}

/// Parses `input.source` and applies the result of the node transforms, if there is one.
fn build_ast<'a>(buffer: &mut CodeBuffer<'a>, input: TemplateInput<'a>) -> Result<&'a [Node<'a>]> {
    let nodes = parse_nodes(buffer, get_full_span(input.source))?;
    match input.transformed {
        Some(flat_nodes) => flat::unflatten_nodes(buffer, nodes, flat_nodes),
        None => Ok(nodes),
    }
}

/// Lowers a standalone template. `text` is the result of `buffer.get_text()`, to which the spans of the result refer.
fn lower_template<'a>(
    buffer: &CodeBuffer<'a>,
    text: &'a str,
    nodes: &'a [Node<'a>],
    options: LoweringOptions<'a, '_>,
) -> Result<LoweredTemplate<'a>> {
    check_source_size(text)?;
    let b = Builder { arena: buffer.arena };
    let names = NameGenerator::new(b, text, Default::default());
    let mut js_parser = EmbeddedParser::new(b.arena, text, false);
    lower_nodes(b, &mut js_parser, &names, options, nodes).map_err(|error| buffer.remap_error(error))
}

/// Compiles the `<script>` and the `<template>` of a file to one module.
fn compile_module(
    arena: &Allocator,
    source: &str,
    blocks: &[Block],
    options: &FileOptions,
    scope_id: &str,
) -> Result<MappedCode> {
    let mut buffer = CodeBuffer::new(arena, source);
    let template = match filter_blocks(blocks, "template").next() {
        Some(block) => Some(parse_nodes(&mut buffer, block.content)?),
        None => None,
    };
    let text = buffer.get_text();
    let scope_id = filter_blocks(blocks, "style").any(Block::is_scoped).then_some(scope_id);
    let lowering_options = LoweringOptions { optimize: options.optimize, scope_id, ..LoweringOptions::default() };
    let generate_module = || {
        let mut js_parser = create_js_parser(arena, text, blocks);
        let script = parse_script(&mut js_parser, blocks)?;
        let input = ModuleInput { source, script, template, runtime_module: options.runtime_module };
        let body = build_module(Builder { arena }, &mut js_parser, input, lowering_options)?;
        Ok(print_module("", &body, text, &js_parser.into_comments()?))
    };
    let mut output = generate_module().map_err(|error| buffer.remap_error(error))?;
    buffer.remap_output(&mut output);
    Ok(output)
}

fn filter_blocks<'b>(blocks: &'b [Block], kind: &'static str) -> impl Iterator<Item = &'b Block> {
    blocks.iter().filter(move |block| block.kind == kind)
}

/// Creates the parser for both the script and the template, whose expressions use the language of the script.
fn create_js_parser<'a>(arena: &'a Allocator, text: &'a str, blocks: &[Block]) -> EmbeddedParser<'a> {
    let is_typescript = filter_blocks(blocks, "script").next().is_some_and(Block::is_typescript);
    EmbeddedParser::new(arena, text, is_typescript)
}

fn parse_script<'a>(js_parser: &mut EmbeddedParser<'a>, blocks: &[Block]) -> Result<&'a [Js<'a>]> {
    match filter_blocks(blocks, "script").next() {
        Some(script) => Ok(js_parser.parse_module(script.content)?.get_statements()),
        None => Ok(&[]),
    }
}

/// Hashes `filename` and `source`. The result does not depend on the path separator of the platform.
fn compute_scope_id(filename: &str, source: &str) -> String {
    let digest = compute_hash(&[&filename.replace('\\', "/"), "\n", source].concat());
    format!("data-v-{:08x}", u32::from_str_radix(&digest, 36).unwrap_or_default())
}

/// Prints `expression` as the argument of a `return` statement, and removes the rest of that statement.
pub(crate) fn print_expression<'a>(b: Builder<'a>, expression: Js<'a>, text: &str) -> MappedCode {
    const KEYWORD: &str = "return ";
    let mut output = print_module("", &[b.return_statement(expression)], text, &[]);
    output.code.truncate(output.code.len() - ";\n".len());
    output.code.drain(..KEYWORD.len());
    for mapping in &mut output.mappings {
        mapping.generated -= KEYWORD.len() as u32;
    }
    output
}

fn encode_output(output: MappedCode, lines: &LineIndex) -> GeneratedCode {
    GeneratedCode { mappings: output.encode_mappings(lines), code: output.code }
}
