//! Normalizes the entries of `sources`, which are URLs.

/// Removes the empty and `.` path segments of `url` and resolves its `..` segments. A relative URL that starts with a
/// dot keeps a leading dot.
pub fn normalize_url(url: &str) -> String {
    let (origin, path_and_suffix) = url.split_at(find_path_start(url));
    let (path, suffix) = path_and_suffix.split_at(path_and_suffix.find(['?', '#']).unwrap_or(path_and_suffix.len()));
    if path.is_empty() {
        return url.to_owned();
    }
    let is_absolute = path.starts_with('/');
    let mut path_segments = Vec::new();
    for path_segment in path.split('/') {
        match (path_segment, path_segments.last()) {
            ("" | ".", _) => {}
            ("..", None) if is_absolute => {}
            ("..", Some(&parent)) if parent != ".." => _ = path_segments.pop(),
            _ => path_segments.push(path_segment),
        }
    }
    let normalized_path = path_segments.join("/");
    let prefix = if is_absolute {
        "/"
    } else if path.starts_with('.') && !normalized_path.starts_with('.') {
        "./"
    } else {
        ""
    };
    [origin, prefix, &normalized_path, suffix].concat()
}

/// Returns the length of the leading `scheme://host` or `//host` of `url`, or 0 if it has neither.
fn find_path_start(url: &str) -> usize {
    let Some(first_slash) = url.find('/') else { return 0 };
    let (scheme, rest) = url.split_at(first_slash);
    if !rest.starts_with("//") || !scheme.is_empty() && !scheme.ends_with(':') {
        return 0;
    }
    let host_start = first_slash + "//".len();
    url[host_start..].find('/').map_or(url.len(), |host_length| host_start + host_length)
}
