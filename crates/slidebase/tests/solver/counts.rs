//! Counts with no table, against full tables and published series; and samples for levels.

use crate::common::*;
use slidebase::*;

fn without_tables(goal: &str) -> Solver {
    Tablebase::in_memory().solver(goal.parse::<Goal>().unwrap())
}

fn counts(solver: &Solver, distances: usize) -> Vec<u64> {
    solver.counts().take(distances).collect::<Result<_, _>>().unwrap()
}

#[test]
fn counts_agree_with_full_tables() {
    let (_folder, tablebase) = folder();
    for goal in ["2x4", "3x3", "# 1 2 #/3 4 5 6/0 7 8 #", "A A B/B C ?/? ? ?", "A A A A/B B B 0"] {
        for metric in [Metric::Tiles, Metric::Slides] {
            let searched = without_tables(goal).metric(metric);
            let table = tablebase.solver(searched.goal()).metric(metric).histogram().unwrap();
            assert_eq!(counts(&searched, 1000), table.counts(), "{goal} in {metric:?}");
            let complete = |depth| report::DepthReport::ask(&searched, depth).unwrap().complete;
            assert!(complete(table.diameter()) && !complete(table.diameter() - 1));
        }
    }
}

#[test]
fn the_recorded_series_begin_as_they_are_counted() {
    let series = include_str!("../../../../data/depths.tsv").lines().filter(|line| !line.starts_with('#'));
    let series: Vec<Vec<&str>> = series.map(|line| line.split('\t').collect()).collect();
    assert_eq!(series.len(), 3);
    for fields in series {
        let mut options = Options::default();
        options.set(Command::Stats, "board", fields[1]).unwrap();
        let board = options.goal_of_board().unwrap();
        let to_blank = vec![Move::Left; fields[2].parse().unwrap()];
        let solver = Tablebase::in_memory().solver(board.position().after(&to_blank).unwrap());
        let published: Vec<u64> = fields[4].split(' ').take(12).map(|count| count.parse().unwrap()).collect();
        assert_eq!(counts(&solver, 12), published, "{}", fields[0]);
    }
}

#[test]
fn a_count_that_lacks_memory_says_so_after_the_distances_that_it_has() {
    let options = Options { depth: Some(30), memory: Some(200_000), ..Options::default() };
    let mut counts: Vec<_> = without_tables("5x5").with(options).unwrap().counts().collect();
    assert!(matches!(counts.pop(), Some(Err(Error::Resources(_)))));
    // OEIS A090031.
    assert_eq!(*counts[11].as_ref().unwrap(), 10_238);
}

#[test]
fn a_large_shape_with_few_arrangements_has_a_histogram() {
    let solver = without_tables("C E # E #/A A E E #/# C # C C/C C # E 0/# E A # C/# A # C #/A A E C A");
    let report = report::StatsReport::ask(&solver).unwrap();
    assert_eq!((report.states, report.expected_states), (216, 216));
    assert!(!report.hardest.is_empty());
}

fn drawn(solver: Solver, options: &[(&str, &str)]) -> Result<Vec<Drawn>, Error> {
    let mut all = Options { seed: Some(1), ..Options::default() };
    options.iter().try_for_each(|(name, value)| all.set(Command::Sample, name, value))?;
    let solver = solver.with(all)?;
    let series: Vec<_> = solver.draws().collect::<Result<_, _>>()?;
    series.into_iter().flat_map(|series| series.positions).collect()
}

#[test]
fn a_list_of_distances_gives_some_of_each() {
    let oracle = oracle(&board("3x3"));
    let all = drawn(without_tables("3x3"), &[("distance", "12, 3,7"), ("count", "2")]).unwrap();
    let distances: Vec<_> =
        all.iter().map(|drawn| oracle.distance(drawn.position.tiles()).unwrap()).collect();
    assert_eq!(distances, [12, 12, 3, 3, 7, 7]);
    assert!(drawn(folder().1.solver(board("2x2")), &[("distance", "1,7")]).is_err());
}

#[test]
fn about_a_distance_is_within_a_tenth_of_it() {
    let oracle = oracle(&board("3x3"));
    for Drawn { position, lower_bound, length, .. } in
        drawn(without_tables("3x3"), &[("about", "20"), ("count", "20")]).unwrap()
    {
        let distance = oracle.distance(position.tiles()).unwrap();
        assert!([18, lower_bound.unwrap(), distance, length.unwrap(), 22].is_sorted(), "{position}");
    }
    let large = drawn(without_tables("7x7"), &[("about", "100")]).unwrap().remove(0);
    assert!([90, large.lower_bound.unwrap(), large.length.unwrap(), 110].is_sorted());
    let too_far = drawn(without_tables("3x3"), &[("about", "60")]);
    assert!(matches!(too_far, Err(Error::Refused(Refusal::OutOfReach { lower_bound: 20..=31, .. }))));
}

#[test]
fn unsolvable_samples_are_out_of_a_plain_searchs_reach() {
    let oracle = oracle(&board("2x3"));
    let all = drawn(without_tables("2x3"), &[("unsolvable", "true"), ("count", "50")]).unwrap();
    assert!(all.len() == 50 && all.iter().all(|drawn| oracle.distance(drawn.position.tiles()).is_none()));
    let none = drawn(without_tables("A A B/B B 0"), &[("unsolvable", "true")]);
    assert!(matches!(none, Err(Error::Refused(Refusal::NoneUnsolvable))));
}
