//! Lowers a list of template nodes, and generates the traversal to each DOM node that code references.
//!
//! Upstream: `phases/3-transform/client/visitors/Fragment.js`, `phases/3-transform/client/visitors/shared/fragment.js`.

use sv_base::{Feature, html};
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::transform_template::{TemplateInstance, TemplateName, TemplateRoot};
use super::{BlockAnchor, TemplateContext};
use crate::client::Client;
use crate::runtime;
use crate::shared::{CleanedNodes, FragmentContext, infer_namespace};

/// The DOM node from which a traversal of siblings starts.
#[derive(Clone, Copy)]
pub(super) enum TraversalStart<'a> {
    Node(Js<'a>),
    FirstChildOfFragment(Js<'a>),
    FirstChildOfElement(Js<'a>),
}

/// The position of a traversal, which is `offset` siblings after `start`.
struct Cursor<'a> {
    start: TraversalStart<'a>,
    offset: u32,
}

/// The DOM node that a traversal advances to.
#[derive(Clone, Copy)]
enum DomNodeKind<'a> {
    Element(&'a Element<'a>),
    /// A text node. If it `may_be_empty`, the server may have rendered no node for it.
    Text {
        may_be_empty: bool,
    },
    /// The anchor of a block, tag or component.
    Anchor,
}

impl<'a> Client<'a> {
    /// Returns the statements that render `fragment` before `$$anchor`. `parent` is `None` for the root.
    pub(in crate::client) fn visit_fragment(
        &mut self,
        parent: Option<Node<'a>>,
        fragment: Fragment<'a>,
    ) -> Vec<Js<'a>> {
        let b = self.b;
        let namespace = infer_namespace(self.analysis, parent, fragment.nodes, self.get_namespace());
        let fragment_context = FragmentContext { namespace, ..self.template_context.fragment_context };
        let children = CleanedNodes::clean_nodes(self.unit, parent, fragment, fragment_context, &mut self.shared.error);
        if children.hoisted_nodes.is_empty() && children.rendered_nodes.is_empty() {
            return Vec::new();
        }
        let child_context = TemplateContext {
            fragment_context: FragmentContext { is_standalone: children.is_standalone, ..fragment_context },
            in_block: self.template_context.in_block || parent.is_some_and(Node::is_control_flow),
            in_fragment: true,
            is_root: parent.is_none(),
            ..self.template_context
        };
        let anchor = b.id("$$anchor");
        let template_name = self.prepare_template_name("root");
        let parent_statements = std::mem::take(&mut self.statements);
        let parent_declarations = std::mem::take(&mut self.declarations);
        let instance = self.with_template_context(child_context, |client| {
            for &node in &children.hoisted_nodes {
                client.visit_node(node, anchor);
            }
            client.visit_rendered_nodes(&children, anchor, template_name)
        });

