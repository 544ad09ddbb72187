//! What an order and a page cost at a table, on a small board and on one with ten times as much.

use anyhow::Result;
use serde_json::json;

use crate::findings::{heading, row};
use crate::load::{CLIENTS, Timings, share};
use crate::server::Server;
use crate::table::{self, Table};

/// Columns, rows and counters.
const BOARDS: [(usize, usize, usize); 2] = [(20, 15, 50), (60, 50, 500)];
const MOVES: usize = 60;

struct Board {
    size: (usize, usize, usize),
    tables: Vec<Table>,
    orders: Timings,
    pages: Timings,
}

pub async fn run() -> Result<()> {
    let (server, mut boards) = (Server::start()?, Vec::new());
    for size in BOARDS {
        let tables = table::open_with(&server, "table", Some(&pack(size)), CLIENTS).await?;
        boards.push(Board {
            size,
            tables,
            orders: Timings::default(),
            pages: Timings::default(),
        });
    }
    for turn in 0..MOVES {
        for board in &mut boards {
            board.play(&server, turn).await?;
        }
    }
    heading(
        "Boards, microseconds each",
        &[
            "",
            "300 hexes, 50 counters",
            "3,000 and 500",
            "times slower",
        ],
    );
    let [small, large] =
        [0, 1].map(|it| [&boards[it].orders, &boards[it].pages].map(|it| 1e6 / it.per_second()));
    for (index, name) in ["A move", "A player's page"].into_iter().enumerate() {
        row(
            name,
            &[small[index], large[index], large[index] / small[index]],
        );
    }
    Ok(())
}

impl Board {
    /// One counter moves in each game, and then the other player looks.
    async fn play(&mut self, server: &Server, turn: usize) -> Result<()> {
        let counter = turn % self.size.2;
        let order = json!({"orders": format!("move unit {counter} to {}", cell(self.size, 5 * counter + 1 + turn / self.size.2))});
        let moved = share(server, &self.tables, async |client, table, timings| {
            timings
                .time(client.post(&table.api("/orders"), Some(table.key()), &order))
                .await
                .map(drop)
        });
        self.orders.add(moved.await?);
        let seen = share(server, &self.tables, async |client, table, timings| {
            timings
                .time(client.browse(&table.page(), Some(&table.seats[1].1)))
                .await
                .map(drop)
        });
        self.pages.add(seen.await?);
        Ok(())
    }
}

/// Every counter is of its own kind, and in a hex of its own.
fn pack(size: (usize, usize, usize)) -> String {
    let (columns, rows, counters) = size;
    let counter = |index: usize| {
        let (side, at) = (["north", "south"][index % 2], cell(size, 5 * index));
        format!(
            "[[counter]]\nlabel = 'Unit {index}'\nside = '{side}'\nfigures = '4-4'\nback = '2-4'\nat = '{at}'\n"
        )
    };
    let head = format!(
        "format = 1\nid = 'hexes'\nseats = ['north', 'south']\nboard.grid = {{ cells = 'hex-down', columns = {columns}, rows = {rows} }}\n"
    );
    head + &String::from_iter((0..counters).map(counter))
}

fn cell((_, rows, _): (usize, usize, usize), index: usize) -> String {
    format!("{:02}{:02}", 1 + index / rows, 1 + index % rows)
}
