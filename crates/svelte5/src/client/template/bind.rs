//! Lowers `bind:` directives on elements.
//!
//! Upstream: `phases/3-transform/client/visitors/BindDirective.js`,
//! `phases/3-transform/client/visitors/shared/utils.js`.

use sv_analysis::BindingKind;
use sv_base::{Feature, Span, bindings};
use sv_emit::{Builder, call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::*;

use super::directive::{DirectiveStatements, has_use_directive};
use crate::client::Client;
use crate::client::script::{AssignmentOrigin, split_member_expression};
use crate::runtime;
use crate::shared::Backend;

/// The functions through which the runtime reads and writes the target of a binding.
#[derive(Clone, Copy)]
struct BindAccessors<'a> {
    getter: Js<'a>,
    /// `None` if `getter` also writes, when it is called with an argument.
    setter: Option<Js<'a>>,
}

impl<'a> BindAccessors<'a> {
    fn get_setter(self) -> Js<'a> {
        self.setter.unwrap_or(self.getter)
    }
}

impl<'a> Client<'a> {
    /// Adds the statements of `directive`, which binds `target`, to `output`. `node` is the DOM node of `element`.
    pub(super) fn visit_bind_directive(
        &mut self,
        element: &'a Element<'a>,
        directive: &Attribute<'a>,
        target: Expression<'a>,
        node: Js<'a>,
        output: &mut DirectiveStatements<'a>,
    ) {
        let b = self.b;
        let name = directive.name;
        self.skip_accessor_validation(target.node);
        let value = self.lower_node(target.node);
        if (name != "this" || self.template_context.in_block)
            && !self.is_ignored(directive.span, "binding_property_non_reactive")
        {
            output.init.extend(self.validate_binding(directive, target, value));
        }
        let origin = build_assignment_origin(b, element, name, node);
        if name == "this" {
            let call = self.build_bind_this(origin, target.node, node);
            output.init.push(self.wrap_in_blockers(Some(target), call));
            return;
        }

        let is_deferred = has_use_directive(element);
        let accessors = self.build_bind_accessors(directive, origin, target.node, value);
        let call = match name {
            "group" => self.build_bind_group(element, target, value, node, accessors),
            "scrollTop" | "scrollLeft" => {
                let runs_after_hydration = is_deferred || self.analysis.is_async(target.id);
                let hydrating = if runs_after_hydration { Some(self.declare_hydrating(node, output)) } else { None };
                let BindAccessors { getter, setter } = accessors;
                call!(b, runtime::BIND_ELEMENT_SCROLL, node, b.string(name), getter, setter, hydrating)
            }
            _ => self.build_property_binding(element, name, node, accessors),
        };
        if is_deferred {
            output.init.push(self.wrap_in_blockers(Some(target), call!(b, runtime::EFFECT, b.thunk(call))));
        } else {
            output.after_update.push(self.wrap_in_blockers(Some(target), call));
        }
    }

