package gpucc.backend.emit;

import gpucc.backend.abi.KernelSetup;
import gpucc.backend.emit.Moves.Place;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MemoryOperand;
import gpucc.ir.AddressSpace;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.program.Block;
import gpucc.isa.program.TrapReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns an allocated function into physical instructions. */
public final class Lowering {

  private final MachineFunction function;
  private final Output out;
  private final Moves moves;
  private final ParallelCopy copies;
  private final Prologue prologue;
  private final ScalarLoadGuard guard;
  private final Traps traps;
  private int stackBytes;

  public Lowering(MachineFunction function, FrameLayout layout) {
    this.function = function;
    out = new Output(function.target());
    moves = new Moves(out, function.frame(), layout);
    copies = new ParallelCopy(moves);
    prologue = new Prologue(out, function.frame(), layout, moves);
    guard = new ScalarLoadGuard(function);
    traps = new Traps(out, function.blocks().size() + 1); // One label is the stack check's.
  }

  public List<Block> kernel(KernelSetup setup, boolean scratch, int fixedStackBytes) {
    stackBytes = fixedStackBytes;
    prologue.enterKernel(setup, scratch, mayReachLds());
    return body();
  }

  /**
   * Lowers a callable function.
   *
   * @param checkedBytes if not 0, it traps unless the stack has this much left
   */
  public List<Block> callable(int checkedBytes) {
    List<Block> blocks = new ArrayList<>();
    if (checkedBytes > 0) {
      prologue.testStack(checkedBytes);
      out.add(Opcode.S_CBRANCH_SCC0, traps.entry(TrapReport.Kind.STACK_OVERFLOW, null));
      blocks.add(new Block(function.blocks().size(), out.take()));
    }
    prologue.enterFunction(mayReachLds());
    blocks.addAll(body());
    return blocks;
  }

  /** Whether the code that was lowered names the {@link TrapReport}. */
  public boolean canTrap() {
    return !traps.isEmpty();
  }

  private boolean mayReachLds() {
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        MemoryOperand memory = inst.memory();
        int space = memory == null ? AddressSpace.GLOBAL : memory.addressSpace();
        if (space == AddressSpace.LOCAL || space == AddressSpace.FLAT) return true;
        // Inline assembly has no memory operand.
        Format format = inst.isMemoryFormat() ? inst.opcode().format() : null;
        if (format == Format.DS || (format == Format.FLAT && memory == null)) return true;
      }
    }
    return false;
  }

  private List<Block> body() {
    List<List<Instruction>> bodies = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        out.setLine(inst.line());
        if (guard.mustWaitBefore(inst, inst == block.terminator())) out.await(Inst.SCALAR_LOADS);
        if (inst != block.terminator() || block.linearSuccessors().isEmpty()) lower(inst);
      }
      bodies.add(out.take());
    }
    BranchLayout layout = new BranchLayout(function.blocks(), bodies);
    List<Block> blocks = layout.run();
    RedundantMoves.run(blocks, layout.targets(), function.target());
    for (Block block : blocks) Peepholes.run(block.instructions(), function.target());
    WideShifts.run(blocks, function.target());
    blocks.addAll(traps.lower());
    return blocks;
  }

  private void lower(Inst inst) {
    switch (inst.kind()) {
      case HARDWARE -> {
        MemoryOperand memory = inst.memory();
        if (memory != null && memory.isOrdered()) out.addOnce(hardware(inst));
        else if (inst.isPartial()) {
          multiplyInPart(inst);
        } else {
          out.add(hardware(inst));
        }
      }
      case COPY -> copies.lower(inst);
      case START -> {}
      case CALL -> {
        out.add(Opcode.S_SWAPPC_B64, Convention.RETURN_ADDRESS, Output.physical(inst.sources()[0]));
      }
      case RETURN -> prologue.leaveFunction();
      case WAIT -> out.await((int) ((Arg.Imm) inst.sources()[0]).bits());
      case TRAP -> out.add(Opcode.S_CBRANCH_EXECNZ, traps.entry(TrapReport.Kind.TRAP, inst.line()));
      case STACK_OVERFLOW ->
          out.add(
              Opcode.S_CBRANCH_EXECNZ, traps.entry(TrapReport.Kind.STACK_OVERFLOW, inst.line()));
      case STACK_BYTES ->
          out.add(
              Opcode.S_MOV_B32, Output.physical(inst.results()[0]), Operand.constant(stackBytes));
      case ADDRESS ->
          out.address(
              (Register) Output.physical(inst.results()[0]), Objects.requireNonNull(inst.symbol()));
      case DIVERGENT_BRANCH, WIDE_ADD -> throw new IllegalStateException(inst.kind() + " is left");
    }
  }

  /** The inactive lanes may have other values in the registers, which are set aside meanwhile. */
  private void multiplyInPart(Inst inst) {
    List<Place> places = new ArrayList<>();
    for (Arg operand : inst.sparedOperands()) {
      for (int i = 0; i < operand.size(); i++) places.add(Place.of(operand.word(i)));
    }
    List<Place> keepers =
        function.frame().lanes().reversed().stream().map(temp -> Place.of(temp.whole())).toList();
    Register exec = function.target().exec();
    Opcode invert = exec.count() == 2 ? Opcode.S_NOT_B64 : Opcode.S_NOT_B32;
    out.add(invert, exec, exec);
    for (int i = 0; i < places.size(); i++) moves.move(keepers.get(i), places.get(i));
    for (Place factor : places.subList(0, places.size() - inst.results()[0].size())) {
      moves.move(factor, Place.of(Arg.Imm.ZERO));
    }
    out.add(invert, exec, exec);
    out.add(hardware(inst));
    out.add(invert, exec, exec);
    for (int i = 0; i < places.size(); i++) moves.move(places.get(i), keepers.get(i));
    out.add(invert, exec, exec);
  }

  private static Instruction hardware(Inst inst) {
    Operand[] results = new Operand[inst.results().length];
    for (int i = 0; i < results.length; i++) results[i] = Output.physical(inst.results()[i]);
    // Sources beyond the signature are implicit: vcc, m0 or the result's old value.
    Operand[] sources = new Operand[inst.opcode().sources().size()];
    for (int i = 0; i < sources.length; i++) {
      sources[i] =
          i < inst.sources().length ? Output.physical(inst.sources()[i]) : Operand.constant(0);
    }
    return new Instruction(inst.opcode(), List.of(results), List.of(sources), inst.modifiers());
  }
}
