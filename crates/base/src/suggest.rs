//! Finds the name to suggest for a typo.
//!
//! Upstream: `utils/fuzzymatch.js`.
//!
//! Upstream (Svelte 4): `utils/fuzzymatch.js`.

/// Returns the candidate with the smallest edit distance to `word`, if that is at most a quarter of its length.
pub fn find_closest_match(word: &str, candidates: &[&'static str]) -> Option<&'static str> {
    let tolerance = word.len().div_ceil(4);
    let plausible = candidates.iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance);
    let (distance, nearest) = plausible.map(|&candidate| (compute_edit_distance(word, candidate), candidate)).min()?;
    if distance <= tolerance { Some(nearest) } else { None }
}

/// Returns the case-insensitive Levenshtein distance in bytes.
fn compute_edit_distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for old in from.bytes() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, new) in to.bytes().enumerate() {
            let replaced = diagonal + usize::from(!old.eq_ignore_ascii_case(&new));
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[to.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_close_matches() {
        let suggest = |word| find_closest_match(word, &["value", "volume", "innerHTML"]);
        assert_eq!(["vaule", "innerhtml", "volum"].map(suggest), [Some("value"), Some("innerHTML"), Some("volume")]);
        assert_eq!(["", "width"].map(suggest), [None, None]);
    }
}
