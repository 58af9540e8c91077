//! Features of code for the server.

features! {
    /// The first identifier in a component name such as `<Tabs.Item>` reads a derived or a store.
    COMPONENT_MEMBER_NAME_LOWERED: "5.55.6";
    /// In a value with text and expressions, a constant is inlined and a string needs no `$.stringify`.
    INTERPOLATIONS_EVALUATED: "5.55.9";
    /// The opening marker of a branch is part of the `$$renderer.push` call for the HTML that follows it.
    BLOCK_MARKER_MERGED_WITH_HTML: "5.57.0";
    /// `bind:focused` renders no attribute.
    FOCUSED_BINDING_NOT_RENDERED: "5.57.0";
    /// The getter of a function binding on a `<select>` reads deriveds and stores.
    SELECT_BINDING_GETTER_LOWERED: "5.57.0";
    /// `defaultValue` and `defaultChecked` on an `<input>` are rendered as `value` and `checked`.
    INPUT_DEFAULTS_RENDERED: "5.57.1";
    /// A `<title>` is rendered after the rest of its fragment, instead of among the declarations.
    TITLE_RENDERED_LAST: "5.58.0";
    /// Expressions on `<svelte:window>`, `<svelte:document>` and `<svelte:body>` reserve no generated names.
    GLOBAL_ELEMENTS_NOT_LOWERED: "5.60.1";
    /// On both targets, `{$inspect(…)}` is a statement that renders nothing, instead of an expression tag.
    INSPECT_TAGS: "5.60.1";
    /// A `{@debug}` tag runs inside an `<option>`, or a `<select>` with a value.
    SELECT_RENDERS_DEBUG_TAGS: "5.60.1";
    /// `bind:group` on a checkbox treats a nullish group as empty.
    CHECKBOX_GROUP_MAY_BE_NULLISH: "5.60.1";
    /// In development, a dynamic `{@render}` tag checks its callee with `$.validate_snippet`.
    SERVER_RENDER_TAG_VALIDATED: "5.60.2";
    /// On both targets, the `{:else}` of an `{#each}` block has a DOM node even if its content renders nothing.
    EACH_FALLBACK_HAS_ANCHOR: "5.60.2";
    /// The hydration marker of a `<select>` or `<optgroup>` with rich content is `<!---->` instead of `<!>`.
    CUSTOMIZABLE_SELECT_MARKER_IS_COMMENT: "5.60.2";
    /// `style:name`, and `class:name` beside a spread, read deriveds and wait for blockers.
    SHORTHAND_DIRECTIVES_LOWERED: "5.61.1";
    /// Default values and computed keys in `{#each}` contexts and snippet parameters read deriveds and stores.
    BLOCK_PATTERNS_LOWERED: "5.63.0";
    /// `class={'name'}` beside a `class:` directive gets the scoping class.
    SCOPE_CLASS_APPENDED_TO_STRING_EXPRESSION: "5.63.1";
    /// An attribute with text and expressions is part of the HTML template, instead of a call of `$.attr`.
    INTERPOLATED_ATTRIBUTES_INLINED: "5.64.0";
    /// `itemscope` is a boolean attribute.
    BOOLEAN_ITEMSCOPE: "5.65.0";
    /// The value of an attribute that the client sets as a boolean property is coerced with `!!`.
    BOOLEAN_PROPERTIES_COERCED: "5.65.0";
    /// A newline at the start of a dynamic value in `<pre>` or `<textarea>` is doubled, as the HTML parser drops one.
    LEADING_NEWLINE_RESTORED_AT_RUNTIME: "5.66.0";
    /// Beside a spread, `style:` directives keep `|important` and get lowercase names.
    SPREAD_STYLE_DIRECTIVES_KEEP_IMPORTANT: "5.66.0";
}
