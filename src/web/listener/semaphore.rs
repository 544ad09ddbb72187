//! A semaphore with a cap for each client network.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::service::Network;

#[derive(Clone)]
pub struct KeyedSemaphore(Arc<Shared>);

struct Shared {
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
pub struct Permit {
    semaphore: KeyedSemaphore,
    holder: Option<Network>,
}

impl KeyedSemaphore {
    pub fn new(most: usize, each: usize) -> Self {
        Self(Arc::new(Shared {
            most,
            each,
            taken: Mutex::default(),
            freed: Notify::new(),
        }))
    }

    /// A holder with no network is held to no share.
    pub fn try_take(&self, holder: Option<Network>) -> Option<Permit> {
        let mut taken = self.taken();
        let held = taken.by.get(&holder).copied().unwrap_or(0);
        if taken.all >= self.0.most || (holder.is_some() && held >= self.0.each) {
            return None;
        }
        taken.all += 1;
        taken.by.insert(holder, held + 1);
        let semaphore = self.clone();
        Some(Permit { semaphore, holder })
    }

    pub async fn take(&self, holder: Network) -> Permit {
        loop {
            // Made before looking, so that a permit freed in between is not missed.
            let freed = self.0.freed.notified();
            match self.try_take(Some(holder)) {
                Some(permit) => return permit,
                None => freed.await,
            }
        }
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.0.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut taken = self.semaphore.taken();
        taken.all -= 1;
        if let Some(held @ 2..) = taken.by.remove(&self.holder) {
            taken.by.insert(self.holder, held - 1);
        }
        self.semaphore.0.freed.notify_waiters();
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
        let semaphore = KeyedSemaphore::new(2, 1);
        let first = semaphore.try_take(Some(one));
        let mut waiting = pin!(semaphore.take(one));
        assert!(waiting.as_mut().now_or_never().is_none());
        let second = semaphore.try_take(Some(two));
        assert!(second.is_some() && semaphore.try_take(Some(three)).is_none());

        drop((first, second));
        assert!(waiting.now_or_never().is_some());
        assert!(semaphore.taken().by.is_empty());
    }
}
