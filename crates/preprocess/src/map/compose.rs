//! Composes the source maps of consecutive transforms into one map.
//!
//! Upstream: `utils/mapped_code.js`.

use std::cell::{Cell, OnceCell};

use super::url::normalize_url;
use super::{FxIndexSet, LineColumn, OriginalLocation, Segment, SourceMap};

/// The number of segments after the previous match that a lookup scans before it falls back to a binary search.
const LINEAR_SEARCH_LIMIT: usize = 6;

/// Composes `maps`, the maps of the transforms of the file `source_name`, oldest first.
pub fn compose_maps(maps: &[SourceMap], source_name: &str) -> SourceMap {
    let Some(last_map) = maps.last() else { return SourceMap::default() };
    // The only source of a later map is the output of the previous transform, whatever its name.
    let is_linear_chain = maps.iter().skip(1).all(|map| map.sources.len() == 1);
    let is_previous_output = |url: &str| is_linear_chain || !source_name.is_empty() && url == source_name;
    let tracers: Vec<_> = maps
        .iter()
        .enumerate()
        .map(|(index, map)| MapTracer::new(map, |url| index > 0 && is_previous_output(url)))
        .collect();

    let mut builder = MapBuilder { segments: Vec::with_capacity(last_map.segments.len()), ..MapBuilder::default() };
    for segment in &last_map.segments {
        match trace_segment(&tracers, segment) {
            TraceResult::NotFound => {}
            TraceResult::Sourceless => builder.push_segment(segment.generated, None),
            TraceResult::Original { source, position, name } => {
                let original = builder.intern_location(source, position, name);
                builder.push_segment(segment.generated, Some(original));
            }
        }
    }
    builder.into_map(source_name)
}

/// An entry of the `sources` of an input map.
struct Source {
    url: String,
    is_ignored: bool,
    /// Whether this is the output of the previous transform, and not an original file.
    is_intermediate: bool,
    /// The index of `url` in the `sources` of the composed map, assigned on first use.
    composed_index: OnceCell<u32>,
}

/// Looks up generated positions in one input map.
struct MapTracer<'a> {
    map: &'a SourceMap,
    sources: Vec<Source>,
    /// The segment index of the previous lookup. Transforms mostly preserve order, so the next match is close to it.
    cursor: Cell<usize>,
}

impl<'a> MapTracer<'a> {
    fn new(map: &'a SourceMap, is_intermediate: impl Fn(&str) -> bool) -> Self {
        let build_source = |(raw_url, index): (&String, u32)| {
            let url = normalize_url(raw_url);
            Source {
                is_ignored: map.ignore_list.contains(&index),
                is_intermediate: is_intermediate(&url),
                url,
                composed_index: OnceCell::new(),
            }
        };
        MapTracer { map, sources: map.sources.iter().zip(0..).map(build_source).collect(), cursor: Cell::new(0) }
    }

    fn find_segment(&self, generated: LineColumn) -> Option<&Segment> {
        let is_before = |segment: &Segment| segment.is_before(generated);
        let (preceding, following) = self.map.segments.split_at(self.cursor.get());
        let index = if preceding.last().is_none_or(is_before) {
            let nearby_index = following.iter().take(LINEAR_SEARCH_LIMIT).position(|segment| !is_before(segment));
            preceding.len() + nearby_index.unwrap_or_else(|| following.partition_point(is_before))
        } else {
            preceding.partition_point(is_before)
        };
        self.cursor.set(index);
        self.map.get_containing_segment(generated, index)
    }
}

enum TraceResult<'a> {
    /// An earlier map has no segment that contains the position.
    NotFound,
    /// A map marks the code as having no source.
    Sourceless,
    Original {
        source: &'a Source,
        position: LineColumn,
        name: Option<&'a str>,
    },
}

/// Traces `segment`, from the map of the last of `tracers`, to an original file. The oldest name takes precedence.
fn trace_segment<'a>(mut tracers: &'a [MapTracer], mut segment: &'a Segment) -> TraceResult<'a> {
    let mut name = None;
    while let Some(original) = &segment.original
        && let [earlier_tracers @ .., tracer] = tracers
    {
        if let Some(segment_name) = original.name_index.and_then(|index| tracer.map.names.get(index as usize)) {
            name = Some(segment_name.as_str());
        }
        let Some(source) = tracer.sources.get(original.source_index as usize) else { break };
        if source.is_intermediate
            && let Some(previous_tracer) = earlier_tracers.last()
        {
            let Some(previous_segment) = previous_tracer.find_segment(original.position) else {
                return TraceResult::NotFound;
            };
            tracers = earlier_tracers;
            segment = previous_segment;
        } else if source.url.is_empty() {
            break;
        } else {
            return TraceResult::Original { source, position: original.position, name };
        }
    }
    TraceResult::Sourceless
}

#[derive(Default)]
struct MapBuilder<'a> {
    sources: FxIndexSet<&'a str>,
    ignore_list: FxIndexSet<u32>,
    names: FxIndexSet<&'a str>,
    segments: Vec<Segment>,
}

impl<'a> MapBuilder<'a> {
    /// Adds `source` and `name` to the tables of the composed map, and returns the location with their indexes.
    fn intern_location(&mut self, source: &'a Source, position: LineColumn, name: Option<&'a str>) -> OriginalLocation {
        let source_index = *source.composed_index.get_or_init(|| {
            let index = self.sources.insert_full(&source.url).0 as u32;
            if source.is_ignored {
                self.ignore_list.insert(index);
            }
            index
        });
        let name_index = match name {
            None | Some("") => None,
            Some(name) => Some(self.names.insert_full(name).0 as u32),
        };
        OriginalLocation { source_index, position, name_index }
    }

    /// Skips a redundant segment: one that repeats the previous `original` on its line, or starts a line without one.
    fn push_segment(&mut self, generated: LineColumn, original: Option<OriginalLocation>) {
        let previous = self.segments.last().filter(|previous| previous.generated.line == generated.line);
        if previous.and_then(|previous| previous.original) != original {
            self.segments.push(Segment { generated, original });
        }
    }

    /// `fallback_source` is the only source of a map in which no segment has one.
    fn into_map(mut self, fallback_source: &'a str) -> SourceMap {
        if self.sources.is_empty() {
            self.sources.insert(fallback_source);
        }
        SourceMap {
            sources: self.sources.into_iter().map(str::to_owned).collect(),
            ignore_list: self.ignore_list.into_iter().collect(),
            names: self.names.into_iter().map(str::to_owned).collect(),
            segments: self.segments,
        }
    }
}
