//! Finds the bindings that evaluating a node can read or write. A call is assumed to access every binding that it
//! references, transitively.
//!
//! Upstream: `phases/2-analyze/index.js`.

use rustc_hash::{FxHashMap, FxHashSet};
use sv_base::{Feature, Features, Span};
use sv_syntax::js::*;

use crate::binder::Assignment;
use crate::scopes::Reference;
use crate::*;

/// Code that initializes a binding or is assigned to it.
#[derive(Clone, Copy)]
struct ValueSource {
    span: Span,
    /// The scope that encloses `span`.
    scope: ScopeId,
}

#[derive(Default)]
pub(super) struct ValueSources(FxHashMap<BindingId, Vec<ValueSource>>);

impl ValueSources {
    pub fn new<'a>(scopes: &Scopes<'a>, assignments: &[Assignment<'a>]) -> Self {
        let mut sources = FxHashMap::<_, Vec<_>>::default();
        for (id, binding) in scopes.iter_bindings() {
            if let Some(span) = get_initializer_span(binding) {
                sources.entry(id).or_default().push(ValueSource { span, scope: binding.scope });
            }
        }
        for &Assignment { target, value } in assignments {
            // The `value` of a `for await` head is its own pattern, which is not a source.
            if !value.is_destructuring()
                && let Some(id) = target.get_binding_id()
                && let Some(scope) = scopes.find_reference_scope(target)
            {
                sources.entry(id).or_default().push(ValueSource { span: value.span, scope });
            }
        }
        ValueSources(sources)
    }

    /// Returns the bindings that the value sources of the binding `id` reference.
    fn iter_referenced_bindings(&self, id: BindingId, scopes: &Scopes) -> impl DoubleEndedIterator<Item = BindingId> {
        self.0.get(&id).into_iter().flatten().flat_map(move |&ValueSource { span, scope }| {
            let references = scopes.iter_references_in_span(span);
            references.filter_map(move |reference| resolve_source_reference(scopes, reference, scope))
        })
    }
}

fn resolve_source_reference(scopes: &Scopes, reference: &Reference, source_scope: ScopeId) -> Option<BindingId> {
    if reference.flags.contains(ReferenceFlags::IN_TAG_OR_DIRECTIVE_NAME) {
        None
    } else if reference.flags.intersects(ReferenceFlags::IN_TEMPLATE | ReferenceFlags::IN_MODULE_SCRIPT) {
        // Outside the instance script, Svelte ignores the scopes that are nested in the value source.
        scopes.resolve_symbol(source_scope, reference.symbol)
    } else {
        reference.node.get_binding_id()
    }
}

fn get_initializer_span(binding: &Binding) -> Option<Span> {
    match binding.initial {
        Initializer::Value(value) => Some(value.span),
        Initializer::EachIndex(block) => Some(block.span),
        Initializer::Snippet(block) => Some(block.span),
        Initializer::Import { .. } => None,
        Initializer::Unknown => {
            let (pattern, init) = binding.declarator?.as_declarator()?;
            if pattern.is_destructuring() { Some(init?.span) } else { None }
        }
    }
}

pub(super) fn is_primitive_constant(binding: &Binding, features: Features) -> bool {
    features.contains(Feature::ASYNC_PROPAGATES_BLOCKERS)
        && binding.declaration_kind == DeclarationKind::Const
        && binding.get_initial_value().is_some_and(JsNode::is_primitive)
}

/// The lists can contain duplicates.
#[derive(Default)]
pub(super) struct BindingAccesses<'a> {
    pub written_bindings: Vec<BindingId>,
    /// The bindings that are read or written, in order of discovery.
    pub accessed_bindings: Vec<BindingId>,
    /// The identifiers that top-level `for await` loops declare with `var`.
    pub loop_variables: Vec<Js<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AccessKind {
    Read,
    ReadWrite,
}

