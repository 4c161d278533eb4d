/* The kernels' arguments and stacks, from the MessagePack note that LLVM's AMDGPUUsage describes. */
#include "image.h"

/* One MessagePack item without its elements. Reading past the end gives items with nothing in them. */
struct item {
  uint64_t number;   /* of an integer or a boolean */
  uint64_t elements; /* a map counts keys and values */
  struct bytes text;
};

static struct bytes take(struct bytes *rest, uint64_t size) {
  struct bytes taken = bytes_part(*rest, 0, size);
  *rest = bytes_part(*rest, size, rest->size - size);
  return taken;
}

static uint64_t take_number(struct bytes *rest, int size) {
  struct bytes digits = take(rest, size);
  uint64_t number = 0;
  for (size_t i = 0; i < digits.size; i++) number = number << 8 | (unsigned char)digits.start[i];
  return number;
}

static struct item next(struct bytes *rest) {
  unsigned tag = take_number(rest, 1);
  switch (tag) {
  case 0x00 ... 0x7f: return (struct item){.number = tag};
  case 0x80 ... 0x8f: return (struct item){.elements = 2 * (tag & 15)};
  case 0x90 ... 0x9f: return (struct item){.elements = tag & 15};
  case 0xa0 ... 0xbf: return (struct item){.text = take(rest, tag & 31)};
  case 0xc2 ... 0xc3: return (struct item){.number = tag & 1};
  case 0xc4 ... 0xc6: return (struct item){.text = take(rest, take_number(rest, 1 << (tag - 0xc4)))};
  case 0xca ... 0xd3: return (struct item){.number = take_number(rest, 1 << (tag & 3))};
  case 0xd9 ... 0xdb: return (struct item){.text = take(rest, take_number(rest, 1 << (tag - 0xd9)))};
  case 0xdc ... 0xdd: return (struct item){.elements = take_number(rest, 2 << (tag & 1))};
  case 0xde ... 0xdf: return (struct item){.elements = 2 * take_number(rest, 2 << (tag & 1))};
  default: return (struct item){0};
  }
}

static void skip(struct bytes *rest) {
  for (uint64_t left = 1; left > 0 && rest->size > 0; left--) left += next(rest).elements;
}

/* These run their body once for each element, or for each value after reading its key. */
#define EACH_ELEMENT(rest) for (uint64_t left = next(rest).elements; left > 0 && (rest)->size > 0; left--)
#define EACH_KEY(key, rest) \
  struct bytes key;         \
  for (uint64_t left = next(rest).elements / 2; left > 0 && (key = next(rest).text, (rest)->size > 0); left--)

static bool is(struct bytes text, const char *expected) { return text.size == strlen(expected) && bytes_start_with(text, expected); }

static void read_argument(struct bytes *rest, struct kernel_layout *kernel) {
  struct argument argument = {0};
  bool hidden = false;
  EACH_KEY(key, rest) {
    if (is(key, ".offset")) argument.offset = next(rest).number;
    else if (is(key, ".size")) argument.size = next(rest).number;
    else if (is(key, ".value_kind")) hidden = bytes_start_with(next(rest).text, "hidden_");
    else skip(rest);
  }
  if (hidden) return;
  kernel->arguments = resized(kernel->arguments, kernel->count + 1, sizeof argument);
  kernel->arguments[kernel->count++] = argument;
  if ((size_t)argument.offset + argument.size > kernel->bytes) kernel->bytes = (size_t)argument.offset + argument.size;
}

static struct kernel_layout read_kernel(struct bytes *rest) {
  struct kernel_layout kernel = {0};
  struct bytes name = {0};
  EACH_KEY(key, rest) {
    if (is(key, ".name")) name = next(rest).text;
    else if (is(key, ".private_segment_fixed_size")) kernel.stack_bytes = next(rest).number;
    else if (is(key, ".uses_dynamic_stack")) kernel.dynamic_stack = next(rest).number;
    else if (is(key, ".args")) EACH_ELEMENT(rest) read_argument(rest, &kernel);
    else skip(rest);
  }
  kernel.name = zeroed(name.size + 1);
  bytes_read(name, 0, kernel.name, name.size);
  return kernel;
}

static void read_note(struct bytes note, void *context) {
  struct kernel_layouts *layouts = context;
  EACH_KEY(key, &note) {
    if (!is(key, "amdhsa.kernels")) {
      skip(&note);
      continue;
    }
    EACH_ELEMENT(&note) {
      layouts->each = resized(layouts->each, layouts->count + 1, sizeof *layouts->each);
      layouts->each[layouts->count++] = read_kernel(&note);
    }
  }
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const struct kernel_layout *)a)->name, ((const struct kernel_layout *)b)->name);
}

struct kernel_layouts layouts_read(struct bytes file) {
  struct kernel_layouts layouts = {0, resized(NULL, 0, sizeof *layouts.each)};
  code_object_metadata_notes(file, read_note, &layouts);
  qsort(layouts.each, layouts.count, sizeof *layouts.each, by_name);
  return layouts;
}

const struct kernel_layout *layouts_find(struct kernel_layouts layouts, const char *name) {
  return bsearch(&(struct kernel_layout){.name = (char *)name}, layouts.each, layouts.count, sizeof *layouts.each, by_name);
}

void layouts_free(struct kernel_layouts layouts) {
  for (size_t i = 0; i < layouts.count; i++) {
    free(layouts.each[i].name);
    free(layouts.each[i].arguments);
  }
  free(layouts.each);
}
