//! The errors of Svelte 4.
//!
//! Upstream (Svelte 4): `parse/errors.js`, `compile/compiler_errors.js`.

/// Returns the Svelte 4 equivalent of `code`, a code of `crate::errors`.
pub(super) fn get_svelte4_code(code: &str) -> Option<&'static str> {
    Some(match code {
        "attribute_duplicate" => "duplicate-attribute",
        "attribute_empty_shorthand" => "empty-attribute-shorthand",
        "block_invalid_elseif" => "invalid-elseif",
        "block_invalid_placement" => "invalid-logic-block-placement",
        "block_unclosed" => "unclosed-block",
        "block_unexpected_close" => "unexpected-block-close",
        "debug_tag_invalid_arguments" => "invalid-debug-args",
        "declaration_duplicate" | "export_undefined" | "js_parse_error" => "parse-error",
        "directive_invalid_value" => "invalid-directive-value",
        "directive_missing_name" => "empty-directive-name",
        "element_invalid_closing_tag" | "element_invalid_closing_tag_autoclosed" => "invalid-closing-tag",
        "element_unclosed" => "unclosed-element",
        "expected_attribute_value" => "missing-attribute-value",
        "expected_identifier" => "expected-name",
        "expected_pattern" | "expected_token" => "unexpected-token",
        "expected_whitespace" => "missing-whitespace",
        "script_duplicate" => "invalid-script",
        "style_duplicate" => "duplicate-style",
        "svelte_component_invalid_this" => "invalid-component-definition",
        "svelte_component_missing_this" => "missing-component-definition",
        "svelte_element_missing_this" => "missing-element-definition",
        "svelte_meta_invalid_tag" | "tag_invalid_name" => "invalid-tag-name",
        "tag_invalid_placement" => "invalid-tag-placement",
        "unexpected_eof" => "unexpected-eof",
        "unexpected_reserved_word" => "unexpected-reserved-word",
        "void_element_invalid_content" => "invalid-void-content",
        _ => return None,
    })
}

// Syntax errors.
super::diagnostics! {
    crate::Error;
    css_empty_global() => "css-syntax-error", "`:global` has no selector. Write `:global(selector)`";
    css_syntax_error(expected) => "css-syntax-error", "Invalid CSS syntax: expected {expected}";
    expected_block_type() => "expected-block-type",
        "Unknown block type. Start a block with `{{#if`, `{{#each`, `{{#await` or `{{#key`";
    invalid_catch_placement() => "invalid-catch-placement",
        "`{{:catch}}` is allowed once, directly inside `{{#await}}`. Close any element or block that is still open \
        before it";
    invalid_const_args() => "invalid-const-args", "`{{@const}}` takes an assignment. Write `{{@const name = value}}`";
    invalid_declaration(property) => "invalid-declaration",
        "The CSS declaration of `{property}` has no value. Add a value after the colon";
    invalid_element_definition() => "invalid-element-definition",
        "`this` on `<svelte:element>` has no tag name. Write `this={{tag}}`";
    invalid_else_placement() => "invalid-else-placement",
        "`{{:else}}` is allowed once, directly inside `{{#if}}` or `{{#each}}`. Close any element or block that is \
        still open before it";
    invalid_elseif_placement() => "invalid-elseif-placement",
        "`{{:else if}}` is allowed directly inside `{{#if}}`, before `{{:else}}`. Close any element or block that is \
        still open before it";
    invalid_ref_selector() => "invalid-ref-selector", "`ref:` selectors no longer exist. Select the element by a class";
    invalid_script_context() => "invalid-script",
        "Invalid `context` on `<script>`. Set it to \"module\", or remove the attribute";
    invalid_self_placement() => "invalid-self-placement",
        "`<svelte:self>` causes infinite recursion at this position. Move it inside `{{#if}}`, `{{#each}}` or a \
        component";
    invalid_then_placement() => "invalid-then-placement",
        "`{{:then}}` is allowed once, directly inside `{{#await}}`. Close any element or block that is still open \
        before it";
    typescript() => "parse-error",
        "Svelte 4 does not parse TypeScript. Add `lang=\"ts\"` to the `<script>` and configure a preprocessor, such as \
        `vitePreprocess`";
    unclosed_attribute_value(delimiter) => "unclosed-attribute-value",
        "The attribute value is not closed. Add the closing `{delimiter}`";
    unclosed_comment() => "unclosed-comment", "The comment is not closed. Add `-->`";
    unclosed_script() => "unclosed-script", "`<script>` element is not closed. Add `</script>`";
    unclosed_style() => "unclosed-style", "`<style>` element is not closed. Add `</style>`";
}

