//! Features of client code generation, and of code generation for both targets.

features! {
    /// In development, the spread of `$.legacy_api` precedes the exports of a component, so that they override it.
    LEGACY_API_PRECEDES_EXPORTS: "5.55.2";
    /// The `let:` declarations of a regular element precede the `{@const}` declarations of its fragment.
    ELEMENT_LET_DIRECTIVES_HOISTED: "5.55.10";
    /// Equal templates are declared once. A template is named when it is complete, not when its fragment starts.
    TEMPLATES_DEDUPLICATED: "5.56.0";
    /// The block of an element with snippets shadows outer variables, and repeats the constants of its fragment.
    ELEMENT_BLOCK_HAS_DECLARATIONS: "5.56.0";
    /// `bind:this` does not capture state or a derived that a declaration tag declares in an `{#each}` block.
    BIND_THIS_SKIPS_SIGNALS: "5.56.5";
    /// The default values in the parameter of an `{#each}` key function are lowered.
    EACH_KEY_PATTERN_LOWERED: "5.56.5";
    /// A call or an `await` in an attribute of a custom element is memoized.
    CUSTOM_ELEMENT_ATTRIBUTES_MEMOIZED: "5.56.10";
    /// A `svelte-ignore` comment applies to the assignment that `bind:` generates on an element.
    BINDING_ASSIGNMENT_INHERITS_IGNORES: "5.57.0";
    /// A `{@const}` whose pattern has only shorthand properties derives its object without destructuring it.
    CONST_TAG_SKIPS_SHORTHAND_PATTERN: "5.57.0";
    /// Each `class:` and `style:` directive is memoized separately, instead of the object of all directives.
    DIRECTIVES_MEMOIZED_SEPARATELY: "5.57.0";
    /// `$.only_child` replaces a `$.child` call that is directly followed by `$.reset`.
    ONLY_CHILD_HELPER: "5.57.0";
    /// The content of a customizable select that is one anchor uses `$.comment` instead of a template.
    SELECT_CONTENT_ANCHOR_USES_COMMENT: "5.57.0";
    /// `defaultValue` on a `<select>` selects an option, and `$.init_select` is also called for `bind:value`.
    SELECT_DEFAULT_VALUE: "5.57.0";
    /// The update of `__value` reads the cached value, instead of evaluating the expression again.
    SPECIAL_VALUE_EVALUATED_ONCE: "5.57.0";
    /// An `<img>` with a `loading` attribute can be a static element.
    STATIC_IMAGE_LOADING: "5.57.0";
    /// A static `value` of a `<textarea>` is set from code, instead of being part of the template.
    TEXTAREA_VALUE_SET_FROM_CODE: "5.57.0";
    /// In development, elements get their locations after hydration, and `$.html` and `$.slot` receive a location.
    LOCATIONS_ASSIGNED_AFTER_HYDRATION: "5.58.0";
    /// The development stack entry of a `{@render}` tag has the name of the snippet.
    RENDER_ENTRY_HAS_SNIPPET_NAME: "5.58.0";
    /// A component for the DOM imports `svelte/internal/init-operations`.
    INIT_OPERATIONS_IMPORT: "5.59.0";
    /// With `fragments: 'tree'`, the attribute names of elements outside the HTML namespace keep their case.
    TREE_KEEPS_FOREIGN_ATTRIBUTE_CASE: "5.59.0";
    /// The HMR callback returns if the updated module failed to load.
    HMR_SKIPS_FAILED_MODULE: "5.60.1";
    /// A MathML `<svelte:element>` receives its namespace, instead of the flag for SVG.
    SVELTE_ELEMENT_MATHML_NAMESPACE: "5.60.1";
    /// An empty `{:else}` branch of an `{#each}` block has no render function.
    EMPTY_EACH_FALLBACK_OMITTED: "5.60.2";
    /// A template with a `<video>` or a custom element needs no flag to be cloned with `importNode`.
    TEMPLATES_WITHOUT_IMPORT_NODE_FLAG: "5.60.2";
    /// The template effect of an element with snippets, or of a customizable select, has a separate memoizer.
    NESTED_EFFECTS_HAVE_SEPARATE_MEMOIZERS: "5.62.0";
    /// The ownership check of a component binding receives the public name of a renamed prop.
    OWNERSHIP_BINDING_USES_PROP_NAME: "5.62.0";
    /// A `<select>` with a spread or a dynamic `multiple` has that attribute in its template, until code updates it.
    SELECT_PARSED_AS_MULTIPLE: "5.62.0";
    /// The patterns of `{#each}` blocks and snippets are destructured in source order, and evaluate each default once.
    BLOCK_PATTERNS_DESTRUCTURED_IN_ORDER: "5.63.0";
    /// `bind:focused` has separate helpers for `<svelte:window>`, `<svelte:document>` and `<svelte:body>`.
    GLOBAL_FOCUSED_BINDING_HELPERS: "5.63.0";
    /// `$.set_property` sets a DOM property, instead of an assignment.
    SET_PROPERTY_HELPER: "5.63.1";
    /// `$.set_attribute` also sets `xlink` attributes, instead of `$.set_xlink_attribute`.
    SET_ATTRIBUTE_HANDLES_XLINK: "5.63.1";
    /// A constant class that is passed to `$.set_class` with the scope class is not escaped as HTML.
    SCOPED_CLASS_NOT_ESCAPED: "5.63.1";
    /// A component binding to a member of a `$store` calls `$.mark_store_binding`.
    STORE_MEMBER_BINDING_MARKED: "5.63.1";
    /// A write to state wraps its value in `$.proxy`, instead of passing `true` to `$.set`.
    PROXY_CALL_IN_ASSIGNMENT: "5.64.0";
    /// `++` and `--` on a prop, or on a derived on the server, call `$.update_accessor`.
    UPDATE_ACCESSOR: "5.64.0";
    /// The text of a nested `<style>` element keeps its whitespace on the client.
    STYLE_ELEMENT_PRESERVES_WHITESPACE: "5.64.0";
    /// A character reference for whitespace, such as `&#32;`, is trimmed like the character.
    WHITESPACE_REFERENCES_TRIMMED: "5.64.0";
    /// `shadowrootclonable`, `shadowrootdelegatesfocus` and `shadowrootserializable` are boolean properties.
    BOOLEAN_SHADOW_ROOT_ATTRIBUTES: "5.65.0";
    /// `$.set_default_value` sets `defaultValue` on an element without a static value too.
    DEFAULT_VALUE_ALWAYS_SET_BY_HELPER: "5.65.0";
    /// An event attribute uses `$.bound_event` if a binding on its element listens to the same event.
    EVENT_HANDLER_AFTER_BINDING: "5.65.0";
    /// An `<option>` whose only child is an expression evaluates it once, for its text and its value.
    OPTION_VALUE_SET_WITH_TEXT: "5.65.0";
    /// A `<pre>` drops exactly one leading newline, also if its text is set from code or follows a comment.
    PRE_DROPS_ONE_LEADING_NEWLINE: "5.65.0";
    /// The attributes and spreads of a `<slot>` are merged in source order, and a spread with a call is memoized.
    SLOT_SPREADS_IN_SOURCE_ORDER: "5.65.0";
    /// In development, a void `<svelte:element>` with only optional render tags warns only if a snippet exists.
    VOID_ELEMENT_ALLOWS_OPTIONAL_SNIPPETS: "5.65.0";
    /// `bind:this` on a member expression receives snippet parameters as arguments, like `{#each}` variables.
    BIND_THIS_CAPTURES_SNIPPET_PARAMETERS: "5.66.0";
    /// `$.validate_snippet_args` takes the snippet's name.
    SNIPPET_VALIDATION_TAKES_NAME: "5.66.0";
}
