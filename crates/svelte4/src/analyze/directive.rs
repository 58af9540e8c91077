//! Groups the attributes of a tag by type, and analyzes all directives except `bind:` and `on:`.
//!
//! Upstream (Svelte 4): `compile/nodes/Action.js`, `compile/nodes/Animation.js`, `compile/nodes/Class.js`,
//! `compile/nodes/Let.js`, `compile/nodes/StyleDirective.js`, `compile/nodes/Transition.js`.

use oxc_allocator::ArenaVec;
use sv_base::svelte4::errors;
use sv_base::{Result, Span};
use sv_emit::Builder;
use sv_syntax::ast::{self, AttributeKind, TransitionDirection};
use sv_syntax::js::{self, Js};

use super::expression::ExpressionInput;
use super::template::TemplateAnalyzer;
use crate::names::Name;
use crate::tree::{
    Attribute, Binding, ClassDirective, DirectiveCall, Directives, EventHandler, ExpressionOwner, LetDirective, Node,
    NodeKind, StyleDirective, TemplateVariable, TemplateVariableKind,
};

/// Accumulates the attributes and directives of one tag.
pub(super) struct AttributeCollector<'a> {
    attributes: ArenaVec<'a, &'a Attribute<'a>>,
    actions: ArenaVec<'a, DirectiveCall<'a>>,
    pub bindings: ArenaVec<'a, Binding<'a>>,
    classes: ArenaVec<'a, ClassDirective<'a>>,
    pub handlers: ArenaVec<'a, EventHandler<'a>>,
    lets: ArenaVec<'a, LetDirective<'a>>,
    styles: ArenaVec<'a, StyleDirective<'a>>,
    intro: Option<&'a DirectiveCall<'a>>,
    outro: Option<&'a DirectiveCall<'a>>,
    animation: Option<&'a DirectiveCall<'a>>,
}

impl<'a> AttributeCollector<'a> {
    pub fn new(Builder { arena }: Builder<'a>) -> Self {
        AttributeCollector {
            attributes: ArenaVec::new_in(&arena),
            actions: ArenaVec::new_in(&arena),
            bindings: ArenaVec::new_in(&arena),
            classes: ArenaVec::new_in(&arena),
            handlers: ArenaVec::new_in(&arena),
            lets: ArenaVec::new_in(&arena),
            styles: ArenaVec::new_in(&arena),
            intro: None,
            outro: None,
            animation: None,
        }
    }

    pub fn into_parts(self) -> (&'a [&'a Attribute<'a>], Directives<'a>) {
        let directives = Directives {
            actions: self.actions.into_arena_slice(),
            bindings: self.bindings.into_arena_slice(),
            classes: self.classes.into_arena_slice(),
            handlers: self.handlers.into_arena_slice(),
            lets: self.lets.into_arena_slice(),
            styles: self.styles.into_arena_slice(),
            intro: self.intro,
            outro: self.outro,
            animation: self.animation,
        };
        (self.attributes.into_arena_slice(), directives)
    }
}

