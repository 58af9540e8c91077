//! Svelte 4's rules for element names, attribute names, namespaces and whitespace.
//!
//! Upstream (Svelte 4): `utils/namespaces.js`, `utils/names.js`, `utils/trim.js`, `compile/utils/stringify.js`,
//! `compile/nodes/Text.js`, `compile/nodes/Binding.js`, `compile/render_dom/wrappers/Element/Attribute.js`,
//! `compile/render_dom/wrappers/Fragment.js`, `../shared/boolean_attributes.js`, `../shared/utils/escape.js`,
//! `../shared/utils/names.js`.

use std::borrow::Cow;
use std::ptr;

use sv_base::js_value::{is_blank, is_whitespace};
use sv_base::{compute_hash, html};
use sv_syntax::ast::Namespace;
use sv_syntax::template::TRIMMED_WHITESPACE;

use crate::Component;
use crate::tree::{Node, NodeKind};

pub const HTML_NAMESPACE: &str = "http://www.w3.org/1999/xhtml";
pub const SVG_NAMESPACE: &str = Namespace::SVG_URL;
/// The namespace for a runtime that is not a browser. Names keep their case, and HTML validation is off.
pub const FOREIGN_NAMESPACE: &str = "https://svelte.dev/docs/special-elements#svelte-options";

/// Returns `None` for an unknown namespace.
pub fn get_namespace_url(name_or_url: &str) -> Option<&'static str> {
    let namespaces = [
        ("foreign", FOREIGN_NAMESPACE),
        ("html", HTML_NAMESPACE),
        ("mathml", Namespace::MATHML_URL),
        ("svg", SVG_NAMESPACE),
        ("xlink", "http://www.w3.org/1999/xlink"),
        ("xml", "http://www.w3.org/XML/1998/namespace"),
        ("xmlns", "http://www.w3.org/2000/xmlns"),
    ];
    namespaces.into_iter().find(|&(name, url)| name_or_url == name || name_or_url == url).map(|(_, url)| url)
}

pub fn is_html_element(name: &str) -> bool {
    const NAMES: &str = "a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption \
        cite code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure \
        footer form h1 h2 h3 h4 h5 h6 head header hr html i iframe img input ins kbd label legend li link main map mark \
        meta meter nav noscript object ol optgroup option output p param picture pre progress q rp rt ruby s samp script \
        section select small source span strong style sub summary sup table tbody td template textarea tfoot th thead \
        time title tr track u ul var video wbr";
    NAMES.split(' ').any(|element_name| element_name == name)
}

pub fn is_boolean_attribute(name: &str) -> bool {
    match name {
        "allowpaymentrequest" | "hidden" => true,
        "disablepictureinpicture" | "disableremoteplayback" | "indeterminate" | "seamless" | "webkitdirectory" => false,
        _ => html::is_boolean_attribute(name),
    }
}

/// The DOM property that sets `attribute` on `element`, or `None` if `setAttribute` is needed.
pub fn get_dom_property<'a>(attribute: &'a str, element: &str) -> Option<&'a str> {
    let (property, elements): (_, &[_]) = match attribute {
        "hidden" | "inert" => return Some(attribute),
        "allowfullscreen" => ("allowFullscreen", &["iframe"]),
        "allowpaymentrequest" => ("allowPaymentRequest", &["iframe"]),
        "formnovalidate" => ("formNoValidate", &["button", "input"]),
        "ismap" => ("isMap", &["img"]),
        "nomodule" => ("noModule", &["script"]),
        "novalidate" => ("noValidate", &["form"]),
        "playsinline" => ("playsInline", &["video"]),
        "readonly" => ("readOnly", &["input", "textarea"]),
        "async" | "defer" => (attribute, &["script"]),
        "autofocus" => (attribute, &["button", "input", "keygen", "select", "textarea"]),
        "autoplay" | "controls" | "muted" => (attribute, &["audio", "video"]),
        "checked" | "indeterminate" => (attribute, &["input"]),
        "default" => (attribute, &["track"]),
        "disabled" => {
            (attribute, &["button", "fieldset", "input", "keygen", "optgroup", "option", "select", "textarea"])
        }
        "loop" => (attribute, &["audio", "bgsound", "video"]),
        "multiple" => (attribute, &["input", "select"]),
        "open" => (attribute, &["details", "dialog"]),
        "required" => (attribute, &["input", "select", "textarea"]),
        "reversed" => (attribute, &["ol"]),
        "selected" => (attribute, &["option"]),
        "value" => {
            (attribute, &["button", "input", "li", "meter", "option", "param", "progress", "select", "textarea"])
        }
        _ => return None,
    };
    elements.contains(&element).then_some(property)
}

