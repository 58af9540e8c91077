//! Collects the static part of each fragment and serializes it. The runtime builds it once and then clones it.
//!
//! Upstream: `phases/3-transform/client/transform-template/index.js`,
//! `phases/3-transform/client/transform-template/template.js`,
//! `phases/3-transform/client/transform-template/fix-attribute-casing.js`, `../constants.js`.

use std::iter::Peekable;
use std::slice::Iter;

use rustc_hash::FxHashMap;
use sv_base::{Feature, Span, html, js_value};
use sv_emit::{Builder, call, call_statement};
use sv_syntax::ast::{Namespace, Text};
use sv_syntax::js::{Js, JsNodeKind};

use crate::CompilationUnit;
use crate::client::Client;
use crate::runtime;

const TEMPLATE_FRAGMENT: u8 = 1;
const TEMPLATE_USE_IMPORT_NODE: u8 = 2;
const TEMPLATE_USE_SVG: u8 = 4;
const TEMPLATE_USE_MATHML: u8 = 8;

#[derive(Clone, Copy)]
pub(super) struct StartTag<'a> {
    pub name: &'a str,
    /// The source offset of the element.
    pub start: u32,
    /// Whether attribute names are case-insensitive.
    pub is_html: bool,
    pub is_custom_element: bool,
}

#[derive(Clone, Copy)]
enum TemplateOperation<'a> {
    Open(StartTag<'a>),
    Attribute {
        name: &'a str,
        value: &'a str,
    },
    Close {
        name: &'a str,
    },
    Text(&'a Text<'a>),
    /// An empty comment is an anchor.
    Comment(&'a str),
}

/// The type of DOM node that a template creates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TemplateRoot {
    Element,
    Fragment,
    /// The fragment inside a customizable select.
    SelectContent,
}

