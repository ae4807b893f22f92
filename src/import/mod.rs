//! Reads other clients' tile files.
