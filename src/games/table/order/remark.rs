//! Reads the free words of an order.

use super::{REMARK_CHARS, Read};
use crate::engine::{Refusal, Words};
use crate::games::table::text;

pub fn remark(line: &mut Words) -> Read<Option<String>> {
    let remark = line.quoted().filter(|text| !text.is_empty());
    remark
        .map(|text| fit(&text, "a remark", REMARK_CHARS))
        .transpose()
}

pub fn fit(text: &str, noun: &str, most: usize) -> Read<String> {
    text::line(text, noun, most).map_err(|cause| Refusal::new(text::capital(&cause)))
}
