//! Builds the component class, its accessors and its custom element definition.
//!
//! Upstream (Svelte 4): `compile/render_dom/index.js`.

use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind, ModuleDeclaration, ModuleExportName, ModuleSpecifier};

use super::Renderer;
use super::instance::WritableProp;
use crate::analyze::get_named_property;
use crate::runtime::{build_key, build_property};
use crate::{Variable, VariableFlags};

#[derive(Default)]
pub struct Accessors<'a> {
    /// The getter and setter definitions.
    members: Vec<Js<'a>>,
    getter_names: Vec<&'a str>,
}

/// The names of the module's functions that the constructor passes to `init`. `None` for one that is omitted.
pub struct InitArguments<'a> {
    pub instance: Option<&'a str>,
    pub create_fragment: Option<&'a str>,
    pub add_css: Option<&'a str>,
}

/// Why an accessor throws if `dev` is set.
#[derive(Clone, Copy)]
enum AccessorError<'a> {
    GetterDisabled,
    SetterDisabled,
    ReadOnly { export_name: &'a str },
}

impl<'a> Renderer<'a, '_> {
    /// Builds the `throw` statement for `error`. `None` unless `dev` is set.
    fn build_accessor_error(&self, error: AccessorError) -> Option<Js<'a>> {
        const OPTION_HINT: &str =
            "the component instance unless compiling with 'accessors: true' or '<svelte:options accessors/>'";
        if !self.is_dev() {
            return None;
        }
        let b = self.b;
        let tag = self.component.get_tag_name();
        let message = match error {
            AccessorError::GetterDisabled => {
                b.concat_strs(["<", tag, ">: Props cannot be read directly from ", OPTION_HINT])
            }
            AccessorError::SetterDisabled => {
                b.concat_strs(["<", tag, ">: Props cannot be set directly on ", OPTION_HINT])
            }
            AccessorError::ReadOnly { export_name } => {
                b.concat_strs(["<", tag, ">: Cannot set read-only property '", export_name, "'"])
            }
        };
        Some(statements!(b, "throw new @_Error('%message');"))
    }

    /// Adds the getter `name` that returns `value`. If `value` is `None`, the getter throws or is omitted.
    fn add_getter(&self, accessors: &mut Accessors<'a>, name: &'a str, value: Option<Js<'a>>) {
        let body = match value {
            Some(value) => Some(self.b.return_statement(value)),
            None => self.build_accessor_error(AccessorError::GetterDisabled),
        };
        if let Some(body) = body {
            let property_key = build_key(self.b, name);
            accessors.members.push(statements!(self.b, "get %property_key() { %*body }"));
            accessors.getter_names.push(name);
        }
    }

    pub fn build_accessors(&mut self) -> Accessors<'a> {
        let mut accessors = Accessors::default();
        for prop in self.component.iter_props().collect::<Vec<_>>() {
            self.add_prop_accessors(&mut accessors, prop);
        }
        for statement in std::mem::take(&mut self.component.scripts.instance_reexports) {
            self.add_reexport_getters(&mut accessors, statement);
        }
        accessors
    }

    fn add_prop_accessors(&mut self, accessors: &mut Accessors<'a>, prop: Variable<'a>) {
        let b = self.b;
        let has_accessors = self.component.component_options.accessors;
        let name = prop.name;
        let export_name = prop.export_name.unwrap_or_default();
        let is_writable = prop.flags.contains(VariableFlags::WRITABLE);
        let value = if is_writable && !has_accessors {
            None
        } else if prop.flags.contains(VariableFlags::HOISTABLE) {
            Some(b.id(name))
        } else {
            let index = self.component.get_context_index(prop.id);
            Some(js!(b, "this.$$.ctx[%index]"))
        };
        self.add_getter(accessors, export_name, value);

        if has_accessors && is_writable && !self.readonly_variables.contains_name(prop.id) {
            let property_key = build_key(b, export_name);
            let changes = b.object(&[build_property(b, export_name, b.id(name))]);
            accessors.members.push(statements!(b, "set %property_key(%name) { this.$$set(%changes); @flush(); }"));
            return;
        }
        let error = if has_accessors { AccessorError::ReadOnly { export_name } } else { AccessorError::SetterDisabled };
        if let Some(body) = self.build_accessor_error(error) {
            let property_key = build_key(b, export_name);
            accessors.members.push(statements!(b, "set %property_key(value) { %*body }"));
        }
    }

    /// Converts `statement`, an `export … from` of the instance script, to an import and a getter for each name.
    fn add_reexport_getters(&mut self, accessors: &mut Accessors<'a>, statement: Js<'a>) {
        let b = self.b;
        let JsNodeKind::ExportNamed(declaration) = statement.kind else { return };
        let has_accessors = self.component.component_options.accessors;
        let specifiers = b.collect_slice(declaration.specifiers.iter().filter_map(|specifier| {
            let export_name = specifier.get_external_name();
            let local = if has_accessors { Some(b.id(self.component.get_unique_name(export_name))) } else { None };
            self.add_getter(accessors, export_name, local);
            Some(ModuleSpecifier {
                span: specifier.span,
                local: local?,
                external: ModuleExportName::Named(specifier.local),
            })
        }));
        let import = JsNodeKind::ImportDeclaration(b.arena.alloc(ModuleDeclaration { specifiers, ..*declaration }));
        self.component.scripts.imports.push(b.replace_node(statement, import));
    }

    pub fn build_class(&mut self, arguments: InitArguments<'a>, accessors: &Accessors<'a>) -> Js<'a> {
        let b = self.b;
        let name = self.component.name;
        let props: Vec<_> = self.component.iter_props().collect();
        let prop_indexes = b.node(JsNodeKind::Object(b.collect_slice(props.iter().map(|prop| {
            build_property(b, prop.export_name.unwrap_or_default(), self.component.get_context_index(prop.id))
        }))));
        let build_id_or_null = |name: Option<&'a str>| name.map_or(b.null(), |name| b.id(name));
        let instance = build_id_or_null(arguments.instance);
        let create_fragment = build_id_or_null(arguments.create_fragment);
        let not_equal = self.build_not_equal();
        let dirty =
            if self.component.context.has_overflow() { Some(self.component.build_initial_dirty()) } else { None };
        let add_css = (arguments.add_css.is_some() || dirty.is_some()).then(|| build_id_or_null(arguments.add_css));
        let options = self.is_dev().then_some("options");
        let registration = self.is_dev().then(|| {
            statements!(
                b,
                "@dispatch_dev('SvelteRegisterComponent', { component: this, tagName: '%name', options, id: create_fragment.name });"
            )
        });
        statements!(
            b,
            "class %name extends @SvelteComponent {
                constructor(options) {
                    super(%options);
                    @init(this, options, %instance, %create_fragment, %not_equal, %prop_indexes, %add_css, %dirty);
                    %*registration
                }
                %*{accessors.members}
            }"
        )
    }

    pub fn build_custom_element(&self, accessors: &Accessors<'a>) -> Js<'a> {
        let b = self.b;
        let name = self.component.name;
        let options = &self.component.component_options.custom_element;
        let props = self.get_writable_props();
        let definitions = b.collect_slice(props.iter().map(|&prop| self.build_prop_definition(prop)));
        let slot_names = b.string_array(self.component.slots.iter().copied());
        let is_readonly = |getter_name: &&str| props.iter().all(|prop| prop.export_name != *getter_name);
        let readonly_names = b.string_array(accessors.getter_names.iter().copied().filter(is_readonly));
        let uses_shadow_dom = !options.is_shadow_disabled;
        let extend = options.extend;
        let class = js!(
            b,
            "@create_custom_element(%name, { %definitions }, %slot_names, %readonly_names, %uses_shadow_dom, %extend)"
        );
        match options.tag {
            Some(tag) => statements!(b, "@_customElements.define('%tag', %class);"),
            None => b.expression_statement(class),
        }
    }

    /// Builds the entry of `prop` in the `props` of a custom element. A boolean default implies `type: "Boolean"`.
    fn build_prop_definition(&self, prop: WritableProp<'a>) -> Js<'a> {
        let b = self.b;
        let definitions = &self.component.component_options.custom_element.props;
        let definition = definitions.iter().rfind(|(name, _)| *name == prop.export_name);
        let properties = definition.map_or(&[][..], |(_, properties)| properties);
        let has_type =
            properties.iter().any(|option| get_named_property(option).is_some_and(|(name, _)| name == "type"));
        let is_implicit_boolean = !has_type && prop.variable.flags.contains(VariableFlags::BOOLEAN);
        let inferred_type = is_implicit_boolean.then(|| b.property("type", b.string("Boolean")));
        let object = b.node(JsNodeKind::Object(b.collect_slice(properties.iter().copied().chain(inferred_type))));
        build_property(b, prop.export_name, object)
    }
}
