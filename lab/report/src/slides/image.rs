//! A lecture's images as `data:` URLs, so that a deck is one file.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use mime_guess::mime;
use percent_encoding::percent_decode_str;

const MAX_IMAGE_BYTES: u64 = 32 << 20;

/// Reads the image at `url`, relative to `directory`. The error is a message for the lecturer.
pub fn embed_image(url: &str, directory: &Path) -> Result<String, String> {
    if url.starts_with("data:") {
        return Ok(url.into());
    }
    if url.contains("://") {
        return Err(format!("cannot embed the remote image {url}: download it, and give its path"));
    }
    let path = directory.join(&*percent_decode_str(url).decode_utf8_lossy());
    let describe_error =
        |reason: &dyn std::fmt::Display| format!("cannot embed {}: {reason}", path.display());
    let metadata = fs::metadata(&path).map_err(|error| describe_error(&error))?;
    let media_type =
        mime_guess::from_path(&path).first().filter(|media_type| media_type.type_() == mime::IMAGE);
    let Some(media_type) = media_type.filter(|_| metadata.is_file()) else {
        return Err(describe_error(&"expected an image file, such as .png, .jpg or .svg"));
    };
    if metadata.len() > MAX_IMAGE_BYTES {
        return Err(describe_error(&format!("it is larger than {} MiB", MAX_IMAGE_BYTES >> 20)));
    }
    let bytes = fs::read(&path).map_err(|error| describe_error(&error))?;
    Ok(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)))
}
