use futures_util::future::join4;

use super::*;
use crate::games;
use crate::service::{Caller, Clock, IdempotencyKey, NewGame, Service};
use crate::store::{ModeratorRecord, PlayerId, RowChange};

/// Changes that give a new game a title.
async fn titled(service: &Service, title: &str) -> Changes<Notice> {
    let new = NewGame {
        game: games::ALL[0].about.id.to_owned(),
        title: "old".to_owned(),
        ..NewGame::default()
    };
    let host = service
        .host(&Caller::stranger(), &new, &IdempotencyKey::Unmarked)
        .await
        .unwrap();
    let mut record = service.current(host.game()).await.unwrap().record.clone();
    record.title = title.to_owned();
    Changes::none(record, service.now())
}

#[tokio::test]
async fn a_conflict_or_a_fault_fails_no_other_write_of_its_batch_and_leaves_nothing() {
    let folder = tempfile::TempDir::new().unwrap();
    let service = Service::open(folder.path(), Clock::default())
        .await
        .unwrap();
    let (sound, mut stale, mut faulty) = (
        titled(&service, "sound").await,
        titled(&service, "stale").await,
        titled(&service, "faulty").await,
    );
    stale.game.revision -= 1;
    let nobody = ModeratorRecord {
        player: PlayerId::PENDING,
        name: String::new(),
    };
    faulty.writes.push(RowChange::Moderator(nobody));
    let ids = [&sound, &stale, &faulty].map(|changes| changes.game.id.clone());
    let commit = |changes| service.writer.commit(changes);
    // The writer waits for the write lock until all three are queued, so they share a batch.
    let lock = service.store.write().await.unwrap();
    let release = async { drop(lock) };
    let outcomes = join4(commit(faulty), commit(sound), commit(stale), release).await;
    assert!(matches!(
        outcomes,
        (
            Err(StoreError::Sqlite(_)),
            Ok(()),
            Err(StoreError::Conflict),
            ()
        )
    ));
    for (id, title) in ids.iter().zip(["sound", "old", "old"]) {
        assert_eq!(service.current(id).await.unwrap().record.title, title);
    }
}
