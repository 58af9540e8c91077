//! Features of `preprocess` and of the `sourcemap` option.

features! {
    /// A `<style>` inside a `<script>` is not passed to a hook, nor is a `<script>` inside a `<style>`.
    PREPROCESS_SKIPS_OTHER_TAG_KIND: "5.60.1";
    /// Whitespace can precede the `>` of `</script>` and `</style>`.
    PREPROCESS_CLOSING_TAG_WHITESPACE: "5.62.0";
    /// A hook receives `a=""` as the empty string instead of `true`.
    PREPROCESS_EMPTY_ATTRIBUTE_VALUES: "5.66.0";
    /// The `attributes` of a hook are applied even if it returns the content unchanged and no map.
    PREPROCESS_ATTRIBUTE_ONLY_CHANGES: "5.66.0";
    /// With the `sourcemap` option, a map has no `sourcesContent`, and its sources are relative to the output file.
    SOURCEMAP_OPTION_RESOLVES_SOURCES: "5.66.0";
}
