//! The numeric constants of the formats that `lib/` decodes, by name.

use std::collections::HashMap;

use napi_derive::napi;
use sv_compiler::VariableFlags;
use sv_estree::Operation;

/// Returns the opcode of each instruction of a tape.
#[napi]
pub fn get_tape_operations() -> HashMap<String, u32> {
    Operation::ALL.into_iter().map(|operation| (format!("{operation:?}"), operation as u32)).collect()
}

/// Returns the bit of each flag of a packed Svelte 4 variable.
#[napi]
pub fn get_variable_flags() -> HashMap<String, u32> {
    VariableFlags::PUBLIC.iter_names().map(|(name, flag)| (name.into(), flag.bits())).collect()
}
