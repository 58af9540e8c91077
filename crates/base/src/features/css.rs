//! Features of CSS parsing, matching and output.

features! {
    // Parsing

    /// A comment in a declaration's value or an at-rule's prelude is removed, and can contain quotes and semicolons.
    CSS_STRIPS_COMMENTS_IN_VALUES: "5.55.6";
    /// A style sheet in the public AST has `comments`.
    CSS_AST_COMMENTS: "5.56.9";
    /// A pseudo-element in the public AST has `args`, and its span includes them.
    CSS_PSEUDO_ELEMENT_ARGUMENTS: "5.56.9";
    /// A type selector has a `namespace`, and `ns|*` is valid.
    CSS_TYPE_SELECTOR_NAMESPACE: "5.56.10";
    /// `:nth-child(2 of.a)` needs no whitespace after `of`.
    CSS_NTH_OF_WITHOUT_WHITESPACE: "5.56.10";
    /// The escape `\5c` in an identifier is decoded to an escaped backslash, instead of a bare one.
    CSS_ESCAPES_DECODED_BACKSLASH: "5.56.10";
    /// `<!--` and `-->` are ignored tokens at the top level, instead of delimiting a comment anywhere.
    CSS_IGNORES_HTML_COMMENT_DELIMITERS: "5.59.2";
    /// `An+B` accepts any negative `A`, and an uppercase `N`.
    CSS_NTH_NEGATIVE_FORMULAS: "5.60.1";
    /// The names of pseudo-classes and pseudo-elements are case-insensitive.
    CSS_LOWERCASES_PSEUDO_NAMES: "5.66.0";
    /// The value of an attribute selector keeps its whitespace, and its escapes are decoded for matching.
    CSS_DECODES_ATTRIBUTE_SELECTORS: "5.66.0";

    // Analysis and matching

    /// No selector has an element inside `<svelte:head>` as its subject.
    CSS_SKIPS_HEAD_ELEMENTS: "5.57.0";
    /// `hasGlobal` is true if the module script exports a snippet.
    CSS_HAS_GLOBAL_FOR_EXPORTED_SNIPPETS: "5.57.0";
    /// A selector that is global through `:is()` or `&` is used even if the template has no elements.
    CSS_KEEPS_INDIRECTLY_GLOBAL_SELECTORS: "5.57.1";
    /// `null` in an attribute value is absent or empty instead of `"null"`, and `false && …` yields `"false"`.
    CSS_EVALUATES_FALSY_LITERALS: "5.64.0";
    /// `hasGlobal` is true for every unscoped declaration and statement, including those of at-rules and `&` rules.
    CSS_HAS_GLOBAL_FOR_UNSCOPED_CONTENT: "5.65.0";
    /// `:global(a) > b` matches an element in the content of a component.
    CSS_COMPONENT_CAN_BE_PARENT: "5.65.0";
    /// A spread or a binding after a static attribute can satisfy an attribute selector.
    CSS_SPREAD_OVERRIDES_STATIC_ATTRIBUTE: "5.65.0";
    /// An attribute without a value equals `""`, and an empty word, prefix, suffix or substring never matches.
    CSS_MATCHES_EMPTY_ATTRIBUTE_VALUES: "5.66.0";
    /// An attribute selector whose value has whitespace also matches normalized and interpolated values.
    CSS_MATCHES_WHITESPACE_IN_ATTRIBUTES: "5.66.0";
    /// Components, slots, boundaries, `{@render}` and `{@html}` tags and the enclosing page are candidates of selector
    /// matching. A nested rule matches against the result of its parent, and `&` inherits `:root`.
    CSS_MATCHES_UNKNOWN_CONTENT: "5.66.0";

    // Output

    /// A comment inside or after the unused selectors of a list does not end the `(unused)` comment early.
    CSS_ESCAPES_COMMENTS_IN_UNUSED_SELECTORS: "5.59.2";
    /// `!important`, comments, strings and escapes delimit the keyframes names in an `animation` value.
    CSS_TOKENIZES_ANIMATION_VALUES: "5.61.0";
    /// The `(unused)` comment keeps a delimiter that directly follows `:global(…)`.
    CSS_KEEPS_COMMENT_AFTER_GLOBAL: "5.61.0";
    /// The `(unused)` comment keeps a delimiter that directly precedes `:global(…)`.
    CSS_KEEPS_COMMENT_BEFORE_GLOBAL: "5.65.0";
    /// The unused selectors of a list are commented out verbatim, with their `:global` and without a scope class.
    CSS_COPIES_UNUSED_SELECTORS: "5.66.0";
}
