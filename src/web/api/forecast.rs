//! Where each seat is heading, and its chance of winning.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::ApiVisitor;
use crate::service::Service;
use crate::web::error::Problem;

#[derive(Deserialize, IntoParams)]
pub struct ForecastQuery {
    /// For what the public knew when this report ended.
    report: Option<u32>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Forecast)]
pub struct ForecastJson {
    /// Each seat's chance of being among the winners, from 0 to 1. Null if the host has turned them off.
    chances: Option<BTreeMap<String, f64>>,
    /// What each seat is heading for, in words.
    heading: BTreeMap<String, String>,
}

/// The forecast, from what the caller knows.
#[utoipa::path(
    get, path = "/games/{id}/forecast", params(ForecastQuery),
    responses((status = 200, body = ForecastJson)), security((), ("token" = [])),
)]
pub async fn show_forecast(
    State(service): State<Service>,
    ApiVisitor(visitor): ApiVisitor,
    Query(query): Query<ForecastQuery>,
) -> Result<Json<ForecastJson>, Problem> {
    let forecast = service.reports().forecast(&visitor, query.report).await?;
    let game = service.overview(&visitor).await?;
    let ids = game.seats().iter().map(|info| info.id.clone());
    let prospects = ids.zip(&forecast.prospects);
    Ok(Json(ForecastJson {
        chances: prospects
            .clone()
            .map(|(id, it)| Some((id, it.chance?)))
            .collect(),
        heading: prospects
            .map(|(id, it)| (id, it.heading.to_string()))
            .collect(),
    }))
}
