//! Resolves the identifiers in the user's JavaScript, and prefixes each free variable with `_ctx.`.

use sv_analysis::resolve_plain_module;
use sv_base::js_value::is_identifier_byte;
use sv_base::{Error, Result, Span};
use sv_syntax::js::*;

use super::Lowering;
use super::names::{CONTEXT, OPTIONS, to_pascal_case};
use crate::ast::Element;
use crate::code_buffer::CodeSlice;
use crate::errors;

/// Whether `name` is read as a global. Excludes likely property names of a component, such as `name` and `location`.
#[rustfmt::skip]
fn is_global(name: &str) -> bool {
    matches!(
        name,
        "undefined" | "NaN" | "Infinity" | "globalThis" | "window" | "document" | "console" | "navigator"
            | "localStorage" | "sessionStorage" | "Array" | "BigInt" | "Boolean" | "Date" | "Error" | "Function" | "Intl"
            | "JSON" | "Map" | "Math" | "Number" | "Object" | "Promise" | "Proxy" | "RangeError" | "Reflect" | "RegExp"
            | "Set" | "String" | "Symbol" | "SyntaxError" | "TypeError" | "URL" | "URLSearchParams" | "WeakMap"
            | "WeakSet" | "isFinite" | "isNaN" | "parseFloat" | "parseInt" | "decodeURI" | "decodeURIComponent"
            | "encodeURI" | "encodeURIComponent" | "setTimeout" | "clearTimeout" | "setInterval" | "clearInterval"
            | "queueMicrotask" | "requestAnimationFrame" | "structuredClone"
    )
}

/// The function that determines the meaning of `this`, `arguments` and `await` in a subexpression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FunctionContext {
    TopLevel,
    /// Only arrow functions enclose the subexpression.
    Arrow,
    /// A non-arrow function or a class, which binds `this`.
    Function,
}

