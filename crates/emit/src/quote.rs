//! Converts values to nodes for the holes of a quote, and resolves the names of its helpers and locals.

use sv_syntax::js::{Js, JsNodeKind, Quote};

use crate::Builder;

/// Converts a value to a node. A string is an identifier, and `None` is an empty list.
pub trait Fill<'a> {
    fn fill(&self, builder: Builder<'a>) -> Js<'a>;
}

macro_rules! impl_fill {
    ($($source:ty: |$value:ident, $builder:ident| $node:expr;)*) => {
        $(impl<'a> Fill<'a> for $source {
            #[inline]
            fn fill(&self, $builder: Builder<'a>) -> Js<'a> {
                let $value = self;
                $node
            }
        })*
    };
}

impl_fill! {
    Js<'a>: |node, _builder| node;
    &'a str: |name, builder| builder.id(name);
    &[Js<'a>]: |nodes, builder| builder.node_list(nodes);
    Vec<Js<'a>>: |nodes, builder| builder.node_list(nodes);
    bool: |flag, builder| builder.boolean(*flag);
    i32: |number, builder| builder.number(*number);
    u32: |number, builder| builder.number(*number);
    usize: |number, builder| builder.number(*number as f64);
}

impl<'a, T: Fill<'a>> Fill<'a> for Option<T> {
    #[inline]
    fn fill(&self, builder: Builder<'a>) -> Js<'a> {
        match self {
            Some(value) => value.fill(builder),
            None => builder.node(JsNodeKind::List(&[])),
        }
    }
}

impl<'a> Builder<'a> {
    #[inline]
    pub fn quote(self, quote: &'a Quote<'a>, holes: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::Quote(quote, self.alloc_list(holes)))
    }

    /// A list of statements or items that is spliced into its parent.
    pub fn node_list(self, nodes: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::List(self.alloc_list(nodes)))
    }
}

/// Names the helpers and the locals of quotes while they are printed.
pub trait NameResolver<'a> {
    /// Returns the name of the helper `id`. It is called once for each helper that the code uses.
    fn resolve_helper_name(&mut self, id: u8) -> &'a str;
    /// Returns the preferred name of each local.
    fn get_local_names(&self) -> &'static [&'static str];
    /// Whether any other variable of the file may be called `name`.
    fn can_conflict(&self, name: &str) -> bool;
}
