//! The code of a component between the hooks of `preprocess`, with the source map of each hook so far.
//!
//! Upstream: `preprocess/index.js`, `preprocess/replace_in_code.js`.

use sv_base::{Features, LineIndex, Position};

use crate::map::{LineColumn, Segment, SourceMap, compose_maps};
use crate::splice::Splicer;
use crate::tags::{Tag, TagKind, find_tags};

/// The result of a `script` or `style` hook for one tag.
pub struct TagReplacement {
    pub tag: Tag,
    /// `None` keeps the content of the tag, which then maps onto itself.
    pub content: Option<String>,
    /// The map of `content`. Its original positions in the component are relative to the start of the tag's content.
    pub map: SourceMap,
    /// The text between the tag name and `>`. `None` keeps the attributes of the tag.
    pub attributes: Option<String>,
}

#[derive(Default)]
pub struct Document {
    /// The name of the component in `sources`: the basename of its file, or `""` if it has no filename.
    source_name: String,
    code: String,
    /// The maps of the hooks that have run, oldest first. A markup hook that returns no map adds none.
    maps: Vec<SourceMap>,
}

impl Document {
    pub fn new(source_name: String, code: String) -> Self {
        Document { source_name, code, maps: Vec::new() }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn find_tags(&self, kind: TagKind, features: Features) -> Vec<Tag> {
        find_tags(&self.code, kind, features)
    }

    /// Applies the result of a markup hook.
    pub fn replace_markup(&mut self, code: String, map: Option<SourceMap>) {
        self.code = code;
        self.maps.extend(map);
    }

    /// Applies the results of a `script` or `style` hook. `replacements` must be in source order.
    pub fn replace_tags(&mut self, replacements: impl IntoIterator<Item = TagReplacement>) {
        let lines = LineIndex::new(&self.code);
        let mut splicer = Splicer::new(&self.source_name, self.code.len());
        let mut copied_end = 0;
        for replacement in replacements {
            let span = replacement.tag.span;
            splicer.append_source(
                &self.code[copied_end as usize..span.start as usize],
                lines.get_position(copied_end).into(),
            );
            write_tag(&mut splicer, &lines, replacement);
            copied_end = span.end;
        }
        splicer.append_source(&self.code[copied_end as usize..], lines.get_position(copied_end).into());
        let (code, map) = splicer.into_code_and_map();
        self.replace_markup(code, Some(map));
    }

    /// Returns the map from the current code to the original sources, or `None` if no hook has added a map.
    pub fn into_map(self) -> Option<SourceMap> {
        if self.maps.is_empty() { None } else { Some(compose_maps(&self.maps, &self.source_name)) }
    }
}

fn write_tag(splicer: &mut Splicer, lines: &LineIndex, replacement: TagReplacement) {
    let TagReplacement { tag, content, map, attributes } = replacement;
    let tag_name = tag.kind.as_str();
    let content_offset = tag.attributes.end + 1;
    let tag_start = lines.get_position(tag.span.start);
    let content_start = lines.get_position(content_offset);

    let opening_tag = format!("<{tag_name}{}>", attributes.as_deref().unwrap_or(tag.attributes.get_text(lines.text())));
    let opening_tag_end = LineIndex::new(&opening_tag).get_position(opening_tag.len() as u32);
    // Svelte maps the opening tag token by token whenever its length is unchanged, even if its text has changed.
    if opening_tag_end.utf16_offset == content_start.utf16_offset - tag_start.utf16_offset {
        splicer.append_source(&opening_tag, tag_start.into());
    } else {
        let segments = build_opening_tag_segments(tag_name, opening_tag_end, tag_start.into(), content_start.into());
        splicer.append_with_segments(&opening_tag, &segments);
    }

    match content {
        Some(content) => splicer.append_with_map(&content, map, content_start.into()),
        None => splicer.append_source(tag.content.get_text(lines.text()), content_start.into()),
    }
    splicer.append_source(&format!("</{tag_name}>"), lines.get_position(tag.content.end.max(content_offset)).into());
}

/// Maps a regenerated opening tag, which ends at `generated_end`, onto the original one. Every line of its attributes
/// maps to the end of the original tag name.
fn build_opening_tag_segments(
    tag_name: &str,
    generated_end: Position,
    original_start: LineColumn,
    original_end: LineColumn,
) -> Vec<Segment> {
    let name_end = LineColumn { line: 0, column: 1 + tag_name.len() as u32 };
    let original_name_end = name_end.offset_by(original_start);
    let mut segments =
        vec![Segment::new(LineColumn::default(), original_start), Segment::new(name_end, original_name_end)];
    for line in 1..=generated_end.line {
        segments.push(Segment::new(LineColumn { line, column: 0 }, original_name_end));
    }
    // As in Svelte, the last segment starts at the `>` of a one-line tag, and after the `>` of a multiline tag.
    let column = if generated_end.line == 0 { generated_end.column - 1 } else { generated_end.column };
    segments.push(Segment::new(LineColumn { line: generated_end.line, column }, original_end));
    segments
}
