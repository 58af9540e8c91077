//! The public syntax trees, as tapes for `lib/tape.js`.

use std::cell::RefCell;

use napi::Result;
use napi::bindgen_prelude::{Either, Int32Array};
use napi_derive::napi;
use sv_base::{Diagnostic, LineIndex};
use sv_compiler::{LocatedDiagnostic, Phase};
use sv_estree::{Dialect, Options, Shapes, Tape};

use crate::packing::pack_diagnostics;
use crate::panics;
use crate::text::Text;
use crate::versions::resolve_version;

thread_local! {
    static SHAPES: RefCell<Shapes> = RefCell::default();
}

/// A packed error, or a tape's words and text and the shapes after the first `known_shape_count`.
type PackedTape = Either<Text, (Int32Array, Text, Vec<String>)>;

#[napi]
pub fn parse(
    source: Text,
    version_index: u32,
    known_shape_count: u32,
    legacy: bool,
    loose: bool,
    erase_types: bool,
) -> Result<PackedTape> {
    let dialect = if legacy { Dialect::Legacy } else { Dialect::Modern };
    let features = resolve_version(version_index)?.to_features();
    let options = Options { features, dialect, loose, erase_types, skip_style: false };
    pack_tape(&source, known_shape_count, LocatedDiagnostic::new, |shapes| {
        sv_estree::parse_component(&source, options, shapes)
    })
}

#[napi(js_name = "parseSvelte4")]
pub fn parse_svelte4(source: Text, known_shape_count: u32, skip_style: bool) -> Result<PackedTape> {
    let options = Options { dialect: Dialect::Svelte4, skip_style, ..Options::default() };
    pack_tape(&source, known_shape_count, LocatedDiagnostic::from_svelte4, |shapes| {
        sv_estree::parse_component(&source, options, shapes)
    })
}

#[napi]
pub fn parse_css(source: Text, version_index: u32, known_shape_count: u32) -> Result<PackedTape> {
    let features = resolve_version(version_index)?.to_features();
    pack_tape(&source, known_shape_count, LocatedDiagnostic::new, |shapes| {
        sv_estree::parse_css(&source, features, shapes)
    })
}

fn pack_tape(
    source: &str,
    known_shape_count: u32,
    locate_error: fn(Diagnostic, &LineIndex, Phase) -> LocatedDiagnostic,
    parse: impl FnOnce(&mut Shapes) -> sv_base::Result<Tape>,
) -> Result<PackedTape> {
    panics::catch_panic(None, || {
        SHAPES.with_borrow_mut(|shapes| match parse(shapes) {
            Ok(tape) => Either::B((
                tape.words.into(),
                Text(tape.text),
                shapes.get_descriptions(known_shape_count as usize).to_vec(),
            )),
            Err(error) => Either::A(pack_diagnostics(&[locate_error(*error, &LineIndex::new(source), Phase::Parse)])),
        })
    })
}
