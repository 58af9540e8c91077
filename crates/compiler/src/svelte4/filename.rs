//! Derives the relative filename and the component's name from the option `filename`.
//!
//! Upstream (Svelte 4): `compile/utils/get_name_from_filename.js`, `compile/Component.js`.

use std::fmt::Write;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// Removes the first occurrence of `working_directory` from `filename`, and then one leading separator.
pub(super) fn get_relative_filename(filename: &str, working_directory: &str) -> String {
    let mut relative = filename.replacen(working_directory, "", 1);
    if relative.starts_with(SEPARATORS) {
        relative.remove(0);
    }
    relative
}

/// Returns `My_button` for both `my-button.svelte` and `my-button/index.svelte`.
pub(super) fn get_component_name(filename: &str) -> String {
    let identifier = encode_as_identifier(get_stem(filename));
    let name = identifier.strip_prefix('_').filter(|rest| !rest.is_empty()).unwrap_or(&identifier);
    let name = name.strip_suffix('_').filter(|rest| !rest.is_empty()).unwrap_or(name);
    match name.chars().next() {
        None => "Component".into(),
        Some('0'..='9') => format!("_{name}"),
        Some(initial) => format!("{}{}", initial.to_ascii_uppercase(), &name[1..]),
    }
}

/// The base name without its extension, or the name of the directory for an `index` file.
fn get_stem(filename: &str) -> &str {
    let mut segments = filename.rsplit(SEPARATORS);
    let base_name = segments.next().unwrap_or(filename);
    if let Some(extension) = base_name.strip_prefix("index.")
        && extension.starts_with(|character: char| character.is_ascii_alphanumeric() || character == '_')
        && let Some(directory) = segments.next()
    {
        return directory;
    }
    match base_name.rsplit_once('.') {
        Some((stem, extension)) if !extension.is_empty() => stem,
        _ => base_name,
    }
}

/// Replaces each run of the punctuation that `encodeURI` keeps with one `_`. Any other byte that is invalid in an
/// identifier becomes `u` and its two hexadecimal digits.
fn encode_as_identifier(text: &str) -> String {
    let mut identifier = String::with_capacity(text.len());
    let mut is_after_punctuation = false;
    for byte in text.bytes() {
        let is_punctuation = b"-.!~*'();/?:@&=+,#".contains(&byte);
        if byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') {
            identifier.push(byte.into());
        } else if !is_punctuation {
            let _ = write!(identifier, "u{byte:02X}");
        } else if !is_after_punctuation {
            identifier.push('_');
        }
        is_after_punctuation = is_punctuation;
    }
    identifier
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn derives_identifier_from_any_filename() {
        assert_eq!(
            ["a/my--card.svelte", "menu/index.svelte", "+page.svelte", "[id].svelte", "404.svelte", ""]
                .map(get_component_name),
            ["My_card", "Menu", "Page", "U5Bidu5D", "_404", "Component"]
        );
    }
}
