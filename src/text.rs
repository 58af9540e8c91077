//! Strings that cross between JavaScript and Rust with their lone surrogates intact.

use std::ops::Deref;
use std::ptr;

use napi::bindgen_prelude::{FromNapiValue, ToNapiValue, Utf16String};
use napi::{Env, JsStringLatin1, Result, check_status, sys};
use sv_base::surrogates;

/// A JavaScript string, with placeholders for its lone surrogates.
#[derive(Clone, Default)]
pub struct Text(pub String);

impl From<String> for Text {
    fn from(text: String) -> Self {
        Text(text)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

fn may_contain_placeholders(text: &str) -> bool {
    memchr::memchr(surrogates::PLACEHOLDER_LEAD_BYTE, text.as_bytes()).is_some()
}

fn has_replacement_character(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), "\u{FFFD}".as_bytes()).is_some()
}

impl FromNapiValue for Text {
    /// `String`'s conversion reads the text twice, first to measure it. The UTF-16 length is free, and bounds the size.
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        let mut utf16_length = 0;
        let mut byte_count = 0;
        // SAFETY: the caller passes a live `env` and `value`. With no buffer, only the length is written.
        check_status!(unsafe { sys::napi_get_value_string_utf16(env, value, ptr::null_mut(), 0, &mut utf16_length) })?;
        // V8 copies in one block only while the buffer has capacity for another character.
        let mut bytes = Vec::<u8>::with_capacity(utf16_length * 3 + 4);
        // SAFETY: Node writes at most `capacity` bytes. That holds the whole string, so the first `byte_count` bytes are
        // whole UTF-8 characters: a lone surrogate is written as U+FFFD.
        let text = unsafe {
            let buffer = bytes.as_mut_ptr().cast();
            check_status!(sys::napi_get_value_string_utf8(env, value, buffer, bytes.capacity(), &mut byte_count))?;
            bytes.set_len(byte_count);
            String::from_utf8_unchecked(bytes)
        };
        if byte_count == utf16_length || !(may_contain_placeholders(&text) || has_replacement_character(&text)) {
            return Ok(Text(text));
        }
        // SAFETY: the caller passes a live `env` and `value`.
        let utf16 = unsafe { Utf16String::from_napi_value(env, value) }?;
        Ok(Text(surrogates::from_utf16(utf16.iter().copied())))
    }
}

impl ToNapiValue for Text {
    unsafe fn to_napi_value(env: sys::napi_env, text: Self) -> Result<sys::napi_value> {
        if may_contain_placeholders(&text) {
            let utf16 = Utf16String::from(surrogates::to_utf16(&text).collect::<Vec<_>>());
            // SAFETY: the caller passes a live `env`.
            return unsafe { Utf16String::to_napi_value(env, utf16) };
        }
        // SAFETY: the caller passes a live `env`. napi makes a one-byte string where the text allows it.
        unsafe { String::to_napi_value(env, text.0) }
    }
}

/// Text that will outlive some garbage collections, as the results of a batch do. V8 would copy it in each, so long
/// ASCII becomes an external string instead.
pub enum LongLivedText {
    External(Vec<u8>),
    Copied(Text),
}

/// A shorter string costs less to copy than to finalise.
const MIN_EXTERNAL_BYTES: usize = 1024;

impl From<String> for LongLivedText {
    fn from(mut text: String) -> Self {
        if text.len() < MIN_EXTERNAL_BYTES || !text.is_ascii() {
            return LongLivedText::Copied(Text(text));
        }
        text.shrink_to_fit();
        LongLivedText::External(text.into_bytes())
    }
}

impl ToNapiValue for LongLivedText {
    unsafe fn to_napi_value(env: sys::napi_env, text: Self) -> Result<sys::napi_value> {
        // SAFETY: the caller passes a live `env`.
        unsafe {
            match text {
                LongLivedText::Copied(text) => Text::to_napi_value(env, text),
                LongLivedText::External(bytes) => {
                    JsStringLatin1::to_napi_value(env, JsStringLatin1::from_data(&Env::from_raw(env), bytes)?)
                }
            }
        }
    }
}
