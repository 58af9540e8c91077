//! Warnings about deprecated syntax and options.
//!
//! Upstream: `warnings.js`.

crate::diagnostic_table::warnings! {
    @since("5.62.0")
    action_deprecated(name) => "Deprecated action `use:{name}`. Replace it with `{{@attach ...}}`";
    @since("5.62.0")
    await_block_deprecated() =>
        "Deprecated `{{#await}}` block. With `experimental.async`, write `await` directly in the markup";
    @since("5.66.0")
    bind_group_checkbox_deprecated() =>
        "Deprecated `bind:group` on `<input type=\"checkbox\">`. Replace it with `bind:checked={{get, set}}`";
    @since("5.62.0")
    class_directive_deprecated(name) =>
        "Deprecated directive `class:{name}`. Write `class={{{{ '{name}': condition }}}}`";
    @since("5.62.0")
    const_tag_deprecated() =>
        "Deprecated `{{@const a = b}}` tag. Write `{{const a = $derived(b)}}`, or run `npx sv migrate const`";
    @since("5.62.0")
    debug_tag_deprecated() => "Deprecated `{{@debug}}` tag. In runes mode, replace it with `{{$inspect(...)}}`";
    /// `capture_suffix` is "capture" or empty. `options` are the listener options that an attribute cannot express.
    event_directive_deprecated(name, capture_suffix; options?) =>
        "Deprecated directive `on:{name}`. Write `on{name}{capture_suffix}`, as an attribute or a callback prop",
        ". To keep `{options}`, add the listener with `on` from `svelte/events`";
    legacy_code(code, replacement) => "`{code}` is a Svelte 4 warning code. Replace it with `{replacement}`";
    legacy_component_creation() =>
        "`new` fails on a component, which is a function in Svelte 5. Pass it to `mount` or `hydrate` from `svelte`";
    /// `cause` is the code that selects legacy mode.
    @since("5.62.0")
    legacy_mode_deprecated(cause, fix) => "`{cause}` keeps this component in the deprecated legacy mode. {fix}";
    @since("5.62.0")
    let_directive_deprecated(name) => "Deprecated directive `let:{name}`. Replace it with a snippet parameter";
    options_deprecated_accessors() =>
        "Deprecated option `accessors`, which runes mode ignores. Export the values from the component instead";
    @since("5.62.0")
    options_deprecated_component_api() =>
        "Deprecated option `compatibility.componentApi`. Create components with `mount`, `hydrate` or `render`, then \
        remove it";
    options_deprecated_immutable() =>
        "Deprecated option `immutable`, which runes mode ignores. Use `$state.raw` for values that are never mutated";
    options_removed_enable_sourcemap() => "The option `enableSourcemap` has no effect in Svelte 5. Remove it";
    options_removed_hydratable() =>
        "The option `hydratable` has no effect: every component supports hydration. Remove it";
    options_removed_loop_guard_timeout() => "The option `loopGuardTimeout` has no effect in Svelte 5. Remove it";
    options_renamed_ssr_dom() =>
        "The option `generate` has a Svelte 4 value. Replace \"dom\" with \"client\", and \"ssr\" with \"server\"";
    script_context_deprecated() => "Deprecated `<script context=\"module\">`. Write `<script module>`";
    @since("5.62.0")
    slot_attribute_deprecated() => "Deprecated `slot=\"name\"` attribute. Replace it with `{{#snippet name()}}`";
    slot_element_deprecated() => "Deprecated `<slot>` element. Replace it with a snippet prop and `{{@render}}`";
    @since("5.62.0")
    slots_deprecated() => "Deprecated `$$slots` object. Test the snippet prop, as in `{{#if children}}`";
    svelte_component_deprecated() =>
        "Deprecated `<svelte:component this={{Thing}}>`. In runes mode, write `<Thing>`, which updates when `Thing` \
        changes";
    @since("5.62.0")
    svelte_fragment_deprecated() => "Deprecated `<svelte:fragment>` element. Replace it with `{{#snippet}}`";
    svelte_self_deprecated(name, basename) =>
        "Deprecated `<svelte:self>` element. Add `import {name} from './{basename}'` and write `<{name}>`";
}
