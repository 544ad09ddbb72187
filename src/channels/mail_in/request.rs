//! What a mail asks for. One mail does one thing.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Orders(Vec<String>),
    /// With nobody named, it goes to the public thread.
    Message {
        to: Vec<String>,
        body: String,
    },
    Help,
    Status,
    TakeBack,
    Away {
        days: u16,
    },
    Back,
    Vote {
        for_pause: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct ParsedRequest {
    pub request: Request,
    pub passed_over: Vec<String>,
    /// The first line of the quotation, if the writer should know that it was left out.
    pub quotation: Option<String>,
}
