package gpucc.fuzz;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Shrinks a failing case by dropping runs of whole statements, for as long as it fails alike. */
final class Reducer {
  /** Without these lines, a program could read what it has not initialised. */
  private static final Pattern ESSENTIAL =
      Pattern.compile("^\\S|^\\s*(return|out\\[|\\*out|u\\d+ |__shared__|l\\d+:|for \\([ijk] =)");

  private final Judge judge;
  private final Instant deadline;
  private Judge.Failure smallest;

  Reducer(Judge judge, Judge.Failure failure, Duration limit) {
    this.judge = judge;
    this.smallest = failure;
    this.deadline = Instant.now().plus(limit);
  }

  Judge.Failure reduce() throws IOException {
    List<String> lines = smallest.culprit().source().lines().toList();
    for (int length = lines.size() / 2; length >= 1; length /= 2) {
      int start = 0;
      while (start < lines.size() && Instant.now().isBefore(deadline)) {
        int end = endOfRun(lines, start, length);
        List<String> fewer = new ArrayList<>(lines);
        fewer.subList(start, end).clear();
        if (2 * (end - start) <= length) start++;
        else if (stillFails(fewer)) lines = fewer;
        else start = length > 2 ? end : start + 1;
      }
    }
    return smallest;
  }

  /** The end of the statements from {@code start} that first make up {@code length} lines. */
  private static int endOfRun(List<String> lines, int start, int length) {
    int end = start;
    int depth = 0;
    for (int at = start; at < lines.size() && end - start < length; at++) {
      String line = lines.get(at);
      if (depth == 0 && (ESSENTIAL.matcher(line).find() || line.strip().startsWith("}"))) break;
      for (char c : line.toCharArray()) {
        if (c == '{') depth++;
        if (c == '}') depth--;
      }
      // Csmith puts a statement's body, and else, on lines of their own.
      boolean continues = at + 1 < lines.size() && lines.get(at + 1).strip().startsWith("else");
      if (depth == 0 && !continues && !line.strip().matches(".*\\)|else")) end = at + 1;
    }
    return end;
  }

  private boolean stillFails(List<String> lines) throws IOException {
    Case candidate = smallest.culprit().withSource(String.join("\n", lines) + "\n");
    for (Judge.Failure failure : judge.judge(List.of(candidate), smallest.setting()).failures()) {
      if (gist(failure).equals(gist(smallest))) {
        smallest = failure;
        return true;
      }
    }
    return false;
  }

  private static String gist(Judge.Failure failure) {
    return failure.symptom().lines().findFirst().orElse("").replaceAll("0x\\w+|\\d+", "");
  }
}
