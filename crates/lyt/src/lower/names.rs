//! Names the variables of generated code so that they do not collide with the user's variables.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use sv_emit::Builder;

pub const CONTEXT: &str = "_ctx";
pub const EVENT: &str = "$event";
pub const ARGUMENTS: &str = "$arguments";
/// The options that the script of a `.lyt` file exports.
pub const OPTIONS: &str = "_options";
/// The cache of hoisted nodes, if the output is an expression.
pub const CACHE: &str = "_static";
pub const HOISTED_PREFIX: &str = "_hoisted_";

/// An export of the runtime. The order matches `HELPER_NAMES`.
#[derive(Clone, Copy)]
pub enum Helper {
    H,
    RenderList,
    RenderSlot,
    Fragment,
    EnterBlock,
    CreateBlock,
}

pub const HELPER_NAMES: [&str; 6] = ["h", "renderList", "renderSlot", "Fragment", "enterBlock", "createBlock"];

pub struct NameGenerator<'a> {
    b: Builder<'a>,
    source: &'a str,
    /// Every name that the script declares or references.
    script_names: FxHashSet<&'a str>,
    /// A source does not contain its hash, so a name that ends with the hash is unique.
    source_hash: OnceCell<&'a str>,
}

impl<'a> NameGenerator<'a> {
    pub fn new(b: Builder<'a>, source: &'a str, script_names: FxHashSet<&'a str>) -> Self {
        NameGenerator { b, source, script_names, source_hash: OnceCell::new() }
    }

    /// Returns the name for the generated top-level variable `name`, which is renamed if the script uses `name`.
    pub fn get_top_level_name(&self, name: &'a str) -> &'a str {
        if self.script_names.contains(name) { self.append_hash(name, "_") } else { name }
    }

    /// Returns the name for the template variable `name`, which is renamed if generated code uses `name`.
    pub fn get_local_name(&self, name: &'a str) -> &'a str {
        let is_generated = HELPER_NAMES.contains(&name)
            || matches!(name, CONTEXT | EVENT | ARGUMENTS | OPTIONS | CACHE | "Object")
            || name.starts_with(HOISTED_PREFIX);
        if is_generated { self.append_hash(name, "$") } else { name }
    }

    fn append_hash(&self, name: &str, separator: &str) -> &'a str {
        let hash = self.source_hash.get_or_init(|| self.b.alloc_str(sv_base::compute_hash(self.source)));
        self.b.concat_strs([name, separator, hash])
    }
}

/// Converts `my-event` to `MyEvent`.
pub fn to_pascal_case(name: &str) -> String {
    let mut result = String::with_capacity(name.len());
    for mut word in name.split('-').map(str::chars) {
        result.extend(word.next().map(|first| first.to_ascii_uppercase()));
        result.push_str(word.as_str());
    }
    result
}
