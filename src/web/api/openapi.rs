//! The OpenAPI document. Each handler gives its own part, and this file adds what all share.

use std::sync::LazyLock;

use axum::Json;
use axum::http::StatusCode;
use utoipa::openapi::path::{Operation, Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, OpenApi, Ref, RefOr, Required, ResponseBuilder};
use utoipa::{IntoParams, OpenApi as _, PartialSchema, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::error::ErrorJson;
use super::routes::described;
use crate::service::IdempotencyKey;
use crate::web::App;

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Chancery"),
    servers((url = "/api")),
    security(("token" = [])),
    components(schemas(ErrorJson))
)]
struct ApiDoc;

const FAILURES: &[(&str, &str)] = &[
    ("400", "The body or the query cannot be read"),
    ("401", "No token, or one that is not known"),
    ("403", "The token has no such right, or `host_key` is wrong"),
    ("404", "No such thing, or none that the caller may see"),
    ("408", "The request took too long"),
    ("409", "The question has passed, or the invitation is used"),
    ("413", "Past a limit on size"),
    ("422", "Against the rules"),
    ("429", "Too often; `Retry-After` gives the seconds to wait"),
    ("500", "A fault of the server, or a damaged game"),
    ("503", "The database could not be used; try again"),
    ("507", "The server's disk is full"),
];

/// Every route, and the one that describes them.
pub fn routes_with_description() -> OpenApiRouter<App> {
    described().routes(routes!(describe))
}

/// This description.
#[utoipa::path(get, path = "/openapi.json", responses((status = 200, body = Object)), security(()))]
pub async fn describe() -> Json<&'static OpenApi> {
    static DESCRIPTION: LazyLock<OpenApi> = LazyLock::new(description);
    Json(&DESCRIPTION)
}

fn description() -> OpenApi {
    let mut api = ApiDoc::openapi().merge_from(routes_with_description().into_openapi());
    let components = api.components.get_or_insert_default();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    components.add_security_scheme("token", bearer);
    for &(status, meaning) in FAILURES {
        let body = Content::new(Some(Ref::from_schema_name(ErrorJson::name())));
        let response = ResponseBuilder::new()
            .description(meaning)
            .content("application/json", body);
        components.responses.insert(status.into(), response.into());
    }
    for (path, item) in &mut api.paths.paths {
        item.parameters = Some(parameters(path).map(RefOr::T).collect());
        let operations = [
            &mut item.get,
            &mut item.post,
            &mut item.put,
            &mut item.delete,
        ];
        operations.into_iter().flatten().for_each(complete);
    }
    api
}

/// Names each success, as OpenAPI demands, and adds the failures.
fn complete(operation: &mut Operation) {
    let responses = &mut operation.responses.responses;
    for (status, response) in responses.iter_mut() {
        if let (Ok(status), RefOr::T(response)) = (status.parse::<StatusCode>(), response) {
            response.description = status.canonical_reason().unwrap_or_default().into();
        }
    }
    for &(status, _) in FAILURES {
        responses.insert(status.into(), Ref::from_response_name(status).into());
    }
}

/// What the extractors read from an address.
fn parameters(path: &str) -> impl Iterator<Item = Parameter> {
    let names = path
        .split('/')
        .filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
    let seat = path.starts_with("/games/{id}").then(|| {
        let meaning = "Which seat is meant, if the player holds several.";
        text("as", ParameterIn::Query).description(Some(meaning))
    });
    names
        .map(|name| text(name, ParameterIn::Path).required(Required::True))
        .chain(seat)
        .map(ParameterBuilder::build)
}

impl IntoParams for IdempotencyKey {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let meaning = "The same request with the same key and token is carried out once.";
        let key = text("Idempotency-Key", ParameterIn::Header).description(Some(meaning));
        vec![key.build()]
    }
}

fn text(name: &str, place: ParameterIn) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(name)
        .parameter_in(place)
        .schema(Some(String::schema()))
}
