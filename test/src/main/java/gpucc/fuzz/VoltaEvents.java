package gpucc.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Random statements at which threads wait for each other, for {@code volta.h}. If all threads run a
 * script of them in order, and each may end after any, then none waits for ever and the result does
 * not depend on the schedule.
 */
final class VoltaEvents {
  /** What a program uses. Few have much, since the analysis is hardest where little is wrong. */
  enum Feature {
    VOTES,
    SHUFFLES,
    WARP_SYNCS,
    BARRIERS,
    FLAGS,
    LOCKS,
    PARTS
  }

  private final Random random;
  private final int threads;
  private final List<Feature> features;

  /** Whether threads may be missing, so that a shuffle has to ask who is there. */
  private final boolean mortal;

  private final boolean fullMasksOnly;
  private int numberedBarriers;

  VoltaEvents(Random random, int threads, List<Feature> features, boolean mortal) {
    this.random = random;
    this.threads = threads;
    this.features = features;
    this.mortal = mortal;
    fullMasksOnly = random.nextInt(3) == 0;
  }

  /** One event or more. */
  List<String> script(int length) {
    List<String> script = new ArrayList<>();
    while (script.size() < length) {
      script.addAll(
          switch (features.get(random.nextInt(features.size()))) {
            case VOTES -> random.nextInt(6) == 0 ? staggered() : masked(vote());
            case SHUFFLES -> masked(shuffle());
            case WARP_SYNCS ->
                exchange(
                    masked(
                        "offer(t); __syncwarp(MASK); accept(t, t.id & ~31 | nextIn(MASK, t.lane));",
                        "__syncwarp(MASK);"));
            case BARRIERS -> barrier();
            case FLAGS -> flag();
            case LOCKS -> random.nextInt(3) == 0 ? masked(groupLock()) : List.of(lock());
            case PARTS -> part();
          });
    }
    return script;
  }

  /** A statement that a thread may run at any time, since what it adds commutes. */
  String lock() {
    String section =
        pick(
            "addTo(TOTAL, t.v);",
            "addTo(TOTAL, t.v);",
            "addTo(TOTAL, __shfl_sync(1u << t.lane, t.v, t.lane));",
            "addTo(TOTAL, __shfl_sync(__activemask(), t.v, t.lane));");
    if (random.nextInt(5) == 0) {
      return "{ u32 ticket = atomicAdd(&t.board->tickets, 1); while (poll(&t.board->served) != ticket) {} %s atomicAdd(&t.board->served, 1); }"
          .formatted(section.replace("TOTAL", "t.memory->totals + LOCKS"));
    }
    String form =
        pick(
            "while (atomicCAS(lock, 0, 1) != 0) {} @ atomicExch(lock, 0);",
            "while (poll(lock) || atomicExch(lock, 1)) {} @ *(volatile u32 *)lock = 0;",
            "for (bool done = false; !done;) if (!atomicExch(lock, 1)) { @ atomicExch(lock, 0); done = true; }",
            "acquire(lock); @ unlock(lock);");
    return "if (t.v %% 4 == 0) { u32 which = %s, *lock = t.board->locks + which; %s }"
        .formatted(
            pick("0", "t.id % LOCKS"),
            form.replace("@", section.replace("TOTAL", "t.memory->totals + which")));
  }

  /** One lane takes the lock for its group, which shuffles while others spin. */
  private String groupLock() {
    return "{ u32 here = __ballot_sync(MASK, true); bool leads = __ffs(here) == t.lane + 1;"
        + " if (leads) while (atomicCAS(t.board->locks, 0, 1) != 0) {}"
        + " mix(t, __shfl_sync(here, t.v, nextIn(here, t.lane)));"
        + " if (leads) { addTo(t.memory->totals, t.v); atomicExch(t.board->locks, 0); } }";
  }

  private String vote() {
    return pick(
        "mix(t, __ballot_sync(MASK, t.v >> 9 & 1));",
        "mix(t, __ballot_sync(MASK, t.v >> 9 & 1));",
        "mix(t, __ballot_sync(MASK, true));",
        "if (__any_sync(MASK, t.v % 19 == 0)) mix(t, 1);",
        "mix(t, __all_sync(MASK, t.v % 23 != 0));",
        "{ bool in = t.v & 64; u32 voters = __ballot_sync(MASK, in); if (in) mix(t, __ballot_sync(voters, t.v & 8)); }",
        random.nextInt(8) == 0
            ? "mix(t, __match_any_sync(MASK, t.v % 3));"
            : "mix(t, __any_sync(MASK, t.v & 2));");
  }

