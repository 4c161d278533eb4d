package gpucc.irgen.ptx;

import gpucc.ir.Predicate;
import java.util.ArrayList;
import java.util.List;

/**
 * One instruction, split into words. Translation takes each modifier that it honours; one that is
 * left over makes the instruction unsupported, so that none is silently ignored.
 */
final class PtxInstruction {
  final String mnemonic;
  final String name;
  final List<String> operands;
  private final List<String> modifiers = new ArrayList<>();
  private final List<PtxType> types = new ArrayList<>();
  private String comparison = "";
  private boolean impliesFlush;

  PtxInstruction(String text) {
    int end = 0;
    while (end < text.length()
        && (Character.isLetterOrDigit(text.charAt(end)) || ".:_".indexOf(text.charAt(end)) >= 0)) {
      end++;
    }
    mnemonic = text.substring(0, end);
    String[] words = mnemonic.split("\\.", -1);
    name = words[0];
    for (int i = 1; i < words.length; i++) {
      PtxType type = PtxType.parse(words[i]);
      if (type != null) types.add(type);
      else if (words[i].equals("L2::cache_hint")
          || !(words[i].startsWith("L1::") || words[i].startsWith("L2::"))) {
        modifiers.add(words[i]);
      }
    }
    operands = split(text.substring(end));
    // The hint's policy is the last operand.
    if (take("L2::cache_hint") && operands.size() > 2) operands.removeLast();
  }

  /** Splits at the commas that no bracket encloses. */
  static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth += c == '{' || c == '[' || c == '(' ? 1 : c == '}' || c == ']' || c == ')' ? -1 : 0;
      if (c == ',' && depth == 0) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    if (!text.isBlank()) parts.add(text.substring(start).strip());
    return parts;
  }

  boolean take(String modifier) {
    return modifiers.remove(modifier) || (impliesFlush && modifier.equals("ftz"));
  }

  /** Makes an instruction on single floats act as if it had {@code .ftz}. */
  void implyFlush() {
    impliesFlush = types.contains(PtxType.F32);
  }

  /** Takes all of these modifiers, and gives the first that was present, or "". */
  String takeAny(String... choices) {
    String found = "";
    for (String choice : choices) {
      if (take(choice) && found.isEmpty()) {
        found = choice;
      }
    }
    return found;
  }

  /** Takes the comparison, and gives the same when it is asked again. */
  Predicate integerPredicate(boolean signed) {
    if (comparison.isEmpty()) {
      comparison = takeAny("eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs");
    }
    return switch (comparison) {
      case "eq" -> Predicate.EQ;
      case "ne" -> Predicate.NE;
      case "lt" -> signed ? Predicate.SLT : Predicate.ULT;
      case "le" -> signed ? Predicate.SLE : Predicate.ULE;
      case "gt" -> signed ? Predicate.SGT : Predicate.UGT;
      case "ge" -> signed ? Predicate.SGE : Predicate.UGE;
      case "lo" -> Predicate.ULT;
      case "ls" -> Predicate.ULE;
      case "hi" -> Predicate.UGT;
      case "hs" -> Predicate.UGE;
      default -> throw unsupported();
    };
  }

  boolean hasType() {
    return !types.isEmpty();
  }

  PtxType type(int index) {
    if (index >= types.size()) throw unsupported();
    return types.get(index);
  }

  String operand(int index) {
    if (index >= operands.size()) {
      throw new AssemblyException("too few operands for '" + mnemonic + "'");
    }
    return operands.get(index);
  }

  void checkAllTaken() {
    if (!modifiers.isEmpty()) throw unsupported();
  }

  AssemblyException unsupported() {
    return new AssemblyException("PTX instruction '" + mnemonic + "' is not supported");
  }
}
