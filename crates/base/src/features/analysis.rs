//! Features of scopes and validation.

features! {
    /// A top-level snippet or declaration tag cannot have the name of a declaration in the instance script.
    TEMPLATE_DECLARATION_CONFLICTS_WITH_INSTANCE: "5.56.1";
    /// Whitespace can precede the keyword of a declaration tag.
    DECLARATION_TAG_ALLOWS_LEADING_WHITESPACE: "5.56.1";
    /// A declaration tag can be a sibling of an element with `animate:`.
    ANIMATION_ALLOWS_DECLARATION_TAGS: "5.56.2";
    /// `attribute_global_event_reference` is reported on `<svelte:window>`, `<svelte:document>` and `<svelte:body>`.
    GLOBAL_EVENT_REFERENCE_ON_SPECIAL_ELEMENTS: "5.57.0";
    /// `let:` on a component with a `children` snippet is an error.
    LET_DIRECTIVE_CONFLICTS_WITH_SNIPPET: "5.57.2";
    /// A component name that starts with `$` gets the prefix `_`.
    COMPONENT_NAME_ESCAPES_DOLLAR: "5.59.2";
    /// A transition modifier other than `local` and `global` is an error.
    TRANSITION_MODIFIERS_VALIDATED: "5.60.1";
    /// `{@render}` can call a member named `bind`, `apply` or `call`.
    RENDER_TAG_ALLOWS_FUNCTION_METHODS: "5.60.2";
    /// `use:`, `class:`, `let:`, `slot`, `$$slots`, `<svelte:fragment>`, `{@const}`, `{@debug}` and `{#await}` report
    /// deprecation warnings.
    SUPERSEDED_SYNTAX_DEPRECATED: "5.62.0";
    /// A component that depends on legacy mode reports `legacy_mode_deprecated`.
    LEGACY_MODE_DEPRECATED: "5.62.0";
    /// The syntax that runes mode deprecates, such as `on:` and `<slot>`, reports its warning in legacy mode too.
    DEPRECATIONS_IN_LEGACY_MODE: "5.62.0";
    /// `on:` reports `event_directive_deprecated` on components and special elements, not only on DOM elements.
    EVENT_DIRECTIVE_DEPRECATED_ON_ANY_TARGET: "5.62.0";
    /// `script_context_deprecated` is reported after the check pass, so `svelte-ignore` applies to it.
    SCRIPT_CONTEXT_WARNING_IGNORABLE: "5.62.0";
    /// `legacy_component_creation` is reported for a `new` expression that is not a whole statement.
    COMPONENT_CREATION_WARNS_IN_EXPRESSIONS: "5.62.0";
    /// A comment can be a sibling of an element with `slot="default"`.
    DEFAULT_SLOT_ALLOWS_COMMENTS: "5.62.0";
    /// The check pass visits the patterns of `{#each}` and `{#await}`, and a block waits for the blockers of its
    /// patterns.
    BLOCK_PATTERNS_CHECKED: "5.63.0";
    /// The rune `$derived.deep.by` exists.
    DERIVED_DEEP_BY: "5.64.0";
    /// The head of a `for...in` or `for...of` loop counts as an assignment, and may not assign a reactive variable.
    LOOP_HEAD_IS_ASSIGNMENT: "5.65.0";
    /// `state_referenced_locally` is reported for a `$bindable` prop.
    BINDABLE_PROP_REFERENCED_LOCALLY: "5.65.0";
    /// `state_referenced_locally` is reported for block variables in a declaration tag outside runes mode too.
    DECLARATION_TAG_WARNS_WITHOUT_RUNES: "5.65.0";
    /// `state_referenced_locally` is not reported for a target of a destructuring assignment.
    DESTRUCTURING_TARGET_IS_NOT_READ: "5.65.0";
    /// `state_referenced_locally` is not reported for defaults and computed keys in the pattern of a `$derived`.
    DERIVED_PATTERN_IS_CLOSURE: "5.65.0";
    /// The children of an `<a>` inherit the SVG namespace that is inferred from them.
    SVG_LINK_NAMESPACE_INHERITED: "5.66.0";
    /// References by the name of a component or a directive are in source order, not before the template's expressions.
    NAME_REFERENCES_IN_SOURCE_ORDER: "5.66.0";
}
