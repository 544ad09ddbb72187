//! Standing orders.

use sqlx::types::Json;

use super::error::Result;
use super::ids::GameId;
use super::tx::{Tx, args, bind};
use crate::engine::Seat;
use crate::engine::standing::Book;

impl Tx {
    /// One for each of a game's `seats`, in their order.
    pub async fn books(&mut self, game: &GameId, seats: usize) -> Result<Vec<Book>> {
        let rows: Vec<(Seat, Json<Book>)> = self
            .all(
                "SELECT seat, book FROM standing_orders WHERE game = ?",
                args![game],
            )
            .await?;
        let mut books = vec![Book::default(); seats];
        for (seat, Json(book)) in rows {
            if let Some(place) = books.get_mut(seat.index()) {
                *place = book;
            }
        }
        Ok(books)
    }

    pub async fn put_books(&mut self, rows: &[(&GameId, Seat, &Book)]) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO standing_orders (game, seat, book) {rows}";
        let written = self.run_rows(
            sql,
            rows,
            |row, (game, seat, book)| bind![row; game, seat, Json(book)],
        );
        written.await.map(drop)
    }
}
