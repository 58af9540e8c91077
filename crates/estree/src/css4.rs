//! Converts the style sheets of Svelte 4 to the AST of css-tree.
//!
//! Upstream (Svelte 4): `parse/read/style.js`.

use sv_base::Span;
use sv_syntax::css4::{self, Kind};

use crate::value::{Node, Value, list};

pub fn convert_nodes<'a>(nodes: &[css4::Node<'a>]) -> Value<'a> {
    list(nodes, convert_node)
}

fn convert_node<'a>(css: &css4::Node<'a>) -> Node<'a> {
    let &css4::Node { span, text, extra, children, .. } = css;
    let create_node = |node_type| Node::new(node_type, span);
    let create_named = |node_type| create_node(node_type).with("name", text);
    let create_valued = |node_type| create_node(node_type).with("value", text);
    let create_container = |node_type| create_node(node_type).with("children", convert_nodes(children));
    let create_pseudo =
        |node_type| create_named(node_type).with("children", (!children.is_empty()).then(|| convert_nodes(children)));
    let convert_child = |index: usize| children.get(index).map(convert_node);
    let nonempty_text = (!text.is_empty()).then_some(text);
    match css.kind {
        Kind::Atrule => create_named("Atrule")
            .with("prelude", css.find_child(Kind::AtrulePrelude).map(convert_node))
            .with("block", css.find_child(Kind::Block).map(convert_node)),
        Kind::AtrulePrelude => create_container("AtrulePrelude"),
        Kind::Rule => create_node("Rule").with("prelude", convert_child(0)).with("block", convert_child(1)),
        Kind::Block => create_container("Block"),
        Kind::Declaration => create_node("Declaration")
            .with("important", convert_important(extra))
            .with("property", text)
            .with("value", convert_child(0)),
        Kind::Comment => create_valued("Comment"),
        Kind::Cdo => create_node("CDO"),
        Kind::Cdc => create_node("CDC"),
        Kind::Raw => create_valued("Raw"),

        Kind::SelectorList => create_container("SelectorList"),
        Kind::Selector => create_container("Selector"),
        Kind::Combinator if span == Span::NONE => {
            Node::without_span("Combinator").with("loc", Value::Null).with("name", text)
        }
        Kind::Combinator => create_named("Combinator"),
        Kind::TypeSelector => create_named("TypeSelector"),
        Kind::IdSelector => create_named("IdSelector"),
        Kind::ClassSelector => create_named("ClassSelector"),
        Kind::NestingSelector => create_node("NestingSelector"),
        Kind::AttributeSelector => create_node("AttributeSelector")
            .with("name", convert_child(0))
            .with("matcher", nonempty_text)
            .with("value", convert_child(1))
            .with("flags", extra),
        Kind::PseudoClassSelector => create_pseudo("PseudoClassSelector"),
        Kind::PseudoElementSelector => create_pseudo("PseudoElementSelector"),
        Kind::Nth => create_node("Nth").with("nth", convert_child(0)).with("selector", convert_child(1)),
        Kind::AnPlusB => create_node("AnPlusB").with("a", nonempty_text).with("b", extra),

        Kind::Value => create_container("Value"),
        Kind::Identifier => create_named("Identifier"),
        Kind::Number => create_valued("Number"),
        Kind::Percentage => create_valued("Percentage"),
        Kind::Dimension => create_valued("Dimension").with("unit", extra),
        Kind::Hash => create_valued("Hash"),
        Kind::String => create_valued("String"),
        Kind::Url => create_valued("Url"),
        Kind::UnicodeRange => create_valued("UnicodeRange"),
        Kind::Operator => create_valued("Operator"),
        Kind::Function => create_named("Function").with("children", convert_nodes(children)),
        Kind::Parentheses => create_container("Parentheses"),
        Kind::Brackets => create_container("Brackets"),

        Kind::MediaQueryList => create_container("MediaQueryList"),
        Kind::MediaQuery => create_container("MediaQuery"),
        Kind::ContainerQuery => create_container("ContainerQuery").with("name", extra),
        Kind::ContainerFeatureStyle => create_named("ContainerFeatureStyle").with("value", convert_child(0)),
        Kind::QueryFeature => create_named("QueryFeature").with("value", convert_child(0)),
        Kind::QueryFeatureRange => create_container("QueryFeatureRange"),
        Kind::QueryCssFunction => create_named("QueryCSSFunction").with("expression", extra),
        Kind::Comparison => create_valued("Comparison"),
        Kind::Ratio => create_node("Ratio").with("left", text).with("right", extra),
    }
}

/// Returns the `important` field for the `word` after `!`: a boolean, or `word` itself if it is not `important`.
fn convert_important(word: Option<&str>) -> Value<'_> {
    match word {
        None | Some("important") => word.is_some().into(),
        Some(other) => other.into(),
    }
}
