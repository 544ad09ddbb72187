//! Each power's colour and device. Both are our own.

use crate::engine::drawing::Device;
use crate::games::hre::Power;

/// Dark enough to carry white. The device tells apart what some eyes cannot.
pub fn colour(power: Power) -> &'static str {
    match power {
        Power::Austria => "#a01d2e",
        Power::Spain => "#5a2a58",
        Power::Bavaria => "#217cad",
        Power::France => "#233aa8",
        Power::Sweden => "#39785f",
        Power::Palatine => "#bb5c00",
    }
}

/// The colour thinned to a watercolour, under which ink stays legible.
pub fn wash(power: Power) -> &'static str {
    match power {
        Power::Austria => "#f3c9ba",
        Power::Spain => "#dfc5d8",
        Power::Bavaria => "#c3e2e8",
        Power::France => "#c9cfec",
        Power::Sweden => "#c9dfb4",
        Power::Palatine => "#f9d791",
    }
}

/// Path data that fits [`Device::SHIELD`](crate::engine::Device::SHIELD).
pub fn device(power: Power) -> Device {
    match power {
        Power::Austria => Device::Eagle,
        Power::Spain => Device::Tower,
        Power::Bavaria => Device::Lozenges,
        Power::France => Device::Lily,
        Power::Sweden => Device::Crown,
        Power::Palatine => Device::Orb,
    }
}
