//! Compiles on rayon's threads.
//!
//! A thread never waits for JavaScript. A job that needs the result of a `cssHash` function ends after parsing and
//! returns that function's arguments. JavaScript then sends the job again with the class name.

use std::cell::Cell;

use napi::bindgen_prelude::Object;
use napi::{Env, Result};
use napi_derive::napi;
use rayon::prelude::*;
use sv_compiler::{CompileFailure, CssHashInput};

use crate::job::{CssHashArguments, ExtendedOptions, Job, to_css_hash_arguments};
use crate::result::{PackedResult, pack_result};
use crate::text::{LongLivedText, Text};

/// The arguments of `compile`, with two values instead of `css_hash`: whether it exists, and its result if known.
type Request = (Text, u32, u32, Option<Text>, Text, Option<Text>, Option<ExtendedOptions>, bool, Option<Text>);

/// Exactly one field is set.
#[napi(object, object_from_js = false)]
#[derive(Default)]
pub struct Reply {
    pub result: Option<PackedResult<LongLivedText>>,
    pub css_hash_request: Option<CssHashArguments>,
    pub panic: Option<String>,
}

/// Resolves to one `Reply` for each request, in order.
#[napi]
pub fn compile_batch(env: &Env, requests: Vec<Request>) -> Result<Object<'_>> {
    let (deferred, promise) = env.create_deferred()?;
    rayon::spawn(move || {
        let replies: Vec<Reply> = requests.into_par_iter().map(run_request).collect();
        deferred.resolve(move |_| Ok(replies));
    });
    Ok(promise)
}

fn run_request(request: Request) -> Reply {
    let (source, version_index, flags, filename, root_dir, name, extended_options, has_css_hash, class_name) = request;
    let extended_options = extended_options.unwrap_or_default();
    let job = Job { source, version_index, flags, filename, root_dir, name, extended_options };
    let css_hash_request = Cell::new(None);
    let css_hash = |input: CssHashInput| match &class_name {
        Some(class_name) => Ok(class_name.0.clone()),
        None => {
            css_hash_request.set(Some(to_css_hash_arguments(&input)));
            Err(CompileFailure::CssHashUnavailable)
        }
    };
    match job.compile_source(if has_css_hash { Some(&css_hash) } else { None }) {
        Ok(result) => Reply { result: pack_result(result), css_hash_request: css_hash_request.take(), panic: None },
        Err(error) => Reply { panic: Some(error.reason.clone()), ..Reply::default() },
    }
}
