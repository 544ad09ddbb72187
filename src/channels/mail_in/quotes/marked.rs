//! Says whose each block of lines behind `>` marks is. Players use those marks too.

use std::ops::Range;

use super::Source;
use super::attribution::{self, Attribution, Parties};
use super::frame::{self, Frame};
use super::line::Line;
use crate::service::mail::MailToken;

/// With so many of our lines around it, a line that is not ours was typed into the quotation.
const FEWEST_AROUND: usize = 3;

pub struct Blocks<'a> {
    pub lines: &'a [Line<'a>],
    pub attributions: &'a [Attribution],
    pub parties: &'a Parties<'a>,
    pub frame: &'a Frame,
    pub token: Option<&'a MailToken>,
    /// Whether we know what the mail that is answered said.
    pub is_on_record: bool,
}

impl Blocks<'_> {
    pub fn settle(&self, sources: &mut [Source]) {
        let quotes_us =
            (sources.iter()).any(|it| matches!(it, Source::Quotation | Source::Unchecked));
        let mut start = 0;
        for run in self.lines.chunk_by(|a, b| a.is_marked() == b.is_marked()) {
            let block = start..start + run.len();
            start = block.end;
            if !run[0].is_marked() || !self.is_quotation(block.clone(), sources, quotes_us) {
                continue;
            }
            let strays = self.strays(block.clone(), sources);
            for source in sources[block]
                .iter_mut()
                .filter(|it| **it == Source::Writer)
            {
                *source = Source::Quotation;
            }
            strays
                .into_iter()
                .for_each(|at| sources[at] = Source::Stray);
        }
    }

    fn is_quotation(&self, block: Range<usize>, sources: &[Source], quotes_us: bool) -> bool {
        let lines = &self.lines[block.clone()];
        // ">5 units" is a sum.
        let is_sum = |line: &Line| {
            line.text
                .get(1..)
                .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == '='))
        };
        if sources[block.clone()].contains(&Source::Quotation) {
            return true;
        } else if lines.iter().all(is_sum) {
            return false;
        }
        let above = (0..block.start).rfind(|&at| !self.lines[at].content.is_empty());
        let leads_in = |it: &Attribution| {
            Some(it.lines.end - 1) == above && (it.names_us || it.names_writer || !quotes_us)
        };
        let is_ours = |at| {
            self.frame.opens(&lines[at..]) || !MailToken::find_in(lines[at].content).is_empty()
        };
        !self.is_on_record
            || self.attributions.iter().any(leads_in)
            || (0..lines.len()).any(is_ours)
            || self.is_attribution(lines)
    }

    /// Apple Mail marks the attribution too, as a block of its own.
    fn is_attribution(&self, lines: &[Line]) -> bool {
        let text = Vec::from_iter(lines.iter().map(|line| line.content)).join("\n");
        let found = attribution::find_all(&Line::all(&text, ""), self.parties);
        found.iter().any(|it| it.names_us || it.is_sure)
    }

    /// The lines that somebody typed between the lines of our mail, or under them.
    fn strays(&self, block: Range<usize>, sources: &[Source]) -> Vec<usize> {
        let is_known = |at: &usize| sources[*at] == Source::Quotation;
        let known = Vec::from_iter(block.clone().filter(is_known));
        let mut closings = block
            .clone()
            .filter_map(|at| frame::closes(&self.lines[at..]));
        if known.len() < FEWEST_AROUND || closings.any(|token| Some(&token) != self.token) {
            return Vec::new();
        }
        // In a chain, the writer's earlier words are less deep than ours.
        let depth = self.lines[known[known.len() - 1]].depth;
        let first = known.iter().find(|&&at| self.lines[at].depth == depth);
        let is_stray = |at: &usize| {
            let line = &self.lines[*at];
            let is_gap = line.content.starts_with(['[', '<']) && line.content.ends_with([']', '>']);
            sources[*at] == Source::Writer && line.depth == depth && !line.key.is_empty() && !is_gap
        };
        (first.map_or(block.end, |&at| at)..block.end)
            .filter(is_stray)
            .collect()
    }
}
