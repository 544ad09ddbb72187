//! How the engine's values are kept in columns.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Database, Decode, Encode, Sqlite, Type};

use crate::engine::bot::Style;
use crate::engine::{Audience, Digest, Seat, Seats, Secret, Tone};

/// Keeps `$value` in a column of type `$column`, by a function each way.
macro_rules! column {
    ($value:ty as $column:ty, $write:expr, $read:expr) => {
        impl Type<Sqlite> for $value {
            fn type_info() -> <Sqlite as Database>::TypeInfo {
                <$column as Type<Sqlite>>::type_info()
            }

            fn compatible(found: &<Sqlite as Database>::TypeInfo) -> bool {
                <$column as Type<Sqlite>>::compatible(found)
            }
        }

        impl Encode<'_, Sqlite> for $value {
            fn encode_by_ref(
                &self,
                buffer: &mut <Sqlite as Database>::ArgumentBuffer,
            ) -> Result<IsNull, BoxDynError> {
                let write: fn(&$value) -> Result<$column, BoxDynError> = $write;
                <$column as Encode<Sqlite>>::encode(write(self)?, buffer)
            }
        }

        impl<'r> Decode<'r, Sqlite> for $value {
            fn decode(found: <Sqlite as Database>::ValueRef<'r>) -> Result<Self, BoxDynError> {
                let read: fn($column) -> Result<$value, BoxDynError> = $read;
                read(<$column as Decode<Sqlite>>::decode(found)?)
            }
        }
    };
}

column!(Seat as u8, |seat| Ok(seat.0), |index| Ok(Seat(index)));
column!(Audience as u32, |audience| Ok(bits(*audience)), |bits| Ok(
    audience(bits)
));
column!(Digest as String, to_word, from_word);
column!(Secret as String, to_word, from_word);
column!(Style as String, to_word, from_word);
column!(Tone as String, to_word, from_word);

fn bits(audience: Audience) -> u32 {
    match audience {
        Audience::Public => 0,
        // An audience of nobody must never be mistaken for the public.
        Audience::Only(Seats::NONE) => 1 << Seats::MAX,
        Audience::Only(seats) => seats.0,
    }
}

fn audience(bits: u32) -> Audience {
    match bits {
        0 => Audience::Public,
        _ => Audience::Only(Seats(bits).without(Seat(Seats::MAX))),
    }
}

/// The bit that a seat has in the audiences that include it.
pub(super) fn bit(reader: Option<Seat>) -> u32 {
    reader.map_or(0, |seat| Seats::one(seat).0)
}

fn to_word<T: Serialize>(value: &T) -> Result<String, BoxDynError> {
    Ok(serde_json::from_value(serde_json::to_value(value)?)?)
}

fn from_word<T: DeserializeOwned>(word: String) -> Result<T, BoxDynError> {
    Ok(serde_json::from_value(word.into())?)
}
