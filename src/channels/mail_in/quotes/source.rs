//! Who wrote each line of a reply.

/// Where a line of a reply comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineSource {
    Writer,
    /// The mail that is answered, or whatever else a mail program marked as quoted.
    Quotation,
    Attribution,
    /// Our text with no mark and no attribution, which the writer may have copied on purpose.
    Pasted,
    /// A mail of ours that is not on record, so that nothing typed into it would show.
    Unchecked,
    /// Unmarked text under an attribution, which is not known to be ours.
    Unknown,
    /// Among our lines, and neither plainly ours nor plainly the writer's.
    Stray,
}

#[derive(Debug)]
pub struct SourcedLine {
    pub source: LineSource,
    pub is_marked: bool,
    pub text: String,
}
