//! Creates the notices for a change. They commit with the write that causes them.

use super::loaded::{LoadedGame, OpenQuestions};
use super::notice::{Notice, StoredNotice};
use super::update::Update;
use crate::engine::{Audience, Ending, OfferRecord, Prose, Seat, Seats, list};
use crate::prose;
use crate::service::error::Result;
use crate::service::keys::{ID_CHARS, draw_code};
use crate::store::{Message, PlayerId, Status};

pub fn asked(loaded: &LoadedGame) -> OpenQuestions {
    if let Some(known) = &loaded.asked {
        return known.clone();
    }
    let mut asked = OpenQuestions {
        finished: loaded.record.status == Status::Finished,
        ..OpenQuestions::default()
    };
    let Ok(game) = loaded.in_play() else {
        return asked;
    };
    let progress = game.progress();
    asked.question = progress.question;
    for seat in loaded.people().iter() {
        let player = loaded.seats[seat.index()]
            .player
            .filter(|_| progress.awaiting.contains(seat));
        asked.awaited.extend(player.map(|player| (seat, player)));
        let view = game.view(Some(seat));
        let offers = view.deals().into_iter().flat_map(|it| it.unanswered(seat));
        (asked.offers).extend(offers.map(|(code, proposer)| (seat, code, proposer)));
    }
    asked
}

/// Such as "Waiting for Spain and France to pay for the war in Italy."
pub fn waiting_for(loaded: &LoadedGame, seats: Seats) -> Result<Prose> {
    let view = loaded.in_play()?.view(None);
    let mut awaited = view.awaited();
    awaited.retain(|awaited| seats.contains(awaited.seat));
    awaited.sort_by(|a, b| a.what.cmp(&b.what));
    let clauses = awaited.chunk_by(|a, b| a.what == b.what).map(|same| {
        let names = loaded.mention_all(same.iter().map(|awaited| awaited.seat).collect());
        prose!["for ", names, " ", &same[0].what]
    });
    Ok(prose![
        view.phase().title,
        ": waiting ",
        list(clauses, "and"),
        "."
    ])
}

/// `name` says how a winner is named.
pub fn verdict(loaded: &LoadedGame, name: impl Fn(Seat) -> Prose) -> Prose {
    let winners = loaded
        .game
        .as_ref()
        .and_then(|game| game.progress().winners);
    match winners.filter(|winners| !winners.is_empty()) {
        Some(winners) => prose![
            "The game is over. It is won by ",
            Prose::list(winners.iter().map(name), "and"),
            "."
        ],
        None if loaded.rules.edition().is_some() => {
            prose!["The game is over. No winner was named."]
        }
        None => prose!["The game is over, and nobody wins."],
    }
}

/// Every deal is public once it is struck, and so are its terms.
pub fn notify_of_deal(update: &mut Update, deal: &OfferRecord) {
    let terms = Vec::from_iter(deal.terms.iter().map(|term| term.prose.to_string()));
    let summary = prose![
        update.loaded.mention_all(deal.parties),
        " strike a deal. ",
        terms.join(" ")
    ];
    notify(update, None, None, Notice::Deal, &summary.capitalised());
}

/// Adds the notices that follow from how the game has changed since `before`.
pub fn notify_changes(
    update: &mut Update,
    before: &OpenQuestions,
    endings: &[Ending],
) -> Result<()> {
    for Ending { report, title, .. } in endings {
        let summary = prose!["Report ", *report, ": ", title];
        notify_all(update, &Notice::Report { number: *report }, &summary);
    }
    let now = asked(&update.loaded);
    if now.finished && !before.finished {
        let summary = verdict(&update.loaded, |seat| update.loaded.mention(seat).into());
        notify_all(update, &Notice::GameOver, &summary);
    }
    for (seat, code, proposer) in now
        .offers
        .iter()
        .filter(|offer| !before.offers.contains(offer))
    {
        let summary = prose!["An offer from ", update.loaded.mention(*proposer), "."];
        notify_seat(
            update,
            *seat,
            Notice::Offer { code: code.clone() },
            &summary,
        );
    }
    notify_turns(update, before, &now)?;
    update.loaded.asked = Some(now);
    Ok(())
}

