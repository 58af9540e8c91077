//! Runs the phases that compile a component for the Svelte 4 runtime.
//!
//! Upstream (Svelte 4): `compile/index.js`, `compile/utils/check_enable_sourcemap.js`.

mod filename;

use oxc_allocator::Allocator;
use sv_analysis::Svelte4Scopes;
use sv_base::{Error, LineIndex, Result, Warnings, compute_hash, with_large_stack};
use sv_emit::MappedCode;
pub use sv_svelte4::PositionTracer;
use sv_svelte4::{CompileOptions, Component, EmbeddedCss, VariableFlags, analyze_component, dom, print_module, server};
use sv_syntax::ast::Root;
use sv_syntax::template;

use self::filename::{get_component_name, get_relative_filename};
use crate::locator::DiagnosticLocator;
use crate::pipeline::{encode_mappings, with_source};
use crate::{
    CompileFailure, CompileOutput, CompileResult, CssHashInput, Generate, GeneratedCode, GeneratedCss,
    LocatedDiagnostic, Metadata, Phase, Svelte4Variable, inline_map,
};

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The options that Svelte 5 also has. `root_dir` is the working directory.
    pub shared: crate::Options<'a>,
    pub tag: Option<&'a str>,
    pub namespace: Option<&'a str>,
    pub svelte_path: Option<&'a str>,
    pub loop_guard_timeout: Option<f64>,
    pub position_tracer: Option<PositionTracer<'a>>,
    pub hydratable: bool,
    /// Whether the code must run in Internet Explorer.
    pub legacy: bool,
    /// Whether `css` is `'none'`.
    pub skip_style: bool,
    /// Whether `enableSourcemap` is off for JavaScript. `js.mappings` is then empty.
    pub skip_js_map: bool,
    /// Whether `enableSourcemap` is off for CSS. No map is then embedded, and `css.mappings` is empty for the DOM.
    pub skip_css_map: bool,
    /// Whether `errorMode` is `'warn'`.
    pub errors_as_warnings: bool,
    /// Whether `varsReport` is `'full'`.
    pub all_variables: bool,
}

pub fn compile(source: &str, options: &Options) -> CompileResult {
    with_source(source, |arena, lines| {
        let locate_parse_error = |error: Error| Box::new(LocatedDiagnostic::from_svelte4(*error, lines, Phase::Parse));
        let locate_analysis_error =
            |error: Error| Box::new(LocatedDiagnostic::from_svelte4(*error, lines, Phase::Analyze));
        let parse_options =
            template::ParserOptions { svelte4: true, skip_style: options.skip_style, ..Default::default() };
        let (root, code_scopes) = with_large_stack(source.len(), || {
            let root = template::parse_component(arena, source, parse_options, &mut Warnings::default())?;
            let code_scopes = Svelte4Scopes::new(arena, source, &root)?;
            Ok((root, code_scopes))
        })
        .map_err(locate_parse_error)?;
        // This can call the user's `cssHash`, and therefore must run on the thread's native stack.
        let compile_options = resolve_options(arena, &root, options)?;
        let output = with_large_stack(source.len(), || {
            let mut component = analyze_component(arena, lines, &root, code_scopes, compile_options)?;
            if options.shared.generate == Generate::Nothing {
                return Ok(build_result(component, lines, None, None));
            }
            let css = generate_css(&component, lines, options);
            let js = generate_js(arena, &mut component, css.as_ref(), lines, options)?;
            // A custom element has its CSS only in its JavaScript.
            let css = if options.shared.custom_element { None } else { css };
            Ok(build_result(component, lines, Some(js), css))
        })
        .map_err(locate_analysis_error)?;
        Ok(output)
    })
}

fn resolve_options<'a>(
    arena: &'a Allocator,
    root: &Root<'a>,
    options: &Options<'a>,
) -> std::result::Result<CompileOptions<'a>, CompileFailure> {
    let shared = &options.shared;
    let name = shared.name.unwrap_or_else(|| arena.alloc_str(&get_component_name(shared.filename.unwrap_or_default())));
    let style = root.css.as_ref().filter(|style| !style.svelte4_nodes.is_empty());
    let scope_class = match (style, shared.css_hash) {
        (None, _) => "",
        (Some(style), Some(css_hash)) => {
            arena.alloc_str(&css_hash(CssHashInput { css: style.stylesheet.text, filename: "", name })?)
        }
        (Some(style), None) => arena.alloc_concat_strs_array(["svelte-", &compute_hash(style.stylesheet.text)]),
    };
    let working_directory = shared.root_dir.unwrap_or_default();
    Ok(CompileOptions {
        name,
        filename: shared.filename,
        relative_filename: shared
            .filename
            .map(|filename| arena.alloc_str(&get_relative_filename(filename, working_directory))),
        dev: shared.dev,
        hydratable: options.hydratable,
        legacy: options.legacy,
        immutable: shared.immutable,
        accessors: shared.accessors,
        custom_element: shared.custom_element,
        tag: options.tag,
        namespace: options.namespace,
        injects_css: shared.inject_css,
        scope_class,
        preserve_comments: shared.preserve_comments,
        preserve_whitespace: shared.preserve_whitespace,
        discloses_version: !shared.hide_version,
        svelte_path: options.svelte_path.unwrap_or("svelte"),
        loop_guard_timeout: options.loop_guard_timeout,
        errors_are_warnings: options.errors_as_warnings,
        reports_all_variables: options.all_variables,
        position_tracer: options.position_tracer,
    })
}

