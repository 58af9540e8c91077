//! Lowers `<slot>`, `<svelte:head>`, `<title>`, `<svelte:window>`, `<svelte:document>` and `<svelte:body>`.
//!
//! Upstream: `phases/3-transform/server/visitors/SlotElement.js`, `phases/3-transform/server/visitors/SvelteHead.js`,
//! `phases/3-transform/server/visitors/TitleElement.js`.

use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;

use super::async_dependencies::{AsyncDependencies, ChunkKind};
use super::{BLOCK_CLOSE, BLOCK_OPEN};
use crate::runtime;
use crate::server::Server;
use crate::shared::{NodeList, PropsBuilder};

impl<'a> Server<'a> {
    pub(super) fn visit_slot_element(&mut self, element: &'a Element<'a>) {
        let b = self.b;
        let mut dependencies = AsyncDependencies::default();
        let mut name = b.string("default");
        let mut props = PropsBuilder::default();
        let mut trailing_spreads = Vec::new();
        for attribute in element.attributes {
            match (attribute.kind, attribute.name) {
                (AttributeKind::Spread(argument), _) => {
                    let argument = self.lower_async_expression(argument, &mut dependencies);
                    if self.analysis.features.contains(Feature::SLOT_SPREADS_IN_SOURCE_ORDER) {
                        props.push_spread(b, argument);
                    } else {
                        trailing_spreads.push(argument);
                    }
                }
                (AttributeKind::Plain(value), "name") => name = self.build_prop_value(value, &mut dependencies),
                (AttributeKind::Plain(value), key) if key != "slot" => {
                    props.push_prop(b.property(key, self.build_prop_value(value, &mut dependencies)));
                }
                _ => {}
            }
        }
        let props = props.build_props_before_spreads(b, &trailing_spreads, |sources| {
            call!(b, runtime::SPREAD_PROPS, b.array(sources))
        });
        let fallback = if element.fragment.nodes.is_empty() {
            b.null()
        } else {
            b.thunk(self.build_fragment_block(Node::Element(element), element.fragment))
        };
        let call = call_statement!(b, runtime::SLOT, self.build_renderer_id(), b.id("$$props"), name, props, fallback);
        self.template.push_text(BLOCK_OPEN);
        self.push_child_block(&dependencies, ChunkKind::Block, NodeList::from([call]));
        self.template.push_text(BLOCK_CLOSE);
    }

    /// `<svelte:window>`, `<svelte:document>` and `<svelte:body>` render nothing.
    pub(super) fn visit_global_element(&mut self, element: &Element<'a>) {
        if !self.analysis.features.contains(Feature::GLOBAL_ELEMENTS_NOT_LOWERED) {
            for attribute in element.attributes {
                self.lower_and_discard_attribute(attribute);
            }
        }
    }

    pub(super) fn visit_svelte_head(&mut self, element: &'a Element<'a>) {
        let body = self.visit_fragment(Some(Node::Element(element)), element.fragment);
        let callback = self.build_renderer_arrow(&body);
        let call =
            call_statement!(self.b, runtime::HEAD, self.build_filename_hash(), self.build_renderer_id(), callback);
        self.template.push_statement(call);
    }

    pub(super) fn visit_title_element(&mut self, element: &'a Element<'a>) {
        let is_inspect = |child: &&Node| self.is_inspect_tag(**child);
        let (inspect_tags, content): (Vec<_>, Vec<_>) = element.fragment.nodes.iter().partition(is_inspect);
        if self.options.dev {
            self.process_children(&inspect_tags);
        }
        let body = self.collect_render_statements(|server| {
            server.template.push_text("<title>");
            server.process_children(&content);
            server.template.push_text("</title>");
        });
        let call = call_statement!(self.b, "$$renderer.title", self.build_renderer_arrow(&body));
        if self.analysis.features.contains(Feature::TITLE_RENDERED_LAST) {
            self.template.push_statement(call);
        } else {
            self.declarations.push(call);
        }
    }
}
