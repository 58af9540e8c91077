//! The binding of `svelte-rs/lyt`. Each function returns a packed error, or its result in an array.
//!
//! `lib/lyt/binding-types.d.ts` declares the tuples, which cross the boundary faster than objects.

use napi::{Either, Result};
use napi_derive::napi;
use sv_base::{LineIndex, Span};
use sv_compiler::{LocatedDiagnostic, Phase};
use sv_lyt::{Block, CompiledTemplate, FileOptions, FlatNode, FlatNodeKind, Location, TemplateInput};

use crate::packing::pack_diagnostics;
use crate::panics;
use crate::text::Text;

type PackedResult<T> = Result<Either<Text, T>>;

/// The type, depth, location, name, value and flag of a `FlatNode`, and a directive's argument and modifiers.
type PackedNode = (String, u32, (u32, u32, u32, u32), Text, Option<Text>, bool, Vec<Text>);

type PackedAttributes = Vec<(Text, Text)>;

/// The source text before a block, and the kind, attributes and content of the block.
type PackedBlock = (Text, String, PackedAttributes, Text);

/// The code, its mappings, the styles, their mappings and the scope id.
type PackedFile = (Text, String, Vec<Text>, String, String);

type PackedAnalysis = (Vec<bool>, Vec<(String, Vec<u32>)>);

#[napi]
pub fn lyt_parse(source: Text) -> PackedResult<Vec<PackedNode>> {
    run_compiler(&source, None, || Ok(sv_lyt::parse_template(&source)?.into_iter().map(pack_node).collect()))
}

#[napi]
pub fn lyt_compile(
    source: Text,
    filename: Option<Text>,
    optimize: bool,
    packed_nodes: Option<Vec<PackedNode>>,
    custom_helpers: Option<Vec<String>>,
) -> PackedResult<(Text, String, String)> {
    let flat_nodes = packed_nodes.map(unpack_nodes);
    let input = TemplateInput {
        source: &source,
        transformed: flat_nodes.as_deref(),
        custom_helpers: custom_helpers.as_deref().unwrap_or(&[]),
    };
    run_compiler(&source, filename.as_deref(), || {
        let CompiledTemplate { expression, helpers } = sv_lyt::compile_template(input, optimize)?;
        Ok((Text(expression.code), expression.mappings, helpers.join(",")))
    })
}

#[napi]
pub fn lyt_analyze_static_nodes(source: Text, packed_nodes: Option<Vec<PackedNode>>) -> PackedResult<PackedAnalysis> {
    let flat_nodes = packed_nodes.map(unpack_nodes);
    let input = TemplateInput { source: &source, transformed: flat_nodes.as_deref(), custom_helpers: &[] };
    run_compiler(&source, None, || {
        sv_lyt::analyze_static_nodes(input).map(|analysis| (analysis.is_static, analysis.hoists))
    })
}

#[napi]
pub fn lyt_parse_file(source: Text, filename: Text) -> PackedResult<Vec<(String, PackedAttributes, u32, u32)>> {
    run_compiler(&source, Some(&filename), || {
        let blocks = sv_lyt::parse_file(&source)?;
        let lines = LineIndex::new(&source);
        let pack_block = |Block { kind, attributes, content }| {
            let attributes = attributes.into_iter().map(|(name, value)| (Text(name), Text(value))).collect();
            (kind, attributes, lines.to_utf16_offset(content.start), lines.to_utf16_offset(content.end))
        };
        Ok(blocks.into_iter().map(pack_block).collect())
    })
}

#[napi]
pub fn lyt_compile_file(
    packed_blocks: Vec<PackedBlock>,
    suffix: Text,
    filename: Text,
    runtime_module: Text,
    optimize: bool,
) -> PackedResult<PackedFile> {
    let (source, blocks) = assemble_source(packed_blocks, &suffix);
    let options = FileOptions { filename: &filename, runtime_module: &runtime_module, optimize };
    run_compiler(&source, Some(&filename), || {
        let file = sv_lyt::compile_file(&source, &blocks, &options)?;
        let styles = file.styles.into_iter().map(Text).collect();
        Ok((Text(file.module.code), file.module.mappings, styles, file.style_mappings, file.scope_id))
    })
}

