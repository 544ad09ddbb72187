//! The service's one source of the time.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use jiff::{SignedDuration, Timestamp};

use crate::store::Time;

/// The system's clock, which a test can move. Clones move together.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    ahead_millis: Arc<AtomicI64>,
}

impl Clock {
    pub fn now(&self) -> Time {
        let ahead = SignedDuration::from_millis(self.ahead_millis.load(Ordering::Relaxed));
        Time::from(Timestamp::now()) + ahead
    }

    pub fn advance(&self, by: SignedDuration) {
        self.ahead_millis
            .fetch_add(by.as_millis() as i64, Ordering::Relaxed);
    }

    pub fn set(&self, to: Timestamp) {
        self.advance(Time::from(to) - self.now());
    }
}
