//! Errors in compiler options and in `<svelte:options>`.
//!
//! Upstream: `errors.js`.

crate::diagnostic_table::errors! {
    options_invalid_value(details) => "Invalid value in the compiler options: {details}";
    options_removed(details) => "Removed compiler option: {details}";
    options_unrecognised(keypath) => "Unknown compiler option `{keypath}`. Correct its name or remove it";
    @since("5.59.0")
    incompatible_with_custom_renderer(feature) =>
        "`{feature}` requires the DOM, which a component with a `customRenderer` does not use. Remove one of the two";
    @since("5.59.0")
    svelte_options_customrenderer_disabled() =>
        "`<svelte:options customRenderer>` is experimental. Enable the compiler option `experimental.customRenderer`";
    svelte_options_deprecated_tag() =>
        "`<svelte:options>` no longer supports `tag`. Rename the attribute to `customElement`";
    svelte_options_invalid_attribute() =>
        "`<svelte:options>` is read at compile time and takes no directive or spread. Write each option as `name` or \
        `name={{literal}}`";
    svelte_options_invalid_attribute_value(name, expected) =>
        "Invalid value for `{name}` in `<svelte:options>`. Set it to {expected}";
    svelte_options_invalid_customelement() =>
        "Invalid value for `customElement` in `<svelte:options>`. Set it to a quoted tag name, or to an object literal \
        with any of `tag`, `shadow`, `props` and `extend`";
    svelte_options_invalid_customelement_props() =>
        "`customElement.props` is read at compile time. Use only literals, as in `{{ count: {{ attribute: 'n', \
        reflect: true, type: 'Number' }} }}`. The types are String, Boolean, Number, Array and Object";
    svelte_options_invalid_customelement_shadow() =>
        "Invalid value for `customElement.shadow`. Set it to \"open\", to \"none\", or to an object of options for \
        `attachShadow`";
    svelte_options_invalid_tagname() =>
        "Invalid custom element name in `<svelte:options>`. Use a string with a hyphen and no uppercase letter, such \
        as \"my-widget\"";
    svelte_options_reserved_tagname(name) =>
        "The custom element name `{name}` is reserved by SVG or MathML. Choose another name";
    svelte_options_unknown_attribute(name) =>
        "`{name}` is not an option of `<svelte:options>`. Correct its name or remove it";
}
