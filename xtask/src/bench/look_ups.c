/* look_ups distance|hint: prints the seconds that a million look-ups on Twelve take, and the sum of the answers. */

#include <stdio.h>
#include <string.h>
#include <time.h>

#include <slidebase.h>

enum { POSITIONS = 1000000, CELLS = 15, SEED = 12 };

static uint16_t boards[POSITIONS][CELLS];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  slidebase_solver *solver;
  if (argc != 2 || slidebase_open(NULL, "twelve", NULL, &solver)) return 1;
  if (slidebase_sample(solver, SLIDEBASE_ANY, SEED, boards[0], POSITIONS * CELLS)) return 1;
  bool wants_hints = !strcmp(argv[1], "hint");
  /* The first round maps and checks the table, as Rust's process has done. */
  for (int round = 0; round < 2; round++) {
    double began = now();
    long sum = 0;
    for (int board = 0; board < POSITIONS; board++) {
      slidebase_length length = {0};
      char letter = 0;
      if (wants_hints ? slidebase_hint(solver, boards[board], CELLS, &letter)
                      : slidebase_distance(solver, boards[board], CELLS, &length))
        return 1;
      sum += length.moves + letter;
    }
    if (round == 1) printf("%f %ld\n", now() - began, sum);
  }
  slidebase_close(solver);
  return 0;
}
