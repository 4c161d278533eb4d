package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Fixed.OFF;
import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.abi.KernelArguments;
import gpucc.backend.abi.KernelSetup;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Slice;
import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Modifiers;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches pointers to addressing modes: a scalar base, a vector part and an immediate offset. */
final class Addresses {
  /** The last word of a buffer resource for plain, untyped 32-bit data. */
  private static final int RAW_BUFFER_FORMAT = 0xf000;

  private static final int MOST_TERMS = 4;

  /** A pointer as another one plus a constant. */
  record Split(Value root, long offset) {}

  private final Selection s;
  private final Inputs inputs;
  private final IntegerOps integers;
  private final boolean buffersForGlobal;
  private final Map<Value, Integer> frameOffsets = new HashMap<>();

  Addresses(Selection selection, Inputs inputs, IntegerOps integers, boolean buffersForGlobal) {
    this.integers = integers;
    this.s = selection;
    this.inputs = inputs;
    this.buffersForGlobal = buffersForGlobal;
  }

  void placeInFrame(Instruction alloca, int offset) {
    frameOffsets.put(alloca, offset);
  }

  /** Peels off constant offsets; with {@code inBounds}, only while the root stays in its object. */
  static Split split(Value pointer, long extra, boolean inBounds) {
    Value root = pointer;
    long offset = extra;
    while (root instanceof Instruction add
        && add.is(Op.PTRADD)
        && add.operand(1) instanceof Constant.Int constant
        && (!inBounds || add.has(Flags.INBOUNDS))
        && !isStep(add)) {
      offset += constant.value();
      root = add.operand(0);
    }
    return new Split(root, offset);
  }

  /** Going back to a loop's pointer after its step would keep both in registers. */
  private static boolean isStep(Instruction add) {
    return add.operand(0) instanceof Instruction phi
        && phi.is(Op.PHI)
        && phi.operands().contains(add);
  }

  /** Where a root lies in the kernel's argument segment, or -1. */
  int kernargOffset(Value root) {
    KernelSetup setup = inputs.setup();
    if (setup == null) return -1;
    if (root.is(Intrinsic.AMDGCN_IMPLICITARG_PTR)) return setup.arguments().hiddenOffset();
    if (root instanceof Argument argument && KernelArguments.isByReference(argument)) {
      return setup.arguments().offset(argument);
    }
    return root.is(Intrinsic.AMDGCN_KERNARG_SEGMENT_PTR) ? 0 : -1;
  }

  /** The part of an offset that the instruction can hold. The rest is shared by neighbours. */
  private int immediate(long offset, Format format) {
    int most = s.target.maxOffset(format);
    if (offset >= s.target.minOffset(format) && offset <= most) return (int) offset;
    return offset < 0 && format != Format.GLOBAL ? 0 : (int) (offset & most);
  }

  Address scalar(Value pointer, long extra) {
    Split split = split(pointer, extra, false);
    int inSegment = kernargOffset(split.root());
    if (inSegment >= 0) return scalar(inputs.kernarg(), inSegment + split.offset());
    if (split.root() instanceof Instruction add
        && add.is(Op.PTRADD)
        && s.unsignedBits(add.operand(1)) < 32
        && s.target.atLeast(Generation.GFX9)
        && immediate(split.offset(), Format.SMEM) == split.offset()
        && split.offset() % 4 == 0
        && s.word(add.operand(1)) instanceof Slice index
        && isWordMultiple(add.operand(1))) {
      Arg base = s.emit.in(Bank.SCALAR, s.get(add.operand(0)));
      return new Address(
          Format.SMEM, (int) split.offset(), base, s.emit.in(Bank.SCALAR, Words.of(index)));
    }
    // The hardware drops the two low bits of each part of the address.
    if (split.offset() % 4 != 0) return scalar(s.alu.add(s.get(pointer), Words.constant(extra)), 0);
    return scalar(s.get(split.root()), split.offset());
  }

  private boolean isWordMultiple(Value offset) {
    return s.trailingZeros(offset) >= 2;
  }

  Address scalar(Words base, long offset) {
    int held = immediate(offset, Format.SMEM);
    Words rest = s.alu.add(base, Words.constant(offset - held));
    return new Address(Format.SMEM, held, s.emit.in(Bank.SCALAR, rest), OFF);
  }

  /** The address of a vector or LDS access, so many bytes after a pointer. */
  Address vector(Value pointer, int extra, boolean atomic) {
    return switch (pointer.type().addressSpace()) {
      case AddressSpace.LOCAL -> local(pointer, extra, s.target.maxOffset(Format.DS));
      case AddressSpace.PRIVATE -> scratch(pointer, extra);
      case AddressSpace.FLAT -> flat(split(pointer, extra, true));
      default -> global(split(pointer, extra, false), atomic);
    };
  }

  private Address flat(Split split) {
    int held = immediate(split.offset(), Format.FLAT);
    Words base = s.alu.add(s.get(split.root()), Words.constant(split.offset() - held));
    return new Address(Format.FLAT, held, s.emit.in(Bank.VECTOR, base), OFF);
  }

