//! Assembles the chunks of a rendered block into its function declaration.
//!
//! Upstream (Svelte 4): `compile/render_dom/Block.js`.

use sv_emit::Builder;
use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind, Part, Quote, Shape, VariableDeclarationKind};

use super::Renderer;
use super::block::Block;
use crate::runtime::{Local, declare_locals};

impl<'a> Renderer<'a, '_> {
    /// Builds the function declaration of the current block.
    pub fn build_block_function(&mut self) -> Js<'a> {
        let b = self.b;
        let key = if self.get_current_block().is_keyed { Some(self.generate_local_name("key")) } else { None };
        self.finalize_chunks();
        let object = b.object(&self.build_block_properties(key));
        let &mut Block { name, kind, .. } = self.get_current_block();
        let epilogue = if self.is_dev() {
            let variable = self.generate_local_name("block");
            let source = self.create_debugging_comment();
            statements!(
                b,
                "const %variable = %object;
                @dispatch_dev('SvelteRegisterBlock', { block: %variable, id: %name.name, type: '%kind', source: '%source', ctx: #ctx });
                return %variable;"
            )
        } else {
            statements!(b, "return %object;")
        };
        let block = self.get_block(self.current_block_id);
        let declarations = b.collect_slice(
            block
                .variables
                .iter()
                .map(|&declarator| b.variable_declaration(VariableDeclarationKind::Let, &[declarator])),
        );
        let body = statements!(b, "%*{block.context_initializer} %*declarations %*{&block.init[..]} %*epilogue");
        let function = statements!(b, "function %name(%key, ##ctx) { %*body }");
        declare_locals(b, &[Local::current, Local::mounted, Local::dispose], function)
    }

    /// Appends the statements that must follow those of all wrappers in the current block.
    fn finalize_chunks(&mut self) {
        if self.get_current_block().has_outros {
            self.declare_variable(js!(self.b, "#current"), None);
            if !self.get_current_block().intro.is_empty() {
                emit!(self, intro, "#current = true;");
                emit!(self, mount, "#current = true;");
            }
            if !self.get_current_block().outro.is_empty() {
                emit!(self, outro, "#current = false;");
            }
        }
        let block = self.get_current_block();
        block.mount.extend(block.autofocus);
        self.render_binding_groups();
        self.render_listeners();
        if let Some(first_node) = self.get_current_block().first_node {
            emit!(self, hydrate, "this.first = %first_node;");
        }
    }

    fn render_listeners(&mut self) {
        let b = self.b;
        let listeners = b.alloc_list(&self.get_current_block().event_listeners);
        if listeners.is_empty() {
            return;
        }
        self.declare_variable(js!(b, "#mounted"), None);
        self.declare_variable(js!(b, "#dispose"), None);
        if let [listener] = *listeners {
            emit!(self, mount, "if (!#mounted) { #dispose = %listener; #mounted = true; }");
            emit!(self, destroy, "#mounted = false; #dispose();");
        } else {
            let listeners = b.array(listeners);
            emit!(self, mount, "if (!#mounted) { #dispose = %listeners; #mounted = true; }");
            emit!(self, destroy, "#mounted = false; @run_all(#dispose);");
        }
    }

    /// Builds the properties of the object that the current block returns. `key` is the parameter of a keyed block.
    fn build_block_properties(&self, key: Option<&'a str>) -> Vec<Js<'a>> {
        let b = self.b;
        let block = self.get_block(self.current_block_id);
        let mut properties = Vec::with_capacity(10);

        /// Adds the method `$key`, whose function is named `$name` if `dev` is set.
        macro_rules! add_method {
            ($key:literal, $name:ident, $function:tt) => {
                properties.push(build_method(b, $key, self.is_dev().then_some(Local::$name), js!(b, $function)))
            };
            ($key:literal, $name:ident, $function:tt, noop if $is_empty:expr) => {
                if $is_empty {
                    properties.push(b.property($key, js!(b, "@noop")));
                } else {
                    add_method!($key, $name, $function);
                }
            };
        }

        if let Some(key) = key {
            properties.push(b.property("key", key));
        }
        if block.first_node.is_some() {
            properties.push(b.property("first", b.null()));
        }

        let Block { create, claim, hydrate, mount, update, intro, outro, detach, destroy, .. } = block;
        let has_hydrate_method = self.is_hydratable() && !hydrate.is_empty();
        let hydration = if has_hydrate_method { statements!(b, "this.h();") } else { b.node_list(hydrate) };
        add_method!("c", create, "() { %*{&create[..]} %*hydration }", noop if create.is_empty() && hydrate.is_empty());
        if self.is_hydratable() || !claim.is_empty() {
            let hydration = has_hydrate_method.then_some(hydration);
            let is_empty = claim.is_empty() && hydrate.is_empty();
            add_method!("l", claim, "(##nodes) { %*{&claim[..]} %*hydration }", noop if is_empty);
        }
        if has_hydrate_method {
            add_method!("h", hydrate, "() { %*{&hydrate[..]} }");
        }
        add_method!("m", mount, "(##target, ##anchor) { %*{&mount[..]} }", noop if mount.is_empty());

        let destructures_dirty = block.parent.is_none() && !self.component.context.has_overflow();
        let dirty = if destructures_dirty { js!(b, "[#dirty]") } else { self.dirty };
        let initializer = if block.has_update_method { block.context_initializer } else { None };
        if block.maintains_context {
            add_method!("p", update, "(##new_ctx, %dirty) { #ctx = #new_ctx; %*initializer %*{&update[..]} }");
        } else if block.has_update_method {
            let is_empty = initializer.is_none() && update.is_empty();
            add_method!("p", update, "(##ctx, %dirty) { %*initializer %*{&update[..]} }", noop if is_empty);
        }

        if block.has_animation {
            add_method!("r", measure, "() { %*{&block.measure[..]} }");
            if !block.restore.is_empty() {
                add_method!("s", restore_measurements, "(##measurement) { %*{&block.restore[..]} }");
            }
            add_method!("f", fix, "() { %*{&block.fix[..]} }");
            add_method!("a", animate, "() { %*{&block.animate[..]} }");
        }
        if block.has_transitions() {
            let guard = block.has_outros.then(|| statements!(b, "if (#current) return;"));
            add_method!("i", intro, "(##local) { %*guard %*{&intro[..]} }", noop if intro.is_empty());
            add_method!("o", outro, "(##local) { %*{&outro[..]} }", noop if outro.is_empty());
        }
        let detach = if detach.is_empty() { None } else { Some(statements!(b, "if (detaching) { %*{&detach[..]} }")) };
        let is_empty = detach.is_none() && destroy.is_empty();
        add_method!("d", destroy, "(detaching) { %*detach %*{&destroy[..]} }", noop if is_empty);
        properties
    }
}

/// Builds `key(…) {…}`, or `key: function name(…) {…}` if `name` is set. `function` is a quote of the parameter list
/// and the body.
fn build_method<'a>(b: Builder<'a>, key: &'static str, name: Option<Local>, function: Js<'a>) -> Js<'a> {
    let JsNodeKind::Quote(quote, holes) = function.kind else { return function };
    let function_parts = quote.parts.iter().copied();
    let mut declares = quote.declares;
    let parts = match name {
        Some(name) => {
            declares |= 1 << name as u8;
            let prefix = [Part::Text(key), Part::Text(": function "), Part::Local(name as u8)];
            b.collect_slice(prefix.into_iter().chain(function_parts))
        }
        None => b.collect_slice(std::iter::once(Part::Text(key)).chain(function_parts)),
    };
    // The parameter `dirty` of the update method is in a hole, so the quote does not declare it.
    if key == "p" {
        declares |= 1 << Local::dirty as u8;
    }
    b.node(JsNodeKind::Quote(b.arena.alloc(Quote { parts, shape: Shape::Operand, declares }), holes))
}
