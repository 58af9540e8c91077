//! The position of each element in the template.

use sv_syntax::ast::{Attribute, Element, Fragment, Namespace, Node, SnippetBlock};

/// A fragment and the linked list of its ancestors, up to the root.
pub struct AncestorPath<'a> {
    /// For the children of a component, only the nodes of one slot.
    pub fragment: Fragment<'a>,
    /// The node that owns `fragment`, and the path of the fragment that contains that node. `None` for the root.
    pub parent: Option<(Node<'a>, &'a AncestorPath<'a>)>,
}

impl<'a> AncestorPath<'a> {
    pub fn get_owner(&self) -> Option<Node<'a>> {
        self.parent.map(|(owner, _)| owner)
    }

    /// Returns the ancestor nodes of the fragment, innermost first.
    pub fn iter_ancestors(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        std::iter::successors(self.parent, |(_, path)| path.parent).map(|(owner, _)| owner)
    }
}

#[derive(Clone, Copy, Default)]
pub struct ElementMetadata<'a> {
    /// The fragment that contains the element. Set for every element that the check pass has visited.
    pub ancestor_path: Option<&'a AncestorPath<'a>>,
    /// The written attributes, then the implied ones: the dynamic content of a `<textarea>` as `value`,
    /// and an empty `class` or `style` that the scoping class and directives extend.
    pub attributes: &'a [Attribute<'a>],
    /// The children. Empty if they were converted to a `value` attribute.
    pub children: &'a [Node<'a>],
    pub namespace: Namespace,
    /// Whether a selector of the component's stylesheet can match the element, which then needs the scoping class.
    pub is_scoped: bool,
}

#[derive(Default)]
pub struct TemplateStructure<'a> {
    /// Indexed by `ElementId`.
    pub element_metadata: &'a mut [ElementMetadata<'a>],
    /// The regular elements and `<svelte:element>`s, in pre-order.
    pub dom_elements: Vec<&'a Element<'a>>,
    pub snippets: Vec<&'a SnippetBlock<'a>>,
}

impl<'a> TemplateStructure<'a> {
    pub fn get_element_metadata(&self, element: &Element<'a>) -> &ElementMetadata<'a> {
        &self.element_metadata[element.id.index()]
    }
}
