//! The limits on source size and nesting depth, and the stack on which recursion to that depth fits.

use std::cell::Cell;

use corosensei::stack::DefaultStack;

use crate::{Error, IntoSpan, Result, errors};

/// The deepest nesting of markup, JavaScript or CSS. `with_large_stack` fits plain recursion to this depth.
pub const MAX_DEPTH: u32 = 5000;

/// The deepest nesting that is passed to a library's parser, which has no depth limit.
pub const MAX_EXTERNAL_PARSER_DEPTH: usize = 65_536;

const MAX_SOURCE_BYTES: usize = 256 << 20;

/// Address space only: a page costs nothing until it is touched.
const STACK_BYTES: usize = 512 << 20;

/// The stack is reused after a smaller source, which touches too few pages to be worth unmapping.
const STACK_REUSE_LIMIT_BYTES: usize = 32 << 10;

thread_local! {
    static STACK: Cell<Option<DefaultStack>> = const { Cell::new(None) };
}

/// Returns the error for nesting that exceeds `MAX_DEPTH`.
#[cold]
pub fn create_depth_error(location: impl IntoSpan) -> Error {
    errors::nesting_too_deep(location, &MAX_DEPTH.to_string())
}

/// Rejects a source whose output could overflow 32-bit offsets.
pub fn check_source_size(source: &str) -> Result {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(errors::source_too_large(None, &format!("{} MiB", MAX_SOURCE_BYTES >> 20)));
    }
    Ok(())
}

/// Runs `work`, which processes a source of `source_bytes`, on a stack that fits the depth limits.
///
/// `work` must not call into JavaScript, because V8 checks for overflow against the thread's stack.
pub fn with_large_stack<T>(source_bytes: usize, work: impl FnOnce() -> T) -> T {
    let mut stack = STACK.take().unwrap_or_else(|| DefaultStack::new(STACK_BYTES).expect("address space for a stack"));
    let result = corosensei::on_stack(&mut stack, work);
    if source_bytes < STACK_REUSE_LIMIT_BYTES {
        STACK.set(Some(stack));
    }
    result
}
