//! Analyzes child components, and groups their children into one slot template for each slot.
//!
//! Upstream (Svelte 4): `compile/nodes/InlineComponent.js`, `compile/nodes/SlotTemplate.js`.

use sv_base::svelte4::{errors, warnings};
use sv_base::{Result, Span};
use sv_syntax::ast::{self, AttributeKind, ElementKind, Fragment};

use super::directive::AttributeCollector;
use super::template::TemplateAnalyzer;
use crate::html;
use crate::tree::{ComponentConstructor, ExpressionOwner, InlineComponent, Node, NodeKind, SlotTemplate};

/// The parts of an explicit or implicit `<svelte:fragment>`.
struct SlotContent<'a> {
    span: Span,
    attributes: Vec<ast::Attribute<'a>>,
    nodes: Vec<ast::Node<'a>>,
}

impl<'a> TemplateAnalyzer<'a, '_> {
    pub fn visit_inline_component(&mut self, node: &'a Node<'a>, ast_element: &'a ast::Element<'a>) -> Result {
        let b = self.component.b;
        node.mark_dynamic();
        let constructor = self.visit_constructor(ast_element, node.span)?;
        let mut collector = AttributeCollector::new(b);
        let mut custom_properties = Vec::new();
        for attribute in ast_element.attributes {
            let span = attribute.span;
            match attribute.kind {
                AttributeKind::Use(_) => self.component.report_error(errors::invalid_action(span))?,
                AttributeKind::Class(_) => self.component.report_error(errors::invalid_class(span))?,
                AttributeKind::Style(..) => self.component.report_error(errors::invalid_component_style(span))?,
                AttributeKind::Transition(..) => self.component.report_error(errors::invalid_transition(span))?,
                AttributeKind::Animate(_) => {
                    self.component.report_error(errors::invalid_animation(span, "a DOM element, not a component"))?;
                }
                AttributeKind::Let(_) => {}
                AttributeKind::Plain(_) if attribute.name.starts_with("--") => {
                    custom_properties.push(self.visit_attribute(node, attribute, ExpressionOwner::Other)?);
                }
                _ => self.collect_attribute(node, attribute, &mut collector)?,
            }
        }
        let (attributes, directives) = collector.into_parts();
        for handler in directives.handlers {
            if let Some(modifier) = handler.modifiers.iter().find(|&&modifier| modifier != "once") {
                let reason = "requires a DOM element. A component event accepts only `once`";
                self.component.report_error(errors::invalid_event_modifier(handler.span, modifier, reason))?;
            }
        }
        let namespace =
            node.find_nearest_element().map_or(self.component.component_options.namespace, |element| element.namespace);
        node.kind.set(NodeKind::InlineComponent(self.alloc_value(InlineComponent {
            name: ast_element.name,
            constructor,
            attributes,
            custom_properties: b.collect_slice(custom_properties),
            directives,
            is_in_svg: namespace == Some(html::SVG_NAMESPACE),
        })));
        self.visit_component_children(node, ast_element)
    }

    fn visit_constructor(&mut self, ast_element: &ast::Element<'a>, span: Span) -> Result<ComponentConstructor<'a>> {
        let Some(this) = ast_element.this else { return Ok(ComponentConstructor::SvelteSelf) };
        if ast_element.kind != ElementKind::Component {
            return Ok(ComponentConstructor::Dynamic(self.visit_expression(this)?));
        }
        let root_text = this.node.get_root_object().get_text();
        if let Some(name) = self.component.find_undeclared_name(root_text, span, Some(self.scope))? {
            self.component.report_warning(warnings::missing_declaration(span, name));
        }
        let root_name = self.component.names.intern_name(root_text);
        self.component.add_reference(root_name);
        Ok(ComponentConstructor::Named(this.node))
    }

    /// Visits each slot's content as a `<svelte:fragment>`. The default slot gets the component's `let:` directives.
    fn visit_component_children(&mut self, node: &'a Node<'a>, ast_element: &'a ast::Element<'a>) -> Result {
        let b = self.component.b;
        let lets = ast_element.attributes.iter().filter(|attribute| attribute.is_let());
        let enclosing_let_count = self.component.template_scopes.component_lets.len();
        self.component.template_scopes.component_lets.extend(lets.clone().map(|directive| directive.name));
        let slot_templates = self.group_by_slot(ast_element).into_iter().map(|mut content| {
            let slot = content.attributes.iter().find(|attribute| attribute.name == "slot");
            if slot.is_none_or(|slot| slot.as_plain_value().and_then(ast::AttributeValue::as_text) == Some("default")) {
                content.attributes.extend(lets.clone());
            }
            ast::Node::Element(b.arena.alloc(ast::Element {
                kind: ElementKind::SvelteFragment,
                span: content.span,
                attributes: b.collect_slice(content.attributes),
                fragment: Fragment { nodes: b.collect_slice(content.nodes), ..ast_element.fragment },
                ..*ast_element
            }))
        });
        node.children.set(self.visit_children(slot_templates, Some(node))?);
        self.component.template_scopes.component_lets.truncate(enclosing_let_count);
        Ok(())
    }

    /// Returns the named slots in reverse source order, followed by the default slot.
    fn group_by_slot(&self, ast_element: &ast::Element<'a>) -> Vec<SlotContent<'a>> {
        let mut slots = Vec::<SlotContent>::new();
        let mut default_nodes = Vec::new();
        let has_slot_attribute =
            |element: &ast::Element| element.attributes.iter().any(|attribute| attribute.name == "slot");
        for &child in ast_element.fragment.nodes.iter().rev() {
            match child {
                ast::Node::Element(element) if element.kind == ElementKind::SvelteFragment => {
                    slots.push(SlotContent {
                        span: element.span,
                        attributes: element.attributes.to_vec(),
                        nodes: element.fragment.nodes.to_vec(),
                    });
                }
                ast::Node::Element(element) if element.is_slottable() && has_slot_attribute(element) => {
                    slots.push(self.wrap_slotted_element(element));
                }
                _ => {
                    // The comment can be a `svelte-ignore` for the next named slot.
                    if let ast::Node::Comment(_) = child
                        && let Some(next_slot) = slots.last_mut()
                    {
                        next_slot.nodes.insert(0, child);
                    }
                    default_nodes.push(child);
                }
            }
        }
        let is_whitespace_only = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_whitespace());
        if !default_nodes.iter().all(|node| matches!(node, ast::Node::Text(text) if is_whitespace_only(text.data))) {
            default_nodes.reverse();
            slots.push(SlotContent { span: ast_element.span, attributes: Vec::new(), nodes: default_nodes });
        }
        slots
    }

    /// Wraps an `element` that has a `slot` attribute. Its `let:` directives and `{@const}` tags move to the wrapper.
    fn wrap_slotted_element(&self, element: &ast::Element<'a>) -> SlotContent<'a> {
        let b = self.component.b;
        let is_const_tag = |node: &ast::Node| matches!(node, ast::Node::ConstTag(_));
        let attributes = element.attributes.iter().copied();
        let nodes = element.fragment.nodes.iter().copied();
        let children = b.collect_slice(nodes.clone().filter(|node| !is_const_tag(node)));
        let wrapped_element = ast::Node::Element(self.alloc_value(ast::Element {
            attributes: b.collect_slice(attributes.clone().filter(|attribute| !attribute.is_let())),
            fragment: Fragment { nodes: children, ..element.fragment },
            ..*element
        }));
        let is_wrapper_attribute = |attribute: &ast::Attribute| {
            attribute.is_let() || attribute.name == "slot" && attribute.as_plain_value().is_some()
        };
        SlotContent {
            span: element.span,
            attributes: attributes.rev().filter(is_wrapper_attribute).collect(),
            nodes: std::iter::once(wrapped_element).chain(nodes.rev().filter(is_const_tag)).collect(),
        }
    }

    pub fn visit_slot_template(&mut self, node: &'a Node<'a>, ast_element: &ast::Element<'a>) -> Result {
        if !node.parent.is_some_and(|parent| matches!(parent.kind.get(), NodeKind::InlineComponent(_))) {
            return self.component.report_error(errors::invalid_slotted_content(node.span));
        }
        self.with_child_scope(|analyzer| {
            let mut collector = AttributeCollector::new(analyzer.component.b);
            let mut slot_name = "default";
            for attribute in ast_element.attributes {
                if attribute.is_let() {
                    analyzer.collect_attribute(node, attribute, &mut collector)?;
                } else if attribute.name == "slot"
                    && let Some(value) = attribute.as_plain_value()
                {
                    match value.as_text() {
                        Some(name) => slot_name = name,
                        None => analyzer.component.report_error(errors::invalid_slot_attribute(attribute.span))?,
                    }
                } else {
                    analyzer
                        .component
                        .report_error(errors::invalid_fragment_attribute(attribute.span, attribute.name))?;
                }
            }
            let (_, directives) = collector.into_parts();
            let slot_template = SlotTemplate { slot_name, lets: directives.lets, scope: analyzer.scope };
            node.kind.set(NodeKind::SlotTemplate(analyzer.alloc_value(slot_template)));
            analyzer.visit_block_body(node, ast_element.fragment.nodes, node)
        })
    }
}
