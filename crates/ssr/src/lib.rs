//! Turns an ES module into the body of an async function, as Vite's module runner expects it.

mod module_declarations;
mod references;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use sv_emit::Builder;
use sv_syntax::js::{BindingId, Js};

/// The specifiers of other modules, each once, in the order of the source.
pub type Specifiers<'a> = IndexSet<&'a str, FxBuildHasher>;

pub struct TransformedModule<'a> {
    pub statements: Vec<Js<'a>>,
    pub deps: Specifiers<'a>,
    pub dynamic_deps: Specifiers<'a>,
}

/// The module object and the key through which an imported variable is read.
#[derive(Clone, Copy)]
struct ImportedBinding<'a> {
    /// The variable that holds the other module.
    module: &'a str,
    /// An identifier name or a string. `None` for a namespace import.
    key: Option<Js<'a>>,
}

struct ModuleTransform<'a> {
    b: Builder<'a>,
    /// By `BindingId`, up to the last import.
    imports: Vec<Option<ImportedBinding<'a>>>,
    /// The number of hoisted imports so far, duplicates included.
    import_count: usize,
    /// The imports that a class declaration extends. Each is copied to a constant of the same name, as Vite does.
    superclasses: FxHashSet<BindingId>,
    getters: Vec<Js<'a>>,
    body: TransformedModule<'a>,
}

/// The names of `program` must be resolved.
pub fn transform_module<'a>(b: Builder<'a>, program: Js<'a>) -> TransformedModule<'a> {
    let body =
        TransformedModule { statements: Vec::new(), deps: Specifiers::default(), dynamic_deps: Specifiers::default() };
    let mut transform = ModuleTransform {
        b,
        imports: Vec::new(),
        import_count: 0,
        superclasses: FxHashSet::default(),
        getters: Vec::new(),
        body,
    };
    let modules: Vec<_> = program.get_statements().iter().map(|statement| transform.hoist_import(statement)).collect();
    for (statement, module) in program.get_statements().iter().zip(modules) {
        transform.lower_top_level_statement(statement, module);
    }
    // Exports come first, so that a module in a cycle with this one finds them.
    transform.body.statements.splice(0..0, transform.getters);
    transform.body
}