fn notify_turns(update: &mut Update, before: &OpenQuestions, now: &OpenQuestions) -> Result<()> {
    let same_question = now.question == before.question;
    let goes_on = now.awaited == before.awaited
        && now
            .awaited
            .iter()
            .all(|(seat, _)| Some(*seat) == update.actor);
    let notice = Notice::Turn {
        question: now.question,
        follows_own_order: goes_on,
    };
    let new = now
        .awaited
        .iter()
        .filter(|one| !same_question || !before.awaited.contains(one));
    for (seat, _) in new {
        let summary = waiting_for(&update.loaded, Seats::one(*seat))?;
        notify_seat(update, *seat, notice.clone(), &summary);
    }
    if !same_question && !now.awaited.is_empty() && !goes_on {
        let summary = waiting_for(&update.loaded, update.loaded.in_play()?.progress().awaiting)?;
        notify(update, None, None, notice, &summary);
    }
    Ok(())
}

pub fn remind_awaited(update: &mut Update) -> Result<()> {
    let OpenQuestions {
        question, awaited, ..
    } = asked(&update.loaded);
    for (seat, _) in awaited {
        let summary = waiting_for(&update.loaded, Seats::one(seat))?;
        notify_seat(update, seat, Notice::Reminder { question }, &summary);
    }
    Ok(())
}

pub fn notify_of_message(update: &mut Update, message: &Message) {
    let notice = Notice::Message {
        id: message.id.clone(),
    };
    let writer = message.seat.map_or(prose!["the moderator"], |seat| {
        update.loaded.mention(seat).into()
    });
    match message.audience {
        Audience::Public => notify(
            update,
            None,
            None,
            notice,
            &prose!["A post from ", writer, "."],
        ),
        Audience::Only(parties) => {
            let summary = prose!["A letter from ", writer, "."];
            for seat in parties.iter().filter(|&seat| Some(seat) != message.seat) {
                let reader = update.loaded.seats[seat.index()].player;
                // Where names are hidden, the silence would tell who the writer is.
                let is_blocked = reader.is_some_and(|it| update.facts.blockers.contains(&it));
                if !is_blocked || update.loaded.record.anonymous {
                    notify_seat(update, seat, notice.clone(), &summary);
                }
            }
        }
    }
}

/// Puts a line into the report, and tells everyone of it.
pub fn announce_and_notify(update: &mut Update, news: Prose) {
    notify_all(update, &Notice::Announcement, &news);
    update.announce(news);
}

pub fn notify_moderators(update: &mut Update, notice: Notice, summary: &Prose) {
    for moderator in update.loaded.moderators.clone() {
        notify(
            update,
            Some(moderator.player),
            None,
            notice.clone(),
            summary,
        );
    }
}

/// The table, and each person at it once, however many seats they hold.
fn notify_all(update: &mut Update, notice: &Notice, summary: &Prose) {
    notify(update, None, None, notice.clone(), summary);
    let players = update
        .loaded
        .seats
        .iter()
        .filter_map(|seat| Some((seat.player?, Some(seat.seat))));
    let moderators = update
        .loaded
        .moderators
        .iter()
        .map(|moderator| (moderator.player, None));
    let everyone: Vec<_> = players.chain(moderators).collect();
    for (index, &(player, seat)) in everyone.iter().enumerate() {
        if everyone[..index]
            .iter()
            .all(|(earlier, _)| *earlier != player)
        {
            notify(update, Some(player), seat, notice.clone(), summary);
        }
    }
}

fn notify_seat(update: &mut Update, seat: Seat, notice: Notice, summary: &Prose) {
    if let Some(player) = update.loaded.seats[seat.index()].player {
        notify(update, Some(player), Some(seat), notice, summary);
    }
}

pub fn notify(
    update: &mut Update,
    player: Option<PlayerId>,
    seat: Option<Seat>,
    notice: Notice,
    summary: &Prose,
) {
    let stored = StoredNotice {
        id: draw_code(&mut update.random, ID_CHARS),
        game: update.loaded.id().clone(),
        player,
        seat,
        notice,
        summary: summary.to_string(),
        due: None,
        at: update.now,
    };
    update.changes.notices.push(stored);
}
