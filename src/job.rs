//! One file to compile, with its options as the few flat values that are cheap to pass from JavaScript.

use napi::Result;
use napi_derive::napi;
use sv_base::SvelteVersion;
use sv_compiler::{CompileResult, CssHashInput, CssHasher, CustomRenderer, Generate, Namespace, Options, svelte4};
use sv_preprocess::{LineColumn, SourceMap};

use crate::panics::catch_panic;
use crate::preprocess::maps::MapInput;
use crate::text::Text;
use crate::versions::resolve_version;

/// The bits of a job's `flags`.
#[napi]
#[derive(Clone, Copy)]
pub enum Flag {
    Module = 0x1,
    Server = 0x2,
    CheckOnly = 0x4,
    Dev = 0x8,
    Async = 0x10,
    DomRenderer = 0x20,
    Svg = 0x40,
    MathMl = 0x80,
    Runes = 0x100,
    Legacy = 0x200,
    Accessors = 0x400,
    Immutable = 0x800,
    CustomElement = 0x1000,
    InjectCss = 0x2000,
    HideVersion = 0x4000,
    ClassApi = 0x8000,
    PreserveComments = 0x10000,
    PreserveWhitespace = 0x20000,
    TreeFragments = 0x40000,
    Hmr = 0x80000,
    Svelte4 = 0x100000,
    Hydratable = 0x200000,
    LegacyBrowsers = 0x400000,
    SkipStyle = 0x800000,
    NoStyleMap = 0x1000000,
    ErrorsAsWarnings = 0x2000000,
    AllVariables = 0x4000000,
    NoScriptMap = 0x8000000,
}

/// Options that few jobs set, because an object is slow to read. All but `renderer` are Svelte 4's.
#[napi(object, object_to_js = false)]
#[derive(Default)]
pub struct ExtendedOptions {
    pub renderer: Option<Text>,
    pub tag: Option<Text>,
    pub namespace: Option<Text>,
    pub svelte_path: Option<Text>,
    pub loop_guard_timeout: Option<f64>,
    /// The preprocessor's source map, if the generated code contains the locations of elements.
    pub map: Option<MapInput>,
}

pub struct Job {
    pub source: Text,
    pub version_index: u32,
    pub flags: u32,
    pub filename: Option<Text>,
    pub root_dir: Text,
    pub name: Option<Text>,
    pub extended_options: ExtendedOptions,
}

impl Job {
    /// An `Err` is a panic or an invalid argument. An error in the source is inside the `CompileResult`.
    pub fn compile_source(mut self, css_hash: Option<CssHasher>) -> Result<CompileResult> {
        if self.has_flag(Flag::Svelte4) {
            let map = self.extended_options.map.take().map(MapInput::into_source_map).transpose()?;
            return self.compile_svelte4(map, css_hash);
        }
        let compile = if self.has_flag(Flag::Module) { sv_compiler::compile_module } else { sv_compiler::compile };
        let options = self.to_options(resolve_version(self.version_index)?, css_hash);
        catch_panic(options.filename, || compile(&self.source, &options))
    }

    fn compile_svelte4(&self, map: Option<SourceMap>, css_hash: Option<CssHasher>) -> Result<CompileResult> {
        let trace = map.as_ref().map(|map| {
            |line, column| {
                map.find_original_position(LineColumn { line, column }).map(|original| (original.line, original.column))
            }
        });
        let options = svelte4::Options {
            shared: self.to_options(SvelteVersion::LATEST, css_hash),
            tag: self.extended_options.tag.as_deref(),
            namespace: self.extended_options.namespace.as_deref(),
            svelte_path: self.extended_options.svelte_path.as_deref(),
            loop_guard_timeout: self.extended_options.loop_guard_timeout,
            position_tracer: trace.as_ref().map(|trace| trace as svelte4::PositionTracer),
            hydratable: self.has_flag(Flag::Hydratable),
            legacy: self.has_flag(Flag::LegacyBrowsers),
            skip_style: self.has_flag(Flag::SkipStyle),
            skip_js_map: self.has_flag(Flag::NoScriptMap),
            skip_css_map: self.has_flag(Flag::NoStyleMap),
            errors_as_warnings: self.has_flag(Flag::ErrorsAsWarnings),
            all_variables: self.has_flag(Flag::AllVariables),
        };
        catch_panic(options.shared.filename, || svelte4::compile(&self.source, &options))
    }

    fn has_flag(&self, flag: Flag) -> bool {
        self.flags & flag as u32 != 0
    }

    /// Returns the value of the first of `choices` whose flag is set.
    fn select_by_flag<T>(&self, choices: [(Flag, T); 2]) -> Option<T> {
        choices.into_iter().find(|&(flag, _)| self.has_flag(flag)).map(|(_, value)| value)
    }

    fn to_options<'a>(&'a self, version: SvelteVersion, css_hash: Option<CssHasher<'a>>) -> Options<'a> {
        let generate = self.select_by_flag([(Flag::Server, Generate::Server), (Flag::CheckOnly, Generate::Nothing)]);
        let namespace = self.select_by_flag([(Flag::Svg, Namespace::Svg), (Flag::MathMl, Namespace::MathMl)]);
        Options {
            version,
            filename: self.filename.as_deref(),
            root_dir: Some(&self.root_dir),
            generate: generate.unwrap_or_default(),
            dev: self.has_flag(Flag::Dev),
            experimental_async: self.has_flag(Flag::Async),
            custom_renderer: match &self.extended_options.renderer {
                Some(module) => CustomRenderer::Module(module),
                None if self.has_flag(Flag::DomRenderer) => CustomRenderer::Dom,
                None => CustomRenderer::Disabled,
            },
            name: self.name.as_deref(),
            namespace: namespace.unwrap_or_default(),
            runes: self.select_by_flag([(Flag::Runes, true), (Flag::Legacy, false)]),
            accessors: self.has_flag(Flag::Accessors),
            immutable: self.has_flag(Flag::Immutable),
            custom_element: self.has_flag(Flag::CustomElement),
            inject_css: self.has_flag(Flag::InjectCss),
            css_hash,
            hide_version: self.has_flag(Flag::HideVersion),
            legacy_component_api: self.has_flag(Flag::ClassApi),
            preserve_comments: self.has_flag(Flag::PreserveComments),
            preserve_whitespace: self.has_flag(Flag::PreserveWhitespace),
            tree_fragments: self.has_flag(Flag::TreeFragments),
            hmr: self.has_flag(Flag::Hmr),
        }
    }
}

/// The arguments of a `cssHash` function: the CSS, the filename and the component's name.
pub type CssHashArguments = (Text, Text, Text);

pub fn to_css_hash_arguments(input: &CssHashInput) -> CssHashArguments {
    (Text(input.css.into()), Text(input.filename.into()), Text(input.name.into()))
}
