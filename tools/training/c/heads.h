/* The network's heads, as in game/ai/network.py. */
enum { HIDDEN = 64, SUMMARY = 2 * WIDTH + SCALARS + 1, CURVES = 3, BOARD_HEADS = 1 + 3 * CURVES };
enum { WIDEST_MARGIN = 40, MARGINS = 2 * WIDEST_MARGIN + 1, MAX_LOG_STEEPNESS = 3 };

typedef struct {
  float cell_heads[WIDTH][2], owner_bias;
  float hidden[SUMMARY][HIDDEN], hidden_bias[HIDDEN];
  float board_heads[HIDDEN][BOARD_HEADS], board_bias[BOARD_HEADS];
} Heads;

/* The mover's final margin in cells, as a mixture of logistic curves. */
typedef struct { float share[CURVES], centre[CURVES], steepness[CURVES], mean; } Forecast;

static Heads heads;

static inline float sigmoid(float x) { return 1 / (1 + expf(fminf(fmaxf(-x, -30), 30))); }

static float chance_above(const Forecast *forecast, float margin) {
  float chance = 0;
  for (int k = 0; k < CURVES; k++)
    chance += forecast->share[k] * sigmoid((forecast->centre[k] - margin) * forecast->steepness[k]);
  return chance;
}

/* A draw counts a half. */
static float win_chance(const Forecast *forecast, float head_start) {
  float not_lost = chance_above(forecast, ceilf(-head_start) - 0.5f);
  return (not_lost + chance_above(forecast, floorf(-head_start) + 0.5f)) / 2;
}

static Forecast certain(int margin) {
  return (Forecast){.share = {1}, .centre = {margin}, .steepness = {60}, .mean = margin};
}

/* Both arrays get a number for each cell in reading order, and `logits` one more for passing. */
static Forecast evaluate(const Board *board, State state, float *logits, float *owners) {
  static Tape tapes[MAX_SIDE + 1];
  Tape *tape = &tapes[board->side];
  Rows trunk;
  tower_forward(board, state, tape, trunk);

  float summary[SUMMARY] = {0}, by_head[2][WIDTH], lead = 0;
  for (int i = 0; i < 2 * WIDTH; i++) by_head[i % 2][i / 2] = heads.cell_heads[i / 2][i % 2];
  for (int c = 0; c < board->size; c++) {
    float logit = 0, owner = heads.owner_bias;
#pragma GCC unroll 1
    for (int i = 0; i < WIDTH; i++) {
      float active = fmaxf(trunk[c][i], 0);
      logit += active * by_head[0][i];
      owner += active * by_head[1][i];
      summary[i] += active;
    }
    logits[c] = logit;
    owners[c] = owner;
  }
  for (int c = 0; c < board->size; c++) lead += owners[c] = 2 * sigmoid(2 * owners[c]) - 1;
  for (int i = 0; i < WIDTH; i++) {
    summary[WIDTH + i] = summary[i] / MAX_CELLS;
    summary[i] /= board->size;
  }
  memcpy(summary + 2 * WIDTH, tape->scalars, sizeof tape->scalars);
  summary[SUMMARY - 1] = lead / MARGIN_SCALE;

  float hidden[HIDDEN], out[BOARD_HEADS], total = 0;
  memcpy(hidden, heads.hidden_bias, sizeof hidden);
  add_product(SUMMARY, HIDDEN, summary, *heads.hidden, hidden);
  for (int i = 0; i < HIDDEN; i++) hidden[i] = fmaxf(hidden[i], 0);
  memcpy(out, heads.board_bias, sizeof out);
  add_product(HIDDEN, BOARD_HEADS, hidden, *heads.board_heads, out);
  logits[board->size] = out[0];

  Forecast forecast = {0};
  for (int k = 0; k < CURVES; k++) {
    total += forecast.share[k] = expf(out[1 + k]);
    forecast.centre[k] = lead + MARGIN_SCALE * out[1 + CURVES + k];
    forecast.steepness[k] = expf(fminf(out[1 + 2 * CURVES + k], MAX_LOG_STEEPNESS));
  }
  for (int k = 0; k < CURVES; k++) {
    forecast.share[k] /= total;
    forecast.mean += forecast.share[k] * forecast.centre[k];
  }
  return forecast;
}
