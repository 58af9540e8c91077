//! Derives names from the `filename` option.
//!
//! Upstream: `state.js`, `phases/2-analyze/index.js`.

use std::borrow::Cow;

use crate::Options;

pub(crate) const UNKNOWN_FILENAME: &str = "(unknown)";

/// Returns the filename for generated code: with forward slashes, and relative to `root_dir` if it is inside that.
pub(crate) fn get_relative_filename<'a>(options: &Options<'a>) -> Cow<'a, str> {
    let filename = normalize_slashes(options.filename.unwrap_or(UNKNOWN_FILENAME));
    let Some(suffix) = options.root_dir.and_then(|root| filename.strip_prefix(&*normalize_slashes(root))) else {
        return filename;
    };
    let start = filename.len() - suffix.strip_prefix('/').unwrap_or(suffix).len();
    match filename {
        Cow::Borrowed(filename) => filename[start..].into(),
        Cow::Owned(filename) => filename[start..].to_owned().into(),
    }
}

fn normalize_slashes(path: &str) -> Cow<'_, str> {
    if path.contains('\\') { Cow::Owned(path.replace('\\', "/")) } else { Cow::Borrowed(path) }
}

pub(crate) fn get_basename(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Returns `Button` for `button.svelte` and for `button/index.svelte`.
pub(crate) fn get_component_name(path: &str) -> String {
    let stem = get_basename(path).replacen(".svelte", "", 1);
    let name = match path.rsplit(['/', '\\']).nth(1) {
        Some(directory) if stem == "index" && !matches!(directory, "" | "src") => directory,
        _ => &stem,
    };
    let mut characters = name.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_index_file_after_its_directory() {
        assert_eq!(
            ["a/card.svelte", "ui\\menu\\index.svelte", "src/index.svelte"].map(get_component_name),
            ["Card", "Menu", "Index"]
        );
    }

    #[test]
    fn strips_root_with_different_slashes() {
        let options =
            Options { filename: Some("C:\\app\\src\\A.svelte"), root_dir: Some("C:/app"), ..Options::default() };
        assert_eq!(get_relative_filename(&options), "src/A.svelte");
    }
}
