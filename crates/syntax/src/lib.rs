//! The parsers and ASTs of templates, scripts and styles.

pub mod ast;
pub mod css;
pub mod css4;
pub mod js;
pub mod template;
