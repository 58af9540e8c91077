//! The errors that are specific to Lyt. HTML, JavaScript and CSS errors are in `sv_base`.

use sv_base::{Diagnostic, Error, IntoSpan};

macro_rules! errors {
    ($($code:ident($($argument:ident),*) => $text:literal;)*) => {$(
        #[cold]
        pub fn $code(location: impl IntoSpan $(, $argument: &str)*) -> Error {
            Box::new(Diagnostic { code: stringify!($code), message: format!($text), span: location.into_span() })
        }
    )*};
}

errors! {
    attribute_invalid_name(character) =>
        "Unexpected `{character}` in an attribute name. Write `name=\"value\"`, or bind with `:name=\"expression\"`";
    attribute_unclosed(name, quote) => "The value of attribute `{name}` is not closed. Add the closing `{quote}`";
    await_invalid() =>
        "`await` is not allowed in a template, which renders synchronously. Move it into an async function";
    block_duplicate(name) => "Duplicate `<{name}>` block: a `.lyt` file can have only one. Merge the blocks";
    block_invalid() =>
        "Only `<template>`, `<script>`, `<style>` and comments are allowed at the top level of a `.lyt` file. \
        Move other content into `<template>`";
    block_unsupported(attribute, name) =>
        "`{attribute}` is not supported on `<{name}>`. Remove it, and write the content inline as HTML, JavaScript, \
        TypeScript or CSS";
    comment_unclosed() => "`<!--` comment is not closed. Add `-->`";
    component_invalid_name(name) =>
        "`<{name}>` is not a valid component name. Use an identifier or a member expression, as in `Card` or `Ui.Card`";
    default_export_invalid() =>
        "The default export must be the options object of the component. Write `export default {{ ... }}`";
    directive_conflict(first, second) =>
        "An element cannot have both the `{first}` and the `{second}` directive. Move one to an enclosing `<template>`";
    directive_invalid_argument(name, argument) =>
        "`{argument}` is not a valid argument of the `{name}` directive. Correct or remove it";
    directive_invalid_modifier(name, modifier) =>
        "`.{modifier}` is not a valid modifier of this `{name}` directive. Correct or remove it";
    directive_missing_event() => "The `on` directive requires an event name. Add one, as in `@click`";
    directive_missing_value(name) => "The `{name}` directive requires a value. Add `=\"...\"`";
    directive_unexpected_value(name) =>
        "The `{name}` directive cannot have a value. Remove the value, or use `else-if`";
    directive_unknown(name) =>
        "Unknown directive `{name}`. Use `if`, `else-if`, `else`, `each`, `bind`, `on`, `slot` or `ref`";
    each_invalid(value) =>
        "`{value}` is not a valid value of the `each` directive. Write `item in items` or `(item, index) in items`";
    else_misplaced(name) =>
        "The `{name}` directive must directly follow an element with `if` or `else-if`. Move the element, or use `if`";
    interpolation_empty() => "`{{{{ }}}}` interpolation is empty. Add an expression between the braces";
    interpolation_unclosed() =>
        "`{{{{` interpolation is not closed. Add `}}}}`, or close the unmatched bracket or quote inside it";
    model_invalid(value) =>
        "`model` cannot assign to `{value}`. Bind a property of the context or of an object, as in `name` or `item.name`";
    slot_duplicate(name) => "Duplicate content for the slot `{name}`. Merge it, or rename one of the slots";
    slot_misplaced() =>
        "The `slot` directive must be on a component or on a direct child of one, and on all branches of an `if` or on \
        none. Move or add the directive";
    tag_invalid() => "Invalid tag name after `<`. Correct the name, or write `&lt;` for a `<` in text";
    tag_unclosed(name) => "The `{name}` tag is not closed. Add `>`";
    template_invalid_attribute() =>
        "A `<template>` with `if`, `each` or `slot` renders no element, so it cannot have attributes, bindings or \
        listeners. Move them to a child element";
}

/// Removes the documentation link from an `error` of a shared parser, because Svelte's pages do not cover Lyt.
pub fn remove_documentation_link(mut error: Error) -> Error {
    if error.message.ends_with(error.code)
        && let Some(link_start) = error.message.rfind("\nhttps://")
    {
        error.message.truncate(link_start);
    }
    error
}
