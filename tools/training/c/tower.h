/* The network's tower, one board at a time: forwards in 8-bit integers, backwards in bfloat16.
 * It is quick on processors with AVX-512 VNNI and BF16, and correct on any other. */
#ifdef __AVX512BW__
#include <immintrin.h>
#endif
#if defined(__AVX512VNNI__) && defined(__AVX512BF16__)
#define HAS_DOT_PRODUCTS
#endif

enum { BLOCKS = 5, WIDTH = 32, LAYERS = 1 + 2 * BLOCKS, TAPS = 7, LANES = 16 };
enum { CELLS_AT_ONCE = 7, INPUTS_AT_ONCE = 8, BYTE_WORDS = WIDTH / 4, HALF_WORDS = WIDTH / 2 };
static const int STEPS[TAPS] = {
    0, 1, GRID_STRIDE + 1, GRID_STRIDE, -1, -GRID_STRIDE - 1, -GRID_STRIDE};

typedef uint32_t __attribute__((may_alias)) Word; /* four bytes, or two bfloat16s */
typedef int32_t Ints __attribute__((vector_size(64), may_alias));
typedef float Floats __attribute__((vector_size(64), may_alias));
typedef float Rows[MAX_CELLS][WIDTH] __attribute__((aligned(64)));

typedef struct {
  float kernels[LAYERS][TAPS][WIDTH][WIDTH]; /* the stem, then each block's first and second */
  float stem_scalars[SCALARS][WIDTH], pooled[BLOCKS][WIDTH][WIDTH], bias[BLOCKS][WIDTH];
} Tower;

/* What each layer read, kept for the backward pass. It starts as zeros and serves one side. */
typedef struct {
  uint8_t read[LAYERS][GRID][WIDTH];
  uint16_t active[LAYERS][MAX_CELLS][2]; /* bits for positive inputs, even those read as zero */
  float unit[LAYERS], means[BLOCKS][WIDTH], scalars[SCALARS];
} Tape;

static Tower tower;
static float kernel_unit[LAYERS][WIDTH] __attribute__((aligned(64)));
static int8_t forwards[LAYERS][TAPS][BYTE_WORDS][WIDTH][4] __attribute__((aligned(64)));
static uint16_t backwards[LAYERS][TAPS][HALF_WORDS][WIDTH][2] __attribute__((aligned(64)));

static inline uint16_t to_half(float x) {
  union { float number; uint32_t bits; } both = {x};
  return (both.bits + 0x8000) >> 16;
}

static inline Ints dot_bytes(Ints sum, Word four, Ints weights) {
#ifdef HAS_DOT_PRODUCTS
  return (Ints)_mm512_dpbusd_epi32((__m512i)sum, _mm512_set1_epi32(four), (__m512i)weights);
#elif defined(__AVX512BW__) /* in 16 bits: the even bytes, then the odd ones */
  __m512i even = _mm512_srai_epi16(_mm512_slli_epi16((__m512i)weights, 8), 8);
  __m512i odd = _mm512_srai_epi16((__m512i)weights, 8);
  Ints copies = (Ints)_mm512_set1_epi32(four);
  sum += (Ints)_mm512_madd_epi16((__m512i)(copies & 0xFF00FF), even);
  return sum + (Ints)_mm512_madd_epi16(_mm512_srli_epi16((__m512i)copies, 8), odd);
#else
  for (int i = 0; i < 4; i++) sum += (int)(four >> 8 * i & 255) * (weights << (24 - 8 * i) >> 24);
  return sum;
#endif
}

static inline Floats dot_halves(Floats sum, Word two, Ints weights) {
  Ints copies = (Ints){0} + (int)two;
#ifdef HAS_DOT_PRODUCTS
  return _mm512_dpbf16_ps(sum, (__m512bh)copies, (__m512bh)weights);
#else
  sum += (Floats)(copies << 16) * (Floats)(weights << 16);
  return sum + (Floats)(copies & ~0xFFFF) * (Floats)(weights & ~0xFFFF);
#endif
}

