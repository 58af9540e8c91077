//! Constructors of functions.
//!
//! Upstream: `utils/builders.js`.

use std::cell::Cell;

use sv_syntax::js::*;

use super::{Builder, IntoNode};

impl<'a> Builder<'a> {
    pub fn function_with_kind(
        self,
        kind: FunctionKind,
        is_async: bool,
        id: Option<Js<'a>>,
        parameters: &[Js<'a>],
        body: Js<'a>,
    ) -> Js<'a> {
        let parameters = self.alloc_list(parameters);
        let function = Function { kind, is_async, is_generator: false, id, parameters, body, scope: Cell::new(None) };
        self.node(JsNodeKind::Function(self.arena.alloc(function)))
    }

    pub fn function(self, id: Option<Js<'a>>, parameters: &[Js<'a>], body: Js<'a>) -> Js<'a> {
        self.function_with_kind(FunctionKind::Expression, false, id, parameters, body)
    }

    pub fn function_declaration(self, id: impl IntoNode<'a>, parameters: &[Js<'a>], body: Js<'a>) -> Js<'a> {
        self.function_with_kind(FunctionKind::Declaration, false, Some(id.into_node(self)), parameters, body)
    }

    pub fn arrow(self, parameters: &[Js<'a>], body: Js<'a>) -> Js<'a> {
        self.function_with_kind(FunctionKind::Arrow, false, None, parameters, body)
    }

    /// An arrow function. `async () => await x` is simplified to `() => x`.
    pub fn maybe_async_arrow(self, is_async: bool, parameters: &[Js<'a>], body: Js<'a>) -> Js<'a> {
        match body.kind {
            JsNodeKind::Await(promise) if is_async && !promise.has_await_expression() => {
                self.arrow(parameters, promise)
            }
            _ => self.function_with_kind(FunctionKind::Arrow, is_async, None, parameters, body),
        }
    }

    /// `() => body`, or just `f` if the body is `f()`.
    pub fn thunk(self, body: Js<'a>) -> Js<'a> {
        match body.kind {
            JsNodeKind::Call { callee, arguments: [], .. } if callee.is_identifier() => callee,
            _ => self.arrow(&[], body),
        }
    }

    /// Returns `f` for an arrow such as `(a) => f(a)`, and otherwise `function`.
    pub fn unthunk(self, function: Js<'a>) -> Js<'a> {
        let Some(arrow) = function.as_arrow_function() else { return function };
        let Some(callee) = arrow.body.get_callee() else { return function };
        let is_forwarded = |(parameter, argument): (&Js, &Js)| {
            parameter.is_identifier() && parameter.get_identifier_name() == argument.get_identifier_name()
        };
        let arguments = arrow.body.get_arguments();
        let forwards_parameters =
            arrow.parameters.len() == arguments.len() && arrow.parameters.iter().zip(arguments).all(is_forwarded);
        if callee.is_identifier() && !arrow.is_async && forwards_parameters { callee } else { function }
    }
}