  private Address global(Split split, boolean atomic) {
    boolean buffer = s.target.generation() == Generation.GFX8;
    if (buffer && (!buffersForGlobal || atomic)) return flat(split);
    int held = immediate(split.offset(), buffer ? Format.MUBUF : Format.GLOBAL);
    Words rest = Words.constant(split.offset() - held);
    Parts parts = parts(split.root());
    if (parts == null) {
      if (buffer) return flat(split);
      Words base = s.alu.add(s.get(split.root()), rest);
      return new Address(Format.GLOBAL, held, s.emit.in(Bank.VECTOR, base), OFF);
    }
    Words base = s.alu.add(parts.base(), rest);
    if (!buffer) {
      return new Address(
          Format.GLOBAL, held, s.emit.vgpr(parts.lane()), s.emit.in(Bank.SCALAR, base));
    }
    Arg resource = s.emit.in(Bank.SCALAR, base.concat(Words.of(imm(-1), imm(RAW_BUFFER_FORMAT))));
    return buffer(resource, parts.lane(), ZERO, held);
  }

  private Address buffer(Arg resource, Arg lane, Arg scalar, int offset) {
    if (Alu.is(lane, 0)) return new Address(Format.MUBUF, offset, OFF, resource, scalar);
    return new Address(
        Format.MUBUF, offset, Modifiers.OFFEN, List.of(s.emit.vgpr(lane), resource, scalar));
  }

  /** A uniform base, and an offset for each lane that fits a word. */
  private record Parts(Words base, Arg lane) {}

  private @Nullable Parts parts(Value pointer) {
    List<Value> terms = new ArrayList<>();
    Value root = pointer;
    long largest = 0;
    int laneOffsetBits = s.target.family() == Family.GFX1250 ? 31 : 32; // Signed there.
    while (!s.get(root).isScalar()) {
      if (!(root instanceof Instruction add) || !add.is(Op.PTRADD)) return null;
      Value term = add.operand(1);
      if (!s.get(term).isScalar()) largest += (1L << Math.min(s.unsignedBits(term), 33)) - 1;
      terms.add(term);
      if (largest >>> laneOffsetBits != 0 || terms.size() > MOST_TERMS) return null;
      root = add.operand(0);
    }
    Words base = s.get(root);
    Arg lane = ZERO;
    for (Value term : terms.reversed()) {
      if (s.get(term).isScalar()) base = s.alu.add(base, s.get(term));
      else lane = s.alu.add(lane, s.word(term));
    }
    return new Parts(base, lane);
  }

  /** An LDS address whose immediate is at most {@code most}, a power of two less one. */
  Address local(Value pointer, int extra, int most) {
    Split split = split(pointer, extra, false);
    Arg base = s.word(split.root());
    long offset = split.offset();
    List<Value> terms = new ArrayList<>();
    Value root = split.root();
    for (;
        root.is(Op.PTRADD) && terms.size() < MOST_TERMS;
        root = ((Instruction) root).operand(0)) {
      terms.add(((Instruction) root).operand(1));
    }
    // A variable's own address is better in the immediate than in the sum of the indices.
    if (s.word(root) instanceof Arg.Imm start
        && start.bits() >= 0
        && start.bits() + offset <= most) {
      base = ZERO;
      for (Value term : terms.reversed()) base = integers.add(base, term);
      offset += start.bits();
    }
    int held = offset < 0 ? 0 : (int) offset & most;
    return new Address(Format.DS, held, s.emit.vgpr(s.alu.add(base, imm((int) offset - held))));
  }

  /** Before gfx12 each part of a scratch address is unsigned, so only safe offsets are folded. */
  private Address scratch(Value pointer, int extra) {
    Split whole = split(pointer, extra, false);
    Integer slot = frameOffsets.get(whole.root());
    if (slot != null) return inFrame(s.function.frame().base(), slot + (int) whole.offset());
    Split split = split(pointer, extra, true);
    int held = immediate(split.offset(), scratchFormat());
    return scratch(s.alu.add(s.word(split.root()), imm((int) split.offset() - held)), null, held);
  }

  /** The address of a byte above a stack or frame pointer, or of a kernel's frame. */
  Address inFrame(@Nullable Register base, int offset) {
    int held = immediate(offset, scratchFormat());
    return scratch(imm(offset - held), base, held);
  }

  /** The address of a byte after the one that a private pointer names. */
  Address inScratch(Arg pointer, int offset) {
    int held = immediate(offset, scratchFormat());
    return scratch(s.alu.add(pointer, imm(offset - held)), null, held);
  }

  private Format scratchFormat() {
    return Convention.usesScratchBuffer(s.target) ? Format.MUBUF : Format.SCRATCH;
  }

  private Address scratch(Arg address, @Nullable Register base, int offset) {
    if (Convention.usesScratchBuffer(s.target)) {
      Arg wave = base == null ? ZERO : Arg.Fixed.of(base);
      return buffer(Arg.Fixed.of(Convention.SCRATCH_RESOURCE), address, wave, offset);
    }
    Arg whole = base == null ? address : s.alu.add(Arg.Fixed.of(base), address);
    if (whole.isVector()) return new Address(Format.SCRATCH, offset, whole, OFF);
    if (Alu.is(whole, 0)) return new Address(Format.SCRATCH, offset, OFF, OFF);
    Arg scalar = whole instanceof Arg.Fixed ? whole : s.emit.in(Bank.SCALAR, Words.of(whole));
    return new Address(Format.SCRATCH, offset, OFF, scalar);
  }
}
