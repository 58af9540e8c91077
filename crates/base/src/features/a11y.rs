//! Features of accessibility checks.

features! {
    /// A `focusin` or `focusout` handler is the keyboard counterpart of a `mouseover` or `mouseout` handler.
    A11Y_BUBBLING_FOCUS_HANDLERS: "5.57.0";
    /// `aria-braillelabel` and `aria-brailleroledescription` are known attributes.
    A11Y_BRAILLE_ATTRIBUTES: "5.57.1";
    /// `role="link"` is redundant on an `<area>` only if it has an `href`.
    A11Y_AREA_LINK_ROLE_REQUIRES_HREF: "5.57.2";
    /// `role` is a case-insensitive list, split at ASCII whitespace. Its first non-abstract role is the effective one.
    A11Y_ROLE_FALLBACK_TOKENS: "5.57.3";
    /// `a11y_img_redundant_alt` points to `alt` instead of the element, and `aria-hidden="false"` does not suppress it.
    A11Y_REDUNDANT_ALT_ON_ATTRIBUTE: "5.60.1";
    /// `autoplay` without `muted` reports `a11y_autoplay`.
    A11Y_AUTOPLAY: "5.63.0";
    /// Any `<track>` of a `<video>` can have the captions, not only the first, and its `kind` is case-insensitive.
    A11Y_CAPTIONS_ON_ANY_TRACK: "5.63.0";
    /// The effective role, and the check of supported attributes, ignore the case of the names `role` and `aria-*`.
    A11Y_ROLE_CHECKS_IGNORE_NAME_CASE: "5.63.1";
    /// With a spread, which can supply a `role`, `aria-*` attributes are not checked against the implicit role.
    A11Y_SPREAD_HIDES_IMPLICIT_ROLE: "5.63.1";
    /// An `aria-*` attribute that a role prohibits is reported as unsupported.
    A11Y_PROHIBITED_ATTRIBUTES: "5.63.1";
    /// An `<a>` with a dynamic `id` or `name` needs no `href`.
    A11Y_DYNAMIC_ANCHOR_TARGETS: "5.63.1";
    /// `<caption>`, `<code>`, `<del>`, `<em>`, `<ins>`, `<p>`, `<strong>`, `<sub>` and `<sup>` have implicit roles.
    A11Y_TEXT_ELEMENT_IMPLICIT_ROLES: "5.63.1";
    /// A capture handler such as `onclickcapture` counts as a handler of its event.
    A11Y_CAPTURE_HANDLERS: "5.64.0";
    /// `<button role="separator">` is allowed.
    A11Y_BUTTON_SEPARATOR_ROLE: "5.64.0";
    /// The implicit roles of `<img>` and `<aside>` depend on their accessible names and ancestors.
    A11Y_CONTEXTUAL_IMPLICIT_ROLES: "5.65.0";
    /// `a11y_consider_explicit_label` evaluates constant expressions in `aria-hidden` and `inert`.
    A11Y_EVALUATES_HIDDEN_CONTROLS: "5.65.0";
    /// `<svg role="img">` without an accessible name reports `a11y_svg_img_missing_name`.
    A11Y_SVG_IMAGE_NAME: "5.65.0";
    /// The checks ignore the case of attribute names on HTML elements, and of the keyword in `type`.
    A11Y_IGNORES_ATTRIBUTE_CASE: "5.66.0";
    /// `role="separator"` with a `tabindex` is interactive on an element without semantics.
    A11Y_FOCUSABLE_SEPARATOR_IS_INTERACTIVE: "5.66.0";
}
