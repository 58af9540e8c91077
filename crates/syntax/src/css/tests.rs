use oxc_allocator::Allocator;
use sv_base::{Features, MAX_DEPTH, Span};

use super::*;

fn parse_first_rule<'a>(arena: &'a Allocator, source: &'a str) -> &'a Rule<'a> {
    match parse_stylesheet(arena, source, Features::default()).map(|sheet| sheet.children) {
        Ok([BlockItem::Rule(rule), ..]) => rule,
        _ => panic!("expected a rule in {source}"),
    }
}

fn parse_first_selector<'a>(arena: &'a Allocator, source: &'a str) -> &'a SimpleSelector<'a> {
    parse_first_rule(arena, source).prelude.selectors[0].get_first_simple_selector()
}

/// Returns the code and the start offset of the parse error.
fn find_error(source: &str) -> Option<(&'static str, u32)> {
    let error = parse_stylesheet(&Allocator::new(), source, Features::default()).err()?;
    Some((error.code, error.span?.start))
}

#[test]
fn ends_style_content_at_end_tag_outside_strings() {
    let arena = Allocator::new();
    let source = "<style>a { b: '</style>' } </style><p>";
    let sheet = parse_style_content(&arena, source, 7, Features::default()).expect("the style sheet is valid");
    assert_eq!((sheet.span, sheet.text), (Span::new(7, 27), "a { b: '</style>' } "));
}

#[test]
fn starts_relative_selectors_at_their_combinator() {
    let arena = Allocator::new();
    let source = "a.b  c > d+e ~ f || g /* h */ , i {}";
    let list = parse_first_rule(&arena, source).prelude;
    let texts: Vec<_> = list.selectors[0].children.iter().map(|relative| relative.span.get_text(source)).collect();
    assert_eq!(texts, ["a.b", "  c", "> d", "+e", "~ f", "|| g"]);
    assert_eq!(list.selectors[1].span.get_text(source), "i");
}

#[test]
fn decodes_only_hexadecimal_escapes() {
    let arena = Allocator::new();
    let sources = [r".\31 0{}", r".a\:b{}", r".\5c\0é{}", ".\\61\r\nb{}"];
    let names = sources.map(|source| parse_first_selector(&arena, source).name);
    assert_eq!(names, ["10", r"a\:b", "\\\\\u{FFFD}é", "ab"]);
}

#[test]
fn parses_nth_formulas_before_combinators() {
    let arena = Allocator::new();
    let sources = [":a(+2n - 1 ){}", ":a(-N+3 of.b){}", ":a(odd of b){}", ":a(nav){}"];
    let names = sources.map(|source| {
        parse_first_selector(&arena, source).get_argument_selectors()[0].get_first_simple_selector().name
    });
    assert_eq!(names, ["+2n - 1", "-N+3 of", "odd of ", "nav"]);
}

#[test]
fn reads_attribute_values_without_quotes() {
    let arena = Allocator::new();
    for (source, expected_value) in [(r#"[ a ^= " b\"]" i ]{}"#, r#" b\"]"#), (r"[a^=\31 0\  i]{}", r"\31 0\ ")] {
        let SimpleSelectorKind::Attribute(selector) = parse_first_selector(&arena, source).kind else {
            panic!("expected an attribute selector in {source}")
        };
        assert_eq!(selector.comparison, Some((AttributeMatcher::Prefix, expected_value)));
        assert_eq!(selector.flags, Some("i"));
    }
}

#[test]
fn strips_comments_from_values_and_records_them_once() {
    let arena = Allocator::new();
    let source = "a /*0*/ { b: /*1*/ 🙂 /*2*/ url(/*;*/) ; c /*3*/ {} }";
    let declaration = parse_first_rule(&arena, source).block.find_first_declaration();
    assert_eq!(declaration.map(|declaration| declaration.value), Some("🙂  url(/*;*/)"));
    let sheet = parse_stylesheet(&arena, source, Features::default()).expect("the style sheet is valid");
    let comments: Vec<_> = sheet.comments.iter().map(|comment| (comment.value, comment.position)).collect();
    assert_eq!(comments, [("0", None), ("1", Some(0)), ("2", Some(3)), ("3", None)]);
}

#[test]
fn reports_error_offsets() {
    for (source, code, offset) in [
        ("a { b: ; }", "css_empty_declaration", 4),
        (".1 {}", "css_expected_identifier", 1),
        ("a /**/ b {}", "css_expected_identifier", 2),
        ("a > {}", "css_selector_invalid", 4),
        ("a { b: 'c }", "unexpected_eof", 11),
        ("a { b: c;", "expected_token", 9),
        ("/* a", "expected_token", 4),
        ("@a }", "expected_token", 3),
    ] {
        assert_eq!(find_error(source), Some((code, offset)), "{source}");
    }
}

#[test]
fn rejects_every_truncation_of_a_style_sheet() {
    let source = r#"@m é { a\é[b="\é" i]:is(2n + 1 of .c, é|*)::d > 1.5% { é: url(\é) /* é */ "é"; } }"#;
    assert_eq!(find_error(source), None);
    for (length, _) in source.char_indices().skip(1) {
        assert!(find_error(&source[..length]).is_some(), "{length}");
    }
}

#[test]
fn limits_nesting_depth() {
    let parse_nested = |depth: u32| find_error(&("a{".repeat(depth as usize) + &"}".repeat(depth as usize)));
    let parse_at_limit = move || (parse_nested(MAX_DEPTH), parse_nested(MAX_DEPTH + 1));
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(parse_at_limit).expect("the thread starts");
    assert_eq!(thread.join().ok(), Some((None, Some(("nesting_too_deep", 2 * MAX_DEPTH + 1)))));
}
