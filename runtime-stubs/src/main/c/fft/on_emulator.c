/* A transform on the host. All members are read into complex doubles before any is written, which makes it safe in place. */
#include "../device/emulator.h"
#include "plan.h"

/* A side in three dimensions. The complex side of a real transform has only the first half of each row. */
struct block {
  hipDataType type;
  char *data;
  int64_t sizes[MOST_RANK], pitches[MOST_RANK], stride;
};

static struct block block_of(const struct shape *shape, const struct side *side, char *data, bool in_place) {
  struct block block = {side->type, data, {1, 1, 1}};
  bool is_real_transform = shape->from.type != shape->to.type;
  int64_t pitch = shape->is_packed ? 1 : side->step;
  for (int i = shape->rank - 1, at = MOST_RANK - 1; i >= 0; i--, at--) {
    bool is_halved = is_real_transform && at == MOST_RANK - 1;
    int64_t size = shape->sizes[i], half = size / 2 + 1;
    block.sizes[at] = is_halved && is_complex(side->type) ? half : size;
    block.pitches[at] = pitch;
    /* In place, real rows are padded to the length of the complex ones. */
    pitch *= !shape->is_packed ? side->sizes[i] : is_halved && in_place && !is_complex(side->type) ? 2 * half : block.sizes[at];
  }
  block.stride = shape->is_packed ? pitch : side->stride;
  return block;
}

static hipError_t declare(run_t run, const struct block *block, int64_t members, bool writes) {
  size_t size = element_size(block->type), span = 1;
  for (int i = 0; i < MOST_RANK; i++) span += (block->sizes[i] - 1) * block->pitches[i];
  return run_uses_rows(run, "a signal", block->data, block->stride * size, span * size, members, writes);
}

static void transfer(const struct block *block, int64_t members, number *rows, int64_t row_length, bool back) {
  for (int64_t member = 0; member < members; member++) {
    for (int64_t x = 0; x < block->sizes[0]; x++) {
      for (int64_t y = 0; y < block->sizes[1]; y++, rows += row_length) {
        char *row = block->data + (member * block->stride + x * block->pitches[0] + y * block->pitches[1]) * element_size(block->type);
        if (back) convert_elements(block->type, row, block->pitches[2], HIP_C_64F, rows, 1, block->sizes[2]);
        else convert_elements(HIP_C_64F, rows, 1, block->type, row, block->pitches[2], block->sizes[2]);
      }
    }
  }
}

hipError_t transform_on_emulator(struct routine *routine, run_t run) {
  const struct transform *transform = (struct transform *)routine;
  const struct shape *shape = &transform->plan->shape;
  bool in_place = transform->from == transform->to, is_inverse = transform->direction == INVERSE;
  struct block from = block_of(shape, &shape->from, transform->from, in_place), to = block_of(shape, &shape->to, transform->to, in_place);
  TRY(declare(run, &from, shape->members, false) ?: declare(run, &to, shape->members, true));
  int64_t length = shape->sizes[shape->rank - 1], planes = shape->members * from.sizes[0], rows = planes * from.sizes[1];
  TEMPORARY number *values = zeroed(rows * length * sizeof *values);
  transfer(&from, shape->members, values, length, false);
  TRY(emulated_gpuccTransform(values, shape->members, from.sizes[0], from.sizes[1] * length, is_inverse));
  TRY(emulated_gpuccTransform(values, planes, from.sizes[1], length, is_inverse));
  /* Each row is now the spectrum of a real one, if the result is to be real. */
  for (number *row = values; !is_complex(to.type) && row < values + rows * length; row += length) {
    for (int64_t i = from.sizes[2]; i < length; i++) row[i] = conj(row[length - i]);
  }
  TRY(emulated_gpuccTransform(values, rows, length, 1, is_inverse));
  transfer(&to, shape->members, values, length, true);
  return hipSuccess;
}
