//! The content of one mail about a game, read from its player's own view when it is sent.

use jiff::tz::TimeZone;

use super::queue::{MailItem, zone_of};
use super::token::ReplyKind;
use crate::engine::{Audience, Event, Need, Offer, Prompt, Report, Seat};
use crate::service::accounts::access::Visitor;
use crate::service::error::Result;
use crate::service::game::catch_up::CatchUp;
use crate::service::game::loaded::LoadedGame;
use crate::service::game::notice::{Notice, StoredNotice};
use crate::service::game::notices::verdict;
use crate::service::game::overview::{Overview, overview_for};
use crate::service::play::news::catch_up;
use crate::service::play::reports::report;
use crate::store::{Addressee, Direction, MailMark, Message, PlayerId, Scope, Status, Tx};

const MOST_POSTS: usize = 5;
const MOST_REPORTS: usize = 25;
const MOST_NEWS: u32 = 30;

pub struct GameMail {
    pub game: Overview,
    /// The zone that the player reads times in.
    pub zone: TimeZone,
    /// What we say to a mail of theirs.
    pub answer: Option<String>,
    follows_letter: bool,
    pub is_reminder: bool,
    pub announcements: Vec<String>,
    /// How the game ended, if that is news.
    pub verdict: Option<String>,
    /// The latest of them.
    pub reports: Vec<Report>,
    /// The numbers of all that have ended.
    pub ended_reports: Vec<u32>,
    pub letters: Vec<Message>,
    /// Those that wait for the player's answer.
    pub offers: Vec<Offer>,
    /// The same as their conversations have them, each with its note and what it counters.
    pub offer_messages: Vec<Message>,
    /// `None` in a letter's own mail, and for someone who has left the table.
    pub recap: Option<Recap>,
    /// What a reply is taken for. `None` if it cannot be answered.
    pub subject: Option<ReplyKind>,
}

/// What has passed since the player's last mail.
pub struct Recap {
    /// What has happened to the player's seat since its last order.
    pub catch_up: CatchUp,
    /// The latest events that no report has told them of.
    pub news: Vec<Event>,
    /// The latest posts of others in the public thread, the oldest first.
    pub posts: Vec<Message>,
    pub has_more_posts: bool,
    pub(super) mark: MailMark,
}

impl GameMail {
    /// The questions that the game waits for this player to answer.
    pub fn owed(&self) -> Vec<&Prompt> {
        let play = self.game.play.as_ref().filter(|_| self.can_act());
        let prompts = play.into_iter().flat_map(|play| &play.prompts);
        (prompts.map(|open_prompt| &open_prompt.prompt))
            .filter(|prompt| prompt.need == Need::Owed)
            .collect()
    }

    /// Whether the player's orders would be taken now.
    pub fn can_act(&self) -> bool {
        let by_person = |seat: Seat| {
            self.game.seat_statuses[seat.index()]
                .stands_in_for
                .is_none()
        };
        let running = self.game.status == Status::Playing && !self.game.timer.full;
        running && self.game.seat.is_some_and(by_person)
    }

    /// `None` if nothing in `items` is still true.
    pub(super) async fn read(
        tx: &mut Tx,
        loaded: &LoadedGame,
        to: &Addressee,
        items: &[&MailItem],
    ) -> Result<Option<Self>> {
        let (_, player, seat) = *to;
        let Some(visitor) = visitor_in(loaded, player, seat)? else {
            return Ok(None);
        };
        let mut game_mail = Self::empty(overview_for(loaded, seat), zone_of(tx, player).await?);
        let mut worth_sending = false;
        for item in items {
            worth_sending |= game_mail.add(tx, loaded, &visitor, item).await?;
        }
        if !worth_sending {
            return Ok(None);
        }
        if !game_mail.offers.is_empty() {
            game_mail.offer_messages = tx.open_offers(visitor.reader()).await?;
        }
        let left_out = game_mail.ended_reports.len().saturating_sub(MOST_REPORTS);
        for &number in &game_mail.ended_reports[left_out..] {
            game_mail.reports.push(report(loaded, tx, number).await?);
        }
        let only_letters = items
            .iter()
            .all(|item| matches!(item, MailItem::Letter { .. }));
        if only_letters && let Some(audience) = game_mail.one_conversation() {
            game_mail.subject = Some(ReplyKind::Letter { audience });
        } else if seat.is_some() || visitor.is_moderator() {
            let mark = tx.mail_mark(to).await?;
            game_mail.recap = Some(Recap::since(tx, &visitor, &game_mail.game, mark).await?);
            game_mail.subject = Some(game_mail.open_subject());
        }
        Ok(Some(game_mail))
    }

    pub(super) fn is_private(&self) -> bool {
        self.follows_letter || !self.letters.is_empty() || !self.offers.is_empty()
    }

    /// The parties, if all the letters have the same.
    fn one_conversation(&self) -> Option<Audience> {
        let audience = self.letters.first()?.audience;
        (self.letters.iter().all(|it| it.audience == audience)).then_some(audience)
    }

    fn empty(game: Overview, zone: TimeZone) -> Self {
        Self {
            game,
            zone,
            answer: None,
            follows_letter: false,
            is_reminder: false,
            announcements: Vec::new(),
            verdict: None,
            reports: Vec::new(),
            ended_reports: Vec::new(),
            letters: Vec::new(),
            offers: Vec::new(),
            offer_messages: Vec::new(),
            recap: None,
            subject: None,
        }
    }

