//! Converts a panic to an error for the caller, so that a compiler bug never ends the process.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// The message and location of this thread's last panic, which only the panic hook receives.
    static LAST_PANIC: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `work`. If it panics, nothing is printed and the error names `filename`.
pub fn catch_panic<T>(filename: Option<&str>, work: impl FnOnce() -> T) -> napi::Result<T> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| panic::set_hook(Box::new(|info| LAST_PANIC.set(info.to_string()))));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        let file = filename.unwrap_or("a source with no filename");
        let origin = LAST_PANIC.take();
        napi::Error::from_reason(format!("svelte-rs failed on {file}. This is a bug; please report it.\n{origin}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn converts_panic_to_error_with_filename_and_cause() {
        let error = catch_panic::<()>(Some("src/App.svelte"), || panic!("no such scope"))
            .err()
            .map(|error| error.reason.clone());
        let reason = error.unwrap();
        assert!(["src/App.svelte", "no such scope", "panics.rs"].iter().all(|part| reason.contains(part)), "{reason}");
        assert_eq!(catch_panic(None, || 1).ok(), Some(1));
    }
}
