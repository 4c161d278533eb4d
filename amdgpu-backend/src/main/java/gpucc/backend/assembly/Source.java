package gpucc.backend.assembly;

import gpucc.ir.CompileException;
import gpucc.ir.Instruction;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The instructions and labels in the text of a statement. */
final class Source {
  private static final Pattern LABEL = Pattern.compile("([\\w.$]+):(.*)");
  private static final Pattern COMMENT =
      Pattern.compile("(?s:/\\*.*?\\*/)|(;|//|(?m:^)[ \\t]*#).*");

  /** The backend places the idle cycles and hints that the code needs. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "s_nop",
          "v_nop",
          "s_delay_alu",
          "s_clause",
          "s_inst_prefetch",
          "s_set_inst_prefetch_distance",
          "s_waitcnt_depctr",
          "s_wait_alu",
          "s_wait_xcnt",
          ".p2align",
          ".align");

  /** A label before the instruction at a position. */
  private record Label(String name, int position) {}

  final List<Line> lines = new ArrayList<>();
  private final List<Label> labels = new ArrayList<>();
  private final Instruction call;

  Source(Instruction call, Target target) {
    this.call = call;
    for (String row : COMMENT.matcher(call.assemblyText()).replaceAll("").split("\n", -1)) {
      String text = row.strip();
      for (Matcher label = LABEL.matcher(text); label.matches(); label = LABEL.matcher(text)) {
        labels.add(new Label(label.group(1), lines.size()));
        text = label.group(2).strip();
      }
      if (text.isEmpty() || LEFT_OUT.contains(Line.mnemonicOf(text))) continue;
      try {
        lines.add(Line.of(text, target));
      } catch (IllegalArgumentException e) {
        throw error(text, String.valueOf(e.getMessage()));
      }
    }
  }

  /** The text of a builtin starts with its name, in a comment. */
  CompileException error(String line, String reason) {
    String text = call.assemblyText();
    String what =
        text.startsWith("; __builtin")
            ? "'" + text.lines().findFirst().orElseThrow().substring(2) + "', which needs "
            : "";
    return call.error(
        "cannot compile " + what + "GCN instruction '" + Line.mnemonicOf(line) + "': " + reason);
  }

  /** Says whether the statement changes something, which then takes two instructions. */
  boolean checkRestores(String what, Predicate<Line> changes) {
    List<Line> found = lines.stream().filter(changes).toList();
    if (found.size() == 1) {
      throw error(found.getFirst().text(), "a statement that changes " + what + " must restore it");
    }
    return !found.isEmpty();
  }

  boolean onlyComputes() {
    for (Line line : lines) {
      if (line.hasEffect() || line.opcode().isBranch()) return false;
    }
    return labels.isEmpty();
  }

  boolean isLabelled(int position) {
    return labels.stream().anyMatch(label -> label.position() == position);
  }

  /** {@code 1f} and {@code 1b} are the nearest {@code 1:} after and before the branch. */
  int positionOf(String name, int branch) {
    boolean isLocal = name.matches("\\d+[fb]");
    boolean back = isLocal && name.endsWith("b");
    String wanted = isLocal ? name.substring(0, name.length() - 1) : name;
    for (Label label : back ? labels.reversed() : labels) {
      if (label.name().equals(wanted) && (!isLocal || back == label.position() <= branch)) {
        return label.position();
      }
    }
    throw new IllegalArgumentException("the statement has no label '" + name + "'");
  }
}
