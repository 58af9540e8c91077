//! Errors for the limits of this compiler. Svelte does not define these codes, so the messages have no link.

crate::diagnostic_table::diagnostics! {
    #[cold] finish_without_link -> crate::Error;
    nesting_too_deep(limit) =>
        "The source is nested more than {limit} levels deep. Extract the inner part into a component, a function or a \
        variable";
    source_too_large(limit) => "The source exceeds the size limit of {limit}. Split it into several files";
}
