//! What tells a new package from every other.

use std::path::Path;
use std::time::SystemTime;

use crate::system::uuid;

/// `template` with a fresh UUID in the place that it marks.
pub fn with_uuid(template: &str, folder: &Path) -> String {
    let moment = (SystemTime::now(), std::process::id(), std::path::absolute(folder).ok());
    template.replace("NEW_UUID", &uuid(blake3::hash(format!("{moment:?}").as_bytes())))
}
