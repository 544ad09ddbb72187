//! The table's news in sentences.

use super::{Act, News, counters, working};
use crate::engine::{Prose, Seat, Seats, Span, Tone, count, list};
use crate::games::table::pack::Pack;
use crate::games::table::state::{Card, Round};
use crate::prose;

impl News {
    pub fn narrate(&self, pack: &Pack) -> (Tone, Prose) {
        match self {
            // A player's own words stay as they were typed.
            Self::Retold(prose) => (self.tone(), prose.clone()),
            _ => (self.tone(), self.words(pack).capitalised()),
        }
    }

    fn tone(&self) -> Tone {
        match self {
            Self::PhaseBegan { .. } | Self::SecretsOpened => Tone::Heading,
            Self::Deadlock(_)
            | Self::Reminder(_)
            | Self::Volley { .. }
            | Self::RoundRevealed(_) => Tone::Headline,
            Self::EndedByAgreement | Self::EndedByHost | Self::EndedByTime | Self::Won(_) => {
                Tone::Headline
            }
            Self::Line(_) | Self::Void { .. } | Self::Retold(_) | Self::Counted { .. } => {
                Tone::Item
            }
            Self::DrewThese(_) | Self::PassedThis { .. } | Self::TheseFaceDown(_) => Tone::Item,
            Self::Done(_) | Self::Undone(_) | Self::Filed(..) | Self::Rewrote(_) => Tone::Aside,
            Self::PhaseCutShort | Self::RoundCutShort(_) => Tone::Aside,
            _ => Tone::News,
        }
    }

