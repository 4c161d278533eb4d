/* The images that are the compiler's to read: PTX and relocatable device code. */
#include <ctype.h>
#include <endian.h>

#include "image.h"

static const char RELOCATABLE[] = "GPUCCRDC", BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

/* PTX starts with a directive or a comment. */
static bool is_text(struct bytes image) {
  size_t at = bytes_start_with(image, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  while (at < image.size && isspace((unsigned char)image.start[at])) at++;
  return at < image.size && (image.start[at] == '.' || image.start[at] == '/');
}

bool image_is_source(struct bytes image) { return is_text(image) || bytes_start_with(image, RELOCATABLE); }

size_t image_source_size(struct bytes image) {
  if (is_text(image)) return strnlen(image.start, image.size);
  uint32_t payload;
  size_t header = strlen(RELOCATABLE) + 2 * sizeof payload;
  bool is_open = image.size == UNBOUNDED(NULL).size && bytes_start_with(image, RELOCATABLE);
  return is_open && bytes_read(image, header - sizeof payload, &payload, sizeof payload) ? header + be32toh(payload) : image.size;
}

bool image_is_nvidias(struct bytes image) {
  enum { MACHINE_OFFSET = 18, NVIDIA_MACHINE = 190 };
  uint16_t machine;
  if (bytes_start_with(image, "\x50\xed\x55\xba") || bytes_start_with(image, "\xb1\x43\x62\x46")) return true;
  return bytes_start_with(image, "\177ELF") && bytes_read(image, MACHINE_OFFSET, &machine, sizeof machine) && machine == NVIDIA_MACHINE;
}
