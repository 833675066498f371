use slidebase_puzzle::{Board, GoalName, Metric, Move, Orbit, Position, Random, Symmetry};

use super::FittedGuide;
use crate::Budget;
use crate::beam::{Beam, Guide};
use crate::conflict::lower_bound;
use crate::guide::{DistanceGuide, MEDIUM_AREA};

fn scrambled(width: usize, height: usize, random: &mut Random) -> (Position, Position) {
    let goal = GoalName::Last.on(&Board::rectangle(width, height).unwrap()).unwrap().position().clone();
    (Orbit::new(&goal).draw(random), goal)
}

#[test]
fn a_state_is_kept_up_to_date_and_ranks_alike_in_every_orientation() {
    let random = &mut Random::new(1);
    for (width, height) in [(3, 3), (7, 4), (5, 6), (7, 7)] {
        let (start, goal) = scrambled(width, height, random);
        let steps: Vec<Move> = (0..300).map(|_| Move::ALL[random.below(4)]).collect();
        let ranks = |symmetry: Symmetry| {
            let (mut position, goal) = (symmetry.position(&start), symmetry.position(&goal));
            let guide = FittedGuide::new(&goal).unwrap();
            let (mut state, mut ranks) = (guide.root(&position), Vec::new());
            for step in steps.iter().map(|&step| symmetry.step(step)) {
                let mut afresh = guide.root(&position);
                if position.slide(step).is_some() {
                    guide.advance(&{ state }, &mut state, step, position.blank());
                    guide.advance(&{ afresh }, &mut afresh, step, position.blank());
                    assert_eq!(
                        guide.lower_bound(&state),
                        lower_bound(&position, &goal.clone().into(), Metric::Tiles)
                    );
                    assert_eq!(guide.blank(&state), position.blank());
                    assert_eq!(guide.rank(&state), guide.rank(&afresh));
                    ranks.push(guide.rank(&state));
                }
            }
            ranks
        };
        let all: Vec<Vec<u32>> = Symmetry::all(goal.board()).map(ranks).collect();
        assert!(all.iter().all(|ranks| *ranks == all[0]));
    }
}

#[test]
fn the_shipped_weights_beat_a_beam_on_distances_that_is_twice_as_wide() {
    fn length(guide: &impl Guide, start: &Position, width: usize) -> usize {
        let beam = Beam::new(guide, start, Metric::Tiles, Budget::UNLIMITED);
        beam.run(width, 100, 1000, usize::MAX, |_, _| usize::MAX).moves.map_or(1000, |moves| moves.len())
    }
    let random = &mut Random::new(2);
    for (width, height) in [(5, 5), (6, 6), (7, 7), (7, 4), (8, 8)] {
        let (mut fitted, mut by_distances) = (0, 0);
        for _ in 0..5 {
            let (start, goal) = scrambled(width, height, random);
            fitted += length(&FittedGuide::new(&goal).unwrap(), &start, 100);
            by_distances += length(&DistanceGuide::<MEDIUM_AREA>::new(&goal.clone().into()), &start, 200);
        }
        assert!(fitted < by_distances, "{width}x{height}: {fitted} against {by_distances}");
    }
}
