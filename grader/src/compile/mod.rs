//! From a file or folder to a program that the sandbox can run.
//!
//! A [`Source`] is read into a `Unit` (its files, cleaned, and their language), which with the
//! tools that it needs makes a `BuildPlan`. The plan's hash names a folder in the cache, built once.
//! What differs between languages is data, in `languages.toml`.

mod advice;
mod binary;
mod build_plan;
mod class_file;
mod companions;
mod compilation;
mod compiler;
mod diagnose;
mod dialect;
mod edited;
mod entry_point;
mod flags;
mod frames;
mod gather;
mod header_names;
mod health;
mod imports;
mod installation;
mod kind;
mod language;
mod libraries;
mod links;
mod pattern;
mod precompiled;
mod program;
mod script;
mod source;
mod start;
mod stated;
mod table;
mod template;
mod text;
mod toolchain;
mod unit;
mod variant;
mod warm;

pub use build_plan::EXECUTABLE;
pub use companions::companions;
pub use compiler::{Build, Compiler};
pub use diagnose::RuntimeError;
pub use edited::{EditableFile, SharedBuild, SharedEdit, choosing};
pub use entry_point::{SourceFile, is_called_main, starts};
pub use flags::CompileFlags;
pub use frames::frames;
pub use gather::filled_in;
pub use health::{LanguageHealth, State, language_file};
pub use imports::unlisted_headers;
pub use language::Language;
pub use pattern::Pattern;
pub use precompiled::finish_headers;
pub use program::Program;
pub use source::Source;
pub use stated::{Stated, StatedValue, entry_guess, names_file};
pub use table::Table;
pub use text::Conversion;
pub use variant::{CHECKED, KnownFault};
pub use warm::WarmProgram;
