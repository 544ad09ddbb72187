//! How values are kept in columns.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteArgumentsBuffer, SqliteTypeInfo, SqliteValueRef};
use sqlx::{Decode, Encode, Sqlite, Type};

use super::audience::{audience, bits};
use super::games::Status;
use super::ids::{GameId, ItemId, LeagueId, PlayerId};
use super::leagues::Membership;
use super::lobby::Joining;
use super::mailboxes::Preference;
use super::outbox::Channel;
use super::time::Time;
use crate::engine::bot::Style;
use crate::engine::{Audience, Digest, Seat, Seats, Secret, Tone};

/// Keeps a type as another that sqlx knows, given a conversion each way.
macro_rules! column {
    ($value:ty as $kept:ty, $to:expr, $from:expr) => {
        impl Type<Sqlite> for $value {
            fn type_info() -> SqliteTypeInfo {
                <$kept as Type<Sqlite>>::type_info()
            }

            fn compatible(found: &SqliteTypeInfo) -> bool {
                <$kept as Type<Sqlite>>::compatible(found)
            }
        }

        impl Encode<'_, Sqlite> for $value {
            fn encode_by_ref(&self, to: &mut SqliteArgumentsBuffer) -> Converted<IsNull> {
                let convert: fn(&Self) -> Converted<$kept> = $to;
                Encode::<Sqlite>::encode(convert(self)?, to)
            }
        }

        impl Decode<'_, Sqlite> for $value {
            fn decode(found: SqliteValueRef<'_>) -> Converted<Self> {
                let convert: fn($kept) -> Converted<Self> = $from;
                convert(Decode::<Sqlite>::decode(found)?)
            }
        }
    };
}

type Converted<T> = std::result::Result<T, BoxDynError>;

column!(GameId as String, |it| Ok(it.0.clone()), |it| Ok(Self(it)));
column!(Secret as String, |it| Ok(it.0.clone()), |it| Ok(Self(it)));
column!(PlayerId as i64, |it| Ok(it.0), |it| Ok(Self(it)));
column!(Time as i64, |it| Ok(it.0), |it| Ok(Self(it)));
column!(Seat as u8, |it| Ok(it.0), |it| Ok(Self(it)));
column!(Audience as u32, |it| Ok(bits(*it)), |it| Ok(audience(it)));
column!(LeagueId as String, |it| Ok(it.0.clone()), |it| Ok(Self(it)));
column!(ItemId as String, |it| Ok(it.0.clone()), |it| Ok(Self(it)));
column!(Seats as u32, |it| Ok(it.0), |it| Ok(Self(it)));
column!(Joining as String, to_word, from_word);
column!(Membership as String, to_word, from_word);
column!(Channel as String, to_word, from_word);
column!(Digest as String, to_word, from_word);
column!(Preference as String, to_word, from_word);
column!(Status as String, to_word, from_word);
column!(Style as String, to_word, from_word);
column!(Tone as String, to_word, from_word);

/// The string that a value is in JSON.
fn to_word(value: &impl Serialize) -> Converted<String> {
    Ok(serde_json::from_value(serde_json::to_value(value)?)?)
}

fn from_word<T: DeserializeOwned>(word: String) -> Converted<T> {
    Ok(serde_json::from_value(word.into())?)
}
