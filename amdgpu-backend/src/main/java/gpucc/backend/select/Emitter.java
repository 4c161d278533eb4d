package gpucc.backend.select;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.InlineConstants;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.SourceLine;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends instructions and makes their operands legal: it keeps to the constant bus and the rules
 * for literals, and copies what does not fit. Value numbering later shares and hoists the copies.
 */
final class Emitter {
  private final MachineFunction function;
  private final Target target;
  private List<Inst> insts = new ArrayList<>();
  private @Nullable SourceLine line;
  private boolean inLoop;

  Emitter(MachineFunction function) {
    this.function = function;
    this.target = function.target();
  }

  /** Makes instructions go to the end of another list, and gives the previous one. */
  List<Inst> redirect(List<Inst> to) {
    List<Inst> previous = insts;
    insts = to;
    return previous;
  }

  void setInLoop(boolean repeated) {
    inLoop = repeated;
  }

  void setLine(@Nullable SourceLine where) {
    line = where;
  }

  Inst add(Inst inst) {
    insts.add(inst.at(line));
    return inst;
  }

  Inst last() {
    return insts.getLast();
  }

  Slice temp(Bank bank, int size) {
    return function.newTemp(bank, size);
  }

  Slice copy(Bank bank, Arg source) {
    Slice result = temp(bank, source.size());
    add(Inst.copy(result, source));
    return result;
  }

  /** Copies words into a temporary; scalar ones must be uniform. */
  Slice copyInto(Slice result, Words value) {
    Words sources = result.bank() == Bank.SCALAR ? scalar(value) : value;
    Arg joined = sources.joined();
    if (joined != null) {
      add(Inst.copy(result, joined));
      return result;
    }
    Arg[] words = sources.toArray();
    for (int i = 0; inLoop && words.length == 2 && i < 2; i++) {
      // Hoisted and then coalesced, a constant half stays in place for the whole loop.
      if (words[i] instanceof Arg.Imm) words[i] = copy(result.bank(), words[i]);
    }
    add(new Inst(Inst.Kind.COPY, Words.of(result).toArray(), words));
    return result;
  }

  Slice pinned(Bank bank, int register, Words value) {
    return copyInto(function.newPinned(bank, register, value.size()), value);
  }

  /** The words as one operand in a bank, properly aligned. */
  Slice in(Bank bank, Words value) {
    Words words = bank == Bank.SCALAR ? scalar(value) : value;
    if (words.joined() instanceof Slice slice
        && slice.bank() == bank
        && slice.offset() % Convention.alignment(target, bank, slice.size()) == 0) {
      return slice;
    }
    return copyInto(temp(bank, words.size()), words);
  }

  Slice vgpr(Arg value) {
    return in(Bank.VECTOR, Words.of(value));
  }

  /** The words as one operand: a constant, or a tuple in the bank where they mostly are. */
  Arg tuple(Words value) {
    Arg joined = value.joined();
    if (joined != null && !(joined instanceof Slice)) return joined;
    return in(value.isScalar() ? Bank.SCALAR : Bank.VECTOR, value);
  }

  /** A uniform value with none of its words in VGPRs. */
  Words scalar(Words value) {
    if (value.isScalar()) return value;
    Arg[] words = value.toArray();
    for (int i = 0; i < words.length; i++) words[i] = scalar(words[i]);
    return Words.of(words);
  }

  Arg scalar(Arg word) {
    if (!word.isVector()) return word;
    Slice result = temp(Bank.SCALAR, 1);
    add(Inst.of(Opcode.V_READFIRSTLANE_B32, result, word).crossLane());
    return result;
  }

  /** A scalar instruction with a result. */
  Slice salu(Opcode opcode, Arg... sources) {
    Slice result = temp(Bank.SCALAR, opcode.results().getFirst().registers(target));
    add(Inst.of(opcode, result, scalarSources(opcode, sources)));
    return result;
  }

  Slice wideAdd(Words a, Words b) {
    Arg[] low = scalarSources(Opcode.S_ADD_U32, new Arg[] {a.low(), b.low()});
    Arg[] high = scalarSources(Opcode.S_ADDC_U32, new Arg[] {a.high(), b.high()});
    Slice sum = temp(Bank.SCALAR, 2);
    add(new Inst(Inst.Kind.WIDE_ADD, new Arg[] {sum}, low[0], low[1], high[0], high[1]));
    return sum;
  }

  /** A scalar instruction without a result, such as a compare. */
  Inst saluEffect(Opcode opcode, Arg... sources) {
    return add(Inst.of(opcode, Inst.NONE, scalarSources(opcode, sources)));
  }

  private Arg[] scalarSources(Opcode opcode, Arg[] given) {
    Arg[] sources = given.clone();
    Arg literal = null;
    for (int i = 0; i < sources.length; i++) {
      OperandType type = opcode.sources().get(i);
      if (sources[i] instanceof Arg.Undef undefined) sources[i] = new Arg.Imm(0, undefined.size());
      if (!(sources[i] instanceof Arg.Imm imm) || type == OperandType.IMM16) continue;
      if (InlineConstants.isInline(imm.bits(), type)) continue;
      if (InlineConstants.fitsLiteral(imm.bits(), type)
          && (literal == null || literal.equals(imm))) {
        literal = imm;
      } else {
        sources[i] = copy(Bank.SCALAR, imm);
      }
    }
    return sources;
  }

