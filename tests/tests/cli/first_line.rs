//! A first line is skipped only if it is plainly a title or a header, and whatever is dropped is mentioned.

use crate::support::{Run, run, run_on};

fn table(text: &str) -> Run {
    run_on("pack a.csv", "a.csv", text)
}

#[test]
fn a_row_of_unknown_symbols_is_refused_not_skipped() {
    for first in [
        "S~~~G",
        "S…",
        "…G",
        "……",
        "S~~G",
        "~~~~~",
        "WWWWW",
        "-----",
        "WWWW",
        "TTWWT",
        "Swwwg",
        "swatg",
        "SabcG",
        ".abc.",
        "S w w w G",
        "XXoXXX",
        "SXXoXXXG",
        "█████",
        "Sw...G",
    ] {
        for format in ["", "--format text"] {
            run(
                &format!("route - {format}"),
                format!("{first}\n.....\n....G\n"),
            )
            .refuses(&["line 1"]);
        }
    }
    run("route -", "55\n 9\n10\n10\n").refuses(&["line 2"]);
    for first in ["SGR", "S.o", "Sab"] {
        run("route -", format!("{first}\n101\n111\n")).refuses(&["line"]);
    }
}

#[test]
fn a_title_may_be_as_wide_as_the_rows_and_in_any_script() {
    for title in [
        "Mazes",
        "level",
        "plan.",
        "Map12",
        "Lab 1",
        "Stress",
        "# Grass",
        "v2",
        "E1",
        "AB",
        "Zoo",
        "+---+---+",
        "A",
        "========",
        "Room 1",
        "test",
        "level_01.txt",
        "2024-05-01",
        "地图",
        "Карта",
        "### Map ###",
    ] {
        let packed = run("pack -", format!("{title}\nS....\n..X.G\n"));
        assert_eq!(
            packed.says(&["line 1 is skipped"]).costs(),
            "1 1 1 1 1 / 1 1 0 1 1",
            "{title}"
        );
    }
}

#[test]
fn a_tables_first_row_is_read_or_refused() {
    for (first, costs) in [
        ("S,0,G", "1 0 1"),
        ("NaN,1,NaN", "0 1 0"),
        ("inf,-Inf,nan", "0 0 0"),
        ("s,x,e", "1 0 1"),
    ] {
        assert_eq!(
            table(&format!("{first}\n4,5,6\n")).costs(),
            format!("{costs} / 4 5 6")
        );
    }
    for first in [
        "A,0,B",
        "W,W,W",
        "S,W,T",
        "~,?,!",
        "wall,1,wall",
        "start,1,goal",
        "NA,NA,NA",
        "W,D,W",
        "S,~,G",
    ] {
        table(&format!("{first}\n4,5,6\n7,8,9\n")).refuses(&["line 1", "--legend"]);
    }
    table("tree,rock,pond\n4,tree,6\n").refuses(&["line 1"]);
}

#[test]
fn real_headers_are_skipped() {
    for header in [
        "C,D,E",
        "q,r,s",
        "V1,V2,V3",
        "col 1,col 2,col 3",
        "# x,y,z",
        "North,North,South",
        "Costs,2024",
        "1F,,",
        "2024-05-01",
        "2024-05-01,2024-05-02,2024-05-03",
        "0m,1m,2m",
    ] {
        let packed = table(&format!("{header}\n4,5,6\n7,8,9\n"));
        assert_eq!(
            packed.says(&["line 1 is skipped"]).costs(),
            "4 5 6 / 7 8 9",
            "{header}"
        );
    }
}