static void set_tower(const Tower *weights) {
  tower = *weights;
  for (int layer = 0; layer < LAYERS; layer++) {
    float *unit = kernel_unit[layer];
    for (int out = 0; out < WIDTH; out++) unit[out] = 1e-12f;
    for (int tap = 0; tap < TAPS; tap++)
      for (int in = 0; in < WIDTH; in++)
        for (int out = 0; out < WIDTH; out++)
          unit[out] = fmaxf(unit[out], fabsf(tower.kernels[layer][tap][in][out]) / INT8_MAX);
    for (int tap = 0; tap < TAPS; tap++)
      for (int in = 0; in < WIDTH; in++)
        for (int out = 0; out < WIDTH; out++) {
          float weight = tower.kernels[layer][tap][in][out];
          forwards[layer][tap][in / 4][out][in % 4] = lrintf(weight / unit[out]);
          backwards[layer][tap][out / 2][in][out % 2] = to_half(weight);
        }
  }
}

/* The last few cells of a board are done twice, so that every group is full. */
static int group_start(const Board *board, int wanted) {
  return wanted + CELLS_AT_ONCE > board->size ? board->size - CELLS_AT_ONCE : wanted;
}

static void convolve(const Board *board, const Tape *tape, int layer, Rows out) {
  int words = layer ? BYTE_WORDS : PLANES / 4;
  for (int next = 0; next < board->size; next += CELLS_AT_ONCE) {
    int start = group_start(board, next);
    const Word *read[CELLS_AT_ONCE];
    Ints sums[CELLS_AT_ONCE][2] = {0};
    for (int c = 0; c < CELLS_AT_ONCE; c++)
      read[c] = (const Word *)tape->read[layer][board->grid[start + c]];
    for (int tap = 0; tap < TAPS; tap++)
      for (int word = 0; word < words; word++) {
        const Ints *weights = (const Ints *)forwards[layer][tap][word];
        long at = STEPS[tap] * BYTE_WORDS + word;
        for (int c = 0; c < CELLS_AT_ONCE; c++)
          for (int half = 0; half < 2; half++)
            sums[c][half] = dot_bytes(sums[c][half], read[c][at], weights[half]);
      }
#pragma GCC unroll 8
    for (int c = 0; c < CELLS_AT_ONCE; c++)
      for (int half = 0; half < 2; half++) {
        Floats unit = tape->unit[layer] * ((Floats *)kernel_unit[layer])[half];
        ((Floats *)out[start + c])[half] = unit * __builtin_convertvector(sums[c][half], Floats);
      }
  }
}

static inline Floats larger(Floats a, Floats b) {
#ifdef __AVX512BW__
  return _mm512_max_ps(a, b);
#else
  Ints is_a = a > b;
  return (Floats)(((Ints)a & is_a) | ((Ints)b & ~is_a));
#endif
}

static inline uint16_t positive_bits(Floats x) {
#ifdef __AVX512BW__
  return _mm512_cmp_ps_mask(x, (Floats){0}, _CMP_GT_OQ);
#else
  uint16_t bits = 0;
  for (int i = 0; i < LANES; i++) bits |= (x[i] > 0) << i;
  return bits;
#endif
}

/* Writes the rows' positive part as the layer's input, and gives that part's mean. */
static void activate(const Board *board, Rows rows, Tape *tape, int layer, float *mean) {
  typedef uint8_t Bytes __attribute__((vector_size(LANES), aligned(1), may_alias));
  Floats zero = {0}, tops[2] = {0}, sums[2] = {0};
  for (int c = 0; c < board->size; c++)
    for (int half = 0; half < 2; half++) {
      Floats active = larger(((Floats *)rows[c])[half], zero);
      tops[half] = larger(tops[half], active);
      sums[half] += active;
      tape->active[layer][c][half] = positive_bits(active);
    }
  float top = 1e-6f;
  for (int i = 0; i < WIDTH; i++) top = fmaxf(top, tops[i / LANES][i % LANES]);
  for (int i = 0; i < WIDTH; i++) mean[i] = sums[i / LANES][i % LANES] / board->size;
  tape->unit[layer] = top / UINT8_MAX;
  float scale = UINT8_MAX / top;
  for (int c = 0; c < board->size; c++) {
    Bytes *bytes = (Bytes *)tape->read[layer][board->grid[c]];
    for (int half = 0; half < 2; half++) {
      Floats scaled = larger(((Floats *)rows[c])[half], zero) * scale + 0.5f;
      bytes[half] = __builtin_convertvector(__builtin_convertvector(scaled, Ints), Bytes);
    }
  }
}

