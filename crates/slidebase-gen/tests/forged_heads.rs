//! The generator and the searches on files that are damaged, or whose heads are forged.

mod common;

use common::*;
use proptest::prelude::*;
use slidebase::{Error, Fault, Position, TableFile, TableKind};
use slidebase_gen::Generator;
use slidebase_search::{Budget, Guided};
use slidebase_table::store::Identity;
use slidebase_table::store::format::{
    Content, CountContent, FullContent, Metadata, PatternContent, PatternsContent, PatternsName,
};

/// A file with right checksums and no body.
fn head_alone(goal: &Position, content: Content) -> TableFile {
    TableFile::from_bytes(Metadata::new(goal, 0, content).to_head()).unwrap()
}

#[test]
fn a_newer_version_is_replaced_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let file = TableFile::named(folder.path(), Identity::new(TableKind::Full, &board("2x3")));
    let mut bytes = Generator::new().generate_bytes(&file).unwrap();
    bytes[8] = 99;
    std::fs::write(file.path(), bytes).unwrap();
    assert!(Generator::new().generate(&file).is_err());
    assert!(Generator::new().force(true).generate(&file).unwrap());
    file.check().unwrap();
}

#[test]
fn a_search_stops_at_damage_in_its_patterns() {
    let goal = board("2x5");
    let mut bytes = fixture("v1/2x5-patterns.sldb");
    bytes.iter_mut().skip(4096).step_by(512).for_each(|byte| *byte ^= 4);
    let search = Guided::open(&TableFile::from_bytes(bytes).unwrap(), &goal).unwrap();
    let start = "0 9/8 7/6 5/4 3/2 1".parse().unwrap();
    assert!(matches!(
        search.search(&start, 99, Budget::UNLIMITED),
        Err(Error::BadBytes(Fault::Checksum { .. }))
    ));
}

#[test]
fn the_generator_refuses_a_head_that_names_too_large_a_board() {
    let count = CountContent { in_slides: false, labels: Vec::new(), histogram: vec![1] };
    let patterns = PatternsContent { in_slides: false, name: PatternsName::Standard, lists: Vec::new() };
    for (goal, content) in [("3x6", Content::Count(count)), ("6x6", Content::Patterns(patterns))] {
        let file = head_alone(&board(goal), content);
        assert!(matches!(Generator::new().generate_bytes(&file), Err(Error::Refused(_))), "{goal}");
    }
}

#[test]
fn the_generator_builds_the_split_that_a_head_names() {
    let pattern =
        |numbered| PatternContent { numbered, grouped: 0, ends_in_column: false, histogram: vec![1] };
    let lists = vec![[0x00f, 0x0f0, 0x700].map(pattern).into()];
    let content = Content::Patterns(PatternsContent { in_slides: false, name: PatternsName::Own, lists });
    let bytes = Generator::new().generate_bytes(&head_alone(&board("3x4"), content)).unwrap();
    assert_eq!(TableFile::from_bytes(bytes).unwrap().identity().name(), "3x4-patterns-aaaabbbbccc0");
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The generator takes a head's word for which table to build, even for a goal that is not a standard one.
    #[test]
    fn the_generator_builds_or_refuses_any_goal_that_a_head_names(goal in goals(8), in_slides: bool) {
        let [labels, anchors, order, hubs] = Default::default();
        let full = FullContent { in_slides, labels, anchors, order, hubs, entry_len: 1, histogram: Vec::new() };
        let patterns = PatternsContent { in_slides, name: PatternsName::Small, lists: Vec::new() };
        for content in [Content::Full(full), Content::Patterns(patterns)] {
            match Generator::new().generate_bytes(&head_alone(&goal, content)) {
                Ok(bytes) => assert_eq!(TableFile::from_bytes(bytes).unwrap().goal(), &goal),
                Err(error) => assert!(matches!(error, Error::Refused(_)), "{error}"),
            }
        }
    }
}
