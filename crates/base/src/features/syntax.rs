//! Features of the parser, the public AST, `svelte-ignore` comments and the table of bindings.

features! {
    /// Expressions in tags are parsed with `ParenthesizedExpression` nodes, to which comments can be attached.
    TAG_EXPRESSIONS_PARSE_PARENTHESES: "5.55.2";
    /// The only hyphen of an element name can be its last character.
    ELEMENT_NAME_ENDS_WITH_HYPHEN: "5.55.7";
    /// The `loc.start` of a parameter with a type annotation and a default is a position.
    TYPED_PARAMETER_DEFAULT_LOC: "5.55.9";
    /// The tags `{let ...}` and `{const ...}` exist.
    DECLARATION_TAGS: "5.56.0";
    /// A declaration tag is parsed at its offset, not as the text up to the closing brace, and a tag can start with a
    /// variable named `type`.
    DECLARATION_TAG_DELIMITED_BY_PARSER: "5.56.1";
    /// In the scan for a closing bracket, a `/` without a second one on its line is an operator.
    LOOSE_REGEX_ENDS_AT_LINE_BREAK: "5.56.1";
    /// The declarator of `{@const}` includes the parentheses that enclose its initializer.
    CONST_DECLARATOR_INCLUDES_PARENTHESES: "5.56.4";
    /// A hexadecimal character reference can start with `&#X`.
    UPPERCASE_HEX_REFERENCES: "5.57.0";
    /// In an attribute value, `&#10;` decodes to a line feed instead of a space.
    ATTRIBUTE_LINE_FEED_REFERENCE_PRESERVED: "5.57.0";
    /// The `loc` of a destructuring pattern in a tag is not shifted by one column.
    PATTERN_COLUMNS_EXACT: "5.57.1";
    /// The left side of `=` keeps its type assertions in the public AST.
    ASSIGNMENT_TARGET_KEEPS_CASTS: "5.57.1";
    /// A comment that a lookahead of the TypeScript parser reads occurs once in the public AST, not twice.
    TYPESCRIPT_COMMENTS_REPORTED_ONCE: "5.57.1";
    /// A second `{:else}` is an error instead of replacing the first.
    DUPLICATE_ELSE_REJECTED: "5.57.2";
    /// A syntax error in a component that is valid as TypeScript is a `js_parse_error` that suggests `lang="ts"`.
    TYPESCRIPT_HINT: "5.59.2";
    /// A comment that is attached to parentheses in a tag moves to their content instead of being dropped.
    PARENTHESES_KEEP_COMMENTS: "5.59.2";
    /// The declarator of `{@const}` ends before the comments that follow it.
    CONST_DECLARATOR_EXCLUDES_COMMENTS: "5.59.2";
    /// A numeric reference to NUL, a surrogate or a value above U+10FFFF decodes to U+FFFD, and one to any plane is
    /// valid.
    INVALID_REFERENCES_REPLACED: "5.60.1";
    /// The JavaScript comments before a script are not attached to its first statement.
    SCRIPT_EXCLUDES_PRECEDING_COMMENTS: "5.60.1";
    /// A named character reference such as `&fjlig;` decodes to all its code points, not only to the first.
    NAMED_REFERENCE_SEQUENCES: "5.60.2";
    /// The JavaScript parser finds the end of a pattern, a parameter list or an `{#each}` expression, and reports
    /// `unexpected_eof`. Older releases scan the text for the closing bracket or for `as`.
    TAG_FRAGMENTS_DELIMITED_BY_PARSER: "5.61.1";
    /// A comment among a component's children applies to the next child, not to each later child of the default slot.
    SLOT_COMMENTS_APPLY_ONCE: "5.62.0";
    /// A top-level comment does not apply past a `<script>`, `<style>` or `<svelte:options>`.
    COMMENTS_STOP_AT_EXTRACTED_ELEMENTS: "5.62.0";
    /// A script has each HTML comment before it, with its span, not only the nearest one.
    SCRIPT_HAS_ALL_LEADING_COMMENTS: "5.62.0";
    /// `svelte-ignore` applies to `<svelte:options>`.
    SVELTE_OPTIONS_IGNORES: "5.62.0";
    /// The name of a `class:` or `style:` directive without a value must be an identifier.
    DIRECTIVE_SHORTHAND_VALIDATED: "5.63.1";
    /// A comment can follow the declaration in `{let ...}` and `{const ...}`.
    DECLARATION_TAG_TRAILING_COMMENTS: "5.64.0";
    /// `svelte-ignore` maps the Svelte 4 code `module-script-reactive-declaration` to its replacement.
    MODULE_SCRIPT_LEGACY_IGNORE_CODE: "5.64.0";
    /// The validation of `bind:` on `<input>` ignores the case of the name and the value of `type`.
    BIND_INPUT_TYPE_IGNORES_CASE: "5.65.0";
    /// Elements have `bind:scrollTop` and `bind:scrollLeft`.
    ELEMENT_SCROLL_BINDINGS: "5.65.0";
    /// `bind:duration`, `bind:videoWidth` and `bind:videoHeight` have runtime helpers other than `$.bind_property`.
    MEDIA_METADATA_BINDING_HELPERS: "5.65.0";
    /// `bind:naturalWidth` and `bind:naturalHeight` call `$.bind_image_size` instead of `$.bind_property`.
    IMAGE_SIZE_BINDING_HELPER: "5.66.0";
    /// `bind:group` on a checkbox reports `bind_group_checkbox_deprecated`.
    BIND_GROUP_CHECKBOX_DEPRECATED: "5.66.0";
    /// In text, a character reference to a line feed (`&#10;`) decodes to a line feed instead of a space.
    LINE_FEED_REFERENCE_PRESERVED: "5.66.0";
}