/// The name of the variable that holds a template.
#[derive(Clone, Copy)]
pub(super) enum TemplateName<'a> {
    /// The stem of a name that is generated only if no equal template exists.
    Preferred(&'a str),
    /// The identifier that was generated before the content, in a release without `TEMPLATES_DEDUPLICATED`.
    Generated(Js<'a>),
}

impl<'a> TemplateName<'a> {
    fn into_identifier(self, unit: &CompilationUnit<'a>) -> Js<'a> {
        match self {
            Self::Preferred(name) => unit.generate_id(name),
            Self::Generated(identifier) => identifier,
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct TemplateKey<'a> {
    html: &'a str,
    namespace: u8,
    flags: u8,
}

#[derive(Default)]
pub(in crate::client) struct Template<'a> {
    /// The operations of all fragments that are being lowered, innermost last.
    operations: Vec<TemplateOperation<'a>>,
    html_buffer: String,
    /// The identifier of each hoisted template, so that equal templates are declared once.
    hoisted_ids: FxHashMap<TemplateKey<'a>, Js<'a>>,
}

impl<'a> Template<'a> {
    pub(super) fn get_checkpoint(&self) -> usize {
        self.operations.len()
    }

    pub(super) fn truncate_to_checkpoint(&mut self, checkpoint: usize) {
        self.operations.truncate(checkpoint);
    }

    pub(super) fn push_element(&mut self, tag: StartTag<'a>) {
        self.operations.push(TemplateOperation::Open(tag));
    }

    pub(super) fn set_prop(&mut self, name: &'a str, value: &'a str) {
        self.operations.push(TemplateOperation::Attribute { name, value });
    }

    pub(super) fn pop_element(&mut self, name: &'a str) {
        self.operations.push(TemplateOperation::Close { name });
    }

    pub(super) fn push_text(&mut self, text: &'a Text<'a>) {
        self.operations.push(TemplateOperation::Text(text));
    }

    /// Adds a text node whose content is set by code.
    pub(super) fn push_text_placeholder(&mut self) {
        self.push_text(&Text { span: Span::NONE, raw: " ", data: " " });
    }

    pub(super) fn push_comment(&mut self, data: &'a str) {
        self.operations.push(TemplateOperation::Comment(data));
    }

    pub(super) fn push_anchor(&mut self) {
        self.push_comment("");
    }
}

/// The DOM nodes that one call of a template creates.
#[derive(Clone, Copy)]
pub(super) struct TemplateInstance<'a> {
    pub identifier: Js<'a>,
    /// The statement that creates the nodes and declares `identifier`.
    pub declaration: Js<'a>,
    /// In development, the statement that assigns source locations to hydrated elements
    /// (`build_hydration_locations_statement`).
    pub hydration_locations: Option<Js<'a>>,
}

impl<'a> Client<'a> {
    /// Returns the name of a template whose content is lowered next.
    pub(super) fn prepare_template_name(&self, preferred_name: &'a str) -> TemplateName<'a> {
        if self.analysis.features.contains(Feature::TEMPLATES_DEDUPLICATED) {
            TemplateName::Preferred(preferred_name)
        } else {
            TemplateName::Generated(self.generate_id(preferred_name))
        }
    }

    /// Consumes the operations after `checkpoint` as the template `name`. `identifier` is declared as its clone.
    pub(super) fn instantiate_template(
        &mut self,
        checkpoint: usize,
        name: TemplateName<'a>,
        root: TemplateRoot,
        identifier: Js<'a>,
    ) -> TemplateInstance<'a> {
        let b = self.b;
        let can_use_comment = root != TemplateRoot::SelectContent
            || self.analysis.features.contains(Feature::SELECT_CONTENT_ANCHOR_USES_COMMENT);
        let template = match self.template.operations[checkpoint..] {
            [TemplateOperation::Comment(_)] if can_use_comment => b.id(runtime::COMMENT),
            _ => self.transform_template(checkpoint, name, root),
        };
        let hydration_locations = needs_hydration_locations(self.unit, &self.template.operations[checkpoint..])
            .then(|| call_statement!(b, b.static_member(template, "hydrate_assign_locations"), identifier));
        self.template.truncate_to_checkpoint(checkpoint);
        TemplateInstance { identifier, declaration: b.var(identifier, call!(b, template)), hydration_locations }
    }

    /// Hoists a template of the operations after `checkpoint` unless an equal one exists, and returns its identifier.
    fn transform_template(&mut self, checkpoint: usize, name: TemplateName<'a>, root: TemplateRoot) -> Js<'a> {
        let b = self.b;
        let unit = self.unit;
        let namespace = self.get_namespace();
        let Template { operations, html_buffer, hoisted_ids } = &mut self.template;
        let operations = &operations[checkpoint..];
        let flags = get_template_flags(unit, operations, root);
        let identifier;
        let mut factory;
        if unit.options.tree_fragments || !unit.targets_dom() {
            identifier = name.into_identifier(unit);
            factory = build_tree_factory(unit, operations, namespace, flags);
        } else {
            write_html(operations, html_buffer);
            let key = TemplateKey { html: b.arena.alloc_str(html_buffer), namespace: namespace as u8, flags };
            if let Some(&existing) = hoisted_ids.get(&key) {
                return existing;
            }
            identifier = name.into_identifier(unit);
            factory = build_html_factory(b, key.html, namespace, flags);
            // In development, equal templates differ in their source locations.
            if !unit.options.dev && matches!(name, TemplateName::Preferred(_)) {
                hoisted_ids.insert(key, identifier);
            }
        }
        let is_script =
            |operation: &TemplateOperation| matches!(operation, TemplateOperation::Open(tag) if tag.name == "script");
        if unit.targets_dom() && operations.iter().any(is_script) {
            factory = call!(b, runtime::WITH_SCRIPT, factory);
        }
        let allows_empty_locations = !unit.analysis.features.contains(Feature::LOCATIONS_ASSIGNED_AFTER_HYDRATION);
        if unit.options.dev && (allows_empty_locations || has_element(operations)) {
            let locations = b.array(&build_locations(unit, &mut operations.iter()));
            factory = call!(b, runtime::ADD_LOCATIONS, factory, unit.build_filename_member(), locations);
        }
        self.shared.hoisted.push(b.var(identifier, factory));
        identifier
    }
}

fn has_element(operations: &[TemplateOperation]) -> bool {
    operations.iter().any(|operation| matches!(operation, TemplateOperation::Open(_)))
}

fn needs_hydration_locations(unit: &CompilationUnit, operations: &[TemplateOperation]) -> bool {
    unit.options.dev
        && unit.analysis.features.contains(Feature::LOCATIONS_ASSIGNED_AFTER_HYDRATION)
        && has_element(operations)
}

/// Returns the flags that do not depend on the namespace.
fn get_template_flags(unit: &CompilationUnit, operations: &[TemplateOperation], root: TemplateRoot) -> u8 {
    let needs_import_node = |operation: &TemplateOperation| matches!(operation, TemplateOperation::Open(tag) if tag.is_custom_element || tag.name == "video");
    let mut flags = if root == TemplateRoot::Element { 0 } else { TEMPLATE_FRAGMENT };
    if !unit.analysis.features.contains(Feature::TEMPLATES_WITHOUT_IMPORT_NODE_FLAG)
        && root != TemplateRoot::SelectContent
        && operations.iter().any(needs_import_node)
    {
        flags |= TEMPLATE_USE_IMPORT_NODE;
    }
    flags
}

fn build_html_factory<'a>(b: Builder<'a>, html: &'a str, namespace: Namespace, flags: u8) -> Js<'a> {
    let callee = match namespace {
        Namespace::Html => runtime::FROM_HTML,
        Namespace::Svg => runtime::FROM_SVG,
        Namespace::MathMl => runtime::FROM_MATHML,
    };
    let flags = (flags != 0).then(|| b.number(flags));
    call!(b, callee, b.template_literal(&[html], &[]), flags)
}

/// Replaces the content of `output` with the HTML of `operations`.
fn write_html(operations: &[TemplateOperation], output: &mut String) {
    output.clear();
    // The start tag whose `>` has not been written.
    let mut open_tag: Option<StartTag> = None;
    let mut operations = operations.iter();
    while let Some(&operation) = operations.next() {
        if !matches!(operation, TemplateOperation::Attribute { .. })
            && let Some(tag) = open_tag.take()
        {
            if html::is_void(tag.name) {
                output.push_str("/>");
                // A void element has no end tag, and its children are dropped.
                if !matches!(operation, TemplateOperation::Close { .. }) {
                    operations.find(|next| matches!(next, TemplateOperation::Close { name } if *name == tag.name));
                }
                continue;
            }
            output.push('>');
        }
        match operation {
            TemplateOperation::Open(tag) => {
                output.extend(["<", tag.name]);
                open_tag = Some(tag);
            }
            TemplateOperation::Attribute { name, value } => {
                let is_html = open_tag.is_some_and(|tag| tag.is_html);
                let name = if is_html { js_value::to_lower_case(name) } else { name.into() };
                output.extend([" ", &name, "=\"", &html::escape_attribute(value), "\""]);
            }
            TemplateOperation::Close { name } => output.extend(["</", name, ">"]),
            TemplateOperation::Text(text) => output.push_str(text.raw),
            TemplateOperation::Comment("") => output.push_str("<!>"),
            TemplateOperation::Comment(data) => output.extend(["<!--", data, "-->"]),
        }
    }
}

type OperationStream<'s, 'a> = Peekable<Iter<'s, TemplateOperation<'a>>>;

/// Builds the `$.from_tree` call, which creates the nodes without an HTML parser.
fn build_tree_factory<'a>(
    unit: &CompilationUnit<'a>,
    operations: &[TemplateOperation<'a>],
    namespace: Namespace,
    mut flags: u8,
) -> Js<'a> {
    let b = unit.b;
    let mut nodes = build_tree_children(unit, &mut operations.iter().peekable(), "");
    // The runtime treats a leading comment as the start marker of the fragment.
    if let Some(TemplateOperation::Comment(_)) = operations.first() {
        nodes.insert(0, b.node(JsNodeKind::Elision));
    }
    flags |= match namespace {
        Namespace::Html => 0,
        Namespace::Svg => TEMPLATE_USE_SVG,
        Namespace::MathMl => TEMPLATE_USE_MATHML,
    };
    call!(b, runtime::FROM_TREE, b.array(&nodes), (flags != 0).then(|| b.number(flags)))
}

/// Builds the nodes in `operations` up to the end of the element `parent_name`.
fn build_tree_children<'a>(
    unit: &CompilationUnit<'a>,
    operations: &mut OperationStream<'_, 'a>,
    parent_name: &str,
) -> Vec<Js<'a>> {
    let b = unit.b;
    let mut children = Vec::new();
    while let Some(&operation) = operations.next() {
        let child = match operation {
            TemplateOperation::Close { .. } | TemplateOperation::Attribute { .. } => break,
            TemplateOperation::Comment("") => b.node(JsNodeKind::Elision),
            TemplateOperation::Comment(data) => b.string_array([b.concat_strs(["// ", data])]),
            TemplateOperation::Open(tag) => build_tree_element(unit, tag, operations),
            TemplateOperation::Text(text) => {
                let mut data = text.data;
                while let Some(TemplateOperation::Text(next_text)) = operations.peek() {
                    data = b.concat_strs([data, next_text.data]);
                    operations.next();
                }
                if children.is_empty() && matches!(parent_name, "pre" | "textarea") {
                    data = html::strip_leading_newline(data);
                }
                b.string(data)
            }
        };
        children.push(child);
    }
    children
}