// Scripts.
super::diagnostics! {
    crate::Error;
    assignment_to_const(name) => "assignment-to-const",
        "Assignment to the constant `{name}`, which is read-only. Declare it with `let`";
    contextual_store(name) => "contextual-store",
        "`{name}` subscribes to a local variable, but the `$` prefix works only for top-level stores. Declare the \
        store at the top level, or pass it to a child component";
    cyclical_reactive_declaration(cycle) => "cyclical-reactive-declaration",
        "The `$:` statements form a dependency cycle: {cycle}. Remove one of these dependencies";
    default_export() => "default-export",
        "The default export of a `.svelte` file is the component itself. Use a named export";
    illegal_declaration(name) => "illegal-declaration",
        "`{name}` starts with `$`, which denotes a store subscription. Rename the variable or the import";
    illegal_global(name) => "illegal-global",
        "`{name}` is neither a store subscription nor `$$props`, `$$restProps` or `$$slots`. Rename it";
    illegal_subscription(name) => "illegal-subscription",
        "The store subscription `{name}` requires a component instance, which `<script context=\"module\">` does not \
        have. Read the store with `get` from `svelte/store`";
    illegal_variable_declaration(name) => "illegal-variable-declaration",
        "The declaration of `{name}` conflicts with an import in `<script context=\"module\">`. Rename the variable or \
        the import";
    invalid_var_declaration() => "invalid_var_declaration",
        "This `var` is hoisted out of its `$:` statement. Declare it with `let` or `const`";
}

