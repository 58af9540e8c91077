//! Converts style sheets to the public AST.
//!
//! Upstream: `phases/1-parse/read/style.js`, `legacy.js`.

use sv_base::{Feature, Features};
use sv_syntax::css::*;

use crate::value::{Node, Value, list};

/// Returns the result of `parseCss`.
pub fn convert_file<'a>(sheet: &StyleSheet<'a>, features: Features) -> Node<'a> {
    let converter = CssConverter { format: CssFormat::File, features };
    converter.add_stylesheet_fields(Node::new("StyleSheetFile", sheet.span), sheet)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CssFormat {
    Modern,
    /// The selectors of a prelude are flat lists. Selectors in arguments are `Modern`.
    Legacy,
    /// `Modern`, with the initial `metadata` objects, which `parseCss` does not remove.
    File,
}

#[derive(Clone, Copy)]
pub struct CssConverter {
    pub format: CssFormat,
    pub features: Features,
}

impl CssConverter {
    /// Adds `children` and `comments` to `node`.
    pub fn add_stylesheet_fields<'a>(self, node: Node<'a>, sheet: &StyleSheet<'a>) -> Node<'a> {
        let node = node.with("children", self.convert_items(sheet.children));
        if !self.features.contains(Feature::CSS_AST_COMMENTS) {
            return node;
        }
        let comments = list(sheet.comments, |comment| {
            Node::new("CSSComment", comment.span)
                .with("value", comment.value)
                .with_some("position", comment.position.map(|position| Value::Number(position.into())))
        });
        node.with("comments", comments)
    }

    fn convert_items<'a>(self, items: &[BlockItem<'a>]) -> Value<'a> {
        list(items, |item| match item {
            BlockItem::Rule(rule) => self.convert_rule(rule),
            BlockItem::AtRule(rule) => Node::new("Atrule", rule.span)
                .with("name", rule.name)
                .with("prelude", rule.prelude)
                .with("block", rule.block.map(|block| self.convert_block(block))),
            BlockItem::Declaration(declaration) => Node::new("Declaration", declaration.span)
                .with("property", declaration.property)
                .with("value", declaration.value),
        })
    }

    fn convert_rule<'a>(self, rule: &Rule<'a>) -> Node<'a> {
        let flag_keys: &[&str] = if self.features.contains(Feature::CSS_HAS_GLOBAL_FOR_UNSCOPED_CONTENT) {
            &["has_local_selectors", "is_global_block"]
        } else {
            &["has_local_selectors", "has_global_selectors", "is_global_block"]
        };
        Node::new("Rule", rule.span)
            .with("prelude", self.convert_selector_list(&rule.prelude))
            .with("block", self.convert_block(rule.block))
            .with_some("metadata", self.build_metadata(Some("parent_rule"), flag_keys))
    }

    fn convert_block<'a>(self, block: Block<'a>) -> Node<'a> {
        Node::new("Block", block.span).with("children", self.convert_items(block.children))
    }

    fn convert_selector_list<'a>(self, selector_list: &SelectorList<'a>) -> Node<'a> {
        let children = list(selector_list.selectors, |complex| self.convert_complex_selector(complex));
        Node::new("SelectorList", selector_list.span).with("children", children)
    }

    fn convert_complex_selector<'a>(self, complex: &ComplexSelector<'a>) -> Node<'a> {
        if self.format == CssFormat::Legacy {
            let children = complex.children.iter().flat_map(|relative| {
                let simple_selectors = relative.selectors.iter().map(|simple| self.convert_simple_selector(simple));
                relative.combinator.map(convert_combinator).into_iter().chain(simple_selectors)
            });
            return Node::new("Selector", complex.span).with("children", Value::from_iter(children));
        }
        Node::new("ComplexSelector", complex.span)
            .with("children", list(complex.children, |relative| self.convert_relative_selector(relative)))
            .with_some("metadata", self.build_metadata(Some("rule"), &["is_global", "used"]))
    }

    fn convert_relative_selector<'a>(self, relative: &RelativeSelector<'a>) -> Node<'a> {
        let flag_keys: &[&str] = if self.features.contains(Feature::CSS_MATCHES_UNKNOWN_CONTENT) {
            &["is_global", "is_global_like", "is_root", "scoped"]
        } else {
            &["is_global", "is_global_like", "scoped"]
        };
        Node::new("RelativeSelector", relative.span)
            .with("combinator", relative.combinator.map(convert_combinator))
            .with("selectors", list(relative.selectors, |simple| self.convert_simple_selector(simple)))
            .with_some("metadata", self.build_metadata(None, flag_keys))
    }

    /// Builds an object in which `rule_key` is `null` and each of `flag_keys` is `false`, if the format has metadata.
    fn build_metadata<'a>(self, rule_key: Option<&'static str>, flag_keys: &[&'static str]) -> Option<Node<'a>> {
        if self.format != CssFormat::File {
            return None;
        }
        let mut metadata = Node::object();
        if let Some(key) = rule_key {
            metadata = metadata.with(key, Value::Null);
        }
        for key in flag_keys {
            metadata = metadata.with(key, false);
        }
        Some(metadata)
    }

    fn convert_simple_selector<'a>(self, simple: &SimpleSelector<'a>) -> Node<'a> {
        let create_node = |node_type| Node::new(node_type, simple.span).with("name", simple.name);
        let format = if self.format == CssFormat::Legacy { CssFormat::Modern } else { self.format };
        let argument_converter = CssConverter { format, ..self };
        let arguments = simple.get_arguments().map(|arguments| argument_converter.convert_selector_list(arguments));
        match simple.kind {
            SimpleSelectorKind::Nesting => create_node("NestingSelector"),
            SimpleSelectorKind::Type { namespace } => create_node("TypeSelector").with_some("namespace", namespace),
            SimpleSelectorKind::Id => create_node("IdSelector"),
            SimpleSelectorKind::Class => create_node("ClassSelector"),
            SimpleSelectorKind::Attribute(attribute) => create_node("AttributeSelector")
                .with("matcher", attribute.comparison.map(|(matcher, _)| matcher.as_str()))
                .with("value", attribute.comparison.map(|(_, value)| value))
                .with("flags", attribute.flags),
            SimpleSelectorKind::PseudoClass(..) => create_node("PseudoClassSelector").with("args", arguments),
            SimpleSelectorKind::PseudoElement(_) => create_node("PseudoElementSelector").with_some("args", arguments),
            SimpleSelectorKind::Nth => Node::new("Nth", simple.span).with("value", simple.name),
            SimpleSelectorKind::Percentage => Node::new("Percentage", simple.span).with("value", simple.name),
        }
    }
}

fn convert_combinator<'a>(combinator: Combinator) -> Node<'a> {
    Node::new("Combinator", combinator.span).with("name", combinator.kind.as_str())
}