pub fn is_dimension_binding(binding: &str) -> bool {
    matches!(binding, "clientHeight" | "clientWidth" | "offsetHeight" | "offsetWidth")
}

pub fn is_resize_observer_binding(binding: &str) -> bool {
    matches!(binding, "borderBoxSize" | "contentBoxSize" | "contentRect" | "devicePixelContentBoxSize")
}

/// Whether `binding` is a read-only property of `<audio>`, `<video>` or `<img>`.
pub fn is_readonly_media_binding(binding: &str) -> bool {
    matches!(binding, "buffered" | "duration" | "ended" | "played" | "readyState" | "seekable" | "seeking")
        || matches!(binding, "naturalHeight" | "naturalWidth" | "videoHeight" | "videoWidth")
}

pub fn has_leading_newline(text: &str) -> bool {
    html::strip_leading_newline(text).len() < text.len()
}

pub fn escape_html(text: &str) -> Cow<'_, str> {
    let get_entity = |byte| match byte {
        b'"' => Some("&quot;"),
        b'\'' => Some("&#39;"),
        b'&' => Some("&amp;"),
        b'<' => Some("&lt;"),
        b'>' => Some("&gt;"),
        _ => None,
    };
    let offsets = text.bytes().enumerate().filter(|&(_, byte)| get_entity(byte).is_some()).map(|(offset, _)| offset);
    html::replace_at_offsets(text, offsets, |rest, escaped| {
        escaped.extend(get_entity(rest.as_bytes()[0]));
        1
    })
}

impl<'a> Component<'a> {
    /// A hash of the source of `node`: the value of `data-svelte-h`, or the id of a `<svelte:head>`.
    pub(crate) fn get_hydration_hash(&self, node: &Node) -> &'a str {
        self.b.concat_strs(["svelte-", &compute_hash(node.span.get_text(self.source))])
    }

    /// Whether `node` is text that is rendered as one space.
    pub(crate) fn is_collapsible_whitespace(&self, node: &Node) -> bool {
        let is_collapsible = |text: &str| is_blank(text) && !text.contains('\u{A0}');
        !self.compile_options.preserve_whitespace
            && !node.ancestry.is_in_pre
            && node.as_text().is_some_and(is_collapsible)
    }

    fn should_preserve_whitespace(&self, node: &Node) -> bool {
        self.component_options.preserve_whitespace || node.ancestry.is_in_pre
    }

    /// Trims the end of `text`, the last text of a fragment, unless it separates `node` from the following content.
    /// `next` is the node after the fragment. Returns `None` if the trimmed text is empty.
    pub(crate) fn trim_last_text(&self, node: &Node<'a>, text: &'a str, next: Option<&Node<'a>>) -> Option<&'a str> {
        let can_trim = match next {
            // In an `{#each}` block, the next item can follow.
            None => node.ancestry.each_block.is_none(),
            Some(next) => {
                let is_in_same_each =
                    node.ancestry.each_block.map(ptr::from_ref) == next.ancestry.each_block.map(ptr::from_ref);
                let is_after_each =
                    next.previous.get().is_some_and(|previous| matches!(previous.kind.get(), NodeKind::EachBlock(_)));
                next.as_text().is_some_and(|text| text.starts_with(is_whitespace)) && (is_in_same_each || is_after_each)
            }
        };
        if !can_trim || self.should_preserve_whitespace(node) {
            return Some(text);
        }
        let trimmed = text.trim_end_matches(TRIMMED_WHITESPACE);
        (!trimmed.is_empty()).then_some(trimmed)
    }

    /// Trims the start of `text`, the first text of a fragment. Returns `None` if its whitespace is preserved.
    pub(crate) fn trim_first_text(&self, node: &Node<'a>, text: &'a str) -> Option<&'a str> {
        (!self.should_preserve_whitespace(node)).then(|| text.trim_start_matches(TRIMMED_WHITESPACE))
    }
}
