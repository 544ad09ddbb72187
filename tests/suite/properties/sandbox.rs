//! A sandbox shows its maker what the game did, and can be played on from any position.
//! That it hides what the game did is among the properties of `secrets`.

use chancery::engine::Secret;
use chancery::engine::bot::Style;

use super::Setup;
use super::setups::on_every_setup;

on_every_setup!(
    a_sandbox_keeps_what_its_maker_knows_and_plays_on,
    with_deals
);
fn a_sandbox_keeps_what_its_maker_knows_and_plays_on(setup: &Setup) {
    setup.play(1, &[(12, "a sandbox")], |mut table, met| {
        table.play(|table, _| {
            if !table.chance.one_in(10 + 4 * met.count("a sandbox").min(20)) {
                return;
            }
            let readers = table.readers();
            let reader = *table.chance.pick(&readers).unwrap();
            let mut copy = table.fork();
            copy.game = table
                .game
                .redeal(reader, Secret("new dice".into()).seed([]))
                .unwrap();
            let [known, copied] = [&*table, &copy].map(|it| {
                let mut position = it.game.view(reader).position();
                // Others are asked again for what they had sealed.
                position.remove("awaiting");
                position
            });
            assert_eq!(known, copied);
            for style in [Style::Sensible, Style::Random]
                .into_iter()
                .cycle()
                .take(30)
            {
                match copy.next_order_by(style) {
                    Some(order) => drop(copy.give(&order)),
                    None => assert!(copy.game.progress().winners.is_some()),
                }
            }
            met.note("a sandbox");
        });
    });
}
