//! Errors in the names, positions and arguments of runes.
//!
//! Upstream: `errors.js`.

crate::diagnostic_table::errors! {
    bindable_invalid_location() =>
        "`$bindable()` marks a prop as bindable and must be its default value. Write `let {{ value = $bindable() }} = \
        $props()`";
    @since("5.63.0")
    derived_invalid_await() =>
        "The pattern that destructures a `$derived` is evaluated synchronously and cannot contain `await`. Await the \
        value in the argument of the rune";
    derived_invalid_export(name) =>
        "`{name}` is derived state, and importers would not see it change. Export a getter function instead";
    effect_invalid_placement(rune) => "`{rune}(...)` returns no value. Call it as a statement of its own";
    host_invalid_placement() =>
        "`$host()` returns the host of a custom element. Call it in the instance script or the markup, and set \
        `customElement` in `<svelte:options>`";
    @since("5.60.1")
    inspect_invalid_placement() =>
        "`$inspect(...)` returns no value. Call it as a statement, or alone in a `{{...}}` tag";
    inspect_trace_generator() =>
        "`$inspect.trace(...)` does not support generators. Move it to an ordinary or async function";
    inspect_trace_invalid_placement() =>
        "`$inspect.trace(...)` traces the function whose body it starts. Move it before every other statement of that \
        function";
    props_duplicate(rune) => "Duplicate `{rune}()` call in this component. Reuse the result of the first call";
    props_id_invalid_placement() =>
        "`$props.id()` must initialize a top-level variable of the instance script. Write `const id = $props.id()` \
        there";
    props_illegal_name(name) => "The prop name `{name}` starts with the reserved prefix `$$`. Rename the prop";
    props_invalid_identifier() =>
        "Invalid declaration of `$props()`. Assign it to an identifier or to an object pattern, such as `{{ a, b }}`";
    props_invalid_pattern() =>
        "The pattern of `$props()` must be flat and have static keys. Destructure the prop in a separate `$derived`";
    props_invalid_placement() =>
        "`$props()` must initialize a top-level declaration of the instance script. Write `let {{ ... }} = $props()` \
        there";
    rune_invalid_arguments(rune) => "`{rune}` takes no arguments. Write `{rune}()`";
    rune_invalid_arguments_length(rune, expected) => "Wrong number of arguments for `{rune}`. Pass {expected}";
    rune_invalid_computed_property(rune) =>
        "Runes are resolved at compile time, so `{rune}[...]` is not allowed. Use dot notation";
    rune_invalid_name(name) => "Unknown rune `{name}`. Correct its name";
    rune_invalid_spread(rune) =>
        "The arguments of `{rune}` must be known at compile time. List them without the spread syntax `...`";
    rune_invalid_usage(rune) =>
        "`{rune}` requires runes mode, which is disabled for this component. Remove `runes: false` or \
        `runes={{false}}` from its options";
    rune_missing_parentheses(rune) => "`{rune}` is a rune and cannot be used as a value. Call it: `{rune}(...)`";
    rune_removed(name) => "`{name}` is no longer a rune. Remove the call";
    rune_renamed(name, replacement) => "The rune `{name}` was renamed. Replace it with `{replacement}`";
    state_field_duplicate(name) => "Duplicate state field `{name}` in this class. Remove or rename one declaration";
    state_field_invalid_assignment() =>
        "This assignment precedes the declaration of the state field in the constructor. Move it below the declaration";
    state_invalid_export(name) =>
        "`{name}` is reassigned state, and importers would not see it change. Export a getter function, or an object \
        whose properties are mutated";
    state_invalid_placement(rune) =>
        "`{rune}(...)` declares a variable or a class field and is not an ordinary expression. Write it directly after \
        `let name =`, after `name =` in a class body, or after the first `this.name =` in a constructor";
}
