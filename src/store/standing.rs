//! Standing orders.

use sqlx::types::Json;

use super::{GameId, Result, Tx};
use crate::engine::Seat;
use crate::engine::standing::Book;

impl Tx {
    /// One for each of a game's `seats`, in their order.
    pub async fn books(&mut self, game: &GameId, seats: usize) -> Result<Vec<Book>> {
        let rows: Vec<(Seat, Json<Book>)> =
            sqlx::query_as("SELECT seat, book FROM standing_orders WHERE game = ?")
                .bind(game)
                .fetch_all(&mut *self.0)
                .await?;
        let mut books = vec![Book::default(); seats];
        for (seat, Json(book)) in rows {
            if let Some(place) = books.get_mut(seat.index()) {
                *place = book;
            }
        }
        Ok(books)
    }

    pub async fn put_book(&mut self, game: &GameId, seat: Seat, book: &Book) -> Result<()> {
        sqlx::query("INSERT OR REPLACE INTO standing_orders (game, seat, book) VALUES (?, ?, ?)")
            .bind(game)
            .bind(seat)
            .bind(Json(book))
            .execute(&mut *self.0)
            .await
            .map(drop)
    }
}
