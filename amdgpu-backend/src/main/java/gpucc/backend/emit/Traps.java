package gpucc.backend.emit;

import gpucc.backend.mir.Caches;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.ir.SyncScope;
import gpucc.isa.Feature;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.SourceLine;
import gpucc.isa.program.Block;
import gpucc.isa.program.TrapReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The code after a function's end that its traps branch to. It reports as {@link TrapReport} says,
 * and then ends the wave or traps. The wave never comes back, so the code takes any register. Where
 * the target needs the queue's address, that is in {@link Convention#QUEUE_POINTER}.
 */
final class Traps {
  private static final int ABORT = 2;
  private static final int GET_DOORBELL_MESSAGE = 128;
  private static final int INTERRUPT_MESSAGE = 1;
  private static final int DOORBELL_ID_MASK = 0x3ff;
  private static final int WAVE_ABORT_EVENT = 1 << 10;
  private static final int FATAL_HALT = 5;

  private static final Register REPORT = Register.sgpr(0, 4);
  private static final Register ADDRESS = Register.sgpr(0, 2);
  private static final Register END_QUIETLY = Register.sgpr(2);
  private static final Register REPORT_POINTER = Register.sgpr(4, 2);
  private static final Operand ZERO = Operand.constant(0);

  /** Each line has code of its own, so that a debugger or the emulator can name it. */
  private record Site(TrapReport.Kind kind, @Nullable SourceLine line) {}

  private final Output out;
  private final Map<Site, Operand.Label> entries = new LinkedHashMap<>();
  private final List<Block> blocks = new ArrayList<>();
  private int nextLabel;

  /** Takes the labels from {@code firstLabel} up. */
  Traps(Output out, int firstLabel) {
    this.out = out;
    this.nextLabel = firstLabel;
  }

  /** Where a trap branches to. Some lane must be active. */
  Operand.Label entry(TrapReport.Kind kind, @Nullable SourceLine line) {
    return entries.computeIfAbsent(new Site(kind, line), _ -> newLabel());
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /** The blocks of all entries. */
  List<Block> lower() {
    for (Map.Entry<Site, Operand.Label> entry : entries.entrySet()) {
      out.setLine(entry.getKey().line());
      lower(entry.getKey().kind(), entry.getValue());
    }
    return blocks;
  }

  private void lower(TrapReport.Kind kind, Operand.Label entry) {
    Operand.Label reported = newLabel();
    Operand.Label end = newLabel();
    out.address(REPORT_POINTER, TrapReport.SYMBOL);
    out.add(Opcode.S_LOAD_DWORDX4, REPORT, REPORT_POINTER, Operand.OFF);
    out.add(Opcode.S_CMP_EQ_U64, ADDRESS, ZERO);
    out.add(Opcode.S_CBRANCH_SCC1, reported);
    release(kind.offset());
    close(entry);

    out.add(Opcode.S_CMP_LG_U32, END_QUIETLY, ZERO);
    out.add(Opcode.S_CBRANCH_SCC1, end);
    if (out.target.has(Feature.TRAP_NEEDS_QUEUE)) {
      out.add(Opcode.S_MOV_B64, ADDRESS, Convention.QUEUE_POINTER);
    }
    out.add(Instruction.of(Opcode.S_TRAP, ABORT));
    if (out.target.has(Feature.TRAP_IS_IGNORED)) interruptHost();
    close(reported);
    if (out.target.has(Feature.TRAP_IS_IGNORED)) haltForGood();

    out.add(Opcode.S_ENDPGM);
    close(end);
  }

  /** Stores a 1 at system scope, after the wave's earlier stores, and waits until it has landed. */
  private void release(int offset) {
    Caches caches = new Caches(out.target);
    Register data = Register.vgpr(2);
    Register place = Register.vgpr(0, 2);
    out.await(Inst.LOADS | Inst.STORES);
    caches.writeBack(SyncScope.SYSTEM).forEach(out::add);
    if (offset != 0) out.add64(ADDRESS, ADDRESS, Operand.constant(offset));
    out.add(Opcode.V_MOV_B32, place.part(0), ADDRESS.part(0));
    out.add(Opcode.V_MOV_B32, place.part(1), ADDRESS.part(1));
    out.add(Opcode.V_MOV_B32, data, Operand.constant(1));
    out.await(Inst.LOADS | Inst.STORES);
    Instruction store = Instruction.of(Opcode.FLAT_STORE_DWORD, place, Operand.OFF, data);
    out.addOnce(store.with(Modifiers.NONE.withFlags(caches.scopeFlags(SyncScope.SYSTEM))));
    out.await(Inst.STORES);
  }

  /** Does what the trap handler would: tells the driver that a wave of this queue has aborted. */
  private void interruptHost() {
    Register doorbell = Register.sgpr(0);
    out.add(Opcode.S_SENDMSG_RTN_B32, doorbell, Operand.constant(GET_DOORBELL_MESSAGE));
    out.add(Opcode.S_AND_B32, doorbell, doorbell, Operand.constant(DOORBELL_ID_MASK));
    out.add(Opcode.S_OR_B32, Register.M0, doorbell, Operand.constant(WAVE_ABORT_EVENT));
    out.add(Instruction.of(Opcode.S_SENDMSG, INTERRUPT_MESSAGE));
  }

  private void haltForGood() {
    Operand.Label again = newLabel();
    out.add(Instruction.of(Opcode.S_SETHALT, FATAL_HALT));
    out.add(Opcode.S_BRANCH, again);
    close(again);
  }

  private Operand.Label newLabel() {
    return new Operand.Label(nextLabel++);
  }

  private void close(Operand.Label label) {
    blocks.add(new Block(label.id(), out.take()));
  }
}
