//! The rules, on recorded messages.
