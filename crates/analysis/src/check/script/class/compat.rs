//! The generated private names of releases without `PRIVATE_NAMES_NUMBERED`.

use sv_base::Feature;
use sv_syntax::js::*;

use super::get_private_name;
use crate::ClassMetadata;
use crate::check::Checker;

impl<'a> Checker<'a, '_> {
    /// Prefixes `preferred_name` with `_` until it is unique in the current class, which has `metadata`.
    pub(super) fn generate_prefixed_private_name(
        &self,
        metadata: &ClassMetadata<'a>,
        preferred_name: &'a str,
    ) -> &'a str {
        let mut name = preferred_name;
        while metadata.has_private_name(name)
            || metadata.state_fields.iter().any(|field| field.backing_name == name || field.getter_name == Some(name))
            || self.is_reserved_by_enclosing_class(name)
        {
            name = self.analysis.arena.alloc_concat_strs_array(["_", name]);
        }
        name
    }

    fn is_reserved_by_enclosing_class(&self, name: &str) -> bool {
        self.analysis.features.contains(Feature::PRIVATE_NAMES_AVOID_ENCLOSING_CLASSES)
            && self.path.iter().any(|ancestor| {
                let JsNodeKind::Class(class) = ancestor.kind else { return false };
                class.members.iter().any(|member| get_private_name(member) == Some(name))
            })
    }
}
