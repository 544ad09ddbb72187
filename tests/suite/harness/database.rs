//! A connection of the test's own, to look into a database or to damage it.
//!
//! SQLite runs on a thread of sqlx's, so waiting for it needs no runtime.

use std::path::Path;

use futures_executor::block_on;
use serde_json::Value;
use sqlx::sqlite::{SqliteArguments, SqliteConnectOptions};
use sqlx::{Arguments, AssertSqlSafe, ConnectOptions, Connection, Decode, Row};
use sqlx::{Sqlite, SqliteConnection, Type};

/// Each query takes its parameters as a JSON list of texts and whole numbers.
pub struct Database(Option<SqliteConnection>);

impl Database {
    pub fn open(file: impl AsRef<Path>) -> Self {
        Self::connect(SqliteConnectOptions::new().filename(file))
    }

    pub fn in_memory() -> Self {
        Self::connect(SqliteConnectOptions::new().in_memory(true))
    }

    fn connect(options: SqliteConnectOptions) -> Self {
        let options = options.disable_statement_logging();
        Self(Some(block_on(options.connect()).unwrap()))
    }

    pub fn connection(&mut self) -> &mut SqliteConnection {
        self.0.as_mut().unwrap()
    }

    /// Runs any number of statements.
    pub fn run(&mut self, sql: &str) {
        block_on(sqlx::raw_sql(AssertSqlSafe(sql)).execute(self.connection())).unwrap();
    }

    pub fn run_with(&mut self, sql: &str, parameters: Value) {
        self.column::<i64>(sql, parameters);
    }

    /// The first column of each row.
    pub fn column<T>(&mut self, sql: &str, parameters: Value) -> Vec<T>
    where
        T: for<'r> Decode<'r, Sqlite> + Type<Sqlite>,
    {
        let mut arguments = SqliteArguments::default();
        for parameter in parameters.as_array().unwrap() {
            let added = match parameter.as_str() {
                Some(text) => Arguments::add(&mut arguments, text),
                None => Arguments::add(&mut arguments, parameter.as_i64().unwrap()),
            };
            added.unwrap();
        }
        let query = sqlx::query_with(AssertSqlSafe(sql), arguments);
        let rows = block_on(query.fetch_all(self.connection())).unwrap();
        rows.iter().map(|row| row.get(0)).collect()
    }

    /// The one value that a query gives.
    pub fn value<T: for<'r> Decode<'r, Sqlite> + Type<Sqlite>>(&mut self, sql: &str) -> T {
        let mut values = self.column(sql, Value::Array(Vec::new()));
        assert_eq!(values.len(), 1, "{sql}");
        values.remove(0)
    }
}

/// Waits until its locks are gone and its log is folded in.
impl Drop for Database {
    fn drop(&mut self) {
        if let Some(connection) = self.0.take() {
            block_on(connection.close()).unwrap_or_default();
        }
    }
}