  Slice valu(Opcode opcode, Arg... sources) {
    return valu(opcode, Modifiers.NONE, sources);
  }

  Slice valu(Opcode opcode, Modifiers modifiers, Arg... sources) {
    return (Slice) valuInst(opcode, modifiers, true, sources).results()[0];
  }

  /** A vector instruction whose second result, a lane mask, is needed too. */
  Inst valuWithCarry(Opcode opcode, Modifiers modifiers, Arg... sources) {
    return valuInst(opcode, modifiers, false, sources);
  }

  private Inst valuInst(Opcode opcode, Modifiers modifiers, boolean dropCarry, Arg[] given) {
    List<OperandType> types = opcode.results();
    Arg[] results = new Arg[types.size()];
    for (int i = 0; i < results.length; i++) {
      if (types.get(i) != OperandType.MASK) {
        results[i] = temp(Bank.VECTOR, types.get(i).registers(target));
      } else if (i > 0 && dropCarry && target.atLeast(Generation.GFX10)) {
        results[i] = Arg.Fixed.of(Register.NULL);
      } else {
        Slice mask = function.newMask();
        if (opcode.format() != Format.VOP3) mask.temp().preferVcc();
        results[i] = mask;
      }
    }
    return add(Inst.of(opcode, results, vectorSources(opcode, modifiers, given)).with(modifiers));
  }

  private Arg[] vectorSources(Opcode opcode, Modifiers modifiers, Arg[] given) {
    Arg[] sources = given.clone();
    List<OperandType> types = opcode.sources();
    List<Arg> bus = new ArrayList<>(2);
    for (int i = 0; i < sources.length; i++) {
      if (i < types.size() && types.get(i) != OperandType.MASK) continue;
      if (!(sources[i] instanceof Slice)) sources[i] = copy(Bank.SCALAR, sources[i]);
      bus.add(sources[i]);
    }
    Arg literal = null;
    for (int i = 0; i < types.size(); i++) {
      OperandType type = types.get(i);
      if (sources[i] instanceof Arg.Undef undefined) sources[i] = new Arg.Imm(0, undefined.size());
      Arg source = sources[i];
      if (source.isVector() || type == OperandType.MASK || isInline(source, type)) continue;
      if (bus.contains(source) && (source instanceof Slice || source.equals(literal))) continue;
      if (bus.size() == target.constantBusLimit(opcode)) {
        sources[i] = copy(Bank.VECTOR, source);
        continue;
      }
      bus.add(source);
      if (!(source instanceof Arg.Imm imm)) continue;
      boolean encodable = literal == null && takesLiteral(opcode, modifiers, sources, i);
      if (encodable && InlineConstants.fitsLiteral(imm.bits(), type)) literal = imm;
      else sources[i] = copy(Bank.SCALAR, imm);
    }
    return sources;
  }

  private boolean takesLiteral(Opcode opcode, Modifiers modifiers, Arg[] sources, int index) {
    if (modifiers.sdwa() != null || modifiers.dpp() != null) return false;
    if (target.has(Feature.VOP3_LITERALS)) return true;
    Format format = opcode.format(target.family());
    boolean hasShortForm =
        format == Format.VOP1
            || (format == Format.VOP2 && sources.length == 2 && sources[1].isVector());
    return index == 0
        && hasShortForm
        && opcode.results().size() == 1
        && modifiers == Modifiers.NONE;
  }

  static boolean isInline(Arg source, OperandType type) {
    return source instanceof Arg.Imm imm && InlineConstants.isInline(imm.bits(), type);
  }

  /** A vector instruction whose two sources may trade places, to suit the short encoding. */
  Slice commutative(Opcode opcode, Arg left, Arg right) {
    return right.isVector() ? valu(opcode, left, right) : valu(opcode, right, left);
  }

  /** The scalar instruction if no source is in a VGPR, and otherwise the commutative vector one. */
  Slice either(Opcode scalar, Opcode vector, Arg left, Arg right) {
    boolean uniform = !left.isVector() && !right.isVector() && target.has(scalar);
    return uniform ? salu(scalar, left, right) : commutative(vector, left, right);
  }

  /** Whether a three-operand instruction can read the 32-bit sources without a copy. */
  boolean fitsBus(Opcode opcode, Arg... sources) {
    int used = 0;
    for (int i = 0; i < sources.length; i++) {
      boolean repeated =
          i > 0 && (sources[i].equals(sources[0]) || sources[i].equals(sources[i - 1]));
      if (!sources[i].isVector() && !isInline(sources[i], OperandType.B32) && !repeated) used++;
    }
    return target.has(opcode) && used <= target.constantBusLimit(opcode);
  }
}
