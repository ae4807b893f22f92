//! The fenced blocks of a Markdown page.

use crate::support::Folder;

pub struct Fence {
    /// What follows the backticks: `toml`, or `svg file=well.svg`.
    pub info: String,
    pub text: String,
    pub line: usize,
}

impl Fence {
    pub fn file_name(&self) -> Option<&str> {
        self.info.split(' ').find_map(|word| word.strip_prefix("file="))
    }

    /// Whether it is a tile set or a part of one, and not some other file.
    pub fn is_sample(&self) -> bool {
        matches!(&*self.info, "toml" | "toml encoding=ansi")
    }

    pub fn bytes(&self) -> Vec<u8> {
        match self.info.ends_with("encoding=ansi") {
            true => self.text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
            false => self.text.clone().into_bytes(),
        }
    }
}

pub fn fences(markdown: &str) -> Vec<Fence> {
    let (mut fences, mut open) = (Vec::new(), None::<Fence>);
    for (line, text) in (1..).zip(markdown.lines()) {
        match (text.trim_start().strip_prefix("```"), &mut open) {
            (Some(_), Some(_)) => fences.extend(open.take()),
            (Some(info), None) => {
                open = Some(Fence { info: info.into(), text: String::new(), line })
            }
            (None, Some(fence)) => fence.text += &format!("{text}\n"),
            (None, None) => {}
        }
    }
    fences
}

/// Writes each fence that names a file.
pub fn write_files(folder: &Folder, fences: &[Fence]) {
    for fence in fences {
        if let Some(name) = fence.file_name() {
            folder.write(name, fence.bytes());
        }
    }
}
