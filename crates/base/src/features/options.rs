//! Features of the compile options.

features! {
    /// The option `experimental.customRenderer` and `<svelte:options customRenderer>` exist.
    CUSTOM_RENDERER: "5.59.0";
    /// `bind:this` on an element is allowed with a custom renderer.
    CUSTOM_RENDERER_BIND_THIS: "5.60.0";
    /// The result of the option `cssHash` must be a CSS identifier that needs no escapes.
    CSS_HASH_VALIDATED: "5.60.0";
    /// The option `compatibility.componentApi` reports a deprecation warning.
    COMPONENT_API_DEPRECATED: "5.62.0";
}
