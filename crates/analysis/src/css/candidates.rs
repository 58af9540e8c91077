//! Numbers the nodes that a selector can match, and filters sets of them by type, class, id and attribute selectors.
//!
//! A candidate is a DOM element of the template, or unknown content: a node that can render elements of other files,
//! or the page outside the component.
//!
//! Upstream: `phases/2-analyze/css/css-match.js`, `phases/2-analyze/visitors/HtmlTag.js`,
//! `phases/2-analyze/visitors/SlotElement.js`.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use sv_base::Features;
use sv_base::js_value::{is_whitespace, to_lower_case};
use sv_syntax::ast::{Attribute, Element, ElementKind, Fragment, Node, SnippetBlock};
use sv_syntax::css::{AttributeMatcher, SimpleSelector, SimpleSelectorKind};

use super::attributes::{AttributeCondition, unescape_css, visit_class_names};
use crate::Analysis;

/// A set of candidate indices: each `ElementId`, then the page, then the `{@render}` and `{@html}` tags.
pub(super) type CandidateSet = FixedBitSet;

pub(super) struct Candidates<'c, 'a> {
    pub analysis: &'c Analysis<'a>,
    pub template: Fragment<'a>,
    pub features: Features,
    /// The DOM elements.
    pub elements: CandidateSet,
    /// The candidates that a rule can style: all but the elements in `<svelte:head>`.
    pub subjects: CandidateSet,
    /// The candidates with no enclosing DOM element in the source.
    pub top_level: CandidateSet,
    pub snippets: Vec<&'a SnippetBlock<'a>>,
    /// The components, boundaries and `{@render}` tags.
    pub snippet_renderers: Vec<Node<'a>>,
    /// By `ElementId`. `None` for all but DOM elements.
    element_entries: Vec<Option<ElementEntry<'a>>>,
    /// By the start offset of the tag.
    tag_indices: FxHashMap<u32, usize>,
    elements_by_class: FxHashMap<Cow<'a, str>, SmallVec<u32, 4>>,
    /// The candidates that no class selector rules out.
    with_unknown_classes: CandidateSet,
}

#[derive(Clone)]
struct ElementEntry<'a> {
    element: &'a Element<'a>,
    lowercase_name: Cow<'a, str>,
    attributes: &'a [Attribute<'a>],
    /// The index of the enclosing DOM element in the source.
    parent: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct FragmentContext {
    parent: Option<usize>,
    is_in_head: bool,
}

impl<'c, 'a> Candidates<'c, 'a> {
    pub fn new(template: Fragment<'a>, analysis: &'c Analysis<'a>) -> Self {
        let element_count = analysis.structure.element_metadata.len();
        let empty_set = CandidateSet::with_capacity(element_count + 1);
        let mut candidates = Candidates {
            analysis,
            template,
            features: analysis.features,
            elements: empty_set.clone(),
            subjects: empty_set.clone(),
            top_level: empty_set.clone(),
            snippets: Vec::new(),
            snippet_renderers: Vec::new(),
            element_entries: vec![None; element_count],
            tag_indices: FxHashMap::default(),
            elements_by_class: FxHashMap::with_capacity_and_hasher(element_count, Default::default()),
            with_unknown_classes: empty_set,
        };
        candidates.add_unknown_content(candidates.get_page_index(), FragmentContext::default());
        candidates.visit_fragment(template, FragmentContext::default());
        let count = candidates.len();
        candidates.elements.grow(count);
        candidates.top_level.grow(count);
        candidates
    }

    fn visit_fragment(&mut self, fragment: Fragment<'a>, context: FragmentContext) {
        for &node in fragment.nodes {
            let mut child_context = context;
            match node {
                Node::Element(element) if element.is_dom_element() => {
                    self.add_element(element, context);
                    child_context.parent = Some(element.id.index());
                }
                Node::Element(element) if element.kind == ElementKind::SvelteHead => child_context.is_in_head = true,
                Node::Element(element) if element.kind == ElementKind::Slot => {
                    self.add_unknown_content(element.id.index(), context);
                }
                Node::Element(element) if element.is_component() || element.kind == ElementKind::SvelteBoundary => {
                    self.add_unknown_content(element.id.index(), context);
                    self.snippet_renderers.push(node);
                }
                Node::RenderTag(_) => {
                    self.add_tag(node, context);
                    self.snippet_renderers.push(node);
                }
                Node::HtmlTag(_) => self.add_tag(node, context),
                Node::SnippetBlock(snippet) => self.snippets.push(snippet),
                _ => {}
            }
            for child_fragment in node.iter_fragments() {
                self.visit_fragment(child_fragment, child_context);
            }
        }
    }

