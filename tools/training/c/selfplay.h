/* Games of the network against itself, by Gumbel search, and what is to be learnt from them. */
#include <stdlib.h>

enum { MAX_NODES = 1 << 16, SLOTS = 2 * MAX_NODES, MAX_PLIES = 2 * MAX_ACTIONS, MAX_LEAVES = 4096 };
enum { CANDIDATES = 8, SETUP_CANDIDATES = 16, FREE_VISITS = 3 };
static const float EXPLORATION = 1.5f, UNTRIED_PENALTY = 0.25f, CELL_WORTH = 0.04f;
static const float SET_UP_SHARE = 0.1f, ODD_OPENING_SHARE = 0.55f; /* games that begin at random */
static const float SLIP_CHANCE = 0.008f; /* of a random action, passes included */
static const float CARELESS_SHARE = 0.08f, CARELESS_SLIP_CHANCE = 0.15f;
/* Little is learnt from a decided game, so past this chance it gets a new, fairer head start. */
static const float DECIDED = 0.8f;
/* A margin's target is this share of the next ply's, and the rest what the ply's own search saw:
 * far less noisy than the result alone. */
static const float LOOK_AHEAD = 0.88f;
/* Values move the policy's logits by PULL over their range, held between these two. */
static const float PULL = 6, NARROWEST_RANGE = 0.15f, WIDEST_RANGE = 0.6f;

typedef struct Node {
  State state;
  Forecast forecast;
  int size, search, visits; /* its actions; the last search that reached it, and how often */
  float own, value;
  uint8_t actions[MAX_ACTIONS];
  struct Edge { struct Node *child; float prior, value; int16_t visits, sign; } edges[MAX_ACTIONS];
} Node;

/* One position to learn from. All is from the mover's side. */
typedef struct {
  State state;
  Cells owned[2];
  float policy[MAX_ACTIONS]; /* for the legal actions, in their order */
  float above[MARGINS - 1];  /* the chance of ending above each half-way margin, lowest first */
} Sample;

typedef struct { const Node *node; int sign, edge; } Leaf;

static Node nodes[MAX_NODES], *slots[SLOTS];
static Leaf leaves[MAX_LEAVES];
static int node_count, leaf_count, search_count;

static float uniform(void) { return (lrand48() % (1 << 23) + 0.5f) / (1 << 23); }
static int below(int n) { return lrand48() % n; }

static Node **slot_for(State s) {
  Cells mixed = s.mine * 0x9E3779B97F4A7C15u + s.theirs * 0xD6E8FEB86659FD93u;
  uint64_t key = ((uint64_t)mixed ^ (uint64_t)(mixed >> 64) ^ s.stage) * 0x9E3779B97F4A7C15u;
  for (uint64_t at = key >> 40;; at++) {
    Node **slot = &slots[at % SLOTS];
    if (!*slot) return slot;
    State held = (*slot)->state;
    if (held.mine == s.mine && held.theirs == s.theirs && held.stage == s.stage) return slot;
  }
}

/* The next real choice or ending. `sign` is negated for each change of mover on the way. */
static Node *node_for(const Board *board, State state, int16_t *sign) {
  uint8_t actions[MAX_ACTIONS];
  int size;
  while ((size = legal_actions(board, state, actions)) == 1)
    *sign *= advance(board, &state, actions[0]);
  Node **slot = slot_for(state);
  if (*slot) return *slot;
  if (node_count == MAX_NODES) abort();
  Node *node = *slot = &nodes[node_count++];
  node->state = state;
  node->size = size;
  memcpy(node->actions, actions, size);
  if (!size) {
    AreaMasks masks = area_masks(board, state);
    node->forecast = certain(counted_margin(&masks));
    return node;
  }
  float logits[MAX_ACTIONS], owners[MAX_CELLS], weights[MAX_ACTIONS], top = -1e9f, total = 0;
  node->forecast = evaluate(board, state, logits, owners);
  for (int e = 0; e < size; e++) top = fmaxf(top, weights[e] = logits[board->columns[actions[e]]]);
  for (int e = 0; e < size; e++) total += weights[e] = expf(weights[e] - top) + 1e-6f;
  for (int e = 0; e < size; e++) node->edges[e] = (struct Edge){.prior = weights[e] / total};
  return node;
}

/* Each search counts its visits afresh, but keeps the game's evaluations. */
static void begin_visits(Node *node, float head_start) {
  float lead = node->forecast.mean + head_start;
  node->own = node->value = 2 * win_chance(&node->forecast, head_start) - 1 + CELL_WORTH * lead;
  node->search = search_count;
  node->visits = 1;
  for (int e = 0; e < node->size; e++) node->edges[e].visits = 0;
}

