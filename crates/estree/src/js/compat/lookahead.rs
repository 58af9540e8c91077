//! Repeats the comments that older versions of acorn-typescript report twice, because they read them in a lookahead
//! and again after backtracking.

use oxc_ast::ast as oxc;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span as OxcSpan};
use sv_base::Span;
use sv_base::js_value::is_blank;
use sv_syntax::js::{Comment, OxcFragments, OxcNode};

/// The sorted end offsets of the tokens after which a lookahead reads one more token.
#[derive(Default)]
pub struct LookaheadOffsets(Vec<u32>);

impl LookaheadOffsets {
    pub fn from_fragments(fragments: &OxcFragments) -> Self {
        let mut collector = OffsetCollector { offsets: Vec::new(), base_offset: 0 };
        for fragment in fragments.iter().filter(|fragment| !fragment.comments.is_empty()) {
            collector.base_offset = fragment.base_offset;
            match fragment.node {
                OxcNode::Program(program) => collector.visit_program(program),
                OxcNode::Statement(statement) => collector.visit_statement(statement),
                OxcNode::Expression(node) | OxcNode::EachCast(node) => collector.visit_expression(node),
                OxcNode::Pattern(pattern) => collector.visit_binding_pattern(pattern),
                OxcNode::Parameters(parameters) => collector.visit_formal_parameters(parameters),
                OxcNode::Type(ts_type) => collector.visit_ts_type(ts_type),
                OxcNode::TagComment => {}
            }
        }
        collector.offsets.sort_unstable();
        LookaheadOffsets(collector.offsets)
    }

    /// Returns `comments`, with a second copy of each sequence of adjacent comments that starts at one of the offsets.
    pub fn repeat_comments(&self, comments: &[Comment], source: &str) -> Vec<Comment> {
        let is_adjacent = |end: u32, comment: &Comment| is_blank(Span::new(end, comment.span.start).get_text(source));
        let mut repeated = Vec::with_capacity(comments.len());
        for sequence in comments.chunk_by(|previous, next| is_adjacent(previous.span.end, next)) {
            repeated.extend(sequence);
            let preceding_offsets = &self.0[..self.0.partition_point(|&offset| offset <= sequence[0].span.start)];
            if preceding_offsets.last().is_some_and(|&offset| is_adjacent(offset, &sequence[0])) {
                repeated.extend(sequence);
            }
        }
        repeated
    }
}

struct OffsetCollector {
    offsets: Vec<u32>,
    base_offset: u32,
}

impl OffsetCollector {
    fn add_offset(&mut self, offset: u32) {
        self.offsets.push(offset.wrapping_add(self.base_offset));
    }

    fn add_opening_bracket(&mut self, span: OxcSpan) {
        self.add_offset(span.start + 1);
    }

    /// A return type that is one identifier is first read as the start of a type predicate.
    fn add_return_type(&mut self, annotation: Option<&oxc::TSTypeAnnotation>) {
        let Some(annotation) = annotation else { return };
        let is_identifier = match &annotation.type_annotation {
            oxc::TSType::TSTypeReference(reference) => {
                reference.type_name.is_identifier() && reference.type_arguments.is_none()
            }
            oxc::TSType::TSVoidKeyword(_) | oxc::TSType::TSNullKeyword(_) => false,
            ts_type => ts_type.is_keyword(),
        };
        if is_identifier {
            self.add_offset(annotation.span.end);
        }
    }
}

impl<'a> Visit<'a> for OffsetCollector {
    fn visit_ts_type(&mut self, ts_type: &oxc::TSType<'a>) {
        match ts_type {
            oxc::TSType::TSTypeLiteral(_) | oxc::TSType::TSMappedType(_) | oxc::TSType::TSParenthesizedType(_) => {
                self.add_opening_bracket(ts_type.span());
            }
            oxc::TSType::TSFunctionType(function) => {
                if function.type_parameters.is_none() {
                    self.add_opening_bracket(function.span);
                }
                self.add_return_type(Some(&function.return_type));
            }
            _ => {}
        }
        walk::walk_ts_type(self, ts_type);
    }

    fn visit_ts_method_signature(&mut self, signature: &oxc::TSMethodSignature<'a>) {
        self.add_return_type(signature.return_type.as_deref());
        walk::walk_ts_method_signature(self, signature);
    }

    /// The right operand of `<` is first read as a type argument.
    fn visit_binary_expression(&mut self, expression: &oxc::BinaryExpression<'a>) {
        let mut root = &expression.right;
        while let oxc::Expression::StaticMemberExpression(member) = root {
            root = &member.object;
        }
        if expression.operator == oxc::BinaryOperator::LessThan && (root.is_identifier_reference() || root.is_literal())
        {
            self.add_offset(expression.span.end);
        }
        walk::walk_binary_expression(self, expression);
    }
}
