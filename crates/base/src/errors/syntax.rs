//! Syntax errors in the template.
//!
//! Upstream: `errors.js`.

crate::diagnostic_table::errors! {
    attribute_duplicate(name) => "Duplicate attribute `{name}`. Remove one of them";
    attribute_empty_shorthand() =>
        "Expected a variable name in the shorthand attribute `{{}}`. Write `{{name}}` or remove the braces";
    block_duplicate_clause(clause) => "Duplicate `{clause}` branch in this block. Merge or remove one of them";
    block_invalid_continuation_placement() =>
        "This `{{:...}}` branch is not directly inside an `{{#if}}`, `{{#each}}` or `{{#await}}` block. Close any \
        element or block that is still open before it";
    block_invalid_elseif() => "`{{:elseif}}` is not a branch. Write `{{:else if ...}}`";
    block_invalid_placement(name, location) =>
        "`{{#{name}}}` is not allowed {location}. Use only text and `{{expression}}` tags there";
    /// `construct` is a block, or an element that is not a regular one.
    block_unclosed(construct, closing_tag) => "{construct} is not closed. Add `{closing_tag}`";
    block_unexpected_character(character) =>
        "Whitespace between `{{` and `{character}` is not allowed in runes mode. Remove it";
    block_unexpected_close(name) =>
        "`{{/{name}}}` has no open block to close. Remove it, or close any element that is still open before it";
    const_tag_invalid_expression() =>
        "`{{@const}}` declares one variable or pattern. Write a separate `{{@const name = value}}` for each";
    debug_tag_invalid_arguments() =>
        "`{{@debug}}` takes only variable names. Assign the expression to a variable and pass that";
    @since("5.56.0")
    declaration_tag_invalid_type() =>
        "This kind of declaration is not allowed in markup. Write `{{let ...}}` or `{{const ...}}`, or move it to the \
        `<script>`";
    @since("5.63.1")
    directive_invalid_shorthand(name) =>
        "`{name}` is not a variable name, so the directive has no shorthand form. Add `={{value}}`";
    directive_invalid_value(directive) =>
        "`{directive}` takes one expression and no text. Write `{directive}={{value}}`";
    directive_missing_name(directive) => "The directive `{directive}` has no name. Add one after the colon";
    element_invalid_closing_tag(name) =>
        "The closing tag `</{name}>` has no matching `<{name}>`. Remove it, or add the opening tag";
    element_invalid_closing_tag_autoclosed(name, closed_by) =>
        "The closing tag `</{name}>` has no open element, because HTML closes `<{name}>` where `<{closed_by}>` starts. \
        Move `<{closed_by}>` out of `<{name}>`";
    element_unclosed(name) => "`<{name}>` element is not closed. Add `</{name}>`";
    expected_attribute_value() => "The attribute has no value after `=`. Add a value, or remove the `=`";
    expected_block_type() =>
        "Unknown block type. Start a block with `{{#if`, `{{#each`, `{{#await`, `{{#key` or `{{#snippet`";
    expected_identifier(found) => "Expected a name but found {found}";
    expected_pattern(found) => "Expected a variable name, `{{ ... }}` or `[ ... ]` but found {found}";
    expected_tag() =>
        "Unknown `{{@...}}` tag. Use `{{@html}}`, `{{@render}}`, `{{@attach}}`, `{{@const}}` or `{{@debug}}`";
    expected_token(token, found) => "Expected `{token}` but found {found}";
    expected_whitespace(found) => "Missing whitespace before {found}. Add a space";
    render_tag_invalid_expression() =>
        "The expression of `{{@render}}` is not a call. Call the snippet, as in `{{@render name()}}`";
    script_duplicate() =>
        "Duplicate instance script or `<script module>` in this component. Merge the two scripts of the same kind";
    script_invalid_attribute_value(name) => "`{name}` on `<script>` takes no value. Write `<script {name}>`";
    script_invalid_context() =>
        "Invalid `context` on `<script>`: only \"module\" exists. Write `<script module>`, or remove the attribute";
    script_reserved_attribute(name) => "Svelte reserves `{name}` on `<script>` for future use. Remove the attribute";
    style_duplicate() => "Duplicate top-level `<style>` in this component. Merge the two";
    tag_invalid_name(name) =>
        "Invalid tag name `<{name}>`. Name an element, such as `div` or `my-widget`, or a component, such as `Button` \
        or `ui.Button`";
    tag_invalid_placement(name, location) =>
        "`{{@{name}}}` is not allowed {location}. Use only text and `{{expression}}` tags there";
    /// `construct` describes what is open, and `delimiter` closes it.
    unexpected_eof(construct, delimiter) => "Unexpected end of file in {construct}. Add the closing `{delimiter}`";
    unexpected_reserved_word(word) =>
        "The reserved word `{word}` is not allowed as a variable name. Choose another name";
    unterminated_string_constant() => "The string literal is not closed. Add the closing quote";
    void_element_invalid_content(name) => "`<{name}>` is a void element and is always empty. Remove `</{name}>`";
}
