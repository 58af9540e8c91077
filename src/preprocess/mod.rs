//! The part of `preprocess` that processes text and source maps. `lib/preprocess/` calls the hooks.

pub mod maps;
#[cfg(feature = "native-preprocess")]
pub mod native;

use std::mem;

use napi::{Error, Result};
use napi_derive::napi;
use sv_base::{Features, Span, check_source_size};
use sv_preprocess::{Document, SourceMap, Tag, TagKind, TagReplacement};

use self::maps::{MapInput, MapOutput};
use crate::panics;
use crate::text::Text;
use crate::versions::resolve_version;

/// The content, the attributes and the map of a `TagReplacement`, as a JavaScript array.
type PackedReplacement = (Option<Text>, Option<Text>, Option<MapInput>);

/// The state of one call of `preprocess`. The maps of its hooks stay in Rust, decoded.
#[napi]
pub struct Preprocessing {
    source_name: Text,
    features: Features,
    document: Document,
    /// The result of the last call of `find_tags`.
    tags: Vec<Tag>,
}

#[napi]
impl Preprocessing {
    #[napi(constructor)]
    pub fn new(source_name: Text, source: Text, version_index: u32) -> Result<Self> {
        let features = resolve_version(version_index)?.to_features();
        let document = Document::new(source_name.0.clone(), validate_code(source)?);
        Ok(Preprocessing { source_name, features, document, tags: Vec::new() })
    }

    #[napi]
    pub fn replace_markup(&mut self, code: Text, map: Option<MapInput>) -> Result<()> {
        let code = validate_code(code)?;
        let map = map.map(MapInput::into_source_map).transpose()?;
        self.document.replace_markup(code, map);
        Ok(())
    }

    /// Returns the attributes and the content of each `<style>` if `is_style` is set, and else of each `<script>`.
    #[napi]
    pub fn find_tags(&mut self, is_style: bool) -> Result<Vec<(Text, Text)>> {
        let kind = if is_style { TagKind::Style } else { TagKind::Script };
        self.tags = panics::catch_panic(Some(&self.source_name), || self.document.find_tags(kind, self.features))?;
        let copy_text = |span: Span| Text(span.get_text(self.document.code()).to_owned());
        Ok(self.tags.iter().map(|tag| (copy_text(tag.attributes), copy_text(tag.content))).collect())
    }

    /// `entries` has one element for each tag that `find_tags` returned, `None` for a tag that stays unchanged. Returns
    /// the new code, or `None` if no tag changed.
    #[napi]
    pub fn replace_tags(&mut self, entries: Vec<Option<PackedReplacement>>) -> Result<Option<Text>> {
        let mut replacements = Vec::new();
        for (tag, entry) in mem::take(&mut self.tags).into_iter().zip(entries) {
            let Some((content, attributes, map)) = entry else { continue };
            let map = match map {
                Some(map) => map.into_source_map()?,
                None => SourceMap::default(),
            };
            let content = content.map(validate_code).transpose()?;
            replacements.push(TagReplacement { tag, content, map, attributes: attributes.map(|text| text.0) });
        }
        let has_changes = !replacements.is_empty();
        panics::catch_panic(Some(&self.source_name), || self.document.replace_tags(replacements))?;
        Ok(if has_changes { Some(Text(self.document.code().to_owned())) } else { None })
    }

    /// Returns the composed map, and frees the document without waiting for the garbage collector.
    #[napi]
    pub fn take_source_map(&mut self) -> Result<Option<MapOutput>> {
        panics::catch_panic(Some(&self.source_name), || mem::take(&mut self.document).into_map().map(MapOutput::from))
    }
}

/// Fails if `code` exceeds the size limit of a source.
fn validate_code(code: Text) -> Result<String> {
    check_source_size(&code).map_err(|error| Error::from_reason(error.message))?;
    Ok(code.0)
}