/// Builds `[name, attributes, ...children]` for the element that `tag` opens.
fn build_tree_element<'a>(
    unit: &CompilationUnit<'a>,
    tag: StartTag<'a>,
    operations: &mut OperationStream<'_, 'a>,
) -> Js<'a> {
    let b = unit.b;
    let keeps_case = !tag.is_html && unit.analysis.features.contains(Feature::TREE_KEEPS_FOREIGN_ATTRIBUTE_CASE);
    let mut properties = Vec::new();
    while let Some(&&TemplateOperation::Attribute { name, value }) = operations.peek() {
        let name = if keeps_case { name } else { b.alloc_str(html::fix_attribute_casing(name)) };
        properties.push(b.property(name, b.string(value)));
        operations.next();
    }
    let children = build_tree_children(unit, operations, tag.name);
    let attributes = if !properties.is_empty() {
        Some(b.object(&properties))
    } else if !children.is_empty() {
        Some(b.null())
    } else {
        None
    };
    b.array_from_iter([b.string(tag.name)].into_iter().chain(attributes).chain(children))
}

/// Builds `[line, column, children]` for each element in `operations` up to the end of their parent.
fn build_locations<'a>(unit: &CompilationUnit<'a>, operations: &mut Iter<TemplateOperation<'a>>) -> Vec<Js<'a>> {
    let b = unit.b;
    let mut locations = Vec::new();
    while let Some(operation) = operations.next() {
        match operation {
            TemplateOperation::Close { .. } => break,
            TemplateOperation::Open(tag) => {
                let children = build_locations(unit, operations);
                let [line, column] = unit.build_line_and_column(tag.start);
                locations.push(if children.is_empty() {
                    b.array(&[line, column])
                } else {
                    b.array(&[line, column, b.array(&children)])
                });
            }
            _ => {}
        }
    }
    locations
}
