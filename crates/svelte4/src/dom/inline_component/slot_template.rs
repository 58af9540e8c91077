//! Renders the content that a parent passes to a slot of a component.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/SlotTemplate.js`,
//! `compile/render_dom/wrappers/shared/get_slot_definition.js`.

use sv_base::svelte4::errors;
use sv_quote::js;
use sv_syntax::js::{Js, JsNodeKind};

use crate::chunks::build_lets_pattern;
use crate::dom::Renderer;
use crate::dom::wrapper::BlockFragment;
use crate::names::{NameSet, sanitize_name};
use crate::tree::{LetDirective, Node, NodeKind, SlotTemplate};

pub struct SlotTemplateWrapper<'a> {
    node: &'a Node<'a>,
    pub template: &'a SlotTemplate<'a>,
    pub fragment: BlockFragment<'a>,
    /// The entry of `$$slots`: an array of the block function and the result of `build_let_converters`.
    pub definition: Js<'a>,
}

impl<'a> Renderer<'a, '_> {
    /// Wraps `nodes`, the children of a component.
    pub fn wrap_slot_templates(
        &mut self,
        nodes: &'a [&'a Node<'a>],
        next_sibling: Option<&'a Node<'a>>,
    ) -> &'a [SlotTemplateWrapper<'a>] {
        let b = self.b;
        let mut wrappers = Vec::new();
        let mut slot_names = NameSet::default();
        for &node in nodes {
            let NodeKind::SlotTemplate(template) = node.kind.get() else { continue };
            // The prefix keeps slot names distinct from identifiers in the name table.
            if !slot_names.insert_name(self.component.names.intern_name(b.concat_strs(["slot ", template.slot_name]))) {
                self.error.get_or_insert(errors::duplicate_slot(node.span, template.slot_name));
            }
            self.add_lets_to_context(template.lets);
            self.add_const_tags_to_context(node.const_tags.get());
            let block_id = self.create_block(
                b.concat_strs(["create_", sanitize_name(b, template.slot_name), "_slot"]),
                "slot",
                node,
            );
            self.add_block_to_module(block_id);
            let mut converters = None;
            if !template.lets.is_empty() {
                converters = Some(self.with_block(block_id, |renderer| renderer.build_let_converters(template.lets)));
            }
            let create_block = self.get_block(block_id).name;
            let definition = js!(b, "[%create_block, %converters]");
            let fragment = self.wrap_block_fragment(block_id, node, next_sibling);
            wrappers.push(SlotTemplateWrapper { node, template, fragment, definition });
            // The current block needs an `update` method even if the content is static.
            self.add_dependencies(&[]);
        }
        b.collect_slice(wrappers)
    }

    /// Builds two functions for the directives `lets`: one maps slot props to context members, and the other maps the
    /// flags of changed slot props to a `dirty` mask.
    fn build_let_converters(&mut self, lets: &'a [LetDirective<'a>]) -> Js<'a> {
        let b = self.b;
        let mut dirty_flags = Vec::new();
        let mut flagged_names = NameSet::default();
        let changes_pattern = build_lets_pattern(b, lets, |directive| {
            // All variables that are destructured from one prop share its flag.
            let mut shared_flag = None;
            if directive.names.len() > 1 {
                let names: Vec<_> = directive.names.iter().map(|&name| self.component.get_text(name)).collect();
                shared_flag = Some(self.generate_local_id(b.alloc_str(names.join("_"))));
            }
            for &name in directive.names {
                if self.component.is_context_member(name) && flagged_names.insert_name(name) {
                    dirty_flags.push((name, shared_flag.unwrap_or_else(|| self.build_identifier(name))));
                }
            }
            shared_flag.unwrap_or(directive.pattern)
        });
        let members = b.collect_slice(
            flagged_names
                .iter()
                .map(|&name| b.keyed_property(self.component.get_context_index(name), self.build_identifier(name))),
        );
        let props_pattern = build_lets_pattern(b, lets, |directive| directive.pattern);
        let get_context = b.arrow(&[props_pattern], b.node(JsNodeKind::Object(members)));
        let get_changes =
            b.arrow(&[changes_pattern], self.component.build_conditional_dirty(b.collect_slice(dirty_flags)));
        b.node_list(&[get_context, get_changes])
    }

    pub fn render_slot_template(&mut self, wrapper: &SlotTemplateWrapper<'a>) {
        let scope_name = self.component.names.intern_name("$$scope");
        self.component.add_contextual_member(scope_name);
        self.render_block_fragment(wrapper.fragment);
        let const_tags = wrapper.node.const_tags.get();
        if !const_tags.is_empty() {
            let name = self.component.get_unique_name("get_context");
            self.with_block(wrapper.fragment.block_id, |renderer| {
                let body = renderer.build_const_tags(const_tags, renderer.ctx);
                renderer.add_context_initializer(name, renderer.b.node_list(&body));
            });
        }
    }
}
