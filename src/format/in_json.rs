//! Reading moves and squares from JSON, where they are texts as in USI.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};

use crate::shogi::{Move, Square};

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        let square = Self::all().find(|square| square.to_string() == text);
        square.ok_or_else(|| D::Error::invalid_value(Unexpected::Str(&text), &"a square such as 7g"))
    }
}

#[cfg(feature = "schema")]
mod schema {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    use crate::shogi::{Move, Square};

    impl JsonSchema for Move {
        fn schema_name() -> Cow<'static, str> {
            "Move".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({
                "description": "A move in USI notation, such as `7g7f`, `8h2b+` or `G*5b`.",
                "type": "string",
                "pattern": r"^([1-9][a-i][1-9][a-i]\+?|[PLNSGBR]\*[1-9][a-i])$",
            })
        }
    }

    impl JsonSchema for Square {
        fn schema_name() -> Cow<'static, str> {
            "Square".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({
                "description": "A square in USI notation, such as `7g`.",
                "type": "string",
                "pattern": "^[1-9][a-i]$",
            })
        }
    }
}