static int most_urgent_edge(const Node *node) {
  float reach = EXPLORATION * sqrtf(node->visits), best = -1e9f;
  int chosen = 0;
  for (int e = 0; e < node->size; e++) {
    const struct Edge *edge = &node->edges[e];
    float value = edge->visits ? edge->value : node->value - UNTRIED_PENALTY;
    float score = value + reach * edge->prior / (1 + edge->visits);
    if (score > best) best = score, chosen = e;
  }
  return chosen;
}

static Leaf visit(const Board *board, Node *node, int e, float head_start) {
  struct Edge *edge = &node->edges[e];
  if (!edge->child) {
    State state = node->state;
    edge->sign = advance(board, &state, node->actions[e]);
    edge->child = node_for(board, state, &edge->sign);
  }
  Node *child = edge->child;
  Leaf leaf = {child, 1};
  if (child->search != search_count)
    begin_visits(child, edge->sign * head_start);
  else if (child->size)
    leaf = visit(board, child, most_urgent_edge(child), edge->sign * head_start);
  edge->visits++;
  edge->value = edge->sign * child->value;
  float total = node->own;
  for (int i = 0; i < node->size; i++) total += node->edges[i].visits * node->edges[i].value;
  node->value = total / ++node->visits;
  return (Leaf){leaf.node, edge->sign * leaf.sign, e};
}

/* The priors' logits, raised by each action's searched value. */
static void improved_logits(const Node *root, float *logits) {
  float low = root->value, high = root->value;
  for (int e = 0; e < root->size; e++) {
    logits[e] = root->edges[e].visits ? root->edges[e].value : root->value;
    low = fminf(low, logits[e]);
    high = fmaxf(high, logits[e]);
  }
  float scale = PULL / fminf(fmaxf(high - low, NARROWEST_RANGE), WIDEST_RANGE);
  for (int e = 0; e < root->size; e++)
    logits[e] = logf(root->edges[e].prior) + scale * (logits[e] - high);
}

static void sort_edges(int *edges, int size, const float *logits, const float *noise) {
  for (int i = 1; i < size; i++) {
    int e = edges[i], at = i;
    for (; at && logits[edges[at - 1]] + noise[edges[at - 1]] < logits[e] + noise[e]; at--)
      edges[at] = edges[at - 1];
    edges[at] = e;
  }
}

/* Sequential halving over a Gumbel sample of the actions. Returns the edge to play. */
static int gumbel_search(const Board *board, Node *root, float head_start, int simulations) {
  float noise[MAX_ACTIONS], logits[MAX_ACTIONS];
  int edges[MAX_ACTIONS], left = root->state.stage < FIRST ? SETUP_CANDIDATES : CANDIDATES;
  search_count++;
  leaf_count = 0;
  begin_visits(root, head_start);
  for (int e = 0; e < root->size; e++) {
    edges[e] = e;
    noise[e] = -logf(-logf(uniform()));
  }
  improved_logits(root, logits);
  sort_edges(edges, root->size, logits, noise);
  if (left > root->size) left = root->size;
  for (int rounds = ceilf(log2f(left)); left > 1; left = (left + 1) / 2) {
    int each = fmaxf(1, roundf((float)simulations / rounds / left));
    for (int turn = 0; turn < each * left; turn++) {
      int known = node_count; /* a visit that needed no evaluation is nearly free */
      for (int tries = 0; tries < FREE_VISITS && node_count == known; tries++)
        leaves[leaf_count++] = visit(board, root, edges[turn % left], head_start);
    }
    improved_logits(root, logits);
    sort_edges(edges, left, logits, noise);
  }
  return edges[0];
}

/* The search's policy, and the margins at the leaves below its best edge, later ones counting more. */
static void note_search(const Node *root, Sample *sample) {
  float logits[MAX_ACTIONS], total = 0;
  int best = leaves[leaf_count - 1].edge, seen = 0, visits = root->edges[best].visits;
  improved_logits(root, logits);
  for (int e = 0; e < root->size; e++) {
    total += sample->policy[e] = expf(logits[e]);
    if (2 * root->edges[e].visits >= visits && logits[e] > logits[best]) best = e;
  }
  for (int e = 0; e < root->size; e++) sample->policy[e] /= total;
  visits = root->edges[best].visits;
  for (const Leaf *leaf = leaves; leaf < leaves + leaf_count; leaf++) {
    if (leaf->edge != best) continue;
    const Forecast *forecast = &leaf->node->forecast;
    float weight = 2.0f * ++seen / (visits * (visits + 1));
    for (int k = 0; k < CURVES; k++) {
      float centre = leaf->sign * forecast->centre[k] + WIDEST_MARGIN - 0.5f;
      float share = weight * forecast->share[k], steepness = forecast->steepness[k];
      for (int m = 0; m < MARGINS - 1; m++)
        sample->above[m] += share * sigmoid((centre - m) * steepness);
    }
  }
}

