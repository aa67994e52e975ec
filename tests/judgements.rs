//! The rulings in `data/judgements.tsv`, through the real program.

mod common;

use common::*;
use serde_json::Value;

#[test]
fn every_ruling_holds() {
    for row in table("judgements.tsv") {
        let mut command = kanju();
        let recorded =
            if row["recorded"] == "-" { String::new() } else { format!(" moves {}", row["recorded"]) };
        command.args([&row["command"], &format!("{}{recorded}", row["sfen"]), "--json", "--hash", "64"]);
        command.args(Some(&row["answer"]).filter(|answer| *answer != "-"));
        // A ruling must not hang on the speed of the machine.
        command.args(
            if row["flags"].contains("--nodes") { &row["flags"] } else { "--nodes 20000000" }.split(' '),
        );
        let json: Value =
            serde_json::from_slice(&command.args(["--time", "0"]).output().unwrap().stdout).unwrap();
        let result = json["status"].as_str().or(json["result"].as_str()).unwrap();
        let holds = match row["expect"].split(' ').collect::<Vec<_>>()[..] {
            ["not", other] => result != other && result != "invalid",
            [mv, "is", kind] => {
                json["findings"].as_array().unwrap().iter().any(|it| it["move"] == mv && it["kind"] == kind)
            }
            _ => result == row["expect"],
        };
        assert!(holds, "{}: {json}", row["id"]);
    }
}
