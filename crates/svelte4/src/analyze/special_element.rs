//! Analyzes `<svelte:head>`, `<title>`, `<svelte:window>`, `<svelte:document>` and `<svelte:body>`.
//!
//! Upstream (Svelte 4): `compile/nodes/Head.js`, `compile/nodes/Title.js`, `compile/nodes/Window.js`,
//! `compile/nodes/Document.js`, `compile/nodes/Body.js`.

use sv_base::js_value::is_blank;
use sv_base::svelte4::{errors, warnings};
use sv_base::{Result, bindings};
use sv_syntax::ast::{self, AttributeKind, ElementKind};

use super::directive::AttributeCollector;
use super::template::TemplateAnalyzer;
use crate::tree::{Node, NodeKind};

impl<'a> TemplateAnalyzer<'a, '_> {
    pub fn visit_head(&mut self, node: &'a Node<'a>, ast_element: &ast::Element<'a>) -> Result {
        if let Some(attribute) = ast_element.attributes.first() {
            self.component.report_error(errors::invalid_head_attribute(attribute.span))?;
        }
        node.kind.set(NodeKind::Head);
        let is_content = |child: &ast::Node| !matches!(child, ast::Node::Text(text) if is_blank(text.data));
        let ast_children = ast_element.fragment.nodes.iter().copied().filter(is_content);
        node.children.set(self.visit_children(ast_children, node.parent)?);
        Ok(())
    }

    pub fn visit_title(&mut self, node: &'a Node<'a>, ast_element: &ast::Element<'a>) -> Result {
        node.kind.set(NodeKind::Title);
        node.children.set(self.visit_children(ast_element.fragment.nodes.iter().copied(), node.parent)?);
        if let Some(attribute) = ast_element.attributes.first() {
            return self.component.report_error(errors::illegal_title_attribute(attribute.span));
        }
        for child in ast_element.fragment.nodes {
            if !matches!(child, ast::Node::Text(_) | ast::Node::ExpressionTag(_)) {
                self.component.report_error(errors::illegal_title_content(child.get_span()))?;
            }
        }
        Ok(())
    }

    /// Visits `<svelte:window>`, `<svelte:document>` or `<svelte:body>`.
    pub fn visit_special_element(&mut self, node: &'a Node<'a>, ast_element: &ast::Element<'a>) -> Result {
        let kind = ast_element.kind;
        let mut collector = AttributeCollector::new(self.component.b);
        for attribute in ast_element.attributes {
            match attribute.kind {
                AttributeKind::Bind(_) if kind == ElementKind::SvelteBody => {}
                AttributeKind::Bind(target) if kind == ElementKind::SvelteWindow && !target.node.is_identifier() => {
                    let description = "not the plain identifier that `<svelte:window>` requires";
                    let text = target.node.span.get_text(self.component.source);
                    self.component.report_error(errors::invalid_binding_target(target.node.span, text, description))?;
                }
                AttributeKind::Bind(_) if !is_bindable_property(ast_element, attribute.name) => {
                    let error = errors::invalid_binding_name(attribute.span, attribute.name, ast_element.name);
                    self.component.report_error(error)?;
                }
                AttributeKind::Bind(_) | AttributeKind::On(_) | AttributeKind::Use(_) => {
                    self.collect_attribute(node, attribute, &mut collector)?;
                }
                _ => {}
            }
        }
        let (_, directives) = collector.into_parts();
        if kind == ElementKind::SvelteDocument
            && directives.handlers.iter().any(|handler| matches!(handler.event, "mouseenter" | "mouseleave"))
        {
            self.component.report_warning(warnings::document_mouse_events(node.span));
        }
        node.kind.set(NodeKind::SpecialElement(kind, self.alloc_value(directives)));
        Ok(())
    }
}

fn is_bindable_property(element: &ast::Element, name: &str) -> bool {
    match element.kind {
        ElementKind::SvelteDocument => matches!(name, "fullscreenElement" | "visibilityState"),
        _ => bindings::get_binding_property(name).is_some_and(|property| property.valid_elements == [element.name]),
    }
}
