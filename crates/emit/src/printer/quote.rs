//! Prints quotes, the code templates of the Svelte 4 back end.

use std::borrow::Cow;

use sv_syntax::js::*;

use super::Printer;
use super::precedence::Precedence;
use crate::NameResolver;

/// The current names of the runtime helpers and of the locals that quotes declare.
pub(super) struct QuoteNames<'s, 'a> {
    resolver: &'s mut dyn NameResolver<'a>,
    /// An entry is empty until its first use.
    helpers: [&'a str; 256],
    locals: Vec<Cow<'static, str>>,
    /// One bit for each local whose name may conflict with a variable of the file.
    conflict_mask: u32,
}

/// The name that a local has outside the quote being printed.
struct OuterName {
    local_id: usize,
    name: Cow<'static, str>,
}

impl<'s, 'a> QuoteNames<'s, 'a> {
    pub fn new(resolver: &'s mut dyn NameResolver<'a>) -> Self {
        let names = resolver.get_local_names();
        let conflict_mask = (0..).zip(names).map(|(id, name)| u32::from(resolver.can_conflict(name)) << id).sum();
        let locals = names.iter().map(|&name| name.into()).collect();
        QuoteNames { resolver, helpers: [""; 256], locals, conflict_mask }
    }

    /// Gives each local in `declared_mask` a name that captures no variable of `holes`. Returns the previous names.
    fn rename_locals(&mut self, declared_mask: u32, holes: &[Js]) -> Vec<OuterName> {
        let mut outer_names = Vec::new();
        for (local_id, &preferred_name) in self.resolver.get_local_names().iter().enumerate() {
            if declared_mask & 1 << local_id == 0 {
                continue;
            }
            let mut name = Cow::Borrowed(preferred_name);
            let mut suffix = 0;
            while holes.iter().any(|node| references_name(node, &name)) {
                suffix += 1;
                name = Cow::Owned(format!("{preferred_name}${suffix}"));
            }
            outer_names.push(OuterName { local_id, name: std::mem::replace(&mut self.locals[local_id], name) });
        }
        outer_names
    }
}

fn references_name(node: Js, name: &str) -> bool {
    match &node.kind {
        JsNodeKind::Identifier(identifier) => identifier.name.get() == name,
        JsNodeKind::ImportDeclaration(declaration) => {
            declaration.specifiers.iter().any(|specifier| specifier.local.get_text() == name)
        }
        _ => node.has_child_matching(|child| references_name(child, name)),
    }
}

impl Printer<'_, '_> {
    pub(super) fn print_quote(&mut self, quote: &Quote, holes: &[Js]) {
        let outer_names = match &mut self.quote_names {
            Some(names) if names.conflict_mask & quote.declares != 0 => {
                names.rename_locals(names.conflict_mask & quote.declares, holes)
            }
            _ => return self.print_parts(quote.parts, holes),
        };
        self.print_parts(quote.parts, holes);
        if let Some(names) = &mut self.quote_names {
            for OuterName { local_id, name } in outer_names {
                names.locals[local_id] = name;
            }
        }
    }

    #[inline]
    fn print_parts(&mut self, parts: &[Part], holes: &[Js]) {
        let mut holes = holes.iter();
        let mut list_is_empty = false;
        for &part in parts {
            match (part, &mut self.quote_names) {
                (Part::Text(text), _) if std::mem::take(&mut list_is_empty) => {
                    self.write_str(text.trim_start_matches(", "))
                }
                (Part::Text(text), _) => self.write_str(text),
                (Part::Line(1), _) => self.indent_level += 1,
                (Part::Line(indent_delta), _) => {
                    if indent_delta < 0 {
                        self.indent_level -= 1;
                    }
                    self.write_newline();
                }
                (Part::Hole { slot, comma, leads }, _) => {
                    let Some(&node) = holes.next() else { unreachable!("a quote lacks a value for a hole") };
                    if leads {
                        self.statement_start = self.get_output_offset();
                    }
                    match slot {
                        Slot::Operand => self.print_expression(node, Precedence::Postfix),
                        Slot::Items => {
                            let start = self.get_output_offset();
                            self.print_items(node, comma);
                            list_is_empty = self.get_output_offset() == start && (list_is_empty || !comma);
                        }
                        Slot::Statements => self.print_statements(&[node]),
                    }
                }
                (Part::Helper(id), Some(names)) => {
                    let name = &mut names.helpers[usize::from(id)];
                    if name.is_empty() {
                        *name = names.resolver.resolve_helper_name(id);
                    }
                    self.output.code.push_str(name);
                }
                (Part::Local(id), Some(names)) => self.output.code.push_str(&names.locals[usize::from(id)]),
                (Part::Helper(_) | Part::Local(_), None) => unreachable!("a quote is printed without a name resolver"),
            }
        }
    }

    /// Prints `node`, or its items if it is a list. Returns whether the next item needs a comma.
    #[inline]
    fn print_items(&mut self, node: Js, needs_comma: bool) -> bool {
        if let JsNodeKind::List(items) = node.kind {
            return items.iter().fold(needs_comma, |needs_comma, item| self.print_items(item, needs_comma));
        }
        if needs_comma && !self.output.code.ends_with(['(', '[', ' ']) {
            self.write_str(", ");
        }
        self.print_assignment_expression(node);
        true
    }
}
