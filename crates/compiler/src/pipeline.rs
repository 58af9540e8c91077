use crate::{Compiled, Options, Report};

pub fn compile(_source: &str, _options: &Options) -> Result<Compiled, Box<Report>> {
    Err(Box::new(Report { code: "not_ready", message: "The pipeline is not written yet".into(), is_rooted: false, range: None, frame: String::new() }))
}

pub fn compile_module(source: &str, options: &Options) -> Result<Compiled, Box<Report>> {
    compile(source, options)
}
