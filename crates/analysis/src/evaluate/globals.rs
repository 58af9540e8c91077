//! Folds built-in constants and calls of pure built-in functions.
//!
//! Upstream: `phases/scope.js`.

use std::f64::consts;

use oxc_allocator::Allocator;
use sv_base::js_value::{parse_float, parse_int, to_int32};
use sv_base::surrogates;

use super::Evaluation;
use super::value::{Constant, compute_power};

pub(super) fn get_math_constant(name: &str) -> Option<f64> {
    Some(match name {
        "PI" => consts::PI,
        "E" => consts::E,
        "LN10" => consts::LN_10,
        "LN2" => consts::LN_2,
        "LOG10E" => consts::LOG10_E,
        "LOG2E" => consts::LOG2_E,
        "SQRT2" => consts::SQRT_2,
        "SQRT1_2" => consts::FRAC_1_SQRT_2,
        _ => return None,
    })
}

/// Evaluates a call of `object.method`, or of `object` if `method` is `None`. `evaluate_arguments` returns `None`
/// unless every argument is constant.
pub(super) fn evaluate_global_call<'a>(
    arena: &'a Allocator,
    object: &str,
    method: Option<&str>,
    evaluate_arguments: impl FnOnce() -> Option<Vec<Constant<'a>>>,
) -> Evaluation<'a> {
    type FoldFunction = for<'a> fn(&'a Allocator, &str, &[Constant<'a>]) -> Option<Constant<'a>>;
    let name = method.unwrap_or_default();
    let (fold, fallback): (FoldFunction, _) = match (object, name) {
        ("BigInt", "") | ("Math", "random" | "f16round") => return Evaluation::NUMBER,
        ("Math", _) => (fold_math_call, Evaluation::NUMBER),
        ("Number", _) => (fold_number_call, Evaluation::NUMBER),
        ("String", _) => (fold_string_call, Evaluation::STRING),
        _ => return Evaluation::UNKNOWN,
    };
    // Every supported function accepts an empty argument list, so this call tests whether `name` is supported.
    if fold(arena, name, &[]).is_none() {
        return Evaluation::UNKNOWN;
    }
    match evaluate_arguments() {
        Some(values) => fold(arena, name, &values).into(),
        None => fallback,
    }
}

fn fold_math_call<'a>(_: &'a Allocator, name: &str, values: &[Constant<'a>]) -> Option<Constant<'a>> {
    // A BigInt argument throws only if the function reads it.
    let parameter_count = match name {
        "min" | "max" => values.len(),
        "pow" | "atan2" | "imul" => 2,
        _ => 1,
    };
    let numbers: Vec<f64> =
        values.iter().take(parameter_count).map(|value| value.to_number()).collect::<Option<_>>()?;
    let [x, y] = [0, 1].map(|index| numbers.get(index).copied().unwrap_or(f64::NAN));
    Some(Constant::Number(match name {
        "min" | "max" if numbers.iter().any(|number| number.is_nan()) => f64::NAN,
        "min" => numbers.into_iter().min_by(f64::total_cmp).unwrap_or(f64::INFINITY),
        "max" => numbers.into_iter().max_by(f64::total_cmp).unwrap_or(f64::NEG_INFINITY),
        "round" => if x - x.floor() >= 0.5 { x.ceil() } else { x.floor() }.copysign(x),
        "sign" if x == 0.0 => x,
        "sign" => x.signum(),
        "clz32" => to_int32(x).leading_zeros().into(),
        "imul" => to_int32(x).wrapping_mul(to_int32(y)).into(),
        "fround" => (x as f32).into(),
        "pow" => compute_power(x, y),
        "atan2" => libm::atan2(x, y),
        "abs" => x.abs(),
        "floor" => x.floor(),
        "ceil" => x.ceil(),
        "trunc" => x.trunc(),
        "sqrt" => x.sqrt(),
        // `libm` and V8 both derive these functions from fdlibm, so the last digits agree.
        "cbrt" => libm::cbrt(x),
        "exp" => libm::exp(x),
        "expm1" => libm::expm1(x),
        "log" => libm::log(x),
        "log1p" => libm::log1p(x),
        "log2" => libm::log2(x),
        "log10" => libm::log10(x),
        "sin" => libm::sin(x),
        "cos" => libm::cos(x),
        "tan" => libm::tan(x),
        "asin" => libm::asin(x),
        "acos" => libm::acos(x),
        "atan" => libm::atan(x),
        "sinh" => libm::sinh(x),
        "cosh" => libm::cosh(x),
        "tanh" => libm::tanh(x),
        "asinh" => libm::asinh(x),
        "acosh" => libm::acosh(x),
        "atanh" => libm::atanh(x),
        _ => return None,
    }))
}

fn fold_number_call<'a>(_: &'a Allocator, name: &str, values: &[Constant<'a>]) -> Option<Constant<'a>> {
    let [first, second] = [0, 1].map(|index| values.get(index).copied().unwrap_or(Constant::Undefined));
    let test_number =
        |test: fn(f64) -> bool| Constant::Boolean(matches!(first, Constant::Number(number) if test(number)));
    Some(match name {
        "" => Constant::Number(values.first().map_or(0.0, |value| value.to_number_lossy())),
        "isInteger" => test_number(|number| number.fract() == 0.0),
        "isSafeInteger" => test_number(|number| number.fract() == 0.0 && number.abs() < 2f64.powi(53)),
        "isFinite" => test_number(f64::is_finite),
        "isNaN" => test_number(f64::is_nan),
        "parseFloat" => Constant::Number(parse_float(&first.to_js_string())),
        "parseInt" => Constant::Number(parse_int(&first.to_js_string(), to_int32(second.to_number()?))),
        _ => return None,
    })
}

fn fold_string_call<'a>(arena: &'a Allocator, name: &str, values: &[Constant<'a>]) -> Option<Constant<'a>> {
    let mut code_units = Vec::new();
    match name {
        "" => {
            if let Some(value) = values.first() {
                code_units.extend(surrogates::to_utf16(&value.to_js_string()));
            }
        }
        "fromCharCode" => {
            for value in values {
                code_units.push(to_int32(value.to_number()?) as u16);
            }
        }
        "fromCodePoint" => {
            for value in values {
                let code_point =
                    value.to_number().filter(|code_point| code_point.fract() == 0.0 && *code_point >= 0.0)? as u32;
                match u16::try_from(code_point) {
                    Ok(unit) => code_units.push(unit),
                    Err(_) => code_units.extend(char::from_u32(code_point)?.encode_utf16(&mut [0; 2]).iter()),
                }
            }
        }
        _ => return None,
    }
    Some(Constant::String(arena.alloc_str(&surrogates::from_utf16(code_units))))
}
