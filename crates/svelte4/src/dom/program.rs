//! Assembles the module-level statements of a component.
//!
//! Upstream (Svelte 4): `compile/render_dom/index.js`.

use sv_quote::statements;
use sv_syntax::js::Js;

use super::class::InitArguments;
use super::{ModuleItem, Renderer};
use crate::EmbeddedCss;

impl<'a> Renderer<'a, '_> {
    pub fn build_program(&mut self, css: EmbeddedCss<'a>) -> Js<'a> {
        let b = self.b;
        let settings = self.component.compile_options;
        let initial_context = self.component.sort_context();
        let mut body = Vec::with_capacity(self.module_items.len() + 8);
        if let Some(file_variable) = self.file_variable {
            let filename = match settings.relative_filename {
                Some(filename) => b.string(filename),
                None => b.id("undefined"),
            };
            body.push(b.const_(file_variable, filename));
        }
        let add_css = self.add_css_function(css, &mut body);
        for item in std::mem::take(&mut self.module_items).into_iter().rev() {
            match item {
                ModuleItem::Block(id) if self.get_block(id).is_removed => {}
                ModuleItem::Block(id) => body.push(self.with_block(id, Self::build_block_function)),
                ModuleItem::Statement(statement) => body.push(statement),
            }
        }
        if settings.dev && !settings.hydratable {
            emit!(
                self,
                claim,
                "throw new @_Error('options.hydrate only works if the component was compiled with the `hydratable: true` option');"
            );
        }
        let omit_props_names = self.component.get_unique_name("omit_props_names");
        let accessors = self.build_accessors();
        self.lower_instance_script();

        let mut create_fragment = None;
        if settings.dev || self.get_current_block().has_content() {
            create_fragment = Some(self.get_current_block().name);
            body.push(self.build_block_function());
        }
        body.extend(&self.component.scripts.module);
        body.extend(&self.component.scripts.fully_hoisted);

        let mut instance = None;
        if self.needs_instance_function(&initial_context) {
            let name = self.component.get_unique_name("instance");
            instance = Some(name);
            body.push(self.build_instance_function(name, &initial_context, omit_props_names));
        }
        body.push(self.build_class(InitArguments { instance, create_fragment, add_css }, &accessors));
        if settings.custom_element {
            body.push(self.build_custom_element(&accessors));
        }
        if settings.discloses_version {
            self.component.scripts.imports.insert(0, b.import_declaration(None, "svelte/internal/disclose-version"));
        }
        b.node_list(&body)
    }

    /// Appends the function that injects `css` to `body` and returns its name, if there is CSS to inject.
    fn add_css_function(&mut self, css: EmbeddedCss<'a>, body: &mut Vec<Js<'a>>) -> Option<&'a str> {
        let b = self.b;
        let css = b.concat_strs([css.code, css.map.unwrap_or_default()]);
        // The name is reserved even if the function is omitted.
        let name = self.component.get_unique_name("add_css");
        let settings = &self.component.compile_options;
        if css.is_empty() || !(settings.injects_css || settings.custom_element) {
            return None;
        }
        let scope_class = settings.scope_class;
        body.push(statements!(b, "function %name(target) { @append_styles(target, '%scope_class', '%css'); }"));
        Some(name)
    }
}
