//! Converts source maps from and to their JavaScript representation.

use napi::{Either, Error, Result};
use napi_derive::napi;
use sv_preprocess::{Segment, SourceMap};

use crate::panics;
use crate::text::Text;

/// The fields of each segment of each generated line.
type DecodedMappings = Vec<Vec<Vec<i32>>>;

#[napi(object, object_to_js = false)]
pub struct MapInput {
    pub mappings: Either<String, DecodedMappings>,
    pub names: Vec<String>,
    pub sources: Vec<Text>,
    pub ignore_list: Vec<u32>,
}

#[napi(object, object_from_js = false)]
pub struct MapOutput {
    pub mappings: String,
    pub names: Vec<String>,
    pub sources: Vec<Text>,
    pub ignore_list: Vec<u32>,
}

impl MapInput {
    pub fn into_source_map(self) -> Result<SourceMap> {
        let segments = match self.mappings {
            Either::A(encoded) => Segment::decode_mappings(&encoded).map_err(|offset| {
                Error::from_reason(format!(
                    "The \"mappings\" of a source map are not valid Base64 VLQ at character {offset}"
                ))
            })?,
            Either::B(decoded) => convert_decoded_mappings(&decoded),
        };
        let mut map = SourceMap::new(self.sources.into_iter().map(|source| source.0).collect(), self.names, segments);
        map.ignore_list = self.ignore_list;
        Ok(map)
    }
}

fn convert_decoded_mappings(mappings: &DecodedMappings) -> Vec<Segment> {
    let mut segments = Vec::new();
    for (line, line_segments) in (0..).zip(mappings) {
        segments.extend(line_segments.iter().filter_map(|fields| Segment::from_fields(line, fields)));
    }
    segments
}

impl From<SourceMap> for MapOutput {
    fn from(map: SourceMap) -> Self {
        let mappings = map.encode_mappings();
        let sources = map.sources.into_iter().map(Text).collect();
        MapOutput { mappings, names: map.names, sources, ignore_list: map.ignore_list }
    }
}

/// Composes `maps`, the maps of the transforms of the file `source_name`, oldest first.
#[napi]
pub fn compose_maps(source_name: Text, maps: Vec<MapInput>) -> Result<MapOutput> {
    let maps = maps.into_iter().map(MapInput::into_source_map).collect::<Result<Vec<_>>>()?;
    panics::catch_panic(Some(&source_name), || sv_preprocess::compose_maps(&maps, &source_name).into())
}