/* out += vector @ matrix */
static inline void add_product(int ins, int outs, const float *restrict vector,
                               const float *restrict matrix, float *restrict out) {
  for (int in = 0; in < ins; in++)
    for (int i = 0; i < outs; i++) out[i] += vector[in] * matrix[in * outs + i];
}

static void add_to_rows(const Board *board, Rows rows, const float *restrict bias) {
  for (int c = 0; c < board->size; c++)
    for (int i = 0; i < WIDTH; i++) rows[c][i] += bias[i];
}

static void write_planes(const Board *board, const Inputs *inputs, Tape *tape) {
  uint32_t bits[4][32] = {0}; /* for each cell, a bit for each plane */
  for (int plane = 0; plane < PLANES; plane++)
    for (int quarter = 0; quarter < 4; quarter++) {
      uint32_t cells = inputs->planes[plane] >> 32 * quarter;
      for (int i = 0; i < 32; i++) bits[quarter][i] |= (cells >> i & 1) << plane;
    }
  for (int c = 0; c < board->size; c++) {
    int cell = board->cells[c];
    Word *words = (Word *)tape->read[0][board->grid[c]];
    for (int word = 0; word < BYTE_WORDS; word++) /* the product sends four bits to four bytes */
      words[word] = (bits[cell / 32][cell % 32] >> 4 * word & 15) * 0x204081 & 0x1010101;
  }
  tape->unit[0] = 1;
}

/* Gives the trunk before its last rectifier. */
static void tower_forward(const Board *board, State state, Tape *tape, Rows trunk) {
  Inputs inputs = encode(board, state);
  Rows inner;
  float bias[WIDTH] = {0}, unused[WIDTH];
  memcpy(tape->scalars, inputs.scalars, sizeof inputs.scalars);
  write_planes(board, &inputs, tape);
  convolve(board, tape, 0, trunk);
  add_product(SCALARS, WIDTH, inputs.scalars, *tower.stem_scalars, bias);
  add_to_rows(board, trunk, bias);
  for (int block = 0; block < BLOCKS; block++) {
    int first = 1 + 2 * block, second = first + 1;
    activate(board, trunk, tape, first, tape->means[block]);
    convolve(board, tape, first, inner);
    memcpy(bias, tower.bias[block], sizeof bias);
    add_product(WIDTH, WIDTH, tape->means[block], *tower.pooled[block], bias);
    add_to_rows(board, inner, bias);
    activate(board, inner, tape, second, unused);
    convolve(board, tape, second, inner);
    for (int c = 0; c < board->size; c++)
      for (int i = 0; i < WIDTH; i++) trunk[c][i] += inner[c][i];
  }
}

/* A dot product takes two numbers at once: here, two cells side by side. */
static void add_kernel_gradient(const Board *board, const Tape *tape, int layer,
                                uint16_t slope[GRID][WIDTH], Tower *gradient) {
  Word read[GRID][WIDTH] __attribute__((aligned(64)));
  Word slopes[MAX_CELLS][WIDTH] __attribute__((aligned(64)));
  int places[MAX_CELLS], pairs = 0;
  const uint8_t *restrict bytes = *tape->read[layer];
  for (int i = 0; i < (GRID - 1) * WIDTH; i++)
    ((Word *)read)[i] = to_half(bytes[i]) | (Word)to_half(bytes[i + WIDTH]) << 16;
  for (int c = 0; c < board->size; c++) {
    int at = board->grid[c];
    if (pairs && places[pairs - 1] == at - 1) continue;
    for (int i = 0; i < WIDTH; i++) slopes[pairs][i] = slope[at][i] | (Word)slope[at + 1][i] << 16;
    places[pairs++] = at;
  }
  for (int tap = 0; tap < TAPS; tap++)
    for (int start = 0; start < (layer ? WIDTH : PLANES); start += INPUTS_AT_ONCE) {
      Floats sums[INPUTS_AT_ONCE][2] = {0};
      for (int pair = 0; pair < pairs; pair++) {
        const Word *inputs = read[places[pair] + STEPS[tap]] + start;
        for (int in = 0; in < INPUTS_AT_ONCE; in++)
          for (int half = 0; half < 2; half++)
            sums[in][half] = dot_halves(sums[in][half], inputs[in], ((Ints *)slopes[pair])[half]);
      }
      Floats *total = (Floats *)gradient->kernels[layer][tap][start];
#pragma GCC unroll 8
      for (int in = 0; in < INPUTS_AT_ONCE; in++)
        for (int half = 0; half < 2; half++)
          total[2 * in + half] += tape->unit[layer] * sums[in][half];
    }
}

