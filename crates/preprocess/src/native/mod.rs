//! The TypeScript and CSS transforms of `nativePreprocess`.

mod markup;
mod script;
mod style;

pub use lightningcss::targets::Browsers;
pub use markup::{ContentLocation, locate_content};
pub use script::{ScriptKind, lower_script};
pub use style::{StyleOptions, lower_style};
use sv_base::{Diagnostic, Result, Span};

/// The new content of a tag, with the fields of a source map whose only source is the previous content.
pub struct LoweredCode {
    pub code: String,
    pub mappings: String,
    pub names: Vec<String>,
}

/// Limits the text that a transform generates by repeating its input, which can grow exponentially.
struct ExpansionBudget {
    remaining_bytes: usize,
    /// Names the generated text in the error message.
    subject: &'static str,
}

impl ExpansionBudget {
    const BASE_MEBIBYTES: usize = 1;
    const BYTES_PER_SOURCE_BYTE: usize = 16;

    fn new(source: &str, subject: &'static str) -> Self {
        let remaining_bytes = (Self::BASE_MEBIBYTES << 20) + source.len() * Self::BYTES_PER_SOURCE_BYTE;
        ExpansionBudget { remaining_bytes, subject }
    }

    /// Subtracts `byte_count`, or fails at `span` if fewer bytes remain.
    fn consume_bytes(&mut self, byte_count: usize, span: Span) -> Result {
        let Some(remaining_bytes) = self.remaining_bytes.checked_sub(byte_count) else {
            let message = format!(
                "The {} exceed the size limit of {} MiB plus {} times the source. Reduce the repetition",
                self.subject,
                Self::BASE_MEBIBYTES,
                Self::BYTES_PER_SOURCE_BYTE
            );
            return Err(Box::new(Diagnostic { code: "output_too_large", message, span: Some(span) }));
        };
        self.remaining_bytes = remaining_bytes;
        Ok(())
    }
}
