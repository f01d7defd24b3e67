//! The pictures that a statement names, in a form that a page can carry.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::model::{Package, Statement};
use crate::error::{Error, Result};
use crate::model::MIB;
use crate::system::Blob;

const LARGEST: u64 = 16 * MIB;

impl Package {
    /// The `data:` address of a picture beside `statement`. Nothing outside the package is read.
    pub fn picture(&self, statement: &Statement, name: &str) -> Result<String> {
        let lacking = |cause: &str| {
            Error::in_file(
                &statement.path,
                format_args!("the picture {name} is not shown, since {cause}"),
            )
        };
        let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        let kind = match &*extension {
            "png" | "gif" | "webp" | "jpeg" => &extension,
            "jpg" => "jpeg",
            "svg" => "svg+xml",
            _ => return Err(lacking("it is no PNG, JPEG, GIF, WebP or SVG")),
        };
        let root = self.folder()?;
        let folder = statement.path.parent().and_then(|it| it.strip_prefix(&root.path).ok());
        let file = root.file(folder.unwrap_or("".as_ref()).join(name.trim_start_matches("./")))?;
        let file = Blob::File(file.ok_or_else(|| lacking("the package has no such file"))?);
        if file.size()? > LARGEST {
            return Err(lacking("it is over 16 MiB"));
        }
        Ok(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(file.head(LARGEST)?)))
    }
}
