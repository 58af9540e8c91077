//! The tables of releases, features and runtime helpers. JavaScript passes a release as its index in `supportedVersions()`.

use napi::{Error, Result};
use napi_derive::napi;
use sv_base::{Feature, SvelteVersion};
use sv_compiler::{RUNTIME_HELPERS, Runtime};

/// Returns the supported releases of Svelte 5 in ascending order.
#[napi(js_name = "supportedVersions")]
pub fn list_supported_versions() -> Vec<&'static str> {
    SvelteVersion::list_supported().map(SvelteVersion::as_str).collect()
}

/// A row of a table, with the inclusive range of releases to which it applies.
#[napi(object, object_from_js = false)]
pub struct VersionedRow {
    pub name: String,
    pub first: String,
    pub last: String,
}

impl From<(&str, Feature)> for VersionedRow {
    fn from((name, range): (&str, Feature)) -> Self {
        VersionedRow { name: name.into(), first: range.first.as_str().into(), last: range.last.as_str().into() }
    }
}

#[napi(js_name = "features")]
pub fn list_features() -> Vec<VersionedRow> {
    Feature::list_rows().into_iter().map(VersionedRow::from).collect()
}

/// The helpers that generated code imports from each runtime.
#[napi(object, object_from_js = false)]
#[derive(Default)]
pub struct RuntimeHelpers {
    pub client: Vec<VersionedRow>,
    pub server: Vec<VersionedRow>,
}

#[napi(js_name = "runtimeHelpers")]
pub fn list_runtime_helpers() -> RuntimeHelpers {
    let mut helpers = RuntimeHelpers::default();
    for helper in RUNTIME_HELPERS {
        let row = (helper.export_name, helper.releases);
        if helper.runtime != Runtime::Server {
            helpers.client.push(row.into());
        }
        if helper.runtime != Runtime::Client {
            helpers.server.push(row.into());
        }
    }
    helpers
}

pub(crate) fn resolve_version(index: u32) -> Result<SvelteVersion> {
    SvelteVersion::from_index(index as usize)
        .ok_or_else(|| Error::from_reason(format!("{index} is not an index of `supportedVersions()`")))
}