    fn add_element(&mut self, element: &'a Element<'a>, context: FragmentContext) {
        let index = element.id.index();
        let attributes = self.analysis.structure.get_element_metadata(element).attributes;
        self.elements.insert(index);
        self.subjects.set(index, !context.is_in_head);
        self.top_level.set(index, context.parent.is_none());
        let add_class = |class| self.elements_by_class.entry(class).or_default().push(index as u32);
        self.with_unknown_classes.set(index, visit_class_names(attributes, self.features, add_class));
        let lowercase_name = to_lower_case(element.name);
        self.element_entries[index] =
            Some(ElementEntry { element, lowercase_name, attributes, parent: context.parent });
    }

    fn add_tag(&mut self, tag: Node, context: FragmentContext) {
        let index = self.len();
        self.tag_indices.insert(tag.get_span().start, index);
        self.add_unknown_content(index, context);
    }

    fn add_unknown_content(&mut self, index: usize, context: FragmentContext) {
        self.subjects.grow_and_insert(index);
        self.with_unknown_classes.grow_and_insert(index);
        if context.parent.is_none() {
            self.top_level.grow_and_insert(index);
        }
    }

    /// The number of indices, including those of the nodes with an `ElementId` that are not candidates.
    pub fn len(&self) -> usize {
        self.element_entries.len() + 1 + self.tag_indices.len()
    }

    pub fn create_empty_set(&self) -> CandidateSet {
        CandidateSet::with_capacity(self.len())
    }

    /// Returns the candidate that represents everything outside the component.
    pub fn get_page_index(&self) -> usize {
        self.element_entries.len()
    }

    /// Returns `None` if `node` is not a candidate.
    pub fn find_index(&self, node: Node) -> Option<usize> {
        match node {
            Node::Element(element) => {
                let index = element.id.index();
                (self.elements.contains(index) || self.subjects.contains(index)).then_some(index)
            }
            Node::RenderTag(_) | Node::HtmlTag(_) => self.tag_indices.get(&node.get_span().start).copied(),
            _ => None,
        }
    }

    /// Inserts the elements of `set`, with the elements that enclose them in the source, into `closure`.
    ///
    /// Requires that `closure` contains the enclosing elements of its members, so that each walk can stop early.
    pub fn insert_with_ancestors(&self, set: &CandidateSet, closure: &mut CandidateSet) {
        for index in set.ones() {
            let mut next = Some(index);
            while let Some(index) = next
                && let Some(Some(entry)) = self.element_entries.get(index)
                && !closure.put(index)
            {
                next = entry.parent;
            }
        }
    }

    /// Removes the elements that cannot match `simple` from `set`, if that is a type, class, id or attribute selector.
    /// Unknown content stays in `set`.
    pub fn filter_elements(&self, simple: &SimpleSelector, set: &mut CandidateSet) {
        let features = self.features;
        let condition = match simple.kind {
            SimpleSelectorKind::Type { .. } => return self.filter_by_type(&unescape_css(simple.name), set),
            SimpleSelectorKind::Class => {
                let class = unescape_css(simple.name);
                if !class.contains(is_whitespace) {
                    return self.filter_by_class(&class, set);
                }
                AttributeCondition::new("class", AttributeMatcher::Includes, class, features)
            }
            SimpleSelectorKind::Id => {
                AttributeCondition::new("id", AttributeMatcher::Equals, unescape_css(simple.name), features)
            }
            SimpleSelectorKind::Attribute(selector) => {
                AttributeCondition::from_selector(simple.name, selector, features)
            }
            _ => return,
        };
        self.retain_elements(set, |entry| condition.can_match(entry.element, entry.attributes));
    }

    fn filter_by_type(&self, name: &str, set: &mut CandidateSet) {
        if name != "*" {
            let name = to_lower_case(name);
            self.retain_elements(set, |entry| {
                entry.lowercase_name == name || entry.element.kind == ElementKind::SvelteElement
            });
        }
    }

    fn filter_by_class(&self, class: &str, set: &mut CandidateSet) {
        let indices = self.elements_by_class.get(class).into_iter().flatten().map(|&index| index as usize);
        let matches: SmallVec<usize, 16> = indices.filter(|&index| set.contains(index)).collect();
        set.intersect_with(&self.with_unknown_classes);
        set.extend(matches);
    }

    fn retain_elements(&self, set: &mut CandidateSet, is_match: impl Fn(&ElementEntry) -> bool) {
        let is_mismatch =
            |&index: &usize| matches!(self.element_entries.get(index), Some(Some(entry)) if !is_match(entry));
        let mut mismatches = self.create_empty_set();
        mismatches.extend(set.ones().filter(is_mismatch));
        set.difference_with(&mismatches);
    }
}