// Markup.
super::diagnostics! {
    crate::Error;
    binding_undeclared(name) => "binding-undeclared",
        "`bind:` writes to the undeclared variable `{name}`. Declare it in the `<script>`";
    cyclical_const_tags(cycle) => "cyclical-const-tags",
        "The `{{@const}}` declarations form a dependency cycle: {cycle}. Remove one of these dependencies";
    default_before_declaration(name) => "invalid-default",
        "The default value of `{name}` reads `{name}` itself, which is not yet initialized. Rename one of them";
    duplicate_animation() => "duplicate-animation",
        "Duplicate `animate:` directive on this element. Remove one of them";
    duplicate_slot(name) => "duplicate-slot-attribute",
        "The slot `{name}` is filled twice. Group its content in one `<svelte:fragment>`";
    duplicate_transition() => "duplicate-transition",
        "This element has two transitions in the same direction. Keep one `transition:`, or one `in:` and one `out:`";
    dynamic_contenteditable() => "dynamic-contenteditable-attribute",
        "`contenteditable` has a dynamic value, but the content of the element is bound. Use a static value";
    dynamic_multiple() => "dynamic-multiple-attribute",
        "`multiple` has a dynamic value, but it determines how this `<select>` is bound. Write `multiple` without an \
        expression";
    dynamic_slot_name() => "dynamic-slot-name",
        "The `name` of a `<slot>` is resolved at compile time. Write it as text, without an expression";
    illegal_attribute(name) => "illegal-attribute",
        "Invalid attribute name `{name}`. Remove the characters that HTML does not allow in a name";
    illegal_title_attribute() => "illegal-attribute",
        "`<title>` in `<svelte:head>` only sets `document.title`. Remove its attributes and directives";
    illegal_title_content() => "illegal-structure",
        "`<title>` sets `document.title`, which is a string. Replace elements and blocks in it with text or \
        `{{expression}}` tags";
    invalid_action() => "invalid-action",
        "`use:` applies to a DOM element, not to a component. Move it to an element inside the component";
    invalid_animation(requirement) => "invalid-animation",
        "`animate:` is not allowed at this position. Move it to {requirement}";
    invalid_binding(name, elements) => "invalid-binding",
        "`bind:{name}` is not available on this element. Use it only on {elements}";
    invalid_binding_name(name, tag) => "invalid-binding",
        "Unknown binding `bind:{name}` for `<{tag}>`. Correct its name or remove it";
    invalid_binding_target(target, description) => "invalid-binding",
        "`bind:` cannot write to `{target}`, which is {description}. Bind to a top-level `let` variable";
    invalid_class() => "invalid-class",
        "`class:` applies to a DOM element, not to a component. Move it to an element inside the component";
    invalid_component_style() => "invalid-component-style-directive",
        "`style:` applies to a DOM element, not to a component. Move it to an element inside the component";
    invalid_const_declaration(name) => "invalid-const-declaration",
        "Duplicate declaration of `{name}` in this block. Rename or remove the `{{@const}}`";
    invalid_const_placement() => "invalid-const-placement",
        "`{{@const}}` is not allowed at this position. Move it directly inside `{{#if}}`, `{{#each}}`, `{{:else}}`, \
        `{{:then}}`, `{{:catch}}`, a component or `<svelte:fragment>`";
    invalid_const_update(name) => "invalid-const-update",
        "Assignment to `{name}`, a read-only `{{@const}}` variable. Assign to a variable that the `<script>` declares";
    invalid_directive_value() => "invalid-directive-value",
        "The expression of `bind:` is not assignable. Bind to a variable or a property";
    invalid_event_modifier(modifier, reason) => "invalid-event-modifier", "The event modifier `{modifier}` {reason}";
    invalid_fragment_attribute(name) => "invalid-attribute",
        "`<svelte:fragment>` renders no element for `{name}` to apply to. Keep only `slot` and `let:`";
    invalid_head_attribute() => "invalid-attribute",
        "`<svelte:head>` renders no element. Remove its attributes and directives";
    invalid_let() => "invalid-let",
        "Invalid value for `let:`. Use a name, or a pattern without default values and rest elements";
    invalid_slot_attribute() => "invalid-slot-attribute",
        "The `slot` attribute is resolved at compile time. Write the slot name as text, without an expression";
    invalid_slot_directive() => "invalid-slot-directive",
        "`<slot>` renders no element for this directive to apply to. Remove the directive";
    invalid_slot_name() => "invalid-slot-name",
        "The default slot is the `<slot>` without a name. Remove `name=\"default\"`";
    invalid_slotted_content() => "invalid-slotted-content",
        "This content has no slot to fill at this position. Move it directly inside a component";
    invalid_style_modifier(modifier) => "invalid-style-directive-modifier",
        "Unknown modifier `{modifier}` on a `style:` directive. Write `|important`, or no modifier";
    invalid_transition() => "invalid-transition",
        "A transition applies to a DOM element, not to a component. Move it to an element inside the component";
    invalid_type() => "invalid-type",
        "`type` determines how this `<input>` is bound, so it must be known at compile time. Write it as text, such as \
        `type=\"checkbox\"`";
    missing_contenteditable() => "missing-contenteditable-attribute",
        "Binding the content requires an editable element. Add the `contenteditable` attribute";
    missing_type() => "missing-type", "`type` on this bound `<input>` has no value. Add one, such as `type=\"text\"`";
    textarea_duplicate_value() => "textarea-duplicate-value",
        "The text of this `<textarea>` is set twice. Remove its `value` attribute or its children";
}

