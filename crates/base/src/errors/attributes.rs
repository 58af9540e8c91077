//! Errors in attributes and directives.
//!
//! Upstream: `errors.js`.

crate::diagnostic_table::errors! {
    animation_duplicate() => "Duplicate `animate:` directive on this element. Remove one of them";
    animation_invalid_placement() =>
        "`animate:` animates the reordering of a keyed `{{#each}}` block. Move it to an element that is a direct child \
        of such a block and has no siblings";
    animation_missing_key() =>
        "`animate:` requires a key on the enclosing `{{#each}}` block. Add one, as in `{{#each items as item \
        (item.id)}}`";
    attribute_contenteditable_dynamic() =>
        "`contenteditable` has a dynamic value, but the content of the element is bound. Use a static value, such as \
        `contenteditable=\"true\"`";
    attribute_contenteditable_missing(name) =>
        "`bind:{name}` requires an editable element. Add the `contenteditable` attribute";
    attribute_invalid_event_handler(name) =>
        "The event handler `{name}` takes a function, not text. Write `{name}={{handler}}`";
    attribute_invalid_multiple() =>
        "`multiple` has a dynamic value, but it determines how this `<select>` is bound. Write `multiple` without an \
        expression";
    attribute_invalid_name(name) =>
        "Invalid attribute name `{name}`. Remove the characters that HTML does not allow in a name";
    attribute_invalid_sequence_expression() =>
        "The comma operator in this attribute discards all but its last operand. If that is intended, add parentheses: \
        `{{(a, b)}}`";
    attribute_invalid_type() =>
        "`type` determines how this `<input>` is bound, so it must be known at compile time. Write it as text, such as \
        `type=\"checkbox\"`";
    attribute_unquoted_sequence() => "Unquoted attribute value with several parts. Quote it, as in `class=\"a-{{b}}\"`";
    bind_group_invalid_expression() =>
        "`bind:group` does not support function bindings (`{{get, set}}`). Bind to a variable or a property";
    bind_group_invalid_snippet_parameter(name) =>
        "`bind:group` writes to `{name}`, which is a read-only snippet parameter. Bind to state that is declared \
        outside the snippet";
    bind_invalid_expression(name) =>
        "The expression of `bind:{name}` is not assignable. Bind to a variable, a property, or a getter and a setter: \
        `{{get, set}}`";
    bind_invalid_name(name; suggestion?, available?) =>
        "Unknown binding `bind:{name}` for this element",
        ". Replace it with `bind:{suggestion}`",
        ". Use one of: {available}";
    bind_invalid_parens(name) =>
        "The function binding `bind:{name}` is parenthesized. Remove the parentheses that enclose the getter and the \
        setter";
    bind_invalid_target(name, elements; alternative?) =>
        "`bind:{name}` is not available on this element: it requires {elements}",
        ". Use `bind:{alternative}` instead";
    bind_invalid_value(name) =>
        "`bind:` writes to `{name}`, which is not reactive. Declare it with `$state` or as a prop";
    component_invalid_directive(directive) =>
        "`{directive}` applies to a DOM element, not to a component. Move it to an element inside the component";
    event_handler_invalid_component_modifier() =>
        "A component event supports only the `once` modifier. Remove the other modifiers, and apply them in the \
        handler";
    event_handler_invalid_modifier(modifier, modifiers) =>
        "Unknown event modifier `{modifier}`. Use one of: {modifiers}";
    event_handler_invalid_modifier_combination(first, second) =>
        "The event modifier `{first}` conflicts with `{second}`. Remove one of them";
    illegal_await_expression(directive) =>
        "`await` is not allowed in `{directive}`, which is evaluated synchronously. Await the value in a `$derived`";
    let_directive_invalid_placement() =>
        "`let:` receives slot props, and this element is not slot content. Move it to a component or to an element \
        that fills a slot";
    @since("5.57.2")
    let_directive_snippet_conflict(pattern) =>
        "`let:` does not pass values to an explicit `children` snippet. Declare a parameter: `{{#snippet children({{ \
        {pattern} }})}}`";
    mixed_event_handler_syntaxes(name) =>
        "This component uses both event attributes and `on:` directives. Change `on:{name}` to `on{name}`";
    style_directive_invalid_modifier() =>
        "Invalid modifier on a `style:` directive. Write `|important` once, or no modifier";
    transition_conflict(directive, existing) =>
        "`{directive}:` conflicts with `{existing}:` on the same element. Keep one `transition:`, or one `in:` and one \
        `out:`";
    transition_duplicate(directive) => "Duplicate `{directive}:` directive on this element. Remove one of them";
    @since("5.60.1")
    transition_invalid_modifier(modifier) => "A transition has no `{modifier}` modifier. Write `|local` or `|global`";
}
