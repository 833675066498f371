/* Every call, used rightly and wrongly, and from several threads. Its argument is the file of a 3x3 table. */

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <slidebase.h>

#define OK(call) assert((call) == SLIDEBASE_OK)
#define REFUSED(call, words) assert((call) == SLIDEBASE_BAD_INPUT && strstr(slidebase_error_message(), words))

enum { THREADS = 4, DRAWN = 20 };

static void *follow_hints(void *solver) {
  assert(!strcmp(slidebase_error_message(), ""));
  uint16_t boards[DRAWN][9];
  OK(slidebase_sample(solver, 20, 1, boards[0], DRAWN * 9));
  for (int board = 0; board < DRAWN; board++) {
    int moves = -1;
    for (char letter = 1; letter; moves++) {
      OK(slidebase_hint(solver, boards[board], 9, &letter));
      if (letter) OK(slidebase_move(solver, boards[board], 9, letter));
    }
    assert(moves == 20);
  }
  return NULL;
}

static void threads_share_a_solver_and_not_their_errors(void) {
  slidebase_solver *solver;
  REFUSED(slidebase_prepare(NULL), "solver");
  OK(slidebase_open(":memory:", "3x3", NULL, &solver));
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) assert(!pthread_create(&threads[i], NULL, follow_hints, solver));
  for (int i = 0; i < THREADS; i++) assert(!pthread_join(threads[i], NULL));
  slidebase_close(solver);
}

static void a_table_is_copied_from_bytes(const char *path) {
  static uint8_t bytes[100000];
  FILE *file = fopen(path, "rb");
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  const char *look_ups_only[] = {"search", "false", "no_generate", "true", NULL};
  slidebase_solver *solver;
  REFUSED(slidebase_open_bytes(bytes, size, "2x3", NULL, &solver), "does not serve");
  assert(slidebase_open_bytes(bytes, size / 2, "3x3", NULL, &solver) == SLIDEBASE_INTERNAL && !solver);
  OK(slidebase_open_bytes(bytes, size, "3x3", look_ups_only, &solver));
  memset(bytes, 0, size);
  uint16_t tiles[9];
  slidebase_length length;
  OK(slidebase_sample(solver, SLIDEBASE_HARDEST, 1, tiles, 9));
  OK(slidebase_distance(solver, tiles, 9, &length));
  assert(length.moves == 31 && length.optimal);
  slidebase_close(solver);
}

static void holes_and_labels_go_through_arrays(void) {
  slidebase_solver *solver;
  OK(slidebase_open(":memory:", "sky sky #/sea sea sun/# sun 0", NULL, &solver));
  OK(slidebase_prepare(solver));
  size_t width, height;
  OK(slidebase_size(solver, &width, &height));
  assert(width == 3 && height == 3);
  uint16_t tiles[9];
  OK(slidebase_goal(solver, tiles, 9));
  assert(tiles[2] == SLIDEBASE_HOLE && tiles[8] == 0);
  OK(slidebase_move(solver, tiles, 9, 'U'));
  char *text;
  OK(slidebase_write(solver, tiles, 9, &text));
  assert(!strcmp(text, "sky sky #/sea sea 0/# sun sun"));
  slidebase_free(text);
  slidebase_close(solver);
}

static void wrong_arguments_are_refused(void) {
  slidebase_solver *solver;
  const char *no_value[] = {"goal", NULL}, *no_effect[] = {"all", "true", NULL};
  REFUSED(slidebase_open(":memory:", NULL, NULL, &solver), "board");
  REFUSED(slidebase_open(":memory:", "\xff", NULL, &solver), "UTF-8");
  REFUSED(slidebase_open(":memory:", "2x2", no_value, &solver), "goal");
  REFUSED(slidebase_open(":memory:", "2x2", no_effect, &solver), "all");
  REFUSED(slidebase_open(":memory:", "2x2", NULL, NULL), "solver");
  OK(slidebase_open(":memory:", "2x2", NULL, &solver));
  uint16_t tiles[] = {1, 2, 3, 0}, twice[] = {1, 1, 3, 0}, holed[] = {1, 2, SLIDEBASE_HOLE, 0};
  slidebase_length length;
  char *moves;
  REFUSED(slidebase_distance(solver, NULL, 4, &length), "tiles");
  REFUSED(slidebase_distance(solver, tiles, 3, &length), "3 cells");
  REFUSED(slidebase_distance(solver, tiles, 4, NULL), "length");
  REFUSED(slidebase_distance(solver, holed, 4, &length), "shapes");
  REFUSED(slidebase_solve(solver, twice, 4, &moves, NULL), "twice");
  assert(!moves);
  REFUSED(slidebase_goal(solver, tiles, 3), "count");
  REFUSED(slidebase_sample(solver, -3, 1, tiles, 4), "distance");
  REFUSED(slidebase_sample(solver, SLIDEBASE_ANY, 1, tiles, 3), "multiple");
  REFUSED(slidebase_move(solver, tiles, 4, 'x'), "letter");
  assert(slidebase_move(solver, tiles, 4, 'D') == SLIDEBASE_BAD_INPUT && tiles[3] == 0);
  assert(!strcmp(slidebase_error_kind(), "illegal_move"));
  slidebase_close(solver);
  slidebase_close(NULL);
  slidebase_free(NULL);
}

int main(int argc, char **argv) {
  assert(argc == 2);
  threads_share_a_solver_and_not_their_errors();
  a_table_is_copied_from_bytes(argv[1]);
  holes_and_labels_go_through_arrays();
  wrong_arguments_are_refused();
  puts("passed");
  return 0;
}
