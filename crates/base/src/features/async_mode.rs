//! Features of `await` in components, and of the tags that declare variables.

features! {
    // Blockers of the instance script

    /// Consecutive statements without `await` share one step, instead of having one each.
    ASYNC_GROUPS_SYNC_STATEMENTS: "5.54.1";
    /// The expression body of an arrow function is traced like a returned value.
    ASYNC_TRACES_CONCISE_ARROWS: "5.56.10";
    /// A store subscription has the blocker of its store, and the server then unsubscribes after rendering.
    ASYNC_BLOCKS_STORE_SUBSCRIPTIONS: "5.57.0";
    /// Blockers propagate through functions and deriveds in any declaration order, and never to a primitive constant.
    ASYNC_PROPAGATES_BLOCKERS: "5.62.0";
    /// A declarator without `await` is synchronous even if another one in its declaration has `await`.
    ASYNC_SCHEDULES_EACH_DECLARATOR: "5.62.0";
    /// A class declaration after a top-level `await` is lowered, instead of being copied.
    ASYNC_LOWERS_CLASS_DECLARATIONS: "5.62.0";
    /// A step declares all its generated variables, instead of only those of deriveds and arrays.
    ASYNC_DECLARES_TEMPORARIES: "5.63.0";

    // Blockers of the template

    /// An async `{@html}` has an anchor comment even if it is the only child of an element.
    ASYNC_HTML_TAG_HAS_ANCHOR: "5.55.1";
    /// `{@debug}` waits for the blockers of its variables.
    ASYNC_BLOCKS_DEBUG_TAGS: "5.55.6";
    /// `{#await await x}` is an async block on the client, and renders its pending branch on the server.
    ASYNC_AWAIT_BLOCK_DEFERS_AWAIT: "5.55.9";
    /// An expression waits for the bindings that its functions capture.
    ASYNC_BLOCKS_ON_CAPTURES: "5.55.10";
    /// An event handler that has a blocker is read when the event occurs.
    ASYNC_WRAPS_BLOCKED_HANDLERS: "5.57.2";
    /// On the server, a blocked `{@debug}` has no hydration markers.
    ASYNC_DEBUG_TAG_WITHOUT_MARKERS: "5.60.1";
    /// The element that holds the CSS custom properties of an async component is created inside its async block.
    ASYNC_CONTAINS_CSS_WRAPPER: "5.60.2";
    /// The shorthand `style:name` references the variable `name`, and so waits for its blocker.
    ASYNC_BLOCKS_STYLE_SHORTHAND: "5.61.1";
    /// On the client, `{@render}` waits for the blockers of its callee.
    ASYNC_BLOCKS_RENDER_CALLEE: "5.63.1";

    // The component context across `await`

    /// On the server, the context is restored after the `Promise.all` of several awaited attributes.
    ASYNC_SAVES_PROMISE_ALL: "5.55.6"..="5.61.0";
    /// The context is restored after an `await` that is an operand of any member expression.
    ASYNC_SAVES_MEMBER_OPERANDS: "5.55.10";
    /// An async derived in a function of the instance script is awaited without restoring the context.
    ASYNC_AWAITS_NESTED_DERIVEDS_PLAINLY: "5.55.10";
    /// On the client, a function that restores the context does so after each later `await`, and clears it on exit.
    ASYNC_CLEARS_CONTEXT: "5.57.0";
    /// The context is restored after an `await` whose argument contains another.
    ASYNC_SAVES_OUTER_AWAIT: "5.58.0";
    /// The awaits that restore the context are chosen from each generated function, instead of from the source.
    ASYNC_SAVES_BY_EFFECTS: "5.61.1";
    /// A top-level `for await` loop, and an awaited destructuring assignment, run with the component context.
    ASYNC_FOR_AWAIT_KEEPS_CONTEXT: "5.62.0";

    // `{@const}`, declaration tags and boundaries

    /// The analysis assigns the blockers of `{@const}` variables, instead of the lowering.
    CONST_TAG_BLOCKERS_FROM_ANALYSIS: "5.55.3";
    /// An async `{@const}` awaits its blockers in the step that initializes it, instead of in a separate step.
    CONST_TAG_AWAITS_BLOCKERS_INLINE: "5.55.3"..="5.55.3";
    /// An async `{@const}` or declaration tag waits for the bindings that its functions capture.
    CONST_TAG_BLOCKS_ON_CAPTURES: "5.57.0";
    /// On the server, the `failed` snippet of a boundary is declared in a block with the boundary.
    BOUNDARY_SCOPES_FAILED_SNIPPET: "5.57.0";
}
