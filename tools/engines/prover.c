/* Proves endgames that are too large for the game's own solver, to measure the engine against.
 * Boards and stages are those of game/rules/bitboard.py; prover.py compiles and calls this. */
#include <stdint.h>
#include <string.h>

typedef unsigned __int128 Cells;
enum { FIRST = 6, SECOND, AFTER_PASS, OVER };
enum { UNBOUNDED = 100, MAX_AREAS = 48, SMALL_REACH = 9, AREA_BITS = 20, TABLE_BITS = 23 };

/* Pairs are by player, each from that player's own side. */
typedef struct { Cells cells, stones[2]; uint64_t key; } Area;
typedef struct { uint64_t key; int8_t score[2], best[2], is_live; float worth; } Facts;
typedef struct { uint64_t key; int8_t floor, ceiling, cell; } Bounds;
typedef struct { float promise; int area, cell; } Move;

static Facts known[1 << AREA_BITS];
static Bounds table[1 << TABLE_BITS];
static long nodes_left;

static int count(Cells c) { return __builtin_popcountll(c) + __builtin_popcountll(c >> 64); }
static int lowest(Cells c) { return count((c & -c) - 1); }
static int max(int a, int b) { return a > b ? a : b; }

static Cells spread(Cells c) {
  Cells with_left = c | c >> 1, with_right = c | c << 1;
  return with_left | with_right | with_left >> 11 | with_right << 11;
}

static Cells triangles(Cells s) {
  Cells across = s & s >> 1, left = s & s >> 11, right = s & s >> 12;
  return across << 12 | across >> 11 | left << 12 | left >> 1 | right << 1 | right << 11;
}

static Cells growth(const Area *a, int p) {
  return a->cells & spread(a->stones[p]) & ~triangles(a->stones[p]);
}

static Cells flood(Cells seed, Cells room) {
  for (Cells grown; (grown = spread(seed) & room) != seed;) seed = grown;
  return seed;
}

static uint64_t mix(uint64_t key, Cells c) {
  for (int half = 0; half < 2; half++, c >>= 64) {
    key = (key ^ (uint64_t)c) * 0x9E3779B97F4A7C15u;
    key = (key ^ key >> 32) * 0xD6E8FEB86659FD93u;
    key ^= key >> 32;
  }
  return key;
}

/* Writes the areas that `whole` falls into, and returns how many. */
static int split(Area whole, Area *parts) {
  int n = 0;
  for (Cells left = whole.cells; left; left ^= parts[n++].cells) {
    Cells cells = flood(left & -left, left), rim = spread(cells);
    Cells first = rim & whole.stones[0], second = rim & whole.stones[1];
    parts[n] = (Area){cells, {first, second}, mix(mix(mix(1, cells), first), second)};
  }
  return n;
}

static int place(Area whole, int p, int cell, Area *parts) {
  whole.cells ^= (Cells)1 << cell;
  whole.stones[p] |= (Cells)1 << cell;
  return split(whole, parts);
}

/* `best` is at least what a player could reach while the other only passes. */
static Facts facts(const Area *a) {
  Facts *slot = &known[a->key >> (64 - AREA_BITS)];
  if (slot->key == a->key) return *slot;
  int size = count(a->cells), border = count(a->stones[0]) - count(a->stones[1]);
  int score = ((border > 0) - (border < 0)) * size;
  Cells legal[2] = {growth(a, 0), growth(a, 1)};
  Facts f = {a->key, {score, -score}, {score, -score}, legal[0] || legal[1], 0};
  for (int p = 0; p < 2; p++) {
    if (!legal[p] || f.score[p] == size) continue;
    if (count(flood(legal[p], a->cells & ~triangles(a->stones[p]))) > SMALL_REACH)
      f.best[p] = size - 1;
    for (Cells left = legal[p]; left && f.best[p] < size - 1; left &= left - 1) {
      Area parts[3];
      int sum = 0;
      for (int n = place(*a, p, lowest(left), parts); n--;) sum += facts(&parts[n]).best[p];
      f.best[p] = max(f.best[p], sum);
    }
  }
  float pull = border + 0.8f * (count(legal[0]) - count(legal[1]));
  float lean = 0.7f * pull / (3 + (pull < 0 ? -pull : pull));
  f.worth = (f.best[0] - f.best[1] + lean * (f.best[0] + f.best[1])) / 2;
  return *slot = f;
}

