//! Validates regular elements and `<svelte:element>`, and determines their namespaces.
//!
//! Upstream: `phases/2-analyze/visitors/RegularElement.js`, `phases/2-analyze/visitors/SvelteElement.js`.

use std::borrow::Cow;

use smallvec::SmallVec;
use sv_base::{Feature, Result, errors, html, warnings};
use sv_syntax::ast::*;

use crate::a11y::A11yContext;
use crate::check::{Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_element(&mut self, element: &'a Element<'a>) -> Result {
        let metadata = &mut self.analysis.structure.element_metadata[element.id.index()];
        metadata.ancestor_path = Some(self.ancestor_path);
        metadata.attributes = element.attributes;
        metadata.children = element.fragment.nodes;
        let scope = self.binder_output.element_scopes[element.id.index()];
        self.with_scope(scope, |checker| match element.kind {
            ElementKind::Regular => checker.visit_regular_element(element),
            ElementKind::SvelteElement => checker.visit_svelte_element(element),
            ElementKind::Slot => checker.visit_slot_element(element),
            _ if element.is_component() => checker.visit_component(element),
            _ => checker.visit_special_element(element),
        })
    }

    fn visit_regular_element(&mut self, element: &'a Element<'a>) -> Result {
        let name = element.name;
        let targets_dom = !self.options.has_custom_renderer;
        self.set_namespace(element, self.determine_regular_namespace(name));
        let is_svg_link = self.is_svg_link(element);
        if is_svg_link && self.analysis.features.contains(Feature::SVG_LINK_NAMESPACE_INHERITED) {
            self.set_namespace(element, Namespace::Svg);
        }
        self.check_dom_element(element)?;
        match name {
            "textarea" if targets_dom => self.convert_textarea_children(element)?,
            "select" if !self.analysis.runes => self.record_legacy_indirect_bindings(element),
            _ => {}
        }
        if targets_dom && (name == "selectedcontent" || is_customizable_select_element(element)) {
            self.analysis.fragments[element.fragment.id.index()].is_dynamic = true;
            self.mark_subtree_dynamic();
        }
        self.check_lowercase_component_name(element);
        if !element.attributes.is_empty() && element.is_custom_element() {
            self.mark_subtree_dynamic();
        }
        if targets_dom {
            self.validate_element_placement(element)?;
            self.check_self_closing_tag(element);
        }

        let ElementMetadata { attributes, children, .. } = *self.analysis.structure.get_element_metadata(element);
        self.visit_attributes(element, attributes)?;
        let fragment = Fragment { nodes: children, ..element.fragment };
        self.visit_child_fragment(Node::Element(element), fragment, Some(name))?;
        // Without `SVG_LINK_NAMESPACE_INHERITED`, the namespace is set only after the children have read it.
        if is_svg_link {
            self.set_namespace(element, Namespace::Svg);
        }
        Ok(())
    }

    fn visit_svelte_element(&mut self, element: &'a Element<'a>) -> Result {
        let namespace = match element.find_attribute_value("xmlns").and_then(AttributeValue::as_text) {
            Some(Namespace::SVG_URL) => Namespace::Svg,
            Some(Namespace::MATHML_URL) => Namespace::MathMl,
            Some(_) => Namespace::Html,
            None => self.determine_inherited_namespace(),
        };
        self.set_namespace(element, namespace);
        self.check_dom_element(element)?;
        self.mark_subtree_dynamic();
        if let Some(tag) = element.this {
            self.visit_expression(tag)?;
        }
        self.visit_attributes(element, element.attributes)?;
        self.visit_child_fragment(Node::Element(element), element.fragment, None)
    }

    /// Validates the attributes and the accessibility of `element`, and registers it for CSS matching.
    fn check_dom_element(&mut self, element: &'a Element<'a>) -> Result {
        self.validate_element(element)?;
        self.analysis.structure.dom_elements.push(element);
        if self.options.has_custom_renderer {
            return Ok(());
        }
        let mut warnings = std::mem::take(&mut self.analysis.warnings);
        let context = A11yContext {
            analysis: self.analysis,
            ancestor_path: self.ancestor_path,
            is_server: self.options.is_server,
        };
        a11y::check_element(element, &context, &mut warnings);
        self.analysis.warnings = warnings;
        Ok(())
    }

    /// Warns if an unreferenced import has the tag name of `element`, which suggests that a component was intended.
    fn check_lowercase_component_name(&mut self, element: &Element<'a>) {
        let scopes = &self.analysis.scopes;
        if let Some(id) = scopes.lookup_name(self.state.scope, element.name)
            && scopes[id].is_import()
            && scopes[id].reference_flags.is_empty()
        {
            self.report_warning(warnings::component_name_lowercase(element.span, element.name));
        }
    }

    fn check_self_closing_tag(&mut self, element: &Element<'a>) {
        let is_self_closing = self.analysis.source.as_bytes()[element.span.end as usize - 2] == b'/';
        if !is_self_closing {
            return;
        }
        let local_name = element.name.rsplit(':').next().unwrap_or(element.name);
        if !html::is_void(local_name) && !html::is_svg(local_name) && !html::is_mathml(local_name) {
            self.report_warning(warnings::element_invalid_self_closing_tag(element.span, element.name));
        }
    }

    /// Reports nesting that the HTML parser would restructure. If a block separates `element` from the ancestor, only
    /// server-rendered HTML is affected, so the diagnostic is a warning.
    fn validate_element_placement(&mut self, element: &Element<'a>) -> Result {
        if self.fragment.parent_element.is_none() {
            return Ok(());
        }
        let mut intermediate_names = SmallVec::<&str, 8>::new();
        let mut is_in_block = false;
        for ancestor in self.ancestor_path.iter_ancestors() {
            is_in_block |= ancestor.is_control_flow();
            let ancestor_name = match ancestor {
                Node::Element(outer) if outer.kind == ElementKind::Regular => outer.name,
                Node::Element(outer) if outer.is_component() || outer.kind == ElementKind::SvelteElement => break,
                Node::SnippetBlock(_) => break,
                _ => continue,
            };
            let violation = if intermediate_names.is_empty() {
                html::check_tag_valid_with_parent(element.name, ancestor_name)
            } else {
                html::check_tag_valid_with_ancestor(element.name, ancestor_name, &intermediate_names)
            };
            if let Some(message) = violation {
                ensure!(is_in_block, errors::node_invalid_placement(element.span, &message));
                self.report_warning(warnings::node_invalid_placement_ssr(element.span, &message));
            }
            if !self.fragment.has_restricting_ancestor {
                break;
            }
            intermediate_names.push(ancestor_name);
        }
        Ok(())
    }

    /// Converts the children of the `<textarea>` `element` to a `value` attribute, unless they are one text node.
    fn convert_textarea_children(&mut self, element: &Element<'a>) -> Result {
        let children = element.fragment.nodes;
        if children.is_empty() {
            return Ok(());
        }
        ensure!(element.find_attribute("value").is_none(), errors::textarea_invalid_content(element.span));
        if matches!(children, [Node::Text(_)]) {
            return Ok(());
        }
        let chunks = self.analysis.arena.alloc_slice_copy(children);
        if let Node::Text(text) = chunks[0] {
            let raw = html::strip_leading_newline(text.raw);
            let data = html::strip_leading_newline(text.data);
            chunks[0] = Node::Text(self.analysis.arena.alloc(Text { span: text.span, raw, data }));
        }
        self.analysis.add_implied_attribute(element, "value", AttributeValue::Chunks(chunks));
        self.analysis.structure.element_metadata[element.id.index()].children = &[];
        Ok(())
    }

    /// Makes a mutation of the `bind:value` target of `select` invalidate every other binding that `select` references,
    /// because the bound object can be an option value that one of them contains.
    fn record_legacy_indirect_bindings(&mut self, select: &Element<'a>) {
        let target = select.attributes.iter().find_map(|attribute| match attribute.kind {
            AttributeKind::Bind(target) if attribute.name == "value" => Some(target.node),
            _ => None,
        });
        let Some(target_id) = target.and_then(|target| target.get_root_object().get_binding_id()) else { return };
        let scopes = &mut self.analysis.scopes;
        let mut references: Vec<_> = scopes.iter_visible_references(self.state.scope).collect();
        references.sort_by_key(|(_, flags)| !flags.contains(ReferenceFlags::ORDERED_FIRST));
        let mut indirect_bindings = Cow::Borrowed(scopes[target_id].legacy_indirect_bindings);
        for (id, _) in references {
            if id != target_id && !indirect_bindings.contains(&id) {
                indirect_bindings.to_mut().push(id);
            }
        }
        scopes[target_id].legacy_indirect_bindings = self.analysis.arena.alloc_slice_copy(&indirect_bindings);
    }

    fn set_namespace(&mut self, element: &Element<'a>, namespace: Namespace) {
        self.analysis.structure.element_metadata[element.id.index()].namespace = namespace;
    }

    fn determine_regular_namespace(&self, name: &str) -> Namespace {
        if html::is_svg(name) || matches!(name, "a" | "title") && self.has_svg_parent() {
            Namespace::Svg
        } else if html::is_mathml(name) {
            Namespace::MathMl
        } else {
            Namespace::Html
        }
    }

    /// Whether the nearest regular element among the ancestors is in the SVG namespace.
    fn has_svg_parent(&self) -> bool {
        let mut ancestors = self.ancestor_path.iter_ancestors().filter_map(Node::as_element);
        let parent = ancestors.find(|ancestor| ancestor.kind == ElementKind::Regular);
        parent.is_some_and(|parent| self.analysis.structure.get_element_metadata(parent).namespace == Namespace::Svg)
    }

    /// Whether `element` is an `<a>` with no parent element and with a child that is valid only inside `<svg>`.
    fn is_svg_link(&self, element: &Element<'a>) -> bool {
        let requires_svg_parent =
            |child: &Element| child.kind == ElementKind::Regular && child.name != "svg" && html::is_svg(child.name);
        element.name == "a"
            && self.fragment.parent_element.is_none()
            && element.fragment.nodes.iter().filter_map(|child| child.as_element()).any(requires_svg_parent)
    }

    fn determine_inherited_namespace(&self) -> Namespace {
        for ancestor in self.ancestor_path.iter_ancestors() {
            match ancestor {
                Node::Element(element) if element.is_regular_named("foreignObject") => return Namespace::Html,
                Node::Element(element) if element.is_dom_element() => {
                    return self.analysis.structure.get_element_metadata(element).namespace;
                }
                Node::Element(Element {
                    kind: ElementKind::Component | ElementKind::SvelteComponent | ElementKind::SvelteFragment,
                    ..
                })
                | Node::SnippetBlock(_) => break,
                _ => {}
            }
        }
        self.options.namespace
    }
}
