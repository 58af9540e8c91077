//! Target-independent parts of lowering the `class` attribute and `style:` directives.
//!
//! Upstream: `phases/2-analyze/visitors/Attribute.js`, `phases/3-transform/client/visitors/RegularElement.js`,
//! `phases/3-transform/server/visitors/shared/element.js`.

use sv_emit::Builder;
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

/// Whether `attribute` is a `class` attribute whose value may be an object or an array.
pub(crate) fn needs_clsx(attribute: &Attribute) -> bool {
    let AttributeKind::Plain(AttributeValue::Unquoted([Node::ExpressionTag(tag)])) = attribute.kind else {
        return false;
    };
    attribute.name == "class"
        && !tag.expression.node.is_literal()
        && !matches!(tag.expression.node.kind, JsNodeKind::TemplateLiteral(_) | JsNodeKind::Binary { .. })
}

/// Collects one property for each `style:` directive of an element.
#[derive(Default)]
pub(crate) struct StyleDirectivesBuilder<'a> {
    normal: Vec<Js<'a>>,
    important: Vec<Js<'a>>,
}

impl<'a> StyleDirectivesBuilder<'a> {
    pub fn push_directive(&mut self, directive: &Attribute, property: Js<'a>) {
        if directive.has_modifier("important") {
            self.important.push(property);
        } else {
            self.normal.push(property);
        }
    }

    /// Builds the object of the properties, or `[normal, important]` if a directive has the `important` modifier.
    pub fn build_object(self, b: Builder<'a>) -> Option<Js<'a>> {
        match (&self.normal[..], &self.important[..]) {
            ([], []) => None,
            (normal, []) => Some(b.object(normal)),
            (normal, important) => Some(b.array(&[b.object(normal), b.object(important)])),
        }
    }
}