/* The player's moves, the most promising first. */
static int list_moves(const Area *areas, int n, int p, int remembered, Move *moves) {
  int total = 0;
  for (int i = 0; i < n; i++)
    for (Cells left = growth(&areas[i], p); left; left &= left - 1) {
      Area parts[3];
      Move move = {-facts(&areas[i]).worth, i, lowest(left)};
      for (int k = place(areas[i], p, move.cell, parts); k--;)
        move.promise += facts(&parts[k]).worth;
      move.promise = move.cell == remembered ? UNBOUNDED : p ? -move.promise : move.promise;
      int at = total++;
      for (; at && moves[at - 1].promise < move.promise; at--) moves[at] = moves[at - 1];
      moves[at] = move;
    }
  return total;
}

/* A bound on the player's lead: a floor if it is at least `target`, else a ceiling. */
static int test(const Area *areas, int n, int p, int stage, int target) {
  uint64_t key = mix(0, 2 * stage + p);
  int floor = 0, ceiling = 0, score = 0, settled = 0, can_place = 0, live_count = 0, cell = -1;
  Area live[MAX_AREAS];
  for (int i = 0; i < n; i++) {
    Facts f = facts(&areas[i]);
    if (!f.is_live) {
      settled += f.score[p];
      continue;
    }
    live[live_count++] = areas[i];
    key += f.key, score += f.score[p], ceiling += f.best[p], floor -= f.best[!p];
    can_place |= growth(&areas[i], p) != 0;
  }
  n = live_count, target -= settled;
  if (stage == OVER) return settled + score;
  if (stage == SECOND && !can_place) return settled - test(live, n, !p, FIRST, 1 - target);
  if (stage != FIRST) floor = stage == SECOND ? -UNBOUNDED : score;
  Bounds *slot = &table[key >> (64 - TABLE_BITS)];
  if (slot->key == key) floor = slot->floor, ceiling = slot->ceiling, cell = slot->cell;
  if (floor >= target) return settled + floor;
  if (ceiling < target) return settled + ceiling;
  if (--nodes_left < 0) return 0;

  Move moves[91];
  int found = stage == AFTER_PASS ? score : -UNBOUNDED;
  int total = list_moves(live, n, p, cell, moves);
  for (int m = 0; m < total && found < target; m++) {
    Area after[MAX_AREAS];
    memcpy(after, live, n * sizeof *live);
    after[moves[m].area] = live[n - 1];
    int size = n - 1 + place(live[moves[m].area], p, moves[m].cell, after + n - 1);
    found = max(found, stage == SECOND ? -test(after, size, !p, FIRST, 1 - target)
                                       : test(after, size, p, SECOND, target));
    if (found >= target) cell = moves[m].cell;
  }
  if (stage == FIRST && found < target)
    found = max(found, -test(live, n, !p, AFTER_PASS, 1 - target));
  if (nodes_left >= 0)
    *slot = found >= target ? (Bounds){key, found, ceiling, cell} : (Bounds){key, floor, found, cell};
  return settled + found;
}

/* 1 if the mover can lead by `target`, 0 if not, -1 if `nodes` were too few to tell.
 * `masks` holds the empty cells, the mover's stones and the other's, in 16 bytes each. */
int can_lead_by(const char *masks, int stage, int target, long nodes) {
  Area whole = {0}, areas[MAX_AREAS];
  memcpy(&whole, masks, 3 * sizeof(Cells));
  nodes_left = nodes;
  int bound = test(areas, split(whole, areas), 0, stage, target);
  return nodes_left < 0 ? -1 : bound >= target;
}
