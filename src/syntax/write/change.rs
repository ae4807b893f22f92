//! Changes to a file that someone else wrote.

use toml_edit::{Document, Value};

/// `text` with another value at `path`, and every other byte as it was: comments, line ends and
/// a byte-order mark. `None` if `text` is not TOML, or has no value there.
pub fn with_value(text: &str, path: &[&str], value: impl Into<Value>) -> Option<String> {
    // Writing the document out again would turn CRLF into LF.
    let document = Document::parse(text).ok()?;
    let item = path.iter().try_fold(document.as_item(), |item, key| item.get(key))?;
    let old = item.as_value()?.span()?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let new = value.into().to_string().replace('\n', line_end);
    Some([&text[..old.start], &new, &text[old.end..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_value_changes() {
        let files = [
            "\u{feff}# id = 'old'\r\n[set]\r\nid  =  VALUE # mine\r\n\r\n[[tile]]\nid = 'old'",
            "set = { name = 'é', \"id\" = VALUE }\n",
            "set.id=VALUE",
        ];
        for file in files {
            let changed = with_value(&file.replace("VALUE", "'old'"), &["set", "id"], "new");
            assert_eq!(changed, Some(file.replace("VALUE", "\"new\"")));
        }
    }

    #[test]
    fn new_lines_end_as_the_old_ones_do() {
        let changed = with_value("text = 1\r\n", &["text"], "a\nb").unwrap();
        assert_eq!(changed, "text = \"\"\"\r\na\r\nb\"\"\"\r\n");
    }

    #[test]
    fn what_is_not_there_is_not_changed() {
        for text in ["[set]", "[set.id]", "[set\nid = 1"] {
            assert_eq!(with_value(text, &["set", "id"], "new"), None);
        }
    }
}
