//! Sets and tables of small numbered things: powers, provinces, cards.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

/// One of at most [`MAX_IDS`] things, numbered from 0.
pub trait Id: Copy + Eq {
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

/// It is stored as a list of numbers, since most readers of JSON cannot hold 128 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<usize>", try_from = "Vec<usize>", bound = "T: Id")]
pub struct Set<T>(u128, PhantomData<T>);

impl<T: Id> From<Set<T>> for Vec<usize> {
    fn from(set: Set<T>) -> Self {
        set.iter().map(Id::index).collect()
    }
}

impl<T: Id> TryFrom<Vec<usize>> for Set<T> {
    type Error = &'static str;

    fn try_from(numbers: Vec<usize>) -> Result<Self, Self::Error> {
        let items = numbers
            .into_iter()
            .map(|number| (number < MAX_IDS).then(|| T::from_index(number)));
        items
            .collect::<Option<_>>()
            .ok_or("a number is too large for a set")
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

/// One value for each thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Per<K, V>(Vec<V>, #[serde(skip)] PhantomData<K>);

impl<K: Id, V> Per<K, V> {
    /// A table with the same keys.
    pub fn map<W>(&self, mut value: impl FnMut(K, &V) -> W) -> Per<K, W> {
        self.iter().map(|(key, old)| value(key, old)).collect()
    }

    pub fn keys(&self) -> Set<K> {
        Set::first(self.0.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> + Clone {
        self.0
            .iter()
            .enumerate()
            .map(|(index, value)| (K::from_index(index), value))
    }

    pub fn values(&self) -> std::slice::Iter<'_, V> {
        self.0.iter()
    }

    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, V> {
        self.0.iter_mut()
    }

    /// The keys whose values pass `test`.
    pub fn select(&self, mut test: impl FnMut(&V) -> bool) -> Set<K> {
        self.keys().filter(|key| test(&self[key]))
    }
}

impl<K, V> Default for Per<K, V> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<K, V> FromIterator<V> for Per<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<K: Id, V> Index<K> for Per<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        &self.0[key.index()]
    }
}

impl<K: Id, V> IndexMut<K> for Per<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.0[key.index()]
    }
}
