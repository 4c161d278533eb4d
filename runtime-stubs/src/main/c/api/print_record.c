/* Formats a device printf. Each conversion goes to the C library by itself. Strings are already
   part of the format, since the host cannot read them where they lie. */
#include "services.h"

struct arguments {
  const uint64_t *next, *end;
};

/* Copies flags, width, precision and size to `spec`, with the numbers that stars stand for. */
static const char *read_modifiers(const char *at, const char *end, struct arguments *arguments, char *spec, size_t room) {
  enum { LONGEST_NUMBER = 12 };
  for (size_t used = strlen(spec); at < end && used + LONGEST_NUMBER + 2 < room; at++) {
    if (*at == '*' && arguments->next < arguments->end) {
      int value = (int)*arguments->next++;
      if (at[-1] == '.' && value < 0) used--;
      else used += sprintf(spec + used, "%d", value);
    } else if (strchr("-+ #0123456789.hljzt", *at)) {
      spec[used++] = *at;
    } else if (*at != 'L') { /* A long double is a double on the device. */
      break;
    }
    spec[used] = 0;
  }
  return at;
}

/* One that is malformed, or has no argument, is printed as it stands. */
static const char *print_conversion(FILE *out, const char *percent, const char *end, struct arguments *arguments) {
  char spec[64] = "%";
  const char *letter = read_modifiers(percent + 1, end, arguments, spec, sizeof spec);
  if (letter == end || !strchr("diouxXcpnfFeEgGaA", *letter) || arguments->next == arguments->end) {
    fwrite(percent, 1, letter - percent, out);
    return letter;
  }
  strncat(spec, letter, 1);
  union {
    uint64_t integer;
    double real;
  } value = {*arguments->next++};
  if (strchr("fFeEgGaA", *letter)) fprintf(out, spec, value.real);
  else if (*letter != 'n') fprintf(out, spec, value.integer);
  return letter + 1;
}

void print_record(FILE *out, const uint64_t *words, size_t count) {
  const char *at = (const char *)words, *end = memchr(at, 0, count * sizeof *words);
  if (!end) return;
  struct arguments arguments = {words + (end - at) / sizeof *words + 1, words + count};
  flockfile(out);
  while (at < end) {
    if (*at == '%' && at[1] != '%') {
      at = print_conversion(out, at, end, &arguments);
    } else {
      putc_unlocked(*at, out);
      at += *at == '%' ? 2 : 1;
    }
  }
  funlockfile(out);
}
