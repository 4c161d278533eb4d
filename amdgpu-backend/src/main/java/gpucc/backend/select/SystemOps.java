package gpucc.backend.select;

import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.abi.Need;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.Instruction;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.InlineConstants;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import gpucc.isa.Register;

/** The intrinsics that act on the wave as a whole: barriers, traps, clocks and messages. */
final class SystemOps {
  private static final int WORKGROUP_BARRIER = -1;

  private static final int DEBUG_TRAP = 3;
  private static final int GET_REALTIME = 131;
  private static final int BARRIER_BITS = 6;

  private final Selection s;
  private final Emitter emit;
  private final Inputs inputs;
  private final MemoryModel model;
  private final Conditions conditions;

  SystemOps(Selection selection, Inputs inputs, MemoryModel model, Conditions conditions) {
    this.s = selection;
    this.emit = selection.emit;
    this.inputs = inputs;
    this.model = model;
    this.conditions = conditions;
  }

  /** Selects such an intrinsic, and says whether it was one. */
  boolean intrinsic(Instruction call) {
    switch (call.intrinsic()) {
      case AMDGCN_S_BARRIER -> barrier(call);
      case AMDGCN_WAVE_BARRIER -> model.await(0);
      case AMDGCN_S_BARRIER_SIGNAL -> effect(call, Opcode.S_BARRIER_SIGNAL, constant(call));
      case AMDGCN_S_BARRIER_WAIT -> effect(call, Opcode.S_BARRIER_WAIT, constant(call));
      case AMDGCN_S_BARRIER_LEAVE -> effect(call, Opcode.S_BARRIER_LEAVE);
      case AMDGCN_S_BARRIER_SIGNAL_ISFIRST -> {
        effect(
            call, Opcode.S_CMP_EQ_U32, imm(0), imm(0)); // Outside a workgroup SCC is left as it is.
        effect(call, Opcode.S_BARRIER_SIGNAL_ISFIRST, constant(call));
        conditions.setFromScc(call);
      }
      case AMDGCN_S_BARRIER_SIGNAL_VAR -> effect(call, Opcode.S_BARRIER_SIGNAL, withMembers(call));
      case AMDGCN_S_BARRIER_INIT -> effect(call, Opcode.S_BARRIER_INIT, withMembers(call));
      case AMDGCN_S_BARRIER_JOIN -> effect(call, Opcode.S_BARRIER_JOIN, operand(number(call)));
      case AMDGCN_S_WAKEUP_BARRIER -> effect(call, Opcode.S_WAKEUP_BARRIER, operand(number(call)));
      case AMDGCN_S_GET_NAMED_BARRIER_STATE ->
          s.set(call, read(call, Opcode.S_GET_BARRIER_STATE, operand(number(call))));
      case AMDGCN_S_GET_BARRIER_STATE ->
          s.set(
              call,
              read(
                  call, Opcode.S_GET_BARRIER_STATE, operand(emit.scalar(s.word(call.operand(0))))));
      case TRAP -> trap(Inst.Kind.TRAP);
      case GPUCC_RARELY -> {}
      case GPUCC_STACK_OVERFLOW -> trap(Inst.Kind.STACK_OVERFLOW);
      case GPUCC_FREE_STACK -> {
        s.function.frame().wantFreeStack((int) call.constantOperand(0));
        Slice bytes = emit.temp(Bank.SCALAR, 1);
        emit.add(new Inst(Inst.Kind.STACK_BYTES, new Arg[] {bytes}));
        s.set(call, bytes);
      }
      case DEBUGTRAP -> effect(call, Opcode.S_TRAP, imm(DEBUG_TRAP));
      case AMDGCN_S_SLEEP -> effect(call, Opcode.S_SLEEP, constant(call));
      case AMDGCN_S_GETREG -> s.set(call, read(call, Opcode.S_GETREG_B32, constant(call)));
      case AMDGCN_S_SENDMSG -> {
        effect(call, Opcode.S_SENDMSG, constant(call), inM0(emit.scalar(s.word(call.operand(1)))));
        if (s.target.has(Feature.LDS_NEEDS_M0)) inM0(imm(-1));
      }
      case READCYCLECOUNTER, AMDGCN_S_MEMTIME -> s.set(call, clock(call, Opcode.S_MEMTIME));
      case READSTEADYCOUNTER, AMDGCN_S_MEMREALTIME ->
          s.set(call, clock(call, Opcode.S_MEMREALTIME));
      default -> {
        return false;
      }
    }
    return true;
  }

  private void trap(Inst.Kind kind) {
    Arg[] sources = Inst.NONE;
    if (s.target.has(Feature.TRAP_NEEDS_QUEUE)) {
      Words queue = inputs.get(Need.QUEUE_POINTER);
      sources = new Arg[] {emit.pinned(Bank.SCALAR, Convention.QUEUE_POINTER.index(), queue)};
    }
    emit.add(new Inst(kind, Inst.NONE, sources).ordered());
  }

  private void barrier(Instruction call) {
    if (s.source.isKernel() && s.source.maxWorkgroupSize() <= s.target.waveSize()) {
      model.await(0);
    } else if (s.target.atLeast(Generation.GFX12)) {
      effect(call, Opcode.S_BARRIER_SIGNAL, imm(WORKGROUP_BARRIER));
      effect(call, Opcode.S_BARRIER_WAIT, imm(WORKGROUP_BARRIER));
    } else {
      // Before gfx90a a wave cannot leave a barrier to handle a fault of its own accesses.
      boolean backsOff = s.target.has(Feature.UNIFIED_AGPRS) || s.target.atLeast(Generation.GFX10);
      if (!backsOff) model.await(Inst.LOADS | Inst.STORES | Inst.LDS);
      effect(call, Opcode.S_BARRIER);
    }
  }

  private static Arg constant(Instruction call) {
    return imm((int) call.constantOperand(0));
  }

  /** A named barrier's number is in bits 4 to 9 of its address. */
  private Arg number(Instruction call) {
    return s.alu.field(emit.scalar(s.word(call.operand(0))), 4, BARRIER_BITS, false);
  }

  private Arg withMembers(Instruction call) {
    Arg members = s.alu.field(emit.scalar(s.word(call.operand(1))), 0, BARRIER_BITS, false);
    return inM0(s.alu.or(number(call), s.alu.shl(members, imm(16))));
  }

  private Arg operand(Arg value) {
    boolean inline =
        value instanceof Arg.Imm imm && InlineConstants.isInline(imm.bits(), OperandType.B32);
    return inline ? value : inM0(value);
  }

  private Arg inM0(Arg value) {
    Arg m0 = Arg.Fixed.of(Register.M0);
    emit.add(Inst.copy(m0, value).ordered());
    return m0;
  }

  private void effect(Instruction call, Opcode opcode, Arg... sources) {
    if (!s.target.has(opcode)) throw Selector.unsupported(call);
    emit.add(Inst.of(opcode, Inst.NONE, sources).ordered());
  }

  private Slice read(Instruction call, Opcode opcode, Arg... sources) {
    if (!s.target.has(opcode)) throw Selector.unsupported(call);
    Slice result = emit.temp(Bank.SCALAR, opcode.results().getFirst().registers(s.target));
    emit.add(Inst.of(opcode, result, sources).ordered());
    return result;
  }

  /** From gfx11 the only 64-bit counter of every chip is the constant-rate one. */
  private Slice clock(Instruction call, Opcode opcode) {
    return s.target.has(opcode)
        ? read(call, opcode)
        : read(call, Opcode.S_SENDMSG_RTN_B64, imm(GET_REALTIME));
  }
}
