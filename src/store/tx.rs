//! A transaction or the read pool, and helpers that run queries on either.

use sqlx::error::BoxDynError;
use sqlx::pool::PoolConnection;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{
    Arguments, AssertSqlSafe, Decode, Executor, FromRow, SqlSafeStr, SqlStr, Sqlite, SqlitePool,
    Transaction, Type,
};

use super::error::Result;

/// Each number of rows is a statement of its own in the connection's cache.
const ROWS_PER_STATEMENT: usize = 32;

/// A transaction, or the pool of readers. Dropping a transaction undoes whatever it wrote.
pub struct Tx(pub(super) Access);

pub(super) enum Access {
    /// Each query is a transaction of its own.
    Pool(SqlitePool),
    /// The same, on one connection.
    Connection(PoolConnection<Sqlite>),
    Read(Transaction<'static, Sqlite>),
    Write(Transaction<'static, Sqlite>),
}

pub(super) type BindResult = std::result::Result<(), BoxDynError>;
type Args = std::result::Result<SqliteArguments, BoxDynError>;

/// Adds values to a statement's arguments.
macro_rules! bind {
    ($arguments:expr; $($value:expr),* $(,)?) => {{
        let bound: $crate::store::tx::BindResult = Ok(());
        bound$(.and(sqlx::Arguments::add(&mut *$arguments, &$value)))*
    }};
}

/// A statement's arguments.
macro_rules! args {
    () => {
        Ok(sqlx::sqlite::SqliteArguments::default())
    };
    ($($value:expr),+ $(,)?) => {{
        let mut arguments = sqlx::sqlite::SqliteArguments::default();
        $crate::store::tx::bind![&mut arguments; $($value),+].map(|()| arguments)
    }};
}

pub(super) use {args, bind};

/// A type that one column can be read as.
pub(super) trait Column: for<'r> Decode<'r, Sqlite> + Type<Sqlite> {}

impl<T: for<'r> Decode<'r, Sqlite> + Type<Sqlite>> Column for T {}

impl Tx {
    /// Returns once the write is on the disk.
    pub async fn commit(self) -> Result<()> {
        match self.0 {
            Access::Pool(_) | Access::Connection(_) => Ok(()),
            Access::Read(open) | Access::Write(open) => Ok(open.commit().await?),
        }
    }

    /// Whether several queries see the database at one moment.
    pub fn is_consistent(&self) -> bool {
        matches!(self.0, Access::Read(_) | Access::Write(_))
    }

    /// Whether what it reads may yet be undone.
    pub fn is_writing(&self) -> bool {
        matches!(self.0, Access::Write(_))
    }

    pub(super) async fn run(&mut self, sql: &'static str, args: Args) -> Result<()> {
        self.change(sql, args).await.map(drop)
    }

    /// Says whether any row was changed.
    pub(super) async fn change(&mut self, sql: &'static str, args: Args) -> Result<bool> {
        Ok(self.execute(sql.into_sql_str(), args).await? > 0)
    }

    /// Runs `sql` with a `VALUES` list in the place of `{rows}`, and counts the rows changed.
    pub(super) async fn run_rows<T: Sync>(
        &mut self,
        sql: &'static str,
        rows: &[T],
        bind_row: fn(&mut SqliteArguments, &T) -> BindResult,
    ) -> Result<usize> {
        let mut changed = 0;
        for chunk in rows.chunks(ROWS_PER_STATEMENT) {
            let mut args = SqliteArguments::default();
            let bound = chunk.iter().try_for_each(|row| bind_row(&mut args, row));
            let row = format!("({})", vec!["?"; args.len() / chunk.len()].join(","));
            let values = format!("VALUES {}", vec![row.as_str(); chunk.len()].join(","));
            let sql = AssertSqlSafe(sql.replace("{rows}", &values)).into_sql_str();
            changed += self.execute(sql, bound.map(|()| args)).await?;
        }
        Ok(changed)
    }

    pub(super) async fn one<T: for<'r> FromRow<'r, SqliteRow>>(
        &mut self,
        sql: &'static str,
        args: Args,
    ) -> Result<T> {
        Ok(self
            .optional(sql, args)
            .await?
            .ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(super) async fn optional<T: for<'r> FromRow<'r, SqliteRow>>(
        &mut self,
        sql: &'static str,
        args: Args,
    ) -> Result<Option<T>> {
        Ok(self
            .first_row(sql, args)
            .await?
            .as_ref()
            .map(T::from_row)
            .transpose()?)
    }

    pub(super) async fn all<T: for<'r> FromRow<'r, SqliteRow>>(
        &mut self,
        sql: &'static str,
        args: Args,
    ) -> Result<Vec<T>> {
        let rows = self.rows(sql, args).await?;
        Ok(rows
            .into_iter()
            .map(|row| T::from_row(&row))
            .collect::<sqlx::Result<_>>()?)
    }

    /// This and the next two are for a query of one column.
    pub(super) async fn value<T: Column>(&mut self, sql: &'static str, args: Args) -> Result<T> {
        Ok(self.one::<(T,)>(sql, args).await?.0)
    }

    pub(super) async fn optional_value<T: Column>(
        &mut self,
        sql: &'static str,
        args: Args,
    ) -> Result<Option<T>> {
        Ok(self.optional(sql, args).await?.map(|(value,)| value))
    }

    pub(super) async fn values<T: Column>(
        &mut self,
        sql: &'static str,
        args: Args,
    ) -> Result<Vec<T>> {
        let rows = self.all(sql, args).await?;
        Ok(rows.into_iter().map(|(value,)| value).collect())
    }

    async fn execute(&mut self, sql: SqlStr, args: Args) -> Result<usize> {
        let query = sqlx::query_with(sql, args.map_err(sqlx::Error::Encode)?);
        let done = match &mut self.0 {
            Access::Pool(pool) => pool.execute(query),
            Access::Connection(held) => held.execute(query),
            Access::Read(open) | Access::Write(open) => open.execute(query),
        };
        Ok(done.await?.rows_affected() as usize)
    }

    async fn first_row(&mut self, sql: &'static str, args: Args) -> Result<Option<SqliteRow>> {
        let query = sqlx::query_with(sql, args.map_err(sqlx::Error::Encode)?);
        let row = match &mut self.0 {
            Access::Pool(pool) => pool.fetch_optional(query),
            Access::Connection(held) => held.fetch_optional(query),
            Access::Read(open) | Access::Write(open) => open.fetch_optional(query),
        };
        Ok(row.await?)
    }

    async fn rows(&mut self, sql: &'static str, args: Args) -> Result<Vec<SqliteRow>> {
        let query = sqlx::query_with(sql, args.map_err(sqlx::Error::Encode)?);
        let rows = match &mut self.0 {
            Access::Pool(pool) => pool.fetch_all(query),
            Access::Connection(held) => held.fetch_all(query),
            Access::Read(open) | Access::Write(open) => open.fetch_all(query),
        };
        Ok(rows.await?)
    }
}
