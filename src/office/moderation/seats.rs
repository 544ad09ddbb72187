//! Changing who holds a seat.

use crate::engine::bot::Style;
use crate::engine::standing::Book;
use crate::engine::{Entry, Prose, Seat};
use crate::office::docket::Docket;
use crate::office::{Error, Notice, Office, Result};
use crate::prose;
use crate::store::{ModeratorRecord, SeatRecord};

impl Office {
    /// The old player keeps nothing of the seat, and the next inherits none of their letters.
    pub(super) fn replace(&self, docket: &mut Docket, seat: &str) -> Result<()> {
        docket.unfinished()?;
        let seat = docket.seat_named(seat)?;
        let old = docket.seats[seat.index()].clone();
        if old.is_free() {
            docket.withdraw_invitation(seat)?;
            docket.announce(prose![
                "The moderator makes a new invitation to ",
                docket.mention(seat),
                "."
            ]);
        } else {
            let removes = "The moderator removes ";
            let rest = prose![" from the seat of ", docket.mention(seat), "."];
            let news = match old.player {
                Some(player) => docket.naming(player, (removes, &old.name, rest))?,
                None => prose![removes, "the bot", rest],
            };
            docket.vacate(seat, news)?;
        }
        self.invite(docket, Some(seat)).map(drop)
    }
}

impl Docket {
    pub(in crate::office) fn vacate(&mut self, seat: Seat, news: Prose) -> Result<()> {
        let (id, old) = (self.id().clone(), self.seats[seat.index()].clone());
        let (closed_letter, closed_event) = self.tx.high_water()?;
        self.tx.drop_notices(&id, seat)?;
        self.seats[seat.index()] = SeatRecord {
            // The seed must not change, and a viewer's version must not fall.
            words: if self.game.is_some() {
                old.words.clone()
            } else {
                String::new()
            },
            version: old.version,
            former_player: old.player,
            closed_letter,
            closed_event,
            ..SeatRecord::empty(seat, &old.slug)
        };
        self.books[seat.index()] = Book::default();
        self.tell_former_player(seat, &news);
        self.proclaim(news);
        match self.game {
            Some(_) => self.enter(Entry::Vacate { seat }),
            None => Ok(()),
        }
    }

    /// Someone who has left the table is no longer among those whom everything is told to.
    pub(in crate::office) fn tell_former_player(&mut self, seat: Seat, news: &Prose) {
        if let Some(player) = self.seats[seat.index()].former_player
            && self.seats_of(player).is_empty()
            && !self.is_moderator(player)
        {
            self.notify(Some(player), None, Notice::Announcement, news);
        }
    }

    /// A player keeps the seat while a bot plays it, so that it can be handed back.
    pub(super) fn hand_to_bot(&mut self, seat: &str) -> Result<()> {
        self.unfinished()?;
        let seat = self.seat_named(seat)?;
        let record = &self.seats[seat.index()];
        if record.bot.is_some() {
            return Err(Error::refused("A bot already plays that seat"));
        }
        if record.is_free() {
            self.withdraw_invitation(seat)?;
        }
        self.seats[seat.index()].bot = Some(Style::Sensible);
        self.confirm_room_for_a_person()?;
        let news = prose!["The moderator hands ", self.mention(seat), " to a bot."];
        match self.game {
            Some(_) => self.proclaim(news),
            None => self.announce(news),
        }
        self.start_if_full();
        Ok(())
    }

    pub(super) fn hand_back(&mut self, seat: &str) -> Result<()> {
        self.unfinished()?;
        let seat = self.seat_named(seat)?;
        let record = &mut self.seats[seat.index()];
        let (Some(player), Some(_)) = (record.player, record.bot.take()) else {
            return Err(Error::refused(
                "No bot is standing in for a player in that seat",
            ));
        };
        let name = record.name.clone();
        let hands = prose!["The moderator hands ", self.mention(seat), " back to "];
        let news = self.naming(player, (hands, &name, "."))?;
        self.proclaim(news);
        Ok(())
    }

    pub(super) fn appoint(&mut self, seat: &str) -> Result<()> {
        let record = &self.seats[self.seat_named(seat)?.index()];
        let player = record
            .player
            .ok_or_else(|| Error::refused("No person holds that seat"))?;
        if self.is_moderator(player) {
            return Err(Error::refused("That player is a moderator already"));
        }
        let name = record.name.clone();
        let sentence = ("The moderator appoints ", &*name, " as a moderator too.");
        let news = self.naming(player, sentence)?;
        self.add_moderator(ModeratorRecord { player, name }, news)
    }

    pub(in crate::office) fn add_moderator(
        &mut self,
        moderator: ModeratorRecord,
        news: Prose,
    ) -> Result<()> {
        let id = self.id().clone();
        self.proclaim(news);
        self.tx.add_moderator(&id, &moderator)?;
        self.moderators.push(moderator);
        Ok(())
    }

    /// The invitation to this seat, or else one of those that draw by lot.
    fn withdraw_invitation(&mut self, seat: Seat) -> Result<()> {
        let id = self.id().clone();
        let open = self.tx.open_invitations(&id)?;
        let to = |seat| open.iter().rfind(|invitation| invitation.seat == seat);
        if let Some(invitation) = to(Some(seat)).or(to(None)) {
            self.tx.revoke_invitation(invitation.hash)?;
        }
        Ok(())
    }
}
