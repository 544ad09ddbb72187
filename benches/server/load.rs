//! Running many clients at once, and timing them.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::client::Client;
use crate::server::Server;

pub const CLIENTS: usize = 32;

/// How long each of some requests took, and all of them together.
#[derive(Default)]
pub struct Timings {
    each: RefCell<Vec<Duration>>,
    elapsed: Duration,
}

impl Timings {
    pub async fn time<T>(&self, request: impl Future<Output = Result<T>>) -> Result<T> {
        let start = Instant::now();
        let answer = request.await?;
        self.each.borrow_mut().push(start.elapsed());
        Ok(answer)
    }

    pub fn add(&mut self, more: Self) {
        self.each.get_mut().extend(more.each.into_inner());
        self.elapsed += more.elapsed;
    }

    pub fn count(&self) -> usize {
        self.each.borrow().len()
    }

    pub fn per_second(&self) -> f64 {
        self.count() as f64 / self.elapsed.as_secs_f64()
    }

    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut each = self.each.borrow_mut();
        each.sort();
        each[(each.len() * percent / 100).min(each.len() - 1)].as_secs_f64() * 1e3
    }
}

/// Shares the jobs among the clients, each of which does one at a time.
pub async fn share<J>(
    server: &Server,
    jobs: impl IntoIterator<Item = J>,
    work: impl AsyncFn(&mut Client, J, &Timings) -> Result<()>,
) -> Result<Timings> {
    let clients = try_join_all((0..CLIENTS).map(|_| server.client())).await?;
    let (jobs, mut timings) = (RefCell::new(jobs.into_iter()), Timings::default());
    let next = || jobs.borrow_mut().next();
    let start = Instant::now();
    try_join_all(clients.into_iter().map(async |mut client| {
        while let Some(job) = next() {
            work(&mut client, job, &timings).await?;
        }
        anyhow::Ok(())
    }))
    .await?;
    timings.elapsed = start.elapsed();
    Ok(timings)
}

/// Counts up for as long as `duration`, from the first number taken.
pub fn numbers_for(duration: Duration) -> impl Iterator<Item = usize> {
    let mut start = None;
    (0..).take_while(move |_| start.get_or_insert_with(Instant::now).elapsed() < duration)
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
