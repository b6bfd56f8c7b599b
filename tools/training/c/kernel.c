/* What tools/training/kernel.py calls. Arrays have a row for each position. */
#include "board.h"
#include "tower.h"
#include "heads.h"
#include "selfplay.h"

const int sample_bytes = sizeof(Sample), state_bytes = sizeof(State), tape_bytes = sizeof(Tape);
const int tower_bytes = sizeof(Tower), heads_bytes = sizeof(Heads), max_plies = MAX_PLIES;

void load_tower(const Tower *weights) { set_tower(weights); }
void load_heads(const Heads *weights) { heads = *weights; }

int play_game(int side, int simulations, int seed, Sample *samples) {
  srand48(seed);
  return play_one_game(board_of(side), simulations, samples);
}

void evaluate_states(int side, int n, const State *states, const float *head_starts, float *logits,
                     float *wins, float *leads, float *owners) {
  const Board *board = board_of(side);
  for (int i = 0; i < n; i++, logits += board->size + 1, owners += board->size) {
    Forecast forecast = evaluate(board, states[i], logits, owners);
    wins[i] = fminf(win_chance(&forecast, head_starts[i]), 1);
    leads[i] = forecast.mean + head_starts[i];
  }
}

static Cells turned(Cells cells, const uint8_t *image) {
  Cells result = 0;
  for (; cells; cells &= cells - 1) result |= bit(image[lowest(cells)]);
  return result;
}

/* Turns each sample by its own image of the actions. An illegal action's policy is left alone. */
void lay_out(int side, int n, const Sample *samples, const uint8_t (*images)[PASS + 1],
             State *states, float *policies, float *owners, float (*above)[MARGINS - 1]) {
  const Board *board = board_of(side);
  for (int i = 0; i < n; i++, policies += board->size + 1, owners += board->size) {
    const Sample *sample = &samples[i];
    const uint8_t *image = images[i];
    State state = sample->state;
    uint8_t actions[MAX_ACTIONS];
    states[i] = (State){turned(state.mine, image), turned(state.theirs, image), state.stage};
    for (int e = legal_actions(board, state, actions); e--;)
      policies[board->columns[image[actions[e]]]] = sample->policy[e];
    for (int c = 0; c < board->size; c++) {
      int cell = board->cells[c];
      int owner = (int)(sample->owned[0] >> cell & 1) - (int)(sample->owned[1] >> cell & 1);
      owners[board->columns[image[cell]]] = owner;
    }
    memcpy(above[i], sample->above, sizeof sample->above);
  }
}

void forward(int side, int n, const State *states, Tape *tapes, float *trunks,
             float (*scalars)[SCALARS]) {
  const Board *board = board_of(side);
  Rows trunk;
  for (int i = 0; i < n; i++) {
    tower_forward(board, states[i], &tapes[i], trunk);
    memcpy(trunks + i * board->size * WIDTH, trunk, board->size * sizeof *trunk);
    memcpy(scalars[i], tapes[i].scalars, sizeof *scalars);
  }
}

void backward(int side, int n, const Tape *tapes, const float *slopes, Tower *gradient) {
  static Tower sum __attribute__((aligned(64)));
  const Board *board = board_of(side);
  Rows slope;
  memset(&sum, 0, sizeof sum);
  for (int i = 0; i < n; i++) {
    memcpy(slope, slopes + i * board->size * WIDTH, board->size * sizeof *slope);
    tower_backward(board, &tapes[i], slope, &sum);
  }
  *gradient = sum;
}