/* A head start under which the mover's chances are about even: more or less, at random. */
static float fair_head_start(const Forecast *forecast) {
  float wanted = 0.5f + (2 * uniform() - 1) * (DECIDED - 0.6f), low = -MAX_CELLS, high = MAX_CELLS;
  while (high - low > 0.1f) {
    float middle = (low + high) / 2;
    *(chance_above(forecast, middle) > wanted ? &low : &high) = middle;
  }
  return -roundf(2 * low) / 2;
}

/* Stones strewn at random, loose or in chains, with no triangle. */
static State set_up(const Board *board) {
  State state = {0};
  int stones = 1 + below(board->size / 5);
  float looseness = uniform();
  for (int colour = 0; colour < 2; colour++) {
    for (int left = stones + below(3); left; left--) {
      uint8_t cells[MAX_ACTIONS];
      state.stage = !state.mine || uniform() < looseness ? 0 : SECOND;
      int size = legal_actions(board, state, cells);
      if (size) state.mine |= bit(cells[below(size)]);
    }
    state = (State){state.theirs, state.mine, FIRST};
  }
  return state;
}

typedef struct { int sign; float look_ahead; } Ply; /* `sign` is -1 if the mover then changed */

/* Carries the final count and owners back through the game's samples. */
static void learn_from_the_end(const Board *board, State end, Sample *samples, Ply *plies, int n) {
  AreaMasks masks = area_masks(board, end);
  Sample last = {.owned = {masks.led[0], masks.led[1]}}, *next = &last;
  for (int m = 0; m < MARGINS - 1; m++) last.above[m] = counted_margin(&masks) + WIDEST_MARGIN > m;
  while (n--) {
    Sample *sample = &samples[n];
    int changed = plies[n].sign < 0;
    for (int p = 0; p < 2; p++) sample->owned[p] = next->owned[p ^ changed];
    for (int m = 0; m < MARGINS - 1; m++) {
      float later = changed ? 1 - next->above[MARGINS - 2 - m] : next->above[m];
      sample->above[m] += plies[n].look_ahead * (later - sample->above[m]);
    }
    next = sample;
  }
}

/* Writes at most MAX_PLIES samples, and returns how many. */
static int play_one_game(const Board *board, int simulations, Sample *samples) {
  memset(slots, 0, sizeof slots);
  node_count = 0;
  State state = uniform() < SET_UP_SHARE ? set_up(board) : (State){0};
  uint8_t actions[MAX_ACTIONS];
  if (!state.stage && uniform() < ODD_OPENING_SHARE)
    for (int left = 1 + below(FIRST); left; left--)
      advance(board, &state, actions[below(legal_actions(board, state, actions))]);
  float slip_chance = uniform() < CARELESS_SHARE ? CARELESS_SLIP_CHANCE : SLIP_CHANCE;
  float head_start = 0;
  Ply plies[MAX_PLIES];
  int n = 0;
  for (; state.stage != OVER; n++) {
    int size = legal_actions(board, state, actions), chosen = 0;
    samples[n] = (Sample){.state = state, .policy = {1}};
    plies[n].look_ahead = size > 1 ? LOOK_AHEAD : 1;
    if (size > 1) {
      int16_t sign = 1;
      Node *root = node_for(board, state, &sign);
      if (fabsf(win_chance(&root->forecast, head_start) - 0.5f) > DECIDED - 0.5f)
        head_start = fair_head_start(&root->forecast);
      chosen = gumbel_search(board, root, head_start, simulations);
      note_search(root, &samples[n]);
      int slip = below(size), ends_game = state.stage == AFTER_PASS && actions[slip] == PASS;
      if (uniform() < slip_chance && !ends_game) {
        chosen = slip;
        plies[n].look_ahead = 0;
      }
    }
    plies[n].sign = advance(board, &state, actions[chosen]);
    head_start *= plies[n].sign;
  }
  learn_from_the_end(board, state, samples, plies, n);
  return n;
}
