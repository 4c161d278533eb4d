package gpucc.backend.select;

import gpucc.backend.assembly.Line;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.isa.Feature;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.encoding.Encoder;
import gpucc.isa.encoding.VectorForms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Selects one instruction of inline assembly, as {@code gpucc.backend.assembly} has left it. */
final class AssemblyOps {
  private static final int VCC = Register.VCC.index();

  private final Selection s;
  private final Emitter emit;
  private final Instruction call;
  private final Line line;
  private final Opcode opcode;
  private final Modifiers modifiers;
  private int nextOperand = 1;

  AssemblyOps(Selection selection, Instruction call) {
    s = selection;
    emit = selection.emit;
    this.call = call;
    line = Line.of(call.assemblyText(), s.target);
    Opcode written = line.opcode();
    // The exec that a compare would write is a value here.
    opcode =
        written.signature().writesExec()
            ? Opcode.valueOf(written.name().replace("CMPX", "CMP"))
            : written;
    modifiers = line.instruction().modifiers();
  }

  void select(MemoryModel model) {
    if (opcode == Opcode.S_WAITCNT) {
      model.await(awaited(line.text()));
      return;
    }
    List<Arg> results = new ArrayList<>();
    Inst inst = opcode.format().isValu() && !line.isScalarOnVectorUnit() ? vector() : other();
    // Passes that fold operands leave such an instruction as it is.
    if (!call.is(Intrinsic.GCN_PURE) || inst.isTied() || modifiers != Modifiers.NONE) {
      inst.crossLane();
    }
    if (call.is(Intrinsic.GCN_EFFECT)) inst.ordered();
    checkEncoding(inst);
    for (Arg result : inst.results()) {
      results.add(
          result instanceof Slice slice && slice.temp().isPinned()
              ? emit.copy(slice.bank(), slice)
              : result);
    }
    if (opcode.signature().writesScc()) {
      results.add(emit.salu(Opcode.S_CSELECT_B32, Arg.imm(1), Arg.imm(0)));
    }
    if (!results.isEmpty()) s.set(call, results.toArray(Inst.NONE));
    if (opcode.signature().implicitSources().contains(Register.M0)
        || Arrays.asList(inst.sources()).contains(Arg.Fixed.of(Register.M0))) {
      if (s.target.has(Feature.LDS_NEEDS_M0)) inM0(Arg.imm(-1));
    }
  }

  private static int awaited(String text) {
    int memory = text.matches(".*(vm|vs|load|store)cnt.*") ? Inst.LOADS | Inst.STORES : 0;
    int local = text.matches(".*(km|ds)cnt.*") ? Inst.LDS | Inst.SCALAR_LOADS : 0;
    return (memory | local) != 0
        ? memory | local
        : Inst.LOADS | Inst.STORES | Inst.LDS | Inst.SCALAR_LOADS;
  }

  private Words take(int count) {
    Arg[] words = new Arg[count];
    for (int i = 0; i < count; i++) words[i] = s.word(call.operand(nextOperand++));
    return Words.of(words);
  }

  private Arg written(int index) {
    if (!(line.instruction().source(index) instanceof Operand.Constant(long bits))) {
      return Arg.Fixed.OFF;
    }
    return opcode.sources().get(index).registers(s.target) == 2
        ? new Arg.Imm(bits, 2)
        : Arg.imm((int) bits);
  }

  private boolean isRegister(int source) {
    return line.instruction().source(source) instanceof Register;
  }

  private Arg inM0(Arg value) {
    Arg m0 = Arg.Fixed.of(Register.M0);
    emit.add(Inst.copy(m0, value).ordered());
    return m0;
  }

  private Slice[] freshResults(boolean masksInVcc) {
    Slice[] results = new Slice[line.instruction().results().size()];
    for (int i = 0; i < results.length; i++) {
      OperandType type = opcode.results().get(i);
      int size = type.registers(s.target);
      results[i] =
          type == OperandType.MASK && masksInVcc
              ? s.function.newPinned(Bank.SCALAR, VCC, size)
              : emit.temp(line.isScalarResult(i) ? Bank.SCALAR : Bank.VECTOR, size);
    }
    return results;
  }

