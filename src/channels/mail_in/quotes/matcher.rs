//! Matches a reply's lines against the mail that it answers, to find the quoted ones.
//!
//! A line that we also wrote, such as the example `ready`, is the writer's own if it stands outside
//! the quotation, or if the quotation has ours as well.

use std::collections::HashMap;

use super::LineSource;
use super::attribution::Attribution;
use super::boilerplate::{self, Boilerplate};
use super::line::ReplyLine;
use super::original::{LONG, LineMatch, Original};
use crate::service::mail::MailToken;

/// How many lines can stand between an attribution and our text, or between two lines of that.
const MOST_BETWEEN: usize = 12;
/// Behind `>` marks, fewer letters will do to know our text by.
const MARKED_LONG: usize = 8;

pub struct QuoteMatcher<'a> {
    lines: &'a [ReplyLine<'a>],
    boilerplate: &'a Boilerplate,
    token: Option<&'a MailToken>,
    original: Option<Original>,
    /// The sure attributions, by their first lines.
    attributions: HashMap<usize, &'a Attribution>,
    /// The last line of each mail of ours, with its token.
    closings: Vec<(usize, MailToken)>,
    sources: Vec<LineSource>,
    place: MatcherState,
    /// Whether an unmarked quotation has begun. Any later one is of an earlier mail.
    has_opened: bool,
    /// How often each of our lines has been quoted in its place.
    in_place: HashMap<&'a str, usize>,
    /// Lines that are the same as one of ours, and are not in its place.
    out_of_place: Vec<(usize, LineSource)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MatcherState {
    Outside,
    /// Just under a marked line of ours.
    Marked,
    /// In an unmarked quotation, whose lines have this source.
    Within(LineSource),
}

impl<'a> QuoteMatcher<'a> {
    pub fn new(
        lines: &'a [ReplyLine<'a>],
        attributions: &'a [Attribution],
        boilerplate: &'a Boilerplate,
        (token, original): (Option<&'a MailToken>, Option<Original>),
    ) -> Self {
        let sure = attributions.iter().rev().filter(|it| it.is_sure);
        let closings =
            (0..lines.len()).filter_map(|at| Some((at, boilerplate::closes(&lines[at..])?)));
        Self {
            lines,
            boilerplate,
            token,
            original,
            attributions: sure.map(|it| (it.lines.start, it)).collect(),
            closings: closings.collect(),
            sources: vec![LineSource::Writer; lines.len()],
            place: MatcherState::Outside,
            has_opened: false,
            in_place: HashMap::new(),
            out_of_place: Vec::new(),
        }
    }

    /// Marked lines that are not known, and lines with no letters, are left as the writer's.
    pub fn sources(mut self) -> Vec<LineSource> {
        let mut from = 0;
        while let Some(at) = self.next(from) {
            from = match self.lines[at].is_marked() {
                true => self.marked(at),
                false => self.unmarked(at),
            };
        }
        for (at, source) in std::mem::take(&mut self.out_of_place) {
            let key = &*self.lines[at].key;
            let ours = self.original.as_ref().map_or(0, |it| it.lines_like(key));
            if self.in_place.get(key).is_none_or(|&quoted| quoted < ours) {
                self.sources[at] = source;
            }
        }
        self.sources
    }

    /// The first line from `from` on that has letters.
    fn next(&self, from: usize) -> Option<usize> {
        (from..self.lines.len()).find(|&at| !self.lines[at].key.is_empty())
    }

