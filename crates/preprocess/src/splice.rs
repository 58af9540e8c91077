//! Concatenates ranges of a component and the output of preprocessors into one text with one source map.
//!
//! Unlike `SourceEditor` in `sv_emit`, it works in lines and columns, and merges maps with several sources and names.
//!
//! Upstream: `utils/mapped_code.js`, `../internal/shared/utils.js`.
//!
//! Upstream (Svelte 4): `utils/mapped_code.js`.

use sv_base::LineIndex;
use sv_base::js_value::is_whitespace;
use sv_base::surrogates::get_utf16_width;

use crate::map::{FxIndexSet, LineColumn, OriginalLocation, Segment, SourceMap};

const COMPONENT_SOURCE_INDEX: u32 = 0;

pub struct Splicer {
    code: String,
    /// The position of the end of `code`.
    end: LineColumn,
    segments: Vec<Segment>,
    sources: FxIndexSet<String>,
    names: FxIndexSet<String>,
}

/// A run of word characters or of whitespace is one token. Any other UTF-16 code unit is a token by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CharacterClass {
    Word,
    Whitespace,
    Other,
}

impl CharacterClass {
    fn from_char(character: char) -> Self {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => Self::Word,
            _ if is_whitespace(character) => Self::Whitespace,
            _ => Self::Other,
        }
    }
}

impl Splicer {
    /// `source_name` names the component in the map. `capacity` is the expected length of the result.
    pub fn new(source_name: &str, capacity: usize) -> Self {
        Splicer {
            code: String::with_capacity(capacity),
            end: LineColumn::default(),
            segments: Vec::with_capacity(capacity / 2),
            sources: FxIndexSet::from_iter([source_name.to_owned()]),
            names: FxIndexSet::default(),
        }
    }

    /// Appends `text`, which starts at `original` in the component, and maps each of its tokens.
    pub fn append_source(&mut self, text: &str, mut original: LineColumn) {
        self.code.push_str(text);
        let mut previous_class = CharacterClass::Other;
        for character in text.chars() {
            if character == '\n' {
                self.end = self.end.to_next_line_start();
                original = original.to_next_line_start();
                previous_class = CharacterClass::Other;
                continue;
            }
            let class = CharacterClass::from_char(character);
            for _ in 0..get_utf16_width(character) {
                if class != previous_class || class == CharacterClass::Other {
                    self.segments.push(Segment::new(self.end, original));
                }
                self.end.column += 1;
                original.column += 1;
            }
            previous_class = class;
        }
    }

    /// Appends `text` with `segments`, whose generated positions are relative to the start of `text`.
    pub fn append_with_segments(&mut self, text: &str, segments: &[Segment]) {
        let text_end = LineColumn::from(LineIndex::new(text).get_position(text.len() as u32));
        let segments_in_text = segments.iter().filter(|segment| segment.generated.line <= text_end.line);
        self.segments.extend(
            segments_in_text.map(|segment| Segment { generated: segment.generated.offset_by(self.end), ..*segment }),
        );
        self.code.push_str(text);
        self.end = text_end.offset_by(self.end);
    }

    /// Appends `text` with its `map`, whose original positions in the component are relative to `base`.
    pub fn append_with_map(&mut self, text: &str, map: SourceMap, base: LineColumn) {
        if text.is_empty() {
            return;
        }
        let SourceMap { sources, names, mut segments, .. } = map;
        let source_indices: Vec<_> =
            sources.into_iter().map(|source| self.sources.insert_full(source).0 as u32).collect();
        let name_indices: Vec<_> = names.into_iter().map(|name| self.names.insert_full(name).0 as u32).collect();
        let rebase_location = |location: OriginalLocation| {
            let source_index = *source_indices.get(location.source_index as usize)?;
            let mut position = location.position;
            if source_index == COMPONENT_SOURCE_INDEX {
                position = position.offset_by(base);
            }
            let name_index = location.name_index.and_then(|index| name_indices.get(index as usize).copied());
            Some(OriginalLocation { source_index, position, name_index })
        };
        for segment in &mut segments {
            segment.original = segment.original.and_then(rebase_location);
        }
        self.append_with_segments(text, &segments);
    }

    pub fn into_code_and_map(self) -> (String, SourceMap) {
        let sources = self.sources.into_iter().collect();
        let names = self.names.into_iter().collect();
        (self.code, SourceMap::new(sources, names, self.segments))
    }
}
