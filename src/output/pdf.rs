//! The PDF back end.