/// Returns `None` if the component has no styles, or is a custom element on the server.
fn generate_css(component: &Component, lines: &LineIndex, options: &Options) -> Option<GeneratedCode> {
    let is_server = options.shared.generate == Generate::Server;
    if is_server && options.shared.custom_element {
        return None;
    }
    let output = component.render_css()?;
    // On the server, Svelte 4 returns `css.map` regardless of `enableSourcemap`.
    Some(if options.skip_css_map && !is_server { discard_mappings(output) } else { encode_mappings(output, lines) })
}

fn generate_js<'a>(
    arena: &'a Allocator,
    component: &mut Component<'a>,
    css: Option<&GeneratedCode>,
    lines: &LineIndex,
    options: &Options,
) -> Result<GeneratedCode> {
    let embedded_css = css.map_or_else(EmbeddedCss::default, |css| EmbeddedCss {
        code: arena.alloc_str(&css.code),
        map: print_embedded_map(css, lines.text(), options).map(|map| arena.alloc_str(&map)),
    });
    let body = match options.shared.generate {
        Generate::Server => server::generate_component(component, embedded_css)?,
        _ => dom::generate_component(component, embedded_css)?,
    };
    let output = print_module(component, body);
    Ok(if options.skip_js_map { discard_mappings(output) } else { encode_mappings(output, lines) })
}

/// The source map of `css` in the form in which the JavaScript contains it, or `None` if it contains no map.
fn print_embedded_map(css: &GeneratedCode, source: &str, options: &Options) -> Option<String> {
    let shared = &options.shared;
    let is_server = shared.generate == Generate::Server;
    let is_injected = shared.inject_css || shared.custom_element;
    let has_map = is_server || shared.dev && is_injected;
    if !has_map || options.skip_css_map {
        return None;
    }
    let json = inline_map::format_json(css, shared.filename, source);
    Some(if is_server { json } else { inline_map::format_comment(&json) })
}

fn discard_mappings(output: MappedCode) -> GeneratedCode {
    GeneratedCode { code: output.code, mappings: String::new() }
}

fn build_result(
    component: Component,
    lines: &LineIndex,
    js: Option<GeneratedCode>,
    css: Option<GeneratedCode>,
) -> CompileOutput {
    let variables = component.iter_reported_variables().map(|variable| Svelte4Variable {
        name: variable.name.into(),
        export_name: variable.export_name.map(String::from),
        flags: (variable.flags & VariableFlags::PUBLIC).bits(),
    });
    let metadata = Metadata::Svelte4 { variables: variables.collect() };
    let mut locator = DiagnosticLocator::new_svelte4(lines);
    let warnings = component.warnings.into_iter().map(|warning| locator.locate_diagnostic(warning, Phase::Analyze));
    let css = css.map(|generated| GeneratedCss { generated, has_global: false });
    CompileOutput { js, css, warnings: warnings.collect(), metadata }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodes_only_enabled_maps() {
        let source = "<p>{Date.now()}</p><style>p { color: red }</style>";
        for (generate, skip_js_map, skip_css_map, expects_css_map) in [
            (Generate::Client, false, true, false),
            (Generate::Client, true, false, true),
            (Generate::Server, true, true, true),
        ] {
            let shared = crate::Options { generate, ..Default::default() };
            let options = Options { shared, skip_js_map, skip_css_map, ..Default::default() };
            let Ok(CompileOutput { js: Some(js), css: Some(css), .. }) = compile(source, &options) else {
                panic!("expected JavaScript and CSS for {generate:?}");
            };
            assert_eq!(js.mappings.is_empty(), skip_js_map);
            assert_eq!(!css.generated.mappings.is_empty(), expects_css_map);
        }
    }
}
