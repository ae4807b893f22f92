//! What people see and print: picture files, PDFs and the pages that show them.

pub mod overview;
pub mod pages;
pub mod print;
pub mod render;
