//! Interns names and generates unique ones. Svelte 4 identifies a variable by its name, whichever scope declares it.
//!
//! Upstream (Svelte 4): `compile/Component.js`, `utils/names.js`, `compile/utils/reserved_keywords.js`,
//! `compile/utils/string_to_member_expression.js`.

use std::ops::{Deref, Index, IndexMut};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;
use sv_base::define_id;
use sv_base::js_value::is_reserved;
use sv_emit::Builder;

define_id!(Name);

#[derive(Default)]
pub struct NameEntry<'a> {
    pub text: &'a str,
    /// The index in `Component::variables` of the last variable with this name.
    pub variable_index: Option<u32>,
    /// The index among the context's members, in insertion order.
    pub member_index: Option<u32>,
    /// Whether the template uses the name, or it was generated for the module scope.
    pub is_used: bool,
    /// Whether the name was generated for the scope of any block.
    pub is_used_in_block: bool,
    /// The lowest id of a template scope that declares the name.
    pub first_scope_id: Option<u32>,
    /// Every `text_N` whose `N` is lower than this is used.
    next_suffix: u32,
}

pub struct NameTable<'a> {
    b: Builder<'a>,
    ids: FxHashMap<&'a str, Name>,
    entries: Vec<NameEntry<'a>>,
}

impl<'a> NameTable<'a> {
    pub fn new(b: Builder<'a>, capacity: usize) -> Self {
        NameTable {
            b,
            ids: FxHashMap::with_capacity_and_hasher(capacity, FxBuildHasher),
            entries: Vec::with_capacity(capacity),
        }
    }

    pub fn intern_name(&mut self, text: &'a str) -> Name {
        *self.ids.entry(text).or_insert_with(|| {
            self.entries.push(NameEntry { text, ..NameEntry::default() });
            Name::new(self.entries.len() - 1)
        })
    }

    pub fn find_name(&self, text: &str) -> Option<Name> {
        self.ids.get(text).copied()
    }

    /// Tries `base`, `base_1`, `base_2`…, starting at `suffix`. Returns the first unused name that `is_available`
    /// accepts, and the next suffix.
    pub fn find_unused_name(
        &mut self,
        base: Name,
        mut suffix: u32,
        is_available: impl Fn(Name, &NameEntry) -> bool,
    ) -> (Name, u32) {
        loop {
            let name = match suffix {
                0 => base,
                _ => self.intern_name(self.b.concat_strs([self[base].text, "_", itoa::Buffer::new().format(suffix)])),
            };
            suffix += 1;
            let entry = &self[name];
            if !entry.is_used && entry.variable_index.is_none() && !is_reserved(entry.text) && is_available(name, entry)
            {
                return (name, suffix);
            }
        }
    }

    /// Reserves a name that is unused in the whole module.
    pub fn generate_unique_name(&mut self, base_text: &'a str) -> Name {
        let base = self.intern_name(base_text);
        let (name, next_suffix) =
            self.find_unused_name(base, self[base].next_suffix, |_, entry| !entry.is_used_in_block);
        self[base].next_suffix = next_suffix;
        self[name].is_used = true;
        name
    }
}

impl<'a> Index<Name> for NameTable<'a> {
    type Output = NameEntry<'a>;

    fn index(&self, name: Name) -> &NameEntry<'a> {
        &self.entries[name.index()]
    }
}

impl IndexMut<Name> for NameTable<'_> {
    fn index_mut(&mut self, name: Name) -> &mut Self::Output {
        &mut self.entries[name.index()]
    }
}

/// A set of names that iterates in insertion order.
#[derive(Clone, Default)]
pub struct NameSet {
    list: SmallVec<Name, 8>,
    /// Empty until `list` is longer than `LINEAR_SEARCH_LIMIT`.
    hash_set: FxHashSet<Name>,
}

impl NameSet {
    const LINEAR_SEARCH_LIMIT: usize = 32;

    pub fn contains_name(&self, name: Name) -> bool {
        if self.hash_set.is_empty() { self.list.contains(&name) } else { self.hash_set.contains(&name) }
    }

    /// Returns whether `name` was not yet in the set.
    pub fn insert_name(&mut self, name: Name) -> bool {
        if self.contains_name(name) {
            return false;
        }
        self.list.push(name);
        if self.list.len() > Self::LINEAR_SEARCH_LIMIT {
            self.hash_set.extend(&self.list[self.hash_set.len()..]);
        }
        true
    }

    pub fn insert_names(&mut self, names: &[Name]) {
        for &name in names {
            self.insert_name(name);
        }
    }
}

impl Deref for NameSet {
    type Target = [Name];

    fn deref(&self) -> &[Name] {
        &self.list
    }
}

impl FromIterator<Name> for NameSet {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        let mut set = NameSet::default();
        for name in names {
            set.insert_name(name);
        }
        set
    }
}

/// Replaces each UTF-16 code unit of `text` that `is_allowed` rejects with `_`.
pub fn replace_with_underscores<'a>(b: Builder<'a>, text: &'a str, is_allowed: impl Fn(u8) -> bool) -> &'a str {
    if text.bytes().all(&is_allowed) {
        return text;
    }
    let characters = text.encode_utf16().map(|code_unit| match u8::try_from(code_unit) {
        Ok(byte) if is_allowed(byte) => char::from(byte),
        _ => '_',
    });
    b.alloc_str(characters.collect::<String>())
}

/// Converts `text` to a part of an identifier. A run of invalid characters becomes one `_`, one leading and one
/// trailing `_` are removed, and a leading digit gets the prefix `_`.
pub fn sanitize_name<'a>(b: Builder<'a>, mut text: &'a str) -> &'a str {
    let is_invalid = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    if text.contains(is_invalid) {
        let last_index = text.matches(is_invalid).count();
        let segments = text.split(is_invalid).enumerate();
        let segments = segments.filter(|&(index, segment)| !segment.is_empty() || index == 0 || index == last_index);
        text = b.alloc_str(segments.map(|(_, segment)| segment).collect::<Vec<_>>().join("_"));
    }
    text = text.strip_prefix('_').unwrap_or(text);
    text = text.strip_suffix('_').unwrap_or(text);
    if text.starts_with(|character: char| character.is_ascii_digit()) { b.concat_strs(["_", text]) } else { text }
}

/// Whether `name` is one of the `$$` variables that a component can read.
pub fn is_reserved_keyword(name: &str) -> bool {
    matches!(name, "$$props" | "$$restProps" | "$$slots")
}

/// Returns `store` if `name` is `$store`.
pub fn get_store_name(name: &str) -> Option<&str> {
    name.strip_prefix('$').filter(|store| !store.starts_with('$'))
}