  /** Scalar and memory instructions, each of whose operands has its bank. */
  private Inst other() {
    List<Arg> sources = new ArrayList<>();
    for (int i = 0; i < opcode.sources().size(); i++) {
      if (!isRegister(i)) {
        sources.add(written(i));
        continue;
      }
      Words words = take(line.wordsOfSource(i, s.target));
      boolean isM0 =
          line.instruction().source(i).equals(Register.M0)
              && line.hasEffect()
              && opcode.format().isSalu();
      sources.add(
          isM0
              ? inM0(emit.scalar(words.low()))
              : emit.in(line.isScalarSource(i) ? Bank.SCALAR : Bank.VECTOR, words));
    }
    Arg carry = opcode.signature().readsScc() ? emit.in(Bank.SCALAR, take(1)) : null;
    if (opcode.signature().implicitSources().contains(Register.M0)) {
      sources.add(inM0(emit.scalar(take(1).low())));
    }
    if (line.keepsResult()) {
      sources.add(
          emit.in(
              line.isScalarResult(0) ? Bank.SCALAR : Bank.VECTOR,
              take(call.operandCount() - nextOperand)));
    }
    if (carry != null) emit.saluEffect(Opcode.S_CMP_LG_U32, carry, Arg.imm(0));
    Inst inst = add(freshResults(false), sources);
    return line.keepsResult() ? inst.tied() : inst;
  }

  private Inst add(Slice[] results, List<Arg> sources) {
    return emit.add(
        Inst.of(
                opcode,
                Arrays.copyOf(results, results.length, Arg[].class),
                sources.toArray(Inst.NONE))
            .with(modifiers));
  }

  private Inst vector() {
    if (opcode.sources().isEmpty()) return swapLanes();
    boolean isExtended = modifiers.dpp() != null || modifiers.sdwa() != null;
    boolean isStrict = isExtended || VectorForms.takesOnlyVgprs(opcode);
    List<Arg> sources = new ArrayList<>();
    List<Words> masks = new ArrayList<>();
    for (int i = 0; i < opcode.sources().size(); i++) {
      if (!isRegister(i)) {
        sources.add(written(i));
        continue;
      }
      OperandType type = opcode.sources().get(i);
      Words words = take(type.registers(s.target));
      // A constant stands for other bits than a register that holds it, unless it is read whole.
      boolean isWhole =
          modifiers == Modifiers.NONE && (type == OperandType.B32 || type == OperandType.F32);
      if (type == OperandType.MASK && isExtended) {
        masks.add(words);
        continue;
      }
      Bank bank = line.isScalarSource(i) ? Bank.SCALAR : Bank.VECTOR;
      sources.add(isWhole && !isStrict && bank == Bank.VECTOR ? words.low() : emit.in(bank, words));
    }
    if (opcode.signature().implicitSources().contains(Register.VCC)) {
      masks.add(take(s.target.maskRegisters()));
    }
    Arg kept = line.keepsResult() ? emit.tuple(take(call.operandCount() - nextOperand)) : null;
    for (Words mask : masks) sources.add(emit.pinned(Bank.SCALAR, VCC, mask));
    Inst inst =
        isStrict
            ? add(freshResults(isExtended), sources)
            : emit.valuWithCarry(opcode, modifiers, sources.toArray(Inst.NONE));
    if (kept == null || (kept instanceof Arg.Undef && !opcode.signature().accumulates())) {
      return inst;
    }
    Arg[] all = Arrays.copyOf(inst.sources(), inst.sources().length + 1);
    all[all.length - 1] = kept;
    inst.replace(opcode, all);
    return inst.tied();
  }

  /** Only one result can be tied to its old value, so both get fixed registers. */
  private Inst swapLanes() {
    Words values = take(2);
    Slice before = emit.pinned(Bank.VECTOR, 0, values);
    Slice after = s.function.newPinned(Bank.VECTOR, 0, 2);
    return add(new Slice[] {after.part(0, 1), after.part(1, 1)}, List.of(before));
  }

  /** Asks the encoder, with registers of the right kinds. */
  private void checkEncoding(Inst inst) {
    List<Arg> seen = new ArrayList<>();
    List<Operand> results = Arrays.stream(inst.results()).map(it -> sample(it, seen)).toList();
    List<Operand> sources =
        Arrays.stream(inst.sources())
            .limit(opcode.sources().size())
            .map(it -> sample(it, seen))
            .toList();
    try {
      new Encoder(s.target).encode(new gpucc.isa.Instruction(opcode, results, sources, modifiers));
    } catch (IllegalArgumentException e) {
      String reason = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw call.error(
          "cannot compile GCN instruction '" + Line.mnemonicOf(line.text()) + "': " + reason);
    }
  }

  private static Operand sample(Arg arg, List<Arg> seen) {
    if (!seen.contains(arg)) seen.add(arg);
    int index = 16 * seen.indexOf(arg);
    return switch (arg) {
      case Slice slice when slice.isVector() -> Register.vgpr(index, slice.size());
      case Slice slice -> Register.sgpr(slice.temp().isPinned() ? VCC : index, slice.size());
      case Arg.Imm imm -> Operand.constant(imm.bits());
      case Arg.Fixed fixed -> fixed.operand();
      case Arg.Undef _ -> Operand.constant(0);
    };
  }
}
