//! Classifies element names.
//!
//! Upstream: `../utils.js`.

/// Whether the element has neither content nor an end tag.
#[rustfmt::skip]
pub fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area" | "base" | "br" | "col" | "command" | "embed" | "hr" | "img" | "input" | "keygen" | "link" | "meta"
            | "param" | "source" | "track" | "wbr"
    ) || name.eq_ignore_ascii_case("!doctype")
}

/// Whether the element fires `load` and `error`.
pub fn is_load_error_element(name: &str) -> bool {
    matches!(name, "body" | "embed" | "iframe" | "img" | "link" | "object" | "script" | "style" | "track")
}

/// Whether `name` is an SVG element. Names that HTML also defines, such as `a` and `title`, are excluded.
#[rustfmt::skip]
pub fn is_svg(name: &str) -> bool {
    matches!(
        name,
        "altGlyph" | "altGlyphDef" | "altGlyphItem" | "animate" | "animateColor" | "animateMotion"
            | "animateTransform" | "circle" | "clipPath" | "color-profile" | "cursor" | "defs" | "desc" | "discard"
            | "ellipse" | "feBlend" | "feColorMatrix" | "feComponentTransfer" | "feComposite" | "feConvolveMatrix"
            | "feDiffuseLighting" | "feDisplacementMap" | "feDistantLight" | "feDropShadow" | "feFlood" | "feFuncA"
            | "feFuncB" | "feFuncG" | "feFuncR" | "feGaussianBlur" | "feImage" | "feMerge" | "feMergeNode"
            | "feMorphology" | "feOffset" | "fePointLight" | "feSpecularLighting" | "feSpotLight" | "feTile"
            | "feTurbulence" | "filter" | "font" | "font-face" | "font-face-format" | "font-face-name"
            | "font-face-src" | "font-face-uri" | "foreignObject" | "g" | "glyph" | "glyphRef" | "hatch" | "hatchpath"
            | "hkern" | "image" | "line" | "linearGradient" | "marker" | "mask" | "mesh" | "meshgradient"
            | "meshpatch" | "meshrow" | "metadata" | "missing-glyph" | "mpath" | "path" | "pattern" | "polygon"
            | "polyline" | "radialGradient" | "rect" | "set" | "solidcolor" | "stop" | "svg" | "switch" | "symbol"
            | "text" | "textPath" | "tref" | "tspan" | "unknown" | "use" | "view" | "vkern"
    )
}

#[rustfmt::skip]
pub fn is_mathml(name: &str) -> bool {
    matches!(
        name,
        "annotation" | "annotation-xml" | "maction" | "math" | "merror" | "mfrac" | "mi" | "mmultiscripts" | "mn"
            | "mo" | "mover" | "mpadded" | "mphantom" | "mprescripts" | "mroot" | "mrow" | "ms" | "mspace" | "msqrt"
            | "mstyle" | "msub" | "msubsup" | "msup" | "mtable" | "mtd" | "mtext" | "mtr" | "munder" | "munderover"
            | "semantics"
    )
}
