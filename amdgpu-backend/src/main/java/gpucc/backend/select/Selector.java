package gpucc.backend.select;

import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.abi.CallGraph;
import gpucc.backend.abi.KernelArguments;
import gpucc.backend.abi.KernelSetup;
import gpucc.backend.abi.Need;
import gpucc.backend.expand.LdsLowering;
import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachineLoop;
import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Block;
import gpucc.ir.CompileException;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Location;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.SourceLine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Selects the instructions of a normalised function, one IR instruction at a time. A pattern may
 * look through the operands of its root; what that leaves unused is removed later.
 */
public final class Selector {
  /** Far above what any target can give a lane; it only keeps the arithmetic in range. */
  private static final long LARGEST_FRAME = 1 << 28;

  private final Selection s;
  private final Inputs inputs;
  private final Conditions conditions;
  private final IntegerOps integers;
  private final WideIntegerOps wide;
  private final FloatOps floats;
  private final PackedOps packed;
  private final BitOps bits;
  private final Casts casts;
  private final Addresses addresses;
  private final MemoryModel model;
  private final MemoryOps memory;
  private final Atomics atomics;
  private final Apertures apertures;
  private final WaveOps wave;
  private @Nullable MatrixOps matrices;
  private final SystemOps system;
  private final Calls calls;
  private final Phis phis;

  /**
   * What selection needs to know beyond the function.
   *
   * @param setup the kernel's initial state, or null for a callable function
   * @param buffersForGlobal gfx8: use buffer instructions where the base is uniform
   */
  public record Context(CallGraph graph, @Nullable KernelSetup setup, boolean buffersForGlobal) {}

  private Selector(Selection selection, Context context) {
    s = selection;
    inputs = new Inputs(s, context.graph().needs(s.source), context.setup());
    conditions = new Conditions(s);
    integers = new IntegerOps(s);
    wide = new WideIntegerOps(s);
    floats = new FloatOps(s);
    packed = new PackedOps(s);
    bits = new BitOps(s, conditions, wide);
    casts = new Casts(s, conditions);
    addresses = new Addresses(s, inputs, integers, context.buffersForGlobal());
    model = new MemoryModel(s.emit, s.target);
    memory = new MemoryOps(s, addresses, model, context.graph().sharesPrivateMemory());
    atomics = new Atomics(s, addresses, model);
    apertures = new Apertures(s, inputs, memory, conditions);
    wave = new WaveOps(s, conditions);
    system = new SystemOps(s, inputs, model, conditions);
    calls = new Calls(s, inputs, addresses, memory, context.graph());
    phis = new Phis(s);
  }

  /** Fills an empty machine function. */
  public static void run(Function source, MachineFunction function, Context context) {
    BlockOrder order = new BlockOrder(source);
    Divergence divergence = new Divergence(source, order, function.target().waveSize());
    function.setBlocks(createBlocks(order, divergence));
    new Selector(new Selection(source, function, order, divergence), context).selectAll();
  }

  static CompileException unsupported(Instruction instruction) {
    String name =
        instruction.is(Op.INTRINSIC)
            ? instruction.intrinsic().llvmName()
            : instruction.op().keyword();
    Type type =
        instruction.type().isVoid() && instruction.operandCount() > 0
            ? instruction.operand(instruction.operandCount() - 1).type()
            : instruction.type();
    String on = type.isVoid() ? "" : " on '" + type + "'";
    return instruction.error("'" + name + "'" + on + " is not supported on this target");
  }

  private static List<MachineBlock> createBlocks(BlockOrder order, Divergence divergence) {
    int count = order.blocks().size();
    List<MachineBlock> blocks = new ArrayList<>(count);
    MachineLoop[] loops = new MachineLoop[count];
    for (int id = 0; id < count; id++) {
      int header = order.loopOf(id);
      if (header == id) {
        int parent = order.parent(id);
        loops[id] =
            new MachineLoop(parent < 0 ? null : loops[parent], divergence.isDivergentLoop(id));
      }
      MachineBlock block = new MachineBlock(header < 0 ? null : loops[header]);
      blocks.add(block);
      if (id > 0) block.setDominator(blocks.get(order.dominator(id)));
      if (id > 0
          && (blocks.get(order.dominator(id)).isRare() || saysRarely(order.blocks().get(id)))) {
        block.markRare();
      }
      if (header >= 0 && order.latch(header) == id) {
        loops[header].setBounds(blocks.get(header), block);
      }
    }
    return blocks;
  }

  private static boolean saysRarely(Block block) {
    for (Instruction it = block.first(); it != null; it = it.next()) {
      if (it.is(Intrinsic.GPUCC_RARELY)) return true;
    }
    return false;
  }

