//! Constant tables that are keyed by name.

/// Defines a table from names to constants: the list of the names, and a function that finds a name's entry.
///
/// The function is a `match`, so it neither hashes nor needs initialisation.
#[macro_export]
macro_rules! lookup_table {
    ($names:ident, $lookup:ident -> $entry:ty; $($($name:literal)|+ => $value:expr,)+) => {
        pub const $names: &[&str] = &[$($($name),+),+];

        pub fn $lookup(name: &str) -> Option<&'static $entry> {
            match name {
                $($($name)|+ => Some(&const { $value }),)+
                _ => None,
            }
        }
    };
}