static void convolve_back(const Board *board, int layer, uint16_t slope[GRID][WIDTH], Rows out) {
  for (int next = 0; next < board->size; next += CELLS_AT_ONCE) {
    int start = group_start(board, next);
    const Word *read[CELLS_AT_ONCE];
    Floats sums[CELLS_AT_ONCE][2] = {0};
    for (int c = 0; c < CELLS_AT_ONCE; c++)
      read[c] = (const Word *)slope[board->grid[start + c]];
    for (int tap = 0; tap < TAPS; tap++)
      for (int word = 0; word < HALF_WORDS; word++) {
        const Ints *weights = (const Ints *)backwards[layer][tap][word];
        long at = word - STEPS[tap] * HALF_WORDS;
        for (int c = 0; c < CELLS_AT_ONCE; c++)
          for (int half = 0; half < 2; half++)
            sums[c][half] = dot_halves(sums[c][half], read[c][at], weights[half]);
      }
#pragma GCC unroll 8
    for (int c = 0; c < CELLS_AT_ONCE; c++)
      for (int half = 0; half < 2; half++) ((Floats *)out[start + c])[half] = sums[c][half];
  }
}

/* From the slope of the loss at a layer's output, the slope at its input; none for the stem. */
static void layer_back(const Board *board, const Tape *tape, int layer, Rows at_output,
                       Rows at_input, Tower *gradient) {
  uint16_t slope[GRID][WIDTH] __attribute__((aligned(64))) = {0};
  for (int c = 0; c < board->size; c++) {
    uint16_t *halves = slope[board->grid[c]];
    for (int i = 0; i < WIDTH; i++) halves[i] = to_half(at_output[c][i]);
  }
  add_kernel_gradient(board, tape, layer, slope, gradient);
  if (layer) convolve_back(board, layer, slope, at_input);
}

static void keep_active(const Board *board, const Tape *tape, int layer, Rows slope) {
  Ints lanes;
  for (int i = 0; i < LANES; i++) lanes[i] = 1 << i;
  for (int c = 0; c < board->size; c++)
    for (int half = 0; half < 2; half++)
      ((Ints *)slope[c])[half] &= (lanes & tape->active[layer][c][half]) != 0;
}

/* The gradient of a bias that was added to every row, made as `vector @ matrix`. */
static void bias_back(const Board *board, Rows slope, int ins, const float *restrict vector,
                      float *restrict of_matrix, float *restrict of_bias) {
  memset(of_bias, 0, WIDTH * sizeof(float));
  for (int c = 0; c < board->size; c++)
    for (int i = 0; i < WIDTH; i++) of_bias[i] += slope[c][i];
  for (int in = 0; in < ins; in++)
    for (int i = 0; i < WIDTH; i++) of_matrix[in * WIDTH + i] += vector[in] * of_bias[i];
}

/* Adds to `gradient`. `trunk` is the slope of the loss at the tower's output, and is used up. */
static void tower_backward(const Board *board, const Tape *tape, Rows trunk, Tower *gradient) {
  Rows inner, active;
  float of_bias[WIDTH];
  for (int block = BLOCKS - 1; block >= 0; block--) {
    int first = 1 + 2 * block, second = first + 1;
    float of_mean[WIDTH] = {0};
    layer_back(board, tape, second, trunk, inner, gradient);
    keep_active(board, tape, second, inner);
    bias_back(board, inner, WIDTH, tape->means[block], *gradient->pooled[block], of_bias);
    for (int i = 0; i < WIDTH; i++) gradient->bias[block][i] += of_bias[i];
    for (int in = 0; in < WIDTH; in++)
      for (int i = 0; i < WIDTH; i++)
        of_mean[in] += tower.pooled[block][in][i] * of_bias[i] / board->size;
    layer_back(board, tape, first, inner, active, gradient);
    add_to_rows(board, active, of_mean);
    keep_active(board, tape, first, active);
    for (int c = 0; c < board->size; c++)
      for (int i = 0; i < WIDTH; i++) trunk[c][i] += active[c][i];
  }
  layer_back(board, tape, 0, trunk, inner, gradient);
  bias_back(board, trunk, SCALARS, tape->scalars, *gradient->stem_scalars, of_bias);
}