    /// Says whether the item is still true.
    async fn add(
        &mut self,
        tx: &mut Tx,
        loaded: &LoadedGame,
        visitor: &Visitor,
        item: &MailItem,
    ) -> Result<bool> {
        Ok(match item {
            MailItem::Turn { question } => self.still_owes(*question),
            MailItem::Answer(answer) => {
                self.answer = Some(answer.text.clone());
                self.follows_letter = answer.follows_letter;
                true
            }
            MailItem::Letter { id, .. } => {
                let letter = tx.message(visitor.reader(), id).await?;
                keep(&mut self.letters, letter.filter(|letter| !letter.hidden))
            }
            MailItem::Notice { id } => match tx.notice(visitor.game(), visitor.player(), id).await?
            {
                Some(stored) => self.add_notice(tx, loaded, stored).await?,
                None => false,
            },
        })
    }

    async fn add_notice(
        &mut self,
        tx: &mut Tx,
        loaded: &LoadedGame,
        stored: StoredNotice,
    ) -> Result<bool> {
        Ok(match stored.notice {
            Notice::Reminder { question } => {
                let owes = self.still_owes(Some(question));
                self.is_reminder |= owes;
                owes
            }
            Notice::Offer { code } => {
                let offer = self.open_offer(&code);
                keep(&mut self.offers, offer)
            }
            Notice::Report { number } => {
                let fixed = tx.report_ending(loaded.id(), number).await?.is_some();
                if fixed {
                    self.ended_reports.push(number);
                }
                fixed
            }
            Notice::GameOver => {
                self.verdict = (self.game.status == Status::Finished)
                    .then(|| verdict(loaded, |seat| loaded.mention_with_player(seat)).to_string());
                self.verdict.is_some()
            }
            Notice::Announcement => keep(&mut self.announcements, Some(stored.summary)),
            // The first two are queued as items of their own, and a deal is the table's.
            Notice::Turn { .. } | Notice::Message { .. } | Notice::Deal => false,
        })
    }

    fn still_owes(&self, question: Option<u32>) -> bool {
        let now = self.game.play.as_ref().map(|play| play.question);
        !self.owed().is_empty() && (question.is_none() || question == now)
    }

    fn open_offer(&self, code: &str) -> Option<Offer> {
        let seat = self
            .game
            .seat
            .filter(|_| self.game.status != Status::Finished)?;
        let mut offers = self.game.play.as_ref()?.view.deals()?.offers().into_iter();
        offers.find(|offer| offer.code == code && offer.awaits(seat))
    }

    /// While a seat can give orders, a reply is never a post: a sealed answer must not go public
    /// because it was sent in reply to a report.
    fn open_subject(&self) -> ReplyKind {
        match (&self.game.play, self.game.seat) {
            (Some(play), Some(_)) if self.game.status != Status::Finished => ReplyKind::Orders {
                prompts: play
                    .prompts
                    .iter()
                    .map(|open_prompt| open_prompt.id.clone())
                    .collect(),
                deal_prompt: play.deal_prompt.clone(),
            },
            _ => ReplyKind::Thread,
        }
    }
}

fn keep<T>(list: &mut Vec<T>, found: Option<T>) -> bool {
    found.map(|found| list.push(found)).is_some()
}

impl Recap {
    async fn since(
        tx: &mut Tx,
        visitor: &Visitor,
        game: &Overview,
        mark: MailMark,
    ) -> Result<Self> {
        let events = tx.latest_events(visitor.reader(), MOST_NEWS).await?;
        let (thread, latest) = (
            Scope::Conversation(Audience::Public),
            (Direction::Earlier, None),
        );
        let most = 4 * MOST_POSTS as u32;
        let mut posts = tx.messages(visitor.reader(), thread, latest, most).await?;
        let next = MailMark {
            event: events.first().map_or(mark.event, |event| event.seq),
            post: posts.first().map(|post| post.id.clone()),
        };

        let told = posts
            .iter()
            .position(|post| Some(&post.id) == mark.post.as_ref());
        posts.truncate(told.unwrap_or(posts.len()));
        posts.retain(|post| !post.hidden && post.seat != game.seat);
        let has_more_posts = posts.len() > MOST_POSTS;
        posts.truncate(MOST_POSTS);
        posts.reverse();

        let play = game
            .play
            .as_ref()
            .filter(|_| game.status != Status::Finished);
        let under_way = play.map(|play| play.report);
        let fresh = events.into_iter().rev().filter(|it| it.seq > mark.event);
        let news = fresh
            .map(|stored| stored.event)
            .filter(|event| match event.audience {
                Audience::Public => Some(event.report) == under_way,
                private => private.includes(game.seat),
            });
        Ok(Self {
            catch_up: catch_up(tx, visitor, game, &[]).await?,
            news: news.collect(),
            posts,
            has_more_posts,
            mark: next,
        })
    }
}

/// `None` if the player has lost the seat.
fn visitor_in(
    loaded: &LoadedGame,
    player: PlayerId,
    seat: Option<Seat>,
) -> Result<Option<Visitor>> {
    let record = seat.and_then(|seat| loaded.seats.get(seat.index()));
    if seat.is_some() && record.is_none_or(|record| record.player != Some(player)) {
        return Ok(None);
    }
    let slug = record.map(|record| record.slug.as_str());
    (Visitor::of(loaded, Some(player), slug)).map(Some)
}
