//! Play by mail.

mod reading;
