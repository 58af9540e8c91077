//! Builds the custom element definition of a component.
//!
//! Upstream: `phases/3-transform/client/transform-client.js`.

use sv_analysis::Scopes;
use sv_emit::{Builder, call, call_statement};
use sv_syntax::ast::{CustomElement, CustomElementProp};
use sv_syntax::js::*;

use crate::CompilationUnit;
use crate::runtime;
use crate::shared::NodeList;

/// Builds the `$.create_custom_element` statement, with `customElements.define` if `options` has a tag.
pub(super) fn build_custom_element_definition<'a>(unit: &CompilationUnit<'a>, options: CustomElement<'a>) -> Js<'a> {
    let b = unit.b;
    let analysis = unit.analysis;
    let class = call!(
        b,
        runtime::CREATE_CUSTOM_ELEMENT,
        b.id(analysis.name),
        build_prop_definitions(unit, options.props.unwrap_or_default()),
        b.string_array(analysis.slot_names.iter().map(|&(name, _)| name)),
        b.string_array(analysis.exports.iter().map(|export| export.exported_name)),
        build_shadow_root_init(b, options.shadow),
        options.extend
    );
    let Some(tag) = options.tag else { return b.expression_statement(class) };
    let tag = b.string(tag);
    let definition = call_statement!(b, "customElements.define", tag, class);
    if !unit.options.hmr {
        return definition;
    }
    // A tag can be defined only once, and each hot update evaluates the module again.
    let is_undefined = b.binary(call!(b, "customElements.get", tag), BinaryOperator::Equality, b.null());
    b.if_statement(is_undefined, definition, None)
}

/// Builds the `ShadowRootInit` argument for the option `shadow`. Returns `None` for `"none"`.
fn build_shadow_root_init<'a>(b: Builder<'a>, shadow: Option<Js<'a>>) -> Option<Js<'a>> {
    match shadow.map(|shadow| &shadow.kind) {
        Some(JsNodeKind::String("none")) => None,
        None | Some(JsNodeKind::String(_)) => Some(b.object(&[b.property("mode", b.string("open"))])),
        Some(_) => shadow,
    }
}

/// Builds an object of the props in `configured_props`, followed by the component's other props.
fn build_prop_definitions<'a>(unit: &CompilationUnit<'a>, configured_props: &[CustomElementProp<'a>]) -> Js<'a> {
    let b = unit.b;
    let configured = configured_props.iter().map(|prop| build_prop_definition(unit, prop));
    let unconfigured = unit
        .analysis
        .iter_props()
        .map(|binding| binding.get_prop_name())
        .filter(|&name| configured_props.iter().all(|prop| prop.name != name))
        .map(|name| b.property(name, b.object(&[])));
    b.object(b.collect_slice(configured.chain(unconfigured)))
}

fn build_prop_definition<'a>(unit: &CompilationUnit<'a>, prop: &CustomElementProp<'a>) -> Js<'a> {
    let b = unit.b;
    let scopes = &unit.analysis.scopes;
    let binding = scopes.lookup_name(Scopes::INSTANCE, prop.name).map(|id| &scopes[id]);
    let initial_value = binding.and_then(|binding| binding.get_initial_value());
    let is_boolean = matches!(initial_value, Some(JsNode { kind: JsNodeKind::Boolean(_), .. }));

    let mut properties = NodeList::new();
    if let Some(attribute) = prop.attribute
        && !attribute.is_empty()
    {
        properties.push(b.property("attribute", b.string(attribute)));
    }
    if prop.reflect == Some(true) {
        properties.push(b.property("reflect", b.boolean(true)));
    }
    if let Some(type_name) = prop.type_name.or(is_boolean.then_some("Boolean")) {
        properties.push(b.property("type", b.string(type_name)));
    }
    b.property(binding.map_or(prop.name, |binding| binding.get_prop_name()), b.object(&properties))
}