    fn words(&self, pack: &Pack) -> Prose {
        let who = |seat: &Seat| pack.info(*seat).mention();
        let all = |seats: &Seats| Prose::list(seats.iter().map(|seat| who(&seat)), "and");
        let deck = |deck: &usize| format!("“{}”", pack.decks[*deck].title);
        let card = |card: &Card| Span::Strong(card.name(pack).to_owned());
        let cards = |cards: &[Card]| Prose::list(cards.iter().map(card), "and");
        match self {
            Self::VoteOpened => prose![
                "The table is open. Before play, each seat votes on the options: each needs ",
                count(pack.majority() as u32, "vote"),
                "."
            ],
            Self::Voted(seat, options) if options.is_empty() => {
                prose![who(seat), " votes for no option."]
            }
            Self::Voted(seat, options) => {
                let titles = pack
                    .option_titles(options)
                    .into_iter()
                    .map(|it| format!("“{it}”"));
                prose![who(seat), " votes for ", list(titles, "and"), "."]
            }
            Self::Deadlock(clash) => prose![
                "Play cannot begin, since ",
                clash,
                ". Everyone votes again."
            ],
            Self::Counted { option, votes } => {
                let verdict = match *votes >= pack.majority() {
                    true => Span::Good("on".to_owned()),
                    false => Span::Bad("off".to_owned()),
                };
                let title = pack.option_titles([option]).concat();
                prose![
                    title,
                    ": ",
                    verdict,
                    ", with ",
                    *votes,
                    " of ",
                    pack.seats.len(),
                    " votes."
                ]
            }

            Self::PhaseBegan { turn, phase } => pack.phase_title(*turn, *phase).into(),
            Self::Reminder(text) => prose![Span::Strong("Reminder:".to_owned()), " ", text],
            Self::MoreReminders(more) => {
                let more = count(*more as u32, "more reminder");
                prose!["Each player’s page has ", more, "."]
            }
            Self::Done(seat) => prose![who(seat), " is done."],
            Self::Undone(seat) => prose![who(seat), " is not done after all."],
            Self::Over { from, to, why } => {
                prose![who(from), " hands play to ", all(to), aside(why), "."]
            }
            Self::Moved { seat, made, why } => {
                prose![who(seat), counters::made(pack, made), aside(why), "."]
            }
            Self::TheseFaceDown(hidden) => prose![
                "Only you see: ",
                list(hidden.iter().map(|it| counters::described(pack, it)), "and"),
                "."
            ],
            Self::MoveLapsed(seat) => {
                prose!["A sealed move of ", who(seat), " can no longer be made."]
            }
            Self::HadFaceDown(seat, hidden) => prose![
                who(seat),
                " had face down: ",
                counters::located(pack, hidden),
                "."
            ],
            Self::Volley {
                seat,
                action,
                place,
                shared,
            } => {
                let place = place.as_ref().map(|place| format!(" at {place}"));
                prose![
                    who(seat),
                    " fires a volley",
                    place.unwrap_or_default(),
                    ".",
                    working::given(pack, &pack.actions[*action], shared, Some(true))
                ]
            }
            Self::Did(_, Act::Shot(action, shot)) => prose![
                Span::Strong(shot.firer.clone()),
                " fires at ",
                Span::Strong(shot.target.clone()),
                ".",
                working::given(pack, &pack.actions[*action], &shot.arguments, Some(false))
            ],
            Self::PhaseCutShort => prose!["The moderator ends the phase."],

            Self::Did(seat, Act::Roll(dice, why)) => {
                prose![who(seat), " rolls ", dice, aside(why), "."]
            }
            Self::Did(seat, Act::Action(action, arguments)) => {
                prose![
                    who(seat),
                    ": ",
                    working::inputs(pack, &pack.actions[*action], arguments)
                ]
            }
            Self::DidInSecret {
                seat,
                number,
                is_roll,
            } => {
                let act = if *is_roll {
                    " makes a secret roll"
                } else {
                    " takes a secret action"
                };
                prose![who(seat), act, " (no. ", *number, ")."]
            }
            Self::Line(line) => line.words(pack),
            Self::Void { stop, dice } => working::void(stop, dice),
            Self::Edited { change, why } => {
                let by = change
                    .slot
                    .seat
                    .as_ref()
                    .map_or(prose!["the moderator"], |seat| who(seat).into());
                prose![by, " edits ", working::edit(pack, change), aside(why), "."]
            }
            Self::ChangedInSecret { seat, number } => {
                prose![
                    who(seat),
                    " has an entry in a secret tracker (no. ",
                    *number,
                    ")."
                ]
            }
            Self::Shown { seat, number, turn } => {
                prose![
                    who(seat),
                    " shows its secret no. ",
                    *number,
                    ", of turn ",
                    *turn,
                    ":"
                ]
            }
            Self::Retold(prose) => prose.clone(),

            Self::Drew {
                seat,
                deck: from,
                cards,
            } => {
                prose![
                    who(seat),
                    " draws ",
                    count(*cards, "card"),
                    " from ",
                    deck(from),
                    "."
                ]
            }
            Self::DrewThese(drawn) => prose!["You draw ", cards(drawn), "."],
            Self::LaidDown {
                seat,
                card: it,
                played,
            } => {
                prose![
                    who(seat),
                    if *played { " plays " } else { " discards " },
                    card(it),
                    "."
                ]
            }
            Self::Passed { from, to, deck: of } => {
                prose![
                    who(from),
                    " passes a card of ",
                    deck(of),
                    " to ",
                    who(to),
                    "."
                ]
            }
            Self::PassedThis { from, to, card: it } => {
                prose![
                    "The card from ",
                    who(from),
                    " to ",
                    who(to),
                    " is ",
                    card(it),
                    "."
                ]
            }
            Self::Reshuffled { deck: into, cards } => {
                prose![
                    "The moderator shuffles ",
                    count(*cards, "discard"),
                    " back into ",
                    deck(into),
                    "."
                ]
            }

            Self::RoundOpened(seat, round) => {
                prose![
                    who(seat),
                    " opens ",
                    round.title(),
                    " of sealed orders, for ",
                    all(&round.seats),
                    "."
                ]
            }
            Self::Filed(seat, round) => prose![who(seat), " has filed for round ", *round, "."],
            Self::Rewrote(round) => prose!["You rewrite your orders for round ", *round, "."],
            Self::RoundCutShort(round) => prose!["The moderator closes round ", *round, "."],
            Self::RoundRevealed(round) => {
                prose!["The sealed orders of ", round.title(), " are opened."]
            }
            Self::OrdersOf { seat, any: true } => prose![who(seat), " ordered:"],
            Self::OrdersOf { seat, any: false } => prose![who(seat), " gave no orders."],

            Self::WouldEnd(seat) => prose![who(seat), " is ready to end the game."],
            Self::PlaysOn(seat) => {
                prose![who(seat), " wants to play on, so the game does not end."]
            }
            Self::EndedByAgreement => prose!["The game ends, as every seat has agreed."],
            Self::EndedByHost => prose!["The moderator closes the table."],
            Self::EndedByTime => prose!["The last turn is over, and so is the game."],
            Self::Won(winners) => {
                prose![
                    all(winners),
                    if winners.len() == 1 {
                        " wins."
                    } else {
                        " win."
                    }
                ]
            }
            Self::SecretsOpened => prose!["The secrets"],
            Self::Held(seat, hand) => prose![who(seat), " held ", cards(hand), "."],
        }
    }
}

impl Round {
    /// "round 2 (“Ulm”)"
    pub fn title(&self) -> String {
        format!("round {}{}", self.number, aside(&self.topic))
    }
}

/// A player's own words, if there are any.
fn aside(remark: &Option<String>) -> String {
    remark
        .as_ref()
        .map(|it| format!(" (“{it}”)"))
        .unwrap_or_default()
}
