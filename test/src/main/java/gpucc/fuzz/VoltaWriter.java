package gpucc.fuzz;

import gpucc.fuzz.VoltaEvents.Feature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Writes a kernel that has one right answer under any fair schedule, and under no other. Its
 * threads run one script of {@link VoltaEvents}, but each on a way of its own through branches,
 * loops, jumps and calls that hold copies of the script's parts. So threads meet at different
 * places.
 */
final class VoltaWriter {
  static final String PROLOGUE =
      """
      static __device__ __noinline__ void acquire(u32 *lock) { while (atomicCAS(lock, 0, 1) != 0) {} }
      static __device__ __noinline__ void unlock(u32 *lock) { atomicExch(lock, 0); }
      static __device__ __noinline__ void awaitPosts(u32 *at, u32 posts) { while (poll(at) < posts) {} }
      """;

  /** The last ones have a partial warp, or rows that warps straddle. */
  private static final int[][] SHAPES = {
    {32, 1}, {64, 1}, {64, 1}, {96, 1}, {128, 1}, {32, 3}, {48, 2}, {80, 1}, {20, 2}
  };

  private static final String[] TYPES = {"u32", "u64", "float", "double", "short"};

  /** Values of several sizes that live across the waits of each function. */
  private static final String LOCALS =
      "u64 wide = t.v * 0x100000003ull; float real = t.id; bool odd = t.v & 1;";

  private static final String LOCALS_USED = "mix(t, u32(wide >> 20) + u32(real) + odd);";

  /** Parts each warp in two by its data. */
  private static final String TEAMS =
      " t.team = __ballot_sync(FULL, odd); if (!odd) t.team = ~t.team;";

  private final Random random;

  /**
   * More parameters for what is called through pointers. They differ between the programs of a
   * file, whose calls could otherwise reach each other's functions.
   */
  private final String parameters;

  private final int[] shape;
  private final List<Feature> features;
  private final boolean exits;

  /** Whether its branches seldom part a warp, so that lockstep is right or nearly so. */
  private final boolean calm;

  private final boolean endsUnevenly;
  private final VoltaEvents events;
  private final StringBuilder functions = new StringBuilder();
  private StringBuilder text = new StringBuilder();
  private int indent = 1;
  private int names;
  private int formsLeft;
  private boolean inKernel = true;

  VoltaWriter(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    parameters =
        LongStream.of(1, 5, 25)
            .mapToObj(digit -> ", " + TYPES[(int) (seed / digit % TYPES.length)])
            .collect(Collectors.joining());
    shape = SHAPES[random.nextInt(SHAPES.length)];
    calm = random.nextInt(3) == 0;
    exits = random.nextInt(4) == 0;
    endsUnevenly = random.nextInt(3) == 0;
    int threads = shape[0] * shape[1];
    boolean mortal = exits || endsUnevenly || threads % 32 != 0;
    List<Feature> all = new ArrayList<>(List.of(Feature.values()));
    if (mortal) all.remove(Feature.PARTS);
    Collections.shuffle(all, random);
    features = all.subList(0, 1 + random.nextInt(1 + random.nextInt(4)));
    events = new VoltaEvents(random, threads, features, mortal);
  }

  String write() {
    if (random.nextBoolean()) {
      line(
          "__shared__ Board board; t.board = &board;"
              + " for (u32 i = t.id; i < sizeof board / 4; i += t.threads) ((u32 *)&board)[i] = 0; __syncthreads();");
    }
    formsLeft = 1 + random.nextInt(1 + random.nextInt(9));
    if (!endsUnevenly || random.nextBoolean()) {
      run(events.script(1 + random.nextInt(4)), 1 + random.nextInt(1 + random.nextInt(3)));
    }
    if (endsUnevenly) {
      formsLeft += 1 + random.nextInt(3);
      runAnyNumberOfTimes(events.script(1 + random.nextInt(2)), "");
    }
    line("%s", LOCALS_USED + " " + farewell());
    String id = shape[1] > 1 ? "threadIdx.x + blockDim.x * threadIdx.y" : "threadIdx.x";
    boolean hasTeams = (functions + "" + text).contains("t.team");
    return """
        %s__global__ void kernel(Shape<%d, %d>, Memory *memory, u32 argument) {
        Thread t = {memory, &memory->board, argument, %d, %s};
        t.lane = t.id %% 32, t.v = memory->in[t.id]; %s%s
        %s}
        """
        .formatted(
            functions,
            shape[0],
            shape[1],
            shape[0] * shape[1],
            id,
            LOCALS,
            hasTeams ? TEAMS : "",
            text);
  }