struct Tracer<'a, 's> {
    scopes: &'s Scopes<'a>,
    sources: &'s ValueSources,
    features: Features,
    visited: FxHashSet<(BindingId, AccessKind)>,
    accesses: BindingAccesses<'a>,
}

impl<'a> BindingAccesses<'a> {
    /// Returns the accesses of evaluating `node`, or of calling it if it is a function.
    pub fn trace_node(node: Js<'a>, scopes: &Scopes<'a>, sources: &ValueSources, features: Features) -> Self {
        let mut tracer = Tracer { scopes, sources, features, visited: FxHashSet::default(), accesses: Self::default() };
        let traces_result = features.contains(Feature::ASYNC_TRACES_CONCISE_ARROWS);
        match node.as_function() {
            Some(function) if !traces_result || matches!(function.body.kind, JsNodeKind::Block { .. }) => {
                tracer.visit_node(function.body)
            }
            Some(function) => tracer.trace_references(function.body, AccessKind::Read),
            None => tracer.visit_node(node),
        }
        tracer.accesses
    }
}

impl<'a> Tracer<'a, '_> {
    fn visit_node(&mut self, node: Js<'a>) {
        match node.kind {
            JsNodeKind::Identifier(_) => self.accesses.accessed_bindings.extend(node.get_binding_id()),
            JsNodeKind::Assignment { left: target, .. } | JsNodeKind::Update { argument: target, .. } => {
                self.record_writes(target);
            }
            JsNodeKind::Call { .. } if Rune::get_rune(node) != Some(Rune::Effect) => {
                self.trace_references(node, AccessKind::ReadWrite);
            }
            JsNodeKind::Return(Some(value)) => self.trace_references(value, AccessKind::Read),
            JsNodeKind::Call { .. } | JsNodeKind::Function(_) => {}
            JsNodeKind::ForInOf { kind: ForInOfKind::AwaitOf, left, .. }
                if self.features.contains(Feature::ASYNC_FOR_AWAIT_KEEPS_CONTEXT) =>
            {
                self.record_writes(left);
                self.record_loop_variables(left);
                node.for_each_child(|child| self.visit_node(child));
            }
            JsNodeKind::ForInOf { left, .. } if self.features.contains(Feature::LOOP_HEAD_IS_ASSIGNMENT) => {
                self.record_writes(left);
                node.for_each_child(|child| self.visit_node(child));
            }
            _ => node.for_each_child(|child| self.visit_node(child)),
        }
    }

    fn record_loop_variables(&mut self, declaration: Js<'a>) {
        for identifier in declaration.extract_declared_identifiers() {
            if self.scopes.get_binding(identifier).is_some_and(|binding| binding.scope == Scopes::INSTANCE) {
                self.accesses.loop_variables.push(identifier);
                self.record_writes(identifier);
            }
        }
    }

    fn record_writes(&mut self, pattern: Js<'a>) {
        for id in pattern.unwrap_pattern().into_iter().filter_map(|target| target.get_root_object().get_binding_id()) {
            self.accesses.written_bindings.push(id);
            self.accesses.accessed_bindings.push(id);
        }
    }

    /// Records an access of `kind` to each binding that `node` references, directly or through value sources.
    fn trace_references(&mut self, node: Js<'a>, kind: AccessKind) {
        let mut worklist = Vec::new();
        node.for_each_identifier(&mut |identifier| worklist.extend(identifier.get_binding_id()));
        worklist.reverse();
        while let Some(id) = worklist.pop() {
            if !self.visited.insert((id, kind)) {
                continue;
            }
            self.accesses.accessed_bindings.push(id);
            if kind == AccessKind::ReadWrite {
                self.accesses.written_bindings.push(id);
            }
            let binding = &self.scopes[id];
            if self.scopes.get_function_depth(binding) > 1 || !is_primitive_constant(binding, self.features) {
                worklist.extend(self.sources.iter_referenced_bindings(id, self.scopes).rev());
            }
        }
    }
}
