//! Every language and every runtime.

use std::sync::LazyLock;

use super::{Runtime, c, java, native, python, rust};
use crate::build::{self, BuildSettings, Builder, Language, Template};
use crate::worker;

fn new_languages() -> Vec<Box<dyn Language>> {
    vec![
        Box::<rust::Rust>::default(),
        Box::<c::C>::default(),
        Box::new(java::Java),
        Box::new(python::Python),
    ]
}

/// The first plays the built-ins, and any file whose name shows no other.
pub(super) static RUNTIMES: &[&dyn Runtime] = &[&native::Native, &java::Jvm, &python::CPython];

/// For questions that need no compiler.
pub(super) static LANGUAGES: LazyLock<Vec<Box<dyn Language>>> = LazyLock::new(new_languages);

/// A builder of projects in every language.
pub fn builder(settings: BuildSettings) -> Builder {
    Builder::new(settings, new_languages())
}

/// Every choice of `joust new --lang`.
pub fn templates() -> &'static [Template] {
    static ALL: LazyLock<Vec<Template>> =
        LazyLock::new(|| LANGUAGES.iter().flat_map(|it| it.templates()).copied().collect());
    &ALL
}

/// The languages' names, as in "Rust, C or Java".
pub fn titles() -> String {
    build::titles(&LANGUAGES)
}

/// Runs this process as a worker, until the host closes its pipe or ends it.
pub fn serve() -> ! {
    extern "C-unwind" fn body() -> ! {
        worker::serve(|name, worker| match RUNTIMES.iter().find(|runtime| runtime.name() == name) {
            Some(runtime) => runtime.serve(worker),
            None => worker.refuse(format!("there is no runtime called {name}")),
        })
    }
    crate::os::at_stack_bottom(body)
}
