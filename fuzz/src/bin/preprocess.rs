//! Fuzzes the tag search and replacement of `preprocess`.

#![no_main]

use sv_preprocess::{Document, SourceMap, TagKind, TagReplacement};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let mut document = Document::new("A.svelte".into(), source.into());
    for kind in [TagKind::Script, TagKind::Style] {
        let tags = document.find_tags(kind, Default::default());
        assert!(tags.is_sorted_by(|previous, next| previous.span.end <= next.span.start), "{tags:?}");
        let mut replacements = Vec::new();
        for tag in tags {
            assert!(tag.span.contains(tag.attributes) && tag.span.contains(tag.content), "{tag:?}");
            let content = tag.content.get_text(document.code()).to_uppercase();
            let attributes = (content.len() % 2 == 0).then(|| " a=\"é\"\n".into());
            replacements.push(TagReplacement { tag, content: Some(content), map: SourceMap::default(), attributes });
        }
        document.replace_tags(replacements);
    }
    assert!(document.into_map().is_some());
});
