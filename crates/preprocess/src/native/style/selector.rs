//! Resolves nested selectors, where the result has the same matches and specificity after Svelte has scoped it.

use cssparser::{ParseError, Parser, ParserInput, Token};

const LEGACY_PSEUDO_ELEMENTS: [&str; 4] = [":before", ":after", ":first-line", ":first-letter"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Specificity {
    id_count: u32,
    class_count: u32,
    type_count: u32,
}

#[derive(Clone, Default)]
struct CompoundSelector {
    /// `None` is the descendant combinator, or no combinator in the first compound selector.
    combinator: Option<char>,
    /// Excludes a leading `&`.
    text: String,
    has_nesting_selector: bool,
}

impl CompoundSelector {
    fn is_empty(&self) -> bool {
        self.text.is_empty() && !self.has_nesting_selector
    }

    fn is_global(&self) -> bool {
        !self.has_nesting_selector && self.text.starts_with(":global(")
    }

    /// Whether `&` can represent this selector. It cannot represent a pseudo-element, and where Svelte adds the scope
    /// class to a lone pseudo-class such as `:where()` depends on the rest of the selector.
    fn can_be_parent(&self) -> bool {
        let text = self.text.to_ascii_lowercase();
        let has_pseudo_element = text.contains("::") || LEGACY_PSEUDO_ELEMENTS.iter().any(|name| text.contains(name));
        !has_pseudo_element && (!text.starts_with(':') || text == ":root" || self.is_global())
    }
}

#[derive(Clone)]
pub struct ComplexSelector {
    compounds: Vec<CompoundSelector>,
    /// `None` if it depends on the arguments of a pseudo-class or on scoping.
    specificity: Option<Specificity>,
}

impl ComplexSelector {
    pub fn is_relative(&self) -> bool {
        self.compounds[0].combinator.is_some() || self.compounds.iter().any(|compound| compound.has_nesting_selector)
    }

    /// Returns the approximate length of the printed selector.
    pub fn count_bytes(&self) -> usize {
        self.compounds.iter().map(|compound| compound.text.len() + 1).sum()
    }

    /// Substitutes `parent` for the explicit or implied `&`. Returns `None` if that would change the meaning.
    pub fn resolve_nesting(&self, parent: &ComplexSelector) -> Option<ComplexSelector> {
        let mut compounds = Vec::new();
        if let Some(index) = self.compounds.iter().position(|compound| compound.has_nesting_selector) {
            let nesting = &self.compounds[index];
            let following = &self.compounds[index + 1..];
            // Svelte adds the specificity of the scope class once for each `&`, but once for a flat selector.
            let has_second_nesting = following.iter().any(|compound| compound.has_nesting_selector);
            if has_second_nesting || self.compounds[0].combinator.is_some() || index > 0 && parent.compounds.len() > 1 {
                return None;
            }
            compounds.extend_from_slice(&self.compounds[..index]);
            compounds.extend_from_slice(&parent.compounds);
            compounds[index].combinator = nesting.combinator;
            let subject = compounds.last_mut()?;
            if subject.is_global() && !nesting.text.is_empty() {
                return None;
            }
            subject.text.push_str(&nesting.text);
            compounds.extend_from_slice(following);
        } else {
            compounds.extend_from_slice(&parent.compounds);
            compounds.extend_from_slice(&self.compounds);
        }
        // Svelte allows `:global(…)` only at the start and at the end.
        let mut after_local = compounds.iter().skip_while(|compound| compound.is_global());
        if after_local.any(CompoundSelector::is_global) && !after_local.all(CompoundSelector::is_global) {
            return None;
        }
        let specificity = self.specificity.zip(parent.specificity).map(|(child, parent)| Specificity {
            id_count: child.id_count + parent.id_count,
            class_count: child.class_count + parent.class_count,
            type_count: child.type_count + parent.type_count,
        });
        Some(ComplexSelector { compounds, specificity })
    }
}

/// Whether each of `selectors` can replace `&` in turn. `&` has the highest specificity of the list, so all must have
/// the same. `:is()` is no alternative, because Svelte removes its unused arguments, which changes its specificity.
pub fn can_be_parents(selectors: &[ComplexSelector]) -> bool {
    let has_equal_specificity = selectors
        .array_windows()
        .all(|[left, right]| left.specificity.is_some() && left.specificity == right.specificity);
    has_equal_specificity
        && selectors.iter().flat_map(|selector| &selector.compounds).all(CompoundSelector::can_be_parent)
}

pub fn print_selector_list(selectors: &[ComplexSelector]) -> String {
    let mut output = String::new();
    for selector in selectors {
        if !output.is_empty() {
            output.push_str(", ");
        }
        for (index, compound) in selector.compounds.iter().enumerate() {
            if let Some(combinator) = compound.combinator {
                output.extend([' ', combinator]);
            }
            if index > 0 {
                output.push(' ');
            }
            output.push_str(&compound.text);
        }
    }
    output
}

/// Returns `None` for a list that is invalid, has a bare `:global`, or has `&` other than at the start of a compound.
pub fn parse_selector_list(prelude: &str) -> Option<Vec<ComplexSelector>> {
    let mut input = ParserInput::new(prelude);
    let parse_selector = |parser: &mut Parser| parse_complex_selector(parser).ok_or(());
    let selectors = Parser::new(&mut input)
        .parse_comma_separated(|parser| parse_selector(parser).map_err(|()| parser.new_custom_error::<(), ()>(())));
    selectors.ok()
}

fn parse_complex_selector(parser: &mut Parser) -> Option<ComplexSelector> {
    let mut compounds = Vec::new();
    let mut compound = CompoundSelector::default();
    let mut specificity = Specificity::default();
    let mut is_specificity_known = true;
    loop {
        let token_start = parser.position();
        let token = parser.next_including_whitespace_and_comments().ok().cloned();
        if matches!(token, None | Some(Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~'))) && !compound.is_empty() {
            compounds.push(std::mem::take(&mut compound));
        }
        let Some(token) = token else { break };
        let is_pseudo_name = compound.text.ends_with(':');
        match &token {
            Token::WhiteSpace(_) | Token::Comment(_) if compound.is_empty() => continue,
            &Token::Delim(combinator @ ('>' | '+' | '~')) if compound.combinator.is_none() => {
                compound.combinator = Some(combinator);
                continue;
            }
            Token::Delim('&') if compound.is_empty() => {
                compound.has_nesting_selector = true;
                continue;
            }
            Token::Delim('*') if compound.is_empty() => {}
            Token::Ident(_) if compound.is_empty() => specificity.type_count += 1,
            Token::Ident(name) if is_pseudo_name && *name != "global" => {
                is_specificity_known &= *name != "root";
                specificity.class_count += 1;
            }
            Token::Ident(_) if compound.text.ends_with('.') => specificity.class_count += 1,
            Token::IDHash(_) if !compound.is_global() => specificity.id_count += 1,
            Token::SquareBracketBlock if !compound.is_global() => {
                skip_block(parser)?;
                specificity.class_count += 1;
            }
            Token::Function(name) if is_pseudo_name => {
                let arguments = skip_block(parser)?;
                if arguments.contains('&') || *name == "global" && arguments.contains(',') {
                    return None;
                }
                is_specificity_known = false;
            }
            Token::Delim('.') if !compound.is_global() => {}
            Token::Colon => {}
            _ => return None,
        }
        compound.text.push_str(parser.slice_from(token_start));
    }
    if compounds.is_empty() || compound.combinator.is_some() || compounds.iter().any(ends_with_hex_escape) {
        return None;
    }
    Some(ComplexSelector { compounds, specificity: is_specificity_known.then_some(specificity) })
}

/// Returns the content of the block that the last token opened.
fn skip_block<'a>(parser: &mut Parser<'a, '_>) -> Option<&'a str> {
    let content = parser.parse_nested_block(|parser| {
        let start = parser.position();
        while parser.next().is_ok() {}
        Ok::<_, ParseError<()>>(parser.slice_from(start))
    });
    content.ok()
}

/// A hexadecimal escape would consume the space of a descendant combinator that follows it.
fn ends_with_hex_escape(compound: &CompoundSelector) -> bool {
    let prefix = compound.text.trim_end_matches(|character: char| character.is_ascii_hexdigit());
    prefix.ends_with('\\')
}
