//! The table of the API's routes.

use axum::extract::DefaultBodyLimit;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouterExt};
use utoipa_axum::routes;

use super::{
    catch_up, forecast, forum, games, guide, history, invitations, leagues, leaving, lobby, me,
    messages, moderation, people, rulebook, sandbox, standing,
};
use crate::web::App;
use crate::web::body_limits::MAX_UPLOAD_BYTES;

/// A route's method and path come from its handler's description, so none can go undescribed.
pub fn described() -> OpenApiRouter<App> {
    OpenApiRouter::default()
        .routes(routes!(games::create_game).layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES)))
        .routes(routes!(games::show_game, moderation::delete_game))
        .routes(routes!(games::give_orders))
        .routes(routes!(games::take_back))
        .routes(routes!(games::advance))
        .routes(routes!(games::export))
        .routes(routes!(forecast::show_forecast))
        .routes(routes!(catch_up::catch_up))
        .routes(routes!(history::show_step))
        .routes(routes!(sandbox::make_sandbox))
        .routes(routes!(sandbox::play_seats))
        .routes(routes!(guide::show_guide))
        .routes(routes!(
            invitations::show_invitation,
            invitations::take_seat
        ))
        .routes(routes!(messages::list_messages, messages::send_message))
        .routes(routes!(messages::fetch_file))
        .routes(routes!(messages::list_offers))
        .routes(routes!(moderation::moderate))
        .routes(routes!(moderation::show_dashboard))
        .routes(routes!(moderation::declare_absence))
        .routes(routes!(moderation::vote))
        .routes(routes!(
            forum::show_forum,
            forum::connect_forum,
            forum::disconnect_forum
        ))
        .routes(routes!(rulebook::search_rulebook))
        .routes(routes!(standing::list_standing_orders))
        .routes(routes!(me::forget_me))
        .routes(routes!(me::list_my_games))
        .routes(routes!(lobby::show_lobby))
        .routes(routes!(lobby::join_game, lobby::withdraw_request))
        .routes(routes!(lobby::show_waiting_lists, lobby::wait_for_game))
        .routes(routes!(lobby::stop_waiting))
        .routes(routes!(leaving::resign))
        .routes(routes!(leaving::seek_stand_in, leaving::stay))
        .routes(routes!(leaving::rematch))
        .routes(routes!(people::show_profile))
        .routes(routes!(people::show_own_profile, people::publish_profile))
        .routes(routes!(people::block))
        .routes(routes!(people::list_blocks))
        .routes(routes!(people::unblock))
        .routes(routes!(people::report_abuse))
        .routes(routes!(leagues::found_league))
        .routes(routes!(leagues::show_league, leagues::delete_league))
        .routes(routes!(leagues::join_league))
        .routes(routes!(leagues::remove_member))
        .routes(routes!(leagues::start_round))
}
