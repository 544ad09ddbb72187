//! Sets and tables of small numbered things: powers, provinces, cards.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

/// One of at most [`MAX_IDS`] things, numbered from 0.
pub trait Id: Copy + Eq {
    /// Whether a snapshot holds a [`Set`] of these as one bit mask, which has room for 32.
    /// Otherwise it holds a list of numbers, since most readers of JSON cannot hold 128 bits.
    const STORED_AS_MASK: bool = false;

    fn index(self) -> usize;
    fn from_index(index: usize) -> Self;
}

pub const MAX_IDS: usize = 128;

/// Declares an [`Id`] that is a place in one of a scenario's lists.
#[macro_export]
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name(u8);

        impl $crate::engine::Id for $name {
            fn index(self) -> usize {
                self.0.into()
            }

            fn from_index(index: usize) -> Self {
                Self(index as u8)
            }
        }
    };
}

/// The variants of an enum as an array, which can be mapped and sorted without allocating.
pub const fn variants<T: VariantArray + Copy, const N: usize>() -> [T; N] {
    *T::VARIANTS
        .first_chunk()
        .expect("`N` is the number of variants")
}

/// A bit set of [`Id`]s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u128, PhantomData<T>);

impl<T: Id> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if T::STORED_AS_MASK {
            let mask = u32::try_from(self.0).map_err(serde::ser::Error::custom)?;
            serializer.serialize_u32(mask)
        } else {
            serializer.collect_seq(self.iter().map(Id::index))
        }
    }
}

impl<'de, T: Id> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if T::STORED_AS_MASK {
            return Ok(Self(u32::deserialize(deserializer)?.into(), PhantomData));
        }
        let numbers = Vec::<usize>::deserialize(deserializer)?.into_iter();
        let items = numbers.map(|number| (number < MAX_IDS).then(|| T::from_index(number)));
        items
            .collect::<Option<_>>()
            .ok_or_else(|| D::Error::custom("a number is too large for a set"))
    }
}

impl<T: Id> Set<T> {
    pub const NONE: Self = Self(0, PhantomData);

    /// The first `count` things.
    pub const fn first(count: usize) -> Self {
        Self(
            if count < MAX_IDS {
                (1 << count) - 1
            } else {
                u128::MAX
            },
            PhantomData,
        )
    }

    pub fn one(item: T) -> Self {
        Self(1 << item.index(), PhantomData)
    }

    pub fn pair(one: T, other: T) -> Self {
        Self::one(one).with(other)
    }

    #[must_use]
    pub fn with(self, item: T) -> Self {
        self | Self::one(item)
    }

    #[must_use]
    pub fn without(self, item: T) -> Self {
        self - Self::one(item)
    }

    pub fn insert(&mut self, item: T) {
        *self = self.with(item);
    }

    pub fn remove(&mut self, item: T) {
        *self = self.without(item);
    }

    pub fn contains(self, item: T) -> bool {
        !(self & Self::one(item)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In the order of their numbers.
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            Some(T::from_index(first as usize))
        })
    }

    #[must_use]
    pub fn filter(self, mut keep: impl FnMut(T) -> bool) -> Self {
        self.iter().filter(|&item| keep(item)).collect()
    }
}

impl<T: Id> Default for Set<T> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<T: Id + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<T> BitOr for Set<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

impl<T> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, PhantomData)
    }
}

impl<T> Sub for Set<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }
}

impl<T: Id> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().fold(Self::NONE, Self::with)
    }
}

/// One value for each thing, held in `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Per<K, V, S = Vec<V>>(S, #[serde(skip)] PhantomData<(K, V)>);

/// A [`Per`] whose size no scenario changes. It is copied without allocating.
pub type PerFixed<K, V, const N: usize> = Per<K, V, [V; N]>;

impl<K: Id, V, const N: usize> PerFixed<K, V, N> {
    pub fn from_fn(mut value: impl FnMut(K) -> V) -> Self {
        let values = std::array::from_fn(|index| value(K::from_index(index)));
        Self(values, PhantomData)
    }
}

impl<K: Id, V, S: AsRef<[V]> + AsMut<[V]>> Per<K, V, S> {
    /// A table with the same keys.
    pub fn map<W>(&self, mut value: impl FnMut(K, &V) -> W) -> Per<K, W> {
        self.iter().map(|(key, old)| value(key, old)).collect()
    }

    pub fn keys(&self) -> Set<K> {
        Set::first(self.values().len())
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> + Clone {
        let numbered = self.values().enumerate();
        numbered.map(|(index, value)| (K::from_index(index), value))
    }

    pub fn values(&self) -> std::slice::Iter<'_, V> {
        self.0.as_ref().iter()
    }

    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, V> {
        self.0.as_mut().iter_mut()
    }

    /// The keys whose values pass `test`.
    pub fn select(&self, mut test: impl FnMut(&V) -> bool) -> Set<K> {
        self.keys().filter(|key| test(&self[key]))
    }
}

impl<K, V, S: Default> Default for Per<K, V, S> {
    fn default() -> Self {
        Self(S::default(), PhantomData)
    }
}

impl<K, V> FromIterator<V> for Per<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<K: Id, V, S: AsRef<[V]>> Index<K> for Per<K, V, S> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        &self.0.as_ref()[key.index()]
    }
}

impl<K: Id, V, S: AsRef<[V]> + AsMut<[V]>> IndexMut<K> for Per<K, V, S> {
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.0.as_mut()[key.index()]
    }
}
