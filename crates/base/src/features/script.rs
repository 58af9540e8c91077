//! Features of runes, props, stores, classes and assignments.

features! {
    // Scopes and evaluation

    /// The references of an expression include what its functions capture from the directly enclosing scope.
    FUNCTION_CAPTURES_ENCLOSING_SCOPE: "5.55.2";
    /// `state_referenced_locally` is reported in a declaration tag for the variables of its own fragment.
    DECLARATION_TAG_WARNS_FOR_SAME_SCOPE: "5.56.1";
    /// `state_referenced_locally` is reported for state that a function in the template declares.
    TEMPLATE_FUNCTION_STATE_REFERENCED_LOCALLY: "5.56.5";
    /// The `{:else}` of an `{#each}` block is bound before its body, and outside the scope of the block's variables.
    EACH_FALLBACK_OUTSIDE_BLOCK_SCOPE: "5.57.1";
    /// A `$state.raw` variable that is never reassigned shadows the transform of an outer variable.
    CONSTANT_RAW_STATE_SHADOWS: "5.59.0";
    /// A class's `static` block has a scope.
    STATIC_BLOCK_SCOPE: "5.59.2";
    /// `state_referenced_locally` is reported in a declaration tag for the variables of enclosing scopes and blocks.
    DECLARATION_TAG_WARNS_FOR_OUTER_SCOPES: "5.60.0";
    /// The initial value of a destructured variable is unknown, instead of the whole initializer.
    DESTRUCTURED_INITIAL_VALUE_UNKNOWN: "5.60.1";
    /// Constant evaluation distinguishes `-0` from `0`.
    EVALUATES_NEGATIVE_ZERO: "5.60.2";

    // Runes and props

    /// In development, the signal of a legacy state variable has a label.
    LEGACY_STATE_TAGGED: "5.55.9";
    /// `$.rest_props` takes a hoisted `Set` of the excluded keys instead of an array.
    REST_PROPS_EXCLUDES_HOISTED: "5.56.0";
    /// An exported derived or reassigned state reports its own error, in preference to `legacy_export_invalid`.
    STATE_EXPORT_ERROR_PRECEDES_LEGACY_EXPORT: "5.57.0";
    /// `$inspect` in an expression reports `inspect_invalid_placement`.
    INSPECT_PLACEMENT_VALIDATED: "5.60.1";
    /// The value of a prop is proxied when it is assigned to state, even if its default is a primitive.
    PROP_WITH_PRIMITIVE_DEFAULT_PROXIED: "5.60.1";
    /// `let a = $derived(f())` passes `() => f()` to `$.derived`, instead of `f`.
    DERIVED_VARIABLE_KEEPS_THUNK: "5.62.0";
    /// `$$ownership_validator.mutation` reads the prop's public name from the path, instead of a separate argument.
    MUTATION_PATH_HAS_PROP_NAME: "5.62.0";
    /// The array that `bind:group` or `<select bind:value>` assigns to state passes through `$.proxy_selection`.
    BOUND_SELECTION_PROXIED: "5.62.0";
    /// The runes `$state.deep` and `$derived.deep` exist.
    DEEP_RUNES: "5.63.0";
    /// A rune that is an argument of a call reports `rune_missing_parentheses`.
    RUNE_ARGUMENT_REJECTED: "5.63.0";
    /// A variable such as `state` does not make `$state` in the module script a store subscription.
    MODULE_SCRIPT_RUNES_NOT_SHADOWED: "5.63.0";

    // Destructuring

    /// The intermediate values of a pattern are plain variables in evaluation order, instead of preceding its targets.
    DESTRUCTURING_IN_EVALUATION_ORDER: "5.63.0";
    /// A destructuring assignment in a generator keeps its pattern, and writes reactive variables through setters.
    GENERATOR_DESTRUCTURING_USES_SETTERS: "5.63.0";
    /// A destructuring assignment from a reassigned variable reads that variable once.
    DESTRUCTURING_CACHES_REASSIGNED_SOURCE: "5.63.0";
    /// A destructuring assignment has a result in `return`, `throw` and the head of a statement.
    DESTRUCTURING_RESULT_IN_STATEMENTS: "5.63.0";

    // Classes

    /// On the client in legacy mode, a class field keeps its `$state` or `$derived` call, instead of holding a signal.
    LEGACY_CLASS_FIELD_KEEPS_RUNE_CALL: "5.63.0";
    /// A logical assignment to a private state field writes only if its right operand is evaluated.
    PRIVATE_LOGICAL_ASSIGNMENT_SHORT_CIRCUITS: "5.56.10";
    /// A field with a computed key can be state.
    COMPUTED_STATE_FIELDS: "5.62.0";
    /// A generated private name differs from the private names that enclosing classes declare.
    PRIVATE_NAMES_AVOID_ENCLOSING_CLASSES: "5.62.0";
    /// The field `a = $derived(f())` passes `() => f()` to `$.derived`, instead of `f`.
    DERIVED_FIELD_KEEPS_THUNK: "5.63.0";
    /// The object of `object.#field` is lowered and is evaluated once, and a compound assignment tracks its read.
    PRIVATE_FIELD_RECEIVER_LOWERED: "5.63.0";
    /// An optional chain reads a private state field through a generated getter.
    PRIVATE_GETTER_IN_OPTIONAL_CHAIN: "5.63.0";
    /// A generated private name is unique among nested classes by a numeric suffix, instead of an `_` prefix.
    PRIVATE_NAMES_NUMBERED: "5.63.1";
    /// A nested class accesses the private state fields of enclosing classes as signals.
    NESTED_CLASS_ACCESSES_OUTER_STATE: "5.63.1";
    /// `perf_avoid_nested_class` is reported in a top-level function of a `.svelte.js` file.
    NESTED_CLASS_WARNING_IN_MODULE_FILES: "5.63.1";

    // Scripts on the server

    /// The argument of `$state.eager` is lowered.
    SERVER_LOWERS_EAGER_ARGUMENT: "5.56.5";
    /// The body of a labeled statement is lowered.
    SERVER_LOWERS_LABELED_STATEMENTS: "5.56.10";
    /// A read of a derived has its own position, so no comment before a later declaration can end a `return` early.
    SERVER_DERIVED_READ_KEEPS_POSITION: "5.56.10";
    /// An initializer such as `$state.snapshot(a)` is lowered like any expression, instead of to its argument.
    SERVER_LOWERS_RUNE_INITIALIZERS: "5.61.1";
    /// The setter of a derived field keeps a literal key as written, and `this['a'] = $derived(…)` declares a field.
    SERVER_DERIVED_FIELD_LITERAL_KEYS: "5.62.0";
    /// The identifier in `#a = $derived(identifier)` is lowered.
    SERVER_LOWERS_PRIVATE_DERIVED_IDENTIFIER: "5.63.0";
}
