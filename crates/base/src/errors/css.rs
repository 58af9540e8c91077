//! Errors in style sheets.
//!
//! Upstream: `errors.js`.

crate::diagnostic_table::errors! {
    css_empty_declaration(property) =>
        "The CSS declaration of `{property}` has no value. Add a value after the colon, or remove the declaration";
    css_expected_identifier(token) =>
        "Expected a CSS identifier but found `{token}`. Start the name with a letter, `_`, `-` or an escape. \
        For Sass or Less syntax, configure a preprocessor";
    css_global_block_invalid_combinator(combinator) =>
        "`:global` without parentheses cannot follow the `{combinator}` combinator. \
        Wrap the selector after the combinator in `:global(...)`";
    css_global_block_invalid_declaration(property) =>
        "A top-level `:global` block can contain only rules, but it declares `{property}`. \
        Move the declaration into a nested rule";
    css_global_block_invalid_list() =>
        "A selector list cannot mix a `:global` block with other selectors. Split the list into separate rules";
    css_global_block_invalid_modifier() =>
        "`:global` without parentheses must start its compound selector. \
        Add a space before it, or write `:global(...)`";
    css_global_block_invalid_modifier_start() =>
        "A top-level `:global` has no parent selector for a modifier or `&` to extend. \
        Wrap the selector in `:global(...)` instead";
    css_global_block_invalid_placement() =>
        "`:global` without parentheses is not allowed in the arguments of a pseudo-class. Write `:global(...)`";
    css_global_invalid_placement() =>
        "`:global(...)` is not allowed between two scoped selectors. Move it to the start or the end of the selector";
    css_global_invalid_selector() =>
        "`:global(...)` with a selector list cannot be combined with other selectors. \
        Write a separate `:global(...)` for each entry";
    css_global_invalid_selector_list(name) =>
        "The type selector `{name}` in `:global(...)` must start its compound selector. Move it to the front";
    css_nesting_selector_invalid_placement() =>
        "The nesting selector `&` needs a parent rule. Nest the rule, or write `:global(&)` at the top level";
    css_selector_invalid(combinator) =>
        "Invalid selector: the `{combinator}` combinator needs a selector on both sides. \
        Add the missing selector, or remove the combinator";
    css_type_selector_invalid_placement(name) =>
        "The type selector `{name}` cannot directly follow `:global(...)`. Move it to the front, or add a space";
}
