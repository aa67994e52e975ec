//! Prints the JSON Schema of the request and the response. `npm run types` in `web` saves it as
//! `docs/schema.json`, and makes the TypeScript types from it.

use kanju::request::Request;
use kanju::response::{GroupObject, Response};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

fn main() {
    // A field with a default may be left out of a request, but a response always has it. So the two sides
    // are described apart.
    let mut read = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let mut written = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let roots = [
        read.subschema_for::<Request>(),
        written.subschema_for::<Response>(),
        written.subschema_for::<GroupObject>(),
    ];
    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    definitions["Request"]["unevaluatedProperties"] = Value::Bool(false);
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Kanju",
        "description": "A request to Kanju, its response, or a group that `same` prints.",
        "anyOf": roots,
        "$defs": definitions,
    });
    println!("{schema:#}");
}