impl<'a> TemplateAnalyzer<'a, '_> {
    /// Analyzes an attribute or a directive of `node`, and adds it to `collector`.
    pub fn collect_attribute(
        &mut self,
        node: &'a Node<'a>,
        attribute: &ast::Attribute<'a>,
        collector: &mut AttributeCollector<'a>,
    ) -> Result {
        match attribute.kind {
            AttributeKind::Plain(_) | AttributeKind::Spread(_) => {
                collector.attributes.push(self.visit_attribute(node, attribute, ExpressionOwner::Other)?);
            }
            AttributeKind::Bind(expression) => collector.bindings.extend(self.visit_binding(attribute, expression)?),
            AttributeKind::Class(value) => {
                let expression = self.visit_expression(value)?;
                collector.classes.push(ClassDirective { name: attribute.name, expression });
            }
            AttributeKind::Style(value, shorthand) => {
                collector.styles.push(self.visit_style_directive(attribute, value, shorthand)?);
            }
            AttributeKind::On(listener) => collector.handlers.push(self.visit_event_handler(attribute, listener)?),
            AttributeKind::Let(directive) => collector.lets.push(self.visit_let_directive(node, attribute, directive)?),
            AttributeKind::Use(call) => {
                self.reference_callee(attribute.span, call.callee.get_root_object().get_text(), call)?;
                collector.actions.push(self.visit_directive_call(
                    attribute,
                    call,
                    ExpressionOwner::Action(attribute.name),
                )?);
            }
            AttributeKind::Transition(call, direction) => {
                self.collect_transition(attribute, call, direction, collector)?;
            }
            AttributeKind::Animate(call) => self.collect_animation(node, attribute, call, collector)?,
            AttributeKind::Attach(_) => unreachable!("the Svelte 4 parser produced an `{{@attach}}`"),
        }
        Ok(())
    }

    fn collect_transition(
        &mut self,
        attribute: &ast::Attribute<'a>,
        call: ast::DirectiveCall<'a>,
        direction: TransitionDirection,
        collector: &mut AttributeCollector<'a>,
    ) -> Result {
        self.reference_callee(attribute.span, attribute.name, call)?;
        let is_intro = direction != TransitionDirection::Out;
        let is_outro = direction != TransitionDirection::In;
        if is_intro && collector.intro.is_some() || is_outro && collector.outro.is_some() {
            return self.component.report_error(errors::duplicate_transition(attribute.span));
        }
        let transition = self.visit_directive_call(attribute, call, ExpressionOwner::Other)?;
        let transition = self.alloc_value(transition);
        if is_intro {
            collector.intro = Some(transition);
        }
        if is_outro {
            collector.outro = Some(transition);
        }
        Ok(())
    }

    fn collect_animation(
        &mut self,
        node: &'a Node<'a>,
        attribute: &ast::Attribute<'a>,
        call: ast::DirectiveCall<'a>,
        collector: &mut AttributeCollector<'a>,
    ) -> Result {
        self.reference_callee(attribute.span, attribute.name, call)?;
        if collector.animation.is_some() {
            return self.component.report_error(errors::duplicate_animation(attribute.span));
        }
        match node.parent.map(|parent| parent.kind.get()) {
            Some(NodeKind::EachBlock(block)) if block.is_keyed => block.has_animation.set(true),
            _ => {
                let requirement = "an element that is a direct child of a keyed `{#each}` block";
                return self.component.report_error(errors::invalid_animation(attribute.span, requirement));
            }
        }
        let animation = self.visit_directive_call(attribute, call, ExpressionOwner::Other)?;
        collector.animation = Some(self.alloc_value(animation));
        Ok(())
    }

    /// Warns if `checked_name` is not declared, and marks the root variable of `call.function` as referenced.
    fn reference_callee(&mut self, span: Span, checked_name: &'a str, call: ast::DirectiveCall<'a>) -> Result {
        self.component.check_declared_name(checked_name, span, Some(self.scope))?;
        let root_name = self.component.names.intern_name(call.callee.get_root_object().get_text());
        self.component.add_reference(root_name);
        Ok(())
    }

    fn visit_directive_call(
        &mut self,
        attribute: &ast::Attribute<'a>,
        call: ast::DirectiveCall<'a>,
        owner: ExpressionOwner<'a>,
    ) -> Result<DirectiveCall<'a>> {
        let scope = self.scope;
        let is_lazy = matches!(attribute.kind, AttributeKind::Animate(_));
        let argument = match call.argument {
            Some(argument) => {
                Some(self.component.build_expression(ExpressionInput { owner, is_lazy, ..argument.into() }, scope)?)
            }
            None => None,
        };
        let is_local = !attribute.has_modifier("global");
        Ok(DirectiveCall {
            span: attribute.span,
            name: attribute.name,
            function: call.callee,
            argument,
            is_local,
            scope,
        })
    }

    fn visit_style_directive(
        &mut self,
        attribute: &ast::Attribute<'a>,
        value: ast::AttributeValue<'a>,
        shorthand: ast::Expression<'a>,
    ) -> Result<StyleDirective<'a>> {
        if let Some(modifier) = attribute.modifiers.iter().find(|&&modifier| modifier != "important") {
            self.component.report_error(errors::invalid_style_modifier(attribute.span, modifier))?;
        }
        let mut is_interpolated = false;
        let node = if value.is_true() {
            shorthand.node
        } else if let Some(expression) = value.as_expression() {
            expression.node
        } else {
            let mut quasis = vec![""];
            let mut expressions = Vec::new();
            for part in value.get_chunks() {
                match part {
                    ast::Node::ExpressionTag(tag) => {
                        expressions.push(tag.expression.node);
                        quasis.push("");
                    }
                    ast::Node::Text(text) => quasis[expressions.len()] = text.raw,
                    _ => {}
                }
            }
            is_interpolated = !expressions.is_empty();
            self.component.b.template_literal(&quasis, &expressions)
        };
        Ok(StyleDirective {
            name: attribute.name,
            value: self.component.build_expression(node, self.scope)?,
            is_important: attribute.has_modifier("important"),
            is_interpolated,
        })
    }

    fn visit_let_directive(
        &mut self,
        owner: &'a Node<'a>,
        attribute: &ast::Attribute<'a>,
        directive: &ast::LetDirective<'a>,
    ) -> Result<LetDirective<'a>> {
        let b = self.component.b;
        let mut names = Vec::new();
        if let Err(span) = self.collect_let_names(directive.value.unwrap_or(directive.pattern), &mut names) {
            self.component.report_error(errors::invalid_let(span))?;
        }
        let dependencies = &*b.arena.alloc([self.component.names.intern_name(attribute.name)]);
        for &name in &names {
            let declaration = TemplateVariable { dependencies, owner, kind: TemplateVariableKind::Let };
            self.component.declare_template_variable(self.scope, name, declaration);
        }
        // The pattern of a shorthand `let:name` has the span of the whole directive, which must not be mapped.
        let pattern = if directive.value.is_some() { directive.pattern } else { b.id(attribute.name) };
        Ok(LetDirective { key: attribute.name, pattern, names: b.collect_slice(names) })
    }

    /// Fails with the span of the first node that is not an identifier, an array or an object.
    fn collect_let_names(&mut self, node: Js<'a>, names: &mut Vec<Name>) -> std::result::Result<(), Span> {
        match node.kind {
            js::JsNodeKind::Identifier(_) | js::JsNodeKind::IdentifierName(_) => {
                names.push(self.component.names.intern_name(node.get_text()))
            }
            js::JsNodeKind::Array(_)
            | js::JsNodeKind::Object(_)
            | js::JsNodeKind::Property { .. }
            | js::JsNodeKind::Elision => {}
            _ => return Err(node.span),
        }
        node.try_for_each_child(|child| self.collect_let_names(child, names))
    }
}
