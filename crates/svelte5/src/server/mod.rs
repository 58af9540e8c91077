//! The server back end, which generates code that renders a component to an HTML string.

mod compat;
mod component_function;
mod program;
mod script;
mod template;

use std::ops::Deref;

use sv_syntax::js::Js;

pub use self::program::{transform_component, transform_module};
use self::template::{EnclosingBlock, TemplateBuffer};
use crate::CompilationUnit;
use crate::shared::{AsyncDeclarations, FragmentContext, NodeList, SharedState};

/// The method of the renderer that runs async steps sequentially.
const STEP_RUNNER: &str = "$$renderer.run";

#[doc(alias("ServerTransformState", "ComponentServerTransformState"))]
struct Server<'a> {
    unit: &'a CompilationUnit<'a>,
    shared: SharedState<'a>,

    enclosing_block: EnclosingBlock<'a>,
    fragment_context: FragmentContext,
    /// The pending output of all open fragments, innermost last.
    template: TemplateBuffer<'a>,
    /// The statements that precede the output of the current fragment.
    declarations: NodeList<'a>,
    async_consts: AsyncDeclarations<'a>,
}

impl<'a> Deref for Server<'a> {
    type Target = CompilationUnit<'a>;

    fn deref(&self) -> &CompilationUnit<'a> {
        self.unit
    }
}

impl<'a> Server<'a> {
    fn new(unit: &'a CompilationUnit<'a>) -> Self {
        Server {
            unit,
            shared: SharedState::default(),
            enclosing_block: EnclosingBlock::default(),
            fragment_context: FragmentContext::from_root(unit),
            template: TemplateBuffer::new(),
            declarations: NodeList::new(),
            async_consts: AsyncDeclarations::default(),
        }
    }

    fn build_renderer_id(&self) -> Js<'a> {
        self.b.id("$$renderer")
    }

    /// Builds `($$renderer) => { …statements }`.
    fn build_renderer_arrow(&self, statements: &[Js<'a>]) -> Js<'a> {
        self.b.arrow(&[self.build_renderer_id()], self.b.block(statements))
    }
}
