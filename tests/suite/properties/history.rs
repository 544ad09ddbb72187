//! History tells every event of a game, and can draw each of them.

use chancery::engine::{Audience, Chronicle, Digest, Link, Seat};

use super::Setup;
use super::setups::on_every_setup;

on_every_setup!(
    a_report_replayed_from_its_checkpoint_has_all_its_events,
    with_deals
);
fn a_report_replayed_from_its_checkpoint_has_all_its_events(setup: &Setup) {
    setup.play(1, &[(40, "a step")], |mut table, met| {
        let (mut events, mut links, mut endings) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(order) = table.next_order() {
            let mut applied = table.give(&order);
            events.append(&mut applied.events);
            endings.append(&mut applied.endings);
            links.push(Link::after(Digest([0; 32]), order.entry(), Vec::new()));
        }
        let mut whole = Chronicle::of(table.game.report());
        whole
            .replay(table.ruleset.start(table.seed).0, 0, &links)
            .unwrap();
        assert_eq!(whole.checkpoints.len() + 1, endings.len());

        for (from, ending) in whole.checkpoints.iter().zip(&endings[1..]) {
            let mut chronicle = Chronicle::of(from.report);
            let game = table.restore(&from.snapshot).game;
            chronicle
                .replay(game, from.entries, &links[from.entries as usize..])
                .unwrap();
            let own = events.iter().filter(|it| it.report == from.report);
            let (public, private): (Vec<_>, Vec<_>) =
                own.partition(|it| it.audience == Audience::Public);
            let steps = chronicle.steps.iter();
            assert_eq!(
                Vec::from_iter(steps.clone().flat_map(|it| &it.events)),
                public
            );
            assert_eq!(
                Vec::from_iter(steps.clone().flat_map(|it| &it.secrets)),
                private
            );
            let end = table.restore(&ending.snapshot).game.view(None);
            assert_eq!(
                steps.clone().last().unwrap().view.holdings(Seat(0)),
                end.holdings(Seat(0))
            );
            // These positions lie in the middle of a rule, where no other page looks.
            for step in steps {
                assert!(step.view.map().is_some() && !step.view.panels().is_empty());
                assert!(step.game.progress().winners.is_none());
                met.note("a step");
            }
        }
    });
}
