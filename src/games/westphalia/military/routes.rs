//! Shortest ways across a theatre.

use crate::games::westphalia::{Area, Areas, PerArea, Scenario, Theatre};

/// A way from one area to each that it reaches.
#[derive(Clone, Copy, Debug)]
pub struct Routes {
    from: Area,
    reached: Areas,
    previous: PerArea<Option<Area>>,
}

impl Routes {
    /// Reaches nothing yet.
    pub(super) fn at(from: Area) -> Self {
        Self {
            from,
            reached: Areas::NONE,
            previous: PerArea::default(),
        }
    }

    /// Extends the routes, breadth first, to the areas of `enter`, going on only from `through`.
    #[must_use]
    pub(super) fn spread(
        mut self,
        scenario: &Scenario,
        theatre: Theatre,
        enter: Areas,
        through: Areas,
    ) -> Self {
        let start = Areas::one(self.from);
        let mut frontier = start | (self.reached & through);
        while !frontier.is_empty() {
            let before = self.reached;
            for area in frontier.iter() {
                let new = (scenario.neighbours(area, theatre) & enter) - self.reached - start;
                new.iter().for_each(|next| self.previous[next] = Some(area));
                self.reached = self.reached | new;
            }
            frontier = (self.reached - before) & through;
        }
        self
    }

    pub fn destinations(&self) -> Areas {
        self.reached
    }

    /// The areas entered on the way to `area`, ending with it. Empty if it is not reached.
    pub fn to(&self, mut area: Area) -> Vec<Area> {
        let mut route = Vec::new();
        while let Some(previous) = self.previous[area] {
            route.push(area);
            area = previous;
        }
        route.reverse();
        route
    }
}
