/* The rules and the network's inputs, as in game/rules/bitboard.py and game/ai/features.py. */
#include <math.h>
#include <stdint.h>
#include <string.h>

typedef unsigned __int128 Cells;
enum { FIRST = 6, SECOND, AFTER_PASS, OVER };
enum { STRIDE = 11, PASS = STRIDE * STRIDE, MAX_SIDE = 6, MAX_CELLS = 91, MAX_ACTIONS = 92 };
/* For the tower, cells lie in a grid with an empty margin: each neighbour is a fixed step away. */
enum { GRID_STRIDE = STRIDE + 2, GRID = GRID_STRIDE * GRID_STRIDE + 1 };
enum { PLANES = 24, SCALARS = OVER + 4, MARGIN_SCALE = 10 };
enum { CLEAR_LEAD = 3, SMALL_AREA = 4, MEDIUM_AREA = 12, FARTHEST_REACH = 10 };

typedef struct { Cells mine, theirs; int stage; } State;
typedef struct {
  int side, size;
  Cells mask;
  int cells[MAX_CELLS], grid[MAX_CELLS]; /* in reading order */
  int columns[PASS + 1]; /* each action's place among the network's outputs */
} Board;

static Cells bit(int cell) { return (Cells)1 << cell; }
static int count(Cells c) { return __builtin_popcountll(c) + __builtin_popcountll(c >> 64); }
static int lowest(Cells c) { return count((c & -c) - 1); }
static int sign_of(float x) { return (x > 0) - (x < 0); }

static const Board *board_of(int side) {
  static Board boards[MAX_SIDE + 1];
  Board *board = &boards[side];
  if (board->side) return board;
  board->side = side;
  for (int row = 0; row < 2 * side - 1; row++)
    for (int number = 0; number < 2 * side - 1; number++) {
      if (row - number >= side || number - row >= side) continue;
      int cell = STRIDE * row + number;
      board->mask |= bit(cell);
      board->columns[cell] = board->size;
      board->grid[board->size] = GRID_STRIDE * (row + 1) + number + 1;
      board->cells[board->size++] = cell;
    }
  board->columns[PASS] = board->size;
  return board;
}

static Cells spread(Cells c) {
  Cells rightwards = c | c << 1, leftwards = c | c >> 1;
  return rightwards | rightwards << STRIDE | leftwards | leftwards >> STRIDE;
}

static Cells triangle_cells(Cells s) {
  Cells across = s & s >> 1, left = s & s >> 11, right = s & s >> 12;
  return across << 12 | across >> 11 | left << 12 | left >> 1 | right << 1 | right << 11;
}

static Cells empty_cells(const Board *board, State s) { return board->mask ^ s.mine ^ s.theirs; }

static Cells legal_cells(const Board *board, State s) {
  Cells room = empty_cells(board, s) & ~triangle_cells(s.mine);
  return s.stage < FIRST ? room : s.stage == OVER ? 0 : room & spread(s.mine);
}

static int legal_actions(const Board *board, State s, uint8_t *actions) {
  int n = 0;
  for (Cells left = legal_cells(board, s); left; left &= left - 1) actions[n++] = lowest(left);
  if (s.stage == FIRST || s.stage == AFTER_PASS) actions[n++] = PASS;
  return n;
}

/* Returns -1 if the mover changed, else 1. */
static int advance(const Board *board, State *s, int action) {
  static const int keeps_turn_in_setup[FIRST] = {0, 1, 0, 1, 0, 0};
  int keeps_turn = 0;
  if (action == PASS) {
    s->stage = s->stage == AFTER_PASS ? OVER : AFTER_PASS;
  } else if (s->stage < FIRST) {
    s->mine |= bit(action);
    keeps_turn = keeps_turn_in_setup[s->stage++];
  } else {
    s->mine |= bit(action);
    keeps_turn = s->stage != SECOND && legal_cells(board, *s);
    s->stage = keeps_turn ? SECOND : FIRST;
  }
  if (keeps_turn) return 1;
  *s = (State){s->theirs, s->mine, s->stage};
  return -1;
}

/* Pairs are the mover's, then the other's. */
typedef struct { Cells led[2], clear[2], small, closed[2], narrow, medium; } AreaMasks;

static AreaMasks area_masks(const Board *board, State s) {
  AreaMasks masks = {0};
  Cells empty = empty_cells(board, s);
  Cells my_growth = spread(s.mine) & ~triangle_cells(s.mine);
  Cells their_growth = spread(s.theirs) & ~triangle_cells(s.theirs);
  while (empty) {
    Cells area = empty & -empty;
    for (Cells grown; (grown = spread(area) & empty) != area;) area = grown;
    empty ^= area;
    int lead = count(spread(area) & s.mine) - count(spread(area) & s.theirs);
    if (lead) masks.led[lead < 0] |= area;
    if (lead >= CLEAR_LEAD || lead <= -CLEAR_LEAD) masks.clear[lead < 0] |= area;
    if (lead == 1 || lead == -1) masks.narrow |= area;
    if (count(area) <= SMALL_AREA) masks.small |= area;
    if (count(area) <= MEDIUM_AREA) masks.medium |= area;
    if (!(area & my_growth)) masks.closed[0] |= area;
    if (!(area & their_growth)) masks.closed[1] |= area;
  }
  return masks;
}

static int counted_margin(const AreaMasks *masks) {
  return count(masks->led[0]) - count(masks->led[1]);
}

typedef struct { Cells planes[PLANES]; float scalars[SCALARS]; } Inputs;

static Inputs encode(const Board *board, State s) {
  Inputs inputs = {0};
  Cells empty = empty_cells(board, s), *plane = inputs.planes;
  Cells room[2] = {empty & ~triangle_cells(s.mine), empty & ~triangle_cells(s.theirs)};
  Cells reach[2] = {s.mine, s.theirs}, first[2] = {0, 0};
  *plane++ = s.mine;
  *plane++ = s.theirs;
  *plane++ = empty;
  for (int p = 0; p < 2; p++) *plane++ = empty ^ room[p];
  for (int steps = 1; steps <= FARTHEST_REACH; steps++) {
    for (int p = 0; p < 2; p++) reach[p] = spread(reach[p]) & room[p];
    for (int p = 0; p < 2; p++) first[p] |= reach[p] & ~reach[!p];
    if (steps == 1 || steps == 2 || steps == 4 || steps == FARTHEST_REACH)
      for (int p = 0; p < 2; p++) *plane++ = reach[p];
  }
  for (int p = 0; p < 2; p++) *plane++ = first[p];
  AreaMasks masks = area_masks(board, s);
  memcpy(plane, &masks, sizeof masks);

  int lead = counted_margin(&masks);
  inputs.scalars[s.stage] = 1;
  inputs.scalars[OVER] = tanhf((float)lead / MARGIN_SCALE);
  inputs.scalars[OVER + 1] = sign_of(lead);
  inputs.scalars[OVER + 2] = sign_of(lead) * (s.stage == AFTER_PASS);
  inputs.scalars[OVER + 3] = (MAX_SIDE - board->side) / 2.0f;
  return inputs;
}
