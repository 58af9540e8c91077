//! The supported releases of Svelte 5.

use crate::Features;

/// In ascending order. `docs/releasing.md` describes how to add and drop a release.
#[rustfmt::skip]
const RELEASES: &[&str] = &[
    "5.54.0", "5.54.1",
    "5.55.0", "5.55.1", "5.55.2", "5.55.3", "5.55.4", "5.55.5", "5.55.6", "5.55.7", "5.55.8", "5.55.9", "5.55.10",
    "5.56.0", "5.56.1", "5.56.2", "5.56.3", "5.56.4", "5.56.5", "5.56.6", "5.56.7", "5.56.8", "5.56.9", "5.56.10",
    "5.57.0", "5.57.1", "5.57.2", "5.57.3",
    "5.58.0",
    "5.59.0", "5.59.1", "5.59.2",
    "5.60.0", "5.60.1", "5.60.2",
    "5.61.0", "5.61.1",
    "5.62.0",
    "5.63.0", "5.63.1",
    "5.64.0",
    "5.65.0",
    "5.66.0",
];

/// A supported release, as its index in the list of releases. The default is the latest.
///
/// It has no ordering, because code tests for a [`Feature`](crate::Feature) instead of comparing versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SvelteVersion(u8);

impl SvelteVersion {
    pub const OLDEST: SvelteVersion = SvelteVersion(0);
    pub const LATEST: SvelteVersion = SvelteVersion(RELEASES.len() as u8 - 1);

    pub fn list_supported() -> impl Iterator<Item = SvelteVersion> {
        (0..=Self::LATEST.0).map(SvelteVersion)
    }

    pub fn from_index(index: usize) -> Option<SvelteVersion> {
        Self::list_supported().nth(index)
    }

    /// Resolves a version in a table at build time, so a row that names a dropped release fails the build.
    pub const fn from_literal(version: &str) -> SvelteVersion {
        let mut index = 0;
        while index < RELEASES.len() {
            if RELEASES[index].eq_ignore_ascii_case(version) {
                return SvelteVersion(index as u8);
            }
            index += 1;
        }
        panic!("the version is not a supported release");
    }

    pub const fn index(self) -> u8 {
        self.0
    }

    pub const fn as_str(self) -> &'static str {
        RELEASES[self.0 as usize]
    }

    pub const fn to_features(self) -> Features {
        Features::new(self)
    }
}

impl Default for SvelteVersion {
    fn default() -> Self {
        SvelteVersion::LATEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_releases_in_ascending_order() {
        let parse_version = |version: &&str| version.split('.').map(|part| part.parse().unwrap()).collect::<Vec<u32>>();
        assert!(RELEASES.iter().map(parse_version).is_sorted_by(|earlier, later| earlier < later));
    }

    #[test]
    fn rejects_index_past_latest_release() {
        assert_eq!(SvelteVersion::from_index(RELEASES.len() - 1), Some(SvelteVersion::LATEST));
        assert_eq!(SvelteVersion::from_index(RELEASES.len()), None);
    }
}
