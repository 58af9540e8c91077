//! Constant values, and the folding of JavaScript operators on them.
//!
//! Upstream: `phases/scope.js`.

use std::borrow::Cow;
use std::cmp::Ordering;

use oxc_allocator::Allocator;
use sv_base::js_value::{format_number, parse_number, to_int32};
use sv_base::surrogates::to_utf16;
use sv_syntax::js::{BinaryOperator, UnaryOperator};

/// A longer concatenation is not folded, so that repeatedly doubling a string cannot exhaust memory.
const MAX_STRING_LENGTH: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant<'a> {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    BigInt(i128),
    String(&'a str),
    /// The result of `String(regexp)`.
    RegExp(&'a str),
}

/// The keys for which `key in regexp` is true, including inherited ones.
const REGEXP_KEYS: &str = "lastIndex compile dotAll exec flags global hasIndices ignoreCase multiline source sticky test \
    unicode unicodeSets constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf \
    __proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__";

use Constant::*;

impl<'a> Constant<'a> {
    pub fn is_nullish(self) -> bool {
        matches!(self, Undefined | Null)
    }

    pub fn is_truthy(self) -> bool {
        match self {
            Undefined | Null => false,
            Boolean(value) => value,
            Number(number) => number != 0.0 && !number.is_nan(),
            BigInt(number) => number != 0,
            String(text) => !text.is_empty(),
            RegExp(_) => true,
        }
    }

    /// `String(value)`.
    pub fn to_js_string(self) -> Cow<'a, str> {
        match self {
            Undefined => "undefined".into(),
            Null => "null".into(),
            Boolean(value) => value.to_string().into(),
            Number(number) => format_number(number).into(),
            BigInt(number) => number.to_string().into(),
            String(text) | RegExp(text) => text.into(),
        }
    }

    /// Returns the text that a template renders for the value.
    pub fn to_rendered_text(self) -> Cow<'a, str> {
        if self.is_nullish() { "".into() } else { self.to_js_string() }
    }

    /// `+value`. Returns `None` for a `BigInt`, for which JavaScript throws.
    pub(super) fn to_number(self) -> Option<f64> {
        Some(match self {
            Undefined | RegExp(_) => f64::NAN,
            Null => 0.0,
            Boolean(value) => f64::from(value),
            Number(number) => number,
            BigInt(_) => return None,
            String(text) => parse_number(text),
        })
    }

    /// `Number(value)`.
    pub(super) fn to_number_lossy(self) -> f64 {
        if let BigInt(number) = self { number as f64 } else { self.to_number().unwrap_or(f64::NAN) }
    }

    /// `Object.is`.
    pub(super) fn is_same_value(self, other: Self) -> bool {
        match (self, other) {
            (Number(left), Number(right)) => left.to_bits() == right.to_bits() || left.is_nan() && right.is_nan(),
            _ => self.is_strictly_equal(other),
        }
    }

    fn is_strictly_equal(self, other: Self) -> bool {
        if let (RegExp(left), RegExp(right)) = (self, other) { std::ptr::eq(left, right) } else { self == other }
    }

    fn is_loosely_equal(self, other: Self) -> bool {
        match (self, other) {
            (Undefined | Null, _) | (_, Undefined | Null) => self.is_nullish() && other.is_nullish(),
            (RegExp(_), RegExp(_)) => self.is_strictly_equal(other),
            _ => self.compare_values(other) == Some(Ordering::Equal),
        }
    }

    fn compare_values(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (String(left) | RegExp(left), String(right) | RegExp(right)) => Some(to_utf16(left).cmp(to_utf16(right))),
            (BigInt(left), BigInt(right)) => Some(left.cmp(&right)),
            _ => self.to_number_lossy().partial_cmp(&other.to_number_lossy()),
        }
    }
}

/// Returns the value of the regular expression `literal`, with its flags in alphabetical order.
pub(super) fn normalize_regexp<'a>(arena: &'a Allocator, literal: &'a str) -> Constant<'a> {
    let pattern = literal.trim_end_matches(|character| character != '/');
    let flags = &literal[pattern.len()..];
    if flags.as_bytes().is_sorted() {
        return RegExp(literal);
    }
    let sorted: std::string::String = ('a'..='z').filter(|&flag| flags.contains(flag)).collect();
    RegExp(arena.alloc_concat_strs_array([pattern, &sorted]))
}

pub(super) fn concatenate_strings<'a>(arena: &'a Allocator, left: &str, right: &str) -> Option<Constant<'a>> {
    if left.len() + right.len() > MAX_STRING_LENGTH {
        return None;
    }
    Some(String(arena.alloc_concat_strs_array([left, right])))
}

