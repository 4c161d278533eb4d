package gpucc.emulator.host;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;

/**
 * Formats a device {@code printf}. The arguments come as ROCm packs them: 8 bytes each, and a
 * string as its characters, padded to 8. Each conversion goes to the C library's {@code snprintf}.
 * Strings here hold one byte in each character.
 */
final class PrintfFormatter {
  private static final String CONVERSIONS = "diouxXcfFeEgGaAspn";
  private static final String FLOATING = "fFeEgGaA";
  private static final String MODIFIERS = "-+ #0123456789.hljzt";

  /** Takes both an integer and a double: they travel in different registers, and one is used. */
  private static final MethodHandle SNPRINTF = snprintf();

  private PrintfFormatter() {}

  @SuppressWarnings("restricted") // The descriptor is snprintf's.
  private static MethodHandle snprintf() {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow("snprintf"),
        FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_DOUBLE),
        Linker.Option.firstVariadicArg(3));
  }

  /** Reads a string with its terminator and padding. */
  static String string(ByteBuffer data) {
    int start = data.position();
    StringBuilder text = new StringBuilder();
    for (int at = start; at < data.limit() && data.get(at) != 0; at++) {
      text.append((char) (data.get(at) & 0xff));
    }
    data.position(Math.min(data.limit(), start + (text.length() + 8 & ~7)));
    return text.toString();
  }

  /** A conversion that is malformed, or has no argument, is printed as it stands. */
  static byte[] format(String format, ByteBuffer arguments) {
    StringBuilder out = new StringBuilder();
    int at = 0;
    while (at < format.length()) {
      if (format.charAt(at) != '%') {
        out.append(format.charAt(at++));
      } else if (format.startsWith("%%", at)) {
        out.append('%');
        at += 2;
      } else {
        at = appendConversion(out, format, at, arguments);
      }
    }
    return out.toString().getBytes(ISO_8859_1);
  }

  private static int appendConversion(
      StringBuilder out, String format, int start, ByteBuffer arguments) {
    StringBuilder specifier = new StringBuilder("%");
    int at = start + 1;
    for (; at < format.length(); at++) {
      char c = format.charAt(at);
      if (c == '*' && arguments.remaining() >= 8) {
        int value = (int) arguments.getLong();
        boolean precision = format.charAt(at - 1) == '.';
        if (precision && value < 0) specifier.setLength(specifier.length() - 1);
        else specifier.append(value);
      } else if (MODIFIERS.indexOf(c) >= 0) {
        specifier.append(c);
      } else if (c != 'L') { // A long double is a double on the device.
        break;
      }
    }
    if (at == format.length()
        || CONVERSIONS.indexOf(format.charAt(at)) < 0
        || arguments.remaining() < 8) {
      out.append(format, start, at);
      return at;
    }
    char conversion = format.charAt(at);
    if (conversion == 'n') arguments.getLong();
    else out.append(convert(specifier.toString(), conversion, arguments));
    return at + 1;
  }

  private static String convert(String prefix, char conversion, ByteBuffer arguments) {
    try (Arena arena = Arena.ofConfined()) {
      boolean text = conversion == 's';
      long bits =
          text ? arena.allocateFrom(string(arguments), ISO_8859_1).address() : arguments.getLong();
      double real = FLOATING.indexOf(conversion) >= 0 ? Double.longBitsToDouble(bits) : 0;
      String narrow = text ? prefix.replaceAll("[hljzt]", "") : prefix;
      MemorySegment specifier = arena.allocateFrom(narrow + conversion, ISO_8859_1);
      int length = call(MemorySegment.NULL, specifier, bits, real);
      if (length <= 0) return "";
      MemorySegment buffer = arena.allocate(length + 1L);
      call(buffer, specifier, bits, real);
      return new String(buffer.toArray(JAVA_BYTE), 0, length, ISO_8859_1);
    }
  }

  private static int call(MemorySegment buffer, MemorySegment specifier, long bits, double real) {
    try {
      return (int) SNPRINTF.invokeExact(buffer, buffer.byteSize(), specifier, bits, real);
    } catch (Throwable e) {
      throw new IllegalStateException("snprintf failed", e);
    }
  }
}
