//! Lowers regular elements and their children.
//!
//! Upstream: `phases/3-transform/client/visitors/RegularElement.js`.

use sv_analysis::is_customizable_select_element;
use sv_base::{Feature, html};
use sv_emit::call_statement;
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNode, JsNodeKind};

use super::attribute::ElementContext;
use super::directive::DirectiveStatements;
use super::fragment::TraversalStart;
use super::transform_template::StartTag;
use super::{FragmentDeclarations, TemplateContext};
use crate::client::Client;
use crate::runtime;
use crate::shared::{CleanedNodes, FragmentContext};

impl<'a> Client<'a> {
    /// `node` is the variable that holds the DOM node of `element`.
    pub(super) fn visit_regular_element(&mut self, element: &'a Element<'a>, node: Js<'a>) {
        let b = self.b;
        let mut context = ElementContext::from_regular_element(self.unit, element, node, self.get_namespace());
        let name = context.name;
        let ElementContext { is_html, is_custom_element, .. } = context;
        self.template.push_element(StartTag { name, start: element.span.start, is_html, is_custom_element });
        if name == "noscript" {
            self.template.pop_element(name);
            return;
        }
        self.inline_is_attribute(&mut context);
        let let_declarations = self.build_let_declarations(element);
        let mut directives = DirectiveStatements::default();
        for attribute in element.attributes {
            self.visit_directive(element, attribute, node, &mut directives);
        }
        self.remove_form_defaults(&context);
        if context.features.contains(Feature::ELEMENT_LET_DIRECTIVES_HOISTED) {
            self.declarations.let_directives.extend(let_declarations);
        } else {
            self.statements.init.extend(let_declarations);
        }
        self.visit_element_attributes(&mut context);
        self.visit_element_content(&context, directives);

        if name == "selectedcontent" && self.targets_dom() {
            let update_node = b.arrow(&[b.id("$$element")], b.assign(node, "$$element"));
            self.push_init(call_statement!(b, runtime::SELECTEDCONTENT, node, update_node));
        }
        // Chromium computes the direction of `dir="auto"` only when the attribute is set.
        if element.find_attribute("dir").is_some() {
            let direction = b.static_member(node, "dir");
            self.push_update_expression(b.assign(direction, direction));
        }
        self.visit_special_value_attributes(&context);
        self.template.pop_element(name);
    }

    /// Lowers the children of the element, and appends `directives` after their statements.
    fn visit_element_content(&mut self, context: &ElementContext<'a>, mut directives: DirectiveStatements<'a>) {
        let element = context.element;
        let nodes = self.analysis.structure.get_element_metadata(element).children;
        let fragment = Fragment { nodes, ..element.fragment };
        let fragment_context = self.template_context.fragment_context.enter_element(self.unit, element, context.name);
        let children = self.clean_element_children(context, fragment, fragment_context);
        let child_context = TemplateContext {
            fragment_context,
            is_bound_contenteditable: self.template_context.is_bound_contenteditable
                || is_bound_contenteditable(element),
            in_fragment: false,
            is_root: false,
            ..self.template_context
        };
        self.with_template_context(child_context, |client| {
            let is_declaration = |node: &Node| matches!(node, Node::DeclarationTag(_) | Node::SnippetBlock(_));
            if children.hoisted_nodes.iter().any(is_declaration) {
                client.visit_children_in_block(context, &children, directives);
                return;
            }
            let checkpoint = client.statements.get_checkpoint();
            client.visit_element_children(context, &children);
            if !client.analysis.get_fragment_metadata(fragment).is_dynamic {
                client.statements.truncate_to_checkpoint(checkpoint);
            }
            directives.append_to_statements(&mut client.statements);
        });
    }

