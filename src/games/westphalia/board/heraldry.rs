//! Each power's colour and device. Both are our own.

use crate::engine::drawing::Device;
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

/// Path data that fits [`Device::SHIELD`](crate::engine::Device::SHIELD).
pub fn device(power: Power) -> Device {
    match power {
        Power::Austria => Device::Eagle,
        Power::Bavaria => Device::Lozenges,
        Power::Spain => Device::Tower,
        Power::France => Device::Lily,
        Power::Sweden => Device::Crown,
        Power::Dutch => Device::Ship,
    }
}