  private String shuffle() {
    if (random.nextInt(20) == 0) return "mix(t, __reduce_add_sync(MASK, t.v));";
    if (mortal) return "mix(t, __shfl_sync(MASK, t.v, nextIn(__ballot_sync(MASK, true), t.lane)));";
    if (!fullMasksOnly) return "mix(t, __shfl_sync(MASK, t.v, nextIn(MASK, t.lane)));";
    return pick(
            "mix(t, __shfl_xor_sync(FULL, t.v, #));",
            "mix(t, __shfl_down_sync(FULL, t.v, #));",
            "mix(t, __shfl_sync(FULL, t.v, t.v >> #));",
            "if (__shfl_sync(FULL, t.v, #) & 32) mix(t, 5);")
        .replace("#", "" + (1 + random.nextInt(20)));
  }

  /** Gives some statements one mask, and keeps out the lanes that it does not name. */
  private List<String> masked(String... statements) {
    int lanes = random.nextBoolean() ? random.nextInt() | 1 : -1 >>> (1 + random.nextInt(31));
    String constant = "0x%xu".formatted(lanes);
    String mask =
        fullMasksOnly
            ? "FULL"
            : pick(
                "FULL",
                constant,
                constant,
                "t.team",
                "(0xffu << (t.lane & 24))",
                "(0x55555555u << t.lane % 2)");
    String guard = mask.equals(constant) ? "if (" + constant + " >> t.lane & 1) { %s }" : "{ %s }";
    return List.of(statements).stream()
        .map(statement -> guard.formatted(statement.replace("MASK", mask)))
        .toList();
  }

  /** Some lanes vote among themselves first, at the place where the others wait for all. */
  private List<String> staggered() {
    String some = "0x%xu".formatted(random.nextInt() | 1);
    return List.of(
        pick(
                "{ bool in = # >> t.lane & 1; for (u32 i = 0; i < 1u + in; i++) mix(t, __ballot_sync(in && i == 0 ? # : FULL, t.v & 4)); }",
                "{ bool in = # >> t.lane & 1; mix(t, __ballot_sync(in ? # : FULL, t.v & 4)); if (in) mix(t, __ballot_sync(FULL, t.v & 4)); }")
            .replace("#", some));
  }

  private static List<String> exchange(List<String> steps) {
    return List.of("{ t.exchanges++; " + steps.getFirst() + " }", steps.getLast());
  }

  private List<String> barrier() {
    if (random.nextInt(6) == 0) return List.of("mix(t, __syncthreads_count(t.v & 16));");
    return exchange(
        List.of(
            "offer(t); __syncthreads(); accept(t, " + otherThread() + ");", "__syncthreads();"));
  }

  /** A thread waits for one that has posted, or in a chain for an earlier one to do so. */
  private List<String> flag() {
    String wait =
        pick(
            "while (poll(t.board->posts + from) < posts) {}",
            "while (atomicAdd(t.board->posts + from, 0) < posts) {}",
            "awaitPosts(t.board->posts + from, posts);");
    String receive = "{ u32 from = %s, posts = %s; " + wait + " collect(t, from, posts); }";
    if (random.nextInt(3) > 0) {
      return List.of("post(t);", receive.formatted(otherThread(), "t.posts"));
    }
    int distance = 8 + random.nextInt(50);
    return List.of(
        "if (t.id >= " + distance + ") " + receive.formatted("t.id - " + distance, "t.posts + 1"),
        "post(t);");
  }

  /** Numbered barriers of some warps. Each event has numbers of its own while they last. */
  private List<String> part() {
    if (numberedBarriers > 12) return barrier();
    int warps = 1 + random.nextInt((1 << (threads / 32)) - 1);
    String guard = "if (" + warps + " >> t.id / 32 & 1) { %s }";
    String first = ++numberedBarriers + ", " + 32 * Integer.bitCount(warps);
    String second = ++numberedBarriers + ", " + 32 * Integer.bitCount(warps);
    String partner = "nextIn(" + warps + ", t.id / 32) * 32 + (t.lane ^ 5)";
    String step =
        pick(
            "offer(t); PART_SYNC(#); accept(t, @);",
            "u32 votes; PART_COUNT(votes, #, t.v & 2); mix(t, votes);",
            "offer(t); if (t.id / 32 == "
                + Integer.numberOfTrailingZeros(warps)
                + ") { PART_ARRIVE(#); } else { PART_SYNC(#); accept(t, @); }");
    return exchange(
        List.of(
            guard.formatted(step.replace("#", first).replace("@", partner)),
            guard.formatted("PART_SYNC(" + second + ");")));
  }

  private String otherThread() {
    return pick("(t.id + " + random.nextInt(threads) + ")", "t.v", "" + random.nextInt(threads))
        + " % t.threads";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
