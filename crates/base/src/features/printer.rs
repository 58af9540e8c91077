//! Features of the JavaScript printer that change the syntax tree of its output.

features! {
    /// `(a?.b).c` and `(a?.b)()` keep their parentheses, instead of becoming one optional chain.
    OPTIONAL_CHAIN_KEEPS_PARENTHESES: "5.56.4";
    /// `{ key: function () {} }` stays a function expression, instead of becoming a method.
    FUNCTION_PROPERTY_STAYS_FUNCTION: "5.57.1";
    /// A statement that is a string has parentheses, so that it does not become a directive.
    STRING_STATEMENT_PARENTHESIZED: "5.58.0";
}
