//! Errors in declarations, assignments, imports, exports and store subscriptions.
//!
//! Upstream: `errors.js`.

crate::diagnostic_table::errors! {
    constant_assignment(name, kind) =>
        "Assignment to the {kind} `{name}`, which is read-only. Assign to a variable that is declared with `let`";
    constant_binding(name, kind) =>
        "`bind:` writes to the {kind} `{name}`, which is read-only. Bind to a variable that is declared with `let`";
    declaration_duplicate(name) => "Duplicate declaration of `{name}` in the same scope. Rename or remove one of them";
    declaration_duplicate_module_import(name) =>
        "The declaration of `{name}` conflicts with an import in `<script module>`. Rename the variable or the import";
    dollar_binding_invalid() =>
        "`$` is not available as a name, because compiled code uses it for the runtime. Rename the variable or the \
        import";
    dollar_prefix_invalid(name) =>
        "`{name}` starts with `$`, which denotes a rune or a store subscription. Rename the variable or the import";
    duplicate_class_field(name) => "Duplicate class member `{name}`. Rename or remove one of them";
    each_item_invalid_assignment(name) =>
        "The `{{#each}}` item `{name}` is read-only in runes mode. Assign or bind through the array, as in \
        `items[index] = value` or `bind:value={{items[index]}}`";
    experimental_async() =>
        "This `await` suspends rendering, which is experimental. Set the compiler option `experimental.async` to \
        `true`, or move it into an async function";
    export_undefined(name) => "The export `{name}` refers to no variable or snippet. Declare it, or remove the export";
    @since("5.65.0")
    for_loop_invalid_assignment(name) =>
        "`{name}` is reactive and cannot be the target of a `for...of` or `for...in` loop. Declare a loop variable, \
        and assign it to `{name}` in the loop body";
    global_reference_invalid(name) =>
        "`{name}` is neither a rune nor a subscription to a declared store. If it is a global variable, write \
        `globalThis.{name}`";
    import_svelte_internal_forbidden() =>
        "`svelte/internal` is for compiled code only, and any release may change it. Import from a public module, such \
        as `svelte`";
    invalid_arguments_usage() =>
        "`arguments` is not defined outside a `function`. Move the code into one, or use rest parameters";
    js_parse_error(reason) => "{reason}";
    legacy_await_invalid() =>
        "This `await` suspends rendering, which legacy mode does not support. Switch the component to runes mode, or \
        move it into an async function";
    legacy_export_invalid() =>
        "`export let` is legacy syntax, and this component is in runes mode. Declare the prop with `let {{ name }} = \
        $props()`";
    legacy_props_invalid() =>
        "`$$props` is legacy syntax, and this component is in runes mode. Write `let props = $props()`";
    legacy_reactive_statement_invalid() =>
        "`$:` is legacy syntax, and this component is in runes mode. Compute a value with `$derived`, or run a side \
        effect with `$effect`";
    legacy_rest_props_invalid() =>
        "`$$restProps` is legacy syntax, and this component is in runes mode. Write `let {{ ...rest }} = $props()`";
    module_illegal_default_export() =>
        "The default export of a `.svelte` file is the component itself. Use a named export";
    reactive_declaration_cycle(cycle) =>
        "The `$:` statements form a dependency cycle: {cycle}. Remove one of these dependencies";
    runes_mode_invalid_import(name) =>
        "`{name}` is a legacy lifecycle function, and this component is in runes mode. Replace it with `$effect.pre` \
        or `$effect`";
    snippet_invalid_export(name) =>
        "The snippet `{name}` depends on the component instance, so `<script module>` cannot export it. Pass instance \
        values as parameters, or declare them in `<script module>`";
    snippet_parameter_assignment(name) =>
        "The snippet parameter `{name}` is read-only. Pass a callback that updates the value";
    store_invalid_scoped_subscription(name) =>
        "`{name}` subscribes to a local variable, but the `$` prefix works only for top-level stores. Declare the \
        store at the top level, or pass it to a child component";
    store_invalid_subscription(name) =>
        "The store subscription `{name}` requires a component instance, which `<script module>` does not have. Read \
        the store with `get` from `svelte/store`";
    store_invalid_subscription_module(name) =>
        "The store subscription `{name}` works only in a component. In a module, use `get` or `fromStore` from \
        `svelte/store`";
    typescript_invalid_feature(feature) =>
        "The compiler only erases TypeScript types, and {feature} would require code generation. Rewrite the code, or \
        compile the `<script>` with a preprocessor such as `vitePreprocess({{ script: true }})`";
}
