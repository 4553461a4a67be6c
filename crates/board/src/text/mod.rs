//! What every puzzle's reader stands on: bytes as lines of text, what a paste adds to them, and the
//! JSON and the tables among them.

mod encoding;
pub(crate) mod json;
mod passage;
pub(crate) mod paste;
pub(crate) mod records;
mod source;
pub(crate) mod table;

pub use encoding::{Encoding, UnknownEncoding};
pub(crate) use passage::Passage;
pub(crate) use source::Source;
