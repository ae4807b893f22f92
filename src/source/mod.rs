//! Reads TOML as written, with spans, and resolves `requires`.
