//! Analyzes `<slot>`.
//!
//! Upstream (Svelte 4): `compile/nodes/Slot.js`.

use sv_base::Result;
use sv_base::svelte4::errors;
use sv_syntax::ast;

use super::template::TemplateAnalyzer;
use crate::tree::{Attribute, ExpressionOwner, Node, NodeKind, Slot};

impl<'a> TemplateAnalyzer<'a, '_> {
    pub fn visit_slot(&mut self, node: &'a Node<'a>, ast_element: &'a ast::Element<'a>) -> Result {
        let element = self.visit_element(node, ast_element)?;
        let mut name = "default";
        let mut props = Vec::<&Attribute>::new();
        for attribute in ast_element.attributes {
            match read_slot_name(attribute) {
                Ok(slot_name) => name = slot_name.unwrap_or(name),
                Err(error) => {
                    self.component.report_error(error)?;
                    continue;
                }
            }
            let prop = self.visit_attribute(node, attribute, ExpressionOwner::SlotProp)?;
            // Svelte 4 keeps only the last spread attribute, at the index of the first.
            if attribute.is_spread()
                && let Some(previous_spread) = props.iter_mut().find(|previous| previous.as_spread().is_some())
            {
                *previous_spread = prop;
            } else {
                props.push(prop);
            }
        }
        self.component.slots.insert(name);
        node.mark_dynamic();
        let props = self.component.b.collect_slice(props);
        node.kind.set(NodeKind::Slot(self.alloc_value(Slot { name, element, props, scope: self.scope })));
        Ok(())
    }
}

/// Validates an `attribute` of `<slot>`. Returns its value if it is a non-empty `name`.
fn read_slot_name<'a>(attribute: &ast::Attribute<'a>) -> Result<Option<&'a str>> {
    match attribute.as_plain_value() {
        None if !attribute.is_spread() => Err(errors::invalid_slot_directive(attribute.span)),
        Some(value) if attribute.name == "name" => match value.as_text() {
            None => Err(errors::dynamic_slot_name(attribute.span)),
            Some("default") => Err(errors::invalid_slot_name(attribute.span)),
            Some("") => Ok(None),
            Some(name) => Ok(Some(name)),
        },
        _ => Ok(None),
    }
}
