//! Finds the oxc AST (`OxcFragment`) of each script, expression and pattern of a component, and converts it.
//!
//! Upstream: `phases/1-parse/read/expression.js`, `phases/1-parse/read/context.js`, `phases/1-parse/state/tag.js`.

use std::borrow::Cow;
use std::cell::Cell;

use oxc_span::GetSpan;
use sv_base::js_value::is_whitespace;
use sv_base::{Error, Feature, Features, Span};
use sv_syntax::js::{Comment, Js, JsNodeKind, OxcFragment, OxcFragments, OxcNode};

use super::{OxcConverter, comments, comments4, compat, erase};
use crate::lines::Origin;
use crate::value::{Node, Value, list};
use crate::{Dialect, Options};

/// Converts the JavaScript of one component.
pub struct JsConverter<'a> {
    pub source: &'a str,
    pub features: Features,
    pub dialect: Dialect,
    fragments: &'a OxcFragments<'a>,
    pub(super) is_typescript: bool,
    erase_types: bool,
    /// `Some` if comments are repeated, without `Feature::TYPESCRIPT_COMMENTS_REPORTED_ONCE`.
    lookahead_offsets: Option<compat::LookaheadOffsets>,
    /// The last error. Conversion continues after an error, so that no method has to return a `Result`.
    pub error: Cell<Option<Error>>,
}

impl<'a> JsConverter<'a> {
    pub fn new(source: &'a str, fragments: &'a OxcFragments<'a>, is_typescript: bool, options: Options) -> Self {
        let repeats_comments = is_typescript && !options.features.contains(Feature::TYPESCRIPT_COMMENTS_REPORTED_ONCE);
        JsConverter {
            source,
            features: options.features,
            dialect: options.dialect,
            fragments,
            is_typescript,
            erase_types: options.erase_types && is_typescript,
            lookahead_offsets: repeats_comments.then(|| compat::LookaheadOffsets::from_fragments(fragments)),
            error: Cell::new(None),
        }
    }

    pub fn is_svelte4(&self) -> bool {
        self.dialect == Dialect::Svelte4
    }

    /// Whether an import has an `attributes` or `options` field even if the source has none.
    pub(super) fn has_default_import_attributes(&self) -> bool {
        !self.is_typescript && !self.is_svelte4()
    }

