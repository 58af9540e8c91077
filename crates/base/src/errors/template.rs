//! Semantic errors in elements, blocks, slots and snippets.
//!
//! Upstream: `errors.js`.

crate::diagnostic_table::errors! {
    @since("5.63.0")
    block_invalid_await() =>
        "The destructuring pattern of a block is evaluated synchronously and cannot contain `await`. Await the value \
        before the block";
    const_tag_cycle(cycle) =>
        "The `{{@const}}` declarations form a dependency cycle: {cycle}. Remove one of these dependencies";
    const_tag_invalid_placement() =>
        "`{{@const}}` is not allowed at this position. Move it directly inside a block, a component, \
        `<svelte:fragment>` or `<svelte:boundary>`";
    const_tag_invalid_reference(name) =>
        "`{name}` is out of scope: this snippet is rendered separately from the content that declares it with \
        `{{@const}}`. Move the declaration into the snippet or to an outer block";
    @since("5.56.0")
    declaration_tag_no_legacy_mode() =>
        "`{{let ...}}` and `{{const ...}}` require runes mode. Migrate the component, or write `{{@const ...}}`";
    each_key_without_as() =>
        "The key of an `{{#each}}` block is computed from the item, which has no name here. Add `as item`, or remove \
        the key";
    illegal_element_attribute(name) =>
        "`<{name}>` renders no element and takes only event handlers and directives. Remove the attribute or spread";
    node_invalid_placement(explanation) =>
        "Invalid HTML nesting: {explanation}. Browsers restructure such markup, which breaks the compiled code. Move \
        or replace the element";
    @until("5.60.1")
    render_tag_invalid_call_expression(method) =>
        "`{{@render}}` cannot call a snippet through `.{method}()`. Call it directly: `{{@render name()}}`";
    render_tag_invalid_spread_argument() =>
        "The arguments of a snippet must be known at compile time. List them in `{{@render}}` without the spread \
        syntax `...`";
    slot_attribute_duplicate(name, component) =>
        "The slot `{name}` of `<{component}>` is filled twice. Group its content in one `<svelte:fragment>`";
    slot_attribute_invalid() =>
        "The `slot` attribute is resolved at compile time. Write the slot name as text, without an expression";
    slot_attribute_invalid_placement() =>
        "The `slot` attribute has no slot to fill at this position. Move the element directly inside a component, or \
        anywhere inside a custom element";
    slot_default_duplicate() =>
        "The default slot is filled twice: by this content and by a sibling with `slot=\"default\"`. Move the content \
        into that sibling";
    slot_element_invalid_attribute() =>
        "`<slot>` renders no element for this directive to apply to. Remove the directive";
    slot_element_invalid_name() =>
        "The `name` of a `<slot>` is resolved at compile time. Write it as text, without an expression";
    slot_element_invalid_name_default() => "The default slot is the `<slot>` without a name. Remove `name=\"default\"`";
    slot_snippet_conflict() =>
        "This component uses both slots (`<slot>` or `$$slots`) and `{{@render}}`. Replace the slots with snippet \
        props";
    snippet_conflict() =>
        "`children` is passed twice: as this snippet and as the other content of the component. Move that content into \
        the snippet";
    snippet_invalid_rest_parameter() =>
        "A snippet has a fixed number of parameters. Replace the rest parameter `...` with one array parameter";
    snippet_shadowing_prop(name) =>
        "The prop `{name}` is passed twice: as an attribute and as this snippet. Remove or rename one of them";
    svelte_body_illegal_attribute() =>
        "`<svelte:body>` renders no element and takes only event handlers and directives. Remove the attribute or \
        spread";
    svelte_boundary_invalid_attribute() =>
        "Unknown attribute on `<svelte:boundary>`. Use only `onerror`, `failed` and `pending`";
    svelte_boundary_invalid_attribute_value(name) =>
        "`{name}` on `<svelte:boundary>` takes a function or a snippet. Write `{name}={{value}}`";
    svelte_component_invalid_this() =>
        "`this` on `<svelte:component>` takes a component, not text. Write `this={{Component}}`";
    svelte_component_missing_this() => "`<svelte:component>` has no component to render. Add `this={{Component}}`";
    svelte_element_missing_this() => "`<svelte:element>` has no tag name to render. Add `this={{tag}}`";
    svelte_fragment_invalid_attribute() =>
        "`<svelte:fragment>` renders no element. Remove everything from its tag except `slot` and `let:`";
    svelte_fragment_invalid_placement() =>
        "`<svelte:fragment>` fills a slot of its parent, which is not a component here. Move it directly inside one";
    svelte_head_illegal_attribute() => "`<svelte:head>` renders no element. Remove its attributes and directives";
    svelte_meta_duplicate(name) => "Duplicate `<{name}>` in this component. Merge the two";
    svelte_meta_invalid_content(name) => "`<{name}>` renders no content. Remove its children, or move them after it";
    svelte_meta_invalid_placement(name) =>
        "`<{name}>` applies to the whole component. Move it to the top level of the markup";
    svelte_meta_invalid_tag(name, names) => "Unknown special element `<{name}>`. Use one of: {names}";
    svelte_self_invalid_placement() =>
        "`<svelte:self>` causes infinite recursion at this position. Move it inside `{{#if}}`, `{{#each}}`, \
        `{{#snippet}}` or a component";
    textarea_invalid_content() =>
        "The text of this `<textarea>` is set twice. Remove its `value` attribute or its children";
    title_illegal_attribute() =>
        "`<title>` in `<svelte:head>` only sets `document.title`. Remove its attributes and directives";
    title_invalid_content() =>
        "`<title>` sets `document.title`, which is a string. Replace elements and blocks in it with text or \
        `{{expression}}` tags";
}
