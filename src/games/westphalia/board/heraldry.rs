//! Each power's colour and device. Both are our own.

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
        // A double-headed eagle.
        Power::Austria => {
            "M12 7 11.2 4.2 9.4 3.6 7.4 5.2 9.4 5.6 10.4 8.6 7.4 8 4.6 5.4 4.6 12.4 6.1 10.9 \
             6.7 13.8 8.1 11.6 9.1 13.6 10.2 12 10.4 14 7.4 16.2 8.4 17.2 10.8 15.6 10 18.6 12 \
             20.2 14 18.6 13.2 15.6 15.6 17.2 16.6 16.2 13.6 14 13.8 12 14.9 13.6 15.9 11.6 \
             17.3 13.8 17.9 10.9 19.4 12.4 19.4 5.4 16.6 8 13.6 8.6 14.6 5.6 16.6 5.2 14.6 3.6 \
             12.8 4.2z"
        }
        // Four lozenges.
        Power::Bavaria => {
            "M12 3.4l2.9 3.6-2.9 3.6-2.9-3.6zM8.1 7.9l2.9 3.6-2.9 3.6-2.9-3.6zM15.9 7.9l2.9 \
             3.6-2.9 3.6-2.9-3.6zM12 12.4l2.9 3.6-2.9 3.6-2.9-3.6z"
        }
        // A tower.
        Power::Spain => {
            "M6.5 4.5h2.6v2h1.6v-2h2.6v2h1.6v-2h2.6v4L16 10v5l1 2.5h-3.3V14a1.7 1.7 0 0 0-3.4 \
             0v3.5H7L8 15v-5L6.5 8.5z"
        }
        // A fleur-de-lis.
        Power::France => {
            "M12 3c3.2 3.4 2 6 1 9.4h-2C10 9 8.8 6.4 12 3zM10.2 12.4C9.6 10 7.2 10.2 7.8 13 3.6 \
             12.6 4.2 7.6 7.4 7.9c2 .2 3 2.3 3.2 4.5zM13.8 12.4C14.4 10 16.8 10.2 16.2 \
             13c4.2-.4 3.6-5.4.4-5.1-2 .2-3 2.3-3.2 4.5zM8.8 13h6.4v1.6H8.8zM10.6 15.1h2.8l2.4 \
             2.6-2.5-.5L12 20.2l-1.3-3-2.5.5z"
        }
        // A crown.
        Power::Sweden => "M12 4.2 9.2 10 4.8 6 6.8 13.8 17.2 13.8 19.2 6 14.8 10zM7 15h10v2.2H7z",
        // A ship.
        Power::Dutch => {
            "M12.6 3.4c3.4 2.4 5.2 5.6 5.4 9.2h-5.4zM11.4 5.4v7.2H6.2c1-3 2.6-5.2 5.2-7.2zM5 \
             13.8h14c-.8 2.2-2 3.4-3.6 4.2H8.6C7 17.2 5.8 16 5 13.8z"
        }
    }
}
