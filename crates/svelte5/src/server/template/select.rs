//! Lowers `<option>`, and `<select>` with a value. The runtime renders these, to mark the selected option.
//!
//! Upstream: `phases/3-transform/server/visitors/RegularElement.js`.

use sv_analysis::{get_synthetic_option_value, is_customizable_select_element};
use sv_base::{Feature, Features};
use sv_emit::call_statement;
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::async_dependencies::{AsyncDependencies, ChunkKind};
use super::attribute_spread::SpreadArguments;
use crate::server::Server;
use crate::shared::{CleanedNodes, FragmentContext, NodeList};

/// Whether `element`, whose tag name is `name`, is an `<option>`, or a `<select>` that may have a value.
pub(super) fn is_rendered_by_runtime(element: &Element, name: &str, features: Features) -> bool {
    name == "option"
        || name == "select" && element.attributes.iter().any(|attribute| can_set_select_value(attribute, features))
}

fn can_set_select_value(attribute: &Attribute, features: Features) -> bool {
    let is_value = attribute.name == "value"
        || attribute.name.eq_ignore_ascii_case("defaultvalue") && features.contains(Feature::SELECT_DEFAULT_VALUE);
    attribute.is_spread() || is_value && matches!(attribute.kind, AttributeKind::Plain(_) | AttributeKind::Bind(_))
}

impl<'a> Server<'a> {
    /// Appends the `$$renderer.select` or `$$renderer.option` call for `element`. `context` is that of its children.
    pub(super) fn visit_select_or_option(&mut self, element: &'a Element<'a>, name: &'a str, context: FragmentContext) {
        let b = self.b;
        let parent = Some(Node::Element(element));
        let children = CleanedNodes::clean_nodes(self.unit, parent, element.fragment, context, &mut self.shared.error);
        let synthetic_value = get_synthetic_option_value(element);

        let checkpoint = self.template.get_checkpoint();
        let mut statements =
            self.collect_declarations(context, |server| server.process_children(&children.hoisted_nodes));
        if !self.analysis.features.contains(Feature::SELECT_RENDERS_DEBUG_TAGS) {
            self.template.truncate(checkpoint);
        }
        let mut body = NodeList::new();
        if synthetic_value.is_none() {
            body = self.collect_declarations(context, |server| server.process_children(&children.rendered_nodes));
        }
        self.template.build_template(b, checkpoint, &mut body);

        let mut dependencies = AsyncDependencies::default();
        let content = match synthetic_value {
            Some(value) => self.lower_async_expression(value, &mut dependencies),
            None => self.build_children_callback(element, name, &statements, &body),
        };
        let SpreadArguments { object, css_hash, classes, styles, flags } =
            self.prepare_element_spread_object(element, &mut dependencies);
        let method = b.concat_strs(["$$renderer.", name]);
        let is_customizable = b.optional_true(is_customizable_select_element(element));
        statements.push(call_statement!(b, method, object, content, css_hash, classes, styles, flags, is_customizable));
        self.push_child_block(&dependencies, ChunkKind::Inline, statements);
    }

    /// Builds the callback that renders the children of `element`. As in Svelte, it repeats the `declarations`.
    fn build_children_callback(
        &self,
        element: &Element<'a>,
        name: &'a str,
        declarations: &[Js<'a>],
        body: &[Js<'a>],
    ) -> Js<'a> {
        let b = self.b;
        let block = if name == "option" {
            let push_element = self.build_push_element(element, b.string(name));
            b.block_from_lists(&[push_element.as_slice(), declarations, body, self.build_pop_element().as_slice()])
        } else {
            b.block_from_lists(&[declarations, body])
        };
        b.arrow(&[self.build_renderer_id()], block)
    }
}
