//! Twelve with no table: a breadth-first search of the 389,783 positions within 70 moves of the goal.

use rustc_hash::FxHashMap;
use slidebase::{Move, Position};

/// Four bits a cell; a hole keeps its low bits, which never change.
fn key(position: &Position) -> u64 {
    position.tiles().iter().fold(0, |key, &tile| key << 4 | u64::from(tile & 15))
}

/// A shortest solution, if there is one within `max_moves`.
pub fn solve(start: &Position, goal: &Position, max_moves: u32) -> Option<Vec<Move>> {
    // For each position seen, the move that leads back toward the goal.
    let mut homeward = FxHashMap::from_iter([(key(goal), None)]);
    let mut layer = vec![goal.clone()];
    for _ in 0..max_moves {
        if homeward.contains_key(&key(start)) {
            break;
        }
        let mut next_layer = Vec::new();
        for (step, next) in layer.iter().flat_map(Position::successors) {
            homeward.entry(key(&next)).or_insert_with(|| {
                next_layer.push(next);
                Some(step.reverse())
            });
        }
        layer = next_layer;
    }
    let (mut position, mut moves) = (start.clone(), Vec::new());
    while let Some(step) = *homeward.get(&key(&position))? {
        position.slide(step);
        moves.push(step);
    }
    Some(moves)
}
