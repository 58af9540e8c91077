//! Lowers references to imported variables, `import()` and `import.meta`.

use sv_syntax::js::*;

use crate::{ImportedBinding, ModuleTransform};

impl<'a> ModuleTransform<'a> {
    /// Inlined, so that a leaf costs no function call.
    #[inline]
    pub(crate) fn lower_node(&mut self, node: Js<'a>) -> Js<'a> {
        match node.kind {
            JsNodeKind::Identifier(_) => self.build_imported_value(node).unwrap_or(node),
            JsNodeKind::IdentifierName(_) | JsNodeKind::String(_) | JsNodeKind::Number(_) | JsNodeKind::This => node,
            _ => self.lower_non_leaf(node),
        }
    }

    fn lower_non_leaf(&mut self, node: Js<'a>) -> Js<'a> {
        let b = self.b;
        match node.kind {
            JsNodeKind::MetaProperty("import.meta") => b.id_at(node.span, "__vite_ssr_import_meta__"),
            JsNodeKind::ImportExpression(arguments) => {
                if let Some(&&JsNode { kind: JsNodeKind::String(specifier), .. }) = arguments.first() {
                    self.body.dynamic_deps.insert(specifier);
                }
                let callee = b.id_at(node.span, "__vite_ssr_dynamic_import__");
                let arguments = b.collect_slice(arguments.iter().map(|argument| self.lower_node(argument)));
                b.replace_node(node, JsNodeKind::Call { callee, arguments, optional: false })
            }
            // The module must not become the `this` of a call. Vite writes the arguments in the same way.
            JsNodeKind::Call { .. } => node.map_children(b.arena, |child| match self.build_imported_value(child) {
                Some(value) => b.copy_with_span(child.span, b.sequence(&[b.number(0), value])),
                None => self.lower_node(child),
            }),
            JsNodeKind::Class(&Class { is_declaration: true, super_class: Some(super_class), .. })
                if super_class.is_identifier() =>
            {
                self.copy_superclass(super_class);
                node.map_children(
                    b.arena,
                    |child| if child.is_same_node(super_class) { child } else { self.lower_node(child) },
                )
            }
            _ => node.map_children(b.arena, |child| self.lower_node(child)),
        }
    }

    /// Returns the expression that reads `node`, if it is an imported variable.
    #[inline]
    fn build_imported_value(&self, node: Js<'a>) -> Option<Js<'a>> {
        let import = self.imports.get(node.get_binding_id()?.index())?;
        import.map(|import| self.build_import_access(import, node))
    }

    fn build_import_access(&self, ImportedBinding { module, key }: ImportedBinding<'a>, variable: Js<'a>) -> Js<'a> {
        let module = self.b.id_at(variable.span, module);
        key.map_or(module, |key| self.b.member(module, key))
    }

    /// Declares a constant for an imported `super_class`, before the top-level statement that is being lowered.
    fn copy_superclass(&mut self, super_class: Js<'a>) {
        if let Some((id, value)) = super_class.get_binding_id().zip(self.build_imported_value(super_class))
            && self.superclasses.insert(id)
        {
            self.body.statements.push(self.b.const_(super_class.get_text(), value));
        }
    }
}