    fn clean_element_children(
        &mut self,
        context: &ElementContext<'a>,
        fragment: Fragment<'a>,
        mut fragment_context: FragmentContext,
    ) -> CleanedNodes<'a> {
        let features = self.analysis.features;
        fragment_context.preserve_whitespace |= context.name == "script"
            || (context.element.name == "style" && features.contains(Feature::STYLE_ELEMENT_PRESERVES_WHITESPACE));
        let parent = Some(Node::Element(context.element));
        let mut children =
            CleanedNodes::clean_nodes(self.unit, parent, fragment, fragment_context, &mut self.shared.error);
        if context.name == "pre" && self.targets_dom() && features.contains(Feature::PRE_DROPS_ONE_LEADING_NEWLINE) {
            self.strip_interpolated_newline(&mut children.rendered_nodes);
        }
        children
    }

    /// Strips the leading newline of `nodes`, the children of a `<pre>`, if their first text is set from code. The HTML
    /// parser does that for text in the template.
    fn strip_interpolated_newline(&self, nodes: &mut [Node<'a>]) {
        if let Some(&Node::Text(&Text { span, raw, data })) = nodes.first()
            && let Some(Node::ExpressionTag(_)) = nodes.iter().find(|node| !matches!(node, Node::Text(_)))
        {
            let text = Text { span, raw: html::strip_leading_newline(raw), data: html::strip_leading_newline(data) };
            nodes[0] = Node::Text(self.b.arena.alloc(text));
        }
    }

    /// Lowers `children` and `directives` into a block statement, which scopes the names that `children` declare.
    fn visit_children_in_block(
        &mut self,
        context: &ElementContext<'a>,
        children: &CleanedNodes<'a>,
        mut directives: DirectiveStatements<'a>,
    ) {
        let has_declaration_tags = children.hoisted_nodes.iter().any(|node| matches!(node, Node::DeclarationTag(_)));
        let parent_statements =
            if has_declaration_tags { std::mem::take(&mut self.statements) } else { self.begin_nested_statements() };
        let parent_snippets = std::mem::take(&mut self.declarations.snippets);
        // Without declaration tags, Svelte keeps the constants of the enclosing fragment and repeats them in the block.
        let mut parent_declarations = FragmentDeclarations::default();
        let has_declarations = context.features.contains(Feature::ELEMENT_BLOCK_HAS_DECLARATIONS);
        let has_separate_consts = has_declaration_tags || !has_declarations;
        if has_separate_consts {
            self.declarations.swap_consts(&mut parent_declarations);
        }
        if !has_declarations {
            self.alias_shadowed_bindings(context.element.fragment);
        }

        self.visit_element_children(context, children);
        directives.append_to_statements(&mut self.statements);

        let mut body = std::mem::replace(&mut self.declarations.snippets, parent_snippets);
        let snippet_count = body.len();
        self.declarations.consts.extend(self.declarations.async_consts.build_run_statement(self.unit, runtime::RUN));
        body.extend(&self.declarations.consts);
        if has_separate_consts {
            self.declarations.swap_consts(&mut parent_declarations);
        } else {
            self.validate_no_redeclaration(context.element.fragment, &body[snippet_count..]);
        }
        if has_declaration_tags {
            self.flush_statements(parent_statements, &mut body);
        } else {
            self.flush_nested_statements(parent_statements, &mut body);
        }
        self.push_init(self.b.block(&body));
    }

    fn visit_element_children(&mut self, context: &ElementContext<'a>, children: &CleanedNodes<'a>) {
        let b = self.b;
        let node = context.node;
        let nodes = &children.rendered_nodes[..];
        for &child in &children.hoisted_nodes {
            self.visit_node(child, node);
        }
        if self.has_implied_value(context) && self.analysis.features.contains(Feature::OPTION_VALUE_SET_WITH_TEXT) {
            self.build_option_text(context);
        } else if self.targets_dom() && self.can_use_text_content(nodes) {
            let text = self.build_template_chunk(nodes, Self::memoize_expression).value;
            if !matches!(text.kind, JsNodeKind::String("")) {
                self.push_init_expression(b.assign(b.static_member(node, "textContent"), text));
            }
        } else if self.targets_dom() && is_customizable_select_element(context.element) {
            self.visit_customizable_select_content(context, nodes);
        } else if self.targets_dom() && context.name == "template" {
            self.push_init(call_statement!(b, runtime::HYDRATE_TEMPLATE, node));
            self.process_children(nodes, TraversalStart::FirstChildOfElement(b.static_member(node, "content")));
            self.push_init(call_statement!(b, runtime::RESET, node));
        } else {
            self.process_children(nodes, TraversalStart::FirstChildOfElement(node));
            if self.needs_reset(nodes) && !self.fold_reset_into_child(node) {
                self.push_init(call_statement!(b, runtime::RESET, node));
            }
        }
    }

    /// Whether `nodes` are text with at least one expression, and no expression is reactive.
    fn can_use_text_content(&self, nodes: &[Node<'a>]) -> bool {
        let is_constant_text = |node: &Node| match node {
            Node::Text(_) => true,
            Node::ExpressionTag(tag) => !self.is_reactive_expression(tag.expression.id),
            _ => false,
        };
        nodes.iter().all(is_constant_text) && nodes.iter().any(|node| matches!(node, Node::ExpressionTag(_)))
    }

    /// Whether the traversal of `nodes` moves the hydration cursor, which must then be reset to their parent.
    fn needs_reset(&self, nodes: &[Node<'a>]) -> bool {
        nodes.iter().any(|node| match node {
            Node::Text(_) => false,
            Node::Element(element) => !self.is_static_element(element),
            _ => true,
        })
    }

    /// If the last statement declares `$.child(node)`, replaces that with `$.only_child`, which also resets the
    /// hydration cursor. Returns whether it did.
    fn fold_reset_into_child(&mut self, node: Js<'a>) -> bool {
        let b = self.b;
        if self.analysis.features.contains(Feature::ONLY_CHILD_HELPER)
            && let Some(statement) = self.statements.init.last_mut()
            && let Some((identifier, Some(call))) = statement.iter_declarators().next()
            && call.get_callee().and_then(JsNode::get_identifier_name) == Some(runtime::CHILD)
            && call.get_arguments()[0].is_same_node(node)
        {
            *statement = b.var(identifier, b.call(runtime::ONLY_CHILD, call.get_arguments()));
            return true;
        }
        false
    }
}

/// Whether `element` is statically `contenteditable` and binds its content.
fn is_bound_contenteditable(element: &Element) -> bool {
    let binds_content = |attribute: &Attribute| {
        matches!(attribute.kind, AttributeKind::Bind(_)) && html::is_content_editable_binding(attribute.name)
    };
    let is_enabled = |value: AttributeValue| value.is_true() || value.as_text() == Some("true");
    element.attributes.iter().any(binds_content)
        && element.find_attribute_value("contenteditable").is_some_and(is_enabled)
}