// `<svelte:options>`.
super::diagnostics! {
    crate::Error;
    invalid_accessors_value() => "invalid-accessors-value",
        "Invalid value for `accessors` in `<svelte:options>`. Set it to `true` or `false`";
    invalid_custom_element() => "invalid-customElement-attribute",
        "Invalid value for `customElement` in `<svelte:options>`. Set it to a quoted tag name, or to an object literal \
        with `tag`";
    invalid_immutable_value() => "invalid-immutable-value",
        "Invalid value for `immutable` in `<svelte:options>`. Set it to `true` or `false`";
    invalid_namespace_attribute() => "invalid-namespace-attribute",
        "`namespace` in `<svelte:options>` is read at compile time. Write it as text, such as `namespace=\"svg\"`";
    invalid_namespace_property(name) => "invalid-namespace-property",
        "Unknown namespace `{name}` in `<svelte:options>`. Use a namespace such as \"html\", \"svg\", \"mathml\" or \
        \"foreign\"";
    invalid_options_attribute(attribute) => "invalid-options-attribute",
        "`{attribute}` is not an option of `<svelte:options>`. Use `accessors`, `customElement`, `immutable`, \
        `namespace` or `preserveWhitespace`";
    invalid_preserve_whitespace_value() => "invalid-preserveWhitespace-value",
        "Invalid value for `preserveWhitespace` in `<svelte:options>`. Set it to `true` or `false`";
    invalid_props_attribute() => "invalid-props-attribute",
        "`customElement.props` is read at compile time. Map each prop to an object with a literal `attribute`, \
        `reflect` or `type`";
    invalid_shadow_attribute() => "invalid-shadow-attribute",
        "Invalid value for `customElement.shadow`. Set it to \"open\" or \"none\"";
    invalid_tag_attribute() => "invalid-tag-attribute",
        "The custom element `tag` in `<svelte:options>` is read at compile time. Write it as a string literal";
    invalid_tag_property() => "invalid-tag-property",
        "Invalid custom element name in `<svelte:options>`. Use a name with a hyphen, such as \"my-button\"";
}

// Styles.
super::diagnostics! {
    crate::Error;
    css_invalid_global() => "css-invalid-global",
        "`:global(...)` is not allowed between two scoped selectors. Move it to the start or the end of the selector";
    css_invalid_global_list() => "css-invalid-global-selector",
        "`:global(...)` with a selector list cannot be combined with other selectors. Write a separate `:global(...)` \
        for each entry";
    css_invalid_global_position() => "css-invalid-global-selector-position",
        "The type selector in `:global(...)` must start its compound selector. Move it to the front";
    css_invalid_selector(selector) => "css-invalid-selector",
        "A combinator in `{selector}` needs a selector on both sides. Add the missing selector, or remove the \
        combinator";
}

/// The rules for a special element that applies to the whole component, such as `<svelte:window>`.
#[derive(Clone, Copy)]
pub enum SpecialElementError {
    Duplicate,
    NotAtRoot,
    HasChildren,
}

/// Creates the error of `kind` for the special element `name`. Svelte 4 has a separate code for each element.
#[cold]
pub fn create_special_element_error(offset: u32, name: &str, kind: SpecialElementError) -> crate::Error {
    let [duplicate_code, placement_code, content_code] = match name {
        "svelte:body" => ["duplicate-body", "invalid-body-placement", "invalid-body-content"],
        "svelte:document" => ["duplicate-document", "invalid-document-placement", "invalid-document-content"],
        "svelte:head" => ["duplicate-head", "invalid-head-placement", "invalid-head-content"],
        "svelte:options" => ["duplicate-options", "invalid-options-placement", "invalid-options-content"],
        _ => ["duplicate-window", "invalid-window-placement", "invalid-window-content"],
    };
    let (code, error) = match kind {
        SpecialElementError::Duplicate => (duplicate_code, crate::errors::svelte_meta_duplicate(offset, name)),
        SpecialElementError::NotAtRoot => (placement_code, crate::errors::svelte_meta_invalid_placement(offset, name)),
        SpecialElementError::HasChildren => (content_code, crate::errors::svelte_meta_invalid_content(offset, name)),
    };
    Box::new(super::replace_code(*error, code))
}
