//! A game's own data files.

use dacapo::prelude::*;

use crate::scenes::{refusal, with_files};

#[data]
#[derive(PartialEq)]
struct Enemy {
    name: String,
    speed: f32,
    flies: bool,
    loot: Option<u32>,
}

fn bat() -> Enemy {
    Enemy { name: "bat, é".into(), speed: 1.5, flies: true, loot: None }
}

#[test]
fn toml_ron_and_json_load_as_a_type() {
    let files = [
        ("foes/a.toml", "\u{feff}name = \"bat, é\"\r\nspeed = 1.5\r\nflies = true\r\n"),
        ("foes/b.RON", "(name: \"bat, é\", speed: 1.5, flies: true) // a comment"),
        ("foes/c.json", "\u{feff}{\"name\": \"bat, é\", \"speed\": 1.5, \"flies\": true}"),
    ];
    let test = with_files(files).data::<Enemy>("foes/*").test();
    assert!(["foes/a", "foes/b", "foes/c"].iter().all(|name| *test.data::<Enemy>(name) == bat()));
}

#[test]
fn a_table_loads_however_a_spreadsheet_saved_it() {
    for table in [
        "name,speed,flies,loot\n\"bat, é\",1.5,true,\n",
        "\u{feff}name;speed;flies;loot\r\n\r\nbat, é; 1.5 ;TRUE\r\n;;;\r\n",
        "sep=\t\rflies\tname\tspeed\tloot\t\rtrue\tbat, é\t1.5\t\t\r",
    ] {
        assert_eq!(
            *with_files([("foes.csv", table)]).rows::<Enemy>("foes").test().data::<Vec<Enemy>>("foes"),
            [bat()],
            "{table:?}"
        );
    }
}

#[test]
fn headings_and_cells_may_be_spelled_a_spreadsheets_way_and_text_stays_as_typed() {
    let test = with_files([("foes.csv", "Name;SPEED;Flies;Lo ot\nTRUE;0,25;False;12,00")]).rows::<Enemy>("foes").test();
    let expected = Enemy { name: "TRUE".into(), speed: 0.25, flies: false, loot: Some(12) };
    assert_eq!(*test.data::<Vec<Enemy>>("foes"), [expected]);
}

#[test]
fn errors_name_the_line() {
    for (path, text, expected) in [
        ("a.toml", "name = \"x\"\nspeed = \"fast\"", "a.toml: line 2: invalid type: string \"fast\", expected f32"),
        ("a.json", "{\n\"name\": \"x\",\n\"speed\": }", "a.json: line 3: expected value"),
        ("a.ron", "(\nname: \"x\",\nspeed: true)", "a.ron: line 3: Expected float"),
    ] {
        assert_eq!(refusal(with_files([(path, text)]).data::<Enemy>("a")), expected);
    }
    let table = |text: &[u8]| refusal(with_files([("a.csv", text)]).rows::<Enemy>("a"));
    assert_eq!(
        table(b"name,speed,flies\n\n\nx,\"1,500\",true"),
        r#"a.csv: line 4: "1,500" in the column "speed": invalid float literal"#
    );
    assert_eq!(
        table(b"name,speed,flies\nx,1,5,true"),
        "a.csv: line 2: it has 4 cells, and the first line names 3 columns"
    );
    assert_eq!(table(b"name,sped\nx,1"), "a.csv: line 2: missing field `speed`; the columns are name, sped");
    assert_eq!(table(b"name\ncaf\xe9"), "a.csv: line 2: this isn't UTF-8 text; save the file as UTF-8");
    assert_eq!(
        refusal(with_files([("foe.csv", "name")]).rows::<Enemy>("foes")),
        r#"there is no data file "foes"; the game has foe"#
    );
}
