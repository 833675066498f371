/* A game of the 8-puzzle. Type U, D, L or R to move the blank, H to have a hint played, or S to see a solution. */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include <slidebase.h>

enum { SIDE = 3, CELLS = SIDE * SIDE };

static void check(slidebase_status status) {
  if (status != SLIDEBASE_OK) {
    fprintf(stderr, "%s\n", slidebase_error_message());
    exit(EXIT_FAILURE);
  }
}

/* Returns whether the puzzle is solved. */
static bool show(const slidebase_solver *solver, const uint16_t *tiles) {
  slidebase_length left;
  check(slidebase_distance(solver, tiles, CELLS, &left));
  for (int cell = 0; cell < CELLS; cell++) {
    printf("%c%c", tiles[cell] ? '0' + tiles[cell] : '.', cell % SIDE == SIDE - 1 ? '\n' : ' ');
  }
  printf("%d to go\n", left.moves);
  return left.moves == 0;
}

static void play(const slidebase_solver *solver, uint16_t *tiles, char key) {
  if (key == 'S') {
    char *moves;
    check(slidebase_solve(solver, tiles, CELLS, &moves, NULL));
    puts(moves);
    slidebase_free(moves);
    return;
  }
  if (key == 'H') check(slidebase_hint(solver, tiles, CELLS, &key));
  if (slidebase_move(solver, tiles, CELLS, key) != SLIDEBASE_OK) puts(slidebase_error_message());
}

int main(int argc, char **argv) {
  uint64_t level = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
  slidebase_solver *solver;
  uint16_t tiles[CELLS];
  check(slidebase_open(":memory:", "3x3", NULL, &solver));
  check(slidebase_sample(solver, 12, level, tiles, CELLS));
  char key;
  while (!show(solver, tiles) && scanf(" %c", &key) == 1) {
    play(solver, tiles, (char)toupper((unsigned char)key));
  }
  slidebase_close(solver);
  return EXIT_SUCCESS;
}
