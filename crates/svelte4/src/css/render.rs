//! Adds the scope class, renames keyframes, and removes the unused rules and the whitespace between the rest.
//!
//! Upstream (Svelte 4): `compile/css/Stylesheet.js`, `compile/css/Selector.js`.

use rustc_hash::FxHashSet;
use sv_base::Span;
use sv_base::js_value::is_whitespace;
use sv_emit::{Builder, MappedCode, SourceEditor};
use sv_syntax::css::AtRule;
use sv_syntax::css4::{Kind, Node};

use super::selector::{CompoundSelector, Selector};
use super::{Rule, strip_vendor_prefix, visit_selectors};
use crate::Component;

struct Renderer<'a> {
    b: Builder<'a>,
    source: &'a str,
    /// Not in source order, because a nested rule is edited after the whole of its parent.
    edits: Vec<Edit<'a>>,
    scope_class: &'a str,
    /// Every selector gets the class this many times, so that scoping preserves their order of specificity.
    class_count: usize,
    keyframes: FxHashSet<&'a str>,
    keeps_empty_rules: bool,
}

/// Replaces `span` with `text`. Either can be empty.
struct Edit<'a> {
    span: Span,
    text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RuleKind {
    Style,
    /// A rule in `@keyframes`, which is minified but not scoped.
    Keyframe,
}

impl Component<'_> {
    /// Returns `None` if the component has no styles.
    pub fn render_css(&self) -> Option<MappedCode> {
        let style = self.root.css.as_ref()?;
        if self.stylesheet.nodes.is_empty() {
            return None;
        }
        let rules = &self.stylesheet.rules;
        let mut class_count = 0;
        visit_selectors(rules, |_| true, &mut |selector| {
            class_count = class_count.max(selector.count_scoped_compounds());
        });
        let mut renderer = Renderer {
            b: self.b,
            source: self.source,
            edits: Vec::new(),
            scope_class: self.compile_options.scope_class,
            class_count,
            keyframes: FxHashSet::default(),
            keeps_empty_rules: self.compile_options.dev,
        };
        renderer.rename_keyframes(rules);
        renderer.render_rules(rules, Span::new(0, self.source.len() as u32), RuleKind::Style);
        Some(renderer.apply_edits(self.stylesheet.nodes, style.stylesheet.text.len()))
    }
}

impl<'a> Renderer<'a> {
    fn insert_text(&mut self, offset: u32, text: &'a str) {
        self.edits.push(Edit { span: Span::from_offset(offset), text });
    }

    /// Does nothing unless `start` is less than `end`.
    fn overwrite_range(&mut self, start: u32, end: u32, text: &'a str) {
        if start < end {
            self.edits.push(Edit { span: Span::new(start, end), text });
        }
    }

    fn remove_range(&mut self, start: u32, end: u32) {
        self.overwrite_range(start, end, "");
    }

    /// Replaces the text from `start` to `end` with `separator`, unless it is already as short as one.
    fn minify_gap(&mut self, start: u32, end: u32, separator: &'a str) {
        if separator.is_empty() || end > start + 1 {
            self.overwrite_range(start, end, separator);
        }
    }

    /// Server code embeds the map, so it has to equal Svelte 4's, which also maps the start and the end of all `nodes`.
    fn apply_edits(mut self, nodes: &[Node], capacity: usize) -> MappedCode {
        let mut boundaries = Vec::with_capacity(capacity / 4);
        collect_boundaries(nodes, &mut boundaries);
        boundaries.sort();
        let mut boundaries = boundaries.into_iter().peekable();
        self.edits.sort_by_key(|edit| edit.span.start);
        let mut output =
            MappedCode { code: String::with_capacity(capacity), mappings: Vec::with_capacity(capacity / 4) };
        let mut editor = SourceEditor::new(self.source, 0, &mut output);
        for Edit { span, text } in self.edits {
            while let Some(boundary) = boundaries.next_if(|&boundary| boundary < span.start) {
                editor.copy_to(boundary);
            }
            if span.start == span.end {
                editor.insert_text(span.start, text);
            } else if text.is_empty() {
                editor.remove_span(span);
            } else {
                editor.overwrite_span(span, text);
            }
        }
        // No text follows the last edit, which removes the source after the style sheet.
        output
    }