#[napi]
pub fn lyt_generate_type_declarations(
    packed_blocks: Vec<PackedBlock>,
    suffix: Text,
    filename: Text,
) -> PackedResult<(Text,)> {
    let (source, blocks) = assemble_source(packed_blocks, &suffix);
    run_compiler(&source, Some(&filename), || Ok((Text(sv_lyt::generate_type_declarations(&source, &blocks)?),)))
}

#[napi]
pub fn lyt_scope_css(source: Text, attribute: String) -> PackedResult<(Text,)> {
    run_compiler(&source, None, || Ok((Text(sv_lyt::scope_css(&source, &attribute)?),)))
}

fn run_compiler<T>(
    source: &str,
    filename: Option<&str>,
    compile: impl FnOnce() -> sv_base::Result<T>,
) -> PackedResult<T> {
    panics::catch_panic(filename, || match compile() {
        Ok(value) => Either::B(value),
        Err(error) => {
            Either::A(pack_diagnostics(&[LocatedDiagnostic::new(*error, &LineIndex::new(source), Phase::Parse)]))
        }
    })
}

/// Concatenates the text of a file, whose blocks the caller may have changed. `suffix` follows the last block.
fn assemble_source(packed_blocks: Vec<PackedBlock>, suffix: &str) -> (String, Vec<Block>) {
    let mut source = String::new();
    let mut blocks = Vec::new();
    for (prefix, kind, attributes, text) in packed_blocks {
        source.push_str(&prefix);
        let content = Span::with_length(source.len() as u32, text.len());
        source.push_str(&text);
        let attributes = attributes.into_iter().map(|(name, value)| (name.0, value.0)).collect();
        blocks.push(Block { kind, content, attributes });
    }
    (source + suffix, blocks)
}

fn pack_node(FlatNode { depth, location, kind }: FlatNode) -> PackedNode {
    let location = (location.start, location.end, location.line, location.column);
    match kind {
        FlatNodeKind::Element { tag, is_self_closing } => {
            ("Element".into(), depth, location, Text(tag), None, is_self_closing, Vec::new())
        }
        FlatNodeKind::Text { content, is_expression } => {
            ("Text".into(), depth, location, Text(content), None, is_expression, Vec::new())
        }
        FlatNodeKind::Attribute { name, value } => {
            ("Attribute".into(), depth, location, Text(name), value.map(Text), false, Vec::new())
        }
        FlatNodeKind::Directive { name, value, argument, modifiers } => {
            let argument_and_modifiers = std::iter::once(argument).chain(modifiers).map(Text).collect();
            ("Directive".into(), depth, location, Text(name), Some(Text(value)), false, argument_and_modifiers)
        }
    }
}

fn unpack_nodes(packed_nodes: Vec<PackedNode>) -> Vec<FlatNode> {
    packed_nodes.into_iter().map(unpack_node).collect()
}

fn unpack_node(packed_node: PackedNode) -> FlatNode {
    let (node_type, depth, (start, end, line, column), Text(name), value, flag, argument_and_modifiers) = packed_node;
    let value = value.map(|Text(value)| value);
    let kind = match node_type.as_str() {
        "Element" => FlatNodeKind::Element { tag: name, is_self_closing: flag },
        "Text" => FlatNodeKind::Text { content: name, is_expression: flag },
        "Attribute" => FlatNodeKind::Attribute { name, value },
        _ => {
            let mut strings = argument_and_modifiers.into_iter().map(|Text(string)| string);
            let argument = strings.next().unwrap_or_default();
            FlatNodeKind::Directive { name, value: value.unwrap_or_default(), argument, modifiers: strings.collect() }
        }
    };
    FlatNode { depth, location: Location { start, end, line, column }, kind }
}
