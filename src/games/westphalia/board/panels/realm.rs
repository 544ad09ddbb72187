//! What belongs to no one power: tracks, treaties, the pool and the decks.

use super::labels::subject;
use crate::engine::{Column, Panel, Prose, count, list};
use crate::games::westphalia::deals::Promise;

use crate::games::westphalia::{Power, Powers, Situation, Track};
use crate::prose;

pub fn panel(now: Situation) -> Panel {
    let row = |matter: &str, state: String| vec![Prose::from(matter), state.into()];
    let top = now.scenario.figures.tracks.top;
    let track = |track: Track| {
        row(
            track.name(),
            format!("{} of {top}", now.europe.track(track)),
        )
    };
    let war = if now.europe.peace {
        "At peace"
    } else {
        "At war"
    };
    let (units, prestige) = (count(now.pool_units(), "unit"), now.pool_prestige());
    let (commerce, unrest) = (now.europe.commerce_left, now.europe.unrest_left);

    let mut rows = Vec::from(Track::ALL.map(track));
    rows.push(row("Spain and the Dutch", war.to_owned()));
    rows.extend(
        now.europe
            .truces
            .iter()
            .map(|&pair| row("Truce", parties(pair))),
    );
    rows.push(row("Pool", format!("{units}, {prestige} prestige")));
    rows.push(row(
        "Decks",
        format!("{commerce} commerce, {unrest} unrest"),
    ));
    let scenario = now.scenario.shipped.unwrap_or("The host's own");
    rows.push(row("Scenario", scenario.to_owned()));
    let columns = vec![Column::text("Matter"), Column::text("Standing")];
    let promises = now.europe.promises.iter();
    Panel {
        notes: promises.map(|made| promise(now, made)).collect(),
        ..Panel::new("realm", "The state of the realm", columns, rows).reported()
    }
}

fn parties(pair: Powers) -> String {
    list(pair.iter().map(Power::in_sentence), "and")
}

fn promise(now: Situation, Promise { by, pledge }: &Promise) -> Prose {
    let verb = by.agree(" has promised ", " have promised ");
    prose![subject(*by), verb, pledge.describe(now.scenario), "."]
}