    fn scope_keyframes_name(&mut self, name: &Node<'a>) {
        self.overwrite_range(name.span.start, name.span.end, self.b.concat_strs([self.scope_class, "-", name.text]));
    }

    fn rename_keyframes(&mut self, rules: &[Rule<'a>]) {
        for rule in rules {
            if rule.is_keyframes()
                && let Some(prelude) = rule.node.find_child(Kind::AtrulePrelude)
            {
                for name in prelude.children.iter().filter(|child| child.kind == Kind::Identifier) {
                    if name.text.starts_with(AtRule::GLOBAL_PREFIX) {
                        self.remove_range(name.span.start, name.span.start + AtRule::GLOBAL_PREFIX.len() as u32);
                        rule.mark_keyframes_used();
                    } else {
                        self.keyframes.insert(name.text);
                        self.scope_keyframes_name(name);
                    }
                }
            }
            self.rename_keyframes(&rule.children);
        }
    }

    /// Removes everything in `span` but the used `rules`.
    fn render_rules(&mut self, rules: &[Rule<'a>], span: Span, kind: RuleKind) {
        let mut offset = span.start;
        for rule in rules {
            if !self.is_rule_used(rule, kind) {
                continue;
            }
            self.remove_range(offset, rule.node.span.start);
            if rule.node.kind == Kind::Rule {
                self.render_style_rule(rule, kind);
            } else {
                self.render_at_rule(rule);
            }
            offset = offset.max(rule.node.span.end);
        }
        self.remove_range(offset, span.end);
    }

    fn is_rule_used(&self, rule: &Rule, kind: RuleKind) -> bool {
        if rule.node.kind == Kind::Atrule || kind == RuleKind::Keyframe {
            return true;
        }
        if rule.node.children[1].children.is_empty() {
            return self.keeps_empty_rules;
        }
        rule.selectors.iter().any(|selector| selector.is_used.get())
    }

    fn render_style_rule(&mut self, rule: &Rule<'a>, kind: RuleKind) {
        let block = &rule.node.children[1];
        let mut offset = rule.node.span.start;
        let mut separator = "";
        for selector in rule.selectors.iter().filter(|selector| selector.is_used.get()) {
            self.minify_gap(offset, selector.node.span.start, separator);
            if kind == RuleKind::Style {
                self.scope_selector(selector);
            }
            for [left, right] in selector.compounds.array_windows() {
                if let (Some(last), Some(first)) = (left.selectors.last(), right.selectors.first()) {
                    self.minify_gap(last.span.end, first.span.start, right.combinator);
                }
            }
            offset = selector.node.span.end;
            separator = ",";
        }
        self.remove_range(offset, block.span.start);
        if kind == RuleKind::Style && !self.keyframes.is_empty() {
            for declaration in block.children {
                self.scope_animation_names(declaration);
            }
        }
        let declarations_end = self.minify_declarations(block.span.start + 1, block.children.iter());
        self.remove_range(declarations_end, self.find_closing_brace(block));
    }

    /// Returns the offset of the last character of `block`, which is not `}` if the block is unclosed.
    fn find_closing_brace(&self, block: &Node) -> u32 {
        self.source.floor_char_boundary(block.span.end as usize - 1) as u32
    }

    fn scope_selector(&mut self, selector: &Selector<'a>) {
        for (index, compound) in selector.compounds.iter().enumerate() {
            if compound.is_scoped.get() {
                for global in compound.selectors.iter().filter(|simple| simple.is_pseudo_class("global")) {
                    self.unwrap_global(global);
                }
                let is_last = index + 1 == selector.compounds.len();
                let padding = if is_last { self.class_count - selector.count_scoped_compounds() } else { 0 };
                self.add_scope_class(compound, self.b.alloc_str([".", self.scope_class].concat().repeat(1 + padding)));
            } else if compound.is_global {
                self.unwrap_global(&compound.selectors[0]);
            }
        }
    }

    fn unwrap_global(&mut self, global: &Node) {
        let argument = global.children[0].span;
        self.remove_range(global.span.start, argument.start);
        self.remove_range(argument.end, global.span.end);
    }

    fn add_scope_class(&mut self, compound: &CompoundSelector<'a>, class: &'a str) {
        if let Some(last) = compound.selectors.iter().rfind(|simple| !simple.is_pseudo()) {
            if last.kind == Kind::TypeSelector && last.text == "*" {
                self.overwrite_range(last.span.start, last.span.end, class);
            } else {
                self.insert_text(last.span.end, class);
            }
        } else if let Some(first) = compound.selectors.first()
            && !matches!(first.text, "host" | "root")
        {
            self.insert_text(first.span.start, class);
        }
    }

    fn scope_animation_names(&mut self, declaration: &Node<'a>) {
        if matches!(strip_vendor_prefix(&declaration.text.to_lowercase()), "animation" | "animation-name")
            && let Some(value) = declaration.find_child(Kind::Value)
        {
            for token in value.children {
                if token.kind == Kind::Identifier && self.keyframes.contains(token.text) {
                    self.scope_keyframes_name(token);
                }
            }
        }
    }

    /// Minifies the text from `offset` to the end of the last of `declarations`, and returns that end.
    fn minify_declarations(&mut self, mut offset: u32, declarations: impl Iterator<Item = &'a Node<'a>>) -> u32 {
        for (index, declaration) in declarations.enumerate() {
            self.minify_gap(offset, declaration.span.start, if index == 0 { "" } else { ";" });
            offset = declaration.span.end;
            let [value] = declaration.children else { continue };
            // Whitespace alone is a valid value of a custom property.
            let is_whitespace_value = !value.text.is_empty() && value.text.trim_ascii().is_empty();
            if declaration.kind == Kind::Declaration && !is_whitespace_value {
                let rest = &self.source[value.children.first().unwrap_or(value).span.start as usize..];
                let value_start = self.source.len() - rest.trim_start_matches(is_whitespace).len();
                self.minify_gap(declaration.span.start + declaration.text.len() as u32, value_start as u32, ":");
            }
        }
        offset
    }

    fn render_at_rule(&mut self, rule: &Rule<'a>) {
        let node = rule.node;
        let mut offset = node.span.start + ("@".len() + node.text.len()) as u32;
        if let Some(prelude) = node.find_child(Kind::AtrulePrelude) {
            match node.text {
                "media" if self.source[prelude.span.start as usize..].starts_with('(') => {
                    self.remove_range(offset, prelude.span.start);
                }
                "media" => self.remove_range(offset + 1, prelude.span.start),
                _ => self.minify_gap(offset, prelude.span.start, " "),
            }
            offset = prelude.span.end;
        }
        let Some(block) = node.find_child(Kind::Block) else { return };
        self.remove_range(offset, block.span.start);
        let content_start = block.span.start + 1;
        let mut rules_start = content_start;
        let kind = if rule.is_keyframes() { RuleKind::Keyframe } else { RuleKind::Style };
        if kind == RuleKind::Style {
            let declarations = block.children.iter().filter(|child| child.kind == Kind::Declaration);
            rules_start = self.minify_declarations(content_start, declarations);
        }
        // The semicolon after the last declaration is kept if the block also has rules.
        if rules_start > content_start && !rule.children.is_empty() {
            rules_start += 1;
        }
        self.render_rules(&rule.children, Span::new(rules_start, self.find_closing_brace(block)), kind);
    }
}

fn collect_boundaries(nodes: &[Node], boundaries: &mut Vec<u32>) {
    for node in nodes.iter().filter(|node| !node.span.is_none()) {
        boundaries.push(node.span.start);
        collect_boundaries(node.children, boundaries);
        boundaries.push(node.span.end);
    }
}
