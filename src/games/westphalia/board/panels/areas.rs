//! The map in words, for those who cannot see it.

use crate::engine::{Column, Panel, list, or_dash};
use crate::games::westphalia::board::describe;
use crate::games::westphalia::{Areas, Situation};

pub fn panel(now: Situation) -> Panel {
    let names = |areas: Areas| list(areas.iter().map(|area| &now.scenario[area].name), "and");
    let row = |area| {
        let info = &now.scenario[area];
        let armies = now
            .europe
            .armies_in(area)
            .map(|army| describe::army(now, army));
        vec![
            format!("{} ({})", info.name, describe::character(now, area)).into(),
            or_dash(describe::holders(now, area)),
            or_dash(Vec::from_iter(armies).join("; ")),
            names(info.adjacent).into(),
        ]
    };
    let columns = ["Area", "Held by", "Armies", "Borders"].map(Column::text);
    let rows = now.scenario.all_areas().iter().map(row).collect();
    Panel::new("areas", "The map in words", columns.into(), rows).folded()
}