    /// Returns the variable that records whether the element `node` was hydrated, and declares it on first use.
    fn declare_hydrating(&self, node: Js<'a>, directives: &mut DirectiveStatements<'a>) -> Js<'a> {
        if let Some(identifier) = directives.hydrating {
            return identifier;
        }
        let identifier = self.generate_id("hydrating");
        directives.init.push(self.b.var(identifier, self.b.static_member(node, "isConnected")));
        directives.hydrating = Some(identifier);
        identifier
    }

    /// Builds the accessors of `target`. `value` is the lowered `target`.
    fn build_bind_accessors(
        &mut self,
        directive: &Attribute<'a>,
        origin: AssignmentOrigin<'a>,
        target: Js<'a>,
        value: Js<'a>,
    ) -> BindAccessors<'a> {
        if let JsNodeKind::Sequence(&[getter, setter]) = value.kind {
            return BindAccessors { getter, setter: Some(setter) };
        }
        let b = self.b;
        let parameters = [b.id("$$value")];
        let inherits_ignores = self.analysis.features.contains(Feature::BINDING_ASSIGNMENT_INHERITS_IGNORES);
        let span = if inherits_ignores { directive.span } else { Span::NONE };
        let assignment = self.build_bind_assignment(origin, span, target);
        if self.options.dev {
            let build_named_function = |name, parameters, statement| {
                b.function(Some(b.id_at(directive.name_span, name)), parameters, b.block(&[statement]))
            };
            return BindAccessors {
                getter: build_named_function("get", &[], b.return_statement(value)),
                setter: Some(build_named_function("set", &parameters, b.expression_statement(assignment))),
            };
        }
        let getter = b.thunk(value);
        let setter = b.unthunk(b.arrow(&parameters, assignment));
        BindAccessors { getter, setter: if setter.is_same_node(getter) { None } else { Some(setter) } }
    }

    /// Builds the development check that `target`, a member expression, is reactive. `value` is the lowered `target`.
    pub(super) fn validate_binding(
        &self,
        directive: &Attribute<'a>,
        target: Expression<'a>,
        value: Js<'a>,
    ) -> Option<Js<'a>> {
        if !self.options.dev || !self.analysis.runes || self.is_store_reference(target.node) {
            return None;
        }
        let JsNodeKind::Member { mut object, property, .. } = value.kind else { return None };
        let b = self.b;
        let key = match split_member_expression(b, value) {
            Some((_, key)) => key,
            None => b.string(property.get_text()),
        };
        if self.template_context.store_to_invalidate.is_some() {
            object = b.sequence(&[call!(b, runtime::MARK_STORE_BINDING), object]);
        }
        let source = b.string(directive.span.get_text(self.analysis.source));
        let blockers = self.build_expression_blockers(target.id);
        let [line, column] = self.build_line_and_column(directive.span.start);
        Some(call_statement!(
            b,
            runtime::VALIDATE_BINDING,
            source,
            blockers,
            b.thunk(object),
            b.thunk(key),
            line,
            column
        ))
    }

    /// Whether `target` is a `$store` subscription or a member of one.
    pub(super) fn is_store_reference(&self, target: Js<'a>) -> bool {
        let binding = self.analysis.scopes.get_binding(target.get_root_object());
        binding.is_some_and(|binding| binding.kind == BindingKind::StoreSub)
    }

    /// Builds the `$.bind_group` call. `value` is the lowered `target`.
    fn build_bind_group(
        &mut self,
        element: &Element<'a>,
        target: Expression<'a>,
        value: Js<'a>,
        node: Js<'a>,
        accessors: BindAccessors<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let group = &self.analysis.group_bindings[&target.id];
        let indexes = b.array_from_iter(group.parent_each_blocks.iter().map(|block| {
            let index = b.id(self.analysis.get_each_block_metadata(block).index_name);
            if block.is_keyed() && block.index.is_some() { self.build_get_call(index) } else { index }
        }));
        let mut getter = accessors.getter;
        // The getter also reads the `value` attribute, so that a change of it updates `checked`.
        if element.kind == ElementKind::Regular
            && let Some(attribute_value) = element.find_attribute_value("value")
            && !attribute_value.is_static()
        {
            let dependency = b.expression_statement(self.build_unmemoized_value(attribute_value));
            getter = b.thunk(b.block(&[dependency, b.return_statement(value)]));
        }
        call!(b, runtime::BIND_GROUP, b.id(group.group_name), indexes, node, getter, accessors.get_setter())
    }

    /// Builds the runtime call that binds the property `name` of `node`.
    fn build_property_binding(
        &self,
        element: &Element,
        name: &'a str,
        node: Js<'a>,
        accessors: BindAccessors<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let key = b.string(name);
        let getter = accessors.getter;
        let setter = accessors.get_setter();
        if let Some(property) = bindings::get_binding_property(name)
            && let Some(event) = property.get_event(self.analysis.features)
        {
            let getter = property.bidirectional.then_some(getter);
            return call!(b, runtime::BIND_PROPERTY, key, b.string(event), node, setter, getter);
        }
        let bind_two_way = |callee| call!(b, callee, node, getter, accessors.setter);
        let bind_readonly = |callee| call!(b, callee, node, setter);
        let bind_global = |callee| call!(b, callee, setter);
        match name {
            "value" if element.is_regular_named("select") => bind_two_way(runtime::BIND_SELECT_VALUE),
            "value" => bind_two_way(runtime::BIND_VALUE),
            "checked" => bind_two_way(runtime::BIND_CHECKED),
            "files" => bind_two_way(runtime::BIND_FILES),
            "muted" => bind_two_way(runtime::BIND_MUTED),
            "paused" => bind_two_way(runtime::BIND_PAUSED),
            "volume" => bind_two_way(runtime::BIND_VOLUME),
            "playbackRate" => bind_two_way(runtime::BIND_PLAYBACK_RATE),
            "currentTime" => bind_two_way(runtime::BIND_CURRENT_TIME),
            "buffered" => bind_readonly(runtime::BIND_BUFFERED),
            "played" => bind_readonly(runtime::BIND_PLAYED),
            "seekable" => bind_readonly(runtime::BIND_SEEKABLE),
            "seeking" => bind_readonly(runtime::BIND_SEEKING),
            "ended" => bind_readonly(runtime::BIND_ENDED),
            "duration" => bind_readonly(runtime::BIND_DURATION),
            "videoWidth" | "videoHeight" => call!(b, runtime::BIND_VIDEO_SIZE, node, key, setter),
            "naturalWidth" | "naturalHeight" => call!(b, runtime::BIND_IMAGE_SIZE, node, key, setter),
            "readyState" => bind_readonly(runtime::BIND_READY_STATE),
            "online" => bind_global(runtime::BIND_ONLINE),
            "activeElement" => bind_global(runtime::BIND_ACTIVE_ELEMENT),
            "focused" => match element.kind {
                _ if !self.analysis.features.contains(Feature::GLOBAL_FOCUSED_BINDING_HELPERS) => {
                    bind_readonly(runtime::BIND_FOCUSED)
                }
                ElementKind::SvelteWindow => bind_global(runtime::BIND_WINDOW_FOCUSED),
                ElementKind::SvelteDocument => bind_global(runtime::BIND_DOCUMENT_FOCUSED),
                ElementKind::SvelteBody => bind_global(runtime::BIND_BODY_FOCUSED),
                _ => bind_readonly(runtime::BIND_FOCUSED),
            },
            "scrollX" => call!(b, runtime::BIND_WINDOW_SCROLL, b.string("x"), getter, accessors.setter),
            "scrollY" => call!(b, runtime::BIND_WINDOW_SCROLL, b.string("y"), getter, accessors.setter),
            "innerWidth" | "innerHeight" | "outerWidth" | "outerHeight" => {
                call!(b, runtime::BIND_WINDOW_SIZE, key, setter)
            }
            "clientWidth" | "clientHeight" | "offsetWidth" | "offsetHeight" => {
                call!(b, runtime::BIND_ELEMENT_SIZE, node, key, setter)
            }
            "textContent" | "innerHTML" | "innerText" => {
                call!(b, runtime::BIND_CONTENT_EDITABLE, key, node, getter, accessors.setter)
            }
            _ => call!(b, runtime::BIND_RESIZE_OBSERVER, node, key, setter),
        }
    }
}

/// Builds the origin of the assignment of `bind:name` on `element`, whose DOM node is `node`.
fn build_assignment_origin<'a>(b: Builder<'a>, element: &Element, name: &str, node: Js<'a>) -> AssignmentOrigin<'a> {
    if element.kind != ElementKind::Regular {
        return AssignmentOrigin::Script { needs_validation: false };
    }
    let multiple_test = match name {
        "group" => Some(b.binary(b.static_member(node, "type"), BinaryOperator::StrictEquality, b.string("checkbox"))),
        "value" if element.name == "select" => Some(b.static_member(node, "multiple")),
        _ => None,
    };
    AssignmentOrigin::ElementBinding { multiple_test }
}
