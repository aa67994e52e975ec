//! Prints the JSON Schema of the request and the response or, with the argument `page`, of what passes between the
//! library and its own page. `npm run types` in `web` saves the first as `docs/schema.json`, and makes TypeScript
//! types from both.

use kanju::page::{PageCall, PageOutput};
use kanju::request::{Comparing, Reading, Request};
use kanju::response::{GroupObject, RecordObject, Response, SameObject, WorkObject};
use schemars::generate::SchemaSettings;
use schemars::{Schema, json_schema};
use serde_json::json;

fn main() {
    let is_page = std::env::args().any(|argument| argument == "page");
    // The page's types have pairs, which the generator of TypeScript reads only in the older draft.
    let mut settings = if is_page { SchemaSettings::draft07() } else { SchemaSettings::draft2020_12() };
    settings.definitions_path = "/$defs".into();
    // A field with a default may be left out of a request, but a response always has it. So the two sides
    // are described apart.
    let mut read = settings.clone().for_deserialize().into_generator();
    let mut written = settings.clone().for_serialize().into_generator();
    let (description, roots) = if is_page {
        let roots = vec![read.subschema_for::<PageCall>(), written.subschema_for::<PageOutput>()];
        ("A call from the page, or what the library gives a script.", roots)
    } else {
        let request = read.subschema_for::<Request>();
        // The packages for Python and npm also have `same` and `read`, which are no lines of `serve`.
        read.subschema_for::<Comparing>();
        read.subschema_for::<Reading>();
        written.subschema_for::<SameObject>();
        written.subschema_for::<RecordObject>();
        let roots = vec![
            line_for_serve(request),
            written.subschema_for::<Response>(),
            written.subschema_for::<WorkObject>(),
            written.subschema_for::<GroupObject>(),
        ];
        ("A line for `serve`, its answer, or a line that `--json` prints.", roots)
    };
    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    let schema = json!({
        "$schema": settings.meta_schema,
        "title": "Kanju",
        "description": description,
        "anyOf": roots,
        "$defs": definitions,
    });
    println!("{schema:#}");
}

/// A `request` with its id, or a command that ends requests.
fn line_for_serve(request: Schema) -> Schema {
    let id = json!({ "description": "Any value. It comes back with the answer." });
    json_schema!({
        "title": "ServeLine",
        "anyOf": [
            {
                "allOf": [request, { "type": "object", "properties": { "id": id } }],
                "unevaluatedProperties": false,
            },
            {
                "type": "object",
                "properties": { "id": id, "command": { "enum": ["cancel", "stop", "quit"] } },
                "required": ["command"],
                "additionalProperties": false,
            },
        ],
    })
}
