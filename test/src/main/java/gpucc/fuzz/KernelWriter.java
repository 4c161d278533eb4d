package gpucc.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a random kernel that ends and has no races. Barriers and warp operations come only where
 * all threads arrive together. Each statement is a line that is safe by itself, so the reducer may
 * drop any: loops count, and a {@code goto} spends fuel.
 */
final class KernelWriter {
  private static final int LABELS = 3;

  /**
   * What a statement may do where it stands.
   *
   * @param together all threads of the block are here
   * @param inLoop it is in a loop that threads may leave one by one
   */
  private record Place(int depth, boolean together, boolean inLoop, boolean mayReturn) {
    Place inner(boolean stillTogether) {
      return new Place(depth + 1, together && stillTogether, inLoop, mayReturn);
    }
  }

  private final Random random;
  private final Expressions expressions;
  private final StringBuilder text = new StringBuilder();
  private final List<String> assignable = new ArrayList<>();
  private final List<String> freeCounters = new ArrayList<>();
  private int functions;
  private int statementsLeft;
  private int labels;
  private String exit = "return %s;";

  KernelWriter(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    expressions = new Expressions(random);
  }

  String write() {
    for (int count = random.nextInt(3); functions < count; functions++) writeFunction();
    text.append("__global__ void kernel(const u32 *").append(expressions.pick("", "__restrict__ "));
    text.append("in, u64 *out, u32 argument) {\n");
    text.append(
        "  __shared__ u32 tile[THREADS], nearby[THREADS * 8] __attribute__((aligned(32)));\n");
    text.append(
        "  u32 *far = areas + (BLOCK * THREADS + THREAD) * 8, *near = nearby + THREAD * 8, *p = far;");
    text.append(" for (u32 i = 0; i < 8; i++) far[i] = near[i] = THREAD + i;\n");
    int pressure = random.nextInt(12);
    declare(
        pressure == 0 ? 100 + random.nextInt(200) : 3 + random.nextInt(pressure < 4 ? 40 : 6),
        pressure == 1 ? 120 : 1 + random.nextInt(4),
        "THREAD");
    statementsLeft = 10 + random.nextInt(50);
    while (statementsLeft > 0) statement(new Place(1, true, false, false));
    // After the last barrier, threads may end early.
    statementsLeft = random.nextInt(8);
    exit = "{ out[BLOCK * THREADS + THREAD] = %s; return; }";
    while (statementsLeft > 0) statement(new Place(1, false, false, true));
    writeChecksum();
    text.append("  out[BLOCK * THREADS + THREAD] = sum;\n}\n");
    return text.toString();
  }

  private void writeFunction() {
    text.append("static __device__ ").append(expressions.pick("", "__noinline__ "));
    text.append("u64 f")
        .append(functions)
        .append("(const u32 *in, u32 argument, u32 x, u32 *far, u32 *near) {\n");
    text.append("  u32 *p = near;\n");
    declare(2 + random.nextInt(random.nextInt(6) == 0 ? 60 : 5), 1, "x");
    statementsLeft = 3 + random.nextInt(10);
    while (statementsLeft > 0) statement(new Place(1, false, false, true));
    text.append("  *p += ").append(expressions.any()).append(";\n");
    writeChecksum();
    text.append("  return sum;\n}\n");
  }

  /** All variables come first, so that a jump crosses no initialisation. */
  private void declare(int count, int uniformCount, String varying) {
    assignable.clear();
    expressions.uniformVariables.clear();
    expressions.uniformVariables.addAll(List.of("argument", "BLOCK"));
    text.append(
        "  u32 fuel = 12, i0 = 0, i1 = 0, i2 = 0, own[8] __attribute__((aligned(8))) = {1, 2, ");
    text.append(varying).append("}; float real = ").append(varying).append(';');
    for (int i = 0; i < count; i++) {
      String type = expressions.pick("u32", "u32", "u32", "u32", "u64", "u16", "int8_t", "bool");
      text.append(" %s v%d = in[(%s * 3 + %2$d) %% WORDS];".formatted(type, i, varying));
      assignable.add("v" + i);
    }
    for (int i = 0; i < uniformCount; i++) {
      text.append(" %s s%d = in[BLOCK + %2$d];".formatted(expressions.pick("u32", "u64"), i));
      expressions.uniformVariables.add("s" + i);
    }
    text.append('\n');
    freeCounters.clear();
    freeCounters.addAll(List.of("i0", "i1", "i2"));
    expressions.variables.clear();
    expressions.variables.addAll(assignable);
    expressions.variables.addAll(List.of(varying, varying, "i0", "i1", "i2"));
  }

