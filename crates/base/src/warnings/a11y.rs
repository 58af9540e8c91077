//! Accessibility warnings.
//!
//! Upstream: `warnings.js`.

crate::diagnostic_table::warnings! {
    a11y_accesskey() => "`accesskey` conflicts with screen reader and browser shortcuts. Remove it";
    a11y_aria_activedescendant_has_tabindex() => "`aria-activedescendant` requires a focusable element. Add `tabindex`";
    a11y_aria_attributes(element) =>
        "`<{element}>` is not exposed to assistive technology. Remove its `aria-*` attributes";
    a11y_autocomplete_valid(value, input_type) =>
        "Unknown `autocomplete=\"{value}\"` on `<input type=\"{input_type}\">`. Use a standard autofill token";
    a11y_autofocus() => "`autofocus` makes screen readers skip the preceding content. Remove it";
    @since("5.63.0")
    a11y_autoplay(element) =>
        "`autoplay` with sound interferes with screen readers. Add `muted` to the `<{element}>`, or remove `autoplay`";
    a11y_click_events_have_key_events(element) =>
        "`<{element}>` has a click handler but no keyboard handler. Add `onkeydown` or `onkeyup`, or use a `<button \
        type=\"button\">` or a link";
    a11y_consider_explicit_label(element) =>
        "`<{element}>` has no accessible name. Add text, `aria-label`, `aria-labelledby` or `title`";
    a11y_distracting_elements(element) =>
        "`<{element}>` is obsolete, and its animation is distracting. Use another element";
    a11y_figcaption_index() =>
        "`<figcaption>` is between other children. Move it to the start or the end of its `<figure>`";
    a11y_figcaption_parent() => "The parent of `<figcaption>` is not a `<figure>`. Move it directly inside one";
    a11y_hidden(element) =>
        "`aria-hidden` removes the heading `<{element}>` from screen reader navigation. Remove the attribute";
    a11y_img_redundant_alt() =>
        "Redundant word in the `alt` text of `<img>`. Remove \"image\", \"picture\" or \"photo\"";
    a11y_incorrect_aria_attribute_type(attribute, expected) => "Invalid `{attribute}` value. Use a {expected}";
    a11y_incorrect_aria_attribute_type_boolean(attribute) => "Invalid `{attribute}` value. Use \"true\" or \"false\"";
    a11y_incorrect_aria_attribute_type_id(attribute) => "Invalid `{attribute}` value. Use the `id` of an element";
    a11y_incorrect_aria_attribute_type_idlist(attribute) =>
        "Invalid `{attribute}` value. Use the `id` of one or more elements, separated by spaces";
    a11y_incorrect_aria_attribute_type_integer(attribute) => "Invalid `{attribute}` value. Use an integer";
    a11y_incorrect_aria_attribute_type_token(attribute, values) => "Invalid `{attribute}` value. Use {values}";
    a11y_incorrect_aria_attribute_type_tokenlist(attribute, values) =>
        "Invalid `{attribute}` value. Use any of {values}, separated by spaces";
    a11y_incorrect_aria_attribute_type_tristate(attribute) =>
        "Invalid `{attribute}` value. Use \"true\", \"false\" or \"mixed\"";
    a11y_interactive_supports_focus(role) =>
        "The element has the interactive role `{role}` but is not focusable. Add `tabindex`";
    a11y_invalid_attribute(attribute, value) =>
        "`{attribute}=\"{value}\"` is not a link target. Use a URL, or a `<button>` for an action";
    a11y_label_has_associated_control() =>
        "`<label>` has no form control. Nest one inside it, or reference one with `for`";
    a11y_media_has_caption() =>
        "`<video>` has no captions. Add `<track kind=\"captions\">`, or `muted` if it has no sound";
    a11y_misplaced_role(element) => "`<{element}>` is not exposed to assistive technology. Remove its `role`";
    a11y_misplaced_scope() => "`scope` has no effect outside a table header. Remove it, or use a `<th>`";
    a11y_missing_attribute(element, attributes) =>
        "`<{element}>` lacks an attribute that accessibility requires. Add {attributes}";
    a11y_missing_content(element) => "`<{element}>` has no content for screen readers. Add text";
    a11y_mouse_events_have_key_events(event, keyboard_event) =>
        "Keyboard users cannot trigger `{event}`. Add a `{keyboard_event}` handler";
    a11y_no_abstract_role(role) =>
        "`{role}` is an abstract ARIA role, which only groups other roles. Use a concrete role";
    a11y_no_interactive_element_to_noninteractive_role(element, role) =>
        "The non-interactive role `{role}` hides that `<{element}>` is interactive. Move the role to a wrapper element";
    a11y_no_noninteractive_element_interactions(element) =>
        "`<{element}>` is non-interactive but has a mouse or keyboard handler. Move the handler to a control, such as \
        `<button>`";
    a11y_no_noninteractive_element_to_interactive_role(element, role) =>
        "The interactive role `{role}` overrides the semantics of `<{element}>`. Use a native control or a `<div>`";
    a11y_no_noninteractive_tabindex() =>
        "`tabindex` adds a non-interactive element to the tab order. Remove it, or set it to -1";
    a11y_no_redundant_roles(role) =>
        "`{role}` is already the implicit role of this element. Remove the `role` attribute";
    a11y_no_static_element_interactions(element, events) =>
        "`<{element}>` handles {events} but has no ARIA role. Add `role`, or use an interactive element";
    a11y_positive_tabindex() => "A positive `tabindex` overrides the tab order of the page. Use 0 or -1";
    a11y_role_has_required_aria_props(role, attributes) =>
        "The role `{role}` lacks a required ARIA attribute. Set {attributes}";
    a11y_role_supports_aria_props(attribute, role) =>
        "`{attribute}` has no effect with the role `{role}`. Remove it, or change the role";
    a11y_role_supports_aria_props_implicit(attribute, role, element) =>
        "`{attribute}` has no effect with `{role}`, the implicit role of `<{element}>`. Remove it, or set `role`";
    @since("5.65.0")
    a11y_svg_img_missing_name() =>
        "`<svg role=\"img\">` has no accessible name. Add a `<title>` child, `aria-label` or `aria-labelledby`";
    a11y_unknown_aria_attribute(attribute; suggestion?) =>
        "`{attribute}` is not an ARIA attribute",
        ". Replace it with `{suggestion}`";
    a11y_unknown_role(role; suggestion?) => "`{role}` is not an ARIA role", ". Replace it with `{suggestion}`";
}
