/* Program binaries: the parts of the compiler's reply, stored behind a header. */
#include "programs.h"

enum { VERSION = 1 };
static const char MAGIC[8] = "GPUCCOCL";

struct header {
  char magic[sizeof MAGIC];
  uint32_t version, part_count;
  uint64_t checksum;
};

static bool is(struct bytes text, const char *expected) { return strcmp(text.start, expected) == 0; }

static void read_base_type(struct parameter *parameter, struct bytes name) {
  static const char *const images[] = {"image2d_t", "image3d_t", "image2d_array_t", "image1d_t", "image1d_array_t", "image1d_buffer_t"};
  if (is(name, "sampler_t")) parameter->kind = SAMPLER_VALUE;
  if (parameter->access != CL_KERNEL_ARG_ACCESS_NONE) parameter->kind = IMAGE;
  for (size_t i = 0; i < COUNT(images); i++) {
    if (is(name, images[i])) parameter->image_type = CL_MEM_OBJECT_IMAGE2D + i;
  }
}

static void read_detail(struct parameter *parameter, struct bytes name, struct bytes value) {
  if (is(name, "type name")) parameter->type_name = value.start;
  if (is(name, "parameter name")) parameter->name = value.start;
  if (is(name, "base type")) read_base_type(parameter, value);
  if (is(name, "access")) {
    parameter->access = is(value, "read_only")    ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                        : is(value, "write_only") ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
                        : is(value, "read_write") ? CL_KERNEL_ARG_ACCESS_READ_WRITE
                                                  : CL_KERNEL_ARG_ACCESS_NONE;
  }
  if (is(name, "qualifiers")) {
    parameter->qualifiers = (strstr(value.start, "const") ? CL_KERNEL_ARG_TYPE_CONST : 0) | (strstr(value.start, "restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
                            (strstr(value.start, "volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
  }
}

static void read_triple(struct bytes text, size_t *numbers) { sscanf(text.start, "%zu,%zu,%zu", numbers, numbers + 1, numbers + 2); }

static void add_parameter(struct signature *kernel, struct bytes text) {
  size_t numbers[3] = {0};
  read_triple(text, numbers);
  kernel->parameters = resized(kernel->parameters, kernel->count + 1, sizeof *kernel->parameters);
  kernel->parameters[kernel->count++] = (struct parameter){
      numbers[0], .size = numbers[1], .alignment = numbers[2] ?: BUFFER_ALIGNMENT, .offset = kernel->value_bytes, .type_name = "", .name = ""};
  kernel->value_bytes += (numbers[1] + 7) & ~(size_t)7;
}

struct binary binary_of(struct message parts) {
  struct binary binary = {.parts = parts};
  struct signature *kernel = NULL;
  for (size_t i = 0; i < parts.count; i += 2) {
    struct bytes name = parts.parts[i], value = parts.parts[i + 1];
    if (is(name, "type")) {
      binary.type = is(value, "executable") ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                    : is(value, "library")  ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                            : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    } else if (is(name, "kernel")) {
      binary.kernels = resized(binary.kernels, binary.kernel_count + 1, sizeof *kernel);
      *(kernel = &binary.kernels[binary.kernel_count++]) = (struct signature){value.start};
    } else if (kernel) {
      if (is(name, "required size")) read_triple(value, kernel->required_size);
      else if (is(name, "hinted size")) read_triple(value, kernel->hinted_size);
      else if (is(name, "parameter")) add_parameter(kernel, value);
      else if (kernel->count > 0) read_detail(&kernel->parameters[kernel->count - 1], name, value);
    }
  }
  return binary;
}

const struct signature *binary_kernel(const struct binary *binary, const char *name) {
  for (size_t i = 0; i < binary->kernel_count; i++) {
    if (strcmp(binary->kernels[i].name, name) == 0) return &binary->kernels[i];
  }
  return NULL;
}

void binary_free(struct binary *binary) {
  for (size_t i = 0; i < binary->kernel_count; i++) free(binary->kernels[i].parameters);
  free(binary->kernels);
  gpucc_message_free(&binary->parts);
  *binary = (struct binary){0};
}

/* FNV-1a. */
static uint64_t checksum(const void *start, size_t size) {
  uint64_t sum = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; i++) sum = (sum ^ ((const unsigned char *)start)[i]) * 0x100000001b3;
  return sum;
}

size_t binary_write(const struct binary *binary, unsigned char *stored) {
  if (binary->type == CL_PROGRAM_BINARY_TYPE_NONE) return 0;
  struct header header = {.version = VERSION, .part_count = binary->parts.count};
  size_t end = sizeof header;
  for (const struct bytes *part = binary->parts.parts; part < binary->parts.parts + binary->parts.count; part++) {
    uint64_t size = part->size;
    if (stored) memcpy(mempcpy(stored + end, &size, sizeof size), part->start, size);
    end += sizeof size + size;
  }
  if (!stored) return end;
  memcpy(header.magic, MAGIC, sizeof MAGIC);
  header.checksum = checksum(stored + sizeof header, end - sizeof header);
  memcpy(stored, &header, sizeof header);
  return end;
}

static struct bytes take_part(struct bytes stored, size_t *end) {
  uint64_t size;
  struct bytes part = bytes_read(stored, *end, &size, sizeof size) ? bytes_part(stored, *end + sizeof size, size) : (struct bytes){0};
  if (part.start) *end += sizeof size + size;
  return part;
}

/* What follows the last part is ignored: programs add a 0 to the files that they read. */
const char *binary_read(struct bytes stored, cl_device_id device, struct binary *binary) {
  struct header header;
  if (!bytes_read(stored, 0, &header, sizeof header) || memcmp(header.magic, MAGIC, sizeof MAGIC) != 0) return "it is no binary of gpucc's platform";
  if (header.version != VERSION) return "it has the format of a later gpucc";
  struct message parts = {0};
  size_t end = sizeof header;
  while (parts.count < header.part_count) {
    struct bytes name = take_part(stored, &end), value = take_part(stored, &end);
    if (!name.start || !value.start) break;
    char *text = strndup(name.start, name.size);
    gpucc_message_add(&parts, text, value.start, value.size);
    free(text);
  }
  struct bytes target = gpucc_message_get(&parts, "target", 0);
  bool is_whole = target.start && parts.count == header.part_count && checksum(stored.start + sizeof header, end - sizeof header) == header.checksum;
  const char *problem = !is_whole ? "it is damaged or cut short" : !is(target, device->processor) ? "it is for another GPU" : NULL;
  if (problem) gpucc_message_free(&parts);
  else *binary = binary_of(parts);
  return problem;
}
