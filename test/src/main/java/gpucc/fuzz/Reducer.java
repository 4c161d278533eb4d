package gpucc.fuzz;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Shrinks a failing case by dropping statements, largest first, and then the braces around others,
 * for as long as it fails alike. Several attempts go in one file.
 */
final class Reducer {
  private static final int ATTEMPTS_IN_A_FILE = 12;

  /** Without these lines, a program would not build, or would read what it has not initialised. */
  private static final Pattern ESSENTIAL =
      Pattern.compile(
          "^\\S|^\\s*(}|else|return|out\\[|\\*out|__shared__|l\\d+:|for \\([ijk] =)"
              + "|^\\s*(const |volatile |struct |union )*(u\\d+|u?int(\\d+_t)?|[SU]\\d+) ");

  private final Judge judge;
  private final Instant deadline;
  private final List<String> lines;
  private BitSet dropped = new BitSet();
  private Judge.Failure smallest;

  Reducer(Judge judge, Judge.Failure failure, Duration limit) {
    this.judge = judge;
    this.smallest = failure;
    this.lines = failure.culprit().source().lines().toList();
    this.deadline = Instant.now().plus(limit);
  }

  Judge.Failure reduce() throws IOException {
    // A crash spoils a whole file, so only wrong results are worth trying together.
    int size = smallest.symptom().equals(Judge.WRONG_RESULT) ? ATTEMPTS_IN_A_FILE : 1;
    List<BitSet> cuts = cuts();
    while (!cuts.isEmpty() && Instant.now().isBefore(deadline)) {
      List<BitSet> taken = cuts.subList(0, Math.min(size, cuts.size()));
      List<BitSet> harmless = thatStillFail(List.copyOf(taken));
      taken.clear();
      if (harmless.isEmpty()) continue;
      // Each of them is harmless alone; take as many as are together.
      for (int i = 1; i < harmless.size(); i++) harmless.get(i).or(harmless.get(i - 1));
      if (harmless.size() > 1) harmless = thatStillFail(harmless);
      if (!harmless.isEmpty()) dropped = with(harmless.getLast());
      cuts.removeIf(cut -> dropped.get(cut.nextSetBit(0)));
    }
    return smallest;
  }

  private List<BitSet> cuts() {
    List<BitSet> statements = new ArrayList<>();
    List<BitSet> braces = new ArrayList<>();
    for (int start = 0; start < lines.size(); start++) {
      if (ESSENTIAL.matcher(lines.get(start)).find() || isBody(start)) continue;
      int end = endOfStatement(start);
      BitSet whole = new BitSet();
      whole.set(start, end);
      statements.add(whole);
      if (lines.get(start).matches("\\s*if .*\\{")) {
        BitSet frame = new BitSet();
        String indent = lines.get(start).replaceFirst("\\S.*", "");
        for (int i = start; i < end; i++) frame.set(i, !lines.get(i).startsWith(indent + " "));
        braces.add(frame);
      }
    }
    statements.sort(Comparator.comparingInt(BitSet::cardinality).reversed());
    statements.addAll(braces);
    return statements;
  }

  /** Csmith puts the body of a statement on lines of its own. */
  private boolean isBody(int line) {
    return line > 0 && lines.get(line - 1).matches(".*(\\)|else)\\s*");
  }

  private int endOfStatement(int start) {
    int depth = 0;
    int end = start;
    do {
      for (char c : lines.get(end++).toCharArray()) {
        if (c == '{') depth++;
        if (c == '}') depth--;
      }
    } while (end < lines.size()
        && (depth > 0 || isBody(end) || lines.get(end).strip().startsWith("else")));
    return end;
  }

  private BitSet with(BitSet cut) {
    BitSet all = (BitSet) dropped.clone();
    all.or(cut);
    return all;
  }

  /** Also keeps the last failure among them as the smallest. */
  private List<BitSet> thatStillFail(List<BitSet> cuts) throws IOException {
    List<Case> attempts = new ArrayList<>();
    for (BitSet cut : cuts) {
      BitSet gone = with(cut);
      StringBuilder source = new StringBuilder();
      for (int i = gone.nextClearBit(0); i < lines.size(); i = gone.nextClearBit(i + 1)) {
        source.append(lines.get(i)).append('\n');
      }
      attempts.add(smallest.culprit().variant(attempts.size(), source.toString()));
    }
    List<BitSet> harmless = new ArrayList<>();
    for (Judge.Failure failure : judge.judge(attempts, List.of(smallest.setting())).failures()) {
      if (!gist(failure).equals(gist(smallest))) continue;
      smallest = failure;
      harmless.add(cuts.get((int) failure.culprit().id()));
    }
    return harmless;
  }

  private static String gist(Judge.Failure failure) {
    return failure.symptom().lines().findFirst().orElse("").replaceAll("0x\\w+|\\d+", "");
  }
}
