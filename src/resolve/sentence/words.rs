//! The words of a phrase, each with its place in the file.

use crate::base::diagnostic::Span;
use crate::syntax::plain;

/// They read well, and mean nothing.
const FILLERS: [&str; 5] = ["a", "an", "the", "any", "its"];

#[derive(Clone)]
pub struct Word {
    /// In lower case, with `-` for `_`. A bracket is a word, and a comma is `or`.
    pub text: String,
    pub span: Span,
}

pub struct Words {
    words: Vec<Word>,
    next: usize,
    whole: Span,
}

impl Words {
    pub fn new(text: &str, span: &Span) -> Self {
        let spaced = text.replace('(', " ( ").replace(')', " ) ").replace(',', " , ");
        let (mut words, mut from) = (Vec::<Word>::new(), 0);
        for written in spaced.split_whitespace() {
            // An escape in the TOML string can hide a word, which then gets the whole phrase's span.
            let start =
                span.text().get(from..).and_then(|rest| rest.find(written)).map(|at| from + at);
            from = start.map_or(from, |start| start + written.len());
            let range = start.map_or(span.range.clone(), |start| {
                span.range.start + start..span.range.start + from
            });
            let text = if written == "," { "or".into() } else { plain(written) };
            let is_second_or = text == "or" && words.last().is_some_and(|last| last.text == "or");
            if !is_second_or {
                words.push(Word { text, span: Span { file: span.file.clone(), range } });
            }
        }
        Self { words, next: 0, whole: span.clone() }
    }

    /// A filler may also be somebody's id, so it is passed over only if `is_an_id` denies that.
    pub fn drop_fillers(&mut self, is_an_id: impl Fn(&str) -> bool) {
        self.words.retain(|word| !FILLERS.contains(&&*word.text) || is_an_id(&word.text));
    }

    pub fn peek(&self) -> &str {
        self.ahead(0)
    }

    /// Empty past the end.
    pub fn ahead(&self, steps: usize) -> &str {
        self.words.get(self.next + steps).map_or("", |word| &word.text)
    }

    pub fn take(&mut self) -> Option<Word> {
        let word = self.words.get(self.next).cloned();
        self.next += usize::from(word.is_some());
        word
    }

    /// Takes these words, if they all come next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let comes_next =
            phrase.split(' ').enumerate().all(|(steps, word)| self.ahead(steps) == word);
        self.next += if comes_next { phrase.split(' ').count() } else { 0 };
        comes_next
    }

    pub fn number(&mut self) -> Option<u32> {
        let number = self.peek().parse::<u16>().ok()?;
        self.next += 1;
        Some(number.into())
    }

    /// Of the next word, or at the end of the last.
    pub fn span(&self) -> Span {
        self.words
            .get(self.next)
            .or(self.words.last())
            .map_or(&self.whole, |word| &word.span)
            .clone()
    }
}