        let statement_count = self.statements.init.len() + self.statements.after_update.len() + 4;
        let declarations = std::mem::replace(&mut self.declarations, parent_declarations);
        let mut body = declarations.into_body(self.unit, statement_count);
        if children.is_text_first {
            body.push(call_statement!(b, runtime::NEXT));
        }
        if let Some(instance) = instance {
            body.push(instance.declaration);
        }
        self.flush_statements(parent_statements, &mut body);
        if let Some(instance) = instance {
            body.extend(instance.hydration_locations);
            body.push(call_statement!(b, runtime::APPEND, anchor, instance.identifier));
        }
        body
    }

    /// Lowers the rendered nodes of a fragment. Returns `None` if the fragment itself creates no DOM node.
    fn visit_rendered_nodes(
        &mut self,
        children: &CleanedNodes<'a>,
        anchor: Js<'a>,
        template_name: TemplateName<'a>,
    ) -> Option<TemplateInstance<'a>> {
        let checkpoint = self.template.get_checkpoint();
        let nodes = &children.rendered_nodes[..];
        match *nodes {
            [] => None,
            [Node::Text(text)] => Some(self.instantiate_text(self.generate_id("text"), Some(text.data))),
            [Node::Element(element @ Element { kind: ElementKind::SvelteFragment, .. })] => {
                self.visit_svelte_fragment(element);
                None
            }
            [Node::Element(element @ Element { kind: ElementKind::Regular, .. })] => {
                let node = self.generate_element_id(element);
                self.visit_regular_element(element, node);
                Some(self.instantiate_template(checkpoint, template_name, TemplateRoot::Element, node))
            }
            _ => {
                // Svelte generates this name in every branch, which affects the suffixes of later names.
                let fragment = self.generate_id("fragment");
                if is_interpolated_text(nodes) {
                    let text = self.generate_id("text");
                    self.process_children(nodes, TraversalStart::Node(text));
                    self.template.truncate_to_checkpoint(checkpoint);
                    Some(self.instantiate_text(text, None))
                } else if children.is_standalone {
                    self.process_children(nodes, TraversalStart::Node(anchor));
                    self.template.truncate_to_checkpoint(checkpoint);
                    None
                } else {
                    self.process_children(nodes, TraversalStart::FirstChildOfFragment(fragment));
                    Some(self.instantiate_template(checkpoint, template_name, TemplateRoot::Fragment, fragment))
                }
            }
        }
    }

    /// Declares `identifier` as a new text node with the content `data`.
    fn instantiate_text(&self, identifier: Js<'a>, data: Option<&'a str>) -> TemplateInstance<'a> {
        let b = self.b;
        let declaration = b.var(identifier, call!(b, runtime::TEXT, data.map(|data| b.string(data))));
        TemplateInstance { identifier, declaration, hydration_locations: None }
    }

    /// Generates an identifier that is based on the tag name of `element` and maps to it.
    pub(super) fn generate_element_id(&self, element: &Element<'a>) -> Js<'a> {
        self.b.id_at(element.get_name_span(), self.analysis.generate_name(element.name))
    }

    /// Lowers the siblings `nodes`, whose first DOM node is at `start`.
    pub(super) fn process_children(&mut self, nodes: &[Node<'a>], start: TraversalStart<'a>) {
        let b = self.b;
        let controlled_anchor = match (start, nodes) {
            (TraversalStart::FirstChildOfElement(parent), [_]) => Some(BlockAnchor::Parent(parent.get_root_object())),
            _ => None,
        };
        let mut cursor = Cursor { start, offset: 0 };
        for sequence in
            nodes.chunk_by(|left, right| is_text_or_expression_tag(left) && is_text_or_expression_tag(right))
        {
            match (sequence[0], controlled_anchor) {
                (Node::Text(_) | Node::ExpressionTag(_), _) => self.visit_text_sequence(sequence, &mut cursor),
                (Node::Element(element), _) if self.is_static_element(element) => {
                    cursor.offset += 1;
                    self.visit_regular_element(element, b.id(""));
                }
                (Node::Element(element), _) if element.kind == ElementKind::Regular => {
                    let node = self.declare_dom_node(&mut cursor, DomNodeKind::Element(element));
                    self.visit_regular_element(element, node);
                }
                (Node::EachBlock(block), Some(anchor)) if !self.analysis.is_async(block.expression.id) => {
                    self.visit_each_block(block, anchor)
                }
                (Node::HtmlTag(tag), Some(anchor))
                    if !self.analysis.is_async(tag.expression.id)
                        || !self.analysis.features.contains(Feature::ASYNC_HTML_TAG_HAS_ANCHOR) =>
                {
                    self.visit_html_tag(tag, anchor)
                }
                (node, _) => {
                    let anchor = self.declare_dom_node(&mut cursor, DomNodeKind::Anchor);
                    self.visit_node(node, anchor);
                }
            }
        }
        // Hydration must advance past trailing static nodes.
        if cursor.offset > 1 {
            let count = (cursor.offset > 2).then(|| b.number(cursor.offset - 1));
            self.push_init(call_statement!(b, runtime::NEXT, count));
        }
    }

    /// Returns the variable of the DOM node at `cursor`, declares it if there is none, and advances `cursor`.
    fn declare_dom_node(&mut self, cursor: &mut Cursor<'a>, kind: DomNodeKind<'a>) -> Js<'a> {
        let b = self.b;
        let offset = cursor.offset;
        let may_be_empty = matches!(kind, DomNodeKind::Text { may_be_empty: true });
        let is_first_text = b.optional_true(may_be_empty && offset == 0);
        let mut node = match cursor.start {
            TraversalStart::Node(node) => node,
            TraversalStart::FirstChildOfFragment(fragment) => call!(b, runtime::FIRST_CHILD, fragment, is_first_text),
            TraversalStart::FirstChildOfElement(element) => call!(b, runtime::CHILD, element, is_first_text),
        };
        if offset > 0 {
            let count = (may_be_empty || offset > 1).then(|| b.number(offset));
            node = call!(b, runtime::SIBLING, node, count, b.optional_true(may_be_empty));
        }
        if !node.is_identifier() {
            let identifier = match kind {
                DomNodeKind::Element(element) => self.generate_element_id(element),
                DomNodeKind::Text { .. } => self.generate_id("text"),
                DomNodeKind::Anchor => self.generate_id("node"),
            };
            self.push_init(b.var(identifier, node));
            node = identifier;
        }
        *cursor = Cursor { start: TraversalStart::Node(node), offset: 1 };
        node
    }

    /// Lowers `sequence`, adjacent text nodes and expression tags, which share one DOM text node.
    fn visit_text_sequence(&mut self, sequence: &[Node<'a>], cursor: &mut Cursor<'a>) {
        let b = self.b;
        if sequence.iter().all(|node| matches!(node, Node::Text(_))) {
            cursor.offset += 1;
            for node in sequence {
                if let Node::Text(text) = node {
                    self.template.push_text(text);
                }
            }
            return;
        }
        self.template.push_text_placeholder();
        let text = self.build_template_chunk(sequence, Self::memoize_text_expression);
        let node = self.declare_dom_node(cursor, DomNodeKind::Text { may_be_empty: sequence.len() == 1 });
        if text.has_state && !self.template_context.is_bound_contenteditable {
            self.push_update_expression(call!(b, runtime::SET_TEXT, node, text.value));
        } else if self.targets_dom() {
            self.push_init_expression(b.assign(b.static_member(node, "nodeValue"), text.value));
        } else {
            self.push_init_expression(call!(b, runtime::SET_TEXT, node, text.value));
        }
    }

    /// Whether `element` and its descendants are complete after the template is cloned.
    pub(super) fn is_static_element(&self, element: &Element<'a>) -> bool {
        let is_static_attribute = |attribute: &Attribute| {
            let is_form_state = matches!(
                (element.name, attribute.name),
                ("input" | "textarea" | "select", "value" | "checked") | ("option", "value")
            );
            let needs_image_variable = !self.analysis.features.contains(Feature::STATIC_IMAGE_LOADING)
                && (element.name, attribute.name) == ("img", "loading");
            attribute.as_plain_value().is_some_and(AttributeValue::is_static)
                && attribute.name != "dir"
                && !is_form_state
                && !needs_image_variable
                && !html::cannot_be_set_statically(attribute.name)
        };
        element.kind == ElementKind::Regular
            && !self.analysis.get_fragment_metadata(element.fragment).is_dynamic
            && self.analysis.structure.get_element_metadata(element).attributes.iter().all(is_static_attribute)
            && !element.is_custom_element()
    }
}

fn is_text_or_expression_tag(node: &Node) -> bool {
    matches!(node, Node::Text(_) | Node::ExpressionTag(_))
}

/// Whether `nodes` are text with at least one expression tag.
fn is_interpolated_text(nodes: &[Node]) -> bool {
    nodes.iter().all(is_text_or_expression_tag) && nodes.iter().any(|node| matches!(node, Node::ExpressionTag(_)))
}
