//! The feature table: each behaviour that differs between the supported releases of Svelte, in one file per phase.
//!
//! Each row has a fixture of the same name in `__test__/fixtures/features`.

use crate::SvelteVersion;

/// Defines a constant of [`Feature`] for each row: `NAME: "first";`, or `NAME: "first"..="last";` for a behaviour that
/// a later release removed.
macro_rules! features {
    ($($(#[$doc:meta])+ $name:ident: $first:literal $(..= $last:literal)?;)*) => {
        impl $crate::Feature {
            $($(#[$doc])+ pub const $name: Self = Self::ALWAYS.with_first($first)$(.with_last($last))?;)*
        }

        pub(super) const ROWS: &[(&str, $crate::Feature)] = &[$((stringify!($name), $crate::Feature::$name)),*];
    };
}

mod a11y;
mod analysis;
mod async_mode;
mod client;
mod css;
mod options;
mod preprocess;
mod printer;
mod script;
mod server;
mod syntax;

/// A behaviour, as the inclusive range of releases that have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    pub first: SvelteVersion,
    pub last: SvelteVersion,
}

impl Feature {
    /// The range of all supported releases.
    pub const ALWAYS: Feature = Feature { first: SvelteVersion::OLDEST, last: SvelteVersion::LATEST };

    pub const fn with_first(self, first: &str) -> Feature {
        Feature { first: SvelteVersion::from_literal(first), ..self }
    }

    pub const fn with_last(self, last: &str) -> Feature {
        Feature { last: SvelteVersion::from_literal(last), ..self }
    }

    /// Returns the name and the range of each row of the table.
    pub fn list_rows() -> Vec<(&'static str, Feature)> {
        [
            syntax::ROWS,
            analysis::ROWS,
            options::ROWS,
            script::ROWS,
            async_mode::ROWS,
            a11y::ROWS,
            css::ROWS,
            client::ROWS,
            server::ROWS,
            printer::ROWS,
            preprocess::ROWS,
        ]
        .concat()
    }
}

/// The set of features of one release. The default is that of the latest release.
///
/// A feature is a constant range, so the release's index represents the set, and a test is one comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(SvelteVersion);

impl Features {
    pub(crate) const fn new(version: SvelteVersion) -> Features {
        Features(version)
    }

    #[inline]
    pub const fn contains(self, feature: Feature) -> bool {
        feature.first.index() <= self.0.index() && self.0.index() <= feature.last.index()
    }
}
