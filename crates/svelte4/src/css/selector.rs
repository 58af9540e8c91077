//! Splits a selector into compound selectors, and validates its uses of `:global(…)`.
//!
//! Upstream (Svelte 4): `compile/css/Selector.js`.

use std::cell::Cell;

use sv_base::Result;
use sv_base::js_value::is_whitespace;
use sv_base::svelte4::errors;
use sv_syntax::css4::{Kind, Node};

pub(super) struct Selector<'a> {
    pub node: &'a Node<'a>,
    pub compounds: Vec<CompoundSelector<'a>>,
    pub is_used: Cell<bool>,
}

/// The simple selectors that one element has to match. Svelte 4 calls this a block.
pub(super) struct CompoundSelector<'a> {
    /// The combinator before it, or the empty string for the first.
    pub combinator: &'a str,
    pub selectors: &'a [Node<'a>],
    pub is_global: bool,
    /// Whether it gets the scope class.
    pub is_scoped: Cell<bool>,
}

impl<'a> CompoundSelector<'a> {
    fn new(combinator: &'a str, selectors: &'a [Node<'a>]) -> Self {
        let is_global = selectors.first().is_some_and(|first| first.is_pseudo_class("global"))
            && selectors.iter().all(Node::is_pseudo);
        CompoundSelector { combinator, selectors, is_global, is_scoped: Cell::new(false) }
    }

    pub fn is_host(&self) -> bool {
        self.selectors.first().is_some_and(|first| first.is_pseudo_class("host"))
    }

    fn is_root(&self) -> bool {
        self.selectors.iter().any(|simple| simple.is_pseudo_class("root"))
    }
}

impl<'a> Selector<'a> {
    pub fn new(node: &'a Node<'a>) -> Self {
        let is_combinator = |child: &Node| child.kind == Kind::Combinator;
        let combinators = node.children.iter().filter(|child| is_combinator(child)).map(|combinator| combinator.text);
        let compounds: Vec<_> = std::iter::once("")
            .chain(combinators)
            .zip(node.children.split(is_combinator))
            .map(|(combinator, selectors)| CompoundSelector::new(combinator, selectors))
            .collect();
        let is_used = compounds.iter().all(|compound| compound.is_global)
            || matches!(&compounds[..], [compound] if compound.is_host() || compound.is_root());
        Selector { node, compounds, is_used: Cell::new(is_used) }
    }

    /// Returns the compound selectors without the global ones at the end.
    pub fn get_local_compounds(&self) -> &[CompoundSelector<'a>] {
        let last_index = self.compounds.iter().rposition(|compound| !compound.is_global);
        &self.compounds[..last_index.map_or(0, |index| index + 1)]
    }

    pub fn count_scoped_compounds(&self) -> usize {
        self.compounds.iter().filter(|compound| compound.is_scoped.get()).count()
    }

    pub fn validate_structure(&self, source: &str) -> Result {
        let mut after_leading_globals = self.get_local_compounds().iter().skip_while(|compound| compound.is_global);
        if let Some(compound) = after_leading_globals.find(|compound| compound.is_global) {
            return Err(errors::css_invalid_global(compound.selectors[0].span));
        }
        if self.node.children.len() > 1 {
            for global in self.node.children.iter().filter(|simple| simple.is_pseudo_class("global")) {
                if is_selector_list(global.children[0].text) {
                    return Err(errors::css_invalid_global_list(global.span));
                }
            }
        }
        let modifiers = self.compounds.iter().flat_map(|compound| compound.selectors.iter().skip(1));
        for global in modifiers.filter(|simple| simple.is_pseudo_class("global")) {
            // A type selector cannot follow another simple selector.
            if !global.children[0].text.starts_with(|first| ".:#[".contains(first) || is_whitespace(first)) {
                return Err(errors::css_invalid_global_position(global.span));
            }
        }
        if self.compounds.iter().any(|compound| compound.selectors.is_empty()) {
            return Err(errors::css_invalid_selector(self.node.span, self.node.span.get_text(source).trim_end()));
        }
        Ok(())
    }
}

/// Whether `selector` has an unescaped comma outside brackets. A comma counts as inside if the next bracket closes.
fn is_selector_list(selector: &str) -> bool {
    selector.match_indices(',').any(|(comma_index, _)| {
        let before_next_opening = selector[comma_index + 1..].split(['(', '[']).next().unwrap_or_default();
        let is_in_brackets = before_next_opening
            .match_indices([')', ']'])
            .any(|(index, _)| index > 0 && !before_next_opening[..index].ends_with('\\'));
        comma_index > 0 && !selector[..comma_index].ends_with('\\') && !is_in_brackets
    })
}
