//! The pages that explain each diagnostic code.

use crate::embedded::{TEMPLATES, template};

/// Markdown: a summary line, the cause, and a wrong and a right example.
pub fn page(code: &str) -> Option<&'static str> {
    codes().contains(&code).then(|| template(&format!("explain/{code}.md")))?
}

/// Every code, in alphabetical order.
pub fn codes() -> Vec<&'static str> {
    let pages = TEMPLATES.get_dir("explain").into_iter().flat_map(|folder| folder.files());
    let mut codes: Vec<&str> = pages.filter_map(|page| page.path().file_stem()?.to_str()).collect();
    codes.sort_unstable();
    codes
}
