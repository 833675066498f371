//! `draw`, `solve --steps`, and `stats --depth`.

mod common;

use common::*;

#[test]
fn labels_and_ids_stay_text_in_every_picture() {
    let place = Place::new();
    let puzzle = r#"{"id": "<script>", "position": "<b> a&b/0 c", "goal": "<b> a&b/c 0"}"#;
    for flags in [&[][..], &["--answers"], &["--moves", "R"]] {
        let svg = place.feed(&[&["draw"], flags].concat(), puzzle).exits(0).out;
        assert!(svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"), "{svg}");
        assert!(
            svg.contains(">&lt;b&gt;<") && svg.contains(">a&amp;b<") && !svg.contains("<script"),
            "{svg}"
        );
        assert_eq!(svg.contains("<animate"), flags.contains(&"--moves"));
        assert_eq!(svg.contains("Answers"), flags.contains(&"--answers"));
    }
}

#[test]
fn a_picture_is_whole_or_not_drawn() {
    let place = Place::new();
    assert_eq!(place.feed(&["draw"], "1 2/0 3\n1 1/0 3\n1 2/3 0\n").exits(2).says("line 2").out, "");
    assert_eq!(place.run(&["draw", "1 2/0 3", "--moves", "L"]).exits(2).says("move 1").out, "");
}

#[test]
fn steps_name_the_tile_and_its_way() {
    let out = Place::new().run(&["solve", "--steps", "1 0/3 2"]).exits(0).out;
    assert!(out.contains("slide 2 up"), "{out}");
}

#[test]
fn several_boards_are_counted_into_one_table() {
    let place = Place::new();
    let out = place.run(&["stats", "2x2", "5x5", "--depth", "2", "--format", "csv"]).exits(0).out;
    let counts: Vec<&str> = out.lines().map(|row| row.rsplit_once(',').unwrap().0).collect();
    assert_eq!(
        counts.join(" "),
        "board,goal,distance,count 2x2,,0,1 2x2,,1,2 2x2,,2,2 5x5,,0,1 5x5,,1,2 5x5,,2,4"
    );
    let reports = place.run(&["stats", "2x2", "5x5", "--depth", "9", "--format", "json"]).exits(0).json();
    let extents: Vec<_> =
        reports.iter().map(|report| (report["depth"].as_u64(), report["complete"].as_bool())).collect();
    assert_eq!(extents, [(Some(6), Some(true)), (Some(9), Some(false))]);
    assert!(place.tables().is_empty());
}

#[test]
fn a_sample_about_a_distance_reads_back() {
    let place = Place::new();
    let sample =
        place.run(&["sample", "6x6", "--goal", "first", "--about", "20", "--count", "3"]).exits(0).out;
    let lengths = place.feed(&["distance"], &sample).exits(0).out;
    let lengths: Vec<u32> = lengths.lines().map(|length| length.parse().unwrap()).collect();
    assert!(lengths.len() == 3 && lengths.iter().all(|length| (18..=22).contains(length)), "{sample}");
}

#[test]
fn brief_searches_on_many_shapes_keep_their_order() {
    let shapes = ["1 2 3 4 5/6 7 8 9 10/11 12 13 0 14", "1 2 3/4 # 5/0 6 7", "bad", "1 2/3 0"];
    let rows = Place::new()
        .feed(&["solve", "--time-limit", "0.05", "--format", "json"], &(shapes.join("\n") + "\n").repeat(5));
    let lengths: Vec<_> = rows.json().iter().map(|row| row["length"].as_u64()).collect();
    assert_eq!(lengths, [Some(1), Some(2), None, Some(0)].repeat(5));
}
