//! Builds the `source` string of the `SvelteRegisterBlock` event, by which development tools identify a block.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/shared/create_debugging_comment.js`.

use std::ops::Range;

use memchr::{memchr, memrchr};
use sv_base::js_value::is_whitespace;

use super::Renderer;
use crate::tree::{Node, NodeKind};

impl<'a> Renderer<'a, '_> {
    /// Returns the line, the column and the opening tag of the current block. Empty for the root block.
    pub fn create_debugging_comment(&self) -> &'a str {
        let Some(node) = self.get_block(self.current_block_id).source_node else { return "" };
        let source = self.component.source;
        let range = find_opening_tag(source.as_bytes(), node);
        let position = self.component.lines.get_position(range.start as u32);
        let tag = source.get(range).unwrap_or_default().replace(is_whitespace, " ").replace('"', "\\\"");
        self.b.alloc_str(format!("({}:{}) {tag}", position.line + 1, position.column))
    }
}

/// Returns the byte range of the opening tag of `node`, or of all of `node` if it is text or a comment.
fn find_opening_tag(source: &[u8], node: &Node) -> Range<usize> {
    if node.span.is_none() {
        return 0..skip_closing_braces(source, 1);
    }
    let start = node.span.start as usize;
    let expression = match node.kind.get() {
        NodeKind::Text(_) | NodeKind::Comment(_) => return start..node.span.end as usize,
        NodeKind::InlineComponent(_) | NodeKind::Element(_) | NodeKind::SlotTemplate(_) => {
            let first_child = node.children.get().first();
            let bracket_offset = first_child
                .and_then(|child| memrchr(b'>', &source[..child.span.start as usize]))
                .unwrap_or_else(|| find_byte(source, b'>', start));
            return start..bracket_offset + 1;
        }
        // The span of an `{:else}` branch starts after its tag.
        NodeKind::Branch if !node.parent.is_some_and(|parent| matches!(parent.kind.get(), NodeKind::AwaitBlock(_))) => {
            let brace_offset = memrchr(b'{', &source[..start]).unwrap_or(0);
            let extra_brace_count = source[..brace_offset].iter().rev().take_while(|&&byte| byte == b'{').count();
            let tag_start = brace_offset - extra_brace_count;
            return tag_start..skip_closing_braces(source, tag_start);
        }
        NodeKind::MustacheTag(expression) | NodeKind::RawMustacheTag(expression) | NodeKind::KeyBlock(expression) => {
            expression
        }
        NodeKind::IfBlock(if_block) => if_block.test,
        NodeKind::EachBlock(each_block) => each_block.expression,
        NodeKind::AwaitBlock(await_block) => await_block.expression,
        _ => return start..skip_closing_braces(source, start),
    };
    start..skip_closing_braces(source, expression.node.span.end as usize)
}

/// Returns the offset of the first `byte` at or after `start`, or `source.len()`.
fn find_byte(source: &[u8], byte: u8, start: usize) -> usize {
    memchr(byte, &source[start..]).map_or(source.len(), |offset| start + offset)
}

/// Returns the offset after the first run of `}` at or after `start`.
fn skip_closing_braces(source: &[u8], start: usize) -> usize {
    let brace_offset = find_byte(source, b'}', start);
    brace_offset + source[brace_offset..].iter().take_while(|&&byte| byte == b'}').count()
}