    /// Converts the whole fragment that contains `node`: a program, a declaration or an expression.
    pub fn convert_node(&'a self, node: Js<'a>) -> Node<'a> {
        self.apply_type_erasure(self.convert_with_types(node))
    }

    /// Converts the `program` of a script. `root_comments` are the JavaScript comments of the whole component.
    pub fn convert_script_program(&'a self, program: Js<'a>, root_comments: &[Comment]) -> Node<'a> {
        let mut node = self.convert_with_types(program);
        if !self.features.contains(Feature::SCRIPT_EXCLUDES_PRECEDING_COMMENTS) {
            let root_comments = self.get_reported_comments(root_comments);
            let preceding = root_comments.iter().take_while(|comment| comment.span.start < program.span.start);
            let converted = preceding.map(|comment| {
                let mut node = self.convert_root_comment(comment);
                node.head.loc = None;
                node.remove("loc");
                node.into()
            });
            compat::attach_preceding_comments(&mut node, converted.collect());
        }
        self.apply_type_erasure(node)
    }

    /// Converts `value`, which is the value of a property of the object expression in a tag.
    pub fn convert_property_value(&'a self, value: Js<'a>) -> Option<Node<'a>> {
        let mut properties =
            self.convert_node(value).remove_list("properties").into_iter().filter_map(Value::into_node);
        properties.find(|property| property.head.span.contains(value.span))?.remove_child("value")
    }

    /// Converts the identifiers of a `{@debug}` tag, which were parsed as one expression.
    pub fn convert_debug_identifiers(&'a self, identifiers: &[Js<'a>]) -> Value<'a> {
        let Some(first) = identifiers.first() else { return Value::List(Vec::new()) };
        let mut expression = self.convert_node(first);
        expression.remove("expressions").unwrap_or_else(|| Value::from_iter([expression]))
    }

    /// Converts the `expression` of an `{#each}` block. Its fragment can include `as context` and `, index`, which
    /// also parse as part of an expression.
    pub fn convert_each_expression(&'a self, node: Js<'a>, context: Option<Js<'a>>) -> Node<'a> {
        let mut expression = self.convert_with_types(node);
        let is_cast = self.find_fragment(node).is_some_and(|fragment| matches!(fragment.node, OxcNode::EachCast(_)));
        if (is_cast || context.is_none())
            && expression.head.node_type == "SequenceExpression"
            && let Some(first) = expression.remove_list("expressions").into_iter().find_map(Value::into_node)
        {
            expression = first;
        }
        let cast_end = expression.head.span.end;
        if is_cast && let Some(operand_end) = remove_final_cast(&mut expression, cast_end) {
            expression.head.span.end = operand_end;
        }
        self.apply_type_erasure(expression)
    }

    /// Converts a pattern that a block or tag declares, with its type annotation.
    pub fn convert_pattern(&'a self, node: Js<'a>) -> Node<'a> {
        let mut pattern =
            if node.is_identifier() { self.convert_template_identifier(node) } else { self.convert_with_types(node) };
        let start = pattern.head.span.end;
        let colon_offset = self.source.len() - self.source[start as usize..].trim_start_matches(is_whitespace).len();
        if let Some(fragment) = self.fragments.find_at_offset(colon_offset as u32)
            && matches!(fragment.node, OxcNode::Type(_))
        {
            let ts_type = self.convert_fragment(fragment).remove("typeAnnotation");
            let end = ts_type.as_ref().and_then(Value::as_node).map_or(start, |ts_type| ts_type.head.span.end);
            if !node.is_identifier() {
                pattern.head.span.end = end;
            }
            let annotation = Node::new("TSTypeAnnotation", Span::new(start, end)).with("typeAnnotation", ts_type);
            pattern = pattern.with("typeAnnotation", annotation);
        }
        self.apply_type_erasure(pattern)
    }

    pub fn convert_snippet_parameters(&'a self, parameters: &[Js<'a>]) -> Value<'a> {
        parameters
            .first()
            .and_then(|first| self.convert_node(first).remove("params"))
            .unwrap_or(Value::List(Vec::new()))
    }

    /// Converts an identifier that the template parser read without oxc.
    pub fn convert_template_identifier(&self, node: Js<'a>) -> Node<'a> {
        let loc = (!self.is_svelte4()).then_some(Value::Location(node.span));
        Node::new("Identifier", node.span).with("name", node.get_text()).with_some("loc", loc)
    }

    /// Converts the declaration of a `{let}` or `{const}` tag. In loose mode, an incomplete one declares an empty name.
    pub fn convert_tag_declaration(&'a self, node: Js<'a>) -> Node<'a> {
        if let Some((id, _)) = node.iter_declarators().next()
            && is_placeholder(id)
        {
            let declarator =
                Node::new("VariableDeclarator", id.span).with("id", self.convert_node(id)).with("init", Value::Null);
            let kind = if node.span.get_text(self.source).starts_with("const") { "const" } else { "let" };
            return Node::new("VariableDeclaration", node.span)
                .with("kind", kind)
                .with("declarations", Value::from_iter([declarator]));
        }
        self.convert_node(node)
    }

    /// Converts the `comments` of the root node.
    pub fn convert_root_comments(&self, root_comments: &[Comment]) -> Value<'a> {
        list(&*self.get_reported_comments(root_comments), |comment| self.convert_root_comment(comment))
    }

    /// Returns `comments` as the JavaScript parser of the release reports them.
    fn get_reported_comments<'c>(&self, comments: &'c [Comment]) -> Cow<'c, [Comment]> {
        match &self.lookahead_offsets {
            Some(offsets) => offsets.repeat_comments(comments, self.source).into(),
            None => comments.into(),
        }
    }

    fn convert_root_comment(&self, &Comment { span, is_block, .. }: &Comment) -> Node<'a> {
        match self.fragments.find_at_offset(span.start) {
            Some(OxcFragment { node: OxcNode::TagComment, .. }) => {
                Node::new(comments::get_comment_type(is_block), span)
                    .with("value", comments::get_comment_text(self.source, span, is_block))
                    .with("loc", Value::Location(span))
            }
            fragment => {
                let origin = fragment.map_or(Origin::Tag(span.start), |fragment| self.get_origin(fragment));
                let mut comment = comments::convert_comment(self.source, span, is_block, origin);
                comment.head.loc = Some((span, origin));
                comment
            }
        }
    }

    /// Returns the fragment that contains `node`, or `None` if oxc did not parse `node`.
    pub fn find_fragment(&self, node: Js<'a>) -> Option<&'a OxcFragment<'a>> {
        if is_placeholder(node) { None } else { self.fragments.find_at_offset(node.span.start) }
    }

    /// Returns the end offset of the `{@const}` declarator whose initializer is `init`, which converts to `init_node`.
    pub fn get_declarator_end(&self, init: Js<'a>, init_node: &Node) -> u32 {
        match self.find_fragment(init) {
            Some(&OxcFragment { node: OxcNode::Expression(expression), base_offset, comments, .. })
                if self.features.contains(Feature::CONST_DECLARATOR_INCLUDES_PARENTHESES) =>
            {
                let mut end = expression.span().end;
                if !self.features.contains(Feature::CONST_DECLARATOR_EXCLUDES_COMMENTS)
                    && let Some(comment) = comments.last()
                {
                    end = end.max(comment.span.end);
                }
                end.wrapping_add(base_offset)
            }
            _ => init_node.head.span.end,
        }
    }

    fn convert_with_types(&'a self, node: Js<'a>) -> Node<'a> {
        match self.find_fragment(node) {
            Some(fragment) => self.convert_fragment(fragment),
            None => self.convert_simple_expression(node, Origin::Tag(node.span.start)),
        }
    }

    fn apply_type_erasure(&self, mut node: Node<'a>) -> Node<'a> {
        if self.erase_types {
            erase::erase_types(&mut node);
        }
        node
    }

    fn convert_fragment(&'a self, fragment: &OxcFragment<'a>) -> Node<'a> {
        let keeps_parentheses = self.has_parentheses_nodes(fragment);
        let origin = self.get_origin(fragment);
        let converter = OxcConverter { js: self, base_offset: fragment.base_offset, origin, keeps_parentheses };
        let mut node = match fragment.node {
            OxcNode::Program(program) => converter.convert_program(program),
            OxcNode::Statement(statement) => converter.convert_statement(statement),
            OxcNode::Expression(expression) | OxcNode::EachCast(expression) => converter.convert_expression(expression),
            OxcNode::Pattern(pattern) => converter.convert_pattern(pattern),
            OxcNode::Parameters(parameters) => converter
                .create_node("Parameters", parameters.span)
                .with("params", converter.convert_parameters(None, parameters)),
            OxcNode::Type(ts_type) => {
                Node::new("Annotation", fragment.span).with("typeAnnotation", converter.convert_type(ts_type))
            }
            OxcNode::TagComment => Node::object(),
        };
        let source_comments = Vec::from_iter(fragment.comments.iter().map(|comment| Comment {
            span: converter.convert_span(comment.span),
            is_block: !comment.is_line(),
            has_next_in_group: false,
        }));
        let reported_comments = self.get_reported_comments(&source_comments);
        let comment_nodes = reported_comments
            .iter()
            .map(|comment| comments::convert_comment(self.source, comment.span, comment.is_block, origin));
        if self.is_svelte4() {
            comments4::attach_comments(&mut node, comment_nodes.collect(), self.source);
        } else {
            comments::attach_comments(&mut node, comment_nodes.collect(), self.source);
        }
        if keeps_parentheses && !matches!(fragment.node, OxcNode::Parameters(_)) {
            comments::remove_parentheses(&mut node, self.features);
        }
        node
    }

    /// Whether `fragment` needs `ParenthesizedExpression` nodes: for its comments, or because they are in the result.
    fn has_parentheses_nodes(&self, fragment: &OxcFragment) -> bool {
        if self.is_svelte4() || !self.features.contains(Feature::TAG_EXPRESSIONS_PARSE_PARENTHESES) {
            return false;
        }
        match fragment.node {
            OxcNode::Expression(_) | OxcNode::EachCast(_) => !fragment.comments.is_empty(),
            OxcNode::Pattern(_) | OxcNode::Parameters(_) => {
                !self.features.contains(Feature::TAG_FRAGMENTS_DELIMITED_BY_PARSER)
            }
            _ => false,
        }
    }

    /// Converts a node that the template parser created without oxc: `a.b.c`, a literal or a placeholder.
    fn convert_simple_expression(&self, node: Js<'a>, origin: Origin) -> Node<'a> {
        let get_raw = || node.span.get_text(self.source);
        match node.kind {
            JsNodeKind::Member { object, property, .. } => Node::with_loc("MemberExpression", node.span, origin)
                .with("object", self.convert_simple_expression(object, origin))
                .with("property", self.convert_simple_expression(property, origin))
                .with("computed", false)
                .with("optional", false),
            JsNodeKind::Boolean(value) => {
                Node::with_loc("Literal", node.span, origin).with("value", value).with("raw", get_raw())
            }
            JsNodeKind::String(value) => Node::new("Literal", node.span)
                .with("value", value)
                .with("raw", Value::Text(format!("'{}'", get_raw()).into())),
            _ if node.get_text().is_empty() => Node::new("Identifier", node.span).with("name", ""),
            _ => Node::with_loc("Identifier", node.span, origin).with("name", node.get_text()),
        }
    }

    fn get_origin(&self, fragment: &OxcFragment) -> Origin {
        match fragment.node {
            OxcNode::Program(_) => Origin::Script(fragment.span.start),
            OxcNode::Pattern(_) if self.is_svelte4() || !self.features.contains(Feature::PATTERN_COLUMNS_EXACT) => {
                Origin::Pattern(fragment.span.start)
            }
            OxcNode::Statement(_) if !self.features.contains(Feature::DECLARATION_TAG_DELIMITED_BY_PARSER) => {
                Origin::Declaration(fragment.span.start)
            }
            _ => Origin::Tag(fragment.span.start),
        }
    }
}

/// Whether `node` is the empty identifier that replaces invalid JavaScript in loose mode.
fn is_placeholder(node: Js) -> bool {
    node.get_identifier_name() == Some("")
}

/// Replaces the `as` expression that ends at `end` with its operand, and returns the end of that operand. The
/// ancestors of the cast keep their spans.
fn remove_final_cast(node: &mut Node, end: u32) -> Option<u32> {
    if node.head.node_type == "TSAsExpression" {
        *node = node.remove_child("expression")?;
        return Some(node.head.span.end);
    }
    remove_final_cast(node.iter_children_mut().find(|child| child.head.span.end == end)?, end)
}
