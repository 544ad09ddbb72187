//! The settings for what a server refuses (`docs/limits.md`).

use std::sync::Arc;

use clap::builder::RangedU64ValueParser;

use crate::service::{LimitedAction, Service, StorageLimits};
use crate::web::{Admission, Limits, TrustedProxies};

#[derive(clap::Args)]
#[group(id = "limits")]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// A password that creating a game then needs
    #[arg(long, env = "CHANCERY_HOST_KEY", value_name = "PASSWORD")]
    #[arg(hide_env_values = true)]
    host_key: Option<String>,
    /// The proxies whose X-Forwarded headers are believed, such as 127.0.0.1,10.0.0.0/8
    #[arg(long, env = "CHANCERY_TRUSTED_PROXIES", value_name = "ADDRS")]
    trusted_proxies: Option<TrustedProxies>,
    /// How many connections may be open at once
    #[arg(long, env = "CHANCERY_MAX_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = Limits::CONNECTIONS)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    max_connections: usize,
    /// How much room all the files of posts and letters may take. 0 takes none
    #[arg(long, env = "CHANCERY_FILE_QUOTA_MIB", value_name = "MIB")]
    #[arg(default_value_t = StorageLimits::default().files_mib)]
    file_quota_mib: u32,
    /// How much of the disk is kept free for orders [default: a tenth of it, and at most 512]
    #[arg(long, env = "CHANCERY_DISK_RESERVE_MIB", value_name = "MIB")]
    disk_reserve_mib: Option<u32>,
    /// Whether to limit what one player or network can do. Turn it off for a benchmark
    #[arg(long, env = "CHANCERY_RATE_LIMIT", default_value = "on")]
    #[arg(value_name = "on|off", ignore_case = true, hide_possible_values = true)]
    rate_limit: Switch,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Switch {
    On,
    Off,
}

impl LimitArgs {
    pub fn apply_to(&self, service: Service) -> Service {
        let service = service.with_host_key(self.host_key.as_deref().unwrap_or_default());
        match self.rate_limit {
            Switch::On => service.with_rates(LimitedAction::most),
            Switch::Off => service,
        }
    }

    pub fn storage(&self) -> StorageLimits {
        StorageLimits {
            files_mib: self.file_quota_mib,
            reserve_mib: self.disk_reserve_mib,
        }
    }

    pub fn admission(&self) -> Arc<Admission> {
        let mut limits = Limits::new(self.max_connections);
        if self.rate_limit == Switch::Off {
            limits.connections_each = limits.connections;
        }
        Admission::new(limits, self.trusted_proxies.clone().unwrap_or_default())
    }
}