#[test]
fn a_blank_corner_needs_labels_or_even_counts() {
    for text in [
        ",0,0.5,1\n2,4,5,6\n1,7,8,9\n",
        ",x,y,z\n5,4,5,6\n17,7,8,9\n",
        ",7,3,1\nnorth,4,5,6\nsouth,7,8,9\n",
    ] {
        assert_eq!(
            table(text).says(&["index"]).costs(),
            "4 5 6 / 7 8 9",
            "{text}"
        );
    }
    for text in [
        ",1,1,1\n1,4,5,6\n2,7,8,9\n",
        ",1,2,3\n5,4,5,6\n1,7,8,9\n9,1,1,1\n",
        ",7,3\n4,1,9\n7,2,1\n",
        ",S,G\n1,1,1\n1,1,1\n",
    ] {
        table(text).refuses(&["line 1, column 1", "empty cell"]);
    }
}

#[test]
fn comments_of_words_are_skipped_and_rows_that_begin_with_a_wall_are_not() {
    let saved =
        "# costs, east wing; draft\n# 2 rows of costs\n# x y z\n3 0 20\n255 1 7\n# end of table\n";
    assert_eq!(
        table(saved)
            .says(&["line 1 is skipped as a comment", "line 6"])
            .costs(),
        "3 0 20 / 255 1 7"
    );
    assert_eq!(
        table("# 2 3\n# Inf 4\n# # #\n")
            .quiet_about("skipped")
            .costs(),
        "0 2 3 / 0 0 4 / 0 0 0"
    );
    table("1 2 3\n# o o\n").refuses(&["line 2"]);
    assert_eq!(
        run("pack -", "# the east wing\n# drawn in May\nS.X\n").costs(),
        "1 1 0"
    );
}

#[test]
fn a_row_of_empty_cells_is_mentioned_only_inside_the_table() {
    for text in [
        "5,5,5\n,,\n;\n5,5,2\n".replace(';', "\"\",\"\""),
        "5\t5\t5\n\t\t\n5\t5\t2\n".into(),
    ] {
        assert_eq!(
            table(&text).says(&["line 2", "dropped"]).costs(),
            "5 5 5 / 5 5 2"
        );
    }
    table(",,\n5,5,5\n\n5,5,2\n,,\n")
        .exits(0)
        .quiet_about("dropped");
}

#[test]
fn a_map_that_looks_as_though_1_were_its_wall_gets_the_legend() {
    for (map, legend) in [
        ("S,0,1\n1,0,1\n1,0,G\n", "0=1,1=wall"),
        ("2,0,0\n1,1,0\n3,0,0\n", "0=1,1=wall,2=start,3=goal"),
    ] {
        table(map).says(&[&format!("give --legend {legend}\n")]);
        run("pack -", map).says(&[&format!("give --format csv --legend {legend}\n")]);
        run_on(&format!("route a.csv --legend {legend}"), "a.csv", map)
            .exits(0)
            .quiet();
    }
    table("1,1,1,1\n1,0,0,1\n1,0,9,1\n1,1,1,1\n").says(&["--legend 0=1,1=wall"]);
    for ordinary in [
        "S,1,1\n1,0,1\n1,1,G\n",
        "0,0,0,0\n0,S,1,0\n0,0,G,0\n0,0,0,0\n",
        "1,1\n1,1\n",
        "1,0,7\n1,5,9\n",
    ] {
        table(ordinary).exits(0).quiet_about("--legend");
    }
}

#[test]
fn a_scenario_given_as_the_map_points_to_its_option() {
    for name in ["a.map.scen", "a.map", "a.txt"] {
        run_on(
            &format!("route {name}"),
            name,
            "version 1\n0\ta.map\t4\t2\t0\t0\t1\t1\t1.41\n",
        )
        .refuses(&["--scenario"]);
    }
    assert_eq!(run("pack -", "Version 1\nS.X\n").costs(), "1 1 0");
}

#[test]
fn a_reading_that_may_not_be_meant_is_mentioned() {
    run("route -", "Ex1\nS..\n..G\n")
        .exits(0)
        .says(&["the E in line 1 is read as a goal"]);
    run("pack - --legend 0=1,other=wall", "0,0\n1,0\n")
        .exits(0)
        .says(&["each comma is read as a cell", "--format csv"]);
}
