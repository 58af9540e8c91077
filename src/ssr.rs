//! The native half of `svelte-rs/ssr`: the transform and the module resolver.

use napi::{Either, Error, Result};
use napi_derive::napi;
use oxc_resolver::ResolveOptions;
use sv_base::LineIndex;
use sv_preprocess::{Segment, SourceMap, compose_maps};

use crate::packing::pack_diagnostics;
use crate::panics;
use crate::preprocess::maps::{MapInput, MapOutput};
use crate::text::Text;

/// A packed error, or the code, its mappings or its composed map, and the static and the dynamic imports.
type PackedModule = Either<Text, (Text, Either<String, MapOutput>, Vec<Text>, Vec<Text>)>;

/// `input_map` is the map of `source`, in which the file is called `name`.
#[napi(js_name = "ssrTransform")]
pub fn transform_ssr_module(
    source: Text,
    filename: Option<Text>,
    name: Text,
    input_map: Option<MapInput>,
) -> Result<PackedModule> {
    let input_map = input_map.map(MapInput::into_source_map).transpose()?;
    panics::catch_panic(filename.as_deref(), || {
        let result = sv_compiler::transform_ssr_module(&source, |output, source_lines| {
            let Some(input_map) = input_map else { return Either::A(output.encode_mappings(source_lines)) };
            let lines = LineIndex::new(&output.code);
            let segments = output.mappings.iter().map(|mapping| {
                Segment::new(
                    lines.get_position(mapping.generated).into(),
                    source_lines.get_position(mapping.original).into(),
                )
            });
            let transform_map = SourceMap::new(vec![name.0.clone()], Vec::new(), segments.collect());
            Either::B(compose_maps(&[input_map, transform_map], &name).into())
        });
        match result {
            Ok(module) => {
                let [deps, dynamic_deps] =
                    [module.deps, module.dynamic_deps].map(|specifiers| specifiers.into_iter().map(Text).collect());
                Either::B((Text(module.code), module.map, deps, dynamic_deps))
            }
            Err(error) => Either::A(pack_diagnostics(&[*error])),
        }
    })
}

/// Node's rules with the `svelte` condition. As with bundlers, an extension or `/index.js` may be omitted.
#[napi]
pub struct Resolver(oxc_resolver::Resolver);

#[napi]
impl Resolver {
    #[napi(constructor)]
    pub fn new(dev: bool) -> Self {
        let to_strings = |texts: &[&str]| texts.iter().map(ToString::to_string).collect();
        Resolver(oxc_resolver::Resolver::new(ResolveOptions {
            condition_names: to_strings(&["svelte", "node", "import", if dev { "development" } else { "production" }]),
            main_fields: to_strings(&["svelte", "main"]),
            extensions: to_strings(&[".js", ".ts", ".mjs", ".mts", ".json"]),
            extension_alias: vec![
                (".js".into(), to_strings(&[".js", ".ts"])),
                (".mjs".into(), to_strings(&[".mjs", ".mts"])),
            ],
            ..ResolveOptions::default()
        }))
    }

    /// Returns the real path of the module, and that of its `package.json`.
    #[napi]
    pub fn resolve(&self, directory: String, specifier: String) -> Result<(String, Option<String>)> {
        let resolution = panics::catch_panic(Some(&specifier), || self.0.resolve(directory, &specifier))?;
        let resolution = resolution.map_err(|error| Error::from_reason(error.to_string()))?;
        let manifest = resolution.package_json().map(|manifest| manifest.path().display().to_string());
        Ok((resolution.full_path().display().to_string(), manifest))
    }

    /// Clears the cache of the file system.
    #[napi]
    pub fn clear(&self) {
        self.0.clear_cache();
    }
}
