//! The implicit roles and the interactivity of HTML elements.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/constants.js`, `phases/2-analyze/visitors/shared/a11y/index.js`.

use sv_base::Feature;

use super::aria::{Interactivity, Role};
use super::aria_generated::get_role;
use super::element::A11yElement;

pub fn is_heading(tag: &str) -> bool {
    matches!(tag.as_bytes(), [b'h', b'1'..=b'6'])
}

/// Whether the element `tag` is never in the accessibility tree.
pub fn is_invisible_element(tag: &str) -> bool {
    matches!(tag, "html" | "meta" | "script" | "style")
}

/// Returns the interactivity of `element` without regard to its `role` attribute.
pub fn get_interactivity(element: &A11yElement) -> Interactivity {
    match element.node.name {
        "dialog" if element.is_svelte4() => Interactivity::NonInteractive,
        "a" | "area" if element.has_attribute("href") => Interactivity::Interactive,
        "section" if element.has_attribute("aria-label") || element.has_attribute("aria-labelledby") => {
            Interactivity::NonInteractive
        }
        "div" | "span" | "a" | "area" | "body" | "link" | "section" => Interactivity::Static,
        "audio" | "canvas" | "embed" | "input" | "menuitem" | "select" | "td" | "th" | "video" => {
            Interactivity::Interactive
        }
        "abbr" | "address" | "blockquote" | "br" | "dir" | "dl" | "figcaption" | "footer" | "html" | "label"
        | "legend" | "mark" | "marquee" | "math" | "pre" | "ruby" | "time" => Interactivity::NonInteractive,
        tag => get_tag_role_name(tag).and_then(get_role).map_or(Interactivity::Static, |role| role.interactivity),
    }
}

pub fn get_implicit_role(element: &A11yElement) -> Option<&'static Role> {
    let role_name = match element.node.name {
        "input" => get_input_role_name(element)?,
        "menuitem" => match &*element.get_type_keyword()? {
            "checkbox" => "menuitemcheckbox",
            "command" => "menuitem",
            "radio" => "menuitemradio",
            _ => return None,
        },
        "caption" | "code" | "del" | "em" | "ins" | "p" | "strong" | "sub" | "sup"
            if !element.has_feature(Feature::A11Y_TEXT_ELEMENT_IMPLICIT_ROLES) =>
        {
            return None;
        }
        tag => get_tag_role_name(tag)?,
    };
    get_role(role_name)
}

/// Returns the name of the implicit role of an element whose role depends only on `tag`.
fn get_tag_role_name(tag: &str) -> Option<&str> {
    Some(match tag {
        "article" | "button" | "caption" | "code" | "dialog" | "figure" | "form" | "img" | "link" | "main"
        | "option" | "strong" | "table" => tag,
        "a" | "area" => "link",
        "aside" => "complementary",
        "body" => "document",
        "datalist" => "listbox",
        "dd" => "definition",
        "del" => "deletion",
        "details" | "fieldset" | "optgroup" => "group",
        "dfn" | "dt" => "term",
        "em" => "emphasis",
        "hr" => "separator",
        "ins" => "insertion",
        "li" => "listitem",
        "menu" | "ol" | "ul" => "list",
        "meter" | "progress" => "progressbar",
        "nav" => "navigation",
        "output" => "status",
        "p" => "paragraph",
        "section" => "region",
        "sub" => "subscript",
        "summary" => "button",
        "sup" => "superscript",
        "tbody" | "tfoot" | "thead" => "rowgroup",
        "textarea" => "textbox",
        "tr" => "row",
        _ if is_heading(tag) => "heading",
        _ => return None,
    })
}

fn get_input_role_name(input: &A11yElement) -> Option<&'static str> {
    Some(match &*input.get_type_keyword()? {
        "email" | "search" | "tel" | "text" | "url" if input.has_attribute("list") => "combobox",
        "email" | "tel" | "text" | "url" => "textbox",
        "search" => "searchbox",
        "button" | "image" | "reset" | "submit" => "button",
        "checkbox" => "checkbox",
        "radio" => "radio",
        "number" => "spinbutton",
        "range" => "slider",
        _ => return None,
    })
}

/// Whether the browser exposes the state that `role` requires, so that `element` needs no `aria-*` attribute for it.
pub fn has_native_role_state(element: &A11yElement, role: &Role) -> bool {
    match element.node.name {
        "input" => matches!(
            (element.get_type_keyword().as_deref(), role.name),
            (Some("checkbox"), "checkbox" | "switch") | (Some("radio"), "radio") | (Some("range"), "slider")
        ),
        "select" => role.name == "combobox",
        tag => get_tag_role_name(tag) == Some(role.name),
    }
}

/// Whether `role` is conventional on `element`, although one of the two is interactive and the other is not.
pub fn is_allowed_role_override(element: &A11yElement, role: &Role) -> bool {
    match (element.node.name, role.name) {
        ("menu", _) if element.is_svelte4() => false,
        ("menu" | "ol" | "ul", "listbox" | "menu" | "menubar" | "radiogroup" | "tablist" | "tree" | "treegrid")
        | ("li", "menuitem" | "option" | "row" | "tab" | "treeitem")
        | ("table", "grid")
        | ("fieldset", "radiogroup") => true,
        ("button", "separator") => element.has_feature(Feature::A11Y_BUTTON_SEPARATOR_ROLE),
        _ => false,
    }
}