  private void writeChecksum() {
    text.append("  u64 sum = own[0] + own[2] * 3 + own[5] * 5 + own[7] * 7 + bitsOf(real);");
    text.append(" for (u32 i = 0; i < 8; i++) sum = sum * 3 + far[i] + 5 * near[i];");
    for (String name : expressions.variables) {
      text.append(" sum = sum * 33 + ").append(name).append(';');
    }
    for (String name : expressions.uniformVariables) {
      text.append(" sum = sum * 33 + ").append(name).append(';');
    }
    text.append('\n');
  }

  private void statement(Place place) {
    statementsLeft--;
    int kind = random.nextInt(-4, place.depth < 5 && statementsLeft > 0 ? 22 : 13);
    switch (kind) {
      case -4, -3, -2 -> memory(place);
      case -1 -> line(place, "real = %s * %s - %s;", real(), real(), real());
      case 6 -> line(place, "own[%s %% 8] = %s;", expressions.any(), expressions.any());
      case 7, 8 -> jumpOrExchange(place);
      case 9 -> call(place);
      case 10 -> {
        if (place.together) line(place, "%s = %s;", uniformVariable(), expressions.uniform());
        else line(place, "%s = %s;", variable(), expressions.uniform());
      }
      case 13, 14, 15 -> conditional(place);
      case 16, 17 -> loop(place);
      case 18 -> choice(place);
      case 19 -> tangle(place);
      case 20, 21 -> stream(place);
      default ->
          line(place, "%s %s %s;", variable(), expressions.pick("=", "^="), expressions.any());
    }
  }

  private String real() {
    return expressions.pick(
        "real", "-real", "__builtin_fabsf(real)", "0.5f", "0.3f", "float(u8(" + variable() + "))");
  }

  private void memory(Place place) {
    String area = expressions.area();
    String other = expressions.area();
    String type = expressions.pick("u8", "u16", "u32", "u32", "u64");
    String index = random.nextBoolean() ? expressions.any() : "" + random.nextInt(8);
    switch (random.nextInt(6)) {
      case 0 -> line(place, "p = %s ? %s : %s;", expressions.condition(false), area, other);
      case 1 -> line(place, "store(%s, %s, load<Record>(%s, %s));", area, index, other, variable());
      case 2 -> {
        int start = random.nextInt(8);
        for (int i = random.nextInt(1, 5); i >= 0; i--) {
          line(place, "store<%s>(%s, %d, %s);", type, area, start++, variable());
        }
      }
      default -> line(place, "store<%s>(%s, %s, %s);", type, area, index, expressions.any());
    }
  }

  private void jumpOrExchange(Place place) {
    String condition = expressions.condition(random.nextInt(4) == 0);
    if (place.together) {
      exchange(place);
    } else if (place.mayReturn && (!place.inLoop || random.nextInt(3) == 0)) {
      line(place, "if (%s) " + exit, condition, expressions.any());
    } else if (place.inLoop) {
      line(place, "if (%s) %s;", condition, expressions.pick("break", "continue"));
    }
  }

  private void exchange(Place place) {
    String target = variable();
    String value = expressions.any();
    String index = expressions.any();
    String read = "BARRIER(); %s = tile[%s %% THREADS]; BARRIER();".formatted(target, index);
    switch (random.nextInt(4)) {
      case 0 -> line(place, "%s = SHUFFLE(%s, %s);", target, value, index);
      case 1 -> line(place, "%s = BALLOT(%s);", target, expressions.condition(false));
      case 2 -> line(place, "tile[THREAD] = %s; %s", value, read);
      default ->
          line(
              place,
              "tile[THREAD] = 0; BARRIER(); if (%s) atomicAdd(&tile[%s %% THREADS], u32(%s)); %s",
              expressions.condition(false),
              random.nextBoolean() ? expressions.uniform() : expressions.any(),
              value,
              read);
    }
  }

