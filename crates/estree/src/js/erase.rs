//! Removes TypeScript syntax from the AST of a component that compiled without errors.
//!
//! Upstream: `phases/1-parse/remove_typescript_nodes.js`.

use crate::value::{Node, Value};

pub fn erase_types(node: &mut Node) {
    while is_cast(node)
        && let Some(operand) = node.remove_child("expression")
    {
        *node = operand;
    }
    if is_type_only(node) {
        *node = Node::without_span("EmptyStatement");
        return;
    }
    let node_type = node.head.node_type;
    node.fields.retain(|(key, _)| !is_type_field(node_type, key));
    for (key, value) in &mut node.fields {
        let Value::List(items) = value else { continue };
        items.retain(|item| {
            item.as_node().is_none_or(|item| match (node_type, *key) {
                ("ClassBody", "body") => !is_type_member(item),
                (_, "specifiers") => !has_type_kind(item),
                ("FunctionDeclaration" | "FunctionExpression", "params") => !item.has_text("name", "this"),
                _ => true,
            })
        });
    }
    for child in node.iter_children_mut() {
        erase_types(child);
    }
}

pub(super) fn is_cast(node: &Node) -> bool {
    matches!(
        node.head.node_type,
        "TSAsExpression"
            | "TSSatisfiesExpression"
            | "TSNonNullExpression"
            | "TSTypeAssertion"
            | "TSInstantiationExpression"
    )
}

fn has_type_kind(node: &Node) -> bool {
    node.has_text("importKind", "type") || node.has_text("exportKind", "type")
}

fn is_type_only(node: &Node) -> bool {
    let specifiers = if let Some(Value::List(specifiers)) = node.get("specifiers") { &specifiers[..] } else { &[] };
    let has_only_type_specifiers = specifiers.iter().filter_map(Value::as_node).all(has_type_kind);
    match node.head.node_type {
        "TSInterfaceDeclaration" | "TSTypeAliasDeclaration" | "TSDeclareFunction" | "TSModuleDeclaration" => true,
        "ClassDeclaration" | "VariableDeclaration" => node.has_flag("declare"),
        "ImportDeclaration" => has_type_kind(node) || !specifiers.is_empty() && has_only_type_specifiers,
        "ExportNamedDeclaration" => {
            has_type_kind(node) || node.get_child("declaration").map_or(has_only_type_specifiers, is_type_only)
        }
        "ExportAllDeclaration" => has_type_kind(node),
        _ => false,
    }
}

fn is_type_member(member: &Node) -> bool {
    match member.head.node_type {
        "TSIndexSignature" => true,
        "PropertyDefinition" => member.has_flag("declare") || member.has_flag("abstract"),
        _ => member.get_child("value").is_some_and(|value| value.head.node_type == "TSDeclareMethod"),
    }
}

fn is_type_field(node_type: &str, key: &str) -> bool {
    match key {
        "typeAnnotation" | "typeParameters" | "typeArguments" | "returnType" | "superTypeParameters" => true,
        "accessibility" | "readonly" | "definite" | "override" | "implements" | "abstract" => true,
        "optional" => !matches!(node_type, "MemberExpression" | "CallExpression"),
        _ => false,
    }
}
