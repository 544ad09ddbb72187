//! The board of a draft: its picture, its grid, and its places and their joins.

use serde::Deserialize;
use toml_edit::{Array, Item, TableLike, Value};

use super::draft::{put, subtable, text_of};
use super::field::tidy;
use super::{Draft, Places};
use crate::engine::board::Board;
use crate::engine::board::file::{At, BoardFile, Size};
use crate::engine::{Digest, Refusal, fold, is_blank};

const BOARD: &str = "board";
const ADJACENT: &str = "adjacent";
const NAME_CHARS: usize = 40;

/// As much of a board as can be drawn, however much is wrong with it.
pub struct Sketch {
    pub board: Board,
    /// In the order of the board's.
    pub places: Vec<Place>,
    /// Of a grid, even one that cannot be drawn.
    pub corners: Option<[At; 4]>,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub id: String,
    pub name: String,
    pub at: Option<At>,
    pub adjacent: Vec<String>,
    /// One for each of the game's fields.
    pub values: Vec<String>,
}

impl Draft {
    pub fn places(&self, of: &Places) -> Vec<Place> {
        let all = self
            .get(&of.key)
            .and_then(Item::as_table_like)
            .into_iter()
            .flat_map(TableLike::iter);
        let place = |(id, item): (&str, &Item)| Place {
            id: id.to_owned(),
            name: item
                .get("name")
                .and_then(Item::as_str)
                .unwrap_or(id)
                .to_owned(),
            at: item.get("at").and_then(Item::as_array).and_then(|it| {
                let share =
                    |it: &Value| it.as_float().or(it.as_integer().map(|whole| whole as f64));
                it.iter()
                    .map(share)
                    .collect::<Option<Vec<_>>>()?
                    .try_into()
                    .ok()
            }),
            adjacent: neighbours(item),
            values: of
                .fields
                .iter()
                .map(|it| it.read(item.as_table_like()))
                .collect(),
        };
        all.take(of.most + 1).map(place).collect()
    }

    pub fn sketch(&self, of: &Places) -> Sketch {
        let places = self.places(of);
        let points = Vec::from_iter(places.iter().map(|it| it.at.unwrap_or(At([0.5, 0.5]))));
        let index = |id: &String| places.iter().position(|it| it.id == *id);
        let joins = places.iter().enumerate().flat_map(|(from, place)| {
            place
                .adjacent
                .iter()
                .filter_map(index)
                .map(move |to| (from, to))
        });
        let (joins, mut file) = (Vec::from_iter(joins), self.board_file());
        let corners = file.grid.as_ref().map(|grid| grid.get_ref().corners());
        let board = Board::new(&file, &points, &joins, of.room).unwrap_or_else(|_| {
            file.grid = None;
            Board::new(&file, &points, &joins, of.room).expect("only a grid can be at fault")
        });
        Sketch {
            board,
            places,
            corners,
        }
    }

    /// Adds a place or, given its `id`, changes one. Its id follows from its name.
    pub fn put_place(
        &mut self,
        of: &Places,
        id: Option<&str>,
        (name, at): (&str, At),
        values: &[String],
    ) -> Result<(), Refusal> {
        let (places, name) = (self.places(of), tidy(name));
        // A form that gave a place a new name, and is sent again, finds it under that.
        let has = |id: &str| places.iter().any(|it| it.id == id);
        let id = id.filter(|id| has(id) || !id_of(&name).is_ok_and(|new| has(&new)));
        let old = id.map(|id| find(&places, of, id)).transpose()?;
        let new = match old {
            Some(old) if old.name == name => old.id.clone(),
            _ => id_of(&name)?,
        };
        // A second click on "Add" finds the place there already.
        let twin = places
            .iter()
            .find(|it| it.id == new && Some(it.id.as_str()) != id);
        match twin {
            Some(twin) if id.is_none() && twin.at == Some(rounded(at)) => {}
            Some(twin) => return Err(Refusal::new(format!("The board has {} already", twin.name))),
            None if id.is_none() && places.len() >= of.most => {
                return Err(Refusal::new(format!(
                    "A board can have at most {} {}s",
                    of.most, of.key
                )));
            }
            None => {}
        }
        if let Some(old) = old.filter(|old| old.id != new) {
            let table = self.table(&of.key)?;
            let entry = table.remove(&old.id).unwrap_or_default();
            table.insert(&new, entry);
            self.change_joins(of, |_, adjacent| {
                adjacent
                    .iter_mut()
                    .filter(|it| **it == old.id)
                    .for_each(|it| it.clone_from(&new))
            })?;
        }
        let entry = subtable(self.table(&of.key)?, &new)?;
        put(entry, "name", Some(name.into()));
        put(entry, "at", Some(point(at)));
        of.fields
            .iter()
            .zip(values)
            .try_for_each(|(field, typed)| field.write(entry, typed))?;
        entry.entry(ADJACENT).or_insert(Array::new().into());
        Ok(())
    }

