//! Warnings about scripts, comments and style sheets.
//!
//! Upstream: `warnings.js`.

crate::diagnostic_table::warnings! {
    bidirectional_control_characters() =>
        "An invisible bidirectional control character can make this code display in a different order than it runs. \
        Remove it, or write it as an escape sequence";
    css_unused_selector(selector) => "Unused CSS selector \"{selector}\": no element in this component matches it";
    custom_element_props_identifier() =>
        "The custom element exposes only the props that the pattern of `$props()` names. Name each prop there, or list \
        them in `customElement.props`";
    export_let_unused(name) =>
        "The prop `{name}` is unused. Remove it, or write `export const {name}` if only the parent reads it";
    non_reactive_update(name) =>
        "`{name}` is not reactive, so the markup does not update when it changes. Declare it with `$state(...)`";
    options_missing_custom_element() =>
        "`customElement` in `<svelte:options>` requires the compiler option of the same name. Set `customElement: \
        true`";
    perf_avoid_inline_class() =>
        "`new class` creates a class for each instance, which is slow. Move the class to a top-level declaration";
    perf_avoid_nested_class() =>
        "A nested class is created each time its scope runs, which is slow. Move it to the top level";
    reactive_declaration_invalid_placement() =>
        "`$:` is an ordinary label at this position and is not reactive. Move it directly inside the instance script";
    reactive_declaration_module_script_dependency(name) =>
        "`{name}` is declared in `<script module>`, so this `$:` statement does not rerun when it changes. Move it to \
        the instance script, or use a store";
    /// `wrapper` is "closure" or "derived".
    state_referenced_locally(name, wrapper) =>
        "`{name}` is read only once here, so later changes are not tracked. Read it in a {wrapper}";
    store_rune_conflict(name) =>
        "`${name}` is a store subscription here, not a rune, because a variable `{name}` is in scope. Rename the \
        variable";
    unknown_code(code; suggestion?) =>
        "Unknown warning code `{code}` in `svelte-ignore`",
        ". Replace it with `{suggestion}`";
}
