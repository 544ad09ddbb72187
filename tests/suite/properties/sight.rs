//! Everything that one reader can get out of a game, gathered so that it can be compared.

use chancery::engine::{
    Answer, Applied, Article, Awaited, Deals, Event, Forecast, Holdings, Offer, Panel, Phase,
    Position, Prompt, Prose, Refusal, Seat, TablePage,
};

use super::table::Table;

/// The result of every method of a view.
#[derive(Debug, PartialEq)]
pub struct Sight {
    phase: Phase,
    awaited: Vec<Awaited>,
    position: Position,
    prompts: Vec<Prompt>,
    host_prompts: Vec<Prompt>,
    articles: Vec<Article>,
    map: Option<String>,
    panels: Vec<Panel>,
    worksheets: Vec<Panel>,
    annexes: Vec<Option<TablePage>>,
    letters: Result<(), Refusal>,
    bargaining: Option<Bargaining>,
    advice: Option<String>,
    forecast: Option<Forecast>,
    working: Vec<Panel>,
    briefing: Vec<Prose>,
    holdings: Vec<Option<Holdings>>,
    /// The whole of a sandbox that the reader makes, secrets and all.
    sandbox: Option<String>,
}

#[derive(Debug, PartialEq)]
struct Bargaining {
    open: Result<(), Refusal>,
    offers: Vec<Offer>,
    pick_lists: Vec<Answer>,
    /// What a bot in the reader's seat would say of each offer.
    objections: Vec<Option<String>>,
}

impl Sight {
    pub fn of(table: &Table, reader: Option<Seat>) -> Self {
        let view = table.game.view(reader);
        Self {
            phase: view.phase(),
            awaited: view.awaited(),
            position: view.position(),
            prompts: view.prompts(),
            host_prompts: view.host_prompts(),
            articles: view.articles(),
            map: view.map().map(|map| map.linked().to_owned()),
            panels: view.panels(),
            worksheets: view.worksheets(),
            annexes: view
                .table_pages()
                .iter()
                .map(|(id, _)| view.table_page(id))
                .collect(),
            letters: view.letters(),
            bargaining: view.deals().map(|deals| Bargaining {
                open: deals.open(),
                offers: deals.offers(),
                objections: deals
                    .offers()
                    .iter()
                    .map(|it| deals.objection(&it.code))
                    .collect(),
                pick_lists: (reader.iter())
                    .flat_map(|&seat| pick_lists(deals, "", seat, &table.seats()))
                    .collect(),
            }),
            forecast: view.forecast(),
            working: view.forecast_working(),
            briefing: view.briefing(),
            holdings: table
                .seats()
                .into_iter()
                .map(|seat| view.holdings(seat))
                .collect(),
            sandbox: table
                .game
                .redeal(reader, table.seed)
                .ok()
                .map(|copy| copy.snapshot()),
            advice: view.advice(&mut table.seed.stream("advice")),
        }
    }
}

/// Every term between `seat` and another that could follow `draft`.
pub fn pick_lists(deals: &dyn Deals, draft: &str, seat: Seat, seats: &[Seat]) -> Vec<Answer> {
    let others = seats.iter().filter(|&&other| other != seat);
    let lists = others.flat_map(|&other| {
        [
            deals.gifts(draft, seat, other),
            deals.gifts(draft, other, seat),
            deals.pacts(draft, seat, other),
        ]
    });
    lists.flatten().collect()
}

/// What one reader learns from an entry.
#[derive(Debug, PartialEq)]
pub struct News<'a> {
    events: Vec<&'a Event>,
    noticed: bool,
}

impl<'a> News<'a> {
    pub fn of(applied: &'a Applied, reader: Option<Seat>) -> Self {
        let events = applied.events.iter();
        Self {
            events: events.filter(|it| it.audience.includes(reader)).collect(),
            noticed: applied.noticed.is_some_and(|who| who.includes(reader)),
        }
    }

    pub fn is_none(&self) -> bool {
        self.events.is_empty() && !self.noticed
    }
}
