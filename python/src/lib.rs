//! `kanju._native`: the library's requests for Python. The package in `python/kanju` gives them their names
//! and types, and `_native.pyi` there describes this module.

mod answer;
mod batch;
mod calls;
mod collection;
mod errors;
mod inputs;
mod runners;
mod settings;
mod waiting;

#[pyo3::pymodule(name = "_native", gil_used = true)]
mod native {
    #[pymodule_export]
    use super::answer::{Answer, diagram, svg};
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::calls::{make, read, run, same};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
