//! A picture or a VASSAL log that goes with a message.

#![no_main]

use chancery::service::AttachedFile;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = AttachedFile::examine("turn.vlog", bytes.to_vec()) {
        let about = file.about();
        assert!(
            about
                .pixels
                .is_none_or(|(width, height)| width > 0 && height > 0)
        );
    }
});
