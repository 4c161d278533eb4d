package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.WaitCounts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The hazards of gfx1010 to gfx1013, where one unit can overwrite what another has yet to read.
 * They follow LLVM's GCNHazardRecognizer, and none is left open across a call or a return.
 */
final class ReadHazards implements Code.Flow<ReadHazards.State> {
  // What may have happened since the last instruction that makes it harmless.
  private static final int READ_EXEC = 1;
  private static final int LDS = 2;
  private static final int MEMORY = 4;
  private static final int LDS_THEN_BRANCH = 8;
  private static final int MEMORY_THEN_BRANCH = 16;
  private static final int ACCESSES = LDS | MEMORY | LDS_THEN_BRANCH | MEMORY_THEN_BRANCH;

  /** The reads that may be under way, on any path. */
  static final class State implements Code.State<State> {
    private final BitSet byVectorMemory = new BitSet();
    private final BitSet byScalarMemory = new BitSet();
    private int events;

    @Override
    public State copy() {
      State copy = new State();
      copy.merge(this);
      return copy;
    }

    @Override
    public boolean merge(State from) {
      int before = size();
      byVectorMemory.or(from.byVectorMemory);
      byScalarMemory.or(from.byScalarMemory);
      events |= from.events;
      return size() != before;
    }

    private int size() {
      return byVectorMemory.cardinality() + byScalarMemory.cardinality() + Integer.bitCount(events);
    }
  }

  private final Target target;

  private ReadHazards(Target target) {
    this.target = target;
  }

  static void run(Code code) {
    code.solve(new ReadHazards(code.target), new State());
    ReplayClause clause = new ReplayClause(code.target);
    for (Run run : code.runs) {
      List<Step> out = new ArrayList<>(run.steps.size());
      for (Step step : run.steps) {
        if (clause.isBrokenBy(step)) out.add(Step.of(Opcode.S_NOP, 0));
        out.add(step);
      }
      run.steps = out;
    }
  }

  @Override
  public List<Step> rewrite(Run run, State state) {
    List<Step> out = new ArrayList<>(run.steps.size() + 4);
    for (Step step : run.steps) {
      int first = out.size();
      addRemedies(step, state, out);
      out.add(step);
      for (Step added : out.subList(first, out.size())) record(added, state);
    }
    return out;
  }

  private static void addRemedies(Step step, State state, List<Step> out) {
    boolean leaves = step.isCall() || step.isReturn();
    boolean vector = step.format.isValu();
    int fields = 0;
    if (leaves
        ? !state.byVectorMemory.isEmpty()
        : !vector && writesAny(step, state.byVectorMemory)) {
      fields |= AluWait.MEMORY_SOURCES;
    }
    if ((state.events & READ_EXEC) != 0 && (leaves || (vector && step.writes(Register.EXEC)))) {
      fields |= AluWait.SALU_SGPRS;
    }
    if (fields != 0) out.add(AluWait.of(fields));
    if (vector && writesAny(step, state.byScalarMemory)) {
      out.add(new Step(Instruction.of(Opcode.S_MOV_B32, Register.NULL, Operand.constant(0))));
    }
    int conflicts = leaves ? ACCESSES : 0;
    if (step.format == Format.DS) conflicts = MEMORY_THEN_BRANCH;
    if (step.format.isVectorMemory()) conflicts = LDS_THEN_BRANCH;
    if ((state.events & conflicts) != 0) {
      out.add(new Step(Instruction.of(Opcode.S_WAITCNT_VSCNT, Register.NULL, Operand.constant(0))));
    }
  }

  private void record(Step step, State state) {
    if (step.format.isValu()) {
      state.byVectorMemory.clear();
      if (step.writes(Register.sgpr(0, Register.M0.index()))) state.events &= ~READ_EXEC;
      return;
    }
    if (step.format == Format.SMEM) {
      addReads(step, state.byScalarMemory);
    } else if (step.format.isMemory()) {
      addReads(step, state.byVectorMemory);
      state.byVectorMemory.set(Register.EXEC.index(), Register.EXEC.index() + 2);
      state.events = READ_EXEC | (step.format == Format.DS ? LDS : MEMORY);
    } else {
      recordScalar(step, state);
    }
    if (step.reads(Register.EXEC)) state.events |= READ_EXEC;
  }

  private void recordScalar(Step step, State state) {
    if (step.opcode == Opcode.S_WAITCNT_VSCNT) {
      if (step.instruction.immediate() == 0) state.events &= ~ACCESSES;
    } else if (step.opcode == Opcode.S_WAITCNT) {
      if (WaitCounts.decode(step.instruction.immediate(), target).lgkm() == 0) {
        state.byScalarMemory.clear();
      }
    } else if (step.format != Format.SOPP) {
      state.byScalarMemory.clear();
    }
    if (step.opcode.isBranch()) state.events |= (state.events & (LDS | MEMORY)) << 2;
    if (AluWait.covers(step, AluWait.MEMORY_SOURCES)) state.byVectorMemory.clear();
    if (AluWait.covers(step, AluWait.SALU_SGPRS)) state.events &= ~READ_EXEC;
  }

  private static void addReads(Step step, BitSet registers) {
    for (Register read : step.reads) {
      if (read.isScalar()) registers.set(read.index(), read.index() + read.count());
    }
  }

  private static boolean writesAny(Step step, BitSet registers) {
    for (Register written : step.writes) {
      int first = written.isScalar() ? registers.nextSetBit(written.index()) : -1;
      if (first >= 0 && first < written.index() + written.count()) return true;
    }
    return false;
  }
}