  /** Every thread runs the script so many times, unless it ends on the way. */
  private void run(List<String> script, int times) {
    noise();
    if (times > 1 && (formsLeft <= 0 || random.nextBoolean())) {
      repeat(script, times);
    } else if (times == 1 && script.size() > 1 && random.nextInt(3) == 0) {
      int cut = 1 + random.nextInt(script.size() - 1);
      run(script.subList(0, cut), 1);
      run(script.subList(cut, script.size()), 1);
    } else if (times > 1 || (formsLeft > 0 && random.nextInt(6) > 0)) {
      formsLeft--;
      diverge(() -> run(script, times));
    } else {
      script.forEach(event -> line("%s", event));
    }
  }

  private void repeat(List<String> script, int times) {
    Runnable once = () -> run(script, 1);
    int n = names++;
    switch (formsLeft-- > 0 ? random.nextInt(4) : -1) {
      case 0 -> {
        line("bool c%d = %s;", n, condition());
        block("if (c%d)".formatted(n), once);
        block("", () -> run(script, times - 1));
        block("if (!c%d)".formatted(n), once);
      }
      case 1 -> {
        line("u32 c%d = 0;", n);
        runAnyNumberOfTimes(script, "c%1$d < %2$d && ++c%1$d".formatted(n, times));
        block("for (; c%1$d < %2$d; c%1$d++)".formatted(n, times), once);
      }
      default -> {
        String hidden =
            pick("", " + (t.argument >> 30)", " + (t.id >> t.argument / 0x1000000 + 9)");
        block("for (u32 i%1$d = 0; i%1$d < %2$d%3$s; i%1$d++)".formatted(n, times, hidden), once);
      }
    }
  }

  /** Every thread runs one copy of the body, once. */
  private void diverge(Runnable body) {
    int n = names++;
    switch (random.nextInt(10)) {
      case 0, 1 -> {
        block("if (%s)".formatted(condition()), body);
        block("else", body);
      }
      case 2, 3 -> {
        line("bool c%d = %s;", n, condition());
        block("if (c%d)".formatted(n), body);
        block("if (!c%d)".formatted(n), body);
      }
      case 4 -> {
        line("u32 c%d = %s;", n, number());
        String rounds = pick("3", "3 + t.argument % 2", "c" + n + " + 1");
        block(
            "for (u32 i%1$d = 0; i%1$d < %2$s; i%1$d++)".formatted(n, rounds),
            () -> block("if (i%1$d == c%1$d)".formatted(n), body));
      }
      case 5 ->
          block(
              "switch (%s)".formatted(number()),
              () -> {
                for (String label : List.of("case 0:", "case 1:", "default:")) {
                  block(label, body);
                  line("break;");
                }
              });
      case 6 -> {
        line("u32 i%1$d = 0, c%1$d = %2$s; if (%3$s) goto inside%1$d;", n, number(), condition());
        line("again%d: mix(t, 3);", n);
        block("inside%1$d: if (i%1$d == c%1$d)".formatted(n), body);
        line("if (++i%1$d < 3) goto again%1$d;", n);
      }
      default -> call(body, n);
    }
  }

  private void call(Runnable body, int n) {
    switch (random.nextInt(5)) {
      case 0 -> {
        function(
            "static __device__ %svoid f%d(Thread &t)".formatted(pick("", "__noinline__ "), n),
            body,
            "");
        line(
            pick("f%1$d(t);", "if (%2$s) f%1$d(t); else { mix(t, 9); f%1$d(t); }"), n, condition());
      }
      case 1 -> {
        Runnable descend =
            () -> {
              block("if (depth == 0)", body);
              line("else f%d(t, depth - 1);", n);
            };
        function("static __device__ void f%d(Thread &t, u32 depth)".formatted(n), descend, "");
        line("f%d(t, %s);", n, number());
      }
      case 2 -> {
        function(
            "struct A%d { __device__ virtual void run(Thread &t%s)".formatted(n, parameters),
            body,
            "};");
        function(
            "struct B%1$d : A%1$d { __device__ void run(Thread &t%2$s) override"
                .formatted(n, parameters),
            body,
            "};");
        line("{ A%1$d a; B%1$d b; (%2$s ? &a : &b)->run(t, 1, 2, 3); }", n, condition());
      }
      case 3 -> {
        function("static __device__ void f%d(Thread &t%s)".formatted(n, parameters), body, "");
        function("static __device__ void g%d(Thread &t%s)".formatted(n, parameters), body, "");
        line(
            "{ void (*volatile chosen)(Thread &%3$s) = %2$s ? f%1$d : g%1$d; chosen(t, 1, 2, 3); }",
            n, condition(), parameters);
      }
      default -> {
        Runnable early =
            () -> {
              block(
                  "if (%s)".formatted(condition()),
                  () -> {
                    body.run();
                    line("return;");
                  });
              body.run();
            };
        function("static __device__ __noinline__ void f%d(Thread &t)".formatted(n), early, "");
        line("f%d(t);", n);
      }
    }
  }

