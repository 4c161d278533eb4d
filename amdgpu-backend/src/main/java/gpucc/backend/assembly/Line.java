package gpucc.backend.assembly;

import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;
import gpucc.isa.assembly.Parser;
import gpucc.isa.encoding.VectorForms;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instruction of inline assembly, and what the backend has to know about it. */
public record Line(String text, Instruction instruction) {
  private static final int MODE = 1;

  private record Parsed(Line line, Target target) {}

  /** By the hash of their text. An unrolled kernel repeats a few lines thousands of times. */
  private static final @Nullable Parsed[] RECENT = new Parsed[256];

  public static Line of(String text, Target target) {
    int slot = Math.floorMod(text.hashCode() + target.hashCode(), RECENT.length);
    Parsed recent = RECENT[slot];
    if (recent == null || !recent.line.text.equals(text) || !recent.target.equals(target)) {
      recent = new Parsed(parse(text, target), target);
      RECENT[slot] = recent;
    }
    return recent.line;
  }

  /** Every kind of wait reads as {@code s_waitcnt}, and its text tells the counters. */
  private static Line parse(String text, Target target) {
    if (mnemonicOf(text).startsWith("s_wait")) {
      return new Line(text, Instruction.of(Opcode.S_WAITCNT, 0));
    }
    return new Line(text, Parser.parse(text, target));
  }

  public static String mnemonicOf(String text) {
    return text.split("\\s", 2)[0];
  }

  public Opcode opcode() {
    return instruction.opcode();
  }

  /** The words of a source that is a register. */
  public int wordsOfSource(int index, Target target) {
    OperandType type = opcode().sources().get(index);
    return type == OperandType.ADDRESS
        ? ((Register) instruction.source(index)).count()
        : type.registers(target);
  }

  /** Whether a source has to be in SGPRs. */
  public boolean isScalarSource(int index) {
    Format format = opcode().format();
    if (format.isVectorMemory()) return index == 1 || (format == Format.MUBUF && index == 2);
    if (!format.isValu()) return format != Format.DS;
    return switch (opcode()) {
      case V_PERMLANE16_B32, V_PERMLANEX16_B32, V_READLANE_B32 -> index > 0;
      case V_WRITELANE_B32 -> true;
      default -> opcode().sources().get(index) == OperandType.MASK || isScalarOnVectorUnit();
    };
  }

  public boolean isScalarResult(int index) {
    if (!opcode().format().isValu()) {
      return !opcode().format().isVectorMemory() && opcode().format() != Format.DS;
    }
    return opcode().results().get(index) == OperandType.MASK
        || VectorForms.resultFile(opcode()) == Register.File.SCALAR;
  }

  /** Such as {@code v_s_rcp_f32}. */
  public boolean isScalarOnVectorUnit() {
    return opcode().format() == Format.VOP3
        && opcode() != Opcode.V_READLANE_B32
        && VectorForms.resultFile(opcode()) == Register.File.SCALAR;
  }

  /** Whether some of the first result's old bits may stay. */
  public boolean keepsResult() {
    if (instruction.results().isEmpty()) return false;
    Sdwa sdwa = instruction.modifiers().sdwa();
    boolean partly =
        instruction.modifiers().dpp() != null
            || (sdwa != null && sdwa.unused() == Sdwa.Unused.PRESERVE)
            || opcode().results().getFirst().isHalf()
            || opcode() == Opcode.V_PERMLANE64_B32;
    return opcode().signature().accumulates() || (partly && !isScalarResult(0));
  }

  /** Whether its results depend on other lanes. */
  public boolean crossesLanes() {
    return instruction.modifiers().dpp() != null
        || opcode().results().contains(OperandType.MASK)
        || switch (opcode()) {
          case V_PERMLANE16_B32, V_PERMLANEX16_B32, V_PERMLANE64_B32 -> true;
          case V_PERMLANE16_SWAP_B32, V_PERMLANE32_SWAP_B32 -> true;
          case DS_SWIZZLE_B32, DS_PERMUTE_B32, DS_BPERMUTE_B32 -> true;
          default -> false;
        };
  }

  /** Whether it does more than compute its results from its sources. */
  public boolean hasEffect() {
    if (opcode().format().isMemory()) return !crossesLanes();
    if (opcode().format().isValu()) return false;
    return switch (opcode()) {
      case S_GETREG_B32, S_GETPC_B64, S_GET_SHADER_CYCLES_U64, S_GET_BARRIER_STATE -> true;
      case S_SENDMSG_RTN_B32, S_SENDMSG_RTN_B64, S_BARRIER_SIGNAL_ISFIRST -> true;
      default -> instruction.results().isEmpty() && !opcode().signature().writesScc();
    };
  }

  boolean heedsExec() {
    Format format = opcode().format();
    boolean namesLane = opcode() == Opcode.V_READLANE_B32 || opcode() == Opcode.V_WRITELANE_B32;
    return (format.isValu() && !namesLane && !isScalarOnVectorUnit())
        || format == Format.DS
        || format.isVectorMemory();
  }

  boolean writesExec() {
    return opcode().signature().writesExec()
        || instruction.results().stream().anyMatch(it -> ((Register) it).overlaps(Register.EXEC));
  }

  boolean writesMode() {
    return switch (opcode()) {
      case S_ROUND_MODE, S_DENORM_MODE -> true;
      case S_SETREG_B32, S_SETREG_IMM32_B32 ->
          instruction.source(1) instanceof Operand.Constant(long field) && (field & 63) == MODE;
      default -> false;
    };
  }

  List<Register> scalarResults() {
    List<Register> found = new ArrayList<>();
    for (int i = 0; i < instruction.results().size(); i++) {
      if (isScalarResult(i)) found.add((Register) instruction.result(i));
    }
    if (opcode().signature().writesExec()) found.add(Register.EXEC);
    return found;
  }
}
