//! The commands that change a game.

use super::arrangement::Arrangement;
use super::joining::Applicant;
use super::loaded::LoadedGame;
use super::messages::NewMessage;
use super::moderation::act::Act;
use super::moderation::stale::Holders;
use super::sandbox::SandboxSetup;
use super::seating::{GameSetup, HostSeat, Joiner};
use crate::engine::{Seat, Seats, Secret};
use crate::store::{ForumRecord, PlayerId, Time};

#[derive(Clone)]
pub enum Command {
    SetUp(GameSetup),
    SetUpSandbox(SandboxSetup),
    Arrange(Arrangement),
    Join(Joiner),
    Apply(Applicant),
    WithdrawRequest(PlayerId),
    /// This seat's player has made the rematch of a finished game.
    AnnounceRematch(Seat),
    Player {
        player: PlayerId,
        seat: Seat,
        action: PlayerAction,
    },
    Send(NewMessage),
    Moderate(Act),
    /// `question` and `awaited` are what the moderator saw.
    Advance {
        question: u32,
        awaited: Option<Holders>,
    },
    ConnectForum(ForumRecord),
    DisconnectForum,
    /// The game's clock needs attention.
    Wake,
    /// The server has been down since then.
    Recover(Time),
    /// The next step of a long run.
    RunBots,
    /// The player is being erased.
    Leave(PlayerId),
    /// The operator has barred this player.
    Expel(PlayerId),
    Imported {
        abandoned: bool,
    },
    /// The database is a backup, and the dice go on from this secret.
    Restore(Secret),
}

/// What a player does in their seat.
#[derive(Clone)]
pub enum PlayerAction {
    Orders {
        text: String,
        prompt: Option<String>,
    },
    TakeBack,
    Absence(Option<Time>),
    Vote {
        for_pause: bool,
    },
    WithdrawVote,
    /// With whether a bot is to keep the seat warm.
    Resign {
        bot: bool,
    },
    SeekStandIn {
        bot: bool,
    },
    /// Takes back the call for a stand-in.
    Stay,
    /// Makes this the seat that they are shown.
    Choose,
    /// In a sandbox: the seats that they play, leaving the rest to bots.
    Play(Seats),
}

/// How long a decision may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// About one order's worth.
    Slight,
    /// Bots, standing orders or a pack's formulas may run.
    Bounded,
    /// A replay, or a step of bots who play alone.
    Long,
}

impl Command {
    pub fn effort(&self, loaded: &LoadedGame) -> Effort {
        let answers_itself = loaded.seats.iter().any(|seat| seat.bot.is_some())
            || loaded.is_sandbox()
            || loaded.books.iter().any(|book| !book.is_empty());
        match self {
            Self::RunBots | Self::Moderate(Act::TakeBack { .. }) => Effort::Long,
            Self::SetUp(new) if new.fill_with_bots && new.host_seat == HostSeat::None => {
                Effort::Long
            }
            Self::Player {
                action: PlayerAction::Resign { .. } | PlayerAction::SeekStandIn { .. },
                ..
            } => Effort::Bounded,
            Self::Player { .. } | Self::Send(_)
                if !answers_itself && loaded.rules.edition().is_none() =>
            {
                Effort::Slight
            }
            _ => Effort::Bounded,
        }
    }

    /// The player who sends a message by it, which counts towards the limits on messages.
    pub fn writer(&self, loaded: &LoadedGame) -> Option<PlayerId> {
        match self {
            Self::Send(message) => Some(message.player),
            Self::Player {
                player,
                action: PlayerAction::Orders { text, .. },
                ..
            } => {
                let talk = loaded.talk_in(text).ok()??;
                talk.note.or(talk.enquiry).and(Some(*player))
            }
            _ => None,
        }
    }

    /// What a repeat of the request is answered from.
    pub fn outcome(&self) -> &str {
        match self {
            Self::Send(message) => &message.id,
            _ => "",
        }
    }
}
