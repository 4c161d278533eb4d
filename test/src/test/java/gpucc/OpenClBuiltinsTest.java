package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Calls OpenCL's built-ins on edge cases and random values, on the emulator and with PoCL, and
 * compares. The property {@code opencl.shapes} is a list such as {@code float3,uchar}, or {@code
 * all}.
 */
class OpenClBuiltinsTest {
  private static final String SHAPES = System.getProperty("opencl.shapes", "float,uchar3,long");
  private static final List<String> INTEGERS = List.of("char", "short", "int", "long");
  private static final int ROWS = 256;
  private static final int MAX_WIDTH = 16;
  private static final int OPERANDS = 6;
  private static final double[] EDGES = {
    0,
    0.5,
    1,
    1.5,
    2,
    2.5,
    3,
    127.5,
    255.5,
    65519,
    0x1p31,
    0x1p32,
    0x1p63,
    0x1p64,
    1e-7,
    1e-40,
    1e-310,
    Float.MAX_VALUE,
    1e300,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private record Shape(String element, int width) {
    boolean isReal() {
      return element.equals("float") || element.equals("double");
    }

    int bytes() {
      if (isReal()) return element.equals("float") ? 4 : 8;
      return 1 << INTEGERS.indexOf(element.replaceFirst("^u", ""));
    }

    String expand(String text) {
      String suffix = width == 1 ? "" : "" + width;
      String like = INTEGERS.get(Integer.numberOfTrailingZeros(bytes())) + suffix;
      return text.replace("$T", element + suffix)
          .replace("$U", "u" + like)
          .replace("$I", like)
          .replace("$N", suffix);
    }
  }

  private record Call(List<String> types, String error, String text) {
    boolean takes(Shape shape) {
      return List.of("any", shape.element, shape.isReal() ? "real" : "integer")
              .contains(types.getFirst())
          && (types.size() == 1 || types.contains("" + shape.width));
    }
  }

  @TempDir static Path tools;
  @TempDir Path directory;

  @BeforeAll
  static void buildRunner() throws IOException {
    Files.writeString(tools.resolve("runner.cpp"), resource("opencl-runner.cpp"));
    Project.gpucc("runner.cpp", "-o", "ours").in(tools).output();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100"})
  void workAcrossWaves(String target) throws IOException {
    int items = 150;
    Files.writeString(directory.resolve("k.cl"), resource("opencl-groups.cl"));
    Files.write(directory.resolve("k.in"), new byte[8 * items]);
    Project.gpucc("-cl-std=CL2.0", "-mcpu=" + target, "k.cl", "-o", "k.hsaco")
        .in(directory)
        .output();
    String printed = Command.of(tools.resolve("ours"), "k.hsaco", items, 1).in(directory).output();
    LongBuffer failedLines = written();
    for (int i = 0; i < items; i++) assertEquals(0, failedLines.get(i), "work-item " + i);
    assertEquals("2% of  2.0, 0.5 0x1,0x2,0xff -1,-1\n", printed);
  }

  private static Stream<Shape> shapes() {
    if (SHAPES.equals("all")) {
      return Stream.of("char uchar short ushort int uint long ulong float double".split(" "))
          .flatMap(type -> Stream.of(1, 2, 3, 4, 8, 16).map(width -> new Shape(type, width)));
    }
    return Stream.of(SHAPES.split(","))
        .map(
            name ->
                new Shape(
                    name.replaceAll("\\d", ""),
                    Math.max(1, Integer.parseInt("0" + name.replaceAll("\\D", "")))));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = OpenClBuiltinsTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Test
  void agreeWithPocl() throws IOException {
    Path vendors = Oracle.poclVendors();
    Oracle.file(Path.of("/usr/include/CL/cl.h"));
    List<Call> table =
        resource("opencl-calls.txt")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" \\| "))
            .map(fields -> new Call(List.of(fields[0].split(" ")), fields[1], fields[2]))
            .toList();
    Oracle.tool("g++", "-DPEER", "runner.cpp", "-lOpenCL", "-o", "peer").in(tools).output();

    Map<String, String> differences = new LinkedHashMap<>();
    for (Shape shape : shapes().toList()) {
      List<Call> calls = table.stream().filter(call -> call.takes(shape)).toList();
      Files.writeString(directory.resolve("k.cl"), kernel(shape, calls));
      ByteBuffer inputs = inputs(shape);
      Files.write(directory.resolve("k.in"), inputs.array());
      Project.gpucc("-cl-std=CL2.0", "k.cl", "-o", "k.hsaco").in(directory).output();
      int words = calls.size() * (shape.width + 1);
      LongBuffer ours = results(Command.of(tools.resolve("ours"), "k.hsaco"), words);
      Command peer = Command.of(tools.resolve("peer"), "k.cl").env("OCL_ICD_VENDORS", vendors);
      LongBuffer theirs = results(peer.env("POCL_CACHE_DIR", directory), words);
      for (int i = 0; i < ours.limit(); i++) {
        Call call = calls.get(i % words / (shape.width + 1));
        int slot = i % (shape.width + 1);
        boolean isExact = slot == 0 || call.error.equals("=");
        if (isExact
            ? ours.get(i) == theirs.get(i)
            : isNear(ours.get(i), theirs.get(i), call, shape)) {
          continue;
        }
        String operands = slot == 0 ? "size" : operands(shape, inputs, i / words, slot - 1);
        differences.putIfAbsent(
            shape.expand("$T: " + call.text),
            "%s gives %s, not %s"
                .formatted(operands, show(ours.get(i), isExact), show(theirs.get(i), isExact)));
      }
    }
    assertEquals(
        "", String.join("\n", differences.entrySet().stream().map(Object::toString).toList()));
  }

  private LongBuffer results(Command runner, int words) throws IOException {
    runner.with(ROWS, words).in(directory).output();
    return written();
  }

  private LongBuffer written() throws IOException {
    byte[] bytes = Files.readAllBytes(directory.resolve("k.out"));
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
  }

  /** For each call a row holds the size of the result, then its elements as long or double. */
  private static String kernel(Shape shape, List<Call> calls) {
    StringBuilder text =
        new StringBuilder("kernel void k(global long *out, global const $T *in) {\n");
    text.append("out += get_global_id(0) * %d;\n".formatted(calls.size() * (shape.width + 1)));
    int step = MAX_WIDTH / (shape.width == 3 ? 4 : shape.width);
    text.append("in += get_global_id(0) * %d;\n".formatted(OPERANDS * step));
    for (int i = 0; i < OPERANDS; i++) {
      text.append("$T %c = in[%d];\n".formatted("abcxyz".charAt(i), i * step));
    }
    text.append("$T f; int$N e, n = convert_int$N(z); ushort bits[16];\n");
    for (Call call : calls) {
      text.append("{ __typeof__(%s) r = %1$s; *out++ = sizeof r;".formatted(call.text));
      boolean isScalar =
          shape.width == 1 || call.text.matches("(fast_)?(any|all|dot|length|distance)\\(.*");
      for (int i = 0; i < shape.width; i++) {
        String element = isScalar ? "r" : "r.s" + Integer.toHexString(i);
        text.append(
            (call.error.equals("=") ? " *out++ = %s;" : " *out++ = as_long((double)%s);")
                .formatted(element));
      }
      text.append(" }\n");
    }
    return shape.expand(text + "}\n");
  }

  private static ByteBuffer inputs(Shape shape) {
    Random random = new Random(shape.expand("$T").hashCode());
    int count = ROWS * OPERANDS * MAX_WIDTH;
    ByteBuffer buffer = ByteBuffer.allocate(count * shape.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count; i++) {
      boolean isModerate = i / MAX_WIDTH % OPERANDS >= OPERANDS / 2;
      if (shape.isReal()) {
        double value = real(random, isModerate) * (random.nextBoolean() ? 1 : -1);
        if (shape.bytes() == 4) buffer.putFloat((float) value);
        else buffer.putDouble(value);
      } else {
        long edge = (1L << (8 * shape.bytes() - 1)) * random.nextInt(2) + random.nextInt(-2, 2);
        long value = random.nextInt(3) == 0 ? edge : random.nextLong() >> random.nextInt(64);
        for (int k = 0; k < shape.bytes(); k++) buffer.put((byte) (value >> 8 * k));
      }
    }
    return buffer;
  }

  private static double real(Random random, boolean isModerate) {
    return switch (isModerate ? 0 : random.nextInt(4)) {
      case 0 -> random.nextDouble(0.1, 10);
      case 1 -> random.nextDouble();
      case 2 -> Math.scalb(random.nextDouble(), random.nextInt(-40, 70));
      default -> EDGES[random.nextInt(EDGES.length)];
    };
  }

  /** Either side may be off by the whole bound, and only exact functions must agree on -0. */
  private static boolean isNear(long ourBits, long theirBits, Call call, Shape shape) {
    double ours = Double.longBitsToDouble(ourBits);
    double theirs = Double.longBitsToDouble(theirBits);
    double ulp = shape.element.equals("float") ? Math.ulp((float) theirs) : Math.ulp(theirs);
    int bound = Integer.parseInt(call.error);
    return Double.compare(ours, theirs) == 0
        || (bound > 0 && Double.isFinite(theirs) && Math.abs(ours - theirs) <= 2 * bound * ulp);
  }

  private static String operands(Shape shape, ByteBuffer inputs, int row, int lane) {
    List<Object> values = new ArrayList<>();
    for (int operand = 0; operand < OPERANDS; operand++) {
      int at = ((row * OPERANDS + operand) * MAX_WIDTH + lane) * shape.bytes();
      values.add(
          switch (shape.bytes()) {
            case 1 -> "" + inputs.get(at);
            case 2 -> "" + inputs.getShort(at);
            case 4 -> shape.isReal() ? "" + inputs.getFloat(at) : "" + inputs.getInt(at);
            default -> shape.isReal() ? "" + inputs.getDouble(at) : "" + inputs.getLong(at);
          });
    }
    return values.toString();
  }

  private static String show(long bits, boolean isInteger) {
    return isInteger ? "" + bits : "" + Double.longBitsToDouble(bits);
  }
}
