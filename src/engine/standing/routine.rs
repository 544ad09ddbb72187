//! The routine: one standing order that leaves the usual answer to every small question.

use super::{Book, Instruction, Standing, Topic};
use crate::engine::Answer;

/// Its key in a book, and its name in order text.
pub(super) const KEY: &str = "routine";

impl Book {
    /// Whether a question for which the book has no instruction gets the game's usual answer.
    pub fn has_routine(&self) -> bool {
        self.get(KEY).is_some()
    }

    pub fn adopt_routine(&mut self) {
        let (text, phase) = (KEY.to_owned(), None);
        self.instructions
            .insert(KEY.to_owned(), Instruction { text, phase });
    }
}

/// `None` if the routine is not set, and would have nothing to answer.
pub fn routine_topic(game: &dyn Standing, book: &Book) -> Option<Topic> {
    let answers = game.routine(book);
    let mut topic = Topic {
        key: KEY,
        title: "The routine".to_owned(),
        help: "It gives the usual answer to each small question. Any other standing order of yours goes first.",
        is_plan: false,
        set: Vec::new(),
        clear: format!("standing clear {KEY}"),
        answers: Vec::new(),
    };
    match (book.has_routine(), answers.is_empty()) {
        (false, true) => return None,
        (false, false) => {
            let adopt = Answer::new("Answer the routine for me", format!("standing {KEY}"));
            topic.answers.push(adopt.note(answers.join(" ")));
        }
        (true, true) => topic
            .set
            .push("Your own standing orders leave it nothing to answer.".into()),
        (true, false) => topic.set = answers,
    }
    Some(topic)
}