    pub fn move_place(&mut self, of: &Places, id: &str, to: At) -> Result<(), Refusal> {
        find(&self.places(of), of, id)?;
        put(subtable(self.table(&of.key)?, id)?, "at", Some(point(to)));
        Ok(())
    }

    /// Its joins go with it.
    pub fn remove_place(&mut self, of: &Places, id: &str) -> Result<(), Refusal> {
        self.table(&of.key)?.remove(id);
        self.change_joins(of, |_, adjacent| adjacent.retain(|it| it != id))
    }

    /// Joins two places both ways, or parts them. A join to a place that is not there can be parted.
    pub fn join(
        &mut self,
        of: &Places,
        [one, other]: [&str; 2],
        joined: bool,
    ) -> Result<(), Refusal> {
        let places = self.places(of);
        if joined && find(&places, of, one)?.id == find(&places, of, other)?.id {
            return Err(Refusal::new("A place cannot be joined to itself"));
        }
        self.change_joins(of, |id, adjacent| {
            for (_, to) in [(one, other), (other, one)]
                .into_iter()
                .filter(|(from, _)| *from == id)
            {
                adjacent.retain(|it| it != to);
                adjacent.extend(joined.then(|| to.to_owned()));
                adjacent.sort();
            }
        })
    }

    /// With its width and height. Without a picture, the sheet keeps its shape.
    pub fn set_board_picture(
        &mut self,
        picture: Option<(Digest, (u32, u32))>,
    ) -> Result<(), Refusal> {
        let board = self.table(BOARD)?;
        put(
            board,
            "picture",
            picture.map(|(hash, _)| hash.to_string().into()),
        );
        if let Some((_, (width, height))) = picture {
            let Size(size) = [width, height]
                .try_into()
                .map_err(|cause| Refusal::new(format!("The picture is too narrow: {cause}")))?;
            put(
                board,
                "size",
                Some(size.map(i64::from).into_iter().collect()),
            );
        }
        Ok(())
    }

    /// Puts the middle of one of the grid's corner cells at a point. They are numbered clockwise from 0.
    pub fn move_corner(&mut self, corner: usize, to: At) -> Result<(), Refusal> {
        let corners = self.board_file().grid.map(|grid| grid.get_ref().corners());
        let mut corners = corners
            .filter(|it| corner < it.len())
            .ok_or_else(|| Refusal::new("The board has no grid"))?;
        corners[corner] = to;
        put(
            self.table("board.grid")?,
            "corners",
            Some(corners.map(point).into_iter().collect()),
        );
        Ok(())
    }

    pub fn remove_grid(&mut self) -> Result<(), Refusal> {
        self.table(BOARD).map(|board| drop(board.remove("grid")))
    }

    /// Takes the board of `other` in place of its own or, with none, a blank sheet.
    pub fn replace_board(&mut self, of: &Places, other: Option<&Self>) -> Result<(), Refusal> {
        for key in [BOARD, &of.key] {
            let file = self.table("")?;
            file.remove(key);
            if let Some(item) = other.and_then(|it| it.get(key)) {
                file.insert(key, item.clone());
            }
        }
        Ok(())
    }

    fn board_file(&self) -> BoardFile {
        #[derive(Deserialize)]
        struct File {
            board: BoardFile,
        }
        toml::from_str(&self.to_string())
            .map(|File { board }| board)
            .unwrap_or_default()
    }

    fn change_joins(
        &mut self,
        of: &Places,
        change: impl Fn(&str, &mut Vec<String>),
    ) -> Result<(), Refusal> {
        for (id, item) in self.table(&of.key)?.iter_mut() {
            let (before, mut after) = (neighbours(item), neighbours(item));
            change(id.get(), &mut after);
            if let Some(entry) = item.as_table_like_mut().filter(|_| after != before) {
                put(entry, ADJACENT, Some(after.into_iter().collect()));
            }
        }
        Ok(())
    }
}

fn find<'a>(places: &'a [Place], of: &Places, id: &str) -> Result<&'a Place, Refusal> {
    let gone = || Refusal::new(format!("That {} is no longer on the board", of.key));
    places.iter().find(|it| it.id == id).ok_or_else(gone)
}

fn neighbours(place: &Item) -> Vec<String> {
    place
        .get(ADJACENT)
        .and_then(Item::as_array)
        .into_iter()
        .flatten()
        .map(text_of)
        .collect()
}

/// Orders pass over "the", so no id begins with it.
fn id_of(name: &str) -> Result<String, Refusal> {
    let folded = fold(name);
    let words = folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty());
    let id = Vec::from_iter(words.skip_while(|word| *word == "the")).join("-");
    if is_blank(&id) || name.chars().count() > NAME_CHARS {
        return Err(Refusal::new(format!(
            "A name needs a letter or a digit, and can have at most {NAME_CHARS} characters"
        )));
    }
    Ok(id)
}

/// Finer than any screen.
fn rounded(At(shares): At) -> At {
    At(shares.map(|share| (share * 10_000.0).round() / 10_000.0))
}

fn point(at: At) -> Value {
    rounded(at).0.into_iter().collect()
}
