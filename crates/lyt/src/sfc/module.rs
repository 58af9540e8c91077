//! Combines the script and the render function in one module.

use rustc_hash::FxHashSet;
use sv_base::{Result, Span};
use sv_emit::Builder;
use sv_syntax::js::*;

use crate::ast::Node;
use crate::errors;
use crate::lower::names::{CONTEXT, NameGenerator, OPTIONS};
use crate::lower::{LoweredTemplate, LoweringOptions, lower_nodes};

pub struct ModuleInput<'a> {
    pub source: &'a str,
    pub script: &'a [Js<'a>],
    pub template: Option<&'a [Node<'a>]>,
    pub runtime_module: &'a str,
}

pub fn build_module<'a>(
    b: Builder<'a>,
    js_parser: &mut EmbeddedParser<'a>,
    input: ModuleInput<'a>,
    lowering_options: LoweringOptions<'a, '_>,
) -> Result<Vec<Js<'a>>> {
    let declarations = input.script.iter().flat_map(|statement| get_declared_identifiers(statement));
    let declared_names: FxHashSet<_> = declarations.map(|identifier| identifier.get_text()).collect();
    let mut script_names = declared_names.clone();
    for statement in input.script {
        statement.for_each_identifier(&mut |identifier| {
            script_names.insert(identifier.get_text());
        });
    }
    let names = NameGenerator::new(b, input.source, script_names);
    let options = names.get_top_level_name(OPTIONS);

    let mut body = Vec::with_capacity(input.script.len() + 4);
    if !input.script.iter().any(|statement| matches!(statement.kind, JsNodeKind::ExportDefault(_))) {
        body.push(b.const_(options, b.object(&[])));
    }
    for &statement in input.script {
        body.push(match get_default_export(statement)? {
            Some(value) => b.replace_node(statement, b.const_(options, value).kind.clone()),
            None => statement,
        });
    }
    if let Some(nodes) = input.template {
        let lowering_options = LoweringOptions { script_declarations: Some(&declared_names), ..lowering_options };
        let LoweredTemplate { expression, hoists, helpers } =
            lower_nodes(b, js_parser, &names, lowering_options, nodes)?;
        if !helpers.is_empty() {
            body.insert(0, build_helper_import(b, &names, &helpers, input.runtime_module));
        }
        body.extend(hoists.iter().map(|hoist| b.const_(hoist.name, hoist.value)));
        let render = b.function(None, &[b.id(CONTEXT)], b.block(&[b.return_statement(expression)]));
        body.push(b.expression_statement(b.assign(b.static_member(options, "render"), render)));
    }
    body.push(b.export_default(options));
    Ok(body)
}

/// Returns the component options if `statement` is `export default`. Rejects a default export of another form.
pub fn get_default_export(statement: Js<'_>) -> Result<Option<Js<'_>>> {
    match statement.kind {
        JsNodeKind::ExportDefault(value)
            if !value.is_literal() && !matches!(value.kind, JsNodeKind::Function(_) | JsNodeKind::Class(_)) =>
        {
            Ok(Some(value))
        }
        JsNodeKind::ExportDefault(_) => Err(errors::default_export_invalid(statement.span.start)),
        _ if get_exported_names(statement).contains(&"default") => {
            Err(errors::default_export_invalid(statement.span.start))
        }
        _ => Ok(None),
    }
}

/// Returns the names that `statement` exports. The result is empty for `export default`.
pub fn get_exported_names(statement: Js<'_>) -> Vec<&str> {
    match statement.kind {
        JsNodeKind::ExportDeclaration(declaration) => {
            declaration.extract_declared_identifiers().iter().map(|identifier| identifier.get_text()).collect()
        }
        JsNodeKind::ExportNamed(declaration) | JsNodeKind::ExportAll(declaration) => {
            declaration.specifiers.iter().map(ModuleSpecifier::get_external_name).collect()
        }
        _ => Vec::new(),
    }
}

fn get_declared_identifiers(statement: Js<'_>) -> PatternTargets<'_> {
    match statement.kind {
        JsNodeKind::ImportDeclaration(declaration) => {
            declaration.specifiers.iter().map(|specifier| specifier.local).collect()
        }
        JsNodeKind::ExportDeclaration(declaration) => declaration.extract_declared_identifiers(),
        _ => statement.extract_declared_identifiers(),
    }
}

fn build_helper_import<'a>(
    b: Builder<'a>,
    names: &NameGenerator<'a>,
    helpers: &[&'static str],
    runtime_module: &'a str,
) -> Js<'a> {
    let specifiers = b.collect_slice(helpers.iter().map(|&helper| ModuleSpecifier {
        span: Span::NONE,
        local: b.id(names.get_top_level_name(helper)),
        external: ModuleExportName::Named(b.identifier_name(helper)),
    }));
    b.node(JsNodeKind::ImportDeclaration(b.arena.alloc(ModuleDeclaration {
        specifiers,
        source: Some(b.string(runtime_module)),
        attributes: &[],
    })))
}
