//! Heraldic devices of our own, and the shields that carry them.

use std::sync::LazyLock;

use askama::Template;
use strum::{IntoStaticStr, VariantArray};

use super::BaseMap;

/// A seat's second mark, for readers who cannot tell colours apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Device {
    Eagle,
    Lozenges,
    Tower,
    Lily,
    Crown,
    Ship,
    Orb,
    Cross,
    Star,
    Chevron,
    Ring,
    Bars,
}

#[derive(Template)]
#[template(path = "drawing/shields.svg", escape = "html")]
struct Shields;

/// A shield for each device, by its id. A page may show a hundred, so it refers to these.
pub fn shields() -> &'static BaseMap {
    static SHIELDS: LazyLock<BaseMap> = LazyLock::new(|| BaseMap::new(&Shields));
    &SHIELDS
}

impl Device {
    /// The outline that carries a device, as SVG path data in a 24 by 24 box.
    pub const SHIELD: &str = "M2.5 1.5h19v11c0 5.5-4.5 8.8-9.5 10.5C7 21.3 2.5 18 2.5 12.5z";

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// In the same box.
    pub fn path(self) -> &'static str {
        match self {
            Self::Eagle => {
                "M12 7 11.2 4.2 9.4 3.6 7.4 5.2 9.4 5.6 10.4 8.6 7.4 8 4.6 5.4 4.6 12.4 6.1 10.9 \
                6.7 13.8 8.1 11.6 9.1 13.6 10.2 12 10.4 14 7.4 16.2 8.4 17.2 10.8 15.6 10 18.6 12 \
                20.2 14 18.6 13.2 15.6 15.6 17.2 16.6 16.2 13.6 14 13.8 12 14.9 13.6 15.9 11.6 \
                17.3 13.8 17.9 10.9 19.4 12.4 19.4 5.4 16.6 8 13.6 8.6 14.6 5.6 16.6 5.2 14.6 3.6 \
                12.8 4.2z"
            }
            Self::Lozenges => {
                "M12 3.4l2.9 3.6-2.9 3.6-2.9-3.6zM8.1 7.9l2.9 3.6-2.9 3.6-2.9-3.6zM15.9 7.9l2.9 \
                3.6-2.9 3.6-2.9-3.6zM12 12.4l2.9 3.6-2.9 3.6-2.9-3.6z"
            }
            Self::Tower => {
                "M6.5 4.5h2.6v2h1.6v-2h2.6v2h1.6v-2h2.6v4L16 10v5l1 2.5h-3.3V14a1.7 1.7 0 0 0-3.4 \
                0v3.5H7L8 15v-5L6.5 8.5z"
            }
            Self::Lily => {
                "M12 3c3.2 3.4 2 6 1 9.4h-2C10 9 8.8 6.4 12 3zM10.2 12.4C9.6 10 7.2 10.2 7.8 13 3.6 \
                12.6 4.2 7.6 7.4 7.9c2 .2 3 2.3 3.2 4.5zM13.8 12.4C14.4 10 16.8 10.2 16.2 \
                13c4.2-.4 3.6-5.4.4-5.1-2 .2-3 2.3-3.2 4.5zM8.8 13h6.4v1.6H8.8zM10.6 15.1h2.8l2.4 \
                2.6-2.5-.5L12 20.2l-1.3-3-2.5.5z"
            }
            Self::Crown => "M12 4.2 9.2 10 4.8 6 6.8 13.8 17.2 13.8 19.2 6 14.8 10zM7 15h10v2.2H7z",
            Self::Ship => {
                "M12.6 3.4c3.4 2.4 5.2 5.6 5.4 9.2h-5.4zM11.4 5.4v7.2H6.2c1-3 2.6-5.2 5.2-7.2zM5 \
                13.8h14c-.8 2.2-2 3.4-3.6 4.2H8.6C7 17.2 5.8 16 5 13.8z"
            }
            Self::Orb => {
                "M11.1 3h1.8v1.7h1.9v1.7h-1.9v2.2h-1.8V6.4H9.2V4.7h1.9zM6.7 13.2a5.4 5.4 0 0 1 \
                4.6-4.6v4.6zM12.7 8.6a5.4 5.4 0 0 1 4.6 4.6h-4.6zM6.7 14.6h10.6a5.35 5.35 0 0 1-10.6 0z"
            }
            Self::Cross => "M10.3 4h3.4v4.6h4.8V12h-4.8v7h-3.4v-7H5.5V8.6h4.8z",
            Self::Star => "M12 4l1.8 5.1h5.3l-4.2 3.3 1.5 5.1-4.4-3-4.4 3 1.5-5.1-4.2-3.3h5.3z",
            Self::Chevron => "M12 5.5l7 7-2 3.4-5-5-5 5-2-3.4z",
            Self::Ring => "M12 5a6 6 0 1 1 0 12 6 6 0 0 1 0-12zM12 8a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
            Self::Bars => "M5.5 4.5h13V7h-13zM5.5 9.5h13V12h-13zM7.5 14.5h9V17h-9z",
        }
    }
}
