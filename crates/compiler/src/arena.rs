//! One arena for each thread, reused from file to file.

use std::cell::Cell;

use oxc_allocator::Allocator;

/// An arena that has grown beyond this size is freed instead of reused.
const REUSE_LIMIT_BYTES: usize = 32 << 20;

thread_local! {
    static IDLE_ARENA: Cell<Option<Allocator>> = const { Cell::new(None) };
}

pub(crate) fn with_arena<T>(work: impl FnOnce(&Allocator) -> T) -> T {
    let mut arena = IDLE_ARENA.take().unwrap_or_default();
    let result = work(&arena);
    if arena.capacity() < REUSE_LIMIT_BYTES {
        arena.reset();
        IDLE_ARENA.set(Some(arena));
    }
    result
}
