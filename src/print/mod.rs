//! Page layout, text, cards and the rule book.
