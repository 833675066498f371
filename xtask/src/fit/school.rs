//! The games that the evaluation learns from: seeded scrambles, which it solves a stretch at a time.

use multiversion::multiversion;
use slidebase_puzzle::{Move, Random};
use slidebase_search::fitted::{Frame, SIDE};

use super::network::{Adam, Network};
use super::tree::Tree;

/// Each table plays one game after another on a square of this side; at 0, on any rectangle.
const TABLES: [usize; 22] = [5, 6, 7, 8, 6, 7, 5, 8, 0, 5, 6, 7, 8, 7, 5, 6, 8, 7, 6, 5, 8, 0];
/// The moves of a game that one tree covers.
const STRETCH: usize = 24;
const STEP_SIZE: f32 = 0.0013;
/// Steps are small until Adam knows the gradients' sizes.
const CAUTIOUS_STEPS: u64 = 1000;
/// Scrambles are short at first, since a value can be learnt only from those nearer to the goal. They grow to
/// their full length over this many positions.
const WARMING_UP: f32 = 3e7;
/// The largest side comes in only after this many positions. From the start, its long games upset the fit for good.
const BEFORE_LARGEST: u64 = 150_000_000;

struct Game {
    frame: Frame,
    /// A game that takes longer is lost, and teaches little more.
    moves_left: usize,
}

pub struct School {
    pub network: Network,
    /// How many positions it has learnt from.
    pub positions: u64,
    pub games_won: u64,
    pub games_lost: u64,
    games: [Option<Game>; TABLES.len()],
    adam: Adam,
    /// The longest side of the boards that it learns.
    side: usize,
    steps: u64,
    random: Random,
}

impl School {
    pub fn new(seed: u64, side: usize) -> School {
        let mut random = Random::new(seed);
        let network = Network::first(&mut random);
        let games = Default::default();
        School {
            network,
            positions: 0,
            games_won: 0,
            games_lost: 0,
            games,
            adam: Adam::new(),
            side,
            steps: 0,
            random,
        }
    }

    /// Half of all games are fully scrambled, and the others by anything from two moves up.
    fn new_game(&mut self, side: usize) -> Game {
        let random = &mut self.random;
        let most = if self.positions < BEFORE_LARGEST { SIDE - 1 } else { self.side };
        let [width, height] =
            [side; 2].map(|side| if side == 0 { 3 + random.below(most - 2) } else { side.min(most) });
        let warmth = (self.positions as f32 / WARMING_UP).min(1.0);
        let full = 4 * width * height * (width + height);
        let longest = 8 + (full as f32 * warmth * warmth * warmth) as usize;
        let halvings = random.below(8);
        let length = if random.below(2) == 0 { longest } else { 2 + random.below(1 + (longest >> halvings)) };
        let mut frame = Frame::new(width, height);
        let mut made = 0;
        while made < length {
            let step = Move::ALL[random.below(4)];
            if frame.may_step(step) {
                frame.step(step);
                made += 1;
            }
        }
        Game { frame, moves_left: length.min(2 * frame.lower_bound() as usize + 40) }
    }
}

/// Learns until `school` has seen `until` positions, in steps that shrink to nothing at `total`.
#[multiversion(targets("x86_64+avx512f+avx512vl+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn learn(school: &mut School, until: u64, total: u64) {
    let mut tree = Tree::default();
    let mut gradient = Network::zero();
    while school.positions < until {
        for (table, side) in TABLES.into_iter().enumerate() {
            let game = school.games[table].take().unwrap_or_else(|| school.new_game(side));
            let layers = STRETCH.min(game.moves_left);
            match tree.grow(&school.network, game.frame, layers) {
                None => school.games_won += 1,
                Some((frame, value)) if layers < game.moves_left && value < tree.first_value() => {
                    school.games[table] = Some(Game { frame, moves_left: game.moves_left - layers });
                }
                Some(_) => school.games_lost += 1,
            }
            tree.teach(&school.network, &mut gradient);
            school.positions += tree.len() as u64;
        }
        school.steps += 1;
        let caution = (school.steps as f32 / CAUTIOUS_STEPS as f32).min(1.0);
        let left = total.saturating_sub(school.positions) as f32 / total as f32;
        school.adam.step(&mut school.network, &mut gradient, STEP_SIZE * caution * left);
    }
}
