//! Analyzes `bind:` directives: validates the bound expression, and the property against its element.
//!
//! Upstream (Svelte 4): `compile/nodes/Binding.js`, `compile/nodes/Element.js`, `compile/utils/contenteditable.js`.

use sv_base::svelte4::{errors, warnings};
use sv_base::{Result, Span, bindings, html as base_html};
use sv_syntax::ast;
use sv_syntax::js::Js;

use super::template::TemplateAnalyzer;
use crate::names::Name;
use crate::tree::{Binding, Element, Expression, TemplateVariableKind};
use crate::{VariableFlags, html};

impl<'a> TemplateAnalyzer<'a, '_> {
    /// Returns `None` for an invalid binding whose error was reported as a warning.
    pub fn visit_binding(
        &mut self,
        attribute: &ast::Attribute<'a>,
        ast_expression: ast::Expression<'a>,
    ) -> Result<Option<Binding<'a>>> {
        let ast::Attribute { span, name, .. } = *attribute;
        let target = ast_expression.node;
        if !target.is_identifier() && !target.is_member() {
            self.component.report_error(errors::invalid_directive_value(span))?;
            return Ok(None);
        }
        let expression = self.visit_expression(ast_expression)?;
        let root_name = self.component.names.intern_name(target.get_root_object().get_text());
        self.check_rest_binding(expression);
        if let Err(error) = self.record_binding_write(span, target, root_name) {
            self.component.report_error(error)?;
            return Ok(None);
        }
        let is_readonly = html::is_dimension_binding(name) || html::is_resize_observer_binding(name);
        Ok(Some(Binding { span, name, expression, root_name, is_readonly }))
    }

    /// Warns about a rest element of an `{#each}` context in `expression`: it is a copy, so writes do not propagate.
    fn check_rest_binding(&mut self, expression: &Expression<'a>) {
        for &name in expression.contextual_dependencies {
            if let Some(declaration) = self.component.find_template_variable(self.scope, name)
                && let TemplateVariableKind::EachBlock(block) = declaration.kind
                && let Some(rest) =
                    block.context.iter_variables().find(|variable| variable.name == name && variable.is_in_rest)
            {
                self.component.report_warning(warnings::invalid_rest_binding(rest.span, self.component.get_text(name)));
            }
        }
    }

    /// Marks the variables that a write to `target` changes. Fails if `target` is not writable.
    fn record_binding_write(&mut self, span: Span, target: Js<'a>, root_name: Name) -> Result {
        if let Some(declaration) = self.component.find_template_variable(self.scope, root_name) {
            let description = match declaration.kind {
                TemplateVariableKind::Let => "a variable declared by `let:`",
                TemplateVariableKind::AwaitBlock => "a variable declared by `{:then}` or `{:catch}`",
                TemplateVariableKind::ConstTag(_) => "a variable declared by `{@const}`",
                TemplateVariableKind::EachBlock(_) => {
                    for &dependency in declaration.dependencies {
                        self.component.add_flags(dependency, VariableFlags::MUTATED);
                    }
                    return Ok(());
                }
            };
            return Err(errors::invalid_binding_target(span, self.component.get_text(root_name), description));
        }
        let flags = self.component.get_flags(root_name);
        if flags.is_empty() || flags.contains(VariableFlags::GLOBAL) {
            return Err(errors::binding_undeclared(target.span, self.component.get_text(root_name)));
        }
        self.component
            .add_flags(root_name, if target.is_member() { VariableFlags::MUTATED } else { VariableFlags::REASSIGNED });
        if !target.is_member() && !flags.contains(VariableFlags::WRITABLE) {
            return Err(errors::invalid_binding_target(target.span, self.component.get_text(root_name), "a constant"));
        }
        Ok(())
    }
}

pub(super) fn validate_element_binding(element: &Element, binding: &Binding) -> Result {
    let Binding { span, name, .. } = *binding;
    let tag = element.name;
    let require_element = |is_supported: bool, supported_elements: &str| {
        if is_supported { Ok(()) } else { Err(errors::invalid_binding(span, name, supported_elements)) }
    };
    match name {
        "this" => Ok(()),
        _ if element.namespace == Some(html::FOREIGN_NAMESPACE) => {
            Err(errors::invalid_binding(span, name, "elements outside the `foreign` namespace"))
        }
        "value" if tag == "select" => match element.get_attribute("multiple") {
            Some(attribute) if !attribute.is_static() => Err(errors::dynamic_multiple(attribute.span)),
            _ => Ok(()),
        },
        "value" => {
            require_element(matches!(tag, "input" | "textarea"), "`<input>`, `<select>` and `<textarea>`")?;
            read_input_type(element).map(drop)
        }
        "checked" | "indeterminate" => {
            require_element(tag == "input" && read_input_type(element)? == "checkbox", "`<input type=\"checkbox\">`")
        }
        "group" => require_element(
            tag == "input" && matches!(read_input_type(element)?, "checkbox" | "radio"),
            "`<input type=\"checkbox\">` and `<input type=\"radio\">`",
        ),
        "files" => require_element(tag == "input" && read_input_type(element)? == "file", "`<input type=\"file\">`"),
        _ if html::is_dimension_binding(name) => {
            require_element(!base_html::is_svg(tag) && !base_html::is_void(tag), "non-void HTML elements")
        }
        _ if html::is_resize_observer_binding(name) => Ok(()),
        _ if base_html::is_content_editable_binding(name) => match element.get_attribute("contenteditable") {
            Some(attribute) if attribute.is_static() => Ok(()),
            Some(attribute) => Err(errors::dynamic_contenteditable(attribute.span)),
            None => Err(errors::missing_contenteditable(span)),
        },
        _ => match bindings::get_binding_property(name).map(|property| property.valid_elements) {
            Some(elements @ ["audio" | "details" | "img" | "video", ..]) => {
                require_element(elements.contains(&tag), &format!("`<{}>`", elements.join(">` and `<")))
            }
            _ => Err(errors::invalid_binding_name(span, name, tag)),
        },
    }
}

/// The `type` attribute of `element`, or `""` if it has none. Fails unless the value is static text.
fn read_input_type<'a>(element: &Element<'a>) -> Result<&'a str> {
    match element.get_attribute("type") {
        Some(attribute) if attribute.is_true() => Err(errors::missing_type(attribute.span)),
        Some(attribute) => attribute.as_text().ok_or_else(|| errors::invalid_type(attribute.span)),
        None => Ok(""),
    }
}
