//! A few places for something costly, of which no one network can take all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::service::Network;

#[derive(Clone)]
pub struct Places(Arc<Room>);

struct Room {
    most: usize,
    each: usize,
    taken: Mutex<Taken>,
    freed: Notify,
}

#[derive(Default)]
struct Taken {
    all: usize,
    by: HashMap<Option<Network>, usize>,
}

/// Dropping it frees it.
pub struct Place {
    places: Places,
    holder: Option<Network>,
}

impl Places {
    pub fn new(most: usize, each: usize) -> Self {
        Self(Arc::new(Room {
            most,
            each,
            taken: Mutex::default(),
            freed: Notify::new(),
        }))
    }

    /// A holder with no network is held to no share.
    pub fn try_take(&self, holder: Option<Network>) -> Option<Place> {
        let mut taken = self.taken();
        let held = taken.by.get(&holder).copied().unwrap_or(0);
        if taken.all >= self.0.most || (holder.is_some() && held >= self.0.each) {
            return None;
        }
        taken.all += 1;
        taken.by.insert(holder, held + 1);
        let places = self.clone();
        Some(Place { places, holder })
    }

    pub async fn take(&self, holder: Network) -> Place {
        loop {
            // Made before looking, so that a place freed in between is not missed.
            let freed = self.0.freed.notified();
            match self.try_take(Some(holder)) {
                Some(place) => return place,
                None => freed.await,
            }
        }
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.0.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.places.taken();
        taken.all -= 1;
        if let Some(held @ 2..) = taken.by.remove(&self.holder) {
            taken.by.insert(self.holder, held - 1);
        }
        self.places.0.freed.notify_waiters();
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_network_waits_for_its_share_and_everyone_for_the_whole() {
        let [one, two, three] = [1, 2, 3].map(|n| Network::from(IpAddr::from([192, 0, 2, n])));
        let places = Places::new(2, 1);
        let first = places.try_take(Some(one));
        let mut waiting = pin!(places.take(one));
        assert!(waiting.as_mut().now_or_never().is_none());
        let second = places.try_take(Some(two));
        assert!(second.is_some() && places.try_take(Some(three)).is_none());

        drop((first, second));
        assert!(waiting.now_or_never().is_some());
        assert!(places.taken().by.is_empty());
    }
}
