//! Detects nesting that a browser's HTML parser would repair, which breaks hydration.
//!
//! Upstream: `../html-tree-validation.js`.

const HEADINGS: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6"];

#[rustfmt::skip]
const PARAGRAPH_CLOSING_TAGS: &[&str] = &[
    "address", "article", "aside", "blockquote", "div", "dl", "fieldset", "footer", "form", "h1", "h2", "h3", "h4",
    "h5", "h6", "header", "hgroup", "hr", "main", "menu", "nav", "ol", "p", "pre", "section", "table", "ul",
];

#[rustfmt::skip]
const HEAD_CHILDREN: &[&str] = &[
    "base", "basefont", "bgsound", "link", "meta", "noframes", "noscript", "script", "style", "template", "title",
];

/// Returns the start tags that implicitly close the element `name`.
fn get_closing_start_tags(name: &str) -> &'static [&'static str] {
    match name {
        "p" => PARAGRAPH_CLOSING_TAGS,
        "li" => &["li"],
        "dd" | "dt" => &["dd", "dt"],
        "rp" | "rt" => &["rp", "rt"],
        "optgroup" => &["optgroup"],
        "option" => &["optgroup", "option"],
        "tbody" | "thead" => &["tbody", "tfoot"],
        "tfoot" => &["tbody"],
        "tr" => &["tbody", "tr"],
        "td" | "th" => &["td", "th", "tr"],
        _ => &[],
    }
}

pub fn has_optional_end_tag(name: &str) -> bool {
    !get_closing_start_tags(name).is_empty()
}

/// Returns the elements that may not be descendants of the element `name`.
fn get_disallowed_descendants(name: &str) -> &'static [&'static str] {
    match name {
        "a" => &["a"],
        "button" => &["button"],
        "form" => &["form"],
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => HEADINGS,
        "p" | "dd" | "dt" | "rp" | "rt" | "optgroup" | "option" => get_closing_start_tags(name),
        _ => &[],
    }
}

/// Returns the only children that the element `name` allows, or `None` if it has no such list.
fn get_allowed_children(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        "table" => &["caption", "colgroup", "thead", "tbody", "tfoot", "script", "style", "template"],
        "tbody" | "tfoot" | "thead" => &["tr", "script", "style", "template"],
        "tr" => &["td", "th", "script", "style", "template"],
        "colgroup" => &["col", "template"],
        "html" => &["head", "body", "frameset"],
        "head" => HEAD_CHILDREN,
        "frameset" => &["frame"],
        _ => return None,
    })
}

/// Describes the parent that the element `name` requires, or returns `None` if it requires none.
fn describe_required_parent(name: &str) -> Option<&'static str> {
    Some(match name {
        "caption" | "colgroup" | "tbody" | "tfoot" | "thead" => "a child of `<table>`",
        "tr" => "a child of `<thead>`, `<tbody>` or `<tfoot>`",
        "td" | "th" => "a child of `<tr>`",
        "col" => "a child of `<colgroup>`",
        "body" | "frameset" | "head" => "a child of `<html>`",
        "frame" => "a child of `<frameset>`",
        "html" => "the root element",
        _ => return None,
    })
}

fn is_custom_element_name(name: &str) -> bool {
    name.bytes().any(|byte| byte == b'-')
}

/// Whether the start tag `next` ends the open element `current`.
pub fn is_closing_tag_omitted(current: &str, next: &str) -> bool {
    get_closing_start_tags(current).contains(&next)
}

/// Returns the reason why `child`, an element name or `#text`, may not be a child of `parent`.
pub fn check_tag_valid_with_parent(child: &str, parent: &str) -> Option<String> {
    let explanation = if let Some(allowed) = get_allowed_children(parent) {
        if allowed.contains(&child) {
            return None;
        }
        let child = if child == "#text" { "text".to_owned() } else { format!("`<{child}>`") };
        format!("`<{parent}>` does not allow {child} as a child, only `<{}>`", allowed.join(">`, `<"))
    } else if let Some(required_parent) = describe_required_parent(child) {
        format!("`<{child}>` must be {required_parent}, but its parent is `<{parent}>`")
    } else if is_closing_tag_omitted(parent, child) || get_disallowed_descendants(parent).contains(&child) {
        describe_disallowed_nesting(child, parent)
    } else {
        return None;
    };
    if is_custom_element_name(child) || is_custom_element_name(parent) || parent == "template" {
        return None;
    }
    Some(explanation)
}

/// Whether `check_tag_valid_with_ancestor` can reject a descendant of the element `name`.
pub fn has_disallowed_descendants(name: &str) -> bool {
    !get_disallowed_descendants(name).is_empty()
}

/// Returns the reason why `child` may not be a descendant of `ancestor`, with the elements `between` them.
pub fn check_tag_valid_with_ancestor(child: &str, ancestor: &str, between: &[&str]) -> Option<String> {
    if !get_disallowed_descendants(ancestor).contains(&child) {
        return None;
    }
    let starts_inner_list = |&name: &&str| name == "dl" || is_custom_element_name(name);
    if matches!(ancestor, "dd" | "dt") && between.iter().any(starts_inner_list) {
        return None;
    }
    Some(describe_disallowed_nesting(child, ancestor))
}

fn describe_disallowed_nesting(inner: &str, outer: &str) -> String {
    format!("HTML does not allow `<{inner}>` inside `<{outer}>`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rejects_children_that_a_browser_would_move() {
        for (child, parent) in [("div", "p"), ("#text", "tr"), ("tr", "table"), ("td", "div"), ("li", "li")] {
            assert!(check_tag_valid_with_parent(child, parent).is_some(), "{child} in {parent}");
        }
        for (child, parent) in [("span", "p"), ("td", "tr"), ("td", "template"), ("my-row", "table"), ("tr", "x-y")] {
            assert_eq!(check_tag_valid_with_parent(child, parent), None);
        }
    }

    #[test]
    fn allows_terms_in_nested_description_list() {
        assert!(check_tag_valid_with_ancestor("dt", "dd", &["div"]).is_some());
        assert_eq!(check_tag_valid_with_ancestor("dt", "dd", &["dl"]), None);
    }
}
