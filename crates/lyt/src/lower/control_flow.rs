//! Lowers the `if`, `else-if`, `else` and `each` directives.
//!
//! A chain is one node, followed by its `else-if` and `else` siblings if it is an element with `if`.

use rustc_hash::FxHashSet;
use sv_base::Result;
use sv_base::js_value::is_identifier_byte;
use sv_syntax::js::{Js, JsNodeKind, find_unmatched_bracket};

use super::Lowering;
use super::children::PatchMode;
use super::names::Helper;
use super::validate::validate_directives;
use crate::ast::DirectiveKind::*;
use crate::ast::*;
use crate::code_buffer::CodeSlice;
use crate::errors;

/// What the elements of a chain are lowered to.
#[derive(Clone, Copy)]
pub enum ChainOutput {
    Nodes(PatchMode),
    /// Objects that are spread into the slots object of a component.
    Slots,
}

/// The parsed value of an `each` directive.
struct EachLoop<'a> {
    parameters: &'a [Js<'a>],
    collection: CodeSlice<'a>,
}

/// Returns the node count of the chain that starts at `nodes[0]`, including the whitespace between its branches.
pub fn get_chain_length(nodes: &[Node]) -> usize {
    let get_branch_kind = |node: Node| Some(node.as_element()?.find_branch_directive()?.kind);
    let mut length = 1;
    let mut last_kind = nodes.first().copied().and_then(get_branch_kind);
    while matches!(last_kind, Some(If | ElseIf))
        && let Some(blank_count) = nodes[length..].iter().position(|node| !node.is_blank())
        && let next_kind @ Some(ElseIf | Else) = get_branch_kind(nodes[length + blank_count])
    {
        length += blank_count + 1;
        last_kind = next_kind;
    }
    length
}

impl<'a> Lowering<'a, '_> {
    /// Lowers `nodes`, which are one chain as measured by `get_chain_length`.
    pub(super) fn lower_chain(&mut self, nodes: &'a [Node<'a>], output: ChainOutput) -> Result<Js<'a>> {
        if let Some(branch) = nodes[0].as_element().and_then(Element::find_branch_directive)
            && branch.kind != If
        {
            return Err(errors::else_misplaced(branch.span.start, branch.kind.as_str()));
        }
        self.lower_branches(nodes, output)
    }

    /// Lowers the remaining branches of a chain, or returns `null` if `nodes` has none.
    fn lower_branches(&mut self, nodes: &'a [Node<'a>], output: ChainOutput) -> Result<Js<'a>> {
        for (index, node) in nodes.iter().enumerate() {
            if let Some(element) = node.as_element() {
                validate_directives(element)?;
                return self
                    .with_nesting(element.span.start, |this| this.lower_branch(element, &nodes[index + 1..], output));
            }
        }
        Ok(self.b.null())
    }

    fn lower_branch(
        &mut self,
        element: &'a Element<'a>,
        alternates: &'a [Node<'a>],
        output: ChainOutput,
    ) -> Result<Js<'a>> {
        let each_loop = element.find_directive(Each).map(|directive| self.parse_each_loop(directive)).transpose()?;
        let lower_item = |this: &mut Self| match output {
            ChainOutput::Nodes(mode) => this.lower_element(element, mode),
            ChainOutput::Slots => this.build_slot_object(element),
        };
        let lower_body = |this: &mut Self| match &each_loop {
            Some(each_loop) => this.build_loop(each_loop, output, lower_item),
            None => lower_item(this),
        };
        let Some(condition) = element.find_branch_directive().filter(|branch| branch.kind != Else) else {
            return lower_body(self);
        };
        let test = self.js_parser.parse_expression(condition.value.to_span())?;
        let build_conditional = |this: &mut Self, lower_consequent: &dyn Fn(&mut Self) -> Result<Js<'a>>| {
            let test = this.prefix_identifiers(test)?;
            let consequent = lower_consequent(this)?;
            let alternate = this.lower_branches(alternates, output)?;
            Ok(this.b.node(JsNodeKind::Conditional { test, consequent, alternate }))
        };
        match &each_loop {
            // A condition that references a loop variable filters the items. Any other condition guards the loop.
            Some(each_loop) if has_parameter_reference(test, each_loop.parameters) => {
                self.build_loop(each_loop, output, |this| build_conditional(this, &lower_item))
            }
            _ => build_conditional(self, &lower_body),
        }
    }

    fn parse_each_loop(&mut self, directive: &Directive<'a>) -> Result<EachLoop<'a>> {
        let value = directive.value;
        let create_error = || errors::each_invalid(directive.span.start, value.text.trim_ascii());
        let keyword_start = find_loop_keyword(value.text).ok_or_else(create_error)?;
        let aliases = value.slice_range(0, keyword_start).trim_whitespace();
        let parameters =
            self.js_parser.parse_parameters(aliases.strip_brackets('(', ')').unwrap_or(aliases).to_span())?;
        let collection = value.slice_range(keyword_start + "in".len(), value.text.len());
        if parameters.is_empty() || collection.is_blank() {
            return Err(create_error());
        }
        Ok(EachLoop { parameters, collection })
    }

    /// Builds the `renderList` call. `lower_body` runs with the loop variables in scope.
    fn build_loop(
        &mut self,
        each_loop: &EachLoop<'a>,
        output: ChainOutput,
        lower_body: impl FnOnce(&mut Self) -> Result<Js<'a>>,
    ) -> Result<Js<'a>> {
        let b = self.b;
        let collection = self.lower_expression(each_loop.collection)?;
        let render_item = self.build_scoped_function(each_loop.parameters, lower_body)?;
        let list = b.call(self.use_helper(Helper::RenderList), &[collection, render_item]);
        Ok(match output {
            ChainOutput::Nodes(_) => list,
            ChainOutput::Slots => b.call("Object.assign", &[b.object(&[]), b.spread(list)]),
        })
    }
}

/// Returns the offset of the first `in` or `of` in `text` that is outside brackets and is not the first word.
fn find_loop_keyword(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut offset = 0;
    while offset < bytes.len() {
        let word_length =
            bytes[offset..].iter().take_while(|&&byte| is_identifier_byte(byte) || !byte.is_ascii()).count();
        let is_keyword = matches!(&bytes[offset..offset + word_length], b"in" | b"of");
        if is_keyword && !bytes[..offset].trim_ascii().is_empty() {
            return Some(offset);
        }
        offset = match bytes[offset] {
            b'(' | b'[' | b'{' => find_unmatched_bracket(text, offset + 1) + 1,
            _ => offset + word_length.max(1),
        };
    }
    None
}

/// Whether `expression` contains an identifier with a name that `parameters` declare.
fn has_parameter_reference<'a>(expression: Js<'a>, parameters: &[Js<'a>]) -> bool {
    let identifiers = parameters.iter().flat_map(|parameter| parameter.extract_identifiers());
    let names: FxHashSet<_> = identifiers.map(|identifier| identifier.get_text()).collect();
    let mut has_reference = false;
    expression.for_each_identifier(&mut |identifier| has_reference |= names.contains(identifier.get_text()));
    has_reference
}
