//! The output and the diagnostics of a compilation.

use sv_base::Position;

pub type CompileResult = Result<CompileOutput, CompileFailure>;

#[derive(Debug)]
pub enum CompileFailure {
    Diagnostic(Box<LocatedDiagnostic>),
    /// The `CssHasher` could not return a class name.
    CssHashUnavailable,
}

impl From<Box<LocatedDiagnostic>> for CompileFailure {
    fn from(error: Box<LocatedDiagnostic>) -> Self {
        CompileFailure::Diagnostic(error)
    }
}

pub struct CompileOutput {
    /// `None` with `generate: false`.
    pub js: Option<GeneratedCode>,
    pub css: Option<GeneratedCss>,
    pub warnings: Vec<LocatedDiagnostic>,
    pub metadata: Metadata,
}

pub enum Metadata {
    Svelte5 { runes: bool },
    Svelte4 { variables: Vec<Svelte4Variable> },
}

pub struct Svelte4Variable {
    pub name: String,
    pub export_name: Option<String>,
    /// The public bits of `sv_svelte4::VariableFlags`.
    pub flags: u32,
}

pub struct GeneratedCode {
    pub code: String,
    /// The `mappings` field of a map with one source and no names.
    pub mappings: String,
}

pub struct GeneratedCss {
    pub generated: GeneratedCode,
    pub has_global: bool,
}

/// A module as the body of a function, and the specifiers of the modules that it loads.
pub struct SsrModule<Map> {
    pub code: String,
    pub map: Map,
    pub deps: Vec<String>,
    pub dynamic_deps: Vec<String>,
}

/// The phase that reported a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Parsing and name resolution.
    Parse,
    /// Every later phase. Svelte 5 then makes the filename relative to `rootDir`, and Svelte 4 names an error
    /// `ValidationError`.
    Analyze,
}

/// An error or a warning with lines and columns.
#[derive(Debug)]
pub struct LocatedDiagnostic {
    pub code: &'static str,
    pub message: String,
    pub phase: Phase,
    pub location: Option<DiagnosticLocation>,
}

#[derive(Debug)]
pub struct DiagnosticLocation {
    pub start: Position,
    pub end: Position,
    /// The number of spaces before the caret in the code frame.
    pub caret_column: u32,
    /// `None` if an earlier diagnostic of the list starts on the same line. A copy for each would take gigabytes in a
    /// minified file.
    pub frame: Option<CodeFrame>,
}

/// The numbered source lines that enclose a location, with an empty line for the caret.
#[derive(Debug)]
pub struct CodeFrame {
    pub text: String,
    /// The byte offset of the empty line in `text`.
    pub caret_line_offset: usize,
}
