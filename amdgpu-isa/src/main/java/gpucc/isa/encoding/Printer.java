package gpucc.isa.encoding;

import gpucc.isa.Broadcast;
import gpucc.isa.Dpp;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;
import gpucc.isa.WaitCounts;
import java.util.List;

/** Prints an instruction so that LLVM's assembler gives it the same bytes as the encoder does. */
public final class Printer {
  private static final String[] SCALES = {"", " mul:2", " mul:4", " div:2"};
  private static final String[] SCOPES = {
    "", " scope:SCOPE_SE", " scope:SCOPE_DEV", " scope:SCOPE_SYS"
  };

  /** gfx12's temporal hints, by their number. */
  public static final List<String> HINTS =
      List.of("RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", "NT_WB");

  public static final List<String> ATOMIC_HINTS =
      List.of("RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "?", "CASCADE_NT", "?");

  private final StringBuilder out;
  private final Target target;
  private final String labelPrefix;
  private final Instruction instruction;
  private final Opcode opcode;
  private final Modifiers modifiers;
  private String separator = " ";

  private Printer(StringBuilder out, Instruction instruction, Target target, String labelPrefix) {
    this.out = out;
    this.target = target;
    this.labelPrefix = labelPrefix;
    this.instruction = instruction;
    this.opcode = instruction.opcode();
    this.modifiers = instruction.modifiers();
  }

  public static String print(Instruction instruction, Target target) {
    StringBuilder out = new StringBuilder();
    print(out, instruction, target, ".LBB");
    return out.toString();
  }

  /** Appends the instruction. A label is its number after the prefix. */
  public static void print(
      StringBuilder out, Instruction instruction, Target target, String labelPrefix) {
    Printer printer = new Printer(out, instruction, target, labelPrefix);
    Instruction second = instruction.modifiers().dual();
    if (second != null) {
      printer.dualHalf();
      out.append(" :: ");
      new Printer(out, second, target, labelPrefix).dualHalf();
      return;
    }
    Format format = instruction.opcode().format();
    out.append(instruction.opcode().mnemonic(target.family()));
    if (format.isMatrix()) {
      printer.matrix();
    } else if (format.isValu()) {
      printer.vector();
    } else if (format.isMemory()) {
      printer.memory();
    } else {
      printer.scalar();
    }
  }

  /** A matrix instruction's name and modifiers, with no operands in between. */
  public static String printMatrix(Instruction instruction, Target target) {
    StringBuilder out = new StringBuilder(instruction.opcode().mnemonic(target.family()));
    new Printer(out, instruction, target, "").matrixModifiers();
    return out.toString();
  }

  private void operand(String text) {
    out.append(separator).append(text);
    separator = ", ";
  }

  private String text(Operand operand, OperandType type) {
    return OperandPrinter.operand(operand, type, labelPrefix, target);
  }

  private void source(int index) {
    operand(text(instruction.source(index), opcode.sources().get(index)));
  }

  private void results() {
    for (Operand result : instruction.results()) operand(text(result, OperandType.B32));
  }

  private void scalar() {
    results();
    if (opcode == Opcode.S_WAITCNT) {
      waitCounts();
    } else if (opcode == Opcode.S_SETREG_B32 || opcode == Opcode.S_SETREG_IMM32_B32) {
      source(1);
      source(0);
    } else if (opcode == Opcode.S_BARRIER_WAIT) {
      operand(Integer.toString((short) instruction.immediate()));
    } else {
      for (int i = 0; i < instruction.sources().size(); i++) source(i);
    }
  }

  private void waitCounts() {
    int bits = instruction.immediate() & 0xffff;
    WaitCounts counts = WaitCounts.decode(bits, target);
    WaitCounts none = WaitCounts.none(target);
    if (counts.encode(target) != bits || bits == none.encode(target)) {
      source(0);
      return;
    }
    if (counts.vm() < none.vm()) out.append(" vmcnt(").append(counts.vm()).append(')');
    if (counts.exp() < none.exp()) out.append(" expcnt(").append(counts.exp()).append(')');
    if (counts.lgkm() < none.lgkm()) out.append(" lgkmcnt(").append(counts.lgkm()).append(')');
  }

  private void memory() {
    results();
    Format format = opcode.format();
    int count = instruction.sources().size();
    int offset = modifiers.offset();
    if (format == Format.SMEM && count > 0) {
      source(0);
      String immediate =
          offset < 0 ? "-" + OperandPrinter.hex(-offset) : OperandPrinter.hex(offset);
      if (instruction.source(1) instanceof Operand.Off) {
        operand(immediate);
      } else {
        source(1);
        if (offset != 0) out.append(" offset:").append(immediate);
      }
      offset = 0;
    } else if (format == Format.MUBUF && count > 0) {
      if (count > 3) source(3);
      for (int i = 0; i < 3; i++) source(i);
      if (modifiers.has(Modifiers.IDXEN)) out.append(" idxen");
      if (modifiers.has(Modifiers.OFFEN)) out.append(" offen");
    } else if (count > 0) {
      source(0);
      for (int i = Encoder.firstData(format); i < count; i++) source(i);
      boolean hidesBase =
          format == Format.DS
              || (format == Format.FLAT && instruction.source(1) instanceof Operand.Off);
      if (!hidesBase) source(1);
    }
    if (offset != 0) out.append(opcode.hasTwoOffsets() ? " offset0:" : " offset:").append(offset);
    if (modifiers.offset1() != 0) out.append(" offset1:").append(modifiers.offset1());
    if (modifiers.has(Modifiers.SCALE_OFFSET)) out.append(" scale_offset");
    cachePolicy(Encoder.flagsOf(instruction, target));
  }

  private void cachePolicy(int flags) {
    boolean scopeBits = target.has(Feature.SCOPE_CACHE_BITS) && opcode.format() != Format.SMEM;
    if ((flags & Modifiers.GLC) != 0) out.append(scopeBits ? " sc0" : " glc");
    if ((flags & Modifiers.SLC) != 0) out.append(scopeBits ? " nt" : " slc");
    if ((flags & Modifiers.DLC) != 0) out.append(" dlc");
    if ((flags & Modifiers.SC1) != 0) out.append(" sc1");
    int hint = flags >> Modifiers.HINT_SHIFT & 7;
    int scope = (flags & Modifiers.SCOPE_SYS) / Modifiers.SCOPE_SE;
    if (hint != 0 && opcode.isAtomic()) {
      out.append(" th:TH_ATOMIC_").append(ATOMIC_HINTS.get(hint));
    } else if (hint != 0) {
      boolean store = opcode.results().isEmpty();
      String name = hint != 3 ? HINTS.get(hint) : scope == 3 ? "BYPASS" : store ? "WB" : "LU";
      out.append(store ? " th:TH_STORE_" : " th:TH_LOAD_").append(name);
    }
    out.append(SCOPES[scope]);
  }

  private void matrix() {
    results();
    for (int i = 0; i < 3; i++) source(i);
    matrixModifiers();
  }

  private void matrixModifiers() {
    Broadcast broadcast = modifiers.broadcast();
    number(" cbsz:", broadcast.cbsz());
    number(" abid:", broadcast.abid());
    if (opcode.matrix().isDouble() && target.family() != Family.GFX90A) {
      bitList(" neg:", broadcast.blgp(), 3, 0);
    } else {
      number(" blgp:", broadcast.blgp());
    }
    if (opcode.signature().accumulates()) number(" index_key:", modifiers.opSel());
    else bitList(" op_sel:", modifiers.opSel(), 3, 0);
    bitList(" neg_lo:", modifiers.neg(), 3, 0);
    bitList(" neg_hi:", modifiers.negHigh(), 3, 0);
    if (modifiers.clamp()) out.append(" clamp");
  }

  private void number(String name, int value) {
    if (value != 0) out.append(name).append(value);
  }

  private void dualHalf() {
    String name =
        opcode == Opcode.V_DOT2C_F32_F16 ? "v_dot2acc_f32_f16" : opcode.mnemonic(target.family());
    out.append("v_dual").append(name, 1, name.length());
    results();
    for (int i = 0; i < instruction.sources().size(); i++) {
      if (opcode.sources().get(i) != OperandType.MASK) source(i);
    }
  }

  private void vector() {
    Sdwa sdwa = modifiers.sdwa();
    Dpp dpp = modifiers.dpp();
    boolean isShort = VectorForms.isShort(instruction, target);
    if (sdwa != null) {
      out.append("_sdwa");
    } else if (dpp != null) {
      out.append(isShort ? "_dpp" : "_e64_dpp");
    } else if (VectorForms.hasShortForm(opcode, target) && VectorForms.hasWideForm(opcode)) {
      out.append(isShort ? "_e32" : "_e64");
    }
    for (int i = 0;
        i < instruction.results().size() && !VectorForms.writesOnlyExec(opcode, target);
        i++) {
      operand(withHalf(instruction.result(i), opcode.results().get(i), AluLayout.RESULT_HALF));
    }
    for (int i = 0; i < instruction.sources().size(); i++) operand(vectorSource(i));
    if (opcode == Opcode.V_BITOP3_B32 || opcode == Opcode.V_BITOP3_B16) {
      out.append(" bitop3:").append(OperandPrinter.hex(modifiers.truthTable()));
    }
    if (!isShort) halfSelectors();
    if (modifiers.clamp()) out.append(" clamp");
    out.append(SCALES[modifiers.outputScale()]);
    if (sdwa != null) sdwa(sdwa);
    if (dpp != null) dpp(dpp);
  }

  private String withHalf(Operand operand, OperandType type, int opSelBit) {
    String text = text(operand, type);
    if (!VectorForms.spellsHalves(target) || !VectorForms.namesHalf(type, operand, target)) {
      return text;
    }
    return text + ((modifiers.opSel() >> opSelBit & 1) == 0 ? ".l" : ".h");
  }

  /** Whether each source has two halves with modifiers of their own. */
  public static boolean isPacked(Opcode opcode) {
    return opcode.format() == Format.VOP3P && opcode.sources().get(0) != OperandType.F32;
  }

  private String vectorSource(int index) {
    Operand source = instruction.source(index);
    String text = withHalf(source, opcode.sources().get(index), index);
    if (isPacked(opcode)) return text;
    Sdwa sdwa = modifiers.sdwa();
    if (sdwa != null && (sdwa.signExtend() >> index & 1) != 0) return "sext(" + text + ")";
    if ((modifiers.abs() >> index & 1) != 0) text = "|" + text + "|";
    if ((modifiers.neg() >> index & 1) == 0) return text;
    return source instanceof Register ? "-" + text : "neg(" + text + ")";
  }

  private void halfSelectors() {
    int count = opcode.sources().size();
    int opSel = modifiers.opSel();
    if (opcode.format() != Format.VOP3P) {
      if (opcode == Opcode.V_PERMLANE16_B32 || opcode == Opcode.V_PERMLANEX16_B32) {
        bitList(" op_sel:", opSel, 2, 0);
      } else if (!VectorForms.spellsHalves(target) || hasHalfWithoutName()) {
        bitList(" op_sel:", (opSel & 7) | (opSel >> AluLayout.RESULT_HALF) << count, count + 1, 0);
      }
      return;
    }
    int all = (1 << count) - 1;
    bitList(" op_sel:", opSel, count, 0);
    if (VectorEncoder.hasOpSelHigh(opcode)) {
      bitList(" op_sel_hi:", modifiers.opSelHigh() & all, count, isPacked(opcode) ? all : 0);
    }
    if (isPacked(opcode)) {
      bitList(" neg_lo:", modifiers.neg(), count, 0);
      bitList(" neg_hi:", modifiers.negHigh(), count, 0);
    }
  }

  /** Whether {@code op_sel} picks the high half of a source that is not spelled {@code v0.h}. */
  private boolean hasHalfWithoutName() {
    for (int i = 0; i < opcode.sources().size(); i++) {
      boolean named = VectorForms.namesHalf(opcode.sources().get(i), instruction.source(i), target);
      if ((modifiers.opSel() >> i & 1) != 0 && !named) return true;
    }
    return false;
  }

  private void bitList(String name, int bits, int count, int defaultBits) {
    if (bits != defaultBits) list(name, bits, count, 1);
  }

  private void list(String name, int bits, int count, int width) {
    out.append(name);
    for (int i = 0; i < count; i++) {
      out.append(i == 0 ? '[' : ',').append(bits >> (i * width) & ((1 << width) - 1));
    }
    out.append(']');
  }

  private void sdwa(Sdwa sdwa) {
    // LLVM has no way to write another result for these two.
    boolean isImplied =
        (opcode == Opcode.V_CVT_F32_FP8 || opcode == Opcode.V_CVT_F32_BF8)
            && sdwa.result() == Sdwa.Select.DWORD
            && sdwa.unused() == Sdwa.Unused.PAD;
    if (opcode.format() != Format.VOPC && !isImplied) {
      out.append(" dst_sel:")
          .append(sdwa.result())
          .append(" dst_unused:UNUSED_")
          .append(sdwa.unused());
    }
    out.append(" src0_sel:").append(sdwa.source0());
    if (opcode.sources().size() > 1) out.append(" src1_sel:").append(sdwa.source1());
  }

  private void dpp(Dpp dpp) {
    int control = dpp.control();
    if (dpp.eightLanes()) {
      list(" dpp8:", control, 8, 3);
    } else {
      if (control < Dpp.ROW_SHL) {
        list(" quad_perm:", control, 4, 2);
      } else {
        out.append(' ').append(dppControl(control));
      }
      out.append(" row_mask:").append(OperandPrinter.hex(dpp.rowMask()));
      out.append(" bank_mask:").append(OperandPrinter.hex(dpp.bankMask()));
      if (dpp.boundControl()) out.append(" bound_ctrl:1");
    }
    if (dpp.fetchInactive()) out.append(" fi:1");
  }

  private String dppControl(int control) {
    return switch (control >= Dpp.WAVE_SHL && control < Dpp.ROW_SHARE ? control : control & ~15) {
      case Dpp.ROW_SHL -> "row_shl:" + (control & 15);
      case Dpp.ROW_SHR -> "row_shr:" + (control & 15);
      case Dpp.ROW_ROR -> "row_ror:" + (control & 15);
      case Dpp.WAVE_SHL -> "wave_shl:1";
      case Dpp.WAVE_ROL -> "wave_rol:1";
      case Dpp.WAVE_SHR -> "wave_shr:1";
      case Dpp.WAVE_ROR -> "wave_ror:1";
      case Dpp.ROW_MIRROR -> "row_mirror";
      case Dpp.ROW_HALF_MIRROR -> "row_half_mirror";
      case Dpp.ROW_BCAST15 -> "row_bcast:15";
      case Dpp.ROW_BCAST31 -> "row_bcast:31";
      case Dpp.ROW_SHARE ->
          (target.atLeast(Generation.GFX10) ? "row_share:" : "row_newbcast:") + (control & 15);
      case Dpp.ROW_XMASK -> "row_xmask:" + (control & 15);
      default -> "dpp_ctrl:" + OperandPrinter.hex(control);
    };
  }
}
