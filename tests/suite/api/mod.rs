//! The service, through the JSON routes. A test for a trial of `tests/trials.md` has its number.

mod bad_input;
mod clock;
mod conflicts;
mod deadlines;
mod invisible;
mod letters;
mod me;
mod moderation;
mod orders;
mod races;
mod seating;
mod standing;
mod whole_game;
