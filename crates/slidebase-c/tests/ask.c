/* ask COMMAND BOARD POSITION DISTANCE SEED [NAME VALUE]...: one question of the test of agreement, answered
 * in the JSON of the other front ends. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <slidebase.h>

static void check(slidebase_status status) {
  const char *codes[] = {"", "bad_input", "missing_table", "out_of_time", "internal"};
  if (status == SLIDEBASE_OK) return;
  printf("{\"code\": \"%s\", \"kind\": \"%s\"}\n", codes[status], slidebase_error_kind());
  exit(EXIT_SUCCESS);
}

int main(int argc, char **argv) {
  if (argc < 6) return EXIT_FAILURE;
  static uint16_t tiles[100 * 100];
  slidebase_solver *solver;
  size_t width, height;
  check(slidebase_open(NULL, argv[2], (const char *const *)argv + 6, &solver));
  check(slidebase_size(solver, &width, &height));
  size_t count = width * height;
  char *text = NULL;
  if (!strcmp(argv[1], "sample")) {
    int distance = !strcmp(argv[4], "max") ? SLIDEBASE_HARDEST : *argv[4] ? atoi(argv[4]) : SLIDEBASE_ANY;
    check(slidebase_sample(solver, distance, strtoull(argv[5], NULL, 10), tiles, count));
    check(slidebase_write(solver, tiles, count, &text));
    printf("{\"position\": \"%s\"}\n", text);
  } else {
    slidebase_length length;
    check(slidebase_read(solver, argv[3], tiles, count));
    check(!strcmp(argv[1], "solve") ? slidebase_solve(solver, tiles, count, &text, &length)
                                    : slidebase_distance(solver, tiles, count, &length));
    if (length.moves < 0) puts("{\"length\": null}");
    else printf("{\"length\": %d, \"optimal\": %s, \"moves\": \"%s\"}\n", length.moves, length.optimal ? "true" : "false", text ? text : "");
  }
  slidebase_free(text);
  slidebase_close(solver);
  return EXIT_SUCCESS;
}
