//! Decides who wrote each block of lines behind `>` marks. Players use those marks too.

use std::ops::Range;

use super::LineSource;
use super::attribution::{self, Attribution, Correspondents};
use super::boilerplate::{self, Boilerplate};
use super::line::ReplyLine;
use crate::service::mail::MailToken;

/// With so many of our lines around it, a line that is not ours was typed into the quotation.
const FEWEST_AROUND: usize = 3;

pub struct MarkedBlocks<'a> {
    pub lines: &'a [ReplyLine<'a>],
    pub attributions: &'a [Attribution],
    pub parties: &'a Correspondents<'a>,
    pub boilerplate: &'a Boilerplate,
    pub token: Option<&'a MailToken>,
    /// Whether we know what the mail that is answered said.
    pub is_on_record: bool,
}

impl MarkedBlocks<'_> {
    pub fn settle(&self, sources: &mut [LineSource]) {
        let quotes_us =
            (sources.iter()).any(|it| matches!(it, LineSource::Quotation | LineSource::Unchecked));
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
                .filter(|it| **it == LineSource::Writer)
            {
                *source = LineSource::Quotation;
            }
            strays
                .into_iter()
                .for_each(|at| sources[at] = LineSource::Stray);
        }
    }

    fn is_quotation(&self, block: Range<usize>, sources: &[LineSource], quotes_us: bool) -> bool {
        let lines = &self.lines[block.clone()];
        // ">5 units" is a sum.
        let is_sum = |line: &ReplyLine| {
            line.text
                .get(1..)
                .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == '='))
        };
        if sources[block.clone()].contains(&LineSource::Quotation) {
            return true;
        } else if lines.iter().all(is_sum) {
            return false;
        }
        let above = (0..block.start).rfind(|&at| !self.lines[at].content.is_empty());
        let leads_in = |it: &Attribution| {
            Some(it.lines.end - 1) == above && (it.names_us || it.names_writer || !quotes_us)
        };
        let is_ours = |at| {
            self.boilerplate.opens(&lines[at..])
                || !MailToken::find_in(lines[at].content).is_empty()
        };
        !self.is_on_record
            || self.attributions.iter().any(leads_in)
            || (0..lines.len()).any(is_ours)
            || self.is_attribution(lines)
    }

    /// Apple Mail marks the attribution too, as a block of its own.
    fn is_attribution(&self, lines: &[ReplyLine]) -> bool {
        let text = Vec::from_iter(lines.iter().map(|line| line.content)).join("\n");
        let found = attribution::find_all(&ReplyLine::all(&text, ""), self.parties);
        found.iter().any(|it| it.names_us || it.is_sure)
    }

    /// The lines that somebody typed between the lines of our mail, or under them.
    fn strays(&self, block: Range<usize>, sources: &[LineSource]) -> Vec<usize> {
        let is_known = |at: &usize| sources[*at] == LineSource::Quotation;
        let known = Vec::from_iter(block.clone().filter(is_known));
        let mut closings = block
            .clone()
            .filter_map(|at| boilerplate::closes(&self.lines[at..]));
        if known.len() < FEWEST_AROUND || closings.any(|token| Some(&token) != self.token) {
            return Vec::new();
        }
        // In a chain, the writer's earlier words are less deep than ours.
        let depth = self.lines[known[known.len() - 1]].depth;
        let first = known.iter().find(|&&at| self.lines[at].depth == depth);
        let is_stray = |at: &usize| {
            let line = &self.lines[*at];
            let is_gap = line.content.starts_with(['[', '<']) && line.content.ends_with([']', '>']);
            sources[*at] == LineSource::Writer
                && line.depth == depth
                && !line.key.is_empty()
                && !is_gap
        };
        (first.map_or(block.end, |&at| at)..block.end)
            .filter(is_stray)
            .collect()
    }
}