  private void selectAll() {
    s.enter(0);
    KernelSetup setup = inputs.setup();
    if (setup == null) calls.enter();
    else enterKernel(setup.arguments());
    for (Block block : s.order.blocks()) {
      s.enter(block.id());
      for (Instruction instruction : block) {
        Location at = instruction.location();
        s.emit.setLine(at.isKnown() ? new SourceLine(at.file(), at.line(), at.column()) : null);
        select(instruction);
      }
    }
    s.emit.setLine(null);
    phis.connect();
  }

  private void enterKernel(KernelArguments layout) {
    inputs.start();
    for (Argument argument : s.source.arguments()) {
      int offset = layout.offset(argument);
      if (argument.isUnused()) continue;
      if (KernelArguments.isByReference(argument)) {
        s.set(argument, s.alu.add(inputs.kernarg(), Words.constant(offset)));
      } else if (argument.type().isAggregate()) {
        s.set(argument, loadMembers(argument.type(), offset));
      } else {
        Words words =
            memory.loadArgument(inputs.kernarg(), offset & -4, Words.count(argument.type()));
        memory.setFromWords(argument, words, offset & 3);
      }
    }
  }

  private Words loadMembers(Type type, int offset) {
    Words all = Words.of();
    if (type.isAggregate()) {
      for (int i = 0; i < type.memberCount(); i++) {
        all = all.concat(loadMembers(type.member(i), offset + (int) type.memberOffset(i)));
      }
      return all;
    }
    int skipped = offset & 3;
    Words words =
        memory.loadArgument(
            inputs.kernarg(), offset - skipped, (skipped + (int) type.storeSize() + 3) / 4);
    for (int i = 0; i < Words.count(type); i++) {
      boolean last = i + 1 == words.size() || skipped == 0;
      all =
          all.concat(
              Words.of(
                  last
                      ? s.alu.shr(words.get(i), imm(skipped * 8), false)
                      : s.alu.funnelRight(words.get(i + 1), words.get(i), imm(skipped * 8))));
    }
    return all;
  }

  private void select(Instruction it) {
    if (packed.select(it)) return;
    Op op = it.op();
    boolean shapeless =
        op.isBinary()
            || op == Op.FNEG
            || op == Op.ICMP
            || op == Op.FCMP
            || (op.isCast() && op != Op.BITCAST);
    // An integer of any width stays whole at a call, and is cut and padded there.
    boolean resizes = (op == Op.TRUNC || op == Op.ZEXT) && !it.type().isVector();
    if (shapeless && !resizes) requireScalar(it);
    switch (op) {
      case ADD, SUB, MUL, AND, OR, XOR, SHL, LSHR, ASHR, PTRADD -> integer(it);
      case FADD, FSUB -> s.set(it, floats.add(it));
      case FMUL -> s.set(it, floats.multiply(it));
      case FNEG -> s.set(it, floats.sign(it));
      case TRUNC, ZEXT, SEXT, PTRTOINT, INTTOPTR -> casts.resize(it);
      case FPTRUNC, FPEXT, FPTOUI, FPTOSI, UITOFP, SITOFP ->
          s.setFromMember(it, Words.of(floats.convert(it)));
      case BITCAST -> s.setFromMember(it, s.member(it.operand(0)));
      case ADDRSPACECAST -> s.set(it, apertures.cast(it));
      case ICMP, FCMP -> conditions.compare(it);
      case SELECT -> conditions.select(it);
      case FREEZE -> s.set(it, casts.freeze(it.operand(0)));
      case EXTRACTELEMENT -> casts.extractElement(it);
      case INSERTELEMENT -> s.set(it, casts.insertElement(it));
      case EXTRACTVALUE -> casts.extractValue(it);
      case INSERTVALUE -> s.set(it, casts.insertValue(it));
      case PHI -> phis.declare(it);
      case ALLOCA -> allocate(it);
      case LOAD -> memory.load(it);
      case STORE -> memory.store(it);
      case ATOMICRMW, CMPXCHG -> atomics.select(it);
      case FENCE -> {
        model.before(it);
        model.after(it, false);
      }
      case CALL -> calls.call(it);
      case INTRINSIC -> intrinsic(it);
      case BR, CONDBR, RET, UNREACHABLE -> terminate(it);
      case UDIV, SDIV, UREM, SREM, FDIV, FREM, SHUFFLEVECTOR, SWITCH -> throw unsupported(it);
    }
  }

  /** Earlier passes leave only plain widths; anything else must not be compiled as if it were. */
  private static void requireScalar(Instruction it) {
    for (Type type : List.of(it.type(), it.operand(0).type())) {
      int width = type.bits();
      boolean plain = width == 1 || (width >= 8 && width <= 64 && Integer.bitCount(width) == 1);
      if (type.isVector() || !plain) throw unsupported(it);
    }
  }

