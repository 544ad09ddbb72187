//! The push services that the server may post to.

use url::Url;

use crate::channels::forums::Hosts;

/// Those of Chrome and its kin, Firefox, Safari and Edge. One that opens with a dot takes any host below it.
const BROWSERS_OWN: [&str; 4] = [
    "fcm.googleapis.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
];

/// The address, if it is on a browser's own service or on one that the operator has `listed`.
pub fn admit(endpoint: &str, listed: &Hosts) -> Option<Url> {
    let url = Url::parse(endpoint)
        .ok()
        .filter(|url| url.username().is_empty() && url.password().is_none())?;
    let is_own = |host: &str| {
        let matches = |own: &&str| {
            if own.starts_with('.') {
                host.ends_with(own)
            } else {
                host == *own
            }
        };
        BROWSERS_OWN.iter().any(matches)
    };
    let is_browsers =
        url.scheme() == "https" && url.port().is_none() && url.domain().is_some_and(is_own);
    (is_browsers || listed.covers(&url)).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_browsers_services_and_listed_hosts_are_admitted() {
        let listed = "push.example".parse().unwrap();
        for good in [
            "https://fcm.googleapis.com/fcm/send/x",
            "https://updates.push.services.mozilla.com/wpush/v2/x",
            "https://web.push.apple.com/x",
            "https://wns2-par02p.notify.windows.com/w/?token=x",
            "https://push.example/x",
        ] {
            assert!(admit(good, &listed).is_some(), "{good}");
        }
        for bad in [
            "http://fcm.googleapis.com/x",
            "https://fcm.googleapis.com:8443/x",
            "https://fcm.googleapis.com.other.example/x",
            "https://fcm.googleapis.com@other.example/x",
            "https://notpush.apple.com/x",
            "http://push.example/x",
            "https://other.example/x",
            "",
        ] {
            assert!(admit(bad, &listed).is_none(), "{bad}");
        }
    }
}
