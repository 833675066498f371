//! Steers a beam by the fitted evaluation.

use slidebase_puzzle::{Board, Move, Position};

use super::{Feature, Frame, LANES, ROWS, SIDE, VIEWS};
use crate::beam::Guide;

/// A signed byte for each lane of each row. Then, in four bytes each, the little end first, the weight of each
/// lane's sum and that of a leaver.
type Weights = [u8; ROWS * LANES + 4 * (LANES + 1)];
/// A fit that has to learn the longest side too is some percent worse on the smaller boards, so those have their own.
static UP_TO_7: &Weights = include_bytes!("weights-7.bin");
static UP_TO_8: &Weights = include_bytes!("weights-8.bin");

#[derive(Debug)]
pub(crate) struct FittedGuide {
    rows: &'static [[u8; LANES]],
    outputs: [i16; LANES],
    leaver: i32,
    /// The frame's cell for each of the board's, and the board's for each of the frame's.
    into_frame: Vec<usize>,
    out_of_frame: [u8; 64],
    /// The frame's step for each of the board's.
    steps: [Move; 4],
    /// The frame's name for each tile.
    names: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct State {
    /// Without the blank's feature, which changes with every move.
    sums: [[i16; LANES]; VIEWS],
    frame: Frame,
}

impl FittedGuide {
    /// `None` unless the goal is a rectangle that fits, with the blank in a corner.
    pub(crate) fn new(goal: &Position) -> Option<FittedGuide> {
        let board = goal.board();
        let width = goal.board().width();
        let (row, column) = (goal.blank() / width, goal.blank() % width);
        let is_corner = [0, board.height() - 1].contains(&row) && [0, width - 1].contains(&column);
        if !FittedGuide::suits(board) || !is_corner {
            return None;
        }
        // Counting rows and columns from the blank's home flips the board as it must be. On 4x4 with the
        // blank last, cell 4 is two rows and three columns from it, and becomes `2 * 8 + 3`.
        let framed = |cell: usize| (cell / width).abs_diff(row) * SIDE + (cell % width).abs_diff(column);
        let into_frame: Vec<usize> = board.cells().map(framed).collect();
        let mut out_of_frame = [0; 64];
        board.cells().for_each(|cell| out_of_frame[into_frame[cell]] = cell as u8);
        let is_flipped = |step| if matches!(step, Move::Up | Move::Down) { row > 0 } else { column > 0 };
        let weights = if width.max(board.height()) < SIDE { UP_TO_7 } else { UP_TO_8 };
        let (rows, words) = weights.split_at(ROWS * LANES);
        let word = |number: usize| i32::from_le_bytes(words.as_chunks().0[number]);
        Some(FittedGuide {
            rows: rows.as_chunks().0,
            outputs: std::array::from_fn(|lane| word(lane).try_into().expect("the fit scales its outputs")),
            leaver: word(LANES),
            names: goal.cells_of_tiles().into_iter().map(framed).collect(),
            steps: Move::ALL.map(|step| if is_flipped(step) { step.reverse() } else { step }),
            into_frame,
            out_of_frame,
        })
    }

    /// Whether the evaluation was fitted to such boards.
    pub(crate) fn suits(board: &Board) -> bool {
        !board.has_holes() && [board.width(), board.height()].iter().all(|side| (3..=SIDE).contains(side))
    }

    #[inline(always)]
    fn row(&self, feature: Feature, view: usize) -> &[u8; LANES] {
        &self.rows[feature[view]]
    }
}

/// Some seventy bytes cannot overflow a sum, and checks would keep the lanes from being added side by side.
#[inline(always)]
fn plus(mut sums: [i16; LANES], times: i16, row: &[u8; LANES]) -> [i16; LANES] {
    for (sum, &weight) in sums.iter_mut().zip(row) {
        *sum = sum.wrapping_add(times.wrapping_mul((weight as i8).into()));
    }
    sums
}

impl Guide for FittedGuide {
    type State = State;

    fn root(&self, start: &Position) -> State {
        let placed = |(&tile, &cell): (&u16, &usize)| (self.names[usize::from(tile)], cell);
        let solved = Frame::new(start.board().width(), start.board().height());
        let frame = solved.with(start.tiles().iter().zip(&self.into_frame).map(placed));
        let sums =
            |view| frame.features().fold([0; LANES], |sums, feature| plus(sums, 1, self.row(feature, view)));
        State { sums: std::array::from_fn(sums), frame }
    }

    #[inline(always)]
    fn advance(&self, parent: &State, child: &mut State, step: Move, _: usize) {
        child.frame = parent.frame;
        let [lost, gained] = child.frame.step(self.steps[step as usize]);
        for view in 0..VIEWS {
            child.sums[view] =
                plus(plus(parent.sums[view], 1, self.row(gained, view)), -1, self.row(lost, view));
        }
    }

    #[inline(always)]
    fn rank(&self, state: &State) -> u32 {
        let blank = state.frame.blank_feature();
        let mut active = [0i16; LANES];
        for view in 0..VIEWS {
            let sums = plus(state.sums[view], 1, self.row(blank, view));
            for (active, sum) in active.iter_mut().zip(sums) {
                *active = active.wrapping_add(sum.max(0));
            }
        }
        let mut value = self.leaver * i32::from(state.frame.leavers());
        // Kept in memory, the lanes are multiplied sixteen at a time, and else only eight.
        for (&active, &output) in std::hint::black_box(&active).iter().zip(&self.outputs) {
            value = value.wrapping_add(i32::from(active).wrapping_mul(output.into()));
        }
        value.max(0) as u32
    }

    #[inline(always)]
    fn lower_bound(&self, state: &State) -> u32 {
        state.frame.lower_bound()
    }

    #[inline(always)]
    fn blank(&self, state: &State) -> usize {
        self.out_of_frame[state.frame.blank() % 64].into()
    }

    #[inline(always)]
    fn hash(&self, state: &State) -> u64 {
        state.frame.hash()
    }
}