  private void integer(Instruction it) {
    int width = it.type().bits();
    if (width == 64) {
      s.set(it, wide.binary(it));
    } else if (width > 1) {
      s.set(it, integers.binary(it));
    } else if (it.op().isShift()) {
      s.set(it, s.get(it.operand(0)));
    } else {
      conditions.logic(it);
    }
  }

  private void allocate(Instruction alloca) {
    long size = alloca.allocation().size();
    if (size + s.function.frame().localBytes() > LARGEST_FRAME) {
      throw alloca.error("a local variable of " + size + " bytes does not fit in scratch memory");
    }
    int alignment = alloca.allocation().alignment();
    if (!s.source.isKernel() && alignment > Convention.STACK_ALIGNMENT) {
      int room = s.function.frame().allocate((int) size + alignment, 1);
      s.set(alloca, s.alu.and(inputs.frameAddress(room + alignment - 1), imm(-alignment)));
      return;
    }
    int offset = s.function.frame().allocate((int) size, alignment);
    addresses.placeInFrame(alloca, offset);
    s.set(alloca, inputs.frameAddress(offset));
  }

  private void terminate(Instruction it) {
    List<Block> targets = it.successors();
    if (it.is(Op.CONDBR)) {
      if (conditions.branch(it)) targets = targets.reversed();
    } else if (it.is(Op.BR)) {
      s.emit.add(Inst.of(Opcode.S_BRANCH));
    } else if (s.source.isKernel()) {
      s.emit.add(Inst.of(Opcode.S_ENDPGM));
    } else {
      calls.leave(it.operandCount() == 0 ? null : it.operand(0));
    }
    List<MachineBlock> blocks = s.function.blocks();
    for (Block target : targets) {
      blocks.get(it.block().id()).addLogicalEdge(blocks.get(target.id()));
    }
  }

  private void intrinsic(Instruction call) {
    if (call.intrinsic().isElementwise() && call.operand(0).type().isVector()) {
      throw unsupported(call);
    }
    switch (call.intrinsic()) {
      case LIFETIME_START, LIFETIME_END, ASSUME -> {}

      case GCN_PURE, GCN_CROSS_LANE, GCN_EFFECT -> new AssemblyOps(s, call).select(model);
      case GCN_MATRIX -> {
        if (matrices == null) matrices = new MatrixOps(s);
        matrices.select(call);
      }
      case AMDGCN_IS_SHARED -> s.set(call, apertures.isIn(call.operand(0), AddressSpace.LOCAL));
      case AMDGCN_IS_PRIVATE -> s.set(call, apertures.isIn(call.operand(0), AddressSpace.PRIVATE));
      case AMDGCN_FDOT2 -> s.set(call, bits.dot(call, Opcode.V_DOT2_F32_F16, Modifiers.PACKED));
      default -> {
        Words value = input(call);
        if (value == null) value = bits.intrinsic(call);
        if (value == null) value = wave.intrinsic(call);
        if (value != null) {
          s.set(call, value);
        } else if (!floats.intrinsic(call) && !system.intrinsic(call)) {
          throw unsupported(call);
        }
      }
    }
  }

  private @Nullable Words input(Instruction call) {
    return switch (call.intrinsic()) {
      case AMDGCN_WORKITEM_ID_X -> inputs.get(Need.WORKITEM_X);
      case AMDGCN_WORKITEM_ID_Y -> inputs.get(Need.WORKITEM_Y);
      case AMDGCN_WORKITEM_ID_Z -> inputs.get(Need.WORKITEM_Z);
      case AMDGCN_WORKGROUP_ID_X -> inputs.get(Need.GROUP_X);
      case AMDGCN_WORKGROUP_ID_Y -> inputs.get(Need.GROUP_Y);
      case AMDGCN_WORKGROUP_ID_Z -> inputs.get(Need.GROUP_Z);
      case AMDGCN_IMPLICITARG_PTR -> inputs.get(Need.HIDDEN_ARGUMENTS);
      case AMDGCN_DISPATCH_PTR -> inputs.get(Need.DISPATCH_POINTER);
      case AMDGCN_QUEUE_PTR -> inputs.get(Need.QUEUE_POINTER);
      case AMDGCN_KERNARG_SEGMENT_PTR -> inputs.kernarg();

      case AMDGCN_GROUPSTATICSIZE ->
          s.source.isKernel() ? Words.of(imm(LdsLowering.size(s.source))) : null;
      default -> null;
    };
  }
}
