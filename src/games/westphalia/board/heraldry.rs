//! Each power's colour and device. Both are our own.

use crate::engine::drawing::devices;
use crate::games::westphalia::Power;

/// Dark enough to carry white. The device tells apart what some eyes cannot.
pub fn colour(power: Power) -> &'static str {
    match power {
        Power::Austria => "#a01d2e",
        Power::Bavaria => "#217cad",
        Power::Spain => "#5a2a58",
        Power::France => "#233aa8",
        Power::Sweden => "#39785f",
        Power::Dutch => "#bb5c00",
    }
}

/// Path data that fits [`SeatInfo::SHIELD`](crate::engine::SeatInfo::SHIELD).
pub fn device(power: Power) -> &'static str {
    match power {
        Power::Austria => devices::EAGLE,
        Power::Bavaria => devices::LOZENGES,
        Power::Spain => devices::TOWER,
        Power::France => devices::LILY,
        Power::Sweden => devices::CROWN,
        Power::Dutch => devices::SHIP,
    }
}
