//! Links between the numbered pages of something long.

use askama::Template;
use askama::filters::HtmlSafe;
use serde::Deserialize;

/// The `?page=N` of an address.
#[derive(Deserialize)]
pub struct PageNumber {
    pub page: Option<u32>,
}

/// Shows nothing if there is only one page.
#[derive(Template)]
#[template(path = "parts/pager.html")]
pub struct Pager<'a> {
    pub address: &'a str,
    pub label: &'static str,
    pub page: u32,
    pub pages: u32,
}

impl HtmlSafe for Pager<'_> {}
