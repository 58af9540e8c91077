//! Turns JavaScript with holes into a `sv_syntax::js::Quote`, when the compiler itself is built.
//!
//! | In the text | Meaning |
//! |---|---|
//! | `%name`, `%{rust}` | An expression, or in a list any number of them. See `sv_emit::Fill` |
//! | `'%name'` | A string with this text |
//! | `%*name` | Any number of statements |
//! | `@name` | The import `crate::runtime::Helper::name`, under whichever name is free |
//! | `#name` | The variable `crate::runtime::Local::name`, which never captures one of the user's |
//! | `##name` | The same, declared for the whole quote |
//!
//! White space in the text is insignificant: the macro lays out the lines.

mod layout;
mod token;

use proc_macro::{Group, Span, TokenStream, TokenTree};

use layout::{Layout, Part, Syntax};

/// `js!(builder, "…")` is an expression.
#[proc_macro]
pub fn js(input: TokenStream) -> TokenStream {
    expand_quote(input, Syntax::Expression)
}

/// `statements!(builder, "…")` is a list of statements.
#[proc_macro]
pub fn statements(input: TokenStream) -> TokenStream {
    expand_quote(input, Syntax::Statements)
}

fn expand_quote(input: TokenStream, syntax: Syntax) -> TokenStream {
    let mut arguments: Vec<_> = input.into_iter().collect();
    arguments.pop_if(|last| matches!(last, TokenTree::Punct(_)));
    let literal = arguments.pop().expect("a builder and a string");
    arguments.pop();
    let builder = TokenStream::from_iter(arguments);
    let literal_text = literal.to_string();
    let layout = Layout::new(&token::tokenize(&literal_text[1..literal_text.len() - 1]), syntax);

    let mut values = Vec::<&str>::new();
    let mut holes = String::new();
    let mut parts = String::new();
    for part in &layout.parts {
        parts += &match part {
            Part::Text(text) => format!("Part::Text({text:?}),"),
            Part::Line(indent_delta) => format!("Part::Line({indent_delta}),"),
            Part::Helper(name) => format!("Part::Helper(crate::runtime::Helper::{name} as u8),"),
            Part::Local(name) => format!("Part::Local(crate::runtime::Local::{name} as u8),"),
            Part::Hole { value, slot, comma, leads } => {
                // A value that fills several holes is evaluated once.
                let index = values.iter().position(|known| known == value).unwrap_or(values.len());
                if index == values.len() {
                    values.push(value);
                }
                holes += &format!("__hole{index},");
                format!("Part::Hole {{ slot: Slot::{slot}, comma: {comma}, leads: {leads} }},")
            }
        };
    }
    let fills: String = (values.iter().enumerate())
        .map(|(index, value)| format!("let __hole{index} = sv_emit::Fill::fill(&({value}), __builder);"))
        .collect();
    let declares = layout.declared.iter().map(|name| format!("1 << crate::runtime::Local::{name} as u8"));
    let declares = declares.reduce(|mask, bit| format!("{mask} | {bit}")).unwrap_or("0".into());
    let code = format!(
        "{{
            let __builder: sv_emit::Builder = {builder};
            static QUOTE: sv_syntax::js::Quote = {{
                #[allow(unused_imports)]
                use sv_syntax::js::{{Part, Quote, Shape, Slot}};
                Quote {{ parts: &[{parts}], shape: Shape::{}, declares: {declares} }}
            }};
            {fills}
            __builder.quote(&QUOTE, &[{holes}])
        }}",
        layout.shape
    );
    set_spans(code.parse().expect("Rust in each hole"), literal.span())
}

/// Gives every token of `code` the string literal's `span`, so that names in the holes resolve at the call site.
fn set_spans(code: TokenStream, span: Span) -> TokenStream {
    let set_span = |mut token| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), set_spans(group.stream(), span)).into();
        }
        token.set_span(span);
        token
    };
    code.into_iter().map(set_span).collect()
}