    fn below(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next(from), |at| self.next(at + 1)).take(MOST_BETWEEN)
    }

    /// Each of these two says which line to go on from.
    fn marked(&mut self, at: usize) -> usize {
        let key = &*self.lines[at].key;
        let is_ours = self.follows(at)
            || self.original.as_mut().is_some_and(|original| {
                let is_line = original.lines_like(key) > 0;
                *self.in_place.entry(key).or_default() += usize::from(is_line);
                ((is_line || key.len() >= MARKED_LONG) && original.skip_to(key, true))
                    || original.has_row(self.lines[at].content)
            });
        self.place = if is_ours {
            MatcherState::Marked
        } else {
            MatcherState::Outside
        };
        if !is_ours {
            return at + 1;
        }
        self.sources[at] = LineSource::Quotation;
        self.closed(at, LineSource::Quotation).unwrap_or(at + 1)
    }

    fn unmarked(&mut self, at: usize) -> usize {
        // A program that wraps a marked line may leave the rest of it unmarked.
        let is_rest = self.original.as_ref().is_some_and(Original::is_within_line);
        let source = match self.place {
            MatcherState::Within(source) => Some(source),
            MatcherState::Marked if is_rest => Some(LineSource::Quotation),
            MatcherState::Marked | MatcherState::Outside => None,
        };
        if let Some(source) = source {
            let follows = self.follows(at);
            if let Some(next) = self.closed(at, source) {
                return next;
            } else if follows {
                self.sources[at] = source;
                return at + 1;
            }
        }
        if self.place == MatcherState::Marked {
            self.place = MatcherState::Outside;
        }
        if at > 0
            && self.lines[at - 1].is_marked()
            && boilerplate::announces_default(&self.lines[at - 1])
        {
            self.sources[at] = LineSource::Quotation;
            return at + 1;
        }
        if let Some(attribution) = self.attributions.get(&at).copied() {
            self.sources[attribution.lines.clone()].fill(LineSource::Attribution);
            self.place = MatcherState::Outside;
            return match self.next(attribution.lines.end) {
                Some(first) if !self.lines[first].is_marked() => {
                    self.open(first, Some(attribution))
                }
                _ => attribution.lines.end,
            };
        }
        if self.place != MatcherState::Within(LineSource::Quotation)
            && self.boilerplate.opens(&self.lines[at..])
        {
            return self.open(at, None);
        }
        match self.place {
            MatcherState::Within(source) => self.rejoin(at, source),
            MatcherState::Marked | MatcherState::Outside => self.notice_pasted(at),
        }
        at + 1
    }

    /// Whether the line is what comes next in our mail.
    fn follows(&mut self, at: usize) -> bool {
        let key = &*self.lines[at].key;
        let then = self.next(at + 1).map_or("", |next| &self.lines[next].key);
        let fit = self.original.as_mut().and_then(|it| it.follow(key, then));
        if fit == Some(LineMatch::WholeLine) {
            *self.in_place.entry(key).or_default() += 1;
        }
        fit.is_some()
    }

    /// If the line is the last of the mail that is answered, ends the quotation.
    fn closed(&mut self, at: usize, source: LineSource) -> Option<usize> {
        let (line, token) = self.closing_from(at)?;
        if *line != at || Some(token) != self.token {
            return None;
        }
        let end = self.end_of_mail(at);
        self.sources[at..end].fill(source);
        self.place = MatcherState::Outside;
        Some(end)
    }

    fn closing_from(&self, from: usize) -> Option<&(usize, MailToken)> {
        self.closings
            .get(self.closings.partition_point(|(at, _)| *at < from))
    }

    fn end_of_mail(&self, closing: usize) -> usize {
        let has_token = !MailToken::find_in(self.lines[closing].content).is_empty();
        let end = closing + if has_token { 1 } else { 2 };
        end + boilerplate::footnotes(&self.lines[end..])
    }

    /// Begins an unmarked quotation at `first`.
    fn open(&mut self, mut first: usize, attribution: Option<&Attribution>) -> usize {
        let is_first = !std::mem::replace(&mut self.has_opened, true);
        if is_first && !attribution.is_some_and(|it| it.is_of_writer) {
            // What stands above our headline is the writer's, or a mail server's warning.
            let headline = (self.below(first))
                .take_while(|at| !self.attributions.contains_key(at))
                .find(|&at| self.boilerplate.opens(&self.lines[at..]));
            first = headline.unwrap_or(first);
            if self.lines[first].is_marked() {
                return first;
            } else if self.quotes_original(first) {
                self.original.iter_mut().for_each(Original::rewind);
                self.place = MatcherState::Within(LineSource::Quotation);
                return first;
            }
        }
        // A rival's letter can hold a false last line, so it is the last of them that counts.
        let closing = self
            .closings
            .last()
            .map(|(at, _)| *at)
            .filter(|&at| at >= first);
        let end = closing.map_or(self.lines.len(), |at| self.end_of_mail(at));
        let is_framed = closing.is_some() || self.boilerplate.opens(&self.lines[first..]);
        let is_ours = is_framed && attribution.is_none_or(|it| it.names_us);
        self.sources[first..end].fill(if is_ours {
            LineSource::Unchecked
        } else {
            LineSource::Unknown
        });
        self.place = MatcherState::Outside;
        end
    }

    /// Whether what is quoted at `first` is the mail that is answered, and no other.
    fn quotes_original(&mut self, first: usize) -> bool {
        let closing = self.closing_from(first);
        let end = closing.map_or(self.lines.len(), |(at, _)| *at);
        let is_chain = closing.is_some_and(|(_, token)| Some(token) != self.token)
            || self.attributions.keys().any(|at| (first..end).contains(at));
        let (key, Some(original), false) = (&self.lines[first].key, &mut self.original, is_chain)
        else {
            return false;
        };
        original.rewind();
        original.lines_like(key) > 0
            || original.comes_next(key)
            || (key.len() >= LONG && original.skip_to(key, true))
    }

    /// Finds the place in our mail again, where some of it has been trimmed away.
    fn rejoin(&mut self, at: usize, source: LineSource) {
        let key = &*self.lines[at].key;
        let below = Vec::from_iter(self.below(at + 1).map(|next| &*self.lines[next].key));
        let Some(original) = &mut self.original else {
            return;
        };
        let is_wording = original.is_wording(key);
        // The first half of a wrapped example can be the same as another example.
        let is_half = below
            .first()
            .is_some_and(|next| original.lines_like(&[key, next].concat()) > 0);
        if !is_wording && !is_half && original.lines_like(key) > 0 {
            return self.out_of_place.push((at, source));
        }
        let is_inserted =
            (below.iter()).any(|next| next.len() >= LONG && original.comes_next(next));
        let is_further_on = (key.len() >= LONG || is_half)
            && (is_wording || !is_inserted)
            && original.skip_to(key, is_wording);
        if is_further_on || original.has_row(self.lines[at].content) {
            self.sources[at] = source;
        } else if !is_inserted && original.has_line_ending_in(key) {
            self.sources[at] = LineSource::Stray;
        }
    }

    /// Our own words, with nothing above them to say so.
    fn notice_pasted(&mut self, at: usize) {
        let (line, Some(original)) = (&self.lines[at], &mut self.original) else {
            return;
        };
        let is_barred = line.content.starts_with('|') && line.key.len() >= LONG;
        if !((is_barred || original.is_wording(&line.key)) && original.skip_to(&line.key, true)) {
            return;
        }
        self.sources[at] = LineSource::Pasted;
        self.place = MatcherState::Within(LineSource::Pasted);
        let mut run = line.key.clone();
        let above = (0..at).rev().filter(|&at| !self.lines[at].key.is_empty());
        for at in above.take(MOST_BETWEEN) {
            run.insert_str(0, &self.lines[at].key);
            if self.sources[at] != LineSource::Writer || !original.ends_in(&run) {
                break;
            }
            self.sources[at] = LineSource::Pasted;
        }
    }
}
