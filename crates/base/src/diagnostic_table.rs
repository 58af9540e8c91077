//! The macros that define the tables in `errors` and `warnings`.
//!
//! Upstream: `utils/string.js`.

use std::fmt::{Arguments, Write};

use crate::{Diagnostic, Feature, Span};

const DOCUMENTATION_URL: &str = "\nhttps://svelte.dev/e/";

/// A diagnostic code, with the range of releases that define it.
pub type VersionedCode = (&'static str, Feature);

/// Defines a constructor for each entry, and the list of their codes.
///
/// `code(a, b; c?) => "text", "more";` gives `code(location: impl IntoSpan, a: &str, b: &str, c: Option<&str>)`.
/// The texts are format strings. Each one after the first is added if its optional argument is `Some`.
///
/// `@since("first")` and `@until("last")` before an entry limit it to a range of releases. The range decides whether
/// `svelte-ignore` knows the code. The check that reports the diagnostic tests for a feature of its own.
macro_rules! diagnostics {
    (
        #[$attribute:meta] $finish:ident -> $result:ty;
        $(
            $(#[$doc:meta])*
            $(@since($first:literal))? $(@until($last:literal))?
            $code:ident($($argument:ident),* $(; $($optional:ident?),+)?) => $text:literal $(, $($more:literal),+)?;
        )*
    ) => {
        pub(super) const CODES: &[$crate::diagnostic_table::VersionedCode] =
            &[$((stringify!($code), $crate::Feature::ALWAYS$(.with_first($first))?$(.with_last($last))?)),*];
        $(
            $(#[$doc])*
            #[$attribute]
            pub fn $code(location: impl $crate::IntoSpan $(, $argument: &str)* $($(, $optional: Option<&str>)+)?) -> $result {
                let text_length = $text.len() $($(+ $more.len())+)?;
                let argument_length = 0 $(+ $argument.len())* $($(+ $optional.map_or(0, str::len))+)?;
                $crate::diagnostic_table::MessageBuilder::new(stringify!($code), text_length, argument_length, format_args!($text))
                    $($(.append_optional($optional, |builder, $optional| builder.append_text(format_args!($more))))+)?
                    .$finish(location.into_span())
                    .into()
            }
        )*
    };
}

macro_rules! errors {
    ($($entries:tt)*) => { $crate::diagnostic_table::diagnostics! { #[cold] finish_with_link -> $crate::Error; $($entries)* } };
}

macro_rules! warnings {
    ($($entries:tt)*) => { $crate::diagnostic_table::diagnostics! { #[must_use] finish_with_link -> $crate::Diagnostic; $($entries)* } };
}

/// Re-exports the constructors of several tables and joins their codes.
macro_rules! join_tables {
    ($($table:ident),+) => {
        $(pub use $table::*;)+
        pub const CODES: &[$crate::diagnostic_table::VersionedCode] =
            &$crate::diagnostic_table::concat_code_lists::<{ 0 $(+ $table::CODES.len())+ }>(&[$($table::CODES),+]);
    };
}

pub(crate) use {diagnostics, errors, join_tables, warnings};

pub(crate) const fn concat_code_lists<const LENGTH: usize>(mut lists: &[&[VersionedCode]]) -> [VersionedCode; LENGTH] {
    let mut joined = [("", Feature::ALWAYS); LENGTH];
    let mut free = joined.as_mut_slice();
    while let [list, others @ ..] = lists {
        let (filled, rest) = free.split_at_mut(list.len());
        filled.copy_from_slice(list);
        free = rest;
        lists = others;
    }
    joined
}

pub(crate) struct MessageBuilder {
    code: &'static str,
    message: String,
}

impl MessageBuilder {
    /// Reserves capacity for the format strings and for two occurrences of each argument.
    pub fn new(code: &'static str, text_length: usize, argument_length: usize, text: Arguments) -> MessageBuilder {
        let message = String::with_capacity(text_length + 2 * argument_length + DOCUMENTATION_URL.len() + code.len());
        MessageBuilder { code, message }.append_text(text)
    }

    pub fn append_text(mut self, text: Arguments) -> MessageBuilder {
        // Writing to a string cannot fail.
        _ = self.message.write_fmt(text);
        self
    }

    pub fn append_optional(
        self,
        argument: Option<&str>,
        write: fn(MessageBuilder, &str) -> MessageBuilder,
    ) -> MessageBuilder {
        match argument {
            Some(argument) => write(self, argument),
            None => self,
        }
    }

    pub fn finish_with_link(mut self, span: Option<Span>) -> Diagnostic {
        self.message.extend([DOCUMENTATION_URL, self.code]);
        self.finish_without_link(span)
    }

    pub fn finish_without_link(self, span: Option<Span>) -> Diagnostic {
        Diagnostic { code: self.code, message: self.message, span }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Span, errors, warnings};

    #[test]
    fn formats_arguments_and_appends_link() {
        let warning = warnings::unknown_code(Span::new(1, 4), "abc", Some("abd"));
        assert_eq!((warning.code, warning.span), ("unknown_code", Some(Span::new(1, 4))));
        assert_eq!(
            warning.message,
            "Unknown warning code `abc` in `svelte-ignore`. Replace it with `abd`\nhttps://svelte.dev/e/unknown_code"
        );
        assert!(!warnings::unknown_code(0, "abc", None).message.contains("Replace"));
    }

    #[test]
    fn omits_link_for_codes_that_svelte_lacks() {
        assert!(!errors::nesting_too_deep(None, "9").message.contains("https"));
    }
}
