//! Keeps users' text as text in SVG, HTML and XML.

use quick_xml::events::Event;

/// Escapes text for an element or a quoted attribute. Characters that XML forbids become U+FFFD.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(c),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Percent-encodes a relative path for a link.
pub fn url_path(path: &str) -> String {
    path.bytes()
        .map(|byte| match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'/' | b'-' | b'_' | b'.' => {
                char::from(byte).to_string()
            }
            _ => format!("%{byte:02X}"),
        })
        .collect()
}

/// How deeply a document's elements nest, at most. XML parsers recurse, so ask before parsing.
pub fn nesting(xml: &str) -> usize {
    // Entities may hold elements too.
    let declared = document_type(xml).split('<').skip(1).filter(|tag| !tag.starts_with(['!', '/']));
    let depths = events(xml).scan(0usize, |depth, (event, _)| {
        match event {
            Event::Start(_) => *depth += 1,
            Event::End(_) => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    declared.count() + depths.max().unwrap_or(0)
}

/// A document up to the end of its `<!DOCTYPE>`. Empty if it has none.
pub fn document_type(xml: &str) -> &str {
    let mut prologue = events(xml).take_while(|(event, _)| !matches!(event, Event::Start(_)));
    let end = prologue.find(|(event, _)| matches!(event, Event::DocType(_))).map_or(0, |it| it.1);
    xml.get(..end).unwrap_or(xml)
}

/// Each with where it ends. They stop where the document is no longer XML.
fn events(xml: &str) -> impl Iterator<Item = (Event<'_>, usize)> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().check_end_names = false;
    std::iter::from_fn(move || {
        let event = reader.read_event().ok().filter(|event| *event != Event::Eof)?;
        Some((event, reader.buffer_position() as usize))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nesting_is_not_hidden_by_quotes_comments_or_entities() {
        assert_eq!(nesting("<a><b/><b></b></a>"), 2);
        assert_eq!(nesting(&"<a b='/>'>".repeat(5)), 5);
        assert_eq!(nesting(&"<a><!-- </a> -->".repeat(5)), 5);
        assert_eq!(nesting("<!DOCTYPE a [<!ENTITY b '<b><b></b></b>'>]><a>&b;</a>"), 3);
    }
}
