//! Checks `<audio>` and `<video>`. These are the only checks that differ between the client and the server.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`.

use sv_base::html::cannot_be_set_statically;
use sv_base::{Feature, Warnings, warnings};
use sv_syntax::ast::{AttributeKind, Element};

use super::A11yContext;
use super::element::A11yElement;
use crate::Constant;

pub fn check_media(media: &A11yElement, context: &A11yContext, warnings: &mut Warnings) {
    if media.has_spread {
        return;
    }
    let node = media.node;
    if media.has_feature(Feature::A11Y_AUTOPLAY)
        && can_enable_attribute(media, "autoplay", context)
        && !can_enable_attribute(media, "muted", context)
    {
        warnings.push(warnings::a11y_autoplay(node.span, node.name));
    }
    // A `<video>` without `src` can be playing a `MediaStream`, which has no captions.
    if node.name == "video"
        && media.has_attribute("src")
        && !media.has_attribute("muted")
        && !media.has_attribute_value("aria-hidden", "true")
        && !has_captions_track(media)
    {
        warnings.push(warnings::a11y_media_has_caption(node.span));
    }
}

/// Whether the boolean attribute `name` can be true. `""` is true in HTML, and false when assigned to a DOM property.
fn can_enable_attribute(media: &A11yElement, name: &str, context: &A11yContext) -> bool {
    media.node.attributes.iter().any(|attribute| match attribute.kind {
        AttributeKind::Bind(_) => attribute.name == name && !context.is_server,
        AttributeKind::Plain(value) if attribute.name.eq_ignore_ascii_case(name) => {
            let Some(expression) = value.as_expression() else {
                return context.is_server || value.as_text() != Some("") || !cannot_be_set_statically(attribute.name);
            };
            match media.evaluate_expression(expression) {
                Some(Constant::String("")) => context.is_server,
                Some(constant) => constant.is_truthy(),
                None => true,
            }
        }
        _ => false,
    })
}

fn has_captions_track<'a>(video: &A11yElement<'a, '_>) -> bool {
    let children = video.node.fragment.nodes.iter().filter_map(|node| node.as_element());
    let mut tracks = children.filter(|child| child.is_regular_named("track"));
    let can_have_kind = |track: &Element<'a>, is_captions: fn(&str) -> bool| {
        track.has_spread()
            || video.get_descendant_values(track, "kind").any(|kind| kind.as_text().is_some_and(is_captions))
    };
    if !video.has_feature(Feature::A11Y_CAPTIONS_ON_ANY_TRACK) {
        return tracks.next().is_some_and(|track| can_have_kind(track, |kind| kind == "captions"));
    }
    tracks.any(|track| can_have_kind(track, |kind| kind.eq_ignore_ascii_case("captions")))
}
