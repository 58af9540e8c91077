//! Generates the `.d.ts` of a `.lyt` file from the options object in its script.

use sv_base::Result;
use sv_base::js_value::is_ascii_identifier;
use sv_emit::{Builder, print_module};
use sv_syntax::js::*;

use super::module::{get_default_export, get_exported_names};
use crate::pipeline::print_expression;

const COMPONENT_DECLARATION: &str = "
declare const component: {
	new (): { $props: ComponentProps; $emit: ComponentEmits };
	render(context: any): any;
	[option: string]: any;
};
export default component;
";

/// An element of an array of names, which has no `value`, or a property of an object.
struct Member<'a> {
    name: &'a str,
    value: Option<Js<'a>>,
}

#[derive(Default)]
struct MemberList<'a> {
    members: Vec<Member<'a>>,
    /// Whether there can be members whose names are not statically known, such as those of a spread.
    has_unknown_members: bool,
}

pub fn print_declarations<'a>(b: Builder<'a>, source: &'a str, script: &[Js<'a>]) -> Result<String> {
    let mut options = None;
    for statement in script {
        if let Some(value) = get_default_export(statement)? {
            options = Some(resolve_definition(value, script));
        }
    }
    let get_option_members = |name| Some(collect_members(resolve_definition(find_property(options?, name)?, script)));
    let quote_string = |text: &str| print_expression(b, b.string(b.arena.alloc_str(text)), "").code;
    let format_key = |name: &str| if is_ascii_identifier(name) { name.to_owned() } else { quote_string(name) };

    let mut text = String::from("export interface ComponentProps {\n");
    let props = get_option_members("props").unwrap_or_default();
    for Member { name, value } in props.members {
        let optional_marker = if value.is_some_and(is_required_prop) { "" } else { "?" };
        text += &format!("\t{}{optional_marker}: {};\n", format_key(name), value.map_or("any".into(), infer_prop_type));
    }
    if props.has_unknown_members {
        text += "\t[prop: string]: any;\n";
    }

    text += "}\n\nexport interface ComponentEmits {\n";
    let emits = get_option_members("emits").unwrap_or(MemberList { members: Vec::new(), has_unknown_members: true });
    for member in emits.members {
        text += &format!("\t(event: {}, ...args: any[]): void;\n", quote_string(member.name));
    }
    if emits.has_unknown_members {
        text += "\t(event: string, ...args: any[]): void;\n";
    }
    text.extend(["}\n", COMPONENT_DECLARATION]);

    for (index, name) in script.iter().flat_map(|statement| get_exported_names(statement)).enumerate() {
        text += &format!("declare const export_{index}: any;\nexport {{ export_{index} as {} }};\n", format_key(name));
    }
    for &statement in script {
        if let JsNodeKind::ExportAll(ModuleDeclaration { specifiers: [], .. }) = statement.kind {
            text += &print_module("", &[statement], source, &[]).code;
        }
    }
    Ok(text)
}

/// Replaces a top-level variable of `script` with its initializer, and then a call such as `defineComponent({ … })`
/// with its object argument.
fn resolve_definition<'a>(value: Js<'a>, script: &[Js<'a>]) -> Js<'a> {
    let mut declarators = script.iter().flat_map(|statement| statement.iter_declarators());
    let declarator =
        declarators.find(|(id, _)| id.is_identifier() && id.get_identifier_name() == value.get_identifier_name());
    let value = declarator.and_then(|(_, init)| init).unwrap_or(value);
    match value.get_arguments().first() {
        Some(&argument) if matches!(argument.kind, JsNodeKind::Object(_)) => argument,
        _ => value,
    }
}

fn find_property<'a>(object: Js<'a>, name: &str) -> Option<Js<'a>> {
    collect_members(object).members.into_iter().rfind(|member| member.name == name)?.value
}

fn collect_members(array_or_object: Js<'_>) -> MemberList<'_> {
    let (JsNodeKind::Array(items) | JsNodeKind::Object(items)) = array_or_object.kind else {
        return MemberList { members: Vec::new(), has_unknown_members: true };
    };
    let mut list = MemberList::default();
    for item in items {
        match item.kind {
            JsNodeKind::String(name) => list.members.push(Member { name, value: None }),
            JsNodeKind::Property { key, value, computed: false, .. } if !key.get_text().is_empty() => {
                list.members.push(Member { name: key.get_text(), value: Some(value) });
            }
            _ => list.has_unknown_members = true,
        }
    }
    list
}

fn is_required_prop(definition: Js) -> bool {
    find_property(definition, "required").is_some_and(|value| matches!(value.kind, JsNodeKind::Boolean(true)))
}

/// Returns the TypeScript type for a prop `definition`: a constructor, an array of them, or an object with a `type`.
fn infer_prop_type(definition: Js) -> String {
    match definition.kind {
        JsNodeKind::Array(alternatives @ [_, ..]) => {
            alternatives.iter().map(|alternative| infer_prop_type(alternative)).collect::<Vec<_>>().join(" | ")
        }
        JsNodeKind::Object(_) => find_property(definition, "type").map_or("any".into(), infer_prop_type),
        _ => String::from(match definition.get_identifier_name() {
            Some("String") => "string",
            Some("Number") => "number",
            Some("Boolean") => "boolean",
            Some("BigInt") => "bigint",
            Some("Symbol") => "symbol",
            Some("Date") => "Date",
            Some("Array") => "any[]",
            Some("Object") => "Record<string, any>",
            Some("Function") => "((...args: any[]) => any)",
            _ => "any",
        }),
    }
}
