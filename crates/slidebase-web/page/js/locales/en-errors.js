/** @typedef {(facts: Record<string, any>) => string} Wording */

/** @type {Record<string, string>} */
const UNREADABLE = {
  board: "That is not a board.",
  goal: "That is not a goal for this board.",
  moves: "These moves cannot be read.",
  position: "That is not a position. Write rows of numbers, with 0 for the blank.",
};

/** @type {Record<string, string>} */
const UNSUPPORTED = {
  several_blanks: "Puzzles with two blanks or more are not supported.",
  walls: "Walls between cells are not supported.",
  pddl: "PDDL files are not supported.",
  seed: "A random seed of Fifteen cannot be read. Paste its game ID.",
};

const tooLarge = () => "That is too large. The largest board is 100×100.";

/** @param {number} tile */
const name = (tile) => (tile === 0 ? "the blank (0)" : tile);

/** @type {Record<string, Wording>} By an error's kind, or failing that its code. */
export const errors = {
  bad_input: ({ parameter }) => UNREADABLE[parameter] ?? "That cannot be done for this board and goal.",
  busy: () => "Other work is under way, such as building another table. Try again in a moment.",
  internal: () => "Something went wrong in the solver.",
  missing_table: () => "That needs this board’s table, which is not built yet.",
  no_solver: () => "The solver did not load. Check the connection, and reload the page.",
  offline: () => "The server does not answer. The game is kept.",
  out_of_time: () => "The search could not prove this in the time allowed.",
  too_large: tooLarge,

  bad_table: () => "The table is damaged, or is not one that this version can read. Try building it again.",
  crashed: () => "The solver stopped, most likely for lack of memory.",
  folder: () => "The folder of tables cannot be read or written.",
  lost_table: () => "The browser has lost this table. It can be built again.",
  not_kept: () => "The browser refused to store this table, so it lasts only as long as the tab that built it.",
  no_room: () => "There is not enough free memory or disk space for this table.",
  too_deep: () => "Proving a position to be that far takes too long. Ask for a smaller distance.",
  too_rare: () => "Positions at that distance are too rare to find without a full table. Ask for a smaller one.",
  goal_needs_numbers: () => "This goal is about numbered tiles, and these have labels.",
  beyond_diameter: ({ diameter }) => `No position is that far: the greatest distance is ${diameter}.`,

  size: ({ width, height }) => `A board of ${width}×${height} is outside the limits: each side is 1 to 100.`,
  unsupported: ({ feature }) => UNSUPPORTED[feature] ?? "This kind of puzzle is not supported.",
  two_readings: () => "This can be read in two ways. Write each row on a line, with 0 for the blank and # for a hole.",
  two_names: () => "These could be two puzzles, or a start and its goal. Leave one, or write: position -> goal.",
  long_line: tooLarge,
  long_record: tooLarge,
  binary: () => "That is not text.",
  json: () => "This JSON cannot be read. Check its brackets, quotes and commas.",
  json_in_text: () => "This mixes JSON with plain text. Leave one of them.",
  open_quote: () => "A quote is opened and never closed.",
  field_count: ({ found, expected }) =>
    `The row has ${found} fields, and the header has ${expected}. Put quotes round a field that has commas.`,
  no_field: () => "No field of this record holds a position.",
  bad_field: (field) => `“${field.text}” cannot be this position’s “${field.name}”.`,
  given_twice: (field) => `“${field.name}” is given twice, as “${field.first}” and as “${field.second}”.`,
  error_record: () => "This record is an error message, and has no position.",
  no_position: () => "There is no position here.",
  not_a_position: ({ text }) => `There is no position here: “${text}” is not a tile number.`,
  not_a_goal: ({ text }) => `“${text}” is not a goal.`,
  not_a_board: ({ text }) => `“${text}” is not a board.`,
  second_position: () => "There are several positions here. Leave just one.",
  no_goal: () => "This start has no goal after it.",
  no_start: () => "This goal has no start.",
  lone_size: ({ width, height }) => `No position follows the size ${width}×${height}.`,
  lone_number: ({ number }) => `${number} is neither a position nor the size of one.`,
  count: ({ announced }) => `${announced} is neither the size of the board nor the number of positions.`,
  not_a_tile: ({ text }) => `“${text}” is not a tile number.`,
  repeated: ({ tile, missing }) => `Tile ${tile} appears twice, and ${name(missing)} is missing.`,
  out_of_range: ({ tile, highest }) => `Tile ${tile} is out of range: the highest is ${highest}.`,
  two_blanks: ({ missing }) => `The blank appears twice, and tile ${missing} is missing.`,
  no_blank: () => "There is no blank. Write it as 0.",
  disconnected: ({ row, column }) => `The shape is in pieces: no tile can get to row ${row}, column ${column}.`,
  row_length: ({ row, found, expected }) => `Row ${row} should have ${expected} cells, and has ${found}.`,
  row_count: ({ found, expected }) => `There should be ${expected} rows, not ${found}.`,
  list_length: ({ found, expected }) =>
    `The board has ${expected} cells, and the list has ${found}. For another board, write it in rows.`,
  instance_length: ({ instance, found, expected }) =>
    `Instance ${instance} should have ${expected} cells, and has ${found}.`,
  no_square: ({ found }) => `A list of ${found} makes no square. Write the position in rows.`,
  other_board: () => "The position and the goal are on different boards.",
  labels: ({ extra, missing }) => `Extra: ${extra.join(", ")}. Missing: ${missing.join(", ")}.`,
  bad_label: ({ row, column }) => `The label at row ${row}, column ${column} must be one word of up to 40 characters.`,
  repeated_label: ({ text }) => `“${text}” appears twice. For equal tiles, first set a goal that has them.`,
  no_such_cell: ({ cell }) => `The board has no cell ${cell}.`,
  shared_cell: ({ cell }) => `Cell ${cell} is given to two tiles.`,
  cells_listed: ({ found, expected }) => `Only ${found} of the ${expected} cells are listed.`,

  blank_cannot_go: ({ way }) => `The blank cannot go ${way}.`,
  no_tile_can_go: ({ way }) => `No tile can go ${way}.`,
  no_such_tile: ({ highest }) => `The tiles are 1 to ${highest}.`,
  not_next_to_blank: ({ tile }) => `Tile ${tile} is not next to the blank.`,
  label_not_next_to_blank: ({ text }) => `No tile “${text}” is next to the blank.`,
  equal_tiles: () => "Two equal tiles are next to the blank, so write the moves as directions.",
  other_tile: ({ named, moved }) => `It names tile ${named}, but slides tile ${moved}.`,
  not_a_direction: ({ text }) => `“${text}” is not U, D, L or R.`,
  move_count: ({ announced, found }) => `The moves are counted as ${announced}, and there are ${found}.`,
  empty_run: () => "A slide cannot move 0 tiles.",
  no_moves: () => "There are no moves here.",
  claims_unsolvable: () => "This says that there is no solution, and has no moves.",
  too_many_moves: () => "That takes too many moves.",
};