  private void call(Place place) {
    if (functions == 0 || freeCounters.size() < 2) return;
    line(
        place,
        "%s = f%d(in, argument, %s, %s, %s);",
        variable(),
        random.nextInt(functions),
        expressions.any(),
        expressions.area(),
        expressions.area());
  }

  private void conditional(Place place) {
    boolean uniform = random.nextInt(3) == 0;
    line(place, "if (%s) {", expressions.condition(uniform));
    body(place.inner(uniform));
    if (random.nextBoolean()) {
      line(place, "} else {");
      body(place.inner(uniform));
    }
    line(place, "}");
  }

  /**
   * The counter outlives the loop, so its value differs between threads that left at other times.
   */
  private void loop(Place place) {
    if (freeCounters.isEmpty()) return;
    String counter = freeCounters.removeLast();
    int kind = random.nextInt(4);
    String limit = kind == 0 ? "" + random.nextInt(1, 6) : expressions.uniform() + " % 5";
    if (kind > 1) limit = expressions.any() + " % 5";
    boolean together = place.together && kind < 2 && random.nextBoolean();
    line(place, "for (%1$s = 0; %1$s < %2$s; %1$s++) {", counter, limit);
    body(new Place(place.depth + 1, together, !together, place.mayReturn));
    line(place, "}");
    freeCounters.add(counter);
  }

  /** Reads the input up to its last word, so that a load of one trip too many faults. */
  private void stream(Place place) {
    if (freeCounters.isEmpty()) return;
    String counter = freeCounters.removeLast();
    boolean together = place.together && random.nextBoolean();
    String start = together ? expressions.uniform() : expressions.any();
    line(
        place,
        "for (%1$s = %2$s %% 11; %1$s < 10; %1$s += %3$d) {",
        counter,
        start,
        random.nextInt(1, 4));
    Place inner = new Place(place.depth + 1, together, !together, false);
    String at = "WORDS - 10 + " + counter + " - THREAD";
    for (int count = random.nextInt(1, 4); count > 0; count--) {
      String read =
          expressions.pick(
              "in[%s]",
              "in[in[%s] %% WORDS]",
              "in[%1$s - 1] * in[%1$s]",
              "((const u8 *)in)[(%s) * 4 + 3]",
              "(%1$s + 5 < WORDS ? in[%1$s + 5] : 7)");
      line(inner, "%s += %s;", variable(), read.formatted(at));
      if (together && random.nextBoolean()) exchange(inner);
    }
    body(inner);
    line(place, "}");
    freeCounters.add(counter);
  }

  private void choice(Place place) {
    line(
        place,
        "switch (%s %% 6) {",
        random.nextBoolean() ? expressions.any() : expressions.uniform());
    for (int value = random.nextInt(2); value < 6; value += random.nextInt(1, 4)) {
      line(place, value == 3 ? "default:;" : "case " + value + ":;");
      body(place.inner(false));
      if (random.nextInt(3) > 0) line(place, "  break;");
    }
    line(place, "}");
  }

  /** Labels, and jumps among them in both directions, which often makes irreducible loops. */
  private void tangle(Place place) {
    int first = labels;
    labels += LABELS;
    line(place, "{");
    Place inner = place.inner(false);
    for (int i = 0; i < LABELS; i++) {
      String condition = expressions.condition(random.nextInt(4) == 0);
      line(
          inner,
          "if (fuel && %s) { fuel--; goto l%d; }",
          condition,
          first + random.nextInt(LABELS));
      if (random.nextBoolean()) statement(inner);
      line(inner, "l%d:;", first + i);
      statement(inner);
    }
    line(place, "}");
  }

  private void body(Place place) {
    for (int count = random.nextInt(1, 4); count > 0; count--) statement(place);
  }

  private String variable() {
    return assignable.get(random.nextInt(assignable.size()));
  }

  private String uniformVariable() {
    return "s" + random.nextInt(expressions.uniformVariables.size() - 2);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Some forms are put together at run time.
  private void line(Place place, String form, Object... parts) {
    text.append("  ".repeat(place.depth)).append(form.formatted(parts)).append('\n');
  }
}
