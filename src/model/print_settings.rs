//! How a kit is laid out on paper.

/// The `[print]` table.
#[derive(Clone, Debug, Default)]
pub struct PrintSettings {}
