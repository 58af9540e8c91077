//! Computes patch flags, which tell the runtime what can differ between two renders of a node.

use crate::ast::{Directive, DirectiveKind, Element, Node};

pub type PatchFlags = u16;

pub const TEXT: PatchFlags = 1;
pub const CLASS: PatchFlags = 2;
pub const STYLE: PatchFlags = 4;
pub const PROPS: PatchFlags = 8;
pub const FULL_PROPS: PatchFlags = 16;
pub const EVENT: PatchFlags = 32;
pub const SLOTS: PatchFlags = 64;
pub const STABLE_FRAGMENT: PatchFlags = 128;
pub const KEYED_FRAGMENT: PatchFlags = 256;
pub const UNKEYED_FRAGMENT: PatchFlags = 512;
pub const NEED_PATCH: PatchFlags = 1024;

/// With any of these flags the runtime diffs the children, because no block can track them.
pub const FRAGMENT: PatchFlags = STABLE_FRAGMENT | KEYED_FRAGMENT | UNKEYED_FRAGMENT;

/// Returns the flag that the `bind`, `on` or `ref` directive `directive` sets on `element`.
pub fn get_prop_flag(element: &Element, directive: &Directive) -> PatchFlags {
    match (directive.kind, directive.argument.text) {
        (DirectiveKind::On, _) => EVENT,
        (DirectiveKind::Ref, _) | (_, "ref") => NEED_PATCH,
        (_, "key") => 0,
        (_, "class") if !element.is_component() => CLASS,
        (_, "style") if !element.is_component() => STYLE,
        _ => PROPS,
    }
}

/// Returns the flags that `children` set on their parent element.
pub fn compute_children_flags(children: &[Node]) -> PatchFlags {
    let flags = children.iter().fold(0, |flags, &child| flags | compute_child_flags(child));
    if flags != 0 && children.len() > 1 { flags | STABLE_FRAGMENT } else { flags }
}

fn compute_child_flags(child: Node) -> PatchFlags {
    let Node::Element(element) = child else { return if child.is_static() { 0 } else { TEXT } };
    let mut flags = if element.tag == "slot" { SLOTS | STABLE_FRAGMENT } else { 0 };
    for directive in element.directives {
        flags |= match directive.kind {
            DirectiveKind::Each if element.has_bound_key() => KEYED_FRAGMENT,
            DirectiveKind::Each => UNKEYED_FRAGMENT,
            DirectiveKind::Slot => SLOTS | STABLE_FRAGMENT,
            kind if kind.is_branch() => STABLE_FRAGMENT,
            _ => 0,
        };
    }
    flags
}
