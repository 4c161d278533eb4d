package gpucc.isa.assembly;

import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one instruction, as {@link gpucc.isa.encoding.Printer} and people write it. It leaves to
 * the encoder what operands and modifiers the target allows. A label becomes a symbol.
 *
 * <p>Beside the hardware's registers there are {@code $N} and {@code $[N:M]}, the words of an
 * inline statement's operands.
 */
public final class Parser {
  /** The VGPR that stands for {@code $0}. */
  public static final int FIRST_WORD = 256;

  static final int RESULT_HALF = 3;

  private static final Pattern SUFFIX = Pattern.compile("(_e32|_e64)?(_dpp|_sdwa)?$");
  private static final Pattern SPACED_OPERATOR = Pattern.compile(" ?([:+*/&]|<<|>>) ?");
  private static final Pattern WRAPPED =
      Pattern.compile("(neg|abs|sext)\\((.*)\\)|(\\|)(.*)\\||(-)([^\\d(].*)");

  private final Target target;
  private final Opcode opcode;
  private final ArrayDeque<String> words = new ArrayDeque<>();
  private final List<Operand> results = new ArrayList<>();
  private final Operand[] sources;
  private Modifiers modifiers = Modifiers.NONE;
  private int signExtend;

  /** How many of the words are operands. */
  private int operands;

  private Parser(Opcode opcode, Target target, String rest) {
    this.opcode = opcode;
    this.target = target;
    sources = new Operand[opcode.sources().size()];
    split(SPACED_OPERATOR.matcher(rest).replaceAll("$1").replace(" - ", "-") + " ");
  }

  /**
   * Reads a line without a label or a comment.
   *
   * @throws IllegalArgumentException with what is wrong
   */
  public static Instruction parse(String line, Target target) {
    String[] parts = line.strip().replaceAll("\\s+", " ").split(" ", 2);
    String name = SUFFIX.matcher(parts[0]).replaceFirst("");
    Parser parser =
        new Parser(Mnemonics.find(name, target), target, parts.length > 1 ? parts[1] : "");
    return parser.instruction(parts[0].endsWith("_sdwa"));
  }

  /**
   * Reads a matrix instruction's name and modifiers, with no operands in between.
   *
   * @throws IllegalArgumentException with what is wrong
   */
  public static Instruction parseMatrix(String text, Target target) {
    List<String> words = List.of(text.split(" ", -1));
    Opcode opcode = Mnemonics.find(words.getFirst(), target);
    if (!opcode.format().isMatrix()) {
      throw new IllegalArgumentException("it multiplies no matrices");
    }
    ModifierParser modifiers = new ModifierParser(opcode, target, words.subList(1, words.size()));
    return new Instruction(opcode, List.of(), List.of(), modifiers.parse(Modifiers.NONE, false, 0));
  }

  /** Commas and spaces part words, but not inside brackets. */
  private void split(String text) {
    int depth = 0;
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      if ((depth > 0 && at < text.length() - 1) || (c != ',' && c != ' ')) continue;
      String word = text.substring(start, at);
      start = at + 1;
      if (word.isEmpty()) continue;
      boolean isModifier =
          word.matches("[a-z]\\w*(:.*)?")
              && !word.equals("off")
              && OperandParser.register(word) == null;
      if (operands == words.size() && (!isModifier || opcode.isBranch())) operands++;
      words.add(word);
    }
  }

  private Instruction instruction(boolean isSdwa) {
    if (opcode.format().isMemory()) {
      memory();
    } else if (opcode.format().isValu()) {
      vector();
    } else {
      scalar();
    }
    Modifiers all =
        new ModifierParser(opcode, target, List.copyOf(words)).parse(modifiers, isSdwa, signExtend);
    return new Instruction(
        opcode, results, List.of(sources), all.equals(Modifiers.NONE) ? Modifiers.NONE : all);
  }

  private String next() {
    if (operands-- > 0) return words.remove();
    throw new IllegalArgumentException(
        words.isEmpty() ? "an operand is missing" : "'" + words.peek() + "' is not expected");
  }

  private void source(int index) {
    sources[index] = OperandParser.parse(next(), opcode.sources().get(index));
  }

  private void result(String word) {
    Register register = OperandParser.register(word);
    if (register == null) throw new IllegalArgumentException("'" + word + "' is not a register");
    results.add(register);
  }

  private void scalar() {
    opcode.results().forEach(_ -> result(next()));
    boolean reversed = opcode == Opcode.S_SETREG_B32 || opcode == Opcode.S_SETREG_IMM32_B32;
    for (int i = 0; i < sources.length; i++) source(reversed ? 1 - i : i);
  }

  private void memory() {
    Format format = opcode.format();
    boolean hasBase = format != Format.DS && format != Format.FLAT;
    boolean returns =
        !opcode.isAtomic() || operands > (hasBase ? 3 : 2) + (endsInFlatBase() ? 1 : 0);
    if (!opcode.results().isEmpty() && returns) result(next());
    if (sources.length == 0) return;
    if (format == Format.MUBUF) {
      if (sources.length > 3) source(3);
      for (int i = 0; i < 3; i++) source(i);
      return;
    }
    source(0);
    for (int i = format == Format.DS ? 1 : 2; i < sources.length; i++) source(i);
    if (format == Format.DS) return;
    sources[1] = Operand.OFF;
    if (operands > 0) source(1);
    if (format == Format.SMEM && sources[1] instanceof Operand.Constant(long offset)) {
      sources[1] = Operand.OFF;
      modifiers = modifiers.withOffset((int) offset);
    }
  }

  /** On gfx1250 a flat atomic may have a scalar base, and then says whether it returns. */
  private boolean endsInFlatBase() {
    return opcode.format() == Format.FLAT
        && target.atLeast(Generation.GFX12)
        && words.stream().noneMatch(word -> word.contains("RETURN"));
  }

  private void vector() {
    List<OperandType> types = opcode.results();
    // A compare's result may go without saying.
    if (opcode.format() == Format.VOPC && operands == sources.length) {
      boolean onlyExec = opcode.signature().writesExec() && target.atLeast(Generation.GFX10);
      results.add(onlyExec ? target.exec() : target.vcc());
    }
    while (results.size() < types.size()) result(withoutHalf(next(), RESULT_HALF));
    for (int i = 0; i < sources.length; i++) {
      OperandType type = opcode.sources().get(i);
      sources[i] =
          type == OperandType.MASK && operands == 0
              ? target.vcc()
              : OperandParser.parse(withoutHalf(unwrapped(next(), i), i), type);
    }
  }

  private String withoutHalf(String word, int operand) {
    if (word.endsWith(".h")) modifiers = modifiers.withOpSel(modifiers.opSel() | 1 << operand);
    return word.endsWith(".h") || word.endsWith(".l") ? word.substring(0, word.length() - 2) : word;
  }

  private String unwrapped(String word, int source) {
    Matcher match = WRAPPED.matcher(word);
    if (!match.matches()) return word;
    int group = match.group(1) != null ? 1 : match.group(3) != null ? 3 : 5;
    String kind = match.group(group);
    if (kind.equals("sext") == opcode.sources().get(source).isFloat()
        && opcode != Opcode.V_CNDMASK_B32) {
      throw new IllegalArgumentException("'" + word + "' is not expected");
    }
    switch (kind) {
      case "sext" -> signExtend |= 1 << source;
      case "abs", "|" -> modifiers = modifiers.withAbs(modifiers.abs() | 1 << source);
      default -> modifiers = modifiers.withNeg(modifiers.neg() ^ 1 << source);
    }
    return unwrapped(match.group(group + 1), source);
  }
}