/// A variable that the template declares.
#[derive(Clone, Copy)]
pub struct LocalVariable<'a> {
    pub name: &'a str,
    pub generated_name: &'a str,
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn lower_expression(&mut self, code: CodeSlice<'a>) -> Result<Js<'a>> {
        let expression = self.js_parser.parse_expression(code.to_span())?;
        self.prefix_identifiers(expression)
    }

    /// Prefixes the free variables in `node` with `_ctx.`, and gives local variables their generated names.
    pub(super) fn prefix_identifiers(&self, node: Js<'a>) -> Result<Js<'a>> {
        let mut error = None;
        let node = self.rewrite_node(node, FunctionContext::TopLevel, &mut error);
        match error {
            Some(error) => Err(error),
            None => Ok(node),
        }
    }

    /// Builds an arrow function. `lower_body` runs with the variables of `parameters` in scope.
    pub(super) fn build_scoped_function(
        &mut self,
        parameters: &[Js<'a>],
        lower_body: impl FnOnce(&mut Self) -> Result<Js<'a>>,
    ) -> Result<Js<'a>> {
        let mut locals = Vec::new();
        for identifier in parameters.iter().flat_map(|parameter| parameter.extract_identifiers()) {
            let name = identifier.get_text();
            locals.push(LocalVariable { name, generated_name: self.names.get_local_name(name) });
        }
        self.with_locals(&locals, |this| {
            let parameters =
                parameters.iter().map(|parameter| this.prefix_identifiers(parameter)).collect::<Result<Vec<_>>>()?;
            let body = lower_body(this)?;
            Ok(this.b.arrow(&parameters, body))
        })
    }

    /// Runs `callback` with `locals` in scope.
    pub(super) fn with_locals<T>(&mut self, locals: &[LocalVariable<'a>], callback: impl FnOnce(&mut Self) -> T) -> T {
        for local in locals {
            self.locals.entry(local.name).or_default().push(local.generated_name);
        }
        let result = callback(self);
        for local in locals {
            if let Some(generated_names) = self.locals.get_mut(local.name) {
                generated_names.pop();
            }
        }
        result
    }

    /// Returns the generated name of the innermost local variable `name`.
    fn resolve_local(&self, name: &str) -> Option<&'a str> {
        self.locals.get(name)?.last().copied()
    }

    /// Stores a failure in `error`, because the callback of `map_children` cannot return one.
    fn rewrite_node(&self, node: Js<'a>, context: FunctionContext, error: &mut Option<Error>) -> Js<'a> {
        let child_context = match node.kind {
            JsNodeKind::Identifier(_) if node.get_binding_id().is_none() => {
                return self.rewrite_reference(node, context);
            }
            JsNodeKind::This if context != FunctionContext::Function => return self.b.id_at(node.span, CONTEXT),
            JsNodeKind::Await(_) if context == FunctionContext::TopLevel => {
                *error = Some(errors::await_invalid(node.span.start));
                return node;
            }
            JsNodeKind::Function(Function { kind: FunctionKind::Arrow, .. })
                if context != FunctionContext::Function =>
            {
                FunctionContext::Arrow
            }
            JsNodeKind::Function(_) | JsNodeKind::Class(_) => FunctionContext::Function,
            _ => context,
        };
        let is_outermost_function = context == FunctionContext::TopLevel && child_context != context;
        if is_outermost_function && error.is_none() {
            *error = self.resolve_bindings(node).err();
        }
        node.map_children(self.b.arena, |child| self.rewrite_node(child, child_context, error))
    }

    /// Resolves the identifiers in the function or class `node`, and renames its variables called `_ctx`. Other
    /// expressions cannot declare variables, so they skip the binder.
    fn resolve_bindings(&self, node: Js<'a>) -> Result {
        resolve_plain_module(self.b.arena, "", self.b.node(JsNodeKind::Program(self.b.alloc_list(&[node]))))?;
        node.for_each_identifier(&mut |identifier| {
            if let JsNodeKind::Identifier(Identifier { name, binding }) = &identifier.kind
                && binding.get().is_some()
                && name.get() == CONTEXT
            {
                name.set(self.names.get_local_name(CONTEXT));
            }
        });
        Ok(())
    }

    /// Rewrites an `identifier` that is not declared inside its expression.
    fn rewrite_reference(&self, identifier: Js<'a>, context: FunctionContext) -> Js<'a> {
        let name = identifier.get_text();
        if let Some(generated_name) = self.resolve_local(name) {
            return self.b.replace_node(identifier, JsNodeKind::identifier(generated_name, None));
        }
        let is_in_scope = is_global(name)
            || name == CONTEXT
            || self.options.custom_helpers.iter().any(|helper| helper == name)
            || name == "arguments" && context == FunctionContext::Function;
        if is_in_scope {
            return identifier;
        }
        self.b.replace_node(identifier, self.build_context_member(identifier.span, name).kind.clone())
    }

    /// Builds `_ctx.name`, with `name` mapped to `span`.
    pub(super) fn build_context_member(&self, span: Span, name: &'a str) -> Js<'a> {
        self.b.member(CONTEXT, self.b.node_at(span, JsNodeKind::IdentifierName(name)))
    }

    /// Builds the expression that the tag of the component `element` refers to.
    pub(super) fn resolve_component(&self, element: &Element<'a>) -> Result<Js<'a>> {
        let path = if element.tag.contains('-') { self.b.alloc_str(to_pascal_case(element.tag)) } else { element.tag };
        if !path.split('.').all(is_valid_path_segment) {
            return Err(errors::component_invalid_name(element.span.start, element.tag));
        }
        Ok(match path.split_once('.') {
            Some((name, members)) => self.b.static_member(self.resolve_component_name(element.span, name), members),
            None => self.resolve_component_name(element.span, path),
        })
    }

    /// Looks up `name` in the local variables, the script's declarations, its `components` option, `_ctx` and the
    /// globals, in that order.
    fn resolve_component_name(&self, span: Span, name: &'a str) -> Js<'a> {
        let b = self.b;
        if let Some(generated_name) = self.resolve_local(name) {
            return b.id_at(span, generated_name);
        }
        let mut lookup = self.build_context_member(span, name);
        if let Some(declarations) = self.options.script_declarations {
            if declarations.contains(name) {
                return b.id_at(span, name);
            }
            let components = b.static_member(self.names.get_top_level_name(OPTIONS), "components");
            lookup = b.coalesce(b.optional_static_member(components, name), lookup);
        }
        b.coalesce(lookup, b.id_at(span, name))
    }
}

fn is_valid_path_segment(segment: &str) -> bool {
    let is_identifier_character = |character: char| {
        if character.is_ascii() { is_identifier_byte(character as u8) } else { character.is_alphabetic() }
    };
    segment.starts_with(|first: char| !first.is_numeric()) && segment.chars().all(is_identifier_character)
}
