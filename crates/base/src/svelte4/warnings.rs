//! The warnings of Svelte 4.
//!
//! Upstream (Svelte 4): `compile/compiler_warnings.js`.

/// Returns the Svelte 4 equivalent of `code`, a code of `crate::warnings`.
pub(super) fn get_svelte4_code(code: &str) -> Option<&'static str> {
    Some(match code.strip_prefix("a11y_")? {
        "accesskey" => "a11y-accesskey",
        "aria_activedescendant_has_tabindex" => "a11y-aria-activedescendant-has-tabindex",
        "aria_attributes" => "a11y-aria-attributes",
        "autocomplete_valid" => "a11y-autocomplete-valid",
        "autofocus" => "a11y-autofocus",
        "click_events_have_key_events" => "a11y-click-events-have-key-events",
        "distracting_elements" => "a11y-distracting-elements",
        "figcaption_index" | "figcaption_parent" => "a11y-structure",
        "hidden" => "a11y-hidden",
        "img_redundant_alt" => "a11y-img-redundant-alt",
        "interactive_supports_focus" => "a11y-interactive-supports-focus",
        "invalid_attribute" => "a11y-invalid-attribute",
        "label_has_associated_control" => "a11y-label-has-associated-control",
        "media_has_caption" => "a11y-media-has-caption",
        "misplaced_role" => "a11y-misplaced-role",
        "misplaced_scope" => "a11y-misplaced-scope",
        "missing_attribute" => "a11y-missing-attribute",
        "missing_content" => "a11y-missing-content",
        "mouse_events_have_key_events" => "a11y-mouse-events-have-key-events",
        "no_abstract_role" => "a11y-no-abstract-role",
        "no_interactive_element_to_noninteractive_role" => "a11y-no-interactive-element-to-noninteractive-role",
        "no_noninteractive_element_interactions" => "a11y-no-noninteractive-element-interactions",
        "no_noninteractive_element_to_interactive_role" => "a11y-no-noninteractive-element-to-interactive-role",
        "no_noninteractive_tabindex" => "a11y-no-noninteractive-tabindex",
        "no_redundant_roles" => "a11y-no-redundant-roles",
        "no_static_element_interactions" => "a11y-no-static-element-interactions",
        "positive_tabindex" => "a11y-positive-tabindex",
        "role_has_required_aria_props" => "a11y-role-has-required-aria-props",
        "role_supports_aria_props" | "role_supports_aria_props_implicit" => "a11y-role-supports-aria-props",
        "unknown_aria_attribute" => "a11y-unknown-aria-attribute",
        "unknown_role" => "a11y-unknown-role",
        other if other.starts_with("incorrect_aria_attribute_type") => "a11y-incorrect-aria-attribute-type",
        _ => return None,
    })
}

super::diagnostics! {
    crate::Diagnostic;
    anchor_without_noreferrer() => "security-anchor-rel-noreferrer",
        "In old browsers, a page opened with `target=\"_blank\"` can navigate this one. Add `rel=\"noreferrer\"`";
    avoid_is() => "avoid-is", "Safari ignores the `is` attribute. Use an autonomous custom element";
    component_name_lowercase(name) => "component-name-lowercase",
        "`<{name}>` renders an HTML element, not the imported component `{name}`. Capitalize the name of the import";
    css_unused_selector(selector) => "css-unused-selector",
        "Unused CSS selector \"{selector}\": no element in this component matches it";
    document_mouse_events() => "avoid-mouse-events-on-document",
        "`mouseenter` and `mouseleave` do not fire on the document in every browser. Move the handler to \
        `<svelte:body>`";
    empty_block() => "empty-block", "This block contains only whitespace. Add content, or remove the block";
    illegal_attribute_character(name) => "illegal-attribute-character",
        "The attribute `{name}` has a colon but is not a directive. Correct the prefix, or rename the attribute";
    invalid_html_attribute(name, html_name) => "invalid-html-attribute",
        "`{name}` is a DOM property name. Write the HTML attribute `{html_name}`";
    invalid_rest_binding(name) => "invalid-rest-eachblock-binding",
        "The rest element `...{name}` is a copy, so the binding does not update the `{{#each}}` item. Bind to a \
        property of the item";
    let_out_of_scope(name) => "missing-declaration",
        "`let:{name}` on a component is in scope only in its default slot. Add `let:{name}` to the element that fills \
        this slot";
    missing_custom_element_option() => "missing-custom-element-compile-options",
        "`customElement` in `<svelte:options>` requires the compiler option of the same name. Set `customElement: \
        true`";
    missing_declaration(name) => "missing-declaration",
        "Undeclared variable '{name}'. Declare or import it in the `<script>`";
    module_reactive_statement() => "module-script-reactive-declaration",
        "`$:` is not reactive in `<script context=\"module\">`, which runs once. Move it to the instance script";
    module_variable_dependency(name) => "module-script-reactive-declaration",
        "`{name}` is declared in `<script context=\"module\">`, so this `$:` statement does not rerun when it changes. \
        Move it to the instance script, or use a store";
    nested_reactive_statement() => "non-top-level-reactive-declaration",
        "`$:` is an ordinary label at this position and is not reactive. Move it directly inside the instance script";
    reactive_component(name) => "reactive-component",
        "`<{name}>` does not update when `{name}` is reassigned. Write `<svelte:component this={{{name}}}>`";
    redundant_passive(reason) => "redundant-event-modifier", "Redundant `passive` modifier: {reason}. Remove it";
    tag_option_deprecated() => "tag-option-deprecated",
        "Deprecated option `tag` in `<svelte:options>`. Rename it to `customElement`";
    unused_export_let(component, name) => "unused-export-let",
        "The prop '{name}' of {component} is unused. Remove it, or write `export const {name}` if only the parent \
        reads it";
}
