//! Analyzes and validates DOM elements, including `<svelte:element>`.
//!
//! Upstream (Svelte 4): `compile/nodes/Element.js`.

use std::cell::Cell;

use sv_analysis::check_svelte4_element;
use sv_base::js_value::{is_whitespace, to_lower_case};
use sv_base::svelte4::{errors, translate_diagnostic, warnings};
use sv_base::{Result, Span, Warnings, html as base_html};
use sv_syntax::ast::{self, AttributeKind, ElementKind};
use sv_syntax::js::{self, Js};

use super::binding::validate_element_binding;
use super::directive::AttributeCollector;
use super::template::TemplateAnalyzer;
use crate::tree::{Attribute, AttributeValue, Chunk, Element, Expression, Node, NodeKind};
use crate::{VariableFlags, html};

struct ElementContent<'a> {
    /// The `value` attribute that the content of a `<textarea>` or an `<option>` implies.
    implicit_value: Option<ast::Attribute<'a>>,
    children: &'a [ast::Node<'a>],
}

impl<'a> TemplateAnalyzer<'a, '_> {
    pub fn visit_element(
        &mut self,
        node: &'a Node<'a>,
        mut ast_element: &'a ast::Element<'a>,
    ) -> Result<&'a Element<'a>> {
        let mut tag_expression = None;
        if let Some(this) = ast_element.this {
            if matches!(this.node.kind, js::JsNodeKind::String(_)) && !this.node.is_verbatim {
                let name = this.node.get_text();
                ast_element = self.alloc_value(ast::Element { kind: ElementKind::Regular, name, ..*ast_element });
            } else {
                tag_expression = Some(self.visit_expression(this)?);
            }
        }
        let mut namespace = self.infer_namespace(node, ast_element.name);
        let content = match namespace {
            Some(html::FOREIGN_NAMESPACE) => {
                ElementContent { implicit_value: None, children: ast_element.fragment.nodes }
            }
            _ => self.split_content(ast_element)?,
        };
        if let Some(xmlns) = ast_element.find_attribute_value("xmlns") {
            namespace = match xmlns.get_chunks() {
                [ast::Node::Text(url), ..] if !url.data.is_empty() => Some(url.data),
                _ => None,
            };
        }
        let has_lets = ast_element.attributes.iter().any(ast::Attribute::is_let);
        let scope = if has_lets { self.component.create_scope(Some(self.scope)) } else { self.scope };
        let element = self.with_scope(scope, |analyzer| -> Result<_> {
            let collector = analyzer.collect_element_attributes(node, ast_element, content.implicit_value.as_ref())?;
            let element = analyzer.create_element(ast_element, tag_expression, namespace, collector);
            if ast_element.kind != ElementKind::Slot {
                node.kind.set(NodeKind::Element(element));
            }
            node.children.set(analyzer.visit_children(content.children.iter().copied(), Some(node))?);
            Ok(element)
        })?;

        self.validate_element(node, element, ast_element)?;
        for name in ["class", "style"] {
            if let Some(attribute) = element.get_attribute(name) {
                self.collapse_attribute_whitespace(attribute);
            }
        }
        self.elements.push((node, element));
        self.component.has_dynamic_attributes |= tag_expression.is_some() || element.has_spread();
        let has_directive = ast_element
            .attributes
            .iter()
            .any(|attribute| attribute.as_plain_value().is_none() && !attribute.is_spread() && !attribute.is_let());
        let needs_dom_reference =
            has_directive || tag_expression.is_some() || element.name == "option" || self.component.compile_options.dev;
        if needs_dom_reference && let Some(parent) = node.parent {
            parent.mark_dynamic();
        }
        Ok(element)
    }

    /// Visits the `bind:` directives after all other attributes.
    fn collect_element_attributes(
        &mut self,
        node: &'a Node<'a>,
        ast_element: &ast::Element<'a>,
        implicit_value: Option<&ast::Attribute<'a>>,
    ) -> Result<AttributeCollector<'a>> {
        let mut collector = AttributeCollector::new(self.component.b);
        let is_binding = |attribute: &&ast::Attribute| matches!(attribute.kind, AttributeKind::Bind(_));
        for attribute in ast_element.attributes.iter().filter(|attribute| !is_binding(attribute)).chain(implicit_value)
        {
            self.collect_attribute(node, attribute, &mut collector)?;
        }
        for binding in ast_element.attributes.iter().filter(is_binding) {
            self.collect_attribute(node, binding, &mut collector)?;
        }
        Ok(collector)
    }

    fn create_element(
        &self,
        ast_element: &ast::Element<'a>,
        tag_expression: Option<&'a Expression<'a>>,
        namespace: Option<&'a str>,
        mut collector: AttributeCollector<'a>,
    ) -> &'a Element<'a> {
        let name = ast_element.name;
        for binding in collector.bindings.iter_mut() {
            let is_media_state = matches!(name, "audio" | "video") && html::is_readonly_media_binding(binding.name);
            let is_file_input = name == "input"
                && ast_element.find_attribute_value("type").and_then(ast::AttributeValue::as_text) == Some("file");
            binding.is_readonly |= is_media_state || is_file_input;
        }
        for handler in collector.handlers.iter_mut() {
            handler.is_passive = self.can_make_passive(handler)
                && !handler.has_modifier("preventDefault")
                && !handler.has_modifier("nonpassive");
        }
        let (attributes, directives) = collector.into_parts();
        self.alloc_value(Element {
            name,
            tag_expression,
            namespace,
            attributes: Cell::new(attributes),
            directives,
            is_scoped: Cell::new(false),
        })
    }

    /// The namespace URL of the element `name` at `node`, or `None` for HTML.
    fn infer_namespace(&self, node: &Node<'a>, name: &str) -> Option<&'a str> {
        match node.find_nearest_element() {
            None => {
                self.component.component_options.namespace.or(base_html::is_svg(name).then_some(html::SVG_NAMESPACE))
            }
            Some(parent) if parent.namespace == Some(html::FOREIGN_NAMESPACE) => parent.namespace,
            Some(_) if base_html::is_svg(&to_lower_case(name)) => Some(html::SVG_NAMESPACE),
            Some(parent) if parent.name.eq_ignore_ascii_case("foreignObject") => None,
            Some(parent) => parent.namespace,
        }
    }

    fn split_content(&mut self, ast_element: &ast::Element<'a>) -> Result<ElementContent<'a>> {
        let mut children = ast_element.fragment.nodes;
        if matches!(ast_element.name, "pre" | "textarea")
            && let [ast::Node::Text(first_text), rest @ ..] = children
        {
            let data = base_html::strip_leading_newline(first_text.data);
            let first_child = ast::Node::Text(self.alloc_value(ast::Text { data, ..**first_text }));
            children = self.component.b.collect_slice(std::iter::once(first_child).chain(rest.iter().copied()));
        }
        let kind = AttributeKind::Plain(ast::AttributeValue::Chunks(children));
        let implicit_value =
            Some(ast::Attribute { span: Span::NONE, name: "value", name_span: Span::NONE, modifiers: &[], kind });
        match ast_element.name {
            "textarea" if !children.is_empty() => match find_value_attribute(ast_element) {
                Some(span) => self.component.report_error(errors::textarea_duplicate_value(span))?,
                None => return Ok(ElementContent { implicit_value, children: &[] }),
            },
            "option" if find_value_attribute(ast_element).is_none() => {
                return Ok(ElementContent { implicit_value, children });
            }
            _ => {}
        }
        Ok(ElementContent { implicit_value: None, children })
    }

    fn validate_element(
        &mut self,
        node: &Node<'a>,
        element: &Element<'a>,
        ast_element: &'a ast::Element<'a>,
    ) -> Result {
        if self.component.get_flags_by_text(element.name).contains(VariableFlags::IMPORTED)
            && !base_html::is_svg(element.name)
            && !html::is_html_element(element.name)
        {
            self.component.report_warning(warnings::component_name_lowercase(node.span, element.name));
        }
        for attribute in element.attributes.get() {
            self.validate_attribute(node, element, attribute)?;
        }
        for handler in element.directives.handlers {
            if let Err(error) = self.validate_event_modifiers(handler) {
                self.component.report_error(error)?;
            }
        }
        if element.namespace != Some(html::FOREIGN_NAMESPACE) {
            self.check_accessibility(node, element, ast_element);
        }
        for binding in element.directives.bindings {
            if let Err(error) = validate_element_binding(element, binding) {
                self.component.report_error(error)?;
            }
        }
        Ok(())
    }

    fn validate_attribute(&mut self, node: &Node<'a>, element: &Element<'a>, attribute: &Attribute<'a>) -> Result {
        let Attribute { span, name, .. } = *attribute;
        if is_illegal_attribute_name(name) {
            self.component.report_error(errors::illegal_attribute(span, name))?;
        }
        if name.eq_ignore_ascii_case("slot") {
            if !attribute.is_static() {
                self.component.report_error(errors::invalid_slot_attribute(span))?;
            } else if !can_have_slot_attribute(node) {
                self.component.report_error(errors::invalid_slotted_content(span))?;
            }
        } else if element.namespace != Some(html::FOREIGN_NAMESPACE) {
            match name {
                "className" => self.component.report_warning(warnings::invalid_html_attribute(span, name, "class")),
                "htmlFor" => self.component.report_warning(warnings::invalid_html_attribute(span, name, "for")),
                _ if name.eq_ignore_ascii_case("is") => self.component.report_warning(warnings::avoid_is(span)),
                _ => {}
            }
        }
        Ok(())
    }

    fn check_accessibility(&mut self, node: &Node<'a>, element: &Element<'a>, ast_element: &'a ast::Element<'a>) {
        if self.component.compile_options.legacy && is_missing_noreferrer(element) {
            self.component.report_warning(warnings::anchor_without_noreferrer(node.span));
        }
        let mut a11y_warnings = Warnings::default();
        let is_child_of =
            |names: &[&str]| node.find_nearest_element().is_some_and(|parent| names.contains(&parent.name));
        check_svelte4_element(ast_element, &is_child_of, &mut a11y_warnings);
        // The checks are shared with Svelte 5, and report its codes.
        for warning in a11y_warnings.take_reported() {
            self.component.report_warning(translate_diagnostic(warning));
        }
    }

    /// Collapses each run of whitespace to one space. Trims the start of the first chunk, and the end of the last
    /// chunk if that is not also the first.
    fn collapse_attribute_whitespace(&self, attribute: &Attribute<'a>) {
        if attribute.is_true() {
            return;
        }
        let b = self.component.b;
        let chunks = attribute.get_chunks();
        let collapsed_chunks = chunks.iter().enumerate().map(|(index, &chunk)| {
            let Chunk::Text(text) = chunk else { return chunk };
            let text = b.alloc_str(base_html::collapse_whitespace_by(text, is_whitespace));
            if index == 0 {
                Chunk::Text(text.trim_start_matches(' '))
            } else if index + 1 == chunks.len() {
                Chunk::Text(text.trim_end_matches(' '))
            } else {
                Chunk::Text(text)
            }
        });
        attribute.value.set(AttributeValue::Chunks(b.collect_slice(collapsed_chunks)));
    }
}

fn is_illegal_attribute_name(name: &str) -> bool {
    let is_illegal_byte =
        |byte| matches!(byte, b'!' | b'#'..=b'&' | b'('..=b'+' | b';' | b'?' | b'@' | b'[' | b']' | b'^' | b'{'..=b'~');
    matches!(name.as_bytes(), [b'0'..=b'9' | b'-' | b'.', ..]) || name.bytes().any(is_illegal_byte)
}

/// The span of the last attribute or directive named `value`, or of the last such identifier in a spread attribute.
fn find_value_attribute(element: &ast::Element) -> Option<Span> {
    element.attributes.iter().rev().find_map(|attribute| match attribute.kind {
        AttributeKind::Spread(argument) => find_value_identifier(argument.node),
        _ => attribute.name.eq_ignore_ascii_case("value").then_some(attribute.span),
    })
}

fn find_value_identifier(node: Js) -> Option<Span> {
    if let js::JsNodeKind::Identifier(_) | js::JsNodeKind::IdentifierName(_) = node.kind {
        return node.get_text().eq_ignore_ascii_case("value").then_some(node.span);
    }
    let mut last_span = None;
    node.for_each_child(|child| last_span = find_value_identifier(child).or(last_span));
    last_span
}

/// Whether `node` is a direct child of a slot template, or is inside an element that can be a custom element.
fn can_have_slot_attribute(node: &Node) -> bool {
    node.parent.is_some_and(|parent| matches!(parent.kind.get(), NodeKind::SlotTemplate(_)))
        || node
            .iter_ancestors()
            .take_while(|ancestor| !matches!(ancestor.kind.get(), NodeKind::InlineComponent(_)))
            .filter_map(Node::as_element)
            .any(|element| element.name.contains('-') || element.tag_expression.is_some())
}

/// Whether `element` is an `<a target="_blank">` that can expose `window.opener` to another origin.
fn is_missing_noreferrer(element: &Element) -> bool {
    if element.name != "a" || element.get_attribute("target").and_then(Attribute::as_text) != Some("_blank") {
        return false;
    }
    let is_external_url = |url: &str| {
        url.is_empty() || ["//", "http://", "https://"].iter().any(|prefix| to_lower_case(url).starts_with(prefix))
    };
    let is_missing_token = |tokens: &str| !tokens.split(is_whitespace).any(|token| token == "noreferrer");
    let href = element.get_attribute("href").or_else(|| element.get_attribute("xlink:href"));
    href.is_some_and(|href| href.as_text().is_none_or(is_external_url))
        && element.get_attribute("rel").is_none_or(|rel| rel.as_text().is_some_and(is_missing_token))
}