  /** Any control flow at all, whose leaves run the whole script if they get a {@code permit}. */
  private void runAnyNumberOfTimes(List<String> script, String permit) {
    Runnable inner = () -> runAnyNumberOfTimes(script, permit);
    int n = names++;
    switch (formsLeft-- > 0 ? random.nextInt(6) : -1) {
      case 0, 1 -> {
        block("if (%s)".formatted(condition()), inner);
        if (random.nextBoolean()) block("else", inner);
      }
      case 2, 3 -> {
        inner.run();
        inner.run();
      }
      case 4, 5 ->
          block(
              "for (u32 i%1$d = %2$s; i%1$d < 2; i%1$d++)".formatted(n, number()),
              () -> {
                if (random.nextBoolean()) {
                  line("if (%s) %s;", condition(), pick("break", "continue"));
                }
                inner.run();
                if (random.nextInt(3) == 0) line("if (%s) break;", condition());
              });
      default -> block(permit.isEmpty() ? "" : "if (" + permit + ")", () -> run(script, 1));
    }
  }

  /** What a thread may do between any two events. */
  private void noise() {
    switch (random.nextInt(9)) {
      case 0 -> line("mix(t, %d); wide += t.v; odd = !odd;", random.nextInt(100));
      case 1 -> line("for (u32 i = t.v %% 4; i > 0; i--) real += i;");
      case 2 -> {
        if (features.contains(Feature.LOCKS)) line("%s", events.lock());
      }
      case 3, 4, 5 -> {
        if (!exits) return;
        String end = inKernel && random.nextInt(4) > 0 ? "return;" : "EXIT();";
        line("if (%s && %s) { %s %s }", condition(), condition(), farewell(), end);
      }
      default -> {}
    }
  }

  /** A thread that ends lets nobody wait for its posts. */
  private String farewell() {
    String posts = " __threadfence(); atomicExch(t.board->posts + t.id, FULL);";
    return "t.memory->out[t.id] = t.v;" + (features.contains(Feature.FLAGS) ? posts : "");
  }

  private String condition() {
    if (calm ? random.nextInt(8) > 0 : random.nextInt(4) == 0) {
      return pick(
          "(t.id / 32 == 1)",
          "(t.id / 64 == 0)",
          "(t.id <= " + (31 + random.nextInt(2)) + ")",
          "(threadIdx.x < " + 32 * (1 + random.nextInt(2)) + ")",
          "(t.memory->in[t.id / 32] & 4)",
          "(t.argument >> " + random.nextInt(8) + " & 1)");
    }
    return pick(
        "(t.v & 256)",
        "(t.v % 5 == 0)",
        "(t.lane & 1)",
        "(t.lane < " + (1 + random.nextInt(31)) + ")",
        "(t.id == " + random.nextInt(40) + ")",
        "(t.id < " + (16 + 32 * random.nextInt(2)) + ")");
  }

  /** From 0 to 2. */
  private String number() {
    if (calm) return pick("t.id / 32 % 3", "t.argument % 3", "u32(bool" + condition() + ")");
    return pick("t.v % 3", "t.lane % 3", "u32(bool" + condition() + ")");
  }

  private void function(String head, Runnable body, String tail) {
    StringBuilder outer = text;
    int outerIndent = indent;
    boolean outerIsKernel = inKernel;
    text = new StringBuilder();
    indent = 1;
    inKernel = false;
    line(LOCALS);
    body.run();
    line(LOCALS_USED);
    functions.append(head).append(" {\n").append(text).append('}').append(tail).append('\n');
    text = outer;
    indent = outerIndent;
    inKernel = outerIsKernel;
  }

  private void block(String head, Runnable body) {
    line("%s", (head + " {").strip());
    indent++;
    body.run();
    indent--;
    line("}");
  }

  @SuppressWarnings(
      "AnnotateFormatMethod") // Some formats ignore arguments, or are picked at random.
  private void line(String format, Object... arguments) {
    text.append("  ".repeat(indent)).append(format.formatted(arguments)).append('\n');
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
