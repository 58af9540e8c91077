//! Validates the attribute list of an element. These checks run before any attribute value is visited.
//!
//! Upstream: `phases/2-analyze/visitors/shared/attribute.js`, `phases/2-analyze/visitors/shared/element.js`,
//! `phases/2-analyze/visitors/shared/utils.js`.

use sv_base::{Feature, Result, Span, errors, html, warnings};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::directive::get_directive_name;
use super::is_comment_or_whitespace;
use crate::check::{Checker, ensure};

impl<'a> Checker<'a, '_> {
    pub(super) fn validate_element(&mut self, element: &'a Element<'a>) -> Result {
        for (index, attribute) in element.attributes.iter().enumerate() {
            let preceding = &element.attributes[..index];
            match attribute.kind {
                AttributeKind::Plain(value) => self.validate_element_attribute(element, attribute, value)?,
                AttributeKind::Animate(_) => {
                    self.validate_animation_placement(attribute.span)?;
                    let is_duplicate = preceding.iter().any(|other| matches!(other.kind, AttributeKind::Animate(_)));
                    ensure!(!is_duplicate, errors::animation_duplicate(attribute.span));
                }
                AttributeKind::Transition(_, direction) => validate_transition(attribute.span, direction, preceding)?,
                AttributeKind::Class(_)
                    if !preceding.iter().any(|other| matches!(other.kind, AttributeKind::Class(_))) =>
                {
                    self.report_superseded_syntax(attribute.span, |span| {
                        warnings::class_directive_deprecated(span, attribute.name)
                    });
                }
                AttributeKind::On(_) => validate_event_modifiers(attribute)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn validate_element_attribute(
        &mut self,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
        value: AttributeValue<'a>,
    ) -> Result {
        let Attribute { span, name, .. } = *attribute;
        self.validate_attribute(element, span, value)?;
        ensure!(is_valid_attribute_name(name), errors::attribute_invalid_name(span, name));
        match name {
            "slot" => self.validate_slot_attribute(element, attribute)?,
            _ if name.len() > 2 && name.starts_with("on") => {
                let handler =
                    value.as_expression().ok_or_else(|| errors::attribute_invalid_event_handler(span, name))?;
                self.check_global_event_reference(attribute, handler);
            }
            _ if self.options.has_custom_renderer => {}
            "is" => self.report_warning(warnings::attribute_avoid_is(span)),
            "className" => self.report_warning(warnings::attribute_invalid_property_name(span, name, "class")),
            "htmlFor" => self.report_warning(warnings::attribute_invalid_property_name(span, name, "for")),
            _ => {}
        }
        self.validate_attribute_name(attribute);
        Ok(())
    }

    /// Validates the quoting of `value`, the value of the attribute at `span`, in runes mode.
    pub(super) fn validate_attribute(
        &mut self,
        element: &Element<'a>,
        span: Span,
        value: AttributeValue<'a>,
    ) -> Result {
        if !self.analysis.runes {
            return Ok(());
        }
        match value {
            AttributeValue::Chunks([Node::ExpressionTag(_)])
                if element.is_component() || element.is_custom_element() =>
            {
                self.report_warning(warnings::attribute_quoted(span));
            }
            AttributeValue::Chunks([_, .., last]) => {
                ensure!(last.get_span().end != span.end, errors::attribute_unquoted_sequence(span));
            }
            _ => {}
        }
        if let Some(expression) = value.as_expression() {
            self.disallow_unparenthesized_sequences(expression.node)?;
        }
        Ok(())
    }

    pub(super) fn disallow_unparenthesized_sequences(&self, node: Js<'a>) -> Result {
        if node.is_sequence() {
            let preceding_text = &self.analysis.source[..node.span.start as usize];
            let delimiter = preceding_text.bytes().rfind(|byte| matches!(byte, b'(' | b'{'));
            ensure!(delimiter != Some(b'{'), errors::attribute_invalid_sequence_expression(node.span));
        }
        Ok(())
    }

    pub(super) fn validate_attribute_name(&mut self, attribute: &Attribute<'a>) {
        if let Some(colon_index) = attribute.name.bytes().position(|byte| byte == b':')
            && !matches!(&attribute.name[..colon_index], "xmlns" | "xlink" | "xml")
        {
            self.report_warning(warnings::attribute_illegal_colon(attribute.span, attribute.name));
        }
    }

    /// Warns if `handler` is an undeclared identifier with the name of `attribute`: `{onclick}` reads `window.onclick`.
    pub(super) fn check_global_event_reference(&mut self, attribute: &Attribute<'a>, handler: Expression<'a>) {
        if handler.node.get_binding_id().is_none() && handler.node.get_identifier_name() == Some(attribute.name) {
            self.report_warning(warnings::attribute_global_event_reference(attribute.span, attribute.name));
        }
    }

    fn validate_animation_placement(&self, span: Span) -> Result {
        let Some(Node::EachBlock(block)) = self.ancestor_path.get_owner() else {
            return Err(errors::animation_invalid_placement(span));
        };
        ensure!(block.key.is_some(), errors::animation_missing_key(span));
        let rendered_nodes = block.body.nodes.iter().filter(|&&node| match node {
            Node::ConstTag(_) => false,
            Node::DeclarationTag(_) => !self.analysis.features.contains(Feature::ANIMATION_ALLOWS_DECLARATION_TAGS),
            _ => !is_comment_or_whitespace(node),
        });
        ensure!(rendered_nodes.count() <= 1, errors::animation_invalid_placement(span));
        Ok(())
    }
}

fn is_valid_attribute_name(name: &str) -> bool {
    let is_illegal =
        |byte| matches!(byte, b'!' | b'#'..=b'&' | b'('..=b'+' | b';' | b'?' | b'@' | b'[' | b']' | b'^' | b'{'..=b'~');
    !name.starts_with(|first| matches!(first, '0'..='9' | '-' | '.')) && !name.bytes().any(is_illegal)
}

/// Rejects the transition at `span` if one of the `preceding` attributes already covers its `direction`.
fn validate_transition(span: Span, direction: TransitionDirection, preceding: &[Attribute]) -> Result {
    use TransitionDirection::{Both, Out};
    let preceding_directions = preceding.iter().filter_map(|attribute| match attribute.kind {
        AttributeKind::Transition(_, other) => Some(other),
        _ => None,
    });
    let conflicts = preceding_directions.filter(|&other| other == direction || other == Both || direction == Both);
    // A conflict of intros is reported before a conflict of outros.
    let Some(other) = conflicts.min_by_key(|&other| other == Out) else { return Ok(()) };
    let name = get_directive_name(direction);
    ensure!(other != direction, errors::transition_duplicate(span, name));
    Err(errors::transition_conflict(span, name, get_directive_name(other)))
}

fn validate_event_modifiers(directive: &Attribute) -> Result {
    let mut has_passive = false;
    let mut conflicting_modifier = None;
    for &modifier in directive.modifiers {
        ensure!(
            html::EVENT_MODIFIERS.contains(&modifier),
            errors::event_handler_invalid_modifier(directive.span, modifier, &html::EVENT_MODIFIERS.join(", "))
        );
        match modifier {
            "passive" => has_passive = true,
            "nonpassive" | "preventDefault" => conflicting_modifier = Some(modifier),
            _ => {}
        }
        if has_passive && let Some(other) = conflicting_modifier {
            return Err(errors::event_handler_invalid_modifier_combination(directive.span, "passive", other));
        }
    }
    Ok(())
}
