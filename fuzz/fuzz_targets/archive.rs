//! A zip of a scenario or a pack with its pictures.

#![no_main]

use chancery::engine::Digest;
use chancery::engine::editor::pictures_in;
use chancery::service::unpack;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Ok((text, pictures)) = unpack(bytes.to_vec()) {
        let named = pictures_in(&String::from_utf8_lossy(&text));
        assert!(pictures.iter().all(|it| named.contains(&Digest::of(it))));
    }
});