/// Returns `None` if JavaScript would throw or the result overflows.
pub(super) fn fold_unary(operator: UnaryOperator, value: Constant<'_>) -> Option<Constant<'_>> {
    Some(match (operator, value) {
        (UnaryOperator::UnaryNegation, BigInt(number)) => BigInt(number.checked_neg()?),
        (UnaryOperator::BitwiseNot, BigInt(number)) => BigInt(!number),
        (UnaryOperator::UnaryNegation, _) => Number(-value.to_number()?),
        (UnaryOperator::UnaryPlus, _) => Number(value.to_number()?),
        (UnaryOperator::BitwiseNot, _) => Number(f64::from(!to_int32(value.to_number()?))),
        (UnaryOperator::LogicalNot, _) => Boolean(!value.is_truthy()),
        (UnaryOperator::Void, _) => Undefined,
        (UnaryOperator::Delete, _) => Boolean(true),
        (UnaryOperator::Typeof, _) => String(match value {
            Undefined => "undefined",
            Null | RegExp(_) => "object",
            Boolean(_) => "boolean",
            Number(_) => "number",
            BigInt(_) => "bigint",
            String(_) => "string",
        }),
    })
}

/// Returns `None` if JavaScript would throw or the result is too large.
pub(super) fn fold_binary<'a>(
    arena: &'a Allocator,
    operator: BinaryOperator,
    left: Constant<'a>,
    right: Constant<'a>,
) -> Option<Constant<'a>> {
    use BinaryOperator::*;
    let is_string_like = |value| matches!(value, String(_) | RegExp(_));
    let fold_comparison = |test: fn(Ordering) -> bool| Some(Boolean(left.compare_values(right).is_some_and(test)));
    match (operator, left, right) {
        (Equality | Inequality, ..) => Some(Boolean(left.is_loosely_equal(right) == (operator == Equality))),
        (StrictEquality | StrictInequality, ..) => {
            Some(Boolean(left.is_strictly_equal(right) == (operator == StrictEquality)))
        }
        (LessThan, ..) => fold_comparison(Ordering::is_lt),
        (LessEqualThan, ..) => fold_comparison(Ordering::is_le),
        (GreaterThan, ..) => fold_comparison(Ordering::is_gt),
        (GreaterEqualThan, ..) => fold_comparison(Ordering::is_ge),
        (In, _, RegExp(_)) => Some(Boolean(REGEXP_KEYS.split(' ').any(|key| left == String(key)))),
        (Addition, ..) if is_string_like(left) || is_string_like(right) => {
            concatenate_strings(arena, &left.to_js_string(), &right.to_js_string())
        }
        (_, BigInt(left), BigInt(right)) => fold_bigint_arithmetic(operator, left, right).map(BigInt),
        _ => fold_number_arithmetic(operator, left.to_number()?, right.to_number()?).map(Number),
    }
}

fn fold_number_arithmetic(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    use BinaryOperator::*;
    let left_bits = to_int32(left);
    let right_bits = to_int32(right);
    Some(match operator {
        Addition => left + right,
        Subtraction => left - right,
        Multiplication => left * right,
        Division => left / right,
        Remainder => left % right,
        Exponential => compute_power(left, right),
        ShiftLeft => left_bits.wrapping_shl(right_bits as u32).into(),
        ShiftRight => left_bits.wrapping_shr(right_bits as u32).into(),
        ShiftRightZeroFill => (left_bits as u32).wrapping_shr(right_bits as u32).into(),
        BitwiseOR => (left_bits | right_bits).into(),
        BitwiseXOR => (left_bits ^ right_bits).into(),
        BitwiseAnd => (left_bits & right_bits).into(),
        _ => return None,
    })
}

pub(super) fn compute_power(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) }
}

fn fold_bigint_arithmetic(operator: BinaryOperator, left: i128, right: i128) -> Option<i128> {
    use BinaryOperator::*;
    match operator {
        Addition => left.checked_add(right),
        Subtraction => left.checked_sub(right),
        Multiplication => left.checked_mul(right),
        Division => left.checked_div(right),
        Remainder => left.checked_rem(right),
        Exponential => left.checked_pow(right.try_into().ok()?),
        ShiftLeft => left.checked_mul(2i128.checked_pow(right.try_into().ok()?)?),
        ShiftRight => left.checked_shr(right.try_into().ok()?),
        BitwiseOR => Some(left | right),
        BitwiseXOR => Some(left ^ right),
        BitwiseAnd => Some(left & right),
        _ => None,
    }
}
