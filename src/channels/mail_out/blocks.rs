//! A mail's body as blocks of plain content, before it is rendered as text or HTML.

use crate::engine::drawing::diagram::Diagram;
use crate::engine::{Event, Panel, Prose, SeatInfo};

#[derive(Default)]
pub struct MailBody {
    pub subject: String,
    /// The small line above the headline.
    pub kicker: String,
    pub headline: String,
    pub blocks: Vec<Block>,
    /// The small print.
    pub footer: Vec<Block>,
    /// For their colours.
    pub seats: Vec<SeatInfo>,
}

pub enum Block {
    Heading(String),
    /// The sentence that matters most.
    Lead(String),
    Paragraph(Prose),
    Quiet(String),
    List(Vec<Prose>),
    /// Order text to copy into a reply.
    Orders(Vec<OrderExample>),
    /// Text whose lines and spaces matter.
    Verbatim(String),
    /// What a player wrote, in Markdown.
    Message {
        byline: Prose,
        body: String,
    },
    Events(Vec<Event>),
    Panel(Panel),
    Diagrams(Vec<Diagram>),
    Map {
        svg: String,
        url: String,
    },
    Button(MailLink),
    Link(MailLink),
}

pub struct OrderExample {
    pub text: String,
    pub notes: Vec<String>,
}

pub struct MailLink {
    pub label: String,
    pub url: String,
}

impl Block {
    pub fn paragraph(prose: impl Into<Prose>) -> Self {
        Self::Paragraph(prose.into())
    }

    pub fn button(label: impl Into<String>, url: String) -> Self {
        let label = label.into();
        Self::Button(MailLink { label, url })
    }

    pub fn link(label: impl Into<String>, url: String) -> Self {
        let label = label.into();
        Self::Link(MailLink { label, url })
    }
}
