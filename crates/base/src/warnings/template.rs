//! Warnings about elements, attributes and blocks.
//!
//! Upstream: `warnings.js`.

crate::diagnostic_table::warnings! {
    attribute_avoid_is() => "Safari ignores the `is` attribute. Use an autonomous custom element";
    attribute_global_event_reference(name) =>
        "`{name}` is not declared, so it resolves to `globalThis.{name}`. Declare the handler, or receive it as a prop";
    attribute_illegal_colon(name) =>
        "The attribute `{name}` has a colon but is not a directive. Correct the prefix, or rename the attribute";
    attribute_invalid_property_name(name, html_name) =>
        "`{name}` is a DOM property name. Write the HTML attribute `{html_name}`";
    attribute_quoted() =>
        "A later Svelte release will convert this quoted expression to a string. Remove the quotes to pass the value \
        unchanged";
    bind_invalid_each_rest(name) =>
        "The rest element `...{name}` is a copy, so the binding does not update the `{{#each}}` item. Bind to a \
        property of the item";
    block_empty() => "This block contains only whitespace. Add content, or remove the block";
    component_name_lowercase(name) =>
        "`<{name}>` renders an HTML element, not the imported component `{name}`. Capitalize the name of the import";
    /// `closing_tag` is the whole tag that closes the element.
    element_implicitly_closed(name, closing_tag) =>
        "`<{name}>` has no closing tag, so `{closing_tag}` closes it implicitly. Add `</{name}>`";
    element_invalid_self_closing_tag(name) =>
        "`<{name} />` is self-closing in Svelte but not in HTML. Write `<{name}></{name}>`";
    node_invalid_placement_ssr(explanation) =>
        "Invalid HTML nesting: {explanation}. Browsers restructure such server-rendered markup, which breaks \
        hydration. Move or replace the element";
    script_unknown_attribute(name) =>
        "The compiler ignores `{name}` on `<script>`: it reads `lang`, `module` and `generics`. Remove the attribute, \
        or have the preprocessor that uses it remove it";
    svelte_element_invalid_this() =>
        "Text in `this` on `<svelte:element>` will be an error in a later Svelte release. Write `this={{\"tag\"}}`";
}
